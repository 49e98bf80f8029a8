//! Starts the Player, as a process of its own, on the document as it is now.

use std::{
    env,
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Duration,
};

use anyhow::{Context, Result, bail};
use ares_model::{Document, NodePath};

use crate::{
    job::Job,
    sortie::{self, Purpose},
};

/// As the first argument, this makes Studio's executable the Player.
pub const AS_PLAYER: &str = "--as-player";
const FOLDER_PREFIX: &str = ".ares-studio-battle-";
const ERRORS: &str = "errors.txt";

pub struct Launcher {
    /// Noted at the start: once the file has been rebuilt, the system no longer tells where it was.
    own_executable: Option<PathBuf>,
    players: Vec<Option<Job<Result<()>>>>,
}

impl Launcher {
    pub fn new() -> Launcher {
        Launcher { own_executable: env::current_exe().ok(), players: Vec::new() }
    }

    pub fn start(
        &mut self,
        context: &egui::Context,
        document: &Document,
        scenario: &NodePath,
        purpose: Purpose,
        file_name: &str,
    ) {
        let (document, scenario, file_name) = (document.clone(), scenario.clone(), file_name.to_owned());
        let executable = self.own_executable.clone();
        self.players.push(Some(Job::start(context, move || {
            let executable = executable.context("cannot find Studio's own executable")?;
            let (document, flags) = sortie::prepare(document, &scenario, purpose);
            play(player_command(&executable), &document, &flags, &file_name)
        })));
    }

    pub fn running(&self) -> usize {
        self.players.len()
    }

    /// What a Player that has failed had to say.
    pub fn failure(&mut self) -> Option<String> {
        let failure = self.players.iter_mut().find_map(|player| Job::finish(player)?.err());
        self.players.retain(Option::is_some);
        failure.map(|error| format!("{error:#}"))
    }
}

fn player_command(studio: &Path) -> Command {
    // `cargo run` builds Studio alone, so a Player beside it may be stale.
    let started_by_cargo = env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == env!("CARGO_PKG_NAME"));
    let beside = studio.with_file_name(format!("ares-player{}", env::consts::EXE_SUFFIX));
    if !started_by_cargo && beside.is_file() {
        return Command::new(beside);
    }
    let mut command = Command::new(studio);
    command.arg(AS_PLAYER);
    command
}

/// The Player reads a file and writes its errors to a file, and both outlive Studio: closing Studio cannot harm it.
fn play(mut player: Command, document: &Document, flags: &[String], file_name: &str) -> Result<()> {
    sweep_old_folders();
    let folder =
        tempfile::Builder::new().prefix(FOLDER_PREFIX).tempdir().context("cannot make a temporary folder")?;
    let (game, errors) = (folder.path().join(file_name).with_extension("xml"), folder.path().join(ERRORS));
    document.save(&game)?;
    player.arg(&game).args(flags).stdin(Stdio::null()).stdout(Stdio::null());
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut player, CREATE_NO_WINDOW);
    }
    let status = player.stderr(File::create(&errors)?).status();
    let status = status.with_context(|| format!("cannot start {}", player.get_program().display()))?;
    if !status.success() {
        let said =
            String::from_utf8_lossy(&fs::read(&errors)?).replace(&game.display().to_string(), file_name);
        // Only with status 1 has it said what went wrong.
        let has_explained = status.code() == Some(1) && !said.trim().is_empty();
        bail!("{said}{}", if has_explained { String::new() } else { format!("It ended with {status}.") });
    }
    Ok(())
}

/// A Player that outlives Studio leaves its folder behind.
fn sweep_old_folders() {
    const WEEK: Duration = Duration::from_secs(7 * 24 * 3600);
    for entry in fs::read_dir(env::temp_dir()).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(FOLDER_PREFIX)
            && entry.path().join(ERRORS).is_file()
            && age().is_some_and(|age| age > WEEK)
        {
            _ = fs::remove_dir_all(entry.path());
        }
    }
}
