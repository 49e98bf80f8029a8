//! Sight lines, regions, routes, areas and formation slots on an ARES map.
//!
//! Every answer depends on the [`Map`] and the question alone: not on the machine, the thread or what was asked
//! before. Ties are broken from the asker's point of view, so a map turned by a half turn gives turned answers.
//! Only [`Areas`] may then pick another of two long routes that cost much the same.
//!
//! ```
//! use ares_model::{Ground, Rules, Tile};
//! use ares_terrain::Map;
//!
//! let map = Map::new(Ground::from_drawing(".#. .#. ...").into(), &Rules::default());
//! let (west, east) = (Tile::new(0, 0), Tile::new(2, 0));
//! assert!(!map.sees(west, east));
//! assert_eq!(map.route(west, east).map(|route| route.length()), Some(6.0));
//! ```

#![warn(clippy::disallowed_methods, clippy::disallowed_types, clippy::iter_over_hash_type)]

mod areas;
mod assign;
mod clearing;
mod cost;
mod cover;
mod formation;
mod going;
mod horizon;
mod line;
mod map;
mod mobility;
mod patches;
mod places;
mod reach;
mod route;
mod search;
mod sight;
mod tile_tree;
mod toll;
mod vantage;
mod viewshed;
mod wire;

pub use areas::{Areas, Crossing, Defile, March, Way, Ways};
pub use assign::assign;
pub use cost::Cost;
pub use formation::slots;
#[doc(hidden)]
pub use horizon::Horizon;
pub use line::line;
pub use map::Map;
pub use mobility::Mobility;
#[doc(hidden)]
pub use patches::Patches;
pub use route::Route;
#[doc(hidden)]
pub use tile_tree::{Branch, TileTree};
pub use toll::{NoToll, Toll};
pub use vantage::Vantage;
#[doc(hidden)]
pub use viewshed::Patch;
pub use wire::GAP_REACH;
