//! Calling for shells and smoke. A Colonel calls on the squads that have mortars, and a Captain on the men.

use ares_model::{OrderKind, Tile, UnitId};
use ares_rules::Lot;

use super::{
    Context,
    grunt::Soldier,
    officer::{Called, Officer},
};
use crate::{
    appraisal::{
        Member, Viewpoint,
        targets::{GUNS_RANGE, to_blind, to_screen, to_shell},
    },
    vocabulary::{Address, Course, EventId, Group, Happening, Message, Mission, OperationPhase},
};

/// The turns that a mission stands, once it has got there. Smoke is for one moment.
const SHELLING: u32 = 120;
const SCREENING: u32 = 50;
/// In a massed assault he calls for smoke again so many turns after the last.
const BETWEEN_SCREENS: u32 = 60;
/// A target that has moved by more than so many tiles needs a new call.
const SAME_MARK: f32 = 3.0;
/// A mission crosses at most so many links on its way down.
const LINKS: u32 = 2;

pub(super) struct FireSupport<'a> {
    pub officer: &'a mut Officer,
    /// His own, if he is one of those who fire.
    pub soldier: Option<&'a mut Soldier>,
    pub view: &'a Viewpoint<'a>,
}

impl FireSupport<'_> {
    /// Gives each of these men or squads that has a mortar its mission, or calls off the one that it has.
    pub fn direct(&mut self, members: &[Member], cx: &mut Context) {
        self.officer.calls.retain(|call| cx.turn < call.mission.until + cx.rules.smoke_time);
        self.officer.mission.take_if(|mission| cx.turn >= mission.until);
        if members.iter().all(|member| member.kit.shell_range == 0.0) {
            return;
        }
        let friends: Vec<Tile> = members
            .iter()
            .map(|it| it.tile)
            .chain(self.officer.neighbours.iter().map(|it| it.tile))
            .collect();
        let own = &friends[..members.len()];
        for member in members.iter().filter(|member| member.kit.shell_range > 0.0) {
            let last = self.last_call(member.name).filter(|last| cx.turn < last.until);
            match self.given(cx).or_else(|| self.choose(member, own, &friends, cx)) {
                Some(mission) if last.is_some_and(|last| self.still_serves(&last, &mission, cx)) => {}
                Some(mission) => self.call(member.name, mission, cx),
                None => {
                    if let Some(last) = last.filter(|last| last.kind != OrderKind::Smoke) {
                        self.send(member.name, Mission { until: cx.turn, cause: None, ..last }, cx);
                    }
                }
            }
        }
    }

    pub fn mission(kind: OrderKind, tile: Tile, cause: Option<EventId>, cx: &Context) -> Mission {
        let lasts = if kind == OrderKind::Bombard { SHELLING } else { SCREENING };
        Mission { kind, tile, until: cx.turn + lasts + cx.briefing.worst_lag.saturating_mul(LINKS), cause }
    }

    /// By his order, or else by his commander's call.
    fn given(&self, cx: &Context) -> Option<Mission> {
        let duty = self
            .officer
            .duties
            .current()
            .filter(|duty| matches!(duty.order.kind, OrderKind::Bombard | OrderKind::Smoke));
        duty.map(|duty| Self::mission(duty.order.kind, duty.order.tile, duty.cause, cx))
            .or(self.officer.mission)
    }

    fn choose(&self, battery: &Member, own: &[Tile], friends: &[Tile], cx: &Context) -> Option<Mission> {
        let Officer { groups, census, .. } = &*self.officer;
        // Mortars keep their bombs for the attack, when they are nearer and more of the enemy have been seen.
        if self.phase() == Some(OperationPhase::Assembly) && battery.kit.shell_range < GUNS_RANGE {
            return None;
        }

        if let Some((gun, tile)) = self.smoke(battery, own, cx)
            && tile.is_within(battery.kit.shell_range, battery.tile)
        {
            return Some(Self::mission(OrderKind::Smoke, tile, gun.cause, cx));
        }

        let target = to_shell(battery.tile, &battery.kit, friends, groups, census, self.view)?;
        Some(Self::mission(OrderKind::Bombard, target.tile(), target.cause, cx))
    }

    fn phase(&self) -> Option<OperationPhase> {
        self.officer.duties.current()?.order.phase
    }

    /// The gun that he wants a battery to hide his `own` men from, and where the smoke is to fall.
    fn smoke(&self, battery: &Member, own: &[Tile], cx: &Context) -> Option<(&Group, Tile)> {
        let Officer { groups, census, plan, calls, .. } = &*self.officer;
        let last = calls.iter().find(|call| call.to == battery.name && call.mission.kind == OrderKind::Smoke);
        match self.phase() {
            // It would blind his own guns.
            Some(OperationPhase::FireFight) => None,
            Some(OperationPhase::Assault)
                if last.is_some_and(|last| cx.turn <= last.mission.until + BETWEEN_SCREENS) =>
            {
                None
            }
            Some(OperationPhase::Assault) => {
                // By lot, for officers who all chose the nearest would leave the others clear.
                let guns = to_blind(own, groups, census, self.view);
                let gun = guns
                    .get((cx.profile.luck.bits(Lot::Target, cx.turn) % guns.len().max(1) as u64) as usize)?;
                Some((gun, gun.tile()))
            }
            _ if last.is_none() && plan.as_ref().is_some_and(|plan| plan.course == Course::Attack) => {
                to_screen(own, groups, census, self.view)
            }
            _ => None,
        }
    }

    fn last_call(&self, to: UnitId) -> Option<Mission> {
        self.officer.calls.iter().rfind(|call| call.to == to).map(|call| call.mission)
    }

    /// It is renewed in time for the next to get there. Smoke is not broken off for shells.
    fn still_serves(&self, last: &Mission, wanted: &Mission, cx: &Context) -> bool {
        let renewal = cx.turn + cx.briefing.worst_lag.saturating_mul(LINKS) + SCREENING / 2;
        let is_same = last.kind == wanted.kind && last.tile.is_within(SAME_MARK, wanted.tile);
        is_same && (renewal < last.until || wanted.until <= last.until)
            || last.kind == OrderKind::Smoke && wanted.kind != last.kind
    }

    pub fn call(&mut self, member: UnitId, mission: Mission, cx: &mut Context) {
        let (to, order, tile) = (self.leader_of(member, cx), mission.kind, mission.tile);
        let cause = Some(cx.record(mission.cause, || Happening::CalledFire { to, order, tile }));
        self.send(member, Mission { cause, ..mission }, cx);
    }

    fn leader_of(&self, member: UnitId, cx: &Context) -> UnitId {
        self.officer.troops.living().find(|troop| troop.name == member).map_or(cx.me, |troop| troop.leader)
    }

    fn send(&mut self, member: UnitId, mission: Mission, cx: &mut Context) {
        self.officer.calls.retain(|call| call.to != member || call.mission.kind != mission.kind);
        self.officer.calls.push(Called { to: member, mission });
        match (self.leader_of(member, cx), &mut self.soldier) {
            (to, Some(soldier)) if to == cx.me => soldier.mission = Some(Box::new(mission)),
            (to, _) if to == cx.me => {}
            (to, _) => cx.send(Address::Unit(to), mission.cause, Message::Mission(mission)),
        }
    }
}
