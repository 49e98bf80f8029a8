//! What a man in the ranks is told to do.

use ares_model::{Bearing, OrderKind, Slot, Tile, Turn, UnitId, limits};
use ares_terrain::Route;
use serde::{Deserialize, Serialize};

use super::EventId;

/// A march in a slot along a party's route, and a post to take up at its end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Task {
    pub kind: OrderKind,
    pub route: Route,
    /// The number of the [`Stage`] that he waits for, if the route is only the start of a long march.
    pub next_stage: Option<u32>,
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
    /// His half of an assault that goes by bounds.
    pub team: Option<Team>,
    pub detail: Option<Detail>,
}

/// One half fires while the other moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Team {
    pub fires_first: bool,
    /// The turns of one bound, at least 1.
    pub bound: u32,
}

impl Team {
    pub fn fires_on(self, turn: Turn) -> bool {
        (turn.0 / self.bound).is_multiple_of(2) == self.fires_first
    }

    pub fn next_change(self, turn: Turn) -> Turn {
        turn + (self.bound - turn.0 % self.bound)
    }
}

/// What few tasks have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Detail {
    /// A place to keep under fire.
    pub fire_on: Option<Tile>,
    /// Tiles beyond which he holds his fire, until he is shot at.
    pub fire_within: Option<f32>,
    /// The vehicle that he is to ride in, which stands on his post.
    pub board: Option<UnitId>,
    /// Wire to cut from his post, or a bridge to blow.
    pub cut: Option<Tile>,
    /// Whether he is to watch the enemy from a safe distance, and not to fight.
    pub scouts: bool,
    /// Whether he is one of a whole army that goes in together.
    pub is_massed: bool,
}

impl Detail {
    pub fn if_any(self) -> Option<Detail> {
        (self != Detail::default()).then_some(self)
    }
}

/// The next part of a long march.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stage {
    /// From 1.
    pub number: u32,
    /// It takes the place of the route so far, less so many tiles at the start of that.
    pub route: Route,
    pub passed: u32,
    pub is_last: bool,
}

/// How far he has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// The tile of the route that the leader's slot should have reached by the timetable.
    pub beat: i32,
    /// The cost of the march up to the beat.
    pub beat_cost: u64,
    /// The station that he is making for, by its place along the route.
    pub aim: Option<i32>,
    pub station: Tile,
    pub is_finished: bool,
    /// When he last called out that he is behind.
    pub called: Turn,
}

impl Task {
    /// A task with no march in it.
    pub fn stand(kind: OrderKind, post: Tile, watch: Option<Bearing>) -> Task {
        Task::along(Route::at(post), kind, post, watch)
    }

    /// One with no slot and no timetable as yet.
    pub fn along(route: Route, kind: OrderKind, post: Tile, watch: Option<Bearing>) -> Task {
        let (slot, progress) = (Slot::default(), Progress::default());
        Task {
            kind,
            route,
            next_stage: None,
            slot,
            post,
            watch,
            pace: 0.0,
            depart: Turn(0),
            release: 0,
            is_wherever_he_is: false,
            cause: None,
            progress,
            team: None,
            detail: None,
        }
    }

    #[inline]
    pub fn detail(&self) -> Detail {
        self.detail.unwrap_or_default()
    }

    pub fn is_sound(&self) -> bool {
        const FURTHEST_SLOT: i32 = limits::UNITS as i32;
        let is_near = |tiles: i32| (-FURTHEST_SLOT..=FURTHEST_SLOT).contains(&tiles);
        (0..=self.last()).contains(&self.progress.beat)
            && self.progress.beat_cost <= u64::MAX / 2
            && self.team.is_none_or(|team| team.bound > 0)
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

    pub fn is_retreat_under_way(&self) -> bool {
        self.kind == OrderKind::Retreat && !self.is_finished()
    }

    /// The place of the route's last tile.
    pub fn last(&self) -> i32 {
        self.route.tiles().len() as i32 - 1
    }

    /// The furthest station that the timetable allows.
    pub fn due(&self) -> i32 {
        self.progress.beat + self.slot.ahead
    }
}

/// A pace that is no timetable: he goes as fast as he can, and nobody waits for him.
pub(crate) const FLAT_OUT: f32 = 100.0;
