//! The tile numbers in a layer or a chunk.

use std::io::{self, Read};

use base64::Engine;
use glam::{BVec2, I64Vec2};
use roxmltree::Node;

use super::xml::{self, fault};
use crate::import::{Cause, check_size, quoted};

/// A tile as a layer or an object shows it.
#[derive(Clone, Copy)]
pub struct Cell {
    pub number: u64,
    /// Whether its axes are swapped, which is done before it is mirrored.
    pub is_transposed: bool,
    /// Left to right, and top to bottom.
    pub is_mirrored: BVec2,
}

impl Cell {
    /// The four highest bits say how the tile is turned. None for an empty cell.
    pub fn from_bits(bits: u32) -> Option<Cell> {
        let (number, is_set) = (u64::from(bits & 0x0fff_ffff), |bit: u32| bits & 1 << bit != 0);
        let is_mirrored = BVec2::new(is_set(31), is_set(30));
        (number != 0).then_some(Cell { number, is_transposed: is_set(29), is_mirrored })
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub first: I64Vec2,
    pub size: I64Vec2,
}

impl Bounds {
    pub fn of_chunk(chunk: Node) -> Result<Bounds, Cause> {
        let (place, length) =
            (|name| xml::required::<i32>(chunk, name), |name| xml::required::<u16>(chunk, name));
        Ok(Bounds {
            first: I64Vec2::new(place("x")?.into(), place("y")?.into()),
            size: I64Vec2::new(length("width")?.into(), length("height")?.into()),
        })
    }

    /// A layer that does not say is as large as its `map`.
    pub fn of_layer(layer: Node, map: Bounds) -> Result<Bounds, Cause> {
        let place = |name| Ok::<_, Cause>(xml::optional::<i32>(layer, name)?.map_or(0, i64::from));
        let length = |name, whole| Ok::<_, Cause>(xml::optional(layer, name)?.unwrap_or(whole));
        let size = I64Vec2::new(length("width", map.size.x)?, length("height", map.size.y)?);
        check_size(size.x, size.y).map_err(|cause| fault(layer, cause))?;
        Ok(Bounds { first: I64Vec2::new(place("x")?, place("y")?), size })
    }

    /// An infinite map is as large as its chunks.
    pub fn of_map(map: Node) -> Result<Bounds, Cause> {
        let chunks = map.descendants().filter(|node| node.has_tag_name("chunk")).map(Bounds::of_chunk);
        let around = |a: Bounds, b: Bounds| {
            let first = a.first.min(b.first);
            Bounds { first, size: (a.first + a.size).max(b.first + b.size) - first }
        };
        let bounds = match chunks.collect::<Result<Vec<_>, _>>()?.into_iter().reduce(around) {
            Some(bounds) => bounds,
            None => {
                let size = I64Vec2::new(xml::required(map, "width")?, xml::required(map, "height")?);
                Bounds { first: I64Vec2::ZERO, size }
            }
        };
        check_size(bounds.size.x, bounds.size.y)?;
        Ok(bounds)
    }
}

/// The `count` numbers inside `holder`, which is `data` itself or one of its chunks.
pub fn read(data: Node, holder: Node, count: usize) -> Result<Vec<u32>, Cause> {
    let text: String = holder.children().filter(Node::is_text).filter_map(|text| text.text()).collect();
    let cells: Vec<u32> = match data.attribute("encoding") {
        Some("csv") => {
            let number = |cell: &str| {
                cell.parse().map_err(|_| fault(holder, format!("{} is not a tile number", quoted(cell))))
            };
            let cells = text.split([',', '\n']).map(str::trim).filter(|cell| !cell.is_empty());
            cells.take(count + 1).map(number).collect::<Result<_, _>>()?
        }
        Some("base64") => {
            let bytes =
                unpack(&text, data.attribute("compression").unwrap_or_default(), 4 * (count as u64 + 1))
                    .map_err(|error| {
                        fault(holder, format!("the layer's data cannot be unpacked: {error}"))
                    })?;
            bytes.as_chunks().0.iter().map(|&cell| u32::from_le_bytes(cell)).collect()
        }
        Some(other) => return Err(fault(data, format!("the encoding {} is not supported", quoted(other)))),
        None => {
            let cells =
                xml::children(holder, "tile").map(|tile| Ok(xml::optional(tile, "gid")?.unwrap_or(0)));
            cells.collect::<Result<_, Cause>>()?
        }
    };
    match cells.len() {
        length if length < count => {
            Err(fault(holder, format!("the layer has {length} tiles, but needs {count}")))
        }
        length if length > count => Err(fault(holder, format!("the layer has more than its {count} tiles"))),
        _ => Ok(cells),
    }
}

/// At most `limit` bytes, however far the data would expand.
fn unpack(text: &str, compression: &str, limit: u64) -> io::Result<Vec<u8>> {
    let text: String = text.split_ascii_whitespace().collect();
    let packed = base64::engine::general_purpose::STANDARD.decode(text).map_err(io::Error::other)?;
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
        "zstd" => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(std::io::Error::other)?)
        }
        other => return Err(io::Error::other(format!("the compression {} is not supported", quoted(other)))),
    };
    let mut bytes = Vec::new();
    reader.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}
