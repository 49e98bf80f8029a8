//! What the ground saves a man from.

use ares_model::{Direction, Ground, ObstacleKind, Terrain, Tile};

use crate::Map;

/// By [`Ground::index`]. Both are empty for a map with no obstacles.
#[derive(Debug)]
pub(crate) struct Shelter {
    /// The obstacle that gives most cover on each tile.
    kinds: Vec<Option<ObstacleKind>>,
    /// Whether there is one on it or next to it.
    is_near: Vec<bool>,
}

impl Shelter {
    pub fn new(ground: &Ground) -> Shelter {
        let tiles = if ground.obstacles().is_empty() { 0 } else { ground.tile_count() };
        let mut shelter = Shelter { kinds: vec![None; tiles], is_near: vec![false; tiles] };
        for obstacle in ground.obstacles() {
            for tile in obstacle.footprint() {
                if shelter.on(ground, tile) < obstacle.kind.traits().cover {
                    shelter.kinds[ground.index(tile)] = Some(obstacle.kind);
                    for near in
                        Direction::ALL.map(|way| ground.clamp(tile.step(way))).into_iter().chain([tile])
                    {
                        shelter.is_near[ground.index(near)] = true;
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
    fn against(&self, ground: &Ground, target: Tile, shooter: Tile) -> f32 {
        let own = self.on(ground, target);
        let Some(toward) = Direction::between(target, shooter) else { return own };
        let (across, down) = (target.x.abs_diff(shooter.x), target.y.abs_diff(shooter.y));
        let is_toward = |direction: &Direction| match direction.offset() {
            _ if !toward.is_diagonal() => true,
            (0, _) => down >= across,
            (_, 0) => across >= down,
            _ => true,
        };
        let beside = [-1, 0, 1].map(|eighths| toward.turned(eighths)).into_iter().filter(is_toward);
        let between = beside.map(|direction| target.step(direction)).filter(|&tile| tile != shooter);
        between.map(|tile| self.behind(ground, tile)).fold(own, f32::max)
    }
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
        if self.shelter.is_near.get(ground.index(target)) != Some(&true) {
            return terrain;
        }
        terrain + (1.0 - terrain) * self.shelter.against(ground, target, from)
    }
}
