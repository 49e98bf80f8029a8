//! Keeping a slot along a party's route.
//!
//! Nobody steers the party. Its men share a route and a timetable, from which each works out the *beat*: the tile
//! of the route that the leader's slot should have reached. His own *station* lies beside the route as his slot
//! says, but never beyond anything that blocks the way sideways. So the party wheels with the route, narrows to a
//! column at a gap, and takes one way round an obstacle. At the route's end each man has a *post* of his own.
//! A long march comes to him a *stage* at a time.

use ares_model::{Bearing, Direction, Tile, Turn};
use ares_terrain::{Cost, Map};

use crate::{
    ranks::Context,
    vocabulary::FLAT_OUT,
    vocabulary::{Crowding, Stage, Task},
};

/// Tiles of the route, before and after, that give its heading at a point.
const SMOOTHING: i32 = 3;
/// A man this many tiles behind his station calls out, at most once in so many turns.
const STRAGGLING: i32 = 5;
const BETWEEN_CALLS: u32 = 16;
/// The tiles that he can make up by himself.
const CATCHING_UP: i32 = 2;
/// Stands in for the pace of a party that has none, to be divided by.
const SLOWEST_PACE: f32 = 0.01;
/// Sideways, a step that costs more than this many tiles of open ground counts as blocked.
const FORBIDDING: u32 = 3;
/// He starts to close in this many tiles before the way narrows.
const FUNNEL: i32 = 2;
/// A man whose post is taken has arrived when he is within this many steps of it.
const BESIDE_POST: i32 = 2;
/// A man waits for a station that is behind him by about a tile or more, unless it is over so many steps away.
const AHEAD_OF_STATION: f32 = 0.9;
const FURTHEST_AHEAD: i32 = 4;

/// Brings the beat up to date, and moves his aim on past the stations that he has reached.
pub(super) fn keep_step(task: &mut Task, cx: &Context) {
    advance_beat(task, cx.turn, cx.map);
    advance_aim(task, cx);
    if is_about_to_arrive(task, cx.tile()) {
        let is_taken = || matches!(cx.senses.crowding(task.post), Crowding::Standing | Crowding::Barred);
        task.progress.is_finished = cx.tile() == task.post || is_taken();
    }
}

pub(super) fn is_about_to_arrive(task: &Task, here: Tile) -> bool {
    !task.is_finished() && is_closing(task) && here.steps_to(task.post) <= BESIDE_POST
}

fn advance_beat(task: &mut Task, turn: Turn, map: &Map) {
    let marched =
        (f64::from(turn.since(task.depart)) * f64::from(task.pace) * f64::from(Cost::TILE.0)) as u64;
    while task.progress.beat < task.last() && marched > task.progress.beat_cost {
        step_beat(task, map);
    }
}

fn step_beat(task: &mut Task, map: &Map) {
    let (tiles, progress) = (task.route.tiles(), &mut task.progress);
    let (from, to) = (tiles[progress.beat as usize], tiles[progress.beat as usize + 1]);
    let cost = Direction::between(from, to).map(|step| map.step_cost(from, step));
    progress.beat_cost += u64::from(cost.unwrap_or_default().0);
    progress.beat += 1;
}

/// Goes on along a new stage, if it is the one that he waits for. The timetable runs on unbroken.
pub(super) fn take_stage(task: &mut Task, stage: &Stage, map: &Map) {
    let overlap = task.route.tiles().get(stage.passed as usize..).unwrap_or_default();
    if task.next_stage != Some(stage.number)
        || overlap.is_empty()
        || !stage.route.tiles().starts_with(overlap)
    {
        return;
    }
    let passed = stage.passed as i32;
    while task.progress.beat < passed {
        step_beat(task, map);
    }
    task.route = stage.route.clone();
    task.next_stage = stage.number.checked_add(1).filter(|_| !stage.is_last);
    task.release = task.release.saturating_sub(stage.passed);
    task.progress.beat -= passed;
    // One who is so far behind that his part of the route is gone makes straight for its new start.
    let aim = task.progress.aim.map_or(task.slot.ahead, |aim| task.slot.ahead.max(aim - passed));
    task.progress.aim = Some(aim);
    task.progress.station = station_at(task, aim, map);
}

fn advance_aim(task: &mut Task, cx: &Context) {
    let (here, map) = (cx.tile(), cx.map);
    if task.progress.aim.is_none() {
        task.progress.station = station_at(task, task.slot.ahead, map);
    }
    let mut aim = task.progress.aim.unwrap_or(task.slot.ahead);
    while aim < task.due() {
        let (station, next) = (task.progress.station, station_at(task, aim + 1, map));
        let gap = station.steps_to(here);
        let is_there = gap <= 1 || gap == 2 && map.can_walk_straight(here, next);
        // He may cut a corner only where nothing has pressed the stations aside.
        let is_past = || {
            next.steps_to(station) <= 1
                && next.distance_squared(here) <= station.distance_squared(here)
                && map.can_walk_straight(here, next)
        };
        // A vehicle goes round where its squad walks through.
        let is_barred = || !std::ptr::eq(cx.going, map) && !cx.going.connects(here, station);
        if !(is_there || is_past() || is_barred()) {
            break;
        }
        aim += 1;
        task.progress.station = next;
    }
    task.progress.aim = Some(aim);
}

