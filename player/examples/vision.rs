//! Compares GPU vision with CPU sight on every scenario of some game files: `vision FILE…`.

#[path = "../../tests/cli/watchers.rs"]
mod watchers;

use std::{hint::black_box, time::Instant};

use ares_model::Document;
use ares_terrain::Map;
use ares_view::GpuVision;

const WATCHERS: usize = 2000;

fn main() -> anyhow::Result<()> {
    for file in std::env::args_os().skip(1) {
        for scenario in Document::open(file.as_ref())?.compile().into_game()?.scenarios() {
            let (map, vision) =
                (Map::of(scenario), GpuVision::new(scenario.ground().clone(), scenario.rules())?);
            let watchers = watchers::spread(scenario.ground(), WATCHERS, 20);
            // The first pass compiles the shaders.
            vision.look(&watchers[..1])?;
            let start = Instant::now();
            let glimpses = vision.look(&watchers)?;
            let gpu = WATCHERS as f64 / start.elapsed().as_secs_f64();
            let start = Instant::now();
            for watcher in &watchers {
                black_box(watcher.opponents.iter().filter(|&&tile| map.sees(watcher.tile, tile)).count());
            }
            let cpu = WATCHERS as f64 / start.elapsed().as_secs_f64();
            let tally = watchers::Tally::new(&map, &watchers, &glimpses);
            let (id, percent) = (scenario.id(), tally.agreement() * 100.0);
            println!("{id}: {percent:.1}% agree; observers a second: GPU {gpu:.0}, CPU {cpu:.0}; {tally:?}");
        }
    }
    Ok(())
}
