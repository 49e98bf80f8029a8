// With no console of its own behind its window.
#![cfg_attr(windows, windows_subsystem = "windows")]

use std::{
    env,
    ffi::OsString,
    path::PathBuf,
    process::{Command, ExitCode},
    sync::LazyLock,
    time::{Duration, Instant},
};

use ares_player::shell::{frame, host};
use ares_studio::{AS_PLAYER, Studio};
use ares_view::graphics::Trouble;
use clap::Parser;

const APP_ID: &str = "ares-studio";
/// Tells a Studio that it was started again because the graphics failed, and how.
const TROUBLE: &str = "ARES_GRAPHICS_TROUBLE";
/// If they fail again sooner than this, it does not go on trying.
const GRACE: Duration = Duration::from_secs(30);

static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);

/// The editor for ARES maps, tactics, formations and soldiers.
#[derive(Parser)]
#[command(name = APP_ID, version)]
struct CommandLine {
    /// The game file to open. Default: the built-in samples.
    file: Option<PathBuf>,
}

/// The same allocator as the Player's, because Studio fights battles too.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    if env::args_os().nth(1).is_some_and(|first| first == AS_PLAYER) {
        return ares_player::main_from(
            [OsString::from("ares-player")].into_iter().chain(env::args_os().skip(2)),
        );
    }
    LazyLock::force(&STARTED);
    let (file, trouble) = (CommandLine::parse().file, env::var(TROUBLE).ok());
    let viewport = egui::ViewportBuilder::default()
        .with_title("ARES Studio")
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([820.0, 520.0]);
    let recovery = eframe::storage_dir(APP_ID).map(|folder| folder.join("recovery"));
    let create: eframe::AppCreator = Box::new(move |creation| {
        ares_view::theme::remember(&creation.egui_ctx);
        let mut studio = Studio::new(creation, file, recovery.as_deref());
        trouble.iter().for_each(|trouble| studio.tell_of_trouble(trouble));
        Ok(Box::new(studio))
    });
    match frame::run(APP_ID, eframe::NativeOptions { viewport, ..Default::default() }, create, after_trouble)
    {
        Ok(()) => return ExitCode::SUCCESS,
        Err(error) => complain(&env::var(TROUBLE).map_or(error.to_string(), |trouble| farewell(&trouble))),
    }
    ExitCode::FAILURE
}

fn complain(text: &str) {
    eprintln!("error: ARES Studio: {text}");
    host::alert("ARES Studio", text);
}

fn farewell(trouble: &str) -> String {
    format!("{trouble}. Any edits that were not saved have been kept, and the next start offers them.")
}

fn after_trouble(trouble: &Trouble) -> ! {
    let may_try_again = env::var_os(TROUBLE).is_none() || STARTED.elapsed() > GRACE;
    if may_try_again && start_again(&trouble.to_string()).is_ok() {
        std::process::exit(0);
    }
    complain(&farewell(&trouble.to_string()));
    std::process::exit(1)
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
