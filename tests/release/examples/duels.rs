//! Times 1,000 battles of the sample squad duel, on every core.
//!
//!     cargo run --release -p ares-lab --example duels

use std::{convert::Infallible, error::Error, time::Instant};

use ares_lab::{Experiment, Plan, Results};
use ares_model::{Document, Side};

const BATTLES: u64 = 1000;

fn main() -> Result<(), Box<dyn Error>> {
    let started = Instant::now();
    let mut plan = Plan::default();
    plan.scenario = Some("duel".to_owned());
    let samples = Document::parse("game.xml", include_bytes!("../../../media/game.xml"))?;
    let experiment = Experiment::new(&samples, plan)?;

    let mut results = Results::of(&experiment);
    let Ok(()) = experiment.run::<Infallible>(
        experiment.trials(0..BATTLES),
        |battle| {
            battle.finish();
            Ok(())
        },
        |row| {
            results.add(row);
            Ok(())
        },
    );
    println!("{}\n", results.summary(Side::Red));
    let (seconds, threads) = (started.elapsed().as_secs_f64(), rayon::current_num_threads());
    println!("{BATTLES} duels in {seconds:.2} s on {threads} threads");
    Ok(())
}
