//! Says so when the result is not what the user is likely to want.

use ares_model::{Direction, Ground, METRES_PER_TILE, Rules};

use super::{Encoding, encoding::Reading, framing::Framing, relief::Relief};
use crate::import::ImportOptions;

/// Ground whose highest and lowest tiles are fewer metres apart hides nobody.
const FLAT: f64 = 1.0;
/// Slopes that are within this factor of the real ones need no word.
const TRUE_ENOUGH: f64 = 1.1;
/// The share of the land, in percent, that may be too steep to walk with no word.
const STEEP: u64 = 10;

pub fn about(
    ground: &Ground,
    relief: &Relief,
    reading: &Reading,
    framing: &Framing,
    options: &ImportOptions,
) -> Vec<String> {
    let mut notes = Vec::new();
    let is_grey = reading.encoding == Encoding::Grey;
    let heights = relief.heights().iter();
    let (low, high) = heights.fold((f64::MAX, f64::MIN), |(low, high), &it| (low.min(it), high.max(it)));
    if high - low < FLAT {
        let remedy = if is_grey { "--height-scale or --encoding" } else { "--exaggeration" };
        notes.push(format!(
            "the ground is nearly flat: its heights are within {:.2} m of each other; {remedy} changes that",
            high - low
        ));
    }
    if low < 0.0 && options.water_level.is_none() {
        notes.push(format!("the ground goes down to {low:.2} m, and is dry; --water-level 0 makes a sea"));
    }
    let exaggeration = options.exaggeration.unwrap_or(1.0);
    let is_untrue = |factor: f64| !(1.0 / TRUE_ENOUGH..=TRUE_ENOUGH).contains(&factor);
    match framing.squeeze() {
        Some(squeeze) if options.size.is_some() && is_untrue(squeeze) && is_untrue(squeeze * exaggeration) => {
            notes.push(format!(
                "a tile of {METRES_PER_TILE} m stands for {:.1} m of ground, so slopes are {:.2} times the real ones; \
                 --exaggeration {:.5} keeps them true",
                squeeze * f64::from(METRES_PER_TILE),
                squeeze * exaggeration,
                1.0 / squeeze
            ));
        }
        None if !is_grey && options.size.is_none() => notes.push(format!(
            "the file does not say how wide a pixel is, so each became a tile of {METRES_PER_TILE} m; --cell-size says"
        )),
        _ => {}
    }
    match steep_percent(ground) {
        None => notes.push("the whole map is under water; lower the water level".into()),
        Some(share @ STEEP..) => {
            let remedy = if is_grey { "height scale" } else { "exaggeration" };
            notes.push(format!("{share}% of the land is too steep to walk; a smaller {remedy} flattens it"));
        }
        Some(_) => {}
    }
    notes
}

/// None if there is no land.
fn steep_percent(ground: &Ground) -> Option<u64> {
    let (mut dry, mut steep) = (0_u64, 0);
    for tile in ground.tiles().filter(|&tile| ground.is_passable(tile)) {
        let exits = ground.exits(tile, Rules::default().max_slope);
        let is_barred =
            |way: Direction| !way.is_diagonal() && ground.is_passable(tile.step(way)) && !exits.has(way);
        dry += 1;
        steep += u64::from(Direction::ALL.into_iter().any(is_barred));
    }
    (100 * steep).checked_div(dry)
}