/// The part of the route that his next step depends on.
#[inline]
pub(crate) fn way_nearby(task: &Task) -> &[Tile] {
    let index = |at: i32| at.clamp(0, task.last()) as usize;
    let aim = task.progress.aim.unwrap_or(0);
    &task.route.tiles()[index(aim - SMOOTHING)..=index(aim + 2 * SMOOTHING)]
}

/// When the timetable next moves on, or by rounding a turn before.
pub(super) fn next_beat(task: &Task) -> Option<Turn> {
    const ROUNDING: f64 = 1e-9;
    let turns = (task.progress.beat_cost + 1) as f64 / (f64::from(task.pace) * f64::from(Cost::TILE.0));
    (task.progress.beat < task.last()).then(|| task.depart + (turns * (1.0 - ROUNDING)).ceil() as u32)
}

/// Whether nothing is left but to take up his post.
fn is_closing(task: &Task) -> bool {
    task.progress.beat == task.last()
        && task.next_stage.is_none()
        && task.progress.aim.is_some_and(|aim| aim >= task.due() - 1)
}

/// Where to go now; nowhere if he is ahead of the timetable.
pub(super) fn station(task: &Task, here: Tile) -> Option<Tile> {
    if is_closing(task) {
        return Some(task.post);
    }
    let (aim, station) = (task.progress.aim?, task.progress.station);
    let lead = || {
        let (east, south) = heading(task, aim);
        east * (here.x - station.x) as f32 + south * (here.y - station.y) as f32
    };
    let is_early =
        aim >= task.due() && station.steps_to(here) <= FURTHEST_AHEAD && lead() >= AHEAD_OF_STATION;
    (!is_early).then_some(station)
}

/// How long the others should wait for him, if it is time to say so.
pub(super) fn straggle(task: &mut Task, here: Tile, turn: Turn) -> Option<u32> {
    let behind = task.due() - task.progress.aim? + task.progress.station.steps_to(here);
    let is_marching = (1..task.last()).contains(&task.progress.beat);
    if behind < STRAGGLING
        || !is_marching
        || task.pace >= FLAT_OUT
        || turn.since(task.progress.called) < BETWEEN_CALLS
    {
        return None;
    }
    task.progress.called = turn;
    Some(((behind - CATCHING_UP) as f32 / task.pace.max(SLOWEST_PACE)) as u32)
}

/// The way that his task has him look; none to keep to the last.
pub(super) fn facing(task: &Task, cx: &Context) -> Option<Bearing> {
    if task.is_finished() || cx.traits().speed == 0.0 || task.last() == 0 {
        return task.watch;
    }
    // A man's heading changes only with his steps.
    if !cx.body.can_step {
        return None;
    }
    let (from, to) = span(task, task.progress.aim?);
    if from == to { task.watch } else { Some(Bearing::between(from, to)) }
}

fn span(task: &Task, at: i32) -> (Tile, Tile) {
    let tile = |at: i32| task.route.tiles()[at.clamp(0, task.last()) as usize];
    let at = at.clamp(0, task.last());
    (tile(at - SMOOTHING), tile(at + SMOOTHING))
}

fn heading(task: &Task, at: i32) -> (f32, f32) {
    let (from, to) = span(task, at);
    let length = from.distance(to).max(1.0);
    ((to.x - from.x) as f32 / length, (to.y - from.y) as f32 / length)
}

fn station_at(task: &Task, at: i32, map: &Map) -> Tile {
    let mut wide = task.slot.right.abs();
    if wide > FUNNEL
        && let (_, Some(width_ahead)) = beside(task, at + FUNNEL, task.slot.right, map)
    {
        wide = wide.min(width_ahead + FUNNEL);
    }
    beside(task, at, wide * task.slot.right.signum(), map).0
}

/// The tile so far to the right of the route, or as far that way as the ground lets him and how far that is.
fn beside(task: &Task, at: i32, right: i32, map: &Map) -> (Tile, Option<i32>) {
    let on_route = at.clamp(0, task.last());
    let (base, (east, south)) = (task.route.tiles()[on_route as usize], heading(task, at));
    let (right, beyond) = (right as f32, (at - on_route) as f32);
    let by = Tile::nearest(east * beyond - south * right, south * beyond + east * right);
    let wanted = base.offset(by.x, by.y);
    let reached = map.walk_toward(base, wanted, Cost(FORBIDDING * Cost::TILE.0));
    (reached, (reached != wanted).then(|| base.steps_to(reached)))
}
