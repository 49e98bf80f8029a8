//! Shades the map by what a unit can see and where he can go, with the battle's own sight lines and costs.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
    sync::{Arc, OnceLock},
};

use ares_model::{Bearing, Ground, Rules, Tile, Traits, UnitId};
use ares_terrain::Map;
use ares_view::{AreaChart, Flat, theme};
use egui::{Color32, ColorImage, Painter, Rect, TextureHandle, TextureOptions, pos2};

use crate::{job::Derived, stage::Stage, tools::caption};

/// A ground under its rules. Whichever thread first needs the [`Map`] prepares it.
pub struct Survey {
    ground: Arc<Ground>,
    rules: Rules,
    map: OnceLock<Map>,
}

impl Survey {
    pub fn map(&self) -> &Map {
        self.map.get_or_init(|| Map::new(self.ground.clone(), &self.rules))
    }
}

impl PartialEq for Survey {
    fn eq(&self, other: &Survey) -> bool {
        Arc::ptr_eq(&self.ground, &other.ground) && self.rules == other.rules
    }
}

/// Keeps the survey for as long as the ground and the rules stay the same.
#[derive(Default)]
pub struct Surveyor(Option<Arc<Survey>>);

impl Surveyor {
    fn survey(&mut self, ground: &Arc<Ground>, rules: &Rules) -> Arc<Survey> {
        let fresh = Survey { ground: ground.clone(), rules: *rules, map: OnceLock::new() };
        self.0.take_if(|old| **old != fresh);
        self.0.get_or_insert_with(|| Arc::new(fresh)).clone()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Overlay {
    Sight,
    Reach,
}

#[derive(Clone, PartialEq)]
struct Question {
    survey: Arc<Survey>,
    overlay: Overlay,
    tile: Tile,
    facing: Bearing,
    traits: Traits,
}

/// A picture to lay over the whole map, with a pixel for each square of `stride` tiles.
struct Sheet {
    texture: TextureHandle,
    stride: i32,
}

/// The areas and crossings of the map that is being edited.
#[derive(Default)]
pub struct AreaOverlay {
    surveyor: Surveyor,
    chart: Derived<Arc<Survey>, AreaChart>,
}

impl AreaOverlay {
    /// It follows an edit after a moment.
    pub fn chart(&mut self, stage: &Stage, context: &egui::Context) -> Option<&AreaChart> {
        let survey = self.surveyor.survey(stage.ground(), stage.rules());
        self.chart.request(context, survey.clone(), || move || ares_player::chart_areas(survey.map()));
        self.chart.latest()
    }
}

#[derive(Default)]
pub struct Shading {
    surveyor: Surveyor,
    sheet: Derived<Question, Sheet>,
}

const CLOSED: Color32 = Color32::from_rgba_premultiplied(8, 10, 18, 130);

impl Shading {
    pub fn paint(
        &mut self,
        painter: &Painter,
        flat: &Flat,
        stage: &Stage,
        overlay: Overlay,
        unit: Option<UnitId>,
    ) {
        const PIXELS: i32 = 1024;
        let Some(unit) = unit.map(|unit| &stage.units()[unit.index()]) else {
            return caption(painter, flat.viewport().min, "Select a unit to see this overlay");
        };
        let survey = self.surveyor.survey(stage.ground(), stage.rules());
        let question =
            Question { survey, overlay, tile: unit.tile, facing: unit.facing, traits: unit.traits };
        let context = painter.ctx().clone();
        self.sheet.request(painter.ctx(), question.clone(), || {
            move || {
                let ground = &question.survey.ground;
                let stride = (ground.width().max(ground.height()) + PIXELS - 1) / PIXELS;
                let [width, height] =
                    [ground.width(), ground.height()].map(|side| (side + stride - 1) / stride);
                let tiles =
                    (0..height).flat_map(|y| (0..width).map(move |x| Tile::new(x * stride, y * stride)));
                let pixels = match overlay {
                    Overlay::Sight => tiles.map(|tile| question.sight(tile)).collect(),
                    Overlay::Reach => question.reach(tiles),
                };
                let image = ColorImage::new([width as usize, height as usize], pixels);
                Sheet { texture: context.load_texture("overlay", image, TextureOptions::NEAREST), stride }
            }
        });
        if let Some(Sheet { texture, stride }) = self.sheet.latest() {
            let [width, height] = texture.resolution().map(|side| side as i32 * stride);
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            let on_the_map = painter.with_clip_rect(flat.map_rect(stage.ground()));
            on_the_map.image(
                texture.id(),
                flat.tiles_rect(Tile::default(), width, height),
                whole,
                Color32::WHITE,
            );
        }
        if overlay == Overlay::Sight && unit.traits.range > 0.0 {
            let centre = flat.tile_rect(unit.tile).center();
            painter.circle_stroke(
                centre,
                unit.traits.range * flat.zoom(),
                (1.2, theme::side_colour(unit.side)),
            );
        }
    }
}

impl Question {
    fn sight(&self, tile: Tile) -> Color32 {
        if !tile.is_within(self.traits.sight, self.tile) || !self.survey.map().sees(self.tile, tile) {
            return CLOSED;
        }
        let is_ahead =
            self.facing.turn_to(Bearing::between(self.tile, tile)).abs() as f32 <= self.traits.fov / 2.0;
        if is_ahead { theme::SELECTION.gamma_multiply(0.22) } else { CLOSED.gamma_multiply(0.35) }
    }

    fn reach(&self, tiles: impl Iterator<Item = Tile>) -> Vec<Color32> {
        const BANDS: f32 = 4.0;
        const TURNS_A_BAND: f32 = 100.0;
        let (map, band) = (self.survey.map(), self.traits.speed * TURNS_A_BAND);
        let mut costs: HashMap<Tile, f32> = HashMap::new();
        let mut waiting = BinaryHeap::from([Reverse((0, self.tile))]);
        while let Some(Reverse((cost, tile))) = waiting.pop() {
            let walked = ares_terrain::Cost(cost).tiles();
            if walked < band * BANDS && !costs.contains_key(&tile) {
                costs.insert(tile, walked);
                let step = |direction| {
                    Reverse((cost.saturating_add(map.step_cost(tile, direction).0), tile.step(direction)))
                };
                waiting.extend(map.exits(tile).iter().map(step));
            }
        }
        let shade = |tile: Tile| match costs.get(&tile) {
            Some(walked) => theme::rgb(0x18a8a0).gamma_multiply(0.5 - 0.11 * (walked / band).floor()),
            None if band > 0.0 && map.connects(self.tile, tile) => Color32::TRANSPARENT,
            None => CLOSED,
        };
        tiles.map(shade).collect()
    }
}
