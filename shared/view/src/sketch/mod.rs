//! What is sketched over a battle to explain it: beliefs, sight, messages and plans.
//!
//! Both views draw it with the same code, each through its own projection.

mod beliefs;
mod drawing;
mod field_of_view;
mod insight;
mod landmarks;
mod pen;

pub use beliefs::{Force, Tie};
pub use drawing::Drawing;
pub use field_of_view::FieldOfView;
pub use insight::{Dispatch, DispatchKind, Sample};

pub(crate) use pen::Pen;

use ares_model::UnitId;

use crate::Scene;

/// The part of a [`Scene`] that explains it. It is empty by default.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sketch {
    /// Lettered across the top of the view.
    pub headlines: Vec<String>,
    /// All but this is dimmed.
    pub field_of_view: Option<FieldOfView>,
    /// From a figure to one that he observes.
    pub sight_lines: Vec<[UnitId; 2]>,
    pub forces: Vec<Force>,
    pub ties: Vec<Tie>,
    pub samples: Vec<Sample>,
    pub dispatches: Vec<Dispatch>,
    pub drawings: Vec<Drawing>,
}

impl Sketch {
    /// What lies on the ground, under the symbols of the men.
    pub(crate) fn paint_under(&self, pen: &Pen, scene: &Scene) {
        landmarks::outlines(pen, scene);
        self.forces.iter().for_each(|force| force.paint_extent(pen));
        insight::sight_lines(pen, scene, &self.sight_lines);
        insight::samples(pen, &self.samples);
        self.ties.iter().for_each(|tie| tie.paint(pen));
        self.drawings.iter().for_each(|drawing| drawing.paint_under(pen));
    }

    /// What stands over them. The weightiest lettering goes first, as that takes the room.
    pub(crate) fn paint_over(&self, pen: &mut Pen, scene: &Scene) {
        insight::dispatches(pen, &self.dispatches);
        self.forces.iter().for_each(|force| force.paint_symbol(pen));
        pen.headlines(&self.headlines);
        insight::scores(pen, &self.samples);
        self.drawings.iter().for_each(|drawing| drawing.paint_over(pen));
        self.forces.iter().for_each(|force| force.paint_caption(pen));
        landmarks::names(pen, scene);
    }
}

/// How much shows of something that has faded so far. What is all but forgotten can still be made out.
pub(crate) fn opacity(fade: f32) -> f32 {
    1.0 - 0.72 * fade.clamp(0.0, 1.0).sqrt()
}
