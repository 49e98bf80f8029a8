//! Which man takes which place.

use ares_model::Tile;
use pathfinding::{kuhn_munkres::kuhn_munkres_min, matrix::Matrix};

/// The exact method takes cubic time, so larger parties are halved first.
const MOST_SOLVED_EXACTLY: usize = 64;

/// For each man the index of his place, at least total straight distance, so that their paths do not cross.
/// More than 64 men are matched part by part, which comes close to that.
///
/// # Panics
/// If there are not as many places as men.
pub fn assign(men: &[Tile], places: &[Tile]) -> Vec<usize> {
    assert_eq!(men.len(), places.len(), "each man needs one place");
    if let Some(chosen) = each_to_his_nearest(men, places) {
        return chosen;
    }
    let numbered = |tiles: &[Tile]| tiles.iter().copied().zip(0..).collect::<Vec<_>>();
    let mut chosen = vec![0; men.len()];
    match_up(&mut numbered(men), &mut numbered(places), &mut chosen);
    chosen
}

/// Where no two men have the same nearest place, as when a formation has only to close up, nothing can be better.
fn each_to_his_nearest(men: &[Tile], places: &[Tile]) -> Option<Vec<usize>> {
    if men.len() > MOST_SOLVED_EXACTLY {
        return None;
    }
    let mut taken = [false; MOST_SOLVED_EXACTLY];
    let nearest = |&man: &Tile| {
        let place = (0..places.len()).min_by_key(|&place| distance(man, places[place]))?;
        (!std::mem::replace(&mut taken[place], true)).then_some(place)
    };
    men.iter().map(nearest).collect()
}

fn match_up(men: &mut [(Tile, usize)], places: &mut [(Tile, usize)], chosen: &mut [usize]) {
    if men.len() <= MOST_SOLVED_EXACTLY {
        let distances =
            Matrix::from_fn(men.len(), places.len(), |(man, place)| distance(men[man].0, places[place].0));
        for (man, place) in men.iter().zip(kuhn_munkres_min(&distances).1) {
            chosen[man.1] = places[place].1;
        }
        return;
    }
    let spread = |axis| extent(men, axis) + extent(places, axis);
    let (x, y): (Axis, Axis) = (|tile| tile.x, |tile| tile.y);
    let (long, short) = if spread(x) >= spread(y) { (x, y) } else { (y, x) };
    for party in [&mut *men, &mut *places] {
        party.sort_unstable_by_key(|&(tile, number)| (long(tile), short(tile), number));
    }
    let half = men.len() / 2;
    match_up(&mut men[..half], &mut places[..half], chosen);
    match_up(&mut men[half..], &mut places[half..], chosen);
}

type Axis = fn(Tile) -> i32;

fn extent(party: &[(Tile, usize)], axis: Axis) -> i64 {
    let along = || party.iter().map(|&(tile, _)| i64::from(axis(tile)));
    along().max().unwrap_or(0) - along().min().unwrap_or(0)
}

/// In 65,536ths of a tile.
fn distance(a: Tile, b: Tile) -> i64 {
    let (across, down) = (f64::from(a.x.abs_diff(b.x)), f64::from(a.y.abs_diff(b.y)));
    ((across * across + down * down).sqrt() * 65536.0) as i64
}
