//! What covers the ground, as a texture with a texel for each tile.

use ares_model::{Ground, Terrain, Tile};

/// How much of each tile is road, water, forest and rough. A share of its neighbours' rounds off the stairs.
pub(super) fn cover(ground: &Ground) -> image::RgbaImage {
    // A part in each byte, so that one sum weighs all four.
    let parts = |tile: Tile| -> u32 {
        match ground.terrain(ground.clamp(tile)) {
            Terrain::Road => 1,
            Terrain::Water | Terrain::Bridge => 1 << 8,
            Terrain::Forest => 1 << 16,
            Terrain::Rough | Terrain::Rock => 1 << 24,
            _ => 0,
        }
    };
    let mut cover = image::RgbaImage::from_fn(ground.width() as u32, ground.height() as u32, |x, y| {
        let tile = Tile::new(x as i32, y as i32);
        let around: u32 =
            [(0, -1), (1, 0), (0, 1), (-1, 0)].map(|(x, y)| parts(tile.offset(x, y))).iter().sum();
        image::Rgba((parts(tile) * 151 + around * 26).to_le_bytes())
    });
    for tile in fords(ground) {
        cover.get_pixel_mut(tile.x as u32, tile.y as u32)[1] = 170;
    }
    cover
}

/// Short stretches of rough ground with water at both ends and level with it. Drawn dry, they look like dams.
fn fords(ground: &Ground) -> Vec<Tile> {
    const LONGEST: i32 = 12;
    const DEEPEST: f32 = 0.3;
    let mut fords = Vec::new();
    for water in ground.tiles().filter(|&tile| ground.terrain(tile) == Terrain::Water) {
        for (east, south) in [(1, 0), (0, 1), (1, 1), (-1, 1)] {
            let is = |terrain, tile: Tile| {
                ground.contains(tile)
                    && ground.terrain(tile) == terrain
                    && (ground.elevation(tile) - ground.elevation(water)).abs() <= DEEPEST
            };
            let along = |steps: i32| water.offset(east * steps, south * steps);
            let end = (1..=LONGEST).find(|&steps| !is(Terrain::Rough, along(steps)));
            if let Some(end) = end.filter(|&end| end > 1 && is(Terrain::Water, along(end))) {
                fords.extend((1..end).map(along));
            }
        }
    }
    fords
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rough_ground_is_a_ford_only_between_waters() {
        assert_eq!(fords(&Ground::from_drawing(":~::~::.~")), [Tile::new(2, 0), Tile::new(3, 0)]);
    }
}
