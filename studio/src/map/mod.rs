//! The scenario editor: tools on the left, the map in the middle, the order of battle and the inspector on the right.

mod canvas;
mod intel;
mod overlay;
mod palette;
mod picture;
mod previews;
pub mod tracing;

use std::collections::HashMap;

use ares_model::{NodePath, Side, Tile};
use ares_view::{BattleView, Camera, Minimap, SymbolicView, place_of};
use eframe::egui_wgpu::RenderState;
use egui::{CentralPanel, Context, Frame, Key, Modifiers, Panel, Pos2, Rect, Ui};
pub use intel::{intel_at, paint_intel};
use overlay::{AreaOverlay, Overlay, Shading};
pub use picture::scene_of;

use crate::{
    command::{Command, Requests},
    editor::Editor,
    edits::{placed::Load, tile_of, widened},
    panels::{inspector, order_of_battle::OrderOfBattle},
    tools::{self, BRUSH_SIZES, Tool},
};

pub struct MapEditor {
    pub tracing: tracing::Tracing,
    tools: Vec<Box<dyn Tool>>,
    tool: usize,
    side: Side,
    /// Where the pointer was when the tool last heard of it, while the button is down.
    held_at: Option<Pos2>,
    pointed_at: Option<Tile>,

    camera: Camera,
    viewport: Rect,
    /// The window in the last frame, and whether the 3D preview shared it.
    surroundings: (Rect, bool),
    /// Which scenario the camera is on, with its size. None asks for the whole map to be shown.
    looking_at: Option<Place>,
    other_cameras: HashMap<Place, Camera>,
    /// Corners of what is to be brought into view in the next frame.
    wanted: Option<[Tile; 2]>,
    view: SymbolicView,
    shows: Shows,
    shading: Shading,
    areas: AreaOverlay,
    tree: OrderOfBattle,
    minimap: Minimap,
    graphics: Option<RenderState>,
    /// Made when it is first shown.
    diorama: Option<BattleView>,
}

type Place = (usize, i32, i32);

/// What is drawn beside the scenario itself.
struct Shows {
    chain_of_command: bool,
    merged_squads: bool,
    grid: bool,
    diorama: bool,
    overlay: Option<Overlay>,
    areas: bool,
}

impl MapEditor {
    pub fn new(graphics: Option<RenderState>) -> MapEditor {
        MapEditor {
            tracing: tracing::Tracing::default(),
            tools: tools::all(),
            tool: 0,
            side: Side::Red,
            held_at: None,
            pointed_at: None,
            camera: Camera::default(),
            viewport: Rect::ZERO,
            surroundings: (Rect::ZERO, false),
            looking_at: None,
            other_cameras: HashMap::new(),
            wanted: None,
            view: graphics.as_ref().map(SymbolicView::on).unwrap_or_default(),
            shows: Shows {
                chain_of_command: false,
                merged_squads: true,
                grid: true,
                diorama: false,
                overlay: None,
                areas: false,
            },
            shading: Shading::default(),
            areas: AreaOverlay::default(),
            tree: OrderOfBattle::default(),
            minimap: graphics.as_ref().map(Minimap::on).unwrap_or_default(),
            graphics,
            diorama: None,
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor, requests: &mut Requests) {
        Panel::left("tools").resizable(false).exact_size(200.0).show(ui, |ui| {
            if ui.available_height() > 620.0 {
                Panel::bottom("minimap").frame(Frame::NONE).show(ui, |ui| self.minimap(ui, editor));
            }
            self.palette(ui, editor.document());
        });
        Panel::right("selection").default_size(310.0).size_range(290.0..=520.0).show(ui, |ui| {
            let tree = Panel::top("tree").resizable(true).default_size(220.0).size_range(60.0..=600.0);
            tree.frame(Frame::NONE).show(ui, |ui| self.tree.ui(ui, editor, requests));
            // The form looks at every unit selected, which a drag has no time for.
            if self.is_dragging() && editor.selection().len() > 200 {
                ui.take_available_space();
            } else {
                inspector::ui(ui, editor, false, requests);
            }
        });
        Panel::top("overlays").show(ui, |ui| self.overlay_bar(ui, requests));
        if self.shows.diorama {
            let half = ui.available_height() * 0.45;
            Panel::bottom("diorama")
                .resizable(true)
                .default_size(half)
                .min_size(100.0)
                .frame(Frame::NONE)
                .show(ui, |ui| self.diorama(ui, editor));
        }
        CentralPanel::no_frame().show(ui, |ui| self.canvas(ui, editor, requests));
    }

    pub fn hint(&self) -> &'static str {
        self.tools[self.tool].hint()
    }

