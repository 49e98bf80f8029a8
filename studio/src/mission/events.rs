//! Triggers, each with all that it brings about.

use ares_model::{
    Element, NodePath, Setting, Side, TriggerId, Wording,
    schema::{CONDITIONS, EFFECTS, ValueKind},
};
use egui::Ui;

use super::{
    Page, heading,
    lists::{commands, men, order_name, orders},
};
use crate::{
    bench::offer::Offer,
    editor::Editor,
    edits::{children_named, insert, library, mission, remove},
    widgets::{
        field,
        sentence::{Sentence, blank, choices, link, listed, sentence, side_name},
    },
};

/// Each `when` as a menu offers it, and as it stands in its sentence.
const WHEN: [(&str, &str, &str); 7] = [
    ("taken", "a side takes an objective", "takes"),
    ("enters", "a side reaches a place", "reaches"),
    ("turn", "the clock reaches a time", "the clock reaches"),
    ("contact", "a side sights the enemy", "sights the enemy"),
    ("losses", "a side has lost some of its men", "has lost"),
    ("dead", "a man falls", "falls"),
    ("after", "some time has passed since an event", "has passed since"),
];
const THEN: [(&str, &str); 4] = [
    ("say", "a side is told something"),
    ("points", "a side gains points"),
    ("win", "a side wins"),
    ("set", "a value changes"),
];

pub(super) fn ui(ui: &mut Ui, page: &mut Page) {
    if heading(ui, "Events", "Add an Event") {
        let scenario = &page.scenario;
        page.wanted = page.editor.edit("Add an event", |edit| {
            mission::add(&mut edit.document, scenario, mission::new_trigger(), "Event")
        });
    }
    let triggers = choices(page.editor, "trigger");
    if triggers.is_empty() {
        ui.weak("When one thing happens, another follows: troops arrive, an order begins, a side is told something, gains points or wins.");
    }
    for (number, (path, label)) in triggers.into_iter().enumerate() {
        // A trigger that has just gone has taken the paths of the others with it.
        if page.editor.document().element(&path).is_some_and(|it| it.name() == "trigger") {
            page.card(ui, &path, |ui, page| trigger(ui, page, &path, &label, TriggerId::new(number)));
        }
    }
}

fn trigger(ui: &mut Ui, page: &mut Page, path: &NodePath, label: &str, id: TriggerId) {
    let (mut is_deleted, fired) =
        (false, page.rehearsals.latest().map(|it| it.firings.get(id.index()).copied().flatten()));
    sentence(ui, page.editor, path, |line| {
        line.name("Event's name", label, 200.0);
        is_deleted = line.cross("Delete this event");
        line.ui.weak(match fired {
            Some(Some(turn)) => format!("In the rehearsal it happens at {}.", turn.clock()),
            Some(None) => "It does not happen in the rehearsal.".to_owned(),
            None => String::new(),
        });
    });
    let document = page.editor.document().clone();
    let mut gone = None;
    for (number, (when, _)) in children_named(&document, path, "when").enumerate() {
        sentence(ui, page.editor, &when, |line| {
            lead(line, if number == 0 { "When" } else { "and" });
            condition(line);
            gone = line.cross("Remove this condition").then(|| when.clone()).or(gone.take());
        });
    }
    let mut words = ["then"].into_iter().chain(std::iter::repeat("and"));
    for user in mission::uses(&document, path) {
        if document.element(&user.path).is_some_and(|it| !matches!(it.name(), "when" | "then" | "expect")) {
            ui.push_id(&user.attribute, |ui| {
                sentence(ui, page.editor, &user.path, |line| {
                    lead(line, words.next().unwrap_or_default());
                    consequence(line, &user.attribute);
                })
            });
        }
    }
    for (then, _) in children_named(&document, path, "then") {
        sentence(ui, page.editor, &then, |line| {
            lead(line, words.next().unwrap_or_default());
            effect(line);
            gone = line.cross("Remove this effect").then(|| then.clone()).or(gone.take());
        });
    }
    sentence(ui, page.editor, path, additions);
    if let Some(clause) = gone {
        page.editor.edit("Change an event", |edit| remove(&mut edit.document, &clause));
    } else if is_deleted {
        page.editor.edit("Delete an event", |edit| mission::delete_trigger(&mut edit.document, path));
    }
}

/// The first word of a line, in a column of its own.
fn lead(line: &mut Sentence, word: &str) {
    let label = line.ui.strong(word);
    line.ui.add_space((36.0 - label.rect.width()).max(0.0));
}

/// All but the one that `path` leads into, which cannot wait for itself.
fn other_events(editor: &Editor, path: &NodePath) -> Vec<(NodePath, String)> {
    choices(editor, "trigger").into_iter().filter(|(event, _)| !path.0.starts_with(&event.0)).collect()
}

