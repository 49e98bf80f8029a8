//! The one line that both sight and fire follow.
//!
//! It runs between the centres of two tiles and meets every tile that it touches, even at a corner, other than those
//! two. Each is a flat-topped column, which is compared with the height of the line at the point nearest its centre.

use std::{hint::select_unpredictable, ops::Range};

use ares_model::{Ground, ObstacleKind, Rules, Terrain, Tile};

use crate::{Map, clearing::Clearings};

/// What stands up from the ground, by [`Ground::index`].
#[derive(Debug)]
pub(crate) struct Skyline {
    /// Metres above zero of the highest thing that hides, forest included.
    crests: Vec<f32>,
    /// The tallest obstacle that stops sight.
    screens: Vec<Option<ObstacleKind>>,
    /// For a building that men stand in, one more than its place among the obstacles. Empty if there is none.
    interiors: Vec<u32>,
    /// A summed-area table, a row and a column larger than the map, of the tiles whose crest differs from that of a
    /// neighbour to the west or north, or from their own ground. It wraps, so it is exact for small areas only.
    clutter: Vec<u16>,
    clearings: Clearings,
}

impl Skyline {
    pub fn new(ground: &Ground, rules: &Rules) -> Skyline {
        let mut screens = vec![None; ground.tile_count()];
        for obstacle in ground.obstacles().iter().filter(|obstacle| obstacle.kind.traits().stops_sight) {
            for tile in obstacle.footprint() {
                let screen = &mut screens[ground.index(tile)];
                if height_of(*screen) < obstacle.kind.traits().height {
                    *screen = Some(obstacle.kind);
                }
            }
        }
        let mut interiors = Vec::new();
        for (number, building) in (1..).zip(ground.obstacles()).filter(|(_, it)| it.is_open()) {
            interiors.resize(ground.tile_count(), 0);
            building.footprint().for_each(|tile| interiors[ground.index(tile)] = number);
        }
        let width = ground.width() as usize;
        let mut crests = Vec::with_capacity(ground.tile_count());
        let mut clutter = vec![0_u16; (width + 1) * (ground.height() as usize + 1)];
        for y in 0..ground.height() {
            let mut in_row = 0_u16;
            for x in 0..ground.width() {
                let (tile, index) = (Tile::new(x, y), crests.len());
                let growth = match ground.terrain(tile) {
                    Terrain::Rock => f32::INFINITY,
                    Terrain::Forest => rules.forest_height,
                    _ => 0.0,
                };
                let crest = ground.elevation(tile) + growth.max(height_of(screens[index]));
                let is_cluttered = crest != ground.elevation(tile)
                    || x > 0 && crest != crests[index - 1]
                    || y > 0 && crest != crests[index - width];
                crests.push(crest);
                in_row += u16::from(is_cluttered);
                let above = index + y as usize + 1;
                clutter[above + width + 1] = clutter[above].wrapping_add(in_row);
            }
        }
        Skyline { clearings: Clearings::new(ground, &crests, rules), crests, screens, interiors, clutter }
    }

    #[inline]
    pub fn interior(&self, index: usize) -> Option<u32> {
        self.interiors.get(index).copied().filter(|&number| number != 0)
    }

    /// Metres above zero of what ends every line on a tile, and of what hides there at all.
    #[inline]
    pub fn heights(&self, ground: &Ground, tile: Tile) -> [f32; 2] {
        let index = ground.index(tile);
        if self.interior(index).is_some() {
            return [f32::MIN; 2];
        }
        let is_forest = ground.terrain(tile) == Terrain::Forest;
        let solid = if is_forest {
            ground.elevation(tile) + height_of(self.screens[index])
        } else {
            self.crests[index]
        };
        [solid, self.crests[index]]
    }

    /// Whether the rectangle between two tiles is known to be level and empty.
    #[inline]
    fn is_bare(&self, width: usize, a: Tile, b: Tile) -> bool {
        let (west, east) = (a.x.min(b.x) as usize, a.x.max(b.x) as usize + 1);
        let (north, south) = (a.y.min(b.y) as usize, a.y.max(b.y) as usize + 1);
        let band = |y: usize| {
            self.clutter[y * (width + 1) + east].wrapping_sub(self.clutter[y * (width + 1) + west])
        };
        band(north) == band(south) && (east - west) * (south - north) <= usize::from(u16::MAX)
    }
}

#[inline]
fn height_of(screen: Option<ObstacleKind>) -> f32 {
    screen.map_or(0.0, |kind| kind.traits().height)
}

impl Map {
    /// Whether the line from a man's eye on one tile to a man on another is free, for sight and for fire.
    /// Range and field of view play no part.
    #[inline]
    pub fn sees(&self, from: Tile, to: Tile) -> bool {
        let ground = self.ground();
        let is_bare = || {
            ground.elevation(from) == ground.elevation(to)
                && self.skyline.is_bare(ground.width() as usize, from, to)
        };
        ground.contains(from)
            && ground.contains(to)
            && (self.skyline.clearings.hold(from, to) || is_bare() || self.trace(from, to))
    }

    /// Has the processor fetch what the lines to the tiles close by depend on, for a caller who will soon ask.
    #[inline]
    #[doc(hidden)]
    pub fn prefetch_short_lines(&self, from: Tile) {
        const STEPS: i32 = 4;
        let ground = self.ground();
        if !ground.contains(from) || self.skyline.clearings.hold(from, from.offset(STEPS, STEPS)) {
            return;
        }
        for tile in (-STEPS..=STEPS).map(|south| ground.clamp(from.offset(0, south))) {
            branches::prefetch_read_data::<_, 0>(&self.skyline.crests[ground.index(tile)]);
            branches::prefetch_read_data::<_, 0>(&ground.elevations()[ground.index(tile)]);
        }
    }

