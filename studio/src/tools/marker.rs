//! Places objectives and intel.

use ares_model::{Document, Element, Side, Tile};
use ares_view::{place_of, theme};
use egui::{Key, Painter, Stroke, Ui};

use super::{Badge, Hand, Tool, caption, side_choice};
use crate::{
    edits::{army::army_path, insert},
    map::paint_intel,
    widgets,
};

pub struct Marker {
    is_intel: bool,
    /// An objective's radius, or the strength that intel tells of.
    amount: i32,
    pressed: Option<Tile>,
}

impl Marker {
    pub fn objective() -> Marker {
        Marker { is_intel: false, amount: 5, pressed: None }
    }

    pub fn intel() -> Marker {
        Marker { is_intel: true, amount: 10, pressed: None }
    }
}

impl Tool for Marker {
    fn badge(&self) -> Badge {
        if self.is_intel {
            Badge {
                name: "Intel",
                key: Key::I,
                icon: &[&[(1, 3), (15, 3), (15, 13), (1, 13), (1, 3), (8, 9), (15, 3)]],
            }
        } else {
            Badge { name: "Objective", key: Key::G, icon: &[&[(4, 15), (4, 1), (14, 5), (4, 9)]] }
        }
    }

    fn hint(&self) -> &'static str {
        if self.is_intel {
            "Click where this army's top officer is told that the enemy stands, truly or not. X changes sides."
        } else {
            "Click to mark ground worth holding, or drag out its radius."
        }
    }

    fn options(&mut self, ui: &mut Ui, side: &mut Side, _: &Document) {
        if self.is_intel {
            ui.label("Told to");
            side_choice(ui, side);
        }
        let (name, most) = if self.is_intel { ("Enemies said to be there", 500) } else { ("Radius", 100) };
        widgets::slider(ui, name, &mut self.amount, 1..=most);
    }

    fn press(&mut self, hand: &mut Hand) {
        self.pressed = hand.is_on_the_map().then_some(hand.tile);
    }

    fn drag(&mut self, hand: &mut Hand) {
        let distance = self.pressed.map_or(0.0, |centre| centre.distance(hand.tile));
        if !self.is_intel && distance * hand.flat.zoom() > 8.0 {
            self.amount = distance.round() as i32;
        }
    }

    fn release(&mut self, hand: &mut Hand) {
        let (Some(tile), side) = (self.pressed.take(), *hand.side) else { return };
        let (name, attribute) = if self.is_intel { ("intel", "strength") } else { ("objective", "radius") };
        hand.editor.edit(&format!("Place {name}"), |edit| {
            let scenario = edit.stage.path()?;
            let holder =
                if self.is_intel { army_path(&edit.document, scenario, side)? } else { scenario.clone() };
            edit.select = Some(
                [insert(
                    &mut edit.document,
                    &holder,
                    Element::new(name).at(tile).with(attribute, self.amount),
                )?]
                .into(),
            );
            Some(())
        });
    }

    fn abandon(&mut self) {
        self.pressed = None;
    }

    fn preview(&self, hand: &Hand, painter: &Painter) {
        let centre = hand.flat.to_screen(place_of(self.pressed.unwrap_or(hand.tile)));
        if !self.is_intel {
            painter.circle_stroke(
                centre,
                self.amount as f32 * hand.flat.zoom(),
                Stroke::new(1.5, theme::OBJECTIVE),
            );
        } else if hand.editor.stage().army(*hand.side).is_some() {
            paint_intel(painter, centre, *hand.side, self.amount as u32);
        } else {
            caption(painter, hand.point, format!("There is no {} army to tell", hand.side));
        }
    }
}
