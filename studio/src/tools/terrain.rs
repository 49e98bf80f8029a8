//! Paints terrain with a brush, a line, a rectangle or a fill.

use ares_maps::Progress;
use ares_model::{Document, Side, Terrain, Tile};
use ares_view::{terrain_colour, theme};
use egui::{Key, Painter, Rect, Stroke, StrokeKind, Ui, vec2};

use super::{BRUSH_SIZES, Badge, Hand, Tool, paint_brush, shapes};
use crate::{
    editor::Edit,
    edits::ground::{Terrains, paint},
    widgets,
};

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Brush,
    Line,
    Rectangle,
    Fill,
}

#[derive(Clone, Copy)]
pub struct TerrainTool {
    terrain: Terrain,
    shape: Shape,
    size: i32,
    /// Where the brush last was, or where the line or the rectangle began.
    anchor: Option<Tile>,
}

impl Default for TerrainTool {
    fn default() -> TerrainTool {
        TerrainTool { terrain: Terrain::Water, shape: Shape::Brush, size: 3, anchor: None }
    }
}

impl TerrainTool {
    fn step_name(&self) -> String {
        format!("Paint {}", self.terrain.name())
    }

    /// With `bridges`, a road goes over water as a bridge.
    fn lay(
        &self,
        edit: &mut Edit,
        tiles: impl IntoIterator<Item = Tile>,
        bridges: bool,
        progress: &Progress,
    ) -> Option<()> {
        let ground = edit.stage.ground();
        let is_wet = |tile| matches!(ground.terrain(tile), Terrain::Water | Terrain::Bridge);
        let terrain_at = |tile| {
            if bridges && self.terrain == Terrain::Road && is_wet(tile) {
                Terrain::Bridge
            } else {
                self.terrain
            }
        };
        let tiles = tiles.into_iter().filter(|&tile| ground.contains(tile));
        paint::<Terrains>(
            &mut edit.document,
            edit.stage.path()?,
            tiles.map(|tile| (tile, terrain_at(tile))),
            progress,
        )
        .ok()
    }
}

impl Tool for TerrainTool {
    fn badge(&self) -> Badge {
        Badge {
            name: "Terrain",
            key: Key::T,
            icon: &[
                &[(14, 1), (6, 8), (8, 10), (15, 2), (14, 1)],
                &[(6, 8), (3, 10), (3, 13), (1, 15), (6, 14), (8, 10)],
            ],
        }
    }

    fn hint(&self) -> &'static str {
        "Drag to paint. A road crosses water as a bridge (Shift: as a road). Ctrl-click picks up a terrain; [ and ] size the brush."
    }

    fn options(&mut self, ui: &mut Ui, _: &mut Side, _: &Document) {
        let shapes = [
            (Shape::Brush, "Brush"),
            (Shape::Line, "Line"),
            (Shape::Rectangle, "Rectangle"),
            (Shape::Fill, "Fill"),
        ];
        widgets::segments(ui, &mut self.shape, &shapes);
        ui.add_enabled_ui(matches!(self.shape, Shape::Brush | Shape::Line), |ui| {
            widgets::slider(ui, "Size", &mut self.size, BRUSH_SIZES)
        });
        ui.spacing_mut().item_spacing.y = 1.0;
        for &terrain in Terrain::ALL {
            let name = widgets::title_case(terrain.name());
            let row = widgets::list_row(ui, terrain == self.terrain, &name);
            let swatch = Rect::from_center_size(row.rect.right_center() - vec2(26.0, 0.0), vec2(44.0, 16.0));
            ui.painter().rect(
                swatch,
                3.0,
                terrain_colour(terrain),
                Stroke::new(1.0, theme::INK),
                StrokeKind::Inside,
            );
            let effect = match terrain {
                Terrain::Road | Terrain::Bridge => "Quick to walk on.",
                Terrain::Rough => "Slow to cross.",
                Terrain::Forest => "Slow, hides men and gives cover.",
                Terrain::Water => "Stops movement.",
                Terrain::Rock => "Stops movement, sight and fire.",
                _ => "Plain ground.",
            };
            if row.on_hover_text(effect).clicked() {
                self.terrain = terrain;
            }
        }
    }

    fn press(&mut self, hand: &mut Hand) {
        if hand.modifiers.command {
            self.terrain = hand.editor.stage().ground().terrain(hand.tile_on_the_map());
        } else if self.shape == Shape::Fill {
            // Only a fill keeps a handle on the ground: while one is held, each edit copies the whole map.
            let (tool, start, ground) = (*self, hand.tile, hand.editor.stage().ground().clone());
            hand.editor.edit_at_length(
                &format!("Fill with {}", self.terrain.name()),
                move |edit, progress| {
                    tool.lay(edit, shapes::flood(&ground, start), false, progress);
                },
            );
        } else {
            self.anchor = Some(hand.tile);
            self.drag(hand);
        }
    }

    fn drag(&mut self, hand: &mut Hand) {
        let (Some(anchor), tile, bridges) = (self.anchor, hand.tile, !hand.modifiers.shift) else { return };
        let name = self.step_name();
        match self.shape {
            Shape::Brush => {
                hand.editor.extend(&name, |edit| {
                    self.lay(edit, shapes::stroke(anchor, tile, self.size), bridges, &Progress::default())
                });
                self.anchor = Some(tile);
            }
            Shape::Line => {
                _ = hand.editor.revise(&name, |edit| {
                    self.lay(edit, shapes::stroke(anchor, tile, self.size), bridges, &Progress::default())
                })
            }
            // A rectangle may cover the whole map, so it is laid once, when it is let go.
            Shape::Rectangle | Shape::Fill => {}
        }
    }

    fn release(&mut self, hand: &mut Hand) {
        if let Some(anchor) = self.anchor.take().filter(|_| self.shape == Shape::Rectangle) {
            let tiles = shapes::rectangle(hand.editor.stage().ground().clamp(anchor), hand.tile_on_the_map());
            let (tool, bridges) = (*self, !hand.modifiers.shift);
            hand.editor.edit_at_length(&self.step_name(), move |edit, progress| {
                _ = tool.lay(edit, tiles, bridges, progress)
            });
        }
    }

    fn abandon(&mut self) {
        self.anchor = None;
    }

    fn preview(&self, hand: &Hand, painter: &Painter) {
        let colour = terrain_colour(self.terrain).gamma_multiply(0.7);
        match (self.shape, self.anchor) {
            (Shape::Rectangle, Some(anchor)) => {
                let area = hand.flat.tile_rect(anchor).union(hand.flat.tile_rect(hand.tile));
                let area = area.intersect(hand.flat.map_rect(hand.editor.stage().ground()));
                painter.rect(area, 0.0, colour, Stroke::new(1.2, theme::INK), StrokeKind::Middle);
                super::caption(
                    painter,
                    hand.point,
                    format!(
                        "{} × {}",
                        (anchor.x - hand.tile.x).abs() + 1,
                        (anchor.y - hand.tile.y).abs() + 1
                    ),
                );
            }
            (Shape::Rectangle | Shape::Fill, _) => paint_brush(hand, painter, 1, colour),
            _ => paint_brush(hand, painter, self.size, colour),
        }
    }

    fn brush(&mut self) -> Option<&mut i32> {
        Some(&mut self.size)
    }
}
