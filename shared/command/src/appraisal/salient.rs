//! Where a man of a massed attack fires from: on the outermost of the enemy, and out of reach of the rest.
//!
//! When many do so, all of them fire on a few, and only those few can answer.

use std::ops::{BitAnd, BitOr};

use ares_model::Tile;
use ares_terrain::{Map, Patch};

use super::position::shelter;

/// He looks so many steps round him.
pub(crate) const LATITUDE: i32 = Patch::REACH;
/// Against being wholly sheltered, which is 1: each enemy who can fire on him, and each tile that he has to go.
const EACH_ENEMY: f32 = 0.2;
const EACH_TILE: f32 = 0.02;
/// For a man who closes, each length of his range that he is from his target counts so much.
const EACH_RANGE: f32 = 3.0;
/// Cover counts so many times over besides, for it serves from the first shot and a hole can be dug behind it too.
const LASTING: f32 = 1.5;
/// He would rather wait his turn than face so many more enemies than a comrade near him does.
const TOO_MANY_MORE: f32 = 3.0;

#[derive(Clone, Copy)]
pub(crate) struct Shooter {
    pub tile: Tile,
    pub range: f32,
    /// In plain soldiers.
    pub menace: f32,
    /// From how far he could fire on him. One whom he cannot hurt is only to be avoided.
    pub target_within: Option<f32>,
}

/// A man, and the enemies round about whom he knows of.
pub(crate) struct Salient<'a> {
    pub here: Tile,
    pub dug_in: f32,
    pub range: f32,
    /// What it counts to move at all, for a weapon that must be set up.
    pub inertia: f32,
    /// Whether he has something to throw, and so wants to be near.
    pub closes: bool,
    /// The nearest first.
    pub enemies: &'a [Shooter],
    pub map: &'a Map,
}

pub(crate) enum Footing {
    /// A tile to fire from, and the enemy to fire at.
    At(Tile, Tile),
    /// All the good places are taken.
    Wait,
    /// There is none near him.
    None,
}

/// Something for each tile round him, by row and column.
type Grid<T> = [[T; Patch::SIDE.next_multiple_of(4)]; Patch::SIDE];

struct Survey {
    /// The tiles from which he can fire on somebody, and for each the nearest such enemy.
    firing: Patch,
    targets: Grid<Tile>,
    /// Those who can fire on him there, in plain soldiers.
    exposures: Grid<f32>,
}

impl Salient<'_> {
    /// None if there is no enemy.
    fn survey(&self) -> Option<Survey> {
        let first = self.enemies.first()?.tile;
        let nowhere = Patch::empty(self.here);
        self.map.prefetch_views(self.enemies.iter().map(|enemy| enemy.tile), &nowhere);
        let (mut firing, mut targets) = (nowhere, [[first; _]; _]);
        let mut fields_of_fire = Vec::with_capacity(self.enemies.len());
        for enemy in self.enemies {
            let within = |range| Patch::within(self.here, range, enemy.tile);
            let his = within(enemy.range);
            let mine = match enemy.target_within {
                Some(range) if range == enemy.range => his,
                Some(range) => within(range),
                None => nowhere,
            };
            let mine = mine.join(firing, |mine, served| mine & !served);
            let wanted = his.join(mine, BitOr::bitor);
            if wanted.is_empty() {
                continue;
            }
            let seen = self.map.seen_in(enemy.tile, wanted);
            let field_of_fire = seen.join(his, BitAnd::bitand);
            if !field_of_fire.is_empty() {
                fields_of_fire.push((field_of_fire, enemy.menace));
            }
            let new = seen.join(mine, BitAnd::bitand);
            new.each(|row, column| targets[row][column] = enemy.tile);
            firing = firing.join(new, BitOr::bitor);
        }
        Some(Survey { firing, targets, exposures: Patch::sums(&fields_of_fire) })
    }

    /// The first of the tiles that are worth most, of those that `suit` him, with its enemy and its exposure.
    fn best(&self, survey: &Survey, suits: impl Fn(Tile, Tile) -> bool) -> Option<(Tile, Tile, f32)> {
        let (Survey { firing, targets, exposures }, here, map) = (survey, self.here, self.map);
        let has_cover = map.may_have_cover(here, LATITUDE);
        let (mut best, mut most) = (None, f32::MIN);
        firing.each(|row, column| {
            let (tile, enemy, exposure) =
                (firing.tile(row, column), targets[row][column], exposures[row][column]);
            let cover = if has_cover { map.cover(tile, enemy) } else { 0.0 };
            let worth = shelter(cover, self.dug_in * f32::from(tile == here), map) + LASTING * cover
                - EACH_TILE * tile.distance(here)
                - self.inertia * f32::from(tile != here)
                - if self.closes { EACH_RANGE * tile.distance(enemy) / self.range } else { 0.0 }
                - EACH_ENEMY * exposure;
            if worth > most && suits(tile, enemy) {
                (best, most) = (Some((tile, enemy, exposure)), worth);
            }
        });
        best
    }

    pub fn footing(&self, is_free: impl Fn(Tile) -> bool) -> Footing {
        let Some(survey) = &self.survey() else { return Footing::None };
        let (Survey { firing, exposures, .. }, here, map) = (survey, self.here, self.map);
        let is_open = |tile, _| map.connects(here, tile) && (tile == here || is_free(tile));
        // The survey goes by the enemy's line, which is not his own where eyes and marks differ in height.
        let serves = |tile, enemy| map.can_walk_straight(here, tile) && map.sees(tile, enemy);
        // That takes long to ask, and the best tile seldom fails it.
        let best = match self.best(survey, is_open) {
            Some((tile, enemy, _)) if !serves(tile, enemy) => {
                self.best(survey, |tile, enemy| is_open(tile, enemy) && serves(tile, enemy))
            }
            best => best,
        };
        let Some((tile, enemy, exposure)) = best else { return Footing::None };
        let mut has_a_luckier_comrade = false;
        if exposures[LATITUDE as usize][LATITUDE as usize] == 0.0 && exposure >= TOO_MANY_MORE {
            firing.each(|row, column| {
                let other = firing.tile(row, column);
                has_a_luckier_comrade |= exposure - exposures[row][column] >= TOO_MANY_MORE
                    && other != here
                    && map.connects(here, other)
                    && !is_free(other);
            });
        }
        if has_a_luckier_comrade { Footing::Wait } else { Footing::At(tile, enemy) }
    }
}
