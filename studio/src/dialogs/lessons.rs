//! The lessons, each with its map and what to look for.

use ares_model::Document;
use ares_view::{Scene, SymbolicView};
use egui::{Context, ScrollArea, Ui, vec2};

use super::{Dialog, map_preview};
use crate::{
    command::{Command, Requests},
    editor::Editor,
    edits::label_of,
    widgets,
};

const FILES: [&str; 3] = [
    include_str!("../../../media/lessons.xml"),
    include_str!("../../../media/arms-lessons.xml"),
    include_str!("../../../media/infantry.xml"),
];

pub struct Lessons {
    /// Each with its file, and its place among the scenarios of that.
    lessons: Vec<(Document, usize)>,
    chosen: usize,
    scene: Option<Scene>,
    view: SymbolicView,
}

impl Lessons {
    pub fn new() -> Option<Lessons> {
        let mut lessons = Vec::new();
        for file in FILES {
            let document = Document::parse("the lessons", file.as_bytes()).ok()?;
            lessons.extend((0..document.scenarios().count()).map(|place| (document.clone(), place)));
        }
        Some(Lessons { lessons, chosen: 0, scene: None, view: SymbolicView::default() })
    }

    /// True when a lesson is double-clicked.
    fn list(&mut self, ui: &mut Ui) -> bool {
        ui.set_width(210.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        let mut is_confirmed = false;
        let lessons = self.lessons.iter().filter_map(|(document, place)| document.scenarios().nth(*place));
        for (index, (_, lesson)) in lessons.enumerate() {
            let row = widgets::list_row(ui, index == self.chosen, label_of(lesson));
            if row.clicked() {
                (self.chosen, self.scene, is_confirmed) = (index, None, row.double_clicked());
            }
        }
        is_confirmed
    }

    fn lesson(&mut self, ui: &mut Ui) {
        let (document, place) = &self.lessons[self.chosen];
        let Some((path, lesson)) = document.scenarios().nth(*place) else { return };
        if self.scene.is_none() {
            self.scene = document.draft(&path).map(|draft| Scene::of_draft(&draft));
        }
        map_preview(ui, vec2(ui.available_width(), 280.0), &mut self.view, self.scene.as_ref());
        let description = lesson.children().find(|child| child.name() == "description");
        let area = ScrollArea::vertical().max_height(84.0).min_scrolled_height(84.0).auto_shrink(false);
        area.show(ui, |ui| ui.label(description.map(|it| it.text()).unwrap_or_default()));
    }
}

impl Dialog for Lessons {
    fn show(&mut self, context: &Context, _: &mut Editor, requests: &mut Requests) -> bool {
        let answer = widgets::dialog(context, "Lessons", |ui| {
            ui.set_width(700.0);
            let columns = ui.horizontal_top(|ui| {
                let is_confirmed = ui.vertical(|ui| self.list(ui)).inner;
                ui.vertical(|ui| self.lesson(ui));
                is_confirmed
            });
            widgets::choices_or_enter(ui, &["Open", "Cancel"]).or(columns.inner.then_some(0))
        });
        if answer == Some(Some(0)) {
            let (document, place) = self.lessons[self.chosen].clone();
            requests.push(Command::OpenLesson(document, place));
        }
        answer == Some(None)
    }
}
