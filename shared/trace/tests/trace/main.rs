//! The samples, fought with a history.

mod branches;
mod rewinding;
mod stories;

use ares_model::{Document, Turn, UnitId};
use ares_sim::{Battle, Dump};
use ares_trace::{Budget, History, Unhurried};

const END: Turn = Turn(u32::MAX);

/// A sample at turn 0, with `KEY=VALUE` settings applied.
fn sample(id: &str, settings: &[&str]) -> Battle {
    let mut document = Document::parse("game.xml", include_bytes!("../../../../media/game.xml")).unwrap();
    settings.iter().for_each(|setting| document.apply(Some(id), &setting.parse().unwrap()).unwrap());
    Battle::new(document.compile().into_game().unwrap().scenario(Some(id)).unwrap(), 0)
}

fn fought(battle: Battle, until: Turn) -> History {
    let mut history = History::new(battle, Budget::default());
    assert!(history.go_to(until, &mut Unhurried));
    history
}

fn unit(history: &History, id: &str) -> UnitId {
    history.battle().scenario().find_unit(id).unwrap()
}

fn through_a_dump(battle: &Battle) -> Battle {
    let mut dump = Vec::new();
    battle.write_dump(&mut dump).unwrap();
    Dump::read("dump.xml".as_ref(), &dump[..]).unwrap().battle
}
