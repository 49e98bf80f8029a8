//! Where Tiled draws a cell and a picture, and which tiles of the ground those are.
//!
//! There are three spaces. An object's position is in *pixels*, which an isometric map counts along its two slanting
//! axes. The *screen* is the map as Tiled draws it. The *ground* is counted in tiles, the first from 0 to 1.
//!
//! A square or isometric cell is one tile. Staggered cells are laid like bricks, each two tiles long, which keeps
//! both the picture and every cell's neighbours: a diamond is one tile thick, and a hexagon two.

use glam::{DAffine2, DMat2, DVec2, I64Vec2};
use roxmltree::Node;

use super::{
    cells::{Bounds, Cell},
    tileset::Tileset,
    xml,
};
use crate::import::Cause;

#[derive(Clone, Copy, PartialEq)]
enum Orientation {
    Orthogonal,
    Isometric,
    Staggered,
    Hexagonal,
}

/// An oblique map is an orthogonal one that is drawn askew.
const ORIENTATIONS: &[(&str, Orientation)] = &[
    ("orthogonal", Orientation::Orthogonal),
    ("oblique", Orientation::Orthogonal),
    ("isometric", Orientation::Isometric),
    ("staggered", Orientation::Staggered),
    ("hexagonal", Orientation::Hexagonal),
];

/// Every other row or column is moved along by half a cell.
#[derive(Clone, Copy)]
struct Stagger {
    /// The axis along which they are moved, and the one across: 0 for x and 1 for y.
    along: usize,
    across: usize,
    /// Whether the even ones are moved, or the odd.
    parity: i64,
}

pub struct Grid {
    orientation: Orientation,
    stagger: Option<Stagger>,
    pub bounds: Bounds,
    /// On the screen.
    cell_size: DVec2,
    /// A cell's width and height in tiles.
    pub brick: I64Vec2,
    pub screen_from_pixel: DMat2,
    pub ground_from_screen: DAffine2,
}

/// A tile as it is drawn.
pub struct Drawn {
    pub ground_from_picture: DAffine2,
    /// The picture's own, in its pixels.
    pub size: DVec2,
    /// Takes the square from 0 to 1 to the ground that the tile stands on.
    pub ground_from_base: DAffine2,
    pub is_transposed: bool,
}

/// The rectangle that a tile is drawn to fill, before its tileset's offset.
pub struct Frame {
    pub screen_from_frame: DAffine2,
    pub size: DVec2,
}

pub fn isometric_screen_from_pixel(cell: DVec2) -> DMat2 {
    let slant = cell.x / cell.y / 2.0;
    DMat2::from_cols(DVec2::new(slant, 0.5), DVec2::new(-slant, 0.5))
}

impl Grid {
    pub fn read(map: Node, cell_size: DVec2) -> Result<Grid, Cause> {
        let orientation = xml::choice(map, "orientation", ORIENTATIONS)?.unwrap_or(Orientation::Orthogonal);
        let mut grid = Grid {
            orientation,
            stagger: None,
            bounds: Bounds::of_map(map)?,
            cell_size,
            brick: I64Vec2::ONE,
            screen_from_pixel: DMat2::IDENTITY,
            ground_from_screen: DAffine2::from_scale(cell_size.recip()),
        };
        match orientation {
            Orientation::Orthogonal => {}
            Orientation::Isometric => {
                grid.screen_from_pixel = isometric_screen_from_pixel(cell_size);
                grid.ground_from_screen = DAffine2::from_mat2(grid.screen_from_pixel.inverse() / cell_size.y);
            }
            Orientation::Staggered | Orientation::Hexagonal => grid.lay_bricks(map)?,
        }
        grid.ground_from_screen.translation -= grid.origin().as_dvec2();
        Ok(grid)
    }

    fn lay_bricks(&mut self, map: Node) -> Result<(), Cause> {
        let across = xml::choice(map, "staggeraxis", &[("x", 0), ("y", 1)])?.unwrap_or(1);
        let parity = xml::choice(map, "staggerindex", &[("even", 0), ("odd", 1)])?.unwrap_or(1);
        let along = 1 - across;
        self.stagger = Some(Stagger { along, across, parity });
        let mut side = 0.0;
        self.brick[along] = 2;
        if self.orientation == Orientation::Hexagonal {
            side = xml::measure(map, "hexsidelength")?.unwrap_or(0.0);
            self.brick[across] = 2;
        }
        // From one cell to the next, in the whole pixels that Tiled uses.
        let mut pitch = (self.cell_size / 2.0).floor() * 2.0;
        pitch[across] = ((self.cell_size[across] - side) / 2.0).floor() + side;
        let scale = self.brick.as_dvec2() / pitch.max(DVec2::ONE);
        self.ground_from_screen = DAffine2::from_scale(scale);
        self.ground_from_screen.translation[across] =
            (self.brick[across] as f64 - self.cell_size[across] * scale[across]) / 2.0;
        Ok(())
    }

