//! Work beside the window, so that it never waits: on another thread, or in a browser between frames.

use std::{
    sync::mpsc::{self, Receiver, TryRecvError},
    time::Duration,
};

use ares_maps::Progress;

use super::host;

/// Dropping a job cancels it: watched work stops at its next report, and any result is thrown away.
pub struct Job<T> {
    result: Receiver<T>,
    /// A result that came while it was waited for.
    early: Option<T>,
    pub progress: Progress,
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl<T: Send + 'static> Job<T> {
    /// The window is woken when the work ends.
    pub fn start(context: &egui::Context, work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        Job::spawn(Some(context.clone()), |_| work())
    }

    /// For work that reports its progress. The bar that shows it keeps the window awake.
    pub fn watched(work: impl FnOnce(&Progress) -> T + Send + 'static) -> Job<T> {
        Job::spawn(None, work)
    }

    /// For work that [breathes](Progress::breathe).
    pub fn sliced(work: impl AsyncFnOnce(&Progress) -> T + Send + 'static) -> Job<T> {
        let ((sender, result), progress) = (mpsc::channel(), host::progress());
        let reports = progress.clone();
        host::spawn_sliced(async move || _ = sender.send(work(&reports).await));
        Job { result, early: None, progress }
    }

    fn spawn(to_wake: Option<egui::Context>, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Job<T> {
        let ((sender, result), progress) = (mpsc::channel(), host::progress());
        let reports = progress.clone();
        host::spawn(move || {
            if let (Ok(()), Some(context)) = (sender.send(work(&reports)), to_wake) {
                context.request_repaint();
            }
        });
        Job { result, early: None, progress }
    }

    /// Waits a moment for the result, so that quick work needs no progress window flashing up.
    pub fn given_a_moment(mut self) -> Job<T> {
        if !host::IS_A_BROWSER {
            self.early = self.result.recv_timeout(Duration::from_millis(200)).ok();
        }
        self
    }

    /// The result of the job in `slot` if it has ended, which leaves the slot empty.
    pub fn finish(slot: &mut Option<Job<T>>) -> Option<T> {
        let job = slot.as_mut()?;
        match job.early.take().map_or_else(|| job.result.try_recv(), Ok) {
            Err(TryRecvError::Empty) => None,
            ended => slot.take().and(ended.ok()),
        }
    }
}

/// A value that is worked out in the background from a key, one job at a time. The last one stays until the next is ready.
pub struct Derived<K, T> {
    ready: Option<(K, T)>,
    job: Option<Job<(K, T)>>,
}

impl<K, T> Default for Derived<K, T> {
    fn default() -> Self {
        Derived { ready: None, job: None }
    }
}

impl<K: PartialEq + Send + 'static, T: Send + 'static> Derived<K, T> {
    /// Sees to it that the value for `key` is there or on its way. `prepare` is called only if work is needed.
    pub fn request<W>(&mut self, context: &egui::Context, key: K, prepare: impl FnOnce() -> W)
    where
        W: FnOnce() -> T + Send + 'static,
    {
        if let Some(done) = Job::finish(&mut self.job) {
            context.request_repaint();
            self.ready = Some(done);
        }
        if self.job.is_none() && self.get(&key).is_none() {
            let work = prepare();
            self.job = Some(Job::start(context, move || (key, work())));
        }
    }

    pub fn get(&self, key: &K) -> Option<&T> {
        self.ready.as_ref().filter(|(done, _)| done == key).map(|(_, value)| value)
    }

    /// The last value, whichever key it was for.
    pub fn latest(&self) -> Option<&T> {
        self.ready.as_ref().map(|(_, value)| value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dropping_a_job_stops_its_work() {
        let (stopped, has_stopped) = mpsc::channel();
        drop(Job::watched(move |progress| {
            while progress.reach(0.5).is_ok() {
                std::thread::yield_now();
            }
            stopped.send(()).unwrap();
        }));
        has_stopped.recv_timeout(Duration::from_secs(180)).unwrap();
    }
}
