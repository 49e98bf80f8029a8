//! Places obstacles from a palette: one by one, in a row, or scattered.

use std::{
    collections::HashSet,
    hash::{BuildHasher, RandomState},
};

use ares_model::{Bearing, Document, Element, Obstacle, ObstacleKind, Side, Tile};
use ares_view::{obstacle_symbol, terrain_colour, theme};
use egui::{Button, Color32, Key, Painter, Rect, Ui, vec2};

use super::{BRUSH_SIZES, Badge, Hand, Tool, paint_brush, shapes};
use crate::{edits::insert_all, stage::Stage, widgets};

pub struct ObstacleTool {
    kind: ObstacleKind,
    facing: Bearing,
    /// Whether a building is opened to men.
    garrison: bool,
    scatters: bool,
    size: i32,
    /// The share of the ground that scattering covers, in per cent.
    density: u64,
    stroke: Option<Stroke>,
}

struct Stroke {
    last: Tile,
    /// The tiles of obstacles, and of the units who could not stand in the new one.
    taken: HashSet<Tile>,
    /// Each tile has one lot for the whole stroke, so that lingering does not thicken it.
    lots: RandomState,
}

impl Default for ObstacleTool {
    fn default() -> ObstacleTool {
        ObstacleTool {
            kind: ObstacleKind::House,
            facing: Bearing::default(),
            garrison: false,
            scatters: false,
            size: 12,
            density: 12,
            stroke: None,
        }
    }
}

fn centred(kind: ObstacleKind, tile: Tile, facing: Bearing) -> Obstacle {
    let (wide, deep) = Obstacle::new(kind, tile, facing).size();
    Obstacle::new(kind, tile.offset(-(wide / 2), -(deep / 2)), facing)
}

fn has_footing(stage: &Stage, tile: Tile) -> bool {
    stage.ground().is_passable(tile)
}

impl ObstacleTool {
    /// A pillbox is open as it is.
    fn takes_a_garrison(&self) -> bool {
        self.kind.can_be_garrisoned() && self.kind.traits().stops_movement
    }

    fn is_garrisoned(&self) -> bool {
        self.garrison && self.takes_a_garrison()
    }

    fn palette(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            ui.spacing_mut().button_padding = vec2(2.0, 0.0);
            ui.spacing_mut().interact_size.y = 20.0;
            for &kind in ObstacleKind::ALL {
                let name = widgets::title_case(kind.word());
                let room = egui::Atom { size: Some(vec2(17.0, 16.0)), ..egui::Atom::default() };
                let entry =
                    Button::new((room, egui::RichText::new(&name).size(11.5), egui::Atom::grow())).gap(3.0);
                let button = ui.add_sized([88.0, 20.0], entry.selected(kind == self.kind));
                let (traits, card) = (
                    kind.traits(),
                    Rect::from_center_size(button.rect.left_center() + vec2(10.5, 0.0), vec2(17.0, 17.0)),
                );
                ui.painter().rect_filled(card, 2.0, terrain_colour(Default::default()));
                let size = vec2(traits.width as f32, traits.depth as f32);
                let footprint =
                    Rect::from_center_size(card.center(), size * (15.0 / size.max_elem()).min(12.0));
                ui.painter().extend(obstacle_symbol(kind, 0, footprint));
                if button.on_hover_text(format!("{name}: {}", describe(kind))).clicked() {
                    self.kind = kind;
                }
            }
        });
    }
}

fn describe(kind: ObstacleKind) -> String {
    let traits = kind.traits();
    let shelter = format!(
        "Men stand in it; cover {:.0}%, and {:.0}% against blast.",
        traits.cover * 100.0,
        kind.blast_cover() * 100.0
    );
    match kind {
        ObstacleKind::Trench => return format!("One tile; drag for a line. {shelter}"),
        ObstacleKind::Pillbox => return format!("{} × {} tiles. {shelter}", traits.width, traits.depth),
        _ => {}
    }
    let stops = match (traits.stops_movement, traits.stops_sight) {
        (true, true) => "movement and sight",
        (true, false) => "movement only",
        (false, _) => "sight only",
    };
    format!(
        "{} × {} tiles, {} m high. Stops {stops}; cover {:.0}%.",
        traits.width,
        traits.depth,
        traits.height,
        traits.cover * 100.0
    )
}

