//! Reads one file of rows, as a batch wrote it or as a spreadsheet saved it again.

use std::{fs::File, io::Read, path::Path};

use csv::StringRecord;

use super::{
    FileError,
    entry::Entry,
    header::{Header, is_header},
};

const MOST_BYTES: u64 = 1 << 30;

/// How far down the header may stand.
const TITLE_LINES: usize = 100;

/// The text of a file of results.
pub struct Sheet<'a> {
    path: &'a Path,
    pub text: String,
}

/// What a file held beside its rows.
#[derive(Default)]
pub struct Remarks {
    /// The last line, if it was cut short.
    pub torn_line: Option<u64>,
    /// Whether someone has added titles or columns.
    pub has_additions: bool,
    /// The first value that was put right, with its line.
    pub correction: Option<(u64, String)>,
    /// In how many rows one was.
    pub corrected_rows: usize,
}

impl Remarks {
    /// What the user should be told of the file at `path`.
    pub fn notes(&self, path: &Path) -> impl Iterator<Item = String> {
        let path = path.display();
        let torn =
            self.torn_line.map(|line| format!("{path}:{line}: the last row is cut short, and is left out"));
        let corrected = self.correction.as_ref().map(|(line, correction)| match self.corrected_rows {
            1 => format!("{path}:{line}: {correction}"),
            rows => format!("{path}:{line}: {correction} ({rows} rows are put right in this way)"),
        });
        corrected.into_iter().chain(torn)
    }
}

impl<'a> Sheet<'a> {
    pub fn open(path: &'a Path) -> Result<Sheet<'a>, FileError> {
        let unreadable = |cause| FileError::new(path, None, format!("cannot be read: {cause}"));
        let file = File::open(path).map_err(unreadable)?;
        let (size, mut bytes) = (file.metadata().map_err(unreadable)?.len(), Vec::new());
        if size > MOST_BYTES
            || file.take(MOST_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > MOST_BYTES
        {
            return Err(FileError::new(
                path,
                None,
                "it is past the limit of 1 GB; split the seeds among files",
            ));
        }
        let mut text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
        // Files that were joined end to end have a byte-order mark each, and the first may lack its last line break.
        if text.contains('\u{feff}') {
            text = text.replace("\n\u{feff}", "\n").replace('\u{feff}', "\n");
        }
        Ok(Sheet { path, text })
    }

    fn records(&self, delimiter: u8) -> impl Iterator<Item = StringRecord> {
        let mut reader = csv::ReaderBuilder::new();
        reader.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
        // Flexible records in a `str` cannot fail.
        reader.from_reader(self.text.as_bytes()).into_records().flatten()
    }

    /// Hands each row to `take`, which may refuse it with a reason.
    pub fn read(&self, mut take: impl FnMut(Entry) -> Result<(), String>) -> Result<Remarks, FileError> {
        let has_header = |&delimiter: &u8| self.records(delimiter).take(TITLE_LINES).any(|it| is_header(&it));
        let delimiter = b",;\t|".iter().copied().find(has_header).ok_or_else(|| {
            let reason = "it is not the CSV of a batch: no header names the columns `seed` and `winner`";
            FileError::new(self.path, None, reason)
        })?;
        let (mut remarks, mut header) = (Remarks::default(), None::<Header>);
        let mut records = self.records(delimiter).filter(|it| !it.iter().all(str::is_empty)).peekable();
        while let Some(record) = records.next() {
            let line = record.position().map(|at| self.line_at(at));
            let fault = |reason| FileError::new(self.path, line, reason);
            let may_be_torn = records.peek().is_none() && !self.text.ends_with(['\n', '\r']);
            match &header {
                // Files that were joined end to end have a header each.
                _ if is_header(&record) => header = Some(Header::of(&record).map_err(fault)?),
                None => remarks.has_additions = true,
                Some(header) if record.len() < header.needed && may_be_torn => remarks.torn_line = line,
                Some(header) => {
                    let mut entry = header.entry(&record, may_be_torn).map_err(fault)?;
                    remarks.has_additions |= header.has_additions(&record, &entry);
                    if let Some(correction) = entry.correction.take() {
                        remarks.corrected_rows += 1;
                        remarks.correction.get_or_insert((line.unwrap_or_default(), correction));
                    }
                    take(entry).map_err(fault)?;
                }
            }
        }
        Ok(remarks)
    }

    /// The reader's position is where the record before ended, which may be line breaks earlier.
    fn line_at(&self, position: &csv::Position) -> u64 {
        let breaks = self.text.bytes().skip(position.byte() as usize).take_while(|it| b"\r\n".contains(it));
        position.line() + breaks.filter(|&byte| byte == b'\n').count() as u64
    }
}
