//! End-to-end tests of the Player's commands, a module for each.

mod batch;
mod beliefs;
mod check;
mod dumps;
mod fair;
mod generate;
mod import;
mod imports;
mod ladder;
mod lessons;
mod migration;
mod mishaps;
mod missions;
mod outputs;
mod paths;
mod run;
mod shot;
mod spreadsheets;
mod stopping;
mod stored;
mod support;
mod timeline;
mod vision;
mod watchers;
mod why;
mod window;
