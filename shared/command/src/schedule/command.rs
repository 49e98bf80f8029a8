//! Every mind of a battle, and one turn of their thinking.

use std::sync::Arc;

use ares_model::{Knowledge, Rank, Scenario, Side, Tile, Turn, UnitId};
use ares_terrain::Map;
use serde::Serialize;

use super::{
    Body, Network, Senses, Unsound,
    alarm::{Alarm, ScanPhase},
    moment::{Moment, briefing_of},
    network::Person,
    network::Tenure,
    run::{Output, RUN, both, each_run},
    signals::Signals,
    tables,
};
use crate::{
    belief::{Table, capacity},
    ranks::{self, Change, Decider, Deciders, Mind, Outbox, Outside, memory},
    vocabulary::{Briefing, Event, Intent, Letter, Message, Office, Order, Phase, Ruling, Signal, Tenancy},
};

/// The letters that a run's outbox keeps space for.
const LEAST_MAIL: usize = 256;

/// A unit who looks round this turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Observer {
    pub unit: UnitId,
    /// He takes in only so many enemies, the nearest.
    pub most: usize,
}

/// The minds of both armies and the messages between them. What serde writes is its whole state.
#[derive(Clone, Serialize)]
pub struct Command {
    #[serde(skip)]
    pub(super) map: Arc<Map>,
    #[serde(skip)]
    pub(super) briefings: Arc<[Briefing]>,
    /// By side, as are the tables.
    #[serde(skip)]
    deciders: [Deciders; 2],
    pub(super) minds: Vec<Mind>,
    pub(super) signals: Signals,
    tables: [Option<Table>; 2],
    rulings: Vec<Ruling>,
    /// The signals that written orders wait for, as far as they have been given.
    pub(super) flares: Vec<Signal>,
    pub(super) person: Person,
    /// The commands whose orders a policy gives, in order.
    pub(super) delegated: Vec<Office>,
    /// The rulings that stand in for the deciders on the next turn.
    #[serde(skip)]
    repeated: Option<Vec<Ruling>>,
    #[serde(skip)]
    pub(super) alarms: Vec<Alarm>,
    #[serde(skip)]
    outputs: Vec<Output>,
}

impl Command {
    /// Everyone at turn 0. An officer knows where his own troops start, and the top officer his army's intel.
    pub fn new(scenario: &Scenario, map: Arc<Map>, seed: u64) -> Command {
        let brief = || {
            let briefings = Briefing::for_each_army(scenario, &map, seed);
            (Signals::new(&briefings), briefings)
        };
        let ((signals, briefings), minds) =
            both(scenario.units().len() <= RUN, brief, || Mind::muster(scenario));
        let shares = |side| scenario.army(side).is_some_and(|army| army.knowledge != Knowledge::Chain);
        Command {
            alarms: Alarm::for_each(&minds, &briefings, map.rules().scan_interval),
            outputs: Vec::new(),
            minds,
            signals,
            tables: [Side::Red, Side::Blue].map(|side| shares(side).then(Table::default)),
            deciders: Default::default(),
            rulings: Vec::new(),
            flares: Vec::new(),
            repeated: None,
            person: Person::default(),
            delegated: Vec::new(),
            briefings: briefings.into(),
            map,
        }
    }

    pub fn mind(&self, unit: UnitId) -> &Mind {
        &self.minds[unit.index()]
    }

    /// Who now holds the command that a unit serves in. The unit may not have heard.
    pub fn commander(&self, unit: UnitId) -> Option<UnitId> {
        self.signals.holder(self.mind(unit).serves?)
    }

    /// Who holds the command that this officer started with. He may be dead, until somebody has taken over.
    pub fn holder(&self, first_holder: UnitId) -> Option<UnitId> {
        self.signals.holder(Office(first_holder))
    }

    /// The messages under way, soonest first.
    pub fn letters(&self) -> impl Iterator<Item = &Letter> {
        self.signals.letters()
    }

    /// Where a man with this body would look for refuge if his nerve failed now, each place with its score.
    pub fn sampled_positions(&self, unit: UnitId, body: &Body) -> Vec<(Tile, f32)> {
        let traits = &briefing_of(unit, &self.briefings).profile(unit).traits;
        self.mind(unit).refuges(body.stance, traits, &self.map)
    }

