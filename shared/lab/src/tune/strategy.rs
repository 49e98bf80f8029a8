//! CMA-ES, asked for a generation and told how it did.
//!
//! The solver wants a function to call, which could not wait for battles that are fought in slices. It is deterministic
//! and quick, so for each generation it is run again from the start, on the merits that are known.

use std::{cell::RefCell, convert::Infallible};

use basin::{
    BoundedCmaEs, BoxBounds, ConstraintDescription, ConstraintSet, Constraints, CostFunction, DenseMatrix,
    Executor, PopulationProgress,
};

const FIRST_STEP: f64 = 0.15;

pub(super) struct Strategy {
    start: Vec<f64>,
    lower: Vec<f64>,
    upper: Vec<f64>,
    seed: u64,
    merits: Vec<f64>,
}

impl Strategy {
    pub const POPULATION: usize = 12;

    pub fn new(start: Vec<f64>, (lower, upper): (Vec<f64>, Vec<f64>), seed: u64) -> Strategy {
        Strategy { start, lower, upper, seed, merits: Vec::new() }
    }

    /// The next generation, and last its mean. None if the solver can go no further.
    pub fn ask(&self) -> Option<Vec<Vec<f64>>> {
        let (replay, each) = (Replay { strategy: self, asked: RefCell::default() }, Strategy::POPULATION + 1);
        let solver = BoundedCmaEs::<Vec<f64>, DenseMatrix>::new(self.seed, FIRST_STEP)
            .with_lambda(Strategy::POPULATION);
        let executor = Executor::new(&replay, solver, PopulationProgress::from_point(self.start.clone()));
        executor.max_iter((self.merits.len() / each) as u64).run().ok()?;
        replay.asked.take().get(self.merits.len()..).filter(|new| new.len() == each).map(<[_]>::to_vec)
    }

    /// One for each that was asked for.
    pub fn tell(&mut self, merits: &[f64]) {
        self.merits.extend(merits);
    }
}

/// The problem as the solver sees it.
struct Replay<'a> {
    strategy: &'a Strategy,
    asked: RefCell<Vec<Vec<f64>>>,
}

impl CostFunction for &Replay<'_> {
    type Param = Vec<f64>;
    type Output = f64;
    type Error = Infallible;

    fn cost(&self, numbers: &Vec<f64>) -> Result<f64, Infallible> {
        let mut asked = self.asked.borrow_mut();
        let merit = self.strategy.merits.get(asked.len()).copied().unwrap_or_default();
        asked.push(numbers.clone());
        Ok(-merit)
    }
}

impl Constraints for &Replay<'_> {
    type Set = ConstraintSet<BoxBounds<Vec<f64>>>;

    fn constraints(&self) -> <Self::Set as ConstraintDescription>::Borrowed<'_> {
        ConstraintSet::new()
            .with_bounds(BoxBounds::new(Some(&self.strategy.lower), Some(&self.strategy.upper)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn its_mean_climbs_a_hill_and_stays_within_the_bounds() {
        let mut strategy = Strategy::new(vec![0.0; 3], (vec![-1.0; 3], vec![1.0; 3]), 0);
        let height =
            |at: &Vec<f64>| -at.iter().zip([0.6, -0.4, 3.0]).map(|(x, top)| (x - top).powi(2)).sum::<f64>();
        for _ in 0..30 {
            strategy.tell(&strategy.ask().unwrap().iter().map(height).collect::<Vec<_>>());
        }
        let mean = strategy.ask().unwrap().pop().unwrap();
        assert!(mean.iter().zip([0.6, -0.4, 1.0]).all(|(x, top)| (x - top).abs() < 0.05), "{mean:?}");
    }
}
