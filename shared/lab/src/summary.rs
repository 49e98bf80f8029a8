//! What the results show.

use std::collections::BTreeSet;

use ares_model::{Side, limits};
use serde::Serialize;

use crate::{
    Comparison, Estimate, FileEffect, Influence, Interaction, Results, Row, compare, influence::Design,
    results::Group, statistics,
};

/// Counts, estimates and comparisons. It prints as a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The army whose wins are compared.
    pub side: Side,
    pub rules_versions: Vec<u32>,
    pub keys: Vec<String>,
    pub variations: Vec<Variation>,
    pub comparisons: Vec<Comparison>,
    /// Where files were fought on another scenario or with other settings: what that has done over all variations.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<FileEffect>,
    /// With several keys or many numbers, what each key does to the win rate, the greatest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub influences: Vec<Influence>,
    /// The strongest few.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub interactions: Vec<Interaction>,
    /// Whether its variations are scattered points, and so have no rivals that differ in one key.
    #[serde(skip)]
    pub is_sampled: bool,
}

/// How the battles of one combination of values went.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Variation {
    /// One for each of [`Summary::keys`].
    pub values: Vec<String>,
    /// A fingerprint of the scenario and the settings.
    pub setup: String,
    pub seeds: usize,
    /// How many generated maps it was fought on, if it was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub maps: Option<usize>,
    pub battles: usize,
    /// Battles that both armies lost at once.
    pub draws: usize,
    /// Battles in which time ran out with nothing decided.
    pub unfinished: usize,
    pub red: Army,
    pub blue: Army,
    pub turns: Estimate,
}

/// How one army fared. Losses and survivors are means for a battle.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Army {
    pub men: u32,
    pub wins: usize,
    /// Its share of all the battles, from 0 to 1.
    pub win_rate: Estimate,
    pub losses: Estimate,
    pub survivors: Estimate,
}

impl Results {
    pub fn summary(&self, side: Side) -> Summary {
        let versions: BTreeSet<u32> = self.rows().map(|row| row.rules_version).collect();
        let design = Design::of(self, side);
        let is_sampled = design.as_ref().is_some_and(Design::is_sampled);
        Summary {
            influences: design.as_ref().map(Design::influences).unwrap_or_default(),
            interactions: design.as_ref().map(Design::interactions).unwrap_or_default(),
            is_sampled,
            side,
            rules_versions: versions.into_iter().collect(),
            keys: self.keys.clone(),
            variations: self.groups.iter().map(Variation::of).collect(),
            comparisons: if is_sampled { Vec::new() } else { compare::all(&self.groups, side) },
            effects: self.file_effects(side),
        }
    }
}

impl Summary {
    /// The variations that this one beats by more than chance.
    pub fn beaten_by(&self, variation: usize) -> impl Iterator<Item = usize> {
        let real = self.comparisons.iter().filter(|it| it.more_than_chance).map(Comparison::ranked);
        real.filter(move |&(better, _)| better == variation).map(|(_, worse)| worse)
    }
}

impl Variation {
    fn of(group: &Group) -> Variation {
        let rows = || group.rows.values();
        let sample = |measure: &dyn Fn(&Row) -> u32| {
            statistics::by_seed(rows().map(|row| (row.trial.cluster(), measure(row).into())))
        };
        let rate = if group.is_on_maps() { statistics::rate_over_maps } else { statistics::rate };
        let army = |side: Side| {
            let men = rows().map(|row| row.men[side.index()]).max().unwrap_or(0);
            Army {
                men,
                wins: rows().filter(|row| row.winner == Some(side)).count(),
                win_rate: rate(&sample(&|row| (row.winner == Some(side)).into())),
                losses: statistics::mean(&sample(&|row| row.losses(side)), men.into()),
                survivors: statistics::mean(&sample(&|row| row.survivors(side)), men.into()),
            }
        };
        let turns = sample(&|row| row.turns.0);
        Variation {
            values: group.values.clone(),
            setup: group.setup.clone(),
            seeds: rows().map(|row| row.trial.seed).collect::<BTreeSet<_>>().len(),
            maps: group.is_on_maps().then_some(turns.len()),
            battles: group.rows.len(),
            draws: rows().filter(|row| row.winner.is_none() && !row.is_unfinished()).count(),
            unfinished: rows().filter(|row| row.winner.is_none() && row.is_unfinished()).count(),
            red: army(Side::Red),
            blue: army(Side::Blue),
            turns: statistics::mean(&turns, limits::TURNS.into()),
        }
    }

    pub fn army(&self, side: Side) -> &Army {
        [&self.red, &self.blue][side.index()]
    }
}
