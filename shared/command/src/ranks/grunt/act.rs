//! From a man's task, target and nerve to his intent.

use ares_model::{Bearing, Direction, OrderKind, Tile, UnitId};
use ares_rules::{Pressure, Temper};

use super::{
    Soldier,
    aim::{self, Shot},
    ground::{Reaction, Skirmish},
    march,
    screen::own_screen,
};
use crate::{
    belief::Contacts,
    ranks::Context,
    vocabulary::BOARDING_STEPS,
    vocabulary::{Address, Contact, Happening, Intent, Message, Task},
};

/// He faces an enemy who is up to this many tiles beyond his sight.
const WATCHED_BEYOND_SIGHT: f32 = 4.0;
/// He goes on running from one who is up to this many tiles beyond range.
const CHASED_BEYOND_RANGE: f32 = 2.0;
/// A mortar man drops his mission for an enemy within so many tiles.
const SELF_DEFENCE: f32 = 12.0;

/// A man as he walks, looks and fires.
pub(crate) struct Grunt<'a> {
    pub soldier: &'a mut Soldier,
    pub contacts: &'a Contacts,
    /// Whom he calls to when he falls behind.
    pub captain: Option<UnitId>,
    pub is_in_disorder: bool,
    /// Whether he has enough men to stay behind them.
    pub leads: bool,
}

/// The enemies that matter to him now.
#[derive(Clone, Copy)]
struct Enemies<'a> {
    shot: Option<Shot<'a>>,
    nearest: Option<&'a Contact>,
}

impl<'a> Grunt<'a> {
    pub fn act<'b: 'a>(&mut self, cx: &mut Context<'b>) -> Intent {
        let nearest = self.contacts.nearest(cx.tile());
        self.mind_nerve(nearest, cx);
        self.mind_pressure(cx);
        if let Some(steering) = cx.steering.filter(|_| self.soldier.nerve.temper == Temper::Steady) {
            return super::hand::steered(self.soldier, steering, self.contacts, cx);
        }
        let transport = self.soldier.task.as_ref().and_then(|task| Some((task.detail().board?, task.post)));
        if cx.body.aboard.is_some() {
            self.soldier.target = None;
            return Intent {
                alight: cx.body.aboard != transport.map(|(vehicle, _)| vehicle),
                ..Intent::default()
            };
        }
        let can_walk = cx.body.can_step && cx.traits().speed > 0.0;
        let is_steady = self.soldier.nerve.temper == Temper::Steady;
        if can_walk
            && is_steady
            && !self.is_in_disorder
            && let Some(task) = &mut self.soldier.task
        {
            march::keep_step(task, cx);
        }
        let enemies = Enemies { shot: self.aim(cx), nearest };

        if self.soldier.target.is_some() {
            self.soldier.suspicion = None;
        }

        let mut intent = Intent::default();
        if let Some(shot) = enemies.shot {
            intent.weapon = shot.number;
            intent.fire_at = shot.target.map(|target| target.unit);
            intent.fire_on = shot.target.is_none().then_some(shot.tile);
            intent.fire_cause = shot.cause;
        }
        if can_walk {
            self.soldier.halted_until.take_if(|until| cx.turn >= *until);
            let goal = match self.soldier.nerve.temper {
                _ if self.soldier.halted_until.is_some() => None,
                Temper::Steady if self.is_in_disorder => None,
                Temper::Steady => self.goal(enemies, cx),
                Temper::Shaken if self.soldier.must_hold() => None,
                _ => self.seek_refuge(nearest, cx),
            };
            let goal = if cx.profile.outfit.drive.is_vehicle() { clear_of_fences(goal, cx) } else { goal };
            let is_post = self.soldier.task.as_ref().is_some_and(|task| goal == Some(task.post));
            self.soldier.legs.walk(goal, is_post, &mut intent, cx);
        }
        intent.face = self.look_toward(enemies, &intent, cx);
        let stands = intent.step.is_none() && !cx.body.stance.moving;
        intent.dig = stands && self.holds_his_ground() && !cx.profile.outfit.drive.is_vehicle();
        intent.board = transport
            .filter(|(_, place)| can_walk && place.steps_to(cx.tile()) <= BOARDING_STEPS)
            .map(|(vehicle, _)| vehicle);
        intent.cut = if stands && is_steady { self.wire_to_cut(cx) } else { None };
        intent
    }

    fn mind_pressure(&mut self, cx: &mut Context) {
        let soldier = &mut *self.soldier;
        if cx.body.pressure != Pressure::Pinned {
            soldier.pinned = None;
        } else if soldier.pinned.is_none() {
            soldier.pinned = Some(
                cx.record(soldier.frights.as_ref().and_then(|frights| frights.shot), || Happening::Pinned),
            );
        }
    }

