//! When a man leaves his way: to stop and fire, to take cover, to close with an enemy, or to keep back.

use crate::{
    appraisal::salient::{self, Footing, Salient, Shooter},
    belief::Contacts,
};
use ares_model::{OrderKind, Tile, Turn, Weapon};
use ares_rules::Pressure;
use serde::{Deserialize, Serialize};

use super::aim::{anti_armor, bomb, can_hurt, main_weapon};
use crate::{
    appraisal::position::{firing_position, shelter, square},
    ranks::Context,
    vocabulary::{Contact, Crowding, Office, Task, is_bulletproof},
};

/// A man goes this many tiles out of his way to get an enemy into range.
const STEP_UP: f32 = 3.0;
/// A defender who is dug in this far does not leave his hole for that.
const WORTH_KEEPING: f32 = 0.3;
/// Before his party's assault begins, he stops only for an enemy within this share of his range.
const POINT_BLANK: f32 = 0.4;
/// A man who is saved this share of hits is worth closing with for a grenade.
const HARD_TARGET: f32 = 0.55;
/// An enemy who has moved by more than so many tiles calls for other cover, and so does any move of his
/// if the man has less than this.
const SAME_THREAT: f32 = 6.0;
const GOOD_COVER: f32 = 0.3;
/// A man who cannot fight keeps so many tiles beyond an enemy's range.
const KEEPING_BACK: f32 = 4.0;

/// What it counts to pack up a weapon, against being wholly sheltered.
const SET_UP: f32 = 0.6;
/// In a massed attack he thinks his position over after so many turns.
const SECOND_THOUGHTS: u32 = 30;

/// To armor, one who can pierce it is as so many plain soldiers are to a man, up to so many tiles beyond his range.
const ROCKET_MENACE: f32 = 4.0;
const CLEAR_OF_ROCKETS: f32 = 2.0;

/// He stalks armor from so many tiles beyond his range.
const STALKING: f32 = 22.0;
/// He goes up to so many steps to get outside his weapon's `least-range`.
const MAKING_ROOM: i32 = 6;
/// A vehicle stalks no nearer than so many tiles to armor that it cannot see, nor with a man on foot within so many.
const BLIND_APPROACH: f32 = 24.0;
const AMONG_INFANTRY: f32 = 27.0;

/// The tile that he has chosen to fire from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Spot {
    tile: Tile,
    against: Tile,
    /// When he looks for a better one, in a massed attack.
    pub until: Option<Turn>,
}

/// What he makes of the enemy.
pub(super) enum Reaction {
    GoOn,
    Stay,
    GoTo(Tile),
}

/// A man with a task, and the enemies that matter to him now.
pub(super) struct Skirmish<'a> {
    pub task: &'a Task,
    pub spot: &'a mut Option<Spot>,
    pub target: Option<&'a Contact>,
    pub nearest: Option<&'a Contact>,
    pub contacts: &'a Contacts,
    /// Whether he has men to lead, and so must not be the first into the fire.
    pub leads: bool,
}

