//! Sharing troops out among objectives, for an officer who plays for the score.
//!
//! A *prize* is an objective that he could take, or keep from the enemy. Its *worth* is the swing in the score, with
//! what it opens. The men whom he sends have a chance of it by the square law, and an attack has a *price* in men. He
//! gives out troops greedily: each time to the prize where the nearest few add most for their number. A few at once,
//! because one squad alone may gain nothing where three would.

use ares_model::{ObjectiveId, Tile};

use super::{
    Viewpoint,
    opposition::{Enemy, Opposition},
    stakes::stakes,
    turns_between,
};
use crate::{
    belief::Ledger,
    vocabulary::{Office, Purpose, Troop},
};

/// A man of his own who waits in place counts as so many who attack, and an enemy who has had time to dig in as so many.
const DEFENDER: f32 = 1.5;
const GARRISON: f32 = 2.0;
/// The share of the enemy's field army that may turn up anywhere.
const STRAYS: f32 = 0.1;
/// A General takes enemies in the field for an army from this share of his own men. He leaves off fighting it so many
/// turns before the last moment at which he could reach every objective.
const AN_ARMY: f32 = 0.25;
const LAST_RUSH: f32 = 100.0;
/// All his men together are worth this share of all the points, and an enemy this share of one of his own.
const ARMY_WORTH: f32 = 0.4;
const ENEMY_WORTH: f32 = 0.7;
/// How much more he makes of his men when he is ahead.
const CARE: f32 = 1.6;
/// The turns that he allows for a fight, and the time left from which he no longer counts the cost, in marches with one.
const A_FIGHT: f32 = 500.0;
const LAST_CHANCE: f32 = 1.0;
/// What he holds counts for this share once he is behind and that time has come, for keeping it would only lose.
const FORLORN: f32 = 0.15;
/// A gain counts half at the end of a march of so many turns.
const LONG_MARCH: f32 = 900.0;
/// He counts it so many times if the troops are on their way there already.
const PERSISTENCE: f32 = 1.5;

pub(crate) struct Prize {
    pub objective: ObjectiveId,
    pub tile: Tile,
    pub radius: f32,
    /// `Take`, `Guard` or `Await`.
    pub purpose: Purpose,
    /// In points.
    worth: f32,
    /// The enemies that he knows of there, the others who could come, and the chance that they do.
    pub garrison: u32,
    field: f32,
    meeting: f32,
    /// The men who are there by the author's orders.
    posted: f32,
    /// For each troop, the turns to get there; none if that would be too late.
    marches: Vec<Option<f32>>,
    /// What he counts each man lost for it, in points.
    price: f32,
    /// Whether he is not ahead, and has time for one more fight and no more.
    pub is_last_chance: bool,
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
    may_give_battle: bool,
    has_a_field_army: bool,
}

