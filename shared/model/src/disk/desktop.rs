//! Real files.

pub use std::fs::File;
use std::{
    fs::{self, Metadata},
    io::{self, BufWriter, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

use super::SaveError;

/// With its length, which is 0 for a pipe.
pub fn open(path: &Path) -> io::Result<(File, u64)> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    Ok((file, length))
}

/// The files in a folder, the latest first.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> =
        entries.filter_map(|it| Some((it.metadata().ok()?.modified().ok()?, it.path()))).collect();
    files.sort();
    files.into_iter().rev().map(|(_, path)| path).collect()
}

pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn make_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

/// Writes a file whole or not at all. A symbolic link is followed, and a pipe or a device is written to as it is.
/// A file that is there must be one that this user may write, and keeps its owner, its group and its permissions.
///
/// On Linux the new file has no name until it is complete, so even a process that is killed leaves nothing behind.
pub fn save_whole(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), SaveError> {
    let buffered = |file: &mut dyn Write| {
        let mut buffer = BufWriter::new(file);
        write(&mut buffer)?;
        buffer.flush()
    };
    let save = || {
        if is_device(path) {
            return buffered(&mut File::create(path)?);
        }
        let mut replacement = Replacement::begin(path)?;
        buffered(&mut replacement.new)?;
        replacement.finish()
    };
    save().map_err(|cause| SaveError { path: path.to_owned(), cause })
}

/// Finds out, before long work, whether [`save_whole`] would be refused. It changes nothing.
pub fn check_saving(path: &Path) -> Result<(), SaveError> {
    if is_device(path) {
        return Ok(());
    }
    let trial = Replacement::begin(path).and_then(|replacement| replacement.new.discard());
    trial.map_err(|cause| SaveError { path: path.to_owned(), cause })
}

/// The one spelling of the file that writing to a path would make or change: absolute, and with links followed.
pub fn resolve_path(path: &Path) -> io::Result<PathBuf> {
    match fs::canonicalize(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let path = std::path::absolute(path)?;
            let (folder, name) = path.parent().zip(path.file_name()).ok_or(error)?;
            let folder = fs::canonicalize(folder)?;
            // Links that go round in a circle give another error than `NotFound`, so this ends.
            match fs::read_link(folder.join(name)) {
                Ok(target) => resolve_path(&folder.join(target)),
                Err(_) => Ok(folder.join(name)),
            }
        }
        resolved => resolved,
    }
}

fn is_device(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|existing| !existing.is_file())
}

/// A file that is being written beside the one whose place it is to take.
struct Replacement {
    new: AtomicWriteFile,
    old: Option<File>,
}

impl Replacement {
    fn begin(path: &Path) -> io::Result<Replacement> {
        let path = resolve_path(path)?;
        let old = match fs::metadata(&path) {
            Ok(old) if old.permissions().readonly() => {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
            }
            // A rename asks only the folder for leave, so the file is asked here.
            Ok(_) => Some(File::options().write(true).open(&path)?),
            Err(_) => None,
        };
        Ok(Replacement { new: AtomicWriteFile::options().read(true).open(path)?, old })
    }

    fn finish(mut self) -> io::Result<()> {
        match &mut self.old {
            // Only root can give a file away, so the old one has to stay.
            Some(old) if owners(&old.metadata()?) != owners(&self.new.metadata()?) => {
                overwrite(old, self.new.as_file_mut())?;
                self.new.discard()
            }
            _ => {
                drop(self.old);
                self.new.commit()
            }
        }
    }
}

/// The user and the group that a file belongs to.
#[cfg(unix)]
fn owners(file: &Metadata) -> Option<[u32; 2]> {
    use std::os::unix::fs::MetadataExt;
    Some([file.uid(), file.gid()])
}

#[cfg(not(unix))]
fn owners(_: &Metadata) -> Option<[u32; 2]> {
    None
}

/// Gives a file the contents of another. It grows first, so that a full disk shows while its own are still there.
fn overwrite(old: &mut File, new: &mut File) -> io::Result<()> {
    let (old_length, new_length) = (old.metadata()?.len(), new.metadata()?.len());
    let mut copy = |start: u64, bytes: u64, to: &mut File| {
        new.seek(SeekFrom::Start(start))?;
        to.seek(SeekFrom::Start(start))?;
        io::copy(&mut Read::take(&mut *new, bytes), to)?;
        to.sync_data()
    };
    if let Err(error) = copy(old_length, new_length.saturating_sub(old_length), old) {
        old.set_len(old_length)?;
        return Err(error);
    }
    copy(0, old_length.min(new_length), old)?;
    old.set_len(new_length)
}
