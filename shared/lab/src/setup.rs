//! A fingerprint of all that decides a variation's battles but the seed.
//!
//! Stored results hold it, so it must stay the same for the same file in every release. What the first release had is
//! therefore spelled out here, field by field. Whatever is added to the game file goes in under its name, and only where
//! a file makes use of it.

use ares_model::{
    Army, Condition, Doctrine, Document, Effect, Element, Role, Rules, Scenario, Setting, Sky, Traits, Unit,
    Weapon,
    schema::{AttributeSpec, ValueKind},
};
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

use crate::{Maps, Plan, plan::canonical};

/// How many numbers of each table the first release had. Later ones stand after them.
const FIRST_RULES: usize = 41;
const FIRST_TRAITS: usize = 10;
const FIRST_DOCTRINE: usize = 21;

/// It covers what the scenario means, so comments, names, descriptions and other scenarios may change freely.
pub(crate) fn fingerprint(scenario: &Scenario, plan: &Plan) -> String {
    let mut digest = Digest { hash: Xxh3::new(), bytes: Vec::new() };
    digest.add((plan.swap_sides, plan.gpu_vision, plan.last_turn, scenario.turn_limit()));
    digest.add_numbers(Rules::ATTRIBUTES, scenario.rules().values(), Rules::default().values(), FIRST_RULES);
    digest.add(scenario.objectives().len());
    scenario.objectives().iter().for_each(|it| digest.add((it.tile, it.radius)));
    digest.add(scenario.armies().len());
    scenario.armies().iter().for_each(|army| digest.add_army(army));
    let ground = scenario.ground();
    digest.add((ground.width(), ground.height(), ground.obstacles().len()));
    ground.tiles().for_each(|tile| digest.add((ground.terrain(tile).symbol(), ground.elevation(tile))));
    ground.obstacles().iter().for_each(|it| digest.add((it.kind.word(), it.tile, it.facing)));
    for (number, _) in ground.obstacles().iter().enumerate().filter(|(_, it)| it.garrison) {
        digest.add(("garrison", number));
    }
    let (plain, _) = Document::new([]).armoury().issue(None, None, scenario.rules());
    scenario.units().iter().for_each(|unit| digest.add_unit(unit, &plain.weapons[0]));
    digest.add_mission(scenario);
    if scenario.sky() != Sky::default() {
        digest.add(("sky", scenario.sky()));
    }
    // The letter keeps a spreadsheet from taking it for a number.
    format!("s{:016x}", digest.hash.digest())
}

/// The same on every map, so that batches on other maps can be pooled. It begins with [`OF_MAPS`].
pub(crate) fn fingerprint_of_maps(maps: &Maps, settings: &[Setting], plan: &Plan) -> String {
    let (mut digest, generation) = (Digest { hash: Xxh3::new(), bytes: Vec::new() }, maps.generation(0));
    digest.add((plan.swap_sides, plan.gpu_vision, plan.last_turn));
    digest.add((generation.size, generation.units as u64, maps.forces.word()));
    let settings: Vec<String> = settings.iter().map(Setting::to_string).collect();
    let pairs = settings.iter().filter_map(|setting| setting.split_once('='));
    digest
        .add(pairs.map(|(key, value)| (key, canonical(value))).collect::<std::collections::BTreeMap<_, _>>());
    format!("{OF_MAPS}{:016x}", digest.hash.digest())
}

pub(crate) const OF_MAPS: char = 'm';

struct Digest {
    hash: Xxh3,
    bytes: Vec<u8>,
}

impl Digest {
    fn add(&mut self, part: impl Serialize) {
        self.bytes = postcard::to_extend(&part, std::mem::take(&mut self.bytes))
            .expect("a scenario has no part that cannot be serialised");
        self.hash.update(&self.bytes);
        self.bytes.clear();
    }

    fn add_numbers(
        &mut self,
        specs: &[AttributeSpec],
        values: impl Iterator<Item = f64>,
        defaults: impl Iterator<Item = f64>,
        in_first_release: usize,
    ) {
        for (place, (spec, (value, default))) in specs.iter().zip(values.zip(defaults)).enumerate() {
            match spec.kind {
                _ if place >= in_first_release && value == default => {}
                _ if place >= in_first_release => self.add((spec.name, value)),
                ValueKind::Number { whole: true, .. } => self.add(value as u32),
                _ => self.add(value as f32),
            }
        }
    }

