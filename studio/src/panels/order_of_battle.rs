//! The chain of command as a tree. It shares its selection with the map, and dragging in it reassigns units.

use std::collections::HashSet;

use ares_model::{KindLook, NodePath, Rank, Side, UnitId};
use ares_view::{kind_symbol, theme};
use egui::{
    Align2, DragAndDrop, Rect, Role, ScrollArea, Sense, Stroke, StrokeKind, TextStyle, Ui, Vec2, WidgetInfo,
    vec2,
};

use crate::{
    command::{Command, Requests},
    editor::Editor,
    edits::army::{army_path, can_reassign, reassign},
    history::Selection,
    stage::Stage,
    widgets::{self},
};

const ROW_HEIGHT: f32 = 20.0;

#[derive(Default)]
pub struct OrderOfBattle {
    /// The ids of the officers who are not as they start: Generals open, and all others closed.
    toggled: HashSet<String>,
    /// The first of the selection when the tree last saw it.
    followed: Option<NodePath>,
}

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Army(Side),
    Unit(usize),
}

impl OrderOfBattle {
    fn is_open(&self, stage: &Stage, unit: usize) -> bool {
        let unit = &stage.units()[unit];
        (unit.rank == Rank::General) != self.toggled.contains(&*unit.id)
    }

    fn toggle(&mut self, stage: &Stage, unit: usize) {
        let id = stage.units()[unit].id.to_string();
        if !self.toggled.remove(&id) {
            self.toggled.insert(id);
        }
    }

    fn rows(&self, stage: &Stage) -> Vec<Row> {
        let (mut rows, mut index) = (Vec::new(), 0);
        while let Some(unit) = stage.units().get(index) {
            if index == 0 || stage.units()[index - 1].side != unit.side {
                rows.push(Row::Army(unit.side));
            }
            rows.push(Row::Unit(index));
            index = if !unit.rank.is_officer() || self.is_open(stage, index) {
                index + 1
            } else {
                stage.command_of(index).end
            };
        }
        rows
    }

