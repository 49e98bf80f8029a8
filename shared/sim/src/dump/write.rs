//! Writes a dump, part by part.

use std::io::{self, Write};

use ares_model::{Element, Side};

use super::{
    DUMP_VERSION,
    checksum::Checksum,
    encode::element,
    parts::{DUMP_BYTES, PART_BYTES, PART_VALUES},
};
use crate::{Battle, EarlierScenario, RULES_VERSION, UnitView};

/// Room for the tags round the parts.
const FRAME_BYTES: u64 = 4096;

impl Battle {
    /// Writes a dump, which needs no other file. It fails, rather than write one that is past the limits of reading.
    pub fn write_dump(&self, out: &mut dyn Write) -> io::Result<()> {
        let root = Element::new("ares-dump")
            .with("version", DUMP_VERSION)
            .with("rules-version", RULES_VERSION)
            .with("scenario", self.scenario().id())
            .with("seed", self.seed())
            .with("turn", self.turn())
            .with("hash", self.hash());
        writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}", start_tag(&root))?;
        let mut writer = Writer { out, checksum: Checksum::starting_with(&root), bytes: 0 };
        self.scenario().with_unit_ids(|| self.write_parts(&mut writer))?;
        writeln!(writer.out, "  <checksum value=\"{}\"/>\n</ares-dump>", writer.checksum.value())
    }

    fn write_parts(&self, writer: &mut Writer) -> io::Result<()> {
        writer.part(&self.summary(), 1)?;
        // The scenario comes before all that names a unit.
        for EarlierScenario { source, until, orders, by_trigger } in &self.earlier {
            writer.part(source.root(), 1)?;
            let change = Element::new("changed").with("after-turn", until).with("after-orders", orders);
            writer.part(&if *by_trigger { change.with("by", "trigger") } else { change }, 1)?;
        }
        writer.part(self.scenario().source().root(), 1)?;
        writer.part(&element("given-orders", &self.given), 1)?;
        self.units().try_for_each(|view| writer.part(&unit(&view), 1))?;
        writeln!(writer.out, "  <messages>")?;
        self.command().letters().try_for_each(|letter| writer.part(&element("message", letter), 2))?;
        writeln!(writer.out, "  </messages>")?;
        writer.part(&element("network", &self.command().network()), 1)
    }

    fn summary(&self) -> Element {
        let mut summary = element("summary", &self.world().truth);
        Side::ALL.iter().for_each(|&side| summary.set(&format!("{side}-alive"), self.alive(side)));
        if let Some(outcome) = self.outcome() {
            outcome.winner.into_iter().for_each(|winner| summary.set("winner", winner));
            summary.set("reason", outcome.reason.word());
        }
        summary
    }
}

struct Writer<'a> {
    out: &'a mut dyn Write,
    checksum: Checksum,
    bytes: u64,
}

impl Writer<'_> {
    fn part(&mut self, part: &Element, depth: usize) -> io::Result<()> {
        let too_large = |limit: String| {
            let cause = format!(
                "its <{}> would take the dump past the limit of {limit}, so that it could not be read",
                part.name()
            );
            Err(io::Error::new(io::ErrorKind::FileTooLarge, cause))
        };
        // A scenario has the limits of a game file, which it was read within.
        if part.name() != "ares" && values_within(part) > PART_VALUES {
            return too_large(format!("{PART_VALUES} elements and attributes in one part"));
        }
        let xml = part.to_xml(depth);
        self.bytes += xml.len() as u64;
        if xml.len() as u64 + FRAME_BYTES > PART_BYTES {
            return too_large(format!("{} MB for one part", PART_BYTES >> 20));
        } else if self.bytes + FRAME_BYTES > DUMP_BYTES {
            return too_large(format!("{} GB", DUMP_BYTES >> 30));
        }
        self.checksum.add(part);
        self.out.write_all(xml.as_bytes())
    }
}

fn values_within(element: &Element) -> usize {
    element.children().map(|child| 1 + child.attributes().count() + values_within(child)).sum()
}

fn start_tag(empty: &Element) -> String {
    format!("{}>", empty.to_xml(0).trim_end().trim_end_matches("/>"))
}

/// His attributes and his `order` are for the reader. The battle goes on from the three elements after them.
fn unit(unit: &UnitView) -> Element {
    let (start, stance) = (unit.start(), unit.stance());
    let commander = unit.battle.command().commander(unit.id());
    let mut written = Element::new("unit").with("id", &start.id);
    start.name.iter().for_each(|name| written.set("name", name));
    written = written.with("side", start.side).with("rank", unit.rank());
    written.set("commander", commander.map(|commander| commander.to_string()).unwrap_or_default());
    written = written.at(stance.tile).with("facing", stance.facing.degrees()).with("health", unit.health());
    if let Some((order, cause)) = unit.mind().order() {
        let mut order = Element::new("order").with("kind", order.kind).at(order.tile);
        cause.into_iter().for_each(|cause| order.set("cause", cause));
        written.push(order);
    }
    let body = element("body", unit.battle.world().body(unit.id()));
    written.with_children([body, element("exertion", unit.exertion()), element("mind", unit.mind())])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_that_could_not_be_read_back_is_not_written() {
        let man = (0..9).fold(Element::new("man"), |man, number| man.with(&format!("a{number}"), number));
        let part = |men: usize| Element::new("network").with_children(std::iter::repeat_n(man.clone(), men));
        let mut out = Vec::new();
        let mut writer = Writer { out: &mut out, checksum: Checksum::starting_with(&man), bytes: 0 };
        let error = writer.part(&part(PART_VALUES / 10 + 1), 1).unwrap_err();
        assert!(
            error.to_string().contains("<network> would take the dump past the limit of 3000000"),
            "{error}"
        );
        writer.bytes = DUMP_BYTES - FRAME_BYTES;
        assert!(writer.part(&part(1), 1).unwrap_err().to_string().contains("8 GB"));
        assert!(out.is_empty());
    }
}
