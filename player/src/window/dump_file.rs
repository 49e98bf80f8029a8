//! Gives each dump or debrief a file of its own.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::Context;
use ares_model::{Turn, disk, save_whole};

/// Writes `SCENARIO-turn-N.ENDING` in a folder, or if that is taken `SCENARIO-turn-N-2.ENDING` and so on.
pub fn write_fresh(
    folder: &Path,
    scenario: &str,
    turn: Turn,
    ending: &str,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<PathBuf> {
    // An id may be longer than a file's name can be.
    let scenario: String = scenario.chars().take(48).collect();
    let name = |copy: u32| match copy {
        1 => folder.join(format!("{scenario}-turn-{turn}.{ending}")),
        _ => folder.join(format!("{scenario}-turn-{turn}-{copy}.{ending}")),
    };
    let path = (1..u32::MAX).map(name).find(|path| !disk::exists(path)).context("no name is free")?;
    save_whole(&path, write)?;
    Ok(path)
}

#[cfg(test)]
mod tests {
    use std::{fs, io::ErrorKind};

    use super::*;

    #[test]
    fn a_second_dump_of_a_turn_leaves_the_first_alone() {
        let folder = tempfile::tempdir().unwrap();
        let dump = |text: &'static str| {
            write_fresh(folder.path(), "ford", Turn(7), "dump.xml", |out| out.write_all(text.as_bytes()))
        };
        let (first, second) = (dump("first").unwrap(), dump("second").unwrap());
        assert!(first.ends_with("ford-turn-7.dump.xml") && second.ends_with("ford-turn-7-2.dump.xml"));
        assert_eq!(fs::read_to_string(first).unwrap(), "first");
        assert_eq!(fs::read_to_string(second).unwrap(), "second");
    }

    #[test]
    fn a_failed_dump_leaves_no_file() {
        let folder = tempfile::tempdir().unwrap();
        assert!(
            write_fresh(folder.path(), "ford", Turn(7), "dump.xml", |_| Err(ErrorKind::StorageFull.into()))
                .is_err()
        );
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
