//! The record of who saw, said and decided what, and because of what.

use ares_model::{
    BystanderKind, ObjectiveId, OrderKind, Points, Rank, Scenario, Setting, Side, Tile, TriggerId, Turn,
    UnitId,
};
use ares_rules::Temper;
use serde::{Deserialize, Serialize, Serializer, ser::SerializeMap};
use smol_str::SmolStr;

use super::{Choice, EventId, Hazard, Reasoning, Remark};

/// Something that a unit saw, said, decided or did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Event {
    pub id: EventId,
    pub turn: Turn,
    pub unit: UnitId,
    #[serde(flatten)]
    pub what: Happening,
    /// Earlier events that led to this one.
    pub causes: Vec<EventId>,
}

impl Event {
    pub fn new(id: EventId, what: Happening, causes: impl IntoIterator<Item = EventId>) -> Event {
        let mut causes: Vec<EventId> = causes.into_iter().collect();
        causes.sort_unstable();
        causes.dedup();
        Event { id, turn: id.turn(), unit: id.unit(), what, causes }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Happening {
    /// An enemy comes into his own sight.
    #[non_exhaustive]
    Sighted {
        target: UnitId,
        #[serde(flatten, serialize_with = "x_and_y")]
        tile: Tile,
    },
    /// He sees or hears that a friend is down, or gives him up after a long silence.
    #[non_exhaustive]
    Missed {
        friend: UnitId,
        /// Whether it was the silence.
        silent: bool,
    },
    /// A top officer takes in what he was told of the enemy before the battle.
    #[non_exhaustive]
    Briefed {
        strength: u32,
        #[serde(flatten, serialize_with = "x_and_y")]
        tile: Tile,
    },
    #[non_exhaustive]
    Reported { to: UnitId, about: About },
    /// A message tells an officer of an enemy, or a group, that is new to him.
    #[non_exhaustive]
    Informed {
        from: UnitId,
        /// The man, or the first leader of the squad.
        target: UnitId,
        seen: Turn,
        #[serde(flatten, serialize_with = "x_and_y")]
        tile: Tile,
    },
    #[non_exhaustive]
    Decided {
        chosen: SmolStr,
        options: Vec<Choice>,
        #[serde(flatten)]
        reasoning: Box<Reasoning>,
    },
    /// An officer takes up an order that no commander sent him.
    #[non_exhaustive]
    Undertook {
        motive: Motive,
        order: OrderKind,
        #[serde(flatten, serialize_with = "x_and_y")]
        tile: Tile,
    },
    #[non_exhaustive]
    Ordered {
        to: UnitId,
        order: OrderKind,
        #[serde(flatten, serialize_with = "x_and_y")]
        tile: Tile,
    },
    /// An order arrives.
    #[non_exhaustive]
    Received { from: UnitId },
    /// A policy decides in his place, or sends him an order with a note.
    #[non_exhaustive]
    Instructed { note: Option<Remark> },
    #[non_exhaustive]
    Failed { reason: &'static str },
    #[non_exhaustive]
    Fired { target: UnitId, hit: bool },
    #[non_exhaustive]
    Killed { by: UnitId },
    #[non_exhaustive]
    Promoted { rank: Rank, replaces: UnitId },
    /// He joins another Captain's squad.
    #[non_exhaustive]
    Transferred { to: UnitId },
    /// A General sends down the chain for a man who is to scout.
    #[non_exhaustive]
    SentFor { to: UnitId, man: UnitId },
    /// His nerve gives or mends.
    #[non_exhaustive]
    Felt { temper: Temper },
    /// He fires on a place, or fires or throws something that will burst there.
    #[non_exhaustive]
    FiredOn {
        weapon: SmolStr,
        #[serde(flatten, serialize_with = "x_and_y")]
        tile: Tile,
    },
    /// What he fired comes down.
    #[non_exhaustive]
    Burst {
        weapon: SmolStr,
        #[serde(flatten, serialize_with = "x_and_y")]
        tile: Tile,
    },
    /// He has fired a weapon's last round.
    #[non_exhaustive]
    RanOut { weapon: SmolStr },
    /// He treads on a mine.
    #[non_exhaustive]
    Mined {
        #[serde(flatten, serialize_with = "x_and_y")]
        tile: Tile,
    },
    /// An engineer lifts a mine, or cuts a gap in wire.
    #[non_exhaustive]
    Cleared {
        what: Hazard,
        #[serde(flatten, serialize_with = "x_and_y")]
        tile: Tile,
    },
    /// He notices shells, mines or a gap in wire, or is told of them.
    #[non_exhaustive]
    Found {
        what: Hazard,
        #[serde(skip_serializing_if = "Option::is_none")]
        from: Option<UnitId>,
        #[serde(flatten, serialize_with = "x_and_y")]
        tile: Tile,
    },
    /// He is shot at by somebody whom he cannot see or cannot reach, and takes him to be about there.
    #[non_exhaustive]
    Suspected {
        #[serde(flatten, serialize_with = "x_and_y")]
        tile: Tile,
    },
    /// An officer asks for shells or smoke on a place.
    #[non_exhaustive]
    CalledFire {
        to: UnitId,
        order: OrderKind,
        #[serde(flatten, serialize_with = "x_and_y")]
        tile: Tile,
    },
    /// The fire on him is so heavy that he cannot advance.
    Pinned,
    /// A burst hurts him.
    Wounded,
    /// His side takes an objective.
    #[non_exhaustive]
    Taken {
        objective: SmolStr,
        side: Side,
        points: Points,
        #[serde(skip)]
        place: ObjectiveId,
    },
    #[non_exhaustive]
    Opened {
        objective: SmolStr,
        #[serde(skip)]
        place: ObjectiveId,
    },
    /// A trigger fires.
    #[non_exhaustive]
    Triggered {
        trigger: SmolStr,
        #[serde(skip)]
        place: TriggerId,
    },
    /// A trigger's words, for one side or both.
    #[non_exhaustive]
    Said { text: String, side: Option<Side> },
    #[non_exhaustive]
    Scored { side: Side, points: Points },
    /// A trigger changes a value, unless the scenario would not be valid with it.
    #[non_exhaustive]
    Set { setting: String, made: bool },
    /// He comes onto the map, with so many men in all.
    #[non_exhaustive]
    Arrived {
        men: u32,
        #[serde(flatten, serialize_with = "x_and_y")]
        tile: Tile,
    },
    #[non_exhaustive]
    Surrendered { to: UnitId },
    #[non_exhaustive]
    Boarded { vehicle: UnitId },
    #[non_exhaustive]
    Alighted { vehicle: UnitId },
    /// He does not fire, for a civilian there would be hit.
    #[non_exhaustive]
    HeldFire {
        #[serde(flatten, serialize_with = "x_and_y")]
        tile: Tile,
    },
    #[non_exhaustive]
    KilledBystander {
        what: BystanderKind,
        #[serde(flatten, serialize_with = "x_and_y")]
        tile: Tile,
    },
}

/// What an umpire records.
impl Happening {
    pub fn taken(place: ObjectiveId, side: Side, scenario: &Scenario) -> Happening {
        let (objective, points) =
            (objective_id(place, scenario), scenario.objectives()[place.index()].points);
        Happening::Taken { objective, side, points, place }
    }

    pub fn opened(place: ObjectiveId, scenario: &Scenario) -> Happening {
        Happening::Opened { objective: objective_id(place, scenario), place }
    }

    pub fn triggered(place: TriggerId, scenario: &Scenario) -> Happening {
        Happening::Triggered { trigger: scenario.mission().trigger(place).label.id.clone(), place }
    }

    pub fn said(text: String, side: Option<Side>) -> Happening {
        Happening::Said { text, side }
    }

    pub fn scored(side: Side, points: Points) -> Happening {
        Happening::Scored { side, points }
    }

    pub fn set(setting: &Setting, made: bool) -> Happening {
        Happening::Set { setting: setting.to_string(), made }
    }

    pub fn arrived(men: u32, tile: Tile) -> Happening {
        Happening::Arrived { men, tile }
    }

    pub fn held_fire(tile: Tile) -> Happening {
        Happening::HeldFire { tile }
    }

    pub fn killed_bystander(what: BystanderKind, tile: Tile) -> Happening {
        Happening::KilledBystander { what, tile }
    }

    pub fn boarded(vehicle: UnitId) -> Happening {
        Happening::Boarded { vehicle }
    }

    pub fn alighted(vehicle: UnitId) -> Happening {
        Happening::Alighted { vehicle }
    }

    pub fn surrendered(to: UnitId) -> Happening {
        Happening::Surrendered { to }
    }
}

/// Its id, or else its number from 1.
fn objective_id(objective: ObjectiveId, scenario: &Scenario) -> SmolStr {
    match &scenario.mission().objectives[objective.index()].id {
        id if id.is_empty() => (objective.index() + 1).to_string().into(),
        id => id.clone(),
    }
}

/// What the game records, for no mind does.
impl Happening {
    pub fn fired(target: UnitId, hit: bool) -> Happening {
        Happening::Fired { target, hit }
    }

    pub fn killed(by: UnitId) -> Happening {
        Happening::Killed { by }
    }

    pub fn fired_on(weapon: SmolStr, tile: Tile) -> Happening {
        Happening::FiredOn { weapon, tile }
    }

    pub fn burst(weapon: SmolStr, tile: Tile) -> Happening {
        Happening::Burst { weapon, tile }
    }

    pub fn ran_out(weapon: SmolStr) -> Happening {
        Happening::RanOut { weapon }
    }

    pub fn mined(tile: Tile) -> Happening {
        Happening::Mined { tile }
    }

    pub fn cleared(what: Hazard, tile: Tile) -> Happening {
        Happening::Cleared { what, tile }
    }
}

/// Why an officer takes up an order that no commander sent him.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Motive {
    /// The scenario gives it to him.
    Scenario,
    /// His army is to hold the objectives.
    Objectives,
    /// He goes for an enemy who has been seen.
    Enemy,
    /// He goes for one of whom the intel tells.
    Intel,
    /// His last order has ended, so he halts those who are under way.
    Halt,
    /// He sends his engineers to clear a lane through mines, or to cut wire.
    Breach,
    /// He has a bridge blown, to keep the enemy from what he is to hold.
    Denial,
}

/// What a report is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum About {
    Enemies,
    Losses,
    Success,
    Failure,
    /// A call to a neighbour.
    HelpWanted,
    /// The answer to one.
    HelpComing,
    /// Fire that cannot be answered.
    Fire,
}

fn x_and_y<S: Serializer>(tile: &Tile, serializer: S) -> Result<S::Ok, S::Error> {
    let mut map = serializer.serialize_map(Some(2))?;
    map.serialize_entry("x", &tile.x)?;
    map.serialize_entry("y", &tile.y)?;
    map.end()
}
