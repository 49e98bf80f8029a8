//! Kinds of stupidity that a squad must not show.

use ares_command::Happening;
use ares_model::{Element, Ground, OrderKind, Side, Tile};

use crate::{
    is,
    scenes::{army, order, scenario, squad, unit},
    watch::watch,
};

fn hold() -> Element {
    Element::new("order").with("kind", "hold")
}

#[test]
fn men_who_are_shot_at_from_out_of_sight_or_range_say_so_and_deal_with_it() {
    for (tiles, seed) in [(21, 0), (31, 1), (45, 2)] {
        let post = Tile::new(20, 20);
        let red = army("red", 90, squad("r", post, 90, 7).with_children([order("defend", post)]));
        let marksman =
            unit("captain", "b", post.offset(tiles, 3)).with("sight", 50).with("range", 50).with("speed", 0);
        let watched =
            watch(scenario(&Ground::new(90, 40), [red, army("blue", 270, marksman)], &[]), seed, 1500);
        assert!(watched.count(is!(Suspected)) > 0);
        assert!(
            watched.battle.alive(Side::Red) >= 4 && watched.battle.alive(Side::Blue) == 0,
            "from {tiles} tiles"
        );
    }
}

#[test]
fn a_retreat_goes_away_from_every_known_enemy() {
    let red = army("red", 90, squad("r", Tile::new(50, 50), 90, 4)).with("fov", 360);
    let squads = [("east", Tile::new(70, 50)), ("west", Tile::new(28, 44))]
        .map(|(id, tile)| squad(id, tile, 270, 12).with_children([hold()]));
    let blue = army("blue", 270, unit("colonel", "k", Tile::new(99, 0)).with_children(squads))
        .with("fov", 360)
        .with("range", 24);
    let watched = watch(
        scenario(
            &Ground::new(100, 100),
            [red, blue],
            &["blue.accuracy=0.3", "red.health=120", "blue.lag=1000"],
        ),
        0,
        150,
    );
    assert!(watched.choices("r").contains(&"retreat"));
    let tile = watched.events.iter().find_map(|event| match event.what {
        Happening::Ordered { order: OrderKind::Retreat, tile, .. } => Some(tile),
        _ => None,
    });
    let tile = tile.unwrap();
    assert!((tile.y - 50).abs() > 15 && tile.x > 35, "{tile}");
}

#[test]
fn men_who_cannot_get_away_do_not_try() {
    let retreats = |speed| {
        let red = army(
            "red",
            90,
            squad("r", Tile::new(60, 20), 90, 4).with_children([order("defend", Tile::new(60, 20))]),
        )
        .with("speed", speed);
        let blue = army(
            "blue",
            270,
            squad("b", Tile::new(110, 20), 270, 12)
                .with("tactics", "frontal")
                .with_children([order("attack", Tile::new(60, 20))]),
        );
        watch(scenario(&Ground::new(120, 40), [red, blue], &[]), 0, 400).choices("r").contains(&"retreat")
    };
    assert!(retreats(0.25) && !retreats(0.1));
}

#[test]
fn a_captain_who_cannot_win_or_leave_his_neighbour_pins_the_enemy() {
    let squads = [("r", 14), ("s", 26)].map(|(id, y)| {
        squad(id, Tile::new(10, y), 90, 4).with_children([order("attack", Tile::new(60, 20))])
    });
    let red = army("red", 90, unit("colonel", "k", Tile::new(2, 20)).with_children(squads));
    let blue =
        army("blue", 270, squad("b", Tile::new(60, 20), 270, 17).with_children([hold()])).with("dug-in", 1);
    let watched = watch(scenario(&Ground::new(80, 40), [red, blue], &[]), 0, 700);
    let choices = [watched.choices("r"), watched.choices("s")].concat();
    assert!(
        choices.contains(&"pin") && choices.iter().all(|choice| ["pin", "hold", "retreat"].contains(choice)),
        "{choices:?}"
    );
}

#[test]
fn a_patrol_takes_up_its_whole_round_after_a_fight() {
    let home = Tile::new(8, 10);
    let red = army("red", 90, squad("r", home, 90, 9).with_children([order("patrol", Tile::new(80, 10))]));
    let picket = unit("captain", "b", Tile::new(50, 20));
    let blue =
        army("blue", 270, unit("colonel", "k", Tile::new(5, 69)).with("range", 0).with_children([picket]))
            .with("speed", 0);
    let watched = watch(scenario(&Ground::new(90, 70), [red, blue], &[]), 0, 1500);
    assert!(
        !watched.unit("b").is_alive()
            && watched.squad_tracks("r")[0][500..].iter().any(|tile| tile.is_within(6.0, home))
    );
}

#[test]
fn an_enemy_anywhere_in_a_wide_objective_is_found_and_driven_out() {
    for intruder in [Tile::new(95, 60), Tile::new(40, 28), Tile::new(60, 84)] {
        let objective = Element::new("objective").at(Tile::new(60, 60)).with("radius", 42);
        let red = army("red", 90, squad("r", Tile::new(58, 60), 90, 11)).with("goal", "hold-ground");
        let blue = army("blue", 0, squad("b", intruder, 0, 1).with_children([hold()]));
        let watched = watch(scenario(&Ground::new(120, 120), [objective, red, blue], &[]), 0, 4000);
        let is_inside = |id| {
            watched.unit(id).is_alive()
                && watched.battle.scenario().objectives()[0].contains(watched.unit(id).stance().tile)
        };
        assert!(!is_inside("b") && !is_inside("b-1"), "at {intruder}");
    }
}

#[test]
fn unarmed_men_keep_back() {
    let red = army(
        "red",
        90,
        squad("r", Tile::new(10, 20), 90, 9)
            .with("tactics", "frontal")
            .with_children([order("attack", Tile::new(60, 20))]),
    );
    let blue = army("blue", 270, squad("b", Tile::new(60, 20), 270, 2).with_children([hold()]))
        .with("health", 1000)
        .with("accuracy", 0.05)
        .with("morale", 1);
    let watched = watch(scenario(&Ground::new(80, 40), [red, blue], &["r-1.range=0"]), 0, 300);
    assert!(watched.unit("r-1").stance().tile.x < 44 && watched.unit("r-2").stance().tile.x > 46);
}
