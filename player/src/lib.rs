//! Runs ARES battles: in a window, from the command line, or in a browser.

// A browser build has no commands, so what only they use is dead code there.
#![cfg_attr(target_family = "wasm", allow(dead_code))]

#[cfg(not(target_family = "wasm"))]
mod command_line;
#[cfg(not(target_family = "wasm"))]
mod commands;
mod console;
mod inquiry;
mod link;
mod load;
#[doc(hidden)]
pub mod shell;
mod vision;
mod window;

#[cfg(not(target_family = "wasm"))]
pub use command_line::main_from;
pub use load::{MISSIONS, SAMPLES};
#[doc(hidden)]
pub use {
    link::Link,
    vision::Vision,
    window::{Player, WindowArgs, areas::chart_areas},
};
