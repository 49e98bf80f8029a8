//! The battles of one question, fought beside the window.

use std::{
    sync::{
        Arc, Mutex, MutexGuard, OnceLock, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use anyhow::Result;
use ares_lab::{Experiment, Results};
use ares_maps::Progress;
use ares_model::Side;
use egui::Context;
use web_time::Instant;

use super::{
    digest::Digest,
    question::{Grounds, Question},
};
use crate::{
    edits::trial::refusal,
    job::{Derived, Job},
};

/// Drawing more often would take processor time from the battles.
const REFRESH: Duration = Duration::from_millis(400);

/// What the threads and the window share.
pub struct Record {
    pub question: Arc<Question>,
    pub experiment: Experiment,
    results: Mutex<Results>,
    fought: AtomicUsize,
}

impl Record {
    /// The battles wait meanwhile, so this is not for the window's thread.
    pub fn results(&self) -> MutexGuard<'_, Results> {
        self.results.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Run {
    pub question: Arc<Question>,
    /// Empty until every variation is compiled.
    record: Arc<OnceLock<Arc<Record>>>,
    /// The same plan, fought before the last edit.
    earlier: Option<Arc<Record>>,
    job: Option<Job<Result<()>>>,
    failure: Option<String>,
    started: Instant,
    /// How many battles there were when they were last counted for the plots, and when that was.
    counted: (usize, Instant),
    digest: Derived<(usize, Side), Digest>,
}

impl Run {
    pub fn start(question: Question, last: Option<Run>) -> Run {
        let earlier = last.filter(|last| last.question.plan == question.plan).and_then(|last| {
            let is_news = question.is_after_an_edit_of(&last.question) && last.fought() > 0;
            if is_news { last.record() } else { last.earlier }
        });
        let (question, record, started) = (Arc::new(question), Arc::new(OnceLock::new()), Instant::now());
        let (asked, shared) = (question.clone(), record.clone());
        let job = Some(Job::sliced(async move |progress| fight(asked, &shared, progress).await));
        let (counted, digest) = ((0, started), Derived::default());
        Run { question, record, earlier, job, failure: None, started, counted, digest }
    }

    pub fn record(&self) -> Option<Arc<Record>> {
        self.record.get().cloned()
    }

    /// True when it has just fought its last battle.
    pub fn follow(&mut self, context: &Context) -> bool {
        let ending = Job::finish(&mut self.job);
        if self.is_running() {
            context.request_repaint_after(REFRESH);
        }
        if !self.is_running() || self.counted.1.elapsed() >= REFRESH {
            self.counted = (self.fought(), Instant::now());
        }
        ending.is_some_and(|ending| ending.map_err(|error| self.failure = Some(error.to_string())).is_ok())
    }

    pub fn cancel(&mut self) {
        self.job = None;
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    pub fn fought(&self) -> usize {
        self.record.get().map_or(0, |record| record.fought.load(Relaxed))
    }

    pub fn share(&self) -> f32 {
        self.fought() as f32 / self.question.battles() as f32
    }

    pub fn seconds_left(&self) -> Option<f32> {
        let share = Some(self.share()).filter(|&share| share > 0.0 && self.is_running())?;
        Some(self.started.elapsed().as_secs_f32() * (1.0 - share) / share)
    }

    /// What the battles showed a moment ago.
    pub fn digest(&mut self, context: &Context, side: Side) -> Option<(&Question, &Digest)> {
        let (record, earlier) = (self.record()?, self.earlier.clone());
        self.digest.request(context, (self.counted.0, side), || {
            move || Digest::of(&record.results(), earlier.as_deref().map(Record::results).as_deref(), side)
        });
        Some((&self.question, self.digest.latest()?))
    }
}

async fn fight(question: Arc<Question>, shared: &OnceLock<Arc<Record>>, progress: &Progress) -> Result<()> {
    let plan = question.plan.clone();
    let experiment = match &question.grounds {
        Grounds::File(document) => Experiment::new(document, plan),
        Grounds::Generated(maps) => Experiment::on_maps_watched(maps.clone(), plan, progress).await,
    };
    let experiment = experiment.map_err(refusal)?;
    let (seeds, results) = (0..question.seeds as u64, Mutex::new(Results::of(&experiment)));
    let record = shared.get_or_init(|| Arc::new(Record { question, experiment, results, fought: 0.into() }));
    let add = |row| {
        record.results().add(row);
        record.fought.fetch_add(1, Relaxed);
    };
    Ok(record.experiment.run_watched(record.experiment.trials(seeds), progress, add).await?)
}
