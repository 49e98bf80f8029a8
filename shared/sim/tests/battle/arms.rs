//! Weapons, suppression, smoke and shells, and the officers' use of them.

use std::sync::Arc;

use ares_command::Happening;
use ares_model::{Element, Ground, OrderKind, Scenario, Side, Terrain, Tile, Turn};
use ares_sim::Battle;

use crate::{
    is,
    scenes::{army, order, sample, scenario, squad, unit},
    watch::watch,
};

fn hold() -> Element {
    Element::new("order").with("kind", "hold")
}

/// Two men who face each other so many tiles apart, and stay there.
fn pair(tiles: i32, settings: &[&str]) -> Arc<Scenario> {
    let man = |side: &str, facing, x| {
        army(side, facing, unit("captain", &side[..1], Tile::new(x, 10)).with_children([hold()]))
    };
    scenario(&Ground::new(60, 21), [man("red", 90, 5), man("blue", 270, 5 + tiles)], settings)
}

fn wins(scenario: &Arc<Scenario>, seeds: u64) -> usize {
    (0..seeds).filter(|&seed| Battle::new(scenario.clone(), seed).finish().winner == Some(Side::Red)).count()
}

#[test]
fn a_gun_is_set_up_fires_at_its_own_rate_and_runs_out() {
    let watched = watch(
        pair(20, &["r.kind=gunner", "weapon.machine-gun.ammo=25", "b.health=1e6", "b.morale=1"]),
        0,
        300,
    );
    let shots = watched.turns("r", is!(Fired));
    assert!(
        shots[0] >= 10 && shots.len() == 25 && shots.windows(2).all(|pair| pair[1] - pair[0] == 3),
        "{shots:?}"
    );
    assert_eq!(watched.turns("r", is!(RanOut)), [shots[24]]);
    assert_eq!(watched.unit("r").weapons().map(|(_, left)| left).collect::<Vec<_>>(), [Some(0), None]);
}

#[test]
fn a_man_under_fire_lies_flat_and_aims_worse_unless_suppression_is_off() {
    let under_fire = |suppression: &str| {
        let watched = watch(
            pair(12, &["r.kind=gunner", "b.health=1e6", "r.health=1e6", "rules.shock=0", suppression]),
            0,
            200,
        );
        (watched.unit("b").stance().flat, watched.battle.hit_chance(watched.id("b"), watched.id("r")))
    };
    let (on, off) = (under_fire("rules.suppression=1"), under_fire("rules.suppression=0"));
    assert!(on.0 && !off.0 && on.1 < 0.6 * off.1, "{on:?} {off:?}");
}

#[test]
fn nobody_fires_at_a_man_whom_he_cannot_hurt() {
    let shots = |kind| watch(pair(10, &["b.armor=1", "b.range=0", kind]), 0, 100).battle.shots_fired();
    assert_eq!(shots("r.kind=gunner"), 0);
    assert!(shots("r.kind=anti-tank") > 0);
}

#[test]
fn a_stealthy_man_who_keeps_still_is_seen_only_from_near() {
    let is_seen = |tiles| {
        !watch(pair(tiles, &["b.stealth=0.5", "b.range=0"]), 0, 30).turns("r", is!(Sighted)).is_empty()
    };
    assert!(is_seen(12) && !is_seen(13));
}

#[test]
fn smoke_hides_until_it_has_thinned() {
    let settings = [
        "r.kind=rifleman",
        "r.range=0",
        "b.range=0",
        "r.speed=0",
        "weapon.grenade.ammo=0",
        "r.order.kind=smoke",
        "r.order.x=11",
        "r.order.y=10",
    ];
    let mut watched = watch(pair(20, &settings), 0, 40);
    let sees = |watched: &crate::watch::Watched| {
        watched.unit("b").mind().contacts().iter().map(|it| (it.in_sight, it.is_there())).collect::<Vec<_>>()
    };
    assert_eq!(sees(&watched), [(false, true)], "he is hidden, and so not known to have gone");
    watched.go_on(200);
    assert_eq!(sees(&watched), [(true, true)]);
    assert!(watched.battle.world().clouds().is_empty());
}

#[test]
fn a_blast_hurts_friends_and_leaves_a_crater() {
    let crew = unit("captain", "r", Tile::new(5, 10))
        .with("kind", "mortar")
        .with_children([order("bombard", Tile::new(40, 10))]);
    let friends = squad("f", Tile::new(40, 10), 90, 9).with_children([hold()]);
    let red = army("red", 90, unit("colonel", "k", Tile::new(2, 2)).with_children([crew, friends]))
        .with("morale", 1);
    let watched = watch(scenario(&Ground::new(60, 21), [red], &[]), 0, 400);
    assert!(watched.count(is!(Killed)) > 0 && watched.unit("r").record().kills == 0);
    assert!(watched.battle.world().holes().any(|hole| hole.is_crater));
    assert!(watched.turns("r", is!(FiredOn)).iter().all(|&turn| turn < 300), "the order ends by itself");
}

