//! An army that breaks and mends: promotion, mergers, help, morale and holding ground.

use ares_command::About;
use ares_model::{Element, Ground, OrderKind, Rank, Tile};
use ares_rules::Temper;

use crate::{
    is,
    scenes::{army, order, scenario, squad, unit},
    watch::{Watched, watch},
};

/// Blue is one marksman who cannot be hurt, and reaches only those within 6 tiles of him.
fn marksman(tile: Tile) -> Element {
    let marksman = unit("captain", "b", tile).with_children([order("defend", tile)]);
    [("speed", 0), ("fov", 360), ("range", 6), ("accuracy", 1), ("armor", 1), ("morale", 1)]
        .into_iter()
        .fold(army("blue", 270, marksman), |army, (name, value)| army.with(name, value))
}

fn doomed(officer: Element) -> Element {
    officer.with("health", 1).with("speed", 0).with("range", 0)
}

fn with_marksman(top: Element, settings: &[&str], seed: u64, turns: u32) -> Watched {
    let red = army("red", 90, top).with("fov", 360).with("sight", 30).with("range", 0);
    watch(scenario(&Ground::new(120, 40), [red, marksman(Tile::new(104, 20))], settings), seed, turns)
}

fn men(captain: &str, x: i32) -> impl Iterator<Item = Element> {
    (0..6).map(move |man| unit("grunt", &format!("{captain}-{man}"), Tile::new(x, 17 + man)))
}

#[test]
fn the_senior_man_takes_over_after_the_delay_and_gives_orders() {
    for (seed, delay) in [(0, 30), (1, 0), (2, 200)] {
        let captain = doomed(unit("captain", "a", Tile::new(100, 20))).with_children(men("a", 84));
        let watched = with_marksman(captain, &[&format!("rules.promotion-delay={delay}")], seed, 320);
        let (death, promotion) =
            (watched.turns("a", is!(Killed))[0], watched.turns("a-0", is!(Promoted, rank: Rank::Captain))[0]);
        assert!((death + delay..=death + delay + 8).contains(&promotion), "{death} and {promotion}");
        assert_eq!(watched.count(is!(Promoted)), 1);
        assert!(watched.turns("a-0", is!(Ordered))[0] > promotion);
        assert_eq!(watched.unit("a-5").commander(), Some(watched.id("a-0")));
        let in_disorder = death as usize + 12..promotion as usize;
        assert!(
            watched
                .squad_tracks("a")
                .iter()
                .all(|track| in_disorder.clone().all(|turn| track[turn] == track[in_disorder.start]))
        );
    }
}

#[test]
fn a_successor_carries_on_the_authors_orders_from_where_they_had_got_to() {
    let (first, last) = (Tile::new(60, 5), Tile::new(60, 35));
    let orders = [order("move", first), order("move", Tile::new(99, 20)), order("defend", last)];
    let captain = squad("a", Tile::new(50, 5), 90, 4)
        .with("health", 1)
        .with("move-formation", "column")
        .with_children(orders);
    let watched = with_marksman(
        captain,
        &["red.armor=1", "a.armor=0", "red.morale=1", "b.range=9", "rules.range-falloff=0"],
        0,
        900,
    );
    let death = watched.turns("a", is!(Killed))[0] as usize;
    assert_eq!(watched.unit("a-1").stance().tile, last);
    assert!(watched.squad_tracks("a")[1][death..].iter().all(|tile| !tile.is_within(12.0, first)));
}

#[test]
fn the_next_in_line_takes_over_when_the_senior_is_dead_too() {
    let captain = doomed(unit("captain", "a", Tile::new(100, 20)))
        .with_children([doomed(unit("grunt", "heir", Tile::new(104, 25)))])
        .with_children(men("a", 84));
    let watched = with_marksman(captain, &[], 0, 400);
    assert!(!watched.unit("heir").is_alive());
    assert_eq!(watched.unit("a-0").rank(), Rank::Captain);
}

#[test]
fn a_general_who_dies_unseen_is_missed_and_every_rank_moves_up() {
    let brigade =
        unit("colonel", "k", Tile::new(2, 20))
            .with_children([unit("captain", "a", Tile::new(8, 20)).with_children(men("a", 10))]);
    let watched = with_marksman(
        doomed(unit("general", "g", Tile::new(100, 20))).with_children([brigade]),
        &["red.speed=0"],
        0,
        400,
    );
    let death = watched.turns("g", is!(Killed))[0];
    assert!(watched.turns("k", is!(Promoted))[0] > death + 100, "nobody saw it");
    assert_eq!(
        ["k", "a", "a-0", "a-1"].map(|id| watched.unit(id).rank()),
        [Rank::General, Rank::Colonel, Rank::Captain, Rank::Grunt]
    );
    assert_eq!(watched.unit("k").mind().troops().iter().map(|troop| troop.men).sum::<u32>(), 7);
    assert!(
        ["k", "a", "a-0"]
            .iter()
            .all(|id| watched.turns(id, is!(Ordered)).last() > watched.turns(id, is!(Promoted)).last())
    );
}

#[test]
fn a_promoted_captain_gives_up_on_an_old_squad_that_never_answers() {
    let last_man = doomed(unit("grunt", "a-0", Tile::new(104, 24)));
    let captain = unit("captain", "a", Tile::new(75, 20)).with("sight", 26).with_children([last_man]);
    let watched = with_marksman(
        doomed(unit("colonel", "k", Tile::new(100, 20))).with_children([captain]),
        &["red.speed=0", "rules.range-falloff=0"],
        0,
        400,
    );
    assert_eq!(watched.unit("a").rank(), Rank::Colonel);
    assert_eq!(watched.unit("a").mind().troops().iter().map(|troop| troop.men).collect::<Vec<_>>(), [0]);
}

