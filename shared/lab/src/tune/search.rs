//! The three phases of a search.
//!
//! Battles are noisy, so those that are compared always fight on the same seeds, and no seed is used for two rounds: what
//! won by luck must win again.

use ares_maps::{Cancelled, Progress};
use ares_model::Element;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{
    Advance, Phase, Space, Subject, Tuner, arena::Showing, doctrine::Numbers, strategy::Strategy,
    tactic::Routes,
};

/// The shares of the battles that are spent by the end of the first phase, and of the second.
const EXPLORED: f64 = 0.3;
const REFINED: f64 = 0.8;
/// The seeds that each rough shape is first tried on.
const FIRST_SEEDS: usize = 4;
const MOST_STARTS: usize = 2000;
/// So many candidates go into a round of a race for each that comes out.
const THINNING: usize = 3;
/// The budget sets the seeds of a generation so that there are about this many.
const GENERATIONS: usize = 22;
/// The generations whose means and winners go to the last race.
const LAST_GENERATIONS: usize = 3;
const MOST_SHOWN: usize = 12;

struct Search<'a> {
    tuner: &'a Tuner,
    progress: &'a Progress,
    watch: &'a dyn Fn(&Advance),
    advance: Advance,
    next_seed: u64,
    fought: usize,
}

/// A candidate with all its battles in one race.
struct Runner {
    /// Its place among those who started.
    number: usize,
    candidate: Element,
    showings: Vec<Showing>,
}

fn merit(showings: &[Showing]) -> f64 {
    showings.iter().map(|it| it.merit).sum::<f64>() / showings.len().max(1) as f64
}

fn win_rate(showings: &[Showing]) -> f64 {
    showings.iter().filter(|it| it.has_won).count() as f64 / showings.len().max(1) as f64
}

/// The rounds that thin out so many candidates to one.
fn rounds(candidates: usize) -> usize {
    std::iter::successors(Some(candidates), |left| Some(left.div_ceil(THINNING)))
        .take_while(|&left| left > 1)
        .count()
}

pub(super) async fn run(tuner: &Tuner, progress: &Progress, watch: &dyn Fn(&Advance)) -> Element {
    let advance =
        Advance { phase: Phase::Exploring, best: tuner.original.clone(), win_rate: None, tried: Vec::new() };
    // Far above any that a proof or a user's batch will have.
    let first_seed = (1 << 62) | (xxh3_64_with_seed(b"battles", tuner.tuning.seed) >> 3);
    let mut search = Search { tuner, progress, watch, advance, next_seed: first_seed, fought: 0 };
    // Being cancelled only ends it early.
    _ = search.go().await;
    search.advance.best
}

