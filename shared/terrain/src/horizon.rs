//! Shows at one stroke that a whole rectangle is out of sight, which saves tracing a line to each man in it.
//!
//! The ground round a man is cut into thin wedges, the *spokes*. Each is walked outward, a column of tiles at a time.
//! Every line in the spoke meets some tile of each column, so the *lowest* of those tiles bounds the lines that get
//! through, and so does the lowest crest of enough columns of forest. The test errs only one way: it may fail to show that
//! something is hidden.

use std::{array::from_fn, ops::RangeInclusive};

use ares_model::Tile;

use crate::Map;

/// Room for rounding, in metres and in tiles.
const MARGIN: f32 = 0.02;
/// A line is compared with a tile at the point nearest its centre, which is within so many columns of the tile's.
const SLIP: f32 = 0.26;
/// Far off, only so many columns are *sampled* each time that the distance doubles.
const SAMPLES: i32 = 32;
/// The spokes in each of the four quarters round him.
const SPOKES: usize = 128;
/// So many neighbouring spokes, a *fan*, are walked side by side (SIMD).
const LANES: usize = 8;
/// Forest through which a man sees further than so many tiles is not counted.
const DEEPEST_THICKET: usize = 32;
/// A line is first tried from so many columns before where the last in its spoke ended, to so many after.
const NEAR_THE_LAST_END: [i32; 2] = [10, 6];

/// Something for each spoke of a fan.
type Lanes = [f32; LANES];

/// The lowest solid height and the lowest crest in each square of 1, 2, 4 and so on tiles a side: a min-mipmap.
#[derive(Debug)]
pub(crate) struct Lows(Vec<Level>);

#[derive(Debug)]
struct Level {
    width: usize,
    squares: Vec<[f32; 2]>,
}

