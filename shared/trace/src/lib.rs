//! The past of an ARES battle: rewinding it, branching it, and asking why.
//!
//! A [`History`] owns a battle and can take it to any turn. It tells the [`Story`] of any unit by following the
//! causes of events, and brings back by replay whatever did not fit into its memory.
//!
//! ```
//! use ares_model::{Document, Turn};
//! use ares_sim::Battle;
//! use ares_trace::{Budget, History, Unhurried};
//!
//! let game = Document::open("../../media/game.xml".as_ref())?.compile().into_game()?;
//! let duel = game.scenario(Some("duel"))?;
//! let captain = duel.find_unit("red-captain").unwrap();
//!
//! let mut history = History::new(Battle::new(duel, 0), Budget::default());
//! history.go_to(Turn(300), &mut Unhurried);
//! history.go_to(Turn(120), &mut Unhurried);
//! println!("{}", history.story(captain, &mut Unhurried));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod branch;
mod budget;
mod clause;
mod debrief;
mod driver;
mod history;
mod mark;
mod past;
mod pattern;
mod sentence;
mod store;
mod story;
mod umpiring;
mod words;

pub use branch::{Branch, BranchError};
pub use budget::Budget;
pub use debrief::{Body, Cause, Debrief, Debriefing, Frame, TurningPoint};
pub use driver::{Driver, Unhurried, Unwilling};
pub use history::History;
pub use mark::{Mark, MarkKind};
pub use pattern::{Deed, Pattern, Who};
pub use sentence::Sentence;
pub use story::{Chapter, Link, Step, Story, Weighing};
