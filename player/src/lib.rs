//! Runs ARES battles, in a window or from the command line.

mod commands;
mod console;
mod load;
mod vision;
mod window;

#[doc(hidden)]
pub use {vision::Vision, window::Player};

use std::{ffi::OsString, process::ExitCode};

use clap::Parser;

/// The built-in game file with the sample scenarios.
pub const SAMPLES: &str = include_str!("../../media/game.xml");

/// Runs ARES battles: in a window, or with one of the commands below.
#[derive(Parser)]
#[command(name = "ares-player", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Exit status: 0 done, 1 bad input or a failed write, 2 wrong usage.")]
struct CommandLine {
    #[command(subcommand)]
    command: Option<commands::Command>,

    #[command(flatten)]
    window: window::WindowArgs,
}

/// The whole Player, given its command line with the program's name first.
pub fn main_from(args: impl IntoIterator<Item = OsString>) -> ExitCode {
    let line = match CommandLine::try_parse_from(args) {
        Ok(line) => line,
        Err(usage) => {
            _ = usage.print();
            return ExitCode::from(if usage.use_stderr() { 2 } else { 0 });
        }
    };
    match line.command.map_or_else(|| line.window.run(), commands::Command::run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            console::report(&error);
            ExitCode::FAILURE
        }
    }
}
