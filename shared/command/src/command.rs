//! Every mind of a battle, and one turn of their thinking.

use std::sync::Arc;

use ares_model::{Knowledge, Rank, Scenario, Side, Tile, Turn, UnitId};
use ares_terrain::Map;
use serde::Serialize;

use crate::{
    Body, Decider, Event, Intent, Letter, Mind, Order, Senses,
    attention::{Alarm, Beat},
    belief::Table,
    briefing::{Briefing, Deciders},
    context::{Change, Context, Moment, Output},
    event::Phase,
    message::Message,
    mind::memory,
    post::Post,
    room,
    run::{RUN, each_run},
};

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
    pub(crate) briefing: Arc<Briefing>,
    #[serde(skip)]
    pub(crate) deciders: Deciders,
    pub(crate) minds: Vec<Mind>,
    pub(crate) post: Post,
    pub(crate) tables: [Option<Table>; 2],
    #[serde(skip)]
    pub(crate) alarms: Vec<Alarm>,
    #[serde(skip)]
    pub(crate) outputs: Vec<Output>,
}

impl Command {
    /// Everyone at turn 0. An officer knows where his own troops start, and the top officer his army's intel.
    pub fn new(scenario: &Scenario, map: Arc<Map>, seed: u64) -> Command {
        let briefing = Briefing::new(scenario, map, seed);
        let shares = |side| scenario.army(side).is_some_and(|army| army.knowledge != Knowledge::Chain);
        let minds = Mind::muster(scenario);
        // In a large battle, the turn on which every squad sets out is slow enough without this.
        if minds.len() > RUN {
            briefing.map.prepare_routes();
        }
        Command {
            alarms: Alarm::for_each(&minds, &briefing),
            outputs: Vec::new(),
            minds,
            post: Post::new(&briefing),
            tables: [Side::Red, Side::Blue].map(|side| shares(side).then(Table::default)),
            deciders: Deciders::default(),
            briefing: Arc::new(briefing),
        }
    }

    pub fn mind(&self, unit: UnitId) -> &Mind {
        &self.minds[unit.index()]
    }

    /// Who now holds the command that a unit serves in. The unit may not have heard.
    pub fn commander(&self, unit: UnitId) -> Option<UnitId> {
        self.post.holder(self.mind(unit).serves?)
    }

    /// The messages under way, soonest first.
    pub fn letters(&self) -> impl Iterator<Item = &Letter> {
        self.post.letters()
    }

    /// Where a man with this body would look for refuge if his nerve failed now, each place with its score.
    pub fn sampled_positions(&self, unit: UnitId, body: &Body) -> Vec<(Tile, f32)> {
        let (mind, traits) = (self.mind(unit), &self.briefing.profile(unit).traits);
        let nearest = mind.contacts.nearest(body.stance.tile);
        mind.soldier.samples(nearest, body.stance, traits, &self.briefing.map).collect()
    }

    /// Lets go of what a dead man knew of others. His orders and his own story stay.
    pub fn bury(&mut self, unit: UnitId) {
        let mind = &mut self.minds[unit.index()];
        mind.contacts = Default::default();
        if let Some(officer) = &mut mind.officer {
            (officer.groups, officer.neighbours) = Default::default();
            officer.plan.iter_mut().for_each(|plan| plan.parties = Vec::new());
        }
        self.alarms[unit.index()].set(mind);
    }

    /// Has `decider` choose among the options of every officer of this rank and side.
    pub fn set_decider(&mut self, side: Side, rank: Rank, decider: Arc<dyn Decider>) {
        self.deciders[side.index()][rank as usize] = Some(decider);
    }

    /// Sends an officer an order from outside the game. It takes one link's lag, and stands above all others
    /// until `None` hands him back. Tiles off the map are brought onto it.
    pub fn direct(&mut self, turn: Turn, officer: UnitId, mut order: Option<Order>) {
        let ground = self.briefing.map.ground();
        for tile in order
            .iter_mut()
            .flat_map(|order| order.points.iter_mut().chain(&mut order.outposts).chain([&mut order.tile]))
        {
            *tile = ground.clamp(*tile);
        }
        let due = turn + self.briefing.army(self.briefing.profile(officer).side).lag_over(0.0);
        let message = Message::Direction { order };
        self.post.carry(Letter {
            from: officer,
            to: officer,
            office: None,
            sent: turn,
            due,
            cause: None,
            message,
        });
    }

