//! Two armies for any ground.
//!
//! Both stand in the map's largest region, so each can reach the other. Each is given a camp, a wide and shallow
//! patch around its home, which is cut up among its brigades and then their squads. So nobody shares a tile however
//! crowded the map is.

mod field;
mod muster;

use ares_model::{Bearing, Element, Ground, Side, Tile, limits};

use crate::dice::Dice;
use field::Field;

/// What a camp has for each man, where there is room.
const TILES_A_MAN: usize = 16;
/// How many times wider than deep a camp is.
const FRONTAGE: f32 = 3.0;

#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ArmyError {
    #[error("{0} units are past the limit of {limit}", limit = limits::UNITS)]
    TooMany(usize),
    #[error("two armies need at least 2 units")]
    TooFew,
    #[error(
        "there is no room for {units} units: at most {tiles} tiles of the map can be stood on and are connected"
    )]
    NoRoom { units: usize, tiles: usize },
}

/// The red and the blue `army` element, with `units` soldiers of all ranks between them; nothing for 0.
///
/// They start a march apart, know where the other is, and use the stock [`library`](crate::library).
pub fn armies(ground: &Ground, units: usize, seed: u64) -> Result<Vec<Element>, ArmyError> {
    raise(ground, units, &mut Dice::new(seed), |field, dice| field.choose_homes(separation(units), dice))
}

/// The same, as near to these homes as the ground allows.
pub(crate) fn near(
    ground: &Ground,
    homes: [Tile; 2],
    units: usize,
    dice: &mut Dice,
) -> Result<Vec<Element>, ArmyError> {
    raise(ground, units, dice, |field, _| homes.map(|home| field.nearest(home)))
}

/// Whether there can be that many units on that many tiles.
pub(crate) fn check_count(units: usize, tiles: usize) -> Result<(), ArmyError> {
    match units {
        1 => Err(ArmyError::TooFew),
        _ if units > limits::UNITS => Err(ArmyError::TooMany(units)),
        _ if units > tiles => Err(ArmyError::NoRoom { units, tiles }),
        _ => Ok(()),
    }
}

/// Tiles between the two homes that leave the front ranks out of sight, but not for long.
pub(crate) fn separation(units: usize) -> f32 {
    let camp = (units / 2 * TILES_A_MAN) as f32;
    let depth = 2.0 * (camp / (std::f32::consts::PI * FRONTAGE)).sqrt();
    depth + (50.0 + 2.0 * depth).min(108.0)
}

fn raise(
    ground: &Ground,
    units: usize,
    dice: &mut Dice,
    homes: impl FnOnce(&Field, &mut Dice) -> [Tile; 2],
) -> Result<Vec<Element>, ArmyError> {
    if units == 0 {
        return Ok(Vec::new());
    }
    let field = Field::largest(ground);
    check_count(units, field.tile_count())?;
    let homes = homes(&field, dice);
    let strengths = [units.div_ceil(2), units / 2];
    let facings = [Bearing::between(homes[0], homes[1]), Bearing::between(homes[1], homes[0])];
    let sizes = strengths.map(|men| (men * TILES_A_MAN).min(field.tile_count() / 5).max(men));
    let mut camps = field.camps(homes, facings[0], sizes);
    let centres = [0, 1].map(|side| field.nearest(centre(&camps[side])));

    let army = |side: Side| {
        let (own, enemy) = (side.index(), side.enemy().index());
        let top = muster::chain_of_command(ground, side, strengths[own], facings[own], &mut camps[own], dice);
        let intel = Element::new("intel").at(centres[enemy]).with("strength", strengths[enemy]);
        let army = Element::new("army").with("side", side).with("goal", "destroy");
        army.with("facing", facings[own].degrees()).with_children([intel, top])
    };
    Ok([Side::Red, Side::Blue].map(army).into())
}

fn centre(tiles: &[Tile]) -> Tile {
    Tile::centre_of(tiles.iter().map(|&tile| (tile, 1))).unwrap_or_default()
}

/// Tiles to the right and ahead of the map's corner, for someone who faces `facing`.
fn seen_facing(facing: Bearing, tile: Tile) -> (f32, f32) {
    let ((east, south), (x, y)) = (facing.vector(), (tile.x as f32, tile.y as f32));
    (y * east - x * south, x * east + y * south)
}
