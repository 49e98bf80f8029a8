//! Has the Player carry out the page's commands.

use std::{
    fs,
    ops::Range,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, ensure};

use crate::summary::Summary;

const SCRATCH: &str = "target/lessons";
/// A quick run fights one seed for so many.
const QUICKER: u64 = 20;

/// The arguments of a command.
#[derive(Clone)]
pub struct Words(Vec<String>);

impl Words {
    pub fn of(command: &str) -> Option<Words> {
        Some(Words(shlex::split(command)?.into_iter().skip(1).collect()))
    }

    pub fn get(&self, flag: &str) -> anyhow::Result<&str> {
        let value = self.0.iter().skip_while(|word| *word != flag).nth(1);
        value.map(String::as_str).with_context(|| format!("it has no {flag}"))
    }

    /// With this value after a flag, in place of any that it has.
    fn with(mut self, flag: &str, value: impl ToString) -> Words {
        match self.0.iter_mut().skip_while(|word| *word != flag).nth(1) {
            Some(old) => *old = value.to_string(),
            None => self.0.extend([flag.to_owned(), value.to_string()]),
        }
        self
    }
}

pub struct Bench {
    pub player: PathBuf,
    pub is_quick: bool,
}

impl Bench {
    pub fn batch(&self, batch: &Words) -> anyhow::Result<Summary> {
        let sampled = if batch.get("--maps").is_ok() { "--maps" } else { "--seeds" };
        let (seeds, rows) = (self.seeds(batch.get(sampled)?)?, scratch(batch.get("--out")?)?);
        self.report(batch.clone().with(sampled, format!("{seeds:?}")).with("--out", rows))
    }

    /// Where a file of the manual goes. A quick run must not replace real figures.
    pub fn published(&self, path: &str) -> anyhow::Result<String> {
        if self.is_quick { scratch(path) } else { with_folder(path.to_owned()) }
    }

    fn seeds(&self, range: &str) -> anyhow::Result<Range<u64>> {
        let (first, end) = range.split_once("..").context("its seeds are no range")?;
        let (first, end): (u64, u64) = (first.parse()?, end.parse()?);
        Ok(first..first + end.saturating_sub(first).div_ceil(if self.is_quick { QUICKER } else { 1 }))
    }

    fn report(&self, mut words: Words) -> anyhow::Result<Summary> {
        if let Ok(plot) = words.get("--plot") {
            let plot = self.published(plot)?;
            words = words.with("--plot", plot);
        }
        Ok(serde_json::from_slice(&self.run(&words, &["--json", "--force"])?)?)
    }

    fn run(&self, words: &Words, more: &[&str]) -> anyhow::Result<Vec<u8>> {
        let output = Command::new(&self.player).args(&words.0).args(more).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(output.stdout)
    }
}

fn scratch(path: &str) -> anyhow::Result<String> {
    with_folder(format!("{SCRATCH}/{path}"))
}

fn with_folder(path: String) -> anyhow::Result<String> {
    Path::new(&path).parent().map_or(Ok(()), fs::create_dir_all)?;
    Ok(path)
}
