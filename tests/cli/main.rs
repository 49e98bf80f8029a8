//! End-to-end tests of the Player's commands, a module for each.

mod check;
mod generate;
mod import;
mod paths;
mod run;
mod shot;
mod support;
mod vision;
mod watchers;
mod window;
