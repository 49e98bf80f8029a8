use super::*;

/// Whether the line between two centres touches a tile's square, edges and corners included.
fn touches(a: Tile, b: Tile, tile: Tile) -> bool {
    let (east, south) = (b.x - a.x, b.y - a.y);
    let aside = east * (tile.y - a.y) - south * (tile.x - a.x);
    (a.x.min(b.x)..=a.x.max(b.x)).contains(&tile.x)
        && (a.y.min(b.y)..=a.y.max(b.y)).contains(&tile.y)
        && 2 * aside.abs() <= east.abs() + south.abs()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn rock_hides_exactly_when_the_line_touches_it(
        rocks in vec(any_tile(), 0..60), pairs in vec((any_tile(), any_tile()), 200),
    ) {
        let mut ground = Ground::new(WIDTH, HEIGHT);
        rocks.iter().for_each(|&rock| ground.set_terrain(rock, Terrain::Rock));
        let map = map_of(ground);
        for (a, b) in pairs {
            prop_assert_eq!(map.sees(a, b), !rocks.iter().any(|&rock| rock != a && rock != b && touches(a, b, rock)));
        }
    }

    #[test]
    fn gentle_ground_hides_exactly_where_it_is_above_the_line(
        bumps in vec((any_tile(), -6..8), 0..40), heights in [1..8, 1..8], looks in vec((any_tile(), -9..10, -9..10), 600),
    ) {
        // Quarters of a metre add up exactly.
        let (mut ground, mut rules, metres) = (Ground::new(WIDTH, HEIGHT), Rules::default(), |quarters| quarters as f32 / 4.0);
        bumps.iter().for_each(|&(tile, quarters)| ground.set_elevation(tile, metres(quarters)));
        [rules.eye_height, rules.target_height] = heights.map(metres);
        let map = Map::new(ground.clone().into(), &rules);
        for (a, b) in looks.into_iter().map(|(a, east, south)| (a, ground.clamp(a.offset(east, south)))) {
            let (eye, mark) = (ground.elevation(a) + rules.eye_height, ground.elevation(b) + rules.target_height);
            let is_above = |tile: Tile| {
                let along = (tile.x - a.x) * (b.x - a.x) + (tile.y - a.y) * (b.y - a.y);
                (ground.elevation(tile) - eye) * a.distance_squared(b) as f32 > (mark - eye) * along as f32
            };
            let is_hidden = ground.tiles().any(|tile| touches(a, b, tile) && tile != a && tile != b && is_above(tile));
            prop_assert_eq!(map.sees(a, b), !is_hidden, "{} to {}", a, b);
        }
    }

    #[test]
    fn a_patch_has_what_each_line_gives_however_often_and_on_whatever_map_it_is_asked_for(
        maps in [any_map(), any_map()], eyes in vec(any_tile(), 3),
        asked in vec((-15..50, -15..50, 0.0_f32..50.0), 30),
    ) {
        for (number, &(x, y, radius)) in asked.iter().enumerate() {
            let (map, eye, middle) = (&maps[number % 2], eyes[number % 3], Tile::new(x, y));
            let (seen, mut tiles) = (map.seen_in(eye, ares_terrain::Patch::within(middle, radius, eye)), Vec::new());
            seen.each(|row, column| tiles.push(seen.tile(row, column)));
            let square = (-6..=6).flat_map(|south| (-6..=6).map(move |east| middle.offset(east, south)));
            prop_assert_eq!(tiles, Vec::from_iter(square.filter(|&it| it.is_within(radius, eye) && map.sees(eye, it))));
        }
    }

    #[test]
    fn who_sees_is_seen(map in any_map(), pairs in vec((any_tile(), any_tile()), 200)) {
        for (a, b) in pairs {
            prop_assert_eq!(map.sees(a, b), map.sees(b, a));
        }
    }
}

fn sees_end_to_end(ground: &Ground) -> bool {
    map_of(ground.clone()).sees(Tile::new(0, 0), Tile::new(ground.width() - 1, ground.height() - 1))
}

#[test]
fn a_wall_hides_up_to_its_height() {
    let mut ground = Ground::new(9, 1);
    put(&mut ground, ObstacleKind::LowWall, 4, 0);
    assert!(sees_end_to_end(&ground));
    put(&mut ground, ObstacleKind::Wall, 4, 0);
    assert!(!sees_end_to_end(&ground));
    ground.set_elevation(Tile::new(0, 0), 2.0);
    assert!(sees_end_to_end(&ground));
}

#[test]
fn a_ridge_hides_once_it_is_above_the_eye() {
    let mut ground = Ground::new(9, 1);
    ground.set_elevation(Tile::new(4, 0), 1.5);
    assert!(sees_end_to_end(&ground));
    ground.set_elevation(Tile::new(4, 0), 1.7);
    assert!(!sees_end_to_end(&ground));
}

#[test]
fn forest_hides_by_its_depth_in_any_direction_but_not_from_above() {
    assert!(sees_end_to_end(&Ground::from_drawing("***.***")));
    let mut deep = Ground::from_drawing(".*****.");
    assert!(!sees_end_to_end(&deep));
    deep.set_elevation(Tile::new(0, 0), 20.0);
    assert!(sees_end_to_end(&deep));
    assert!(sees_end_to_end(&Ground::from_drawing(&"**** ".repeat(4))));
    assert!(!sees_end_to_end(&Ground::from_drawing(&"***** ".repeat(5))));
}

