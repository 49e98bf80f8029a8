//! How a General fights: scouts, lines, envelopments, lures and the hunt for the last man.

use std::sync::Arc;

use ares_command::{Closure, Happening, Method, OperationPhase, Posture};
use ares_model::{Element, Ground, Scenario, Side, Tile};
use ares_sim::Battle;

use crate::{
    is,
    scenes::{army, order, scenario, squad, unit},
    watch::{Watched, watch},
};

/// Three brigades of two squads, in a line from north to south. The General is `r` or `b`.
fn host(side: &str, x: i32, orders: impl Fn(Tile) -> Option<Element>) -> Element {
    let (id, (facing, back)) = (&side[..1], if side == "red" { (90, -1) } else { (270, 1) });
    let brigade = |y: i32| {
        let squads = [y - 5, y + 5].map(|y| {
            squad(&format!("{id}c{y}"), Tile::new(x, y), facing, 9).with_children(orders(Tile::new(x, y)))
        });
        unit("colonel", &format!("{id}k{y}"), Tile::new(x + 6 * back, y)).with_children(squads)
    };
    army(
        side,
        facing,
        unit("general", id, Tile::new(x + 10 * back, 90)).with_children([70, 90, 110].map(brigade)),
    )
}

/// Red thinks, and blue does not: it digs in where it stands, or else it charges.
pub fn field(blue_x: i32, digs_in: bool, settings: &[&str]) -> Arc<Scenario> {
    let intel = |x| Element::new("intel").at(Tile::new(x, 90)).with("strength", 64);
    let red = host("red", 30, |_| None).with_children([intel(blue_x)]);
    let blue = host("blue", blue_x, |tile| digs_in.then(|| order("defend", tile))).with_children([intel(30)]);
    let settings = [&["blue.search-depth=0", "blue.tactics=frontal", "red.doctrine=own"], settings].concat();
    scenario(&Ground::new(180, 180), [red, blue], &settings)
}

fn searches(watched: &Watched) -> impl Iterator<Item = (u32, &Method)> {
    watched.events.iter().filter(|event| event.unit == watched.id("r")).filter_map(|event| {
        match &event.what {
            Happening::Decided { reasoning, .. } if matches!(reasoning.method, Method::Search { .. }) => {
                Some((event.turn.0, &reasoning.method))
            }
            _ => None,
        }
    })
}

fn first_in(watched: &Watched, phase: OperationPhase) -> Option<u32> {
    let is_it =
        |method: &Method| matches!(method, Method::Search { operation: Some(it), .. } if it.phase == phase);
    searches(watched).find(|(_, method)| is_it(method)).map(|(turn, _)| turn)
}

fn has_won_cheaply(watched: &Watched) -> bool {
    watched.battle.outcome().is_some_and(|it| it.winner == Some(Side::Red))
        && watched.battle.alive(Side::Red) > 32
}

#[test]
fn he_waits_in_a_line_for_an_enemy_who_comes() {
    let watched = watch(field(130, false, &[]), 0, 4000);
    assert_eq!(watched.choices("r")[0], "defend");
    assert!(
        searches(&watched)
            .any(|(_, method)| matches!(method, Method::Search { posture: Posture::Coming, .. }))
    );
    assert_eq!(first_in(&watched, OperationPhase::Assembly), None);
    assert!(has_won_cheaply(&watched), "{} left", watched.battle.alive(Side::Red));
}

