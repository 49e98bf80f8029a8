//! Reads the armies of a scenario, unit by unit.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use super::{Cursor, Library, ground::tile_on};
use crate::{
    Army, AuthoredOrder, Bearing, Drill, Element, Goal, Ground, Intel, Knowledge, NodePath, OrderKind,
    Problem, Rank, Side, Tile, Traits, Turn, Unit, UnitId, Until, problem::brief, schema,
    setting::RESERVED_IDS,
};

/// What an army hands down to its units.
struct Defaults {
    side: Side,
    facing: Bearing,
    traits: Traits,
    drill: Arc<Drill>,
}

pub(super) struct Muster<'a> {
    library: &'a Library,
    ground: Option<&'a Ground>,
    problems: &'a mut Vec<Problem>,
    paths: Option<&'a mut Vec<NodePath>>,
    units: Vec<Unit>,
    ids: FxHashSet<SmolStr>,
    /// For each tile, the number of units up to and including the first who stands there; 0 where it is free.
    places: Vec<u32>,
}

impl<'a> Muster<'a> {
    pub fn new(
        library: &'a Library,
        ground: Option<&'a Ground>,
        problems: &'a mut Vec<Problem>,
        paths: Option<&'a mut Vec<NodePath>>,
    ) -> Muster<'a> {
        Muster {
            library,
            ground,
            problems,
            paths,
            units: Vec::new(),
            ids: FxHashSet::default(),
            places: vec![0; ground.map_or(0, Ground::tile_count)],
        }
    }

    pub fn read(mut self, scenario: &Cursor) -> (Vec<Army>, Vec<Unit>) {
        let mut elements: Vec<_> = scenario
            .children_named("army")
            .map(|army| (army.value("side").and_then(Side::from_word), army))
            .collect();
        // The order in which a file lists its armies must not change the battle.
        elements.sort_by_key(|(side, _)| *side);
        if let [(Some(first), _), (Some(second), army)] = &elements[..]
            && first == second
        {
            let help =
                format!("make one of them side=\"{}\", or put both under one top officer", first.enemy());
            self.problems.push(army.error_in("side", format!("there is already a {first} army"), help));
        }
        let units = elements.iter().map(|(_, army)| count_units(army.element)).sum();
        self.units.reserve_exact(units);
        self.ids.reserve(units);
        let armies =
            elements.iter().filter_map(|(side, army)| self.army(side.unwrap_or(Side::Red), army)).collect();
        (armies, self.units)
    }

    fn army(&mut self, side: Side, army: &Cursor) -> Option<Army> {
        let defaults = Defaults {
            side,
            facing: army.facing(),
            traits: Traits::default().overridden_by(army.element),
            drill: self.library.drill(army, &self.library.default_drill, self.problems),
        };
        let intel = (army.children_named("intel"))
            .filter_map(|intel| {
                let tile = tile_on(self.ground, &intel, self.problems)?;
                Some(Intel { tile, strength: intel.number("strength")? as u32 })
            })
            .collect();
        let top = UnitId::new(self.units.len());
        self.subordinates(army, None, &defaults);
        let mut officers = army.children().filter(|child| child.spec.name != "intel");
        let Some(first) = officers.next() else {
            let help = "put a <general>, <colonel> or <captain> inside it, or remove the army";
            self.problems.push(army.error(format!("the {side} army has no officer"), help));
            return None;
        };
        // A second one of the same rank is past the grammar's count, and has been reported.
        if let Some(rival) = officers.find(|officer| officer.spec.name != first.spec.name) {
            let message =
                format!("the {side} army has two top officers: {} and {}", first.title(), rival.title());
            self.problems
                .push(rival.error(message, "nesting is the chain of command: put one under the other"));
        }
        Some(Army {
            side,
            lag: army.number("lag")?,
            lag_per_tile: army.number("lag-per-tile")?,
            knowledge: Knowledge::from_word(army.value("knowledge")?)?,
            goal: Goal::from_word(army.value("goal")?)?,
            intel,
            top,
        })
    }

    fn subordinates(&mut self, of: &Cursor, commander: Option<UnitId>, defaults: &Defaults) {
        for element in of.children() {
            if let Some(rank) = Rank::from_word(element.spec.name) {
                let unit = self.unit(&element, rank, commander, defaults);
                self.subordinates(&element, Some(unit), defaults);
            }
        }
    }

    fn unit(
        &mut self,
        element: &Cursor,
        rank: Rank,
        commander: Option<UnitId>,
        defaults: &Defaults,
    ) -> UnitId {
        let index = UnitId::new(self.units.len());
        self.check_id(element);
        let tile = tile_on(self.ground, element, self.problems);
        if let Some(tile) = tile {
            self.check_place(element, index, tile);
        }
        let coordinate =
            |name| element.element.get(name).and_then(schema::number).map_or(0, |value| value as i16);
        let unit = Unit {
            id: element.id(),
            name: element.name(),
            side: defaults.side,
            rank,
            commander,
            tile: tile.unwrap_or_else(|| Tile::new(coordinate("x").into(), coordinate("y").into())),
            facing: if element.element.get("facing").is_some() { element.facing() } else { defaults.facing },
            traits: defaults.traits.overridden_by(element.element),
            drill: self.library.drill(element, &defaults.drill, self.problems),
            orders: element.children_named("order").filter_map(|order| self.order(&order)).collect(),
        };
        self.units.push(unit);
        if let Some(paths) = &mut self.paths {
            paths.push(element.path());
        }
        index
    }

    fn check_id(&mut self, unit: &Cursor) {
        let id = unit.id();
        if RESERVED_IDS.contains(&id.as_str()) {
            let message = format!("a unit cannot have the id `{id}`, which --set uses");
            self.problems.push(unit.error_in("id", message, format!("choose another, such as `{id}-1`")));
        } else if schema::is_id(&id) && !self.ids.insert(id.clone()) {
            let message = format!("there is already a unit `{}` in this scenario", brief(&id));
            self.problems.push(unit.error_in("id", message, "give one of them another id"));
        }
    }

    fn check_place(&mut self, unit: &Cursor, index: UnitId, tile: Tile) {
        let Some(ground) = self.ground else { return };
        let place = &mut self.places[ground.index(tile)];
        if *place == 0 {
            *place = index.index() as u32 + 1;
        }
        let occupant = UnitId::new(*place as usize - 1);
        let fault = if ground.terrain(tile).stops_movement() {
            format!("stands in {}", ground.terrain(tile).name())
        } else if !ground.is_passable(tile) {
            "stands inside an obstacle".to_owned()
        } else if occupant != index {
            format!("stands on the same tile as `{}`", brief(&self.units[occupant.index()].id))
        } else {
            return;
        };
        const NEARBY: i32 = 8;
        let around =
            (-NEARBY..=NEARBY).flat_map(|south| (-NEARBY..=NEARBY).map(move |east| tile.offset(east, south)));
        let free = around.filter(|&other| ground.is_passable(other) && self.places[ground.index(other)] == 0);
        let help = match free.min_by_key(|other| other.distance_squared(tile)) {
            Some(free) => format!("move him to free ground, such as {free}"),
            None => "move him to free ground".to_owned(),
        };
        self.problems.push(unit.error(format!("{} {fault} at {tile}", unit.title()), help));
    }

    fn order(&mut self, order: &Cursor) -> Option<AuthoredOrder> {
        let points =
            order.children().filter_map(|point| tile_on(self.ground, &point, self.problems)).collect();
        Some(AuthoredOrder {
            tile: tile_on(self.ground, order, self.problems)?,
            kind: OrderKind::from_word(order.value("kind")?)?,
            points,
            at_turn: Turn(order.number("at-turn")? as u32),
            until: order.value("until").map(|until| {
                schema::number(until).map_or(Until::Contact, |turn| Until::Turn(Turn(turn as u32)))
            }),
        })
    }
}

fn count_units(element: &Element) -> usize {
    usize::from(Rank::from_word(element.name()).is_some())
        + element.children().map(count_units).sum::<usize>()
}
