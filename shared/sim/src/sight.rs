//! Who sees whom, answered for many observers at once.

use std::ops::Range;

use ares_command::{Observer, Sighting, both};
use ares_model::{Side, UnitId};
use ares_rules::Sector;
use rayon::prelude::*;

use crate::{
    World,
    buckets::{Buckets, Entry},
    far_sight::{Host, Lookout},
};

/// Units whose scans are kept together, and made in a row on one thread.
pub(crate) const RUN: usize = 1024;
/// A man who sees further than this many tiles looks through a [`Host`]. It changes only the time taken.
const FAR: f32 = 64.0;

/// A battle's sense of sight.
pub trait Sight: Send {
    /// Adds to `scans`, for each observer, the living enemies that he sees, nearest first and no more than he takes in.
    /// The observers are in the order of their ids. He does not see those whom the world [veils](World::veils).
    fn scan(&mut self, world: &World, observers: &[Observer], scans: &mut Scans);
}

/// What each observer of one turn sees.
#[derive(Debug, Default)]
pub struct Scans {
    runs: Vec<ScanRun>,
}

#[derive(Debug, Default)]
struct ScanRun {
    sightings: Vec<Sighting>,
    /// Each unit's part of the sightings.
    parts: Vec<Range<u32>>,
    /// For each unit, a squared distance within which he is likely to find all that he takes in; 0 if none is known.
    /// It saves work and changes no result.
    likely_reach: Vec<i32>,
}

/// They are of no use once their turn is over.
impl Clone for Scans {
    fn clone(&self) -> Scans {
        Scans::default()
    }
}

impl Scans {
    pub fn add(&mut self, observer: UnitId, sightings: &[Sighting]) {
        let run = &mut self.runs[observer.index() / RUN];
        let start = run.sightings.len() as u32;
        run.sightings.extend_from_slice(sightings);
        run.parts[observer.index() % RUN] = start..run.sightings.len() as u32;
    }

    pub(crate) fn start(&mut self, units: usize) {
        self.runs.resize_with(units.div_ceil(RUN), ScanRun::default);
        for run in self.runs.iter_mut().filter(|run| !run.sightings.is_empty() || run.parts.is_empty()) {
            run.sightings.clear();
            run.parts.clear();
            run.parts.resize(units.min(RUN), 0..0);
            run.likely_reach.resize(units.min(RUN), 0);
        }
    }

    #[inline]
    pub(crate) fn of(&self, observer: UnitId) -> &[Sighting] {
        let run = &self.runs[observer.index() / RUN];
        let part = &run.parts[observer.index() % RUN];
        &run.sightings[part.start as usize..part.end as usize]
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.runs.iter().all(|run| run.sightings.is_empty())
    }
}

/// Sight lines over the map's tiles. It gives the same answers on every machine.
#[derive(Clone, Debug, Default)]
pub struct CpuSight {
    sides: [Buckets; 2],
    hosts: [Host; 2],
}

/// Room to work in.
#[derive(Default)]
struct Room {
    near: Vec<Entry>,
    /// Squared distances, each with a unit's index below it.
    candidates: Vec<u64>,
    far: Lookout,
}

