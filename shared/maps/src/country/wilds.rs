//! Woods, heath, crags and scrub, on whatever ground nobody uses.

use ares_model::{Obstacle, ObstacleKind::*, Terrain, Tile};

use super::{
    ease,
    river::River,
    site::{Plot, SIDES, Site},
    village::Village,
};
use crate::{Cancelled, Progress, dice::Dice};

pub async fn grow(
    site: &mut Site,
    river: &River,
    villages: &[Village],
    dice: &mut Dice,
    progress: &Progress,
) -> Result<(), Cancelled> {
    let scale = (site.ground.width() as f32 / 300.0).clamp(0.35, 1.0);
    let (woods, heath) = (dice.noise(105.0 * scale, 4), dice.noise(60.0 * scale, 4));
    let top = site.ground.tiles().map(|tile| site.ground.elevation(tile)).fold(1.0, f32::max);
    let (village, radius) = (villages[0].centre, villages[0].radius as f32);
    for tile in site.ground.tiles() {
        if tile.x == 0 {
            progress.step(tile.y, site.ground.height()).await?;
        }
        if !site.is_wild(tile) {
            continue;
        }
        let cleared = ease(1.8 * radius, 0.8 * radius, tile.distance(village));
        let (height, bank) = (site.ground.elevation(tile) / top, ease(5.0, 0.0, river.distance(tile)));
        let wooded = woods.at(tile.x, tile.y) + 0.15 * bank - 0.6 * cleared;
        let stony = heath.at(tile.x, tile.y) + 0.75 * ease(0.45, 1.0, height) + 0.25 * bank - 0.6 * cleared;
        let scattered = if wooded > 0.3 {
            site.ground.set_terrain(tile, Terrain::Forest);
            None
        } else if stony > 1.12 {
            site.ground.set_terrain(tile, Terrain::Rock);
            None
        } else if stony > 0.55 {
            site.ground.set_terrain(tile, Terrain::Rough);
            dice.chance(0.015).then(|| if bank > 0.0 { Shrub } else { dice.pick(&[Boulder, Boulder, Shrub]) })
        } else {
            // Lone trees stand thickest at the edge of a wood and along the water.
            let tree = if height > 0.55 { Pine } else { Tree };
            dice.chance(0.002 + 0.025 * ease(0.15, 0.3, wooded) + 0.05 * bank)
                .then(|| dice.pick(&[tree, Shrub]))
        };
        if let Some(kind) = scattered {
            site.put(Obstacle::new(kind, tile, 0.into()), 1);
        }
    }
    for _ in 0..site.ground.tile_count() / 30_000 {
        watchtower(site, dice);
    }
    Ok(())
}

/// An old tower on the highest of a few open places.
fn watchtower(site: &mut Site, dice: &mut Dice) {
    let is_open = |&place: &Tile| Plot::around(place, 5).tiles().all(|tile| site.is_wild(tile));
    let places = (0..40).map(|_| site.whole().any_tile(dice)).filter(is_open);
    let Some(place) = places.max_by(|&a, &b| site.ground.elevation(a).total_cmp(&site.ground.elevation(b)))
    else {
        return;
    };
    site.build(Obstacle::new(dice.pick(&[Tower, Tower, Ruin]), place, 0.into()), 0);
    site.enclose(Plot::around(place, 4), dice.pick(&SIDES), LowWall, dice);
    site.scatter(Plot::around(place, 4), &[Rubble, Boulder, Shrub], 4, dice);
}
