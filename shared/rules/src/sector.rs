//! What lies before a man.

use ares_model::{Bearing, Tile, Traits};

use crate::Stance;

/// The tiles within a distance of a man and within an angle of his facing, ready to be asked about many.
#[derive(Clone, Copy, Debug)]
pub struct Sector {
    apex: Tile,
    ahead: (f32, f32),
    radius_squared: f32,
    /// The square of the cosine at its edges, with the cosine's sign, so that no root need be taken.
    edge: f32,
}

impl Sector {
    /// A man's sight and field of view. The ground may still hide what is in it.
    #[inline]
    pub fn of_view(observer: &Stance, traits: &Traits) -> Sector {
        Sector::new(observer, (traits.fov / 2.0 + 0.5) as i32, traits.sight)
    }

    #[inline]
    pub(crate) fn new(man: &Stance, degrees_aside: i32, radius: f32) -> Sector {
        // A tile exactly on the edge is inside, however the cosines were rounded.
        const SLACK: f32 = 1e-5;
        let cosine = -Bearing::new(degrees_aside.clamp(0, 180)).vector().1 - SLACK;
        Sector {
            apex: man.tile,
            ahead: man.facing.vector(),
            radius_squared: radius * radius,
            edge: cosine * cosine.abs(),
        }
    }

    /// To face along a [`Bearing::vector`].
    #[inline]
    pub(crate) fn turned_to(self, ahead: (f32, f32)) -> Sector {
        Sector { ahead, ..self }
    }

    #[inline]
    pub fn contains(&self, tile: Tile) -> bool {
        let (east, south) = ((tile.x - self.apex.x) as f32, (tile.y - self.apex.y) as f32);
        let (ahead, squared) = (self.ahead.0 * east + self.ahead.1 * south, east * east + south * south);
        (squared <= self.radius_squared) & (ahead * ahead.abs() >= self.edge * squared)
    }

    /// False only if no tile of the rectangle with these north-west and south-east corners is within its angle.
    #[doc(hidden)]
    pub fn may_face(&self, [first, last]: [Tile; 2]) -> bool {
        // The angle is widened by that under which a circle round the rectangle is seen.
        let radius = first.distance(last) / 2.0 + 1.0;
        let east = (first.x + last.x) as f32 / 2.0 - self.apex.x as f32;
        let south = (first.y + last.y) as f32 / 2.0 - self.apex.y as f32;
        let distance = (east * east + south * south).sqrt();
        let (sine, cosine) = (radius / distance, self.edge.abs().sqrt().copysign(self.edge));
        let other = |ratio: f32| (1.0 - ratio * ratio).max(0.0).sqrt();
        let is_all_round = sine >= 1.0 || cosine <= -other(sine);
        let widened = cosine * other(sine) - other(cosine) * sine;
        is_all_round || self.ahead.0 * east + self.ahead.1 * south >= widened * distance
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn view(fov: f32, facing: i32) -> Sector {
        let mut traits = Traits::default();
        traits.fov = fov;
        Sector::of_view(&Stance::new(Tile::new(30, 30), Bearing::new(facing)), &traits)
    }

    #[test]
    fn a_field_of_view_includes_its_edges() {
        let view = view(90.0, 0);
        for (x, y) in [(35, 25), (25, 25), (30, 6), (30, 30)] {
            assert!(view.contains(Tile::new(x, y)), "{x},{y}");
        }
        for (x, y) in [(36, 25), (30, 31), (30, 5)] {
            assert!(!view.contains(Tile::new(x, y)), "{x},{y}");
        }
    }

    #[test]
    fn a_wide_field_of_view_reaches_behind() {
        assert!(view(270.0, 0).contains(Tile::new(35, 35)) && !view(270.0, 0).contains(Tile::new(34, 35)));
        for facing in 0..360 {
            let behind = Tile::new(30, 30).relative(Bearing::new(facing), 0.0, -20.0);
            assert!(view(360.0, facing).contains(behind), "facing {facing}");
        }
    }
}
