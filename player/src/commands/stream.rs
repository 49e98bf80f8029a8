//! Outputs that are no file to be replaced: standard output, pipes and devices.

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
};

use same_file::Handle;

/// Whether an output is named `-`, which asks for standard output with nothing else in it.
pub fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether an output is standard output, by any name.
pub fn is_standard_output(path: &Path) -> bool {
    is_dash(path) || is_descriptor(path, "/dev/stdout", 1) || is_file_of(path, Handle::stdout())
}

fn is_standard_error(path: &Path) -> bool {
    is_descriptor(path, "/dev/stderr", 2) || is_file_of(path, Handle::stderr())
}

/// Where the files that a shell has opened for the process go by their numbers.
const DESCRIPTORS: [&str; 2] = ["/dev/fd", "/proc/self/fd"];

fn is_descriptor(path: &Path, name: &str, number: u8) -> bool {
    path == Path::new(name)
        || DESCRIPTORS.iter().any(|folder| path == Path::new(folder).join(number.to_string()))
}

fn is_file_of(path: &Path, stream: io::Result<Handle>) -> bool {
    // To open a pipe only to look at it would hang, or end its reader.
    path.is_file() && stream.is_ok_and(|stream| Handle::from_path(path).is_ok_and(|file| file == stream))
}

/// Whether an output is a [`Stream`].
pub fn is_stream(path: &Path) -> bool {
    is_standard_output(path)
        || is_standard_error(path)
        || DESCRIPTORS.iter().any(|folder| path.starts_with(folder))
        || path.exists() && !path.is_file()
}

/// What is written to it follows what is there. A reader that stops early, such as `head`, is no failure.
pub struct Stream {
    to: Box<dyn Write + Send>,
    is_abandoned: bool,
}

impl Stream {
    /// A path that is no stream is emptied, and then written as one.
    pub fn open(path: &Path) -> io::Result<Stream> {
        let to: Box<dyn Write + Send> = if is_standard_output(path) {
            Box::new(io::stdout())
        } else if is_standard_error(path) {
            Box::new(io::stderr())
        } else if is_stream(path) {
            Box::new(File::options().append(true).open(path)?)
        } else {
            Box::new(File::create(path)?)
        };
        Ok(Stream { to, is_abandoned: false })
    }

    /// Whether its reader has gone.
    pub fn is_abandoned(&self) -> bool {
        self.is_abandoned
    }

    fn unless_abandoned<T>(
        &mut self,
        instead: T,
        act: impl FnOnce(&mut dyn Write) -> io::Result<T>,
    ) -> io::Result<T> {
        if !self.is_abandoned {
            match act(&mut self.to) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.is_abandoned = true,
                outcome => return outcome,
            }
        }
        Ok(instead)
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unless_abandoned(bytes.len(), |to| to.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unless_abandoned((), |to| to.flush())
    }
}
