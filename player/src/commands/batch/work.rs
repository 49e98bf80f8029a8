//! Fights a batch's battles, and writes their rows.

use std::{fs::File, io::Write, ops::Range, path::Path};

use anyhow::{Context, ensure};
use ares_lab::{Experiment, Results, RowWriter, Trial};
use ares_model::save_whole;
use ares_sim::Battle;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::{
    commands::{interruption::Interruption, outputs::cannot_write, stream::Stream},
    console::{self, Status},
    vision::Vision,
};

pub struct Work<'a> {
    pub experiment: &'a Experiment,
    pub seeds: Range<u64>,
    pub vision: Vision,
    pub writer: RowWriter<'a>,
    pub interruption: &'a Interruption,
}

impl Work<'_> {
    /// Fights what the `results` lack. A row is written the moment that it is known, so that a kill cannot lose it,
    /// and at the end all are put in order, so that the file does not depend on the threads.
    pub fn fill_file(&self, path: &Path, results: &mut Results) -> anyhow::Result<()> {
        let rewrite = |results: &Results| save_whole(path, |file| self.writer.write_all(results, file));
        // This drops a torn last line, and whatever spelling a spreadsheet gave the rest.
        rewrite(results)?;
        let mut file = File::options().append(true).open(path).with_context(|| cannot_write(path))?;
        let (progress, earlier) = (self.progress(results)?, results.clone());
        let ending = self.experiment.run_unordered(
            self.experiment.trials(self.seeds.clone()).filter(|&trial| !earlier.contains(trial)),
            |battle| self.fight(battle),
            |row| {
                self.writer.write(&row, &mut file).with_context(|| cannot_write(path))?;
                results.add(row);
                progress.inc(1);
                Ok(())
            },
        );
        drop(file);
        let ordered = rewrite(results);
        ending.and(ordered.map_err(Into::into))
    }

    /// What has gone into a stream cannot be put in order, so here a row waits for those before it.
    pub fn fill_stream(&self, path: &Path, results: &mut Results) -> anyhow::Result<()> {
        let mut stream = Stream::open(path).with_context(|| cannot_write(path))?;
        self.writer.write_all(results, &mut stream).with_context(|| cannot_write(path))?;
        let progress = self.progress(results)?;
        self.experiment.run(
            self.experiment.trials(self.seeds.clone()),
            |battle| self.fight(battle),
            |row| {
                let written = self.writer.write(&row, &mut stream).and_then(|()| stream.flush());
                written.with_context(|| cannot_write(path))?;
                // Nobody wants the rest.
                ensure!(!stream.is_abandoned(), Status(0));
                results.add(row);
                progress.inc(1);
                Ok(())
            },
        )
    }

    /// It is drawn only on a terminal.
    fn progress(&self, earlier: &Results) -> anyhow::Result<ProgressBar> {
        let all =
            (self.seeds.end - self.seeds.start).saturating_mul(self.experiment.trials_per_seed() as u64);
        let maps = self.experiment.maps();
        let is_asked_for = |trial: Trial| {
            self.seeds.contains(&trial.seed)
                && maps.zip(trial.map).is_none_or(|(maps, map)| maps.seeds.contains(&map))
        };
        let done = earlier.rows().filter(|row| is_asked_for(row.trial)).count() as u64;
        if done > 0 {
            console::note(format_args!("resuming: {done} of {all} battles are done"));
        }
        let style =
            ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} battles, {eta} left")?;
        let bar = ProgressBar::new(all - done).with_style(style).with_finish(ProgressFinish::AndClear);
        bar.tick();
        Ok(bar)
    }

    fn fight(&self, battle: &mut Battle) -> anyhow::Result<()> {
        let mut eyes = self.vision.open(battle.scenario())?;
        loop {
            ensure!(!self.interruption.has_come(), "the batch was interrupted");
            if battle.outcome().is_some()
                || self.experiment.plan().last_turn.is_some_and(|last| u64::from(battle.turn().0) >= last)
            {
                return Ok(());
            }
            eyes.step(battle)?;
        }
    }
}
