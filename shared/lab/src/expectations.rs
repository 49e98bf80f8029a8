//! Checks a scenario against its own expectations.

use std::{fmt, sync::Arc};

use ares_maps::{Cancelled, Progress};
use ares_model::{Expectation, Scenario};
use ares_sim::Battle;
use rayon::prelude::*;

use crate::fights::fight_each;

/// An expectation, with the mean that was found for it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    pub expectation: Expectation,
    pub mean: f64,
}

impl Finding {
    pub fn holds(&self) -> bool {
        // A mean of tenths may miss a bound of tenths by a rounding.
        const SLACK: f64 = 1e-9;
        let Expectation { at_least, at_most, .. } = self.expectation;
        at_least.is_none_or(|least| self.mean + SLACK >= least)
            && at_most.is_none_or(|most| self.mean - SLACK <= most)
    }
}

/// Such as "red.wins is 0.45 over 20 seeds, and should be from 0.3 to 0.7".
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Expectation { spelling, at_least, at_most, seeds, .. } = &self.expectation;
        let plural = if *seeds == 1 { "" } else { "s" };
        write!(
            f,
            "{spelling} is {} over {seeds} seed{plural}, and should be ",
            (self.mean * 1000.0).round() / 1000.0
        )?;
        match (at_least, at_most) {
            (Some(least), Some(most)) if least == most => write!(f, "{least}"),
            (Some(least), Some(most)) => write!(f, "from {least} to {most}"),
            (Some(least), None) => write!(f, "at least {least}"),
            (None, most) => write!(f, "at most {}", most.unwrap_or(f64::INFINITY)),
        }
    }
}

/// Fights as many seeds as the expectations ask for, each once, on the threads of the current rayon pool.
///
/// `fight` is given each battle at turn 0, and takes it to its end. Its first error ends the check.
pub fn check_expectations<E: Send>(
    scenario: &Arc<Scenario>,
    fight: impl Fn(&mut Battle) -> Result<(), E> + Sync,
) -> Result<Vec<Finding>, E> {
    let expectations = &scenario.mission().expectations;
    let Some(seeds) = expectations.iter().map(|expectation| expectation.seeds).max() else {
        return Ok(Vec::new());
    };
    let start = Battle::new(scenario.clone(), 0);
    let measure = |seed: u32| {
        let mut battle = start.restarted(seed.into());
        fight(&mut battle)?;
        Ok(measures(expectations, &battle).collect())
    };
    // The measures are whole numbers, so the order in which they are summed does not matter.
    let add =
        |sums: Vec<f64>, more: Vec<f64>| Ok(sums.iter().zip(more).map(|(sum, value)| sum + value).collect());
    let sums = (0..seeds)
        .into_par_iter()
        .with_max_len(1)
        .map(measure)
        .try_reduce(|| vec![0.0; expectations.len()], add)?;
    Ok(findings(expectations, sums))
}

/// Likewise, but it fights each battle to its end itself, in slices if `progress` says so.
pub async fn check_expectations_watched(
    scenario: &Arc<Scenario>,
    progress: &Progress,
) -> Result<Vec<Finding>, Cancelled> {
    let expectations = &scenario.mission().expectations;
    let Some(seeds) = expectations.iter().map(|it| it.seeds).max() else { return Ok(Vec::new()) };
    let (start, mut sums, mut fought) = (Battle::new(scenario.clone(), 0), vec![0.0; expectations.len()], 0);
    let record = |_, battle: &Battle| {
        sums.iter_mut().zip(measures(expectations, battle)).for_each(|(sum, value)| *sum += value);
        fought += 1;
        _ = progress.count(fought, seeds as i32);
    };
    fight_each(0..seeds, |&seed| start.restarted(seed.into()), record, progress).await?;
    Ok(findings(expectations, sums))
}

fn measures<'a>(expectations: &'a [Expectation], battle: &'a Battle) -> impl Iterator<Item = f64> + 'a {
    expectations
        .iter()
        .map(|it| if battle.seed() < it.seeds.into() { battle.measure(it.measure) } else { 0.0 })
}

fn findings(expectations: &[Expectation], sums: Vec<f64>) -> Vec<Finding> {
    let finding = |(expectation, sum): (&Expectation, f64)| Finding {
        expectation: expectation.clone(),
        mean: sum / f64::from(expectation.seeds),
    };
    expectations.iter().zip(sums).map(finding).collect()
}
