//! What an author adds to a battle to make a mission of it: places, triggers, arrivals and expectations.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::{Setting, Side, Tile, Turn, UnitId};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(u32);

        impl $name {
            pub const fn new(index: usize) -> $name {
                $name(index as u32)
            }

            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    )+};
}

ids! {
    /// An objective's place in [`Scenario::objectives`](crate::Scenario::objectives).
    ObjectiveId
    /// A trigger's place in [`Mission::triggers`].
    TriggerId
}

/// Whole points, of an objective or a score.
pub type Points = i64;

/// What something is called in the file, and by people.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// Empty for an objective that has none.
    pub id: SmolStr,
    pub name: Option<SmolStr>,
}

impl Label {
    /// Its name, or else its id.
    pub fn text(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.id)
    }
}

/// All of it is empty in a plain battle.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mission {
    pub places: Vec<Place>,
    /// One for each of the scenario's objectives.
    pub objectives: Vec<Label>,
    pub triggers: Vec<Trigger>,
    pub expectations: Vec<Expectation>,
    /// Each with the tile where it starts.
    pub bystanders: Vec<(BystanderKind, Tile)>,
}

impl Mission {
    pub fn trigger(&self, trigger: TriggerId) -> &Trigger {
        &self.triggers[trigger.index()]
    }
}

/// Ground with a name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Place {
    pub label: Label,
    pub tile: Tile,
    /// In tiles.
    pub radius: f32,
}

/// What opens an objective.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum Gate {
    /// Another, once either side has taken it.
    Objective(ObjectiveId),
    Trigger(TriggerId),
}

/// A moment that a trigger marks: so many turns after it fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Cue {
    pub trigger: TriggerId,
    pub delay: u32,
}

/// When an officer comes onto the map, with all under him.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum Arrival {
    Turn(Turn),
    Cue(Cue),
}

/// It fires once, on the first turn when all its conditions hold.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trigger {
    pub label: Label,
    pub conditions: Vec<Condition>,
    pub effects: Vec<Effect>,
}

/// A `when`. With no side, either will do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub enum Condition {
    Turn(Turn),
    /// The side has taken it, and not lost it since.
    Taken(ObjectiveId, Option<Side>),
    /// The side has a man in this one of [`Mission::places`].
    Enters(usize, Option<Side>),
    /// He is dead or a prisoner.
    Dead(UnitId),
    /// The side has lost this share of its men.
    Losses(f64, Option<Side>),
    /// One of the side's men has seen an enemy.
    Contact(Side),
    After(Cue),
}

/// A `then`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Effect {
    /// To one side, or to both.
    Say(String, Option<Side>),
    Points(Points, Side),
    Set(Setting),
    Win(Side),
}

/// Bounds for the mean of a measure over some seeds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Expectation {
    pub measure: Measure,
    /// The measure as the file spells it.
    pub spelling: SmolStr,
    pub at_least: Option<f64>,
    pub at_most: Option<f64>,
    pub seeds: u32,
}

/// A number that a finished battle gives. Those that are true or false give 1 or 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    Turns,
    Wins(Side),
    Alive(Side),
    Losses(Side),
    Score(Side),
    Lives(UnitId),
    Fired(TriggerId),
}

crate::words::words! {
    #[non_exhaustive]
    BystanderKind {
        Civilian = "civilian",
        Animal = "animal",
    }
}
