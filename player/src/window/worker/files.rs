//! Writes the present turn to a file.

use std::path::Path;

use anyhow::Context;
use ares_model::disk;

use super::Worker;
use crate::{
    shell::host,
    window::{dump_file, protocol::Word},
};

impl Worker {
    pub(super) fn dump(&self, folder: &Path) -> anyhow::Result<String> {
        let battle = self.history.battle();
        let (scenario, turn) = (battle.scenario().id(), battle.turn());
        let path = dump_file::write_fresh(folder, scenario, turn, "dump.xml", |out| battle.write_dump(out))?;
        if battle.played().is_some() && turn == self.history.branch().reached() {
            self.send(Word::Saved(turn));
        }
        Ok(format!("Dumped turn {turn} to {}", host::whereabouts(&path)))
    }

    pub(super) fn save(&mut self, folder: &Path) -> anyhow::Result<String> {
        let battle = self.history.battle();
        disk::make_folder(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let (hash, write) = (battle.hash(), |out: &mut dyn std::io::Write| battle.write_dump(out));
        let path = match self.saved.take().filter(|(saved, path)| *saved == hash && disk::exists(path)) {
            Some((_, path)) => path,
            None => dump_file::write_fresh(folder, battle.scenario().id(), battle.turn(), "dump.xml", write)?,
        };
        self.saved = Some((hash, path.clone()));
        self.send(Word::Saved(battle.turn()));
        Ok(format!("Saved. The start screen lists it, and it is {}", host::whereabouts(&path)))
    }
}
