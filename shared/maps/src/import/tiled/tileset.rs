//! What a tileset says of its tiles: what they are called, and how they are drawn.

use std::{collections::BTreeMap, rc::Rc};

use glam::{DAffine2, DMat2, DVec2};
use roxmltree::Node;

use super::{
    grid,
    labels::{Description, name_of},
    object::{Object, Shape},
    xml::{self, children},
};
use crate::import::Cause;

/// The point of its picture at which an object stands, in shares of its width and height.
const ALIGNMENTS: &[(&str, Option<DVec2>)] = &[
    ("unspecified", None),
    ("topleft", Some(DVec2::new(0.0, 0.0))),
    ("top", Some(DVec2::new(0.5, 0.0))),
    ("topright", Some(DVec2::new(1.0, 0.0))),
    ("left", Some(DVec2::new(0.0, 0.5))),
    ("center", Some(DVec2::new(0.5, 0.5))),
    ("right", Some(DVec2::new(1.0, 0.5))),
    ("bottomleft", Some(DVec2::new(0.0, 1.0))),
    ("bottom", Some(DVec2::new(0.5, 1.0))),
    ("bottomright", Some(DVec2::new(1.0, 1.0))),
];

/// Lengths are in pixels.
#[derive(Default)]
pub struct Tileset {
    pub name: String,
    /// Those of which it says something, by id.
    pub tiles: BTreeMap<u64, TileKind>,
    pub tile_size: Option<DVec2>,
    pub offset: DVec2,
    pub alignment: Option<DVec2>,
    /// Whether a tile on a layer is drawn at the size of the map's grid, and not its own.
    pub fits_grid: bool,
    pub keeps_proportions: bool,
    /// The cell in which collision shapes are drawn, if that is isometric.
    isometric_cell: Option<DVec2>,
}

#[derive(Default)]
pub struct TileKind {
    pub labels: Vec<String>,
    /// What the terrain that most of it has is called, for each terrain set.
    pub terrains: Vec<Rc<[String]>>,
    pub size: Option<DVec2>,
    pub collision_shapes: Vec<Object>,
}

impl Tileset {
    pub fn read(node: Node) -> Result<Tileset, Cause> {
        let mut tileset = Tileset {
            name: node.attribute("name").unwrap_or_default().to_owned(),
            tile_size: xml::size(node, "tilewidth", "tileheight")?,
            alignment: xml::choice(node, "objectalignment", ALIGNMENTS)?.flatten(),
            fits_grid: node.attribute("tilerendersize") == Some("grid"),
            keeps_proportions: node.attribute("fillmode") == Some("preserve-aspect-fit"),
            ..Tileset::default()
        };
        for offset in children(node, "tileoffset") {
            tileset.offset = xml::pair(offset, "x", "y")?;
        }
        for grid in children(node, "grid").filter(|it| it.attribute("orientation") == Some("isometric")) {
            tileset.isometric_cell = xml::size(grid, "width", "height")?;
        }
        let old_terrains: Vec<_> =
            children(node, "terraintypes").flat_map(|it| terrains(it, "terrain")).collect();
        for tile in children(node, "tile") {
            tileset.read_tile(tile, &old_terrains)?;
        }
        for set in children(node, "wangsets").flat_map(|sets| children(sets, "wangset")) {
            tileset.read_terrain_set(set)?;
        }
        Ok(tileset)
    }

    fn read_tile(&mut self, node: Node, old_terrains: &[Rc<[String]>]) -> Result<(), Cause> {
        let tile = self.tiles.entry(xml::required(node, "id")?).or_default();
        tile.labels.extend(Description::of(node).labels());
        // A tile with a size of its own is that part of its image.
        for sized in children(node, "image").chain([node]) {
            tile.size = xml::size(sized, "width", "height")?.or(tile.size);
        }
        for object in children(node, "objectgroup").flat_map(|group| children(group, "object")) {
            let object = Object::read(object, &Object::default())?;
            if !object.is_hidden && !object.is_point() && !matches!(object.shape, Shape::Text) {
                tile.collision_shapes.push(object);
            }
        }
        let corners = node.attribute("terrain").unwrap_or_default().split(',').take(4);
        let most = commonest(corners.filter_map(|corner| corner.trim().parse::<usize>().ok()).collect());
        tile.terrains.extend(most.and_then(|most| old_terrains.get(most)).cloned());
        Ok(())
    }

    /// A tile has eight parts, clockwise from its top edge. Before Tiled 1.5, edges and corners had terrains of
    /// their own, and the parts were hexadecimal digits.
    fn read_terrain_set(&mut self, set: Node) -> Result<(), Cause> {
        let lists = ["wangcolor", "wangedgecolor", "wangcornercolor"].map(|tag| terrains(set, tag));
        for tile in children(set, "wangtile") {
            let id = tile.attribute("wangid").unwrap_or_default();
            let parts: Vec<usize> = match id.strip_prefix("0x").map(|hex| u32::from_str_radix(hex, 16)) {
                Some(Ok(digits)) => (0..8).map(|part| (digits >> (4 * part) & 0xf) as usize).collect(),
                _ => id.split(',').take(8).map(|part| part.trim().parse().unwrap_or(0)).collect(),
            };
            let list_of = |part: usize| if lists[0].is_empty() { 1 + part % 2 } else { 0 };
            let terrain = |(part, number): (usize, &usize)| Some((list_of(part), number.checked_sub(1)?));
            let most = commonest(parts.iter().enumerate().filter_map(terrain).collect());
            if let Some(terrain) = most.and_then(|(list, index)| lists[list].get(index)) {
                self.tiles.entry(xml::required(tile, "tileid")?).or_default().terrains.push(terrain.clone());
            }
        }
        Ok(())
    }

    /// Where a collision shape lies in the picture of a tile of this size.
    pub fn picture_from_shape(&self, shape: &Object, size: DVec2) -> DAffine2 {
        match self.isometric_cell {
            None => shape.screen_from_shape(DMat2::IDENTITY),
            Some(cell) => {
                DAffine2::from_translation(DVec2::new(cell.x / 2.0, size.y - cell.y))
                    * shape.screen_from_shape(grid::isometric_screen_from_pixel(cell))
            }
        }
    }
}

/// What each terrain of a list is called.
fn terrains(list: Node, tag: &'static str) -> Vec<Rc<[String]>> {
    children(list, tag).map(|it| [Description::of(it).labels(), name_of(it)].concat().into()).collect()
}

/// Of two that are as common, the greater.
fn commonest<T: Copy + Ord>(all: Vec<T>) -> Option<T> {
    all.iter().copied().max_by_key(|&one| (all.iter().filter(|&&other| other == one).count(), one))
}