#[test]
fn he_scouts_an_enemy_who_waits_goes_round_him_and_attacks_with_everybody_at_once() {
    let watched = watch(field(130, true, &[]), 0, 6000);
    assert!(watched.count(is!(SentFor)) > 0);
    let is_at_an_end = |method: &Method| matches!(method, Method::Search { operation: Some(it), .. } if it.phase == OperationPhase::Assembly && it.target.y.abs_diff(90) > 15 && it.place.y.abs_diff(90) > 35);
    assert!(searches(&watched).any(|(_, method)| is_at_an_end(method)), "{:?}", watched.choices("r"));
    let [assembly, assault] =
        [OperationPhase::Assembly, OperationPhase::Assault].map(|it| first_in(&watched, it).unwrap());
    assert!(assembly < assault);
    let first_shot = |colonel: &str| {
        let (battle, colonel) = (&watched.battle, watched.id(colonel));
        let is_his = |man| {
            battle
                .scenario()
                .unit(man)
                .commander
                .is_some_and(|it| battle.scenario().unit(it).commander == Some(colonel))
        };
        watched
            .events
            .iter()
            .find(|it| it.turn.0 > assault && is!(Fired)(&it.what) && is_his(it.unit))
            .unwrap()
            .turn
            .0
    };
    let shots = ["rk70", "rk90", "rk110"].map(first_shot);
    assert!(shots.iter().max().unwrap() - shots.iter().min().unwrap() < 100, "{shots:?}");
    assert!(has_won_cheaply(&watched), "{} left", watched.battle.alive(Side::Red));
}

/// The tiles from where he first forms up to the enemy that he is to attack from there.
fn standoff(watched: &Watched) -> f32 {
    let standoff = |(_, method): (u32, &Method)| match method {
        Method::Search { operation: Some(it), .. } if it.phase == OperationPhase::Assembly => {
            Some(it.place.distance(it.target))
        }
        _ => None,
    };
    searches(watched)
        .find_map(standoff)
        .unwrap_or_else(|| panic!("he never forms up: {:?}", watched.choices("r")))
}

#[test]
fn keen_eyes_do_not_make_him_keep_further_off_or_fight_worse() {
    let [plain, keen] = ["red.sight=24", "red.sight=300"].map(|it| watch(field(130, true, &[it]), 0, 6000));
    assert!((standoff(&keen) - standoff(&plain)).abs() < 2.0, "{}", standoff(&keen));
    assert!(has_won_cheaply(&keen), "{} left", keen.battle.alive(Side::Red));
}

#[test]
fn at_night_his_men_fire_at_muzzle_flashes_from_further_than_they_could_see_a_man() {
    let mut battle = Battle::new(field(130, true, &["scenario.light=night"]), 0);
    let mut ranges = Vec::new();
    while battle.outcome().is_none() {
        battle.step();
        for shot in battle.shots().iter().filter(|shot| battle.world().side(shot.shooter) == Side::Red) {
            let [from, at] = [shot.shooter, shot.target].map(|man| battle.unit(man).stance().tile);
            ranges.push(from.distance(at));
        }
    }
    ranges.sort_by(f32::total_cmp);
    assert!(ranges[ranges.len() / 2] > 13.0, "{}", ranges[ranges.len() / 2]);
    assert_eq!(battle.outcome().and_then(|it| it.winner), Some(Side::Red));
}

#[test]
fn in_fog_he_forms_up_nearer_to_guns_and_has_no_fire_fight_with_them() {
    let guns = ["rc65", "rc85", "rc105", "bc65", "bc75", "bc85", "bc95", "bc105", "bc115"]
        .map(|squad| format!("{squad}-1.kind=gunner"));
    let [clear, fog] = ["scenario.weather=clear", "scenario.weather=fog"].map(|weather| {
        let settings = Vec::from_iter(guns.iter().map(String::as_str).chain([weather, "red.knowledge=all"]));
        watch(field(130, true, &settings), 0, 4000)
    });
    assert!(standoff(&fog) < standoff(&clear) - 8.0, "{} and {}", standoff(&fog), standoff(&clear));
    assert!(first_in(&clear, OperationPhase::FireFight).is_some());
    assert!(
        first_in(&fog, OperationPhase::FireFight).is_none()
            && first_in(&fog, OperationPhase::Assault).is_some()
    );
}