    /// The tile under the pointer, in words.
    pub fn under_pointer(&self, editor: &Editor) -> String {
        let ground = editor.stage().ground();
        let tile = self.pointed_at.filter(|&tile| ground.contains(tile));
        tile.map(|tile| format!("{tile}  {}, {:.1} m", ground.terrain(tile).name(), ground.elevation(tile)))
            .unwrap_or_default()
    }

    pub fn point_of(&self, tile: Tile) -> Pos2 {
        self.camera.flat(self.viewport).to_screen(place_of(tile))
    }

    /// Under the pointer, or else in the middle of the view.
    pub fn paste_place(&self, editor: &Editor) -> Tile {
        editor
            .stage()
            .ground()
            .clamp(self.pointed_at.unwrap_or(Tile::nearest(self.camera.focus.x, self.camera.focus.y)))
    }

    pub fn is_dragging(&self) -> bool {
        self.held_at.is_some()
    }

    pub fn take_select_tool(&mut self) {
        self.tool = 0;
    }

    pub fn take_tool(&mut self, name: &str) {
        self.tool = self.tools.iter().position(|tool| tool.badge().name == name).unwrap_or(0);
    }

    pub fn fit(&mut self) {
        if let Some(place) = self.looking_at.take() {
            self.other_cameras.remove(&place);
        }
    }

    /// For when another file has been opened.
    pub fn forget_places(&mut self) {
        self.looking_at = None;
        self.other_cameras.clear();
        self.tracing = tracing::Tracing::default();
    }

    pub fn look_at_selection(&mut self, editor: &Editor) {
        let load = Load::of_selection(editor, true);
        // A faulty row, say, has no tile of its own, but an army has its top officer's.
        let first_inside = |path: &NodePath| editor.document().element(path)?.children().find_map(tile_of);
        let tiles =
            load.tiles().chain(editor.selection().first().filter(|_| load.len() == 0).and_then(first_inside));
        self.wanted = tiles.fold(None, |corners, tile| Some(widened(corners, tile)));
        self.take_select_tool();
    }

    pub fn turn(&mut self, editor: &mut Editor, clockwise: bool) {
        if !self.tools[self.tool].turn(clockwise) {
            let load = Load::of_selection(editor, true);
            editor.edit("Turn", |edit| load.turn(edit, clockwise));
        }
    }

    pub fn read_keys(&mut self, context: &Context, editor: &mut Editor) {
        let pressed =
            |key| context.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as i32;
        self.tool = self.tools.iter().position(|tool| pressed(tool.badge().key) > 0).unwrap_or(self.tool);
        if pressed(Key::X) % 2 == 1 {
            self.side = self.side.enemy();
        }
        if let Some(size) = self.tools[self.tool].brush() {
            let steps = pressed(Key::CloseBracket) - pressed(Key::OpenBracket);
            *size = (*size + steps * (*size / 8).max(1)).clamp(*BRUSH_SIZES.start(), *BRUSH_SIZES.end());
        }
        if pressed(Key::Escape) > 0 && std::mem::take(&mut self.tool) == 0 {
            editor.select([]);
        }
        if context.memory(|memory| memory.focused().is_some()) {
            return;
        }
        let (east, south) = (
            pressed(Key::ArrowRight) - pressed(Key::ArrowLeft),
            pressed(Key::ArrowDown) - pressed(Key::ArrowUp),
        );
        if (east, south) != (0, 0) {
            let load = Load::of_selection(editor, true);
            if load.len() == 0 {
                self.camera.pan(egui::vec2(east as f32, south as f32) * -60.0);
            }
            editor.edit("Nudge", |edit| load.shift(edit, east, south, true));
        }
    }
}

/// What can be done with the selection: the lower half of the Edit menu, and the context menus.
pub fn selection_menu(ui: &mut Ui, editor: &Editor, requests: &mut Requests) {
    use Command::*;
    for group in
        [&[Cut, Copy, Paste, Duplicate, Delete][..], &[TurnRight, TurnLeft, FindSelection, SelectAll]]
    {
        if group[0] != Cut {
            ui.separator();
        }
        for command in group {
            command.clone().menu_item(
                ui,
                matches!(command, Paste | SelectAll) || !editor.selection().is_empty(),
                requests,
            );
        }
    }
}
