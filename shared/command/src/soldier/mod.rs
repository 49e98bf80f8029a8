//! What every rank does with his own feet and his own weapon.

mod aim;
mod legs;
mod march;
mod refuge;

use ares_model::{Bearing, OrderKind, Tile, Turn, UnitId};
use ares_rules::{Nerve, Temper};
pub(crate) use march::Task;
use serde::{Deserialize, Serialize};

use crate::{
    Contact, EventId, Happening, Intent,
    attention::{Attention, LONGEST_PAUSE, LONGEST_PAUSE_AT_EASE},
    belief::Contacts,
    context::Context,
    message::{Address, Message},
};

/// How long a man keeps looking the way a shot came from.
const WARY_TURNS: u32 = 20;
/// A man goes this far out of his way to get an enemy into range.
const STEP_UP: f32 = 3.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Soldier {
    pub attention: Attention,
    pub task: Option<Task>,
    pub target: Option<UnitId>,
    pub nerve: Nerve,
    /// The retreats that he has been part of.
    pub retreats: u32,
    /// Where he is making for while his nerve is gone.
    refuge: Option<Tile>,
    fire_from: Bearing,
    wary_until: Turn,
    legs: legs::Legs,
    frights: Option<Box<Frights>>,
}

/// The latest of what has worn a man's nerve since it was last whole.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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

    pub fn take_task(&mut self, task: Task, cause: Option<EventId>, cx: &Context) {
        let was_retreating =
            self.task.as_ref().is_some_and(|task| task.kind == OrderKind::Retreat && !task.is_finished());
        self.retreats += u32::from(task.kind == OrderKind::Retreat && !was_retreating);
        let stays = task.is_wherever_he_is || cx.traits().speed == 0.0;
        let mut task =
            Task { cause, ..if stays { Task::stand(task.kind, cx.tile(), task.watch) } else { task } };
        task.keep_step(cx);
        (self.task, self.attention.acts_by) = (Some(task), cx.turn);
    }

    pub fn wait(&mut self, turns: u32) {
        if let Some(task) = &mut self.task {
            task.depart = task.depart + turns;
        }
    }

    pub fn has_arrived(&self) -> bool {
        self.task.as_ref().is_none_or(Task::is_finished)
    }

    pub fn come_under_fire(&mut self, from: Bearing, turn: Turn) {
        (self.fire_from, self.wary_until) = (from, turn + WARY_TURNS);
    }

    /// His nerve has mended in the turns since he last acted.
    pub fn catch_up(&mut self, cx: &Context) {
        let paused = cx.turn.since(std::mem::replace(&mut self.attention.acted, cx.turn)).saturating_sub(1);
        self.nerve.recover(paused, cx.rules);
    }

    /// `captain` is whom he calls to when he falls behind.
    pub fn act(
        &mut self,
        contacts: &Contacts,
        captain: Option<UnitId>,
        in_disorder: bool,
        cx: &mut Context,
    ) -> Intent {
        self.catch_up(cx);
        let is_at_ease = contacts.is_empty()
            && self.nerve == Nerve::default()
            && cx.turn >= self.wary_until
            && !in_disorder;
        self.attention.is_at_ease = is_at_ease;
        self.attention.acts_by = cx.turn + if is_at_ease { LONGEST_PAUSE_AT_EASE } else { LONGEST_PAUSE };
        let nearest = contacts.nearest(cx.tile());
        self.mind_nerve(nearest, cx);
        let target = self.aim(contacts, cx);
        let mut intent = Intent::default();
        if let Some(target) = target {
            (intent.fire_at, intent.fire_cause) = (Some(target.unit), target.cause);
        }
        if cx.body.can_step && cx.traits().speed > 0.0 {
            let goal = match self.nerve.temper {
                Temper::Steady if in_disorder => None,
                Temper::Steady => self.goal(target, nearest, captain, cx),
                _ => self.seek_refuge(nearest, cx),
            };
            self.legs.walk(goal, &mut intent, cx);
            if intent.step.is_none() && goal.is_some_and(|goal| goal != cx.tile()) {
                // Somebody is in his way, who may soon be gone.
                self.attention.acts_by = self.attention.acts_by.min(cx.turn + LONGEST_PAUSE);
            }
        }
        self.attention.wants_to_step = intent.step.is_some() || !cx.body.can_step;
        intent.face = self.look_toward(target, nearest, &intent, cx);
        let holds = self.task.as_ref().is_some_and(|task| match task.kind {
            OrderKind::Defend => task.is_finished() || target.is_some(),
            kind => task.is_finished() && matches!(kind, OrderKind::Patrol | OrderKind::Retreat),
        });
        intent.dig = holds && intent.step.is_none() && self.nerve.temper != Temper::Fleeing;
        intent
    }

    fn mind_nerve(&mut self, nearest: Option<&Contact>, cx: &mut Context) {
        if self.nerve == Nerve::default() {
            self.frights = None;
            return;
        }
        let before = self.nerve.temper;
        self.nerve.settle(cx.rules);
        let temper = self.nerve.temper;
        if temper != before {
            let frights = self.frights();
            let causes = match temper {
                Temper::Steady => [frights.change, None, None],
                _ => [frights.shot, frights.loss, nearest.and_then(|contact| contact.cause)],
            };
            frights.change = Some(cx.record(causes.into_iter().flatten(), || Happening::Felt { temper }));
            self.refuge = None;
        }
    }

    /// Where his task has him go next.
    fn goal(
        &mut self,
        target: Option<&Contact>,
        nearest: Option<&Contact>,
        captain: Option<UnitId>,
        cx: &mut Context,
    ) -> Option<Tile> {
        let task = self.task.as_mut()?;
        let (here, range) = (cx.tile(), cx.traits().range);
        task.keep_step(cx);
        if !matches!(task.kind, OrderKind::Move | OrderKind::Retreat) {
            let halts_at = match task.kind {
                _ if !task.is_released() => cx.rules.assault_range.min(0.4),
                OrderKind::Attack => cx.rules.assault_range,
                _ => 1.0,
            };
            let is_near =
                |enemy: &Contact| enemy.in_sight && enemy.stance.tile.is_within(halts_at * range, here);
            if target.is_some() && target.into_iter().chain(nearest).any(is_near) {
                return None;
            }
            let is_hunting = task.kind == OrderKind::Attack && task.is_finished();
            let may_step_up = task.kind != OrderKind::Defend
                || cx.body.stance.dug_in < 0.3 && here.is_within(STEP_UP, task.post);
            let reach = if is_hunting { cx.traits().sight } else { halts_at * range + STEP_UP };
            let quarry =
                nearest.filter(|contact| contact.in_sight && contact.stance.tile.is_within(reach, here));
            if let Some(quarry) = quarry.filter(|quarry| {
                range > 0.0
                    && task.is_released()
                    && may_step_up
                    && cx.map.can_walk_straight(here, quarry.stance.tile)
            }) {
                return Some(quarry.stance.tile);
            }
        }
        if nearest.is_none()
            && let Some(turns) = task.straggle(cx)
        {
            cx.send(Address::Unit(captain.unwrap_or(cx.me)), None, Message::Straggling { turns });
        }
        let station = task.station(cx);
        if let Some(beat) = task.next_beat().filter(|_| station.is_none_or(|station| station == here)) {
            self.attention.acts_by = self.attention.acts_by.min(beat);
        }
        station
    }

    fn look_toward(
        &self,
        target: Option<&Contact>,
        nearest: Option<&Contact>,
        intent: &Intent,
        cx: &Context,
    ) -> Option<Bearing> {
        let here = cx.tile();
        let toward = |contact: &Contact| Bearing::between(here, contact.stance.tile);
        let is_running = self.nerve.temper == Temper::Fleeing
            || self.task.as_ref().is_some_and(|task| task.kind == OrderKind::Retreat && !task.is_finished());
        if is_running && target.is_none() && (intent.step.is_some() || cx.body.stance.moving) {
            return intent.step.map(|step| step.bearing());
        }
        if let Some(target) = target {
            return Some(toward(target));
        }
        if cx.turn < self.wary_until {
            return Some(self.fire_from);
        }
        if let Some(threat) = nearest.filter(|threat| {
            threat.stance.tile != here && threat.stance.tile.is_within(cx.traits().sight + 4.0, here)
        }) {
            return Some(toward(threat));
        }
        self.task.as_ref().and_then(|task| task.facing(cx))
    }
}
