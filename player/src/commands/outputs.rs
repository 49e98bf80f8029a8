//! Writes a command's outputs, and finds out before the work what would fail or do harm then.

use std::{
    fmt::Display,
    fs::File,
    io::{self, BufWriter, Write},
    path::Path,
};

use anyhow::{Context, bail, ensure};
use ares_model::{check_saving, resolve_path, save_whole};

use super::stream::{Stream, is_dash, is_standard_output, is_stream};
use crate::console;

/// An output must be one that [`save`] can write, and may not take the place of a file that the command `needs`.
/// Each of those comes with what to call it.
pub(super) fn check<'a>(
    flag: &str,
    output: &Path,
    needs: impl IntoIterator<Item = (&'a str, &'a Path)>,
) -> anyhow::Result<()> {
    check_place(flag, output, needs)?;
    if !is_stream(output) {
        check_saving(output)?;
    }
    Ok(())
}

/// As [`check`], for a file that is not replaced but emptied, and then grows.
pub(super) fn check_log<'a>(
    flag: &str,
    output: &Path,
    needs: impl IntoIterator<Item = (&'a str, &'a Path)>,
) -> anyhow::Result<()> {
    if is_stream(output) || !output.is_file() {
        return check(flag, output, needs);
    }
    check_place(flag, output, needs)?;
    File::options().write(true).open(output).with_context(|| cannot_write(output))?;
    Ok(())
}

fn check_place<'a>(
    flag: &str,
    output: &Path,
    needs: impl IntoIterator<Item = (&'a str, &'a Path)>,
) -> anyhow::Result<()> {
    let name = output.display();
    if !is_dash(output) {
        ensure!(!output.is_dir(), "cannot write {name}: it is a folder");
        let names_a_folder = output.to_string_lossy().ends_with(std::path::is_separator);
        ensure!(
            !names_a_folder,
            "cannot write {name}: that is the name of a folder; add a file's name to it"
        );
        let has_no_folder = resolve_path(output).is_err_and(|error| error.kind() == io::ErrorKind::NotFound);
        ensure!(is_stream(output) || !has_no_folder, "cannot write {name}: there is no such folder");
    }
    for (rival, other) in needs {
        if is_dash(output) || is_dash(other) {
            let is_shared = is_standard_output(output) && is_standard_output(other);
            ensure!(
                !is_shared,
                "{flag} and {rival} cannot both go to standard output; give one of them a file"
            );
        } else if is_one_file(output, other) {
            bail!("{flag} would replace {name}, which is {rival}; choose another name");
        }
    }
    Ok(())
}

/// By whatever links and spellings. A device, such as `/dev/null`, is no file.
fn is_one_file(one: &Path, other: &Path) -> bool {
    if one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false) {
        return true;
    }
    let is_device = one.exists() && !one.is_file();
    !is_device && resolve_path(one).is_ok_and(|one| resolve_path(other).is_ok_and(|other| one == other))
}

/// Writes a file whole or not at all, or adds to a stream.
pub(super) fn save(
    output: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    if !is_stream(output) {
        return Ok(save_whole(output, write)?);
    }
    let pour = || {
        let mut stream = BufWriter::with_capacity(1 << 16, Stream::open(output)?);
        write(&mut stream)?;
        stream.flush()
    };
    pour().with_context(|| cannot_write(output))
}

/// Prints a command's result. It goes to standard error if one of the `outputs` has standard output to itself.
pub(super) fn tell<'a>(
    result: impl Display,
    outputs: impl IntoIterator<Item = &'a Path>,
) -> anyhow::Result<()> {
    if outputs.into_iter().any(is_dash) {
        console::note(result);
        return Ok(());
    }
    console::result(result)
}

/// How a message names an output.
pub(super) fn name(output: &Path) -> String {
    if is_dash(output) { "standard output".to_owned() } else { output.display().to_string() }
}

pub(super) fn cannot_write(output: &Path) -> String {
    format!("cannot write {}", name(output))
}
