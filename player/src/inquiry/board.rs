//! A General's line of play on his grid: in small in the panel, and on the ground.

use std::collections::BTreeSet;

use ares_command::{Counter, Ply};
use ares_model::{Ground, Side, Tile};
use ares_view::{Drawing, place_of, theme};
use egui::{Align2, Color32, FontId, Label, Painter, Rect, RichText, Role, Sense, Ui, WidgetInfo, vec2};
use glam::Vec2;

const CELLS: i32 = 10;

pub struct Board<'a> {
    /// His own pieces and the enemy's.
    pub start: &'a [Vec<Counter>; 2],
    pub line: &'a [Ply],
    pub side: Side,
    pub ground: &'a Ground,
}

/// One piece through some of the line.
struct Piece<'a> {
    side: Side,
    /// Where it starts and each cell that it goes to.
    way: Vec<Tile>,
    end: &'a Counter,
}

impl Board<'_> {
    fn pieces(&self, plies: usize) -> impl Iterator<Item = Piece<'_>> {
        let positions = [self.start].into_iter().chain(self.line[..plies].iter().map(|ply| &ply.pieces));
        let last = self.line[..plies].last().map_or(self.start, |ply| &ply.pieces);
        [self.side, self.side.enemy()].into_iter().enumerate().flat_map(move |(army, side)| {
            let positions = positions.clone();
            last[army].iter().enumerate().map(move |(piece, end)| {
                let mut way: Vec<Tile> =
                    positions.clone().map(|position| position[army][piece].tile).collect();
                way.dedup();
                Piece { side, way, end }
            })
        })
    }

    fn size(&self) -> [i32; 2] {
        [self.ground.width(), self.ground.height()]
    }

    /// The grid beside the moves. Gives how many of them are shown, which is all unless one is pointed at, and
    /// whether any of this is.
    pub fn show(&self, ui: &mut Ui) -> (usize, bool) {
        let mut plies = self.line.len();
        let shown = ui.horizontal_top(|ui| {
            let side = (0.58 * ui.available_width()).min(240.0);
            let (response, painter) = ui.allocate_painter(vec2(side, side), Sense::hover());
            response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "His line on the General's grid"));
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for (index, ply) in self.line.iter().enumerate() {
                    let mover = if index % 2 == 0 { self.side } else { self.side.enemy() };
                    let name = RichText::new(format!("{}. {}", index / 2 + 1, ply.name));
                    let name = name.small().color(theme::side_text_colour(mover, ui.visuals()));
                    let rect = ui.add(Label::new(name).truncate()).rect;
                    let worth = RichText::new(format!("    then {:+.1} men", ply.evaluation)).small().weak();
                    let rect = rect.union(ui.add(Label::new(worth).truncate()).rect);
                    if ui.rect_contains_pointer(rect.expand(1.0)) {
                        plies = index + 1;
                        ui.painter().vline(rect.left() - 4.0, rect.y_range(), (2.0, theme::SELECTION));
                    }
                }
            });
            self.paint(&painter, response.rect, plies);
        });
        (plies, shown.response.contains_pointer())
    }

    fn paint(&self, painter: &Painter, rect: Rect, plies: usize) {
        let visuals = painter.ctx().global_style().visuals.clone();
        let grid = Rect::from_min_max(rect.min + vec2(14.0, 13.0), rect.max - vec2(1.0, 1.0));
        let [columns, rows] = self.size().map(|tiles| tiles.min(CELLS));
        let cell = grid.size() / vec2(columns as f32, rows as f32);
        painter.rect_filled(grid, 0.0, visuals.extreme_bg_color);
        let (stroke, font) = (visuals.widgets.noninteractive.bg_stroke, FontId::proportional(9.5));
        let letter = |at, text: String| {
            painter.text(at, Align2::CENTER_CENTER, text, font.clone(), visuals.weak_text_color());
        };
        for (column, name) in (0..columns).zip('A'..) {
            let left = grid.min + vec2(cell.x * column as f32, 0.0);
            painter.vline(left.x, grid.y_range(), stroke);
            letter(left + vec2(cell.x / 2.0, -7.0), name.into());
        }
        for row in 0..rows {
            let top = grid.min + vec2(0.0, cell.y * row as f32);
            painter.hline(grid.x_range(), top.y, stroke);
            letter(top + vec2(-8.0, cell.y / 2.0), (row + 1).to_string());
        }

        let [width, height] = self.size();
        let centre = |tile: Tile| {
            grid.min
                + cell * vec2((tile.x * columns / width) as f32 + 0.5, (tile.y * rows / height) as f32 + 0.5)
        };
        for Piece { side, way, .. } in self.pieces(plies) {
            let colour = theme::side_text_colour(side, &visuals);
            painter.circle_filled(centre(way[0]), 2.5, colour);
            painter.line(way.into_iter().map(centre).collect(), (1.6, colour));
        }
        let stacks = self.stacks(plies);
        for &(side, counter, men) in &stacks {
            let is_shared =
                stacks.iter().any(|(other, there, _)| *other != side && there.cell == counter.cell);
            let aside = if is_shared { cell.y * (0.7 * side.index() as f32 - 0.35) } else { 0.0 };
            let at = centre(counter.tile) + vec2(0.0, aside);
            let label = painter.layout_no_wrap(count(men), font.clone(), Color32::WHITE);
            let plate = Rect::from_center_size(at, (label.size() + vec2(4.0, 1.0)).max(vec2(13.0, 0.0)));
            painter.rect_filled(plate, 3.0, theme::side_colour(side));
            painter.galley(at - label.size() / 2.0, label, Color32::WHITE);
        }
    }

    /// The men of each side in each cell, after so many plies.
    fn stacks(&self, plies: usize) -> Vec<(Side, &Counter, f32)> {
        let mut stacks: Vec<(Side, &Counter, f32)> = Vec::new();
        for Piece { side, end, .. } in self.pieces(plies).filter(|piece| piece.end.men >= 0.5) {
            match stacks.iter_mut().find(|(other, there, _)| *other == side && there.cell == end.cell) {
                Some((.., men)) => *men += end.men,
                None => stacks.push((side, end, end.men)),
            }
        }
        stacks
    }

    /// The grid, each piece's way with the numbers of the moves, and where the men stand after so many plies.
    pub fn drawings(&self, plies: usize) -> Vec<Drawing> {
        let size = Vec2::from(self.size().map(|tiles| tiles as f32));
        let cells = self.size().map(|tiles| tiles.min(CELLS));
        let mut drawings = Vec::new();
        for (along, across, cells) in [(Vec2::X, Vec2::Y, cells[0]), (Vec2::Y, Vec2::X, cells[1])] {
            drawings.extend((1..cells).map(|line| {
                let from = along * size * line as f32 / cells as f32 - 0.5;
                let stroke = (1.0, theme::INK.gamma_multiply(0.35)).into();
                Drawing::Line { points: vec![from, from + across * size], stroke }
            }));
        }
        drawings.extend(self.pieces(plies).map(|piece| Drawing::Arrow {
            points: piece.way.into_iter().map(place_of).collect(),
            colour: theme::side_colour(piece.side),
        }));
        let stacks = self.stacks(plies);
        drawings.extend(stacks.iter().map(|&(side, counter, _)| Drawing::Ring {
            place: place_of(counter.tile),
            radius: 1.0,
            colour: theme::side_colour(side),
        }));
        let mut before = self.start;
        for (index, ply) in self.line[..plies].iter().enumerate() {
            let (army, side) = (index % 2, [self.side, self.side.enemy()][index % 2]);
            let moved =
                ply.pieces[army].iter().zip(&before[army]).filter(|(now, then)| now.tile != then.tile);
            let arrivals: BTreeSet<Tile> = moved.map(|(now, _)| now.tile).collect();
            drawings.extend(arrivals.into_iter().map(|tile| Drawing::Badge {
                place: place_of(tile),
                text: (index / 2 + 1).to_string(),
                colour: theme::side_colour(side),
            }));
            before = &ply.pieces;
        }
        let when = if plies == 0 { String::new() } else { format!(" after move {}", plies.div_ceil(2)) };
        drawings.extend(stacks.iter().map(|(side, counter, men)| Drawing::Label {
            place: place_of(counter.tile),
            text: format!("{men:.0} {side} in {}{when}", counter.cell),
            fade: 0.0,
        }));
        drawings
    }
}

fn count(men: f32) -> String {
    if men < 999.5 { format!("{men:.0}") } else { format!("{:.0}k", men / 1000.0) }
}
