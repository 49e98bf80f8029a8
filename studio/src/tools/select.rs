//! Selects by click or box, and moves by dragging. An officer brings his men.

use ares_model::{Document, NodePath, Side, Tile};
use ares_view::{place_of, theme};
use egui::{CursorIcon, Key, Painter, Pos2, Rect, Stroke, StrokeKind, Ui};

use super::{Badge, Hand, Tool, caption};
use crate::{
    edits::{counted, placed::Load},
    map::intel_at,
};

/// Points that the pointer may stray in a click.
const SLACK: f32 = 4.0;
/// More units than this find their free tiles when they are dropped, not all the way there.
const SETTLED_LIVE: usize = 300;

#[derive(Default)]
pub struct Select {
    leaves_men: bool,
    gesture: Option<Gesture>,
}

enum Gesture {
    /// On something, and not yet moved far enough to be a drag.
    Pressed {
        point: Pos2,
        tile: Tile,
        on: NodePath,
    },
    Moving {
        from: Tile,
        load: Load,
        name: String,
    },
    Boxing {
        corner: glam::Vec2,
    },
}

/// What is under the pointer: a slip of intel before a unit, a unit before a mark, and a mark before an obstacle.
fn thing_at(hand: &Hand) -> Option<NodePath> {
    let stage = hand.editor.stage();
    let reach = (hand.flat.zoom() / 2.0).max(9.0);
    let mark = || {
        stage
            .marks()
            .iter()
            .rev()
            .find(|mark| hand.flat.to_screen(place_of(mark.tile)).distance(hand.point) <= reach)
    };
    let obstacle = || {
        stage.ground().obstacles().iter().rposition(|obstacle| {
            let (wide, deep) = obstacle.size();
            (0..wide).contains(&(hand.tile.x - obstacle.tile.x))
                && (0..deep).contains(&(hand.tile.y - obstacle.tile.y))
        })
    };
    let unit = hand.unit.and_then(|unit| stage.unit_paths().get(unit).cloned());
    intel_at(hand.point, &hand.flat, hand.editor)
        .or(unit)
        .or_else(|| mark().map(|mark| mark.path.clone()))
        .or_else(|| obstacle().map(|obstacle| stage.obstacle_path(obstacle)))
}

/// The units in a box; if it has none, or with Ctrl, the other things too. So boxing a squad leaves the houses be.
fn things_in(hand: &Hand, area: Rect) -> Vec<NodePath> {
    let stage = hand.editor.stage();
    let is_inside = |tile: Tile| area.contains(hand.flat.to_screen(place_of(tile)));
    let units = stage.units().iter().zip(stage.unit_paths()).filter(|(unit, _)| is_inside(unit.tile));
    let mut things: Vec<NodePath> = units.map(|(_, path)| path.clone()).collect();
    if things.is_empty() || hand.modifiers.command {
        things.extend(stage.marks().iter().filter(|mark| is_inside(mark.tile)).map(|mark| mark.path.clone()));
        let obstacles = stage
            .ground()
            .obstacles()
            .iter()
            .enumerate()
            .filter(|(_, obstacle)| obstacle.footprint().any(is_inside));
        things.extend(obstacles.map(|(obstacle, _)| stage.obstacle_path(obstacle)));
    }
    things
}

impl Select {
    fn brings_men(&self, hand: &Hand) -> bool {
        self.leaves_men == hand.modifiers.command
    }

    fn carry(&self, hand: &mut Hand, is_dropped: bool) {
        if let Some(Gesture::Moving { from, load, name }) = &self.gesture {
            let (east, south) = (hand.tile.x - from.x, hand.tile.y - from.y);
            hand.editor.extend(name, |edit| {
                load.shift(edit, east, south, is_dropped || load.unit_count() <= SETTLED_LIVE)
            });
        }
    }

