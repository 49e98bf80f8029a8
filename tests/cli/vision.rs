//! GPU vision, against CPU sight and as a battle's sense.

use std::sync::Arc;

use ares_model::{Bearing, Document, Ground, Rules, Terrain, Tile, UnitId};
use ares_player::Vision;
use ares_sim::Battle;
use ares_terrain::Map;
use ares_view::{GpuVision, Watcher};

use crate::{
    shot::{CLASH, breach},
    support::{Folder, Outcome},
    watchers::{Tally, spread},
};

fn compare(ground: &Arc<Ground>, watchers: &[Watcher]) -> Tally {
    let rules = Rules::default();
    let glimpses = GpuVision::new(ground.clone(), &rules).unwrap().look(watchers).unwrap();
    Tally::new(&Map::new(ground.clone(), &rules), watchers, &glimpses)
}

/// Watchers all round, on each free tile that `is_near` accepts, with an opponent on each other free tile.
fn across(ground: &Ground, is_near: impl Fn(Tile) -> bool) -> Vec<Watcher> {
    let (near, far): (Vec<Tile>, Vec<Tile>) =
        ground.tiles().filter(|&tile| ground.is_passable(tile)).partition(|&tile| is_near(tile));
    let watcher = |tile: Tile| {
        let mut opponents = far.clone();
        opponents.sort_by_key(|other| other.distance_squared(tile));
        Watcher::new(tile, Bearing::new(tile.x * 45), 360.0, opponents)
    };
    near.into_iter().map(watcher).collect()
}

#[test]
fn it_agrees_with_cpu_sight_on_the_samples() {
    let game =
        Document::parse("samples", ares_player::SAMPLES.as_bytes()).unwrap().compile().into_game().unwrap();
    for scenario in game.scenarios() {
        let tally = compare(scenario.ground(), &spread(scenario.ground(), 150, 5));
        assert!(tally.agreement() >= 0.95 && tally.worst_place < 1.0, "{}: {tally:?}", scenario.id());
        assert!(tally.both_see > 500 && tally.hidden > 500, "{}: {tally:?}", scenario.id());
    }
}

#[test]
fn it_never_sees_through_a_diagonal_wall() {
    let mut ground = Ground::new(16, 16);
    (0..16).for_each(|at| ground.set_terrain(Tile::new(at, at), Terrain::Rock));
    let tally = compare(&Arc::new(ground.clone()), &across(&ground, |tile| tile.x < tile.y));
    assert_eq!((tally.both_see + tally.only_gpu, tally.hidden), (0, 120 * 120));
}

#[test]
fn it_never_sees_through_a_ridge() {
    let mut ground = Ground::new(21, 8);
    (0..8).for_each(|y| ground.set_elevation(Tile::new(10, y), 1.7));
    let mut watchers = across(&ground, |tile| tile.x < 10);
    let tally = compare(&Arc::new(ground.clone()), &watchers);
    assert!(tally.only_gpu == 0 && tally.both_see > 0, "those on top are seen: {tally:?}");
    watchers.iter_mut().for_each(|watcher| watcher.opponents.retain(|tile| tile.x > 10));
    assert_eq!(compare(&Arc::new(ground), &watchers).hidden, 80 * 80);
}

#[test]
fn men_in_a_file_do_not_hide_each_other() {
    let ground = Ground::new(25, 1);
    assert_eq!(compare(&Arc::new(ground.clone()), &across(&ground, |tile| tile.x == 0)).both_see, 24);
}

