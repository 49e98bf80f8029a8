//! The mission page: the sides, the objectives, the events and the expectations as sentences, over a timeline.

mod arrivals;
mod events;
mod expectations;
mod lists;
mod objectives;
mod rehearsal;
mod sides;
mod timeline;

use ares_model::NodePath;
use ares_view::{Camera, Overlays, SymbolicView, theme};
use egui::{Align, CentralPanel, Frame, Panel, ScrollArea, Sense, Ui, vec2};
use rehearsal::Rehearsals;

use crate::{
    command::{Command, Requests, Workspace},
    editor::Editor,
    map::scene_of,
};

pub const HINT: &str = "Click any boxed word to change it. Drag a time or a number, or click it and type. The timeline follows each edit.";

#[derive(Default)]
pub struct MissionEditor {
    rehearsals: Rehearsals,
    view: SymbolicView,
    /// An element that is to be brought into view.
    wanted: Option<NodePath>,
}

/// What the parts of the page work with.
struct Page<'a> {
    editor: &'a mut Editor,
    requests: &'a mut Requests,
    scenario: NodePath,
    wanted: Option<NodePath>,
    rehearsals: &'a Rehearsals,
}

impl Page<'_> {
    /// A frame round all that is about the element at `path`.
    fn card(&mut self, ui: &mut Ui, path: &NodePath, contents: impl FnOnce(&mut Ui, &mut Self)) {
        let frame = Frame::group(ui.style()).inner_margin(8).fill(ui.visuals().faint_bg_color);
        let card = ui.push_id(path, |ui| {
            frame.show(ui, |ui| {
                ui.set_width(ui.available_width() - 8.0);
                contents(ui, self);
            })
        });
        if self.wanted.take_if(|wanted| wanted.0.starts_with(&path.0)).is_some() {
            card.response.scroll_to_me(Some(Align::Center));
        }
    }
}

/// The title of a part of the page. Says whether its button was clicked.
fn heading(ui: &mut Ui, title: &str, button: &str) -> bool {
    ui.add_space(10.0);
    let row = ui.horizontal(|ui| {
        ui.heading(title);
        ui.button(button).clicked()
    });
    row.inner
}

impl MissionEditor {
    pub fn new(view: SymbolicView) -> MissionEditor {
        MissionEditor { view, ..MissionEditor::default() }
    }

    pub fn show(&mut self, path: NodePath) {
        self.wanted = Some(path);
    }

    /// Nobody looks at what is being fought, so it stops.
    pub fn leave(&mut self) {
        self.rehearsals.stop();
    }

    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor, requests: &mut Requests) {
        let Some(scenario) = editor.stage().path().cloned() else { return };
        self.rehearsals.follow(ui.ctx(), editor);
        let mut page =
            Page { editor, requests, scenario, wanted: self.wanted.take(), rehearsals: &self.rehearsals };
        Panel::left("sides").resizable(true).default_size(380.0).size_range(300.0..=560.0).show(ui, |ui| {
            ScrollArea::vertical().id_salt("sides").auto_shrink(false).show(ui, |ui| {
                map(ui, &mut self.view, &mut page);
                sides::ui(ui, &mut page);
            });
        });
        Panel::bottom("timeline")
            .resizable(true)
            .default_size(200.0)
            .size_range(70.0..=520.0)
            .show(ui, |ui| timeline::ui(ui, &mut page));
        CentralPanel::default().show(ui, |ui| {
            ScrollArea::vertical().id_salt("mission").auto_shrink(false).show(ui, |ui| {
                objectives::ui(ui, &mut page);
                events::ui(ui, &mut page);
                arrivals::ui(ui, &mut page);
                expectations::ui(ui, &mut page);
                ui.add_space(10.0);
            });
        });
    }
}

fn map(ui: &mut Ui, view: &mut SymbolicView, page: &mut Page) {
    ui.add_space(6.0);
    let scene = scene_of(page.editor.stage());
    let shape = scene.ground.height() as f32 / scene.ground.width() as f32;
    let (response, painter) = ui.allocate_painter(
        vec2(ui.available_width(), (ui.available_width() * shape).clamp(90.0, 200.0)),
        Sense::click(),
    );
    painter.rect_filled(response.rect, 0.0, theme::backdrop(ui.visuals()));
    let (mut camera, mut overlays) = (Camera::default(), Overlays::default());
    camera.fit(&scene.ground, response.rect);
    overlays.merge = true;
    view.paint(&painter, &camera.flat(response.rect), &scene, &overlays);
    if response.on_hover_text("Go to the map.").clicked() {
        page.requests.push(Command::Show(Workspace::Scenario));
    }
}
