//! Reads one file of rows, as a batch wrote it or as a spreadsheet saved it again.

use std::{fs::File, io::Read, path::Path};

use ares_model::{Side, Turn};
use csv::StringRecord;

use super::{COLUMNS, FileError, cell::unguarded};
use crate::{Row, Trial, plan::SCENARIO};

const MOST_BYTES: u64 = 1 << 30;

/// How far down the header may stand.
const TITLE_LINES: usize = 100;

/// The text of a file of results.
pub struct Sheet<'a> {
    path: &'a Path,
    pub text: String,
}

/// A row with what says which variation it is of. Its trial's `variation` is yet to be set.
pub struct Entry<'a> {
    pub keys: &'a [String],
    pub values: Vec<String>,
    pub setup: String,
    pub row: Row,
}

/// What a file held beside its rows.
#[derive(Default)]
pub struct Remarks {
    /// The last line, if it was cut short.
    pub torn_line: Option<u64>,
    /// Whether someone has added titles or columns.
    pub has_additions: bool,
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
        Ok(Sheet { path, text: encoding_rs::UTF_8.decode(&bytes).0.into_owned() })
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
                _ if is_header(&record) => {
                    remarks.has_additions |= header.insert(Header::of(&record).map_err(fault)?).has_additions;
                }
                None => remarks.has_additions = true,
                Some(header) if record.len() < header.needed && may_be_torn => remarks.torn_line = line,
                Some(header) => {
                    remarks.has_additions |= record.iter().skip(header.width).any(|cell| !cell.is_empty());
                    header.entry(&record).and_then(&mut take).map_err(fault)?;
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

fn column_name(cell: &str) -> String {
    cell.to_lowercase().replace([' ', '-'], "_")
}

fn is_header(record: &StringRecord) -> bool {
    ["seed", "winner"].iter().all(|name| record.iter().any(|cell| cell.eq_ignore_ascii_case(name)))
}

struct Header {
    width: usize,
    /// How many cells a row has if none that is read was cut short.
    needed: usize,
    /// The place of each column that is read.
    columns: Vec<(&'static str, usize)>,
    keys: Vec<String>,
    key_columns: Vec<usize>,
    has_additions: bool,
}

impl Header {
    fn of(record: &StringRecord) -> Result<Header, String> {
        let find = |name: &str| record.iter().position(|cell| column_name(cell) == name);
        let wanted = ["seed"].into_iter().chain(COLUMNS).filter(|&name| name != "watch");
        let columns = wanted
            .map(|name| Ok((name, find(name).ok_or_else(|| format!("the column `{name}` is missing"))?)))
            .collect::<Result<Vec<_>, String>>()?;
        let is_key = |cell: &str| cell == SCENARIO || (cell.contains('.') && !cell.contains(' '));
        let keyed = record.iter().enumerate().filter(|(_, cell)| is_key(cell));
        let (key_columns, keys): (Vec<_>, Vec<_>) = keyed.map(|(at, cell)| (at, unguarded(cell))).unzip();
        let last_read =
            columns.iter().map(|&(_, at)| at).chain(key_columns.iter().copied()).max().unwrap_or(0);
        let known = columns.len() + keys.len() + usize::from(find("watch").is_some());
        Ok(Header {
            width: record.len(),
            needed: record.len().min(last_read + 2),
            columns,
            keys,
            key_columns,
            has_additions: known < record.len(),
        })
    }

    fn entry(&self, record: &StringRecord) -> Result<Entry<'_>, String> {
        let text = |name: &str| {
            let at = self.columns.iter().find(|(known, _)| *known == name).map(|&(_, at)| at);
            at.and_then(|at| record.get(at)).ok_or_else(|| format!("the row ends before its `{name}`"))
        };
        let wrong = |name: &str, wanted: &str| {
            let found: String = text(name).unwrap_or_default().chars().take(40).collect();
            format!("`{name}` is `{found}`, and should be {wanted}")
        };
        let not_whole = |name: &str| wrong(name, "a whole number in digits alone");
        let count =
            |name: &str| whole(text(name)?).and_then(|it| it.try_into().ok()).ok_or_else(|| not_whole(name));
        let word = |name: &str| Ok::<_, String>(unguarded(text(name)?).to_lowercase());

        let seed = whole(text("seed")?).ok_or_else(|| not_whole("seed"))?;
        let swapped = match word("swapped")?.as_str() {
            "yes" => true,
            "no" => false,
            _ => return Err(wrong("swapped", "yes or no")),
        };
        let winner = match word("winner")?.as_str() {
            "" => None,
            side => Some(Side::from_word(side).ok_or_else(|| wrong("winner", "red, blue or empty"))?),
        };
        let row = Row {
            trial: Trial { seed, variation: 0, swapped },
            winner,
            turns: Turn(count("turns")?),
            reason: word("reason")?.into(),
            first_contact: (!text("first_contact")?.is_empty())
                .then(|| count("first_contact").map(Turn))
                .transpose()?,
            hash: word("hash")?.into(),
            alive: [count("red_alive")?, count("blue_alive")?],
            men: [count("red_men")?, count("blue_men")?],
            rules_version: count("rules_version")?,
        };
        let setup = word("setup")?;
        if setup.len() != 17 {
            return Err(wrong("setup", "`s` and 16 digits"));
        }
        let values: Vec<_> =
            self.key_columns.iter().map(|&at| unguarded(record.get(at).unwrap_or_default())).collect();
        if self.keys.iter().chain(&values).any(|text| text.contains(char::REPLACEMENT_CHARACTER)) {
            return Err("the text is not UTF-8; save the file as \"CSV UTF-8\"".to_owned());
        }
        Ok(Entry { keys: &self.keys, values, setup, row })
    }
}

/// Also `12.0`, `12,00` and `1 200`, but not `1.000`, which is 1 in one country and 1000 in another.
fn whole(cell: &str) -> Option<u64> {
    let zeros = [".0", ",0", ".00", ",00"].into_iter().find_map(|zeros| cell.strip_suffix(zeros));
    let digits = zeros.unwrap_or(cell);
    let groups: Vec<&str> = digits.split([',', '.', '\'', ' ', '\u{a0}', '\u{202f}']).collect();
    let is_ambiguous =
        zeros.is_none() && groups.len() == 2 && [".000", ",000"].iter().any(|it| digits.ends_with(it));
    let is_grouped = groups[1..].iter().all(|group| group.len() == 3) && !groups[0].starts_with('0');
    (groups.len() == 1 || is_grouped && !is_ambiguous).then(|| groups.concat().parse().ok())?
}
