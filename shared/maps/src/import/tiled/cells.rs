//! The tile numbers in a layer or a chunk.

use std::io::{self, Read};

use base64::Engine;
use roxmltree::Node;

use super::xml::{self, fault};
use crate::import::{Cause, quoted};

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
        "zstd" => Box::new(zstd::Decoder::new(&packed[..])?),
        other => return Err(io::Error::other(format!("the compression {} is not supported", quoted(other)))),
    };
    let mut bytes = Vec::new();
    reader.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}
