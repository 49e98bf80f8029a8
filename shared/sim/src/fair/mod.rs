//! Checks that nobody acts on what he cannot know, by fighting *twin* battles.
//!
//! A twin is a copy of the battle that differs only in one [`Secret`] from one side. The two are fought turn by turn.
//! A man of that side who has the same mind and body in both, senses the same and gets the same letters, must also do
//! the same and come to the same mind. This is known as non-interference. Once he has honestly learned of a
//! difference he is compared no further, so a fresh twin is made every so often.

mod secret;
mod twins;
mod wiretap;

use ares_model::{Side, Turn, UnitId};
use rayon::prelude::*;

pub use secret::Secret;
use twins::Twins;
pub(crate) use wiretap::Wiretap;

use crate::Battle;

/// The turns that one twin after another is fought for. Some differences show at once, and others at a roll call.
const SPANS: [u32; 4] = [70, 60, 20, 150];

/// How one side fared against one secret.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    pub side: Side,
    pub secret: Secret,
    pub twins: u32,
    /// The men who were the same in both battles at the start of a turn, summed over the turns.
    pub compared: u64,
    /// The first, after which the trial stops.
    pub leak: Option<Leak>,
}

/// A man who acted on what he could not know.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Leak {
    pub unit: UnitId,
    pub turn: Turn,
    /// The twin was made when this turn was done.
    pub since: Turn,
    /// What differed about him, in words.
    pub sign: String,
}

impl Battle {
    /// Tries each side against each [`Secret`], from the present turn until the battle ends or `last` is done.
    pub fn check_fairness(&self, last: Turn) -> Vec<Trial> {
        let sides = self.scenario().armies().iter().map(|army| army.side);
        let trials: Vec<(Side, Secret)> =
            sides.flat_map(|side| Secret::ALL.iter().map(move |&secret| (side, secret))).collect();
        trials
            .into_par_iter()
            .with_max_len(1)
            .map(|(side, secret)| try_secret(self.clone(), side, secret, last))
            .collect()
    }
}

fn try_secret(mut battle: Battle, side: Side, secret: Secret, last: Turn) -> Trial {
    let mut trial = Trial { side, secret, twins: 0, compared: 0, leak: None };
    let mut keeper = secret::Keeper::new(&battle, side, secret);
    battle.log_events(true);
    for (number, span) in (0..).zip(SPANS.into_iter().cycle()) {
        if battle.outcome().is_some() || battle.turn() >= last || trial.leak.is_some() {
            break;
        }
        // A twin may start with every man awake, which must not be taken for an effect of the secret.
        battle.wake_everybody();
        let Some(twin) = keeper.twin(&battle, number) else { break };
        let end = last.min(battle.turn() + span);
        let mut twins = Twins::new(&mut battle, twin, &mut keeper);
        trial.leak = twins.fight_until(end);
        trial.compared += twins.compared;
        trial.twins += 1;
    }
    trial
}