    /// He gives it up if he has ended too far from it.
    fn wire_to_cut(&mut self, cx: &Context) -> Option<Direction> {
        let task = self.soldier.task.as_mut().filter(|task| task.is_finished())?;
        let wire = &mut task.detail.as_mut()?.cut;
        wire.take_if(|wire| wire.steps_to(cx.tile()) != 1);
        Direction::between(cx.tile(), (*wire)?)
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

    fn aim<'b: 'a>(&mut self, cx: &Context<'b>) -> Option<Shot<'a>> {
        let soldier = &mut *self.soldier;
        soldier.mission.take_if(|mission| cx.turn >= mission.until);
        let present = soldier.target.take();
        let detail = soldier.task.as_ref().map(Task::detail).unwrap_or_default();
        if present.is_none()
            && let Some(screen) = own_screen(soldier, cx)
        {
            soldier.mission = Some(Box::new(screen));
        }
        if self.contacts.is_empty() && !soldier.has_a_mark()
            || soldier.nerve.temper == Temper::Fleeing
            || detail.scouts && cx.turn >= soldier.wary_until
        {
            return None;
        }
        let at_a_man = aim::at_a_man(present, detail.fire_within.unwrap_or(f32::MAX), self.contacts, cx);
        let is_pressed = at_a_man.is_some_and(|shot| shot.tile.is_within(SELF_DEFENCE, cx.tile()));
        let mission = soldier.mission.as_deref().and_then(|mission| aim::for_a_mission(mission, cx));
        if let Some(shot) =
            mission.filter(|shot| shot.weapon.set_up == 0 || !is_pressed && !soldier.is_retreating())
        {
            // What is thrown is thrown once.
            soldier
                .mission
                .take_if(|_| !shot.weapon.is_indirect && shot.weapon.set_up == 0 && cx.body.can_fire);
            return Some(shot);
        }
        soldier.target = at_a_man.and_then(|shot| shot.target).map(|contact| contact.unit);
        at_a_man.or_else(|| {
            let task = soldier.task.as_ref().filter(|_| detail.fire_within.is_none())?;
            let place = detail.fire_on.filter(|_| task.is_released());
            aim::on_a_place(place, task.cause, self.contacts, cx)
        })
    }

    /// Where his task has him go next.
    fn goal(&mut self, enemies: Enemies, cx: &mut Context) -> Option<Tile> {
        let Soldier { task, spot, wary_until, .. } = &mut *self.soldier;
        let task = task.as_mut()?;
        if task.detail().scouts {
            return match super::scout::shadow(self.contacts, cx.turn < *wary_until, cx) {
                Reaction::GoOn => march::station(task, cx.tile()),
                Reaction::Stay => None,
                Reaction::GoTo(tile) => Some(tile),
            };
        }
        let serves_a_mortar =
            task.kind != OrderKind::Move && enemies.shot.is_some_and(|shot| shot.weapon.is_indirect);
        if serves_a_mortar {
            return None;
        }
        let is_on_his_way = matches!(task.kind, OrderKind::Move | OrderKind::Retreat) && !task.is_finished();
        if !is_on_his_way && task.kind != OrderKind::Hold && task.detail().cut.is_none() {
            let target = enemies.shot.and_then(|shot| shot.target);
            match (Skirmish {
                task,
                spot,
                target,
                nearest: enemies.nearest,
                contacts: self.contacts,
                leads: self.leads,
            })
            .react(cx)
            {
                Reaction::GoOn => {}
                Reaction::Stay => return None,
                Reaction::GoTo(tile) => return Some(tile),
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
        let is_close = |threat: &Contact| {
            threat.stance.tile.is_within(cx.briefing.kit(cx.me).range + CHASED_BEYOND_RANGE, here)
        };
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
        if let Some(shot) = enemies.shot {
            return Some(Bearing::between(here, shot.tile));
        }
        // One who retreats backs away, for a turned back is easily hit.
        let is_running = soldier.nerve.temper == Temper::Fleeing;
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
            OrderKind::Attack => task.detail().is_massed && self.soldier.target.is_some(),
            OrderKind::Move => false,
            _ => task.is_finished(),
        };
        self.soldier.nerve.temper != Temper::Fleeing && self.soldier.task.as_ref().is_some_and(holds)
    }
}

/// A vehicle does not stop where no man can walk, for its squad's ways are planned on foot from where it stands.
fn clear_of_fences(goal: Option<Tile>, cx: &Context) -> Option<Tile> {
    let (end, on_foot) = (goal.unwrap_or(cx.tile()), cx.country.ground());
    if cx.profile.squad_drive.is_vehicle() || on_foot.is_passable(end) {
        return goal;
    }
    let beside = Direction::ALL.iter().map(|&way| end.step(way));
    let open = beside.filter(|&tile| {
        on_foot.contains(tile) && on_foot.is_passable(tile) && cx.going.connects(cx.tile(), tile)
    });
    open.min_by_key(|tile| tile.distance_squared(cx.tile())).or(goal)
}
