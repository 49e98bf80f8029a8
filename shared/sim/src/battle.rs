//! A battle and its turn: sense, deliver messages, think, move, board, set off mines, fire, land shells, umpire.

use std::sync::Arc;

use ares_command::{Command, Decider, Event, Instruction, Intent, Observer, Order, Ruling, Senses, both};
use ares_model::{Rank, Scenario, Side, Turn, UnitId};
use ares_terrain::Map;
use serde::{Deserialize, Serialize};

use crate::{
    BlindShot, Burst, CpuSight, EarlierScenario, Outcome, Scans, Shot, Sight, UnitView, World, burst,
    exertion::pass_time, fair::Wiretap, fire, harm::Harm, mines, movement::Movement, sense::Perception,
    sight::RUN, umpire::Umpire, vehicles, wire,
};

/// Goes up whenever a release makes the same file and seed give another battle, or another hash.
pub const RULES_VERSION: u32 = 2;

/// An order that the user gave, kept so that the battle can be replayed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GivenOrder {
    /// It was given when this turn was done.
    pub turn: Turn,
    pub officer: UnitId,
    /// None hands him back, unless there is an `instruction`.
    pub order: Option<Order>,
    /// What [`Battle::instruct`] was given.
    pub instruction: Option<Instruction>,
}

/// A battle in progress. A clone is a snapshot, and goes on exactly as the original would.
#[derive(Clone)]
pub struct Battle {
    scenario: Arc<Scenario>,
    seed: u64,
    pub(crate) world: World,
    pub(crate) command: Command,
    pub(crate) given: Vec<GivenOrder>,
    /// The scenarios that it was fought under before this one, each with its last turn. They are no part of the hash.
    pub(crate) earlier: Vec<EarlierScenario>,
    pub(crate) outcome: Option<Outcome>,
    /// What the last turn gave out, and room to work in. None of it is state.
    pub(crate) events: Option<Vec<Event>>,
    shots: Vec<Shot>,
    blind_shots: Vec<BlindShot>,
    bursts: Vec<Burst>,
    sight: CpuSight,
    pub(crate) observers: Vec<Observer>,
    pub(crate) scans: Scans,
    pub(crate) intents: Vec<(UnitId, Intent)>,
    movement: Movement,
}

impl Battle {
    /// The battle at turn 0.
    pub fn new(scenario: Arc<Scenario>, seed: u64) -> Battle {
        let map = Arc::new(Map::of(&scenario));
        Battle::on_map(scenario, map, seed)
    }

    /// The same scenario at turn 0 with another seed. It shares what has been worked out about the map.
    pub fn restarted(&self, seed: u64) -> Battle {
        match self.before_the_triggers() {
            Some(scenario) => Battle::new(scenario, seed),
            None => Battle::on_map(self.scenario.clone(), self.world.whole_map.clone(), seed),
        }
    }

    pub(crate) fn on_map(scenario: Arc<Scenario>, map: Arc<Map>, seed: u64) -> Battle {
        let is_small = scenario.units().len() <= RUN;
        let (world, command) = both(
            is_small,
            || {
                // The first turn needs them, and this thread would otherwise wait for the other.
                if !is_small {
                    map.areas();
                }
                World::new(&scenario, map.clone(), seed)
            },
            || Command::new(&scenario, map.clone(), seed),
        );
        Battle {
            command,
            outcome: Outcome::judge(&scenario, &world),
            scenario,
            seed,
            world,
            given: Vec::new(),
            earlier: Vec::new(),
            events: None,
            shots: Vec::new(),
            blind_shots: Vec::new(),
            bursts: Vec::new(),
            sight: CpuSight::default(),
            observers: Vec::new(),
            scans: Scans::default(),
            intents: Vec::new(),
            movement: Movement::default(),
        }
    }

    /// Fights one turn, unless the battle is over.
    pub fn step(&mut self) {
        let mut sight = std::mem::take(&mut self.sight);
        self.step_with(&mut sight);
        self.sight = sight;
    }

    /// Fights one turn with another sense of sight.
    pub fn step_with(&mut self, sight: &mut dyn Sight) {
        self.advance(sight, None);
    }

    /// Fights one turn, and notes what the minds ask of their senses.
    pub(crate) fn step_tapped(&mut self, tap: &Wiretap) {
        let mut sight = std::mem::take(&mut self.sight);
        self.advance(&mut sight, Some(tap));
        self.sight = sight;
    }

    fn advance(&mut self, sight: &mut dyn Sight, tap: Option<&Wiretap>) {
        self.events.iter_mut().for_each(Vec::clear);
        self.shots.clear();
        self.blind_shots.clear();
        self.bursts.clear();
        if self.outcome.is_some() {
            return;
        }
        if self.world.bodies().len() <= RUN {
            return self.fight_turn(sight, tap);
        }
        // From outside the pool, each phase would have to wake a thread and then sleep.
        rayon::scope(|_| self.fight_turn(sight, tap));
    }

