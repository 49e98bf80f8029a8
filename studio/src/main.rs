use std::{env, ffi::OsString, path::PathBuf, process::ExitCode};

use ares_studio::{AS_PLAYER, Studio};
use clap::Parser;

const APP_ID: &str = "ares-studio";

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
    let file = CommandLine::parse().file;
    let viewport = egui::ViewportBuilder::default()
        .with_title("ARES Studio")
        .with_app_id(APP_ID)
        .with_icon(ares_view::theme::icon())
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([820.0, 520.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let recovery = eframe::storage_dir(APP_ID).map(|folder| folder.join("recovery"));
    let started = eframe::run_native(
        APP_ID,
        options,
        Box::new(|creation| {
            ares_view::theme::remember(&creation.egui_ctx);
            Ok(Box::new(Studio::new(creation, file, recovery.as_deref())))
        }),
    );
    let Err(error) = started else { return ExitCode::SUCCESS };
    let (lack, remedy) = match error {
        eframe::Error::Wgpu(_) => {
            ("found no graphics adapter", "Install a Vulkan or OpenGL driver; Mesa's software one will do.")
        }
        _ => ("cannot open a window: there seems to be no display", "Start it from a desktop session."),
    };
    eprintln!(
        "error: ARES Studio {lack}.\n{remedy} `ares-player check`, `run` and `generate` need neither.\n({error})"
    );
    ExitCode::FAILURE
}
