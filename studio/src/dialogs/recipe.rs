//! How a map is to be generated or imported: the form, and the making.

use std::path::PathBuf;

use anyhow::{Context as _, Result, anyhow};
use ares_maps::{Crop, Generation, ImportOptions, Mapping, Progress};
use ares_model::{Document, Element, NodePath, limits};
use ares_view::Scene;
use egui::{DragValue, Grid, TextEdit, Ui};

use crate::files::has_extension;

#[derive(Clone, PartialEq)]
pub struct Recipe {
    /// None for generated country.
    pub file: Option<PathBuf>,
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

pub struct Made {
    pub scenario: Element,
    pub scene: Scene,
    pub notes: Vec<String>,
}

fn mappings(text: &str) -> Result<Vec<Mapping>> {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    lines.map(|line| line.parse().map_err(|reason| anyhow!("{line}: {reason}"))).collect()
}

impl Recipe {
    pub fn new(file: Option<PathBuf>) -> Recipe {
        let Generation { size, units, seed, .. } = Generation::suiting(Some(160), None, 1);
        let height_scale = ImportOptions::HEIGHT_SCALE;
        Recipe {
            units: if file.is_some() { 0 } else { units },
            file,
            size,
            seed,
            height_scale,
            water_level: None,
            resampled: false,
            crop: None,
            tiles: String::new(),
            layers: String::new(),
        }
    }

    fn is_height_map(&self) -> bool {
        self.file.as_ref().is_some_and(|file| has_extension(file, &["png", "tga"]))
    }

    pub fn make(&self, progress: &Progress) -> Result<Made> {
        let (scenario, notes) = match &self.file {
            None => (
                ares_maps::generate_watched(
                    &Generation::new(self.size, self.units, self.seed),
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
    pub fn ui(&mut self, ui: &mut Ui, shown: (u32, u32)) {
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
