//! Runs every command of `docs/lessons.md` and `docs/arms-lessons.md`, and writes its figures and plots again.
//!
//!     cargo run -p ares-lab --example lessons -- target/release/ares-player [--quick] [PAGE…]
//!
//! A measurement on the page is `<!-- measured: TABLE… -->`, a fenced batch, and `<!-- end -->`. What stands between
//! the command and the end is replaced. Each battle's row is kept in `target/lessons`. With `--quick` a twentieth of
//! the seeds are fought, and the page and its plots go to that folder too.

mod bench;
mod summary;
mod tables;

use std::{fs, time::Instant};

use anyhow::{Context, bail};
use bench::{Bench, Words};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const PAGES: [&str; 2] = ["docs/lessons.md", "docs/arms-lessons.md"];
const START: &str = "<!-- measured:";
const END: &str = "<!-- end -->";
const FENCE: &str = "```";

fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let Some((player, rest)) = arguments.split_first() else {
        bail!("give the path of ares-player, and perhaps --quick and some of {PAGES:?}");
    };
    let (quick, named): (Vec<&str>, Vec<&str>) =
        rest.iter().map(String::as_str).partition(|&word| word == "--quick");
    let (is_quick, pages) = (!quick.is_empty(), if named.is_empty() { PAGES.into() } else { named });
    let player = fs::canonicalize(player).with_context(|| format!("cannot find {player}"))?;
    let bench = Bench { player, is_quick };
    std::env::set_current_dir(ROOT)?;
    pages.into_iter().try_for_each(|page| rewrite(page, &bench))
}

fn rewrite(name: &str, bench: &Bench) -> anyhow::Result<()> {
    let started = Instant::now();
    let old = fs::read_to_string(name).with_context(|| format!("cannot read {name}"))?.replace("\r\n", "\n");
    let mut parts = old.split(START);
    let mut page = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        page += &measure(part, bench).with_context(|| format!("in {name}, at:\n{START}{part:.300}"))?;
    }
    let path = bench.published(name)?;
    fs::write(&path, page)?;
    println!("wrote {path} in {:.0} s", started.elapsed().as_secs_f64());
    Ok(())
}

/// The page from one measurement up to the next, with fresh figures.
fn measure(part: &str, bench: &Bench) -> anyhow::Result<String> {
    let (block, after) = part.split_once(END).context("it has no end")?;
    let (tables, block) = block.split_once("-->").context("its comment is not closed")?;
    let fenced = block.split(FENCE).nth(1).context("it has no command")?;
    let batch = Words::of(&fenced.replace("\\\n", "")).context("a quote is not closed")?;

    let started = Instant::now();
    let summary = bench.batch(&batch)?;
    let seconds = started.elapsed().as_secs_f64();
    eprintln!("{}: {} battles in {seconds:.1} s", batch.get("--out")?, summary.battles());

    let mut figures = String::new();
    for table in tables.split_whitespace() {
        figures += &format!("\n{}", tables::named(table, &summary)?);
    }
    if let Ok(plot) = batch.get("--plot") {
        figures += &format!("\n![{}]({})\n", batch.get("--title")?, plot.trim_start_matches("docs/"));
    }
    Ok(format!("{START}{tables}-->\n{FENCE}{fenced}{FENCE}\n{figures}\n{END}{after}"))
}
