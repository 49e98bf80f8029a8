//! Decides what each tile and object of a layer stands for, and paints it where it is drawn.

use std::collections::{BTreeMap, btree_map::Entry};

use ares_model::Terrain;
use glam::{DAffine2, DVec2, I64Vec2};

use super::{
    area::{Area, Effort, Tracer},
    canvas::Canvas,
    cells::{self, Bounds, Cell},
    grid::{Frame, Grid},
    labels::meaning_of,
    layer::{Layer, Style},
    legend::Legend,
    object::{Object, Shape},
    tileset::{TileKind, Tileset},
    xml,
};
use crate::{
    Progress,
    import::{Cause, Meaning},
};

/// How often each thing with no meaning was met, by the key that would give it one.
pub type Unknown = BTreeMap<String, usize>;

/// What a tile or an object paints, in order. One that has no meaning paints nothing.
type Marks = Vec<(Area, Meaning)>;

const OPEN: Meaning = Meaning::Terrain(Terrain::Open);
const ROCK: Meaning = Meaning::Terrain(Terrain::Rock);

pub struct Painter {
    pub grid: Grid,
    pub legend: Legend,
    pub canvas: Canvas,
    pub effort: Effort,
    pub is_infinite: bool,
    /// Whether a collision shape with no meaning has become rock.
    pub has_assumed_rock: bool,
}

impl Painter {
    pub async fn tiles(&mut self, layer: &Layer<'_, '_>, progress: &Progress) -> Result<Unknown, Cause> {
        let data = xml::children(layer.node, "data").next();
        let data = data.ok_or_else(|| xml::fault(layer.node, "the layer has no data"))?;
        let chunks = xml::children(data, "chunk").map(|chunk| Ok((chunk, Bounds::of_chunk(chunk)?)));
        let mut pieces: Vec<_> = chunks.collect::<Result<_, Cause>>()?;
        let is_blank = data.children().all(|child| child.is_text() && child.text().is_some_and(is_space));
        if pieces.is_empty() && !(self.is_infinite && is_blank) {
            pieces.push((data, Bounds::of_layer(layer.node, self.grid.bounds)?));
        }
        // Each tile is worked out once, for one cell, and stamped wherever it is met.
        let mut stamps: BTreeMap<u32, (Marks, usize)> = BTreeMap::new();
        for (holder, Bounds { first, size }) in pieces {
            self.effort.spend(size.element_product() as u64)?;
            for (index, bits) in (0..).zip(cells::read(data, holder, size.element_product() as usize)?) {
                if index % size.x == 0 {
                    progress.breathe().await?;
                }
                let Some(cell) = Cell::from_bits(bits) else { continue };
                let (marks, count) = match stamps.entry(bits) {
                    Entry::Occupied(stamp) => stamp.into_mut(),
                    Entry::Vacant(stamp) => stamp.insert((self.picture(cell, None, layer.style)?, 0)),
                };
                *count += 1;
                self.paint(marks, self.grid.corner(first + I64Vec2::new(index % size.x, index / size.x)))?;
            }
        }
        let mut unknown = Unknown::new();
        for (bits, (_, count)) in stamps.into_iter().filter(|(_, (marks, _))| marks.is_empty()) {
            let number = Cell::from_bits(bits).map_or(0, |cell| cell.number);
            *unknown.entry(self.legend.key(number)).or_default() += count;
        }
        Ok(unknown)
    }

    pub async fn objects(&mut self, layer: &Layer<'_, '_>, progress: &Progress) -> Result<Unknown, Cause> {
        let mut unknown = Unknown::new();
        let is_drawn = |object: &&Object| !object.is_hidden && !matches!(object.shape, Shape::Text);
        for object in layer.objects.iter().filter(is_drawn) {
            progress.breathe().await?;
            let marks = match object.cell {
                Some(cell) => self.picture(cell, Some(object), layer.style)?,
                None => self.shape(object, layer.style)?,
            };
            self.paint(&marks, I64Vec2::ZERO)?;
            if marks.is_empty() {
                let of_tile = || object.cell.map(|cell| self.legend.key(cell.number));
                let key = object.words().into_iter().next().or_else(of_tile);
                *unknown.entry(key.unwrap_or("no class".into())).or_default() += 1;
            }
        }
        Ok(unknown)
    }

