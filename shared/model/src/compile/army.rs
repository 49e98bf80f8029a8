//! Reads the armies of a scenario, unit by unit.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::{Cursor, Library, ground::tile_on, names::Names};
use crate::{
    Army, Arrival, AuthoredOrder, Bearing, Drill, Element, Goal, Ground, Intel, Knowledge, Minefield,
    NodePath, OrderKind, Outfit, Points, Problem, Rank, Rules, Side, Tile, Traits, TriggerId, Turn, Unit,
    UnitId, Until, limits, problem::brief, schema, setting::RESERVED_IDS,
};

/// What an army and a kind hand down to a unit.
#[derive(Clone)]
struct Defaults {
    facing: Bearing,
    traits: Traits,
    outfit: Arc<Outfit>,
    drill: Arc<Drill>,
}

/// An army that is being read.
struct Ranks<'a> {
    side: Side,
    element: &'a Cursor<'a>,
    kind: Option<&'a str>,
    drill: Arc<Drill>,
    /// By the kinds that have come up so far.
    defaults: FxHashMap<Option<SmolStr>, Defaults>,
}

pub(super) struct Muster<'a> {
    library: &'a Library,
    ground: Option<&'a Ground>,
    rules: &'a Rules,
    names: &'a Names,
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
        rules: &'a Rules,
        names: &'a Names,
        problems: &'a mut Vec<Problem>,
        paths: Option<&'a mut Vec<NodePath>>,
    ) -> Muster<'a> {
        Muster {
            library,
            ground,
            rules,
            names,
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
        let mut ranks = Ranks {
            side,
            element: army,
            kind: self.library.kind(army, self.problems),
            drill: self.library.drill(army, &self.library.default_drill, self.problems),
            defaults: FxHashMap::default(),
        };
        let fields = army.children_named("mines").take(limits::MINEFIELDS);
        let mines = fields.filter_map(|mines| self.minefield(&mines)).collect();
        let intel = (army.children_named("intel"))
            .filter_map(|intel| {
                let tile = tile_on(self.ground, &intel, self.problems)?;
                Some(Intel { tile, strength: intel.number("strength")? as u32 })
            })
            .collect();
        let top = UnitId::new(self.units.len());
        self.subordinates(army, None, &mut ranks);
        let mut officers = army.children().filter(|child| Rank::from_word(child.spec.name).is_some());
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
            mines,
            name: army.text("name"),
            briefing: army.prose("briefing"),
            titles: ["grunt-title", "captain-title", "colonel-title", "general-title"]
                .map(|title| army.text(title)),
            break_at: army.number("break-at"),
            surrenders: army.flag("surrenders"),
            loss_points: army.number("loss-points")? as Points,
            civilian_points: army.number("civilian-points")? as Points,
        })
    }

    fn minefield(&mut self, mines: &Cursor) -> Option<Minefield> {
        let (armoury, weapon) = (&self.library.armoury, mines.value("weapon")?);
        self.problems.extend(armoury.unknown_weapon(weapon, "weapon", mines));
        Some(Minefield {
            tile: tile_on(self.ground, mines, self.problems)?,
            radius: mines.number("radius")? as f32,
            density: mines.number("density")? as f32,
            weapon: armoury.weapon(weapon, self.rules)?,
        })
    }

    fn defaults(&mut self, unit: &Cursor, ranks: &mut Ranks) -> Defaults {
        let (library, army) = (self.library, ranks.element);
        let id = library.kind(unit, self.problems).or(ranks.kind);
        let work_out = || {
            let (outfit, traits) = library.armoury.issue(id, Some(army.element), self.rules);
            let kind = id.and_then(|id| library.armoury.kind(id));
            Defaults {
                facing: kind.filter(|kind| kind.element.get("facing").is_some()).unwrap_or(*army).facing(),
                traits,
                outfit: Arc::new(outfit),
                // The library has reported the kind's mistakes.
                drill: kind
                    .map_or(ranks.drill.clone(), |kind| library.drill(&kind, &ranks.drill, &mut Vec::new())),
            }
        };
        ranks.defaults.entry(id.map(SmolStr::from)).or_insert_with(work_out).clone()
    }

    fn subordinates(&mut self, of: &Cursor, commander: Option<UnitId>, ranks: &mut Ranks) {
        for element in of.children() {
            if let Some(rank) = Rank::from_word(element.spec.name) {
                let unit = self.unit(&element, rank, commander, ranks);
                self.subordinates(&element, Some(unit), ranks);
            }
        }
    }

    fn unit(&mut self, element: &Cursor, rank: Rank, commander: Option<UnitId>, ranks: &mut Ranks) -> UnitId {
        let index = UnitId::new(self.units.len());
        self.check_id(element);
        let tile = tile_on(self.ground, element, self.problems);
        if let Some(tile) = tile {
            self.check_place(element, index, tile);
        }
        let coordinate =
            |name| element.element.get(name).and_then(schema::number).map_or(0, |value| value as i16);
        let tile = tile.unwrap_or_else(|| Tile::new(coordinate("x").into(), coordinate("y").into()));
        let defaults = self.defaults(element, ranks);
        let mut traits = defaults.traits.overridden_by(element.element);
        // A range is a weapon's. With one and no weapon he would be counted on for fire that never comes.
        if defaults.outfit.weapons.is_empty() {
            traits.range = 0.0;
        }
        let is_as_issued =
            (traits.range, traits.accuracy) == (defaults.traits.range, defaults.traits.accuracy);
        let unit = Unit {
            id: element.id(),
            name: element.name(),
            side: ranks.side,
            rank,
            commander,
            tile,
            facing: if element.element.get("facing").is_some() { element.facing() } else { defaults.facing },
            traits,
            outfit: if is_as_issued {
                defaults.outfit
            } else {
                Arc::new(Outfit::clone(&defaults.outfit).for_man_with(&traits))
            },
            drill: self.library.drill(element, &defaults.drill, self.problems),
            orders: self.orders(element, tile),
            goal: (rank == Rank::Colonel).then(|| element.value("goal").and_then(Goal::from_word)).flatten(),
            arrival: if rank.is_officer() { self.arrival(element) } else { None },
            command: if rank.is_officer() { element.text("command") } else { None },
        };
        self.units.push(unit);
        if let Some(paths) = &mut self.paths {
            paths.push(element.path());
        }
        index
    }

    fn arrival(&mut self, officer: &Cursor) -> Option<Arrival> {
        let moment = officer.value("arrives").unwrap_or("0");
        let Some(turn) = schema::number(moment) else {
            return self.names.cue(officer, "arrives", "arrival-delay", self.problems).map(Arrival::Cue);
        };
        let turn = Turn(turn as u32) + officer.number("arrival-delay")? as u32;
        (turn > Turn(0)).then_some(Arrival::Turn(turn))
    }

    fn until(&mut self, order: &Cursor) -> Option<Until> {
        Some(match order.value("until")? {
            "contact" => Until::Contact,
            until if let Some(turn) = schema::number(until) => Until::Turn(Turn(turn as u32)),
            _ => Until::Trigger(TriggerId::new(self.names.find("trigger", order, "until", self.problems)?)),
        })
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

    fn orders(&mut self, officer: &Cursor, start: Tile) -> Vec<AuthoredOrder> {
        let mut orders: Vec<AuthoredOrder> = Vec::new();
        let mut place = start;
        for element in officer.children_named("order") {
            orders.extend(self.order(&element, place));
            place = orders.last().filter(|last| !last.kind.is_fire_order()).map_or(place, |last| last.tile);
        }
        orders
    }

    /// `place` is where the orders before it leave him.
    fn order(&mut self, order: &Cursor, place: Tile) -> Option<AuthoredOrder> {
        let kind = order.value("kind").and_then(OrderKind::from_word);
        let holds = kind == Some(OrderKind::Hold);
        for name in ["x", "y"].into_iter().filter(|name| !holds && order.element.get(name).is_none()) {
            let help = format!("add {name}=\"…\" with a whole number; only `hold` needs no place");
            self.problems.push(order.error(format!("{} has no `{name}`", order.title()), help));
        }
        let points =
            order.children().filter_map(|point| tile_on(self.ground, &point, self.problems)).collect();
        Some(AuthoredOrder {
            tile: if holds { place } else { tile_on(self.ground, order, self.problems)? },
            kind: kind?,
            points: if holds { Vec::new() } else { points },
            facing: order.element.get("facing").map(|_| order.facing()),
            fire_within: order.number("fire-within").map(|tiles| tiles as f32),
            at_turn: Turn(order.number("at-turn")? as u32),
            until: self.until(order),
            after: self.names.cue(order, "after", "delay", self.problems),
        })
    }
}

fn count_units(element: &Element) -> usize {
    usize::from(Rank::from_word(element.name()).is_some())
        + element.children().map(count_units).sum::<usize>()
}
