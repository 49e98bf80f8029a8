//! Reads a scenario's places, objectives, triggers and expectations.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::{cursor::Cursor, ground::tile_on, names::Names};
use crate::{
    BystanderKind, Condition, Effect, Expectation, Goal, Ground, Measure, Mission, Objective, ObjectiveId,
    Place, Points, Problem, Setting, Side, Tile, Trigger, TriggerId, Turn, Unit, UnitId, limits,
    problem::{brief, suggestion},
    schema::{CONDITIONS, EFFECTS},
};

/// One that is faulty still keeps its place, for others name it by that.
fn tile_or_corner(element: &Cursor, ground: Option<&Ground>, problems: &mut Vec<Problem>) -> Tile {
    tile_on(ground, element, problems).or(element.tile()).unwrap_or_default()
}

pub(super) fn objectives(
    scenario: &Cursor,
    ground: Option<&Ground>,
    names: &Names,
    problems: &mut Vec<Problem>,
) -> Vec<Objective> {
    let is_for_the_score =
        scenario.children_named("army").any(|army| army.value("goal") == Some(Goal::Score.word()));
    let read = |objective: Cursor| Objective {
        tile: tile_or_corner(&objective, ground, problems),
        radius: objective.number("radius").unwrap_or_default() as f32,
        points: objective.number("points").map_or(is_for_the_score.into(), |points| points as Points),
        side: objective.side("side"),
        hold_for: objective.number("hold-for").unwrap_or_default() as u32,
        after: names.gate(&objective, problems),
        held_by: objective.side("held-by"),
    };
    scenario.children_named("objective").map(read).collect()
}

pub(super) fn read(
    scenario: &Cursor,
    ground: Option<&Ground>,
    names: &Names,
    units: &[Unit],
    problems: &mut Vec<Problem>,
) -> Mission {
    let all = |name| scenario.children_named(name).take(limits::TRIGGERS);
    let place = |place: Cursor| Place {
        label: place.label(),
        tile: tile_or_corner(&place, ground, problems),
        radius: place.number("radius").unwrap_or_default() as f32,
    };
    let places = all("place").map(place).collect();
    let mut bystanders = Vec::new();
    for &kind in BystanderKind::ALL {
        for element in scenario.children_named(kind.word()).take(limits::BYSTANDERS) {
            let Some(tile) = tile_on(ground, &element, problems) else { continue };
            if ground.is_some_and(|ground| !ground.is_passable(tile)) {
                problems.push(element.warning(
                    format!("the {kind} at {tile} stands where nobody can, and so stays there"),
                    "move it to free ground",
                ));
            }
            bystanders.push((kind, tile));
        }
    }
    let mut reader = Reader { names, units, roll: OnceCell::new(), problems };
    Mission {
        bystanders,
        places,
        objectives: scenario.children_named("objective").map(|objective| objective.label()).collect(),
        triggers: all("trigger").map(|trigger| reader.trigger(&trigger)).collect(),
        expectations: all("expect").filter_map(|expect| reader.expectation(&expect)).collect(),
    }
}

struct Reader<'a> {
    names: &'a Names,
    units: &'a [Unit],
    /// Made only if a unit is named.
    roll: OnceCell<FxHashMap<&'a str, UnitId>>,
    problems: &'a mut Vec<Problem>,
}

