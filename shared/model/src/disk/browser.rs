//! Files in memory. The page puts there what the user has picked or dropped, and is told of each that is saved.

use std::{
    cell::{Cell, RefCell},
    io::{self, Cursor, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use super::SaveError;

pub type File = Cursor<Arc<[u8]>>;
type Saver = fn(&Path, &[u8]) -> io::Result<()>;

thread_local! {
    /// The latest last.
    static FILES: RefCell<Vec<(PathBuf, Arc<[u8]>)>> = RefCell::default();
    static SAVER: Cell<Saver> = Cell::new(|path, bytes| {
        put(path, bytes);
        Ok(())
    });
}

pub fn put(path: &Path, bytes: &[u8]) {
    remove(path);
    FILES.with_borrow_mut(|files| files.push((path.to_owned(), bytes.into())));
}

pub fn remove(path: &Path) {
    FILES.with_borrow_mut(|files| files.retain(|(other, _)| other != path));
}

/// Has this do the saving. Only what it `put`s can be read again.
pub fn save_by(saver: Saver) {
    SAVER.set(saver);
}

/// A browser tells no folders, so a file that another names is found by its name alone.
pub fn open(path: &Path) -> io::Result<(File, u64)> {
    let find =
        |wanted: &Path| FILES.with_borrow(|files| Some(files.iter().find(|(it, _)| it == wanted)?.1.clone()));
    let bytes = find(path).or_else(|| find(path.file_name()?.as_ref()));
    let missing =
        || io::Error::new(io::ErrorKind::NotFound, "it was not among the files that were chosen or dropped");
    bytes.map(|bytes| (Cursor::new(bytes.clone()), bytes.len() as u64)).ok_or_else(missing)
}

/// The files in a folder or below it, the latest first.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    FILES.with_borrow(|files| {
        files.iter().rev().map(|(it, _)| it).filter(|it| it.starts_with(folder)).cloned().collect()
    })
}

pub fn exists(path: &Path) -> bool {
    FILES.with_borrow(|files| files.iter().any(|(it, _)| it == path))
}

pub fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn save_whole(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), SaveError> {
    let mut bytes = Vec::new();
    write(&mut bytes)
        .and_then(|()| SAVER.get()(path, &bytes))
        .map_err(|cause| SaveError { path: path.to_owned(), cause })
}
