//! What an opponent's script is written with: the lie of the two camps, and orders for one army's Captains.

use ares_model::{Bearing, Element, Node, Rank, Scenario, Side, Tile};

/// One army of a game file, as it is rewritten.
pub(super) struct Script<'a> {
    /// As it was.
    pub scenario: &'a Scenario,
    pub side: Side,
    pub element: &'a mut Element,
    /// The middle of its camp and of the enemy's.
    pub home: Tile,
    pub enemy: Tile,
    /// How far the camp reaches from its middle.
    pub half_width: f32,
    pub squads: usize,
    /// Where its first man stands.
    first_tile: Tile,
}

/// Calls `visit` with an element and with all inside it.
fn each(element: &mut Element, visit: &mut impl FnMut(&mut Element)) {
    visit(element);
    element.children_mut().for_each(|child| each(child, visit));
}

pub(super) fn order(kind: &str, place: Tile) -> Element {
    Element::new("order").with("kind", kind).at(place)
}

impl<'a> Script<'a> {
    /// `element` is that of the scenario.
    pub fn new(scenario: &'a Scenario, side: Side, element: &'a mut Element) -> Script<'a> {
        let middle = |side| {
            Tile::centre_of(scenario.units().iter().filter(|it| it.side == side).map(|it| (it.tile, 1)))
        };
        let [home, enemy] = [side, side.enemy()].map(|side| middle(side).unwrap_or_default());
        let own = || scenario.units().iter().filter(|unit| unit.side == side);
        Script {
            scenario,
            side,
            element,
            home,
            enemy,
            half_width: own().map(|unit| unit.tile.distance(home)).fold(0.0, f32::max),
            squads: own().filter(|unit| unit.rank == Rank::Captain).count(),
            first_tile: own().next().map_or(home, |unit| unit.tile),
        }
    }

    pub fn armies(&mut self) -> impl Iterator<Item = &mut Element> {
        self.element.children_mut().filter(|child| child.name() == "army")
    }

    /// Calls `visit` with its army and all in it.
    pub fn for_all(&mut self, mut visit: impl FnMut(&mut Element)) {
        let side = self.side.word();
        self.armies().filter(|army| army.get("side") == Some(side)).for_each(|army| each(army, &mut visit));
    }

    /// For the whole army, whatever its men had of their own.
    pub fn set(&mut self, attribute: &str, value: &str) {
        self.for_all(|it| if it.name() == "army" { it.set(attribute, value) } else { it.remove(attribute) });
    }

    pub fn facing(&self) -> Bearing {
        Bearing::between(self.home, self.enemy)
    }

    /// The tile nearest to this that can be walked to from the camp.
    pub fn standable(&self, wanted: Tile) -> Tile {
        let (ground, regions) = (self.scenario.ground(), self.scenario.regions());
        let own = self.first_tile;
        let (wanted, region) = (ground.clamp(wanted), regions.region(ground.index(own)));
        let ring = |steps: i32| {
            (-steps..=steps)
                .flat_map(move |along| [(along, -steps), (along, steps), (-steps, along), (steps, along)])
        };
        let mut tiles = (0..ground.width().max(ground.height()))
            .flat_map(ring)
            .map(|(east, south)| wanted.offset(east, south));
        tiles
            .find(|&tile| ground.contains(tile) && regions.region(ground.index(tile)) == region)
            .unwrap_or(own)
    }

    /// Gives each Captain the orders that `orders` makes of his tile, and of his place in the camp from -1 on the left
    /// to 1 on the right.
    pub fn captains(&mut self, orders: impl Fn(&Script, Tile, f32) -> Vec<Element>) {
        let (east, south) = self.facing().vector();
        let rightward = |tile: Tile| east * tile.y as f32 - south * tile.x as f32;
        let mut captains: Vec<_> = self
            .scenario
            .units()
            .iter()
            .filter(|it| it.side == self.side && it.rank == Rank::Captain)
            .collect();
        captains.sort_by(|a, b| rightward(a.tile).total_cmp(&rightward(b.tile)));
        let across = |number: usize| (2 * number + 1) as f32 / captains.len() as f32 - 1.0;
        let mut given: std::collections::BTreeMap<&str, Vec<Element>> = captains
            .iter()
            .enumerate()
            .map(|(number, it)| (it.id.as_str(), orders(self, it.tile, across(number))))
            .collect();
        self.for_all(|unit| {
            let orders = unit.id().and_then(|id| given.remove(id)).unwrap_or_default();
            unit.nodes_mut().splice(..0, orders.into_iter().map(Node::from));
        });
    }
}