#[test]
fn an_obstacle_covers_only_from_its_side() {
    let mut ground = Ground::from_drawing("....... .*..... .......");
    put(&mut ground, ObstacleKind::Sandbags, 2, 1);
    let map = map_of(ground);
    let (in_forest, in_the_open) = (Tile::new(1, 1), Tile::new(3, 1));
    assert_eq!(map.cover(in_the_open, Tile::new(0, 0)), 0.6);
    assert_eq!(map.cover(in_the_open, Tile::new(6, 1)), 0.0);
    assert_eq!(map.cover(in_the_open, Tile::new(2, 9)), 0.0);
    assert_eq!(map.cover(in_forest, Tile::new(0, 1)), 0.35);
    assert!((map.cover(in_forest, Tile::new(6, 1)) - 0.74).abs() < 1e-6);
}

#[test]
fn what_a_horizon_hides_no_line_reaches() {
    let cases = (any_map(), vec((any_tile(), any_tile(), 0..7, 0..7), 400));
    let hidden = std::cell::Cell::new(0);
    let outcome = proptest::test_runner::TestRunner::new(seeded(150)).run(&cases, |(map, questions)| {
        let mut horizon = ares_terrain::Horizon::default();
        for look in questions.chunks(20) {
            let from = look[0].0;
            horizon.look_from(from);
            for &(_, first, width, height) in look {
                prop_assert_eq!(horizon.sees(first, &map), map.sees(from, first));
                let last = map.ground().clamp(first.offset(width, height));
                let tiles =
                    || (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Tile::new(x, y)));
                let highest = tiles().map(|tile| map.ground().elevation(tile)).fold(f32::MIN, f32::max);
                if horizon.hides([first, last], highest, &map) {
                    hidden.set(hidden.get() + 1);
                    prop_assert!(tiles().all(|tile| !map.sees(from, tile)), "{from} to {first} and {last}");
                }
            }
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(hidden.get() > 3000, "only {} were hidden", hidden.get());
}

/// Rolling hills with woods and rocks, large enough for lines of several hundred tiles.
fn wide_country(forest_depth: f32) -> Map {
    let mut ground = Ground::new(700, 530);
    for tile in ground.tiles() {
        let wave = |east: f32, south: f32| (tile.x as f32 * east + tile.y as f32 * south).sin();
        ground.set_elevation(tile, 9.0 * wave(0.011, 0.004) + 6.0 * wave(-0.006, 0.017) + wave(0.07, 0.05));
        if (tile.x * 31 + tile.y * tile.y * 17) % 1999 == 0 {
            ground.set_terrain(tile, Terrain::Rock);
        } else if wave(0.09, 0.02) + wave(-0.03, 0.08) + wave(0.013, 0.029) > 2.3 {
            ground.set_terrain(tile, Terrain::Forest);
        }
    }
    let mut rules = Rules::default();
    rules.forest_depth = forest_depth;
    Map::new(ground.into(), &rules)
}

#[test]
fn far_off_a_horizon_sees_just_what_each_line_does() {
    let maps = [0.0, 4.0, 40.0].map(wide_country);
    let anywhere = || (0..700, 0..530).prop_map(|(x, y)| Tile::new(x, y));
    let (seen, hidden) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    let horizon = std::cell::RefCell::new(ares_terrain::Horizon::default());
    let cases = (0..maps.len(), anywhere(), vec(anywhere(), 60));
    let outcome = proptest::test_runner::TestRunner::new(seeded(200)).run(&cases, |(map, from, squads)| {
        let (map, horizon) = (&maps[map], &mut *horizon.borrow_mut());
        horizon.look_from(from);
        for first in squads {
            let last = map.ground().clamp(first.offset(2, 2));
            let tiles = || (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Tile::new(x, y)));
            let highest = tiles().map(|tile| map.ground().elevation(tile)).fold(f32::MIN, f32::max);
            let is_hidden = horizon.hides([first, last], highest, map);
            hidden.set(hidden.get() + u32::from(is_hidden));
            for tile in tiles() {
                let sees = map.sees(from, tile);
                seen.set(seen.get() + u32::from(sees && from.steps_to(tile) > 256));
                prop_assert!(horizon.sees(tile, map) == sees && !(sees && is_hidden), "{from} to {tile}");
            }
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(seen.get() > 1000 && hidden.get() > 5000, "{seen:?} seen and {hidden:?} hidden");
}

#[test]
fn a_patch_is_within_a_radius_however_far_off() {
    for tiles in [100, 118, 121, 127, 400, 4000] {
        let (middle, radius, mut within) = (Tile::new(tiles, tiles), tiles as f32 * 1.414, Vec::new());
        let patch = ares_terrain::Patch::within(middle, radius, Tile::default());
        patch.each(|row, column| within.push(patch.tile(row, column)));
        let square = (-6..=6).flat_map(|south| (-6..=6).map(move |east| middle.offset(east, south)));
        assert_eq!(within, Vec::from_iter(square.filter(|it| it.is_within(radius, Tile::default()))));
    }
}
