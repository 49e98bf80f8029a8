//! What a mission puts on the map.

use ares_model::{Mission, Objective, Side};

/// How things stand with an objective.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Banner {
    /// Its name and its points; empty if it has neither.
    pub caption: String,
    pub holder: Option<Side>,
    pub is_open: bool,
    /// The side that is taking it, and how far it has got, from 0 to 1.
    pub claim: Option<(Side, f32)>,
}

impl Banner {
    /// One for each objective, before anything acts.
    pub fn at_the_start(objectives: &[Objective], mission: &Mission) -> Vec<Banner> {
        let banner = |(objective, label): (&Objective, &ares_model::Label)| Banner {
            caption: match (label.text(), objective.points) {
                (name, 0) => name.to_owned(),
                ("", 1) => "1 point".to_owned(),
                ("", points) => format!("{points} points"),
                (name, points) => format!("{name} ({points})"),
            },
            holder: objective.held_by,
            is_open: objective.after.is_none(),
            claim: None,
        };
        objectives.iter().zip(&mission.objectives).map(banner).collect()
    }
}

/// A civilian or an animal.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bystander {
    pub kind: ares_model::BystanderKind,
    pub position: glam::Vec2,
    /// A compass bearing in degrees.
    pub facing: f32,
    pub is_dead: bool,
}

impl Bystander {
    pub fn new(kind: ares_model::BystanderKind, position: glam::Vec2) -> Bystander {
        Bystander { kind, position, facing: 150.0, is_dead: false }
    }
}