    /// Opens the way to a unit who has been selected elsewhere.
    fn follow(&mut self, editor: &Editor) -> Option<usize> {
        let (stage, first) = (editor.stage(), editor.selection().first());
        if self.followed.as_ref() == first {
            return None;
        }
        self.followed = first.cloned();
        let unit = stage.unit_at(first?)?;
        let commander = |unit: usize| stage.units()[unit].commander.map(UnitId::index);
        for officer in std::iter::successors(commander(unit), |&officer| commander(officer)) {
            if !self.is_open(stage, officer) {
                self.toggle(stage, officer);
            }
        }
        Some(unit)
    }

    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor, requests: &mut Requests) {
        ui.add_space(6.0);
        ui.strong("Order of battle")
            .on_hover_text("Drag a unit onto another officer, or onto the other army, to reassign him.");
        let followed = self.follow(editor);
        let rows = self.rows(editor.stage());
        let mut area = ScrollArea::vertical().id_salt("order of battle").auto_shrink(false);
        if let Some(row) = followed.and_then(|unit| rows.iter().position(|&row| row == Row::Unit(unit))) {
            area =
                area.vertical_scroll_offset((row as f32 * ROW_HEIGHT - ui.available_height() / 2.0).max(0.0));
        }
        if rows.is_empty() {
            ui.weak("Nobody yet. Take the Squad or the Army tool and click on the map.");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut dropped = None;
        area.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, shown| {
            for &row in &rows[shown] {
                dropped = self.row(ui, editor, row, requests).or(dropped.take());
            }
        });
        if let Some((units, target)) = dropped {
            editor.edit("Reassign", |edit| reassign(edit, &units, &target));
        }
    }

    /// Gives the units that were dropped on the row, and the row's element.
    fn row(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        row: Row,
        requests: &mut Requests,
    ) -> Option<(Selection, NodePath)> {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
        let stage = editor.stage();
        let (path, label, men) = match row {
            Row::Army(side) => {
                let men = stage.units().iter().filter(|unit| unit.side == side).count();
                (army_path(editor.document(), stage.path()?, side)?, format!("{} army", side.title()), men)
            }
            Row::Unit(unit) => (
                stage.unit_paths()[unit].clone(),
                stage.units()[unit].command.as_deref().unwrap_or(stage.units()[unit].label()).to_owned(),
                stage.command_of(unit).len(),
            ),
        };
        let response = ui.interact(rect, ui.make_persistent_id(&path), Sense::click_and_drag());
        let is_selected = editor.selection().contains(&path);
        response.widget_info(|| WidgetInfo::selected(Role::TreeItem, true, is_selected, &label));

        let (visuals, painter) = (ui.visuals(), ui.painter_at(rect));
        if is_selected || response.hovered() {
            painter.rect_filled(
                rect,
                3.0,
                if is_selected { visuals.selection.bg_fill } else { visuals.widgets.inactive.bg_fill },
            );
        }
        let mut left = rect.left_center() + vec2(4.0 + 12.0 * path.0.len().saturating_sub(3) as f32, 0.0);
        let twisty = Rect::from_center_size(left + vec2(5.0, 0.0), vec2(18.0, ROW_HEIGHT));
        let colour = match row {
            Row::Army(side) => theme::side_text_colour(side, visuals),
            Row::Unit(index) => {
                if men > 1 {
                    widgets::pointer(
                        ui,
                        twisty.center(),
                        if self.is_open(stage, index) { Vec2::DOWN } else { Vec2::RIGHT },
                    );
                }
                let unit = &stage.units()[index];
                // An officer's sign is on a tag, for which the row has no room.
                let looks = if unit.rank.is_officer() { KindLook::Rifleman } else { unit.outfit.looks };
                painter.extend(kind_symbol(unit.side, unit.rank, looks, left + vec2(21.0, 0.0), 5.5));
                left.x += 33.0;
                visuals.text_color()
            }
        };
        let font = TextStyle::Body.resolve(ui.style());
        let remark = match row {
            Row::Unit(unit) if men == 1 => {
                stage.units()[unit].outfit.kind_name.as_deref().unwrap_or("").to_owned()
            }
            _ => men.to_string(),
        };
        let place = rect.right_center() - vec2(12.0, 0.0);
        let remark =
            painter.text(place, Align2::RIGHT_CENTER, remark, font.clone(), visuals.weak_text_color());
        let room = painter.with_clip_rect(rect.with_max_x(remark.left() - 6.0));
        room.text(left, Align2::LEFT_CENTER, &label, font, colour);

        let on_twisty =
            men > 1 && response.interact_pointer_pos().is_some_and(|point| twisty.contains(point));
        match row {
            Row::Unit(unit) if response.clicked() && on_twisty => self.toggle(stage, unit),
            _ if response.double_clicked() => requests.push(Command::FindSelection),
            _ if response.clicked() && ui.input(|input| input.modifiers.shift || input.modifiers.command) => {
                editor.toggle(&path)
            }
            _ if response.clicked()
                || !is_selected && (response.drag_started() || response.secondary_clicked()) =>
            {
                editor.select([path.clone()])
            }
            _ => {}
        }
        self.followed = editor.selection().first().cloned();
        if response.drag_started() {
            DragAndDrop::set_payload(ui.ctx(), editor.selection().clone());
        }
        response.context_menu(|ui| crate::map::selection_menu(ui, editor, requests));
        response
            .dnd_hover_payload::<Selection>()
            .filter(|units| can_reassign(editor.document(), units, &path))?;
        painter.rect_stroke(rect, 3.0, Stroke::new(1.5, theme::SELECTION), StrokeKind::Inside);
        response.dnd_release_payload::<Selection>().map(|units| ((*units).clone(), path))
    }
}
