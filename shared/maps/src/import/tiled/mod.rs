//! Maps from the Tiled editor. Layers are painted from the bottom up, and a tile with no meaning changes nothing.
//!
//! The files are read here and not by the `tiled` crate, which knows neither JSON maps nor old terrain types, unpacks a
//! layer without bound, and leaves it to its user to work out where things are drawn.

mod area;
mod canvas;
mod cells;
mod files;
mod grid;
mod json;
mod labels;
mod layer;
mod legend;
mod object;
mod painter;
mod templates;
mod tileset;
mod xml;

use std::{collections::BTreeMap, path::Path};

use glam::{DVec2, I64Vec2};
use roxmltree::Node;

use super::{Cause, ImportOptions, Imported, Meaning, blank, quoted};
use crate::Progress;
use area::Effort;
use canvas::Canvas;
use files::Files;
use grid::Grid;
use layer::{Layer, Visibility};
use legend::Legend;
use object::Shape;
use painter::{Painter, Unknown};
use templates::Templates;

/// A map with a million layers does not get a million notes.
const NOTES: usize = 100;

pub async fn read(path: &Path, options: &ImportOptions, progress: &Progress) -> Result<Imported, Cause> {
    let mut files = Files::default();
    let text = files.xml_of(path, "map")?;
    progress.breathe().await?;
    let map = files.parse(path, &text, "map")?;
    let imported = read_map(map.root_element(), path, &mut files, options, progress).await?;
    files.parts.sort();
    files.parts.dedup();
    Ok(Imported { parts: files.parts, ..imported })
}

async fn read_map(
    map: Node<'_, '_>,
    path: &Path,
    files: &mut Files,
    options: &ImportOptions,
    progress: &Progress,
) -> Result<Imported, Cause> {
    let mut notes = Vec::new();
    let mut legend = Legend::read(map, path, files)?;
    let grid = Grid::read(map, cell_size(map, &legend)?)?;
    let canvas = Canvas::new(blank(grid.tiles().x, grid.tiles().y)?);
    if grid.brick != I64Vec2::ONE {
        notes.push(format!(
            "the grid is staggered, so each cell became {}×{} tiles",
            grid.brick.x, grid.brick.y
        ));
    }
    let mut templates =
        Templates { map: path, files, legend: &mut legend, notes: &mut notes, opened: BTreeMap::new() };
    let layers = layer::read_all(map, &options.layers, &mut templates)?;
    for mapping in &options.tiles {
        legend.choose(mapping, layers.iter().flat_map(|layer| &layer.objects))?;
    }
    let is_infinite = xml::flag(map, "infinite")? == Some(true);
    let mut painter =
        Painter { grid, legend, canvas, effort: Effort::default(), is_infinite, has_assumed_rock: false };
    for (done, layer) in (0..).zip(&layers) {
        progress.step(done, layers.len() as i32).await?;
        paint(layer, &mut painter, &mut notes, progress).await?;
    }
    if notes.len() > NOTES {
        let more = notes.drain(NOTES..).count();
        notes.push(format!("and {more} more notes of these kinds"));
    }
    if painter.has_assumed_rock {
        notes.push("collision shapes with no meaning of their own became rock".into());
    }
    Ok(Imported::new(painter.canvas.finish(&mut notes), notes))
}

/// A map that is written by hand may leave it out, as long as it has no objects.
fn cell_size(map: Node, legend: &Legend) -> Result<DVec2, Cause> {
    match xml::size(map, "tilewidth", "tileheight")? {
        Some(size) => Ok(size),
        None if map.descendants().any(|node| node.has_tag_name("object")) => {
            Err(xml::fault(map, "the map needs a `tilewidth` and a `tileheight` of more than 0"))
        }
        None => Ok(legend.first_tileset().and_then(|tileset| tileset.tile_size).unwrap_or(DVec2::ONE)),
    }
}

async fn paint(
    layer: &Layer<'_, '_>,
    painter: &mut Painter,
    notes: &mut Vec<String>,
    progress: &Progress,
) -> Result<(), Cause> {
    let name = quoted(layer.node.attribute("name").unwrap_or_default());
    let (things, unknown) = match layer.node.tag_name().name() {
        "group" => return Ok(()),
        _ if layer.style.chosen == Some(Meaning::Ignore) => return Ok(()),
        "imagelayer" => {
            notes.push(format!("left out the image layer {name}"));
            return Ok(());
        }
        _ if layer.style.visibility == Visibility::Hidden => {
            notes.push(format!("left out the hidden layer {name}"));
            return Ok(());
        }
        "layer" => ("tiles", painter.tiles(layer, progress).await?),
        _ => ("objects", painter.objects(layer, progress).await?),
    };
    if layer.style.visibility == Visibility::HiddenCollision {
        notes.push(format!("the layer {name} is hidden, but counts as it is a collision layer"));
    }
    let hidden = layer.objects.iter().filter(|object| object.is_hidden).count();
    let texts = layer.objects.iter().filter(|it| !it.is_hidden && matches!(it.shape, Shape::Text)).count();
    for (count, what) in [(hidden, "hidden objects"), (texts, "text")] {
        if count > 0 {
            notes.push(format!("left out {what} on the layer {name} (objects: {count})"));
        }
    }
    notes.extend(left_out(things, &name, unknown));
    Ok(())
}

fn left_out(things: &str, layer: &str, unknown: Unknown) -> Option<String> {
    const LISTED: usize = 6;
    let total: usize = unknown.values().sum();
    let mut keys = Vec::from_iter(unknown);
    keys.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let list: Vec<String> =
        keys.iter().take(LISTED).map(|(key, count)| format!("{} ×{count}", quoted(key))).collect();
    let more =
        if keys.len() > LISTED { format!(" and {} more kinds", keys.len() - LISTED) } else { String::new() };
    (total > 0)
        .then(|| format!("left out {things} with no meaning on the layer {layer}: {}{more}", list.join(", ")))
}
