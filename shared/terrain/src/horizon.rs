//! Shows at one stroke that a whole rectangle is out of sight, which saves tracing a line to each man in it.
//!
//! The ground round a man is cut into thin wedges, the *spokes*. Each is walked outward, a column of tiles at a time.
//! Every line in the spoke meets some tile of each column, so the *lowest* of those tiles bounds the lines that get
//! through, and so does the lowest crest of enough columns of forest. The test errs only one way: it may fail to show that
//! something is hidden.

use ares_model::Tile;

use crate::Map;

/// Room for rounding, in metres and in tiles.
const MARGIN: f32 = 0.02;
/// A line is compared with a tile at the point nearest its centre, which is within so many columns of the tile's.
const SLIP: f32 = 0.26;
/// Far off, only one column is looked at in each stretch of one part in so many of the way so far.
const STRIDE: i32 = 64;
/// The spokes in each of the four quarters round him.
const SPOKES: usize = 128;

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

    /// Of a rectangle and perhaps a little round it.
    #[inline]
    fn within(&self, [first, last]: [Tile; 2]) -> [f32; 2] {
        let span = first.steps_to(last);
        if span <= 1 && (first.x == last.x || first.y == last.y) {
            let Level { width, squares } = &self.0[0];
            let at = |tile: Tile| squares[tile.y as usize * width + tile.x as usize];
            return lower(at(first), at(last));
        }
        let shift = (span / 2).max(1).ilog2();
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

/// The tiles that lie more toward one point of the compass than toward any other. They are counted in columns ahead of the
/// man, and rows aside.
#[derive(Clone, Copy)]
struct Quarter {
    from: Tile,
    /// The step ahead.
    east: i32,
    south: i32,
}

impl Quarter {
    #[inline]
    fn place(self, tile: Tile) -> (i32, i32) {
        let (east, south) = (tile.x - self.from.x, tile.y - self.from.y);
        (east * self.east + south * self.south, if self.east == 0 { east } else { south })
    }

    #[inline]
    fn tile(self, column: i32, row: i32) -> Tile {
        if self.east == 0 {
            self.from.offset(row, column * self.south)
        } else {
            self.from.offset(column * self.east, row)
        }
    }
}

/// Beyond this column, no line of a spoke gets through whose slope is less than this, in metres a column.
#[derive(Clone, Copy, Debug)]
struct Ridge {
    column: i32,
    slope: f32,
}

/// What has been found in one wedge.
#[derive(Clone, Debug, Default)]
struct Spoke {
    walked: i32,
    /// Each is further and steeper than the last.
    ridges: Vec<Ridge>,
    /// The slopes to the forest's crests that are above the last ridge, steepest first. They are too few to hide anything.
    woods: Vec<f32>,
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
        self.spokes.resize(4 * SPOKES, Spoke::default());
        for spoke in &mut self.spokes {
            spoke.walked = 0;
            spoke.ridges.clear();
            spoke.woods.clear();
        }
    }

    /// True only if [`Map::sees`] is false for each tile of a rectangle whose elevation is at most `highest`. Its
    /// north-west and south-east corners are on the map.
    pub fn hides(&mut self, rect: [Tile; 2], highest: f32, map: &Map) -> bool {
        let (from, rules) = (self.from, map.rules());
        let nearest = Tile::new(from.x.clamp(rect[0].x, rect[1].x), from.y.clamp(rect[0].y, rect[1].y));
        let (first_column, eye) = (from.steps_to(nearest), map.ground().elevation(from) + rules.eye_height);
        let rise = highest + rules.target_height - eye;
        let quarters = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(east, south)| Quarter { from, east, south });
        first_column > 1
            && quarters.into_iter().zip(self.spokes.chunks_mut(SPOKES)).all(|(quarter, spokes)| {
                let [(a, first_row), (b, last_row)] = rect.map(|corner| quarter.place(corner));
                let (near, far) = (a.min(b).max(first_column), a.max(b));
                if far < near {
                    return true;
                }
                let over = |amount: f32, is_most: bool| {
                    amount / (if (amount > 0.0) == is_most { near } else { far }) as f32
                };
                let (first, last) = (over(first_row as f32, false), over(last_row as f32, true));
                let slope = over(rise, true);
                first > 1.0
                    || last < -1.0
                    || (spoke_at(first)..=spoke_at(last))
                        .all(|number| spokes[number].hides(near, slope, &Wedge { quarter, number, eye, map }))
            })
    }
}

/// The spoke of a line that goes so many rows aside for each column ahead.
#[inline]
fn spoke_at(lean: f32) -> usize {
    (((lean + 1.0) * (SPOKES / 2) as f32) as usize).min(SPOKES - 1)
}

/// Where a spoke lies.
struct Wedge<'a> {
    quarter: Quarter,
    number: usize,
    eye: f32,
    map: &'a Map,
}

impl Spoke {
    /// Whether no line of at most this slope gets as far as a column.
    #[inline]
    fn hides(&mut self, column: i32, slope: f32, wedge: &Wedge) -> bool {
        if self.walked + 1 < column && self.steepest() <= slope {
            self.walk(column, slope, wedge);
        }
        self.ridges.iter().rev().find(|ridge| ridge.column < column).is_some_and(|ridge| ridge.slope > slope)
    }

    #[inline]
    fn steepest(&self) -> f32 {
        self.ridges.last().map_or(f32::MIN, |ridge| ridge.slope)
    }

    /// Walks outward until it reaches column `short_of`, or finds a ridge steeper than `slope`.
    fn walk(&mut self, short_of: i32, slope: f32, &Wedge { quarter, number, eye, map }: &Wedge) {
        let lows = map.lows.get_or_init(|| Lows::new(map));
        let leans = [number, number + 1].map(|edge| edge as f32 / (SPOKES / 2) as f32 - 1.0);
        // A slanting line meets more tiles for its length, so each counts for less. Only one in a column is counted here.
        let lean = leans[0].abs().max(leans[1].abs());
        let thicket =
            (map.rules().forest_depth * (1.0 + lean) / (1.0 + lean * lean).sqrt() + MARGIN) as usize;
        let mut steepest = self.steepest();
        while steepest <= slope {
            let column = self.walked + 1 + self.walked / STRIDE;
            if column >= short_of {
                return;
            }
            self.walked = column;
            // Shifted, so that the cast rounds down.
            let row =
                |lean: f32, margin: f32| (column as f32 * (lean + 2.0) + 0.5 + margin) as i32 - 2 * column;
            let ends = [row(leans[0], -MARGIN), row(leans[1], MARGIN)];
            let [solid, crest] = lows.within(ends.map(|row| map.ground().clamp(quarter.tile(column, row))));
            let slope_to = |height: f32| {
                let rise = height - eye - MARGIN;
                rise / (column as f32 + SLIP.copysign(rise))
            };
            let (solid, crest) = (slope_to(solid), slope_to(crest));
            if crest <= steepest {
                continue;
            }
            if crest > solid {
                self.woods.insert(self.woods.partition_point(|&it| it > crest), crest);
            }
            let ridge = solid.max(self.woods.get(thicket).copied().unwrap_or(f32::MIN));
            if ridge > steepest {
                steepest = ridge;
                self.ridges.push(Ridge { column, slope: ridge });
                while self.woods.pop_if(|wood| *wood <= ridge).is_some() {}
            }
        }
    }
}
