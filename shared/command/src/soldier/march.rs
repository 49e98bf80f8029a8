//! Keeping a slot along a party's route.
//!
//! Nobody steers the party. Its men share a route and a timetable, from which each works out the *beat*: the tile
//! of the route that the leader's slot should have reached. His own *station* lies beside the route as his slot
//! says, but never beyond anything that blocks the way sideways. So the party wheels with the route, narrows to a
//! column at a gap, and takes one way round an obstacle. At the route's end each man has a *post* of his own.

use ares_model::{Bearing, Direction, OrderKind, Slot, Tile, Turn, limits};
use ares_terrain::{Cost, Map, Route};
use serde::{Deserialize, Serialize};

use crate::{Crowding, EventId, context::Context};

/// Tiles of the route, before and after, that give its heading at a point.
const SMOOTHING: i32 = 3;
/// A man this many tiles behind his station calls out.
const STRAGGLING: i32 = 5;
/// Sideways, a step that costs more than this many tiles of open ground counts as blocked.
const FORBIDDING: u32 = 3;

/// What a man in the ranks has been told to do.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Task {
    pub kind: OrderKind,
    pub route: Route,
    pub slot: Slot,
    pub post: Tile,
    /// Which way to look from his post.
    pub watch: Option<Bearing>,
    /// The timetable: tiles of open ground a turn, from this turn on.
    pub pace: f32,
    pub depart: Turn,
    /// Up to this tile of the route he fires on the move; from it on he stops to fire.
    pub release: u32,
    /// Whether his post is the tile on which the task finds him.
    pub is_wherever_he_is: bool,
    pub cause: Option<EventId>,
    pub progress: Progress,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    beat: i32,
    /// The cost of the route up to the beat.
    beat_cost: u64,
    /// The station that he is making for, by its place along the route.
    aim: Option<i32>,
    station: Tile,
    is_finished: bool,
    called: Turn,
}

impl Task {
    /// A task with no march in it.
    pub fn stand(kind: OrderKind, post: Tile, watch: Option<Bearing>) -> Task {
        let (route, slot, progress) = (Route::at(post), Slot::default(), Progress::default());
        Task {
            kind,
            route,
            slot,
            post,
            watch,
            pace: 0.0,
            depart: Turn(0),
            release: 0,
            is_wherever_he_is: false,
            cause: None,
            progress,
        }
    }

    pub fn is_sound(&self) -> bool {
        const FURTHEST_SLOT: i32 = limits::UNITS as i32;
        let is_near = |tiles: i32| (-FURTHEST_SLOT..=FURTHEST_SLOT).contains(&tiles);
        (0..=self.last()).contains(&self.progress.beat)
            && self.progress.beat_cost <= self.last() as u64 * u64::from(u32::MAX)
            && is_near(self.slot.right)
            && is_near(self.slot.ahead)
            && self.progress.aim.is_none_or(|aim| (self.slot.ahead..=self.due()).contains(&aim))
    }

    pub fn is_finished(&self) -> bool {
        self.progress.is_finished
    }

    pub fn is_released(&self) -> bool {
        self.release == 0
            || self.is_finished()
            || self.progress.aim.is_some_and(|aim| aim - self.slot.ahead >= self.release as i32)
    }

    fn last(&self) -> i32 {
        self.route.tiles().len() as i32 - 1
    }

    /// The furthest station that the timetable allows.
    fn due(&self) -> i32 {
        self.progress.beat + self.slot.ahead
    }

    /// Brings the beat up to date, and moves his aim on past the stations that he has reached.
    pub fn keep_step(&mut self, cx: &Context) {
        let (tiles, here) = (self.route.tiles(), cx.tile());
        let marched =
            (f64::from(cx.turn.since(self.depart)) * f64::from(self.pace) * f64::from(Cost::TILE.0)) as u64;
        while self.progress.beat < self.last() && marched > self.progress.beat_cost {
            let beat = self.progress.beat as usize;
            let step = Direction::between(tiles[beat], tiles[beat + 1])
                .map(|step| cx.map.step_cost(tiles[beat], step));
            self.progress.beat_cost += u64::from(step.unwrap_or_default().0);
            self.progress.beat += 1;
        }
        let mut aim = self.progress.aim.unwrap_or_else(|| {
            self.progress.station = self.station_at(self.slot.ahead, cx.map);
            self.slot.ahead
        });
        while aim < self.due() {
            let (station, gap) = (self.progress.station, self.progress.station.steps_to(here));
            let next = self.station_at(aim + 1, cx.map);
            // He may cut a corner only where nothing has pressed the stations aside.
            let is_past = || {
                next.steps_to(station) <= 1
                    && next.distance_squared(here) <= station.distance_squared(here)
                    && cx.map.can_walk_straight(here, next)
            };
            let is_there = gap <= 1 || gap == 2 && cx.map.can_walk_straight(here, next);
            if !(is_there || is_past()) {
                break;
            }
            (aim, self.progress.station) = (aim + 1, next);
        }
        self.progress.aim = Some(aim);
        if self.is_closing() {
            let is_taken = || matches!(cx.crowding(self.post), Crowding::Standing | Crowding::Barred);
            self.progress.is_finished |= here == self.post || here.steps_to(self.post) <= 2 && is_taken();
        }
    }