    /// Lets go of what a dead man knew of others. His orders and his own story stay.
    pub fn bury(&mut self, unit: UnitId) {
        // A debrief shows what the played man believed when he fell.
        if self.person.plays == Some(unit) {
            return;
        }
        self.minds[unit.index()].bury();
        self.alarms[unit.index()].ring(&self.minds[unit.index()]);
    }

    /// Has `decider` choose among the options of every officer of this rank and side.
    pub fn set_decider(&mut self, side: Side, rank: Rank, decider: Arc<dyn Decider>) {
        self.deciders[side.index()][rank as usize] = Some(decider);
    }

    #[doc(hidden)]
    pub fn take_deciders_of(&mut self, other: &Command) {
        self.deciders = other.deciders.clone();
    }

    /// Each choice that a decider has made against an officer's favourite, in order.
    pub fn rulings(&self) -> &[Ruling] {
        &self.rulings
    }

    /// Has the next turn go as it did when it was first fought, with these rulings of it. No decider is asked.
    pub fn repeat_rulings(&mut self, rulings: &[Ruling]) {
        self.repeated = Some(rulings.to_vec());
    }

    /// Has every man think on the next turn. It changes nothing but the time taken, and is there to show that.
    #[doc(hidden)]
    pub fn wake_everybody(&mut self) {
        self.alarms.iter_mut().zip(&self.minds).for_each(|(alarm, mind)| alarm.ring(mind));
    }

    /// Sends an officer an order from outside the game. It takes one link's lag, and stands above all others
    /// until `None` hands him back. Tiles off the map are brought onto it.
    pub fn direct(&mut self, turn: Turn, officer: UnitId, mut order: Option<Order>) {
        order.iter_mut().for_each(|order| order.keep_on(self.map.ground()));
        let due = turn + briefing_of(officer, &self.briefings).army.lag_over(0.0);
        let message = Message::Direction { order };
        self.signals.hand_to(officer, turn, due, message);
    }

    /// Brings a man onto the map at the end of a turn. He reports to his commander on the next.
    pub fn admit(&mut self, turn: Turn, unit: UnitId) {
        let commander = self.commander(unit);
        ranks::arrive(&mut self.minds[unit.index()], commander, turn);
        self.alarms[unit.index()].ring(&self.minds[unit.index()]);
    }

    /// Gives a signal, which those whose written orders name it see on the next turn, as they would a flare.
    pub fn signal(&mut self, signal: Signal) {
        self.flares.push(signal);
    }

    /// The signals given so far that a unit's written orders name.
    pub fn signals_for(&self, unit: UnitId) -> impl Iterator<Item = Signal> {
        let orders = self
            .mind(unit)
            .office()
            .map_or(&[][..], |office| briefing_of(unit, &self.briefings).script(office));
        self.flares
            .iter()
            .copied()
            .filter(|signal| orders.iter().any(|order| order.signals().any(|it| it == signal.trigger)))
    }

    /// Sends word of an objective to whoever holds the command that `officer` started with. It takes so many turns.
    pub fn report_objective(&mut self, turn: Turn, officer: UnitId, word: Tenancy, lag: u32) {
        if let Some(to) = self.signals.holder(Office(officer)) {
            let message = Message::Tenancy(word);
            self.signals.hand_to(to, turn, turn + lag.max(1), message);
        }
    }

    /// Those who look round on this turn, living or not. [`Senses::scan`] is asked about the living ones.
    pub fn observers(&self, turn: Turn) -> impl Iterator<Item = Observer> {
        let rules = self.map.rules();
        let phase = ScanPhase::of(turn, rules.scan_interval);
        let due = self.alarms.iter().enumerate().filter(move |(_, alarm)| alarm.looks(phase));
        due.map(|(index, alarm)| Observer { unit: UnitId::new(index), most: memory(alarm.is_officer, rules) })
    }

    /// Lets every living unit take in what he senses, read his messages and think. Call it for each turn from 1.
    ///
    /// `intents` is filled with those of the units who act, in the order of their ids. A man who would only
    /// go on as before may be left out: one who senses nothing, and is not ready for the step or shot that he wants.
    /// Events are added to `log` if there is one, which changes nothing else.
    pub fn think(
        &mut self,
        turn: Turn,
        senses: &dyn Senses,
        intents: &mut Vec<(UnitId, Intent)>,
        log: Option<&mut Vec<Event>>,
    ) {
        self.think_and(turn, senses, intents, log, |_| {});
    }