/// A `when` or a `then` with the likeliest values. None if the scenario has nothing for it to name.
fn clause(editor: &Editor, path: &NodePath, verb: &str, side: Side) -> Option<(Element, Option<NodePath>)> {
    let first = |all: Vec<(NodePath, String)>| all.into_iter().next().map(|(path, _)| path);
    let element = Element::new(if CONDITIONS.contains(&verb) { "when" } else { "then" });
    let of_a_side = |value: &str| element.clone().with(verb, value).with("side", side);
    Some(match verb {
        "taken" => {
            // Whoever does not hold it, and else either side, so that it does not wait for the defender by mistake.
            let objective = first(choices(editor, "objective"))?;
            let holder = editor
                .document()
                .element(&objective)
                .and_then(|it| Side::from_word(it.get("held-by")?.trim()));
            (
                holder
                    .into_iter()
                    .fold(element.with(verb, ""), |when, holder| when.with("side", holder.enemy())),
                Some(objective),
            )
        }
        "enters" => (element.with(verb, ""), Some(first(choices(editor, "place"))?)),
        "dead" => (element, Some(first(men(editor, None))?)),
        "after" => (element.with(verb, "").with("delay", 300), Some(first(other_events(editor, path))?)),
        "turn" => (element.with(verb, 600), None),
        "losses" => (of_a_side("0.5"), None),
        "points" => (of_a_side("10"), None),
        "say" => (of_a_side(""), None),
        "set" => (element.with(verb, format!("{side}.morale=0.9")), None),
        _ => (element.with(verb, side), None),
    })
}

/// Offers each verb, and puts the one that is chosen in place of the sentence's element, or else inside it.
fn verb_menu(ui: &mut Ui, editor: &mut Editor, path: &NodePath, verbs: &[(&str, &str)]) {
    let Some(element) = editor.document().element(path).cloned() else { return };
    let side = ["side", "contact", "win"]
        .into_iter()
        .find_map(|it| Side::from_word(element.get(it)?.trim()))
        .unwrap_or(Side::Blue);
    for &(verb, label) in verbs {
        let clause = clause(editor, path, verb, side);
        let button = ui
            .add_enabled(clause.is_some(), egui::Button::new(label))
            .on_disabled_hover_text("First mark one on the map.");
        if let Some((clause, target)) = clause.filter(|_| button.clicked()) {
            editor.edit("Change an event", |edit| {
                let path = match element.name() {
                    "trigger" => insert(&mut edit.document, path, clause)?,
                    _ => edit.document.element_mut(path).map(|old| *old = clause).and(Some(path.clone()))?,
                };
                link(edit, &path, verb, &target?)
            });
        }
    }
}

fn verb(line: &mut Sentence, name: &str, shown: &str, verbs: &[(&str, &str)]) {
    blank(line.ui, name, shown, |ui| verb_menu(ui, line.editor, line.path, verbs));
}

fn condition(line: &mut Sentence) {
    let (stated, _, shown) =
        WHEN.into_iter().find(|(verb, ..)| line.get(verb).is_some()).unwrap_or(("", "", "choose…"));
    match stated {
        "taken" | "enters" | "losses" => line.side("Whose doing", "side", Some("either side")),
        "contact" => line.side("Whose doing", "contact", None),
        "dead" => line.link("Who falls", "dead", &men(line.editor, line.get("dead")), None),
        "after" => line.duration("Time since", "delay"),
        _ => {}
    }
    verb(line, "Condition", shown, &WHEN.map(|(verb, label, _)| (verb, label)));
    match stated {
        "taken" => line.link("Which objective", stated, &choices(line.editor, "objective"), None),
        "enters" => line.link("Which place", stated, &choices(line.editor, "place"), None),
        "after" => line.link("Which event", stated, &other_events(line.editor, line.path), None),
        "turn" => line.time("Time", stated, 0.0),
        "losses" => line.share("Share lost", stated),
        _ => {}
    }
}

fn effect(line: &mut Sentence) {
    match EFFECTS.into_iter().find(|verb| line.get(verb).is_some()) {
        Some("say") => {
            line.side("Who is told", "side", Some("everybody"));
            verb(line, "Effect", "is told", &THEN);
            let width = (line.ui.available_size_before_wrap().x - 45.0).max(200.0);
            line.text("What is said", "say", "What is said", width);
        }
        Some("points") => {
            line.side("Who gains", "side", None);
            verb(line, "Effect", "gains", &THEN);
            line.points("Points gained", "points", 0.0, -(ares_model::limits::POINTS as f64));
        }
        Some("win") => {
            line.side("Who wins", "win", None);
            verb(line, "Effect", "wins", &THEN);
        }
        Some(_) => setting(line),
        None => verb(line, "Effect", "choose…", &THEN),
    }
}

