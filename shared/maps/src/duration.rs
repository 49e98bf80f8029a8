use ares_model::{Element, Ground};

/// The default turn limit suits a map of this many tiles.
const USUAL_TILES: usize = 300 * 300;
const USUAL_TURNS: usize = 6000;
const MOST_TURNS: usize = 100_000;

/// A scenario on this ground. A large map gets more turns, for finding the last of the enemy takes as long as
/// there is ground to search.
pub(crate) fn timed_scenario(ground: &Ground, id: &str) -> Element {
    let (scenario, turns) = (ground.to_scenario(id), ground.tile_count() / (USUAL_TILES / USUAL_TURNS));
    if turns > USUAL_TURNS {
        scenario.with("turn-limit", turns.next_multiple_of(1000).min(MOST_TURNS))
    } else {
        scenario
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_turn_limit_grows_with_the_map_past_the_usual_size() {
        let limit =
            |side| timed_scenario(&Ground::new(side, side), "map").get("turn-limit").map(str::to_owned);
        assert_eq!([300, 512, 2000].map(limit), [None, Some("18000".into()), Some("100000".into())]);
    }
}
