// With no console of its own behind its window.
#![cfg_attr(windows, windows_subsystem = "windows")]

use std::{
    env,
    ffi::OsString,
    path::PathBuf,
    process::{Command, ExitCode},
    time::{Duration, Instant},
};

use ares_player::shell::host::{self, WindowError};
use ares_studio::{AS_PLAYER, Studio};
use clap::Parser;

const APP_ID: &str = "ares-studio";
/// Tells a Studio that it was started again because the graphics failed, and how.
const TROUBLE: &str = "ARES_GRAPHICS_TROUBLE";
/// If they fail again sooner than this, it does not go on trying.
const GRACE: Duration = Duration::from_secs(30);

/// The editor for ARES maps, tactics, formations and soldiers.
#[derive(Parser)]
#[command(name = APP_ID, version)]
struct CommandLine {
    /// The game file to open. Default: the built-in samples.
    file: Option<PathBuf>,
}

/// The Player's, for Studio fights battles too.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    if env::args_os().nth(1).is_some_and(|first| first == AS_PLAYER) {
        return ares_player::main_from(
            [OsString::from("ares-player")].into_iter().chain(env::args_os().skip(2)),
        );
    }
    let (file, started, trouble) = (CommandLine::parse().file, Instant::now(), env::var(TROUBLE).ok());
    let viewport = egui::ViewportBuilder::default()
        .with_title("ARES Studio")
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([820.0, 520.0]);
    let recovery = eframe::storage_dir(APP_ID).map(|folder| folder.join("recovery"));
    let create: eframe::AppCreator = Box::new(|creation| {
        ares_view::theme::remember(&creation.egui_ctx);
        let mut studio = Studio::new(creation, file, recovery.as_deref());
        trouble.iter().for_each(|trouble| studio.tell_of_trouble(trouble));
        Ok(Box::new(studio))
    });
    let text =
        match host::run_window(APP_ID, eframe::NativeOptions { viewport, ..Default::default() }, create) {
            Ok(()) => return ExitCode::SUCCESS,
            Err(WindowError::Unopened(error)) => error.to_string(),
            Err(WindowError::Graphics(failure)) => {
                if (trouble.is_none() || started.elapsed() > GRACE)
                    && start_again(&failure.to_string()).is_ok()
                {
                    return ExitCode::SUCCESS;
                }
                format!(
                    "{failure}. Any edits that were not saved have been kept, and the next start offers them."
                )
            }
        };
    eprintln!("error: ARES Studio: {text}");
    host::alert("ARES Studio", &text);
    ExitCode::FAILURE
}

/// A window cannot be given another device, so a new process takes this one's place.
fn start_again(trouble: &str) -> std::io::Result<()> {
    let mut studio = Command::new(env::current_exe()?);
    studio.args(env::args_os().skip(1)).env(TROUBLE, trouble);
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut studio));
    #[cfg(not(unix))]
    studio.spawn().map(drop)
}
