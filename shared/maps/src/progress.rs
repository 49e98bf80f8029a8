//! How far long work has come, and a way to stop it from another thread.
//!
//! A browser has no other thread. So work that may take long is `async`, and [breathes](Progress::breathe) often. On a
//! thread of its own, that never waits. In a browser it gives way to the page when its slice of time is over.

use std::{
    future::poll_fn,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    },
    task::Poll,
};

/// Shared by the thread that works and the one that watches, each with a clone.
#[derive(Clone, Debug)]
pub struct Progress {
    shared: Arc<Shared>,
    /// The stretch of the whole that this handle reports on.
    from: f32,
    to: f32,
}

#[derive(Debug, Default)]
struct Shared {
    share_bits: AtomicU32,
    is_cancelled: AtomicBool,
    is_slice_over: Option<fn() -> bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it was cancelled")]
pub struct Cancelled;

impl Default for Progress {
    fn default() -> Progress {
        Progress { shared: Arc::default(), from: 0.0, to: 1.0 }
    }
}

impl Progress {
    /// For work that shares its thread. Whoever polls that work starts each slice.
    pub fn sliced(is_slice_over: fn() -> bool) -> Progress {
        Progress {
            shared: Arc::new(Shared { is_slice_over: Some(is_slice_over), ..Shared::default() }),
            from: 0.0,
            to: 1.0,
        }
    }

    pub fn is_sliced(&self) -> bool {
        self.shared.is_slice_over.is_some()
    }

    /// Waits for the next slice if this one is over, and fails once the work is cancelled.
    pub async fn breathe(&self) -> Result<(), Cancelled> {
        let mut must_wait = self.shared.is_slice_over.is_some_and(|is_over| is_over());
        let wait = poll_fn(|task| {
            if !std::mem::take(&mut must_wait) {
                return Poll::Ready(());
            }
            task.waker().wake_by_ref();
            Poll::Pending
        });
        wait.await;
        if self.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }

    /// How much of the whole is done, from 0 to 1.
    pub fn share(&self) -> f32 {
        f32::from_bits(self.shared.share_bits.load(Relaxed))
    }

    /// The work stops at its next report.
    pub fn cancel(&self) {
        self.shared.is_cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.shared.is_cancelled.load(Relaxed)
    }

    /// For a stage that takes the work from one share to another.
    pub fn part(&self, from: f32, to: f32) -> Progress {
        Progress { shared: self.shared.clone(), from: self.of_the_whole(from), to: self.of_the_whole(to) }
    }

    /// Reports that this share of the work is done.
    pub fn reach(&self, share: f32) -> Result<(), Cancelled> {
        if self.is_cancelled() {
            return Err(Cancelled);
        }
        self.shared.share_bits.store(self.of_the_whole(share).to_bits(), Relaxed);
        Ok(())
    }

    /// Reports that so many of a number of equal steps are done.
    pub fn count(&self, done: i32, steps: i32) -> Result<(), Cancelled> {
        self.reach(done as f32 / steps.max(1) as f32)
    }

    /// Reports like [`Progress::count`], and breathes.
    pub(crate) async fn step(&self, done: i32, steps: i32) -> Result<(), Cancelled> {
        self.count(done, steps)?;
        self.breathe().await
    }

    fn of_the_whole(&self, share: f32) -> f32 {
        self.from + (self.to - self.from) * share
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{GenerateError, Generation, generate_watched};

    #[test]
    fn a_part_reports_within_its_stretch() {
        let whole = Progress::default();
        whole.part(0.5, 1.0).part(0.0, 0.5).count(1, 2).unwrap();
        assert_eq!(whole.share(), 0.625);
    }

    #[test]
    fn generation_reports_to_its_end_unless_it_is_cancelled() {
        let (generation, progress) = (Generation { size: 48, units: 10, seed: 1 }, Progress::default());
        generate_watched(&generation, &progress).unwrap();
        assert_eq!(progress.share(), 1.0);
        progress.cancel();
        assert!(matches!(generate_watched(&generation, &progress), Err(GenerateError::Cancelled(_))));
    }
}
