use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use ares_model::{Ground, Tile};
use ares_terrain::Map;

use crate::{console, load::ScenarioArgs};

/// Print the length in tiles of a unit's route for each Moving AI query, or `none`
#[derive(clap::Args)]
pub struct Paths {
    /// The game file with the map
    #[arg(value_name = "FILE")]
    file: PathBuf,

    /// The Moving AI queries
    #[arg(value_name = "QUERIES.scen")]
    queries: PathBuf,

    #[command(flatten)]
    choice: ScenarioArgs,
}

impl Paths {
    pub fn run(self) -> anyhow::Result<()> {
        let scenario = self.choice.load(Some(&self.file))?;
        let queries = read_queries(&self.queries, scenario.ground())?;
        let map = Map::of(&scenario);
        let length = |&(from, to): &(Tile, Tile)| match map.route(from, to) {
            Some(route) => format!("{:.4}", route.length()),
            None => "none".to_owned(),
        };
        let lengths: Vec<String> = queries.iter().map(length).collect();
        if lengths.is_empty() { Ok(()) } else { console::result(lengths.join("\n")) }
    }
}

/// The start and the goal of each query.
fn read_queries(path: &Path, ground: &Ground) -> anyhow::Result<Vec<(Tile, Tile)>> {
    let name = path.display();
    let bytes = fs::read(path).with_context(|| format!("cannot read {name}"))?;
    let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n");
    let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty()).peekable();
    ensure!(lines.peek().is_some(), "{name} is empty: Moving AI queries start with `version 1`");
    lines.next_if(|(_, line)| line.starts_with("version"));
    let (mut queries, mut other_size) = (Vec::new(), None);
    for (number, line) in lines {
        let (size, from, to) = query(line).with_context(|| format!("{name}:{number}"))?;
        if size != (ground.width(), ground.height()) {
            other_size.get_or_insert((number, size));
        }
        queries.push((from, to));
    }
    if let Some((number, (width, height))) = other_size {
        console::note(format_args!(
            "{name}:{number}: warning: this query is for a {width}×{height} map, and the scenario's is {}×{}",
            ground.width(),
            ground.height()
        ));
    }
    Ok(queries)
}

/// The map's size, the start and the goal. They are counted from the end, as a map's name may hold spaces.
fn query(line: &str) -> anyhow::Result<((i32, i32), Tile, Tile)> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let [_, _, .., width, height, from_x, from_y, to_x, to_y, _] = words[..] else {
        bail!("not a Moving AI query: bucket, map, width, height, start x and y, goal x and y, and length");
    };
    let whole = |what: &str, word: &str| {
        word.parse().ok().with_context(|| format!("the {what} `{word:.40}` is not a whole number"))
    };
    Ok((
        (whole("width", width)?, whole("height", height)?),
        Tile::new(whole("start x", from_x)?, whole("start y", from_y)?),
        Tile::new(whole("goal x", to_x)?, whole("goal y", to_y)?),
    ))
}
