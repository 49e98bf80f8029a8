//! A person plays an officer, or steers a man.

use std::{path::Path, sync::Arc};

use ares_command::{Conduct, Desk, Instruction, Order, Steering, Topic};
use ares_model::{Bearing, Document, Element, Ground, OrderKind, Scenario, Side, Tile, Turn, UnitId};
use ares_sim::{Battle, Dump};

use crate::{
    is,
    missions::squad,
    scenes::{self, armies},
    vehicles::{STAY, army, country},
    watch::{Watched, watch},
};

/// The Colonel `k` has the squads `a`, which has a written order, and `b`. Blue is far off in the east, over a river.
fn brigade(settings: &[&str]) -> Watched {
    let squads = squad("a", (10, 2), 4, "", STAY) + &squad("b", (40, 20), 4, "", "");
    let red = army("red", r#"lag="10""#, &format!(r#"<colonel id="k" x="2" y="15">{squads}</colonel>"#));
    let blue = army("blue", "", &squad("e", (155, 10), 3, "", STAY));
    let mut watched = watch(country(|x, _| if x == 120 { '~' } else { '.' }, &(red + &blue), settings), 0, 0);
    say(&mut watched, Instruction::TakeOver);
    watched
}

fn say(watched: &mut Watched, instruction: Instruction) {
    let man = watched.battle.played().unwrap_or_else(|| watched.id("k"));
    assert!(watched.battle.instruct(man, instruction));
}

fn order(watched: &mut Watched, to: &[&str], order: Order, on_signal: bool) {
    let to = to.iter().map(|id| watched.id(id)).collect();
    say(watched, Instruction::Order { to, order, on_signal });
}

fn to(x: i32, y: i32) -> Order {
    Order::new(OrderKind::Move, Tile::new(x, y))
}

fn desk(battle: &Battle) -> &Desk {
    battle.unit(battle.played().unwrap()).mind().desk().unwrap()
}

fn conduct(watched: &Watched, id: &str) -> Option<Conduct> {
    Some(desk(&watched.battle).file(watched.id(id))?.answer()?.conduct.clone())
}

#[test]
fn a_played_officer_orders_nothing_by_himself() {
    let mut watched = brigade(&[]);
    watched.go_on(300);
    assert!(watched.turns("k", is!(Ordered)).is_empty() && watched.turns("k", is!(Decided)).is_empty());
    assert_eq!(
        [watched.unit("k"), watched.unit("b")].map(|it| it.stance().tile),
        [Tile::new(2, 15), Tile::new(40, 20)]
    );
}

#[test]
fn an_order_takes_the_lag_each_way_and_stands_above_a_written_one_until_he_is_released() {
    let mut watched = brigade(&[]);
    order(&mut watched, &["a"], to(30, 5), false);
    watched.go_on(20);
    assert_eq!(conduct(&watched, "a"), None);
    watched.go_on(1);
    assert_eq!(conduct(&watched, "a"), Some(Conduct::UnderWay));
    watched.go_on(300);
    assert_eq!(
        (conduct(&watched, "a"), watched.unit("a").stance().tile),
        (Some(Conduct::Done), Tile::new(30, 5))
    );
    let to = watched.id("a");
    say(&mut watched, Instruction::Release { to });
    watched.go_on(30);
    assert!(desk(&watched.battle).file(to).unwrap().answer().unwrap().is_written);
}

#[test]
fn an_order_that_cannot_be_carried_out_is_answered_so() {
    for order_given in [
        to(140, 5),
        Order::new(OrderKind::Bombard, Tile::new(60, 5)),
        Order::new(OrderKind::Demolish, Tile::new(60, 5)),
    ] {
        let mut watched = brigade(&[]);
        order(&mut watched, &["b"], order_given.clone(), false);
        watched.go_on(40);
        assert_eq!(conduct(&watched, "b"), Some(Conduct::Failed), "{order_given:?}");
    }
}

#[test]
fn a_signal_starts_them_all_at_once_even_if_it_overtakes_the_order() {
    for wait in [0, 2, 100] {
        let mut watched = brigade(&[]);
        order(&mut watched, &["a", "b"], to(60, 12), true);
        watched.go_on(wait);
        if wait > 0 {
            assert_eq!(conduct(&watched, "b"), (wait > 20).then_some(Conduct::AwaitsSignal));
        }
        assert_eq!(watched.unit("b").stance().tile, Tile::new(40, 20));
        say(&mut watched, Instruction::Signal);
        // An order given on the turn of the signal has still to go out, and its answer to come back.
        watched.go_on(if wait == 0 { 21 } else { 20 });
        assert_eq!(
            ["a", "b"].map(|id| conduct(&watched, id)),
            [Some(Conduct::UnderWay), Some(Conduct::UnderWay)]
        );
    }
}

#[test]
fn squads_that_attack_together_get_there_together() {
    let gap = |is_together: bool| {
        let (mut watched, attack) = (brigade(&[]), Order::new(OrderKind::Attack, Tile::new(80, 12)));
        let parties: &[&[&str]] = if is_together { &[&["a", "b"]] } else { &[&["a"], &["b"]] };
        parties.iter().for_each(|party| order(&mut watched, party, attack.clone(), false));
        watched.go_on(700);
        let [a, b] =
            ["a", "b"].map(|id| watched.squad_tracks(id)[0].iter().position(|tile| tile.x >= 70).unwrap());
        a.abs_diff(b)
    };
    assert!(gap(true) < 30 && gap(false) > 100, "{} {}", gap(true), gap(false));
}

/// The Captain `r` and eleven men, who know of an enemy squad.
fn duel() -> (Watched, Arc<Scenario>) {
    let (red, blue) =
        (scenes::squad("r", Tile::new(12, 30), 90, 11), scenes::squad("b", Tile::new(70, 30), 270, 5));
    let intel = Element::new("intel").at(Tile::new(70, 30)).with("strength", 6);
    let blue = blue.with_children([Element::new("order").with("kind", "hold")]);
    let armies = [scenes::army("red", 90, red).with_children([intel]), scenes::army("blue", 270, blue)];
    let scenario = scenes::scenario(&Ground::new(90, 60), armies, &[]);
    let mut watched = watch(scenario.clone(), 0, 0);
    assert!(watched.battle.instruct(watched.id("r"), Instruction::TakeOver));
    (watched, scenario)
}

#[test]
fn a_captain_goes_in_the_formation_and_by_the_tactic_that_he_is_given() {
    let spread = |id: &str| {
        let (mut watched, scenario) = duel();
        let formation = scenario.formations().iter().find(|it| it.id == id).unwrap();
        let here = watched.unit("r").stance().tile;
        order(&mut watched, &["r"], to(here.x + 6, here.y).in_formation((**formation).clone()), false);
        watched.go_on(120);
        let rows = watched.squad_tiles("r").into_iter().map(|tile| tile.y);
        rows.clone().max().unwrap() - rows.min().unwrap()
    };
    assert!(spread("line") > 2 * spread("column"), "{} {}", spread("line"), spread("column"));
    for tactic in ["left-hook", "frontal"] {
        let (mut watched, _) = duel();
        let enemy = watched.unit("b").stance().tile;
        order(&mut watched, &["r"], Order::new(OrderKind::Attack, enemy).by_tactic(tactic), false);
        watched.go_on(400);
        assert_eq!(watched.choices("r").first(), Some(&tactic));
    }
}

#[test]
fn when_he_falls_the_person_goes_on_as_his_successor() {
    let squads = squad("a", (45, 2), 4, "", STAY) + &squad("b", (10, 20), 4, "", "");
    let red = army("red", r#"range="0""#, &format!(r#"<colonel id="k" x="100" y="15">{squads}</colonel>"#));
    let blue = army("blue", "", &squad("e", (106, 13), 3, "", STAY));
    let mut watched = watch(country(|_, _| '.', &(red + &blue), &[]), 0, 0);
    say(&mut watched, Instruction::TakeOver);
    watched.go_on(400);
    assert!(!watched.unit("k").is_alive() && !watched.battle.instruct(watched.id("k"), Instruction::Signal));
    assert_eq!(watched.battle.played(), Some(watched.id("a")));
    order(&mut watched, &["b"], to(30, 20), false);
    watched.go_on(300);
    assert_eq!(conduct(&watched, "b"), Some(Conduct::Done));
}

/// Plays red's top officer by taking the advice every five seconds.
fn by_advice(battle: &mut Battle, turns: u32) {
    for _ in 0..turns {
        if battle.turn().0.is_multiple_of(50)
            && let Some(advice) = battle.advice()
        {
            let hash = battle.hash();
            assert_eq!((battle.advice().as_ref(), battle.hash()), (Some(&advice), hash));
            battle.instruct(battle.played().unwrap(), Instruction::Follow(advice));
        }
        battle.step();
    }
}

fn played(scenario: Arc<Scenario>, seed: u64) -> Battle {
    let mut battle = Battle::new(scenario.clone(), seed);
    assert!(battle.instruct(scenario.army(Side::Red).unwrap().top, Instruction::TakeOver));
    battle
}

#[test]
fn the_advice_wins_missions_and_battles_that_doing_nothing_does_not() {
    let game = Document::parse("m.xml", include_bytes!("../../../../media/missions.xml"))
        .unwrap()
        .compile()
        .into_game()
        .unwrap();
    for scenario in [
        game.scenario(None).unwrap(),
        armies(1, &["blue.search-depth=0", "blue.speed=0", "blue.accuracy=0.2"]),
    ] {
        let wins = |plays: bool| {
            let is_won = |&seed: &u64| {
                let mut battle = played(scenario.clone(), seed);
                if plays {
                    by_advice(&mut battle, 4000)
                } else {
                    battle.run_until(Turn(4000))
                }
                battle.outcome().is_some_and(|outcome| outcome.winner == Some(Side::Red))
            };
            (0..8).filter(is_won).count()
        };
        assert!(wins(true) >= 2 && wins(false) == 0, "{}: {} {}", scenario.id(), wins(true), wins(false));
    }
}

#[test]
fn a_game_is_fair_and_goes_on_alike_from_a_dump_and_with_all_awake() {
    let mut battle = played(armies(3, &["red.lag=9"]), 3);
    by_advice(&mut battle, 51);
    let mut steering = Steering::default();
    (steering.step, steering.fire_on) = (Some(Bearing::new(80)), Some(Tile::new(5000, 40)));
    assert!(battle.instruct(UnitId::new(4), Instruction::Steer(steering)));
    for _ in 0..6 {
        let mut xml = Vec::new();
        battle.write_dump(&mut xml).unwrap();
        let mut resumed = Dump::read(Path::new("dump.xml"), &xml[..]).unwrap().battle;
        for _ in 0..200 {
            resumed.wake_everybody();
            [&mut battle, &mut resumed].into_iter().for_each(|battle| by_advice(battle, 1));
        }
        assert_eq!(resumed.hash(), battle.hash());
    }
    assert!(desk(&battle).log.iter().any(|note| matches!(note.topic, Topic::Enemy { .. })));
    let mut early = played(armies(3, &["red.lag=9"]), 3);
    by_advice(&mut early, 300);
    assert!(early.check_fairness(Turn(700)).iter().all(|trial| trial.leak.is_none()));
}

#[test]
fn a_man_by_hand_walks_and_fires_no_faster_than_any_other() {
    let red = army(
        "red",
        "",
        &squad(
            "r",
            (10, 15),
            0,
            "",
            r#"<order kind="move" x="10" y="15"/><order kind="defend" x="10" y="15"/>"#,
        ),
    );
    let blue = army("blue", r#"range="0" health="10000""#, &squad("e", (40, 15), 0, "", STAY));
    let mut watched = watch(country(|_, _| '.', &(red + &blue), &[]), 0, 0);
    let (man, mut steering) = (watched.id("r"), Steering::default());
    (steering.step, steering.face) = (Some(Bearing::new(100)), Some(Bearing::new(90)));
    watched.battle.instruct(man, Instruction::Steer(steering));
    watched.go_on(80);
    let (walked, speed) = (watched.unit("r").stance().tile.x - 10, watched.unit("r").start().traits.speed);
    assert!((walked as f32 - 80.0 * speed).abs() <= 1.0 && watched.battle.shots_fired() == 0, "{walked}");
    (steering.step, steering.fire_on) = (None, Some(Tile::new(41, 16)));
    watched.battle.instruct(man, Instruction::Steer(steering));
    watched.go_on(100);
    let shots = watched.turns("r", is!(Fired));
    assert!(
        shots.len() > 3
            && shots
                .windows(2)
                .all(|pair| pair[1] - pair[0] == watched.battle.scenario().rules().fire_interval)
    );
    watched.battle.instruct(man, Instruction::LetGo);
    watched.go_on(5);
    assert_eq!(watched.battle.command().steered(), None);
}
