//! Keeps the stage's units in step: by patching those who have moved, or else by drafting them all again.

use ares_model::{Document, Element, Node, NodePath, Rank};

use super::{Parts, Stage};
use crate::edits::tile_of;

impl Stage {
    /// Takes up units that have only moved. False if more than that has happened.
    pub(super) fn patch_units(&mut self, scenario: &NodePath, old: &Parts, new: &Parts) -> bool {
        if old.rest.len() != new.rest.len() {
            return false;
        }
        let pairs = || old.rest.iter().zip(&new.rest);
        // An obstacle that comes or goes shifts the armies after it, and changes nothing else about them.
        if pairs().any(|(old, new)| old.0 != new.0) {
            self.layout += 1;
            for path in &mut self.unit_paths {
                path.0[1] = pairs().find(|(old, _)| old.0 == path.0[1]).map_or(path.0[1], |(_, new)| new.0);
            }
        }
        let mut next = 0;
        pairs().all(|(old, new)| self.patch_element(&mut scenario.child(new.0), old.1, new.1, &mut next))
    }

    fn patch_element(&mut self, path: &mut NodePath, old: &Element, new: &Element, next: &mut usize) -> bool {
        if std::ptr::eq(old, new) {
            return true;
        }
        let is_unit = Rank::from_word(new.name()).is_some();
        let is_placed = is_unit
            || matches!(
                new.name(),
                "objective" | "civilian" | "animal" | "intel" | "mines" | "order" | "point"
            );
        let lasting = |(name, _): &(&str, &str)| !(is_placed && matches!(*name, "x" | "y"));
        if old.name() != new.name()
            || old.nodes().len() != new.nodes().len()
            || !old.attributes().filter(lasting).eq(new.attributes().filter(lasting))
        {
            return false;
        }
        if is_unit {
            let (Some(unit), Some(tile)) = (self.next_unit_at(path, next), tile_of(new)) else {
                return false;
            };
            self.units[unit].tile = tile;
        }
        old.nodes().iter().zip(new.nodes()).enumerate().all(|(place, (old, new))| {
            let (Some(old), Some(new)) = (old.element(), new.element()) else { return old == new };
            path.0.push(place);
            let patched = self.patch_element(path, old, new, next);
            path.0.pop();
            patched
        })
    }

    pub(super) fn draft_units(&mut self, document: &Document, path: &NodePath) {
        // The ground is kept here, so the draft is spared it. Gaps stand in, to keep every path as it is.
        let mut bare = document.clone();
        for node in bare.element_mut(path).into_iter().flat_map(Element::nodes_mut) {
            if node
                .element()
                .is_some_and(|child| matches!(child.name(), "terrain" | "elevation" | "obstacle"))
            {
                *node = Node::Gap;
            }
        }
        let Some(draft) = bare.draft(path) else { return };
        self.rules = *draft.rules();
        self.objectives = draft.objectives().to_vec();
        self.armies = draft.armies().to_vec();
        self.units = draft.units().to_vec();
        self.unit_paths = draft.unit_paths().to_vec();
        self.draft = Some(draft.into());
    }
}
