//! GPU vision, against CPU sight and as a battle's sense.

use std::sync::Arc;

use ares_model::{Bearing, Document, Ground, Rules, Terrain, Tile};
use ares_terrain::Map;
use ares_view::{GpuVision, Watcher};

use crate::{
    shot::CLASH,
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
