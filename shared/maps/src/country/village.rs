//! Streets, the houses along them, and what the war has left there.

use ares_model::{Direction, Obstacle, ObstacleKind, ObstacleKind::*, Terrain, Tile};

use super::site::{Plot, SIDES, Site, Use};
use crate::dice::Dice;

#[derive(Clone, Copy)]
pub struct Village {
    pub centre: Tile,
    pub radius: i32,
}

/// A street of a village. It runs north, east, south or west, and may bend a little.
pub struct Street {
    pub heading: Direction,
    middle: Vec<Tile>,
    /// Whether it leads out of the village, or is only a lane within it.
    pub is_main: bool,
}

impl Street {
    pub fn end(&self) -> Option<Tile> {
        self.middle.last().copied()
    }

    /// Paves it from `start`, as far as `length` or the water.
    fn lay(
        site: &mut Site,
        start: Tile,
        heading: Direction,
        length: i32,
        is_main: bool,
        dice: &mut Dice,
    ) -> Street {
        let (mut middle, mut tile) = (Vec::new(), start);
        let bend = heading.turned(dice.pick(&[-2, 2]));
        let mut straight_for = length * 2 / 3;
        while middle.len() as i32 <= length && site.terrain(tile).is_some_and(|it| !it.stops_movement()) {
            middle.push(tile);
            Street::across(tile, heading, is_main).tiles().for_each(|tile| site.pave(tile));
            straight_for -= 1;
            if straight_for < 0 && is_main && site.terrain(tile) != Some(Terrain::Bridge) {
                (tile, straight_for) = (tile.step(bend), dice.within(3..=6));
            }
            tile = tile.step(heading);
        }
        Street { heading, middle, is_main }
    }

    /// Its width at one tile: three for a main street, two for a lane.
    fn across(tile: Tile, heading: Direction, is_main: bool) -> Plot {
        Plot::between(
            tile.step(heading.turned(2)),
            if is_main { tile.step(heading.turned(-2)) } else { tile },
        )
    }
}

fn ahead(tile: Tile, direction: Direction, tiles: i32) -> Tile {
    let (east, south) = direction.offset();
    tile.offset(east * tiles, south * tiles)
}

impl Village {
    fn has_square(&self) -> bool {
        self.radius > 16
    }

    /// Four main streets from the centre, and lanes off them.
    pub fn lay_streets(&self, site: &mut Site, dice: &mut Dice) -> Vec<Street> {
        let mut streets = Vec::new();
        if self.has_square() {
            Plot::around(self.centre, 4).tiles().for_each(|tile| site.pave(tile));
        }
        for heading in SIDES {
            // The street over the river goes on, so that the village stands on both banks.
            let is_bridged = (1..self.radius)
                .any(|tiles| site.terrain(ahead(self.centre, heading, tiles)) == Some(Terrain::Bridge));
            let length = self.radius * if is_bridged { 8 } else { dice.within(4..=5) } / 5;
            let main = Street::lay(site, self.centre, heading, length, true, dice);
            let corners = main.middle.iter().skip(dice.within(17..=19) as usize).step_by(15).take(2);
            for &corner in corners {
                for side in [-2, 2].map(|eighths| heading.turned(eighths)) {
                    let length = self.radius * dice.within(40..=65) / 100;
                    let is_dry = (Plot::between(corner, ahead(corner, side, length)).grown(2).tiles())
                        .all(|tile| matches!(site.terrain(tile), Some(Terrain::Open | Terrain::Road)));
                    if is_dry && dice.chance(0.8) {
                        streets.push(Street::lay(site, corner, side, length, false, dice));
                    }
                }
            }
            streets.push(main);
        }
        streets.sort_by_key(|street| !street.is_main);
        streets
    }

    pub fn build(&self, streets: &[Street], site: &mut Site, dice: &mut Dice) {
        if self.has_square() {
            self.furnish_square(site, dice);
        }
        let mut houses = Vec::new();
        for street in streets {
            for side in [-2, 2].map(|eighths| street.heading.turned(eighths)) {
                self.line_with_houses(street, side, site, dice, &mut houses);
            }
        }
        for (house, back) in houses {
            garden(house, back, site, dice);
        }
        for street in streets.iter().filter(|street| street.middle.len() > 12) {
            litter(street, site, dice);
        }
    }

