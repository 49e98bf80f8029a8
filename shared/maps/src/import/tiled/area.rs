//! The tiles that a shape covers: those whose centres are inside it, and never none.

use std::f64::consts::TAU;

use glam::{DAffine2, DVec2, I64Vec2};

use super::object::{Object, Shape};
use crate::import::Cause;

/// The work of painting 32 layers of the largest size.
const EFFORT: u64 = 32 << 24;
/// The work and the memory of an outline's edge, and of each row that it crosses, against painting a tile.
const EDGE_EFFORT: u64 = 16;
const ROW_EFFORT: u64 = 64;
/// The corners of the polygon that stands for an ellipse.
const ROUND_CORNERS: u32 = 128;
/// A polygon that is thinner than this many tiles, on average, would slip between their centres.
const THIN: f64 = 0.5;
/// In tiles. It keeps what ends on the edge of a tile out of the next.
const HAIR: f64 = 1e-4;

/// Bounds the work that a map can ask for, since a short file can hold many vast shapes.
#[derive(Default)]
pub struct Effort(u64);

impl Effort {
    pub fn spend(&mut self, tiles: u64) -> Result<(), Cause> {
        self.0 += tiles;
        if self.0 > EFFORT {
            return Err(format!("its layers and objects are past the limit of {EFFORT} tiles in all"));
        }
        Ok(())
    }
}

/// Tiles side by side, from `first` to `last`.
#[derive(Clone, Copy)]
pub struct Run {
    pub y: i64,
    pub first: i64,
    pub last: i64,
}

#[derive(Clone, Default)]
pub struct Area {
    /// From north to south.
    pub runs: Vec<Run>,
    /// Whether a wall in it runs from north to south.
    pub is_turned: bool,
}

impl Area {
    pub fn tile_count(&self) -> i64 {
        self.runs.iter().map(|run| run.last - run.first + 1).sum()
    }
}

/// Finds areas, as far as `reach` to each side of the ground's first tile.
pub struct Tracer<'a> {
    pub reach: I64Vec2,
    pub effort: &'a mut Effort,
}

