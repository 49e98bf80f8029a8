//! The flags that say what generated maps are like.

use std::ops::Range;

use ares_lab::Maps;
use ares_maps::Forces;

#[derive(clap::Args)]
#[group(id = "country", multiple = true)]
pub struct CountryArgs {
    /// Tiles along each side of a map [default: 300, or more for large armies]
    #[arg(long, value_name = "N")]
    size: Option<i32>,

    /// Soldiers in both armies together [default: 292, or fewer on a small map]
    #[arg(long, value_name = "N")]
    units: Option<usize>,

    /// What the armies carry: `rifles`, `infantry` or `combined` [default: rifles]
    #[arg(long, value_name = "WHICH")]
    forces: Option<Forces>,
}

impl CountryArgs {
    pub fn maps(&self, seeds: Range<u64>) -> Maps {
        let mut maps = Maps::new(seeds);
        (maps.size, maps.units, maps.forces) = (self.size, self.units, self.forces.unwrap_or_default());
        maps
    }
}
