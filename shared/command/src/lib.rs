//! The ARES chain of command: beliefs, messages and each rank's decisions.
//!
//! A game makes a [`Command`] and calls [`Command::think`] once a turn with its [`Senses`], which say what each unit
//! perceives. Back comes an [`Intent`] for each who acts. A mind is shown only what its own man perceives. All else that
//! he knows he remembers, or is told by a message that took time.
//!
//! The source has five floors, each of which uses only those below it:
//!
//! | Floor | Holds |
//! |---|---|
//! | `schedule` | the mail, alarms and threads. It alone can name [`Senses`] or a true [`Body`]. |
//! | `ranks` | Grunt, Captain, Colonel and General |
//! | `appraisal` | pure functions from beliefs to estimates |
//! | `belief` | what one man holds true, and how news changes it |
//! | `vocabulary` | percepts, orders, messages and events |
//!
//! The compiler holds them to that: each file in `floors/` builds one floor with nothing above it.

#![warn(clippy::disallowed_methods, clippy::disallowed_types, clippy::iter_over_hash_type)]

mod appraisal;
mod belief;
mod ranks;
mod schedule;
mod vocabulary;

pub use appraisal::{Forces, PartyPreview, Preview, Unfit};
pub use ranks::{Decider, Deliberation, Mind, Plan};
#[doc(hidden)]
pub use schedule::both;
pub use schedule::{Body, Command, Network, Observer, Senses, Unsound};
pub use vocabulary::{
    About, Account, Advice, Aim, Allotment, Assignment, BOARDING_STEPS, Choice, Closure, Conduct, Contact,
    Counter, Course, Crowding, Decision, Desk, Dispatch, Errand, Event, EventId, Feature, Felt, File,
    Finding, Grounds, Group, Happening, Hazard, Instruction, Intent, Issued, Lead, Letter, LetterKind,
    Matter, Method, Mission, Motive, Note, Operation, OperationPhase, Order, Ply, Posture, Presence,
    Proposal, Prospect, Purpose, Reasoning, Remark, Ruling, Sighting, Sign, Signal, Steering, Tenancy, Topic,
    Troop,
};
