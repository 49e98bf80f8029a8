//! The part of a mind that only an officer has.

use ares_model::{ObjectiveId, OrderKind, Rank, Tile, Turn, UnitId};
use serde::{Deserialize, Serialize};

use super::{
    Plan,
    duties::{Duties, Source},
    liaison::Liaison,
    peers::Peers,
};
use crate::{
    appraisal::{Beliefs, MARCH_PACE, Suspect, Viewpoint},
    belief::{Census, Coverts, Groups, Ledger, Occupancy, Troops, summarise, tallies},
    ranks::{Context, link::Link},
    vocabulary::{
        About, Briefing, Contact, Desk, EventId, Finding, Grounds, Group, Happening, Mission, Office,
        Operation, Script, Tally, Troop,
    },
};

/// A goal that is merely taken up by a tree or a house has been reached within this many steps of it.
const CLOSE_ENOUGH: i32 = 2;
/// With at least so many men he keeps behind them.
const MEN_TO_LEAD: usize = 3;
/// He fears shells for so many turns after the last.
const SHELL_MEMORY: u32 = 400;
/// Fire from more than so many tiles off is on a stray man, and no business of the squad's.
const FURTHEST_SALLY: f32 = 70.0;
/// He looks for an unseen shooter for as long as the walk there takes, but at most so many turns, and so many more.
const LONGEST_SALLY: f32 = 600.0;
const SALLY_SLACK: u32 = 60;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Officer {
    pub office: Office,
    pub duties: Duties,
    pub plan: Option<Plan>,
    pub troops: Troops,
    pub groups: Groups,
    pub census: Census,
    pub neighbours: Vec<Troop>,
    /// Only an officer who is his own master keeps it.
    pub occupancy: Occupancy,
    /// His promotion, if he came to the office that way.
    pub appointment: Option<EventId>,
    /// He decides nothing before his troops have had time to report.
    pub settled_at: Turn,
    /// Whether to think without waiting for his interval.
    pub is_alert: bool,
    /// Whether he has heard of a new enemy since he last thought, which halves the interval.
    pub has_news: bool,
    pub thought: Turn,
    /// What his last digests said of the author's orders, so that a successor can carry them on.
    pub announced: Script,
    /// Since when he has waited for an enemy who does not come.
    pub waiting_since: Option<Turn>,
    pub peers: Peers,
    pub suspect: Option<Suspect>,
    /// Until when he fears shells.
    pub shelled: Option<Turn>,
    /// The first burst, until he has seen to spreading his men.
    pub shell_alarm: Option<EventId>,
    /// What his commander has called for, and what he has called for himself of late.
    pub mission: Option<Mission>,
    pub calls: Vec<Called>,
    /// The men whom he has had throw smoke.
    pub throwers: Vec<UnitId>,
    /// The engineer whom he has last sent to blow a bridge.
    pub sapper: Option<UnitId>,
    /// When his last flare goes out.
    pub lit_until: Option<Turn>,
    /// A General's plan, and the men who scout for him.
    pub operation: Option<Box<Operation>>,
    pub scouts: Troops,
    /// When he last sent for scouts, and how many he has sent for in all.
    pub recruited: Option<Turn>,
    pub asked: u32,
    pub coverts: Option<Box<Coverts>>,
    /// For one who plays for the score: the objectives, whom he has sent to each, and whether he has found none worth it.
    pub ledger: Ledger,
    pub postings: Vec<Posting>,
    pub bides: bool,
    /// While a person plays him, and once one has played his commander.
    pub desk: Option<Box<Desk>>,
    pub liaison: Option<Box<Liaison>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Called {
    pub to: UnitId,
    pub mission: Mission,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Posting {
    pub troop: UnitId,
    pub objective: ObjectiveId,
    pub kind: OrderKind,
    /// Whether they are to go in whatever the odds.
    pub is_all_out: bool,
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
            census: Census::default(),
            occupancy: Occupancy::default(),
            appointment: None,
            settled_at: Turn(0),
            is_alert: true,
            has_news: false,
            thought: Turn(0),
            announced: Script::default(),
            waiting_since: None,
            peers: Peers::default(),
            suspect: None,
            shelled: None,
            shell_alarm: None,
            mission: None,
            calls: Vec::new(),
            throwers: Vec::new(),
            lit_until: None,
            sapper: None,
            operation: None,
            scouts: Troops::default(),
            recruited: None,
            asked: 0,
            coverts: None,
            ledger: Ledger::default(),
            postings: Vec::new(),
            bides: false,
            desk: None,
            liaison: None,
        }
    }

    pub fn promoted(office: Office, appointment: Option<EventId>, script: Script, cx: &Context) -> Officer {
        let round_trip = cx.briefing.worst_lag.saturating_mul(2);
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
        self.groups = old.groups;
        self.census = old.census;
        self.desk = old.desk.map(|desk| Box::new(Desk { log: desk.log, ..Desk::default() }));
    }

    pub fn bury(&mut self) {
        self.groups = Groups::default();
        self.census = Census::default();
        self.neighbours = Vec::new();
        self.plan.iter_mut().for_each(|plan| plan.parties = Vec::new());
    }

    pub fn is_sound(&self, briefing: &Briefing) -> bool {
        briefing.has_office(self.office)
            && self
                .troops
                .all()
                .iter()
                .chain(&self.neighbours)
                .chain(self.scouts.all())
                .all(|troop| briefing.allows_troop(troop))
            && self.groups.iter().all(|group| briefing.allows_group(group))
            && self.duties.is_sound(briefing.script(self.office))
            && self.census.is_sound(briefing)
            && self.ledger.is_sound(briefing)
            && self.desk.as_ref().is_none_or(|desk| desk.is_sound(briefing.objectives.len()))
            && (!self.occupancy.is_begun() || self.occupancy.is_sound(briefing.grid()))
    }

    /// What his estimates go by, apart from his beliefs.
    pub fn view<'a>(&self, cx: &Context<'a>) -> Viewpoint<'a> {
        Viewpoint {
            turn: cx.turn,
            stance: cx.body.stance,
            briefing: cx.briefing,
            map: cx.map,
            rules: cx.rules,
            doctrine: cx.doctrine(),
            tactics: &cx.profile.drill.tactics,
            aggressiveness: cx.traits().aggressiveness,
            goal: cx.briefing.profile(self.office.0).goal,
            kit: if self.has_troops() { cx.briefing.troops_kit(self.office) } else { cx.briefing.kit(cx.me) },
        }
    }

    /// What he goes by when he looks for a fight. `is_firing` is about himself.
    pub fn beliefs<'a>(&'a self, findings: &'a [Finding], is_firing: bool, dug_in: f32) -> Beliefs<'a> {
        Beliefs {
            findings,
            suspect: None,
            census: &self.census,
            groups: &self.groups,
            troops: &self.troops,
            neighbours: &self.neighbours,
            engaged: self.plan.as_ref().and_then(|plan| plan.foe),
            is_fighting: is_firing || self.troops.are_fighting(),
            dug_in,
        }
    }

    /// A copy of his troops, less the brigades whose Colonels pursue goals of their own.
    pub fn at_his_disposal(&self, briefing: &Briefing) -> Vec<Troop> {
        self.troops.living().filter(|troop| !briefing.profile(troop.name).is_independent).copied().collect()
    }

    pub fn posting(&self, troop: UnitId) -> Option<Posting> {
        self.postings.iter().copied().find(|posting| posting.troop == troop)
    }

    /// Whether all who are to serve under him have yet to come.
    pub fn awaits_his_troops(&self, briefing: &Briefing) -> bool {
        self.troops.all().is_empty() && self.appointment.is_none() && briefing.has_latecomers(self.office)
    }

    fn has_troops(&self) -> bool {
        self.troops.living().next().is_some()
    }

    pub fn can_keep_back(&self) -> bool {
        self.troops.living().nth(MEN_TO_LEAD - 1).is_some()
    }

    /// Says whether he did not already.
    pub fn fear_shells(&mut self, turn: Turn) -> bool {
        self.shelled.replace(turn + SHELL_MEMORY).is_none_or(|until| until <= turn)
    }

    pub fn fears_shells(&self, turn: Turn) -> bool {
        self.shelled.is_some_and(|until| turn < until)
    }

    pub fn alarm_at_shells(&mut self, burst: EventId) {
        self.shell_alarm = Some(burst);
        self.is_alert = true;
    }

    pub fn take_mission(&mut self, mission: Mission) {
        self.mission = Some(mission);
        self.is_alert = true;
    }

    /// Takes in that he or one of his men is shot at from about there, and cannot answer.
    pub fn suspect(&mut self, tile: Tile, cause: Option<EventId>, link: &mut Link, cx: &Context) {
        if self.troops.are_fighting() || !tile.is_within(FURTHEST_SALLY, cx.tile()) {
            return;
        }
        if self.suspect.is_none_or(|suspect| suspect.until <= cx.turn) {
            self.is_alert |= !self.is_engaged();
            link.tell(About::Fire, cause);
        }
        let walk = (cx.tile().distance(tile) / (self.view(cx).kit.speed * MARCH_PACE)).min(LONGEST_SALLY);
        self.suspect =
            Some(Suspect { tile, heard: cx.turn, until: cx.turn + walk as u32 + SALLY_SLACK, cause });
    }

    /// The rank in whose way he leads. With nobody left under him, any officer is a squad of one.
    pub fn role(&self, rank: Rank) -> Rank {
        if self.has_troops() { rank } else { Rank::Captain }
    }

    /// Turns from one thought to the next.
    pub fn interval(&self, rank: Rank, cx: &Context) -> u32 {
        match self.role(rank) {
            Rank::General => cx.doctrine().general_interval,
            Rank::Colonel => cx.doctrine().colonel_interval,
            _ => cx.doctrine().captain_interval,
        }
    }

    pub fn is_engaged(&self) -> bool {
        self.plan.as_ref().is_some_and(|plan| plan.foe.is_some())
    }

    pub fn is_idle(&self) -> bool {
        self.duties.current().is_none_or(|duty| duty.is_done) && !self.is_engaged()
    }

    /// Turns that he has waited for an enemy who does not come.
    pub fn waited(&self, turn: Turn) -> u32 {
        self.waiting_since.map_or(0, |since| turn.since(since))
    }

    /// His patience runs from when he first waits until there is fighting.
    pub fn note_waiting(&mut self, is_waiting: bool, is_fighting: bool, turn: Turn) {
        if is_fighting {
            self.waiting_since = None;
        } else if is_waiting {
            self.waiting_since.get_or_insert(turn);
        }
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
        self.has_news |= !self.is_engaged();
    }

    /// Takes in a tally of men who were seen about that tile.
    pub fn count(&mut self, tally: Tally, tile: impl FnOnce() -> Tile, turn: Turn) {
        if let Some(new_men) = self.census.merge(tally) {
            self.groups.explain_rumours(new_men, tile(), turn);
            self.groups.recount(tally.squad, self.census.men_of(tally.squad), turn);
        }
    }

    pub fn count_man(&mut self, man: &Contact, cx: &Context) {
        self.count(cx.briefing.tally(man), || man.stance.tile, cx.turn);
    }

    /// Takes in word of where a squad is, and gives it back as it is now kept if it was not known to be about.
    pub fn place(&mut self, heard: Group, turn: Turn) -> Option<&mut Group> {
        let is_engaged = self.is_engaged();
        let new = self.groups.learn(heard, self.census.men_of(heard.squad?), turn)?;
        self.has_news |= !is_engaged;
        Some(new)
    }

    /// Brings his picture of enemy squads up to date with the men that he knows of.
    pub fn summarise(&mut self, contacts: &[Contact], cx: &Context) {
        for (tally, tile) in tallies(contacts, cx.briefing) {
            self.count(tally, || tile, cx.turn);
        }
        for group in summarise(contacts, cx.briefing, cx.me) {
            self.place(group, cx.turn);
        }
    }

    /// All the enemies that he believes in: those counted, and those rumoured who have yet to be found.
    pub fn enemy_strength(&self) -> u32 {
        self.groups.rumours().fold(self.census.men(), |men, rumour| men.saturating_add(rumour.men))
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

    /// The nearest that he can get to where his duty sends him. If that is not there, he says so, once.
    pub fn reach_for(&mut self, from: Tile, goal: Tile, link: &mut Link, cx: &mut Context) -> Tile {
        let nearest = self.view(cx).passable().nearest_reachable(from, goal);
        let is_met =
            nearest == goal || !cx.map.ground().is_passable(goal) && nearest.steps_to(goal) <= CLOSE_ENOUGH;
        if !is_met {
            self.give_up("unreachable", link, cx);
        }
        nearest
    }

    /// Says, once, that he cannot do as he was ordered.
    pub fn give_up(&mut self, reason: &'static str, link: &mut Link, cx: &mut Context) {
        if let Some(duty) =
            self.duties.current_mut().filter(|duty| duty.source != Source::Own && !duty.has_failed)
        {
            duty.has_failed = true;
            let cause = cx.record(duty.cause, || Happening::Failed { reason });
            link.tell(About::Failure, Some(cause));
        }
    }

    /// Marks his duty done, and reports it.
    pub fn finish_duty(&mut self, link: &mut Link) {
        let Some(duty) = self.duties.current_mut().filter(|duty| !duty.is_done) else { return };
        duty.is_done = true;
        self.is_alert |= !matches!(duty.order.kind, OrderKind::Defend | OrderKind::Hold);
        if !duty.has_failed && duty.source != Source::Own {
            link.tell(About::Success, duty.cause);
        }
    }
}
