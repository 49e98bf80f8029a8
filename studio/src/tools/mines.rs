//! Lays minefields.

use ares_model::{Document, Element, Side, Tile};
use ares_view::{place_of, theme};
use egui::{Key, Painter, Stroke, Ui};

use super::{Badge, Hand, Tool, caption, side_choice};
use crate::{
    edits::{army::army_path, insert},
    widgets,
};

const RADII: std::ops::RangeInclusive<i32> = 0..=128;

pub struct MineTool {
    radius: i32,
    /// The share of its tiles that have a mine, in per cent.
    density: i32,
    pressed: Option<Tile>,
}

impl Default for MineTool {
    fn default() -> MineTool {
        MineTool { radius: 5, density: 30, pressed: None }
    }
}

impl Tool for MineTool {
    fn badge(&self) -> Badge {
        Badge {
            name: "Mines",
            key: Key::M,
            icon: &[
                &[(1, 14), (15, 14), (13, 9), (3, 9), (1, 14)],
                &[(8, 9), (8, 2)],
                &[(4, 3), (8, 9), (12, 3)],
            ],
        }
    }

    fn hint(&self) -> &'static str {
        "Click to lay a minefield, or drag out its radius. Only the army that lays it knows of it. X changes sides."
    }

    fn options(&mut self, ui: &mut Ui, side: &mut Side, _: &Document) {
        ui.label("Laid by");
        side_choice(ui, side);
        widgets::slider(ui, "Radius", &mut self.radius, RADII);
        widgets::slider(ui, "Density, per cent", &mut self.density, 1..=100);
    }

    fn press(&mut self, hand: &mut Hand) {
        self.pressed = hand.is_on_the_map().then_some(hand.tile);
    }

    fn drag(&mut self, hand: &mut Hand) {
        let distance = self.pressed.map_or(0.0, |centre| centre.distance(hand.tile));
        if distance * hand.flat.zoom() > 8.0 {
            self.radius = (distance.round() as i32).min(*RADII.end());
        }
    }

    fn release(&mut self, hand: &mut Hand) {
        let (Some(tile), side) = (self.pressed.take(), *hand.side) else { return };
        let mines = Element::new("mines").at(tile).with("radius", self.radius);
        let mines = mines.with("density", f64::from(self.density) / 100.0);
        hand.editor.edit("Lay mines", |edit| {
            let army = army_path(&edit.document, edit.stage.path()?, side)?;
            edit.select = Some([insert(&mut edit.document, &army, mines)?].into());
            Some(())
        });
    }

    fn abandon(&mut self) {
        self.pressed = None;
    }

    fn preview(&self, hand: &Hand, painter: &Painter) {
        if hand.editor.stage().army(*hand.side).is_none() {
            return caption(painter, hand.point, format!("There is no {} army to lay them", hand.side));
        }
        let centre = hand.flat.to_screen(place_of(self.pressed.unwrap_or(hand.tile)));
        let (radius, colour) =
            ((self.radius as f32 + 0.5) * hand.flat.zoom(), theme::side_colour(*hand.side));
        painter.circle(centre, radius, colour.gamma_multiply(0.1), Stroke::new(1.5, colour));
    }
}