/// Mortars behind a rock, and a man who can see the enemy.
fn behind_a_rock(settings: &[&str]) -> Arc<Scenario> {
    let mut ground = Ground::new(80, 30);
    (0..30).for_each(|y| ground.set_terrain(Tile::new(15, y), Terrain::Rock));
    let tubes = squad("t", Tile::new(8, 15), 90, 2).with_children([hold()]);
    let eye = unit("captain", "eye", Tile::new(30, 15)).with("kind", "scout").with_children([hold()]);
    let red = army("red", 90, unit("colonel", "k", Tile::new(3, 15)).with_children([tubes, eye]))
        .with("kind", "mortar");
    let blue =
        army("blue", 270, squad("b", Tile::new(48, 15), 270, 11).with_children([hold()])).with("range", 0);
    scenario(&ground, [red, blue], settings)
}

#[test]
fn mortars_fire_where_the_enemy_was_reported_and_as_late_as_the_chain_is_slow() {
    let first_shell =
        |setting| watch(behind_a_rock(&[setting]), 0, 900).turns("t-1", is!(FiredOn)).first().copied();
    let (quick, slow) = (first_shell("red.lag=3").unwrap(), first_shell("red.lag=60").unwrap());
    assert!(slow >= 3 * 60 && quick < 80, "{quick} and {slow}");
    assert_eq!(first_shell("eye.sight=1"), None);
    let watched = watch(behind_a_rock(&[]), 0, 600);
    assert!(
        !watched.turns("k", is!(CalledFire, order: OrderKind::Bombard)).is_empty()
            && watched.battle.alive(Side::Blue) < 9
    );
}

#[test]
fn a_captain_spreads_his_men_against_shells() {
    let width = |dispersal| {
        let watched =
            watch(sample("mortars", &[dispersal, "weapon.mortar.damage=1", "blue.morale=1"]), 0, 280);
        let tiles = watched.squad_tiles("blue");
        tiles.iter().map(|tile| tile.y).max().unwrap() - tiles.iter().map(|tile| tile.y).min().unwrap()
    };
    assert!(width("doctrine.stand-fast.dispersal=3") >= 2 * width("doctrine.stand-fast.dispersal=1"));
}

#[test]
fn the_guns_go_into_the_support_party_and_fire_before_the_assault_does() {
    let watched = watch(sample("base-of-fire", &[]), 0, 600);
    let supports = |man: &str| {
        let to = watched.id(man);
        watched.count(|what| matches!(what, Happening::Ordered { to: who, order: OrderKind::Support, .. } if *who == to)) > 0
    };
    assert!(["red-1", "red-2"].into_iter().all(supports));
    let first_shot =
        |man: &str| watched.turns(man, |what| is!(Fired)(what) || is!(FiredOn)(what)).first().copied();
    let riflemen = (3..13).map(|man| format!("red-{man}")).filter(|man| !supports(man));
    assert!(first_shot("red-1").unwrap() < riflemen.filter_map(|man| first_shot(&man)).min().unwrap());
}

#[test]
fn a_base_of_fire_pays_by_suppression() {
    let gain = |suppression| {
        let [with, without] = ["red.tactics=base-and-left", "red.tactics=frontal"]
            .map(|tactic| wins(&sample("base-of-fire", &[tactic, suppression]), 60));
        with as i32 - without as i32
    };
    let (on, off) = (gain("rules.suppression=1"), gain("rules.suppression=0"));
    assert!(on >= 6 && off < on / 2, "{on} and {off} in 60");
}

#[test]
fn a_captain_has_smoke_thrown_before_a_gun_and_not_before_rifles() {
    let clouds = |enemy| {
        let watched = watch(sample("guns", &["red.kind=rifleman", enemy]), 0, 200);
        watched.count(|what| matches!(what, Happening::Burst { weapon, .. } if weapon == "smoke-grenade"))
    };
    assert!(clouds("blue.kind=gunner") > 0);
    assert_eq!(clouds("blue.kind=plain"), 0);
}

#[test]
fn men_hold_their_fire_until_the_enemy_is_near_or_they_are_shot_at() {
    let first_shot =
        |settings: &[&str]| watch(pair(12, settings), 0, 100).turns("r", is!(Fired)).first().copied();
    assert_eq!(first_shot(&["r.order.fire-within=8", "b.range=0"]), None);
    assert!(first_shot(&["r.order.fire-within=12", "b.range=0"]).is_some());
    assert!(first_shot(&["r.order.fire-within=8"]).is_some());
}

#[test]
fn the_sample_uses_every_arm_and_is_fair() {
    let watched = watch(sample("strongpoint", &[]), 0, 2500);
    for used in ["mortar", "mortar-smoke", "machine-gun"] {
        assert!(
            watched.count(|what| matches!(what, Happening::FiredOn { weapon, .. } if weapon == used)) > 0,
            "{used}"
        );
    }
    assert!(watched.battle.world().gaps().len() > 0);
    let trials = Battle::new(sample("strongpoint", &[]), 1).check_fairness(Turn(900));
    assert!(trials.iter().all(|trial| trial.leak.is_none()), "{trials:?}");
}