fn setting(line: &mut Sentence) {
    let (document, text) = (line.editor.document().clone(), line.get("set").unwrap_or_default().to_owned());
    let (key, value) = text.split_once('=').unwrap_or((&text, ""));
    let Some(scenario) = line.editor.stage().path().and_then(|path| document.element(path)) else { return };
    let (offer, mut knob) = (
        Offer {
            document: &document,
            scenario,
            selected: None,
            has_other_scenarios: false,
            is_under_way: true,
        },
        None,
    );
    let army = key
        .split_once('.')
        .and_then(|(side, rest)| Some((side_name(line.editor, Side::from_word(side)?), rest)));
    let words = |key: &str| key.replace(['.', '-'], " ");
    let subject = army.map_or_else(|| words(key), |(name, rest)| format!("{name}: {}", words(rest)));
    blank(line.ui, "What changes", subject, |ui| knob = offer.menu(ui));
    verb(line, "Effect", "becomes", &THEN);
    let unit = Setting::unit_of(key);
    let typed = match Setting::kind_of(key) {
        Some(ValueKind::Word(words)) => line.pick(
            "New value",
            value,
            &words.iter().map(|&word| (word.to_owned(), word)).collect::<Vec<_>>(),
        ),
        Some(ValueKind::Reference(kind)) => {
            let ids = library::choices(&document, kind).into_iter().map(|(id, label)| (id.to_owned(), label));
            line.pick("New value", value, &ids.collect::<Vec<_>>())
        }
        _ if unit == "turns"
            && let Ok(turns) = value.trim().parse() =>
        {
            line.turns_field("New value", turns, Wording::duration).map(|turns| turns.to_string())
        }
        _ => {
            let typed = field::line(line.ui, "New value", value, "value", 90.0);
            line.words(unit);
            typed
        }
    };
    if let Some(knob) = knob {
        let first = match knob.kind {
            ValueKind::Word([first, ..]) => (*first).to_owned(),
            ValueKind::Reference(kind) | ValueKind::References(kind) => {
                library::choices(&document, kind).first().map_or("", |it| it.0).to_owned()
            }
            _ => knob.usual.to_string(),
        };
        line.set("set", Some(format!("{}={first}", knob.key)));
    } else if let Some(value) = typed {
        line.set("set", Some(format!("{key}={value}")));
    }
}

/// What an arrival, an order or an objective does on the trigger that its `attribute` names.
fn consequence(line: &mut Sentence, attribute: &str) {
    let (editor, path) = (&*line.editor, line.path);
    let words = match (line.element.name(), attribute) {
        ("objective", _) => choices(editor, "objective")
            .into_iter()
            .find(|(it, _)| it == path)
            .map(|(_, name)| format!("{name} opens")),
        ("order", "until") => order_name(editor, path).map(|name| format!("{name} ends")),
        ("order", _) => order_name(editor, path).map(|name| format!("{name} begins after")),
        _ => editor
            .stage()
            .unit_at(path)
            .map(|officer| format!("{} arrives after", editor.stage().name_of_command(officer))),
    };
    line.words(&words.unwrap_or_default());
    if let Some(delay) = mission::delay_of(line.element, attribute) {
        line.duration("Delay", delay);
    }
    if line.cross("Remove this effect") {
        line.editor.edit("Change an event", |edit| mission::unlink(&mut edit.document, path, attribute));
    }
}

fn additions(line: &mut Sentence) {
    let Sentence { ui, editor, path, .. } = line;
    ui.add_space(41.0);
    blank(ui, "Add a condition", "and when…", |ui| {
        verb_menu(ui, editor, path, &WHEN.map(|(verb, label, _)| (verb, label)))
    });
    blank(ui, "Add an effect", "then…", |ui| {
        let linked = [
            ("troops arrive", "arrives", commands(editor)),
            ("an order begins", "after", orders(editor)),
            ("an order ends", "until", orders(editor)),
            ("an objective opens", "after", choices(editor, "objective")),
        ];
        for (title, attribute, users) in linked {
            ui.add_enabled_ui(!users.is_empty(), |ui| {
                ui.menu_button(title, |ui| {
                    listed(ui, |ui| {
                        for (user, label) in &users {
                            if ui.button(label).clicked() {
                                editor.edit("Change an event", |edit| link(edit, user, attribute, path));
                            }
                        }
                    })
                })
            });
        }
        verb_menu(ui, editor, path, &THEN);
    });
}
