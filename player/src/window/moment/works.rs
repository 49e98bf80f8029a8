//! Holes, mines and cut wire, as they are and as one man knows of them.

use std::sync::Arc;

use ares_command::Feature;
use ares_model::{Army, Tile};
use ares_sim::Battle;
use ares_terrain::{GAP_REACH, Map, line};
use ares_view::{Fieldworks, Hole, Minefield};

use super::eyesight::Eyesight;

/// Asking after each mine is slow, so beyond so many tiles of minefield only the outlines are given.
const MOST_MINED_TILES: usize = 40_000;
/// A ring of so many tiles marks an enemy's mine that was found. He does not know how far its field reaches.
const FOUND_FIELD: f32 = 3.0;

pub(super) fn truth(battle: &Battle) -> Fieldworks {
    gather(battle, battle.scenario().armies().iter(), |_| true)
}

/// His own army's minefields, what he has in view, and his findings. Even of his own mines, he cannot tell from afar
/// which are left.
pub(super) fn believed(battle: &Battle, eyes: &Eyesight) -> Fieldworks {
    let side = eyes.watcher.start().side;
    let mut works = gather(battle, battle.scenario().army(side).into_iter(), |tile| eyes.sees(tile));
    for finding in eyes.watcher.mind().findings() {
        match finding.feature {
            Feature::Mine { tile, .. } => {
                works.mines.push((side.enemy(), tile));
                works.minefields.push(Minefield::new(side.enemy(), tile, FOUND_FIELD));
            }
            Feature::Lane { from, to } => works.lanes.extend(line(from, to).chain([from])),
            Feature::Gap { tile } => works.cut.extend(square(tile, GAP_REACH)),
            _ => {}
        }
    }
    works
}

pub(super) fn known_to_be_down(eyes: &Eyesight) -> Vec<Tile> {
    let features = eyes.watcher.mind().findings().iter().map(|finding| finding.feature);
    features
        .filter_map(|feature| {
            if let Feature::Blown { tile } | Feature::Rubble { tile } = feature { Some(tile) } else { None }
        })
        .collect()
}

/// The map without these bridges and walls. It keeps its wire, which is drawn cut.
pub(super) fn country(battle: &Battle, blown: Vec<Tile>) -> Arc<Map> {
    let whole = battle.world().first_map();
    if blown.is_empty() { whole.clone() } else { whole.with_gaps(blown) }
}

fn gather<'a>(
    battle: &Battle,
    armies: impl Iterator<Item = &'a Army>,
    shows: impl Fn(Tile) -> bool,
) -> Fieldworks {
    let (world, mut works) = (battle.world(), Fieldworks::default());
    let holes = world.holes().filter(|hole| shows(hole.tile));
    works.holes = holes.map(|hole| Hole::new(hole.tile, hole.depth, hole.is_crater)).collect();
    works.cut = world.gaps().flat_map(|gap| square(gap, GAP_REACH)).filter(|&tile| shows(tile)).collect();
    works.minefields = armies.flat_map(Minefield::of).collect();
    let area = |field: &Minefield| (2 * field.radius as usize + 1).pow(2);
    if works.minefields.iter().map(area).sum::<usize>() <= MOST_MINED_TILES {
        let tiles = |field: &Minefield| {
            let side = field.side;
            square(field.tile, field.radius as i32).map(move |tile| (side, tile))
        };
        let mined =
            works.minefields.iter().flat_map(tiles).filter(|&(side, tile)| world.has_mine(side, tile));
        works.mines = mined.filter(|&(_, tile)| shows(tile)).collect();
    }
    works
}

fn square(middle: Tile, reach: i32) -> impl Iterator<Item = Tile> {
    (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| middle.offset(x, y)))
}
