//! From a man's task, target and nerve to his intent.

use ares_model::{Bearing, OrderKind, Tile, UnitId};
use ares_rules::Temper;

use super::{Soldier, aim::choose_target, march};
use crate::{
    belief::Contacts,
    ranks::Context,
    vocabulary::{Address, Contact, Happening, Intent, Message, Task},
};

/// A man goes this many tiles out of his way to get an enemy into range.
const STEP_UP: f32 = 3.0;
/// A defender who is dug in this far does not leave his hole for that.
const WORTH_KEEPING: f32 = 0.3;
/// Before his party's assault begins, he stops only for an enemy within this share of his range.
const POINT_BLANK: f32 = 0.4;
/// He faces an enemy who is up to this many tiles beyond his sight.
const WATCHED_BEYOND_SIGHT: f32 = 4.0;
/// He goes on running from one who is up to this many tiles beyond range.
const CHASED_BEYOND_RANGE: f32 = 2.0;

/// A man as he walks, looks and fires.
pub(crate) struct Grunt<'a> {
    pub soldier: &'a mut Soldier,
    pub contacts: &'a Contacts,
    /// Whom he calls to when he falls behind.
    pub captain: Option<UnitId>,
    pub is_in_disorder: bool,
}

/// The enemies that matter to him now.
#[derive(Clone, Copy)]
struct Enemies<'a> {
    target: Option<&'a Contact>,
    nearest: Option<&'a Contact>,
}

impl<'a> Grunt<'a> {
    pub fn act(&mut self, cx: &mut Context) -> Intent {
        let nearest = self.contacts.nearest(cx.tile());
        self.mind_nerve(nearest, cx);
        let can_walk = cx.body.can_step && cx.traits().speed > 0.0;
        let is_steady = self.soldier.nerve.temper == Temper::Steady;
        if can_walk
            && is_steady
            && !self.is_in_disorder
            && let Some(task) = &mut self.soldier.task
        {
            march::keep_step(task, cx);
        }
        let enemies = Enemies { target: self.aim(cx), nearest };

        let mut intent = Intent::default();
        if let Some(target) = enemies.target {
            intent.fire_at = Some(target.unit);
            intent.fire_cause = target.cause;
        }
        if can_walk {
            let goal = match self.soldier.nerve.temper {
                Temper::Steady if self.is_in_disorder => None,
                Temper::Steady => self.goal(enemies, cx),
                _ => self.seek_refuge(nearest, cx),
            };
            let is_post = self.soldier.task.as_ref().is_some_and(|task| goal == Some(task.post));
            self.soldier.legs.walk(goal, is_post, &mut intent, cx);
        }
        intent.face = self.look_toward(enemies, &intent, cx);
        intent.dig = intent.step.is_none() && !cx.body.stance.moving && self.holds_his_ground();
        intent
    }

    fn mind_nerve(&mut self, nearest: Option<&Contact>, cx: &mut Context) {
        let soldier = &mut *self.soldier;
        let before = soldier.nerve.temper;
        soldier.nerve.update_temper(cx.rules);
        let temper = soldier.nerve.temper;
        if temper != before {
            let frights = soldier.frights();
            let causes = match temper {
                Temper::Steady => [frights.change, None, None],
                _ => [frights.shot, frights.loss, nearest.and_then(|contact| contact.cause)],
            };
            frights.change = Some(cx.record(causes.into_iter().flatten(), || Happening::Felt { temper }));
            soldier.refuge = None;
        }
        if soldier.is_calm() {
            soldier.frights = None;
        }
    }

