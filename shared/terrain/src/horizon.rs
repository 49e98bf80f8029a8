//! Shows at one stroke that a whole rectangle is out of sight, which saves tracing a line to each man in it.
//!
//! The lines from an eye to a rectangle make a wedge. At some share of the way they all pass through a small copy of the
//! rectangle. If the *lowest* ground in that copy is above the *highest* line, none gets through. The same holds where
//! enough such copies in a row are forest. The test errs only one way: it may fail to show that something is hidden.
//!
//! Where to try is known from the man's *horizon*: the ridges along each of a wheel of spokes round him.

use ares_model::Tile;

use crate::Map;

/// Room for rounding, in metres and in tiles.
const MARGIN: f32 = 0.02;
/// A line meets a tile at the point nearest its centre, which is within so many tiles of any other on that tile.
const HALF_A_TILE: f32 = 0.75;
/// A spoke is looked at every tile at first, and further on at intervals of this share of the way so far.
const STRIDE: f32 = 0.08;
const FOREST_STRIDE: f32 = 2.0;
/// A wedge is given up where it is wider than so many tiles, for little hides all of that.
const WIDEST: f32 = 64.0;
const SPOKES: usize = 256;

/// The lowest solid height and the lowest crest in each square of 1, 2, 4 and so on tiles a side: a min-mipmap.
#[derive(Debug)]
pub(crate) struct Lows(Vec<Level>);

#[derive(Debug)]
struct Level {
    width: usize,
    squares: Vec<[f32; 2]>,
}

fn lower(a: [f32; 2], b: [f32; 2]) -> [f32; 2] {
    [0, 1].map(|kind| if a[kind] < b[kind] { a[kind] } else { b[kind] })
}

impl Lows {
    fn new(map: &Map) -> Lows {
        let ground = map.ground();
        let squares = ground.tiles().map(|tile| map.skyline.heights(ground, tile)).collect();
        let coarser = |finer: &Level| {
            let width = finer.width.div_ceil(2);
            let mut squares =
                vec![[f32::INFINITY; 2]; width * (finer.squares.len() / finer.width).div_ceil(2)];
            for (y, row) in finer.squares.chunks(finer.width).enumerate() {
                for (x, &low) in row.iter().enumerate() {
                    let square = &mut squares[y / 2 * width + x / 2];
                    *square = lower(*square, low);
                }
            }
            (finer.squares.len() > 1).then_some(Level { width, squares })
        };
        Lows(
            std::iter::successors(Some(Level { width: ground.width() as usize, squares }), coarser).collect(),
        )
    }

    #[inline]
    fn at(&self, tile: Tile) -> [f32; 2] {
        self.0[0].squares[tile.y as usize * self.0[0].width + tile.x as usize]
    }

    /// Of a rectangle and perhaps a little round it.
    #[inline]
    fn within(&self, [first, last]: [Tile; 2]) -> [f32; 2] {
        let shift = (first.steps_to(last) / 2).max(1).ilog2();
        let level = &self.0[shift as usize];
        let mut low = [f32::INFINITY; 2];
        for y in (first.y >> shift) as usize..=(last.y >> shift) as usize {
            let row = &level.squares[y * level.width..];
            low = row[(first.x >> shift) as usize..=(last.x >> shift) as usize]
                .iter()
                .copied()
                .fold(low, lower);
        }
        low
    }
}

fn overlap(a: [Tile; 2], b: [Tile; 2]) -> bool {
    a[0].x <= b[1].x && b[0].x <= a[1].x && a[0].y <= b[1].y && b[0].y <= a[1].y
}

fn hull(a: [Tile; 2], b: [Tile; 2]) -> [Tile; 2] {
    [Tile::new(a[0].x.min(b[0].x), a[0].y.min(b[0].y)), Tile::new(a[1].x.max(b[1].x), a[1].y.max(b[1].y))]
}

/// The lines from an eye to a rectangle.
struct Wedge<'a> {
    lows: &'a Lows,
    from: Tile,
    rect: [Tile; 2],
    /// The share of the way that one tile is, along the shortest line.
    a_tile: f32,
    /// No line is higher than the first of these plus the second for each tile along the shortest.
    top: (f32, f32),
}

impl Wedge<'_> {
    #[inline]
    fn top(&self, way: f32) -> f32 {
        self.top.0 + self.top.1 * way
    }

    /// The tiles that the lines touch so far along.
    #[inline]
    fn section(&self, way: f32) -> [Tile; 2] {
        [self.point(self.rect[0], way, -MARGIN), self.point(self.rect[1], way, MARGIN)]
    }

    #[inline]
    fn point(&self, to: Tile, way: f32, margin: f32) -> Tile {
        let at =
            |from: i32, to: i32| (from as f32 + way * self.a_tile * (to - from) as f32 + 0.5 + margin) as i32;
        Tile::new(at(self.from.x, to.x), at(self.from.y, to.y))
    }

    /// The lowest solid height and crest of some tiles. A line's own two ends hide nothing.
    #[inline]
    fn lows(&self, tiles: [Tile; 2]) -> [f32; 2] {
        let has_an_end = overlap(tiles, self.rect) || overlap(tiles, [self.from; 2]);
        if has_an_end { [f32::MIN; 2] } else { self.lows.within(tiles) }
    }

    /// Whether every line ends so far along, or in forest that begins there.
    #[inline]
    fn ends_at(&self, way: f32, forest_depth: f32) -> bool {
        if self.lows.at(self.point(self.rect[1], way, 0.0))[1] <= self.top(way) {
            return false;
        }
        let mut last = self.section(way);
        let [solid, mut crest] = self.lows(last);
        if solid > self.top(way) {
            return true;
        }
        let mut depth = 0.0;
        while crest > self.top(way + depth).max(self.top(way)) {
            // A line of some length counts for at most one tile less than that.
            if depth - 1.0 > forest_depth + MARGIN {
                return true;
            }
            depth += FOREST_STRIDE;
            if (way + depth) * self.a_tile >= 1.0 {
                break;
            }
            let next = self.section(way + depth);
            crest = crest.min(self.lows(hull(last, next))[1]);
            last = next;
        }
        false
    }
}

