//! Sharing troops out among objectives, for an officer who plays for the score.
//!
//! A *prize* is an objective that he could take, or keep from the enemy. Its *worth* is the swing in the score, with
//! what it opens. The men whom he sends have a chance of it by the square law, and an attack has a *price* in men. He
//! gives out troops greedily: each time to the prize where the nearest few add most for their number. A few at once,
//! because one squad alone may gain nothing where three would.

use ares_model::{Gate, ObjectiveId, Tile};

use super::{Viewpoint, turns_between};
use crate::{
    belief::{Groups, Ledger},
    vocabulary::{Group, Lead, Purpose, Tenancy, Troop},
};

/// He thinks of so many prizes, those that are worth most.
const MOST_PRIZES: usize = 12;
/// What an objective opens counts for this share, through so many tiers.
const NEXT_TIER: f32 = 0.7;
const TIERS: usize = 8;
/// How likely he thinks it that the enemy would take what is left unguarded: with none near it, with some, and before it opens.
const UNTHREATENED: f32 = 0.45;
const THREATENED: f32 = 0.9;
const NOT_YET_OPEN: f32 = 0.25;
/// Enemies within so many times his troops' reach of an objective's edge are at it.
const AT_IT: f32 = 1.3;
/// A man who waits in place, or has dug in, counts as so many who attack.
const DEFENDER: f32 = 1.5;
/// The share of the enemies whom he cannot place that he expects to meet at the objectives.
const UNPLACED: f32 = 0.6;
/// All his men together are worth this share of all the points.
const ARMY_WORTH: f32 = 0.5;
/// How much more he makes of taking when he is not ahead, and of guarding and of his men when he is.
const NEED: f32 = 1.6;
/// The turns that he allows for a fight, and the time left from which he no longer counts the cost, in marches with one.
const A_FIGHT: f32 = 500.0;
const LAST_CHANCE: f32 = 1.5;
/// A gain counts half at the end of a march of so many turns.
const LONG_MARCH: f32 = 900.0;
/// He counts it so many times if the troops are on their way there already.
const PERSISTENCE: f32 = 1.5;
/// Troops would have seen an enemy at an objective within this share of their sight.
const SURELY_SEEN: f32 = 0.4;

pub(crate) struct Prize {
    pub objective: ObjectiveId,
    pub tile: Tile,
    pub radius: f32,
    /// `Take`, `Guard` or `Await`.
    pub purpose: Purpose,
    /// In points.
    worth: f32,
    /// The enemies that he knows of there, and all that he reckons with, as men who attack.
    pub garrison: u32,
    opposition: f32,
    /// The men who are there by the author's orders.
    posted: f32,
    /// For each troop, the turns to get there; none if that would be too late.
    marches: Vec<Option<f32>>,
    /// What he counts each man lost for it, in points.
    price: f32,
}

/// Which prize each troop is for, and what he expects of that in points.
#[derive(Clone)]
pub(crate) struct Sharing {
    pub prizes: Vec<Option<usize>>,
    pub value: f32,
}

pub(crate) struct Board<'a> {
    pub prizes: Vec<Prize>,
    troops: &'a [Troop],
    /// The prize that each troop has been sent for.
    present: Vec<Option<usize>>,
}

fn is_at(group: &Group, objective: usize, view: &Viewpoint) -> bool {
    let objective = &view.briefing.objectives[objective];
    group.tile().is_within(objective.radius + AT_IT * view.kit.reach(), objective.tile)
}

/// Each squad with the objective nearest to it.
fn by_objective<'a>(groups: &'a Groups, view: &'a Viewpoint) -> impl Iterator<Item = (usize, &'a Group)> {
    let objectives = &view.briefing.objectives;
    let nearest = |group: &Group| {
        (0..objectives.len()).min_by_key(|&it| objectives[it].tile.distance_squared(group.tile()))
    };
    groups.there().filter_map(move |group| Some((nearest(group)?, group)))
}

