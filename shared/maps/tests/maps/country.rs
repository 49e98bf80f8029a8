use std::collections::BTreeSet;

use ares_maps::{GenerateError, Generation, generate};
use ares_model::{Ground, Regions, Side, Terrain, Tile};
use proptest::prelude::*;

use crate::{assert_one_region, flawless, ranks, seeded};

fn usual(seed: u64) -> Generation {
    Generation::suiting(None, None, seed)
}

#[test]
fn country_has_hills_a_river_roads_woods_and_a_village_between_two_full_armies() {
    for seed in 0..4 {
        let scenario = flawless(generate(&usual(seed)).unwrap());
        let ground = scenario.ground();
        for terrain in [Terrain::Water, Terrain::Bridge, Terrain::Road, Terrain::Forest, Terrain::Rough] {
            assert!(ground.tiles().any(|tile| ground.terrain(tile) == terrain), "no {terrain:?} from {seed}");
        }
        assert!(ground.tiles().any(|tile| ground.elevation(tile) > 8.0));
        let kinds: BTreeSet<_> = ground.obstacles().iter().map(|obstacle| obstacle.kind).collect();
        assert!(kinds.len() >= 18, "{kinds:?}");

        let told = |side| scenario.army(side).unwrap().intel[0].tile;
        let village = scenario.objectives()[0].tile;
        assert!(told(Side::Blue).x < village.x && village.x < told(Side::Red).x);
        assert!((130.0..150.0).contains(&told(Side::Red).distance(told(Side::Blue))));
        assert_eq!([Side::Red, Side::Blue].map(|side| ranks(&scenario, side)), [[1, 5, 10, 130]; 2]);
    }
}

#[test]
fn roads_and_bridges_alone_lead_from_the_west_edge_to_the_east_edge() {
    for seed in 0..6 {
        let scenario = flawless(generate(&usual(seed)).unwrap());
        let mut roads = Ground::new(300, 300);
        for tile in roads.tiles() {
            if !matches!(scenario.ground().terrain(tile), Terrain::Road | Terrain::Bridge) {
                roads.set_terrain(tile, Terrain::Rock);
            }
        }
        let regions = Regions::new(&roads, 1.0);
        let at_edge = |x| (0..300).filter_map(|y| regions.region(roads.index(Tile::new(x, y)))).collect();
        assert!(!BTreeSet::is_disjoint(&at_edge(0), &at_edge(299)), "seed {seed}");
    }
}

#[test]
fn a_seed_gives_one_map_and_another_seed_another() {
    let ground = |seed| flawless(generate(&Generation::new(64, 30, seed)).unwrap()).ground().clone();
    assert_eq!(generate(&usual(3)).unwrap(), generate(&usual(3)).unwrap());
    assert_ne!(ground(3), ground(4));
}

#[test]
fn a_size_or_a_number_of_units_that_is_left_out_suits_the_other() {
    assert_eq!(Generation::suiting(None, None, 0), Generation::default());
    assert_eq!(Generation::suiting(Some(32), None, 0).units, 16);
    assert_eq!(Generation::suiting(None, Some(10_000), 0).size, 800);
}

#[test]
fn sizes_past_the_limits_are_refused() {
    for size in [i32::MIN, 0, 15, 4097, i32::MAX] {
        assert!(matches!(generate(&Generation::suiting(Some(size), None, 0)), Err(GenerateError::Size(_))));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_size_and_seed_give_armies_that_can_meet(size in 16..130, units in 2..100_usize, seed: u64) {
        let scenario = flawless(generate(&Generation::new(size, units, seed)).unwrap());
        assert_eq!(scenario.units().len(), units);
        assert_one_region(&scenario);
    }
}