#[test]
fn once_he_has_found_their_camp_he_supposes_the_rumoured_men_there() {
    let (said, truly) = (Tile::new(170, 20), Tile::new(130, 90));
    let red = host("red", 80, |_| None).with_children([Element::new("intel").at(said).with("strength", 100)]);
    let blue = host("blue", truly.x, |tile| Some(order("defend", tile)));
    let settings = ["blue.search-depth=0", "blue.dug-in=1", "blue.sight=8", "red.sight=60"];
    let mut battle = Battle::new(scenario(&Ground::new(180, 180), [red, blue], &settings), 0);
    battle.run_until(ares_model::Turn(300));
    let general = battle.command().mind(battle.scenario().armies()[0].top);
    let rumour = general.groups().iter().find(|group| group.squad.is_none()).unwrap();
    assert!(rumour.men > 0 && rumour.tile().is_within(20.0, truly), "{rumour:?}");
}

#[test]
fn with_no_intel_he_does_not_scatter_his_army_to_hunt_an_enemy_whom_he_has_yet_to_meet() {
    let armies = [host("red", 30, |_| None), host("blue", 130, |_| None)];
    let watched = watch(scenario(&Ground::new(180, 180), armies, &[]), 0, 200);
    let scouts = watched.unit("r").mind().scouts().len();
    assert!(scouts <= 6, "{scouts} scouts");
}

#[test]
fn one_who_looks_one_move_ahead_does_not_go_round_and_says_so() {
    let watched = watch(field(130, true, &["r.search-depth=1"]), 0, 1500);
    assert_eq!(first_in(&watched, OperationPhase::Assembly), None);
    let says_so = |method: &Method| matches!(method, Method::Search { closed, .. } if closed.contains(&("envelop".into(), Closure::ShortSighted)));
    assert!(searches(&watched).all(|(_, method)| says_so(method)) && searches(&watched).count() > 0);
}

#[test]
fn he_goes_round_only_as_his_tactics_do() {
    // Red faces east, so his left is the north.
    let weighs = |tactics| {
        let watched = watch(field(130, true, &[tactics]), 0, 1000);
        let options =
            watched.events.iter().filter(|it| it.unit == watched.id("r")).flat_map(|it| match &it.what {
                Happening::Decided { options, .. } => &options[..],
                _ => &[],
            });
        let has = |side| options.clone().any(|it| it.name.starts_with(&format!("envelop from the {side}")));
        let says_why = |method: &Method| matches!(method, Method::Search { closed, .. } if closed.contains(&("envelop".into(), Closure::NoTactic)));
        (has("north"), has("south"), searches(&watched).any(|(_, method)| says_why(method)))
    };
    assert_eq!(weighs("r.tactics=left-hook"), (true, false, false));
    assert_eq!(weighs("r.tactics=right-hook"), (false, true, false));
    assert_eq!(weighs("r.tactics=frontal"), (false, false, true));
}

#[test]
fn in_an_assault_men_throw_smoke_at_fire_that_they_cannot_answer() {
    let watched =
        watch(field(130, true, &["red.kind=rifleman", "bc85.kind=gunner", "r.tactics=frontal"]), 0, 3000);
    let is_shot = |cause: &_| watched.events.iter().any(|it| it.id == *cause && is!(Fired)(&it.what));
    let mut thrown =
        watched.events.iter().filter(|it| is!(FiredOn)(&it.what) && it.causes.iter().any(is_shot));
    assert!(thrown.next().unwrap().turn.0 > first_in(&watched, OperationPhase::Assault).unwrap());
}

#[test]
fn a_doctrine_without_scouts_sends_none() {
    assert_eq!(watch(field(130, true, &["doctrine.own.scouts=0"]), 0, 200).count(is!(SentFor)), 0);
    let watched = watch(field(130, true, &["doctrine.own.scouts=2"]), 0, 200);
    assert_eq!(watched.unit("r").mind().scouts().len(), 2);
    assert_eq!(watched.battle.units().filter(|unit| unit.mind().is_scouting()).count(), 2);
}

