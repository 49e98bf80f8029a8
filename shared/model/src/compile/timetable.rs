//! Finds what can never happen in a mission, by working out the earliest turn on which each thing could.

use super::cursor::Cursor;
use crate::{
    Arrival, Condition, Cue, Effect, Gate, Goal, ObjectiveId, Problem, Scenario, Side, Turn, UnitId, limits,
};

/// The earliest that something could happen, or why it never can.
type Earliest = Result<Turn, Never>;

#[derive(Clone, Copy, PartialEq)]
enum Never {
    Waits(Gate),
    Absent(Side),
    NoEnemy,
    NotFor(ObjectiveId, Side),
    OffTheMap(UnitId),
    TooLate(Turn),
}

struct Timetable<'a> {
    scenario: &'a Scenario,
    /// Whether a trigger sets the turn limit.
    may_be_prolonged: bool,
    /// When each objective could be taken, and each trigger fire. None for never, as far as is known yet.
    objectives: Vec<Option<Turn>>,
    triggers: Vec<Option<Turn>>,
}

impl<'a> Timetable<'a> {
    /// Each pass settles at least one more thing that others wait for, or else is the last.
    fn of(scenario: &'a Scenario) -> Timetable<'a> {
        let mission = scenario.mission();
        let sets_the_limit = |effect: &Effect| matches!(effect, Effect::Set(setting) if setting.to_string().starts_with("scenario.turn-limit="));
        let mut table = Timetable {
            scenario,
            may_be_prolonged: mission.triggers.iter().flat_map(|it| &it.effects).any(sets_the_limit),
            objectives: vec![None; scenario.objectives().len()],
            triggers: vec![None; mission.triggers.len()],
        };
        let named = mission.objectives.iter().enumerate().filter(|(_, label)| !label.id.is_empty());
        let named: Vec<usize> = named.map(|(index, _)| index).take(limits::TRIGGERS).collect();
        loop {
            let mut has_grown = false;
            for &index in &named {
                if table.objectives[index].is_none() {
                    table.objectives[index] = table.taking(ObjectiveId::new(index)).ok();
                    has_grown |= table.objectives[index].is_some();
                }
            }
            for index in 0..table.triggers.len() {
                if table.triggers[index].is_none() {
                    table.triggers[index] = table.firing(index).ok();
                    has_grown |= table.triggers[index].is_some();
                }
            }
            if !has_grown {
                return table;
            }
        }
    }

    fn in_time(&self, turn: Turn) -> Earliest {
        if turn <= self.scenario.turn_limit() || self.may_be_prolonged {
            Ok(turn)
        } else {
            Err(Never::TooLate(turn))
        }
    }

    fn gate(&self, gate: Gate) -> Earliest {
        let earliest = match gate {
            Gate::Objective(objective) => self.objectives[objective.index()],
            Gate::Trigger(trigger) => self.triggers[trigger.index()],
        };
        earliest.ok_or(Never::Waits(gate))
    }

    fn cue(&self, cue: Cue) -> Earliest {
        self.in_time(self.gate(Gate::Trigger(cue.trigger))? + cue.delay)
    }

    fn presence(&self, side: Option<Side>) -> Earliest {
        side.filter(|&side| self.scenario.army(side).is_none())
            .map_or(Ok(Turn(0)), |side| Err(Never::Absent(side)))
    }

    fn fighting(&self) -> Earliest {
        if self.scenario.armies().len() < 2 { Err(Never::NoEnemy) } else { Ok(Turn(0)) }
    }

    fn taking(&self, id: ObjectiveId) -> Earliest {
        let objective = self.scenario.objectives()[id.index()];
        self.presence(objective.side)?;
        self.in_time(objective.after.map_or(Ok(Turn(0)), |gate| self.gate(gate))? + objective.hold_for)
    }

    fn arrival(&self, arrival: Option<Arrival>) -> Earliest {
        match arrival {
            Some(Arrival::Turn(turn)) => self.in_time(turn),
            Some(Arrival::Cue(cue)) => self.cue(cue),
            None => Ok(Turn(0)),
        }
    }

    fn firing(&self, trigger: usize) -> Earliest {
        let conditions = &self.scenario.mission().triggers[trigger].conditions;
        conditions.iter().try_fold(Turn(0), |latest, &condition| Ok(latest.max(self.holding(condition)?)))
    }

    fn holding(&self, condition: Condition) -> Earliest {
        let scenario = self.scenario;
        match condition {
            Condition::Turn(turn) => self.in_time(turn),
            Condition::Taken(id, Some(side)) if !scenario.objectives()[id.index()].is_for(side) => {
                Err(Never::NotFor(id, side))
            }
            Condition::Taken(id, side) => self.presence(side).and(self.gate(Gate::Objective(id))),
            Condition::Enters(_, side) => self.presence(side),
            Condition::Losses(..) | Condition::Contact(_) => self.fighting(),
            Condition::Dead(unit) => scenario.chain_of(unit).try_fold(Turn(0), |latest, officer| {
                Ok(latest
                    .max(self.arrival(scenario.unit(officer).arrival).map_err(|_| Never::OffTheMap(unit))?))
            }),
            Condition::After(cue) => self.cue(cue),
        }
    }

    fn name(&self, gate: Gate) -> &str {
        match gate {
            Gate::Objective(objective) => self.scenario.mission().objectives[objective.index()].text(),
            Gate::Trigger(trigger) => self.scenario.mission().trigger(trigger).label.text(),
        }
    }

    /// The reason, and a way to mend it.
    fn explain(&self, never: Never) -> (String, &'static str) {
        let name = |gate| crate::problem::brief(self.name(gate));
        match never {
            Never::Waits(gate) => (
                format!("it waits for \"{}\", which never comes first", name(gate)),
                "mend that one, or wait for something else",
            ),
            Never::Absent(side) => {
                (format!("there is no {side} army"), "add that army, or choose the other side")
            }
            Never::NoEnemy => ("there is no enemy".to_owned(), "add the other army"),
            Never::NotFor(id, side) => (
                format!("{side} cannot take \"{}\"", name(Gate::Objective(id))),
                "choose the other side, or let both take the objective",
            ),
            Never::OffTheMap(unit) => (
                format!("{} never arrives", self.scenario.unit(unit).label()),
                "mend his arrival, or choose another man",
            ),
            Never::TooLate(turn) => {
                let limit = self.scenario.turn_limit();
                (
                    format!(
                        "that would be at {} (turn {turn}), and the battle ends at {} (turn {limit})",
                        turn.clock(),
                        limit.clock()
                    ),
                    "make it sooner, or give the battle more time",
                )
            }
        }
    }

    fn doubt(&self, element: &Cursor, what: &str, earliest: Earliest) -> Option<Problem> {
        let (reason, help) = self.explain(earliest.err()?);
        Some(element.warning(format!("{} {what}: {reason}", element.subject()), help))
    }

    /// The objectives that lead round to this one, if it is the first of them.
    fn circle(&self, start: ObjectiveId) -> Option<Vec<ObjectiveId>> {
        let before = |id: &ObjectiveId| match self.scenario.objectives()[id.index()].after {
            Some(Gate::Objective(other)) => Some(other),
            _ => None,
        };
        let chain: Vec<ObjectiveId> =
            std::iter::successors(before(&start), before).take(limits::TRIGGERS).collect();
        let length = chain.iter().position(|&id| id <= start).filter(|&at| chain[at] == start)?;
        Some(chain[..=length].to_vec())
    }

    fn check_officers(&self, parent: &Cursor, problems: &mut Vec<Problem>) {
        for officer in parent.children().filter(|child| child.spec.child("order").is_some()) {
            let Some(unit) = self.scenario.find_unit(&officer.id()).map(|id| self.scenario.unit(id)) else {
                continue;
            };
            problems.extend(self.doubt(&officer, "never arrives", self.arrival(unit.arrival)));
            for (element, order) in officer.children_named("order").zip(&unit.orders) {
                problems
                    .extend(order.after.and_then(|cue| self.doubt(&element, "never begins", self.cue(cue))));
            }
            self.check_officers(&officer, problems);
        }
    }
}

pub(super) fn check(element: &Cursor, scenario: &Scenario, problems: &mut Vec<Problem>) {
    let (table, mission) = (Timetable::of(scenario), scenario.mission());
    for (id, objective) in (0..).map(ObjectiveId::new).zip(element.children_named("objective")) {
        let is_named = !mission.objectives[id.index()].id.is_empty();
        if let Some(circle) = is_named.then(|| table.circle(id)).flatten() {
            let names: Vec<&str> = circle.iter().map(|&id| table.name(Gate::Objective(id))).collect();
            let message = format!(
                "{} can never open, for the tiers go round in a circle: it comes after {}",
                objective.subject(),
                crate::problem::brief(&names.join(", after "))
            );
            problems.push(objective.error_in("after", message, "have one of them open from the start"));
        } else if objective.element.get("after").or(objective.element.get("hold-for")).is_some() {
            problems.extend(table.doubt(&objective, "can never be taken", table.taking(id)));
        }
    }
    for (index, trigger) in element.children_named("trigger").take(mission.triggers.len()).enumerate() {
        problems.extend(table.doubt(&trigger, "can never fire", table.firing(index)));
        if trigger.child("when").is_none() {
            problems.push(trigger.warning(
                format!("{} has no condition, so it fires at once", trigger.subject()),
                "say when it fires",
            ));
        }
    }
    let (rules, stated) = (scenario.rules(), element.child("rules"));
    if let Some(stated) = stated.filter(|_| rules.clear_margin > rules.decisive_margin) {
        problems.push(stated.warning(
            "a clear victory needs a larger margin than a decisive one, so none is ever clear",
            "lower the one, or raise the other",
        ));
    }
    let has_signals =
        !mission.triggers.is_empty() || scenario.units().iter().any(|unit| unit.arrival.is_some());
    let has_points = !scenario.objectives().is_empty()
        || !mission.triggers.is_empty()
        || scenario.armies().iter().any(|it| it.loss_points > 0);
    for army in element.children_named("army") {
        if has_signals {
            table.check_officers(&army, problems);
        }
        if army.value("goal") == Some(Goal::Score.word()) && !has_points {
            problems.push(army.warning(
                format!("{} plays for the score, but nothing gives points", army.title()),
                "add an objective, or change the army's goal",
            ));
        }
    }
}
