//! When an order begins and ends, when troops arrive, and on what terms an objective is taken: to read, and to change.

use ares_model::{Element, NodePath, OrderKind, Turn, Wording};
use egui::{RichText, Ui};

use super::sentence::{Sentence, choices, sentence};
use crate::{
    editor::Editor,
    edits::{label_of, mission},
};

/// Where a new time starts.
const A_MINUTE: u32 = 600;

fn event(id: &str, scenario: &Element) -> String {
    let trigger = scenario.children().find(|child| child.name() == "trigger" && child.id() == Some(id));
    format!("“{}”", trigger.map_or(id, label_of))
}

fn cue(id: &str, delay: Option<f64>, scenario: &Element) -> String {
    match delay.unwrap_or_default() as u32 {
        0 => format!("on {}", event(id, scenario)),
        turns => format!("{} after {}", Wording::duration(turns), event(id, scenario)),
    }
}

/// Such as "at 0:30, until contact". None for an order that has no times.
pub fn of_order(order: &Element, scenario: &Element) -> Option<String> {
    let clock = |attribute| order.number(attribute).map(|turn| Turn(turn as u32));
    let start = clock("at-turn").filter(|&turn| turn > Turn(0)).map(|turn| format!("at {}", turn.clock()));
    let signal = order.get("after").map(|id| cue(id.trim(), order.number("delay"), scenario));
    let end = order.get("until").map(str::trim).map(|until| match clock("until") {
        Some(turn) => format!("until {}", turn.clock()),
        None if until == "contact" => "until contact".to_owned(),
        None => format!("until {}", event(until, scenario)),
    });
    let parts: Vec<String> = [signal, start, end].into_iter().flatten().collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}

/// Such as "30 s after “Bridge falls”".
pub fn of_arrival(officer: &Element, scenario: &Element) -> Option<String> {
    let delay = officer.number("arrival-delay");
    Some(match officer.get("arrives").map(str::trim).filter(|_| officer.number("arrives").is_none()) {
        Some(trigger) => cue(trigger, delay, scenario),
        None => format!(
            "at {}",
            Turn((officer.number("arrives").unwrap_or_default() + delay.unwrap_or_default()) as u32).clock()
        ),
    })
}

#[derive(Clone)]
enum Moment {
    None,
    Time,
    Contact,
    Trigger(NodePath),
    NewTrigger,
}

/// How one kind of moment is spoken of, and which attributes hold its time and its trigger.
struct Blank {
    name: &'static str,
    none: &'static str,
    time: &'static str,
    trigger: &'static str,
}

impl Blank {
    fn show(&self, line: &mut Sentence) {
        let triggers: Vec<(NodePath, String)> = choices(line.editor, "trigger")
            .into_iter()
            .map(|(path, name)| (path, format!("“{name}”")))
            .collect();
        let has_a_time =
            line.element.number(self.time).is_some_and(|turn| turn > 0.0 || self.time == self.trigger);
        let trigger =
            line.get(self.trigger).filter(|_| !has_a_time || self.time != self.trigger).map(str::to_owned);
        let delay = mission::delay_of(line.element, self.trigger);
        let shown = match trigger.as_deref() {
            Some("contact") if delay.is_none() => RichText::new("on contact"),
            Some(id) => {
                if let Some(delay) = delay {
                    line.duration(&format!("{}, delay", self.name), delay);
                }
                line.words(if delay.is_some() { "after" } else { "on" });
                line.label_of(id, &triggers)
            }
            None => RichText::new(if has_a_time { "at" } else { self.none }),
        };
        let mut entries = vec![(Moment::None, self.none.to_owned()), (Moment::Time, "at a time".to_owned())];
        entries.extend(delay.is_none().then(|| (Moment::Contact, "on contact".to_owned())));
        entries
            .extend(triggers.into_iter().map(|(path, name)| (Moment::Trigger(path), format!("on {name}"))));
        entries.push((Moment::NewTrigger, "on a new event".to_owned()));
        let picked = line.pick(self.name, shown, &entries);
        if has_a_time {
            trigger.iter().for_each(|_| line.words("but not before"));
            line.time(&format!("{}, time", self.name), self.time, 0.0);
        }
        picked.into_iter().for_each(|moment| self.choose(moment, line));
    }

    fn choose(&self, moment: Moment, line: &mut Sentence) {
        let (path, selection) = (line.path, line.editor.selection().clone());
        line.editor.edit("Change the timing", |edit| {
            if !matches!(moment, Moment::Trigger(_)) {
                mission::unlink(&mut edit.document, path, self.trigger);
            }
            edit.document.element_mut(path)?.remove(self.time);
            match &moment {
                Moment::None => {}
                Moment::Time => edit.document.element_mut(path)?.set(self.time, A_MINUTE),
                Moment::Contact => edit.document.element_mut(path)?.set(self.trigger, "contact"),
                Moment::Trigger(trigger) => super::sentence::link(edit, path, self.trigger, trigger)?,
                Moment::NewTrigger => {
                    let trigger = mission::add(
                        &mut edit.document,
                        &mission::scenario_of(path),
                        mission::new_trigger(),
                        "Event",
                    )?;
                    // What stands after the new trigger has moved down by one.
                    let moved = |path: &NodePath| {
                        NodePath(
                            path.0
                                .iter()
                                .enumerate()
                                .map(|(depth, &at)| at + usize::from(depth == 1 && at >= trigger.0[1]))
                                .collect(),
                        )
                    };
                    edit.select = Some(selection.iter().map(moved).collect());
                    super::sentence::link(edit, &moved(path), self.trigger, &trigger)?;
                }
            }
            Some(())
        });
    }
}

/// "arrives" and when.
pub fn arrival(line: &mut Sentence) {
    Blank { name: "Arrives", none: "at the start", time: "arrives", trigger: "arrives" }.show(line);
}

pub fn order(ui: &mut Ui, editor: &mut Editor, path: &NodePath) {
    ui.push_id("start", |ui| {
        sentence(ui, editor, path, |line| {
            line.words("It begins");
            Blank { name: "Begins", none: "as soon as it can", time: "at-turn", trigger: "after" }.show(line);
        })
    });
    ui.push_id("end", |ui| {
        sentence(ui, editor, path, |line| {
            let is_endless =
                line.get("kind").and_then(OrderKind::from_word).is_some_and(OrderKind::is_endless);
            line.words("and ends");
            Blank {
                name: "Ends",
                none: if is_endless { "never" } else { "when it is done" },
                time: "until",
                trigger: "until",
            }
            .show(line);
        })
    });
}

/// All that follows an objective's name.
pub fn terms(line: &mut Sentence) {
    let stage = line.editor.stage();
    let is_for_the_score = ares_model::Side::ALL
        .iter()
        .filter_map(|&side| stage.army(side))
        .any(|army| army.goal == ares_model::Goal::Score);
    line.words("is worth");
    line.points("Worth", "points", is_for_the_score.into(), 0.0);
    line.words("to");
    line.side("Who can take it", "side", Some("either side"));
    line.words("that is alone in it for");
    line.duration("Time to hold", "hold-for");
    line.ui.end_row();
    line.words("It opens");
    let objectives = choices(line.editor, "objective")
        .into_iter()
        .map(|(path, name)| (path, format!("once {name} is taken")));
    let triggers =
        choices(line.editor, "trigger").into_iter().map(|(path, name)| (path, format!("on “{name}”")));
    line.link("Opens", "after", &objectives.chain(triggers).collect::<Vec<_>>(), Some("at the start"));
    line.words("and is held at the start by");
    line.side("Held at first by", "held-by", Some("nobody"));
}
