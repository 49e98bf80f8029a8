use std::sync::Arc;

use ares_maps::{ArmyError, armies};
use ares_model::{Ground, Rank, Scenario, Side, Terrain, Tile};
use proptest::prelude::*;

use crate::{assert_one_region, flawless, ranks, seeded};

fn manned(ground: &Ground, units: usize, seed: u64) -> Arc<Scenario> {
    flawless(ground.to_scenario("field").with_children(armies(ground, units, seed).unwrap()))
}

#[test]
fn every_rank_is_filled_from_four_men_up() {
    let ground = Ground::new(200, 200);
    let red = |units| ranks(&manned(&ground, units, 0), Side::Red);
    assert_eq!(red(2), [0, 0, 1, 0]);
    assert_eq!(red(6), [0, 0, 1, 2]);
    assert_eq!(red(8), [1, 1, 1, 1]);
    assert_eq!(red(4000), [1, 11, 138, 1850]);
}

#[test]
fn armies_start_out_of_sight_and_know_where_the_other_is() {
    let scenario = manned(&Ground::new(256, 256), 292, 1);
    let of = |side| scenario.units().iter().filter(move |unit| unit.side == side);
    assert!(of(Side::Red).all(|red| of(Side::Blue).all(|blue| red.tile.distance(blue.tile) > 60.0)));
    for side in [Side::Red, Side::Blue] {
        let enemy = Tile::centre_of(of(side.enemy()).map(|unit| (unit.tile, 1))).unwrap();
        assert!(scenario.army(side).unwrap().intel[0].tile.distance(enemy) < 10.0);
    }
    let mut grunts = of(Side::Red).filter(|unit| unit.rank == Rank::Grunt);
    assert!(grunts.all(|grunt| grunt.tile.distance(scenario.unit(grunt.commander.unwrap()).tile) < 10.0));
}

#[test]
fn the_largest_region_can_be_filled_to_its_last_tile_and_no_further() {
    let ground = Ground::from_drawing("..~.... ..~.#.. ..~....");
    assert!(manned(&ground, 11, 0).units().iter().all(|unit| unit.tile.x > 2));
    assert!(matches!(armies(&ground, 12, 0), Err(ArmyError::NoRoom { units: 12, tiles: 11 })));
    assert!(matches!(armies(&Ground::from_drawing("~#"), 2, 0), Err(ArmyError::NoRoom { tiles: 0, .. })));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn broken_ground_gets_armies_that_can_meet(
        rocks in prop::collection::vec((0..40, 0..25), 0..450),
        units in 2..400_usize,
        seed: u64,
    ) {
        let mut ground = Ground::new(40, 25);
        rocks.into_iter().for_each(|(x, y)| ground.set_terrain(Tile::new(x, y), Terrain::Rock));
        let units = match armies(&ground, units, seed) {
            Err(ArmyError::NoRoom { tiles, .. }) => tiles,
            _ => units,
        };
        let scenario = manned(&ground, units, seed);
        assert_eq!(scenario.units().len(), units);
        assert_one_region(&scenario);
    }
}
