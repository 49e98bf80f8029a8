//! Who sees whom, answered for many observers at once.

use ares_command::{Observer, Sighting};
use ares_model::{Tile, UnitId};
use ares_rules::is_in_view;
use rayon::prelude::*;

use crate::World;

/// A battle's sense of sight.
pub trait Sight: Send {
    /// Adds to `scans`, for each observer, the living enemies that he sees, nearest first and no more than he takes in.
    fn scan(&mut self, world: &World, observers: &[Observer], scans: &mut Scans);
}

/// What each observer of one turn sees.
#[derive(Clone, Debug, Default)]
pub struct Scans {
    sightings: Vec<Sighting>,
    /// Each unit's part of the sightings. It is out of date for one who did not look this turn.
    parts: Vec<(u32, u32)>,
}

impl Scans {
    pub fn add(&mut self, observer: UnitId, sightings: &[Sighting]) {
        if self.parts.len() <= observer.index() {
            self.parts.resize(observer.index() + 1, (0, 0));
        }
        self.parts[observer.index()] = (self.sightings.len() as u32, sightings.len() as u32);
        self.sightings.extend_from_slice(sightings);
    }

    pub(crate) fn start(&mut self, observers: &[Observer]) {
        self.sightings.clear();
        observers.iter().for_each(|observer| self.add(observer.unit, &[]));
    }

    pub(crate) fn of(&self, observer: UnitId) -> &[Sighting] {
        let (start, length) = self.parts[observer.index()];
        &self.sightings[start as usize..(start + length) as usize]
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.sightings.is_empty()
    }
}

/// Sight lines over the map's tiles. It gives the same answers on every machine.
#[derive(Clone, Debug, Default)]
pub struct CpuSight {
    sides: [Buckets; 2],
}

/// Tiles a side of a bucket.
const BUCKET: i32 = 8;
/// Observers that look in a row on one thread.
const RUN: usize = 512;

/// One side's living units, sorted into square buckets row by row, so that a stretch of a row is one slice.
#[derive(Clone, Debug, Default)]
struct Buckets {
    /// The first and the last bucket that could hold anybody.
    corners: (Tile, Tile),
    starts: Vec<u32>,
    units: Vec<(Tile, UnitId)>,
}

impl Buckets {
    fn fill(&mut self, units: impl Iterator<Item = (Tile, UnitId)> + Clone) {
        let (mut first, mut last) = (Tile::new(i32::MAX, i32::MAX), Tile::new(-1, -1));
        for (tile, _) in units.clone() {
            first = Tile::new(first.x.min(tile.x / BUCKET), first.y.min(tile.y / BUCKET));
            last = Tile::new(last.x.max(tile.x / BUCKET), last.y.max(tile.y / BUCKET));
        }
        self.corners = (first, last);
        self.starts.clear();
        if last.x < 0 {
            return;
        }
        // A counting sort. Each count starts two places on, and filling moves it back to its bucket's start.
        self.starts.resize(self.index(last.x, last.y) + 3, 0);
        for (tile, _) in units.clone() {
            let index = self.index(tile.x / BUCKET, tile.y / BUCKET);
            self.starts[index + 2] += 1;
        }
        (1..self.starts.len()).for_each(|index| self.starts[index] += self.starts[index - 1]);
        self.units.resize(self.starts[self.starts.len() - 1] as usize, (Tile::default(), UnitId::new(0)));
        for (tile, unit) in units {
            let index = self.index(tile.x / BUCKET, tile.y / BUCKET) + 1;
            self.units[self.starts[index] as usize] = (tile, unit);
            self.starts[index] += 1;
        }
    }

    #[inline]
    fn index(&self, column: i32, row: i32) -> usize {
        let (first, last) = self.corners;
        ((row - first.y) * (last.x - first.x + 1) + column - first.x) as usize
    }

    /// All within a square around a tile, and some beyond it.
    fn around(&self, tile: Tile, radius: i32) -> impl Iterator<Item = &[(Tile, UnitId)]> {
        let (first, last) = self.corners;
        let span = |at: i32, first: i32, last: i32| {
            (((at - radius).max(0) / BUCKET).max(first), ((at + radius) / BUCKET).min(last))
        };
        let ((west, east), (north, south)) = (span(tile.x, first.x, last.x), span(tile.y, first.y, last.y));
        let rows = (north..=south).take_while(move |_| west <= east);
        rows.map(move |row| {
            &self.units
                [self.starts[self.index(west, row)] as usize..self.starts[self.index(east, row) + 1] as usize]
        })
    }
}

impl CpuSight {
    fn look(&self, world: &World, observer: &Observer, candidates: &mut Vec<u64>, seen: &mut Vec<Sighting>) {
        let (stance, traits) = (&world.body(observer.unit).stance, world.traits(observer.unit));
        candidates.clear();
        for row in
            self.sides[world.side(observer.unit).enemy().index()].around(stance.tile, traits.sight as i32)
        {
            let in_view = row.iter().filter(|(tile, _)| is_in_view(stance, traits, *tile));
            candidates.extend(
                in_view.map(|(tile, unit)| {
                    (tile.distance_squared(stance.tile) as u64) << 32 | unit.index() as u64
                }),
            );
        }
        // Only the nearest are traced, and more only as those turn out to be hidden.
        let (goal, mut rest) = (seen.len() + observer.most, &mut candidates[..]);
        while !rest.is_empty() && seen.len() < goal {
            let count = (goal - seen.len()).max(8).min(rest.len());
            rest.select_nth_unstable(count - 1);
            let nearest;
            (nearest, rest) = rest.split_at_mut(count);
            nearest.sort_unstable();
            let others = nearest
                .iter()
                .map(|&key| UnitId::new(key as u32 as usize))
                .map(|unit| Sighting::new(unit, world.body(unit).stance));
            seen.extend(
                others.filter(|other| world.map.sees(stance.tile, other.stance.tile)).take(goal - seen.len()),
            );
        }
    }
}

impl Sight for CpuSight {
    fn scan(&mut self, world: &World, observers: &[Observer], scans: &mut Scans) {
        let red = world.kits.partition_point(|kit| kit.side == ares_model::Side::Red);
        for (buckets, units) in self.sides.iter_mut().zip([0..red, red..world.kits.len()]) {
            let living = world.bodies()[units.clone()].iter().zip(units).filter(|(body, _)| body.is_alive());
            buckets.fill(living.map(|(body, index)| (body.stance.tile, UnitId::new(index))));
        }
        let run = |observers: &[Observer]| {
            let (mut candidates, mut seen, mut ends) = (Vec::new(), Vec::new(), Vec::new());
            for observer in observers {
                let before = seen.len();
                self.look(world, observer, &mut candidates, &mut seen);
                if seen.len() > before {
                    ends.push((observer.unit, before..seen.len()));
                }
            }
            (seen, ends)
        };
        let runs = if observers.len() <= RUN {
            vec![run(observers)]
        } else {
            observers.par_chunks(RUN).map(run).collect()
        };
        for (seen, parts) in runs {
            parts.into_iter().for_each(|(observer, part)| scans.add(observer, &seen[part]));
        }
    }
}
