//! Runs the real Player in a folder of its own.

use std::{fs, path::PathBuf, process::Command, sync::Arc};

use ares_model::{Document, Scenario};
use tempfile::TempDir;

/// A scratch folder, in which the Player runs with no display.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    /// A folder that holds one file.
    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Folder {
        let folder = Folder::new();
        folder.write(name, contents);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The first scenario of a game file that must be valid.
    pub fn scenario(&self, name: &str) -> Arc<Scenario> {
        Document::open(&self.path(name)).unwrap().compile().into_game().unwrap().scenario(None).unwrap()
    }

    /// The Player with these arguments, which spaces separate.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ares-player"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// A line for the shell, in which `$ARES` is the Player.
    pub fn shell(&self, line: &str) -> Outcome {
        let mut shell = Command::new("sh");
        Outcome::of(
            shell
                .args(["-c", line])
                .env("ARES", env!("CARGO_BIN_EXE_ares-player"))
                .current_dir(self.0.path()),
        )
    }

    pub fn player(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }
}

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Outcome {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn succeeds(self) -> Outcome {
        self.exits(0, &[])
    }

    /// Asserts the status for bad input, and a message with all these phrases.
    #[track_caller]
    pub fn fails_saying(self, phrases: &[&str]) -> Outcome {
        self.exits(1, phrases)
    }

    /// Asserts the exit status, and that standard error has all these phrases.
    #[track_caller]
    pub fn exits(self, status: i32, phrases: &[&str]) -> Outcome {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        for phrase in phrases {
            assert!(self.stderr.contains(phrase), "no `{phrase}` in:\n{}", self.stderr);
        }
        self
    }
}
