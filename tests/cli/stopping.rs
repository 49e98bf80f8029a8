//! A batch that is stopped, or meets another.
#![cfg(target_os = "linux")]

use std::{
    fs,
    os::unix::process::ExitStatusExt,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use crate::support::Folder;

/// With one army a battle ends only at its turn limit: that of `long` is far off.
const GAME: &str = r#"<ares version="1">
  <scenario id="long" width="9" height="1" turn-limit="100000000">
    <army side="red"><captain id="r" x="0" y="0"><order kind="patrol" x="8" y="0"/></captain></army>
  </scenario>
  <scenario id="short" width="9" height="1" turn-limit="3"><army side="red"><captain id="r" x="0" y="0"/></army></scenario>
</ares>"#;

const ENDLESS: &str = "batch game.xml --scenario short --seeds 0..1000000000 --out a.csv";

/// A batch that is killed when the test ends.
struct Running(Child);

impl Running {
    /// `signals` is a flag of `env`, which says how they are treated at the start.
    fn start(folder: &Folder, signals: &str, arguments: &str) -> Running {
        let (player, mut env) = (folder.command(arguments), Command::new("env"));
        env.arg(signals).arg(player.get_program()).args(player.get_args()).current_dir(folder.path(""));
        let mut running = Running(env.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
        running.wait_for_rows(folder, 1);
        running
    }

    fn wait_for_rows(&mut self, folder: &Folder, wanted: usize) {
        while rows(folder) < wanted {
            assert_eq!(self.0.try_wait().unwrap(), None);
            thread::sleep(Duration::from_millis(2));
        }
    }

    fn send(&self, folder: &Folder, signal: &str) {
        folder.shell(&format!("kill -{signal} {}", self.0.id())).succeeds();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn rows(folder: &Folder) -> usize {
    fs::read_to_string(folder.path("a.csv")).unwrap_or_default().matches('\n').count().saturating_sub(1)
}

#[test]
fn a_second_batch_on_the_same_file_is_refused_until_the_first_is_gone() {
    let folder = Folder::with("game.xml", GAME);
    let mut first = Running::start(&folder, "--default-signal", ENDLESS);
    std::os::unix::fs::symlink("a.csv", folder.path("link.csv")).unwrap();
    let second = "batch game.xml --scenario short --seeds 0..2 --out";
    for out in ["a.csv --resume", "a.csv --force", "link.csv --resume"] {
        folder.player(&format!("{second} {out}")).fails_saying(&["another batch is writing"]);
    }
    first.wait_for_rows(&folder, rows(&folder) + 5);
    drop(first);
    folder.player(&format!("{second} a.csv --resume")).succeeds();
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3, "the lock file is left");
}

#[test]
fn a_finished_battle_is_written_while_a_longer_one_before_it_goes_on() {
    let folder = Folder::with("game.xml", GAME);
    let batch = "batch game.xml --vary scenario=long,short --seeds 0..1 --threads 2 --out a.csv";
    drop(Running::start(&folder, "--default-signal", batch));
    assert!(rows(&folder) == 1 && folder.read("a.csv").contains("\n0,short,"));
}

#[test]
fn a_batch_that_is_told_to_stop_orders_its_rows_and_ends_by_the_signal() {
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let folder = Folder::with("game.xml", GAME);
        let mut batch = Running::start(&folder, "--default-signal", ENDLESS);
        batch.wait_for_rows(&folder, 200);
        batch.send(&folder, name);
        assert_eq!(batch.0.wait().unwrap().signal(), Some(number));
        let csv = folder.read("a.csv");
        assert!(
            csv.lines().skip(1).map(|row| row.split(',').next().unwrap().parse::<u64>().unwrap()).is_sorted()
        );
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2, "the lock file is left");
    }
}

#[test]
fn a_batch_under_nohup_or_in_a_scripts_background_goes_on() {
    let folder = Folder::with("game.xml", GAME);
    let mut batch = Running::start(&folder, "--ignore-signal=HUP,INT", ENDLESS);
    batch.send(&folder, "HUP");
    batch.send(&folder, "INT");
    batch.wait_for_rows(&folder, rows(&folder) + 300);
}
