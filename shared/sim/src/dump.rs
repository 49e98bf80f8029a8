//! Writes a battle's whole state as XML for a person to read. `schemas/dump.xsd` describes it.
//!
//! The state is defined once, by its serde derives, for the hash and for this. A plain field becomes an attribute,
//! a struct an element, and a list of structs an element with one child for each. What is absent or empty is left out.

use std::io::{self, Write};

use ares_model::{Element, Side};
use serde::Serialize;
use serde_json::Value;

use crate::{Battle, RULES_VERSION, UnitView};

const DUMP_VERSION: u32 = 1;

impl Battle {
    /// Writes a dump, which needs no other file.
    pub fn write_dump(&self, out: &mut dyn Write) -> io::Result<()> {
        self.scenario().with_unit_ids(|| {
            let root =
                Element::new("ares-dump").with("version", DUMP_VERSION).with("rules-version", RULES_VERSION);
            let root = root
                .with("scenario", self.scenario().id())
                .with("seed", self.seed())
                .with("turn", self.turn())
                .with("hash", self.hash());
            // The units are written one by one, so the root's start tag is cut from an empty one.
            writeln!(
                out,
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}>",
                root.to_xml(0).trim_end().trim_end_matches("/>")
            )?;
            let mut write = |element: Element| out.write_all(element.to_xml(1).as_bytes());

            write(self.summary()?)?;
            for unit in self.units() {
                write(self::unit(&unit)?)?;
            }
            write(element("messages", &self.command().letters().collect::<Vec<_>>())?)?;
            let offices = self.command().offices().map(|(name, holder, announced)| {
                let office = Element::new("office").with("name", name).with("vacancy-announced", announced);
                holder.into_iter().fold(office, |office, holder| office.with("holder", holder))
            });
            write(Element::new("offices").with_children(offices))?;
            for &side in Side::ALL {
                if let Some(table) = self.command().common_knowledge(side) {
                    write(element("common-knowledge", table)?.with("side", side))?;
                }
            }
            write(element("given-orders", &self.given)?)?;
            write(self.scenario().source().root().clone())?;
            writeln!(out, "</ares-dump>")
        })
    }

    fn summary(&self) -> io::Result<Element> {
        let mut summary = Element::new("summary")
            .with("red-alive", self.alive(Side::Red))
            .with("blue-alive", self.alive(Side::Blue));
        summary = summary.with("shots", self.shots_fired()).with("unit-turns", self.unit_turns());
        add(&mut summary, "first-contact", serde_json::to_value(self.first_contact())?);
        fill(&mut summary, serde_json::to_value(self.outcome())?);
        Ok(summary)
    }
}

fn unit(unit: &UnitView) -> io::Result<Element> {
    let (start, stance) = (unit.start(), unit.stance());
    let commander = unit.battle.command().commander(unit.id());
    let mut written = Element::new("unit").with("id", &start.id);
    add(&mut written, "name", serde_json::to_value(&start.name)?);
    written = written.with("side", start.side).with("rank", unit.rank());
    written.set("commander", commander.map(|commander| commander.to_string()).unwrap_or_default());
    written = written.at(stance.tile).with("facing", stance.facing.degrees()).with("health", unit.health());
    if let Some((order, cause)) = unit.mind().order() {
        let mut order = Element::new("order").with("kind", order.kind).at(order.tile);
        add(&mut order, "cause", serde_json::to_value(cause)?);
        written.push(order);
    }
    let body = element("body", unit.battle.world().body(unit.id()))?;
    Ok(written.with_children([body, element("exertion", unit.exertion())?, element("mind", unit.mind())?]))
}

fn element(name: &str, state: &impl Serialize) -> io::Result<Element> {
    let mut element = Element::new(name);
    fill(&mut element, serde_json::to_value(state)?);
    Ok(element)
}

fn fill(element: &mut Element, value: Value) {
    match value {
        Value::Object(fields) => {
            fields.into_iter().for_each(|(name, value)| add(element, &name.replace('_', "-"), value))
        }
        Value::Array(items) => {
            let name = element.name().strip_suffix("ies").map_or_else(
                || element.name().strip_suffix('s').unwrap_or("item").to_owned(),
                |stem| format!("{stem}y"),
            );
            for item in items {
                let mut child = Element::new(&name);
                fill(&mut child, item);
                element.push(child);
            }
        }
        _ => {}
    }
}

fn add(parent: &mut Element, name: &str, value: Value) {
    let words: Option<Vec<String>> = match &value {
        Value::Null => return,
        Value::Array(items) if items.is_empty() => return,
        Value::Array(items) => items.iter().map(word).collect(),
        single => word(single).map(|word| vec![word]),
    };
    if let Some(words) = words {
        return parent.set(name, words.join(" "));
    }
    let mut child = Element::new(name);
    fill(&mut child, value);
    parent.push(child);
}

fn word(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        // Every fraction in the state is an `f32`, and reads best with no more digits than that has.
        Value::Number(number) if number.is_f64() => number.as_f64().map(|number| (number as f32).to_string()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}
