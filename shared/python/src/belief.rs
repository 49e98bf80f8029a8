//! One man's mind as JSON. Each list has a row for each item, in the order of the columns in `_tables.py`.

use ares_command::{Order, Troop};
use ares_model::UnitId;
use ares_sim::Battle;
use serde_json::{Value, json};

pub fn belief(battle: &Battle, unit: UnitId) -> String {
    let (man, scenario) = (battle.unit(unit), battle.scenario());
    let (mind, id) = (man.mind(), |unit: UnitId| &*scenario.unit(unit).id);
    let order = |it: &Order| json!({"kind": it.kind, "x": it.tile.x, "y": it.tile.y});
    let troops = |all: &[Troop]| -> Vec<Value> {
        let row = |it: &Troop| {
            json!([id(it.name), id(it.leader), it.tile.x, it.tile.y, it.men, it.as_of, it.is_fighting])
        };
        all.iter().map(row).collect()
    };
    let contacts = mind.contacts().iter().map(|it| {
        let (tile, facing) = (it.stance.tile, it.stance.facing.degrees());
        json!([id(it.unit), it.presence, tile.x, tile.y, facing, it.seen, id(it.via), it.in_sight])
    });
    let groups = mind.groups().iter().map(|it| {
        let (tile, facing) = (it.tile(), it.stance.facing.degrees());
        json!([it.squad.map_or("", id), it.presence, tile.x, tile.y, facing, it.men, it.seen, id(it.via)])
    });
    let objectives = mind.tenancies().filter_map(|it| {
        let label = scenario.mission().objectives.get(it.objective.index())?;
        Some(json!([&*label.id, it.holder.map_or("", |side| side.word()), it.is_open, it.as_of]))
    });
    let belief = json!({
        "unit": id(unit),
        "turn": battle.turn(),
        "alive": man.is_alive(),
        "rank": mind.rank(),
        "x": man.stance().tile.x,
        "y": man.stance().tile.y,
        "commander": mind.commander().map(id),
        "order": mind.order().map(|(it, _)| order(&it)),
        "assignment": mind.assignment().map(order),
        "plan": mind.plan().map(|it| json!({"name": &*it.name, "x": it.goal.x, "y": it.goal.y, "since": it.since})),
        "enemy_strength": mind.enemy_strength(),
        "contacts": Vec::from_iter(contacts),
        "groups": Vec::from_iter(groups),
        "troops": troops(mind.troops()),
        "neighbours": troops(mind.neighbours()),
        "objectives": Vec::from_iter(objectives),
    });
    belief.to_string()
}