    /// Its words and its expectations decide nothing.
    fn add_mission(&mut self, scenario: &Scenario) {
        for (number, it) in scenario.objectives().iter().enumerate() {
            let terms = (it.points, it.side, it.hold_for, it.after, it.held_by);
            if terms != (0, None, 0, None, None) {
                self.add(("objective", number, terms));
            }
        }
        let mission = scenario.mission();
        mission.bystanders.iter().for_each(|it| self.add(("bystander", it)));
        for trigger in &mission.triggers {
            self.add(("trigger", &trigger.conditions));
            for condition in &trigger.conditions {
                if let &Condition::Enters(place, _) = condition {
                    self.add((mission.places[place].tile, mission.places[place].radius));
                }
            }
            for effect in &trigger.effects {
                match effect {
                    Effect::Points(points, side) => self.add(("points", points, side)),
                    Effect::Set(setting) => {
                        let text = setting.to_string();
                        self.add(("set", &text));
                        // It may bring in a doctrine or a tactic that nobody has at the start.
                        let named: Vec<&str> =
                            text.split_once('=').map_or("", |it| it.1).split_whitespace().collect();
                        let items = scenario.source().root().children().filter(|it| it.name() != "scenario");
                        items
                            .filter(|it| it.id().is_some_and(|id| named.contains(&id)))
                            .for_each(|it| self.add_item(it));
                    }
                    Effect::Win(side) => self.add(("win", side)),
                    _ => {}
                }
            }
        }
    }

    fn add_item(&mut self, item: &Element) {
        let values = item
            .attributes()
            .filter(|(name, _)| *name != "name")
            .map(|(name, value)| (name, canonical(value)));
        self.add((item.name(), values.collect::<std::collections::BTreeMap<_, _>>()));
        item.children().filter(|it| it.name() != "description").for_each(|child| self.add_item(child));
    }

    fn add_army(&mut self, army: &Army) {
        self.add((army.side, army.lag, army.lag_per_tile, army.knowledge, army.goal, army.intel.len()));
        army.intel.iter().for_each(|intel| self.add((intel.tile, intel.strength)));
        self.add(army.top);
        if army.civilian_points > 0 {
            self.add(("civilian-points", army.civilian_points));
        }
        army.mines.iter().for_each(|mines| self.add(("mines", mines)));
        if (army.break_at, army.surrenders, army.loss_points) != (None, false, 0) {
            self.add(("giving-up", army.break_at, army.surrenders, army.loss_points));
        }
    }

    /// `rifle` is the built-in one.
    fn add_unit(&mut self, unit: &Unit, rifle: &Weapon) {
        let drill = &unit.drill;
        self.add((&unit.id, unit.side, unit.rank, unit.commander, unit.tile, unit.facing));
        self.add_numbers(Traits::ATTRIBUTES, unit.traits.values(), Traits::default().values(), FIRST_TRAITS);
        self.add_numbers(
            Doctrine::ATTRIBUTES,
            drill.doctrine.values(),
            Doctrine::default().values(),
            FIRST_DOCTRINE,
        );
        self.add(drill.tactics.len());
        for tactic in drill.tactics.iter() {
            self.add((&tactic.id, tactic.routes.len()));
            tactic.routes.iter().for_each(|route| self.add((route.share, &route.points)));
            for (number, route) in tactic.routes.iter().enumerate().filter(|(_, it)| it.role != Role::Assault)
            {
                self.add(("role", number, route.role.word()));
            }
        }
        for formation in [&drill.move_formation, &drill.defend_formation] {
            self.add(formation.as_ref().map(|formation| (&formation.id, &formation.slots)));
        }
        self.add(unit.orders.len());
        unit.orders.iter().for_each(|it| self.add((it.kind, it.tile, &it.points, it.at_turn, it.until)));
        for (number, order) in unit.orders.iter().enumerate() {
            order.facing.into_iter().for_each(|facing| self.add(("facing", number, facing)));
            order.fire_within.into_iter().for_each(|tiles| self.add(("fire-within", number, tiles)));
            order.after.into_iter().for_each(|cue| self.add(("after", number, cue)));
        }
        unit.goal.into_iter().for_each(|goal| self.add(("goal", goal)));
        unit.arrival.into_iter().for_each(|arrival| self.add(("arrives", arrival)));
        if unit.outfit.drive.is_vehicle() {
            self.add(("drive", unit.outfit.drive));
        }
        let mut his_rifle = rifle.clone();
        his_rifle.range = unit.traits.range;
        his_rifle.accuracy = unit.traits.accuracy;
        if unit.outfit.weapons != [his_rifle] {
            self.add(("weapons", &unit.outfit.weapons));
        }
    }
}
