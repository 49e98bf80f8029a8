//! The grid maps of the Moving AI pathfinding benchmarks.

use ares_model::{Ground, Terrain, Tile};

use super::{Cause, blank, quoted};

const HEADER: &str = "a Moving AI map starts with the lines `type octile`, `height N`, `width N` and `map`";

pub fn read(text: &str, notes: &mut Vec<String>) -> Result<Ground, Cause> {
    let mut lines = (1..)
        .zip(text.split_inclusive('\n').flat_map(|line| line.trim_end().split('\r')).map(str::trim))
        .filter(|(_, line)| !line.is_empty());
    let mut ground = read_header(&mut lines)?;
    let (width, height) = (ground.width(), ground.height());
    let mut swamp = 0;
    for y in 0..height {
        let (number, row) = lines
            .next()
            .ok_or_else(|| format!("the file is cut off: it has {y} rows, but its height is {height}"))?;
        let length = row.chars().count();
        if length != width as usize {
            return Err(format!("line {number} has {length} tiles, but the map's width is {width}"));
        }
        for (x, symbol) in (0..).zip(row.chars()) {
            // The benchmarks' lengths hold only if all that can be crossed costs the same, and trees block.
            let terrain = match symbol {
                '.' | 'G' | 'S' => Terrain::Open,
                'W' => Terrain::Water,
                '@' | 'O' | 'T' => Terrain::Rock,
                _ => {
                    return Err(format!(
                        "line {number}, column {}: {symbol:?} is none of . G S W @ O T",
                        x + 1
                    ));
                }
            };
            swamp += usize::from(symbol == 'S');
            ground.set_terrain(Tile::new(x, y), terrain);
        }
    }
    if let Some((number, _)) = lines.next() {
        return Err(format!("line {number} is a row too many: the map's height is {height}"));
    }
    if swamp > 0 {
        notes.push(format!("swamp became open ground, so that routes keep their lengths (tiles: {swamp})"));
    }
    Ok(ground)
}

fn read_header<'a>(lines: &mut impl Iterator<Item = (usize, &'a str)>) -> Result<Ground, Cause> {
    let (mut width, mut height) = (None, None);
    for (number, line) in lines {
        let (key, value) =
            line.split_once(char::is_whitespace).map_or((line, ""), |(key, value)| (key, value.trim()));
        let tiles = || {
            value.parse().map_err(|_| format!("line {number}: {} is not a number of tiles", quoted(value)))
        };
        match key {
            "type" if value == "octile" => {}
            "type" => {
                return Err(format!(
                    "line {number}: the type {} is not supported, only `octile`",
                    quoted(value)
                ));
            }
            "width" => width = Some(tiles()?),
            "height" => height = Some(tiles()?),
            "map" => {
                let missing = |side| format!("the header gives no {side}; {HEADER}");
                return blank(
                    width.ok_or_else(|| missing("width"))?,
                    height.ok_or_else(|| missing("height"))?,
                );
            }
            _ => return Err(format!("line {number} is {}, but {HEADER}", quoted(line))),
        }
    }
    Err(format!("the file ends before its map; {HEADER}"))
}
