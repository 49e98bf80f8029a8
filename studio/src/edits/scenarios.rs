//! Changes to a scenario as a whole.

use std::collections::BTreeMap;

use ares_maps::{Cancelled, Progress};
use ares_model::{Document, Element, NodePath, Tile};

use super::{
    army::{disband_empty_armies, rank_of},
    counted,
    ground::{Elevation, Terrains, reshape, size_of},
    placed::extent_of,
    set_tile, tile_of, walk,
};

pub fn blank(width: i32, height: i32) -> Element {
    Element::new("scenario").with("id", "").with("name", "").with("width", width).with("height", height)
}

/// A new size, and how far the old map's north-west corner moves within it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Resize {
    pub size: (i32, i32),
    pub shift: Tile,
}

impl Resize {
    fn keeps(self, element: &Element) -> bool {
        tile_of(element).is_none_or(|tile| {
            let (tile, (wide, deep)) = (tile.offset(self.shift.x, self.shift.y), extent_of(element));
            tile.x >= 0 && tile.y >= 0 && tile.x + wide <= self.size.0 && tile.y + deep <= self.size.1
        })
    }

    /// What would be lost, such as "12 units" and "400 tiles".
    pub fn losses(self, scenario: &Element) -> Vec<String> {
        let (mut lost, mut within): (BTreeMap<&str, usize>, Option<NodePath>) = Default::default();
        walk(scenario, &mut NodePath::default(), &mut |path, element| {
            within.take_if(|outer| !path.0.starts_with(&outer.0));
            if within.is_some() || !self.keeps(element) {
                within.get_or_insert_with(|| path.clone());
                let noun = match element.name() {
                    "intel" => "intel report",
                    "mines" => "minefield",
                    "point" => "waypoint",
                    name => rank_of(element).map_or(name, |_| "unit"),
                };
                *lost.entry(noun).or_default() += 1;
            }
        });
        let (width, height) = size_of(scenario);
        let kept = |old: i32, new: i32, shift: i32| ((old + shift).min(new) - shift.max(0)).max(0);
        let tiles =
            width * height - kept(width, self.size.0, self.shift.x) * kept(height, self.size.1, self.shift.y);
        let lost = lost.into_iter().rev().chain([("tile", tiles as usize)]);
        lost.filter(|&(_, count)| count > 0).map(|(noun, count)| counted(count, noun)).collect()
    }

    /// What falls off the map is deleted, an officer with all his men. Faulty rows are mended on the way.
    pub fn apply(
        self,
        document: &mut Document,
        path: &NodePath,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        reshape::<Terrains>(document, path, self.size, self.shift, &progress.part(0.0, 0.3))?;
        reshape::<Elevation>(document, path, self.size, self.shift, &progress.part(0.3, 1.0))?;
        if let Some(scenario) = document.element_mut(path) {
            scenario.set("width", self.size.0);
            scenario.set("height", self.size.1);
            self.shift_within(scenario);
        }
        disband_empty_armies(document, path);
        Ok(())
    }

    fn shift_within(self, holder: &mut Element) {
        holder.nodes_mut().retain(|node| node.element().is_none_or(|child| self.keeps(child)));
        for child in holder.children_mut() {
            if let Some(tile) = tile_of(child) {
                set_tile(child, tile.offset(self.shift.x, self.shift.y));
            }
            self.shift_within(child);
        }
    }
}
