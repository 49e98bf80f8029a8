//! What officers and men make of guns, aircraft, armor and bridges.

use std::sync::Arc;

use ares_command::{Hazard, Motive};
use ares_model::{Scenario, Side, Tile, Turn};
use ares_sim::Battle;

use crate::{
    is,
    missions::squad,
    vehicles::{STAY, army, country, road},
    waking::fight_both_ways,
    watch::watch,
};

/// A gun shells a house, which one blue man faces and another is far from.
fn shelled_house(kind: &str) -> Arc<Scenario> {
    let gun = squad(
        "g",
        (10, 15),
        0,
        &format!(r#"kind="{kind}""#),
        r#"<order kind="bombard" x="62" y="15" until="1500"/>"#,
    );
    let blue = army("blue", r#"range="0""#, &squad("b", (80, 15), 0, "", STAY));
    country(
        |_, _| '.',
        &format!(r#"<obstacle kind="house" x="61" y="14"/>{}{blue}"#, army("red", "", &gun)),
        &[],
    )
}

#[test]
fn a_howitzer_leaves_rubble_which_is_known_by_sight_and_a_mortar_does_not() {
    let [heavy, light] = ["howitzer", "mortar"].map(|kind| watch(shelled_house(kind), 0, 900));
    assert_eq!([&heavy, &light].map(|it| it.battle.world().razed().len()), [1, 0]);
    assert_eq!(
        [&heavy, &light].map(|it| it.battle.world().map().ground().is_passable(Tile::new(62, 15))),
        [true, false]
    );
    let noticed = |id| heavy.turns(id, is!(Found, what: Hazard::Rubble)).len();
    assert_eq!([noticed("b"), noticed("g")], [1, 0]);
    fight_both_ways(shelled_house("howitzer"), 0, 900);
    assert!(
        Battle::new(shelled_house("howitzer"), 0)
            .check_fairness(Turn(600))
            .iter()
            .all(|trial| trial.leak.is_none())
    );
}

#[test]
fn an_air_strike_comes_half_a_minute_after_the_call() {
    let caller =
        squad("a", (10, 15), 0, r#"kind="air-controller""#, r#"<order kind="bombard" x="120" y="15"/>"#);
    let watched = watch(country(|_, _| '.', &army("red", "", &caller), &[]), 0, 400);
    assert_eq!(watched.turns("a", is!(Burst))[0] - watched.turns("a", is!(FiredOn))[0], 300);
}

#[test]
fn a_defender_blows_a_bridge_that_only_the_enemy_needs() {
    let blown = |objective: i32, settings: &[&str]| {
        let river = |x, y| match (x, y) {
            (100..104, 14..17) => '+',
            (100..104, _) => '~',
            _ => road(x, y),
        };
        let red = army("red", r#"range="0""#, &squad("r", (80, 10), 6, r#"speed="0""#, STAY));
        let blue = army(
            "blue",
            r#"goal="hold-ground" range="0" sight="50""#,
            &squad("b", (112, 13), 3, "", r#"<order kind="defend" x="112" y="15"/>"#)
                .replace(r#"id="b-3""#, r#"id="b-3" kind="engineer""#),
        );
        let places =
            format!(r#"<objective x="112" y="15" radius="5"/><objective x="{objective}" y="5" radius="3"/>"#);
        let watched = watch(country(river, &(places + &red + &blue), settings), 0, 700);
        (
            watched.count(is!(Undertook, motive: Motive::Denial)) > 0,
            watched.battle.world().blown_bridges().len(),
        )
    };
    assert_eq!(blown(130, &[]), (true, 1));
    assert_eq!(blown(60, &[]), (false, 0), "his own side needs it");
    assert_eq!(blown(130, &["doctrine.worth-blowing=0"]), (false, 0));
}

#[test]
fn guns_that_are_sent_forward_stay_in_the_rear_and_fire_on_what_others_see() {
    let guns = squad("g", (4, 20), 0, r#"kind="howitzer""#, "");
    let brigade = format!(
        r#"<colonel id="k" x="2" y="2"><order kind="attack" x="150" y="15"/>{}{guns}</colonel>"#,
        squad("r", (100, 10), 3, r#"kind="scout""#, STAY)
    );
    let blue = army("blue", r#"range="0" speed="0""#, &squad("b", (140, 10), 7, "", STAY));
    let watched = watch(country(|_, _| '.', &(army("red", "", &brigade) + &blue), &[]), 0, 900);
    assert!(watched.unit("g").stance().tile.x < 40 && watched.turns("g", is!(Sighted)).is_empty());
    assert!(watched.battle.losses(Side::Blue) > 0 && !watched.turns("g", is!(FiredOn)).is_empty());
}

#[test]
fn an_anti_tank_man_lets_a_tank_come_close_unless_it_shows_its_flank() {
    let first_shot = |start: (i32, i32), goal: (i32, i32)| {
        let order = format!(r#"<order kind="move" x="{}" y="{}"/>"#, goal.0, goal.1);
        let red = army("red", "", &squad("t", start, 0, r#"kind="tank" range="0""#, &order));
        let blue = army("blue", "", &squad("b", (60, 15), 0, r#"kind="anti-tank" fov="360""#, STAY));
        let mut battle = Battle::new(country(|_, _| '.', &(red + &blue), &["weapon.cannon.ammo=0"]), 0);
        while battle.shots_fired() == 0 && battle.outcome().is_none() {
            battle.step();
        }
        battle.units().next().unwrap().stance().tile.distance(Tile::new(60, 15))
    };
    let [head_on, passing] = [first_shot((10, 15), (100, 15)), first_shot((10, 2), (100, 2))];
    assert!(head_on + 3.0 < passing && passing < 25.0, "{head_on} {passing}");
}

#[test]
fn riflemen_who_are_sent_at_a_tank_keep_out_of_its_reach() {
    let tank = squad("b", (110, 15), 0, r#"kind="tank" speed="0" range="0" sight="1""#, STAY);
    let nearest = |armor: &str| {
        let attack = r#"<order kind="attack" x="110" y="15"/>"#;
        let red = army("red", r#"knowledge="all" aggressiveness="1""#, &squad("r", (20, 10), 7, "", attack));
        let scenario = country(|_, _| '.', &(red + &army("blue", "", &tank)), &[armor, "b.health=10000"]);
        let battle = watch(scenario, 0, 900).battle;
        let men = battle.units().filter(|man| man.start().side == Side::Red);
        men.map(|man| man.stance().tile.distance(Tile::new(110, 15))).fold(f32::MAX, f32::min)
    };
    let [proof, thin] = ["b.armor=1", "b.armor=0"].map(nearest);
    assert!(thin < 20.0 && proof > 36.0, "{thin} {proof}");
}

#[test]
fn in_an_army_with_armor_the_rockets_are_kept_behind_a_massed_assault() {
    // How near the anti-tank men come to an enemy who does not fall.
    let distance = |escort: &str| {
        let brigade = |id: &str, y: i32| {
            let men = squad(id, (30, y), 8, "", "")
                .replace(&format!(r#"id="{id}-3""#), &format!(r#"id="{id}-3" kind="anti-tank""#))
                .replace(&format!(r#"id="{id}-8""#), &format!(r#"id="{id}-8" kind="{escort}" range="0""#));
            format!(r#"<colonel id="k{id}" x="25" y="{y}">{men}</colonel>"#)
        };
        let general =
            format!(r#"<general id="g" x="20" y="15">{}{}</general>"#, brigade("a", 3), brigade("c", 16));
        let red = army("red", r#"knowledge="all" aggressiveness="1""#, &general);
        let blue = army(
            "blue",
            r#"dug-in="1" health="10000" accuracy="0" morale="1""#,
            &squad("b", (110, 10), 7, "", STAY),
        );
        let scenario = country(|_, _| '.', &(red + &blue), &["weapon.rocket.range=12"]);
        let (mut battle, mut nearest) = (Battle::new(scenario, 0), f32::MAX);
        while battle.turn().0 < 2500 && battle.outcome().is_none() {
            battle.step();
            let places = |is: fn(&ares_model::Unit) -> bool| {
                battle.units().filter(move |man| is(man.start())).map(|man| man.stance().tile)
            };
            for man in places(|man| man.outfit.kind.as_deref() == Some("anti-tank")) {
                nearest =
                    places(|man| man.side == Side::Blue).map(|it| it.distance(man)).fold(nearest, f32::min);
            }
        }
        nearest
    };
    let [with_armor, without] = ["carrier", "rifleman"].map(distance);
    assert!(with_armor > without + 3.0, "{with_armor} {without}");
}

#[test]
fn tanks_that_meet_inside_their_guns_least_range_draw_apart_and_fight_it_out() {
    let tank = |side: &str, x: i32, goal: i32| {
        let order = format!(r#"<order kind="attack" x="{goal}" y="15"/>"#);
        army(side, "", &squad(&side[..1], (x, 15), 0, r#"kind="tank""#, &order))
    };
    let scenario = country(|_, _| '.', &(tank("red", 60, 62) + &tank("blue", 62, 60)), &[]);
    assert!((0..5).all(|seed| watch(scenario.clone(), seed, 1500).battle.outcome().is_some()));
}

#[test]
fn an_anti_tank_man_stalks_two_tanks_that_stand_together_but_not_one_with_a_man_beside_it() {
    let goes_in = |comrade: &str| {
        let blind = |id, y, kind| squad(id, (90, y), 0, &format!(r#"kind="{kind}" sight="1""#), STAY);
        let blue = format!(
            r#"<colonel id="k" x="158" y="2" sight="1"><order kind="hold"/>{}{}</colonel>"#,
            blind("t", 14, "tank"),
            blind("u", 17, comrade)
        );
        let post = r#"<order kind="defend" x="60" y="15"/>"#;
        let red = army("red", "", &squad("r", (60, 15), 0, r#"kind="anti-tank" sight="40""#, post));
        let scenario = country(|_, _| '.', &(red + &army("blue", "", &blue)), &["doctrine.retreat-below=0"]);
        !watch(scenario, 0, 300).turns("r", is!(FiredOn)).is_empty()
    };
    assert_eq!(["tank", "rifleman"].map(goes_in), [true, false]);
}