/// Two squads of ten, of which so many men each stand in the marksman's reach.
fn depleted(losses: [i32; 2], settings: &[&str]) -> Watched {
    let thinned = |id: &str, y: i32, losses: i32| {
        let lost = (0..losses).map(move |man| {
            doomed(unit("grunt", &format!("{id}-lost{man}"), Tile::new(100 + man, y / 3 + 14)))
        });
        squad(id, Tile::new(20, y), 90, 9 - losses).with_children(lost)
    };
    let colonel = unit("colonel", "k", Tile::new(10, 20)).with_children([
        order("defend", Tile::new(20, 20)),
        thinned("a", 14, losses[0]),
        thinned("c", 26, losses[1]),
    ]);
    with_marksman(colonel, settings, 0, 900)
}

fn strength(watched: &Watched, captain: &str) -> usize {
    watched
        .battle
        .units()
        .filter(|unit| unit.is_alive() && unit.commander() == Some(watched.id(captain)))
        .count()
}

#[test]
fn a_colonel_merges_two_thin_squads_and_evens_out_a_thin_and_a_full_one() {
    let merged = depleted([6, 6], &[]);
    assert_eq!(strength(&merged, "a") + strength(&merged, "c"), 7);
    assert_eq!(strength(&merged, "k"), 1);
    let survivors: Vec<Tile> = merged
        .battle
        .units()
        .filter(|unit| unit.is_alive() && unit.rank() == Rank::Grunt)
        .map(|unit| unit.stance().tile)
        .collect();
    assert!(survivors.iter().all(|tile| tile.is_within(7.0, survivors[0])), "{survivors:?}");

    let evened = depleted([8, 0], &[]);
    assert_eq!([strength(&evened, "a"), strength(&evened, "c")], [5, 5]);
    let left = depleted([6, 6], &["red.doctrine=own", "doctrine.own.merge-below=0"]);
    assert_eq!([strength(&left, "a"), strength(&left, "c")], [3, 3]);
    let alike = depleted([3, 3], &["red.doctrine=own", "doctrine.own.merge-below=0.9"]);
    assert!(!alike.choices("k").contains(&"even out"), "neither has a man to spare");
}

#[test]
fn a_hard_pressed_captain_calls_and_a_free_neighbour_comes() {
    let fight = |settings: &[&str]| {
        let post = squad("a", Tile::new(50, 10), 90, 5).with_children([order("defend", Tile::new(50, 10))]);
        let colonel = unit("colonel", "k", Tile::new(2, 45)).with_children([
            order("defend", Tile::new(50, 40)),
            post,
            squad("c", Tile::new(50, 40), 90, 13),
        ]);
        let blue = squad("b", Tile::new(95, 10), 270, 9).with_children([order("attack", Tile::new(50, 10))]);
        watch(
            scenario(&Ground::new(100, 60), [army("red", 90, colonel), army("blue", 270, blue)], settings),
            0,
            320,
        )
    };
    let helped = fight(&[]);
    let (called, answered) = (
        helped.turns("a", is!(Reported, about: About::HelpWanted))[0],
        helped.turns("c", is!(Reported, about: About::HelpComing))[0],
    );
    assert_eq!(answered, called + 3);
    assert!(helped.battle.units().any(|unit| unit.start().id.starts_with("c-") && unit.record().shots > 0));
    let alone = fight(&["red.doctrine=own", "doctrine.own.help-radius=0"]);
    assert_eq!(alone.count(is!(Reported, about: About::HelpComing)), 0);
}

#[test]
fn men_under_fire_take_cover_flee_and_rally_unless_morale_is_off() {
    let under_fire = |settings: &[&str]| {
        let red = squad("a", Tile::new(99, 20), 90, 4).with_children([order("hold", Tile::new(99, 20))]);
        with_marksman(
            red,
            &[
                &["red.health=2000", "red.morale=0.1", "red.doctrine=own", "doctrine.own.retreat-below=0"],
                settings,
            ]
            .concat(),
            0,
            500,
        )
    };
    let shaken = under_fire(&[]);
    assert!(shaken.count(is!(Felt, temper: Temper::Shaken)) > 0);
    assert!(shaken.count(is!(Felt, temper: Temper::Fleeing)) > 0);
    assert!(shaken.count(is!(Felt, temper: Temper::Steady)) > 0);
    assert!(
        shaken.squad_tracks("a").into_iter().flatten().any(|tile| !tile.is_within(10.0, Tile::new(104, 20)))
    );
    assert_eq!(under_fire(&["rules.shock=0"]).count(is!(Felt)), 0);
}

#[test]
fn defenders_dig_in_and_send_out_a_patrol_that_comes_back() {
    let post = Tile::new(30, 20);
    let mut watched =
        with_marksman(squad("a", post, 90, 9).with_children([order("defend", post)]), &[], 0, 140);
    assert!((0.4..0.6).contains(&watched.unit("a").stance().dug_in));
    watched.go_on(350);
    assert_eq!(watched.unit("a").stance().dug_in, 1.0);
    assert_eq!(watched.count(is!(Ordered, order: OrderKind::Patrol)), 2);
    assert_eq!(watched.squad_tiles("a").iter().filter(|tile| !tile.is_within(8.0, post)).count(), 2);
    watched.go_on(300);
    assert!(watched.squad_tiles("a").iter().all(|tile| tile.is_within(5.0, post)));
}
