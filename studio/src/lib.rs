//! The editor for ARES maps, tactics, formations and soldiers.
//!
//! The document changes only through the `editor`, which keeps the `history`. What is done to it is in `edits`.
//! `tools` work on the `map`, and everything else is a panel with a `ui` method. This library is the program's
//! inside, public for its tests and benchmarks alone.

mod agents;
mod app;
mod arms;
mod bench;
mod command;
mod dialogs;
mod editor;
mod edits;
mod files;
mod formations;
mod history;
#[cfg_attr(target_family = "wasm", path = "launch/browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "launch/desktop.rs")]
mod launch;
mod map;
mod mission;
mod panels;
mod playback;
mod sortie;
mod stage;
mod tactics;
mod tools;
#[cfg(test)]
mod undo_property;
mod widgets;

pub use app::Studio;
use ares_player::shell::{host, job};
#[cfg(not(target_family = "wasm"))]
pub use launch::AS_PLAYER;
