//! What Captains, Colonels and Generals have in common.

mod digest;
mod duties;
mod explore;
mod plan;
mod staff;

use ares_model::{OrderKind, Rank, Tile, Turn, UnitId};
pub(crate) use duties::{Duties, Duty, Script, Source};
pub(crate) use explore::{Search, hold_objectives};
pub use plan::{Course, Plan};
pub(crate) use plan::{Odds, Party};
use serde::{Deserialize, Serialize};
pub(crate) use staff::{abreast, heading};

use crate::{
    About, Contact, EventId, Grounds, Group, Happening, Mind, Troop,
    belief::{Groups, Troops},
    context::Context,
    message::Office,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Officer {
    pub office: Office,
    pub duties: Duties,
    pub plan: Option<Plan>,
    pub troops: Troops,
    pub groups: Groups,
    pub neighbours: Vec<Troop>,
    pub search: Search,
    /// His promotion, if he came to the office that way.
    pub appointment: Option<EventId>,
    /// He decides nothing before his troops have had time to report.
    settled_at: Turn,
    /// Whether to think without waiting for his interval.
    is_alert: bool,
    /// Whether he has heard of a new enemy since he last thought, which halves the interval.
    has_news: bool,
    thought: Turn,
    /// What his last digests said of the author's orders, so that a successor can carry them on.
    announced: Script,
    /// Since when he has waited for an enemy who does not come.
    pub waiting_since: Option<Turn>,
    pub peers: crate::captain::Peers,
}

impl Officer {
    pub fn new(office: Office) -> Officer {
        Officer {
            office,
            duties: Duties::default(),
            plan: None,
            troops: Troops::default(),
            groups: Groups::default(),
            neighbours: Vec::new(),
            search: Search::default(),
            appointment: None,
            settled_at: Turn(0),
            is_alert: true,
            has_news: false,
            thought: Turn(0),
            announced: Script::default(),
            waiting_since: None,
            peers: Default::default(),
        }
    }

    pub fn promoted(office: Office, appointment: Option<EventId>, script: Script, cx: &Context) -> Officer {
        let round_trip = cx.briefing.worst_lag(cx.profile.side).saturating_mul(2);
        Officer {
            appointment,
            settled_at: cx.turn + round_trip + 1,
            duties: Duties::inherited(script),
            announced: script,
            ..Officer::new(office)
        }
    }

    /// Takes along what he knew in the office that he leaves, which is now one of his troops.
    pub fn inherit(&mut self, old: Officer, cx: &Context) {
        if let Some(tile) = old.troops.centre() {
            self.troops
                .learn(Troop { men: old.troops.men(), ..Troop::new(old.office.0, cx.me, tile, cx.turn) });
        }
        (self.groups, self.search) = (old.groups, old.search);
    }

    fn leads_officers(&self, rank: Rank) -> bool {
        rank > Rank::Captain && self.troops.living().next().is_some()
    }

    fn interval(&self, rank: Rank, cx: &Context) -> u32 {
        match rank {
            Rank::General if self.leads_officers(rank) => cx.doctrine().general_interval,
            Rank::Colonel if self.leads_officers(rank) => cx.doctrine().colonel_interval,
            _ => cx.doctrine().captain_interval,
        }
    }

    /// When he has next to consider anything, if no word comes before.
    pub fn next_thought(&self, rank: Rank, cx: &Context) -> Turn {
        let interval = self.interval(rank, cx);
        let has_script = self.duties.has_script(&cx.briefing.profile(self.office.0).orders);
        if self.is_alert || has_script || cx.table.is_some() || self.announced != self.duties.script() {
            return cx.turn + 1;
        }
        let routine = cx.profile.next_due(cx.turn, interval);
        if self.has_news { routine.min(self.thought + interval / 2) } else { routine }
    }

    pub fn is_idle(&self) -> bool {
        self.duties.current().is_none_or(|duty| duty.is_done)
            && self.plan.as_ref().is_none_or(|plan| plan.foe.is_none())
    }

    /// Strikes off a man who is known to be dead, and says whether he was counted on. A squad outlives its leader.
    pub fn lose(&mut self, man: UnitId, cause: Option<EventId>, turn: Turn) -> bool {
        let is_alone = self.troops.get_mut(man).is_some_and(|troop| troop.men == 1 && troop.leader == man);
        let is_lost = is_alone && self.troops.lose(man, turn);
        if is_lost {
            self.troops.loss = cause.or(self.troops.loss);
        }
        is_lost
    }

    pub fn notice_enemy(&mut self) {
        self.has_news |= self.plan.as_ref().is_none_or(|plan| plan.foe.is_none());
    }

    /// Brings his picture of enemy squads up to date with the men that he knows of.
    pub fn summarise(&mut self, contacts: &[Contact], cx: &Context) {
        for group in Group::summarise(contacts, cx.briefing, cx.me) {
            if self.groups.learn(group, cx.turn).is_some() {
                self.notice_enemy();
            }
        }
    }

    /// Where his command is, as far as he knows.
    pub fn centre(&self, cx: &Context) -> Tile {
        self.troops.centre().unwrap_or(cx.tile())
    }

    /// The events that any decision of his rests on.
    pub fn grounds(&self) -> Grounds {
        let order = self.duties.current().and_then(|duty| duty.cause);
        Grounds { order, call: None, loss: self.troops.loss, appointment: self.appointment }
    }

    /// Gives up on silent troops, on old word of the enemy, and on places that have been found empty.
    fn take_stock(&mut self, contacts: &[Contact], cx: &mut Context) {
        let silent: Vec<Troop> = self
            .troops
            .living()
            .filter(|troop| cx.turn.since(troop.as_of) > cx.longest_silence())
            .copied()
            .collect();
        for troop in silent {
            self.troops.loss =
                Some(cx.record([], || Happening::Missed { friend: troop.leader, silent: true }));
            self.troops.lose(troop.name, cx.turn);
        }
        self.summarise(contacts, cx);
        self.groups.forget_before(Turn(cx.turn.0.saturating_sub(cx.rules.forget_after.saturating_mul(2))));

        const STALE: u32 = 40;
        let me = Troop::new(cx.me, cx.me, cx.tile(), cx.turn);
        let (troops, near) = (&self.troops, (cx.traits().sight / 3.0).max(3.0));
        self.groups.give_up(cx.turn, cx.me, |group| {
            // Word from those who are nearer will settle what became of a squad that is being watched.
            if group.squad.is_some() && cx.turn.since(group.seen) <= STALE {
                return false;
            }
            let place = if group.squad.is_none() {
                cx.map.nearest_reachable(cx.tile(), group.tile())
            } else {
                group.tile()
            };
            troops
                .living()
                .chain([&me])
                .any(|troop| troop.as_of > group.seen + STALE && troop.tile.is_within(near, place))
        });
        if let Some(latest) =
            self.groups.there().filter(|group| group.squad.is_some()).max_by_key(|group| group.seen)
        {
            self.search.follow(latest, self.centre(cx), cx);
        }
        self.search.note(self.troops.living().map(|troop| troop.tile).chain([cx.tile()]), cx);
    }
}

impl Mind {
    /// His promotion to the command that he holds, if he came by it that way.
    pub fn appointment(&self) -> Option<EventId> {
        self.officer.as_ref()?.appointment
    }

    /// An officer's part of a turn.
    pub(crate) fn lead(&mut self, calls_roll: bool, cx: &mut Context) {
        if cx.has_met_enemy {
            self.count_new_enemies(cx);
        }
        let Some(officer) = &mut self.officer else { return };
        if cx.turn == Turn(1) {
            for rumour in officer.groups.rumours_mut() {
                let (strength, tile) = (rumour.men, rumour.tile());
                rumour.cause = Some(cx.record([], || Happening::Briefed { strength, tile }));
            }
        }
        officer.is_alert |= officer.duties.update(
            &cx.briefing.profile(officer.office.0).orders,
            &officer.groups,
            &officer.troops,
            cx,
        );
        let (leads_officers, interval) = (officer.leads_officers(self.rank), officer.interval(self.rank, cx));
        officer.is_alert |= officer.has_news && cx.turn.since(officer.thought) >= interval / 2;
        let thinks =
            (officer.is_alert || cx.profile.is_due(cx.turn, interval)) && cx.turn >= officer.settled_at;
        if thinks || calls_roll {
            officer.take_stock(&self.contacts, cx);
        }
        if calls_roll || thinks && leads_officers || officer.announced != officer.duties.script() {
            officer.announced = officer.duties.script();
            officer.send_digests(&self.contacts, leads_officers, cx);
        }
        if !thinks {
            return;
        }
        (officer.is_alert, officer.has_news, officer.thought) = (false, false, cx.turn);
        if self.serves.is_none()
            && cx.briefing.armies.len() > 1
            && !(self.rank == Rank::General && leads_officers)
        {
            officer.pursue_goal(cx);
        }
        match self.rank {
            Rank::General if leads_officers => self.lead_army(cx),
            Rank::Colonel if leads_officers => self.lead_brigade(cx),
            _ => self.lead_squad(cx),
        }
        if leads_officers {
            self.follow_troops(cx);
        }
    }

    /// Brings his picture up to date for each squad of which he has just met a man. One that is new, or half as
    /// large again as he thought, is news for his commander.
    fn count_new_enemies(&mut self, cx: &Context) {
        let Some(officer) = &mut self.officer else { return };
        let squads = self.contacts.chunk_by(|a, b| cx.briefing.squad(a.unit) == cx.briefing.squad(b.unit));
        let mut news = Vec::new();
        for men in squads {
            let Some(new) = men.iter().find(|man| man.is_new_on(cx.turn)) else { continue };
            let squad = Some(cx.briefing.squad(new.unit));
            let size = |officer: &Officer| {
                officer.groups.get(squad).filter(|group| group.is_there()).map_or(0, |group| group.men)
            };
            let before = size(officer);
            officer.summarise(men, cx);
            if 2 * size(officer) > 3 * before {
                news.push(new.cause);
            }
        }
        news.into_iter().for_each(|cause| self.tell(About::Enemies, cause));
    }

    /// The nearest that he can get to where his duty sends him. If that is not there, he says so, once.
    pub(crate) fn reach_for(&mut self, from: Tile, goal: Tile, cx: &mut Context) -> Tile {
        /// A goal that is merely taken up by a tree or a house has been reached when he stands beside it.
        const CLOSE_ENOUGH: i32 = 2;
        let nearest = cx.map.nearest_reachable(from, goal);
        let is_met =
            nearest == goal || !cx.map.ground().is_passable(goal) && nearest.steps_to(goal) <= CLOSE_ENOUGH;
        if !is_met
            && let Some(duty) = self.officer.as_mut().and_then(|officer| officer.duties.current_mut())
            && duty.source != Source::Own
            && !std::mem::replace(&mut duty.has_failed, true)
        {
            let cause = cx.record(duty.cause, || Happening::Failed { reason: "unreachable" });
            self.tell(About::Failure, Some(cause));
        }
        nearest
    }

    /// Marks his duty done, unless it is of a kind that never is.
    pub(crate) fn finish_duty(&mut self) {
        let Some(officer) = &mut self.officer else { return };
        let Some(duty) = officer.duties.current_mut().filter(|duty| !duty.is_done) else { return };
        duty.is_done = true;
        officer.is_alert |= duty.order.kind != OrderKind::Defend;
        if !duty.has_failed && duty.source != Source::Own {
            let cause = duty.cause;
            self.tell(About::Success, cause);
        }
    }
}
