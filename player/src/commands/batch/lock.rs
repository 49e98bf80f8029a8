//! Keeps two batches from writing one file.

use std::{
    ffi::OsString,
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use ares_model::resolve_path;
use same_file::Handle;

use crate::console;

/// It is held on `.NAME.lock` beside the results, for their own file is replaced when its rows are put in order.
/// The system lets go of it when the process ends, so a lock file that a killed batch has left is in nobody's way.
pub struct Lock {
    path: PathBuf,
    _held: Handle,
}

impl Lock {
    pub fn take(results: &Path) -> anyhow::Result<Lock> {
        let cannot_lock = || format!("cannot lock {}", results.display());
        let path = lock_file(results).with_context(cannot_lock)?;
        loop {
            // Another user's lock file may be one that this user can only read.
            let file = File::options()
                .append(true)
                .create(true)
                .open(&path)
                .or_else(|error| File::open(&path).or(Err(error)));
            let file = file.with_context(cannot_lock)?;
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => bail!(
                    "another batch is writing {}; wait for it to end, or choose another --out",
                    results.display()
                ),
                // Some clusters' file systems have no locks, and a batch must still run there.
                Err(TryLockError::Error(cause)) => {
                    console::note(format_args!("warning: {}: {cause}", cannot_lock()))
                }
                Ok(()) => {}
            }
            // A batch that was just ending may have removed the file in between.
            let held = Handle::from_file(file).with_context(cannot_lock)?;
            match Handle::from_path(&path) {
                Ok(named) if named == held => return Ok(Lock { path, _held: held }),
                Err(error) if error.kind() != io::ErrorKind::NotFound => {
                    return Err(error).with_context(cannot_lock);
                }
                _ => {}
            }
        }
    }
}

fn lock_file(results: &Path) -> io::Result<PathBuf> {
    let results = resolve_path(results)?;
    let mut name = OsString::from(".");
    name.push(results.file_name().unwrap_or_default());
    name.push(".lock");
    Ok(results.with_file_name(name))
}

impl Drop for Lock {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}