    /// [`Command::think`], and then some work on the intents, which another thread can do while the mail is posted.
    #[doc(hidden)]
    pub fn think_and(
        &mut self,
        turn: Turn,
        senses: &dyn Senses,
        intents: &mut Vec<(UnitId, Intent)>,
        mut log: Option<&mut Vec<Event>>,
        meanwhile: impl FnOnce(&[(UnitId, Intent)]) + Send,
    ) {
        let (briefings, deciders) = (self.briefings.clone(), self.deciders.clone());
        let (scan_interval, bodies) = (self.map.rules().scan_interval, senses.bodies());
        let repeated = self.repeated.take();
        // Made on the first turn, so that the turn on which the squads set out does not wait for them.
        self.map.areas();
        let outside = deciders
            .each_ref()
            .map(|deciders| repeated.as_deref().map_or(Outside::Deciders(deciders), Outside::Record));
        let (signals, delegated) = (self.flares.clone(), self.delegated.clone());
        let moment = Moment {
            turn,
            scan_interval,
            briefings: &briefings,
            senses,
            bodies,
            signals: &signals,
            person: self.person,
            delegated: &delegated,
            outside,
        };
        let mut outputs = std::mem::take(&mut self.outputs);
        outputs.resize_with(self.minds.len().div_ceil(RUN), Output::default);
        outputs.iter_mut().for_each(|output| output.outbox.log_events(log.is_some()));

        // A table needs its whole army to have looked before anybody thinks.
        if self.tables.iter().any(Option::is_some) {
            each_run(&mut self.minds, &mut self.alarms, &mut outputs, |run| run.look(&moment, &self.tables));
            self.settle(outputs.iter_mut().map(|output| &mut output.outbox), &moment, &mut log);
            for briefing in briefings.iter() {
                if let Some(table) = &mut self.tables[briefing.army.side.index()] {
                    tables::fill(table, briefing, &self.minds, &moment);
                }
            }
        }
        let (mail, tables) = (self.signals.deliver(turn), &self.tables);
        each_run(&mut self.minds, &mut self.alarms, &mut outputs, |run| run.think(&moment, &mail, tables));
        let is_small = outputs.len() <= 1;
        let (lists, outboxes): (Vec<_>, Vec<_>) =
            outputs.iter_mut().map(|it| (&mut it.intents, &mut it.outbox)).unzip();
        let gather = || {
            intents.clear();
            lists.into_iter().for_each(|list| intents.append(list));
            meanwhile(intents);
        };
        let post = || {
            drop(mail);
            self.settle(outboxes.into_iter(), &moment, &mut log);
        };
        both(is_small, gather, post);
        self.outputs = outputs;
    }

