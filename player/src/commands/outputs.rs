//! Finds out before the work what would fail or do harm when its result is written.

use std::{fs, path::Path};

use anyhow::{bail, ensure};

/// An output must have a folder to go into, and may not take the place of a file that the command `needs`.
/// Each of those comes with what to call it.
pub(super) fn check<'a>(
    flag: &str,
    output: &Path,
    needs: impl IntoIterator<Item = (&'a str, &'a Path)>,
) -> anyhow::Result<()> {
    let name = output.display();
    ensure!(!output.is_dir(), "cannot write {name}: it is a folder");
    let is_device = output.exists() && !output.is_file();
    if is_device {
        return Ok(());
    }
    let identity = |path: &Path| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
    let place = identity(output);
    let has_folder = place.as_deref().and_then(Path::parent).is_some_and(Path::is_dir);
    ensure!(has_folder, "cannot write {name}: there is no such folder");
    if let Some((rival, _)) = needs.into_iter().find(|(_, other)| identity(other) == place) {
        bail!("{flag} would replace {name}, which is {rival}; choose another name");
    }
    Ok(())
}
