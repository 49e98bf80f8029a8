//! The Player's window.
//!
//! Its modules stand on floors, and each imports only from those below:
//!
//! 1. `args` opens what the command line names, and `app` lays out a frame.
//! 2. `toolbar`, `sidebar`, `status`, `asking`, `field` and `leaving` are its panels, as are those of a `game`, its
//!    `debrief` and the `start` screen.
//! 3. `controls` and `links` do what the user asks for.
//! 4. `session` is the state that they share, with the `stage` that draws and the `fight` that is drawn. `play`
//!    has the state of a game, and all that its panels are told.
//! 5. `runner` starts the `worker`, which fights on a thread of its own, or in a browser in a part of each frame. `protocol` is what the two say.

mod action;
mod app;
pub(crate) mod areas;
mod args;
mod asking;
mod controls;
mod debrief;
mod dossier;
mod dump_file;
mod ear;
mod field;
mod fight;
mod game;
mod leaving;
mod legend;
mod links;
mod mission;
pub(crate) mod moment;
pub(crate) mod options;
pub(crate) mod outlook;
mod pace;
mod play;
mod protocol;
mod runner;
mod session;
mod sidebar;
mod sound;
mod speed;
pub(crate) mod stage;
mod start;
mod status;
mod strength;
mod toolbar;
mod worker;

pub use app::Player;
pub use args::WindowArgs;
