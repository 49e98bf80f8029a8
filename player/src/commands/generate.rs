use std::path::{Path, PathBuf};

use ares_maps::{Forces, Generation};
use ares_model::Element;

use super::outputs;
use crate::console::{self, counted};

/// Make fresh country with two armies on it
#[derive(clap::Args)]
pub struct Generate {
    /// Tiles along each side, from 16 to 4096 [default: 300, or more for large armies]
    #[arg(long, value_name = "N")]
    size: Option<i32>,

    /// Soldiers in both armies together; 0 for none [default: 292, or fewer on a small map]
    #[arg(long, value_name = "N")]
    units: Option<usize>,

    /// What the armies carry: `rifles` for everybody, `infantry` with guns, mortars and the rest, or `combined` with vehicles too
    #[arg(long, value_name = "WHICH", default_value_t = Forces::Rifles)]
    forces: Forces,

    /// The same seed gives the same file
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// The game file to write, or - for standard output
    #[arg(long, value_name = "F.xml")]
    out: PathBuf,
}

impl Generate {
    pub fn run(self) -> anyhow::Result<()> {
        outputs::check("--out", &self.out, [])?;
        let generation = Generation::suiting(self.size, self.units, self.seed);
        save(ares_maps::generate(&generation)?, self.forces, generation.units, &self.out)
    }
}

/// Writes a scenario with the stock library, and says so.
pub(super) fn save(scenario: Element, forces: Forces, units: usize, out: &Path) -> anyhow::Result<()> {
    let [width, height] = ["width", "height"].map(|side| scenario.get(side).unwrap_or_default());
    let summary = format!("wrote {}: {width}×{height} tiles, {}", outputs::name(out), counted(units, "unit"));
    let xml = forces.game_file(scenario).to_xml();
    outputs::save(out, |file| file.write_all(xml.as_bytes()))?;
    console::note(summary);
    Ok(())
}
