//! Decides which models stand on a piece of ground.

use std::{
    collections::{BTreeSet, HashMap},
    f32::consts::{FRAC_PI_2, SQRT_2, TAU},
};

use ares_model::{Direction, Ground, Obstacle, ObstacleKind, Terrain, Tile};
use glam::{Vec2, Vec3};

use super::{
    instance::{Crowd, Instance},
    models::{Model, joins_up},
    noise::{chance, rolling},
    surface::on_ground,
};
use crate::place_of;

/// Places models with less detail the higher its `level`, at which the ground has a vertex every 2<sup>level</sup> tiles.
pub(super) struct Scenery<'a> {
    pub ground: &'a Ground,
    /// The obstacles that join up with their neighbours.
    pub lines: &'a HashMap<Tile, ObstacleKind>,
    /// The tiles of the wire that is cut, and of the buildings whose roofs are off.
    pub opened: &'a BTreeSet<Tile>,
    pub level: u32,
    pub crowd: Crowd,
}

pub(super) fn centre_of(obstacle: &Obstacle) -> Vec2 {
    let (width, depth) = obstacle.size();
    place_of(obstacle.tile) + Vec2::new(width as f32 - 1.0, depth as f32 - 1.0) / 2.0
}

impl Scenery<'_> {
    /// Trees, stones, grass and bridges on a square of tiles.
    pub fn grow(&mut self, corner: Tile, side: i32) {
        if self.level > 3 {
            return;
        }
        let (east, south) =
            ((corner.x + side).min(self.ground.width()), (corner.y + side).min(self.ground.height()));
        for tile in (corner.y..south).flat_map(|y| (corner.x..east).map(move |x| Tile::new(x, y))) {
            match self.ground.terrain(tile) {
                Terrain::Forest => self.forest(tile),
                Terrain::Bridge => self.bridge(tile),
                Terrain::Rough if self.level == 0 && chance(tile, 3) < 0.22 => {
                    self.scatter(Model::Stones, tile, 1.0)
                }
                Terrain::Open if self.level == 0 && chance(tile, 3) < 0.035 => {
                    self.scatter(Model::Tuft, tile, 1.3)
                }
                _ => {}
            }
        }
    }

    /// One tree to each square of tiles, so that the same ones stand at every level but the last.
    fn forest(&mut self, tile: Tile) {
        let (spacing, size) = if self.level < 3 { (2, 0.85) } else { (4, 1.6) };
        let square = Tile::new(tile.x / spacing, tile.y / spacing);
        let pick = |salt| (chance(square, salt) * spacing as f32) as i32;
        if (tile.x % spacing, tile.y % spacing) == (pick(4), pick(5)) {
            let conifers = rolling(place_of(tile) / 22.0, 256, 6) + 0.5 * chance(tile, 7) > 0.8;
            self.scatter(
                self.plant(if conifers { ObstacleKind::Pine } else { ObstacleKind::Tree }),
                tile,
                size,
            );
        }
    }

    fn plant(&self, kind: ObstacleKind) -> Model {
        match kind {
            ObstacleKind::Tree if self.level > 0 => Model::FarTree,
            ObstacleKind::Pine if self.level > 0 => Model::FarPine,
            _ => Model::Obstacle(kind),
        }
    }

    fn scatter(&mut self, model: Model, tile: Tile, size: f32) {
        let place = place_of(tile) + (Vec2::new(chance(tile, 8), chance(tile, 9)) - 0.5) * 0.5;
        let size = size * (0.8 + 0.4 * chance(tile, 10));
        let mut instance = Instance::new(on_ground(self.ground, place), chance(tile, 11) * TAU, size);
        instance.brightness = 0.86 + 0.28 * chance(tile, 12);
        self.crowd.add(model, instance);
    }

    fn bridge(&mut self, tile: Tile) {
        let deck = on_ground(self.ground, place_of(tile));
        let mut slab = Instance::new(deck, 0.0, 1.0);
        slab.brightness = 0.96 + 0.08 * chance(tile, 12);
        self.crowd.add(Model::Deck, slab);
        for direction in Direction::ALL.into_iter().filter(|direction| !direction.is_diagonal()) {
            let model = match self.ground.terrain(self.ground.clamp(tile.step(direction))) {
                Terrain::Bridge => continue,
                Terrain::Water => Model::Parapet,
                _ => Model::Abutment,
            };
            self.crowd.add(model, Instance::new(deck, radians(direction), 1.0));
        }
    }

    pub fn place(&mut self, obstacle: &Obstacle) {
        use ObstacleKind::*;
        let (kind, tile) = (obstacle.kind, obstacle.tile);
        let (width, depth) = obstacle.size();
        if self.level > if width * depth > 3 { 4 } else { 2 } {
            return;
        }
        match kind {
            Tree | Pine | Shrub | Boulder | Haystack => self.scatter(self.plant(kind), tile, 1.0),
            Trench => self.trench(tile),
            Wire if self.opened.contains(&tile) => {
                self.lay(Model::CutWire, place_of(tile), chance(tile, 11) * TAU)
            }
            _ if obstacle.is_open() && self.opened.contains(&tile) => self.lay(
                Model::Roofless(kind),
                centre_of(obstacle),
                obstacle.quarter_turns() as f32 * FRAC_PI_2,
            ),
            _ if joins_up(kind) => self.line(obstacle),
            _ => {
                let yaw = obstacle.quarter_turns() as f32 * FRAC_PI_2;
                let mut instance = Instance::new(on_ground(self.ground, centre_of(obstacle)), yaw, 1.0);
                instance.brightness = 0.9 + 0.16 * chance(tile, 12);
                self.crowd.add(Model::Obstacle(kind), instance);
            }
        }
    }

    fn lay(&mut self, model: Model, place: Vec2, yaw: f32) {
        self.crowd.add(model, Instance::lying_on(self.ground, place, yaw));
    }

    /// A floor, with a bank on each side where the trench does not go on.
    fn trench(&mut self, tile: Tile) {
        self.lay(Model::Obstacle(ObstacleKind::Trench), place_of(tile), 0.0);
        for way in Direction::ALL.into_iter().filter(|way| !way.is_diagonal()) {
            if self.lines.get(&tile.step(way)) != Some(&ObstacleKind::Trench) {
                self.lay(Model::TrenchBank, place_of(tile), radians(way));
            }
        }
    }

    /// A half length toward each neighbour in the line. Alone, it stands across its facing.
    fn line(&mut self, obstacle: &Obstacle) {
        let joins =
            |direction: Direction| self.lines.get(&obstacle.tile.step(direction)) == Some(&obstacle.kind);
        let around_a_corner =
            |way: Direction| way.is_diagonal() && (joins(way.turned(1)) || joins(way.turned(-1)));
        let mut arms: Vec<_> =
            Direction::ALL.into_iter().filter(|&way| joins(way) && !around_a_corner(way)).collect();
        if arms.is_empty() {
            arms.push(Direction::East.turned(2 * obstacle.quarter_turns()));
        }
        if let [only] = arms[..] {
            arms.push(only.turned(4));
        }
        for arm in arms {
            // Arms overlap at the centre, and would flicker if their tops were level.
            let foot = on_ground(self.ground, place_of(obstacle.tile)) - Vec3::Y * 0.002 * arm as u8 as f32;
            let mut instance = Instance::new(foot, radians(arm) - FRAC_PI_2, 1.0);
            instance.scale[0] *= if arm.is_diagonal() { SQRT_2 } else { 1.0 };
            instance.brightness = 0.94 + 0.1 * chance(obstacle.tile, 12);
            self.crowd.add(Model::Obstacle(obstacle.kind), instance);
        }
    }
}

fn radians(direction: Direction) -> f32 {
    (direction.bearing().degrees() as f32).to_radians()
}