    /// Sends what the minds wrote, and then carries out changes in the chain of command.
    fn settle<'a>(
        &mut self,
        outboxes: impl Iterator<Item = &'a mut Outbox>,
        moment: &Moment,
        log: &mut Option<&mut Vec<Event>>,
    ) {
        let mut changes = Vec::new();
        for outbox in outboxes {
            self.empty(outbox, moment, log);
            changes.append(&mut outbox.changes);
        }
        for (unit, change) in changes {
            match change {
                Change::Claims(office) => self.settle_claim(unit, office, moment, log),
                Change::Moves { from, to, gives_up } => {
                    self.signals.reassign(unit, from, Some(to));
                    gives_up.into_iter().for_each(|office| self.signals.appoint(office, None));
                }
            }
        }
    }

    fn empty(&mut self, outbox: &mut Outbox, moment: &Moment, log: &mut Option<&mut Vec<Event>>) {
        if let (Some(log), Some(events)) = (log, &mut outbox.events) {
            log.append(events);
        }
        self.rulings.append(&mut outbox.rulings);
        capacity::trim(&mut outbox.mail, LEAST_MAIL);
        for outgoing in outbox.mail.drain(..) {
            self.signals.send(outgoing, moment);
        }
    }

    /// A claimant who hears another voice on the net stands back, so no office gets two holders.
    fn settle_claim(
        &mut self,
        unit: UnitId,
        office: Office,
        moment: &Moment,
        log: &mut Option<&mut Vec<Event>>,
    ) {
        let mind = &mut self.minds[unit.index()];
        if let Some(holder) = self.signals.holder(office).filter(|&holder| moment.body(holder).is_alive()) {
            ranks::follow(mind, holder, moment.turn);
            return self.alarms[unit.index()].ring(mind);
        }
        if self.person.plays.is_some() && self.person.plays == self.signals.holder(office) {
            self.person = Person { plays: Some(unit), hand: None };
        }
        if let Some(old) = mind.office() {
            self.signals.appoint(old, None);
        }
        self.signals.appoint(office, Some(unit));
        let (senses, mut outbox) = (moment.senses_of(unit), Outbox::default());
        outbox.log_events(log.is_some());
        let mut cx = moment.context(&senses, &mut outbox);
        cx.begin(Phase::Promote);
        ranks::take_over(mind, office, &mut cx);
        self.signals.reassign(unit, Some(office), mind.serves);
        self.alarms[unit.index()].ring(mind);
        self.empty(&mut outbox, moment, log);
    }

    pub fn network(&self) -> Network {
        // No `..`, so that a new field cannot be forgotten here.
        let Command {
            map: _,
            briefings: _,
            deciders: _,
            minds: _,
            alarms: _,
            outputs: _,
            repeated: _,
            rulings,
            flares,
            person,
            delegated,
            signals,
            tables: [red, blue],
        } = self;
        Network {
            offices: signals.offices(),
            rulings: rulings.clone(),
            flares: flares.clone(),
            red_knowledge: red.clone(),
            blue_knowledge: blue.clone(),
            plays: person.plays,
            hand: person.hand,
            delegated: delegated.clone(),
        }
    }

    /// Takes up where another left off: with every unit's [`Command::mind`], its [`Command::letters`] and its
    /// [`Command::network`]. That one must have had the same units and ground; their traits and the rules may differ.
    pub fn restore(
        &mut self,
        minds: Vec<Mind>,
        letters: Vec<Letter>,
        network: Network,
    ) -> Result<(), Unsound> {
        self.check(&minds, &letters, &network)?;
        let Network { offices, rulings, flares, red_knowledge, blue_knowledge, plays, hand, delegated } =
            network;
        self.delegated = delegated;
        self.person = Person { plays, hand };
        self.rulings = rulings;
        self.flares = flares;
        self.signals = Signals::restored(offices, letters, minds.iter().map(|mind| mind.serves));
        self.alarms = Alarm::for_each(&minds, &self.briefings, self.map.rules().scan_interval);
        self.minds = minds;
        for (table, saved) in self.tables.iter_mut().zip([red_knowledge, blue_knowledge]) {
            if let Some(table) = table {
                *table = saved.unwrap_or_default();
            }
        }
        Ok(())
    }

    fn check(&self, minds: &[Mind], letters: &[Letter], network: &Network) -> Result<(), Unsound> {
        let names = |offices: &[Tenure]| offices.iter().map(|office| office.name).collect::<Vec<_>>();
        let offices = names(&self.signals.offices());
        let are_offices = network.delegated.is_sorted_by(|a, b| a < b)
            && network.delegated.iter().all(|office| offices.binary_search(office).is_ok());
        if minds.len() != self.minds.len() || names(&network.offices) != offices || !are_offices {
            return Err(Unsound::OtherUnits);
        }
        let briefing = |unit| briefing_of(unit, &self.briefings);
        let mut units = (0..).map(UnitId::new).zip(minds);
        if let Some((unit, _)) = units.find(|(unit, mind)| !mind.is_sound(briefing(*unit))) {
            return Err(Unsound::Mind(unit));
        }
        for briefing in self.briefings.iter() {
            let table = [&network.red_knowledge, &network.blue_knowledge][briefing.army.side.index()];
            if table.as_ref().is_some_and(|table| !table.is_sound(briefing)) {
                return Err(Unsound::Knowledge(briefing.army.side));
            }
        }
        match letters.iter().find(|letter| !briefing(letter.to).allows_message(&letter.message)) {
            Some(letter) => Err(Unsound::Letter(letter.from)),
            None => Ok(()),
        }
    }
}
