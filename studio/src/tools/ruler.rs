//! Measures the map.

use ares_model::{Bearing, Document, METRES_PER_TILE, Side, Tile, Traits, Turn, Wording};
use ares_view::{place_of, theme};
use egui::{Color32, Key, Painter, Stroke, Ui};

use super::{Badge, Hand, Tool, caption};

#[derive(Default)]
pub struct Ruler {
    ends: Option<[Tile; 2]>,
}

fn reading([from, to]: [Tile; 2]) -> String {
    let (tiles, bearing) = (from.distance(to), Bearing::between(from, to));
    let seconds = (tiles / Traits::default().speed * Turn::SECONDS).round() as u32;
    format!(
        "{:.0} m, or {tiles:.0} tiles, {} ({}°)\n{} for a man on open ground",
        tiles * METRES_PER_TILE,
        bearing.compass_point(),
        bearing.degrees(),
        Wording::duration(seconds * Turn::A_SECOND)
    )
}

impl Tool for Ruler {
    fn badge(&self) -> Badge {
        Badge {
            name: "Ruler",
            key: Key::L,
            icon: &[
                &[(1, 5), (15, 5), (15, 11), (1, 11), (1, 5)],
                &[(5, 5), (5, 8)],
                &[(8, 5), (8, 9)],
                &[(11, 5), (11, 8)],
            ],
        }
    }

    fn hint(&self) -> &'static str {
        "Drag from one place to another for the distance, the bearing and the time that it takes."
    }

    fn options(&mut self, ui: &mut Ui, _: &mut Side, _: &Document) {
        self.ends.into_iter().for_each(|ends| _ = ui.label(reading(ends)));
        ui.weak("A tile is 2 m square. A rifle reaches 32 m, and a man sees 48 m.");
    }

    fn press(&mut self, hand: &mut Hand) {
        self.ends = Some([hand.tile_on_the_map(); 2]);
    }

    fn drag(&mut self, hand: &mut Hand) {
        self.ends.iter_mut().for_each(|ends| ends[1] = hand.tile_on_the_map());
    }

    fn abandon(&mut self) {
        self.ends = None;
    }

    fn preview(&self, hand: &Hand, painter: &Painter) {
        let Some(ends) = self.ends.filter(|[from, to]| from != to) else { return };
        let points = ends.map(|tile| hand.flat.to_screen(place_of(tile)));
        painter.line_segment(points, Stroke::new(4.0, Color32::WHITE));
        painter.line_segment(points, Stroke::new(1.6, theme::INK));
        points
            .iter()
            .for_each(|&point| _ = painter.circle(point, 3.5, Color32::WHITE, Stroke::new(1.5, theme::INK)));
        caption(painter, points[1], reading(ends));
    }
}
