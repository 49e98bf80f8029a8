//! The ground that a mission rewards an army for reaching, as its officers are briefed.

use ares_model::{Army, Condition, Effect, Gate, Objective, ObjectiveId, Scenario, Side, Wording};

/// What a trigger leads to counts for this share, through so many triggers.
const ONWARD: f32 = 0.7;
const LINKS: usize = 4;

/// The scenario's objectives, and after them the places that a trigger waits for the army to enter.
pub(crate) struct Rewards {
    pub objectives: Vec<Objective>,
    pub names: Vec<String>,
    /// What triggers give each side for taking it, in points. It may be less than nothing.
    pub bounties: Vec<[f32; 2]>,
}

/// What each trigger is worth to a side, with those that follow from it. A win is worth all the objectives twice over.
fn worths(scenario: &Scenario, side: Side) -> Vec<f32> {
    let triggers = &scenario.mission().triggers;
    let win = 2.0 * scenario.objectives().iter().map(|it| it.points as f32).sum::<f32>().max(1.0);
    let gain = |effect: &Effect| match *effect {
        Effect::Points(points, to) if to == side => points as f32,
        Effect::Points(points, _) => -points as f32,
        Effect::Win(winner) if winner == side => win,
        Effect::Win(_) => -win,
        _ => 0.0,
    };
    let mut own: Vec<f32> = triggers.iter().map(|it| it.effects.iter().map(gain).sum()).collect();
    for objective in scenario.objectives().iter().filter(|it| it.is_for(side)) {
        if let Some(Gate::Trigger(trigger)) = objective.after {
            own[trigger.index()] += ONWARD * objective.points as f32;
        }
    }
    (0..LINKS).fold(own.clone(), |so_far, _| {
        let mut next = own.clone();
        for (trigger, worth) in triggers.iter().zip(so_far) {
            for condition in &trigger.conditions {
                if let Condition::After(cue) = condition {
                    next[cue.trigger.index()] += ONWARD * worth / trigger.conditions.len() as f32;
                }
            }
        }
        next
    })
}

impl Rewards {
    pub fn of(army: &Army, scenario: &Scenario) -> Rewards {
        let (mission, count) = (scenario.mission(), scenario.objectives().len());
        let (mut bounties, mut entries) = (vec![[0.0; 2]; count], vec![None; mission.places.len()]);
        for &side in Side::ALL {
            for (trigger, worth) in mission.triggers.iter().zip(worths(scenario, side)) {
                // A trigger that needs more than this counts for its share.
                let share = worth / trigger.conditions.len() as f32;
                for condition in &trigger.conditions {
                    match *condition {
                        Condition::Taken(objective, by) if by.is_none_or(|by| by == side) => {
                            bounties[objective.index()][side.index()] += share;
                        }
                        Condition::Enters(place, by)
                            if side == army.side && by.is_none_or(|by| by == side) =>
                        {
                            *entries[place].get_or_insert(0.0) += share
                        }
                        _ => {}
                    }
                }
            }
        }
        let names = (0..count).map(|it| scenario.wording().objective(ObjectiveId::new(it))).collect();
        let mut rewards = Rewards { objectives: scenario.objectives().to_vec(), names, bounties };
        for (place, worth) in
            mission.places.iter().zip(entries).filter_map(|(place, worth)| Some((place, worth?)))
        {
            rewards.objectives.push(Objective::only_for(army.side, place.tile, place.radius));
            rewards.names.push(Wording::within_a_sentence(place.label.text()));
            rewards.bounties.push([worth; 2]);
        }
        rewards
    }
}
