//! How a Captain or a Colonel decides a fight. The method is the same; one moves men, and the other squads.
//!
//! He sizes up the [`Situation`], fits each tactic to the ground (`fit`), plays the approach through in his head
//! (`rehearse`), and solves what is left as a Markov decision process (`odds`). His personality turns each chance
//! of winning into a utility (`weigh`).

mod explain;
mod fit;
mod odds;
mod preview;
mod rehearse;
mod situation;
mod weigh;

pub(crate) use fit::Routes;
pub use fit::Unfit;
use fit::rallying_point;
pub use preview::{Forces, PartyPreview, Preview};
pub(crate) use rehearse::{MARCH_PACE, timetable};
pub(crate) use situation::{Member, Scale, Situation};
pub(crate) use weigh::Latitude;
