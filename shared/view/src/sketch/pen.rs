//! Draws on either view, and keeps labels from covering each other.

use std::f32::consts::TAU;

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, vec2};
use glam::Vec2;

use crate::theme::{INK, PAPER};

pub(crate) struct Pen<'a> {
    pub(super) painter: &'a Painter,
    project: &'a dyn Fn(Vec2) -> Option<Pos2>,
    /// Where no label may go.
    taken: Vec<Rect>,
}

impl<'a> Pen<'a> {
    /// `project` gives the point on the screen of a place, unless that is behind the camera.
    pub fn new(painter: &'a Painter, project: &'a dyn Fn(Vec2) -> Option<Pos2>) -> Pen<'a> {
        Pen { painter, project, taken: Vec::new() }
    }

    pub(super) fn project(&self, place: Vec2) -> Option<Pos2> {
        (self.project)(place)
    }

    /// The points of some places, if any part of them may be in view.
    pub(super) fn trace(&self, places: impl IntoIterator<Item = Vec2>) -> Option<Vec<Pos2>> {
        let points: Vec<Pos2> = places.into_iter().map(self.project).collect::<Option<_>>()?;
        Rect::from_points(&points).expand(20.0).intersects(self.painter.clip_rect()).then_some(points)
    }

    /// A line through some places that rises and falls with the ground between them, less what is behind the camera.
    pub(super) fn drape(&self, places: &[Vec2]) -> Vec<Pos2> {
        let between = places.windows(2).flat_map(|pair| {
            let steps = (pair[0].distance(pair[1]) / 3.0).clamp(1.0, 60.0) as u8;
            (0..steps).map(move |step| pair[0].lerp(pair[1], f32::from(step) / f32::from(steps)))
        });
        let mut points: Vec<Pos2> = between.chain(places.last().copied()).filter_map(self.project).collect();
        points.dedup_by(|a, b| a.distance_sq(*b) < 0.5);
        points
    }

    /// About how many points a tile covers at a place.
    pub(super) fn scale_at(&self, place: Vec2) -> f32 {
        let span = |way: Vec2| Some(self.project(place)?.distance(self.project(place + way)?));
        span(Vec2::X).zip(span(Vec2::Y)).map_or(0.0, |(east, south)| east.max(south))
    }

    /// The points that a circle on the ground reaches above or below its middle.
    pub(super) fn half_height(&self, centre: Vec2, radius: f32) -> f32 {
        let rise = |way: Vec2| Some(self.project(centre + way * radius)?.y - self.project(centre)?.y);
        rise(Vec2::X).zip(rise(Vec2::Y)).map_or(0.0, |(east, south)| east.hypot(south))
    }

    /// A circle on the ground, of at least `least` points. Its last point is its first.
    pub(super) fn circle(&self, centre: Vec2, radius: f32, least: f32) -> Option<Vec<Pos2>> {
        const SIDES: u8 = 40;
        let radius = radius.max(least / self.scale_at(centre).max(0.01));
        let corner = |side: u8| Vec2::from_angle(f32::from(side % SIDES) * TAU / f32::from(SIDES));
        self.trace((0..=SIDES).map(|side| centre + corner(side) * radius))
    }

    /// Dashes grow on a line that is far longer than the screen, so that they stay few.
    pub(super) fn dashes(&self, points: &[Pos2], stroke: Stroke) {
        let length: f32 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        let dash = (length / 400.0).max(5.0);
        self.painter.extend(Shape::dashed_line(points, stroke, dash, dash * 0.7));
    }

    pub(super) fn is_free(&self, rect: Rect) -> bool {
        !self.taken.iter().any(|taken| taken.intersects(rect))
    }

    pub(super) fn reserve(&mut self, rect: Rect) {
        self.taken.push(rect);
    }

    /// Text on a slip of paper, `gap` points to one side of a point. Says whether any side had room.
    pub(super) fn label(&mut self, at: Pos2, gap: f32, text: &str, opacity: f32) -> bool {
        self.slip(
            at,
            gap,
            text,
            opacity,
            11.0,
            &[
                Align2::LEFT_CENTER,
                Align2::RIGHT_CENTER,
                Align2::CENTER_BOTTOM,
                Align2::CENTER_TOP,
                Align2::LEFT_BOTTOM,
                Align2::RIGHT_BOTTOM,
                Align2::LEFT_TOP,
                Align2::RIGHT_TOP,
            ],
        )
    }

    /// Likewise, but larger, and above the point if there is room.
    pub(super) fn title(&mut self, at: Pos2, gap: f32, text: &str, opacity: f32) {
        self.slip(
            at,
            gap,
            text,
            opacity,
            12.5,
            &[Align2::CENTER_BOTTOM, Align2::CENTER_TOP, Align2::LEFT_CENTER, Align2::RIGHT_CENTER],
        );
    }

    fn slip(&mut self, at: Pos2, gap: f32, text: &str, opacity: f32, size: f32, sides: &[Align2]) -> bool {
        const MOST: usize = 400;
        let view = self.painter.clip_rect();
        if text.is_empty() || !view.contains(at) || self.taken.len() > MOST {
            return false;
        }
        let ink = INK.gamma_multiply(opacity.sqrt());
        let galley = self.painter.layout(text.to_owned(), FontId::proportional(size), ink, 220.0);
        let padding = vec2(4.0, 1.5);
        let mut slips = sides
            .iter()
            .map(|side| side.anchor_size(at - side.to_sign() * gap, galley.size() + 2.0 * padding));
        let Some(slip) = slips.find(|&slip| view.contains_rect(slip) && self.is_free(slip)) else {
            return false;
        };
        self.painter.rect_filled(slip, 3.0, PAPER.gamma_multiply(0.92 * opacity.sqrt()));
        self.painter.galley(slip.min + padding, galley, ink);
        self.taken.push(slip.expand(1.0));
        true
    }

    /// Lines across the top of the view.
    pub(super) fn headlines(&mut self, lines: &[String]) {
        let view = self.painter.clip_rect();
        let (mut top, padding) = (view.center_top() + vec2(0.0, 10.0), vec2(12.0, 5.0));
        for line in lines {
            let font = FontId::proportional(14.0);
            let galley = self.painter.layout(line.clone(), font, Color32::WHITE, view.width() * 0.85);
            let plate = Align2::CENTER_TOP.anchor_size(top, galley.size() + 2.0 * padding);
            self.painter.rect_filled(plate, 13.0, INK.gamma_multiply(0.88));
            self.painter.galley(plate.min + padding, galley, Color32::WHITE);
            self.taken.push(plate);
            top.y = plate.max.y + 5.0;
        }
    }
}
