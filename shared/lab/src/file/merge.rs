//! Results from files: several merged, or one to go on with.

use std::{
    collections::{BTreeMap, BTreeSet, btree_map},
    path::Path,
};

use ares_sim::RULES_VERSION;

use super::{FileError, entry::Entry, read::Sheet, write::header};
use crate::{
    Experiment, Results,
    plan::canonical,
    results::{FILE, Group},
};

/// What to do with results that were fought under different versions of the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Versions {
    Refuse,
    /// Where both have the same seed of a variation, the first counts.
    Mix,
}

/// The keys and values of a variation, however they were ordered and spelled.
type Label = BTreeMap<String, String>;

fn label(keys: &[String], values: &[String]) -> Label {
    keys.iter().cloned().zip(values.iter().map(|value| canonical(value))).collect()
}

impl Results {
    /// Merges files, and says what was left out or kept apart. Rows with the same values are of one variation only
    /// if their scenario and settings were the same too.
    pub fn read(paths: &[impl AsRef<Path>], versions: Versions) -> Result<(Results, Vec<String>), FileError> {
        let (mut merger, mut notes) = (Merger::default(), Vec::new());
        for path in paths.iter().map(AsRef::as_ref) {
            let sheet = Sheet::open(path)?;
            notes.extend(sheet.read(|entry| merger.take(entry, path, versions))?.notes(path));
        }
        notes.extend(merger.doubtful_twins());
        match merger.repeats {
            0 => {}
            1 => notes.push("1 row repeats a battle, which is counted once".to_owned()),
            repeats => notes.push(format!("{repeats} rows repeat battles, which are counted once")),
        }
        if merger.tell_apart() {
            notes.push(
                "the scenario or the settings differ between rows, so those are shown apart".to_owned(),
            );
        }
        Ok((merger.results, notes))
    }

    /// The whole rows of a file that this experiment began. Any row that it would not have written refuses the file.
    pub fn resume(experiment: &Experiment, path: &Path) -> Result<Results, FileError> {
        let (mut results, sheet) = (Results::of(experiment), Sheet::open(path)?);
        if header(experiment).collect::<Vec<_>>().join(",").starts_with(&sheet.text) {
            return Ok(results);
        }
        let labels = results.groups.iter().map(|group| label(&results.keys, &group.values));
        let variations: BTreeMap<Label, usize> = labels.zip(0..).collect();
        let remarks = sheet.read(|Entry { keys, values, setup, mut row, .. }| {
            if row.rules_version != RULES_VERSION {
                let version = row.rules_version;
                return Err(format!(
                    "it was fought under version {version} of the rules, and this is {RULES_VERSION}"
                ));
            }
            row.trial.variation = *variations.get(&label(&keys, &values)).ok_or_else(|| {
                let settings: Vec<_> =
                    keys.iter().zip(&values).map(|(key, value)| format!("{key}={value}")).collect();
                let varied = if keys.is_empty() { "nothing varied".to_owned() } else { settings.join(", ") };
                format!("it was fought with {varied}, which is no variation of this batch")
            })?;
            if results.groups[row.trial.variation].setup != setup
                || row.trial.swapped && !experiment.plan().swap_sides
            {
                return Err("the scenario or the settings have changed since it was fought".to_owned());
            }
            if row.scores.is_some() && !experiment.variants[row.trial.variation].has_a_score {
                return Err("it has scores, which this batch would not keep".to_owned());
            }
            results.add(row);
            Ok(())
        })?;
        match remarks.has_additions {
            true => Err(FileError::new(path, None, "it has titles or columns that a batch would not keep")),
            false => Ok(results),
        }
    }
}

#[derive(Default)]
struct Merger<'a> {
    results: Results,
    variations: BTreeMap<(Label, String), usize>,
    /// The file in which each variation was first found.
    sources: Vec<&'a Path>,
    version: Option<(u32, &'a Path)>,
    repeats: usize,
    /// The variations with a row whose values no `watch` command bears out.
    unconfirmed: BTreeSet<usize>,
}

impl<'a> Merger<'a> {
    fn take(&mut self, entry: Entry, path: &'a Path, versions: Versions) -> Result<(), String> {
        let (version, first) = *self.version.get_or_insert((entry.row.rules_version, path));
        if version != entry.row.rules_version && versions == Versions::Refuse {
            return Err(format!(
                "it was fought under version {} of the rules, and {} under version {version}; \
                 --mix-versions merges them all the same",
                entry.row.rules_version,
                first.display()
            ));
        }
        let variation = self.variation_of(&entry, path);
        if !entry.is_confirmed {
            self.unconfirmed.insert(variation);
        }
        let mut row = entry.row;
        row.trial.variation = variation;
        match self.results.groups[variation].rows.entry(row.trial.battle()) {
            btree_map::Entry::Vacant(place) => _ = place.insert(row),
            btree_map::Entry::Occupied(known) => {
                // Either may have lost its scores' columns.
                let known = known.into_mut();
                known.scores = known.scores.or(row.scores);
                row.scores = row.scores.or(known.scores);
                if known.rules_version == row.rules_version && *known != row {
                    return Err(format!(
                        "seed {} has another result here than before, so one of the two rows was altered or comes \
                         from another build",
                        row.trial.seed
                    ));
                }
                self.repeats += 1;
            }
        }
        Ok(())
    }

    fn variation_of(&mut self, entry: &Entry, path: &'a Path) -> usize {
        let Results { keys, groups } = &mut self.results;
        *self.variations.entry((label(&entry.keys, &entry.values), entry.setup.clone())).or_insert_with(
            || {
                for key in &entry.keys {
                    if !keys.contains(key) {
                        keys.push(key.clone());
                        groups.iter_mut().for_each(|group| group.values.push(String::new()));
                    }
                }
                let value =
                    |key| entry.keys.iter().position(|it| it == key).map(|at| entry.values[at].clone());
                let values = keys.iter().map(|key| value(key).unwrap_or_default()).collect();
                groups.push(Group { values, setup: entry.setup.clone(), rows: BTreeMap::new() });
                self.sources.push(path);
                groups.len() - 1
            },
        )
    }

    /// Two variations with one `setup` are the same battles. Unless their commands say so, a cell has been edited.
    fn doubtful_twins(&self) -> Option<String> {
        let mut firsts = BTreeMap::new();
        let (first, second) = self.results.groups.iter().enumerate().find_map(|(second, group)| {
            let first = *firsts.entry(&group.setup).or_insert(second);
            let is_doubtful = self.unconfirmed.contains(&first) || self.unconfirmed.contains(&second);
            (first != second && is_doubtful).then_some((first, second))
        })?;
        let [first, second] = [first, second].map(|at| self.results.groups[at].values.join(", "));
        Some(format!(
            "`{first}` and `{second}` are shown apart, but have the same `setup`; has a cell been edited?"
        ))
    }

    /// Where variations have the same values, adds the key `file`, and then if need be `setup`. Says whether it did.
    fn tell_apart(&mut self) -> bool {
        let Results { keys, groups } = &mut self.results;
        let count = keys.len();
        for key in [FILE, "setup"] {
            let labels: BTreeMap<_, _> =
                groups.iter().map(|group| (label(keys, &group.values), ())).collect();
            if labels.len() < groups.len() {
                keys.push(key.to_owned());
                for (group, source) in groups.iter_mut().zip(&self.sources) {
                    group.values.push(if key == FILE {
                        source.display().to_string()
                    } else {
                        group.setup.clone()
                    });
                }
            }
        }
        keys.len() > count
    }
}
