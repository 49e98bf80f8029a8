//! Batches of ARES battles, and their statistics.
//!
//! A [`Plan`] says what to vary. An [`Experiment`] is the plan compiled against a game file, and fights [`Trial`]s.
//! Each gives a [`Row`]. [`Results`] hold rows, and a [`Summary`] says what they show. A [`Ladder`] sets the AI against
//! scripted opponents, and a [`Tuner`] searches for a better tactic or doctrine.
//!
//! ```
//! use ares_lab::{Experiment, Plan, Results};
//! use ares_model::{Document, Side};
//!
//! let xml = r#"<ares version="1"><scenario id="duel" width="9" height="9">
//!   <army side="red"><captain id="a" x="1" y="4" facing="90"/></army>
//!   <army side="blue"><captain id="b" x="7" y="4" facing="270"/></army>
//! </scenario></ares>"#;
//! let mut plan = Plan::default();
//! plan.factors.push("red.armor=0,0.9".parse()?);
//! let experiment = Experiment::new(&Document::parse("duel.xml", xml.as_bytes())?, plan)?;
//!
//! let mut results = Results::of(&experiment);
//! let Ok(()) = experiment.run::<std::convert::Infallible>(
//!     experiment.trials(0..20),
//!     |battle| Ok(_ = battle.finish()),
//!     |row| Ok(results.add(row)),
//! );
//! assert_eq!(results.summary(Side::Red).variations[1].battles, 20);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod compare;
mod effect;
mod expectations;
mod experiment;
mod fights;
mod file;
mod influence;
mod ladder;
mod maps;
mod plan;
mod report;
mod results;
mod runner;
mod sampling;
mod setup;
mod statistics;
mod summary;
mod swap;
mod tune;

pub use compare::Comparison;
pub use effect::{Effect, FileEffect, Shift};
pub use expectations::{Finding, check_expectations, check_expectations_watched};
pub use experiment::{Experiment, Trial};
pub use file::{FileError, RowWriter, Versions};
pub use influence::{Influence, Interaction, Level};
pub use ladder::{Bout, Ladder, Opponent, Rung};
pub use maps::Maps;
pub use plan::{Factor, Plan, PlanError};
pub use report::Measure;
pub use results::{Results, Row};
pub use statistics::Estimate;
pub use summary::{Army, Summary, Variation};
pub use swap::swap_sides;
pub use tune::{Advance, Gain, Phase, Subject, Tuner, Tuning};
