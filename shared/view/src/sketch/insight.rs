//! What goes on unseen: looks, the weighing of positions, and messages.

use ares_model::{Side, UnitId};
use egui::{Align2, Color32, FontId, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};
use glam::Vec2;

use super::Pen;
use crate::{
    Scene,
    theme::{FOE, FRIEND, INK, PAPER, SELECTION, rgb, side_colour},
};

/// Points between samples, from which their discs are large enough to hold the scores.
const SCORES_FROM: f32 = 26.0;

/// A position that a man weighs. Higher scores are better, on any scale.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    pub place: Vec2,
    pub score: f32,
}

impl Sample {
    pub fn new(place: Vec2, score: f32) -> Sample {
        Sample { place, score }
    }
}

/// A message on its way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dispatch {
    pub side: Side,
    pub kind: DispatchKind,
    pub from: Vec2,
    pub to: Vec2,
    /// From 0 as it is sent to 1 as it arrives.
    pub progress: f32,
}

impl Dispatch {
    pub fn new(side: Side, kind: DispatchKind, from: Vec2, to: Vec2, progress: f32) -> Dispatch {
        Dispatch { side, kind, from, to, progress }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum DispatchKind {
    Order,
    Report,
    /// Word that all is well, a digest, and the like.
    Routine,
}

impl DispatchKind {
    /// An order is an arrowhead that points along `heading`, a report an envelope, and the rest a dot.
    pub fn symbol(self, side: Side, centre: Pos2, heading: egui::Vec2) -> Vec<Shape> {
        let colour = side_colour(side);
        match self {
            DispatchKind::Order => {
                let corners = [(7.0, 0.0), (-4.5, -5.0), (-4.5, 5.0)];
                let corners =
                    corners.map(|(ahead, aside)| centre + heading * ahead + heading.rot90() * aside);
                vec![Shape::convex_polygon(corners.to_vec(), SELECTION, (1.4, colour))]
            }
            DispatchKind::Report => {
                let cover = Rect::from_center_size(centre, vec2(12.0, 8.5));
                let flap = vec![cover.left_top(), centre + vec2(0.0, 1.0), cover.right_top()];
                vec![
                    Shape::rect_filled(cover, 1.0, PAPER),
                    Shape::rect_stroke(cover, 1.0, (1.2, colour), StrokeKind::Middle),
                    Shape::line(flap, (1.0, colour)),
                ]
            }
            DispatchKind::Routine => {
                vec![Shape::circle_filled(centre, 2.6, colour), Shape::circle_filled(centre, 1.5, PAPER)]
            }
        }
    }
}

pub(super) fn dispatches(pen: &Pen, dispatches: &[Dispatch]) {
    const MOST: usize = 500;
    let in_view = dispatches.iter().filter_map(|dispatch| {
        let (from, to) = (pen.project(dispatch.from)?, pen.project(dispatch.to)?);
        let at = from.lerp(to, dispatch.progress);
        (from.distance(to) > 14.0 && pen.painter.clip_rect().contains(at)).then_some((dispatch, from, at, to))
    });
    let mut in_view: Vec<_> = in_view.collect();
    in_view.sort_by_key(|(dispatch, ..)| dispatch.kind);
    for &(dispatch, from, at, to) in in_view.iter().take(MOST).rev() {
        let (colour, is_routine) = (side_colour(dispatch.side), dispatch.kind == DispatchKind::Routine);
        pen.painter
            .line_segment([from, to], (0.8, colour.gamma_multiply(if is_routine { 0.2 } else { 0.45 })));
        if !is_routine {
            pen.painter.line_segment([from, at], (1.8, colour.gamma_multiply(0.7)));
        }
        pen.painter.extend(dispatch.kind.symbol(dispatch.side, at, (to - from).normalized()));
    }
}

pub(super) fn sight_lines(pen: &Pen, scene: &Scene, lines: &[[UnitId; 2]]) {
    for &[watcher, seen] in lines {
        let Some((watcher, seen)) = scene.figure(watcher).zip(scene.figure(seen)) else { continue };
        if let Some(ends) = pen.trace([watcher.position, seen.position]) {
            let colour = if watcher.side == seen.side { FRIEND } else { FOE };
            pen.painter.circle_filled(ends[1], 2.2, colour);
            pen.painter.line(ends, Stroke::new(1.2, colour.gamma_multiply(0.75)));
        }
    }
}

/// Points from one sample to its nearest neighbour.
fn spacing(pen: &Pen, samples: &[Sample]) -> f32 {
    let gaps = samples.windows(2).map(|pair| pair[0].place.distance(pair[1].place));
    samples.first().map_or(0.0, |first| gaps.fold(4.0, f32::min) * pen.scale_at(first.place))
}

/// A disc for each, from dull for the worst to bright green for the best, which is ringed.
pub(super) fn samples(pen: &Pen, samples: &[Sample]) {
    let (worst, best) = samples.iter().fold((f32::MAX, f32::MIN), |(worst, best), sample| {
        (worst.min(sample.score), best.max(sample.score))
    });
    let spacing = spacing(pen, samples);
    let radius = (spacing * if spacing < SCORES_FROM { 0.25 } else { 0.36 }).clamp(1.5, 15.0);
    for sample in samples {
        let Some(centre) = pen.project(sample.place) else { continue };
        let merit = (sample.score - worst) / (best - worst).max(1e-6);
        let fill = rgb(0xe9c9b4).lerp_to_gamma(rgb(0x4fdc7c), merit).gamma_multiply(0.85);
        let rim = if sample.score == best { (2.2, INK) } else { (0.6, Color32::from_black_alpha(110)) };
        pen.painter.circle(centre, radius, fill, rim);
    }
}

/// In hundredths.
pub(super) fn scores(pen: &mut Pen, samples: &[Sample]) {
    let spacing = spacing(pen, samples);
    let font = FontId::proportional((spacing * 0.36).clamp(9.0, 12.0).round());
    for sample in samples.iter().filter(|_| spacing >= SCORES_FROM) {
        if let Some(centre) = pen.project(sample.place) {
            let hundredths = (sample.score * 100.0).round() as i32;
            pen.reserve(pen.painter.text(centre, Align2::CENTER_CENTER, hundredths, font.clone(), INK));
        }
    }
}
