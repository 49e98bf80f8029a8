mod armies;
mod country;
mod height_map;
mod moving_ai;
mod real_ground;
mod slices;
mod tiff_file;
mod tiled;
mod tiled_json;
mod tiled_places;

use std::{io::Cursor, sync::Arc};

use ares_maps::{ImportOptions, Imported};
use ares_model::{Element, Ground, Obstacle, Rank, Scenario, Side, Tile};
use image::{DynamicImage, ImageFormat};

/// Compiles a scenario that must have neither an error nor a warning.
fn flawless(scenario: Element) -> Arc<Scenario> {
    let game =
        ares_maps::game_file(scenario).compile().into_game().unwrap_or_else(|errors| panic!("{errors}"));
    assert!(game.warnings().is_empty(), "{}", game.warnings());
    game.scenario(None).unwrap()
}

/// Generals, Colonels, Captains and Grunts.
fn ranks(scenario: &Scenario, side: Side) -> [usize; 4] {
    let count = |rank| scenario.units().iter().filter(|unit| unit.side == side && unit.rank == rank).count();
    [Rank::General, Rank::Colonel, Rank::Captain, Rank::Grunt].map(count)
}

fn assert_one_region(scenario: &Scenario) {
    let region = |tile| scenario.regions().region(scenario.ground().index(tile));
    let first = region(scenario.units()[0].tile);
    assert!(first.is_some() && scenario.units().iter().all(|unit| region(unit.tile) == first));
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

/// Imports the first of some files that lie in one folder.
fn import(files: &[(&str, &[u8])], options: &ImportOptions) -> Result<Imported, String> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    ares_maps::import(&folder.path().join(files[0].0), options).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_refused(outcome: Result<Imported, String>, phrase: &str) {
    let message = outcome.expect_err("it should be refused");
    assert!(message.contains(phrase), "no `{phrase}` in: {message}");
}

/// The terrain in its symbols, with a space between rows.
fn drawing(ground: &Ground) -> String {
    let row = |y| (0..ground.width()).map(|x| ground.terrain(Tile::new(x, y)).symbol()).collect::<String>();
    (0..ground.height()).map(row).collect::<Vec<_>>().join(" ")
}

/// Each obstacle's kind, north-west tile and facing.
fn obstacles(imported: &Imported) -> Vec<String> {
    let describe = |it: &Obstacle| format!("{} {} {}", it.kind, it.tile, it.facing.degrees());
    imported.ground.obstacles().iter().map(describe).collect()
}

/// Row by row.
#[track_caller]
fn heights(imported: Result<Imported, String>) -> Vec<f32> {
    let ground = imported.unwrap().ground;
    ground.tiles().map(|tile| ground.elevation(tile)).collect()
}

fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}
