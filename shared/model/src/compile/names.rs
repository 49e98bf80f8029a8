//! The ids of a scenario's places, objectives and triggers, and what is said when one is missing.

use std::{cell::Cell, collections::BTreeMap};

use super::cursor::Cursor;
use crate::{
    Cue, Gate, ObjectiveId, Problem, TriggerId, limits,
    problem::{brief, suggestion},
    schema,
};

/// So many missing ids get a suggestion, which takes a look at every id that there is.
const SUGGESTIONS: u32 = 50;

pub(super) struct Names {
    /// By the element's name and its id, its place among its like.
    known: BTreeMap<(&'static str, String), usize>,
    suggested: Cell<u32>,
}

impl Names {
    pub fn read(scenario: &Cursor, problems: &mut Vec<Problem>) -> Names {
        let mut known = BTreeMap::new();
        for kind in ["place", "objective", "trigger"] {
            let named = scenario
                .children_named(kind)
                .take(if kind == "objective" { usize::MAX } else { limits::TRIGGERS })
                .enumerate()
                .filter_map(|(place, it)| Some((place, it, it.value("id")?)));
            for (count, (place, element, id)) in named.enumerate() {
                if count == limits::TRIGGERS {
                    // The grammar counts the others.
                    let message =
                        format!("the scenario is past the limit of {count} objectives that have an id");
                    problems.extend(
                        (kind == "objective")
                            .then(|| element.error(message, "leave out the ids that nothing uses")),
                    );
                    break;
                }
                if *known.entry((kind, id.to_owned())).or_insert(place) != place {
                    problems.push(element.error_in(
                        "id",
                        format!("another {kind} has the id `{}`", brief(id)),
                        "give one of them another id",
                    ));
                }
                if kind == "trigger" && (id == "contact" || schema::number(id).is_some()) {
                    let message = format!(
                        "a trigger cannot have the id `{}`, which would be taken for a time",
                        brief(id)
                    );
                    problems.push(element.error_in(
                        "id",
                        message,
                        format!("choose another, such as `on-{}`", brief(id)),
                    ));
                }
            }
        }
        Names { known, suggested: Cell::new(0) }
    }

    fn get(&self, kind: &'static str, id: &str) -> Option<usize> {
        self.known.get(&(kind, id.to_owned())).copied()
    }

    /// The thing of this kind that an attribute names, if it is stated.
    pub fn find(
        &self,
        kind: &'static str,
        user: &Cursor,
        attribute: &str,
        problems: &mut Vec<Problem>,
    ) -> Option<usize> {
        self.find_id(kind, user.value(attribute)?, user, attribute, problems)
    }

    pub fn find_id(
        &self,
        kind: &'static str,
        id: &str,
        user: &Cursor,
        attribute: &str,
        problems: &mut Vec<Problem>,
    ) -> Option<usize> {
        let found = self.get(kind, id);
        if found.is_none() {
            let words = (attribute == "until").then_some("contact");
            problems.push(self.missing(kind, id, self.ids(&[kind]).chain(words), user, attribute));
        }
        found
    }

    fn ids<'a>(&'a self, kinds: &'a [&str]) -> impl Iterator<Item = &'a str> {
        self.known.keys().filter(|(kind, _)| kinds.contains(kind)).map(|(_, id)| id.as_str())
    }

    /// The trigger that an attribute names, with the turns that another states.
    pub fn cue(
        &self,
        user: &Cursor,
        attribute: &str,
        delay: &str,
        problems: &mut Vec<Problem>,
    ) -> Option<Cue> {
        let trigger = TriggerId::new(self.find("trigger", user, attribute, problems)?);
        Some(Cue { trigger, delay: user.number(delay)? as u32 })
    }

    /// What opens an objective.
    pub fn gate(&self, objective: &Cursor, problems: &mut Vec<Problem>) -> Option<Gate> {
        let id = objective.value("after")?;
        let problem = match (self.get("objective", id), self.get("trigger", id)) {
            (Some(other), None) => return Some(Gate::Objective(ObjectiveId::new(other))),
            (None, Some(trigger)) => return Some(Gate::Trigger(TriggerId::new(trigger))),
            (None, None) => self.missing(
                "objective or trigger",
                id,
                self.ids(&["objective", "trigger"]),
                objective,
                "after",
            ),
            _ => {
                let message = format!(
                    "{} opens after `{}`, which is both an objective and a trigger",
                    objective.subject(),
                    brief(id)
                );
                objective.error_in("after", message, "give one of them another id")
            }
        };
        problems.push(problem);
        None
    }

    pub fn missing<'a>(
        &self,
        kind: &str,
        id: &str,
        known: impl Iterator<Item = &'a str>,
        user: &Cursor,
        attribute: &str,
    ) -> Problem {
        let message =
            format!("{} names the {kind} `{}`, which is not in the scenario", user.subject(), brief(id));
        let may_suggest = self.suggested.replace(self.suggested.get().saturating_add(1)) < SUGGESTIONS;
        let namesake =
            ["objective", "place", "trigger"].into_iter().find(|other| self.get(other, id).is_some());
        let help = match namesake {
            Some("objective") if user.element.name() == "when" => {
                Some("that is an objective: wait for it to be `taken`".to_owned())
            }
            Some(other) => {
                Some(format!("that is the id of a{} {other}", if other == "objective" { "n" } else { "" }))
            }
            None => may_suggest.then(|| suggestion(id, &known.collect::<Vec<_>>())).flatten(),
        };
        user.error_in(
            attribute,
            message,
            help.unwrap_or_else(|| format!("add that {kind}, or choose another")),
        )
    }
}
