//! Pure functions from beliefs to estimates. Nothing here changes a mind, or sends a word.
//!
//! To weigh a fight, a Captain or a Colonel sizes up the [`Situation`], [`fit`]s each tactic to the ground, makes a
//! [`forecast`] of each, and turns its chance of winning into a [`utility`]. A General plays the [`war_game`].

mod calibration;
mod danger;
mod defence;
mod envelopment;
mod firefight;
mod fit;
mod forecast;
mod frontage;
mod intelligence;
mod nearness;
mod opposition;
mod party;
pub(crate) mod position;
mod preview;
mod prizes;
mod refuge;
mod repertoire;
mod routes;
pub(crate) mod salient;
mod scouting;
mod situation;
mod stakes;
pub(crate) mod targets;
mod traffic;
pub(crate) mod utility;
mod variants;
mod viewpoint;
pub(crate) mod war_game;

pub(crate) use danger::{Danger, Mined};
pub(crate) use defence::Line;
pub(crate) use envelopment::{Approach, Berth, assault_frontage, standoff, turns_between};
pub use fit::Unfit;
pub(crate) use fit::{fit, to_firing_place};
pub(crate) use forecast::forecast;
pub(crate) use frontage::abreast;
pub(crate) use intelligence::{Body, Estimate, is_stray};
pub(crate) use opposition::{Enemy, catch_up};
pub(crate) use party::{Member, Party};
pub use preview::{Forces, PartyPreview, Preview};
pub(crate) use prizes::{Board as PrizeBoard, Prize, Sharing};
pub(crate) use refuge::{rallying_point, refuges};
pub(crate) use repertoire::Repertoire;
pub(crate) use routes::{MARCH_PACE, Routes, marching_time, turns_over};
pub(crate) use scouting::places_to_search;
pub(crate) use situation::{Beliefs, Odds, Scale, Situation, Suspect};
pub(crate) use traffic::share_ways;
pub(crate) use variants::variants;
pub(crate) use viewpoint::Viewpoint;