impl Reader<'_> {
    fn trigger(&mut self, trigger: &Cursor) -> Trigger {
        let all = |name| trigger.children_named(name).take(limits::CLAUSES);
        Trigger {
            label: trigger.label(),
            conditions: all("when").filter_map(|when| self.condition(&when)).collect(),
            effects: all("then").filter_map(|then| self.effect(&then)).collect(),
        }
    }

    /// The one of these attributes that a `when` or a `then` has.
    fn verb(&mut self, clause: &Cursor, verbs: &[&'static str]) -> Option<&'static str> {
        let stated: Vec<&str> =
            verbs.iter().copied().filter(|verb| clause.element.get(verb).is_some()).collect();
        let (fault, help) = match stated[..] {
            [verb] => return Some(verb),
            [] => ("says nothing".to_owned(), format!("give it one of: {}", verbs.join(", "))),
            _ => (
                format!("says more than one thing: {}", stated.join(" and ")),
                format!("give each a <{}> of its own", clause.spec.name),
            ),
        };
        self.problems.push(clause.error(format!("{} {fault}", clause.subject()), help));
        None
    }

    /// Warns of an attribute that goes only with other verbs.
    fn check_use(&mut self, clause: &Cursor, verb: &str, attribute: &str, verbs: &[&str]) {
        if clause.element.get(attribute).is_some() && !verbs.contains(&verb) {
            let message =
                format!("{} has a `{attribute}`, which does nothing for `{verb}`", clause.subject());
            self.problems.push(clause.warning(message, format!("it goes with: {}", verbs.join(", "))));
        }
    }

    fn condition(&mut self, when: &Cursor) -> Option<Condition> {
        let (verb, side, names) = (self.verb(when, &CONDITIONS)?, when.side("side"), self.names);
        self.check_use(when, verb, "side", &["taken", "enters", "losses"]);
        self.check_use(when, verb, "delay", &["after"]);
        Some(match verb {
            "turn" => Condition::Turn(Turn(when.number(verb)? as u32)),
            "taken" => {
                Condition::Taken(ObjectiveId::new(names.find("objective", when, verb, self.problems)?), side)
            }
            "enters" => Condition::Enters(names.find("place", when, verb, self.problems)?, side),
            "dead" => Condition::Dead(self.unit(when.value(verb)?, when, verb)?),
            "losses" => Condition::Losses(when.number(verb)?, side),
            "contact" => Condition::Contact(when.side(verb)?),
            _ => Condition::After(names.cue(when, verb, "delay", self.problems)?),
        })
    }

    fn effect(&mut self, then: &Cursor) -> Option<Effect> {
        let (verb, side) = (self.verb(then, &EFFECTS)?, then.side("side"));
        self.check_use(then, verb, "side", &["say", "points"]);
        if verb == "points" && then.element.get("side").is_none() {
            self.problems.push(
                then.error(format!("{} gives points to nobody", then.subject()), "say which side gets them"),
            );
        }
        Some(match verb {
            "say" => Effect::Say(then.value(verb)?.to_owned(), side),
            "points" => Effect::Points(then.number(verb)? as Points, side?),
            // One that is no setting is reported with those that cannot be made.
            "set" => Effect::Set(then.value(verb)?.parse::<Setting>().ok()?),
            _ => Effect::Win(then.side(verb)?),
        })
    }

    fn unit(&mut self, id: &str, user: &Cursor, attribute: &str) -> Option<UnitId> {
        let ids = || self.units.iter().map(|unit| unit.id.as_str());
        let unit = self.roll.get_or_init(|| ids().zip((0..).map(UnitId::new)).collect()).get(id).copied();
        if unit.is_none() {
            self.problems.push(self.names.missing("unit", id, ids(), user, attribute));
        }
        unit
    }

    fn expectation(&mut self, expect: &Cursor) -> Option<Expectation> {
        let (spelling, at_least, at_most) =
            (expect.value("measure")?, expect.number("at-least"), expect.number("at-most"));
        if ["at-least", "at-most"].iter().all(|bound| expect.element.get(bound).is_none()) {
            self.problems.push(
                expect.error(
                    "an expectation has no bounds, so it cannot fail",
                    "give it `at-least` or `at-most`",
                ),
            );
        } else if let Some((least, most)) = at_least.zip(at_most).filter(|(least, most)| least > most) {
            let message =
                format!("an expectation asks for at least {least} and at most {most}, which nothing is");
            self.problems.push(expect.error(message, "exchange the two"));
        }
        let measure = self.measure(spelling, expect)?;
        let is_a_share = matches!(measure, Measure::Wins(_) | Measure::Lives(_) | Measure::Fired(_));
        if let Some(bound) = at_least.into_iter().chain(at_most).find(|&bound| is_a_share && bound > 1.0) {
            let message = format!(
                "an expectation has the bound {bound}, but `{}` is a share from 0 to 1",
                brief(spelling)
            );
            self.problems.push(expect.warning(message, format!("for {bound}% write {}", bound / 100.0)));
        }
        Some(Expectation {
            measure,
            spelling: spelling.into(),
            at_least,
            at_most,
            seeds: expect.number("seeds")? as u32,
        })
    }

    fn measure(&mut self, spelling: &str, expect: &Cursor) -> Option<Measure> {
        let (subject, word) = spelling.rsplit_once('.').unwrap_or(("", spelling));
        Some(match (word, Side::from_word(subject)) {
            ("turns", _) if spelling == word => Measure::Turns,
            ("wins", Some(side)) => Measure::Wins(side),
            ("alive", Some(side)) => Measure::Alive(side),
            ("losses", Some(side)) => Measure::Losses(side),
            ("score", Some(side)) => Measure::Score(side),
            ("alive", None) => Measure::Lives(self.unit(subject, expect, "measure")?),
            ("fired", _) => Measure::Fired(TriggerId::new(self.names.find_id(
                "trigger",
                subject,
                expect,
                "measure",
                self.problems,
            )?)),
            _ => {
                const KNOWN: [&str; 11] = [
                    "turns",
                    "red.wins",
                    "blue.wins",
                    "red.alive",
                    "blue.alive",
                    "red.losses",
                    "blue.losses",
                    "red.score",
                    "blue.score",
                    "UNIT.alive",
                    "TRIGGER.fired",
                ];
                let message = format!("an expectation measures `{}`, which is not known", brief(spelling));
                self.problems.push(expect.error_in(
                    "measure",
                    message,
                    suggestion(spelling, &KNOWN).unwrap_or_default(),
                ));
                return None;
            }
        })
    }
}