    /// The part of the route that his next step depends on.
    #[inline]
    pub fn way_nearby(&self) -> &[Tile] {
        let index = |at: i32| at.clamp(0, self.last()) as usize;
        let aim = self.progress.aim.unwrap_or(0);
        &self.route.tiles()[index(aim - SMOOTHING)..=index(aim + 2 * SMOOTHING)]
    }

    /// When the timetable next moves on.
    pub fn next_beat(&self) -> Option<Turn> {
        let turns = (self.progress.beat_cost + 1) as f64 / (f64::from(self.pace) * f64::from(Cost::TILE.0));
        (self.progress.beat < self.last()).then(|| self.depart + (turns as u32).saturating_add(1))
    }

    /// Whether nothing is left but to take up his post.
    fn is_closing(&self) -> bool {
        self.progress.beat == self.last() && self.progress.aim.is_some_and(|aim| aim >= self.due() - 1)
    }

    /// Where to go now; nowhere if he is ahead of the timetable.
    pub fn station(&self, cx: &Context) -> Option<Tile> {
        let (here, station) = (cx.tile(), self.progress.station);
        if self.is_closing() {
            return Some(self.post);
        }
        let aim = self.progress.aim?;
        let (east, south) = self.heading(aim);
        let is_behind_him = east * (station.x - here.x) as f32 + south * (station.y - here.y) as f32 <= -0.9;
        let is_early = aim >= self.due() && is_behind_him && station.steps_to(here) <= 4;
        (!is_early).then_some(station)
    }

    /// How long the others should wait for him, if it is time to say so.
    pub fn straggle(&mut self, cx: &Context) -> Option<u32> {
        const BETWEEN_CALLS: u32 = 16;
        let behind = self.due() - self.progress.aim? + self.progress.station.steps_to(cx.tile());
        let is_marching = (1..self.last()).contains(&self.progress.beat);
        (behind >= STRAGGLING && is_marching && cx.turn.since(self.progress.called) >= BETWEEN_CALLS).then(
            || {
                self.progress.called = cx.turn;
                ((behind - 2) as f32 / self.pace.max(0.01)) as u32
            },
        )
    }

    pub fn facing(&self, cx: &Context) -> Option<Bearing> {
        if self.is_finished() || cx.traits().speed == 0.0 || self.last() == 0 {
            return self.watch;
        }
        // A man's heading changes only with his steps, and working it out is not free.
        let (from, to) = self.span(self.progress.aim.filter(|_| cx.body.can_step)?);
        Some(if from == to { self.watch? } else { Bearing::between(from, to) })
    }

    fn span(&self, at: i32) -> (Tile, Tile) {
        let tile = |at: i32| self.route.tiles()[at.clamp(0, self.last()) as usize];
        let at = at.clamp(0, self.last());
        (tile(at - SMOOTHING), tile(at + SMOOTHING))
    }

    fn heading(&self, at: i32) -> (f32, f32) {
        let (from, to) = self.span(at);
        let length = from.distance(to).max(1.0);
        ((to.x - from.x) as f32 / length, (to.y - from.y) as f32 / length)
    }

    /// He starts to close in a little before the way narrows.
    fn station_at(&self, at: i32, map: &Map) -> Tile {
        const FUNNEL: i32 = 2;
        let wide = self.slot.right.abs();
        let room = if wide > FUNNEL {
            self.beside(at + FUNNEL, self.slot.right, map).1.map(|room| room + FUNNEL)
        } else {
            None
        };
        self.beside(at, room.map_or(wide, |room| room.min(wide)) * self.slot.right.signum(), map).0
    }

    /// The tile so far to the right of the route, or as far that way as the ground lets him and how far that is.
    fn beside(&self, at: i32, right: i32, map: &Map) -> (Tile, Option<i32>) {
        let on_route = at.clamp(0, self.last());
        let (base, (east, south)) = (self.route.tiles()[on_route as usize], self.heading(at));
        let (right, beyond) = (right as f32, (at - on_route) as f32);
        let by = Tile::nearest(east * beyond - south * right, south * beyond + east * right);
        let wanted = base.offset(by.x, by.y);
        let reached = map.walk_toward(base, wanted, Cost(FORBIDDING * Cost::TILE.0));
        (reached, (reached != wanted).then(|| base.steps_to(reached)))
    }
}
