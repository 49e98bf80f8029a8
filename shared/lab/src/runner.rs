//! Fights trials on every thread, and hands on their rows in order.

use std::{
    collections::BTreeMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

use ares_sim::Battle;

use crate::{Experiment, Row, Trial};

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
        record: impl FnMut(Row) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let waiting = Mutex::new(trials.fuse().enumerate());
        let done = Mutex::new(InOrder { next: 0, early: BTreeMap::new(), record, error: None });
        rayon::broadcast(|_| {
            while locked(&done).error.is_none() {
                let Some((place, trial)) = locked(&waiting).next() else { break };
                let mut battle = self.battle(trial);
                let row = fight(&mut battle).map(|()| Row::of(trial, &battle));
                locked(&done).accept(place, row);
            }
        });
        locked(&done).error.take().map_or(Ok(()), Err)
    }
}

/// Rayon passes a panic on once the other threads are done, so they need not panic too.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct InOrder<R, E> {
    next: usize,
    /// Rows that wait for a longer battle before them.
    early: BTreeMap<usize, Row>,
    record: R,
    error: Option<E>,
}

impl<R: FnMut(Row) -> Result<(), E>, E> InOrder<R, E> {
    fn accept(&mut self, place: usize, row: Result<Row, E>) {
        match row {
            Ok(row) => _ = self.early.insert(place, row),
            Err(error) => _ = self.error.get_or_insert(error),
        }
        while self.error.is_none()
            && let Some(row) = self.early.remove(&self.next)
        {
            self.next += 1;
            self.error = (self.record)(row).err();
        }
    }
}
