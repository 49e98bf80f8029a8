//! Squads over ground, on many maps of each kind.

use std::collections::BTreeSet;

use ares_model::{Bearing, Element, Ground, Terrain, Tile};

use crate::{
    is,
    scenes::{Dice, army, country, order, scenario, squad, unit},
    watch::{Watched, watch},
};

const FORMATIONS: [&str; 6] = ["line", "column", "wedge", "vee", "box", "ring"];

fn walled(width: i32, height: i32, is_rock: impl Fn(Tile) -> bool) -> Ground {
    let mut ground = Ground::new(width, height);
    ground.tiles().filter(|&tile| is_rock(tile)).for_each(|tile| ground.set_terrain(tile, Terrain::Rock));
    ground
}

/// A squad with a formation that depends on the seed; every seventh has none.
fn marching(id: &str, from: Tile, to: Tile, grunts: i32, seed: u64) -> Element {
    let squad =
        squad(id, from, if to.x > from.x { 90 } else { 270 }, grunts).with_children([order("move", to)]);
    FORMATIONS
        .get(seed as usize % 7)
        .into_iter()
        .fold(squad, |squad, formation| squad.with("move-formation", formation))
}

fn march(ground: &Ground, top: Element, seed: u64, turns: u32) -> Watched {
    watch(
        scenario(ground, [army("red", 90, top).with("speed", [0.25, 0.5, 1.0][seed as usize % 3])], &[]),
        seed,
        turns,
    )
}

fn assert_formed_up(watched: &Watched, captain: &str, goal: Tile, seed: u64) {
    let tiles = watched.squad_tiles(captain);
    assert!(tiles.iter().all(|tile| tile.is_within(6.0, goal)), "seed {seed}: {tiles:?} are not at {goal}");
}

#[test]
fn a_squad_takes_one_gap_together_and_forms_up_beyond_it() {
    for seed in 0..70 {
        let mut dice = Dice::new(seed);
        let (apart, wide, thick) = (dice.between(2, 12), dice.between(0, 2), dice.between(0, 2));
        let is_gap = |y: i32| (apart..=apart + wide).contains(&(y - 30).abs());
        let ground = walled(60, 60, |tile| (30..=30 + thick).contains(&tile.x) && !is_gap(tile.y));
        let (from, goal) =
            (Tile::new(dice.between(8, 22), dice.between(28, 32)), Tile::new(52, dice.between(26, 34)));
        let watched = march(&ground, marching("a", from, goal, dice.between(4, 19), seed), seed, 1200);
        let crossings = watched.squad_tracks("a").into_iter().flatten().filter(|tile| tile.x == 30);
        assert_eq!(crossings.map(|tile| tile.y > 30).collect::<BTreeSet<_>>().len(), 1, "seed {seed}");
        assert_formed_up(&watched, "a", goal, seed);
    }
}

#[test]
fn squads_that_meet_in_a_corridor_get_past_each_other() {
    for seed in 0..70 {
        let mut dice = Dice::new(seed);
        let (length, row) = (dice.between(1, 24), dice.between(6, 14));
        let ground = walled(64, 21, |tile| (20..20 + length).contains(&tile.x) && tile.y != row);
        let (west, east) = (Tile::new(dice.between(6, 14), 10), Tile::new(dice.between(50, 57), 10));
        let squads = [
            marching("a", west, east, dice.between(1, 16), seed),
            marching("b", east, west, dice.between(1, 16), seed / 2),
        ];
        let watched = march(&ground, unit("colonel", "k", Tile::new(1, 1)).with_children(squads), seed, 1500);
        assert_formed_up(&watched, "a", east, seed);
        assert_formed_up(&watched, "b", west, seed);
        assert!(watched.turns("k", is!(Ordered)).is_empty(), "an officer with no order gives none");
        assert_eq!(watched.unit("k").stance().tile, Tile::new(1, 1));
    }
}

