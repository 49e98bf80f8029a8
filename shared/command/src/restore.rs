//! Taking a [`Command`] apart to save it, and putting it together again.

use ares_model::{Side, UnitId, limits};
use serde::{Deserialize, Serialize};

use crate::{
    Command, Contact, Group, Letter, Mind, Troop,
    attention::Alarm,
    belief::Table,
    briefing::Briefing,
    message::Message,
    post::{Post, Tenure},
};

/// The state of a [`Command`] that is neither a mind nor a letter: who holds each office, and what whole armies know.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Network {
    offices: Vec<Tenure>,
    red_knowledge: Option<Table>,
    blue_knowledge: Option<Table>,
}

/// Saved state is such as no battle could have reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsound {
    #[error("the minds and offices are not those of the scenario's units")]
    OtherUnits,
    #[error("the mind of {0} contradicts itself")]
    Mind(UnitId),
    #[error("a message from {0} contradicts itself")]
    Letter(UnitId),
}

impl Command {
    pub fn network(&self) -> Network {
        // No `..`, so that a new field cannot be forgotten here.
        let Command { briefing: _, deciders: _, minds: _, alarms: _, outputs: _, post, tables: [red, blue] } =
            self;
        Network { offices: post.offices(), red_knowledge: red.clone(), blue_knowledge: blue.clone() }
    }

    /// Takes up where another left off: with every unit's [`Command::mind`], its [`Command::letters`] and its
    /// [`Command::network`]. That one must have had the same units and ground; their traits and the rules may differ.
    pub fn restore(
        &mut self,
        minds: Vec<Mind>,
        letters: Vec<Letter>,
        network: Network,
    ) -> Result<(), Unsound> {
        let Network { offices, red_knowledge, blue_knowledge } = network;
        let names = |offices: &[Tenure]| offices.iter().map(|office| office.name).collect::<Vec<_>>();
        if minds.len() != self.minds.len() || names(&offices) != names(&self.post.offices()) {
            return Err(Unsound::OtherUnits);
        }
        let mut units = (0..).map(UnitId::new).zip(&minds);
        if let Some((unit, _)) = units.find(|(unit, mind)| !mind.is_sound(*unit, &self.briefing)) {
            return Err(Unsound::Mind(unit));
        }
        if let Some(letter) = letters.iter().find(|letter| !letter.is_sound(&self.briefing)) {
            return Err(Unsound::Letter(letter.from));
        }
        self.post = Post::restored(offices, letters, minds.iter().map(|mind| mind.serves));
        self.alarms = Alarm::for_each(&minds, &self.briefing);
        self.minds = minds;
        for (side, saved) in [(Side::Red, red_knowledge), (Side::Blue, blue_knowledge)] {
            if let Some(table) = &mut self.tables[side.index()] {
                *table = saved.unwrap_or_default();
            }
        }
        Ok(())
    }
}

impl Mind {
    /// Whether all holds that thinking takes for granted.
    fn is_sound(&self, me: UnitId, briefing: &Briefing) -> bool {
        let mut offices = self.serves.into_iter().chain(self.office());
        offices.all(|office| briefing.profile(office.0).rank.is_officer())
            && self.rank.is_officer() == self.officer.is_some()
            && self.contacts.is_sorted_by(|a, b| a.unit < b.unit)
            && are_enemies(&self.contacts, me, briefing)
            && are_countable(self.troops().iter().chain(self.neighbours()), self.groups())
            && self.soldier.retreats <= limits::TURNS
            && self.soldier.task.as_ref().is_none_or(|task| task.is_sound())
            && self.officer.as_ref().is_none_or(|officer| {
                officer.duties.is_sound(&briefing.profile(officer.office.0).orders)
                    && officer.search.is_sound(briefing)
            })
    }
}

impl Letter {
    fn is_sound(&self, briefing: &Briefing) -> bool {
        let are_enemies = |contacts| are_enemies(contacts, self.to, briefing);
        match &self.message {
            Message::Task(task) => task.is_sound(),
            Message::Report(report) => {
                are_enemies(&report.contacts) && are_countable([&report.sender], &report.groups)
            }
            Message::Digest(digest) => {
                are_enemies(&digest.contacts) && are_countable(&digest.neighbours, &digest.groups)
            }
            _ => true,
        }
    }
}

fn are_enemies(contacts: &[Contact], of: UnitId, briefing: &Briefing) -> bool {
    contacts.iter().all(|contact| briefing.profile(contact.unit).side != briefing.profile(of).side)
}

/// Men who change squads are counted twice for a while, so a sound count can be more than there are.
fn are_countable<'a>(troops: impl IntoIterator<Item = &'a Troop>, groups: &[Group]) -> bool {
    let counts = troops.into_iter().flat_map(|troop| [troop.men, troop.most_men, troop.officers]);
    counts.chain(groups.iter().map(|group| group.men)).all(|men| men as usize <= 4 * limits::UNITS)
}