#[test]
fn a_careful_general_tries_a_lure_first_and_a_bold_one_does_not() {
    let watched = |aggressiveness| watch(field(100, true, &[aggressiveness]), 0, 2000);
    let (careful, bold) = (watched("r.aggressiveness=0.1"), watched("r.aggressiveness=0.9"));
    assert!(first_in(&careful, OperationPhase::Lure).is_some(), "{:?}", careful.choices("r"));
    assert_eq!(first_in(&bold, OperationPhase::Lure), None);
    let sets_out = |it: &Watched| {
        [OperationPhase::Assembly, OperationPhase::Assault]
            .iter()
            .filter_map(|&phase| first_in(it, phase))
            .min()
    };
    assert!(
        sets_out(&bold).unwrap() + 300 < sets_out(&careful).unwrap_or(2000),
        "{:?} {:?} {:?}",
        sets_out(&bold),
        sets_out(&careful),
        careful.choices("r")
    );
}

#[test]
fn beaters_find_a_man_who_hides_in_a_corner() {
    let red = host("red", 30, |_| None)
        .with_children([Element::new("intel").at(Tile::new(90, 90)).with("strength", 1)]);
    let blue = army("blue", 0, unit("captain", "b", Tile::new(179, 179))).with("speed", 0).with("range", 0);
    let mut battle = Battle::new(scenario(&Ground::new(180, 180), [red, blue], &[]), 0);
    assert_eq!(battle.finish().winner, Some(Side::Red));
    assert!(battle.turn().0 < 2000, "{}", battle.turn());
}

#[test]
fn a_colonel_with_a_goal_of_his_own_pursues_it_and_gets_no_orders() {
    let objective = Tile::new(60, 20);
    let contents = [
        Element::new("objective").at(objective),
        host("red", 30, |_| None)
            .with_children([Element::new("intel").at(Tile::new(150, 90)).with("strength", 64)]),
        host("blue", 150, |tile| Some(order("defend", tile))).with("search-depth", 0),
    ];
    let watched = watch(scenario(&Ground::new(180, 180), contents, &["rk70.goal=hold-ground"]), 0, 500);
    assert!(watched.unit("rc65").stance().tile.is_within(12.0, objective));
    assert!(
        watched.turns("rk70", is!(Received)).is_empty() && !watched.turns("rk90", is!(Received)).is_empty()
    );
}

#[test]
fn a_general_whose_colonels_all_have_goals_leaves_the_battle_to_them() {
    let watched = watch(
        field(100, true, &["rk70.goal=destroy", "rk90.goal=destroy", "rk110.goal=kill-general"]),
        0,
        600,
    );
    assert!(watched.battle.shots_fired() > 0 && watched.turns("r", is!(Ordered)).is_empty());
}

#[test]
fn with_planning_time_a_captain_tries_more_and_starts_later() {
    let attack = |time: &str| {
        let red = army(
            "red",
            90,
            squad("a", Tile::new(20, 40), 90, 11).with_children([order("attack", Tile::new(43, 40))]),
        );
        let blue = army("blue", 270, squad("b", Tile::new(43, 40), 270, 3)).with("speed", 0);
        let watched = watch(
            scenario(&Ground::new(80, 80), [red, blue], &["red.doctrine=own", "red.tactics=left-hook", time]),
            0,
            400,
        );
        let options = watched.events.iter().find_map(|event| match &event.what {
            Happening::Decided { options, .. } if event.unit == watched.id("a") => {
                Some(options.iter().map(|it| it.name.to_string()).collect())
            }
            _ => None,
        });
        let decided = watched.turns("a", is!(Decided))[0] as usize;
        let moved = watched
            .squad_tracks("a")
            .iter()
            .filter(|track| track[decided + 24].steps_to(track[decided + 8]) > 2)
            .count();
        (options.unwrap_or_else(Vec::new), moved)
    };
    let [(hasty, hurried), (thorough, late)] =
        ["doctrine.own.planning-time=0", "doctrine.own.planning-time=40"].map(attack);
    assert!(
        !hasty.contains(&"left-hook, mirrored".to_owned())
            && thorough.contains(&"left-hook, mirrored".to_owned()),
        "{thorough:?}"
    );
    assert!(late < hurried, "{late} and {hurried}");
}