#[test]
fn it_fights_a_battle_to_its_end() {
    let result = Folder::with("game.xml", CLASH).player("run game.xml --vision gpu --json").succeeds();
    assert!(result.stdout.contains(r#""winner":"red","reason":"destroyed""#), "{}", result.stdout);
}

#[test]
fn with_no_adapter_it_is_an_error_and_cpu_sight_still_works() {
    let folder = Folder::with("game.xml", CLASH);
    let run = |vision| {
        Outcome::of(folder.command(&format!("run game.xml --vision {vision}")).env("WGPU_BACKEND", "webgpu"))
    };
    run("gpu").fails_saying(&["--vision gpu", "no graphics adapter"]);
    run("cpu").succeeds();
}

/// Fights a battle with each sense, which must agree on every turn. Gives the turns on which `is_hard_case` held.
#[track_caller]
fn turns_alike(game: &str, is_hard_case: impl Fn(&Battle) -> bool) -> usize {
    let scenario = Folder::with("game.xml", game).scenario("game.xml");
    let mut eyes = Vision::Gpu.open(&scenario).unwrap();
    let (mut by_lines, mut by_pictures) = (Battle::new(scenario.clone(), 1), Battle::new(scenario, 1));
    let mut hard_turns = 0;
    while by_lines.outcome().is_none() {
        by_lines.step();
        eyes.step(&mut by_pictures).unwrap();
        assert_eq!(by_pictures.hash(), by_lines.hash(), "on turn {}", by_lines.turn());
        hard_turns += usize::from(is_hard_case(&by_lines));
    }
    hard_turns
}

fn has_in_sight(battle: &Battle, watcher: &str, other: &str) -> bool {
    let [watcher, other] = [watcher, other].map(|id| battle.scenario().find_unit(id).unwrap());
    battle.unit(watcher).mind().contacts().iter().any(|contact| contact.unit == other && contact.in_sight)
}

#[test]
fn both_senses_lose_a_man_in_smoke_and_find_him_again() {
    const GAME: &str = r#"<ares version="1">
      <weapon id="fumes" range="30" accuracy="1" damage="1" smoke="5" flight="4" ammo="1" suppression="0"/>
      <kind id="fumigator" weapons="fumes"/>
      <scenario id="smoke" width="40" height="30" turn-limit="130">
        <rules smoke-time="100"/>
        <army side="red" speed="0" facing="90">
          <captain id="r" x="8" y="15" range="0"><grunt id="r1" x="8" y="17" kind="fumigator"/></captain>
        </army>
        <army side="blue" speed="0" facing="270" range="0">
          <captain id="b" x="24" y="15"><grunt id="b1" x="25" y="16"/><grunt id="b2" x="25" y="4"/></captain>
        </army>
      </scenario></ares>"#;
    let is_hidden = |battle: &Battle| {
        battle.world().veils(UnitId::new(0), UnitId::new(2))
            && !has_in_sight(battle, "r", "b")
            && has_in_sight(battle, "r", "b2")
    };
    assert!(turns_alike(GAME, is_hidden) > 10);
    let is_found = |battle: &Battle| battle.turn().0 > 120 && has_in_sight(battle, "r", "b");
    assert!(turns_alike(GAME, is_found) > 0);
}

#[test]
fn both_senses_see_into_and_out_of_pillboxes_and_garrisons_but_not_through_them() {
    const GAME: &str = r#"<ares version="1"><scenario id="indoors" width="40" height="30" turn-limit="30">
        <obstacle kind="house" x="20" y="14" garrison="true"/><obstacle kind="pillbox" x="20" y="5"/>
        <army side="red" speed="0" facing="90" range="0"><captain id="r" x="8" y="15"/></army>
        <army side="blue" speed="0" facing="270" range="0">
          <captain id="housed" x="22" y="15">
            <grunt id="boxed" x="21" y="5"/><grunt id="behind" x="25" y="15"/><grunt id="out" x="20" y="25"/>
          </captain>
        </army>
      </scenario></ares>"#;
    let sees_all_but_one = |battle: &Battle| {
        let in_view_of_each_other =
            |id: &&str| has_in_sight(battle, "r", id) && has_in_sight(battle, id, "r");
        ["housed", "boxed", "out"].iter().all(in_view_of_each_other) && !has_in_sight(battle, "r", "behind")
    };
    assert!(turns_alike(GAME, sees_all_but_one) > 10);
}

#[test]
fn both_senses_still_agree_when_wire_has_been_cut() {
    assert!(
        turns_alike(&breach(), |battle| battle.world().gaps().len() > 0 && has_in_sight(battle, "r", "b"))
            > 0
    );
}
