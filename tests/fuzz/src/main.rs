//! Feeds a reader damaged files, and keeps each that makes it panic or hang:
//!
//!     cargo run -p ares-fuzz --features fuzz -- game --seconds 600
//!
//! The dev profile is the one to use, for there an overflow panics. Each case is on disk as `current.*` while it
//! is tried, so it survives a crash.

mod maps;
mod mutate;
mod target;

use std::{
    collections::BTreeMap,
    fs, io, panic,
    path::PathBuf,
    process::ExitCode,
    sync::{Mutex, mpsc},
    thread,
    time::{Duration, Instant},
};

use clap::Parser;
use target::Target;

const HANG: Duration = Duration::from_secs(120);

/// The place and the message of the last panic.
static PANIC: Mutex<(String, String)> = Mutex::new((String::new(), String::new()));

#[derive(Parser)]
struct CommandLine {
    target: Target,

    #[arg(long, default_value_t = 600)]
    seconds: u64,

    /// The same seed gives the same cases
    #[arg(long, default_value_t = 0)]
    seed: u64,

    /// The folder for findings
    #[arg(long, default_value = "target/fuzz")]
    out: PathBuf,
}

fn main() -> io::Result<ExitCode> {
    let CommandLine { target, seconds, seed, out } = CommandLine::parse();
    fs::create_dir_all(&out)?;
    let samples = target.samples();

    let (heartbeat, pulse) = mpsc::channel();
    thread::spawn(move || {
        let mut current = PathBuf::new();
        loop {
            match pulse.recv_timeout(HANG) {
                Ok(next) => current = next,
                Err(mpsc::RecvTimeoutError::Disconnected) => return,
                Err(mpsc::RecvTimeoutError::Timeout) => {
                    eprintln!("{} hangs", current.display());
                    std::process::exit(1);
                }
            }
        }
    });
    panic::set_hook(Box::new(|info| {
        let place = info.location().map(ToString::to_string).unwrap_or_default();
        *PANIC.lock().unwrap() = (place, info.payload_as_str().unwrap_or_default().to_owned());
    }));

    let (start, mut dice) = (Instant::now(), fastrand::Rng::with_seed(seed));
    let (mut cases, mut accepted, mut findings) = (0_u64, 0_u64, BTreeMap::<String, u64>::new());
    while start.elapsed().as_secs() < seconds {
        cases += 1;
        let sample = &samples[dice.usize(..samples.len())];
        let file = |name: &str| out.join(format!("{name}.{}", sample.extension));
        let current = file("current");
        _ = heartbeat.send(current.clone());
        // Writing over a file would wait for the disk.
        _ = fs::remove_file(&current);
        fs::write(&current, mutate::damaged(&sample.bytes, &mut dice))?;
        match panic::catch_unwind(|| target.try_out(&current)) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(_) => {
                let (place, message) = PANIC.lock().unwrap().clone();
                if *findings.entry(place.clone()).and_modify(|count| *count += 1).or_insert(1) == 1 {
                    let kept = file(&format!("{seed}-{cases}"));
                    fs::copy(&current, &kept)?;
                    println!("{}: {place}: {message:.300}", kept.display());
                }
            }
        }
    }
    let panics: u64 = findings.values().sum();
    println!("{cases} cases, {accepted} accepted, {panics} panics at {} places", findings.len());
    Ok(if panics == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
