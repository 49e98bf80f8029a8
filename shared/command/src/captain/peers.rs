//! What passes between neighbouring Captains: calls for help, and men.

use ares_model::{OrderKind, Rank, Tile, Turn, UnitId};
use serde::{Deserialize, Serialize};

use crate::{
    About, EventId, Happening, Letter, Mind,
    context::Context,
    message::{Address, Message, Office},
    tactics::{MARCH_PACE, Situation},
};

const BETWEEN_CALLS: u32 = 100;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Peers {
    called: Option<Turn>,
    /// When promised help should be there.
    help_by: Turn,
    answering: Option<Call>,
    pub patrolled: Turn,
}

/// A neighbour's call that he has answered.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Call {
    pub tile: Tile,
    pub until: Turn,
    pub cause: EventId,
}

impl Peers {
    pub fn awaits_help(&self, turn: Turn) -> bool {
        turn < self.help_by
    }

    pub fn call_to_answer(&self, turn: Turn) -> Option<Call> {
        self.answering.filter(|call| turn < call.until)
    }
}

impl Mind {
    pub(crate) fn call_for_help(&mut self, win_chance: f32, situation: &Situation, cx: &mut Context) {
        let Some(officer) = self.officer.as_mut().filter(|_| self.rank == Rank::Captain) else { return };
        let has_just_called =
            officer.peers.called.is_some_and(|called| cx.turn.since(called) < BETWEEN_CALLS);
        if win_chance >= cx.doctrine().call_below || has_just_called {
            return;
        }
        let is_squad = |name: UnitId| cx.briefing.profile(name).rank == Rank::Captain;
        let free: Vec<UnitId> = officer
            .neighbours
            .iter()
            .filter(|friend| is_squad(friend.name) && !friend.is_fighting)
            .map(|friend| friend.leader)
            .collect();
        for to in free {
            officer.peers.called = Some(cx.turn);
            let event = cx.record(situation.causes.iter().copied(), || Happening::Reported {
                to,
                about: About::HelpWanted,
            });
            cx.send(Address::Unit(to), Some(event), Message::HelpWanted { against: situation.foe.tile });
        }
    }

    /// He goes if he is near, has no fight of his own, and is under no order that binds him.
    pub(crate) fn answer_call(&mut self, against: Tile, letter: &Letter, cx: &mut Context) {
        let Some(officer) =
            self.officer.as_mut().filter(|_| self.rank == Rank::Captain && cx.traits().speed > 0.0)
        else {
            return;
        };
        let is_bound = officer.duties.is_biding
            || officer.duties.current().is_some_and(|duty| {
                !duty.is_loose() || duty.order.kind == OrderKind::Retreat && !duty.is_done
            });
        let is_busy = self.soldier.target.is_some()
            || officer.plan.as_ref().is_some_and(|plan| {
                plan.course != crate::Course::March && plan.course != crate::Course::Hold
            });
        let distance = cx.tile().distance(against);
        if is_bound
            || is_busy
            || distance > cx.doctrine().help_radius
            || officer.peers.call_to_answer(cx.turn).is_some()
        {
            return;
        }
        let turns = |tiles: f32| (tiles.max(0.0) / (cx.traits().speed * MARCH_PACE)) as u32;
        let (by, until) = (cx.turn + turns(distance - cx.traits().range), cx.turn + turns(distance));
        let cause =
            cx.record(letter.cause, || Happening::Reported { to: letter.from, about: About::HelpComing });
        cx.send(Address::Unit(letter.from), Some(cause), Message::HelpComing { by });
        officer.peers.answering = Some(Call { tile: against, until, cause });
        officer.notice_enemy();
    }

    pub(crate) fn expect_help(&mut self, by: Turn) {
        if let Some(officer) = &mut self.officer {
            officer.peers.help_by = officer.peers.help_by.max(by);
        }
    }

    /// Sends his most junior men to another squad, or takes all of it there himself.
    pub(crate) fn send_men(
        &mut self,
        squad: Office,
        captain: UnitId,
        men: Option<u32>,
        cause: EventId,
        cx: &mut Context,
    ) {
        let Some(officer) = &mut self.officer else { return };
        let living: Vec<(UnitId, Tile)> = officer.troops.living().map(|man| (man.name, man.tile)).collect();
        for &(to, tile) in living.iter().rev().take(men.map_or(usize::MAX, |men| men as usize)) {
            let event = cx.record([cause], || Happening::Ordered { to, order: OrderKind::Move, tile });
            cx.send(Address::Unit(to), Some(event), Message::Join { squad, captain });
            // Reports that he sends before the order reaches him must not put him back on the roll.
            officer.troops.lose(to, cx.turn + cx.briefing.worst_lag(cx.profile.side));
        }
        if men.is_none() {
            self.join(squad, captain, Some(cause), cx);
        }
    }
}
