//! How things stand between a General's army and the enemy, and how far his operation has got.

use ares_model::{Tile, Turn};

use crate::{
    appraisal::{Body, Estimate, Viewpoint, standoff, targets::outranges, turns_over},
    vocabulary::{Assignment, Group, Operation, OperationPhase, Posture, Troop},
};

/// He gives his scouts so many times his patience to find an enemy whom he has lost.
const SCOUTS_PATIENCE: f32 = 6.0;
/// The time that he must have left in order to wait or go round, and to put an assault off, in marches to the enemy.
pub(super) const FOR_MANOEUVRE: f32 = 2.5;
const FOR_ASSAULT: f32 = 2.2;
/// The turns that he allows for the fight itself.
const A_FIGHT: f32 = 600.0;
/// The share of his patience that he spends on an enemy who keeps moving and does not arrive.
const MARCH_PATIENCE: f32 = 2.5;
/// The share of the time that is left which he spends on going round an enemy who turns out wider and wider.
const GOING_ROUND: f32 = 0.4;
/// With so many men for each enemy he lets his officers close in as they please, which is quicker.
const ROUT: f32 = 4.0;
/// Against so many enemies for each of his men he may halt or pull back wherever he is.
const HOPELESS: f32 = 1.5;
/// An army of more men than so many times the square of their range is a host, which cannot stand in one place.
const HOST: f32 = 3.0;
/// A brigade is at its post within so many tiles.
const AT_POST: f32 = 9.0;
/// When the time has come, he starts without this share of his men.
const NOT_AWAITED: f32 = 0.15;
/// He waits for those who are late for this share of the march, and so many turns more.
const LATE_SHARE: f32 = 0.25;
const LATE_TURNS: u32 = 150;
/// An enemy is near within so many times his reach. One who was coming is expected for so many turns.
pub(super) const NEAR: f32 = 2.0;
pub(super) const ALARM: u32 = 200;
/// A fire fight is over when it has gained nothing for so many turns.
const STALLED: u32 = 400;

/// How things stand with his army.
pub(super) struct Standing<'a> {
    pub brigades: &'a [Troop],
    pub centre: Tile,
    pub estimate: &'a Estimate,
    /// The tiles between the two armies.
    pub gap: f32,
    pub operation: Option<&'a Operation>,
    /// When he began it.
    pub since: Turn,
    /// The share of his patience that is spent.
    pub impatience: f32,
    pub has_scouts: bool,
    pub has_withdrawn_enough: bool,
    pub view: &'a Viewpoint<'a>,
}

pub(super) fn is_host(men: u32, view: &Viewpoint) -> bool {
    let range = view.kit.range.max(view.kit.near_sight() / 2.0);
    men as f32 > HOST * range * range
}