#[test]
fn a_squad_gets_past_friends_who_stand_in_a_gap() {
    for seed in 0..21 {
        let ground = walled(50, 21, |tile| (22..27).contains(&tile.x) && tile.y != 10);
        let guards = squad("b", Tile::new(10, 17), 90, 9).with_children([order("defend", Tile::new(24, 10))]);
        let mut late = marching("a", Tile::new(8, 6), Tile::new(42, 10), 9, seed);
        late.nodes_mut().last_mut().and_then(|node| node.element_mut()).unwrap().set("at-turn", 150);
        let watched =
            march(&ground, unit("colonel", "k", Tile::new(1, 1)).with_children([late, guards]), seed, 1200);
        assert_formed_up(&watched, "a", Tile::new(42, 10), seed);
        assert_formed_up(&watched, "b", Tile::new(24, 10), seed);
    }
}

#[test]
fn a_goal_that_is_walled_in_fails_once_and_is_approached() {
    for seed in 0..14 {
        let mut dice = Dice::new(seed);
        let (goal, radius) = (Tile::new(dice.between(35, 48), dice.between(12, 28)), dice.between(1, 7));
        let ground = walled(60, 40, |tile| tile.steps_to(goal) == radius);
        let watched = march(&ground, marching("a", Tile::new(10, 20), goal, 13, seed), seed, 700);
        assert_eq!(watched.count(is!(Failed)), 1, "seed {seed}");
        assert!(
            watched
                .squad_tiles("a")
                .iter()
                .all(|tile| (radius + 1..radius + 8).contains(&tile.steps_to(goal))),
            "seed {seed}"
        );
    }
}

#[test]
fn nobody_sees_shoots_or_walks_through_rocks_that_touch_at_their_corners() {
    for seed in 0..10 {
        let mut dice = Dice::new(seed);
        let is_falling = seed % 2 == 0;
        let turned = |x: i32, y| Tile::new(if is_falling { x } else { 29 - x }, y);
        let ground = walled(30, 30, |tile| tile == turned(tile.y, tile.y));
        let (red, blue) = (
            turned(dice.between(4, 9), dice.between(17, 24)),
            turned(dice.between(19, 24), dice.between(4, 9)),
        );
        let side = |side: &str, from, to| {
            army(side, 0, squad(&side[..1], from, 0, 4).with_children([order("attack", to)])).with("fov", 360)
        };
        let watched =
            watch(scenario(&ground, [side("red", red, blue), side("blue", blue, red)], &[]), seed, 400);
        assert_eq!(watched.count(is!(Sighted)) + watched.count(is!(Fired)), 0, "seed {seed}");
        assert_eq!(watched.count(is!(Failed)), 2, "seed {seed}");
    }
}

#[test]
fn a_squad_goes_round_one_side_of_a_steep_hill() {
    for seed in 0..28 {
        let mut dice = Dice::new(seed);
        let (top, radius, mut ground) =
            (Tile::new(30, dice.between(22, 26)), dice.between(8, 13) as f32, Ground::new(62, 49));
        ground
            .tiles()
            .for_each(|tile| ground.set_elevation(tile, 1.2 * (radius - tile.distance(top)).max(0.0)));
        let watched = march(&ground, marching("a", Tile::new(6, 24), Tile::new(55, 24), 13, seed), seed, 900);
        let tiles = || watched.squad_tracks("a").into_iter().flatten();
        assert!(tiles().all(|&tile| ground.elevation(tile) < 0.6 * radius), "seed {seed}");
        assert_eq!(
            tiles().filter(|tile| tile.x == top.x).map(|tile| tile.y > top.y).collect::<BTreeSet<_>>().len(),
            1,
            "seed {seed}"
        );
        assert_formed_up(&watched, "a", Tile::new(55, 24), seed);
    }
}

#[test]
fn a_ridge_hides_men_whom_flat_ground_shows() {
    for seed in 0..10 {
        let mut dice = Dice::new(seed);
        let (crest, red, blue) =
            (dice.between(11, 18), Tile::new(4, dice.between(0, 8)), Tile::new(25, dice.between(0, 8)));
        for height in [0, dice.between(2, 6)] {
            let mut ground = Ground::new(30, 9);
            ground
                .tiles()
                .for_each(|tile| ground.set_elevation(tile, (height - (tile.x - crest).abs()).max(0) as f32));
            let side = |side: &str, tile| {
                army(side, 0, unit("captain", &side[..1], tile))
                    .with("fov", 360)
                    .with("sight", 28)
                    .with("speed", 0)
            };
            let watched = watch(scenario(&ground, [side("red", red), side("blue", blue)], &[]), seed, 20);
            assert_eq!(watched.count(is!(Sighted)), if height == 0 { 2 } else { 0 }, "seed {seed}");
        }
    }
}

