use ares_model::{Document, Turn};
use ares_sim::Battle;
use cpu_time::ProcessTime;
use std::path::Path;
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
fn main() {
    let a: Vec<String> = std::env::args().collect();
    let start = ProcessTime::now();
    let wall = std::time::Instant::now();
    rayon::ThreadPoolBuilder::new()
        .num_threads(a.get(3).map_or(1, |t| t.parse().unwrap()))
        .use_current_thread()
        .build_global()
        .unwrap();
    let sc = Document::open(Path::new(&a[1])).unwrap().compile().into_game().unwrap().scenario(None).unwrap();
    let t0 = start.elapsed();
    let mut battle = Battle::new(sc, 0);
    let t1 = start.elapsed();
    let mut times = Vec::new();
    while battle.outcome().is_none() && battle.turn() < Turn(a[2].parse().unwrap()) {
        let s = std::time::Instant::now();
        battle.step();
        times.push((s.elapsed(), battle.turn().0));
    }
    let t2 = start.elapsed();
    let h = battle.hash();
    let t3 = start.elapsed();
    if std::env::var("EACH").is_ok() {
        for t in &times {
            println!("{} {}", t.1, t.0.as_micros());
        }
    }
    let first = times.remove(0).0;
    times.sort();
    println!(
        "{} load {t0:.0?} new {:.0?} first {first:.0?} fight {:.0?} hash {:.0?} total {t3:.2?} wall {:.2?} = {:.2} M/s | {h} shots {} turns {} med {:.0?} worst {:.1?}",
        a[1],
        t1 - t0,
        t2 - t1,
        t3 - t2,
        wall.elapsed(),
        battle.unit_turns() as f64 / t3.as_secs_f64() / 1e6,
        battle.shots_fired(),
        battle.turn(),
        times[times.len() / 2].0,
        &times[times.len() - 3..]
    );
    std::process::exit(0);
}
