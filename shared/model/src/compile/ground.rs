//! Reads a scenario's terrain, elevation and obstacles.

use super::Cursor;
use crate::{
    Ground, Obstacle, ObstacleKind, Problem, Terrain, Tile,
    document::Span,
    limits,
    problem::brief,
    schema::{self, ValueKind},
};

pub(super) fn size(scenario: &Cursor) -> Option<(i32, i32)> {
    Some((scenario.number("width")? as i32, scenario.number("height")? as i32))
}

/// Says whether the file's maps may be built.
pub(super) fn check_total_size(root: &Cursor, problems: &mut Vec<Problem>) -> bool {
    let mut tiles = 0;
    let one_too_many = root.children_named("scenario").find(|scenario| {
        tiles += size(scenario).map_or(0, |(width, height)| (width * height) as usize);
        tiles > limits::TILES
    });
    let Some(scenario) = one_too_many else { return true };
    let message = format!("the file is past the limit of {} tiles in all its maps", limits::TILES);
    problems.push(scenario.error(message, "split the scenarios among several files"));
    false
}

/// None if the scenario has no valid size, for then nothing can be said about what is on the map.
pub(super) fn read(scenario: &Cursor, problems: &mut Vec<Problem>) -> Option<Ground> {
    let (width, height) = size(scenario)?;
    let mut ground = Ground::new(width, height);
    read_rows(scenario.child("terrain"), &mut ground, problems, read_terrain_row);
    read_rows(scenario.child("elevation"), &mut ground, problems, read_elevation_row);
    for element in scenario.children_named("obstacle") {
        let (Some(kind), Some(tile)) =
            (element.value("kind").and_then(ObstacleKind::from_word), element.tile())
        else {
            continue;
        };
        let obstacle = Obstacle::new(kind, tile, element.facing()).garrisoned(element.flag("garrison"));
        if element.flag("garrison") && !obstacle.garrison {
            let message = format!("the {kind} at {tile} is no building, so its `garrison` does nothing");
            problems.push(element.warning(message, "remove `garrison`, or make it a house or the like"));
        }
        if !ground.add_obstacle(obstacle) {
            let (wide, deep) = obstacle.size();
            let message = format!(
                "the {kind} at {tile}, {wide}×{deep} tiles, does not fit on the {width}×{height} map"
            );
            problems.push(element.error(message, "x and y are its north-west tile: move it further in"));
        }
    }
    Some(ground)
}

/// The element's tile if it is on the map; if it is off the map, that is a problem.
pub(super) fn tile_on(
    ground: Option<&Ground>,
    element: &Cursor,
    problems: &mut Vec<Problem>,
) -> Option<Tile> {
    let (ground, tile) = (ground?, element.tile()?);
    if !ground.contains(tile) {
        let (width, height) = (ground.width(), ground.height());
        let message = format!("{} at {tile} is off the {width}×{height} map", element.title());
        let help = format!("x runs from 0 to {}, and y from 0 to {}", width - 1, height - 1);
        problems.push(element.error_in(if tile.x >= width { "x" } else { "y" }, message, help));
    }
    ground.contains(tile).then_some(tile)
}

/// Reads row `y` into the ground, and counts its tiles.
type RowReader = fn(&Cursor, i32, &mut Ground, &mut Vec<Problem>) -> usize;

fn read_rows(table: Option<Cursor>, ground: &mut Ground, problems: &mut Vec<Problem>, read_row: RowReader) {
    let Some(table) = table else { return };
    let (width, height, name) = (ground.width(), ground.height(), table.spec.name);
    let rows = table.children().count();
    if rows != height as usize {
        let message = format!("the {name} has {rows} rows, but the scenario's height is {height}");
        problems.push(table.error(message, "add or remove rows, or change `height`"));
    }
    for (y, row) in (0..height).zip(table.children()) {
        let tiles = read_row(&row, y, ground, problems);
        if tiles != width as usize {
            let message =
                format!("the {name} row at y={y} has {tiles} tiles, but the scenario's width is {width}");
            problems.push(row.error(message, format!("give every row {width} tiles, or change `width`")));
        }
    }
}

/// Where some of a row's text stands in the file, if the row is spelled plainly enough to tell.
fn span_in(row: &Cursor, text: &str, part: &str) -> Option<Span> {
    let whole = row.element.span?.range();
    let start = whole.start + "<row>".len() + (part.as_ptr() as usize - text.as_ptr() as usize);
    Some(
        if whole.len() == text.len() + "<row></row>".len() { start..start + part.len() } else { whole }
            .into(),
    )
}

fn read_terrain_row(row: &Cursor, y: i32, ground: &mut Ground, problems: &mut Vec<Problem>) -> usize {
    let text = row.element.text();
    let symbols = text.trim_ascii();
    let mut unknown = None;
    for (x, (at, symbol)) in (0..ground.width()).zip(symbols.char_indices()) {
        match Terrain::from_symbol(symbol) {
            Some(terrain) => ground.set_terrain(Tile::new(x, y), terrain),
            None => _ = unknown.get_or_insert((Tile::new(x, y), &symbols[at..at + symbol.len_utf8()])),
        }
    }
    if let Some((tile, symbol)) = unknown {
        let known: Vec<String> =
            Terrain::ALL.iter().map(|kind| format!("{} {}", kind.symbol(), kind.name())).collect();
        let problem =
            row.error(format!("{symbol:?} at {tile} is not a terrain"), format!("use {}", known.join(", ")));
        problems.push(problem.spanning(span_in(row, &text, symbol)));
    }
    symbols.chars().count()
}

fn read_elevation_row(row: &Cursor, y: i32, ground: &mut Ground, problems: &mut Vec<Problem>) -> usize {
    let limit = f64::from(limits::ELEVATION);
    let text = row.element.text();
    let (mut count, mut wrong) = (0, None);
    for (x, word) in (0..).zip(text.split_ascii_whitespace()) {
        match schema::number(word).filter(|metres| metres.abs() <= limit) {
            Some(metres) if x < ground.width() => ground.set_elevation(Tile::new(x, y), metres as f32),
            Some(_) => {}
            None => _ = wrong.get_or_insert((Tile::new(x, y), word)),
        }
        count += 1;
    }
    if let Some((tile, word)) = wrong
        && let Err(mistake) = (ValueKind::Number { min: -limit, max: limit, whole: false }).check(word)
    {
        let message = format!("the elevation `{}` at {tile} {}", brief(word), mistake.complaint);
        let problem = row.error(message, mistake.help + "; spaces separate the tiles");
        problems.push(problem.spanning(span_in(row, &text, word)));
    }
    count
}