/// Brings his ledger up to date with what he knows of the enemy.
pub(crate) fn catch_up(ledger: &mut Ledger, groups: &Groups, troops: &[Troop], view: &Viewpoint) {
    let (briefing, enemy) = (view.briefing, view.briefing.army.side.enemy());
    let mut counts = vec![0_u32; briefing.objectives.len()];
    for (place, group) in by_objective(groups, view).filter(|&(place, group)| is_at(group, place, view)) {
        counts[place] = counts[place].saturating_add(group.men);
        let (objective, known) = (&briefing.objectives[place], ledger.open(briefing)[place].tenancy);
        // Word comes at every roll call while his own men are in it.
        let is_unwatched = group.seen > known.as_of + view.rules.roll_call_interval;
        if !group.is_rumour()
            && objective.contains(group.tile())
            && objective.is_for(enemy)
            && known.is_open
            && is_unwatched
        {
            ledger
                .concede(Tenancy { holder: Some(enemy), as_of: group.seen, cause: None, ..known }, briefing);
        }
    }
    for ((entry, objective), count) in ledger.open(briefing).iter_mut().zip(&briefing.objectives).zip(counts)
    {
        let has_looked = troops
            .iter()
            .any(|it| it.tile.is_within(objective.radius + SURELY_SEEN * view.kit.sight, objective.tile));
        let is_fighting_there = || {
            troops.iter().any(|it| {
                it.is_fighting && it.tile.is_within(objective.radius + view.kit.reach(), objective.tile)
            })
        };
        entry.garrison =
            if has_looked || count > 0 && is_fighting_there() { count } else { entry.garrison.max(count) };
    }
}

