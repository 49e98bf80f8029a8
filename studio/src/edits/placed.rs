//! Moves, turns and deletes whatever stands on the map: units, obstacles, objectives, intel, mines, orders.

use ares_model::{Element, Ground, NodePath, Tile};

use super::{
    army::disband_empty_armies, facing_of, muster::Room, obstacle_of, outermost, remove, set_tile, tile_of,
};
use crate::{
    editor::{Edit, Editor},
    history::Selection,
    stage::Stage,
};

/// Things that move together, each with the tile where it was picked up.
#[derive(Default)]
pub struct Load {
    units: Vec<(usize, Tile)>,
    /// With the tiles that each takes up to the east and to the south.
    others: Vec<(NodePath, Tile, (i32, i32))>,
}

/// Tiles that an element takes up, from west to east and from north to south.
pub fn extent_of(element: &Element) -> (i32, i32) {
    obstacle_of(element).map_or((1, 1), |obstacle| obstacle.size())
}

impl Load {
    /// The selection, and if `with_men` everybody under the officers in it.
    pub fn of_selection(editor: &Editor, with_men: bool) -> Load {
        let (stage, mut load, mut next) = (editor.stage(), Load::default(), 0);
        let mut is_carried = vec![false; stage.units().len()];
        let is_on_the_map =
            |path: &&NodePath| stage.path().is_some_and(|scenario| path.0.starts_with(&scenario.0));
        for path in editor.selection().iter().filter(is_on_the_map) {
            match stage.next_unit_at(path, &mut next) {
                Some(unit) if with_men && !is_carried[unit] => is_carried[stage.command_of(unit)].fill(true),
                Some(unit) => is_carried[unit] = true,
                None => {
                    let element = editor.document().element(path);
                    load.others
                        .extend(element.and_then(|it| Some((path.clone(), tile_of(it)?, extent_of(it)))));
                }
            }
        }
        load.units = stage
            .units()
            .iter()
            .map(|unit| unit.tile)
            .enumerate()
            .filter(|&(unit, _)| is_carried[unit])
            .collect();
        load
    }

    /// Those who stand off the map, on blocked ground or on another's tile.
    pub fn of_stranded(stage: &Stage) -> Load {
        let mut room = Room::new(stage.ground(), []);
        let units =
            stage.units().iter().map(|unit| unit.tile).enumerate().filter(|&(_, tile)| !room.take(tile));
        Load { units: units.collect(), others: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.units.len() + self.others.len()
    }

    pub fn unit_count(&self) -> usize {
        self.units.len()
    }

    pub fn tiles(&self) -> impl Iterator<Item = Tile> + '_ {
        self.units.iter().map(|unit| unit.1).chain(self.others.iter().map(|other| other.1))
    }

    /// Shifts everything from where it was picked up, as far as the map's edges let the whole go.
    pub fn shift(&self, edit: &mut Edit, east: i32, south: i32, settle: bool) {
        let ground = edit.stage.ground();
        let far_corners = self.others.iter().map(|(_, tile, (wide, deep))| tile.offset(wide - 1, deep - 1));
        let (mut east, mut south) = (east, south);
        for tile in self.tiles().chain(far_corners).filter(|&tile| ground.contains(tile)) {
            east = east.clamp(-tile.x, ground.width() - 1 - tile.x);
            south = south.clamp(-tile.y, ground.height() - 1 - tile.y);
        }
        self.put_down(edit, settle, |tile, _| tile.offset(east, south));
    }

    /// Turns everything by quarter turns about the middle of the whole.
    pub fn turn(&self, edit: &mut Edit, clockwise: bool) {
        let Some(centre) = Tile::centre_of(self.tiles().map(|tile| (tile, 1))) else { return };
        let (sign, is_alone) = (if clockwise { 1 } else { -1 }, self.len() == 1);
        for &(unit, _) in &self.units {
            let facing = edit.stage.units()[unit].facing.turned(90 * sign);
            if let Some(element) = edit.document.element_mut(&edit.stage.unit_paths()[unit]) {
                element.set("facing", facing.degrees());
            }
        }
        for (path, ..) in &self.others {
            if let Some(element) = edit.document.element_mut(path)
                && let Some(facing) = obstacle_of(element).map(|it| it.facing).or(facing_of(element))
            {
                element.set("facing", facing.turned(90 * sign).degrees());
            }
        }
        let turned = |tile: Tile| centre.offset(sign * (centre.y - tile.y), sign * (tile.x - centre.x));
        self.put_down(edit, true, |tile, (wide, deep)| {
            let (near, far) = (turned(tile), turned(tile.offset(wide - 1, deep - 1)));
            if is_alone { tile } else { Tile::new(near.x.min(far.x), near.y.min(far.y)) }
        });
    }

    /// With `settle`, a unit whose tile is blocked or taken goes to the nearest free one.
    fn put_down(&self, edit: &mut Edit, settle: bool, target: impl Fn(Tile, (i32, i32)) -> Tile) {
        let stage = edit.stage;
        let mut tiles: Vec<Tile> =
            self.units.iter().map(|&(_, tile)| stage.ground().clamp(target(tile, (1, 1)))).collect();
        if settle && !tiles.is_empty() {
            let is_carried =
                |unit: &usize| self.units.binary_search_by_key(unit, |carried| carried.0).is_ok();
            let standing = (0..stage.units().len()).filter(|unit| !is_carried(unit));
            let mut room = Room::new(stage.ground(), standing.map(|unit| &stage.units()[unit]));
            let displaced: Vec<usize> = (0..tiles.len()).filter(|&index| !room.take(tiles[index])).collect();
            displaced.into_iter().for_each(|index| tiles[index] = room.take_near(tiles[index]));
        }
        for (&(unit, _), tile) in self.units.iter().zip(tiles) {
            if let Some(element) =
                stage.unit_paths().get(unit).and_then(|path| edit.document.element_mut(path))
            {
                set_tile(element, tile);
            }
        }
        for (path, tile, extent) in &self.others {
            if let Some(element) = edit.document.element_mut(path) {
                set_tile(element, within(stage.ground(), target(*tile, *extent), extent_of(element)));
            }
        }
    }
}

/// The nearest north-west tile at which something of this size is all on the map.
pub fn within(ground: &Ground, tile: Tile, (wide, deep): (i32, i32)) -> Tile {
    Tile::new(tile.x.min(ground.width() - wide).max(0), tile.y.min(ground.height() - deep).max(0))
}

/// Deletes elements with all that is in them: an officer takes his men along.
pub fn delete(edit: &mut Edit, paths: &Selection) {
    outermost(paths).iter().rev().for_each(|path| _ = remove(&mut edit.document, path));
    if let Some(scenario) =
        edit.stage.path().filter(|_| paths.iter().any(|path| edit.stage.unit_at(path).is_some()))
    {
        disband_empty_armies(&mut edit.document, scenario);
    }
    edit.select = Some(Selection::new());
}
