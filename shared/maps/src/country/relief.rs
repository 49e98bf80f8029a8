//! Hills, the river's valley and level ground for the villages.

use ares_model::{Ground, Terrain, Tile};

use super::{
    ease,
    river::{BANK_HEIGHT, River},
    site::Plot,
    village::Village,
};
use crate::{Cancelled, Progress, dice::Dice};

/// Metres from the valley floor to the highest hills of a full-sized map.
const HILLS: f32 = 17.0;

pub async fn shape(
    size: i32,
    river: &River,
    villages: &[Village],
    dice: &mut Dice,
    progress: &Progress,
) -> Result<Ground, Cancelled> {
    let scale = (size as f32 / 300.0).clamp(0.3, 1.0);
    let hills = dice.noise(190.0 * scale, 3);
    let mut ground = Ground::new(size, size);
    for tile in ground.tiles() {
        if tile.x == 0 {
            progress.step(tile.y, size).await?;
        }
        let from_river = river.distance(tile);
        if from_river <= 0.0 {
            ground.set_terrain(tile, Terrain::Water);
        } else {
            // Squaring gives wide flats between rounded tops.
            let rise = 0.5 + 0.55 * hills.at(tile.x, tile.y);
            let hill = HILLS * scale * (0.06 + rise * rise) * ease(3.0, 58.0 * scale, from_river);
            ground.set_elevation(tile, BANK_HEIGHT * (0.5 + 0.5 * ease(0.0, 2.0, from_river)) + hill);
        }
    }
    for village in villages {
        progress.breathe().await?;
        level(&mut ground, village);
    }
    for tile in ground.tiles() {
        ground.set_elevation(tile, (ground.elevation(tile) * 10.0).round() / 10.0);
    }
    Ok(ground)
}

/// Takes most of the slope out of a village, and leaves the river's banks as they are.
fn level(ground: &mut Ground, village: &Village) {
    let (floor, radius) = (ground.elevation(village.centre).max(BANK_HEIGHT), village.radius as f32);
    let is_high = |ground: &Ground, tile: Tile| ground.contains(tile) && ground.elevation(tile) > BANK_HEIGHT;
    for tile in Plot::around(village.centre, 2 * village.radius).tiles() {
        if is_high(ground, tile) {
            let natural = ground.elevation(tile);
            let pull = 0.7 * ease(2.0 * radius, 0.7 * radius, tile.distance(village.centre));
            ground.set_elevation(tile, natural + pull * (floor - natural));
        }
    }
}
