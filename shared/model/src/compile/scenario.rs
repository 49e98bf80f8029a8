use std::sync::{Arc, OnceLock};

use super::{Cursor, Library, army::Muster, ground, mission, names::Names};
use crate::{Ground, Light, NodePath, Problem, Rules, Scenario, Sky, Turn, Weather};

/// Reads a scenario as far as it is valid. Each unit's path is added to `unit_paths` if that is wanted.
pub(super) fn read(
    scenario: &Cursor,
    library: &Library,
    problems: &mut Vec<Problem>,
    unit_paths: Option<&mut Vec<NodePath>>,
) -> Scenario {
    let ground = ground::read(scenario, problems);
    let names = Names::read(scenario, problems);
    let objectives = mission::objectives(scenario, ground.as_ref(), &names, problems);
    let rules = scenario
        .child("rules")
        .map_or_else(Rules::default, |rules| Rules::default().overridden_by(rules.element));
    let (armies, mut units) =
        Muster::new(library, ground.as_ref(), &rules, &names, problems, unit_paths).read(scenario);
    let sky = Sky::new(
        scenario.value("light").and_then(Light::from_word).unwrap_or(Light::Day),
        scenario.value("weather").and_then(Weather::from_word).unwrap_or(Weather::Clear),
    );
    units.iter_mut().for_each(|unit| sky.affect(&mut unit.traits, &rules));
    let mission = mission::read(scenario, ground.as_ref(), &names, &units, problems);

    Scenario {
        id: scenario.id(),
        name: scenario.name(),
        description: scenario.prose("description"),
        turn_limit: Turn(scenario.number("turn-limit").unwrap_or_default() as u32),
        rules,
        sky,
        ground: Arc::new(ground.unwrap_or_else(|| Ground::new(1, 1))),
        objectives,
        formations: library.formations.values().cloned().collect(),
        mission,
        armies,
        units,
        element: scenario.element.clone(),
        library: library.nodes.clone(),
        armoury: library.armoury.clone(),
        source: OnceLock::new(),
        regions: OnceLock::new(),
        roll: OnceLock::new(),
        ordinals: OnceLock::new(),
    }
}
