//! What an officer who plays for the score believes of the objectives.

use ares_model::{Gate, ObjectiveId, Points, Side};
use serde::{Deserialize, Serialize};

use crate::vocabulary::{Briefing, Lead, Tenancy};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub tenancy: Tenancy,
    /// The enemies that he last knew to be there, which he keeps in mind until his own men have had a look.
    pub garrison: u32,
}

/// An entry for each objective, or none until he has thought of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Ledger(Vec<Entry>);

impl Ledger {
    pub fn entries(&self) -> &[Entry] {
        &self.0
    }

    pub fn open(&mut self, briefing: &Briefing) -> &mut [Entry] {
        if self.0.is_empty() {
            let entry =
                |(id, objective)| Entry { tenancy: Tenancy::at_the_start(id, objective), garrison: 0 };
            self.0.extend((0..).map(ObjectiveId::new).zip(&briefing.rewards.objectives).map(entry));
        }
        &mut self.0
    }

    /// Takes in word that is no older than what he has, and says whether it changes anything.
    pub fn learn(&mut self, word: Tenancy, briefing: &Briefing) -> bool {
        let known = &mut self.open(briefing)[word.objective.index()].tenancy;
        let before = (known.holder, known.is_open);
        if word.as_of >= known.as_of {
            *known = word;
        }
        known.is_open |= word.is_open;
        before != (known.holder, known.is_open)
    }

    /// He has seen the enemy in an objective, and takes it that this has had its effect.
    pub fn concede(&mut self, word: Tenancy, briefing: &Briefing) {
        if self.learn(word, briefing) {
            let next = self.0.iter_mut().zip(&briefing.rewards.objectives);
            for (entry, _) in next.filter(|(_, it)| it.after == Some(Gate::Objective(word.objective))) {
                entry.tenancy.is_open = true;
            }
        }
    }

    /// By the objectives alone.
    pub fn lead(&self, briefing: &Briefing) -> Lead {
        let points_of = |side: Side| {
            let all = self.0.iter().zip(&briefing.rewards.objectives);
            all.filter(|(entry, _)| entry.tenancy.holder == Some(side))
                .map(|(_, objective)| objective.points)
                .sum()
        };
        Lead { own: points_of(briefing.army.side), enemy: points_of(briefing.army.side.enemy()) }
    }

    /// Whether he leads even if the enemy has taken, unseen, all that was nobody's.
    pub fn is_surely_ahead(&self, briefing: &Briefing) -> bool {
        let (lead, enemy) = (self.lead(briefing), briefing.army.side.enemy());
        let all = self.0.iter().zip(&briefing.rewards.objectives);
        let free = all.filter(|(entry, it)| {
            entry.tenancy.holder.is_none() && entry.tenancy.is_open && it.is_for(enemy)
        });
        lead.own > lead.enemy + free.map(|(_, objective)| objective.points).sum::<Points>()
    }

    pub fn is_sound(&self, briefing: &Briefing) -> bool {
        self.0.is_empty()
            || self
                .0
                .iter()
                .map(|entry| entry.tenancy.objective.index())
                .eq(0..briefing.rewards.objectives.len())
    }
}
