//! Raises, lowers, smooths and flattens the ground with a soft brush.

use std::collections::BTreeMap;

use ares_model::{Direction, Document, Ground, Side, Tile};
use egui::{Color32, Key, Painter, Ui};

use super::{BRUSH_SIZES, Badge, Hand, Tool, caption, paint_brush, shapes};
use crate::{
    edits::ground::{Elevation, paint},
    widgets,
};

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Raise,
    Lower,
    Smooth,
    Flatten,
}

const MODES: [(Mode, &str); 4] =
    [(Mode::Raise, "Raise"), (Mode::Lower, "Lower"), (Mode::Smooth, "Smooth"), (Mode::Flatten, "Flatten")];

pub struct ElevationTool {
    mode: Mode,
    size: i32,
    /// Metres a second, under the middle of the brush.
    strength: f32,
    stroke: Option<Stroke>,
}

#[derive(Clone, Copy)]
struct Stroke {
    mode: Mode,
    /// The height where it began, which is what it flattens to.
    level: f32,
    last: Tile,
}

impl Default for ElevationTool {
    fn default() -> ElevationTool {
        ElevationTool { mode: Mode::Raise, size: 16, strength: 4.0, stroke: None }
    }
}

impl ElevationTool {
    /// All the dabs of a frame are one edit, for on a large map an edit takes longer than any dab.
    fn dab(&self, hand: &mut Hand, Stroke { mode, level, .. }: Stroke, centres: &[Tile], seconds: f32) {
        hand.editor.extend(&format!("{} ground", MODES[mode as usize].1), |edit| {
            let (ground, mut heights) = (edit.stage.ground(), BTreeMap::new());
            let discs = centres.iter().flat_map(|&centre| shapes::disc(centre, self.size));
            for (tile, distance) in discs.filter(|&(tile, _)| ground.contains(tile)) {
                let height = heights.entry(tile).or_insert_with(|| ground.elevation(tile));
                let (metres, softness) = (*height, (1.0 - distance * distance).powi(2));
                let amount = self.strength * seconds * softness;
                let toward = |goal: f32| metres + (goal - metres) * (amount * 4.0).min(1.0);
                *height = match mode {
                    Mode::Raise => metres + amount,
                    Mode::Lower => metres - amount,
                    Mode::Smooth => toward(mean_around(ground, tile)),
                    Mode::Flatten if distance < 0.6 => level,
                    Mode::Flatten => toward(level),
                };
            }
            edit.stage
                .path()
                .map(|path| paint::<Elevation>(&mut edit.document, path, heights, &Default::default()))
        });
    }
}

fn mean_around(ground: &Ground, tile: Tile) -> f32 {
    let around = Direction::ALL.map(|direction| ground.elevation(ground.clamp(tile.step(direction))));
    (around.iter().sum::<f32>() + ground.elevation(tile)) / 9.0
}

impl Tool for ElevationTool {
    fn badge(&self) -> Badge {
        Badge {
            name: "Hills",
            key: Key::H,
            icon: &[&[(0, 14), (6, 3), (10, 10), (12, 7), (16, 14), (0, 14)]],
        }
    }

    fn hint(&self) -> &'static str {
        "Hold or drag to shape the ground. Shift lowers in place of raising, Ctrl smooths; [ and ] size the brush."
    }

    fn options(&mut self, ui: &mut Ui, _: &mut Side, _: &Document) {
        widgets::segments(ui, &mut self.mode, &MODES);
        widgets::slider(ui, "Size", &mut self.size, BRUSH_SIZES);
        widgets::slider(ui, "Metres a second", &mut self.strength, 0.5..=20.0);
        ui.weak("Flatten levels the ground to the height where the stroke begins.");
    }

    fn press(&mut self, hand: &mut Hand) {
        let mode = match self.mode {
            _ if hand.modifiers.command => Mode::Smooth,
            Mode::Raise if hand.modifiers.shift => Mode::Lower,
            Mode::Lower if hand.modifiers.shift => Mode::Raise,
            mode => mode,
        };
        let stroke = Stroke {
            mode,
            level: hand.editor.stage().ground().elevation(hand.tile_on_the_map()),
            last: hand.tile,
        };
        self.stroke = Some(stroke);
        self.dab(hand, stroke, &[hand.tile], 0.1);
    }

    /// A quick stroke leaves a ridge, not a row of mounds.
    fn drag(&mut self, hand: &mut Hand) {
        let Some(mut stroke) = self.stroke else { return };
        let spacing = (self.size as f32 / 4.0).max(1.0);
        let mut centres = Vec::new();
        while stroke.last.distance(hand.tile) >= spacing {
            stroke.last = stroke.last.toward(hand.tile, spacing);
            centres.push(stroke.last);
        }
        if !centres.is_empty() {
            self.dab(hand, stroke, &centres, 0.04);
        }
        self.stroke = Some(stroke);
    }

    fn hold(&mut self, hand: &mut Hand, seconds: f32) {
        if let Some(stroke) = self.stroke {
            self.dab(hand, stroke, &[hand.tile], seconds);
        }
    }

    fn release(&mut self, _: &mut Hand) {
        self.abandon();
    }

    fn abandon(&mut self) {
        self.stroke = None;
    }

    fn preview(&self, hand: &Hand, painter: &Painter) {
        paint_brush(hand, painter, self.size, Color32::TRANSPARENT);
        caption(
            painter,
            hand.point,
            format!("{:.1} m", hand.editor.stage().ground().elevation(hand.tile_on_the_map())),
        );
        if self.stroke.is_some() {
            painter.ctx().request_repaint();
        }
    }

    fn brush(&mut self) -> Option<&mut i32> {
        Some(&mut self.size)
    }
}
