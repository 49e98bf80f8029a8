//! Which man takes which place.

use std::hint::select_unpredictable;

use ares_model::Tile;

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
        let distances: Vec<i64> =
            men.iter().flat_map(|man| places.iter().map(|place| distance(man.0, place.0))).collect();
        for (place, man) in places.iter().zip(holders(&distances, men.len())) {
            chosen[men[usize::from(man)].1] = place.1;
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

/// The man for each place, at the least sum of `distances`, which has a row for each man.
///
/// Each man in turn gets a place by the cheapest chain of others moving over, at prices that keep every earlier man
/// content. Most chains are one link long, which makes this several times as fast on squads as a general solver.
fn holders(distances: &[i64], count: usize) -> [u8; MOST_SOLVED_EXACTLY] {
    const NOBODY: u8 = u8::MAX;
    let (mut holders, mut prices) = ([NOBODY; MOST_SOLVED_EXACTLY], [0; MOST_SOLVED_EXACTLY]);
    // For each place, the cheapest chain to it and the place before it there. The first `reached` of `places` are final.
    let (mut costs, mut before) = ([0; MOST_SOLVED_EXACTLY], [NOBODY; MOST_SOLVED_EXACTLY]);
    let mut places = [0; MOST_SOLVED_EXACTLY];
    for newcomer in 0..count {
        for place in 0..count {
            (costs[place], before[place], places[place]) = (i64::MAX, NOBODY, place);
        }
        let (mut man, mut from, mut so_far, mut reached) = (newcomer, NOBODY, 0, 0);
        let mut place = loop {
            let row = &distances[man * count..][..count];
            let mut cheapest = (i64::MAX, reached);
            for (at, &place) in places[..count].iter().enumerate().skip(reached) {
                let cost = so_far + row[place] + prices[place];
                before[place] = select_unpredictable(cost < costs[place], from, before[place]);
                costs[place] = costs[place].min(cost);
                cheapest = select_unpredictable(costs[place] < cheapest.0, (costs[place], at), cheapest);
            }
            places.swap(reached, cheapest.1);
            let place = places[reached];
            if holders[place] == NOBODY {
                break place;
            }
            (man, from, reached) = (holders[place].into(), place as u8, reached + 1);
            so_far = costs[place] - distances[man * count + place] - prices[place];
        };
        places[..reached].iter().for_each(|&held| prices[held] += costs[place] - costs[held]);
        while before[place] != NOBODY {
            (holders[place], place) = (holders[usize::from(before[place])], before[place].into());
        }
        holders[place] = newcomer as u8;
    }
    holders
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

#[cfg(test)]
mod tests {
    use pathfinding::{kuhn_munkres::kuhn_munkres_min, matrix::Matrix};
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn the_total_is_the_least_that_another_solver_finds(
            pairs in prop::collection::vec(((0..12, 0..12), (0..20, 0..9)), 1..=MOST_SOLVED_EXACTLY),
        ) {
            let (men, places): (Vec<Tile>, Vec<Tile>) =
                pairs.into_iter().map(|(man, place)| (Tile::new(man.0, man.1), Tile::new(place.0, place.1))).unzip();
            let mut chosen = assign(&men, &places);
            let total: i64 = men.iter().zip(&chosen).map(|(&man, &place)| distance(man, places[place])).sum();
            let all = Matrix::from_fn(men.len(), men.len(), |(man, place)| distance(men[man], places[place]));
            prop_assert_eq!(total, kuhn_munkres_min(&all).0);
            chosen.sort_unstable();
            prop_assert!(chosen.into_iter().eq(0..men.len()));
        }
    }
}
