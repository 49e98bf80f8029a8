//! One man's head.

use ares_model::{Rank, Rules, Scenario, Tile, Traits, Turn, Unit, UnitId, limits};
use ares_rules::{Nerve, Stance};
use ares_terrain::Map;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    grunt::Soldier,
    link::Link,
    officer::{Officer, Plan},
};
use crate::{
    belief::{Contacts, Findings, Groups},
    vocabulary::{
        Briefing, Contact, Desk, EventId, Finding, Group, Mission, Office, Operation, Order, Tenancy, Troop,
    },
};

/// What a unit knows, has been told to do, and means to do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mind {
    pub(crate) rank: Rank,
    /// The command that he serves in.
    pub(crate) serves: Option<Office>,
    pub(crate) link: Link,
    pub(crate) contacts: Contacts,
    pub(crate) findings: Findings,
    pub(crate) soldier: Soldier,
    pub(crate) officer: Option<Box<Officer>>,
}

/// More minds than this are made on every thread, for most of that time goes on getting their memory from the system.
const MUSTERED_IN_A_ROW: usize = 1 << 14;

/// A man who has dug this much of his hole says that he is dug in.
pub(super) const DUG_IN: f32 = 0.5;

/// The enemies that a man keeps in mind.
#[inline]
pub(crate) fn memory(is_officer: bool, rules: &Rules) -> usize {
    (if is_officer { rules.officer_memory } else { rules.memory }) as usize
}

impl Mind {
    fn new(id: UnitId, unit: &Unit, seniors: u32) -> Mind {
        Mind {
            rank: unit.rank,
            serves: unit.commander.map(Office),
            link: Link { commander: unit.commander, seniors, reported_from: unit.tile, ..Link::default() },
            contacts: Contacts::default(),
            findings: Findings::default(),
            soldier: Soldier::default(),
            officer: unit.rank.is_officer().then(|| Box::new(Officer::new(Office(id)))),
        }
    }

    /// Every unit's mind at turn 0.
    pub(crate) fn muster(scenario: &Scenario) -> Vec<Mind> {
        let units = || (0..).map(UnitId::new).zip(scenario.units());
        let mut subordinates = vec![0; scenario.units().len()];
        let seniors = Vec::from_iter(scenario.units().iter().map(|unit| {
            let Some(commander) = unit.commander else { return 0 };
            subordinates[commander.index()] += 1;
            subordinates[commander.index()] - 1
        }));
        let new = |index: usize| Mind::new(UnitId::new(index), &scenario.units()[index], seniors[index]);
        let mut minds: Vec<Mind> = match seniors.len() {
            few @ ..=MUSTERED_IN_A_ROW => (0..few).map(new).collect(),
            many => (0..many).into_par_iter().with_min_len(MUSTERED_IN_A_ROW).map(new).collect(),
        };
        for army in scenario.armies() {
            if let Some(top) = &mut minds[army.top.index()].officer {
                top.groups = Groups::rumoured(&army.intel, army.top);
            }
        }
        for (id, unit) in units().filter(|(_, unit)| unit.goal.is_some()) {
            if let Some((colonel, army)) = minds[id.index()].officer.as_mut().zip(scenario.army(unit.side)) {
                colonel.groups = Groups::rumoured(&army.intel, id);
            }
        }
        // Juniors first, so that each officer is complete before his commander counts him.
        for rank in [Rank::Grunt, Rank::Captain, Rank::Colonel] {
            for (id, unit) in units().filter(|(_, unit)| unit.rank == rank && unit.arrival.is_none()) {
                let mut troop = minds[id.index()].as_troop(id, unit.tile, Turn(0));
                troop.is_dug_in |= troop.men == 1 && unit.traits.dug_in > DUG_IN;
                let commander =
                    unit.commander.and_then(|commander| minds[commander.index()].officer.as_mut());
                if let Some(commander) = commander {
                    commander.troops.learn(troop);
                }
            }
        }
        minds
    }