    fn fight_turn(&mut self, sight: &mut dyn Sight, tap: Option<&Wiretap>) {
        let turn = self.turn() + 1;
        self.world.truth.turn = turn;
        self.world.truth.unit_turns += u64::from(self.world.truth.alive.iter().sum::<u32>());

        self.observers.clear();
        self.observers.extend(self.command.observers(turn));
        // In a loop of its own, so that the waits for memory overlap.
        self.observers.retain(|observer| self.world.body(observer.unit).is_alive());
        self.scans.start(self.world.bodies().len());
        sight.scan(&self.world, &self.observers, &mut self.scans);
        if !self.scans.is_empty() {
            self.world.truth.first_contact.get_or_insert(turn);
            self.note_contact();
        }
        self.world.show_ruins(&self.observers);
        let senses = Perception { world: &self.world, scans: &self.scans };
        let mut think = |senses: &dyn Senses| {
            let settle_steps = |intents: &[_]| self.movement.settle(&self.world, intents);
            self.command.think_and(turn, senses, &mut self.intents, self.events.as_mut(), settle_steps);
        };
        match tap {
            None => think(&senses),
            Some(tap) => think(&tap.on(&senses)),
        }
        self.movement.step(&mut self.world);
        pass_time(&mut self.world, &self.intents);
        self.do_harm();
        self.scare_bystanders();
        self.world.let_smoke_drift();
        self.world.let_flares_burn();
        self.bury_the_dead();
        if !self.world.kits.agenda.is_empty {
            let changed =
                Umpire::new(&self.scenario, &mut self.world, &mut self.command, self.events.as_mut()).rule();
            changed.into_iter().for_each(|scenario| self.go_on_under(scenario));
        }
        self.outcome = Outcome::judge(&self.scenario, &self.world);
    }

    fn note_contact(&mut self) {
        for &side in Side::ALL.iter().filter(|_| !self.scenario.mission().triggers.is_empty()) {
            if self.world.truth.rulings.account(side).contact.is_none() {
                let mut observers = self.observers.iter().map(|observer| observer.unit);
                let first =
                    observers.find(|&unit| self.world.side(unit) == side && !self.scans.of(unit).is_empty());
                self.world.truth.rulings.account_mut(side).contact = first;
            }
        }
    }

    /// Takes up a scenario that a trigger has changed. What the turn has given out stays.
    fn go_on_under(&mut self, scenario: Arc<Scenario>) {
        let mut next = self
            .resumed_under(scenario.clone())
            .expect("a trigger changes only values, and the state is a battle's own");
        next.command.take_deciders_of(&self.command);
        // One entry will do for a run of these, since a replay fires them again.
        if self.earlier.last().is_none_or(|last| !last.by_trigger) {
            let (source, until, orders) = (self.scenario.source().clone(), self.turn(), self.given.len());
            self.earlier.push(EarlierScenario { source, until, orders, by_trigger: true });
        }
        (self.scenario, self.world, self.command) = (scenario, next.world, next.command);
    }

    /// The scenario as it was before triggers last changed it, if they have.
    fn before_the_triggers(&self) -> Option<Arc<Scenario>> {
        let earlier = self.earlier.last().filter(|last| last.by_trigger)?;
        earlier.source.compile().into_game().ok()?.scenario(None).ok()
    }

    /// A mine goes off before its man can fire.
    fn do_harm(&mut self) {
        let mut harm = Harm::new(&mut self.world, self.events.as_mut());
        if harm.world.kits.has_vehicles || !harm.world.truth.riders.is_empty() {
            vehicles::run(&self.intents, &self.movement.arrivals, &mut harm);
        }
        wire::cut(&self.intents, &mut harm, &mut self.bursts);
        harm.settle();
        if harm.world.kits.mines.iter().any(Option::is_some) {
            mines::tread(&self.movement.arrivals, &mut harm, &mut self.bursts);
            harm.settle();
        }
        fire::run(&self.intents, &mut harm, &mut self.shots, &mut self.blind_shots);
        burst::land_shells(&mut harm, &mut self.bursts);
        if harm.settle() {
            fire::watch_them_fall(&self.shots, &mut self.world);
        }
    }

    fn scare_bystanders(&mut self) {
        if !self.world.throng.is_empty() {
            let shooters = self
                .shots
                .iter()
                .flat_map(|shot| [shot.shooter, shot.target])
                .chain(self.blind_shots.iter().map(|shot| shot.shooter));
            let noise: Vec<_> = shooters
                .map(|unit| self.world.body(unit).stance.tile)
                .chain(self.bursts.iter().map(|burst| burst.tile))
                .collect();
            self.world.move_bystanders(noise.into_iter());
        }
    }

