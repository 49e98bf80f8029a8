//! How a map is to be generated or imported: the form, and the making.

use std::path::PathBuf;

use anyhow::{Context as _, Result, anyhow};
use ares_maps::{Crop, Forces, Generation, ImportOptions, MapKind, Mapping, Progress};
use ares_model::{Document, Element, NodePath, limits};
use ares_view::Scene;
use egui::{DragValue, Grid, TextEdit, Ui};

use super::height_form::{self, Shown};
use crate::widgets::title_case;

#[derive(Clone, PartialEq)]
pub struct Recipe {
    /// None for generated country.
    pub file: Option<PathBuf>,
    size: i32,
    units: usize,
    forces: Forces,
    seed: u64,
    /// For a height map.
    heights: ImportOptions,
    /// For a Tiled map: a `KEY=MEANING` to a line.
    tiles: String,
    layers: String,
}

pub struct Made {
    pub scenario: Element,
    pub scene: Scene,
    pub notes: Vec<String>,
    /// Of a height map, the pixels that were used.
    crop: Option<Crop>,
}

impl Made {
    pub fn shown(&self) -> Shown {
        Shown { rows: self.scene.ground.height() as u32, crop: self.crop.unwrap_or(Shown::NOTHING.crop) }
    }
}

fn mappings(text: &str) -> Result<Vec<Mapping>> {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    lines.map(|line| line.parse().map_err(|reason| anyhow!("{line}: {reason}"))).collect()
}

impl Recipe {
    pub fn new(file: Option<PathBuf>) -> Recipe {
        let Generation { size, units, seed, .. } = Generation::suiting(Some(160), None, 1);
        Recipe {
            units: if file.is_some() { 0 } else { units },
            forces: Forces::default(),
            file,
            size,
            seed,
            heights: ImportOptions::default(),
            tiles: String::new(),
            layers: String::new(),
        }
    }

    fn kind(&self) -> Option<MapKind> {
        MapKind::of(self.file.as_ref()?)
    }

    pub async fn make(&self, progress: &Progress) -> Result<Made> {
        let stage = async |share| {
            progress.reach(share)?;
            progress.breathe().await
        };
        let (scenario, notes, crop) = match &self.file {
            None => (
                ares_maps::generate_sliced(
                    &Generation::new(self.size, self.units, self.seed),
                    &progress.part(0.0, 0.85),
                )
                .await?,
                Vec::new(),
                None,
            ),
            Some(file) => {
                let mut options = self.heights.clone();
                (options.tiles, options.layers) = (mappings(&self.tiles)?, mappings(&self.layers)?);
                let imported = ares_maps::import_sliced(file, &options, &progress.part(0.0, 0.5)).await?;
                stage(0.5).await?;
                let armies = if self.units > 0 {
                    ares_maps::armies(&imported.ground, self.units, self.seed)?
                } else {
                    Vec::new()
                };
                stage(0.65).await?;
                (imported.scenario().with_children(armies), imported.notes, imported.crop)
            }
        };
        stage(0.85).await?;
        // Only the scenario is taken: new tactics would be open to the officers of the file's other scenarios too.
        let armed = self.forces.game_file(scenario);
        let scenario = armed.scenarios().next().context("no scenario came of it")?.1.clone();
        stage(0.9).await?;
        let draft =
            Document::new([scenario.clone()]).draft(&NodePath(vec![0])).context("no scenario came of it")?;
        stage(0.97).await?;
        Ok(Made { scenario, scene: Scene::of_draft(&draft), notes, crop })
    }

    pub fn ui(&mut self, ui: &mut Ui, shown: Shown) {
        fn row(ui: &mut Ui, name: &str, field: DragValue) {
            let label = ui.label(name);
            ui.add(field.update_while_editing(false)).labelled_by(label.id);
            ui.end_row();
        }
        Grid::new("recipe").show(ui, |ui| {
            if self.kind() == Some(MapKind::Heights) {
                height_form::rows(ui, &mut self.heights, shown);
            }
            if self.file.is_none() {
                row(ui, "Size", DragValue::new(&mut self.size).range(Generation::SIZES).suffix(" tiles"));
            }
            row(ui, "Soldiers in all", DragValue::new(&mut self.units).range(0..=limits::UNITS));
            ui.label("Forces");
            ui.horizontal(|ui| {
                for &forces in Forces::ALL {
                    ui.selectable_value(&mut self.forces, forces, title_case(forces.word()));
                }
            });
            ui.end_row();
            row(ui, "Seed", DragValue::new(&mut self.seed).range(0..=u64::from(u32::MAX)).speed(0.1));
        });
        if self.kind() == Some(MapKind::Tiled) {
            for (name, text, example, help) in [
                (
                    "Tiles stand for",
                    &mut self.tiles,
                    "Brick=wall\nDesert:4,9-12=water",
                    "One to a line: a class, an object's name, a tileset with ids, or the map's own tile numbers; then a terrain, an obstacle or ignore.",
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
