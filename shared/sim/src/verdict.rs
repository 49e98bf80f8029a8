//! How a battle ended, in words.

use std::fmt;

use ares_model::Wording;

use crate::{Outcome, Reason};

impl Outcome {
    /// As it prints, but with the sides called by these names, red's first.
    pub(crate) fn with_names(self, names: [Option<&str>; 2]) -> String {
        let Some(winner) = self.winner else {
            return match self.reason {
                Reason::Destroyed => "A draw: both armies are destroyed",
                Reason::GeneralKilled => "A draw: both top officers are dead",
                Reason::Broken => "A draw: both armies have broken",
                Reason::Trigger => "A draw: both sides have won at once",
                Reason::Score => "A draw: the scores are equal",
                _ => "Unfinished: the turn limit is reached",
            }
            .to_owned();
        };
        let loser = winner.enemy();
        let army = names[loser.index()].map_or(format!("the {loser} army"), Wording::within_a_sentence);
        let why = match self.reason {
            Reason::Destroyed => format!("{army} is destroyed"),
            Reason::GeneralKilled => format!("the {loser} top officer is dead"),
            Reason::Broken => format!("{army} has broken"),
            Reason::Trigger => "the mission says so".to_owned(),
            Reason::Score => "it has the higher score".to_owned(),
            _ => "it alone holds every objective".to_owned(),
        };
        match (self.grade, names[winner.index()]) {
            (Some(grade), Some(name)) => format!(
                "A {} victory for {} ({winner}): {why}",
                grade.word(),
                Wording::within_a_sentence(name)
            ),
            (Some(grade), None) => format!("{} wins a {} victory: {why}", winner.title(), grade.word()),
            (None, _) => format!("{} wins: {why}", winner.title()),
        }
    }
}

/// A sentence such as "Red wins: the blue army is destroyed".
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.with_names([None; 2]))
    }
}