    /// Whether a tile is inside a pillbox or a garrisoned building, whose walls do not hide those in it from others.
    #[inline]
    pub fn is_indoors(&self, tile: Tile) -> bool {
        self.ground().contains(tile) && self.skyline.interior(self.ground().index(tile)).is_some()
    }

    fn trace(&self, from: Tile, to: Tile) -> bool {
        self.end_of_line(from, to, 0..i32::MAX).is_none()
    }

    /// The *column* in which the line between two tiles of the map ends, if only some of them had anything in them.
    /// Columns are steps along the longer side of its rectangle. In each it may first *turn* aside.
    #[inline(always)]
    pub(crate) fn end_of_line(&self, from: Tile, to: Tile, columns: Range<i32>) -> Option<i32> {
        let (ground, crests) = (self.ground(), &self.skyline.crests[..]);
        let eastward = ((to.x - from.x).abs(), (to.x - from.x).signum());
        let southward = ((to.y - from.y).abs(), (to.y - from.y).signum() * ground.width());
        let is_wide = eastward.0 >= southward.0;
        let ((long, ahead), (short, aside)) =
            select_unpredictable(is_wide, (eastward, southward), (southward, eastward));
        let mut ray = Ray {
            map: self,
            crests,
            eye: ground.elevation(from) + self.rules().eye_height,
            mark: ground.elevation(to) + self.rules().target_height,
            length_squared: long * long + short * short,
            borders: long + short,
            half_tiles_of_forest: 0,
            ends: [from, to],
        };
        let first = columns.start;
        let turned = if first == 0 { 0 } else { (short * (2 * first - 1) + long) / (2 * long) };
        let (mut floor, rise) = ray.floor(first, long);
        let mut index = ground.index(from) as i32 + first * ahead + turned * aside;
        // Negative when the line leaves a tile by its side, and zero when by a corner.
        let mut lean = long - short + 2 * (turned * long - first * short);
        let mut along = first * long + turned * short;
        for column in first..columns.end.min(long) {
            let turns = lean <= 0;
            let side = index + select_unpredictable(turns, aside, 0);
            along += select_unpredictable(turns, short, 0);
            if (crests[side as usize] > floor) | (crests[(side + ahead) as usize] > floor) | (lean == 0) {
                let is_ended = lean == 0 && ray.ends_at(index + ahead, along - short + long, 1)
                    || turns && ray.ends_at(side, along, if lean == 0 { 1 } else { 2 })
                    || column + 1 < long && ray.ends_at(side + ahead, along + long, 2);
                if is_ended {
                    return Some(column);
                }
            }
            lean += select_unpredictable(turns, 2 * (long - short), -2 * short);
            (index, along, floor) = (side + ahead, along + long, floor + rise);
        }
        None
    }
}

struct Ray<'a> {
    map: &'a Map,
    crests: &'a [f32],
    /// Metres above zero at its start.
    eye: f32,
    /// Metres above zero at its end.
    mark: f32,
    length_squared: i32,
    /// The borders between tiles that it crosses, a corner counting as two.
    borders: i32,
    half_tiles_of_forest: i32,
    ends: [Tile; 2],
}

impl Ray<'_> {
    /// A height that it is surely above in one of so many columns, and the rise of that with each.
    /// Most tiles are lower, and need no exact test.
    #[inline(always)]
    fn floor(&self, column: i32, columns: i32) -> (f32, f32) {
        let rise = (self.mark - self.eye) / columns as f32;
        let rounding = f32::EPSILON * (columns + 8) as f32 * (self.eye.abs() + self.mark.abs());
        // The point nearest a tile's centre is within half a column of the tile's own.
        (self.eye + rise * (column as f32 + 0.5) - rise.abs() - rounding, rise)
    }

    /// `along` runs from 0 to `length_squared`. A tile touched at a corner is one half tile, and any other two.
    #[inline(always)]
    fn ends_at(&mut self, index: i32, along: i32, half_tiles: i32) -> bool {
        self.is_below(self.crests[index as usize], along) && self.enters(index as usize, along, half_tiles)
    }

    /// Written so that swapping the two ends gives the very same sum.
    #[inline(always)]
    fn is_below(&self, metres: f32, along: i32) -> bool {
        (metres - self.eye) * (self.length_squared - along) as f32 + (metres - self.mark) * along as f32 > 0.0
    }

    /// Goes in under a tile's crest, and says whether that is the end.
    #[inline(always)]
    fn enters(&mut self, index: usize, along: i32, half_tiles: i32) -> bool {
        let ground = self.map.ground();
        let (tile, skyline) = (ground.tile_at(index), &self.map.skyline);
        if let Some(building) = skyline.interior(index)
            && self.ends.iter().any(|&end| skyline.interior(ground.index(end)) == Some(building))
        {
            return false;
        }
        if ground.terrain(tile) != Terrain::Forest
            || self.is_below(ground.elevation(tile) + height_of(skyline.screens[index]), along)
        {
            return true;
        }
        self.half_tiles_of_forest += half_tiles;
        // A slanting line meets more tiles for its length, so each counts for less.
        let depth = self.half_tiles_of_forest as f32 * (self.length_squared as f32).sqrt();
        depth > self.map.rules().forest_depth * (2 * self.borders) as f32
    }
}
