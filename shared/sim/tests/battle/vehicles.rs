//! Vehicles, their passengers, and bridges that are blown.

use std::{path::Path, sync::Arc};

use ares_command::{Happening, Hazard};
use ares_model::{Document, Scenario, Side, Terrain, Tile, Turn};
use ares_sim::{Battle, Dump};

use crate::{
    is,
    missions::squad,
    waking::fight_both_ways,
    watch::{Watched, watch},
};

/// 160 by 30 tiles, each as `terrain` draws it.
pub fn country(terrain: impl Fn(i32, i32) -> char, contents: &str, settings: &[&str]) -> Arc<Scenario> {
    let rows: String = (0..30)
        .map(|y| format!("<row>{}</row>", (0..160).map(|x| terrain(x, y)).collect::<String>()))
        .collect();
    let xml = format!(
        r#"<ares version="1"><scenario id="v" width="160" height="30"><terrain>{rows}</terrain>{contents}</scenario></ares>"#
    );
    let mut document = Document::parse("v.xml", xml.as_bytes()).unwrap();
    settings.iter().for_each(|setting| document.apply(None, &setting.parse().unwrap()).unwrap());
    document.compile().into_game().unwrap_or_else(|problems| panic!("{problems}")).scenario(None).unwrap()
}

pub fn army(side: &str, extra: &str, squads: &str) -> String {
    format!(
        r#"<army side="{side}" facing="{}" {extra}>{squads}</army>"#,
        if side == "red" { 90 } else { 270 }
    )
}

pub const EAST: &str = r#"<order kind="move" x="150" y="15"/>"#;
pub const STAY: &str = r#"<order kind="hold"/>"#;

pub fn road(_: i32, y: i32) -> char {
    if (14..=16).contains(&y) { '=' } else { '.' }
}

