//! The two other views of the map: the minimap and the 3D preview. Both steer the map's own camera.

use ares_model::UnitId;
use ares_view::BattleView;
use egui::{Sense, Ui, vec2};

use super::{MapEditor, scene_of};
use crate::editor::Editor;

impl MapEditor {
    pub(super) fn minimap(&mut self, ui: &mut Ui, editor: &Editor) {
        let (flat, rect) = (self.camera.flat(self.viewport), self.viewport);
        let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()]
            .map(|corner| flat.to_map(corner));
        ui.add_space(6.0);
        self.minimap.hold_ground(self.is_dragging());
        let scene = &scene_of(editor.stage());
        let pressed = self.minimap.show(ui, vec2(ui.available_width(), 150.0), scene, &corners);
        self.camera.focus = pressed.unwrap_or(self.camera.focus);
        ui.add_space(2.0);
    }

    pub(super) fn diorama(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let Some(graphics) = &self.graphics else { return };
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let scene = scene_of(editor.stage());
        self.camera.navigate_battle(&response, &scene.ground);
        let lens = self.camera.lens(&scene.ground, response.rect);
        if let Some(point) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            editor.select(
                lens.unit_at(&scene, point).map(|unit| editor.stage().unit_paths()[unit.index()].clone()),
            );
        }
        let selected: Vec<UnitId> = editor.selected_units().map(UnitId::new).collect();
        let overlays = self.overlays(&selected);
        self.diorama
            .get_or_insert_with(|| BattleView::new(graphics))
            .paint(&painter, &lens, &scene, &overlays);
    }
}
