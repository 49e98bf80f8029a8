//! The ground as a quadtree of patches, each with equally many triangles and its own scenery.
//!
//! Patches are made when they first come into view, so the cost follows the window and not the map.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use ares_model::{Ground, ObstacleKind, Terrain, Tile};
use glam::{Vec2, Vec3, vec3};

use super::{
    Lens,
    instance::{Batches, Crowd},
    models::{Vertex, joins_up},
    noise::rolling,
    scenery::{Scenery, centre_of},
    surface::drawn_height,
};
use crate::{Scene, camera::far_corner, gpu, place_of};

/// Squares along the side of a patch.
const CELLS: i32 = 32;
const SPARE_PATCHES: usize = 600;
/// The slope round the map is at most one in so many.
const APRON_RUN: f32 = 5.0;

/// A square of the map with a vertex every 2<sup>level</sup> tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Node {
    level: u32,
    corner: Tile,
}

impl Node {
    fn side(self) -> i32 {
        CELLS << self.level
    }

    fn holding(tile: Tile, level: u32) -> Node {
        let side = CELLS << level;
        Node { level, corner: Tile::new(tile.x / side * side, tile.y / side * side) }
    }

    /// The nodes of a lower level that make up this one.
    fn parts(self, level: u32) -> impl Iterator<Item = Node> {
        let offsets = (0..self.side()).step_by((CELLS << level) as usize);
        offsets
            .clone()
            .flat_map(move |y| offsets.clone().map(move |x| Node { level, corner: self.corner.offset(x, y) }))
    }
}

pub(super) struct Patch {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub scenery: Option<Batches>,
}

pub(super) struct Land {
    root: Node,
    /// The lowest and highest ground of every node that is on the map.
    heights: BTreeMap<Node, (f32, f32)>,
    /// Indices into the ground's obstacles, by the smallest node.
    obstacles: BTreeMap<Node, Vec<usize>>,
    lines: HashMap<Tile, ObstacleKind>,
    /// For each tile of a building that men can enter, the building's own tile.
    interiors: HashMap<Tile, Tile>,
    /// The tiles of the wire that is cut, and of the buildings whose roofs are off.
    opened: BTreeSet<Tile>,
    pub fires: Vec<Vec2>,
    wireframe: bool,
    patches: BTreeMap<Node, Patch>,
}

impl Land {
    pub fn new(ground: &Ground, wireframe: bool) -> Land {
        let patches_across = (ground.width().max(ground.height()) as u32).div_ceil(CELLS as u32);
        let root = Node { level: patches_across.next_power_of_two().ilog2(), corner: Tile::new(0, 0) };
        let mut heights = BTreeMap::new();
        for leaf in root.parts(0).filter(|leaf| ground.contains(leaf.corner)) {
            let tiles = (0..=CELLS).flat_map(|y| (0..=CELLS).map(move |x| leaf.corner.offset(x, y)));
            let widen = |(low, high): (f32, f32), height: f32| (low.min(height), high.max(height));
            let (low, high) = tiles.map(|tile| drawn_height(ground, tile)).fold((f32::MAX, f32::MIN), widen);
            for level in 0..=root.level {
                let range = heights.entry(Node::holding(leaf.corner, level)).or_insert((low, high));
                *range = widen(widen(*range, low), high);
            }
        }
        let mut obstacles: BTreeMap<Node, Vec<usize>> = BTreeMap::new();
        for (index, obstacle) in ground.obstacles().iter().enumerate() {
            obstacles.entry(Node::holding(obstacle.tile, 0)).or_default().push(index);
        }
        let all = ground.obstacles().iter();
        let lines = all.clone().filter(|it| joins_up(it.kind)).map(|it| (it.tile, it.kind)).collect();
        let open = all.clone().filter(|it| it.is_open());
        let interiors = open.flat_map(|it| it.footprint().map(|tile| (tile, it.tile))).collect();
        let fires = all.filter(|it| it.kind == ObstacleKind::BurningCar).map(centre_of).collect();
        Land {
            root,
            heights,
            obstacles,
            lines,
            interiors,
            opened: BTreeSet::new(),
            fires,
            wireframe,
            patches: BTreeMap::new(),
        }
    }

    pub fn has_trench(&self, tile: Tile) -> bool {
        self.lines.get(&tile) == Some(&ObstacleKind::Trench)
    }

