//! The ground floor: what a man can perceive, be told and do, and what he knows before the battle.

mod briefing;
mod event;
mod event_id;
mod finding;
mod grid;
mod intent;
mod kit;
mod message;
mod news;
mod operation;
mod order;
mod percept;
mod reasoning;
mod rewards;
mod task;
mod umpiring;

pub(crate) use briefing::{Briefing, Profile};
pub use event::{About, Event, Happening, Motive};
pub use event_id::EventId;
pub(crate) use event_id::Phase;
pub use finding::{Feature, Finding};
pub(crate) use grid::{Cell, Grid};
pub use intent::{BOARDING_STEPS, Intent};
pub(crate) use kit::{Kit, is_anti_armor, is_bulletproof, is_staple};
pub(crate) use message::{Address, Digest, Enemies, Message, Outgoing, Report};
pub use message::{Letter, LetterKind};
pub(crate) use news::Tally;
pub use news::{Contact, Group, Presence, Troop};
pub use operation::{Assignment, Closure, Operation, OperationPhase, Posture};
pub use order::{Mission, Order};
pub(crate) use order::{Office, Script};
pub use percept::{Aim, Crowding, Felt, Hazard, Sighting, Sign};
pub(crate) use percept::{Glimpse, OwnBody, Perception};
pub use reasoning::{Choice, Counter, Course, Grounds, Matter, Method, Ply, Prospect, Reasoning, Ruling};
pub(crate) use task::{Detail, FLAT_OUT, Stage, Task, Team};
pub use umpiring::{Allotment, Lead, Purpose, Signal, Tenancy};
