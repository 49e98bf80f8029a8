//! Makes a scenario from generated country or from another program's map, with a preview.

use std::path::PathBuf;

use anyhow::{Context as _, Result, anyhow};
use ares_maps::{Crop, Generation, ImportOptions, Mapping, Progress};
use ares_model::{Document, Element, NodePath, limits};
use ares_view::{Camera, Overlays, Scene, SymbolicView, theme};
use egui::{Context, DragValue, Grid, Sense, TextEdit, Ui, vec2};

use super::Dialog;
use crate::{
    command::Requests,
    editor::Editor,
    edits::{label_of, library},
    files::has_extension,
    job::Job,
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
    crop: Option<Crop>,
    /// For a Tiled map: a `KEY=MEANING` to a line.
    tiles: String,
    layers: String,
}

struct Made {
    scenario: Element,
    scene: Scene,
    notes: Vec<String>,
}

pub struct NewMap {
    recipe: Recipe,
    made: Option<(Recipe, Result<Made>)>,
    /// The recipe that the job follows, or last followed.
    begun: Option<Recipe>,
    job: Option<Job<Result<Made>>>,
    view: SymbolicView,
}

fn mappings(text: &str) -> Result<Vec<Mapping>> {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    lines.map(|line| line.parse().map_err(|reason| anyhow!("{line}: {reason}"))).collect()
}

impl Recipe {
    fn is_height_map(&self) -> bool {
        self.file.as_ref().is_some_and(|file| has_extension(file, &["png", "tga"]))
    }

    fn make(&self, progress: &Progress) -> Result<Made> {
        let (scenario, notes) = match &self.file {
            None => (
                ares_maps::generate_watched(
                    &Generation { size: self.size, units: self.units, seed: self.seed },
                    &progress.part(0.0, 0.85),
                )?,
                Vec::new(),
            ),
            Some(file) => {
                let mut options = ImportOptions::default();
                if self.is_height_map() {
                    (options.height_scale, options.water_level) = (Some(self.height_scale), self.water_level);
                    options.size = self.resampled.then_some((self.size as u32, None));
                    options.crop = self.crop;
                }
                (options.tiles, options.layers) = (mappings(&self.tiles)?, mappings(&self.layers)?);
                let imported = ares_maps::import_watched(file, &options, &progress.part(0.0, 0.5))?;
                progress.reach(0.5)?;
                let armies = if self.units > 0 {
                    ares_maps::armies(&imported.ground, self.units, self.seed)?
                } else {
                    Vec::new()
                };
                progress.reach(0.65)?;
                (imported.scenario().with_children(armies), imported.notes)
            }
        };
        progress.reach(0.85)?;
        let draft =
            Document::new([scenario.clone()]).draft(&NodePath(vec![0])).context("no scenario came of it")?;
        Ok(Made { scenario, scene: Scene::of_draft(&draft), notes })
    }

    /// A new crop starts with the size of the map that is `shown`.
    fn ui(&mut self, ui: &mut Ui, shown: (u32, u32)) {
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
                let mut is_cropped = self.crop.is_some();
                ui.checkbox(&mut is_cropped, "Crop it");
                ui.end_row();
                self.crop = is_cropped
                    .then(|| self.crop.unwrap_or(Crop { x: 0, y: 0, width: shown.0, height: shown.1 }));
                if let Some(Crop { x, y, width, height }) = &mut self.crop {
                    for (name, pixels, least) in
                        [("Left", x, 0), ("Top", y, 0), ("Width", width, 1), ("Height", height, 1)]
                    {
                        row(
                            ui,
                            name,
                            true,
                            DragValue::new(pixels).range(least..=u32::from(u16::MAX)).suffix(" px"),
                        );
                    }
                }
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
        if self.file.as_ref().is_some_and(|file| has_extension(file, &["tmx"])) {
            for (name, text, example, help) in [
                (
                    "Tiles stand for",
                    &mut self.tiles,
                    "Brick=wall\nDesert:4,9-12=water",
                    "One to a line: a class, a tileset with ids, or the map's own tile numbers; then a terrain, an obstacle or ignore.",
                ),
                (
                    "Layers stand for",
                    &mut self.layers,
                    "Walls=rock\nShadows=ignore",
                    "One to a line: a layer or a group; then a terrain, an obstacle or ignore.",
                ),
            ] {
                let label = ui.label(name);
                ui.add(TextEdit::multiline(text).desired_rows(2).hint_text(example))
                    .labelled_by(label.id)
                    .on_hover_text(help);
            }
        }
        if ui.button("Another").on_hover_text("Try the next seed.").clicked() {
            self.seed += 1;
        }
    }
}

impl NewMap {
    pub fn generated() -> NewMap {
        let Generation { size, units, seed } = Generation::suiting(Some(160), None, 1);
        let height_scale = ImportOptions::HEIGHT_SCALE;
        let recipe = Recipe {
            file: None,
            size,
            units,
            seed,
            height_scale,
            water_level: None,
            resampled: false,
            crop: None,
            tiles: String::new(),
            layers: String::new(),
        };
        NewMap { recipe, made: None, begun: None, job: None, view: SymbolicView::default() }
    }

    pub fn imported(file: PathBuf) -> NewMap {
        let plain = NewMap::generated();
        NewMap { recipe: Recipe { file: Some(file), units: 0, ..plain.recipe }, ..plain }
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
            self.job = Some(Job::watched(move |progress| recipe.make(progress)));
        }
    }

    fn contents(&mut self, ui: &mut Ui) -> Option<usize> {
        ui.set_width(660.0);
        ui.horizontal_top(|ui| {
            let (response, painter) = ui.allocate_painter(vec2(400.0, 400.0), Sense::hover());
            painter.rect_filled(response.rect, 0.0, theme::backdrop(ui.visuals()));
            let mut shown = (256, 256);
            if let Some((_, Ok(Made { scene, .. }))) = &self.made {
                shown = (scene.ground.width() as u32, scene.ground.height() as u32);
                let mut camera = Camera::default();
                camera.fit(&scene.ground, response.rect);
                self.view.paint(&painter, &camera.flat(response.rect), scene, &Overlays::default());
            }
            ui.vertical(|ui| {
                self.recipe.ui(ui, shown);
                ui.separator();
                match self.outcome() {
                    None => {
                        let share = self.job.as_ref().map_or(0.0, |job| job.progress.share());
                        widgets::progress_bar(ui, "Making the map…", share)
                    }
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
                library::add_what_is_named(
                    &mut edit.document,
                    &scenario,
                    &Document::new(ares_maps::library()),
                );
                edit.show_scenario = library::add(&mut edit.document, scenario.clone(), label_of(&scenario));
            });
        }
        answer == Some(None)
    }
}
