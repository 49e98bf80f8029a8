//! How a command gets a new holder.
//!
//! Whoever finds that his officer is lost tells the others. They are in disorder for `promotion-delay` turns, and
//! then the senior takes over. Each junior waits as long as word from those before him could take, in case they are
//! dead too. An officer who moves up leaves a vacancy of his own, which is filled without disorder.

use ares_model::{Turn, UnitId};
use ares_rules::Shock;
use serde::{Deserialize, Serialize};

use super::Mind;
use crate::{
    EventId, Happening,
    context::{Change, Context},
    message::{Address, Message, Office},
    officer::Officer,
};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Vacancy {
    pub disorder: bool,
    pub left_by: UnitId,
    /// When he takes over, if he has heard from nobody by then.
    pub claim_at: Turn,
    pub cause: Option<EventId>,
}

impl Mind {
    /// He has found out for himself.
    pub(super) fn lose_commander(&mut self, cause: EventId, cx: &mut Context) {
        if let Some(office) = self.serves {
            cx.send(Address::Under(office), Some(cause), Message::Vacancy { of: office, disorder: true });
            self.learn_of_vacancy(true, Some(cause), cx);
        }
    }

    pub(super) fn learn_of_vacancy(&mut self, disorder: bool, cause: Option<EventId>, cx: &mut Context) {
        let Some(left_by) = self.link.commander.take() else { return };
        let each_senior = cx.briefing.worst_lag(cx.profile.side).saturating_mul(2).saturating_add(1);
        let delay = if disorder { cx.rules.promotion_delay } else { 0 };
        let claim_at = cx.turn + delay + self.link.seniors.saturating_mul(each_senior);
        self.link.vacancy = Some(Vacancy { disorder, left_by, claim_at, cause });
        self.soldier.attention.acts_by = cx.turn;
        if disorder {
            self.soldier.nerve.suffer(Shock::LostLeader, 1, cx.rules, cx.traits());
            self.soldier.frights().loss = cause;
        }
    }

    pub(super) fn mind_the_vacancy(&mut self, cx: &mut Context) {
        let Some(office) = self.serves else { return };
        match (self.link.vacancy, self.link.commander) {
            (Some(vacancy), _) if cx.turn >= vacancy.claim_at => cx.announce(Change::Claims(office)),
            (None, Some(friend)) if cx.turn.since(self.link.heard) > cx.longest_silence() => {
                let cause = cx.record([], || Happening::Missed { friend, silent: true });
                self.lose_commander(cause, cx);
            }
            _ => {}
        }
    }

    /// He learns who holds the office that he serves.
    pub(crate) fn follow(&mut self, commander: UnitId, turn: Turn) {
        (self.link.commander, self.link.heard, self.link.vacancy) = (Some(commander), turn, None);
        // The new man knows nothing of what the old one was told.
        (self.link.reported, self.link.is_called) = (Turn(0), true);
        self.soldier.attention.busy_at = turn;
    }

    /// He moves up, knowing only what he knew. His new troops become known to him as they report.
    pub(crate) fn take_over(&mut self, office: Office, cx: &mut Context) {
        let Some(vacancy) = self.link.vacancy.take() else { return };
        let first_holder = cx.briefing.profile(office.0);
        let (rank, replaces) = (first_holder.rank, vacancy.left_by);
        let cause = Some(cx.record(vacancy.cause, || Happening::Promoted { rank, replaces }));
        cx.office = Some(office);
        cx.send(Address::Under(office), cause, Message::TookOver);

        let mut officer = Officer::promoted(office, cause, std::mem::take(&mut self.link.script), cx);
        if let Some(old) = self.officer.take() {
            cx.send(Address::Under(old.office), cause, Message::Vacancy { of: old.office, disorder: false });
            officer.inherit(*old, cx);
        }
        (self.rank, self.officer) = (rank, Some(Box::new(officer)));
        self.serves = first_holder.commander.map(Office);
        // He knows the order of battle, but not who may have replaced whom in it.
        (self.link.commander, self.link.heard, self.link.is_called) = (first_holder.commander, cx.turn, true);
        (self.link.ordered, self.link.reported, self.soldier.attention.busy_at) = (Turn(0), Turn(0), cx.turn);
    }
}
