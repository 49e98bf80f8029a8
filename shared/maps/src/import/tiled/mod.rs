//! Maps from the Tiled editor. Layers are painted from the bottom up, and a tile with no meaning changes nothing.
//!
//! The XML is read here and not by the `tiled` crate, which unpacks a layer without bound and panics on a short one.

mod canvas;
mod cells;
mod legend;
mod xml;

use std::{collections::BTreeMap, path::Path};

use ares_model::{Bearing, Ground, Terrain, Tile};
use roxmltree::Node;

use super::{Cause, ImportOptions, Mapping, Meaning, blank, quoted, text_of};
use crate::Progress;
use canvas::Canvas;
use legend::{Legend, has, meaning_of};

/// The high bits of a tile's number say how it is flipped. The third swaps its axes.
const FLIPS: u32 = 0xf000_0000;
const TRANSPOSED: u32 = 0x2000_0000;

pub fn read(
    path: &Path,
    options: &ImportOptions,
    notes: &mut Vec<String>,
    progress: &Progress,
) -> Result<Ground, Cause> {
    let text = text_of(path)?;
    let document = xml::parse(&text, "map")?;
    let map = document.root_element();
    if let Some(other) = map.attribute("orientation").filter(|it| !["orthogonal", "isometric"].contains(it)) {
        return Err(format!("its orientation is {}, and only square grids are supported", quoted(other)));
    }
    check_layer_names(map, &options.layers)?;
    let (origin, ground) = extent(map)?;
    let legend = Legend::read(map, path.parent().unwrap_or(Path::new("")), &options.tiles)?;
    let mut painter = Painter { map, origin, legend, canvas: Canvas::new(ground) };
    let painted: Vec<Node> = layers(map).filter(|layer| !layer.has_tag_name("group")).collect();
    for (done, &layer) in (0..).zip(&painted) {
        progress.count(done, painted.len() as i32)?;
        let name = quoted(layer.attribute("name").unwrap_or_default());
        let said = LayerMeaning::of(layer, &options.layers);
        let is_hidden = layer.ancestors().any(|layer| layer.attribute("visible") == Some("0"));
        match layer.tag_name().name() {
            _ if said.chosen == Some(Meaning::Ignore) => {}
            "imagelayer" => notes.push(format!("left out the image layer {name}")),
            // Collision layers are often hidden, so one that has a meaning counts.
            _ if is_hidden && said.chosen.or(said.own).is_none() => {
                notes.push(format!("left out the hidden layer {name}"))
            }
            "layer" => notes.extend(left_out("tiles", &name, painter.tiles(layer, said)?)),
            _ => notes.extend(left_out("objects", &name, painter.objects(layer, said)?)),
        }
    }
    Ok(painter.canvas.finish(notes))
}

fn layers<'a, 't>(map: Node<'a, 't>) -> impl Iterator<Item = Node<'a, 't>> {
    let is_layer =
        |node: &Node| ["layer", "objectgroup", "imagelayer", "group"].contains(&node.tag_name().name());
    // A tileset's tiles have object groups too, for their collision shapes.
    map.descendants().filter(is_layer).filter(|layer| !layer.ancestors().any(|it| it.has_tag_name("tileset")))
}

fn check_layer_names(map: Node, mappings: &[Mapping]) -> Result<(), Cause> {
    let names: Vec<String> =
        layers(map).filter_map(|layer| layer.attribute("name")).map(str::to_owned).collect();
    match mappings.iter().find(|mapping| !has(&names, &mapping.key)) {
        Some(mapping) => {
            Err(format!("there is no layer {}; the map has: {}", quoted(&mapping.key), names.join(", ")))
        }
        None => Ok(()),
    }
}

/// The left, top, width and height of a chunk.
fn bounds(chunk: Node) -> Result<[i64; 4], Cause> {
    let (place, length) =
        (|name| xml::required::<i32>(chunk, name), |name| xml::required::<u16>(chunk, name));
    Ok([place("x")?.into(), place("y")?.into(), length("width")?.into(), length("height")?.into()])
}

/// Where the ground's first tile lies in Tiled, and the ground. An infinite map is as large as its chunks.
fn extent(map: Node) -> Result<((i64, i64), Ground), Cause> {
    let chunks = map.descendants().filter(|node| node.has_tag_name("chunk")).map(bounds);
    let edges = chunks.map(|chunk| chunk.map(|[x, y, width, height]| [x, y, x + width, y + height]));
    let around = |a: [i64; 4], b: [i64; 4]| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])];
    match edges.collect::<Result<Vec<_>, _>>()?.into_iter().reduce(around) {
        Some([left, top, right, bottom]) => Ok(((left, top), blank(right - left, bottom - top)?)),
        None => Ok(((0, 0), blank(xml::required(map, "width")?, xml::required(map, "height")?)?)),
    }
}

/// What a layer or its nearest group stands for.
#[derive(Clone, Copy)]
struct LayerMeaning {
    /// By the user's word.
    chosen: Option<Meaning>,
    /// By its properties, class or name.
    own: Option<Meaning>,
}

