//! Many battles to their ends: on every thread of the current rayon pool, or one after another in slices.

use std::sync::{Mutex, MutexGuard, PoisonError};

use ares_maps::{Cancelled, Progress};
use ares_sim::Battle;

/// `record` is given each battle as it ends, in no fixed order.
pub(crate) async fn fight_each<I: Send>(
    items: impl Iterator<Item = I> + Send,
    start: impl Fn(&I) -> Battle + Sync,
    mut record: impl FnMut(I, &Battle) + Send,
    progress: &Progress,
) -> Result<(), Cancelled> {
    if progress.is_sliced() {
        for item in items {
            progress.breathe().await?;
            let mut battle = start(&item);
            while battle.outcome().is_none() {
                progress.breathe().await?;
                battle.step();
            }
            record(item, &battle);
        }
        return Ok(());
    }
    let (waiting, record) = (Mutex::new(items.fuse()), Mutex::new(record));
    let endings = rayon::broadcast(|_| {
        loop {
            let Some(item) = locked(&waiting).next() else { return Ok(()) };
            let mut battle = start(&item);
            while battle.outcome().is_none() && !progress.is_cancelled() {
                battle.step();
            }
            if progress.is_cancelled() {
                return Err(Cancelled);
            }
            locked(&record)(item, &battle);
        }
    });
    endings.into_iter().collect()
}

/// Rayon passes a panic on once the other threads are done, so they need not panic too.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
