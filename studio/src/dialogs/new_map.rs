//! Makes a scenario from generated country or from another program's map, with a preview.

use std::path::PathBuf;

use anyhow::Result;
use ares_model::Document;
use ares_view::SymbolicView;
use egui::{Context, ScrollArea, Ui, vec2};

use super::{
    Dialog,
    height_form::Shown,
    map_preview,
    recipe::{Made, Recipe},
};
use crate::{
    command::Requests,
    editor::Editor,
    edits::{label_of, library},
    job::Job,
    widgets,
};

pub struct NewMap {
    recipe: Recipe,
    made: Option<(Recipe, Result<Made>)>,
    /// The recipe that the job follows, or last followed.
    begun: Option<Recipe>,
    job: Option<Job<Result<Made>>>,
    view: SymbolicView,
}

impl NewMap {
    /// Imports this file or, with none, generates.
    pub fn new(file: Option<PathBuf>) -> NewMap {
        NewMap {
            recipe: Recipe::new(file),
            made: None,
            begun: None,
            job: None,
            view: SymbolicView::default(),
        }
    }

    /// What the recipe as it now stands has given.
    fn outcome(&self) -> Option<&Result<Made>> {
        self.made.as_ref().filter(|(recipe, _)| *recipe == self.recipe).map(|(_, made)| made)
    }

    /// Work on an earlier recipe is stopped, and has ended before the next begins.
    fn follow_the_recipe(&mut self) {
        if let Some(job) = &self.job
            && self.begun.as_ref() != Some(&self.recipe)
        {
            job.progress.cancel();
        }
        let is_wanted = self.job.as_ref().is_some_and(|job| !job.progress.is_cancelled());
        if let Some(made) = Job::finish(&mut self.job).filter(|_| is_wanted) {
            self.made = Some((self.recipe.clone(), made));
        }
        if self.job.is_none() && self.outcome().is_none() {
            let recipe = self.recipe.clone();
            self.begun = Some(recipe.clone());
            self.job = Some(Job::sliced(async move |progress| recipe.make(progress).await));
        }
    }

    fn status(&self, ui: &mut Ui) {
        match self.outcome() {
            None => {
                let share = self.job.as_ref().map_or(0.0, |job| job.progress.share());
                widgets::progress_bar(ui, "Making the map…", share)
            }
            Some(Err(error)) => _ = ui.colored_label(ui.visuals().error_fg_color, format!("{error:#}")),
            Some(Ok(Made { scene, notes, .. })) => {
                let (width, height) = (scene.ground.width(), scene.ground.height());
                ui.label(format!("{width} × {height} tiles, {} soldiers", scene.figures.len()));
                notes.iter().for_each(|note| _ = ui.weak(note));
            }
        }
    }

    fn contents(&mut self, ui: &mut Ui) -> Option<usize> {
        ui.set_width(660.0);
        ui.horizontal_top(|ui| {
            let made = self.made.as_ref().and_then(|(_, made)| made.as_ref().ok());
            map_preview(ui, vec2(400.0, 400.0), &mut self.view, made.map(|made| &made.scene));
            let shown = made.map_or(Shown::NOTHING, Made::shown);
            ui.vertical(|ui| self.recipe.ui(ui, shown));
        });
        // Of one height, or the dialog would jump from under the pointer as notes come and go.
        let height = if self.recipe.file.is_some() { 96.0 } else { 48.0 };
        let status = ScrollArea::vertical().min_scrolled_height(height).max_height(height).auto_shrink(false);
        status.show(ui, |ui| self.status(ui));
        match self.outcome() {
            Some(Ok(_)) => widgets::choices(ui, &["Add as a Scenario", "Cancel"]),
            _ => widgets::choices(ui, &["Cancel"]).map(|_| 1),
        }
    }
}

impl Dialog for NewMap {
    fn show(&mut self, context: &Context, editor: &mut Editor, _: &mut Requests) -> bool {
        let title = if self.recipe.file.is_some() { "Import map" } else { "Generate scenario" };
        let answer = widgets::dialog(context, title, |ui| self.contents(ui));
        self.follow_the_recipe();
        if let (Some(Some(0)), Some(Ok(Made { scenario, .. }))) = (answer, self.outcome()) {
            let scenario = scenario.clone();
            editor.edit_at_length(title, move |edit, _| {
                // The armies march in stock formations, which this file may lack.
                let needed = library::needs(&scenario, &Document::new(ares_maps::library()));
                let before = edit.document.clone();
                library::bring(&mut edit.document, needed, &before);
                edit.show_scenario = library::add(&mut edit.document, scenario.clone(), label_of(&scenario));
            });
        }
        answer == Some(None)
    }
}
