//! Believable country from a seed.
//!
//! A river runs from north to south past a village in the middle of the map, and the armies start west and east
//! of it. Each stage works on what the ones before it left: relief, crossings, settlements, roads, fields, and
//! last whatever grows wild. Only arithmetic that IEEE 754 fixes is used, so a seed gives one map everywhere.

mod farmland;
mod relief;
mod river;
mod roads;
mod site;
mod village;
mod wilds;

use std::ops::RangeInclusive;

use ares_model::{Bearing, Element, Ground, Tile, limits};

use crate::{ArmyError, Cancelled, Progress, army, dice::Dice};
use river::River;
use roads::Roads;
use site::Site;
use village::Village;

/// What leaves armies room to manoeuvre.
const TILES_A_UNIT: f64 = 64.0;

/// What to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generation {
    /// Tiles along each side.
    pub size: i32,
    /// Soldiers of all ranks in both armies together; 0 for empty country.
    pub units: usize,
    pub seed: u64,
}

impl Generation {
    pub const SIZES: RangeInclusive<i32> = 16..=limits::MAP_SIDE;

    pub fn new(size: i32, units: usize, seed: u64) -> Generation {
        Generation { size, units, seed }
    }

    /// Fills in a size or a number of units to suit the other: a larger map for a host, fewer men on a small one.
    pub fn suiting(size: Option<i32>, units: Option<usize>, seed: u64) -> Generation {
        let usual = Generation::default();
        let room =
            ((units.unwrap_or(0) as f64 * TILES_A_UNIT).sqrt() as i32).clamp(usual.size, limits::MAP_SIDE);
        let size = size.unwrap_or(room);
        let fitting = (f64::from(size) * f64::from(size) / TILES_A_UNIT) as usize;
        Generation { size, units: units.unwrap_or(usual.units.min(fitting / 2 * 2)), seed }
    }
}

impl Default for Generation {
    /// A General, 5 Colonels, 10 Captains and 130 Grunts a side.
    fn default() -> Generation {
        Generation { size: 300, units: 292, seed: 0 }
    }
}

#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    #[error(
        "a size of {0} is past the limit: a generated map has from {least} to {most} tiles a side",
        least = Generation::SIZES.start(),
        most = Generation::SIZES.end()
    )]
    Size(i32),
    #[error(transparent)]
    Armies(#[from] ArmyError),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// A `scenario` element with fresh country and two armies, which use the stock [`library`](crate::library).
pub fn generate(generation: &Generation) -> Result<Element, GenerateError> {
    generate_watched(generation, &Progress::default())
}

/// Like [`generate`], for another thread to watch and cancel.
pub fn generate_watched(generation: &Generation, progress: &Progress) -> Result<Element, GenerateError> {
    pollster::block_on(generate_sliced(generation, progress))
}

/// Like [`generate_watched`], for a program with one thread: it [breathes](Progress::breathe).
pub async fn generate_sliced(
    &Generation { size, units, seed }: &Generation,
    progress: &Progress,
) -> Result<Element, GenerateError> {
    if !Generation::SIZES.contains(&size) {
        return Err(GenerateError::Size(size));
    }
    army::check_count(units, (size * size) as usize)?;
    let mut dice = Dice::new(seed);
    let (ground, village) = country(size, &mut dice, &progress.part(0.0, 0.7)).await?;

    let mut scenario =
        crate::duration::timed_scenario(&ground, "country").with("name", format!("Country {seed}"));
    scenario.push(Element::new("objective").at(village.centre).with("radius", (village.radius / 4).max(2)));
    progress.step(9, 10).await?;
    let middle = Tile::new(size / 2, size / 2);
    let (east, apart) = (Bearing::new(dice.within(70..=110)), army::separation(units).min(size as f32 * 0.7));
    let homes = [-0.5, 0.5].map(|share| middle.relative(east, 0.0, share * apart));
    let armies = army::near(&ground, homes, units, &mut dice)?;
    progress.reach(1.0)?;
    Ok(scenario.with_children(armies))
}

/// The ground, and its main village.
async fn country(size: i32, dice: &mut Dice, progress: &Progress) -> Result<(Ground, Village), Cancelled> {
    let middle = Tile::new(size / 2, size / 2);
    let radius = (size / 5).min(20).max(size / 9).min(36);
    let river = River::new(size, middle, dice);
    let main = Village { centre: middle.offset(dice.pick(&[-1, 1]) * (radius * 2 / 5 + 2), 0), radius };
    let mut villages = vec![main];
    for _ in 0..size * size / 12_000 {
        let (x, y) = (dice.within(24..=size - 25), dice.within(24..=size - 25));
        let hamlet = Village { centre: Tile::new(x, y), radius: dice.within(9..=16) };
        let is_apart = villages.iter().all(|other| other.centre.distance(hamlet.centre) > 125.0);
        if is_apart && river.distance(hamlet.centre) > 30.0 {
            villages.push(hamlet);
        }
    }

    let mut site = Site::new(relief::shape(size, &river, &villages, dice, &progress.part(0.0, 0.25)).await?);
    let bridges = river.cross(&mut site, middle.y, dice);
    let streets: Vec<_> = villages.iter().map(|village| village.lay_streets(&mut site, dice)).collect();
    for (built, (village, streets)) in (0..).zip(villages.iter().zip(&streets)) {
        progress.part(0.25, 0.3).step(built, villages.len() as i32).await?;
        village.build(streets, &mut site, dice);
    }
    progress.breathe().await?;
    let mut roads = Roads::survey(&site, &river, dice);
    roads.lay_network(&mut site, &streets, &bridges, dice, &progress.part(0.3, 0.5)).await?;
    farmland::settle(&mut site, &villages, &mut roads, dice, &progress.part(0.5, 0.65)).await?;
    wilds::grow(&mut site, &river, &villages, dice, &progress.part(0.65, 1.0)).await?;
    Ok((site.ground, main))
}

/// Eases from 0 at `from` to 1 at `to`.
fn ease(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
