//! Makes a scenario from generated country or from another program's map, with a preview.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use ares_maps::{Generation, ImportOptions};
use ares_model::{Document, Element, NodePath, limits};
use ares_view::{Camera, Overlays, Scene, SymbolicView, theme};
use egui::{Context, DragValue, Grid, Sense, Ui, vec2};

use super::Dialog;
use crate::{
    command::Requests,
    editor::Editor,
    edits::{label_of, library},
    files::has_extension,
    job::Derived,
    widgets,
};

#[derive(Clone, PartialEq)]
struct Recipe {
    /// None for generated country.
    file: Option<PathBuf>,
    size: i32,
    units: usize,
    seed: u64,
    height_scale: f32,
    water_level: Option<f32>,
    resampled: bool,
}

struct Made {
    scenario: Element,
    scene: Scene,
    notes: Vec<String>,
}

pub struct NewMap {
    recipe: Recipe,
    made: Derived<Recipe, Result<Made>>,
    view: SymbolicView,
}

impl Recipe {
    fn is_height_map(&self) -> bool {
        self.file.as_ref().is_some_and(|file| has_extension(file, &["png", "tga"]))
    }

    fn make(&self) -> Result<Made> {
        let (scenario, notes) = match &self.file {
            None => (
                ares_maps::generate(&Generation { size: self.size, units: self.units, seed: self.seed })?,
                Vec::new(),
            ),
            Some(file) => {
                let mut options = ImportOptions::default();
                if self.is_height_map() {
                    (options.height_scale, options.water_level) = (Some(self.height_scale), self.water_level);
                    options.size = self.resampled.then_some((self.size as u32, None));
                }
                let imported = ares_maps::import(file, &options)?;
                let armies = if self.units > 0 {
                    ares_maps::armies(&imported.ground, self.units, self.seed)?
                } else {
                    Vec::new()
                };
                (imported.scenario().with_children(armies), imported.notes)
            }
        };
        let draft =
            Document::new([scenario.clone()]).draft(&NodePath(vec![0])).context("no scenario came of it")?;
        Ok(Made { scenario, scene: Scene::of_draft(&draft), notes })
    }

    fn ui(&mut self, ui: &mut Ui) {
        fn row(ui: &mut Ui, name: &str, enabled: bool, field: DragValue) {
            let label = ui.label(name);
            ui.add_enabled(enabled, field.update_while_editing(false)).labelled_by(label.id);
            ui.end_row();
        }
        let is_height_map = self.is_height_map();
        Grid::new("recipe").show(ui, |ui| {
            if is_height_map {
                row(
                    ui,
                    "Black to white",
                    true,
                    DragValue::new(&mut self.height_scale).range(0.1..=limits::ELEVATION).suffix(" m"),
                );
                let (mut is_flooded, mut level) =
                    (self.water_level.is_some(), self.water_level.unwrap_or(self.height_scale / 10.0));
                ui.checkbox(&mut is_flooded, "Flood it");
                ui.end_row();
                row(
                    ui,
                    "Water level",
                    is_flooded,
                    DragValue::new(&mut level).range(0.0..=self.height_scale).speed(0.1).suffix(" m"),
                );
                self.water_level = is_flooded.then_some(level);
                ui.checkbox(&mut self.resampled, "Resample it");
                ui.end_row();
            }
            if is_height_map || self.file.is_none() {
                row(
                    ui,
                    "Size",
                    !is_height_map || self.resampled,
                    DragValue::new(&mut self.size).range(Generation::SIZES).suffix(" tiles"),
                );
            }
            row(ui, "Soldiers in all", true, DragValue::new(&mut self.units).range(0..=limits::UNITS));
            row(ui, "Seed", true, DragValue::new(&mut self.seed).range(0..=u64::from(u32::MAX)).speed(0.1));
        });
        if ui.button("Another").on_hover_text("Try the next seed.").clicked() {
            self.seed += 1;
        }
    }
}

impl NewMap {
    pub fn generated() -> NewMap {
        let Generation { size, units, seed } = Generation::suiting(Some(160), None, 1);
        let height_scale = ImportOptions::HEIGHT_SCALE;
        let recipe =
            Recipe { file: None, size, units, seed, height_scale, water_level: None, resampled: false };
        NewMap { recipe, made: Derived::default(), view: SymbolicView::default() }
    }

    pub fn imported(file: PathBuf) -> NewMap {
        let plain = NewMap::generated();
        NewMap { recipe: Recipe { file: Some(file), units: 0, ..plain.recipe }, ..plain }
    }

    fn contents(&mut self, ui: &mut Ui) -> Option<usize> {
        ui.set_width(660.0);
        ui.horizontal_top(|ui| {
            let (response, painter) = ui.allocate_painter(vec2(400.0, 400.0), Sense::hover());
            painter.rect_filled(response.rect, 0.0, theme::backdrop(ui.visuals()));
            if let Some(Ok(Made { scene, .. })) = self.made.latest() {
                let mut camera = Camera::default();
                camera.fit(&scene.ground, response.rect);
                self.view.paint(&painter, &camera.flat(response.rect), scene, &Overlays::default());
            }
            ui.vertical(|ui| {
                self.recipe.ui(ui);
                ui.separator();
                match self.made.get(&self.recipe) {
                    None => _ = ui.horizontal(|ui| (ui.spinner(), ui.label("Making the map…"))),
                    Some(Err(error)) => {
                        _ = ui.colored_label(ui.visuals().error_fg_color, format!("{error:#}"))
                    }
                    Some(Ok(Made { scene, notes, .. })) => {
                        ui.label(format!(
                            "{} × {} tiles, {} soldiers",
                            scene.ground.width(),
                            scene.ground.height(),
                            scene.figures.len()
                        ));
                        egui::ScrollArea::vertical()
                            .max_height(160.0)
                            .show(ui, |ui| notes.iter().for_each(|note| _ = ui.weak(note)));
                    }
                }
            });
        });
        match self.made.get(&self.recipe) {
            Some(Ok(_)) => widgets::choices(ui, &["Add as a Scenario", "Cancel"]),
            _ => widgets::choices(ui, &["Cancel"]).map(|_| 1),
        }
    }
}

impl Dialog for NewMap {
    fn show(&mut self, context: &Context, editor: &mut Editor, _: &mut Requests) -> bool {
        let title = if self.recipe.file.is_some() { "Import map" } else { "Generate scenario" };
        let answer = widgets::dialog(context, title, |ui| self.contents(ui));
        let recipe = self.recipe.clone();
        self.made.request(context, recipe.clone(), || move || recipe.make());
        if let (Some(Some(0)), Some(Ok(Made { scenario, .. }))) = (answer, self.made.get(&self.recipe)) {
            editor.edit(title, |edit| {
                // The armies march in stock formations, which this file may lack.
                library::add_what_is_named(
                    &mut edit.document,
                    scenario,
                    &Document::new(ares_maps::library()),
                );
                edit.show_scenario = library::add(&mut edit.document, scenario.clone(), label_of(scenario));
            });
        }
        answer == Some(None)
    }
}
