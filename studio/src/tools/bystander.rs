//! Places civilians and animals.

use ares_model::{BystanderKind, Document, Element, Side};
use egui::{Key, Painter, Ui};

use super::{Badge, Hand, Tool};
use crate::{edits::insert, widgets};

pub struct BystanderTool(BystanderKind);

impl Default for BystanderTool {
    fn default() -> BystanderTool {
        BystanderTool(BystanderKind::Civilian)
    }
}

impl Tool for BystanderTool {
    fn badge(&self) -> Badge {
        Badge {
            name: "Bystander",
            key: Key::N,
            icon: &[&[(8, 1), (10, 3), (8, 5), (6, 3), (8, 1)], &[(8, 5), (12, 15), (4, 15), (8, 5)]],
        }
    }

    fn hint(&self) -> &'static str {
        "Click to place one. They wander, get in the way and flee from fire. Soldiers hold fire that would hit a civilian."
    }

    fn options(&mut self, ui: &mut Ui, _: &mut Side, _: &Document) {
        widgets::segments(
            ui,
            &mut self.0,
            &[(BystanderKind::Civilian, "Civilian"), (BystanderKind::Animal, "Animal")],
        );
    }

    fn preview(&self, hand: &Hand, painter: &Painter) {
        if !hand.editor.stage().ground().is_passable(hand.tile) {
            super::caption(painter, hand.point, "Nobody can stand here".to_owned());
        }
    }

    fn press(&mut self, hand: &mut Hand) {
        let (element, ground) = (Element::new(self.0.word()).at(hand.tile), hand.editor.stage().ground());
        if ground.is_passable(hand.tile) {
            hand.editor.edit(&format!("Place {}", self.0), |edit| {
                insert(&mut edit.document, edit.stage.path()?, element)
            });
        }
    }
}