    /// Those who look round on this turn, living or not. [`Senses::scan`] is asked about the living ones.
    pub fn observers(&self, turn: Turn) -> impl Iterator<Item = Observer> {
        let rules = self.briefing.map.rules();
        let beat = Beat::of(turn, rules.scan_interval);
        let due = self.alarms.iter().enumerate().filter(move |(_, alarm)| alarm.looks(beat));
        due.map(|(index, alarm)| Observer { unit: UnitId::new(index), most: memory(alarm.is_officer, rules) })
    }

    /// Lets every living unit take in what he senses, read his messages and think. Call it for each turn from 1.
    ///
    /// `intents` is filled with those of the units who act, in the order of their ids. A man acts when he senses
    /// anything, when he has a step or a shot to take and his [`Body`] is ready for it, and otherwise now and then.
    /// Events are added to `log` if there is one, which changes nothing else.
    pub fn think(
        &mut self,
        turn: Turn,
        senses: &dyn Senses,
        intents: &mut Vec<(UnitId, Intent)>,
        mut log: Option<&mut Vec<Event>>,
    ) {
        let (briefing, deciders) = (self.briefing.clone(), self.deciders.clone());
        let moment = Moment {
            turn,
            briefing: &briefing,
            senses,
            bodies: senses.bodies(),
            deciders: &deciders,
            logs_events: log.is_some(),
        };
        let mut outputs = std::mem::take(&mut self.outputs);

        // Only a table needs everybody to have looked before anybody thinks.
        let look_first = self.tables.iter().any(Option::is_some);
        if look_first {
            each_run(&mut self.minds, &mut self.alarms, &mut outputs, |run| run.look(&moment));
            self.settle(&mut outputs, &moment, &mut log);
            for (table, &side) in self.tables.iter_mut().zip(Side::ALL) {
                table.iter_mut().for_each(|table| table.gather(side, &self.minds, &moment));
            }
        }
        let (mail, tables) = (self.post.deliver(turn), &self.tables);
        each_run(&mut self.minds, &mut self.alarms, &mut outputs, |run| {
            run.think(&moment, &mail, tables, look_first)
        });
        self.post.take_back(mail);
        intents.clear();
        outputs.iter_mut().for_each(|output| intents.append(&mut output.intents));
        self.settle(&mut outputs, &moment, &mut log);
        self.outputs = outputs;
    }

    /// Posts what the minds sent, and carries out changes in the chain of command.
    fn settle(&mut self, outputs: &mut [Output], moment: &Moment, log: &mut Option<&mut Vec<Event>>) {
        let mut changes = Vec::new();
        for output in outputs {
            log.iter_mut().for_each(|log| log.append(&mut output.events));
            room::trim(&mut output.mail, 256);
            for outgoing in output.mail.drain(..) {
                self.post.send(outgoing, moment);
            }
            changes.append(&mut output.changes);
        }
        for (unit, change) in changes {
            let mind = &mut self.minds[unit.index()];
            match change {
                Change::Claims(office) => {
                    // A claimant who hears another voice on the net stands back, so no office gets two holders.
                    if let Some(holder) =
                        self.post.holder(office).filter(|&holder| moment.body(holder).is_alive())
                    {
                        mind.follow(holder, moment.turn);
                        self.alarms[unit.index()].set(mind);
                        continue;
                    }
                    if let Some(old) = mind.office() {
                        self.post.appoint(old, None);
                    }
                    self.post.appoint(office, Some(unit));
                    let mut output = Output::default();
                    mind.take_over(office, &mut Context::new(moment, unit, Phase::Promote, &mut output));
                    self.post.reassign(unit, Some(office), mind.serves);
                    self.alarms[unit.index()].set(mind);
                    self.settle(&mut [output], moment, log);
                }
                Change::Moves { from, to, gives_up } => {
                    self.post.reassign(unit, from, Some(to));
                    gives_up.into_iter().for_each(|office| self.post.appoint(office, None));
                }
            }
        }
    }
}