    /// Whether a trench or a floor is drawn on a tile, in place of any hole.
    pub fn is_built_on(&self, tile: Tile) -> bool {
        self.has_trench(tile) || self.interiors.contains_key(&tile)
    }

    /// Cuts the scene's wire, and takes the roof off each building that has a man in it. Says whether anything changed.
    pub fn follow(&mut self, scene: &Scene) -> bool {
        let is_wire = |tile: &Tile| self.lines.get(tile) == Some(&ObstacleKind::Wire);
        let mut opened: BTreeSet<Tile> = scene.fieldworks.cut.iter().copied().filter(is_wire).collect();
        if !self.interiors.is_empty() {
            let tiles = scene.living().map(|figure| Tile::nearest(figure.position.x, figure.position.y));
            opened.extend(tiles.filter_map(|tile| self.interiors.get(&tile)));
        }
        for &tile in opened.symmetric_difference(&self.opened) {
            for level in 0..=self.root.level {
                self.patches.remove(&Node::holding(tile, level));
            }
        }
        std::mem::replace(&mut self.opened, opened) != self.opened
    }

    /// The patches in view, nearest first, in which no square looks larger than `coarsest` points.
    pub fn select(
        &mut self,
        device: &wgpu::Device,
        ground: &Ground,
        lens: &Lens,
        coarsest: f32,
    ) -> Vec<Node> {
        // Buildings reach beyond their patch, and shadows further still.
        const OVERHANG: Vec3 = vec3(9.0, 9.0, 9.0);
        let planes = lens.planes();
        let (mut chosen, mut pending) = (Vec::new(), vec![self.root]);
        while let Some(node) = pending.pop() {
            let Some(&(bottom, top)) = self.heights.get(&node) else { continue };
            let corner = place_of(node.corner);
            let far = (corner + node.side() as f32).min(far_corner(ground));
            let (mut low, mut high) = (vec3(corner.x, bottom, corner.y), vec3(far.x, top, far.y));
            let distance = lens.eye.distance(lens.eye.clamp(low, high));
            if corner.min_element() == 0.0 || far.cmpge(far_corner(ground)).any() {
                let apron = vec3(self.apron(), 0.0, self.apron());
                (low, high) = ((low - apron).with_y(self.floor()), high + apron);
            }
            let outside = |plane: &glam::Vec4| {
                let foremost =
                    Vec3::select(plane.truncate().cmpgt(Vec3::ZERO), high + OVERHANG, low - OVERHANG);
                plane.dot(foremost.extend(1.0)) < 0.0
            };
            if planes.iter().any(outside) {
                continue;
            }
            if node.level > 0 && lens.scale_at(distance) * (1 << node.level) as f32 > coarsest {
                pending.extend(node.parts(node.level - 1));
            } else {
                chosen.push((distance, node));
            }
        }
        chosen.sort_by(|a, b| a.0.total_cmp(&b.0));
        let chosen: Vec<Node> = chosen.into_iter().map(|(_, node)| node).collect();
        if self.patches.len() > chosen.len() + SPARE_PATCHES {
            self.patches.retain(|node, _| chosen.contains(node));
        }
        for &node in &chosen {
            if !self.patches.contains_key(&node) {
                self.patches.insert(node, self.make_patch(device, ground, node));
            }
        }
        chosen
    }

    /// The height of the level country round the map.
    pub fn floor(&self) -> f32 {
        self.heights[&self.root].0 - 0.05
    }

    /// The tiles over which the map's edge slopes down to that.
    fn apron(&self) -> f32 {
        1.0 + APRON_RUN * (self.heights[&self.root].1 - self.floor())
    }

    pub fn patch(&self, node: &Node) -> &Patch {
        &self.patches[node]
    }

    fn make_patch(&self, device: &wgpu::Device, ground: &Ground, node: Node) -> Patch {
        let mut scenery = Scenery {
            ground,
            lines: &self.lines,
            opened: &self.opened,
            level: node.level,
            crowd: Crowd::default(),
        };
        scenery.grow(node.corner, node.side());
        for &index in node.parts(0).filter_map(|leaf| self.obstacles.get(&leaf)).flatten() {
            scenery.place(&ground.obstacles()[index]);
        }
        let (vertices, indices) = mesh(ground, node, self.floor(), self.apron());
        Patch {
            vertices: gpu::vertex_buffer(device, &vertices),
            indices: gpu::index_buffer(device, &if self.wireframe { gpu::edges(&indices) } else { indices }),
            scenery: scenery.crowd.upload(device),
        }
    }
}