impl<'a> Standing<'a> {
    pub fn in_phase(&self, phase: OperationPhase) -> Option<&'a Operation> {
        self.operation.filter(|operation| operation.phase == phase)
    }

    /// Orders need time to get down the chain, and to show whether they work.
    pub fn is_fresh(&self) -> bool {
        self.view.turn.since(self.since)
            <= self.view.doctrine.general_interval.max(self.view.briefing.worst_lag.saturating_mul(3))
    }

    /// Whether the battle ends before his army could march to the far end of the enemy so many times over, and fight him.
    pub fn is_short_of_time(&self, marches: f32) -> bool {
        let furthest = self
            .estimate
            .placed()
            .take(1)
            .flat_map(|body| &body.groups)
            .map(|group| group.tile().distance(self.centre));
        (self.view.briefing.deadline.since(self.view.turn) as f32)
            < A_FIGHT + marches * turns_over(furthest.fold(0.0, f32::max), self.view.kit.travelling_speed())
    }

    pub fn men(&self) -> u32 {
        self.brigades.iter().map(|brigade| brigade.men).sum()
    }

    /// Shots at a scout are no fight.
    pub fn is_fighting(&self) -> bool {
        self.brigades.iter().any(|brigade| brigade.is_fighting) && self.gap < self.estimate.reach
    }

    /// Whether the fight has found his army on the move, or before it could dig in. Men who halt then are picked off
    /// from the edge, so he attacks, unless the odds are hopeless.
    pub fn is_caught_in_the_open(&self) -> bool {
        let view = self.view;
        let is_digging = view.turn.since(self.since)
            < view.rules.dig_time.saturating_add(view.briefing.worst_lag.saturating_mul(3))
            && 2 * self.brigades.iter().filter(|it| it.is_dug_in).count() <= self.brigades.len();
        self.is_fighting()
            && (self.has_set_out() || is_digging)
            && self.estimate.placed().next().is_some()
            && (self.estimate.men() as f32) < HOPELESS * self.men() as f32
            && view.kit.speed > 0.0
            && !is_host(self.men(), view)
    }

    /// Whether he has come close to an enemy who is out of his holes. To go on round would give him time to dig.
    pub fn has_an_opening(&self) -> bool {
        self.has_set_out() && self.is_at_the_standoff() && self.estimate.posture != Posture::Waiting
    }

    fn is_at_the_standoff(&self) -> bool {
        self.gap < standoff(self.estimate) + AT_POST
    }

    /// Where the enemy's strength is.
    pub fn threat(&self) -> Tile {
        self.estimate.placed().next().or(self.estimate.bodies.first()).map_or(self.centre, |body| body.tile)
    }

    /// The brigades that have yet to reach their posts. Only those that `have_orders` can say that they have done so.
    pub fn awaited(&self, operation: &Operation, have_orders: bool) -> impl Iterator<Item = &'a Troop> {
        let lag = self.view.briefing.worst_lag;
        let is_there = move |brigade: &Troop, part: &Assignment| {
            brigade.tile.is_within(AT_POST, part.post) || have_orders && brigade.is_done(lag)
        };
        let has_posts = matches!(operation.phase, OperationPhase::Assembly | OperationPhase::Defence);
        self.brigades.iter().filter(move |it| {
            has_posts && operation.assignment(it.name).is_some_and(|part| !is_there(it, part))
        })
    }

    /// The attack that he is preparing, unless the enemy is no longer where it was meant for.
    pub fn assembly(&self) -> Option<&'a Operation> {
        let still_serves = |operation: &&Operation| {
            let near = |tile: Tile, tiles| {
                self.estimate
                    .placed()
                    .flat_map(Body::standing)
                    .any(|group| group.tile().is_within(tiles, tile))
            };
            let is_too_near = |part: &Assignment| near(part.post, self.estimate.reach - AT_POST / 2.0);
            near(operation.target, self.view.kit.range) && !operation.assignments.iter().any(is_too_near)
        };
        self.in_phase(OperationPhase::Assembly).filter(|operation| self.is_fresh() || still_serves(operation))
    }

    pub fn main_body(&self) -> Option<&'a Body> {
        self.estimate.placed().find(|body| body.is_seen() && self.estimate.is_large(body))
    }

    pub fn is_assembled(&self) -> bool {
        let is_ready = |operation: &Operation| {
            let latest =
                operation.start + (LATE_SHARE * operation.start.since(self.since) as f32) as u32 + LATE_TURNS;
            let missing: u32 = self.awaited(operation, true).map(|brigade| brigade.men).sum();
            let is_enough =
                self.view.turn >= operation.start && missing as f32 <= NOT_AWAITED * self.men() as f32;
            missing == 0 || is_enough || self.view.turn > latest
        };
        let is_going_in =
            self.operation.is_some_and(|it| it.phase.is_massed()) && self.gap < 2.0 * standoff(self.estimate);
        is_going_in || self.assembly().is_some_and(is_ready)
    }

    /// Whether he has lost a strong enemy, and leaves it to his scouts to find him. One who is going round goes on.
    pub fn awaits_scouts(&self) -> bool {
        // Squads that have dug in far apart will not come together for him.
        let has_found_posts = self.impatience > 0.0
            && self.estimate.groups().filter(|it| !it.is_rumour() && it.stance.dug_in >= 1.0).count() > 1;
        !self.view.holds_ground()
            && self.assembly().is_none()
            && self.main_body().is_none()
            && !has_found_posts
            && 3 * self.estimate.men() > 2 * self.men()
            && self.has_scouts
            && self.impatience < SCOUTS_PATIENCE
            && !self.is_short_of_time(FOR_MANOEUVRE)
    }

    /// Whether the enemy is on the move, and he will still wait to see where to. One who marches up and down is not coming.
    pub fn awaits_a_march(&self) -> bool {
        matches!(self.estimate.posture, Posture::Coming | Posture::Moving)
            && self.impatience < MARCH_PATIENCE
            && !self.is_short_of_time(FOR_MANOEUVRE)
    }

    /// Under `hold-ground`, whether an enemy has been seen where he could deny an objective.
    pub fn is_contested(&self) -> bool {
        let denies = |group: &Group| {
            self.view
                .briefing
                .objectives
                .iter()
                .any(|it| it.tile.is_within(it.radius + self.estimate.kit.range, group.tile()))
        };
        self.estimate.groups().any(|group| !group.is_rumour() && denies(group))
    }

    /// Whether there is time for a march of so many turns, and for an attack from the end of it.
    pub fn has_time_for(&self, march: f32) -> bool {
        self.view.briefing.deadline.since(self.view.turn) as f32
            > march + turns_over(standoff(self.estimate), self.view.kit.speed) + A_FIGHT
    }

    /// Whether a march of so many turns more would make it too long since he set out.
    pub fn has_gone_round_enough(&self, march: f32) -> bool {
        self.view.turn.since(self.since) as f32 + march
            > GOING_ROUND * self.view.briefing.deadline.since(self.since) as f32
    }

    /// When he last knew the enemy to be coming. An army that has set out minds that only when he is near.
    pub fn alarmed(&self) -> Option<Turn> {
        let is_near = self.gap < NEAR * self.estimate.reach;
        let is_coming = match self.estimate.posture {
            Posture::Coming if self.gap < self.estimate.reach => true,
            Posture::Coming => self.awaits_a_march() && (is_near || !self.has_set_out()),
            Posture::Moving => is_near && !self.has_set_out() && self.awaits_a_march(),
            _ => false,
        };
        is_coming.then_some(self.view.turn).or(self.operation?.alarmed)
    }

    pub fn has_set_out(&self) -> bool {
        self.operation.is_some_and(|it| {
            it.phase.is_massed() || matches!(it.phase, OperationPhase::Assembly | OperationPhase::Advance)
        })
    }

    pub fn is_rout(&self) -> bool {
        self.men() as f32 >= ROUT * self.estimate.men() as f32
    }

    /// How an attack would go on from here. Guns on both sides are fought out first, for as long as that gets anywhere.
    pub fn phase_of_attack(&self) -> OperationPhase {
        let (view, before) = (self.view, self.operation.map(|operation| operation.phase));
        let is_stalled =
            self.in_phase(OperationPhase::FireFight).is_some_and(|it| view.turn.since(it.gained) > STALLED);
        let has_guns = outranges(&view.kit, &view.kit) && self.estimate.guns > 0;
        let is_near = self.main_body().is_some() && self.is_at_the_standoff();
        if !(self.is_assembled() || self.is_fighting() || is_near)
            || self.is_rout()
            || is_host(self.men(), view)
        {
            OperationPhase::Advance
        } else if has_guns
            && !is_stalled
            && !self.is_short_of_time(FOR_ASSAULT)
            && before != Some(OperationPhase::Assault)
            && (self.estimate.posture != Posture::Coming || before == Some(OperationPhase::FireFight))
        {
            OperationPhase::FireFight
        } else {
            OperationPhase::Assault
        }
    }
}
