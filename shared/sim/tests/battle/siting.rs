//! Where men stand, and the ways that they take.

use ares_model::{Bearing, Element, Ground, Obstacle, ObstacleKind, Terrain, Tile};

use crate::{
    is,
    scenes::{army, order, scenario, squad, unit},
    watch::watch,
};

fn with(kind: ObstacleKind, tiles: impl IntoIterator<Item = (i32, i32)>) -> Ground {
    let mut ground = Ground::new(90, 50);
    tiles
        .into_iter()
        .for_each(|(x, y)| _ = ground.add_obstacle(Obstacle::new(kind, Tile::new(x, y), Bearing::default())));
    ground
}

fn far_enemy() -> Element {
    army("blue", 270, unit("captain", "b", Tile::new(88, 2)).with("speed", 0).with("range", 0))
}

#[test]
fn defenders_line_a_wall_on_the_side_away_from_the_enemy() {
    for (facing, behind) in [(90, 22), (270, 24)] {
        let ground = with(ObstacleKind::Sandbags, (20..31).map(|y| (23, y)));
        let red = army(
            "red",
            90,
            squad("r", Tile::new(10, 25), 90, 7).with_children([order(
                "defend",
                Tile::new(23 + (behind - 23) * 2, 25),
            )
            .with("facing", facing)]),
        );
        let tiles = watch(scenario(&ground, [red, far_enemy()], &[]), 0, 300).squad_tiles("r");
        assert!(tiles.iter().filter(|tile| tile.x == behind).count() >= 6, "{tiles:?}");
    }
}

#[test]
fn defenders_do_not_scatter_to_cover_far_ahead_and_far_behind() {
    for (facing, cover) in
        [(90, [(36, 24), (36, 27), (24, 23), (24, 26)]), (270, [(24, 24), (24, 27), (37, 23), (37, 26)])]
    {
        let post = order("defend", Tile::new(30, 25)).with("facing", facing);
        let men =
            squad("r", Tile::new(30, 25), facing, 9).with("defend-formation", "line").with_children([post]);
        let field =
            scenario(&with(ObstacleKind::Sandbags, cover), [army("red", facing, men), far_enemy()], &[]);
        let tiles = watch(field, 0, 200).squad_tiles("r");
        let depths = || tiles[1..].iter().map(|tile| tile.x);
        assert!(depths().max().unwrap() - depths().min().unwrap() <= 5, "{tiles:?}");
    }
}

#[test]
fn a_gun_stays_at_the_wall_where_it_was_put() {
    let gun = unit("grunt", "gun", Tile::new(22, 31)).with("kind", "gunner");
    let red = army(
        "red",
        90,
        squad("r", Tile::new(18, 25), 90, 7).with_children([order("defend", Tile::new(18, 25)), gun]),
    );
    let watched = watch(scenario(&with(ObstacleKind::Sandbags, [(23, 31)]), [red, far_enemy()], &[]), 0, 900);
    assert_eq!(watched.unit("gun").record().steps, 0);
}

#[test]
fn a_captain_keeps_behind_his_men() {
    let red = army(
        "red",
        90,
        squad("r", Tile::new(10, 25), 90, 7)
            .with("move-formation", "line")
            .with_children([order("attack", Tile::new(60, 25))]),
    );
    let tiles = watch(scenario(&Ground::new(90, 50), [red, far_enemy()], &[]), 0, 120).squad_tiles("r");
    assert!(tiles[0].x > 20 && tiles[1..].iter().all(|man| man.x > tiles[0].x), "{tiles:?}");
}

#[test]
fn men_who_stop_to_fire_go_to_cover_that_is_near() {
    let in_cover = |setting| {
        let mut ground = Ground::new(90, 50);
        (0..50)
            .step_by(3)
            .for_each(|y| (47..53).for_each(|x| ground.set_terrain(Tile::new(x, y), Terrain::Rough)));
        let red = army(
            "red",
            90,
            squad("r", Tile::new(20, 25), 90, 7)
                .with("tactics", "frontal")
                .with_children([order("attack", Tile::new(60, 25))]),
        );
        let blue = army("blue", 270, unit("captain", "b", Tile::new(60, 25)))
            .with("speed", 0)
            .with("range", 0)
            .with("health", 1e6);
        let tiles = watch(scenario(&ground, [red, blue], &[setting]), 0, 300).squad_tiles("r");
        tiles.into_iter().filter(|&tile| ground.terrain(tile) == Terrain::Rough).count()
    };
    assert!(in_cover("doctrine.cover-within=4") >= 7 && in_cover("doctrine.cover-within=0") <= 5);
}

#[test]
fn a_march_goes_round_a_known_field_of_fire() {
    let shots = |wariness| {
        let red = army(
            "red",
            90,
            squad("r", Tile::new(5, 36), 90, 5).with_children([order("move", Tile::new(85, 36))]),
        )
        .with("sight", 40)
        .with("range", 0);
        let blue = army(
            "blue",
            270,
            squad("b", Tile::new(45, 44), 270, 3).with_children([Element::new("order").with("kind", "hold")]),
        )
        .with("fov", 360);
        watch(scenario(&Ground::new(90, 50), [red, blue], &[wariness]), 0, 700).count(is!(Fired))
    };
    let (wary, careless) = (shots("doctrine.wariness=3"), shots("doctrine.wariness=0"));
    assert!(careless > 15 && wary < careless / 3, "{wary} and {careless}");
}

#[test]
fn a_squad_does_not_go_out_of_its_way_for_one_man_in_the_open() {
    let furthest_aside = |grunts: i32, enemies: i32, wariness| {
        let marching =
            squad("r", Tile::new(5, 36), 90, grunts).with_children([order("move", Tile::new(85, 36))]);
        let red = army("red", 90, marching).with("sight", 40).with("accuracy", 0);
        let standing = squad("b", Tile::new(45, 44), 270, enemies - 1)
            .with_children([Element::new("order").with("kind", "hold")]);
        let blue = army("blue", 270, standing).with("accuracy", 0);
        let watched =
            watch(scenario(&Ground::new(90, 50), [red, blue], &["rules.dig-time=60000", wariness]), 0, 700);
        watched.squad_tracks("r")[0].iter().map(|tile| (tile.y - 36).abs()).max().unwrap()
    };
    let detour = |grunts, enemies| {
        furthest_aside(grunts, enemies, "doctrine.wariness=3")
            - furthest_aside(grunts, enemies, "doctrine.wariness=0")
    };
    let detours = [detour(5, 1), detour(5, 4), detour(1, 1)];
    assert!(detours[0] == 0 && detours[1] > 3 && detours[2] > 3, "{detours:?}");
}

#[test]
fn men_in_a_pillbox_see_out_and_are_hard_to_hit() {
    let chances = |ground: &Ground| {
        let man = |side: &str, facing, x| {
            army(side, facing, unit("captain", &side[..1], Tile::new(x, 25))).with("speed", 0)
        };
        let watched = watch(scenario(ground, [man("red", 90, 20), man("blue", 270, 31)], &[]), 0, 0);
        [("r", "b"), ("b", "r")].map(|(from, at)| watched.battle.hit_chance(watched.id(from), watched.id(at)))
    };
    let (open, boxed) = (chances(&Ground::new(90, 50)), chances(&with(ObstacleKind::Pillbox, [(30, 25)])));
    assert!((boxed[0] - open[0] / 4.0).abs() < 1e-6 && boxed[1] == open[1], "{open:?} {boxed:?}");
}