/// For each objective, what taking it is worth to him and to the enemy, apart from who has it now.
fn values(ledger: &Ledger, view: &Viewpoint) -> Vec<[f32; 2]> {
    let (briefing, own) = (view.briefing, view.briefing.army.side);
    let value_to = |place: usize| {
        let objective = &briefing.objectives[place];
        [own, own.enemy()].map(|side| {
            f32::from(objective.is_for(side))
                * (objective.points as f32 + briefing.bounties[place][side.index()])
        })
    };
    let mut values: Vec<[f32; 2]> = (0..briefing.objectives.len()).map(value_to).collect();
    for closed in 0..values.len() {
        let (mut place, mut share) = (closed, 1.0);
        for _ in 0..TIERS {
            let Some(Gate::Objective(before)) =
                briefing.objectives[place].after.filter(|_| !ledger.entries()[place].tenancy.is_open)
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
fn stakes(ledger: &Ledger, lead: Lead, view: &Viewpoint) -> Vec<(usize, Purpose, f32)> {
    let (briefing, own) = (view.briefing, view.briefing.army.side);
    let (taking, guarding) = if lead.own > lead.enemy { (1.0, NEED) } else { (NEED, 1.0) };
    let stake = |(place, [to_him, to_them]): (usize, [f32; 2])| {
        let (objective, entry) = (&briefing.objectives[place], ledger.entries()[place]);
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
            (false, true) => (Purpose::Await, NOT_YET_OPEN * (gain + loss)),
            (false, false) => (Purpose::Guard, NOT_YET_OPEN * loss),
        };
        (worth > 0.0).then_some((place, purpose, worth))
    };
    let mut stakes: Vec<_> = values(ledger, view).into_iter().enumerate().filter_map(stake).collect();
    stakes.sort_by(|a, b| b.2.total_cmp(&a.2));
    stakes.truncate(MOST_PRIZES);
    stakes.sort_by_key(|&(place, ..)| place);
    stakes
}

impl Prize {
    /// In points, if so many men go for it.
    fn value(&self, sent: f32) -> f32 {
        let men = (sent + self.posted) * if self.purpose == Purpose::Guard { DEFENDER } else { 1.0 };
        let chance = men * men / (men * men + self.opposition * self.opposition).max(f32::MIN_POSITIVE);
        let known = DEFENDER * self.garrison as f32;
        let losses = (men - (men * men - known * known).max(0.0).sqrt()).min(sent);
        self.worth * chance - if self.purpose == Purpose::Guard { 0.0 } else { self.price * losses }
    }

    /// Why nobody is sent for it.
    pub fn excuse(&self, troops: &[Troop]) -> Purpose {
        let in_time = troops.iter().zip(&self.marches).filter(|(_, march)| march.is_some());
        match in_time.map(|(troop, _)| troop.men).sum::<u32>() {
            0 => Purpose::TooLate,
            men if self.value(men as f32) <= self.value(0.0) => Purpose::TooDear,
            _ => Purpose::Spared,
        }
    }
}

impl<'a> Board<'a> {
    /// He can send the `troops`, each of which may be about an objective `now`. The `posted` go by the author's orders.
    pub fn new(
        ledger: &Ledger,
        groups: &Groups,
        [troops, posted]: [&'a [Troop]; 2],
        now: &[Option<ObjectiveId>],
        enemies: u32,
        view: &Viewpoint,
    ) -> Board<'a> {
        let (briefing, lead) = (view.briefing, ledger.lead(view.briefing));
        let (stakes, turns_left) = (stakes(ledger, lead, view), briefing.deadline.since(view.turn) as f32);
        let men = troops.iter().chain(posted).map(|troop| troop.men).sum::<u32>().max(1) as f32;
        let mut approaching = vec![0.0; briefing.objectives.len()];
        for (place, group) in by_objective(groups, view).filter(|&(place, group)| !is_at(group, place, view))
        {
            approaching[place] += group.men as f32;
        }
        let placed = approaching.iter().sum::<f32>()
            + ledger.entries().iter().map(|it| it.garrison as f32).sum::<f32>();
        // With no word of the enemy's strength he supposes it to be like his own.
        let supposed = if enemies == 0 && briefing.has_enemy { men } else { enemies as f32 };
        let unplaced = UNPLACED * (supposed - placed).max(0.0) / stakes.len().max(1) as f32;
        let points =
            briefing.objectives.iter().map(|objective| objective.points as f32).sum::<f32>().max(1.0);
        // He can lose only so many before his army breaks.
        let man =
            ARMY_WORTH * points / men / briefing.army.break_at.map_or(1.0, |share| share.max(0.25) as f32)
                * 2.0
                * (1.0 - view.aggressiveness);
        let prize = |(place, purpose, worth): (usize, Purpose, f32)| {
            let (objective, garrison) = (&briefing.objectives[place], ledger.entries()[place].garrison);
            let stay = if purpose == Purpose::Guard { 0.0 } else { objective.hold_for as f32 };
            let march = |troop: &Troop| match objective.contains(troop.tile) {
                true => Some(0.0),
                false => {
                    let edge = objective.tile.toward(troop.tile, objective.radius);
                    let can_reach = view.kit.speed > 0.0
                        && view
                            .reachable(objective.tile)
                            .is_within(objective.radius.max(view.kit.range), objective.tile);
                    Some(turns_between(troop.tile, edge, view.kit.speed, view))
                        .filter(|turns| can_reach && turns + stay < turns_left)
                }
            };
            let marches: Vec<Option<f32>> = troops.iter().map(march).collect();
            let needed = marches.iter().flatten().copied().fold(0.0, f32::max) + stay + A_FIGHT;
            let care = if lead.own > lead.enemy {
                NEED
            } else {
                (1.0 - LAST_CHANCE * needed / turns_left.max(1.0)).max(0.0)
            };
            let is_there =
                |troop: &&Troop| troop.tile.is_within(objective.radius + view.kit.range, objective.tile);
            let holding = if purpose == Purpose::Guard { 1.0 } else { DEFENDER };
            Prize {
                objective: ObjectiveId::new(place),
                tile: objective.tile,
                radius: objective.radius,
                purpose,
                worth,
                garrison,
                opposition: (holding * garrison as f32 + UNPLACED * approaching[place] + unplaced).max(1.0),
                posted: if purpose == Purpose::Guard {
                    posted.iter().filter(is_there).map(|troop| troop.men as f32).sum()
                } else {
                    0.0
                },
                marches,
                price: care * (man + briefing.army.loss_points as f32),
            }
        };
        let prizes: Vec<Prize> = stakes.into_iter().map(prize).collect();
        let present =
            now.iter().map(|&now| prizes.iter().position(|prize| Some(prize.objective) == now)).collect();
        Board { prizes, troops, present }
    }

    /// The best sharing that he finds, if he serves this prize first. None if nobody would gain anything there.
    pub fn share(&self, first: usize) -> Option<Sharing> {
        // Troops who are locked in a fight cannot be sent elsewhere.
        let locked = self
            .troops
            .iter()
            .zip(&self.present)
            .map(|(troop, &present)| present.filter(|_| troop.is_fighting));
        let mut sharing = Sharing { prizes: locked.collect(), value: 0.0 };
        if !sharing.prizes.contains(&Some(first)) {
            self.best_draft(first, &sharing)?
                .1
                .into_iter()
                .for_each(|troop| sharing.prizes[troop] = Some(first));
        }
        loop {
            let drafts =
                (0..self.prizes.len()).filter_map(|prize| Some((prize, self.best_draft(prize, &sharing)?)));
            let Some((prize, (_, troops))) = drafts.max_by(|a, b| a.1.0.total_cmp(&b.1.0)) else { break };
            troops.into_iter().for_each(|troop| sharing.prizes[troop] = Some(prize));
        }
        for (place, prize) in self.prizes.iter().enumerate() {
            let sent = || (0..self.troops.len()).filter(|&troop| sharing.prizes[troop] == Some(place));
            let appeal = sent().map(|troop| self.appeal(place, troop) / PERSISTENCE).sum::<f32>()
                / sent().count().max(1) as f32;
            sharing.value += (prize.value(self.men(place, &sharing) as f32) - prize.value(0.0)) * appeal;
        }
        Some(sharing)
    }

    pub fn men(&self, prize: usize, sharing: &Sharing) -> u32 {
        self.troops
            .iter()
            .zip(&sharing.prizes)
            .filter(|(_, it)| **it == Some(prize))
            .map(|(troop, _)| troop.men)
            .sum()
    }

    /// How much of a gain he counts if this troop is to make it.
    fn appeal(&self, prize: usize, troop: usize) -> f32 {
        let persistence = if self.present[troop] == Some(prize) { PERSISTENCE } else { 1.0 };
        self.prizes[prize].marches[troop].map_or(0.0, |march| persistence * LONG_MARCH / (LONG_MARCH + march))
    }

    /// The free troops nearest to a prize who add most to it for their number, with what they add for each man.
    fn best_draft(&self, place: usize, sharing: &Sharing) -> Option<(f32, Vec<usize>)> {
        let prize = &self.prizes[place];
        let mut free: Vec<usize> = (0..self.troops.len())
            .filter(|&it| sharing.prizes[it].is_none() && prize.marches[it].is_some())
            .collect();
        free.sort_by(|&a, &b| self.appeal(place, b).total_cmp(&self.appeal(place, a)));
        let (there, mut added, mut best) = (self.men(place, sharing) as f32, 0.0, (0.0, 0));
        for (count, &troop) in (1..).zip(&free) {
            added += self.troops[troop].men as f32;
            let gain = (prize.value(there + added) - prize.value(there)) / added * self.appeal(place, troop);
            if gain > best.0 {
                best = (gain, count);
            }
        }
        free.truncate(best.1);
        (!free.is_empty()).then_some((best.0, free))
    }
}