/// Ground that rises higher in a man's view than all that is nearer in its direction.
#[derive(Clone, Copy, Debug)]
struct Ridge {
    /// In tiles.
    distance: f32,
    /// In metres a tile, from his eye.
    slope: f32,
}

/// What has been found along one direction.
#[derive(Clone, Debug, Default)]
struct Spoke {
    walked: f32,
    ridges: Vec<Ridge>,
    /// How far off the last thing was that hid anything this way.
    hid_at: f32,
}

/// One man's horizon, worked out as far as it is asked about.
#[derive(Clone, Debug, Default)]
pub struct Horizon {
    from: Tile,
    spokes: Vec<Spoke>,
}

impl Horizon {
    /// Starts afresh from a tile of the map.
    pub fn look_from(&mut self, from: Tile) {
        self.from = from;
        self.spokes.resize(SPOKES, Spoke::default());
        for spoke in &mut self.spokes {
            spoke.walked = 0.0;
            spoke.hid_at = 0.0;
            spoke.ridges.clear();
        }
    }

    /// True only if [`Map::sees`] is false for each tile of a rectangle whose elevation is at most `highest`. Its
    /// north-west and south-east corners are on the map.
    pub fn hides(&mut self, rect: [Tile; 2], highest: f32, map: &Map) -> bool {
        let (from, rules) = (self.from, map.rules());
        let nearest = Tile::new(from.x.clamp(rect[0].x, rect[1].x), from.y.clamp(rect[0].y, rect[1].y));
        if nearest == from {
            return false;
        }
        let (lows, shortest) = (map.lows.get_or_init(|| Lows::new(map)), from.distance(nearest));
        let eye = map.ground().elevation(from) + rules.eye_height;
        let slope = (highest + rules.target_height - eye) / shortest;
        let top = (eye + slope.abs() * HALF_A_TILE + MARGIN, slope);
        let wedge = Wedge { lows, from, rect, a_tile: 1.0 / shortest, top };

        let middle = [rect[0].x + rect[1].x - 2 * from.x, rect[0].y + rect[1].y - 2 * from.y]
            .map(|it| it as f32 / 2.0);
        let length = (middle[0] * middle[0] + middle[1] * middle[1]).sqrt();
        let spoke = &mut self.spokes[spoke_toward(middle)];
        spoke.walk(from, eye, middle.map(|it| it / length), length, map);
        let first = spoke.ridges.partition_point(|ridge| ridge.slope <= slope);
        let high_enough = &spoke.ridges[first..];
        let high_enough = &high_enough[..high_enough.partition_point(|ridge| ridge.distance < length - 1.0)];
        let (Some(nearest), Some(highest)) = (high_enough.first(), high_enough.last()) else { return false };
        let ends_at = |way: f32| wedge.ends_at(way, rules.forest_depth);
        let way_to = |ridge: &Ridge| ridge.distance * shortest / length;
        if ends_at(spoke.hid_at.min(shortest - 1.0)) || ends_at(way_to(highest)) {
            return true;
        }
        // The ridge may have a gap, and something beyond it none.
        let spread = rect[0].steps_to(rect[1]) as f32 / shortest;
        let (furthest, stride) = (shortest.min(WIDEST / spread), STRIDE.max(spread / 2.0));
        let ways = std::iter::successors(Some(way_to(nearest)), |way| Some(way + (stride * way).max(1.0)));
        let found = ways.take_while(|&way| way < furthest && spread > 0.0).find(|&way| ends_at(way));
        spoke.hid_at = found.unwrap_or(spoke.hid_at);
        found.is_some()
    }
}

/// Neighbouring directions share a spoke. They are told apart by a measure that grows with the angle and needs no arc tangent.
#[inline]
fn spoke_toward([east, south]: [f32; 2]) -> usize {
    let lean = east / (east.abs() + south.abs());
    let quarters = if south < 0.0 { 1.0 + lean } else { 3.0 - lean };
    (quarters * (SPOKES / 4) as f32) as usize % SPOKES
}

impl Spoke {
    /// Looks for ridges in a direction, as far as a place on the map.
    #[inline]
    fn walk(&mut self, from: Tile, eye: f32, [east, south]: [f32; 2], as_far_as: f32, map: &Map) {
        let lows = map.lows.get_or_init(|| Lows::new(map));
        let heights = |way: f32| {
            lows.at(Tile::new(
                (from.x as f32 + east * way + 0.5) as i32,
                (from.y as f32 + south * way + 0.5) as i32,
            ))
        };
        let thicket = map.rules().forest_depth + FOREST_STRIDE;
        let mut steepest = self.ridges.last().map_or(f32::MIN, |ridge| ridge.slope);
        loop {
            let distance = self.walked + (STRIDE * self.walked).max(1.0);
            if distance >= as_far_as {
                return;
            }
            self.walked = distance;
            let [solid, crest] = heights(distance);
            if crest - eye > steepest * distance {
                let is_wood = |way: f32| way < as_far_as && heights(way)[1] > heights(way)[0];
                let is_deep =
                    crest > solid && is_wood(distance + thicket) && is_wood(distance + thicket / 2.0);
                let slope =
                    if is_deep { (crest - eye) / (distance + thicket) } else { (solid - eye) / distance };
                if slope > steepest {
                    steepest = slope;
                    self.ridges.push(Ridge { distance, slope });
                }
            }
        }
    }
}
