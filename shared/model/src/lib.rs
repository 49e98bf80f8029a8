//! The ARES game file: its XML, its validation and the scenarios it compiles to.
//!
//! A [`Document`] is what the author wrote, mistakes included. [`Document::compile`] checks it and
//! gives the immutable [`Scenario`]s that a battle is fought on.
//!
//! ```
//! use ares_model::Document;
//!
//! let xml = r#"<ares version="1"><scenario id="field" width="8" height="8"/></ares>"#;
//! let game = Document::parse("field.xml", xml.as_bytes())?.compile().into_game()?;
//! assert_eq!(game.scenario(None)?.ground().width(), 8);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arms;
mod compile;
#[doc(hidden)]
pub mod disk;
mod doctrine;
mod document;
mod drive;
mod geometry;
mod ground;
pub mod limits;
mod mission;
mod problem;
mod rules;
mod scenario;
pub mod schema;
mod setting;
mod sky;
mod sorts;
mod turn;
mod unit;
mod wording;
mod words;

pub use arms::{KindLook, Outfit, Weapon, WeaponLook, stock_arms};
pub use compile::{Armoury, Compiled, Draft, Game, ScenarioError};
pub use disk::{SaveError, save_whole};
#[cfg(not(target_family = "wasm"))]
pub use disk::{check_saving, resolve_path};
pub use doctrine::Doctrine;
pub use document::{Document, Element, Node, NodePath, ReadError};
pub use drive::Drive;
pub use geometry::{Bearing, Direction, METRES_PER_TILE, Tile};
pub use ground::{Exits, Ground, Obstacle, ObstacleKind, ObstacleTraits, Region, Regions, Terrain};
pub use mission::{
    Arrival, BystanderKind, Condition, Cue, Effect, Expectation, Gate, Label, Measure, Mission, ObjectiveId,
    Place, Points, Trigger, TriggerId,
};
pub use problem::{Position, Problem, Problems, Severity};
pub use rules::Rules;
pub use scenario::{
    Army, Formation, Intel, Minefield, Objective, Scenario, Slot, Tactic, TacticPoint, TacticRoute,
    UnknownUnit,
};
pub use setting::{Setting, SettingError};
pub use sky::{Light, Sky, Weather};
#[doc(hidden)]
pub use sorts::Sorts;
pub use turn::Turn;
pub use unit::{AuthoredOrder, Drill, Traits, Unit, UnitId, Until};
pub use wording::Wording;
pub use words::{Goal, Knowledge, OrderKind, Rank, Role, Side};
