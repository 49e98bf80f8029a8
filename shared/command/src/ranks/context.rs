//! All that one mind can reach during its turn.

use ares_model::{Doctrine, Rules, Tile, Traits, Turn, UnitId};
use ares_terrain::Map;

use crate::{
    belief::Table,
    vocabulary::{
        Address, Briefing, Event, EventId, Happening, Message, Motive, Office, Order, Outgoing, OwnBody,
        Perception, Phase, Profile, Ruling, Signal, Steering,
    },
};

/// What minds give out.
#[derive(Default)]
pub(crate) struct Outbox {
    pub mail: Vec<Outgoing>,
    /// None unless events are logged.
    pub events: Option<Vec<Event>>,
    pub rulings: Vec<Ruling>,
    pub changes: Vec<(UnitId, Change)>,
    /// Scratch space for sorting.
    keys: Vec<u64>,
}

impl Outbox {
    pub fn log_events(&mut self, on: bool) {
        if on != self.events.is_some() {
            self.events = on.then(Vec::new);
        }
    }
}

/// A change in the chain of command, which has to be settled between the turns of the minds.
pub(crate) enum Change {
    Claims(Office),
    Moves { from: Option<Office>, to: Office, gives_up: Option<Office> },
}

pub(crate) struct Context<'a> {
    pub turn: Turn,
    pub me: UnitId,
    pub body: &'a OwnBody,
    pub senses: &'a dyn Perception,
    pub profile: &'a Profile,
    /// His own army's.
    pub briefing: &'a Briefing,
    /// As he knows it: for his squad's routes, and for his own legs, wheels or tracks.
    pub map: &'a Map,
    pub going: &'a Map,
    /// For a man on foot.
    pub country: &'a Map,
    pub rules: &'a Rules,
    /// What the whole army knows, unless news goes by the chain alone.
    pub table: Option<&'a Table>,
    /// The triggers that have fired. He reads only those that his written orders name.
    pub signals: &'a [Signal],
    /// Whether a person or a policy gives his orders, whether it is a policy, and the keys that are held down for him.
    pub is_played: bool,
    pub is_delegated: bool,
    pub steering: Option<Steering>,
    /// The office that he speaks for.
    pub office: Option<Office>,
    /// Whether he has learned this turn of a man whom he did not know to be about.
    pub has_met_enemy: bool,
    outbox: &'a mut Outbox,
    phase: Phase,
    events: u32,
    /// Those that he has made this turn.
    pub decisions: u32,
    /// The orders for long marches that he has written this turn.
    pub marches: u32,
}

impl<'a> Context<'a> {
    #[inline(always)]
    pub fn new(
        turn: Turn,
        me: UnitId,
        body: &'a OwnBody,
        senses: &'a dyn Perception,
        briefing: &'a Briefing,
        outbox: &'a mut Outbox,
    ) -> Context<'a> {
        Context {
            turn,
            me,
            body,
            senses,
            profile: briefing.profile(me),
            briefing,
            map: &briefing.map,
            going: &briefing.map,
            country: &briefing.map,
            rules: briefing.map.rules(),
            table: None,
            signals: &[],
            office: None,
            is_played: false,
            is_delegated: false,
            steering: None,
            has_met_enemy: false,
            outbox,
            phase: Phase::Sense,
            events: 0,
            decisions: 0,
            marches: 0,
        }
    }

    #[inline]
    pub fn go_by(&mut self, map: &'a Map) {
        (self.map, self.going, self.country) =
            (map.driven(self.profile.squad_drive), map.driven(self.profile.outfit.drive), map);
    }

    #[inline]
    pub fn begin(&mut self, phase: Phase) {
        self.phase = phase;
        self.events = 0;
    }

    /// Scratch space, with whatever was left in it.
    pub fn keys(&mut self) -> &mut Vec<u64> {
        &mut self.outbox.keys
    }

    #[inline]
    pub fn tile(&self) -> Tile {
        self.body.stance.tile
    }

    /// His own. They are for his feet, eyes and weapon: what he plans for others goes by a `Viewpoint`.
    #[inline]
    pub fn traits(&self) -> &'a Traits {
        &self.profile.traits
    }

    pub fn doctrine(&self) -> &'a Doctrine {
        &self.profile.drill.doctrine
    }

    /// Turns that a message needs over so many tiles.
    pub fn lag_over(&self, tiles: f32) -> u32 {
        self.briefing.army.lag_over(tiles)
    }

    /// How long a silence must last to mean that a man is lost: two roll calls.
    pub fn longest_silence(&self) -> u32 {
        self.rules.roll_call_interval.saturating_add(self.briefing.worst_lag).saturating_mul(2)
    }

    /// `what` is called only while events are logged.
    pub fn record(
        &mut self,
        causes: impl IntoIterator<Item = EventId>,
        what: impl FnOnce() -> Happening,
    ) -> EventId {
        self.events += 1;
        let id = EventId::new(self.turn, self.me, self.phase, self.events);
        if let Some(log) = &mut self.outbox.events {
            log.push(Event::new(id, what(), causes));
        }
        id
    }

    pub fn record_undertaking(&mut self, motive: Motive, order: &Order, cause: Option<EventId>) -> EventId {
        self.record(cause, || Happening::Undertook { motive, order: order.kind, tile: order.tile })
    }

    pub fn send(&mut self, to: Address, cause: Option<EventId>, message: Message) {
        self.send_after(0, to, cause, message);
    }

    pub fn send_after(&mut self, delay: u32, to: Address, cause: Option<EventId>, message: Message) {
        self.outbox.mail.push(Outgoing { from: self.me, office: self.office, to, delay, cause, message });
    }

    /// What is in the outbox.
    pub fn sent(&self) -> &[Outgoing] {
        &self.outbox.mail
    }

    pub fn note_ruling(&mut self, ruling: Ruling) {
        self.outbox.rulings.push(ruling);
    }

    pub fn announce(&mut self, change: Change) {
        self.outbox.changes.push((self.me, change));
    }
}