    /// The ragged ends of the rows of bricks are cut off, or there would be a way round every river.
    fn ragged_end(&self) -> I64Vec2 {
        self.stagger.map_or(I64Vec2::ZERO, |stagger| I64Vec2::AXES[stagger.along])
    }

    fn origin(&self) -> I64Vec2 {
        self.bounds.first * self.brick + self.ragged_end()
    }

    /// The width and height of the ground.
    pub fn tiles(&self) -> I64Vec2 {
        self.bounds.size * self.brick - self.ragged_end()
    }

    /// The north-west tile of a cell.
    pub fn corner(&self, cell: I64Vec2) -> I64Vec2 {
        let mut corner = cell * self.brick - self.origin();
        if let Some(Stagger { along, across, parity }) = self.stagger {
            corner[along] += i64::from(cell[across].rem_euclid(2) == parity);
        }
        corner
    }

    /// The size of a tile's picture.
    pub fn picture_size(&self, tileset: &Tileset, id: u64) -> DVec2 {
        let own = tileset.tiles.get(&id).and_then(|tile| tile.size);
        own.or(tileset.tile_size).unwrap_or(self.cell_size)
    }

    /// Of a tile on a layer, in a cell whose corner is the ground's first tile. It rises from the cell's bottom left.
    pub fn frame_in_cell(&self, tileset: &Tileset, id: u64, layer_offset: DVec2) -> Frame {
        let size = if tileset.fits_grid { self.cell_size } else { self.picture_size(tileset, id) };
        let middle = self.ground_from_screen.inverse().transform_point2(self.brick.as_dvec2() / 2.0);
        let top_left = middle + DVec2::new(-self.cell_size.x / 2.0, self.cell_size.y / 2.0 - size.y);
        Frame { screen_from_frame: DAffine2::from_translation(top_left + layer_offset), size }
    }

    /// The point of its picture at which an object stands, unless its tileset says.
    pub fn alignment(&self) -> DVec2 {
        DVec2::new(if self.orientation == Orientation::Isometric { 0.5 } else { 0.0 }, 1.0)
    }

    pub fn draw(&self, tileset: &Tileset, id: u64, cell: Cell, frame: &Frame) -> Drawn {
        let size = self.picture_size(tileset, id);
        let mut scale = frame.size / size;
        if tileset.keeps_proportions {
            scale = DVec2::splat(scale.min_element());
        }
        let mut middle = frame.size / 2.0 + tileset.offset * scale;
        let mut stretch = DMat2::from_diagonal(scale);
        // On a hexagon that bit turns the picture by a sixth, which leaves it on its cell.
        let is_transposed = cell.is_transposed && self.orientation != Orientation::Hexagonal;
        if is_transposed {
            stretch = DMat2::from_cols(DVec2::Y, DVec2::X) * stretch;
            middle += (frame.size.y - frame.size.x) / 2.0;
        }
        let extent = (stretch * size).abs();
        let mirror = DMat2::from_diagonal(DVec2::select(cell.is_mirrored, DVec2::NEG_ONE, DVec2::ONE));
        let ground_from_frame = self.ground_from_screen * frame.screen_from_frame;
        let ground_from_picture = ground_from_frame
            * DAffine2::from_mat2_translation(mirror * stretch, middle)
            * DAffine2::from_translation(-size / 2.0);
        let ground_from_base = if self.orientation == Orientation::Orthogonal {
            ground_from_picture * DAffine2::from_scale(size)
        } else {
            self.base_of_upright(ground_from_frame, frame.size.y, middle, extent)
        };
        Drawn { ground_from_picture, size, ground_from_base, is_transposed }
    }

    /// Seen aslant, a picture's height is the height of the thing, which stands on as many cells each way as the
    /// picture is wide. An offset is mostly there to bring the thing's foot to the `floor` of its frame, so the
    /// foot is taken to be as near to that as the picture allows.
    fn base_of_upright(
        &self,
        ground_from_frame: DAffine2,
        floor: f64,
        middle: DVec2,
        extent: DVec2,
    ) -> DAffine2 {
        let cells = (extent.x / self.cell_size.x).round().max(1.0);
        let depth = (cells * self.cell_size.y).min(extent.y);
        let foot = floor.max(middle.y - extent.y / 2.0 + depth).min(middle.y + extent.y / 2.0);
        let centre = ground_from_frame.transform_point2(DVec2::new(middle.x, foot - depth / 2.0));
        let tiles = self.brick.as_dvec2() * cells;
        DAffine2::from_mat2_translation(DMat2::from_diagonal(tiles), centre - tiles / 2.0)
    }
}