    fn aim(&mut self, cx: &Context) -> Option<&'a Contact> {
        let is_running = self.soldier.nerve.temper == Temper::Fleeing
            || self.soldier.is_retreating() && cx.traits().speed > 0.0;
        let can_fire = cx.traits().range > 0.0 && !is_running;
        let target = if can_fire { choose_target(self.soldier.target, self.contacts, cx) } else { None };
        self.soldier.target = target.map(|contact| contact.unit);
        target
    }

    /// Where his task has him go next.
    fn goal(&mut self, enemies: Enemies, cx: &mut Context) -> Option<Tile> {
        let task = self.soldier.task.as_mut()?;
        if !matches!(task.kind, OrderKind::Move | OrderKind::Retreat) {
            if stops_to_fire(task, enemies, cx) {
                return None;
            }
            if let Some(enemy) = enemies.nearest.filter(|enemy| closes_with(enemy, task, cx)) {
                return Some(enemy.stance.tile);
            }
        }
        if enemies.nearest.is_none()
            && let Some(turns) = march::straggle(task, cx.tile(), cx.turn)
        {
            cx.send(Address::Unit(self.captain.unwrap_or(cx.me)), None, Message::Straggling { turns });
        }
        march::station(task, cx.tile())
    }

    fn seek_refuge(&mut self, nearest: Option<&Contact>, cx: &Context) -> Option<Tile> {
        let (soldier, here) = (&mut *self.soldier, cx.tile());
        let is_close =
            |threat: &Contact| threat.stance.tile.is_within(cx.traits().range + CHASED_BEYOND_RANGE, here);
        let is_chased = soldier.nerve.temper == Temper::Fleeing
            && (cx.turn < soldier.wary_until || nearest.is_some_and(is_close));
        let looks_again = is_chased && cx.profile.is_due(cx.turn, cx.rules.scan_interval);
        if soldier.refuge.is_none_or(|refuge| refuge.steps_to(here) <= 1 && looks_again) {
            let refuges = soldier.refuges(nearest, cx.body.stance, cx.traits(), cx.map);
            soldier.refuge = refuges.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(tile, _)| tile);
        }
        soldier.refuge
    }

    fn look_toward(&self, enemies: Enemies, intent: &Intent, cx: &Context) -> Option<Bearing> {
        let (soldier, here) = (&*self.soldier, cx.tile());
        if let Some(target) = enemies.target {
            return Some(Bearing::between(here, target.stance.tile));
        }
        let is_running = soldier.nerve.temper == Temper::Fleeing || soldier.is_retreating();
        if is_running && (intent.step.is_some() || cx.body.stance.moving) {
            return intent.step.map(|step| step.bearing());
        }
        if cx.turn < soldier.wary_until {
            return Some(soldier.fire_from);
        }
        let is_near =
            |tile: &Tile| *tile != here && tile.is_within(cx.traits().sight + WATCHED_BEYOND_SIGHT, here);
        if let Some(threat) = enemies.nearest.map(|enemy| enemy.stance.tile).filter(is_near) {
            return Some(Bearing::between(here, threat));
        }
        march::facing(soldier.task.as_ref()?, cx)
    }

    /// Whether he means to stay, and so digs in.
    fn holds_his_ground(&self) -> bool {
        let holds = |task: &Task| match task.kind {
            OrderKind::Defend => task.is_finished() || self.soldier.target.is_some(),
            OrderKind::Patrol | OrderKind::Retreat => task.is_finished(),
            _ => false,
        };
        self.soldier.nerve.temper != Temper::Fleeing && self.soldier.task.as_ref().is_some_and(holds)
    }
}

/// The distance from an enemy at which his task has him stop and fire.
fn firing_distance(task: &Task, cx: &Context) -> f32 {
    let share = match task.kind {
        _ if !task.is_released() => cx.rules.assault_range.min(POINT_BLANK),
        OrderKind::Attack => cx.rules.assault_range,
        _ => 1.0,
    };
    share * cx.traits().range
}

fn stops_to_fire(task: &Task, enemies: Enemies, cx: &Context) -> bool {
    let is_near =
        |enemy: &Contact| enemy.in_sight && enemy.stance.tile.is_within(firing_distance(task, cx), cx.tile());
    enemies.target.is_some_and(|target| is_near(target) || enemies.nearest.is_some_and(is_near))
}

/// Whether he leaves his way to get at an enemy: a few tiles, or at the end of an attack as far as he sees.
fn closes_with(enemy: &Contact, task: &Task, cx: &Context) -> bool {
    let (here, there) = (cx.tile(), enemy.stance.tile);
    let is_hunting = task.kind == OrderKind::Attack && task.is_finished();
    let reach = if is_hunting { cx.traits().sight } else { firing_distance(task, cx) + STEP_UP };
    let may_leave = task.kind != OrderKind::Defend
        || cx.body.stance.dug_in < WORTH_KEEPING && here.is_within(STEP_UP, task.post);
    enemy.in_sight
        && there.is_within(reach, here)
        && cx.traits().range > 0.0
        && task.is_released()
        && may_leave
        && cx.map.can_walk_straight(here, there)
}