    fn furnish_square(&self, site: &mut Site, dice: &mut Dice) {
        let places = [(3, -13, 180), (-6, 6, 0), (-6, -13, 180), (3, 6, 0)];
        let first = dice.within(0..=3) as usize;
        for (east, south, facing) in (0..4).map(|turn| places[(first + turn) % 4]) {
            let church = Obstacle::new(Church, self.centre.offset(east, south), facing.into());
            if site.build(church, 2) {
                site.claim(Plot::of(church).grown(2), Use::Tended);
                break;
            }
        }
        site.put(Obstacle::new(Well, self.centre.offset(-3, -3), 0.into()), 0);
        for (kind, east, south) in [(Crate, 3, 3), (Barrel, 4, 3), (Crate, 4, 4), (Barrel, -4, 4)] {
            site.put(Obstacle::new(kind, self.centre.offset(east, south), 0.into()), 0);
        }
    }

    /// Builds along one side of a street, and adds each house with the way to its back.
    fn line_with_houses(
        &self,
        street: &Street,
        side: Direction,
        site: &mut Site,
        dice: &mut Dice,
        houses: &mut Vec<(Plot, Direction)>,
    ) {
        let mut along = 2;
        while let Some(&tile) = street.middle.get(along) {
            let is_central = street.is_main && self.has_square() && along < 16;
            let kinds: &[ObstacleKind] = match is_central {
                true => &[Building, Building, House],
                false => &[House, House, House, House, House, Building, Hut, Barn],
            };
            let kind = if dice.chance(0.06) { Ruin } else { dice.pick(kinds) };
            let (width, depth) = (kind.traits().width, kind.traits().depth);
            let front = ahead(tile, side, if is_central { 3 } else { dice.within(3..=4) });
            let plot = Plot::between(front, ahead(ahead(front, side, depth - 1), street.heading, width - 1));
            if site.build(Obstacle::new(kind, plot.first, side.turned(4).bearing()), 1) {
                site.claim(plot.grown(2), Use::Tended);
                if kind == Ruin {
                    site.scatter(plot.grown(4), &[Rubble], 3, dice);
                } else {
                    houses.push((plot, side));
                }
                along += (width + if is_central { dice.within(1..=2) } else { dice.within(2..=4) }) as usize;
            } else {
                along += 1;
            }
        }
    }
}

/// A fenced garden behind a house where there is room, and odds and ends around it.
fn garden(house: Plot, back: Direction, site: &mut Site, dice: &mut Dice) {
    let wall = house.edge(back);
    let shifted =
        |tiles| Plot::between(ahead(wall.first, back, tiles), ahead(wall.last, back, tiles)).grown(1);
    let (near, far) = (shifted(2), shifted(dice.within(3..=5)));
    let corners = |a: Plot, b: Plot| Plot::between(a.first.min(b.first), a.last.max(b.last));
    let garden = corners(near, far);
    if dice.chance(0.75) && garden.tiles().all(|tile| site.is_vacant(tile)) {
        let kind = dice.pick(&[Fence, Fence, LowWall, LowWall, Hedge, Wall]);
        site.enclose(garden, back, kind, dice);
        site.enclose(garden, back.turned(dice.pick(&[-2, 2])), kind, dice);
        site.scatter(garden.grown(-1), &[Tree, Tree, Shrub, Haystack], 3, dice);
        site.claim(garden, Use::Tended);
    }
    site.scatter(house.grown(3), &[Barrel, Crate, Shrub, Shrub, Tree], 2, dice);
}

/// Vehicles at the kerb, and a checkpoint where a main street leaves the village.
fn litter(street: &Street, site: &mut Site, dice: &mut Dice) {
    let is_street = |site: &Site, tile| site.terrain(tile) == Some(Terrain::Road);
    for _ in 0..street.middle.len() / 14 {
        let kerb = dice.pick(&street.middle[6..]).step(street.heading.turned(2));
        let vehicle =
            Obstacle::new(dice.pick(&[Car, Car, BurningCar, Truck]), kerb, street.heading.bearing());
        if vehicle.footprint().all(|tile| is_street(site, tile)) {
            site.put(vehicle, 1);
        }
    }
    let Some(end) = street.end().filter(|_| street.is_main && street.middle.len() > 20) else { return };
    let facing = street.heading.bearing();
    for side in [-2, 2].map(|eighths| street.heading.turned(eighths)) {
        for (kind, out, aside) in [(Sandbags, 2, 4..=6), (Wire, 5, 6..=8)] {
            for aside in aside {
                site.build(
                    Obstacle::new(kind, ahead(ahead(end, street.heading, out), side, aside), facing),
                    0,
                );
            }
        }
    }
}