#[test]
fn a_squad_crosses_broken_country_together() {
    for seed in 0..42 {
        let ground = country(100, 50, 16, &mut Dice::new(seed));
        let watched =
            march(&ground, marching("a", Tile::new(10, 25), Tile::new(91, 25), 13, seed), seed, 1500);
        assert_formed_up(&watched, "a", Tile::new(91, 25), seed);
        let tracks = watched.squad_tracks("a");
        let widest = (0..tracks[0].len())
            .flat_map(|turn| tracks.iter().map(move |track| track[turn]).map(move |tile| (turn, tile)));
        assert!(widest.into_iter().all(|(turn, tile)| tile.is_within(21.0, tracks[0][turn])), "seed {seed}");
    }
}

/// How far the men reach along and across a heading.
fn extent(tiles: &[Tile], heading: i32) -> (i32, i32) {
    let span =
        |of: fn(&Tile) -> i32| tiles.iter().map(of).max().unwrap() - tiles.iter().map(of).min().unwrap();
    if heading == 90 {
        (span(|tile| tile.x), span(|tile| tile.y))
    } else {
        (span(|tile| tile.y), span(|tile| tile.x))
    }
}

#[test]
fn a_line_wheels_and_then_stands_in_its_defend_formation() {
    let route = order("move", Tile::new(60, 70)).with_children([Element::new("point").at(Tile::new(60, 15))]);
    let squad = squad("a", Tile::new(8, 15), 90, 8)
        .with("move-formation", "line")
        .with("defend-formation", "column")
        .with_children([route]);
    let mut watched = watch(scenario(&Ground::new(80, 80), [army("red", 90, squad)], &[]), 0, 150);
    assert!(matches!(extent(&watched.squad_tiles("a"), 90), (0..=1, 8)), "{:?}", watched.squad_tiles("a"));
    watched.go_on(280);
    assert!(matches!(extent(&watched.squad_tiles("a"), 180), (0..=1, 8)), "{:?}", watched.squad_tiles("a"));
    watched.go_on(300);
    assert!(
        matches!(extent(&watched.squad_tiles("a"), 180), (4..=8, 0..=2)),
        "{:?}",
        watched.squad_tiles("a")
    );
    assert_eq!(watched.unit("a-3").stance().facing, Bearing::new(180));
}

#[test]
fn a_squad_waits_for_a_straggler() {
    let squad = squad("a", Tile::new(30, 10), 90, 4)
        .with_children([unit("grunt", "a-late", Tile::new(2, 10)), order("move", Tile::new(150, 10))]);
    let watched = watch(scenario(&Ground::new(160, 20), [army("red", 90, squad)], &[]), 0, 260);
    assert!(watched.unit("a").stance().tile.x > 50);
    assert!(watched.unit("a-late").stance().tile.is_within(7.0, watched.unit("a").stance().tile));
}

#[test]
fn a_squad_keeps_to_its_slowest_man_however_fast_its_fastest() {
    let squad = squad("a", Tile::new(10, 10), 90, 6).with_children([order("move", Tile::new(150, 10))]);
    let watched = watch(
        scenario(&Ground::new(160, 20), [army("red", 90, squad)], &["a.speed=1", "a-2.speed=0.1"]),
        0,
        400,
    );
    assert!(
        watched.squad_tiles("a").iter().all(|tile| (40..50).contains(&tile.x)),
        "{:?}",
        watched.squad_tiles("a")
    );
}

#[test]
fn a_man_covers_ground_at_his_speed_and_that_of_the_ground() {
    for (row, factor) in [(".", 1.0), ("=", 1.25), (":", 0.6), ("*", 0.7)] {
        let captain = unit("captain", "a", Tile::new(0, 0)).with_children([order("move", Tile::new(199, 0))]);
        let watched =
            watch(scenario(&Ground::from_drawing(&row.repeat(200)), [army("red", 90, captain)], &[]), 0, 400);
        // A march keeps a tenth of its speed in hand.
        assert!(
            (watched.unit("a").stance().tile.x as f32 - 400.0 * 0.25 * 0.9 * factor).abs() < 2.5,
            "{row}"
        );
    }
}
