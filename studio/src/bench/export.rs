//! Saves the results as `batch` would, beside the game file that they were fought on.

use std::{io, path::Path};

use anyhow::Result;
use ares_lab::RowWriter;
use ares_model::{disk, save_whole};

use super::{question::Grounds, run::Record};

/// Says what it has written.
pub fn write(record: &Record, path: &Path) -> Result<String> {
    let save = |game: &str| {
        let writer = RowWriter::new(&record.experiment, Path::new(game));
        save_whole(path, |file| writer.write_all(&record.results(), file))
    };
    let Grounds::File(document) = &record.question.grounds else {
        save("")?;
        return Ok(format!("Exported {}.", path.display()));
    };
    let (xml, stem) = (document.to_xml(), path.file_stem().unwrap_or_default().display());
    // The user was asked about the CSV alone, so the game file takes the place of no other.
    let is_free = |name: &String| {
        let game = path.with_file_name(name);
        !disk::exists(&game)
            || disk::open(&game).and_then(|(file, _)| io::read_to_string(file)).is_ok_and(|old| old == xml)
    };
    let mut numbered = (2..).map(|number| format!("{stem}.game-{number}.xml"));
    let first = Some(format!("{stem}.game.xml")).filter(is_free);
    let game = first.or_else(|| numbered.find(is_free)).unwrap_or_default();
    save_whole(&path.with_file_name(&game), |file| file.write_all(xml.as_bytes()))?;
    save(&game)?;
    Ok(format!("Exported {}, and beside it {game}, on which its battles were fought.", path.display()))
}
