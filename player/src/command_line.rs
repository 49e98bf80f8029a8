//! The Player on a desktop: its command line, and its exit status.

use std::{ffi::OsString, path::Path, process::ExitCode};

use ares_view::graphics;
use clap::{CommandFactory, Parser, Subcommand, error::ErrorKind};

use crate::{
    commands, console,
    shell::{frame, host},
    window,
};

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
    let is_a_window = line.command.is_none();
    let ending = match line.command {
        Some(command) => {
            graphics::guard(|| command.run(CommandLine::command)).unwrap_or_else(|it| Err(it.into()))
        }
        None => open_the_window(line.window),
    };
    match ending {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if let Some(&console::Status(status)) = error.downcast_ref() => ExitCode::from(status),
        Err(error) => {
            console::report(&error);
            if is_a_window {
                host::alert("ARES Player", &format!("{error:#}"));
            }
            ExitCode::FAILURE
        }
    }
}

fn open_the_window(window: window::WindowArgs) -> anyhow::Result<()> {
    host::leave_own_console();
    let viewport =
        egui::ViewportBuilder::default().with_inner_size(window.size()).with_min_inner_size([480.0, 320.0]);
    let (title, create) = window.prepare()?;
    let options = eframe::NativeOptions {
        viewport: viewport.with_title(title),
        persist_window: false,
        dithering: false,
        ..Default::default()
    };
    // That is also the name of its desktop entry.
    frame::run("ares-player", options, create, |trouble| {
        console::report(&trouble.clone().into());
        host::alert("ARES Player", &trouble.to_string());
        std::process::exit(1)
    })
}
