//! Places objectives, named places and intel.

use ares_model::{Document, Element, Side, Tile};
use ares_view::{place_of, theme};
use egui::{Key, Painter, Stroke, Ui};

use super::{Badge, Hand, Tool, caption, side_choice};
use crate::{
    edits::{army::army_path, insert, mission},
    map::paint_intel,
    widgets,
};

/// The greatest radius that the tool gives, in tiles.
const WIDEST: i32 = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Marks {
    Objective,
    Place,
    Intel,
}

pub struct Marker {
    marks: Marks,
    /// A radius, or the strength that intel tells of.
    amount: i32,
    pressed: Option<Tile>,
}

impl Marker {
    pub fn new(marks: Marks) -> Marker {
        Marker { marks, amount: if marks == Marks::Intel { 10 } else { 5 }, pressed: None }
    }
}

impl Tool for Marker {
    fn badge(&self) -> Badge {
        match self.marks {
            Marks::Objective => {
                Badge { name: "Objective", key: Key::G, icon: &[&[(4, 15), (4, 1), (14, 5), (4, 9)]] }
            }
            Marks::Place => Badge {
                name: "Place",
                key: Key::P,
                icon: &[&[(8, 15), (3, 6), (4, 3), (8, 1), (12, 3), (13, 6), (8, 15)], &[(7, 6), (9, 6)]],
            },
            Marks::Intel => Badge {
                name: "Intel",
                key: Key::I,
                icon: &[&[(1, 3), (15, 3), (15, 13), (1, 13), (1, 3), (8, 9), (15, 3)]],
            },
        }
    }

    fn hint(&self) -> &'static str {
        match self.marks {
            Marks::Objective => {
                "Click to mark ground worth holding, or drag out its radius. Then give it a name and its points on the right."
            }
            Marks::Place => {
                "Click to name a place, or drag out its radius. The battle is told by such names, and an event can wait for men to get there."
            }
            Marks::Intel => {
                "Click where this army's top officer is told that the enemy stands, truly or not. X changes sides."
            }
        }
    }

    fn options(&mut self, ui: &mut Ui, side: &mut Side, _: &Document) {
        if self.marks != Marks::Intel {
            return widgets::slider(ui, "Radius", &mut self.amount, 1..=WIDEST);
        }
        ui.label("Told to");
        side_choice(ui, side);
        widgets::slider(ui, "Enemies said to be there", &mut self.amount, 1..=500);
    }

    fn press(&mut self, hand: &mut Hand) {
        self.pressed = hand.is_on_the_map().then_some(hand.tile);
    }

    fn drag(&mut self, hand: &mut Hand) {
        let distance = self.pressed.map_or(0.0, |centre| centre.distance(hand.tile));
        if self.marks != Marks::Intel && distance * hand.flat.zoom() > 8.0 {
            self.amount = (distance.round() as i32).min(WIDEST);
        }
    }

    fn release(&mut self, hand: &mut Hand) {
        let (Some(tile), side) = (self.pressed.take(), *hand.side) else { return };
        let name = self.badge().name.to_lowercase();
        let step =
            if self.marks == Marks::Place { "Name a place".to_owned() } else { format!("Place {name}") };
        hand.editor.edit(&step, |edit| {
            let (scenario, document, mark) =
                (edit.stage.path()?, &mut edit.document, Element::new(&name).at(tile));
            let path = match self.marks {
                Marks::Objective => insert(document, scenario, mark.with("radius", self.amount)),
                Marks::Place => mission::add(document, scenario, mark.with("radius", self.amount), "Place"),
                Marks::Intel => insert(
                    document,
                    &army_path(document, scenario, side)?,
                    mark.with("strength", self.amount),
                ),
            };
            edit.select = Some([path?].into());
            Some(())
        });
    }

    fn abandon(&mut self) {
        self.pressed = None;
    }

    fn preview(&self, hand: &Hand, painter: &Painter) {
        let centre = hand.flat.to_screen(place_of(self.pressed.unwrap_or(hand.tile)));
        if self.marks != Marks::Intel {
            let colour = if self.marks == Marks::Place { theme::INK } else { theme::OBJECTIVE };
            painter.circle_stroke(centre, self.amount as f32 * hand.flat.zoom(), Stroke::new(1.5, colour));
        } else if hand.editor.stage().army(*hand.side).is_some() {
            paint_intel(painter, centre, *hand.side, self.amount as u32);
        } else {
            caption(painter, hand.point, format!("There is no {} army to tell", hand.side));
        }
    }
}