impl CpuSight {
    fn look(&self, world: &World, observer: &Observer, room: &mut Room, run: &mut ScanRun) {
        /// How much further off the last man whom he takes in may be than at his last look.
        const DRIFT: f32 = 1.5;
        let (stance, traits) = (&world.body(observer.unit).stance, world.traits(observer.unit));
        let enemy = world.side(observer.unit).enemy().index();
        let (enemies, Room { near, candidates, far }) = (&self.sides[enemy], room);
        let (place, start) = (observer.unit.index() % RUN, run.sightings.len());
        if traits.sight > FAR {
            self.hosts[enemy].look(world, observer, far, &mut run.sightings);
            run.parts[place] = start as u32..run.sightings.len() as u32;
            return;
        }
        let (goal, seen) = (start + observer.most, &mut run.sightings);

        let sight = (traits.sight * traits.sight) as i32 + 1;
        let likely = Some(run.likely_reach[place]).filter(|reach| (1..sight).contains(reach));
        let mut searched = 0;
        for reach in likely.into_iter().chain([sight]) {
            // Branch-free, because the outcome is unpredictable: each is written down and only some are counted.
            let mut count = 0;
            for row in enemies.around(stance.tile, reach) {
                if near.len() < count + row.len() {
                    near.resize(count + row.len(), Entry::NOBODY);
                }
                for &enemy in row {
                    near[count] = enemy;
                    let beyond_searched = enemy.tile().distance_squared(stance.tile) - searched;
                    count += usize::from((beyond_searched as u32) < (reach - searched) as u32);
                }
            }
            if count == 0 {
                searched = reach;
                continue;
            }
            let (view, near) = (Sector::of_view(stance, traits), &near[..count]);
            candidates.resize(candidates.len().max(count), 0);
            let mut count = 0;
            for enemy in near {
                candidates[count] =
                    (enemy.tile().distance_squared(stance.tile) as u64) << 32 | enemy.unit.index() as u64;
                count += usize::from(view.contains(enemy.tile()));
            }
            // Only the nearest are traced, and more only as those turn out to be hidden.
            let mut rest = &mut candidates[..count];
            while !rest.is_empty() && seen.len() < goal {
                let count = (goal - seen.len()).max(32).min(rest.len());
                if count < rest.len() {
                    rest.select_nth_unstable(count);
                }
                let nearest;
                (nearest, rest) = rest.split_at_mut(count);
                nearest.sort_unstable();
                let others = nearest.iter().map(|&key| UnitId::new(key as u32 as usize));
                let others = others.map(|unit| Sighting::new(unit, world.body(unit).stance));
                let visible = others.filter(|other| {
                    world.has_a_line(observer.unit, other.unit) && !world.veils(observer.unit, other.unit)
                });
                seen.extend(visible.take(goal - seen.len()));
            }
            if seen.len() == goal {
                break;
            }
            searched = reach;
        }
        run.parts[place] = start as u32..seen.len() as u32;
        run.likely_reach[place] = seen.last().filter(|_| seen.len() == goal).map_or(0, |last| {
            let reach = last.stance.tile.distance(stance.tile) + DRIFT;
            (reach * reach) as i32
        });
    }
}

impl Sight for CpuSight {
    fn scan(&mut self, world: &World, observers: &[Observer], scans: &mut Scans) {
        let (red, blue) = world.bodies().split_at(world.first_blue.index());
        let [reds, blues] = &mut self.sides;
        let is_small = scans.runs.len() <= 1;
        both(is_small, || reds.muster(UnitId::new(0), red), || blues.muster(world.first_blue, blue));
        // Those who are far behind their front can neither be seen nor see anybody.
        let [red_sight, blue_sight] = world.kits.longest_sight;
        let in_sight = [blues.bounds.grown(red_sight), reds.bounds.grown(blue_sight)];
        let (by_blue, by_red) = (blues.bounds.grown(blue_sight), reds.bounds.grown(red_sight));
        both(is_small, || reds.fill(by_blue), || blues.fill(by_red));

        for side in Side::ALL.iter().filter(|side| world.kits.longest_sight[side.index()] > FAR) {
            self.hosts[side.enemy().index()].fill(side.enemy(), world);
        }

        let look = |(number, run): (usize, &mut ScanRun)| {
            let first = |run: usize| observers.partition_point(|observer| observer.unit.index() < run * RUN);
            let may_see = |it: &&Observer| {
                in_sight[world.side(it.unit).index()].contains(world.body(it.unit).stance.tile)
            };
            let mut room = Room::default();
            for observer in observers[first(number)..first(number + 1)].iter().filter(may_see) {
                self.look(world, observer, &mut room, run);
            }
        };
        if is_small {
            scans.runs.iter_mut().enumerate().for_each(look);
        } else {
            scans.runs.par_iter_mut().enumerate().with_max_len(1).for_each(look);
        }
    }
}
