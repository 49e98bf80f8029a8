//! One man's head.

mod mail;
mod perceive;
mod report;
mod succession;

use ares_model::{Rank, Rules, Scenario, Tile, Turn, UnitId};
use ares_rules::Nerve;
use serde::{Deserialize, Serialize};

use crate::{
    Contact, EventId, Group, Intent, Letter, Order, Plan, Troop,
    belief::{Contacts, Groups},
    context::Context,
    message::Office,
    officer::{Officer, Script},
    soldier::Soldier,
};

/// What a unit knows, has been told to do, and means to do.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mind {
    pub(crate) rank: Rank,
    /// The command that he serves in.
    pub(crate) serves: Option<Office>,
    pub(crate) link: Link,
    pub(crate) contacts: Contacts,
    pub(crate) soldier: Soldier,
    pub(crate) officer: Option<Box<Officer>>,
}

/// How things stand between a man and his commander.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Link {
    /// Who he believes that is.
    commander: Option<UnitId>,
    /// When the message was sent by which he learned that.
    followed: Turn,
    /// When he last heard from him.
    heard: Turn,
    /// When the last order that he took was sent.
    ordered: Turn,
    seniors: u32,
    /// How far he has been told that his commander is with the author's orders.
    script: Script,
    vacancy: Option<succession::Vacancy>,
    /// When he last reported all that he sees, and not only what is new.
    reported: Turn,
    reported_from: Tile,
    /// What cannot wait for the next routine report.
    news: Vec<report::News>,
    fallen: Vec<UnitId>,
    /// Whether to report this turn even with nothing to say.
    is_called: bool,
}

/// The enemies that a man keeps in mind.
#[inline]
pub(crate) fn memory(is_officer: bool, rules: &Rules) -> usize {
    (if is_officer { rules.officer_memory } else { rules.memory }) as usize
}

impl Mind {
    /// Every unit's mind at turn 0.
    pub(crate) fn muster(scenario: &Scenario) -> Vec<Mind> {
        let mut minds: Vec<Mind> = Vec::with_capacity(scenario.units().len());
        let mut subordinates = vec![0; scenario.units().len()];
        for (id, unit) in (0..).map(UnitId::new).zip(scenario.units()) {
            let seniors = unit.commander.map_or(0, |commander| {
                subordinates[commander.index()] += 1;
                subordinates[commander.index()] - 1
            });
            minds.push(Mind {
                rank: unit.rank,
                serves: unit.commander.map(Office),
                link: Link {
                    commander: unit.commander,
                    seniors,
                    reported_from: unit.tile,
                    ..Link::default()
                },
                contacts: Contacts::default(),
                soldier: Soldier::default(),
                officer: unit.rank.is_officer().then(|| Box::new(Officer::new(Office(id)))),
            });
        }
        for army in scenario.armies() {
            if let Some(top) = &mut minds[army.top.index()].officer {
                top.groups = Groups::rumoured(&army.intel, army.top);
            }
        }
        // Juniors first, so that each officer is complete before his commander counts him.
        for rank in [Rank::Grunt, Rank::Captain, Rank::Colonel] {
            for (id, unit) in
                (0..).map(UnitId::new).zip(scenario.units()).filter(|(_, unit)| unit.rank == rank)
            {
                let troop = minds[id.index()].as_troop(id, unit.tile, Turn(0));
                if let Some(commander) =
                    unit.commander.and_then(|commander| minds[commander.index()].officer.as_mut())
                {
                    commander.troops.learn(troop);
                }
            }
        }
        minds
    }

    /// He reads his mail and sees to his paperwork. If he `acts`, or has had a new task by then, he has an intent.
    pub(crate) fn think<'a>(
        &mut self,
        inbox: impl Iterator<Item = &'a Letter>,
        acts: bool,
        cx: &mut Context,
    ) -> Option<Intent> {
        cx.office = self.office();
        if acts {
            self.soldier.catch_up(cx);
            self.feel(cx);
        }
        for letter in inbox {
            self.read(letter, cx);
        }
        self.consult_table(cx);
        self.mind_the_vacancy(cx);
        let roll_call = cx.profile.next_due(Turn(cx.turn.0.saturating_sub(1)), cx.rules.roll_call_interval);
        let calls_roll = roll_call == cx.turn;
        if self.officer.is_some() {
            self.lead(calls_roll, cx);
        }
        self.report(calls_roll, cx);
        self.contacts.keep(self.memory(cx.rules), cx.tile(), cx.keys());

        let mut busy_at = if calls_roll { roll_call + cx.rules.roll_call_interval } else { roll_call };
        if let Some(vacancy) = self.link.vacancy {
            busy_at = busy_at.min(vacancy.claim_at);
        } else if self.link.commander.is_some() {
            busy_at = busy_at.min(self.link.heard + cx.longest_silence() + 1);
        }
        if let Some(officer) = &self.officer {
            busy_at = busy_at.min(officer.next_thought(self.rank, cx));
        }
        self.soldier.attention.busy_at = busy_at;
        (acts || self.soldier.attention.acts_by <= cx.turn).then(|| {
            let captain = self.link.commander.filter(|_| self.officer.is_none());
            let (in_disorder, was_there) = (self.is_in_disorder(), self.soldier.has_arrived());
            let intent = self.soldier.act(&self.contacts, captain, in_disorder, cx);
            // His Captain waits for word of it, and may have his back to him.
            if captain.is_some() && !was_there && self.soldier.has_arrived() {
                (self.link.is_called, self.soldier.attention.busy_at) = (true, cx.turn + 1);
            }
            intent
        })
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
