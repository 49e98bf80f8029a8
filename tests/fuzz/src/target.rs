//! Each reader: the sound files to start from, and what must hold of whatever it accepts.

use std::{fs, path::Path, sync::Arc};

use ares_maps::Generation;
use ares_model::{Document, Scenario, Turn};
use ares_sim::{Battle, Dump, DumpError, RULES_VERSION};

use crate::maps;

const CROSSING: &str = include_str!("../../../shared/model/tests/model/crossing.xml");
const ALL_ARMS: &str = include_str!("../../../shared/sim/tests/battle/all-arms.xml");

/// A larger map is sound too, but would take the time of many cases.
const MOST_TILES: usize = 40_000;
const TURNS: u32 = 20;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Target {
    Game,
    Dump,
    /// Every kind of file that can be imported
    Map,
}

/// A sound file.
pub struct Sample {
    pub extension: &'static str,
    pub bytes: Vec<u8>,
}

impl Sample {
    pub fn new(extension: &'static str, bytes: impl Into<Vec<u8>>) -> Sample {
        Sample { extension, bytes: bytes.into() }
    }
}

impl Target {
    pub fn samples(self) -> Vec<Sample> {
        let all =
            |extension, texts: Vec<String>| texts.into_iter().map(|it| Sample::new(extension, it)).collect();
        match self {
            Target::Game => all(
                "game.xml",
                vec![CROSSING.into(), ALL_ARMS.into(), ALL_ARMS.into(), country(16, 8).to_xml()],
            ),
            Target::Dump => all("dump.xml", sound_dumps()),
            Target::Map => maps::samples(),
        }
    }

    /// Says whether the file was accepted, and panics at any fault.
    pub fn try_out(self, path: &Path) -> bool {
        match self {
            Target::Game => try_game(path),
            Target::Dump => try_dump(path),
            Target::Map => try_map(path),
        }
        .is_some()
    }
}

fn country(size: i32, units: usize) -> Document {
    ares_maps::game_file(ares_maps::generate(&Generation::new(size, units, 1)).unwrap())
}

fn first_scenario(document: &Document) -> Arc<Scenario> {
    document.compile().into_game().unwrap().scenario(None).unwrap()
}

fn dump(battle: &Battle) -> String {
    let mut bytes = Vec::new();
    battle.write_dump(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// Each claims older rules, under which the hash of its state is not checked.
fn sound_dumps() -> Vec<String> {
    let mut shared = country(48, 24);
    shared.apply(None, &"red.knowledge=shared".parse().unwrap()).unwrap();
    let mut dumps = Vec::new();
    let [crossing, all_arms] =
        [CROSSING, ALL_ARMS].map(|xml| Document::parse("sample", xml.as_bytes()).unwrap());
    for document in [crossing, all_arms, shared] {
        let mut battle = Battle::new(first_scenario(&document), 0);
        for turn in [2, 8, 14, 30, 60, 100, 150, 220] {
            battle.run_until(Turn(turn));
            let rules = format!("rules-version=\"{RULES_VERSION}\"");
            dumps.push(dump(&battle).replacen(&rules, "rules-version=\"0\"", 1));
        }
    }
    dumps
}

/// A refusal has to be printable too.
fn accepted<T>(result: Result<T, impl ToString>) -> Option<T> {
    result.inspect_err(|error| assert!(!error.to_string().is_empty())).ok()
}

fn try_game(path: &Path) -> Option<()> {
    let document = accepted(Document::open(path))?;
    let saved = document.to_xml();
    assert!(Document::parse("saved", saved.as_bytes()).unwrap() == document, "saving changed it");
    // Another parser must take it too, but for namespaces, which a game file does not have.
    if let Err(error) = roxmltree::Document::parse(&saved.replace(':', "_").replace("xmlns", "_xmlns")) {
        panic!("it is saved as broken XML: {error}");
    }
    let side = |scenario: &ares_model::Element, name| scenario.get(name)?.trim().parse::<usize>().ok();
    let tiles = |(_, scenario)| side(scenario, "width")?.checked_mul(side(scenario, "height")?);
    if document.scenarios().filter_map(tiles).any(|tiles| tiles > MOST_TILES) {
        return None;
    }
    document.scenarios().for_each(|(path, _)| _ = document.draft(&path).unwrap());
    let game = accepted(document.compile().into_game())?;
    _ = game.warnings().to_string();
    for scenario in game.scenarios() {
        let mut battle = Battle::new(scenario.clone(), 0);
        battle.run_until(Turn(TURNS));
        let mut resumed = Dump::read(path, dump(&battle).as_bytes()).unwrap().battle;
        [&mut battle, &mut resumed].into_iter().for_each(|battle| battle.run_until(Turn(2 * TURNS)));
        assert!(battle.hash() == resumed.hash(), "it goes on differently from its dump");
    }
    Some(())
}

/// The checksum would refuse nearly every case, so it is mended as a determined editor could.
fn try_dump(path: &Path) -> Option<()> {
    const SEAL: &str = "<checksum value=\"";
    let mut read = Dump::open(path);
    if let Err(DumpError::Altered { checksum, .. }) = &read {
        let text = fs::read_to_string(path).ok()?;
        fs::write(path, format!("{}{SEAL}{checksum}\"/>\n</ares-dump>\n", text.rsplit_once(SEAL)?.0))
            .unwrap();
        read = Dump::open(path);
    }
    let mut battle = accepted(read)?.battle;
    battle.log_events(true);
    battle.run_until(battle.turn() + TURNS);
    _ = battle.hash();
    Some(())
}

fn try_map(path: &Path) -> Option<()> {
    let (map, mut outcome) = (maps::map_that_uses(path), None);
    for imported in maps::options_for(&map).iter().filter_map(|it| accepted(ares_maps::import(&map, it))) {
        if imported.ground.tile_count() <= MOST_TILES {
            let scenario = first_scenario(&Document::new([imported.scenario()]));
            assert!(**scenario.ground() == imported.ground, "the game file has other ground");
        }
        outcome = Some(());
    }
    outcome
}
