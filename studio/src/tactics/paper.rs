//! A tactic's frame on the screen: the squad at the bottom, the enemy at the top.

use ares_model::{Rank, Side};
use ares_view::{group_symbol, terrain_colour, theme};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, vec2};

use super::routes::{Point, Route};

const MIDDLE: Point = Point::new(0.0, 0.65);

/// A colour for each party, dark enough for paper.
pub fn party_colour(party: usize) -> Color32 {
    theme::rgb([0x2468d4, 0x0c8f6b, 0xd9730d, 0x8a3fb0, 0xc2277d, 0x6b7a0c][party % 6])
}

/// From the middle to edges that leave room for these routes.
pub fn reach_of<'a>(routes: impl IntoIterator<Item = &'a Route>) -> Point {
    let reaches =
        routes.into_iter().flat_map(|route| &route.points).map(|point| (point.1 - MIDDLE).abs() + 0.2);
    reaches.fold(Point::new(1.15, 1.0), Point::max)
}

pub struct Paper {
    rect: Rect,
    scale: f32,
}

impl Paper {
    pub fn new(rect: Rect, reach: Point) -> Paper {
        Paper { rect, scale: (rect.size() / vec2(reach.x, reach.y)).min_elem() / 2.0 }
    }

    /// From the squad through its points.
    pub fn way(&self, route: &Route) -> Vec<Pos2> {
        let mut way: Vec<Pos2> = [Point::ZERO]
            .into_iter()
            .chain(route.points.iter().map(|it| it.1))
            .map(|it| self.point(it))
            .collect();
        way.dedup();
        way
    }

    pub fn point(&self, place: Point) -> Pos2 {
        self.rect.center() + vec2(place.x - MIDDLE.x, MIDDLE.y - place.y) * self.scale
    }

    /// On the nearest twentieth, unless it is to be `exact`.
    pub fn place(&self, point: Pos2, exact: bool) -> Point {
        let offset = (self.rect.clamp(point) - self.rect.center()) / self.scale;
        let place = MIDDLE + Point::new(offset.x, -offset.y);
        if exact { place } else { (place * 20.0).round() / 20.0 }
    }

    pub fn rule(&self, painter: &Painter) {
        painter.rect_filled(self.rect, 0.0, terrain_colour(Default::default()));
        for line in -16..=16 {
            let (at, strength) =
                (self.point(Point::splat(line as f32 / 4.0)), if line % 4 == 0 { 0.2 } else { 0.07 });
            painter.vline(at.x, self.rect.y_range(), (1.0, theme::INK.gamma_multiply(strength)));
            painter.hline(self.rect.x_range(), at.y, (1.0, theme::INK.gamma_multiply(strength)));
        }
        for (side, place, name, below) in
            [(Side::Blue, Point::ZERO, "Squad", 26.0), (Side::Red, Point::Y, "Enemy", -46.0)]
        {
            painter.extend(group_symbol(side, Rank::Captain, self.point(place), 15.0));
            painter.text(
                self.point(place) + vec2(0.0, below),
                Align2::CENTER_CENTER,
                name,
                FontId::proportional(14.0),
                theme::INK,
            );
        }
    }

    pub fn draw(
        &self,
        painter: &Painter,
        route: &Route,
        colour: Color32,
        is_chosen: bool,
        chosen_point: Option<usize>,
    ) {
        let points: Vec<Pos2> = route.points.iter().map(|point| self.point(point.1)).collect();
        let way = self.way(route);
        let (end, enemy) = (way[way.len() - 1], self.point(Point::Y));
        if route.role == ares_model::Role::Support {
            // A fan of fire, for this party does not close with him.
            let across = (enemy - end).normalized().rot90() * 30.0;
            let fan = vec![end, enemy + across, enemy - across];
            painter.add(Shape::convex_polygon(fan, colour.gamma_multiply(0.2), Stroke::NONE));
            painter.text(
                end + vec2(12.0, 0.0),
                Align2::LEFT_CENTER,
                "support",
                FontId::proportional(13.0),
                colour,
            );
        } else {
            painter.extend(Shape::dashed_line(&[end, enemy], (1.2, colour.gamma_multiply(0.6)), 6.0, 5.0));
        }
        if is_chosen {
            painter.line(way.clone(), Stroke::new(11.0, theme::SELECTION.gamma_multiply(0.45)));
        }
        painter.line(way, Stroke::new(4.0, colour));
        for (index, &point) in points.iter().enumerate() {
            let fill =
                if is_chosen && chosen_point == Some(index) { theme::SELECTION } else { Color32::WHITE };
            painter.circle(point, if is_chosen { 6.0 } else { 4.5 }, fill, Stroke::new(2.0, colour));
        }
    }
}