impl Search<'_> {
    async fn go(&mut self) -> Result<(), Cancelled> {
        let Tuner { tuning, original, siblings, .. } = self.tuner;
        let space: Box<dyn Space> = match tuning.subject {
            Subject::Tactic(_) => Box::new(Routes::new(original, siblings)),
            Subject::Doctrine(_) => Box::new(self.numbers_that_matter().await?),
        };
        if space.bounds().0.is_empty() {
            return Ok(());
        }
        let mut rolls = 0_u64..;
        let mut dice = || {
            let roll = rolls.next().unwrap_or_default();
            xxh3_64_with_seed(&roll.to_le_bytes(), tuning.seed) as f64 / u64::MAX as f64
        };
        let battles = self.left_until(EXPLORED);
        let count = (battles / FIRST_SEEDS / rounds(battles / FIRST_SEEDS).max(1)).clamp(2, MOST_STARTS);
        let starts = space.starts(count, &mut dice);
        let shapes = starts[1..].iter().map(|numbers| space.candidate(numbers));
        let winner = self.race([original.clone()].into_iter().chain(shapes).collect(), battles).await?;

        let mut finalists = vec![original.clone(), winner.candidate];
        self.advance.phase = Phase::Refining;
        finalists.extend(self.refine(&*space, starts[winner.number].clone()).await?);
        self.advance.phase = Phase::Choosing;
        self.race(finalists, self.left_until(1.0)).await.map(drop)
    }

    /// The battles that are left before this share of them is spent.
    fn left_until(&self, share: f64) -> usize {
        ((share * self.tuner.tuning.battles as f64) as usize).saturating_sub(self.fought)
    }

    /// On so many seeds that nothing has had before.
    async fn fight(&mut self, candidates: &[&Element], seeds: usize) -> Result<Vec<Vec<Showing>>, Cancelled> {
        let (seeds, mut all) = (self.next_seed..self.next_seed + seeds as u64, Vec::new());
        self.next_seed = seeds.end;
        for some in candidates.chunks(rayon::current_num_threads()) {
            let showings = self.tuner.arena.fight(some, seeds.clone(), self.progress).await?;
            self.fought += showings.iter().map(Vec::len).sum::<usize>();
            self.progress.reach((self.fought as f32 / self.tuner.tuning.battles as f32).min(1.0))?;
            all.extend(showings);
            let tried = &mut self.advance.tried;
            tried.extend(some.iter().copied().cloned());
            tried.drain(..tried.len().saturating_sub(MOST_SHOWN));
            (self.watch)(&self.advance);
        }
        Ok(all)
    }

    fn crown(&mut self, best: &Element, showings: &[Showing]) {
        (self.advance.best, self.advance.win_rate) = (best.clone(), Some(win_rate(showings)));
        (self.watch)(&self.advance);
    }

    /// A number that changes no battle, at either end of its range, would only drift. Those that the user names are kept.
    async fn numbers_that_matter(&mut self) -> Result<Numbers, Cancelled> {
        let Tuner { tuning, original, .. } = self.tuner;
        let numbers = Numbers::new(original, &tuning.only);
        if !tuning.only.is_empty() {
            return Ok(numbers);
        }
        let ends = numbers.ends();
        let candidates: Vec<&Element> = [original].into_iter().chain(ends.iter().flatten()).collect();
        let seeds = (self.left_until(EXPLORED / 3.0) / candidates.len()).clamp(1, FIRST_SEEDS);
        let showings = self.fight(&candidates, seeds).await?;
        let matter = showings[1..].chunks(2).map(|ends| ends.iter().any(|end| *end != showings[0]));
        Ok(numbers.keeping(matter))
    }

    /// Each round gets as many battles, so the fewer are left, the more seeds each is tried on. A tie goes to the earlier.
    async fn race(&mut self, candidates: Vec<Element>, battles: usize) -> Result<Runner, Cancelled> {
        let mut runners: Vec<Runner> = Vec::new();
        for (number, candidate) in candidates.into_iter().enumerate() {
            if runners.iter().all(|earlier| earlier.candidate != candidate) {
                runners.push(Runner { number, candidate, showings: Vec::new() });
            }
        }
        let a_round = battles / rounds(runners.len()).max(1);
        let is_first = self.advance.phase == Phase::Exploring;
        while runners.len() > 1 {
            let seeds = (a_round / runners.len()).max(1);
            let showings =
                self.fight(&runners.iter().map(|it| &it.candidate).collect::<Vec<_>>(), seeds).await?;
            runners.iter_mut().zip(showings).for_each(|(runner, more)| runner.showings.extend(more));
            runners.sort_by(|a, b| {
                merit(&b.showings).total_cmp(&merit(&a.showings)).then(a.number.cmp(&b.number))
            });
            runners.truncate(runners.len().div_ceil(THINNING));
            if is_first || runners.len() == 1 {
                self.crown(&runners[0].candidate, &runners[0].showings);
            }
        }
        Ok(runners.remove(0))
    }

    /// Runs CMA-ES, and gives the finalists that come of it.
    async fn refine(&mut self, space: &dyn Space, start: Vec<f64>) -> Result<Vec<Element>, Cancelled> {
        // Each generation also fights its mean, and the best so far.
        let a_seed = Strategy::POPULATION + 2;
        let seeds = (self.left_until(REFINED) / a_seed / GENERATIONS).max(2);
        let (mut strategy, mut finalists, mut leads) =
            (Strategy::new(start, space.bounds(), self.tuner.tuning.seed), Vec::new(), Vec::new());
        while let Some(generation) = strategy.ask().filter(|_| self.left_until(REFINED) >= a_seed * seeds) {
            let mut candidates: Vec<Element> =
                generation.iter().map(|numbers| space.candidate(numbers)).collect();
            candidates.push(self.advance.best.clone());
            let showings = self.fight(&candidates.iter().collect::<Vec<_>>(), seeds).await?;
            let (merits, mean): (Vec<f64>, _) =
                (showings.iter().map(|it| merit(it)).collect(), Strategy::POPULATION);
            strategy.tell(&merits[..=mean]);
            leads.push(merits[mean] - merits[mean + 1]);
            if leads.len() >= LAST_GENERATIONS && leads.iter().rev().take(LAST_GENERATIONS).sum::<f64>() > 0.0
            {
                self.crown(&candidates[mean], &showings[mean]);
                leads.clear();
            }
            let winner = (0..mean).max_by(|&a, &b| merits[a].total_cmp(&merits[b])).unwrap_or(mean);
            finalists.extend([mean, winner].map(|place| candidates[place].clone()));
        }
        let last = finalists.split_off(finalists.len().saturating_sub(2 * LAST_GENERATIONS));
        Ok([self.advance.best.clone()].into_iter().chain(last).collect())
    }
}
