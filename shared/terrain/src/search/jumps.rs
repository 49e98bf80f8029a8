//! Where the search may skip ahead.

use ares_model::{Direction, Exits, Tile};

use crate::Map;

/// A straight run of steps from a tile, over plain tiles at which a cheapest route has no reason to turn.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Jump(u8);

impl Jump {
    const LEADS_ON: u8 = 0x80;
    const LONGEST: u8 = 0x7f;
    const ONE_STEP: Jump = Jump(Jump::LEADS_ON | 1);

    #[inline]
    pub fn steps(self) -> i32 {
        i32::from(self.0 & Jump::LONGEST)
    }

    /// Whether it ends where a route may turn, rather than against a wall.
    #[inline]
    pub fn leads_on(self) -> bool {
        self.0 & Jump::LEADS_ON != 0
    }

    /// The same jump from one tile further back.
    fn longer(self) -> Jump {
        if self.0 & Jump::LONGEST == Jump::LONGEST { Jump::ONE_STEP } else { Jump(self.0 + 1) }
    }
}

/// What the search needs to know about one tile.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Junction {
    pub exits: Exits,
    /// Whether every tile next to it that a man can stand on has its terrain and its elevation.
    pub is_plain: bool,
    /// North, east, south and west.
    jumps: [Jump; 4],
}

impl Junction {
    #[inline]
    pub fn jump(self, straight: Direction) -> Jump {
        self.jumps[straight as usize / 2]
    }

    /// Whether a route that came straight onto this plain tile may turn to one side (−1 or 1), because something
    /// kept it from cutting the corner.
    #[inline]
    pub fn opens(self, arrival: Direction, side: i32) -> bool {
        self.exits.has(arrival.turned(2 * side)) && !self.exits.has(arrival.turned(3 * side))
    }
}

/// The junction of every tile, by [`ares_model::Ground::index`].
#[derive(Debug)]
pub(super) struct Jumps(pub Vec<Junction>);

impl Jumps {
    pub fn new(map: &Map) -> Jumps {
        let ground = map.ground();
        let mut jumps = Jumps(Vec::with_capacity(ground.tile_count()));
        ground.tiles().for_each(|tile| {
            jumps.0.push(Junction { exits: map.exits(tile), is_plain: true, ..Junction::default() });
        });
        ground
            .tiles()
            .filter(|&tile| ground.is_passable(tile))
            .for_each(|tile| jumps.compare_onward(map, tile));
        let width = ground.width() as usize;
        for index in 0..jumps.0.len() {
            jumps.measure(index, Direction::North, index.wrapping_sub(width));
            jumps.measure(index, Direction::West, index.wrapping_sub(1));
        }
        for index in (0..jumps.0.len()).rev() {
            jumps.measure(index, Direction::South, index + width);
            jumps.measure(index, Direction::East, index + 1);
        }
        jumps
    }

    /// Looks at the four neighbours that come later in the table. Where one differs, neither tile is plain.
    #[inline]
    fn compare_onward(&mut self, map: &Map, tile: Tile) {
        let ground = map.ground();
        let going = |tile| (ground.terrain(tile), ground.elevation(tile));
        for direction in [Direction::East, Direction::SouthEast, Direction::South, Direction::SouthWest] {
            let next = tile.step(direction);
            if ground.contains(next) && going(next) != going(tile) && ground.is_passable(next) {
                self.0[ground.index(tile)].is_plain = false;
                self.0[ground.index(next)].is_plain = false;
            }
        }
    }

    /// Works out one jump from that of the next tile that way.
    #[inline(always)]
    fn measure(&mut self, index: usize, direction: Direction, next: usize) {
        if self.0[index].exits.has(direction) {
            let next = self.0[next];
            let may_turn = !next.is_plain || next.opens(direction, -1) || next.opens(direction, 1);
            self.0[index].jumps[direction as usize / 2] =
                if may_turn { Jump::ONE_STEP } else { next.jump(direction).longer() };
        }
    }
}
