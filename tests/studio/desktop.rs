//! The real programs on a real X server: author, launch, watch, dump.

use std::{
    fs,
    io::{BufRead, BufReader},
    os::unix::{fs::PermissionsExt, process::CommandExt},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use tempfile::TempDir;

use crate::driver::{FIELD, wait_for};

const STUDIO: &str = env!("CARGO_BIN_EXE_ares-studio");

/// A process that ends, with all that it has started, when this is dropped.
struct Family(Child);

impl Family {
    fn start(command: &mut Command) -> Family {
        Family(
            command
                .process_group(0)
                .spawn()
                .unwrap_or_else(|error| panic!("cannot start {command:?}: {error}")),
        )
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        _ = Command::new("sh")
            .args(["-c", r#"kill -s TERM -- "-$0" 2>/dev/null"#, &self.0.id().to_string()])
            .status();
        _ = self.0.wait();
    }
}

/// An X server, and a folder with Studio installed in it.
struct Desktop {
    display: String,
    _server: Family,
    folder: TempDir,
}

impl Desktop {
    fn new() -> Desktop {
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let arguments = ["-displayfd", "1", "-screen", "0", "1280x800x24", "-noreset", "-nolisten", "tcp"];
        let mut server =
            Family::start(Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()));
        let number = BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next()
            .expect("Xvfb gave no display")
            .unwrap();
        let desktop = Desktop { display: format!(":{number}"), _server: server, folder };
        desktop.install("ares-studio");
        desktop
    }

    /// Puts one of the programs that cargo has built into the folder.
    fn install(&self, name: &str) {
        let (built, installed) = (Path::new(STUDIO).with_file_name(name), self.path(name));
        assert!(
            built.is_file(),
            "{} is missing: run `cargo test --workspace`, which builds it beside Studio",
            built.display()
        );
        fs::hard_link(&built, &installed).or_else(|_| fs::copy(&built, &installed).map(drop)).unwrap();
    }

    /// The name of the executable that shows the Player's window.
    fn program_of_the_player(&self) -> String {
        let search = ["search", "--onlyvisible", "--name", "^ARES Player", "getwindowpid"];
        let process = wait_for("the Player's window", || self.xdotool(&search));
        let executable = fs::read_link(format!("/proc/{process}/exe")).unwrap();
        executable.file_name().unwrap().display().to_string()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn studio(&self) -> Command {
        let mut studio = Command::new(self.path("ares-studio"));
        studio.current_dir(self.folder.path()).env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        studio.envs(["XDG_DATA_HOME", "XDG_RUNTIME_DIR", "TMPDIR"].map(|name| (name, self.folder.path())));
        studio
    }

    fn xdotool(&self, arguments: &[&str]) -> Option<String> {
        let output = Command::new("xdotool")
            .args(arguments)
            .env("DISPLAY", &self.display)
            .output()
            .expect("cannot run xdotool");
        output
            .status
            .success()
            .then(|| String::from_utf8_lossy(&output.stdout).lines().next().unwrap_or_default().to_owned())
    }

    /// Waits for a window whose title matches, and presses keys in it.
    fn press(&self, title: &str, keys: &[&str]) {
        let window = wait_for(title, || self.xdotool(&["search", "--onlyvisible", "--name", title]));
        wait_for("the keyboard focus", || {
            self.xdotool(&["windowfocus", &window]);
            self.xdotool(&["getwindowfocus"]).filter(|focused| *focused == window)
        });
        self.xdotool(&[&["key"], keys].concat()).unwrap();
    }

    /// Presses the dump key, checks the file against the schema, and gives its turn and its text.
    fn dump(&self) -> (u32, String) {
        self.press("^ARES Player", &["d"]);
        let files = || fs::read_dir(self.folder.path()).unwrap().map(|entry| entry.unwrap().path());
        let dump = wait_for("a dump", || {
            files().find(|path| {
                path.to_string_lossy().ends_with(".dump.xml")
                    && path.metadata().is_ok_and(|file| file.len() > 0)
            })
        });
        let xmllint = |arguments: &[&str]| {
            let output =
                Command::new("xmllint").args(arguments).arg(&dump).output().expect("cannot run xmllint");
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            String::from_utf8(output.stdout).unwrap()
        };
        xmllint(&["--noout", "--schema", concat!(env!("CARGO_MANIFEST_DIR"), "/../schemas/dump.xsd")]);
        let found = (
            xmllint(&["--xpath", "string(/ares-dump/@turn)"]).trim().parse().unwrap(),
            fs::read_to_string(&dump).unwrap(),
        );
        fs::remove_file(dump).unwrap();
        found
    }

    /// Unpauses the Player, switches its view, and gives a dump from when the battle is under way.
    fn watch_and_dump(&self) -> String {
        assert_eq!(self.dump().0, 0, "the Player starts paused");
        self.press("^ARES Player", &["space", "v"]);
        wait_for("the battle to begin", || Some(self.dump().0).filter(|&turn| turn > 0));
        // By now the other view has been drawn, and the Player has lived through it.
        self.dump().1
    }
}

#[test]
fn under_cargo_f5_fights_the_first_sample_in_studios_own_executable() {
    let desktop = Desktop::new();
    fs::write(desktop.path("ares-player"), "a stale build").unwrap();
    let _studio = Family::start(desktop.studio().env("CARGO_PKG_NAME", "ares-studio"));
    desktop.press("^Samples - ARES Studio", &["F5"]);
    assert!(desktop.watch_and_dump().contains(r#"scenario="village""#));
    assert_eq!(desktop.program_of_the_player(), "ares-studio");
}

#[test]
fn installed_f5_hands_unsaved_edits_to_the_player_beside_it_which_outlives_studio() {
    let desktop = Desktop::new();
    desktop.install("ares-player");
    fs::write(desktop.path("бой 1.xml"), FIELD).unwrap();
    let mut studio = Family::start(desktop.studio().env_remove("CARGO_PKG_NAME").arg("бой 1.xml"));
    desktop.press("1.xml - ARES Studio", &["ctrl+a"]);
    // A key that comes in the same frame as the selection finds nothing to move.
    wait_for("the edit", || {
        desktop.press("ARES Studio", &["Down"]);
        desktop.xdotool(&["search", "--name", r"^\*"])
    });
    desktop.press("ARES Studio", &["F5"]);
    assert_eq!(desktop.program_of_the_player(), "ares-player");
    studio.0.kill().unwrap();
    studio.0.wait().unwrap();
    let dump = desktop.watch_and_dump();
    assert!(dump.contains(r#"id="anna" x="6" y="#) && !dump.contains(r#"id="anna" x="6" y="6""#));
    assert_eq!(fs::read_to_string(desktop.path("бой 1.xml")).unwrap(), FIELD);
}

#[test]
fn a_click_on_a_result_of_the_bench_hands_that_battle_to_the_player() {
    let desktop = Desktop::new();
    let recorder = "#!/bin/sh\n(echo \"$2\"; cat \"$1\") > $$ && mv $$ handed";
    fs::write(desktop.path("ares-player"), recorder).unwrap();
    fs::set_permissions(desktop.path("ares-player"), fs::Permissions::from_mode(0o755)).unwrap();
    fs::write(desktop.path("game.xml"), FIELD).unwrap();
    let _studio = Family::start(desktop.studio().env_remove("CARGO_PKG_NAME").arg("game.xml"));
    desktop.press("game.xml - ARES Studio", &["F6"]);
    let mut down_the_plot = (200..400).step_by(40).cycle().map(|y| y.to_string());
    let handed = wait_for("a battle", || {
        desktop.xdotool(&["mousemove", "760", &down_the_plot.next()?, "sleep", "0.2", "click", "1"]);
        fs::read_to_string(desktop.path("handed")).ok()
    });
    for part in ["--seed=", r#"id="bench-duel""#, r#"tactics="rush""#, r#"defend-formation="pair""#] {
        assert!(handed.contains(part), "no {part} in {handed}");
    }
}

#[test]
fn with_no_display_studio_says_so_and_fails() {
    let home = TempDir::new().unwrap();
    let mut studio = Command::new(STUDIO);
    studio
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET")
        .env("XDG_DATA_HOME", home.path());
    let output = studio.output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("no display"));
}
