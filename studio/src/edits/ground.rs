//! Writes terrain and elevation into a scenario's rows. Rows and cells that are not touched keep their spelling.

use std::fmt::Write;

use ares_maps::{Cancelled, Progress};
use ares_model::{Document, Element, Ground, Node, NodePath, Terrain, Tile, limits};

use super::{child_or_new, children_named};

/// Tiles from west to east and from north to south. A scenario with no valid size has one tile.
pub fn size_of(scenario: &Element) -> (i32, i32) {
    let side = |name| scenario.number(name).filter(|side| (1.0..=limits::MAP_SIDE.into()).contains(side));
    side("width").zip(side("height")).map_or((1, 1), |(width, height)| (width as i32, height as i32))
}

/// A table with a cell for each tile.
pub trait Layer {
    type Value: Copy + Default + PartialEq;
    const ELEMENT: &str;
    const SEPARATOR: &str;
    /// The cell that an omitted table stands for.
    const BLANK: &str;

    fn cells(row: &str) -> impl Iterator<Item = &str>;
    fn spell(value: Self::Value, row: &mut String);
    /// None if the cell is not valid.
    fn read(cell: &str) -> Option<Self::Value>;
    fn set(ground: &mut Ground, tile: Tile, value: Self::Value);

    fn rows(table: Option<&Element>) -> impl Iterator<Item = &Element> {
        table.into_iter().flat_map(Element::children).filter(|row| row.name() == "row")
    }
}

pub struct Terrains;

impl Layer for Terrains {
    type Value = Terrain;
    const ELEMENT: &str = "terrain";
    const SEPARATOR: &str = "";
    const BLANK: &str = ".";

    fn cells(row: &str) -> impl Iterator<Item = &str> {
        row.trim_ascii().split_inclusive(|_| true)
    }

    fn spell(terrain: Terrain, row: &mut String) {
        row.push(terrain.symbol());
    }

    fn read(cell: &str) -> Option<Terrain> {
        Terrain::from_symbol(cell.chars().next()?)
    }

    fn set(ground: &mut Ground, tile: Tile, terrain: Terrain) {
        ground.set_terrain(tile, terrain);
    }
}

pub struct Elevation;

impl Layer for Elevation {
    type Value = f32;
    const ELEMENT: &str = "elevation";
    const SEPARATOR: &str = " ";
    const BLANK: &str = "0";

    fn cells(row: &str) -> impl Iterator<Item = &str> {
        row.split_ascii_whitespace()
    }

    /// To the centimetre, which keeps the file readable.
    fn spell(metres: f32, row: &mut String) {
        _ = write!(
            row,
            "{}",
            (metres.clamp(-limits::ELEVATION, limits::ELEVATION) * 100.0).round() / 100.0 + 0.0
        );
    }

    fn read(cell: &str) -> Option<f32> {
        cell.parse().ok().filter(|metres: &f32| metres.abs() <= limits::ELEVATION)
    }

    fn set(ground: &mut Ground, tile: Tile, metres: f32) {
        ground.set_elevation(tile, metres);
    }
}

/// Sets tiles of the scenario at `path`. Tiles off the map are passed over.
pub fn paint<L: Layer>(
    document: &mut Document,
    path: &NodePath,
    tiles: impl IntoIterator<Item = (Tile, L::Value)>,
    progress: &Progress,
) -> Result<(), Cancelled> {
    let Some((width, height)) = document.element(path).map(size_of) else { return Ok(()) };
    let (mut by_row, mut is_blank) = (vec![Vec::new(); height as usize], true);
    let mut rows_met = 0;
    for (tile, value) in
        tiles.into_iter().filter(|(tile, _)| (0..width).contains(&tile.x) && (0..height).contains(&tile.y))
    {
        let row: &mut Vec<Option<L::Value>> = &mut by_row[tile.y as usize];
        if row.is_empty() {
            rows_met += 1;
            progress.part(0.0, 0.4).count(rows_met, height)?;
            row.resize(width as usize, None);
        }
        row[tile.x as usize] = Some(value);
        is_blank &= value == L::Value::default();
    }
    if is_blank && children_named(document, path, L::ELEMENT).next().is_none() {
        return Ok(());
    }
    let Some(table) = child_or_new(document, path, L::ELEMENT).and_then(|path| document.element_mut(&path))
    else {
        return Ok(());
    };
    add_rows::<L>(table, width, height);
    let rows = table.nodes_mut().iter_mut().filter(|node| is_row(node));
    for (done, (changes, node)) in
        (0..).zip(by_row.iter().zip(rows).filter(|(changes, _)| !changes.is_empty()))
    {
        progress.part(0.4, 1.0).count(done, rows_met)?;
        let old = node.element().map(Element::text).unwrap_or_default();
        let (mut cells, mut new, mut has_changed) = (L::cells(&old), String::with_capacity(old.len()), false);
        for change in changes {
            let (cell, start) = (cells.next(), new.len());
            match *change {
                Some(value) => L::spell(value, &mut new),
                None => new += cell.unwrap_or(L::BLANK),
            }
            has_changed |= change.is_some() && cell != Some(&new[start..]);
            new += L::SEPARATOR;
        }
        if has_changed {
            new.extend(cells.flat_map(|surplus| [surplus, L::SEPARATOR]));
            set_text(node, new.trim_ascii_end());
        }
    }
    Ok(())
}

/// Makes the table, if there is one, `width` by `height` valid cells, with the old ones shifted by `shift`.
pub fn reshape<L: Layer>(
    document: &mut Document,
    scenario: &NodePath,
    (width, height): (i32, i32),
    shift: Tile,
    progress: &Progress,
) -> Result<(), Cancelled> {
    let table = children_named(document, scenario, L::ELEMENT).next().map(|(path, _)| path);
    let Some(table) = table.and_then(|path| document.element_mut(&path)) else { return Ok(()) };
    let old: Vec<String> = L::rows(Some(table)).map(Element::text).collect();
    let mut rows = 0;
    table.nodes_mut().retain(|node| {
        rows += i32::from(is_row(node));
        !is_row(node) || rows <= height
    });
    add_rows::<L>(table, width, height);
    for (y, node) in (0..).zip(table.nodes_mut().iter_mut().filter(|node| is_row(node))) {
        progress.count(y, height)?;
        let source = usize::try_from(y - shift.y).ok().and_then(|y| old.get(y));
        let source: Vec<&str> = L::cells(source.map_or("", String::as_str)).collect();
        let cell = |x: i32| {
            source.get(usize::try_from(x - shift.x).ok()?).copied().filter(|cell| L::read(cell).is_some())
        };
        set_text(
            node,
            &(0..width).map(|x| cell(x).unwrap_or(L::BLANK)).collect::<Vec<_>>().join(L::SEPARATOR),
        );
    }
    Ok(())
}

fn add_rows<L: Layer>(table: &mut Element, width: i32, height: i32) {
    let missing = (height as usize).saturating_sub(L::rows(Some(table)).count());
    if missing > 0 {
        let blank = Element::new("row").with_text(&vec![L::BLANK; width as usize].join(L::SEPARATOR));
        table.nodes_mut().extend(std::iter::repeat_n(Node::from(blank), missing));
    }
}

fn is_row(node: &Node) -> bool {
    node.element().is_some_and(|element| element.name() == "row")
}

fn set_text(row: &mut Node, text: &str) {
    if let Some(row) = row.element_mut() {
        row.set_text(text);
    }
}
