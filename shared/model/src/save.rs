use std::{
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

/// A file could not be written. What was there before is untouched.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct SaveError {
    path: PathBuf,
    cause: io::Error,
}

/// Writes a file whole or not at all. A symbolic link is followed, and a pipe or a device is written to as it is.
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
    let save = || match fs::metadata(path) {
        Ok(existing) if !existing.is_file() => buffered(&mut fs::File::create(path)?),
        Ok(existing) if existing.permissions().readonly() => {
            Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"))
        }
        existing => {
            let target = match (existing, fs::read_link(path)) {
                (Ok(_), _) => fs::canonicalize(path)?,
                (Err(_), Ok(absent)) => path.with_file_name("").join(absent),
                _ => path.to_owned(),
            };
            let mut file = AtomicWriteFile::open(target)?;
            buffered(&mut file)?;
            file.commit()
        }
    };
    save().map_err(|cause| SaveError { path: path.to_owned(), cause })
}
