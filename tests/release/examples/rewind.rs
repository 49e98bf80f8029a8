//! Times going to turns of a battle that has been fought, and asking why there.
//!
//!     cargo run --release -p ares-trace --example rewind -- GAME.xml [MEGABYTES [LAST-TURN [JUMPS]]]
//!
//! It goes to every turn, or to so many, in a scattered order, and fails unless each has the hash that it first had.

use std::{
    error::Error,
    io::{Write, stdout},
    time::Instant,
};

use ares_model::{Document, Turn, UnitId};
use ares_sim::Battle;
use ares_trace::{Budget, History, Unhurried};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let file = arguments.next().ok_or("usage: rewind GAME.xml [MEGABYTES [LAST-TURN [JUMPS]]]")?;
    let numbers: Vec<u32> = arguments.map(|number| number.parse()).collect::<Result<_, _>>()?;
    let budget = numbers.first().map_or(Budget::default(), |&size| Budget::megabytes(size as usize));
    let scenario = Document::open(file.as_ref())?.compile().into_game()?.scenario(None)?;

    let mut plain = Battle::new(scenario.clone(), 0);
    let (mut hashes, mut fighting) = (vec![plain.hash()], 0.0);
    while plain.outcome().is_none() && numbers.get(1).is_none_or(|&last| plain.turn().0 < last) {
        fighting += timed(|| plain.step());
        hashes.push(plain.hash());
    }
    let last = plain.turn();
    drop(plain);
    let mut history = History::new(Battle::new(scenario.clone(), 0), budget);
    let recording = timed(|| _ = history.go_to(last, &mut Unhurried));

    let mut turns: Vec<u32> = (0..=last.0).collect();
    turns.sort_by_key(|&turn| (turn + 1).wrapping_mul(0x9e37_79b9));
    turns.truncate(numbers.get(2).map_or(usize::MAX, |&jumps| jumps as usize));
    let (mut jumps, mut stories, mut bytes) = (Vec::new(), Vec::new(), history.bytes());
    for &turn in &turns {
        jumps.push(timed(|| _ = history.go_to(Turn(turn), &mut Unhurried)));
        let unit = UnitId::new(turn as usize * 7919 % scenario.units().len());
        stories.push(timed(|| _ = history.story(unit, &mut Unhurried)));
        if history.battle().hash() != hashes[turn as usize] {
            return Err(format!("turn {turn} came back with another hash").into());
        }
        bytes = bytes.max(history.bytes());
    }

    let mut out = stdout();
    writeln!(
        out,
        "{} units, {last} turns: {fighting:.2} s plain, {recording:.2} s with history",
        scenario.units().len()
    )?;
    writeln!(out, "history: at most {} MB of {}", bytes / 1_000_000, budget.bytes() / 1_000_000)?;
    for (what, mut times) in [("jumps", jumps), ("stories", stories)] {
        times.sort_by(f64::total_cmp);
        let [median, worst] = [times.len() / 2, times.len().saturating_sub(1)].map(|at| 1e3 * times[at]);
        writeln!(out, "{} {what}: median {median:.1} ms, worst {worst:.1} ms", times.len())?;
    }
    Ok(())
}

fn timed(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}
