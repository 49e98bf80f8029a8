//! What the ground saves a man from.

use ares_model::{Direction, Ground, ObstacleKind, Terrain, Tile};

use crate::Map;

/// The bit for an obstacle on the tile itself.
const OWN: u16 = 1 << Direction::ALL.len();

/// By [`Ground::index`]. Both are empty for a map with no obstacles.
#[derive(Debug)]
pub(crate) struct Shelter {
    /// The obstacle that gives most cover on each tile.
    kinds: Vec<Option<ObstacleKind>>,
    /// A bit for each direction in which the next tile has one, and [`OWN`].
    near: Vec<u16>,
}

impl Shelter {
    pub fn new(ground: &Ground) -> Shelter {
        let tiles = if ground.obstacles().is_empty() { 0 } else { ground.tile_count() };
        let mut shelter = Shelter { kinds: vec![None; tiles], near: vec![0; tiles] };
        for obstacle in ground.obstacles() {
            for tile in obstacle.footprint() {
                if shelter.on(ground, tile) < obstacle.kind.traits().cover {
                    shelter.kinds[ground.index(tile)] = Some(obstacle.kind);
                    shelter.near[ground.index(tile)] |= OWN;
                    for way in Direction::ALL.into_iter().filter(|&way| ground.contains(tile.step(way))) {
                        shelter.near[ground.index(tile.step(way))] |= 1 << way.turned(4) as u8;
                    }
                }
            }
        }
        shelter
    }

    #[inline]
    fn kind_on(&self, ground: &Ground, tile: Tile) -> Option<ObstacleKind> {
        if ground.contains(tile) { *self.kinds.get(ground.index(tile))? } else { None }
    }

    #[inline]
    fn on(&self, ground: &Ground, tile: Tile) -> f32 {
        self.kind_on(ground, tile).map_or(0.0, |kind| kind.traits().cover)
    }

    /// A trench is nothing to stand behind, and a pillbox no more than a wall.
    #[inline]
    fn behind(&self, ground: &Ground, tile: Tile) -> f32 {
        match self.kind_on(ground, tile) {
            None | Some(ObstacleKind::Trench) => 0.0,
            Some(ObstacleKind::Pillbox) => ObstacleKind::Wall.traits().cover,
            Some(kind) => kind.traits().cover,
        }
    }

    /// The best of the obstacles on the target's tile and on those next to it within 45° of the shooter.
    fn against(&self, ground: &Ground, target: Tile, near: u16, shooter: Tile) -> f32 {
        let mut best = if near & OWN == 0 { 0.0 } else { self.on(ground, target) };
        let mut between = near as u8 & ways_toward(target, shooter);
        while between != 0 {
            let way = Direction::ALL[between.trailing_zeros() as usize];
            best = best.max(self.behind(ground, target.step(way)));
            between &= between - 1;
        }
        best
    }
}

/// A bit for each direction that is within 45° of the shooter, unless he is on that very tile.
#[inline]
fn ways_toward(target: Tile, shooter: Tile) -> u8 {
    const NORTH_AND_SOUTH: u8 = 1 << Direction::North as u8 | 1 << Direction::South as u8;
    const EAST_AND_WEST: u8 = 1 << Direction::East as u8 | 1 << Direction::West as u8;
    let Some(toward) = Direction::between(target, shooter) else { return 0 };
    let (across, down) = (target.x.abs_diff(shooter.x), target.y.abs_diff(shooter.y));
    let ways_if = |is_out: bool, ways: u8| if is_out { ways } else { 0 };
    let ahead = 1_u8 << toward as u8;
    let left_out = ways_if(down < across, NORTH_AND_SOUTH)
        | ways_if(across < down, EAST_AND_WEST)
        | ways_if(across.max(down) == 1, ahead);
    (ahead.rotate_left(1) | ahead | ahead.rotate_right(1)) & !left_out
}

/// For each square of this power of two tiles a side, whether anything in it gives cover.
#[derive(Debug)]
pub(crate) struct Thickets(Vec<bool>);

impl Thickets {
    const SHIFT: u32 = 2;

    fn columns(ground: &Ground) -> i32 {
        (ground.width() >> Thickets::SHIFT) + 1
    }

    fn new(ground: &Ground, shelter: &Shelter) -> Thickets {
        let columns = Thickets::columns(ground);
        let mut squares = vec![false; (columns * ((ground.height() >> Thickets::SHIFT) + 1)) as usize];
        for tile in ground.tiles() {
            squares[((tile.y >> Thickets::SHIFT) * columns + (tile.x >> Thickets::SHIFT)) as usize] |=
                matches!(ground.terrain(tile), Terrain::Forest | Terrain::Rough)
                    || shelter.on(ground, tile) > 0.0;
        }
        Thickets(squares)
    }
}

impl Map {
    /// False only if no tile within so many steps has any [cover](Map::cover). It is far quicker than asking each.
    pub fn may_have_cover(&self, centre: Tile, steps: i32) -> bool {
        let ground = self.ground();
        let Thickets(squares) = self.thickets.get_or_init(|| Thickets::new(ground, &self.shelter));
        let [first, last] = [-steps - 1, steps + 1].map(|by| ground.clamp(centre.offset(by, by)));
        (first.y >> Thickets::SHIFT..=last.y >> Thickets::SHIFT).any(|row| {
            let at = |x: i32| (row * Thickets::columns(ground) + (x >> Thickets::SHIFT)) as usize;
            squares[at(first.x)..=at(last.x)].contains(&true)
        })
    }

    /// The share of a blast from outside that a man on this tile is saved by the trench or the building that he is in.
    pub fn blast_cover(&self, tile: Tile) -> f32 {
        self.shelter.kind_on(self.ground(), tile).map_or(0.0, ObstacleKind::blast_cover)
    }

    /// The share of hits, from 0 to 1, that a man on `target` is saved when shot at from another tile: by his terrain,
    /// and then by the best obstacle that he stands in or just behind.
    #[inline]
    pub fn cover(&self, target: Tile, from: Tile) -> f32 {
        let ground = self.ground();
        if !ground.contains(target) {
            return 0.0;
        }
        let terrain = match ground.terrain(target) {
            Terrain::Forest => self.rules().forest_cover,
            Terrain::Rough => self.rules().rough_cover,
            _ => 0.0,
        };
        match self.shelter.near.get(ground.index(target)) {
            None | Some(0) => terrain,
            Some(&near) => terrain + (1.0 - terrain) * self.shelter.against(ground, target, near, from),
        }
    }
}