    /// The dead forget as the living do, or a long battle would fill memory with what they knew.
    fn bury_the_dead(&mut self) {
        const INTERVAL: u32 = 100;
        let (turn, forget_after) = (self.turn(), self.world.map.rules().forget_after);
        if !turn.0.is_multiple_of(INTERVAL) {
            return;
        }
        for (unit, exertion) in (0..).map(UnitId::new).zip(&self.world.truth.exertions) {
            if exertion.died.is_some_and(|died| turn.since(died) > forget_after) {
                self.command.bury(unit);
            }
        }
    }

    /// Fights on until turn `last` is done, or the battle is over.
    pub fn run_until(&mut self, last: Turn) {
        while self.outcome.is_none() && self.turn() < last {
            self.step();
        }
    }

    /// Fights to the end.
    pub fn finish(&mut self) -> Outcome {
        loop {
            match self.outcome {
                Some(outcome) => return outcome,
                None => self.step(),
            }
        }
    }

    /// Takes command of an officer, or with `None` hands him back. The order needs one link's lag to reach him.
    /// Says whether it was sent, which it is not to a Grunt or a dead man.
    pub fn give_order(&mut self, officer: UnitId, order: Option<Order>) -> bool {
        let can_take_it = self.unit(officer).is_alive() && self.unit(officer).rank().is_officer();
        if can_take_it {
            self.given.push(GivenOrder {
                turn: self.turn(),
                officer,
                order: order.clone(),
                instruction: None,
            });
            self.command.direct(self.turn(), officer, order);
        }
        can_take_it
    }

    /// What [`Battle::give_order`] and [`Battle::instruct`] have sent so far, in order.
    pub fn given_orders(&self) -> &[GivenOrder] {
        &self.given
    }

    /// Has `decider` choose among the options of every officer of this rank and side.
    pub fn set_decider(&mut self, side: Side, rank: Rank, decider: Arc<dyn Decider>) {
        self.command.set_decider(side, rank, decider);
    }

    #[doc(hidden)]
    pub fn take_deciders_of(&mut self, other: &Battle) {
        self.command.take_deciders_of(&other.command);
    }

    /// Has the next turn go as it did when it was first fought, with its part of [`Command::rulings`].
    pub fn repeat_rulings(&mut self, rulings: &[Ruling]) {
        self.command.repeat_rulings(rulings);
    }

    /// See [`Command::wake_everybody`].
    #[doc(hidden)]
    pub fn wake_everybody(&mut self) {
        self.command.wake_everybody();
    }

    /// Whether each turn keeps its [`Battle::events`]. It does not by default, and it changes nothing else.
    pub fn log_events(&mut self, on: bool) {
        self.events = on.then(Vec::new);
    }

    /// The events of the last turn, causes first.
    pub fn events(&self) -> &[Event] {
        self.events.as_deref().unwrap_or_default()
    }

    /// The shots of the last turn at men. What was lobbed or thrown is among the [shells](World::shells).
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// Those on places where no enemy stood.
    pub fn blind_shots(&self) -> &[BlindShot] {
        &self.blind_shots
    }

    /// The shells and mines that went off on the last turn.
    pub fn bursts(&self) -> &[Burst] {
        &self.bursts
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The last turn that is done.
    pub fn turn(&self) -> Turn {
        self.world.truth.turn
    }

    /// None while the battle can go on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// The minds, and the messages under way.
    pub fn command(&self) -> &Command {
        &self.command
    }

    /// Panics if the unit is not one of this scenario's.
    pub fn unit(&self, unit: UnitId) -> UnitView<'_> {
        UnitView { battle: self, unit }
    }

    /// Everybody, the dead too, in the scenario's order.
    pub fn units(&self) -> impl ExactSizeIterator<Item = UnitView<'_>> {
        (0..self.scenario.units().len()).map(|index| self.unit(UnitId::new(index)))
    }

    /// With those who have yet to arrive.
    pub fn alive(&self, side: Side) -> u32 {
        self.world.truth.alive[side.index()] + self.world.truth.waiting[side.index()]
    }

    pub fn shots_fired(&self) -> u64 {
        self.world.truth.shots
    }

    /// The living units at the start of each turn, summed.
    pub fn unit_turns(&self) -> u64 {
        self.world.truth.unit_turns
    }

    /// The first turn on which anybody saw an enemy.
    pub fn first_contact(&self) -> Option<Turn> {
        self.world.truth.first_contact
    }

    /// The chance that one would hit the other as they stand, with the first of his weapons that can; 0 with no
    /// line of fire.
    pub fn hit_chance(&self, shooter: UnitId, target: UnitId) -> f32 {
        let from = self.unit(shooter);
        if !self.world.has_a_line(shooter, target) {
            return 0.0;
        }
        let weapons = from.weapons().filter(|&(weapon, rounds)| weapon.is_direct() && rounds != Some(0));
        let mut chances = weapons.map(|(weapon, _)| self.world.hit_chance(shooter, weapon, target));
        chances.find(|&chance| chance > 0.0).unwrap_or(0.0)
    }
}
