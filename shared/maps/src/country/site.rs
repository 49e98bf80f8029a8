//! The ground while it is being built on.

use ares_model::{Bearing, Direction, Ground, Obstacle, ObstacleKind, Terrain, Tile};

use crate::dice::Dice;

/// A rectangle of tiles, given by its north-west and south-east ones.
#[derive(Clone, Copy)]
pub struct Plot {
    pub first: Tile,
    pub last: Tile,
}

impl Plot {
    /// From any two opposite corners.
    pub fn between(a: Tile, b: Tile) -> Plot {
        Plot { first: Tile::new(a.x.min(b.x), a.y.min(b.y)), last: Tile::new(a.x.max(b.x), a.y.max(b.y)) }
    }

    pub fn around(centre: Tile, reach: i32) -> Plot {
        Plot::between(centre, centre).grown(reach)
    }

    pub fn of(obstacle: Obstacle) -> Plot {
        let (width, depth) = obstacle.size();
        Plot::between(obstacle.tile, obstacle.tile.offset(width - 1, depth - 1))
    }

    pub fn grown(self, by: i32) -> Plot {
        Plot { first: self.first.offset(-by, -by), last: self.last.offset(by, by) }
    }

    pub fn contains(self, tile: Tile) -> bool {
        (self.first.x..=self.last.x).contains(&tile.x) && (self.first.y..=self.last.y).contains(&tile.y)
    }

    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        (self.first.y..=self.last.y)
            .flat_map(move |y| (self.first.x..=self.last.x).map(move |x| Tile::new(x, y)))
    }

    pub fn any_tile(self, dice: &mut Dice) -> Tile {
        Tile::new(dice.within(self.first.x..=self.last.x), dice.within(self.first.y..=self.last.y))
    }

    /// The outermost row or column toward north, east, south or west.
    pub fn edge(self, toward: Direction) -> Plot {
        let Plot { first, last } = self;
        match toward {
            Direction::North => Plot::between(first, Tile::new(last.x, first.y)),
            Direction::East => Plot::between(Tile::new(last.x, first.y), last),
            Direction::South => Plot::between(Tile::new(first.x, last.y), last),
            _ => Plot::between(first, Tile::new(first.x, last.y)),
        }
    }
}

pub const SIDES: [Direction; 4] = [Direction::North, Direction::East, Direction::South, Direction::West];

/// What a tile has been given over to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    Wild,
    /// A field, a garden or a verge: nothing grows wild here.
    Tended,
    /// An obstacle stands here.
    Built,
}

pub struct Site {
    pub ground: Ground,
    uses: Vec<Use>,
}

impl Site {
    pub fn new(ground: Ground) -> Site {
        Site { uses: vec![Use::Wild; ground.tile_count()], ground }
    }

    pub fn whole(&self) -> Plot {
        Plot::between(Tile::new(0, 0), Tile::new(self.ground.width() - 1, self.ground.height() - 1))
    }

    /// None off the map.
    pub fn terrain(&self, tile: Tile) -> Option<Terrain> {
        self.ground.contains(tile).then(|| self.ground.terrain(tile))
    }

    /// Off the map there is no room, as if it were built on.
    pub fn use_of(&self, tile: Tile) -> Use {
        if self.ground.contains(tile) { self.uses[self.ground.index(tile)] } else { Use::Built }
    }

    pub fn is_vacant(&self, tile: Tile) -> bool {
        self.use_of(tile) != Use::Built && self.ground.terrain(tile) == Terrain::Open
    }

    pub fn is_wild(&self, tile: Tile) -> bool {
        self.use_of(tile) == Use::Wild && self.ground.terrain(tile) == Terrain::Open
    }

    pub fn claim(&mut self, plot: Plot, purpose: Use) {
        for tile in plot.tiles().filter(|&tile| self.ground.contains(tile)) {
            let old = &mut self.uses[self.ground.index(tile)];
            *old = purpose.max(*old);
        }
    }

    /// Makes vacant ground a road with a verge.
    pub fn pave(&mut self, tile: Tile) {
        if self.is_vacant(tile) {
            self.ground.set_terrain(tile, Terrain::Road);
            self.claim(Plot::around(tile, 1), Use::Tended);
        }
    }

    /// Puts an obstacle on vacant ground, with `room` tiles around it that are free of others. Says whether it could.
    pub fn build(&mut self, obstacle: Obstacle, room: i32) -> bool {
        obstacle.footprint().all(|tile| self.is_vacant(tile)) && self.put(obstacle, room)
    }

    /// The same on any ground that can be walked on.
    pub fn put(&mut self, obstacle: Obstacle, room: i32) -> bool {
        let plot = Plot::of(obstacle);
        let is_free = |tile| self.use_of(tile) != Use::Built && self.ground.is_passable(tile);
        let fits = plot.grown(room).tiles().all(is_free) && self.ground.add_obstacle(obstacle);
        if fits {
            self.claim(plot, Use::Built);
        }
        fits
    }

    /// Tries `tries` times to build one of `kinds` somewhere in a plot.
    pub fn scatter(&mut self, plot: Plot, kinds: &[ObstacleKind], tries: i32, dice: &mut Dice) {
        for _ in 0..tries {
            self.build(Obstacle::new(dice.pick(kinds), plot.any_tile(dice), Bearing::default()), 1);
        }
    }

    /// A hedge, wall or fence along one edge of a plot, with gaps wide enough for a squad.
    pub fn enclose(&mut self, plot: Plot, toward: Direction, kind: ObstacleKind, dice: &mut Dice) {
        let facing = Bearing::new(toward.bearing().degrees() % 180);
        let mut until_gap = dice.within(4..=11);
        for tile in plot.edge(toward).tiles() {
            until_gap = if until_gap == -2 { dice.within(6..=12) } else { until_gap - 1 };
            if until_gap > 0 {
                let is_tree = kind == ObstacleKind::Hedge && dice.chance(0.07);
                self.build(Obstacle::new(if is_tree { ObstacleKind::Tree } else { kind }, tile, facing), 0);
            }
        }
    }
}