/// Unlike `f32::min` it is one instruction, for it need not mind NaN.
#[inline]
fn less(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline]
fn more(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline]
fn lower(a: [f32; 2], b: [f32; 2]) -> [f32; 2] {
    from_fn(|kind| less(a[kind], b[kind]))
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

    /// For each spoke of a fan, those of the tiles in a column that its lines go through, and perhaps a few round them.
    #[inline]
    fn across(&self, column: i32, &Wedge { quarter, number, map, .. }: &Wedge) -> [[f32; 2]; LANES] {
        const HALF: i32 = SPOKES as i32 / 2;
        // No spoke is then wider than three squares.
        let shift = (column / HALF).max(1).ilog2();
        let (Level { width, squares }, ground) = (&self.0[shift as usize], map.ground());
        let middle = quarter.from.offset(column * quarter.east, column * quarter.south);
        let (first, apart, row, rows) = match quarter.east {
            0 => ((middle.y >> shift) as usize * width, 1, middle.x, ground.width()),
            _ => ((middle.x >> shift) as usize, *width, middle.y, ground.height()),
        };
        let edges: [usize; LANES + 1] = from_fn(|edge| {
            let aside = (column * ((number * LANES + edge) as i32 - HALF) + HALF / 2).div_euclid(HALF);
            ((row + aside).max(0).min(rows - 1) >> shift) as usize
        });
        let at = |row: usize| squares[first + row * apart];
        let on_edges = edges.map(at);
        let lows = from_fn(|lane| lower(on_edges[lane], on_edges[lane + 1]));
        if column <= HALF {
            return lows;
        }
        from_fn(|lane| lower(lows[lane], at(edges[lane].midpoint(edges[lane + 1]))))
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
    fn all(from: Tile) -> [Quarter; 4] {
        [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(east, south)| Quarter { from, east, south })
    }

    #[inline]
    fn place(self, tile: Tile) -> (i32, i32) {
        let (east, south) = (tile.x - self.from.x, tile.y - self.from.y);
        (east * self.east + south * self.south, if self.east == 0 { east } else { south })
    }
}

/// What has been found in one fan. Slopes are in metres a column.
#[derive(Clone, Debug, Default)]
struct Fan {
    /// After each sample, the slope below which no line gets through.
    ridges: Vec<Lanes>,
    /// The slopes to as many crests as it takes to hide a man in forest, steepest first.
    woods: Vec<Lanes>,
    /// The column at which the last line in each spoke ended, perhaps another man's. It changes no result.
    last_ends: [i32; LANES],
}

/// One man's horizon, worked out as far as it is asked about.
#[derive(Clone, Debug, Default)]
pub struct Horizon {
    from: Tile,
    fans: Vec<Fan>,
}

impl Horizon {
    /// Starts afresh from a tile of the map.
    pub fn look_from(&mut self, from: Tile) {
        self.from = from;
        self.fans.resize(4 * SPOKES / LANES, Fan::default());
        self.fans.iter_mut().for_each(|fan| fan.ridges.clear());
    }

    /// What [`Map::sees`] says of a tile of the map. It is quicker for many tiles that are far off.
    pub fn sees(&mut self, to: Tile, map: &Map) -> bool {
        let (from, ground) = (self.from, map.ground());
        let (east, south) = (to.x - from.x, to.y - from.y);
        if from.steps_to(to) <= NEAR_THE_LAST_END[0] {
            return map.sees(from, to);
        }
        let side = if east.abs() >= south.abs() { usize::from(east < 0) } else { 2 + usize::from(south < 0) };
        let quarter = Quarter::all(from)[side];
        let (column, row) = quarter.place(to);
        let (spoke, eye) =
            (spoke_at(row as f32 / column as f32), ground.elevation(from) + map.rules().eye_height);
        let slope = (ground.elevation(to) + map.rules().target_height - eye) / column as f32;
        let fan = &mut self.fans[(side * SPOKES + spoke) / LANES];
        if fan.hides(spoke..=spoke, column, slope, &Wedge { quarter, number: spoke / LANES, eye, map }) {
            return false;
        }
        let ([before, after], last_end) = (NEAR_THE_LAST_END, &mut fan.last_ends[spoke % LANES]);
        let likely = (*last_end - before).max(0)..*last_end + after;
        let end = map.end_of_line(from, to, likely).or_else(|| map.end_of_line(from, to, 0..column));
        *last_end = end.unwrap_or(*last_end);
        end.is_none()
    }

    /// True only if [`Map::sees`] is false for each tile of a rectangle whose elevation is at most `highest`. Its
    /// north-west and south-east corners are on the map.
    pub fn hides(&mut self, rect: [Tile; 2], highest: f32, map: &Map) -> bool {
        let (from, rules) = (self.from, map.rules());
        let nearest = Tile::new(from.x.clamp(rect[0].x, rect[1].x), from.y.clamp(rect[0].y, rect[1].y));
        let (first_column, eye) = (from.steps_to(nearest), map.ground().elevation(from) + rules.eye_height);
        let rise = highest + rules.target_height - eye;
        let is_hidden_in = |(quarter, fans): (Quarter, &mut [Fan])| {
            let [(a, first_row), (b, last_row)] = rect.map(|corner| quarter.place(corner));
            let (near, far) = (a.min(b).max(first_column), a.max(b));
            if far < near {
                return true;
            }
            let over = |amount: f32, is_most: bool| {
                amount / (if (amount > 0.0) == is_most { near } else { far }) as f32
            };
            let (first, last) = (over(first_row as f32, false), over(last_row as f32, true));
            let (spokes, slope) = (spoke_at(first)..=spoke_at(last), over(rise, true));
            let mut numbers = spokes.start() / LANES..spokes.end() / LANES + 1;
            first > 1.0
                || last < -1.0
                || numbers.all(|number| {
                    fans[number].hides(spokes.clone(), near, slope, &Wedge { quarter, number, eye, map })
                })
        };
        first_column > 1
            && Quarter::all(from).into_iter().zip(self.fans.chunks_mut(SPOKES / LANES)).all(is_hidden_in)
    }
}

/// The spoke of a line that goes so many rows aside for each column ahead.
#[inline]
fn spoke_at(lean: f32) -> usize {
    (((lean + 1.0) * (SPOKES / 2) as f32) as usize).min(SPOKES - 1)
}

/// The column of a sample. Both are counted from 1.
#[inline]
fn column_of(sample: usize) -> i32 {
    let doublings = (sample as i32 / SAMPLES - 1).max(0);
    (sample as i32 - SAMPLES * doublings) << doublings
}

#[inline]
fn samples_up_to(column: i32) -> usize {
    let doublings = (column / SAMPLES).max(1).ilog2() as i32;
    ((column >> doublings) + SAMPLES * doublings) as usize
}

/// Where a fan lies.
struct Wedge<'a> {
    quarter: Quarter,
    number: usize,
    eye: f32,
    map: &'a Map,
}