impl Skirmish<'_> {
    pub fn react(&mut self, cx: &Context) -> Reaction {
        let Some(nearest) = self.nearest else {
            *self.spot = None;
            return if cx.body.pressure == Pressure::Pinned { Reaction::Stay } else { Reaction::GoOn };
        };
        let Some((_, weapon)) = main_weapon(cx) else { return self.keep_back(nearest, cx) };
        if let Some(reaction) = make_room(nearest, cx).or_else(|| self.stalk(cx)) {
            return reaction;
        }
        let would_go_in = self.task.kind == OrderKind::Attack && self.target.is_none();
        if would_go_in && (self.is_saved_for_armor(cx) || self.is_of_no_use(nearest, cx)) {
            return self.keep_back(nearest, cx);
        }
        // A defender leaves his post only for an enemy who has stopped out of his reach.
        let is_called_for = self.task.kind != OrderKind::Defend
            || self.spot.is_some_and(|spot| spot.until.is_some())
            || self.target.is_none() && !nearest.stance.moving;
        if self.task.detail().is_massed
            && is_called_for
            && let Some(reaction) = self.work_forward(weapon, cx)
        {
            return reaction;
        }
        let distance =
            self.firing_distance(weapon.range, cx).min(self.bombing_distance(cx).unwrap_or(f32::MAX));
        if let Some(target) = self.target.filter(|target| self.stops_for(target, distance, cx)) {
            return Reaction::GoTo(self.take_cover(target.stance.tile, weapon.range, cx));
        }
        // He makes his last bound to cover from which he can fire, if there is any, and does not stop short of it in the open.
        if let Some(target) = self
            .target
            .filter(|_| self.task.is_released() || self.task.is_finished() || cx.turn < self.task.depart)
        {
            let spot = self.take_cover(target.stance.tile, weapon.range.min(distance + STEP_UP), cx);
            if spot != cx.tile() {
                return Reaction::GoTo(spot);
            }
            *self.spot = None;
        }
        // His target may drop out of sight while he makes his dash.
        if let Some(spot) = self.spot.filter(|spot| spot.tile != cx.tile() && is_free(spot.tile, cx)) {
            return Reaction::GoTo(spot.tile);
        }
        *self.spot = None;
        let gives_cover = self.target.is_some()
            && self.task.is_released()
            && self.task.team.is_some_and(|team| team.fires_on(cx.turn));
        if gives_cover || cx.body.pressure == Pressure::Pinned {
            Reaction::Stay
        } else if self.closes_with(nearest, distance, cx) {
            Reaction::GoTo(nearest.stance.tile)
        } else {
            Reaction::GoOn
        }
    }

    /// Where armies have armor, a man with rockets does not spend himself as one more rifle in a massed attack.
    fn is_saved_for_armor(&self, cx: &Context) -> bool {
        self.task.detail().is_massed
            && !cx.profile.outfit.drive.is_vehicle()
            && anti_armor(cx).is_some()
            && cx.briefing.troops_kit(Office(cx.briefing.army.top)).has_armor()
    }

    /// Whether he can hurt nobody, and is not sent into an objective, which he would at least deny to the enemy.
    fn is_of_no_use(&self, nearest: &Contact, cx: &Context) -> bool {
        !can_hurt(nearest.unit, cx)
            && !self.contacts.iter().any(|it| it.is_there() && can_hurt(it.unit, cx))
            && !cx.briefing.objectives.iter().any(|objective| objective.contains(self.task.post))
    }

    /// A man with rockets goes after armor that stands out of their range, unless it has an escort. In a massed fight
    /// so does a vehicle with a gun.
    fn stalk(&mut self, cx: &Context) -> Option<Reaction> {
        let is_armor = cx.profile.outfit.drive.is_vehicle();
        let is_free_to =
            (!is_armor || self.task.detail().is_massed) && self.task.detail().fire_within.is_none();
        let (rocket, here) = (anti_armor(cx).filter(|_| is_free_to)?, cx.tile());
        let about = || self.contacts.iter().filter(|it| it.is_there());
        let is_armored = |it: &Contact| is_bulletproof(cx.briefing.uniform(it.unit).armor);
        let is_a_quarry =
            |it: &Contact| !is_armor || it.in_sight || cx.briefing.uniform(it.unit).anti_armor_range > 0.0;
        let armor = about().filter(|it| is_armored(it) && is_a_quarry(it));
        let quarry = armor.min_by_key(|it| it.stance.tile.distance_squared(here))?;
        let (tile, range) = (quarry.stance.tile, rocket.range);
        // Armor is no escort for armor, for no crew sees much.
        let has_escort = || about().any(|it| !is_armored(it) && it.stance.tile.is_within(range, tile));
        if quarry.in_sight && tile.is_within(range, here) {
            *self.spot = None;
            return Some(Reaction::Stay);
        }
        // Its crew see little, so it does not drive in among men on foot.
        if is_armor
            && (tile.is_within(BLIND_APPROACH, here)
                || about().any(|it| !is_armored(it) && it.stance.tile.is_within(AMONG_INFANTRY, here)))
        {
            return None;
        }
        let is_worth_it =
            !quarry.stance.moving && (is_armor || !has_escort()) && tile.is_within(range + STALKING, here);
        (is_worth_it && cx.body.pressure != Pressure::Pinned).then_some(Reaction::GoTo(tile))
    }

    /// In a massed attack he goes from one firing position to the next. None if he has none within reach.
    fn work_forward(&mut self, weapon: &Weapon, cx: &Context) -> Option<Reaction> {
        let (here, pinned) = (cx.tile(), cx.body.pressure == Pressure::Pinned);
        let is_standing =
            |tile: Tile| self.contacts.iter().any(|man| man.is_there() && man.stance.tile == tile);
        let still_serves = |spot: &Spot| {
            spot.until.is_some_and(|until| cx.turn < until)
                && (spot.against == spot.tile || is_standing(spot.against))
                && (spot.tile == here || is_free(spot.tile, cx))
        };
        if let Some(spot) = self.spot.filter(still_serves) {
            return Some(Reaction::GoTo(spot.tile));
        }
        let (visibility, sight) = (cx.briefing.visibility, cx.traits().sight);
        let shooter = |man: &Contact| {
            let uniform = cx.briefing.uniform(man.unit);
            let (range, menace) = match is_bulletproof(cx.traits().armor) {
                true => (
                    uniform.anti_armor_range + CLEAR_OF_ROCKETS,
                    ROCKET_MENACE * f32::from(uniform.anti_armor_range > 0.0),
                ),
                false => (visibility.usable(uniform.range, sight, weapon.range), uniform.menace.sqrt()),
            };
            // In the dark he fires at a muzzle flash from well back, but must go close to find a man who lies low.
            let within = weapon.range.min(if man.in_sight { visibility.of_the_lit(sight) } else { sight });
            Shooter {
                tile: man.stance.tile,
                range,
                menace,
                target_within: can_hurt(man.unit, cx).then_some(within),
            }
        };
        let about = self.contacts.iter().filter(|man| man.is_there()).map(shooter);
        let mut enemies = Vec::with_capacity(self.contacts.len());
        enemies.extend(
            about.filter(|it| it.tile.is_within(it.range.max(weapon.range) + salient::LATITUDE as f32, here)),
        );
        enemies.sort_by_key(|enemy| enemy.tile.distance_squared(here));
        let inertia = if weapon.set_up > 0 { SET_UP } else { 0.0 };
        let salient = Salient {
            here,
            dug_in: cx.body.stance.dug_in,
            range: weapon.range.min(sight),
            inertia,
            closes: self.task.kind == OrderKind::Attack
                && bomb(cx).is_some()
                && !cx.profile.outfit.drive.is_vehicle(),
            enemies: &enemies,
            map: cx.going,
        };
        *self.spot = None;
        let (tile, against) = match salient.footing(|tile| !pinned && is_free(tile, cx)) {
            Footing::At(tile, enemy) => (tile, enemy),
            Footing::Wait if !self.task.is_released() => return Some(Reaction::GoOn),
            Footing::Wait => (here, here),
            Footing::None => return None,
        };
        *self.spot = Some(Spot { tile, against, until: Some(cx.turn + SECOND_THOUGHTS) });
        Some(Reaction::GoTo(tile))
    }

    /// The distance from an enemy at which his task has him stop and fire.
    fn firing_distance(&self, range: f32, cx: &Context) -> f32 {
        range
            * match self.task.kind {
                // What can hurt a vehicle is mostly of shorter range than its guns.
                _ if cx.profile.outfit.drive.is_vehicle() => 1.0,
                _ if !self.task.is_released() => cx.rules.assault_range.min(POINT_BLANK),
                OrderKind::Attack if !self.leads && !self.task.detail().is_massed => cx.rules.assault_range,
                _ => 1.0,
            }
    }

    /// Against a target whom bullets hardly reach, an attacker goes on until he can throw or launch something.
    fn bombing_distance(&self, cx: &Context) -> Option<f32> {
        let (bomb, target) =
            (bomb(cx).filter(|_| self.task.kind == OrderKind::Attack && !self.leads)?, self.target?.stance);
        (shelter(cx.map.cover(target.tile, cx.tile()), target.dug_in, cx.map) >= HARD_TARGET)
            .then_some(cx.rules.assault_range * bomb.range)
    }

    fn stops_for(&self, target: &Contact, distance: f32, cx: &Context) -> bool {
        // Cover that he has taken may lie a little further off than where he stopped.
        let distance = distance + if self.spot.is_some() { 2.0 * STEP_UP } else { 0.0 };
        let is_near = |enemy: &Contact| enemy.in_sight && enemy.stance.tile.is_within(distance, cx.tile());
        is_near(target)
            || self.nearest.is_some_and(|nearest| is_near(nearest) && can_hurt(nearest.unit, cx))
            || cx.body.pressure == Pressure::Pinned
    }

    fn take_cover(&mut self, enemy: Tile, range: f32, cx: &Context) -> Tile {
        let here = cx.tile();
        let still_serves = |spot: &Spot| {
            let is_same_threat = spot.against == enemy
                || spot.against.is_within(SAME_THREAT, enemy) && cx.map.cover(spot.tile, enemy) >= GOOD_COVER;
            is_same_threat && (spot.tile == here || is_free(spot.tile, cx))
        };
        let spot = self.spot.filter(still_serves).unwrap_or_else(|| {
            let suits = |tile: Tile| tile.is_within(range, enemy) && is_free(tile, cx);
            let tile = firing_position(
                here,
                cx.body.stance.dug_in,
                enemy,
                cx.doctrine().cover_within,
                cx.going,
                suits,
            );
            Spot { tile, against: enemy, until: None }
        });
        *self.spot = Some(spot);
        spot.tile
    }

    /// Whether he leaves his way to get at an enemy: a few tiles, or at the end of an attack as far as he sees.
    fn closes_with(&self, enemy: &Contact, firing_distance: f32, cx: &Context) -> bool {
        let (task, here, there) = (self.task, cx.tile(), enemy.stance.tile);
        let is_hunting = task.kind == OrderKind::Attack && task.is_finished();
        let reach = if is_hunting { cx.briefing.kit(cx.me).near_sight() } else { firing_distance + STEP_UP };
        let is_posted = !matches!(task.kind, OrderKind::Attack | OrderKind::Patrol);
        let may_leave = || {
            cx.body.stance.dug_in < WORTH_KEEPING
                && !matches!(task.kind, OrderKind::Move | OrderKind::Retreat)
                && here.is_within(STEP_UP, task.post)
                && cx.map.cover(task.post, there) == 0.0
                && task.detail().fire_within.is_none()
                && !self.leads
        };
        enemy.in_sight
            && there.is_within(reach, here)
            && task.is_released()
            && (!is_posted || may_leave())
            && can_hurt(enemy.unit, cx)
            && cx.going.can_walk_straight(here, there)
    }

    /// For a man who has no part in it, whose comrades go into a fight.
    fn keep_back(&mut self, enemy: &Contact, cx: &Context) -> Reaction {
        *self.spot = None;
        let (here, there) = (cx.tile(), enemy.stance.tile);
        let range = cx.briefing.enemy_kit([enemy.unit].into_iter(), &cx.briefing.kit(cx.me)).longest_range();
        let is_safe =
            range == 0.0 || !there.is_within(range + KEEPING_BACK, here) || !cx.map.sees(there, here);
        if is_safe || matches!(self.task.kind, OrderKind::Defend | OrderKind::Move | OrderKind::Retreat) {
            return Reaction::GoOn;
        }
        let back = cx.map.ground().clamp(here.toward(there, -KEEPING_BACK));
        if there.is_within(range + 1.0, here) && cx.going.can_walk_straight(here, back) {
            Reaction::GoTo(back)
        } else {
            Reaction::Stay
        }
    }
}

/// He draws back from armor that is too close for the only weapon that would pierce it.
fn make_room(enemy: &Contact, cx: &Context) -> Option<Reaction> {
    if !enemy.in_sight || !is_bulletproof(cx.briefing.uniform(enemy.unit).armor) {
        return None;
    }
    let (here, there, least) = (cx.tile(), enemy.stance.tile, anti_armor(cx)?.least_range);
    if here.distance(there) >= least {
        return None;
    }
    let places = square(here, MAKING_ROOM).filter(|&tile| tile.distance(there) > least);
    let open = places.filter(|&tile| cx.going.can_walk_straight(here, tile) && is_free(tile, cx));
    open.min_by_key(|tile| tile.distance_squared(here)).map(Reaction::GoTo)
}

/// It must be one that he can feel.
fn is_free(tile: Tile, cx: &Context) -> bool {
    const ARMS_REACH: i32 = 8;
    tile.steps_to(cx.tile()) <= ARMS_REACH && cx.senses.crowding(tile) == Crowding::Free
}
