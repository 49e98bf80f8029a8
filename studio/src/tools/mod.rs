//! What the pointer does on the map. A tool carries its own name, icon, key, hint and options.

mod bystander;
mod elevation;
mod eraser;
mod marker;
mod mines;
mod obstacle;
mod order;
mod ruler;
mod select;
mod shapes;
mod terrain;
mod troops;

use ares_model::{Document, Rank, Side, Tile};
use ares_view::{Flat, theme};
use egui::{Align2, Color32, FontId, Key, Modifiers, Painter, Pos2, Stroke, Ui, vec2};

use crate::{editor::Editor, widgets};

/// Lines through points in a square of 16 by 16.
pub type Icon = &'static [&'static [(u8, u8)]];

pub struct Badge {
    pub name: &'static str,
    pub key: Key,
    pub icon: Icon,
}

/// What a tool works with.
pub struct Hand<'a> {
    pub editor: &'a mut Editor,
    pub flat: Flat,
    pub point: Pos2,
    /// The tile under the pointer, which may be off the map.
    pub tile: Tile,
    pub modifiers: Modifiers,
    /// The unit whose symbol is under the pointer. Not looked for during a drag.
    pub unit: Option<usize>,
    /// The side that new things belong to.
    pub side: &'a mut Side,
}

impl Hand<'_> {
    fn is_on_the_map(&self) -> bool {
        self.editor.stage().ground().contains(self.tile)
    }

    fn tile_on_the_map(&self) -> Tile {
        self.editor.stage().ground().clamp(self.tile)
    }
}

pub trait Tool {
    fn badge(&self) -> Badge;
    fn hint(&self) -> &'static str;
    fn options(&mut self, ui: &mut Ui, side: &mut Side, document: &Document);

    fn press(&mut self, hand: &mut Hand);
    /// The pointer has moved with the button down.
    fn drag(&mut self, _hand: &mut Hand) {}
    /// The button has been down for some seconds more.
    fn hold(&mut self, _hand: &mut Hand, _seconds: f32) {}
    fn release(&mut self, _hand: &mut Hand) {}
    /// Forgets a gesture that has been cancelled.
    fn abandon(&mut self) {}
    /// Shows what a press would do, or what the drag is doing.
    fn preview(&self, hand: &Hand, painter: &Painter);

    /// Turns what it is about to place. False if it places nothing that turns.
    fn turn(&mut self, _clockwise: bool) -> bool {
        false
    }

    /// Its size, if it is a brush.
    fn brush(&mut self) -> Option<&mut i32> {
        None
    }
}

/// Every tool, with Select first.
pub fn all() -> Vec<Box<dyn Tool>> {
    vec![
        Box::new(select::Select::default()),
        Box::new(terrain::TerrainTool::default()),
        Box::new(elevation::ElevationTool::default()),
        Box::new(obstacle::ObstacleTool::default()),
        Box::new(troops::Troops::new(Rank::Grunt)),
        Box::new(troops::Troops::new(Rank::Captain)),
        Box::new(troops::Troops::new(Rank::General)),
        Box::new(order::OrderTool::default()),
        Box::new(marker::Marker::new(marker::Marks::Objective)),
        Box::new(marker::Marker::new(marker::Marks::Place)),
        Box::new(marker::Marker::new(marker::Marks::Intel)),
        Box::new(bystander::BystanderTool::default()),
        Box::new(mines::MineTool::default()),
        Box::new(ruler::Ruler::default()),
        Box::new(eraser::Eraser::default()),
    ]
}

pub const BRUSH_SIZES: std::ops::RangeInclusive<i32> = 1..=64;

fn side_choice(ui: &mut Ui, side: &mut Side) {
    ui.horizontal(|ui| {
        for &option in Side::ALL {
            let is_chosen = *side == option;
            let name = option.title();
            let button = match is_chosen {
                true => egui::Button::new(egui::RichText::new(name).color(Color32::WHITE))
                    .fill(theme::side_colour(option)),
                false => egui::Button::new(widgets::side_text(ui, option, name)),
            };
            if ui.add(button.min_size(vec2(80.0, 24.0))).on_hover_text("X changes sides.").clicked() {
                *side = option;
            }
        }
    });
}

/// The outline of a round brush.
fn paint_brush(hand: &Hand, painter: &Painter, size: i32, fill: Color32) {
    let rect = hand.flat.tiles_rect(shapes::brush_corner(hand.tile, size), size, size);
    let edge = Stroke::new(1.2, theme::INK);
    if size <= 2 {
        painter.rect(rect, 0.0, fill, edge, egui::StrokeKind::Middle);
    } else {
        painter.circle(rect.center(), rect.width() / 2.0, fill, edge);
    }
}

/// A few words beside a point of the map.
pub fn caption(painter: &Painter, point: Pos2, text: impl ToString) {
    let galley = painter.layout_no_wrap(text.to_string(), FontId::proportional(12.5), Color32::WHITE);
    let rect = Align2::LEFT_TOP.anchor_size(point + vec2(16.0, 16.0), galley.size());
    let rect = rect.translate((painter.clip_rect().max - vec2(8.0, 6.0) - rect.max).min(egui::Vec2::ZERO));
    painter.rect_filled(rect.expand2(vec2(5.0, 3.0)), 4.0, theme::INK.gamma_multiply(0.85));
    painter.galley(rect.min, galley, Color32::WHITE);
}