impl Fan {
    /// Whether no line of at most this slope gets as far as a column, in those of the `spokes` that are the fan's.
    #[inline]
    fn hides(&mut self, spokes: RangeInclusive<usize>, column: i32, slope: f32, wedge: &Wedge) -> bool {
        let first = (wedge.number * LANES) as i32;
        let wanted = *spokes.start() as i32 - first..=*spokes.end() as i32 - first;
        let slopes: Lanes =
            from_fn(|lane| if wanted.contains(&(lane as i32)) { slope } else { f32::NEG_INFINITY });
        let samples = samples_up_to(column - 1);
        match self.ridges.get(samples - 1).or(self.ridges.last()) {
            Some(ridges) if are_steeper(ridges, &slopes) => true,
            _ => self.ridges.len() < samples && self.walk(samples, &slopes, wedge),
        }
    }

    /// Walks outward until it has so many samples, or ridges that are steeper than the `slopes`. Says which.
    fn walk(&mut self, samples: usize, slopes: &Lanes, wedge: &Wedge) -> bool {
        let lows = wedge.map.lows.get_or_init(|| Lows::new(wedge.map));
        if self.ridges.is_empty() {
            self.woods.clear();
            self.woods.resize(wedge.thicket().unwrap_or(0), [f32::MIN; LANES]);
        }
        let mut ridges = self.ridges.last().copied().unwrap_or([f32::MIN; LANES]);
        while self.ridges.len() < samples {
            let column = column_of(self.ridges.len() + 1);
            let (heights, [near, far]) =
                (lows.across(column, wedge), [-SLIP, SLIP].map(|by| 1.0 / (column as f32 + by)));
            let [solids, mut crests]: [Lanes; 2] = from_fn(|kind| {
                let rises: Lanes = from_fn(|lane| heights[lane][kind] - (wedge.eye + MARGIN));
                rises.map(|rise| less(rise * near, rise * far))
            });
            ridges = from_fn(|lane| more(ridges[lane], solids[lane]));
            if (0..LANES).fold(false, |any, lane| any | (crests[lane] > ridges[lane])) {
                for wood in &mut self.woods {
                    (*wood, crests) = (
                        from_fn(|lane| more(wood[lane], crests[lane])),
                        from_fn(|lane| less(wood[lane], crests[lane])),
                    );
                }
                ridges =
                    self.woods.last().map_or(ridges, |wood| from_fn(|lane| more(ridges[lane], wood[lane])));
            }
            self.ridges.push(ridges);
            if are_steeper(&ridges, slopes) {
                return true;
            }
        }
        false
    }
}

#[inline]
fn are_steeper(ridges: &Lanes, slopes: &Lanes) -> bool {
    (0..LANES).fold(true, |all, lane| all & (ridges[lane] > slopes[lane]))
}

impl Wedge<'_> {
    /// The columns of forest that hide a man in any of its spokes.
    fn thicket(&self) -> Option<usize> {
        let [first, last] =
            [self.number, self.number + 1].map(|edge| (2 * edge * LANES) as f32 / SPOKES as f32 - 1.0);
        // A slanting line meets more tiles for its length, so each counts for less. Only one in a column is counted here.
        let lean = first.abs().max(last.abs());
        let depth = self.map.rules().forest_depth * (1.0 + lean) / (1.0 + lean * lean).sqrt();
        Some((depth + MARGIN) as usize + 1).filter(|&columns| columns <= DEEPEST_THICKET)
    }
}