    /// Himself and all under him, as his commander is to know them.
    pub(crate) fn as_troop(&self, me: UnitId, tile: Tile, turn: Turn) -> Troop {
        let mut troop = Troop::new(me, me, tile, turn);
        troop.is_fighting = self.soldier.target.is_some();
        troop.is_idle = self.soldier.has_arrived();
        if let Some(officer) = &self.officer {
            troop.name = officer.office.0;
            troop.tile = officer.troops.centre().unwrap_or(tile);
            troop.men += officer.troops.men();
            troop.officers = 1 + officer.troops.living().map(|troop| troop.officers).sum::<u32>();
            troop.is_fighting |= officer.troops.are_fighting();
            troop.is_dug_in = 2 * officer.troops.living().filter(|troop| troop.is_dug_in).count()
                > officer.troops.living().count();
            troop.is_idle = officer.is_idle();
        }
        troop
    }

    /// Where he would look for refuge if his nerve failed now, each place with its score.
    pub(crate) fn refuges(&self, stance: Stance, traits: &Traits, map: &Map) -> Vec<(Tile, f32)> {
        self.soldier.refuges(self.contacts.nearest(stance.tile), stance, traits, map).collect()
    }

    /// Lets go of what he knew of others. His orders and his own story stay.
    pub(crate) fn bury(&mut self) {
        self.contacts = Contacts::default();
        self.officer.iter_mut().for_each(|officer| officer.bury());
    }

    /// Whether all holds that thinking takes for granted.
    pub(crate) fn is_sound(&self, briefing: &Briefing) -> bool {
        self.serves.is_none_or(|office| briefing.has_office(office))
            && self.rank.is_officer() == self.officer.is_some()
            && self.contacts.is_sorted_by(|a, b| a.unit < b.unit)
            && self.contacts.iter().all(|contact| briefing.allows_contact(contact))
            && self.findings.all().iter().all(|finding| briefing.allows_finding(finding))
            && self.soldier.retreats <= limits::TURNS
            && self.soldier.task.as_ref().is_none_or(|task| task.is_sound())
            && self.officer.as_ref().is_none_or(|officer| officer.is_sound(briefing))
    }

    pub(crate) fn memory(&self, rules: &Rules) -> usize {
        memory(self.officer.is_some(), rules)
    }

    pub(crate) fn office(&self) -> Option<Office> {
        self.officer.as_ref().map(|officer| officer.office)
    }

    /// His rank now, which a promotion or a merger may have changed.
    pub fn rank(&self) -> Rank {
        self.rank
    }

    /// Whether he is an officer whose troops have got to where his order sent them.
    pub fn has_done_his_duty(&self) -> bool {
        self.officer.as_ref().and_then(|officer| officer.duties.current()).is_some_and(|duty| duty.is_done)
    }

    /// Who he believes commands him.
    pub fn commander(&self) -> Option<UnitId> {
        self.link.commander
    }

