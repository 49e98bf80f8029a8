//! One row of a file, and the variation that it is of.

use ares_model::Setting;

use super::cell::{as_read, brief, unguarded};
use crate::{
    Row,
    plan::{SCENARIO, canonical},
};

/// A row with what says which variation it is of. Its trial's `variation` is yet to be set.
pub struct Entry {
    pub keys: Vec<String>,
    pub values: Vec<String>,
    pub setup: String,
    pub row: Row,
    /// What to say of a value that has been changed since the battle, and is put right here.
    pub correction: Option<String>,
    /// Whether its `watch` command bears its values out.
    pub is_confirmed: bool,
}

impl Entry {
    /// With no keys yet.
    pub fn new(row: Row, setup: String) -> Entry {
        Entry { keys: Vec::new(), values: Vec::new(), setup, row, correction: None, is_confirmed: false }
    }

    /// Adds a key with the value that its battle was `fought` with, whatever its `cell` says now.
    pub fn add_fought(&mut self, key: &str, fought: &str, cell: &str) {
        let value = as_read(fought);
        if canonical(cell) != canonical(&value) && cell != unguarded(&value) {
            self.correction = Some(format!(
                "`{key}` is `{}`, but `watch` shows that the battle was fought with `{value}`, so that is taken",
                brief(cell)
            ));
            self.is_confirmed = false;
        }
        self.add(key, value);
    }

    /// With no command to go by, a value must at least be one that its key takes.
    pub fn add_unconfirmed(&mut self, key: &str, value: String) -> Result<(), String> {
        if let Some(Err(mistake)) = Setting::kind_of(key).map(|kind| kind.check(&value)) {
            return Err(format!(
                "`{key}` is `{}`, which {}; {}",
                brief(&value),
                mistake.complaint,
                mistake.help
            ));
        }
        self.is_confirmed = false;
        self.add(key, value);
        Ok(())
    }

    /// A column that was copied counts once.
    fn add(&mut self, key: &str, value: String) {
        if self.keys.iter().all(|known| known != key) {
            self.keys.push(key.to_owned());
            self.values.push(value);
        }
    }

    /// Undoes a shuffle of the columns. `scenario` keeps its place, for a command always names it first.
    pub fn order_like(&mut self, settings: &[(String, String)]) {
        let mut pairs: Vec<(String, String)> = self.keys.drain(..).zip(self.values.drain(..)).collect();
        let scenario = pairs.iter().position(|(key, _)| key == SCENARIO).map(|at| (at, pairs.remove(at)));
        pairs.sort_by_key(|(key, _)| settings.iter().rposition(|(set, _)| set == key).unwrap_or(usize::MAX));
        if let Some((at, pair)) = scenario {
            pairs.insert(at, pair);
        }
        (self.keys, self.values) = pairs.into_iter().unzip();
    }
}
