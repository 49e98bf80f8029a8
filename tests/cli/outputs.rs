//! Where outputs go, and what they must not destroy.
#![cfg(target_os = "linux")]

use std::{
    fs::{self, Permissions},
    os::unix::{
        fs::{MetadataExt, PermissionsExt, chown, symlink},
        process::CommandExt,
    },
    process::Command,
};

use crate::{
    batch::GAME,
    support::{Folder, Outcome},
};

/// Each command that writes a file, lacking only its name, and how that file starts.
const WRITERS: [(&str, &str); 6] = [
    ("run game.xml --turns 9 --dump", "<?xml"),
    ("run game.xml --turns 9 --track", "turn,id"),
    ("run game.xml --turns 9 --events", "{\"id\""),
    ("generate --size 16 --out", "<?xml"),
    ("batch game.xml --seeds 0..3 --turns 9 --out", "seed,"),
    ("summary rows.csv --plot", "<svg"),
];

fn folder() -> Folder {
    let folder = Folder::with("game.xml", GAME);
    folder.player("batch game.xml --seeds 0..1 --turns 1 --out rows.csv").succeeds();
    folder
}

#[test]
fn a_dash_is_standard_output_with_nothing_else_in_it() {
    let folder = folder();
    for (index, (writer, start)) in WRITERS.into_iter().enumerate() {
        folder.player(&format!("{writer} out{index}")).succeeds();
        let printed = folder.player(&format!("{writer} -")).succeeds().stdout;
        assert!(printed.contains(start) && printed == folder.read(&format!("out{index}")), "{writer}");
    }
    assert!(!folder.path("-").exists());
    folder.player("run game.xml --turns 1 --json --track -").exits(0, &["\"hash\""]);
    folder
        .player("run game.xml --events - --track /dev/stdout")
        .fails_saying(&["both go to standard output"]);
}

#[test]
fn an_output_that_the_shell_has_opened_is_added_to() {
    let folder = folder();
    for (writer, start) in WRITERS {
        for redirection in ["- >>", "/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/3 3>>"] {
            folder.write("log", "yesterday\n");
            folder.shell(&format!("\"$ARES\" {writer} {redirection} log")).succeeds();
            let log = folder.read("log");
            assert!(log.starts_with("yesterday\n") && log.contains(start), "{writer} {redirection}: {log}");
        }
    }
    folder.shell("\"$ARES\" run game.xml --turns 1 --track /dev/stdout > log").succeeds();
    assert!(folder.read("log").starts_with("turn,id") && folder.read("log").contains("Stopped (turn 1)"));
}

#[test]
fn a_file_is_known_by_any_of_its_names() {
    let folder = folder();
    fs::hard_link(folder.path("game.xml"), folder.path("twin")).unwrap();
    for writer in
        ["run game.xml --track", "run game.xml --events", "batch game.xml --seeds 0..1 --force --out"]
    {
        folder.player(&format!("{writer} twin")).fails_saying(&["the game file"]);
    }
    assert_eq!(folder.read("game.xml"), GAME);

    fs::create_dir(folder.path("sub")).unwrap();
    symlink("a", folder.path("pointer")).unwrap();
    symlink(".", folder.path("here")).unwrap();
    for alias in ["sub/../a", "pointer", "here/a"] {
        folder.player(&format!("run game.xml --dump a --track {alias}")).fails_saying(&["which is --dump"]);
    }
    assert!(!folder.path("a").exists());
    folder.player("run game.xml --turns 1 --events /dev/null --track /dev/null").succeeds();
}

#[test]
fn an_output_that_cannot_be_written_is_found_before_the_battle_or_does_not_cost_its_result() {
    let folder = folder();
    folder.write("kept", "mine");
    folder.write("locked", "mine");
    fs::set_permissions(folder.path("locked"), Permissions::from_mode(0o444)).unwrap();
    for dump in ["locked", "/proc/dump.xml", "kept/dump.xml", &"long".repeat(99)] {
        let outcome = folder.player(&format!("run game.xml --track kept --dump {dump}"));
        assert_eq!(outcome.fails_saying(&["cannot write"]).stdout, "");
        assert_eq!(folder.read("kept"), "mine");
    }
    let outcome = folder.player("run game.xml --turns 5 --dump /dev/full").fails_saying(&["/dev/full"]);
    assert!(outcome.stdout.contains("Stopped (turn 5)"));
}

#[test]
fn saving_respects_who_may_write_a_file_and_keeps_its_owner_and_group() {
    const TEAM: u32 = 4000;
    const OWNER: u32 = 4001;
    const COLLEAGUE: u32 = 4002;
    let folder = Folder::with("theirs.xml", "theirs");
    let file = folder.path("theirs.xml");
    let is_root = fs::metadata(&file).unwrap().uid() == 0;
    // Root may write anything, so it stands aside. The build's folder may be closed to others.
    fs::set_permissions(folder.path(""), Permissions::from_mode(0o777)).unwrap();
    assert!(folder.shell("cp \"$ARES\" player && chmod 755 player").stderr.is_empty());
    let save = |mode: u32| {
        fs::set_permissions(&file, Permissions::from_mode(mode)).unwrap();
        let mut player = Command::new(folder.path("player"));
        player.args(["generate", "--size", "16", "--out"]).arg(&file).current_dir(folder.path(""));
        if is_root {
            chown(&file, Some(OWNER), Some(TEAM)).unwrap();
            player.uid(COLLEAGUE).gid(if mode & 0o002 == 0 { TEAM } else { COLLEAGUE });
        }
        Outcome::of(&mut player)
    };
    save(if is_root { 0o644 } else { 0o464 }).fails_saying(&["cannot write", "ermission denied"]);
    assert_eq!(folder.read("theirs.xml"), "theirs");

    let (before, fresh) = (fs::metadata(&file).unwrap(), folder.player("generate --size 16 --out -").stdout);
    for (mode, old) in [(0o660, "short".to_owned()), (0o666, "long".repeat(99_999))] {
        fs::set_permissions(&file, Permissions::from_mode(0o600)).unwrap();
        folder.write("theirs.xml", old);
        save(mode).succeeds();
        let after = fs::metadata(&file).unwrap();
        assert_eq!([after.uid(), after.gid(), after.mode() & 0o777], [before.uid(), before.gid(), mode]);
        assert!(folder.read("theirs.xml") == fresh);
    }
}
