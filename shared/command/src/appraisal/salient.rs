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
    /// At which he is sure to see whom he fires on.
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
        let mut survey = Survey { firing: nowhere, targets: [[first; _]; _], exposures: Grid::default() };
        for enemy in self.enemies {
            let within = |range| Patch::within(self.here, range, enemy.tile);
            let his = within(enemy.range);
            let mine = match enemy.target_within {
                Some(range) if range == enemy.range => his,
                Some(range) => within(range),
                None => nowhere,
            };
            let mine = mine.join(survey.firing, |mine, served| mine & !served);
            let wanted = his.join(mine, BitOr::bitor);
            if wanted.is_empty() {
                continue;
            }
            let seen = self.map.seen_in(enemy.tile, wanted);
            seen.join(his, BitAnd::bitand).add_to(&mut survey.exposures, enemy.menace);
            let new = seen.join(mine, BitAnd::bitand);
            new.each(|row, column| survey.targets[row][column] = enemy.tile);
            survey.firing = survey.firing.join(new, BitOr::bitor);
        }
        Some(survey)
    }

    pub fn footing(&self, is_free: impl Fn(Tile) -> bool) -> Footing {
        let Some(Survey { firing, targets, exposures }) = self.survey() else { return Footing::None };
        let (here, map) = (self.here, self.map);
        let (mut best, mut most) = (None, f32::MIN);
        firing.each(|row, column| {
            let (tile, enemy, exposure) =
                (firing.tile(row, column), targets[row][column], exposures[row][column]);
            let (cover, dug_in) = (map.cover(tile, enemy), self.dug_in * f32::from(tile == here));
            let worth = shelter(cover, dug_in, map) + LASTING * cover
                - EACH_TILE * tile.distance(here)
                - self.inertia * f32::from(tile != here)
                - if self.closes { EACH_RANGE * tile.distance(enemy) / self.range } else { 0.0 }
                - EACH_ENEMY * exposure;
            let can_be_taken = || {
                map.connects(here, tile)
                    && (tile == here || is_free(tile))
                    && map.can_walk_straight(here, tile)
            };
            // The survey goes by the enemy's line, which is not his own where eyes and marks differ in height.
            if worth > most && can_be_taken() && map.sees(tile, enemy) {
                (best, most) = (Some((tile, enemy, exposure)), worth);
            }
        });
        let Some((tile, enemy, exposure)) = best else { return Footing::None };
        let mut has_a_luckier_comrade = false;
        if exposures[LATITUDE as usize][LATITUDE as usize] == 0.0 {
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
