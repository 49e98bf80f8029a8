//! Which column is which, and what a row's cells then say.

use ares_model::{Points, Setting, Side, Turn};
use csv::StringRecord;

use super::{
    COLUMNS, MAP, SCORES,
    cell::{brief, unguarded},
    entry::Entry,
    watch,
};
use crate::{Row, Trial, plan::SCENARIO, setup::OF_MAPS};

/// One spelling for a name whose case or punctuation a program has changed.
fn plain(name: &str) -> String {
    name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "_")
}

fn has_cell(record: &StringRecord, name: &str) -> bool {
    record.iter().any(|cell| cell.eq_ignore_ascii_case(name))
}

pub fn is_header(record: &StringRecord) -> bool {
    has_cell(record, "seed") && has_cell(record, "winner")
}

/// A column that a batch does not always write: a varied key, or the user's own.
struct Extra {
    at: usize,
    name: String,
    plain: String,
    could_be_key: bool,
}

pub struct Header {
    width: usize,
    /// How many cells a row has if none that is read was cut short.
    pub needed: usize,
    /// The place of each column that is read. One that was copied has several.
    columns: Vec<(&'static str, usize)>,
    watch: Option<usize>,
    extras: Vec<Extra>,
}

impl Header {
    pub fn of(record: &StringRecord) -> Result<Header, String> {
        let (mut columns, mut extras, mut watch) = (Vec::new(), Vec::new(), None);
        let known = || ["seed"].into_iter().chain(COLUMNS);
        for (at, cell) in record.iter().enumerate() {
            let (name, plain) = (unguarded(cell), plain(&unguarded(cell)));
            match known().find(|&known| known == plain) {
                Some("watch") => watch = watch.or(Some(at)),
                Some(known) => columns.push((known, at)),
                None => {
                    let is_key = |name: &str| name == SCENARIO || Setting::kind_of(name).is_some();
                    let key = [name.clone(), name.to_lowercase()].into_iter().find(|name| is_key(name));
                    let could_be_key = key.is_some();
                    let name = key.unwrap_or(name);
                    extras.push(Extra { at, name, plain, could_be_key });
                }
            }
        }
        if let Some(missing) = known().find(|&name| name != "watch" && columns.iter().all(|it| it.0 != name))
        {
            return Err(format!("the column `{missing}` is missing"));
        }
        let keys = extras.iter().filter(|extra| extra.could_be_key).map(|extra| extra.at);
        let last_read = columns.iter().map(|&(_, at)| at).chain(keys).max().unwrap_or(0);
        Ok(Header { width: record.len(), needed: record.len().min(last_read + 2), columns, watch, extras })
    }

    /// Whether a row has cells that a batch would not have written.
    pub fn has_additions(&self, record: &StringRecord, entry: &Entry) -> bool {
        let has_scores = entry.row.scores.is_some() || self.score_cells(record) == Some([""; 2]);
        1 + usize::from(entry.row.trial.map.is_some())
            + SCORES.len() * usize::from(has_scores)
            + entry.keys.len()
            + COLUMNS.len()
            - usize::from(self.watch.is_none())
            < self.width
            || record.iter().skip(self.width).any(|cell| !cell.is_empty())
    }

    /// With `may_be_torn`, the record's last cell may have been cut short.
    pub fn entry(&self, record: &StringRecord, may_be_torn: bool) -> Result<Entry, String> {
        if record.len() > self.width && has_cell(record, "winner") && has_cell(record, "setup") {
            return Err("another file's header starts within this line; put a line break before its `seed`"
                .to_owned());
        }
        let (row, setup) = self.row(record)?;
        let mut entry = Entry::new(row, setup);
        let command = self.watch.and_then(|at| record.get(at));
        match command.and_then(watch::settings) {
            Some(settings) => {
                let is_cut = may_be_torn && self.watch == Some(record.len() - 1);
                self.values_by_command(record, settings, is_cut, &mut entry)?;
            }
            None => {
                for extra in self.extras.iter().filter(|extra| extra.could_be_key) {
                    entry
                        .add_unconfirmed(&extra.name, unguarded(record.get(extra.at).unwrap_or_default()))?;
                }
            }
        }
        if entry.keys.iter().chain(&entry.values).any(|text| text.contains(char::REPLACEMENT_CHARACTER)) {
            return Err("the text is not UTF-8; save the file as \"CSV UTF-8\"".to_owned());
        }
        Ok(entry)
    }

