//! Times the exact route search and the battle's marches against the `pathfinding` crate's `astar` on a game file's first
//! map, and then its sight lines.
//!
//!     cargo run --release -p ares-terrain --example speed -- GAME.xml [QUERIES.scen | across]
//!
//! With no Moving AI queries it asks for 1,000 routes between random tiles, or with `across` for 100 from the map's
//! western tenth to its eastern.

use std::{
    error::Error,
    fs,
    hint::black_box,
    io::{self, Write, stdout},
    path::PathBuf,
};

use ares_model::{Document, Ground, Rules, Terrain, Tile};
use ares_terrain::{Cost, Map, NoToll};
use cpu_time::ThreadTime;

type Query = (Tile, Tile);

fn main() -> Result<(), Box<dyn Error>> {
    let mut files = std::env::args_os().skip(1).map(PathBuf::from);
    let game = files.next().ok_or("usage: speed GAME.xml [QUERIES.scen | across]")?;
    let scenario = Document::open(&game)?.compile().into_game()?.scenario(None)?;
    let (ground, rules) = (scenario.ground(), scenario.rules());
    let (map, preparing) = timed(|| Map::new(ground.clone(), rules));
    let mut random = Random(1);
    let mut queries: Vec<Query> = match files.next() {
        Some(word) if word.as_os_str() == "across" => (0..100).map(|_| random.across(ground)).collect(),
        Some(file) => fs::read_to_string(file)?.lines().filter_map(query).collect(),
        None => (0..1000).map(|_| (random.tile(ground), random.tile(ground))).collect(),
    };
    // `route` refuses the others with no search, which would flatter it.
    queries.retain(|&(from, to)| map.connects(from, to));

    let (peer, mut ours, mut theirs) = (Peer::new(&map, rules), preparing, 0.0);
    let (areas, surveying) = timed(|| map.areas());
    let (mut marching, mut excesses) = (preparing + surveying, Vec::new());
    // They take turns, so that a change in the machine's load falls on all.
    for batch in queries.chunks(50) {
        let (routes, our_time) =
            timed(|| batch.iter().map(|&(from, to)| map.route(from, to)).collect::<Vec<_>>());
        let (costs, their_time) = timed(|| batch.iter().map(|&query| peer.cost(query)).collect::<Vec<_>>());
        if !routes.iter().map(|route| route.as_ref().map(|route| map.cost(route).0)).eq(costs) {
            return Err("the two searches disagree about a cost".into());
        }
        let march = |&(from, to): &Query| areas.route(from, to, &NoToll);
        let (marches, march_time) = timed(|| batch.iter().map(march).collect::<Option<Vec<_>>>());
        for (march, route) in marches.ok_or("a march found no way")?.iter().zip(routes.iter().flatten()) {
            excesses
                .push(100.0 * (f64::from(map.cost(march).0 + 1) / f64::from(map.cost(route).0 + 1) - 1.0));
        }
        ours += our_time;
        theirs += their_time;
        marching += march_time;
    }
    let each = |seconds: f64| seconds * 1e6 / queries.len() as f64;
    writeln!(
        stdout(),
        "{}×{} tiles, prepared in {:.1} ms, and its areas in {:.1} ms",
        ground.width(),
        ground.height(),
        preparing * 1e3,
        surveying * 1e3
    )?;
    writeln!(stdout(), "{} routes: {:.1} µs each with preparation", queries.len(), each(ours))?;
    writeln!(stdout(), "astar: {:.1} µs each, which is {:.1} times as long", each(theirs), theirs / ours)?;
    writeln!(
        stdout(),
        "whole marches: {:.1} µs each with preparation, {:.1} times as fast as astar; {:.1}% dearer on average, {:.1}% at worst",
        each(marching),
        theirs / marching,
        excesses.iter().sum::<f64>() / excesses.len() as f64,
        excesses.iter().copied().fold(0.0, f64::max)
    )?;
    Ok(time_sight(&map, &mut random)?)
}

fn time_sight(map: &Map, random: &mut Random) -> io::Result<()> {
    const SIGHT: i32 = 24;
    let near = |_| {
        let from = random.tile(map.ground());
        let mut aside = || random.below(2 * SIGHT + 1) - SIGHT;
        (from, map.ground().clamp(from.offset(aside(), aside())))
    };
    let lines: Vec<Query> =
        (0..2_000_000).map(near).filter(|&(from, to)| to.is_within(SIGHT as f32, from)).collect();
    let (free, seconds) = timed(|| lines.iter().filter(|&&(from, to)| map.sees(from, to)).count());
    let (nanoseconds, share) = (seconds * 1e9 / lines.len() as f64, 100 * free / lines.len());
    writeln!(stdout(), "sight lines of up to {SIGHT} tiles: {nanoseconds:.0} ns each, {share}% free")
}

/// With the seconds of CPU time that it took.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = ThreadTime::now();
    (black_box(work()), start.elapsed().as_secs_f64())
}

fn query(line: &str) -> Option<Query> {
    let mut numbers = line.split_whitespace().rev().skip(1).map(|word| word.parse().ok());
    let mut tile = || numbers.next()?.zip(numbers.next()?).map(|(y, x)| Tile::new(x, y));
    tile().zip(tile()).map(|(to, from)| (from, to))
}

/// Plain A*, which is given the map's exits for nothing and the same estimate that `route` uses.
struct Peer<'a> {
    map: &'a Map,
    slowness: f32,
}

impl<'a> Peer<'a> {
    fn new(map: &'a Map, rules: &Rules) -> Peer<'a> {
        let speed = |tile| match map.ground().terrain(tile) {
            Terrain::Road | Terrain::Bridge => rules.road_speed,
            Terrain::Rough => rules.rough_speed,
            Terrain::Forest => rules.forest_speed,
            _ => 1.0,
        };
        Peer { map, slowness: 1.0 / map.ground().tiles().map(speed).fold(0.0, f32::max) }
    }

    fn cost(&self, (from, to): Query) -> Option<u32> {
        let (map, tile_cost) = (self.map, Cost::TILE.0 as f32);
        let half = |length: f32| (length * tile_cost * self.slowness / 2.0).round() as u32;
        let (straight, diagonal) = (2 * half(1.0), 2 * half(std::f32::consts::SQRT_2));
        let steps = |&tile: &Tile| {
            map.exits(tile).iter().map(move |exit| (tile.step(exit), map.step_cost(tile, exit).0))
        };
        let estimate = |&tile: &Tile| {
            let (across, down) = (tile.x.abs_diff(to.x), tile.y.abs_diff(to.y));
            let rise = map.ground().elevation(to) - map.ground().elevation(tile);
            // Less one, for the rounding of climbs.
            let climb = (rise * map.rules().climb_cost * tile_cost - 1.0) as u32;
            across.min(down) * diagonal + across.abs_diff(down) * straight + climb
        };
        pathfinding::prelude::astar(&from, steps, estimate, |&tile| tile == to).map(|(_, cost)| cost)
    }
}

/// A linear congruential generator, so that every run asks the same questions.
struct Random(u64);

impl Random {
    fn below(&mut self, limit: i32) -> i32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as i32 % limit
    }

    fn across(&mut self, ground: &Ground) -> Query {
        let (from, to) = (self.tile(ground), self.tile(ground));
        (Tile::new(from.x / 10, from.y), Tile::new(ground.width() - 1 - to.x / 10, to.y))
    }

    fn tile(&mut self, ground: &Ground) -> Tile {
        Tile::new(self.below(ground.width()), self.below(ground.height()))
    }
}