/// A patch's triangles, with a skirt that hides cracks between levels and slopes away at the map's edge.
fn mesh(ground: &Ground, node: Node, floor: f32, apron: f32) -> (Vec<Vertex>, Vec<u32>) {
    let stride = 1 << node.level;
    // The tiles −1 and `size` stand for the very edges of the map.
    let stations = |first: i32, size: i32| {
        let mut along: Vec<i32> =
            (0..=CELLS).map(|step| first + step * stride).filter(|&at| at < size).collect();
        along.splice(0..0, (first == 0).then_some(-1));
        along.extend((first + node.side() >= size).then_some(size));
        along
    };
    let (columns, rows) = (stations(node.corner.x, ground.width()), stations(node.corner.y, ground.height()));
    let tiles: Vec<Tile> = rows.iter().flat_map(|&y| columns.iter().map(move |&x| Tile::new(x, y))).collect();
    let point = |tile: Tile| {
        let place = place_of(tile).clamp(Vec2::splat(-0.5), far_corner(ground));
        vec3(place.x, drawn_height(ground, tile), place.y)
    };
    let surface = |tile: Tile, drop: f32| {
        Vertex::new(point(tile) - Vec3::Y * drop, normal(ground, tile, stride), false, turf(ground, tile))
    };
    let mut vertices: Vec<Vertex> = tiles.iter().map(|&tile| surface(tile, 0.0)).collect();
    let mut indices = Vec::new();
    let (across, down) = (columns.len(), rows.len());
    for at in (0..down - 1).flat_map(|row| (0..across - 1).map(move |column| row * across + column)) {
        indices.extend([at, at + across + 1, at + 1, at, at + across, at + across + 1].map(|at| at as u32));
    }
    let rims: [(Vec3, Vec<usize>); 4] = [
        (Vec3::NEG_Z, (0..across).collect()),
        (Vec3::X, (0..down).map(|row| row * across + across - 1).collect()),
        (Vec3::Z, (0..across).rev().map(|column| (down - 1) * across + column).collect()),
        (Vec3::NEG_X, (0..down).rev().map(|row| row * across).collect()),
    ];
    for (outward, rim) in rims {
        let is_edge = rim.iter().all(|&at| !ground.contains(tiles[at]));
        for (step, tile) in rim.into_iter().map(|at| tiles[at]).enumerate() {
            let top = vertices.len() as u32;
            vertices.extend(if is_edge {
                // Away from the middle, so that the sides meet at the corners.
                let middle = far_corner(ground) / 2.0;
                let away = (place_of(tile) - middle) / (middle + 0.5) * apron;
                let foot = (point(tile) + vec3(away.x, 0.0, away.y)).with_y(floor);
                let slope = (Vec3::Y * apron + outward * (point(tile).y - floor)).normalize();
                [Vertex::new(point(tile), slope, true, [0; 4]), Vertex::new(foot, Vec3::Y, true, [0; 4])]
            } else {
                [surface(tile, 0.0), surface(tile, stride as f32)]
            });
            if step > 0 {
                indices.extend([top - 2, top, top + 1, top - 2, top + 1, top - 1]);
            }
        }
    }
    (vertices, indices)
}

/// Slopes are lit as steeper than they are, or gentle hills would not show.
fn normal(ground: &Ground, tile: Tile, stride: i32) -> Vec3 {
    let metres =
        |east: i32, south: i32| ground.elevation(ground.clamp(tile.offset(east * stride, south * stride)));
    vec3(metres(-1, 0) - metres(1, 0), 2.2 * stride as f32, metres(0, -1) - metres(0, 1)).normalize()
}

/// The colour of grass here, lush or dry, and whether this is rock.
fn turf(ground: &Ground, tile: Tile) -> [u8; 4] {
    let place = place_of(tile);
    let dryness = 0.65 * rolling(place / 37.0, 256, 20) + 0.35 * rolling(place / 11.0, 512, 21);
    let colour =
        vec3(122.0, 148.0, 98.0).lerp(vec3(166.0, 170.0, 118.0), (dryness * 1.7 - 0.4).clamp(0.0, 1.0));
    let is_rock = ground.terrain(ground.clamp(tile)) == Terrain::Rock;
    [colour.x as u8, colour.y as u8, colour.z as u8, if is_rock { 255 } else { 0 }]
}