/// How far east one of that kind gets.
fn reach(kind: &str, terrain: impl Fn(i32, i32) -> char, obstacles: &str, turns: u32) -> i32 {
    let red = army("red", "", &squad("v", (5, 15), 0, &format!(r#"kind="{kind}""#), EAST));
    watch(country(terrain, &(obstacles.to_owned() + &red), &[]), 0, turns).unit("v").stance().tile.x
}

#[test]
fn each_drive_is_stopped_by_its_own_ground() {
    let belt = |depth: i32, symbol: char| {
        move |x: i32, _: i32| if (60..60 + depth).contains(&x) { symbol } else { '.' }
    };
    let line = |kind: &str, gap: i32| -> String {
        (gap..30).map(|y| format!(r#"<obstacle kind="{kind}" x="60" y="{y}"/>"#)).collect()
    };
    let crosses = |terrain: &dyn Fn(i32, i32) -> char, obstacles: &str| {
        ["rifleman", "truck", "tank", "gunship"].map(|kind| reach(kind, terrain, obstacles, 1200) > 140)
    };
    assert_eq!(crosses(&belt(2, '*'), ""), [true, false, true, true]);
    assert_eq!(crosses(&belt(5, '*'), ""), [true, false, false, true]);
    assert_eq!(crosses(&belt(3, '~'), ""), [false, false, false, true]);
    assert_eq!(crosses(&belt(0, '.'), &line("wire", 0)), [false, false, true, true]);
    assert_eq!(crosses(&belt(0, '.'), &line("wall", 1)), [true, false, false, true]);
    assert_eq!(crosses(&belt(0, '.'), &line("wall", 2)), [true; 4]);
}

#[test]
fn wheels_gain_most_by_a_road_and_gather_speed() {
    let gain = |kind| (reach(kind, road, "", 130) - 5) as f32 / (reach(kind, |_, _| '.', "", 130) - 5) as f32;
    let gains = ["rifleman", "tank", "truck"].map(gain);
    assert!(gains.is_sorted() && gains[2] > 2.0, "{gains:?}");
    let [start, later, last] = [20, 80, 100].map(|turns| reach("truck", road, "", turns));
    assert!(start - 5 < last - later - 3, "{start} {later} {last}");
}

#[test]
fn rifles_do_nothing_to_a_tank_and_a_rocket_does_most_from_the_side() {
    let health = |kind: &str, facing: i32| {
        let tank = squad("t", (20, 15), 0, &format!(r#"kind="tank" range="0" facing="{facing}""#), STAY);
        let blue = squad("b", (32, 15), 0, &format!(r#"kind="{kind}""#), STAY);
        let settings = [
            "t.health=1000",
            "weapon.cannon.ammo=0",
            "weapon.rocket.ammo=1",
            "weapon.rocket.accuracy=1",
            "rules.range-falloff=0",
        ];
        let watched = watch(
            country(|_, _| '.', &(army("red", "", &tank) + &army("blue", "", &blue)), &settings),
            1,
            200,
        );
        1000.0 - watched.unit("t").health()
    };
    let [rifle, front, side] = [health("rifleman", 90), health("anti-tank", 90), health("anti-tank", 0)];
    assert!(rifle == 0.0 && front > 0.0 && (front / side - 0.55).abs() < 0.01, "{rifle} {front} {side}");
}

/// Eight men and their truck, with this order.
fn motorised(order: &str) -> String {
    let men = squad("r", (5, 10), 7, "", order)
        .replace("</captain>", r#"<grunt id="truck" x="9" y="15" kind="truck"/></captain>"#);
    army("red", "", &men)
}

#[test]
fn a_squad_rides_a_long_way_and_walks_a_short_one() {
    let ride = watch(country(road, &motorised(EAST), &[]), 0, 330);
    assert!(
        ride.battle
            .units()
            .all(|man| man.aboard().is_none() && man.stance().tile.is_within(8.0, Tile::new(150, 15)))
    );
    assert_eq!((ride.count(is!(Boarded)), ride.count(is!(Alighted))), (8, 8));
    let walk = watch(country(road, &motorised(r#"<order kind="move" x="35" y="15"/>"#), &[]), 0, 330);
    let too_few_seats = watch(country(road, &motorised(EAST), &["truck.seats=7"]), 0, 330);
    assert_eq!((walk.count(is!(Boarded)), too_few_seats.count(is!(Boarded))), (0, 0));
}

#[test]
fn they_get_down_short_of_an_enemy_whom_they_know_of() {
    let red = motorised(r#"<order kind="attack" x="150" y="15"/>"#)
        .replace("<captain", r#"<intel x="150" y="15" strength="3"/><captain"#);
    let mut battle =
        Battle::new(country(road, &(red + &army("blue", "", &squad("b", (150, 14), 2, "", STAY))), &[]), 0);
    let mut furthest = 0;
    for _ in 0..400 {
        battle.step();
        furthest = battle
            .units()
            .filter(|man| man.aboard().is_some())
            .fold(furthest, |x, man| x.max(man.stance().tile.x));
    }
    assert!((90..126).contains(&furthest), "{furthest}");
}

#[test]
fn passengers_share_their_vehicles_fate() {
    let ambushed = |deaths: &str| {
        let blue = army(
            "blue",
            "",
            r#"<mines x="80" y="15" radius="4" density="1"/><captain id="b" x="159" y="0" range="0" speed="0" sight="1"/>"#,
        );
        let watched = watch(
            country(road, &(motorised(EAST) + &blue), &["truck.health=10", "weapon.mine.blast=0.5", deaths]),
            0,
            200,
        );
        let wrecked = watched.unit("truck").died().unwrap();
        assert!(watched.battle.units().all(|man| man.aboard().is_none()));
        watched.battle.units().filter(|man| man.died() == Some(wrecked)).count()
    };
    assert_eq!([ambushed("rules.wreck-deaths=0"), ambushed("rules.wreck-deaths=1")], [1, 9]);
}

/// Red marches east over a river with two bridges, of which blue is to blow the near one.
fn two_bridges(settings: &[&str]) -> Arc<Scenario> {
    let river = |x, y| match (x, y) {
        (120..124, 1..4 | 14..17) => '+',
        (120..124, _) => '~',
        _ => road(x, y),
    };
    let orders = r#"<order kind="demolish" x="122" y="15"/><order kind="move" x="159" y="29"/>"#;
    let blue = army("blue", "", &squad("b", (128, 15), 2, r#"kind="engineer" range="0""#, orders));
    let unarmed =
        ["red.range=0", "blue.range=0", "weapon.grenade.ammo=0", "red.morale=1", "rules.bridge-work=2"];
    country(river, &(motorised(EAST) + &blue), &[&unarmed, settings].concat())
}

fn news_of_the_bridge(watched: &Watched) -> Vec<Tile> {
    let is_red = |unit| watched.battle.unit(unit).start().side == Side::Red;
    let found = watched.events.iter().filter(|event| is_red(event.unit));
    found
        .filter_map(|event| {
            if let Happening::Found { what: Hazard::Bridge, tile, .. } = event.what {
                Some(tile)
            } else {
                None
            }
        })
        .collect()
}

#[test]
fn a_blown_bridge_is_news_only_to_those_who_see_it_and_they_go_round() {
    let [early, intact] = [&[][..], &["b.clear-time=0"]].map(|settings| watch(two_bridges(settings), 0, 110));
    assert_eq!(
        [&early, &intact].map(|it| it.battle.world().map().ground().terrain(Tile::new(121, 15))),
        [Terrain::Water, Terrain::Bridge]
    );
    assert!(early.unit("r").mind() == intact.unit("r").mind() && news_of_the_bridge(&early).is_empty());
    assert_eq!(intact.count(is!(Failed)), 1, "he has no engineer");

    let late = watch(two_bridges(&[]), 0, 700);
    assert!(news_of_the_bridge(&late).contains(&Tile::new(120, 14)));
    assert!(late.unit("r").stance().tile.x > 130 && late.battle.losses(Side::Blue) == 0);
}

#[test]
fn a_ride_to_a_blown_bridge_is_fair_and_goes_on_alike_from_a_dump_and_with_all_awake() {
    fight_both_ways(two_bridges(&[]), 2, 600);
    let mut battle = Battle::new(two_bridges(&[]), 2);
    assert!(battle.clone().check_fairness(Turn(300)).iter().all(|trial| trial.leak.is_none()));
    battle.run_until(Turn(100));
    assert!(battle.units().any(|man| man.aboard().is_some()) && battle.world().blown_bridges().len() == 1);
    let mut xml = Vec::new();
    battle.write_dump(&mut xml).unwrap();
    let mut resumed = Dump::read(Path::new("dump.xml"), &xml[..]).unwrap().battle;

    [&mut battle, &mut resumed].into_iter().for_each(|battle| battle.run_until(Turn(600)));
    assert_eq!(resumed.hash(), battle.hash());
}

#[test]
fn a_howitzer_brings_a_bridge_down_and_a_mortar_does_not() {
    let blown = |kind: &str| {
        let river = |x, y| {
            if !(58..66).contains(&x) {
                '.'
            } else if (11..20).contains(&y) {
                '+'
            } else {
                '~'
            }
        };
        let gun = squad(
            "g",
            (10, 15),
            0,
            &format!(r#"kind="{kind}""#),
            r#"<order kind="bombard" x="62" y="15" until="1500"/>"#,
        );
        let watched = watch(country(river, &army("red", "", &gun), &[]), 0, 1500);
        assert!(watched.count(is!(Burst)) > 10);
        watched.battle.world().blown_bridges().len()
    };
    assert_eq!([blown("howitzer"), blown("mortar")], [1, 0]);
}

#[test]
fn two_columns_keep_their_distance_and_pass_each_other_on_a_bridge() {
    let river = |x, y| match (x, y) {
        (78..83, 14..17) => '+',
        (78..83, _) => '~',
        _ => road(x, y),
    };
    let column = |id: &str, x: i32, goal: i32| {
        let tanks: String = (1..4)
            .map(|n| format!(r#"<grunt id="{id}-{n}" x="{}" y="15" kind="tank"/>"#, x + 3 * n))
            .collect();
        format!(
            r#"<captain id="{id}" x="{x}" y="15" kind="tank"><order kind="move" x="{goal}" y="15"/>{tanks}</captain>"#
        )
    };
    let both =
        format!(r#"<colonel id="k" x="0" y="0">{}{}</colonel>"#, column("w", 20, 140), column("e", 130, 20));
    let watched = watch(country(river, &army("red", "", &both), &[]), 0, 900);
    assert!(watched.squad_tiles("w").iter().all(|tile| tile.x > 125), "{:?}", watched.squad_tiles("w"));
    assert!(watched.squad_tiles("e").iter().all(|tile| tile.x < 35), "{:?}", watched.squad_tiles("e"));
    let parked = watched.squad_tiles("w");
    assert!(parked.iter().all(|a| parked.iter().all(|b| a == b || a.steps_to(*b) > 1)), "{parked:?}");
}

#[test]
fn a_tank_beyond_fences_that_men_cannot_cross_keeps_with_its_squad() {
    let orders = r#"<order kind="move" x="30" y="15"/><order kind="move" x="2" y="15"/>"#;
    let tank = r#"<grunt id="tank" x="45" y="15" kind="tank"/></captain>"#;
    let men = squad("r", (5, 10), 3, "", orders).replace("</captain>", tank);
    let fences =
        (31..40).flat_map(|x| (0..30).map(move |y| format!(r#"<obstacle kind="fence" x="{x}" y="{y}"/>"#)));
    let red = army("red", "", &men);
    let watched = watch(country(|_, _| '.', &(fences.collect::<String>() + &red), &[]), 0, 700);
    assert!(watched.unit("tank").stance().tile.x < 10, "{}", watched.unit("tank").stance().tile);
}

#[test]
fn a_tank_does_not_stop_on_a_fence_from_which_its_squad_could_plan_no_way() {
    let fence: String = (5..25).map(|y| format!(r#"<obstacle kind="fence" x="30" y="{y}"/>"#)).collect();
    for y in 12..16 {
        let tank = format!(
            r#"<captain id="t" x="10" y="{y}" kind="tank"><order kind="move" x="31" y="{y}"/><order kind="move" x="29" y="20"/><order kind="move" x="5" y="20"/><grunt id="m" x="9" y="3"/></captain>"#
        );
        let watched = watch(country(|_, _| '.', &(fence.clone() + &army("red", "", &tank)), &[]), 0, 900);
        assert!(watched.count(is!(Failed)) == 0 && watched.unit("t").stance().tile.x < 10, "{y}");
    }
}
