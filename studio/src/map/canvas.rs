//! The map itself: it moves the camera, hands the pointer to the tool, and paints.

use ares_model::UnitId;
use ares_view::{Overlays, SymbolicView, place_of};
use egui::{
    CursorIcon, Event, Key, Modifiers, PointerButton, Pos2, Rect, Response, Role, Sense, Ui, WidgetInfo,
};

use super::{MapEditor, intel, picture, scene_of, selection_menu};
use crate::{
    command::Requests,
    editor::Editor,
    tools::{Hand, Tool},
};

impl MapEditor {
    pub(super) fn canvas(&mut self, ui: &mut Ui, editor: &mut Editor, requests: &mut Requests) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "The map"));
        self.follow_viewport(response.rect, ui.ctx().content_rect(), editor);
        self.aim_camera(editor);
        let pans = ui.input(|input| input.key_down(Key::Space))
            && !self.is_dragging()
            && !ui.ctx().text_edit_focused();
        let buttons = [PointerButton::Middle, PointerButton::Secondary, PointerButton::Primary];
        self.camera.navigate(&response, &buttons[..2 + usize::from(pans)]);
        self.camera.keep_on(editor.stage().ground());
        if pans {
            ui.ctx().set_cursor_icon(CursorIcon::AllScroll);
        } else {
            self.feed_tool(ui, &response, editor);
        }
        let pointer = self.held_at.or(response.hover_pos());
        if !response.context_menu_opened() {
            self.pointed_at = pointer.map(|point| self.camera.flat(self.viewport).tile_at(point));
        }
        if let Some(unit) =
            pointer.filter(|_| response.secondary_clicked()).and_then(|point| self.unit_at(editor, point))
        {
            let path = editor.stage().unit_paths()[unit].clone();
            if !editor.selection().contains(&path) {
                editor.select([path]);
            }
        }
        response.context_menu(|ui| selection_menu(ui, editor, requests));

        let (flat, mut scene) = (self.camera.flat(self.viewport), scene_of(editor.stage()));
        scene.sketch.drawings = picture::timings(editor);
        let selected: Vec<UnitId> = editor.selected_units().map(UnitId::new).collect();
        let mut overlays = self.overlays(&selected);
        if self.shows.areas {
            overlays.areas = self.areas.chart(editor.stage(), ui.ctx());
        }
        let [north_west, south_east] = editor.take_repainted().unwrap_or_default();
        self.view.ground_changed_within(north_west, south_east);
        self.view.paint_ground(&painter, &flat, &scene, &overlays);
        self.tracing.paint(&painter, flat.map_rect(editor.stage().ground()));
        if let Some(overlay) = self.shows.overlay {
            self.shading.paint(&painter, &flat, editor.stage(), overlay, selected.first().copied());
        }
        self.view.paint_plainly(&painter, &flat, |painter| {
            picture::paint_marks(painter, &flat, editor);
            SymbolicView::paint_forces(painter, &flat, &scene, &overlays);
            intel::paint_pinned_intel(painter, &flat, editor);
            ares_view::scale_bar(painter, &flat);
        });
        if let Some(point) = pointer.filter(|_| !pans && !ui.ctx().any_popup_open()) {
            let modifiers = ui.input(|input| input.modifiers);
            self.with_hand(editor, point, modifiers, |tool, hand| tool.preview(hand, &painter));
        }
    }

    pub(super) fn overlays<'a>(&self, selected: &'a [UnitId]) -> Overlays<'a> {
        let mut overlays = Overlays::selecting(selected);
        overlays.chain_of_command = self.shows.chain_of_command;
        overlays.merge = self.shows.merged_squads;
        overlays.tile_grid = self.shows.grid;
        overlays
    }

    /// A map seen whole stays whole when the window is resized, and none jumps when the Problems list opens.
    fn follow_viewport(&mut self, viewport: Rect, window: Rect, editor: &Editor) {
        let (old, mut whole) = (std::mem::replace(&mut self.viewport, viewport), self.camera);
        let (old_window, had_diorama) =
            std::mem::replace(&mut self.surroundings, (window, self.shows.diorama));
        whole.fit(editor.stage().ground(), old);
        if old_window != window && whole == self.camera {
            self.fit();
        } else if old_window == window && had_diorama == self.shows.diorama {
            self.camera.pan(old.center() - viewport.center());
        }
    }

    /// Each scenario keeps its own view, and starts with the whole map.
    fn aim_camera(&mut self, editor: &Editor) {
        let ground = editor.stage().ground();
        let place = (editor.scenario_index(), ground.width(), ground.height());
        if self.looking_at != Some(place) {
            self.other_cameras.extend(self.looking_at.replace(place).map(|old| (old, self.camera)));
            match self.other_cameras.get(&place) {
                Some(&camera) => self.camera = camera,
                None => self.camera.fit(ground, self.viewport),
            }
        }
        if let Some([low, high]) = self.wanted.take() {
            const MARGIN: f32 = 16.0;
            self.camera.frame(place_of(low) - MARGIN, place_of(high) + MARGIN, self.viewport);
        }
    }

    fn unit_at(&self, editor: &Editor, point: Pos2) -> Option<usize> {
        SymbolicView::unit_at(
            &self.camera.flat(self.viewport),
            &scene_of(editor.stage()),
            &self.overlays(&[]),
            point,
        )
        .map(UnitId::index)
    }

    fn with_hand(
        &mut self,
        editor: &mut Editor,
        point: Pos2,
        modifiers: Modifiers,
        act: impl FnOnce(&mut dyn Tool, &mut Hand),
    ) {
        const BEYOND: i32 = 128;
        let (flat, ground) = (self.camera.flat(self.viewport), editor.stage().ground());
        // Zoomed far out, the pointer can be many maps away, and a stroke must not have to go all that way.
        let mut tile = flat.tile_at(point);
        (tile.x, tile.y) =
            (tile.x.clamp(-BEYOND, ground.width() + BEYOND), tile.y.clamp(-BEYOND, ground.height() + BEYOND));
        let unit = if self.is_dragging() { None } else { self.unit_at(editor, point) };
        act(
            &mut *self.tools[self.tool],
            &mut Hand { editor, flat, point, tile, modifiers, unit, side: &mut self.side },
        );
    }

    /// Goes by the events and not by the pointer's state, for a slow frame can hold a whole drag.
    fn feed_tool(&mut self, ui: &Ui, response: &Response, editor: &mut Editor) {
        let (events, held_modifiers, seconds) =
            ui.input(|input| (input.events.clone(), input.modifiers, input.stable_dt.min(0.1)));
        let is_ours = |point: Pos2| {
            let is_covered = ui.ctx().layer_id_at(point).is_some_and(|layer| layer != ui.layer_id());
            let is_blocked =
                ui.memory(|memory| memory.top_modal_layer().is_some()) || ui.ctx().any_popup_open();
            // The rim belongs to the handles that resize the panels.
            response.rect.shrink(5.0).contains(point) && !is_covered && !is_blocked
        };
        let was_held = self.is_dragging();
        for (index, event) in events.iter().enumerate() {
            match *event {
                Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed: true,
                    modifiers,
                    ..
                } if is_ours(pos) => {
                    ui.memory_mut(|memory| memory.stop_text_input());
                    editor.end_gesture();
                    self.with_hand(editor, pos, modifiers, |tool, hand| tool.press(hand));
                    self.held_at = Some(pos);
                }
                Event::PointerMoved(point) if self.is_dragging() => {
                    // Only a brush needs every bend of the way.
                    let moves_again =
                        matches!(events.get(index + 1), Some(Event::PointerMoved(_) | Event::MouseMoved(_)))
                            && events[index + 1..]
                                .iter()
                                .any(|later| matches!(later, Event::PointerMoved(_)));
                    let is_near = self.held_at.is_some_and(|last| last.distance(point) < 24.0);
                    if !moves_again || !is_near && self.tools[self.tool].brush().is_some() {
                        self.drag_to(editor, point, held_modifiers);
                    }
                }
                Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed: false,
                    modifiers,
                    ..
                } if self.is_dragging() => {
                    self.drag_to(editor, pos, modifiers);
                    self.let_go(editor, modifiers);
                }
                Event::Key { key: Key::Escape, pressed: true, .. } if self.held_at.take().is_some() => {
                    self.tools[self.tool].abandon();
                    editor.cancel_gesture();
                }
                _ => {}
            }
        }
        if !ui.input(|input| input.pointer.primary_down()) {
            self.let_go(editor, held_modifiers);
        } else if let Some(point) = self.held_at.filter(|_| was_held) {
            self.with_hand(editor, point, held_modifiers, |tool, hand| tool.hold(hand, seconds));
        }
    }

    fn drag_to(&mut self, editor: &mut Editor, point: Pos2, modifiers: Modifiers) {
        if self.held_at.replace(point) != Some(point) {
            self.with_hand(editor, point, modifiers, |tool, hand| tool.drag(hand));
        }
    }

    fn let_go(&mut self, editor: &mut Editor, modifiers: Modifiers) {
        if let Some(point) = self.held_at {
            self.with_hand(editor, point, modifiers, |tool, hand| tool.release(hand));
            self.held_at = None;
            editor.end_gesture();
        }
    }
}