impl Tool for ObstacleTool {
    fn badge(&self) -> Badge {
        Badge {
            name: "Obstacle",
            key: Key::B,
            icon: &[
                &[(1, 8), (8, 1), (15, 8)],
                &[(3, 7), (3, 15), (13, 15), (13, 7)],
                &[(7, 15), (7, 10), (9, 10), (9, 15)],
            ],
        }
    }

    fn hint(&self) -> &'static str {
        "Click to place one, or drag for a row of them. R turns it. Scatter strews them under a brush."
    }

    fn options(&mut self, ui: &mut Ui, _: &mut Side, _: &Document) {
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.scatters, "Scatter");
            if ui.add_enabled(!self.scatters, Button::new("Turn (R)")).clicked() {
                self.turn(true);
            }
        });
        if self.scatters {
            widgets::slider(ui, "Size", &mut self.size, BRUSH_SIZES);
            widgets::slider(ui, "Density, per cent", &mut self.density, 1..=60);
        }
        ui.add_enabled(
            self.takes_a_garrison(),
            egui::Checkbox::new(&mut self.garrison, "Open to a garrison"),
        )
        .on_hover_text("Men can enter it, and fire from it.")
        .on_disabled_hover_text("For buildings.");
        self.palette(ui);
        ui.weak(describe(self.kind));
    }

    fn press(&mut self, hand: &mut Hand) {
        let stage = hand.editor.stage();
        // What stops movement is known to the ground already.
        let passable = stage.ground().obstacles().iter().filter(|obstacle| !obstacle.stops_movement());
        let mut taken: HashSet<Tile> = passable.flat_map(Obstacle::footprint).collect();
        if self.kind.traits().stops_movement && !self.is_garrisoned() {
            taken.extend(stage.units().iter().map(|unit| unit.tile));
        }
        self.stroke = Some(Stroke { last: hand.tile, taken, lots: RandomState::new() });
        self.drag(hand);
    }

    fn drag(&mut self, hand: &mut Hand) {
        let is_garrisoned = self.is_garrisoned();
        let Some(stroke) = &mut self.stroke else { return };
        let from = std::mem::replace(&mut stroke.last, hand.tile);
        let (area, mut elements) = ((self.kind.traits().width * self.kind.traits().depth) as u64, Vec::new());
        for tile in if self.scatters {
            shapes::stroke(from, hand.tile, self.size)
        } else {
            shapes::path(from, hand.tile)
        } {
            let lot = stroke.lots.hash_one(tile);
            let facing = if self.scatters { Bearing::new((lot >> 62) as i32 * 90) } else { self.facing };
            let obstacle = centred(self.kind, tile, facing);
            let is_free = |tile| has_footing(hand.editor.stage(), tile) && !stroke.taken.contains(&tile);
            if (!self.scatters || lot % (100 * area) < self.density) && obstacle.footprint().all(is_free) {
                stroke.taken.extend(obstacle.footprint());
                let mut element = Element::new("obstacle").with("kind", self.kind).at(obstacle.tile);
                if facing.degrees() != 0 {
                    element.set("facing", facing.degrees());
                }
                if is_garrisoned {
                    element.set("garrison", true);
                }
                elements.push(element);
            }
        }
        hand.editor.extend(&format!("Place {}", self.kind), |edit| {
            edit.stage.path().map(|path| insert_all(&mut edit.document, path, elements))
        });
    }

    fn release(&mut self, _: &mut Hand) {
        self.abandon();
    }

    fn abandon(&mut self) {
        self.stroke = None;
    }

    fn preview(&self, hand: &Hand, painter: &Painter) {
        if self.scatters {
            return paint_brush(hand, painter, self.size, theme::INK.gamma_multiply(0.08));
        }
        let obstacle = centred(self.kind, hand.tile, self.facing);
        let rect = hand.flat.tiles_rect(obstacle.tile, obstacle.size().0, obstacle.size().1);
        let mut ghost = painter.clone();
        ghost.set_opacity(0.7);
        ghost.extend(obstacle_symbol(self.kind, obstacle.quarter_turns(), rect));
        if self.stroke.is_none() && !obstacle.footprint().all(|tile| has_footing(hand.editor.stage(), tile)) {
            painter.rect_filled(rect, 0.0, Color32::RED.gamma_multiply(0.35));
        }
    }

    fn turn(&mut self, clockwise: bool) -> bool {
        self.facing = self.facing.turned(if clockwise { 90 } else { -90 });
        true
    }

    fn brush(&mut self) -> Option<&mut i32> {
        Some(&mut self.size)
    }
}