    /// A column is a key only if the row's command sets it, and the command has the last word on its value.
    fn values_by_command(
        &self,
        record: &StringRecord,
        mut settings: Vec<(String, String)>,
        may_be_cut: bool,
        entry: &mut Entry,
    ) -> Result<(), String> {
        // Of a command that is cut short, the last setting may be in part and others may be gone.
        let doubtful = if may_be_cut { settings.pop() } else { None };
        entry.is_confirmed = true;
        for extra in &self.extras {
            let cell = unguarded(record.get(extra.at).unwrap_or_default());
            let named = |(key, _): &&(String, String)| plain(key) == extra.plain;
            let exact = settings.iter().rfind(|(key, _)| *key == extra.name);
            let setting = exact.or_else(|| settings.iter().rfind(named));
            // What is left of a value that was cut short is the start of its cell.
            let whole = || doubtful.iter().find(named).filter(|(_, value)| !cell.starts_with(value));
            match setting.or_else(whole) {
                Some((key, value)) => entry.add_fought(key, value, &cell),
                None if may_be_cut && extra.could_be_key => entry.add_unconfirmed(&extra.name, cell)?,
                None => {}
            }
        }
        entry.order_like(&settings);
        Ok(())
    }

    fn extra_cell<'a>(&self, name: &str, record: &'a StringRecord) -> Option<&'a str> {
        record.get(self.extras.iter().find(|extra| extra.plain == name)?.at)
    }

    fn score_cells<'a>(&self, record: &'a StringRecord) -> Option<[&'a str; 2]> {
        let [red, blue] = SCORES.map(|name| self.extra_cell(name, record));
        Some([red?, blue?])
    }

    /// Columns of these names that hold anything but points are the user's own.
    fn scores(&self, record: &StringRecord) -> Option<[Points; 2]> {
        let [red, blue] = self.score_cells(record)?.map(points);
        Some([red?, blue?])
    }

    /// The row, and its `setup`.
    fn row(&self, record: &StringRecord) -> Result<(Row, String), String> {
        let text = |name: &str| {
            let places = self.columns.iter().filter(|(known, _)| *known == name);
            let mut cells = places.filter_map(|&(_, at)| record.get(at));
            let first = cells.next().ok_or_else(|| format!("the row ends before its `{name}`"))?;
            match cells.all(|copy| copy.eq_ignore_ascii_case(first)) {
                true => Ok(first),
                false => Err(format!("two columns are called `{name}`, and they differ; rename yours")),
            }
        };
        let wrong = |name: &str, wanted: &str| {
            format!("`{name}` is `{}`, and should be {wanted}", brief(text(name).unwrap_or_default()))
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
        // In the results of a game file, a column of that name is the user's own.
        let setup = word("setup")?;
        let map = self.extra_cell(MAP, record);
        let map = setup.starts_with(OF_MAPS).then(|| {
            map.and_then(whole)
                .ok_or("the battle was on a generated map, and the column `map` should have its seed")
        });
        let row = Row {
            trial: Trial { map: map.transpose()?, seed, variation: 0, swapped },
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
            scores: self.scores(record),
        };
        if row.reason.is_empty() || !row.reason.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-')
        {
            return Err(wrong("reason", "a word such as destroyed or turn-limit"));
        }
        if let Some(side) = Side::ALL.iter().find(|side| row.alive[side.index()] > row.men[side.index()]) {
            return Err(wrong(&format!("{side}_alive"), &format!("no more than `{side}_men`")));
        }
        if setup.len() != 17 {
            return Err(wrong("setup", "a letter and 16 digits"));
        }
        Ok((row, setup))
    }
}

fn points(cell: &str) -> Option<Points> {
    let (sign, digits) = cell.strip_prefix(['-', '−']).map_or((1, cell), |digits| (-1, digits));
    Some(sign * Points::try_from(whole(digits)?).ok()?)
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
