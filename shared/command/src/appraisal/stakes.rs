//! What each objective is worth to an officer who plays for the score.

use ares_model::{Gate, ObjectiveId};

use super::Viewpoint;
use crate::{
    belief::Ledger,
    vocabulary::{Purpose, Tenancy},
};

/// He thinks of so many prizes, those that are worth most.
const MOST_PRIZES: usize = 12;
/// What an objective opens counts for this share, through so many tiers.
const NEXT_TIER: f32 = 0.7;
const TIERS: usize = 8;
/// How likely he thinks it that the enemy would take what is left unguarded: with none near it, with some, and before it opens.
const UNTHREATENED: f32 = 0.3;
const THREATENED: f32 = 0.9;
const NOT_YET_OPEN: f32 = 0.25;
/// One that a trigger opens needs no more of him than to be there.
const SIGNAL_TO_COME: f32 = 0.5;
/// How much more he makes of taking when he is not ahead, and of guarding when he is.
const NEED: f32 = 2.0;

/// For each objective, what taking it is worth to him and to the enemy, apart from who has it now.
fn values(ledger: &Ledger, view: &Viewpoint) -> Vec<[f32; 2]> {
    let (briefing, own) = (view.briefing, view.briefing.army.side);
    let value_to = |place: usize| {
        let objective = &briefing.rewards.objectives[place];
        [own, own.enemy()].map(|side| {
            f32::from(objective.is_for(side))
                * (objective.points as f32 + briefing.rewards.bounties[place][side.index()])
        })
    };
    let mut values: Vec<[f32; 2]> = (0..briefing.rewards.objectives.len()).map(value_to).collect();
    for closed in 0..values.len() {
        let (mut place, mut share) = (closed, 1.0);
        for _ in 0..TIERS {
            let Some(Gate::Objective(before)) =
                briefing.rewards.objectives[place].after.filter(|_| !ledger.entries()[place].tenancy.is_open)
            else {
                break;
            };
            (place, share) = (before.index(), share * NEXT_TIER);
            values[place]
                .iter_mut()
                .zip(value_to(closed))
                .for_each(|(value, opened)| *value += share * opened);
        }
    }
    values
}

/// What there is to do about each objective, and its worth. Those that are worth most come first.
pub(super) fn stakes(
    ledger: &Ledger,
    sector: &[ObjectiveId],
    is_ahead: bool,
    view: &Viewpoint,
) -> Vec<(usize, Purpose, f32)> {
    let (briefing, own) = (view.briefing, view.briefing.army.side);
    let (taking, guarding) = if is_ahead { (1.0, NEED) } else { (NEED, 1.0) };
    let stake = |(place, [to_him, to_them]): (usize, [f32; 2])| {
        let (objective, entry) = (&briefing.rewards.objectives[place], ledger.entries()[place]);
        let Tenancy { holder, is_open, .. } = entry.tenancy;
        // Whoever takes it from the other gains its points twice.
        let swing = if holder.is_some() { objective.points as f32 } else { 0.0 };
        let gain = if objective.is_for(own) && holder != Some(own) { taking * (to_him + swing) } else { 0.0 };
        let is_at_risk = briefing.has_enemy && objective.is_for(own.enemy()) && holder != Some(own.enemy());
        let loss = if is_at_risk {
            guarding * (to_them + swing) * if entry.garrison > 0 { THREATENED } else { UNTHREATENED }
        } else {
            0.0
        };
        let (purpose, worth) = match (is_open, gain > 0.0) {
            (true, true) => (Purpose::Take, gain + loss),
            (true, false) => (Purpose::Guard, loss),
            (false, true) if matches!(objective.after, Some(Gate::Trigger(_))) => {
                (Purpose::Await, SIGNAL_TO_COME * (gain + loss))
            }
            (false, true) => (Purpose::Await, NOT_YET_OPEN * (gain + loss)),
            (false, false) => (Purpose::Guard, NOT_YET_OPEN * loss),
        };
        // To guard it would be to take it, so he keeps away from one that he would be punished for.
        (worth > 0.0 && gain >= 0.0 && (sector.is_empty() || sector.contains(&ObjectiveId::new(place))))
            .then_some((place, purpose, worth))
    };
    let mut stakes: Vec<_> = values(ledger, view).into_iter().enumerate().filter_map(stake).collect();
    stakes.sort_by(|a, b| b.2.total_cmp(&a.2));
    stakes.truncate(MOST_PRIZES);
    stakes.sort_by_key(|&(place, ..)| place);
    stakes
}
