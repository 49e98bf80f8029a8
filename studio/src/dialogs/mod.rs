//! Windows that change the document, or only say something.

mod delete_item;
mod height_form;
mod help;
mod lessons;
mod manual;
mod new_map;
mod recipe;
mod resize;
mod scenario;

use ares_model::NodePath;
use ares_view::{Camera, Overlays, Scene, SymbolicView, theme};
pub use delete_item::DeleteItem;
use egui::{Context, RichText, ScrollArea, Sense, Ui, Vec2};
pub use help::Help;
pub use lessons::Lessons;
pub use manual::Manual;
pub use new_map::NewMap;
pub use resize::ResizeMap;
pub use scenario::{NewScenario, Rename};

use crate::{
    command::Requests,
    editor::Editor,
    panels::inspector,
    widgets::{choices, choices_or_enter, dialog},
};

pub trait Dialog {
    /// False once it is done with.
    fn show(&mut self, context: &Context, editor: &mut Editor, requests: &mut Requests) -> bool;
}

/// Something to read and dismiss.
pub struct Message {
    title: String,
    text: String,
    /// A report quotes source lines, which must line up.
    is_report: bool,
}

impl Message {
    pub fn plain(title: &str, text: String) -> Message {
        Message { title: title.to_owned(), text, is_report: false }
    }

    pub fn report(title: &str, text: String) -> Message {
        const MOST: usize = 20_000;
        let text = text.trim_end();
        let text = if text.len() > MOST {
            format!("{}\n…", &text[..text.floor_char_boundary(MOST)])
        } else {
            text.to_owned()
        };
        Message { title: title.to_owned(), text, is_report: true }
    }
}

impl Dialog for Message {
    fn show(&mut self, context: &Context, _: &mut Editor, _: &mut Requests) -> bool {
        let answer = dialog(context, &self.title, |ui| {
            ui.set_width(if self.is_report { 700.0 } else { 480.0 });
            let text = RichText::new(&self.text);
            ScrollArea::vertical()
                .max_height(340.0)
                .show(ui, |ui| ui.label(if self.is_report { text.monospace() } else { text }));
            choices_or_enter(ui, &["Close", "Copy the Text"])
        });
        if answer == Some(Some(1)) {
            context.copy_text(self.text.clone());
        }
        !matches!(answer, None | Some(Some(0)))
    }
}

/// The plain form for a faulty element that no editor can draw.
pub struct Repair(pub NodePath);

impl Dialog for Repair {
    fn show(&mut self, context: &Context, editor: &mut Editor, _: &mut Requests) -> bool {
        let siblings =
            |editor: &Editor| Some(editor.document().element(&self.0.split_last()?.0)?.nodes().len());
        let before = siblings(editor);
        let answer = dialog(context, "Repair", |ui| {
            inspector::element_form(ui, editor, std::slice::from_ref(&self.0), true);
            choices(ui, &["Done"])
        });
        answer == Some(None) && siblings(editor) == before
    }
}

/// A whole map, in a box of this size.
fn map_preview(ui: &mut Ui, size: Vec2, view: &mut SymbolicView, scene: Option<&Scene>) {
    let (response, painter) = ui.allocate_painter(size, Sense::hover());
    painter.rect_filled(response.rect, 0.0, theme::backdrop(ui.visuals()));
    let Some(scene) = scene else { return };
    let mut camera = Camera::default();
    camera.fit(&scene.ground, response.rect);
    view.paint(&painter, &camera.flat(response.rect), scene, &Overlays::default());
}