    fn paint(&mut self, marks: &Marks, shift: I64Vec2) -> Result<(), Cause> {
        for (index, (area, meaning)) in marks.iter().enumerate() {
            // One tile was paid for with the cell.
            self.effort.spend((area.tile_count() as u64).max(1) - u64::from(index == 0))?;
            self.canvas.paint(area, shift, *meaning);
        }
        Ok(())
    }

    fn shape(&mut self, object: &Object, style: Style) -> Result<Marks, Cause> {
        let words = object.words();
        let meaning = self.legend.chosen_for(&words).or(style.chosen).or(meaning_of(&words)).or(style.own);
        let Some(meaning) = meaning else { return Ok(Marks::new()) };
        let ground_from_shape = self.grid.ground_from_screen
            * DAffine2::from_translation(style.offset)
            * object.screen_from_shape(self.grid.screen_from_pixel);
        let mut tracer = Tracer { reach: self.grid.tiles(), effort: &mut self.effort };
        Ok(tracer.shape(object, ground_from_shape)?.into_iter().map(|area| (area, meaning)).collect())
    }

    /// Of the `object` that shows a tile or, with none, of a tile on a layer.
    fn picture(&mut self, cell: Cell, object: Option<&Object>, style: Style) -> Result<Marks, Cause> {
        let (no_tileset, plain_tile, no_object) =
            (Tileset::default(), TileKind::default(), Object::default());
        let (tileset, id) = self.legend.find(cell.number).unwrap_or((&no_tileset, 0));
        let tile = tileset.tiles.get(&id).unwrap_or(&plain_tile);
        let shown_by = object.unwrap_or(&no_object);
        let chosen =
            self.legend.chosen_for(&shown_by.words()).or(self.legend.chosen(cell.number)).or(style.chosen);
        let labels = [&shown_by.description.labels(), &tile.labels, &shown_by.name];
        let stated = chosen.or_else(|| labels.into_iter().find_map(|labels| meaning_of(labels)));
        let whole = stated.or_else(|| tile.terrains.iter().find_map(|it| meaning_of(it))).or(style.own);

        let frame = match object {
            None => self.grid.frame_in_cell(tileset, id, style.offset),
            Some(object) => frame_of(object, tileset, id, style.offset, &self.grid),
        };
        let drawn = self.grid.draw(tileset, id, cell, &frame);
        let mut tracer = Tracer { reach: self.grid.tiles(), effort: &mut self.effort };
        let mut base = tracer.rectangle(drawn.ground_from_base)?;
        base.is_turned = match object {
            None => drawn.is_transposed,
            Some(object) => base.is_turned || (45.0..135.0).contains(&object.degrees.rem_euclid(180.0)),
        };
        let is_one_cell = base.tile_count() <= self.grid.brick.element_product();
        // A tree stands where its trunk is, and not under all of its crown.
        let stands_on_shapes = !tile.collision_shapes.is_empty()
            && matches!(whole, Some(Meaning::Obstacle(kind)) if kind.traits().width * kind.traits().depth == 1);

        let mut marks = Marks::new();
        if !stands_on_shapes {
            marks.extend(whole.map(|meaning| (base.clone(), meaning)));
        }
        if stated.is_some() && !stands_on_shapes {
            return Ok(marks);
        }
        for shape in &tile.collision_shapes {
            let words = shape.words();
            let own = self.legend.chosen_for(&words).or(meaning_of(&words));
            let meaning = stated.or(own).or(whole.filter(|&whole| whole != OPEN));
            self.has_assumed_rock |= meaning.is_none();
            let meaning = meaning.unwrap_or(ROCK);
            if is_one_cell {
                tracer.effort.spend(size_of::<Area>() as u64)?;
                marks.push((base.clone(), meaning));
            } else {
                let ground_from_shape =
                    drawn.ground_from_picture * tileset.picture_from_shape(shape, drawn.size);
                marks.extend(tracer.shape(shape, ground_from_shape)?.into_iter().map(|area| (area, meaning)));
            }
        }
        Ok(marks)
    }
}

fn frame_of(object: &Object, tileset: &Tileset, id: u64, layer_offset: DVec2, grid: &Grid) -> Frame {
    let size = DVec2::select(object.size.cmpeq(DVec2::ZERO), grid.picture_size(tileset, id), object.size);
    let screen_from_frame = DAffine2::from_translation(layer_offset)
        * object.screen_from_upright(grid.screen_from_pixel)
        * DAffine2::from_translation(-size * tileset.alignment.unwrap_or(grid.alignment()));
    Frame { screen_from_frame, size }
}

fn is_space(text: &str) -> bool {
    text.trim().is_empty()
}
