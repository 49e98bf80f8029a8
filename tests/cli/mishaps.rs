//! A full disk, a closed pipe, Ctrl-C and input past a limit.
#![cfg(target_os = "linux")]

use std::{
    fs::{self, File},
    io::Read,
    os::unix::process::ExitStatusExt,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use ares_model::limits;
use ares_player::SAMPLES;

use crate::support::{Folder, Outcome};

const OLD: &str = "what was there before";

/// Each command that writes a game file or a dump, lacking only the file's name.
const WRITERS: [&str; 3] =
    ["run game.xml --turns 1 --dump", "generate --size 300 --out", "import field.map --out"];

fn workplace() -> Folder {
    let folder = Folder::with("game.xml", SAMPLES);
    let row = ".@".repeat(250) + "\n";
    folder.write("field.map", format!("type octile\nheight 500\nwidth 500\nmap\n{}", row.repeat(500)));
    folder.write("old.xml", OLD);
    folder
}

#[track_caller]
fn assert_untouched(folder: &Folder) {
    let mut names: Vec<_> =
        fs::read_dir(folder.path("")).unwrap().map(|file| file.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["field.map", "game.xml", "old.xml"]);
    assert!(folder.read("old.xml") == OLD);
}

/// The Player under a shell's limits.
fn limited(folder: &Folder, limits: &str, arguments: &str) -> Outcome {
    let player = folder.command(arguments);
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("{limits}; exec \"$@\"")).arg("sh").arg(player.get_program());
    Outcome::of(shell.args(player.get_args()).current_dir(folder.path("")))
}

#[test]
fn a_disk_that_fills_up_keeps_the_old_file_and_gains_no_other() {
    let folder = workplace();
    for writer in WRITERS {
        for out in ["old.xml", "new.xml"] {
            limited(&folder, "trap '' XFSZ; ulimit -f 20", &format!("{writer} {out}"))
                .fails_saying(&["cannot write", out]);
        }
        folder.player(&format!("{writer} /dev/full")).fails_saying(&["cannot write /dev/full"]);
    }
    assert_untouched(&folder);
}

#[test]
fn a_log_or_a_result_that_cannot_be_written_is_a_failure() {
    let folder = workplace();
    for flag in ["--events", "--track"] {
        folder
            .player(&format!("run game.xml --turns 30 {flag} /dev/full --dump old.xml"))
            .fails_saying(&["/dev/full"]);
    }
    Outcome::of(folder.command("run game.xml --turns 1").stdout(File::create("/dev/full").unwrap()))
        .fails_saying(&["standard output"]);
    assert_untouched(&folder);
}

#[test]
fn a_reader_that_stops_midway_is_no_failure() {
    let folder = workplace();
    let endless = [
        "run game.xml --track",
        "run game.xml --events",
        "batch game.xml --scenario duel --turns 1 --seeds 0..1000000000 --out",
    ];
    for writer in WRITERS.into_iter().chain(endless) {
        let mut command = folder.command(&format!("{writer} /dev/stdout"));
        let mut player = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        player.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        let output = player.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(0), "{writer}");
        assert!(!String::from_utf8_lossy(&output.stderr).contains("error"), "{writer}");
    }
    assert_untouched(&folder);
}

#[test]
fn a_closed_standard_output_does_not_cost_the_dump() {
    let (folder, (reader, writer)) = (workplace(), std::io::pipe().unwrap());
    drop(reader);
    let mut command = folder.command("run game.xml --scenario duel --turns 1 --dump old.xml");
    Outcome::of(command.stdout(writer.try_clone().unwrap()).stderr(writer)).succeeds();
    folder.player("check old.xml").succeeds();
}

fn bytes_written(player: &Child) -> u64 {
    let counts = fs::read_to_string(format!("/proc/{}/io", player.id())).unwrap_or_default();
    counts.lines().find_map(|line| line.strip_prefix("wchar: ")?.parse().ok()).unwrap_or(0)
}

#[test]
fn ctrl_c_in_the_middle_of_a_dump_leaves_nothing_behind() {
    const INTERRUPT: i32 = 2;
    let folder = workplace();
    let grunts: String =
        (1..40_000).map(|n| format!(r#"<grunt id="g{n}" x="{}" y="{}"/>"#, n % 200, n / 200)).collect();
    let army = format!(r#"<army side="red"><captain id="c" x="0" y="0">{grunts}</captain></army>"#);
    folder.write(
        "game.xml",
        format!(r#"<ares version="1"><scenario id="s" width="200" height="200">{army}</scenario></ares>"#),
    );

    // A test that runs in a shell's background inherits deafness to Ctrl-C.
    let command = folder.command("run game.xml --turns 0 --dump old.xml");
    let mut hearing = Command::new("env");
    hearing.arg("--default-signal=INT").arg(command.get_program()).args(command.get_args());
    let mut player = hearing.current_dir(folder.path("")).spawn().unwrap();
    while bytes_written(&player) == 0 && player.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(1));
    }
    Outcome::of(Command::new("sh").arg("-c").arg(format!("kill -INT {}", player.id()))).succeeds();
    assert_eq!(player.wait().unwrap().signal(), Some(INTERRUPT));
    assert_untouched(&folder);
}

#[test]
fn input_past_a_limit_is_refused_by_name_within_a_gigabyte() {
    let folder = Folder::new();
    let refused = |arguments: &str, limit: &str| {
        _ = limited(&folder, "ulimit -v 1000000", arguments).fails_saying(&[limit])
    };
    let sparse = |name: &str, start: &str, bytes: u64| {
        folder.write(name, start);
        File::options().write(true).open(folder.path(name)).unwrap().set_len(bytes).unwrap();
    };
    for name in ["vast.xml", "vast.map", "vast.tmx", "vast.png"] {
        sparse(name, "", limits::FILE_BYTES + 1);
        refused(
            &if name == "vast.xml" { format!("run {name}") } else { format!("import {name} --out out.xml") },
            "256 MB",
        );
    }
    sparse("dump.xml", "<ares-dump version=\"1\">", (8 << 30) + 1);
    refused("run dump.xml", "8 GB");
    refused("diff dump.xml dump.xml", "8 GB");

    // Roads are spelled like the attributes for which a parser might make room.
    let rows = format!("<row>{}</row>", "=".repeat(4097)).repeat(4097);
    let scenario =
        format!(r#"<scenario id="s" width="4097" height="4097"><terrain>{rows}</terrain></scenario>"#);
    folder.write("wide.xml", format!(r#"<ares version="1">{scenario}</ares>"#));
    refused("run wide.xml", "4096");
    folder
        .write("crowd.xml", format!("<ares>{}", r#"<grunt a="" b="" c="" d=""/>"#.repeat(limits::UNITS + 1)));
    refused("run crowd.xml", "1000000 units");
    folder.write("cells.tmx", format!("<map>{}</map>", "<a/>".repeat(16_000_000)));
    refused("import cells.tmx --out out.xml", "XML nodes");
    refused("generate --size 4097 --out out.xml", "4096");
    assert!(!folder.path("out.xml").exists());
}
