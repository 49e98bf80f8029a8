//! All that one mind can reach during its turn.

use ares_model::{Army, Doctrine, Rules, Tile, Traits, Turn, UnitId};
use ares_terrain::Map;

use crate::{
    Body, Choice, Crowding, Deliberation, Event, EventId, Happening, Intent, Method, Mind, Motive, Order,
    Prospect, Reasoning, Senses, Sighting,
    belief::Table,
    briefing::{Briefing, Deciders, Profile},
    decision::Verdict,
    event::Phase,
    message::{Address, Message, Office},
    post::Outgoing,
    run::Call,
};

/// What every mind is given in one turn.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub turn: Turn,
    pub briefing: &'a Briefing,
    pub senses: &'a dyn Senses,
    pub bodies: &'a [Body],
    pub deciders: &'a Deciders,
    pub logs_events: bool,
}

impl<'a> Moment<'a> {
    #[inline]
    pub fn body(&self, unit: UnitId) -> &'a Body {
        &self.bodies[unit.index()]
    }
}

/// What a run of minds gives out. Runs are joined in order, so threads cannot change the result.
#[derive(Default)]
pub(crate) struct Output {
    pub intents: Vec<(UnitId, Intent)>,
    pub mail: Vec<Outgoing>,
    pub events: Vec<Event>,
    pub changes: Vec<(UnitId, Change)>,
    /// Room to work in.
    pub calls: Vec<Call>,
    keys: Vec<u64>,
}

/// It is empty between turns.
impl Clone for Output {
    fn clone(&self) -> Output {
        Output::default()
    }
}

/// A change in the chain of command, which the post has to know of.
pub(crate) enum Change {
    Claims(Office),
    Moves { from: Option<Office>, to: Office, gives_up: Option<Office> },
}

pub(crate) struct Context<'a> {
    pub turn: Turn,
    pub me: UnitId,
    pub body: &'a Body,
    pub profile: &'a Profile,
    pub briefing: &'a Briefing,
    pub map: &'a Map,
    pub rules: &'a Rules,
    /// What the whole army knows, unless news goes by the chain alone.
    pub table: Option<&'a Table>,
    /// The office that he speaks for.
    pub office: Option<Office>,
    /// Whether he has learned this turn of a man whom he did not know to be about.
    pub has_met_enemy: bool,
    /// Private, so that a mind can ask only about what it perceives itself.
    moment: &'a Moment<'a>,
    output: &'a mut Output,
    phase: Phase,
    events: u32,
}

impl<'a> Context<'a> {
    #[inline]
    pub fn new(moment: &'a Moment<'a>, me: UnitId, phase: Phase, output: &'a mut Output) -> Context<'a> {
        let briefing = moment.briefing;
        Context {
            turn: moment.turn,
            me,
            body: moment.body(me),
            profile: briefing.profile(me),
            briefing,
            map: &briefing.map,
            rules: briefing.map.rules(),
            table: None,
            office: None,
            has_met_enemy: false,
            moment,
            output,
            phase,
            events: 0,
        }
    }

    #[inline]
    pub fn begin(&mut self, phase: Phase) {
        (self.phase, self.events) = (phase, 0);
    }

    /// Room for sorting, with whatever was left in it.
    pub fn keys(&mut self) -> &mut Vec<u64> {
        &mut self.output.keys
    }

    #[inline]
    pub fn tile(&self) -> Tile {
        self.body.stance.tile
    }

    #[inline]
    pub fn traits(&self) -> &'a Traits {
        &self.profile.traits
    }

    pub fn doctrine(&self) -> &'a Doctrine {
        &self.profile.drill.doctrine
    }

    pub fn army(&self) -> &'a Army {
        self.briefing.army(self.profile.side)
    }

    pub fn scan(&self) -> &'a [Sighting] {
        self.moment.senses.scan(self.me)
    }

    /// Where another man is and whether he lives, if he is in sight.
    pub fn glimpse(&self, other: UnitId) -> Option<(Tile, bool)> {
        let body = self.moment.body(other);
        self.moment.senses.sees(self.me, other).then(|| (body.stance.tile, body.is_alive()))
    }

    #[inline]
    pub fn sees_dead(&self, other: UnitId) -> bool {
        !self.moment.body(other).is_alive() && self.moment.senses.sees(self.me, other)
    }

    #[inline]
    pub fn crowding(&self, tile: Tile) -> Crowding {
        self.moment.senses.crowding(self.me, tile)
    }

    /// How long a silence must last to mean that a man is lost.
    pub fn longest_silence(&self) -> u32 {
        let lag = self.briefing.worst_lag(self.profile.side);
        self.rules.roll_call_interval.saturating_add(lag).saturating_mul(2)
    }

    fn next_event(&mut self) -> EventId {
        self.events += 1;
        EventId::new(self.turn, self.me, self.phase, self.events)
    }

    pub fn record(
        &mut self,
        causes: impl IntoIterator<Item = EventId>,
        what: impl FnOnce() -> Happening,
    ) -> EventId {
        let id = self.next_event();
        if self.moment.logs_events {
            self.output.events.push(Event::new(id, what(), causes));
        }
        id
    }

    pub fn send(&mut self, to: Address, cause: Option<EventId>, message: Message) {
        self.output.mail.push(Outgoing { from: self.me, office: self.office, to, cause, message });
    }

    pub fn announce(&mut self, change: Change) {
        self.output.changes.push((self.me, change));
    }

    /// The option that stands: the officer's favourite, unless the game decides for his rank.
    pub fn choose(&self, mind: &Mind, options: &[Choice], favourite: usize) -> usize {
        let Some(decider) = &self.moment.deciders[self.profile.side.index()][mind.rank as usize] else {
            return favourite;
        };
        let deliberation =
            Deliberation { turn: self.turn, officer: self.me, tile: self.tile(), mind, options, favourite };
        Some(decider.decide(&deliberation)).filter(|&chosen| chosen < options.len()).unwrap_or(favourite)
    }

    /// `explain` is called only while events are logged.
    pub fn record_decision(
        &mut self,
        verdict: Verdict,
        word_of_the_enemy: impl IntoIterator<Item = EventId>,
        explain: impl FnOnce(&Context) -> (Method, Vec<Prospect>),
    ) -> EventId {
        let Verdict { options, chosen, kept, grounds } = verdict;
        let id = self.next_event();
        if self.moment.logs_events {
            let (method, prospects) = explain(self);
            let what = Happening::Decided {
                chosen: options[chosen].name.clone(),
                options: options.to_vec(),
                reasoning: Box::new(Reasoning { method, kept, grounds, prospects }),
            };
            self.output.events.push(Event::new(id, what, grounds.events().chain(word_of_the_enemy)));
        }
        id
    }

    pub fn record_undertaking(&mut self, motive: Motive, order: &Order, cause: Option<EventId>) -> EventId {
        self.record(cause, || Happening::Undertook { motive, order: order.kind, tile: order.tile })
    }
}