impl Tracer<'_> {
    /// One area, or one for each stretch of a line.
    pub fn shape(&mut self, object: &Object, ground_from_shape: DAffine2) -> Result<Vec<Area>, Cause> {
        let on_ground = |points: &[DVec2]| -> Vec<DVec2> {
            points.iter().map(|&point| exact(ground_from_shape.transform_point2(point))).collect()
        };
        let half = object.size / 2.0;
        let ground_from_square = ground_from_shape * DAffine2::from_scale(object.size);
        let is_slim =
            [ground_from_square.x_axis, ground_from_square.y_axis].iter().any(|it| it.length() <= 1.0);
        match &object.shape {
            Shape::Polygon(points) => self.polygon(&on_ground(points)),
            Shape::Polyline(points) => self.line(on_ground(points)),
            Shape::Ellipse if !is_slim => self.polygon(&on_ground(&rounded(half, half))),
            Shape::Capsule if !is_slim => {
                self.polygon(&on_ground(&rounded(half, DVec2::splat(half.min_element()))))
            }
            Shape::Text => Ok(Vec::new()),
            _ => Ok(vec![self.rectangle(ground_from_square)?]),
        }
    }

    /// The square from 0 to 1, made at least a tile wide so that a thin wall has no gaps.
    pub fn rectangle(&mut self, ground_from_square: DAffine2) -> Result<Area, Cause> {
        let (x_axis, y_axis) = (ground_from_square.x_axis, ground_from_square.y_axis);
        let middle = ground_from_square.transform_point2(DVec2::splat(0.5));
        let corners = if x_axis.length().max(y_axis.length()) <= 1.0 {
            corners_around(middle, DVec2::X, DVec2::Y)
        } else {
            let widened = |side: DVec2, other: DVec2| {
                if side.length() < 1.0 { other.perp().normalize_or_zero() } else { side }
            };
            corners_around(middle, widened(x_axis, y_axis), widened(y_axis, x_axis))
        };
        self.fill(&corners.map(exact))
    }

    fn polygon(&mut self, corners: &[DVec2]) -> Result<Vec<Area>, Cause> {
        let Some(&start) = corners.first() else { return Ok(Vec::new()) };
        let twice_area: f64 = edges(corners).map(|(a, b)| (a - start).perp_dot(b - start)).sum();
        let perimeter: f64 = edges(corners).map(|(a, b)| a.distance(b)).sum();
        let mut areas = vec![self.fill(corners)?];
        if twice_area.abs() < THIN * perimeter {
            let middle = middle_of(corners);
            let drawn_in = corners.iter().chain([&start]).map(|corner| corner.move_towards(middle, HAIR));
            areas.extend(self.line(drawn_in.collect())?);
        }
        Ok(areas)
    }

    /// By the even-odd rule. A centre on a south or east edge is inside, and one on a north or west edge is not.
    fn fill(&mut self, corners: &[DVec2]) -> Result<Area, Cause> {
        let next_centre = |at: f64| (at + 0.5).floor() as i64;
        let mut crossings = Vec::new();
        for (a, b) in edges(corners) {
            let rows =
                next_centre(a.y.min(b.y)).max(-self.reach.y)..next_centre(a.y.max(b.y)).min(self.reach.y);
            self.effort.spend(EDGE_EFFORT + ROW_EFFORT * rows.clone().count() as u64)?;
            crossings.extend(rows.map(|y| (y, next_centre(x_at(a, b, y as f64 + 0.5)))));
        }
        crossings.sort_unstable();
        let pairs = crossings.as_chunks().0.iter();
        let mut runs: Vec<Run> =
            pairs.filter_map(|&[(y, first), (_, end)]| self.run(y, first, end.saturating_sub(1))).collect();
        let (least, most) = bounds(corners);
        if runs.is_empty() && least.min(-most).cmpgt(-self.reach.as_dvec2()).all() {
            let tile = middle_of(corners).floor().as_i64vec2();
            runs.extend(self.run(tile.y, tile.x, tile.x));
        }
        let is_column = |run: &Run| run.first == runs[0].first && run.last == run.first;
        Ok(Area { is_turned: runs.len() > 1 && runs.iter().all(is_column), runs })
    }

    /// Every tile that it passes through, so that each shares an edge with the next.
    fn line(&mut self, mut points: Vec<DVec2>) -> Result<Vec<Area>, Cause> {
        if let [only] = points[..] {
            points.push(only);
        }
        if let [first, second, ..] = &mut points[..] {
            *first = first.move_towards(*second, HAIR);
        }
        if let [.., last_but_one, last] = &mut points[..] {
            *last = last.move_towards(*last_but_one, HAIR);
        }
        points.windows(2).map(|ends| self.stretch(ends[0], ends[1])).collect()
    }

    fn stretch(&mut self, a: DVec2, b: DVec2) -> Result<Area, Cause> {
        let (top, bottom) = (a.y.min(b.y), a.y.max(b.y));
        let rows = (top.floor() as i64).max(-self.reach.y)..=(bottom.floor() as i64).min(self.reach.y);
        self.effort.spend(EDGE_EFFORT + ROW_EFFORT * rows.clone().count() as u64)?;
        let run = |y: i64| {
            let ends = [top.max(y as f64), bottom.min(y as f64 + 1.0)];
            let [from, to] = if a.y == b.y { [a.x, b.x] } else { ends.map(|y| x_at(a, b, y)) };
            self.run(y, from.min(to).floor() as i64, from.max(to).floor() as i64)
        };
        Ok(Area { runs: rows.filter_map(run).collect(), is_turned: bottom - top > (a.x - b.x).abs() })
    }

    fn run(&self, y: i64, first: i64, last: i64) -> Option<Run> {
        let run = Run { y, first: first.max(-self.reach.x), last: last.min(self.reach.x) };
        (run.first <= run.last).then_some(run)
    }
}

/// Without the errors of rounding, which would decide on which side of an edge a centre falls.
fn exact(point: DVec2) -> DVec2 {
    const STEPS: f64 = (1 << 20) as f64;
    (point * STEPS).round() / STEPS
}

fn x_at(a: DVec2, b: DVec2, y: f64) -> f64 {
    exact(DVec2::splat(a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y)))).x
}

fn edges(corners: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

fn bounds(points: &[DVec2]) -> (DVec2, DVec2) {
    points.iter().fold((DVec2::MAX, DVec2::MIN), |(least, most), &point| (least.min(point), most.max(point)))
}

fn middle_of(points: &[DVec2]) -> DVec2 {
    let (least, most) = bounds(points);
    least.midpoint(most)
}

fn corners_around(middle: DVec2, one: DVec2, other: DVec2) -> [DVec2; 4] {
    [-one - other, one - other, one + other, other - one].map(|diagonal| middle + diagonal / 2.0)
}

/// The rectangle from 0 to twice `half`, with its corners rounded by these radii.
fn rounded(half: DVec2, radii: DVec2) -> Vec<DVec2> {
    let corner = |index: u32| {
        let (sin, cos) = libm::sincos(TAU * (f64::from(index) + 0.5) / f64::from(ROUND_CORNERS));
        let outward = DVec2::new(cos, sin);
        half + (half - radii) * outward.signum() + radii * outward
    };
    (0..ROUND_CORNERS).map(corner).collect()
}