    fn preview_unit(&self, hand: &Hand, painter: &Painter, index: usize) {
        let stage = hand.editor.stage();
        let Some(unit) = stage.units().get(index) else { return };
        let men = &stage.units()[stage.command_of(index)];
        let kind = unit.outfit.kind_name.as_ref().map(|kind| format!(" ({kind})")).unwrap_or_default();
        let name = format!("{} {}{kind}", unit.rank.title(), unit.label());
        if men.len() == 1 || !self.brings_men(hand) {
            return caption(painter, hand.point, name);
        }
        let bounds =
            men.iter().fold(Rect::NOTHING, |bounds, man| bounds.union(hand.flat.tile_rect(man.tile)));
        let colour = theme::side_colour(unit.side);
        painter.rect(
            bounds.expand(6.0),
            6.0,
            colour.gamma_multiply(0.1),
            Stroke::new(1.2, colour),
            StrokeKind::Outside,
        );
        let command = ["", "squad", "brigade", "army"][unit.rank as usize];
        caption(painter, hand.point, format!("{name}\nDrag to move his {command} of {}", men.len()));
    }
}

impl Tool for Select {
    fn badge(&self) -> Badge {
        Badge {
            name: "Select",
            key: Key::V,
            icon: &[&[(4, 1), (4, 13), (7, 10), (9, 15), (11, 14), (9, 9), (13, 9), (4, 1)]],
        }
    }

    fn hint(&self) -> &'static str {
        "Drag an officer to move him with his men (Ctrl: alone). Drag a box to select; Shift adds. Right-drag pans, the wheel zooms."
    }

    fn options(&mut self, ui: &mut Ui, _: &mut Side, _: &Document) {
        let mut brings_men = !self.leaves_men;
        ui.checkbox(&mut brings_men, "Officers bring their men")
            .on_hover_text(crate::widgets::with_own_keys(ui.ctx(), "Hold Ctrl for the opposite."));
        self.leaves_men = !brings_men;
        ui.weak("Drag a Captain to move his whole squad, a Colonel for his brigade, the General for the army. R turns the selection.");
    }

    fn press(&mut self, hand: &mut Hand) {
        let Some(on) = thing_at(hand) else {
            self.gesture = Some(Gesture::Boxing { corner: hand.flat.to_map(hand.point) });
            return;
        };
        if hand.modifiers.shift {
            return hand.editor.toggle(&on);
        }
        if !hand.editor.selection().contains(&on) {
            hand.editor.select([on.clone()]);
        }
        self.gesture = Some(Gesture::Pressed { point: hand.point, tile: hand.tile, on });
    }

    fn drag(&mut self, hand: &mut Hand) {
        if let Some(Gesture::Pressed { point, tile, .. }) = self.gesture
            && point.distance(hand.point) > SLACK
        {
            let load = Load::of_selection(hand.editor, self.brings_men(hand));
            let name = if load.unit_count() > 0 {
                counted(load.unit_count(), "unit")
            } else {
                counted(load.len(), "thing")
            };
            self.gesture = Some(Gesture::Moving { from: tile, load, name: format!("Move {name}") });
        }
        self.carry(hand, false);
    }

    fn release(&mut self, hand: &mut Hand) {
        self.carry(hand, true);
        match self.gesture.take() {
            Some(Gesture::Pressed { on, .. }) => hand.editor.select([on]),
            Some(Gesture::Boxing { corner }) => {
                let area = Rect::from_two_pos(hand.flat.to_screen(corner), hand.point);
                let mut things =
                    if area.size().length() > SLACK { things_in(hand, area) } else { Vec::new() };
                things.extend(hand.editor.selection().iter().filter(|_| hand.modifiers.shift).cloned());
                hand.editor.select(things);
            }
            _ => {}
        }
    }

    fn abandon(&mut self) {
        self.gesture = None;
    }

    fn preview(&self, hand: &Hand, painter: &Painter) {
        match &self.gesture {
            Some(Gesture::Boxing { corner }) => {
                let area = Rect::from_two_pos(hand.flat.to_screen(*corner), hand.point);
                painter.rect(
                    area,
                    0.0,
                    theme::SELECTION.gamma_multiply(0.2),
                    Stroke::new(1.0, theme::INK),
                    StrokeKind::Middle,
                );
            }
            Some(_) => painter.ctx().set_cursor_icon(CursorIcon::Grabbing),
            None if thing_at(hand).is_some() => {
                painter.ctx().set_cursor_icon(CursorIcon::Grab);
                if let Some(unit) = hand.unit {
                    self.preview_unit(hand, painter, unit);
                }
            }
            None => {}
        }
    }
}