impl Prize {
    /// In points, if so many men go for it: with the enemy's field army there, and without.
    fn value(&self, sent: f32) -> f32 {
        let (own, theirs) = if self.purpose == Purpose::Guard { (DEFENDER, 1.0) } else { (1.0, GARRISON) };
        let men = (sent + self.posted) * own;
        let against = |enemies: f32| {
            let chance = men * men / (men * men + enemies * enemies).max(f32::MIN_POSITIVE);
            let losses = ((men - (men * men - enemies * enemies).max(0.0).sqrt()) / own).min(sent);
            let kills = enemies - (enemies * enemies - men * men).max(0.0).sqrt();
            self.worth * chance - self.price * (losses - ENEMY_WORTH * kills)
        };
        let garrison = theirs * self.garrison as f32;
        self.meeting * against(garrison + self.field)
            + (1.0 - self.meeting) * against(garrison.max(STRAYS * self.field).max(1.0))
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
        sector: &[ObjectiveId],
        enemy: Enemy,
        [troops, posted]: [&'a [Troop]; 2],
        now: &[Option<ObjectiveId>],
        view: &Viewpoint,
    ) -> Board<'a> {
        let (briefing, is_ahead) = (view.briefing, ledger.is_surely_ahead(view.briefing));
        let (stakes, turns_left) =
            (stakes(ledger, sector, is_ahead, view), briefing.deadline.since(view.turn) as f32);
        let men = troops.iter().chain(posted).map(|troop| troop.men).sum::<u32>().max(1) as f32;
        let opposition = Opposition::new(ledger, enemy, troops, men, view);
        let points =
            briefing.rewards.objectives.iter().map(|objective| objective.points as f32).sum::<f32>().max(1.0);
        // He can lose only so many before his army breaks.
        let man =
            ARMY_WORTH * points / men / briefing.army.break_at.map_or(1.0, |share| share.max(0.25) as f32)
                * 2.0
                * (1.0 - view.aggressiveness);
        let prize = |(place, purpose, worth): (usize, Purpose, f32)| {
            let (objective, garrison) =
                (&briefing.rewards.objectives[place], ledger.entries()[place].garrison);
            let stay = if purpose == Purpose::Guard { 0.0 } else { objective.hold_for as f32 };
            let march = |troop: &Troop| match objective.contains(troop.tile) {
                true => Some(0.0),
                false => {
                    let edge = objective.tile.toward(troop.tile, objective.radius);
                    let can_reach =
                        view.kit.speed > 0.0 && objective.contains(view.reachable(objective.tile));
                    Some(turns_between(
                        troop.tile,
                        edge,
                        view.briefing.troops_kit(Office(troop.name)).travelling_speed(),
                        view,
                    ))
                    .filter(|turns| can_reach && turns + stay < turns_left)
                }
            };
            let marches: Vec<Option<f32>> = troops.iter().map(march).collect();
            let needed = marches.iter().flatten().copied().fold(0.0, f32::max) + stay + A_FIGHT;
            let care =
                if is_ahead { CARE } else { (1.0 - LAST_CHANCE * needed / turns_left.max(1.0)).max(0.0) };
            let is_there =
                |troop: &&Troop| troop.tile.is_within(objective.radius + view.kit.range, objective.tile);

            Prize {
                objective: ObjectiveId::new(place),
                tile: objective.tile,
                radius: objective.radius,
                purpose,
                worth: if purpose == Purpose::Guard && care == 0.0 { FORLORN * worth } else { worth },
                garrison,
                field: opposition.field(garrison),
                meeting: opposition.meeting(place),
                posted: if purpose == Purpose::Guard {
                    posted.iter().filter(is_there).map(|troop| troop.men as f32).sum()
                } else {
                    0.0
                },
                marches,
                is_last_chance: care == 0.0,
                price: care * (man + briefing.army.loss_points as f32),
            }
        };
        let prizes: Vec<Prize> = stakes.into_iter().map(prize).collect();
        let present =
            now.iter().map(|&now| prizes.iter().position(|prize| Some(prize.objective) == now)).collect();
        // To hold the ground is to stand on all of it.
        let is_a_trap = |(objective, bounty): (&ares_model::Objective, &[f32; 2])| {
            objective.points as f32 + bounty[briefing.army.side.index()] < 0.0
        };
        let may_give_battle = opposition.supposed >= AN_ARMY * men
            && !briefing.objectives.iter().zip(&briefing.rewards.bounties).any(is_a_trap)
            && prizes.iter().all(|prize| {
                let stay = briefing.rewards.objectives[prize.objective.index()].hold_for as f32;
                turns_left > prize.marches.iter().flatten().copied().fold(0.0, f32::max) + stay + LAST_RUSH
            });
        Board {
            prizes,
            troops,
            present,
            may_give_battle,
            has_a_field_army: opposition.in_the_field >= AN_ARMY * men,
        }
    }

    /// Whether he reckons with an army in the field, and could beat it and still reach every prize in time. One that he
    /// `has_taken_on` is still that army when it reaches the objectives.
    pub fn calls_for_a_battle(&self, has_taken_on: bool) -> bool {
        self.may_give_battle && (self.has_a_field_army || has_taken_on)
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

    /// The prizes that get any men, those with most first.
    pub fn served(&self, sharing: &Sharing) -> Vec<usize> {
        let mut served: Vec<usize> =
            (0..self.prizes.len()).filter(|&it| sharing.prizes.contains(&Some(it))).collect();
        served.sort_by_key(|&it| std::cmp::Reverse(self.men(it, sharing)));
        served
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