impl LayerMeaning {
    fn of(layer: Node, mappings: &[Mapping]) -> LayerMeaning {
        let name = |layer: Node| Vec::from_iter(layer.attribute("name").map(str::to_owned));
        let chosen = |layer| mappings.iter().rfind(|mapping| has(&name(layer), &mapping.key));
        // A layer called "Ground" holds all kinds of it, so such a name says nothing.
        let by_name = |layer| meaning_of(&name(layer)).filter(|&it| it != Meaning::Terrain(Terrain::Open));
        let own = |layer| meaning_of(&xml::labels(layer)).or_else(|| by_name(layer));
        let lineage = || layer.ancestors().take_while(|node| !node.has_tag_name("map"));
        LayerMeaning { chosen: lineage().find_map(chosen).map(|it| it.meaning), own: lineage().find_map(own) }
    }
}

/// How often each thing with no meaning was met, by the key that would give it one.
type Unknown = BTreeMap<String, usize>;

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

struct Painter<'a, 't> {
    map: Node<'a, 't>,
    origin: (i64, i64),
    legend: Legend,
    canvas: Canvas,
}

impl Painter<'_, '_> {
    /// The meaning of a tile, or of an object with labels of its own.
    fn meaning(&self, number: u32, labels: &[String], layer: LayerMeaning) -> Option<Meaning> {
        (self.legend.chosen_class(labels).or_else(|| self.legend.chosen(number)).or(layer.chosen))
            .or_else(|| meaning_of(labels).or_else(|| meaning_of(self.legend.labels(number))))
            .or(layer.own)
    }

    fn tiles(&mut self, layer: Node, said: LayerMeaning) -> Result<Unknown, Cause> {
        let data = xml::children(layer, "data")
            .next()
            .ok_or_else(|| xml::fault(layer, "the layer has no <data>"))?;
        let mut pieces: Vec<_> =
            xml::children(data, "chunk").map(|it| Ok((it, bounds(it)?))).collect::<Result<_, Cause>>()?;
        if pieces.is_empty() && self.map.attribute("infinite") != Some("1") {
            pieces.push((data, [0, 0, self.canvas.width().into(), self.canvas.height().into()]));
        }
        let mut met = BTreeMap::new();
        for (holder, [left, top, width, height]) in pieces {
            let cells = (0..).zip(cells::read(data, holder, (width * height) as usize)?);
            for (index, cell) in cells.filter(|(_, cell)| cell & !FLIPS != 0) {
                let number = cell & !FLIPS;
                let (meaning, count) =
                    met.entry(number).or_insert_with(|| (self.meaning(number, &[], said), 0));
                *count += 1;
                if let Some(meaning) = *meaning {
                    let (x, y) = (left + index % width - self.origin.0, top + index / width - self.origin.1);
                    let facing = Bearing::new(if cell & TRANSPOSED == 0 { 0 } else { 90 });
                    self.canvas.paint(Tile::new(x as i32, y as i32), meaning, facing);
                }
            }
        }
        let mut unknown = Unknown::new();
        for (number, (_, count)) in met.into_iter().filter(|(_, (meaning, _))| meaning.is_none()) {
            *unknown.entry(self.legend.key(number)).or_default() += count;
        }
        Ok(unknown)
    }

    fn objects(&mut self, layer: Node, said: LayerMeaning) -> Result<Unknown, Cause> {
        let mut unknown = Unknown::new();
        for object in xml::children(layer, "object") {
            let (labels, number) =
                (xml::labels(object), xml::optional::<u32>(object, "gid")?.map(|it| it & !FLIPS));
            let meaning = self.meaning(number.unwrap_or(0), &labels, said);
            let is_outline = object
                .children()
                .any(|it| ["polygon", "polyline", "ellipse", "text"].contains(&it.tag_name().name()));
            let is_turned = xml::optional::<f64>(object, "rotation")?.is_some_and(|degrees| degrees != 0.0);
            let key = match meaning {
                Some(Meaning::Ignore) => continue,
                Some(_) if is_outline || is_turned => "not an upright rectangle".to_owned(),
                Some(meaning) => {
                    let corners = self.corners(object, number.is_some())?;
                    self.canvas.fill(corners, meaning);
                    continue;
                }
                None => labels
                    .first()
                    .cloned()
                    .or(number.map(|it| self.legend.key(it)))
                    .unwrap_or("no class".into()),
            };
            *unknown.entry(key).or_default() += 1;
        }
        Ok(unknown)
    }

    /// The first and last tile under an object. One that shows a tile hangs from its bottom edge.
    fn corners(&self, object: Node, shows_tile: bool) -> Result<[Tile; 2], Cause> {
        let pixels = |name| Ok::<f64, Cause>(xml::optional(object, name)?.unwrap_or(0.0));
        let is_isometric = self.map.attribute("orientation") == Some("isometric");
        let across: f64 = xml::required(self.map, if is_isometric { "tileheight" } else { "tilewidth" })?;
        let down: f64 = xml::required(self.map, "tileheight")?;
        let (width, height) = (pixels("width")?, pixels("height")?);
        let span = |start: f64, length: f64, tile: f64, origin: i64| {
            let (start, length) = (start / tile - origin as f64, length / tile);
            let first = if length < 1.0 { (start + length / 2.0).floor() } else { start.round() };
            (first as i32, ((start + length).round() - 1.0).max(first) as i32)
        };
        let (left, right) = span(pixels("x")?, width, across, self.origin.0);
        let (top, bottom) =
            span(pixels("y")? - if shows_tile { height } else { 0.0 }, height, down, self.origin.1);
        Ok([Tile::new(left, top), Tile::new(right, bottom)])
    }
}
