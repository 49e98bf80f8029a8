//! Rubs out obstacles, units and marks under a brush.

use std::collections::HashSet;

use ares_model::{Document, Side, Tile};
use egui::{Color32, Key, Painter, Ui};

use super::{BRUSH_SIZES, Badge, Hand, Tool, paint_brush, shapes};
use crate::{edits::placed::delete, history::Selection, widgets};

pub struct Eraser {
    size: i32,
    spares_units: bool,
    last: Option<Tile>,
}

impl Default for Eraser {
    fn default() -> Eraser {
        Eraser { size: 3, spares_units: false, last: None }
    }
}

impl Tool for Eraser {
    fn badge(&self) -> Badge {
        Badge {
            name: "Eraser",
            key: Key::E,
            icon: &[
                &[(1, 10), (9, 2), (15, 8), (8, 15), (6, 15), (1, 10)],
                &[(5, 6), (11, 12)],
                &[(8, 15), (15, 15)],
            ],
        }
    }

    fn hint(&self) -> &'static str {
        "Drag to rub out obstacles, units, orders, and the middles of places, objectives and minefields. An officer goes only when his men have."
    }

    fn options(&mut self, ui: &mut Ui, _: &mut Side, _: &Document) {
        widgets::slider(ui, "Size", &mut self.size, BRUSH_SIZES);
        ui.checkbox(&mut self.spares_units, "Obstacles only");
    }

    fn press(&mut self, hand: &mut Hand) {
        self.last = Some(hand.tile);
        self.drag(hand);
    }

    fn drag(&mut self, hand: &mut Hand) {
        let Some(from) = self.last else { return };
        self.last = Some(hand.tile);
        let tiles: HashSet<Tile> = shapes::stroke(from, hand.tile, self.size).into_iter().collect();
        let stage = hand.editor.stage();
        let obstacles = stage.ground().obstacles().iter().enumerate();
        let near = obstacles.filter(|(_, obstacle)| {
            obstacle.tile.steps_to(hand.tile) <= from.steps_to(hand.tile) + self.size + 8
        });
        let hit = near.filter(|(_, obstacle)| obstacle.footprint().any(|tile| tiles.contains(&tile)));
        let mut doomed: Selection = hit.map(|(obstacle, _)| stage.obstacle_path(obstacle)).collect();
        if !self.spares_units {
            let is_covered = |unit: usize| tiles.contains(&stage.units()[unit].tile);
            let units = (0..stage.units().len())
                .filter(|&unit| is_covered(unit) && stage.command_of(unit).all(is_covered));
            doomed.extend(units.map(|unit| stage.unit_paths()[unit].clone()));
            doomed.extend(
                stage.marks().iter().filter(|mark| tiles.contains(&mark.tile)).map(|mark| mark.path.clone()),
            );
        }
        hand.editor.extend("Erase", |edit| delete(edit, &doomed));
    }

    fn release(&mut self, _: &mut Hand) {
        self.abandon();
    }

    fn abandon(&mut self) {
        self.last = None;
    }

    fn preview(&self, hand: &Hand, painter: &Painter) {
        paint_brush(hand, painter, self.size, Color32::WHITE.gamma_multiply(0.4));
    }

    fn brush(&mut self) -> Option<&mut i32> {
        Some(&mut self.size)
    }
}