    /// The single enemies that he knows of.
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts
    }

    /// The enemy squads and rumours that he knows of as an officer.
    pub fn groups(&self) -> &[Group] {
        self.officer.as_ref().map_or(&[], |officer| &officer.groups)
    }

    /// How many enemies he believes to be alive. An officer counts those whom he can no longer place too, and the
    /// rumoured.
    pub fn enemy_strength(&self) -> u32 {
        match &self.officer {
            Some(officer) => officer.enemy_strength(),
            None => self.contacts.iter().filter(|contact| contact.is_there()).count() as u32,
        }
    }

    /// What he knows of those directly under him.
    pub fn troops(&self) -> &[Troop] {
        self.officer.as_ref().map_or(&[], |officer| officer.troops.all())
    }

    /// What his commander has told him of the friendly squads or brigades near him.
    pub fn neighbours(&self) -> &[Troop] {
        self.officer.as_ref().map_or(&[], |officer| &officer.neighbours)
    }

    /// The order that he is carrying out, and the event by which he got it.
    pub fn order(&self) -> Option<(Order, Option<EventId>)> {
        match &self.officer {
            Some(officer) => officer.duties.current().map(|duty| (duty.order.clone(), duty.cause)),
            None => self.soldier.task.as_ref().map(|task| (Order::new(task.kind, task.post), task.cause)),
        }
    }

    /// How he is going about it as an officer.
    pub fn plan(&self) -> Option<&Plan> {
        self.officer.as_ref()?.plan.as_ref()
    }

    /// His plan for the whole army, if he is a General who has one.
    pub fn operation(&self) -> Option<&Operation> {
        self.officer.as_ref()?.operation.as_deref()
    }

    /// What he believes of each objective, if he plays for the score.
    pub fn tenancies(&self) -> impl Iterator<Item = Tenancy> {
        self.officer.iter().flat_map(|officer| officer.ledger.entries()).map(|entry| entry.tenancy)
    }

    /// The author's order that he is carrying out: the officer in whom it is written, and its place among his.
    pub fn written_order(&self) -> Option<(UnitId, usize)> {
        let officer = self.officer.as_ref()?;
        (officer.duties.current()?.source == super::officer::Source::Author)
            .then(|| (officer.office.0, officer.duties.script().ended))
    }

    /// Likewise the one that he waits to begin.
    pub fn awaited_order(&self) -> Option<(UnitId, usize)> {
        let officer = self.officer.as_ref().filter(|officer| officer.duties.is_biding)?;
        Some((officer.office.0, officer.duties.script().ended))
    }

    /// What the author or his commander wants of him as an officer, whatever he is doing instead.
    pub fn assignment(&self) -> Option<&Order> {
        Some(&self.officer.as_ref()?.duties.assigned()?.order)
    }

    /// The first holder of the command that he serves in.
    pub fn serves_in(&self) -> Option<UnitId> {
        self.serves.map(|office| office.0)
    }

    /// What he keeps for the person or the policy that plays him, if he is an officer.
    pub fn desk(&self) -> Option<&Desk> {
        self.officer.as_ref()?.desk.as_deref()
    }

    /// The first holder of the command that he has as an officer.
    pub fn command(&self) -> Option<UnitId> {
        self.office().map(|office| office.0)
    }

    /// The tiles beyond which he has been told to hold his fire.
    pub fn fire_within(&self) -> Option<f32> {
        self.soldier.task.as_ref()?.detail().fire_within
    }

    /// What he knows of the men who scout for him.
    pub fn scouts(&self) -> &[Troop] {
        self.officer.as_ref().map_or(&[], |officer| officer.scouts.all())
    }

    /// Whether he has been sent out to watch the enemy.
    pub fn is_scouting(&self) -> bool {
        self.soldier.is_scouting()
    }

    /// His promotion to the command that he holds, if he came by it that way.
    pub fn appointment(&self) -> Option<EventId> {
        self.officer.as_ref()?.appointment
    }

    /// The mines, lanes and gaps in wire that he knows of. Of mines a Grunt knows only those that he was near.
    pub fn findings(&self) -> &[Finding] {
        self.findings.all()
    }

    /// The shells or smoke that he has been asked to fire.
    pub fn mission(&self) -> Option<Mission> {
        self.soldier.mission.as_deref().copied()
    }

    /// The event by which he is pinned down, while he is.
    pub fn pinned(&self) -> Option<EventId> {
        self.soldier.pinned
    }

    /// The enemy that he is aiming at.
    pub fn target(&self) -> Option<UnitId> {
        self.soldier.target
    }

    pub fn nerve(&self) -> Nerve {
        self.soldier.nerve
    }

    /// The event by which he came to be in his present temper.
    pub fn change_of_temper(&self) -> Option<EventId> {
        self.soldier.change_of_temper()
    }

    /// The event by which he knows that his commander's place is empty, for as long as it is.
    pub fn vacancy(&self) -> Option<EventId> {
        self.link.vacancy?.cause
    }

    /// Whether he knows that his officer is lost, and nobody has taken over yet.
    pub fn is_in_disorder(&self) -> bool {
        self.link.vacancy.is_some_and(|vacancy| vacancy.disorder)
    }
}
