//! Changes to a formation's slots. A slot's tile has `x` to the right and `y` ahead.

use ares_model::{Document, Element, Node, NodePath, Tile};

use crate::edits::{set_tile, tile_of};

/// The farthest that the grammar lets a slot stand.
pub const REACH: i32 = 256;

/// The slots that have a tile, the leader's first.
pub struct Slots(Vec<(Tile, Element)>);

fn slot_in(node: &Node) -> Option<(Tile, &Element)> {
    let slot = node.element().filter(|element| element.name() == "slot")?;
    Some((tile_of(slot)?, slot))
}

impl Slots {
    pub fn of(formation: &Element) -> Slots {
        Slots(formation.nodes().iter().filter_map(slot_in).map(|(tile, slot)| (tile, slot.clone())).collect())
    }

    /// Changes the slots of the formation at `path`. Comments and faulty slots stay where they are.
    pub fn change(document: &mut Document, path: &NodePath, change: impl FnOnce(&mut Slots)) {
        let Some(formation) = document.element_mut(path) else { return };
        let mut slots = Slots::of(formation);
        change(&mut slots);
        let mut slots = slots.0.into_iter().map(|(tile, mut slot)| {
            if tile_of(&slot) != Some(tile) {
                set_tile(&mut slot, tile);
            }
            Node::from(slot)
        });
        formation
            .nodes_mut()
            .retain_mut(|node| slot_in(node).is_none() || slots.next().map(|slot| *node = slot).is_some());
        formation.nodes_mut().extend(slots);
    }

    pub fn tiles(&self) -> Vec<Tile> {
        self.0.iter().map(|slot| slot.0).collect()
    }

    pub fn number_of(&self, tile: Tile) -> Option<usize> {
        self.0.iter().position(|slot| slot.0 == tile)
    }

    fn leader(&self) -> Tile {
        self.0.first().map(|slot| slot.0).unwrap_or_default()
    }

    /// The same place on the leader's other flank.
    pub fn mirror_of(&self, tile: Tile) -> Tile {
        Tile::new(2 * self.leader().x - tile.x, tile.y)
    }

    fn is_free(&self, tile: Tile) -> bool {
        tile.x.abs().max(tile.y.abs()) <= REACH && self.number_of(tile).is_none()
    }

    pub fn add(&mut self, tile: Tile, mirrored: bool) {
        for tile in [tile, if mirrored { self.mirror_of(tile) } else { tile }] {
            if self.is_free(tile) {
                self.0.push((tile, Element::new("slot")));
            }
        }
    }

    /// A formation needs one slot, so the last stays.
    pub fn remove(&mut self, tile: Tile, mirrored: bool) {
        for tile in [Some(tile), mirrored.then(|| self.mirror_of(tile))].into_iter().flatten() {
            if let Some(number) = self.number_of(tile).filter(|_| self.0.len() > 1) {
                self.0.remove(number);
            }
        }
    }

    /// Says whether it could: the place must be free.
    pub fn shift(&mut self, from: Tile, to: Tile) -> bool {
        self.number_of(from).filter(|_| self.is_free(to)).map(|number| self.0[number].0 = to).is_some()
    }

    pub fn flip(&mut self) {
        self.0.iter_mut().for_each(|slot| slot.0.x = -slot.0.x);
    }

    /// Each new slot is numbered just after its twin, so that a small squad is even too.
    pub fn symmetrise(&mut self) {
        for (number, tile) in self.tiles().into_iter().enumerate().rev() {
            if self.is_free(self.mirror_of(tile)) {
                self.0.insert(number + 1, (self.mirror_of(tile), Element::new("slot")));
            }
        }
    }

    pub fn sort_by_distance(&mut self) {
        let leader = self.leader();
        self.0.sort_by_key(|slot| {
            i64::from(slot.0.x - leader.x).pow(2) + i64::from(slot.0.y - leader.y).pow(2)
        });
    }

    pub fn renumber(&mut self, from: usize, to: usize) {
        let slot = self.0.remove(from);
        self.0.insert(to, slot);
    }
}
