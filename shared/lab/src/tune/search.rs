//! The three phases of a search.
//!
//! Battles are noisy, so those that are compared always fight on the same seeds, and no seed is used for two rounds: what
//! won by luck must win again.

use std::{
    cell::{Cell, RefCell},
    ops::Range,
};

use ares_maps::{Cancelled, Progress};
use ares_model::Element;
use basin::{
    BoundedCmaEs, BoxBounds, ConstraintDescription, ConstraintSet, Constraints, CostFunction, DenseMatrix,
    Executor, PopulationProgress, StepOutcome,
};
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Advance, Phase, Space, Subject, Tuner, arena::Showing, doctrine::Numbers, tactic::Routes};

/// The shares of the battles that are spent by the end of the first phase, and of the second.
const EXPLORED: f64 = 0.3;
const REFINED: f64 = 0.8;
/// The seeds that each rough shape is first tried on.
const FIRST_SEEDS: usize = 4;
const MOST_STARTS: usize = 2000;
/// So many candidates go into a round of a race for each that comes out.
const THINNING: usize = 3;
const POPULATION: usize = 12;
/// The budget sets the seeds of a generation so that there are about this many.
const GENERATIONS: usize = 22;
const FIRST_STEP: f64 = 0.15;
/// The generations whose means and winners go to the last race.
const LAST_GENERATIONS: usize = 3;
const MOST_SHOWN: usize = 12;

struct Search<'a> {
    tuner: &'a Tuner,
    progress: &'a Progress,
    watch: &'a dyn Fn(&Advance),
    advance: RefCell<Advance>,
    next_seed: Cell<u64>,
    fought: Cell<usize>,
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

pub(super) fn run(tuner: &Tuner, progress: &Progress, watch: &dyn Fn(&Advance)) -> Element {
    let advance =
        Advance { phase: Phase::Exploring, best: tuner.original.clone(), win_rate: None, tried: Vec::new() };
    // Far above any that a proof or a user's batch will have.
    let first_seed = (1 << 62) | (xxh3_64_with_seed(b"battles", tuner.tuning.seed) >> 3);
    let search = Search {
        tuner,
        progress,
        watch,
        advance: advance.into(),
        next_seed: first_seed.into(),
        fought: 0.into(),
    };
    // Being cancelled only ends it early.
    _ = search.go();
    search.advance.into_inner().best
}