#[test]
fn a_colonel_has_his_foremost_squads_wait_for_the_rest() {
    let squads = [120, 70, 20].map(|x| squad(&format!("a{x}"), Tile::new(x, 30), 90, 5));
    let red = army("red", 90, unit("colonel", "k", Tile::new(5, 30)).with_children(squads));
    let red = red.with_children([Element::new("intel").at(Tile::new(160, 30)).with("strength", 10)]);
    let blue = army("blue", 270, squad("b", Tile::new(160, 30), 270, 9)).with("speed", 0);
    let mut watched = watch(scenario(&Ground::new(170, 60), [red, blue], &[]), 0, 0);
    while watched.battle.shots_fired() == 0 {
        watched.go_on(1);
    }
    let [first, last] = ["a120", "a20"].map(|captain| watched.unit(captain).stance().tile.x);
    assert!(first - last < 25, "{first} and {last}");
}

#[test]
fn told_to_hold_ground_he_takes_every_objective_however_strong_the_enemy_is_said_to_be() {
    let objective = |y| Element::new("objective").at(Tile::new(70, y));
    let red = host("red", 30, |_| None)
        .with_children([Element::new("intel").at(Tile::new(160, 90)).with("strength", 200)]);
    let contents =
        [objective(40), objective(140), red, host("blue", 160, |tile| Some(order("defend", tile)))];
    let settings = ["red.goal=hold-ground", "blue.search-depth=0", "scenario.turn-limit=1200"];
    assert_eq!(
        Battle::new(scenario(&Ground::new(180, 180), contents, &settings), 0).finish().winner,
        Some(Side::Red)
    );
}

#[test]
fn he_does_not_wait_for_ever_for_an_enemy_who_marches_up_and_down() {
    let patrol = |tile: Tile| {
        Some(
            order("patrol", tile.offset(0, 35))
                .with_children([Element::new("point").at(tile.offset(0, -35))]),
        )
    };
    let red = host("red", 30, |_| None)
        .with_children([Element::new("intel").at(Tile::new(150, 90)).with("strength", 64)]);
    let settings = ["blue.search-depth=0", "blue.range=0"];
    let mut battle =
        Battle::new(scenario(&Ground::new(180, 180), [red, host("blue", 150, patrol)], &settings), 0);
    battle.run_until(ares_model::Turn(4500));
    assert!(battle.alive(Side::Blue) < 32, "{}", battle.alive(Side::Blue));
}

#[test]
fn with_little_time_he_neither_waits_nor_goes_round() {
    let watched = watch(field(130, true, &["scenario.turn-limit=1100"]), 0, 700);
    assert_eq!(watched.choices("r"), ["attack"]);
    assert!(watched.battle.shots_fired() > 100);
}

#[test]
fn caught_in_the_open_he_attacks_but_in_his_holes_he_waits() {
    let is_caught = |method: &Method| matches!(method, Method::Search { closed, .. } if closed.contains(&("defend".into(), Closure::InTheOpen)));
    let sudden = watch(field(52, false, &[]), 0, 200);
    assert!(searches(&sudden).any(|(_, method)| is_caught(method)), "{:?}", sudden.choices("r"));
    assert!(first_in(&sudden, OperationPhase::Assault).is_some());

    let warned = watch(field(130, false, &[]), 0, 900);
    assert!(warned.count(is!(Fired)) > 100);
    assert!(!searches(&warned).any(|(_, method)| is_caught(method)));
}
