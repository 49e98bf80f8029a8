//! Puts a battle together again from the parts of its dump.

use std::{io::Read, path::Path, sync::Arc};

use ares_model::{Document, Element, Scenario};
use ares_terrain::Map;
use serde::Deserialize;

use super::{
    Dump, DumpError, brief, decode,
    migrate::migrate,
    parts::{Part, Parts},
};
use crate::{Battle, EarlierScenario, RULES_VERSION, resume::State, world::Truth};

impl Dump {
    /// Whether a file that starts with these bytes is meant as a dump, sound or not.
    pub fn recognises(head: &[u8]) -> bool {
        !matches!(Parts::new(Path::new(""), head), Err(DumpError::NotADump { .. }))
    }

    pub fn open(path: &Path) -> Result<Dump, DumpError> {
        Reader(Parts::open(path)?).dump()
    }

    /// Reads a dump in the encoding that it declares. Messages call it `path`.
    pub fn read(path: &Path, input: impl Read) -> Result<Dump, DumpError> {
        Reader(Parts::new(path, input)?).dump()
    }
}

struct Reader<'a>(Parts<'a>);

impl Reader<'_> {
    fn dump(mut self) -> Result<Dump, DumpError> {
        let root = self.0.root.clone();
        if root.get("rules-version").is_none() {
            return Err(self.0.damaged("its `rules-version` is missing"));
        }
        let (rules_version, seed) = (self.field(&root, "rules-version")?, self.field(&root, "seed")?);
        if rules_version > RULES_VERSION {
            return Err(DumpError::NewerRules { path: self.0.path, version: rules_version });
        }
        let mut summary = self.part("summary")?;
        // These are for the reader, and follow from the units.
        ["red-alive", "blue-alive", "winner", "reason"].into_iter().for_each(|name| summary.remove(name));
        let mut earlier = Vec::new();
        let (source, given) = loop {
            let Some(Part::Scenario(source)) = self.0.next()? else {
                return Err(self.0.damaged("the scenario's <ares> should stand here"));
            };
            match self.0.next()? {
                Some(Part::State(change)) if change.name() == "changed" => {
                    let (until, orders) =
                        (self.field(&change, "after-turn")?, self.field(&change, "after-orders")?);
                    earlier.push(EarlierScenario {
                        source,
                        until,
                        orders,
                        by_trigger: change.get("by") == Some("trigger"),
                    });
                }
                next => break (source, self.expect(next, "given-orders")?),
            }
        };
        let scenario = self.compile(source)?;
        let state = scenario.with_unit_ids(|| self.state(&scenario, rules_version, summary, given))?;
        if self.0.next()?.is_some() {
            return Err(self.0.damaged("it should end here"));
        }
        self.0.verify()?;

        let map = Arc::new(Map::of(&scenario));
        let mut battle =
            Battle::resumed(scenario, map, seed, state).map_err(|error| self.0.damaged(error))?;
        battle.earlier = earlier;
        // Under other rules the state has other fields, and so another hash.
        if rules_version == RULES_VERSION && root.get("hash") != Some(&battle.hash().to_string()) {
            return Err(self.0.damaged("its state does not have the `hash` that it states"));
        }
        Ok(Dump { battle, rules_version })
    }

    fn compile(&self, source: Document) -> Result<Arc<Scenario>, DumpError> {
        let game = source.compile().into_game();
        let game = game.map_err(|problems| self.0.damaged(format!("its scenario has errors\n{problems}")))?;
        game.scenario(None).map_err(|_| self.0.damaged("it has no scenario"))
    }

    fn state(
        &mut self,
        scenario: &Scenario,
        rules_version: u32,
        summary: Element,
        given: Element,
    ) -> Result<State, DumpError> {
        let migrated = |mut part: Element| {
            migrate(&mut part, rules_version, scenario);
            part
        };
        let (mut truth, given): (Truth, _) = (self.whole(&migrated(summary))?, self.whole(&migrated(given))?);
        let mut minds = Vec::with_capacity(scenario.units().len());
        for start in scenario.units() {
            let unit = migrated(self.part("unit")?);
            if unit.id() != Some(&start.id) {
                return Err(self.0.damaged(format!("the unit `{}` should stand here", brief(&start.id))));
            }
            truth.bodies.push(self.field(&unit, "body")?);
            truth.exertions.push(self.field(&unit, "exertion")?);
            minds.push(self.field(&unit, "mind")?);
        }
        let mut letters = Vec::new();
        let network = loop {
            match self.0.next()? {
                Some(Part::State(message)) if message.name() == "message" => {
                    letters.push(self.whole(&migrated(message))?)
                }
                next => break self.whole(&migrated(self.expect(next, "network")?))?,
            }
        };
        Ok(State { truth, minds, letters, network, given })
    }

    fn part(&mut self, name: &str) -> Result<Element, DumpError> {
        let next = self.0.next()?;
        self.expect(next, name)
    }

    fn expect(&self, part: Option<Part>, name: &str) -> Result<Element, DumpError> {
        match part {
            Some(Part::State(element)) if element.name() == name => Ok(element),
            _ => Err(self.0.damaged(format!("<{name}> should stand here"))),
        }
    }

    fn whole<'a, T: Deserialize<'a>>(&self, element: &'a Element) -> Result<T, DumpError> {
        decode::state(element).map_err(|error| self.fault_in(element, &error))
    }

    fn field<'a, T: Deserialize<'a>>(&self, element: &'a Element, name: &'a str) -> Result<T, DumpError> {
        decode::field(element, name).map_err(|error| self.fault_in(element, &error))
    }

    fn fault_in(&self, element: &Element, error: &dyn std::error::Error) -> DumpError {
        let id = element.id().map(|id| format!(" `{}`", brief(id))).unwrap_or_default();
        let error: String = error.to_string().chars().take(300).collect();
        self.0.damaged(format!("in <{}>{id}, {error}", element.name()))
    }
}
