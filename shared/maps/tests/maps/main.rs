mod armies;
mod country;

use std::sync::Arc;

use ares_model::{Element, Rank, Scenario, Side};

/// Compiles a scenario that must have neither an error nor a warning.
fn flawless(scenario: Element) -> Arc<Scenario> {
    let game =
        ares_maps::game_file(scenario).compile().into_game().unwrap_or_else(|errors| panic!("{errors}"));
    assert!(game.warnings().is_empty(), "{}", game.warnings());
    game.scenario(None).unwrap()
}

/// Generals, Colonels, Captains and Grunts.
fn ranks(scenario: &Scenario, side: Side) -> [usize; 4] {
    let count = |rank| scenario.units().iter().filter(|unit| unit.side == side && unit.rank == rank).count();
    [Rank::General, Rank::Colonel, Rank::Captain, Rank::Grunt].map(count)
}

fn assert_one_region(scenario: &Scenario) {
    let region = |tile| scenario.regions().region(scenario.ground().index(tile));
    let first = region(scenario.units()[0].tile);
    assert!(first.is_some() && scenario.units().iter().all(|unit| region(unit.tile) == first));
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
