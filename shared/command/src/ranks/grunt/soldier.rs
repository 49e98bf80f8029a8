//! The part of a mind that every rank has: his task, his target and his nerve.

use ares_model::{Bearing, OrderKind, Tile, Traits, Turn, UnitId};
use ares_rules::{Nerve, Stance};
use ares_terrain::Map;
use serde::{Deserialize, Serialize};

use super::{ground::Spot, legs::Legs, march};
use crate::{
    appraisal::refuges,
    ranks::Context,
    vocabulary::{Contact, EventId, Mission, Stage, Task},
};

/// How long a man keeps looking the way a shot came from.
const WARY_TURNS: u32 = 20;
/// Stress fades by so many turns' worth at a time.
pub(super) const NERVE_INTERVAL: u32 = 5;
/// He takes a shooter whom he cannot see to be at his own range, but at most this many tiles off.
const FURTHEST_UNSEEN: f32 = 32.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Soldier {
    pub task: Option<Task>,
    pub target: Option<UnitId>,
    pub nerve: Nerve,
    /// The retreats that he has been part of.
    pub retreats: u32,
    /// Where he is making for while his nerve is gone.
    pub(super) refuge: Option<Tile>,
    pub(super) fire_from: Bearing,
    pub(super) wary_until: Turn,
    pub(super) legs: Legs,
    pub(super) frights: Option<Box<Frights>>,
    pub(super) spot: Option<Spot>,
    pub mission: Option<Box<Mission>>,
    /// The event by which he is pinned down, while he is.
    pub pinned: Option<EventId>,
    /// Among mines he stands still, for as long as it may take his Captain to say what to do.
    pub halted_until: Option<Turn>,
    pub suspicion: Option<Box<Suspicion>>,
}

/// He was shot at while he had nobody to fire at, and has turned to look.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Suspicion {
    pub from: Bearing,
    /// When he will have seen all that there is to see.
    pub looked_by: Turn,
    pub shot: Option<EventId>,
}

/// The latest of what has worn a man's nerve since it was last whole.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Frights {
    pub shot: Option<EventId>,
    pub loss: Option<EventId>,
    /// The last change of his temper.
    pub change: Option<EventId>,
}

impl Soldier {
    pub fn frights(&mut self) -> &mut Frights {
        self.frights.get_or_insert_default()
    }

    pub fn change_of_temper(&self) -> Option<EventId> {
        self.frights.as_ref()?.change
    }

    pub fn take_task(&mut self, mut task: Task, cause: Option<EventId>, cx: &Context) {
        if task.kind == OrderKind::Retreat && !self.is_retreating() {
            self.retreats += 1;
        }
        if task.is_wherever_he_is || cx.traits().speed == 0.0 {
            task = Task { detail: task.detail, ..Task::stand(task.kind, cx.tile(), task.watch) };
        }
        // A vehicle's post is as near to the one that it is given as it can drive.
        if cx.profile.outfit.drive.is_vehicle() {
            task.post = cx.going.nearest_reachable(cx.tile(), task.post);
        }
        task.cause = cause;
        march::keep_step(&mut task, cx);
        self.task = Some(task);
        self.halted_until = None;
    }

    pub fn go_on(&mut self, stage: &Stage, map: &Map) {
        self.task.iter_mut().for_each(|task| march::take_stage(task, stage, map));
    }

    /// Puts his march back.
    pub fn wait(&mut self, turns: u32) {
        if let Some(task) = &mut self.task {
            task.depart = task.depart + turns;
        }
    }

    pub fn has_arrived(&self) -> bool {
        self.task.as_ref().is_none_or(|task| task.is_finished() && task.detail().cut.is_none())
    }

    /// What his next step depends on, of a detour that he is on.
    #[inline]
    pub fn detour_ends(&self) -> impl Iterator<Item = &Tile> {
        self.legs.detour_ends()
    }

    /// Whether he has settled where to fire from, or has no choice.
    #[inline]
    pub(super) fn has_a_spot(&self) -> bool {
        self.spot.is_some() || self.must_hold()
    }

    /// Whether he has been given a place to fire on.
    #[inline]
    pub fn has_a_mark(&self) -> bool {
        self.mission.is_some() || self.task.as_ref().is_some_and(|task| task.detail().fire_on.is_some())
    }

    /// Whether his order is to stay on his tile.
    pub fn must_hold(&self) -> bool {
        self.task.as_ref().is_some_and(|task| task.kind == OrderKind::Hold)
    }

    #[inline]
    pub fn is_scouting(&self) -> bool {
        self.task.as_ref().is_some_and(|task| task.detail().scouts)
    }

    pub fn is_retreating(&self) -> bool {
        self.task.as_ref().is_some_and(Task::is_retreat_under_way)
    }

    pub fn come_under_fire(&mut self, from: Bearing, turn: Turn) {
        self.fire_from = from;
        self.wary_until = turn + WARY_TURNS;
        self.open_fire();
    }

    /// He holds his fire no longer.
    fn open_fire(&mut self) {
        if let Some(detail) = self.task.as_mut().and_then(|task| task.detail.as_mut()) {
            detail.fire_within = None;
        }
    }

    /// Whether his nerve is whole.
    pub fn is_calm(&self) -> bool {
        self.nerve == Nerve::default()
    }

    /// Lets his stress fade.
    #[inline]
    pub fn recover(&mut self, cx: &Context) {
        if !self.is_calm() && cx.profile.is_due(cx.turn, NERVE_INTERVAL) {
            self.nerve.recover(NERVE_INTERVAL, cx.rules);
        }
    }

    /// Places to hide or flee from the `nearest` enemy, or else from where he was last shot at, with their scores.
    pub fn refuges<'a>(
        &self,
        nearest: Option<&Contact>,
        stance: Stance,
        traits: &Traits,
        map: &'a Map,
    ) -> impl Iterator<Item = (Tile, f32)> + use<'a> {
        let unseen = || {
            map.ground().clamp(stance.tile.relative(self.fire_from, 0.0, traits.range.min(FURTHEST_UNSEEN)))
        };
        refuges(stance, self.nerve.temper, nearest.map_or_else(unseen, |threat| threat.stance.tile), map)
    }
}