impl Search<'_> {
    fn go(&self) -> Result<(), Cancelled> {
        let Tuner { tuning, original, siblings, .. } = self.tuner;
        let space: Box<dyn Space> = match tuning.subject {
            Subject::Tactic(_) => Box::new(Routes::new(original, siblings)),
            Subject::Doctrine(_) => Box::new(self.numbers_that_matter()?),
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
        let winner = self.race([original.clone()].into_iter().chain(shapes).collect(), battles)?;

        let mut finalists = vec![original.clone(), winner.candidate];
        self.advance.borrow_mut().phase = Phase::Refining;
        finalists.extend(self.refine(&*space, starts[winner.number].clone())?);
        self.advance.borrow_mut().phase = Phase::Choosing;
        self.race(finalists, self.left_until(1.0)).map(drop)
    }

    /// The battles that are left before this share of them is spent.
    fn left_until(&self, share: f64) -> usize {
        ((share * self.tuner.tuning.battles as f64) as usize).saturating_sub(self.fought.get())
    }

    fn take_seeds(&self, count: usize) -> Range<u64> {
        let first = self.next_seed.replace(self.next_seed.get() + count as u64);
        first..first + count as u64
    }

    fn fight(&self, candidates: &[&Element], seeds: &Range<u64>) -> Result<Vec<Vec<Showing>>, Cancelled> {
        let (arena, progress, mut all) = (&self.tuner.arena, self.progress, Vec::new());
        for some in candidates.chunks(rayon::current_num_threads()) {
            let showings: Vec<Vec<Showing>> = some
                .par_iter()
                .map(|it| arena.fight(it, seeds.clone(), progress))
                .collect::<Result<_, _>>()?;
            self.fought.update(|fought| fought + showings.iter().map(Vec::len).sum::<usize>());
            progress.reach((self.fought.get() as f32 / self.tuner.tuning.battles as f32).min(1.0))?;
            all.extend(showings);
            self.tell(|advance| {
                advance.tried.extend(some.iter().copied().cloned());
                advance.tried.drain(..advance.tried.len().saturating_sub(MOST_SHOWN));
            });
        }
        Ok(all)
    }

    fn tell(&self, change: impl FnOnce(&mut Advance)) {
        change(&mut self.advance.borrow_mut());
        (self.watch)(&self.advance.borrow());
    }

    fn crown(&self, best: &Element, showings: &[Showing]) {
        self.tell(|advance| (advance.best, advance.win_rate) = (best.clone(), Some(win_rate(showings))));
    }

    /// A number that changes no battle, at either end of its range, would only drift. Those that the user names are kept.
    fn numbers_that_matter(&self) -> Result<Numbers, Cancelled> {
        let Tuner { tuning, original, .. } = self.tuner;
        let numbers = Numbers::new(original, &tuning.only);
        if !tuning.only.is_empty() {
            return Ok(numbers);
        }
        let ends = numbers.ends();
        let candidates: Vec<&Element> = [original].into_iter().chain(ends.iter().flatten()).collect();
        let seeds =
            self.take_seeds((self.left_until(EXPLORED / 3.0) / candidates.len()).clamp(1, FIRST_SEEDS));
        let showings = self.fight(&candidates, &seeds)?;
        let matter = showings[1..].chunks(2).map(|ends| ends.iter().any(|end| *end != showings[0]));
        Ok(numbers.keeping(matter))
    }

    /// Each round gets as many battles, so the fewer are left, the more seeds each is tried on. A tie goes to the earlier.
    fn race(&self, candidates: Vec<Element>, battles: usize) -> Result<Runner, Cancelled> {
        let mut runners: Vec<Runner> = Vec::new();
        for (number, candidate) in candidates.into_iter().enumerate() {
            if runners.iter().all(|earlier| earlier.candidate != candidate) {
                runners.push(Runner { number, candidate, showings: Vec::new() });
            }
        }
        let a_round = battles / rounds(runners.len()).max(1);
        let is_first = self.advance.borrow().phase == Phase::Exploring;
        while runners.len() > 1 {
            let seeds = self.take_seeds((a_round / runners.len()).max(1));
            let showings = self.fight(&runners.iter().map(|it| &it.candidate).collect::<Vec<_>>(), &seeds)?;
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
    fn refine(&self, space: &dyn Space, start: Vec<f64>) -> Result<Vec<Element>, Cancelled> {
        // Each generation also fights its mean, and the best so far.
        let (battles, a_seed) = (self.left_until(REFINED), POPULATION + 2);
        let seeds = (battles / a_seed / GENERATIONS).max(2);
        let (lower, upper) = space.bounds();
        let generation = Generation {
            search: self,
            space,
            lower,
            upper,
            seeds: self.take_seeds(seeds).into(),
            tried: Vec::new().into(),
        };
        let solver = BoundedCmaEs::<Vec<f64>, DenseMatrix>::new(self.tuner.tuning.seed, FIRST_STEP)
            .with_lambda(POPULATION);
        let stepper = Executor::new(&generation, solver, PopulationProgress::from_point(start))
            .max_iter(u64::MAX)
            .into_stepper();
        let mut stepper = stepper.map_err(|_| Cancelled)?;

        let (mut finalists, mut leads) = (Vec::new(), Vec::new());
        loop {
            // The solver tries its mean last.
            let mut tried = generation.tried.take();
            let Some((mean, showings)) = tried.pop() else { break };
            let best = self.advance.borrow().best.clone();
            leads.push(merit(&showings) - merit(&self.fight(&[&best], &generation.seeds.borrow())?[0]));
            if leads.len() >= LAST_GENERATIONS && leads.iter().rev().take(LAST_GENERATIONS).sum::<f64>() > 0.0
            {
                self.crown(&mean, &showings);
                leads.clear();
            }
            let winner = tried.into_iter().max_by(|a, b| merit(&a.1).total_cmp(&merit(&b.1)));
            finalists.extend([mean].into_iter().chain(winner.map(|(candidate, _)| candidate)));
            if self.left_until(REFINED) < a_seed * seeds {
                break;
            }
            generation.seeds.replace(self.take_seeds(seeds));
            match stepper.step() {
                Ok(StepOutcome::Continue) => {}
                _ if self.progress.is_cancelled() => return Err(Cancelled),
                _ => break,
            }
        }
        let last = finalists.split_off(finalists.len().saturating_sub(2 * LAST_GENERATIONS));
        Ok([self.advance.borrow().best.clone()].into_iter().chain(last).collect())
    }
}

/// The problem as the solver sees it.
struct Generation<'a> {
    search: &'a Search<'a>,
    space: &'a dyn Space,
    lower: Vec<f64>,
    upper: Vec<f64>,
    seeds: RefCell<Range<u64>>,
    tried: RefCell<Vec<(Element, Vec<Showing>)>>,
}

impl CostFunction for &Generation<'_> {
    type Param = Vec<f64>;
    type Output = f64;
    type Error = Cancelled;

    fn cost(&self, numbers: &Vec<f64>) -> Result<f64, Cancelled> {
        let candidate = self.space.candidate(numbers);
        let showings = self.search.fight(&[&candidate], &self.seeds.borrow())?.remove(0);
        let cost = -merit(&showings);
        self.tried.borrow_mut().push((candidate, showings));
        Ok(cost)
    }
}

impl Constraints for &Generation<'_> {
    type Set = ConstraintSet<BoxBounds<Vec<f64>>>;

    fn constraints(&self) -> <Self::Set as ConstraintDescription>::Borrowed<'_> {
        ConstraintSet::new().with_bounds(BoxBounds::new(Some(&self.lower), Some(&self.upper)))
    }
}
