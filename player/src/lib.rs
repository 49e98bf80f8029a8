//! Runs ARES battles, in a window or from the command line.

mod commands;
mod console;
mod inquiry;
mod load;
#[doc(hidden)]
pub mod shell;
mod vision;
mod window;

pub use load::{MISSIONS, SAMPLES};
#[doc(hidden)]
pub use {
    vision::Vision,
    window::{Player, areas::chart_areas},
};

use std::{ffi::OsString, path::Path, process::ExitCode};

use clap::{Parser, Subcommand, error::ErrorKind};

/// Runs ARES battles: in a window, or with one of the commands below.
#[derive(Parser)]
#[command(name = "ares-player", version, args_conflicts_with_subcommands = true)]
#[command(
    after_help = "Exit status: 0 done, 1 bad input or a failed write, 2 wrong usage, 3 a difference under `diff --exit-code`, a leak under `fair` or a failed expectation under `test`."
)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<commands::Command>,

    #[command(flatten)]
    window: window::WindowArgs,
}

/// A first word that is no file was meant as a command, and clap suggests the nearest only where no FILE may stand.
fn mistyped_command(args: &[OsString]) -> Option<clap::Error> {
    let commands = commands::Command::augment_subcommands(clap::Command::new("ares-player"));
    let word = args
        .get(1)
        .filter(|word| !Path::new(word).exists())?
        .to_str()
        .filter(|word| word.chars().all(char::is_alphabetic))?;
    commands
        .try_get_matches_from(["ares-player", word])
        .err()
        .filter(|usage| usage.kind() == ErrorKind::InvalidSubcommand)
}

/// The whole Player, given its command line with the program's name first.
pub fn main_from(args: impl IntoIterator<Item = OsString>) -> ExitCode {
    let args: Vec<OsString> = args.into_iter().collect();
    let line =
        match CommandLine::try_parse_from(&args).map_err(|usage| mistyped_command(&args).unwrap_or(usage)) {
            Ok(line) => line,
            Err(usage) => {
                _ = usage.print();
                return ExitCode::from(if usage.use_stderr() { 2 } else { 0 });
            }
        };
    match line.command.map_or_else(|| line.window.run(), commands::Command::run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if let Some(&console::Status(status)) = error.downcast_ref() => ExitCode::from(status),
        Err(error) => {
            console::report(&error);
            ExitCode::FAILURE
        }
    }
}
