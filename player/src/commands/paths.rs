use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use ares_model::{Ground, Tile, limits};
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
    let (name, mut bytes) = (path.display(), Vec::new());
    (File::open(path).and_then(|file| file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)))
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(
        bytes.len() as u64 <= limits::FILE_BYTES,
        "{name} is past the limit of {} MB",
        limits::FILE_BYTES >> 20
    );
    let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n");
    // Files that were joined have a header, and may have a byte-order mark, in the middle.
    let lines = text.lines().map(|line| line.trim_start_matches('\u{feff}').trim());
    let mut lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty()).peekable();
    ensure!(lines.peek().is_some(), "{name} is empty: Moving AI queries start with `version 1`");
    let (mut queries, mut other_size, mut is_version_0) = (Vec::new(), None, true);
    for (number, line) in lines {
        if let Some(version) = line.to_lowercase().strip_prefix("version") {
            is_version_0 = version.trim().parse() == Ok(0.0);
            continue;
        }
        let Query { size, from, to } =
            query(line, is_version_0).with_context(|| format!("{name}:{number}"))?;
        if let Some(size) = size.filter(|&size| size != (ground.width(), ground.height())) {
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

struct Query {
    /// The map's width and height, which version 0 does not give.
    size: Option<(i32, i32)>,
    from: Tile,
    to: Tile,
}

/// The columns are counted from the end, as a map's name may hold spaces.
fn query(line: &str, is_version_0: bool) -> anyhow::Result<Query> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let whole = |what: &str, word: &str| {
        word.parse().ok().with_context(|| format!("the {what} `{word:.40}` is not a whole number"))
    };
    let (size, [from_x, from_y, to_x, to_y]) = match words[..] {
        // A file with no header is of version 0, unless it is one of version 1 that has lost it.
        [_, .., map, from_x, from_y, to_x, to_y, _] if is_version_0 && map.parse::<i32>().is_err() => {
            (None, [from_x, from_y, to_x, to_y])
        }
        [_, _, .., width, height, from_x, from_y, to_x, to_y, _] => {
            (Some((whole("width", width)?, whole("height", height)?)), [from_x, from_y, to_x, to_y])
        }
        _ => bail!(
            "not a Moving AI query: bucket, map, {}start x and y, goal x and y, and length",
            if is_version_0 { "" } else { "width, height, " }
        ),
    };
    Ok(Query {
        size,
        from: Tile::new(whole("start x", from_x)?, whole("start y", from_y)?),
        to: Tile::new(whole("goal x", to_x)?, whole("goal y", to_y)?),
    })
}
