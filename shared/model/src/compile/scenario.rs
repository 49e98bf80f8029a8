use std::sync::{Arc, OnceLock};

use super::{Cursor, Library, army::Muster, ground};
use crate::{Ground, NodePath, Objective, Problem, Rules, Scenario, Turn};

/// Reads a scenario as far as it is valid. Each unit's path is added to `unit_paths` if that is wanted.
pub(super) fn read(
    scenario: &Cursor,
    library: &Library,
    problems: &mut Vec<Problem>,
    unit_paths: Option<&mut Vec<NodePath>>,
) -> Scenario {
    let ground = ground::read(scenario, problems);
    let objectives = (scenario.children_named("objective"))
        .filter_map(|objective| {
            let tile = ground::tile_on(ground.as_ref(), &objective, problems)?;
            Some(Objective { tile, radius: objective.number("radius")? as f32 })
        })
        .collect();
    let rules = scenario
        .child("rules")
        .map_or_else(Rules::default, |rules| Rules::default().overridden_by(rules.element));
    let (armies, units) = Muster::new(library, ground.as_ref(), &rules, problems, unit_paths).read(scenario);

    Scenario {
        id: scenario.id(),
        name: scenario.name(),
        description: scenario.child("description").map(|it| flowed(&it.element.text())).unwrap_or_default(),
        turn_limit: Turn(scenario.number("turn-limit").unwrap_or_default() as u32),
        rules,
        ground: Arc::new(ground.unwrap_or_else(|| Ground::new(1, 1))),
        objectives,
        armies,
        units,
        element: scenario.element.clone(),
        library: library.nodes.clone(),
        armoury: library.armoury.clone(),
        source: OnceLock::new(),
        regions: OnceLock::new(),
        roll: OnceLock::new(),
    }
}

/// A text without the line breaks and indentation of its XML, but with an empty line between paragraphs.
fn flowed(text: &str) -> String {
    let lines: Vec<&str> = text.lines().map(str::trim_ascii).collect();
    let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
    let flow = |lines: &[&str]| {
        lines.iter().flat_map(|line| line.split_ascii_whitespace()).collect::<Vec<_>>().join(" ")
    };
    paragraphs.map(flow).collect::<Vec<_>>().join("\n\n")
}
