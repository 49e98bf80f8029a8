//! Times each turn of a battle on one thread, as docs/performance.md reports.
//!
//!     cargo run --release -p ares-sim --example turns -- FILE [TURNS]

use std::{error::Error, path::Path, time::Duration};

use ares_model::{Document, Turn};
use ares_sim::Battle;
use cpu_time::ProcessTime;

/// The Player's, so that the times are the Player's too.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let file = arguments.next().ok_or("give a game file, and perhaps a number of turns")?;
    let last = Turn(arguments.next().map_or(Ok(300), |turns| turns.parse())?);
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let mut battle = Battle::new(Document::open(Path::new(&file))?.compile().into_game()?.scenario(None)?, 0);

    let mut times: Vec<(Duration, Turn)> = Vec::new();
    while battle.outcome().is_none() && battle.turn() < last {
        let start = ProcessTime::now();
        battle.step();
        times.push((start.elapsed(), battle.turn()));
    }
    let [(first, _), later @ ..] = &mut times[..] else { return Err("no turn was fought".into()) };
    later.sort();
    let &(slowest, turn) = later.last().ok_or("only one turn was fought")?;
    let median = later[later.len() / 2].0;
    println!(
        "first turn {first:.1?}; then median {median:.1?}, slowest {slowest:.1?} (turn {turn}), {:.1} times the median",
        slowest.div_duration_f64(median)
    );
    Ok(())
}
