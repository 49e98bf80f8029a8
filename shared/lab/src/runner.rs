//! Fights trials on every thread, and hands on their rows.

use std::{collections::BTreeMap, sync::Mutex};

use ares_maps::{Cancelled, Progress};
use ares_sim::Battle;

use crate::{
    Experiment, Row, Trial,
    fights::{fight_each, locked},
};

impl Experiment {
    /// Fights trials on the threads of the current rayon pool.
    ///
    /// `fight` is given each battle at turn 0, and takes it as far as it should go. `record` is given each row as soon
    /// as those before it are done, so the order never depends on the threads. The first error of either ends the
    /// run: to cancel, have `fight` fail between two turns.
    pub fn run<E: Send>(
        &self,
        trials: impl Iterator<Item = Trial> + Send,
        fight: impl Fn(&mut Battle) -> Result<(), E> + Sync,
        mut record: impl FnMut(Row) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        // Rows that wait for a longer battle before them.
        let mut early = BTreeMap::new();
        let mut next = 0;
        self.fight_all(trials, fight, |place, row| {
            early.insert(place, row);
            while let Some(row) = early.remove(&next) {
                next += 1;
                record(row)?;
            }
            Ok(())
        })
    }

    /// Like [`Experiment::run`], but `record` is given each row the moment that its battle is over. The order then
    /// depends on the threads, and a run that is cut short loses only the battles that were under way.
    pub fn run_unordered<E: Send>(
        &self,
        trials: impl Iterator<Item = Trial> + Send,
        fight: impl Fn(&mut Battle) -> Result<(), E> + Sync,
        mut record: impl FnMut(Row) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        self.fight_all(trials, fight, |_, row| record(row))
    }

    /// Like [`Experiment::run_unordered`], but it fights each battle to its end itself, in slices if `progress` says so.
    pub async fn run_watched(
        &self,
        trials: impl Iterator<Item = Trial> + Send,
        progress: &Progress,
        mut record: impl FnMut(Row) + Send,
    ) -> Result<(), Cancelled> {
        fight_each(
            trials,
            |&trial| self.battle(trial),
            |trial, battle| record(Row::of(trial, battle)),
            progress,
        )
        .await
    }

    /// `record` is also given each row's place among the trials.
    fn fight_all<E: Send>(
        &self,
        trials: impl Iterator<Item = Trial> + Send,
        fight: impl Fn(&mut Battle) -> Result<(), E> + Sync,
        record: impl FnMut(usize, Row) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let waiting = Mutex::new(trials.fuse().enumerate());
        let recorder = Mutex::new(Recorder { record, error: None });
        rayon::broadcast(|_| {
            while locked(&recorder).error.is_none() {
                let Some((place, trial)) = locked(&waiting).next() else { break };
                let mut battle = self.battle(trial);
                let row = fight(&mut battle).map(|()| Row::of(trial, &battle));
                let Recorder { record, error } = &mut *locked(&recorder);
                if error.is_none() {
                    *error = row.and_then(|row| record(place, row)).err();
                }
            }
        });
        locked(&recorder).error.take().map_or(Ok(()), Err)
    }
}

struct Recorder<R, E> {
    record: R,
    /// The first, which ends the run.
    error: Option<E>,
}
