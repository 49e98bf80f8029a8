//! Finds what differs between two dumps. It goes by what they say, so they may be edited or of other releases.
//!
//! Both are read side by side. A part waits until its partner in the other dump comes, which is mostly at once.

use std::{
    collections::{BTreeMap, VecDeque},
    path::Path,
};

use ares_model::Element;

use super::{
    DumpError,
    checksum::Checksum,
    fields::{self, Field},
    parts::{Part, Parts},
};

/// Of more waiting units and messages than this, only the attributes are kept, with a checksum for the rest.
const WAITING_WHOLE: usize = 5_000;

/// What differs between two dumps.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Comparison {
    /// In the dumps' order, with only the first few of the units and of the messages.
    pub differences: Vec<Difference>,
    /// How many units and how many messages differ in all.
    pub units: usize,
    pub messages: usize,
    /// Whether each dump was changed after it was written.
    pub is_altered: [bool; 2],
}

/// A part, such as a unit or the scenario, that is not the same in both dumps.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Difference {
    pub part: String,
    /// Whether each dump has it at all. Fields are compared only if both do.
    pub is_in: [bool; 2],
    pub fields: Vec<Field>,
}

impl Comparison {
    /// Describes the first `most` units that differ, and as many messages.
    pub fn of(paths: [&Path; 2], most: usize) -> Result<Comparison, DumpError> {
        let mut dumps = [Parts::open(paths[0])?, Parts::open(paths[1])?];
        let mut matcher = Matcher { most, ..Matcher::default() };
        (0..2).for_each(|side| matcher.add(side, dumps[side].root.clone()));
        let (mut has_more, mut scenarios) = ([true; 2], [None, None]);
        while has_more.contains(&true) {
            for side in 0..2 {
                match has_more[side].then(|| dumps[side].next()).transpose()?.flatten() {
                    Some(Part::Scenario(document)) => {
                        let earlier = scenarios[side].replace(document.root().clone());
                        earlier.into_iter().for_each(|earlier| matcher.add(side, earlier));
                    }
                    // A scenario that was changed goes with its change, so that those in force are compared.
                    Some(Part::State(change)) if change.name() == "changed" => {
                        matcher.add(side, change.with_children(scenarios[side].take()));
                    }
                    part => {
                        scenarios[side].take().into_iter().for_each(|in_force| matcher.add(side, in_force));
                        match part {
                            Some(Part::State(element)) => matcher.add(side, element),
                            _ => has_more[side] = false,
                        }
                    }
                }
            }
        }
        Ok(Comparison { is_altered: dumps.map(|dump| dump.verify().is_err()), ..matcher.finish() })
    }
}

/// A part's place in a dump: its section, and its number among all that were read.
type Place = (Section, usize);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    Head,
    Units,
    Messages,
    Tail,
}

struct Waiting {
    place: Place,
    side: usize,
    element: Element,
    is_whole: bool,
}

#[derive(Default)]
struct Matcher {
    most: usize,
    read: usize,
    /// By title. Those of one title are all from one dump.
    waiting: BTreeMap<String, VecDeque<Waiting>>,
    /// For each section, the first differences and how many there are.
    found: [(BTreeMap<Place, Difference>, usize); 4],
}

impl Matcher {
    fn add(&mut self, side: usize, element: Element) {
        let (section, title) = title(&element);
        let is_whole = self.waiting.len() < WAITING_WHOLE || element.name() == "network";
        self.read += 1;
        let queue = self.waiting.entry(title.clone()).or_default();
        let Some(partner) = queue.pop_front_if(|first| first.side != side) else {
            let element = if is_whole { element } else { condensed(element) };
            return queue.push_back(Waiting { place: (section, self.read), side, element, is_whole });
        };
        if queue.is_empty() {
            self.waiting.remove(&title);
        }
        let element = if partner.is_whole { element } else { condensed(element) };
        if Checksum::of(&element) != Checksum::of(&partner.element) {
            let mut pair = [&element; 2];
            pair[partner.side] = &partner.element;
            self.note(partner.place, || Difference {
                part: title,
                is_in: [true; 2],
                fields: fields::differing(pair),
            });
        }
    }

    fn note(&mut self, place: Place, describe: impl FnOnce() -> Difference) {
        let most = if matches!(place.0, Section::Units | Section::Messages) { self.most } else { usize::MAX };
        let (first, count) = &mut self.found[place.0 as usize];
        *count += 1;
        if first.len() < most || first.last_key_value().is_some_and(|(&last, _)| place < last) {
            first.insert(place, describe());
        }
        if first.len() > most {
            first.pop_last();
        }
    }

    fn finish(mut self) -> Comparison {
        for (title, queue) in std::mem::take(&mut self.waiting) {
            for Waiting { place, side, .. } in queue {
                let is_in = [side == 0, side == 1];
                self.note(place, || Difference { part: title.clone(), is_in, fields: Vec::new() });
            }
        }
        let [units, messages] =
            [Section::Units, Section::Messages].map(|section| self.found[section as usize].1);
        let differences = self.found.into_iter().flat_map(|(first, _)| first.into_values()).collect();
        Comparison { differences, units, messages, ..Comparison::default() }
    }
}

fn title(part: &Element) -> (Section, String) {
    let value = |name| part.get(name).unwrap_or_default();
    match part.name() {
        "ares-dump" => (Section::Head, "battle".to_owned()),
        "ares" => (Section::Head, "game file".to_owned()),
        "changed" => (Section::Head, format!("change of settings after turn {}", value("after-turn"))),
        "unit" => (Section::Units, format!("unit {}", value("id"))),
        "message" => (
            Section::Messages,
            format!("message from {} to {}, sent on turn {}", value("from"), value("to"), value("sent")),
        ),
        "network" => (Section::Tail, "network".to_owned()),
        other => (Section::Head, other.to_owned()),
    }
}

fn condensed(mut element: Element) -> Element {
    let mut contents = Element::new("contents");
    *contents.nodes_mut() = std::mem::take(element.nodes_mut());
    element.with("contents", Checksum::of(&contents))
}
