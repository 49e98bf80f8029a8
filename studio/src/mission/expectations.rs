//! What should come of the scenario, each with how it stands now.

use ares_model::{Element, Side};
use ares_view::theme;
use egui::{RichText, Ui};

use super::{Page, heading, lists::men};
use crate::{
    editor::Editor,
    edits::{children_named, insert, remove},
    widgets::sentence::{Sentence, choices, sentence, side_name},
};

/// How a measure is shown: times this, with this unit. `turns` is shown by the clock.
fn scale(measure: &str, is_a_side: bool) -> (f64, &'static str) {
    match measure.rsplit('.').next() {
        Some("losses" | "alive") if is_a_side => (1.0, " men"),
        Some("score") => (1.0, " points"),
        _ => (100.0, "%"),
    }
}

/// Each with its words, which the bounds follow.
fn measures(editor: &Editor, present: &str) -> Vec<(String, String)> {
    let mut all = Vec::new();
    for &side in Side::ALL {
        let verbs =
            [("wins", "wins"), ("score", "scores"), ("losses", "has losses of"), ("alive", "is left with")];
        all.extend(
            verbs.map(|(word, verb)| {
                (format!("{side}.{word}"), format!("{} {verb}", side_name(editor, side)))
            }),
        );
    }
    all.push(("turns".to_owned(), "the battle lasts".to_owned()));
    let triggers = choices(editor, "trigger")
        .into_iter()
        .map(|(path, name)| (path, "fired", format!("“{name}” happens")));
    let men = men(editor, present.strip_suffix(".alive"))
        .into_iter()
        .map(|(path, name)| (path, "alive", format!("{name} lives")));
    all.extend(triggers.chain(men).filter_map(|(path, word, label)| {
        Some((format!("{}.{word}", editor.document().element(&path)?.id()?), label))
    }));
    all
}

pub(super) fn ui(ui: &mut Ui, page: &mut Page) {
    let scenario = page.scenario.clone();
    if heading(ui, "Expectations", "Add an Expectation") {
        let even =
            Element::new("expect").with("measure", "blue.wins").with("at-least", 0.3).with("at-most", 0.7);
        page.wanted =
            page.editor.edit("Add an expectation", |edit| insert(&mut edit.document, &scenario, even));
    }
    let paths: Vec<_> =
        children_named(page.editor.document(), &scenario, "expect").map(|(path, _)| path).collect();
    if paths.is_empty() {
        ui.weak("What should come of the battle, such as that either side can win. They are checked after every edit.");
    }
    let mut gone = None;
    for (number, path) in paths.iter().enumerate() {
        page.card(ui, path, |ui, page| {
            let (finding, progress) =
                (page.rehearsals.findings().and_then(|all| all.get(number)), page.rehearsals.progress());
            sentence(ui, page.editor, path, |line| {
                let measure = line.get("measure").unwrap_or_default().to_owned();
                let shown = expectation(line, &measure);
                match (finding, progress) {
                    (Some(finding), _) => {
                        let (verdict, colour) = if finding.holds() {
                            ("Met", theme::FRIEND)
                        } else {
                            ("Not met", line.ui.visuals().error_fg_color)
                        };
                        line.ui.label(
                            RichText::new(format!("{verdict}: it is {}", shown(finding.mean)))
                                .strong()
                                .color(colour),
                        );
                    }
                    (None, Some(share)) => {
                        _ = line.ui.weak(format!("Fighting them: {:.0}% done", 100.0 * share))
                    }
                    (None, None) => {}
                }
                if line.cross("Delete this expectation") {
                    gone = Some(path);
                }
            });
        });
    }
    if let Some(path) = gone {
        page.editor.edit("Delete an expectation", |edit| remove(&mut edit.document, path));
    }
}

/// Gives the way to show a value of its measure.
fn expectation(line: &mut Sentence, measure: &str) -> impl Fn(f64) -> String + use<> {
    let is_a_side = |measure: &str| measure.split('.').next().and_then(Side::from_word).is_some();
    let (all, (times, unit), is_a_time) =
        (measures(line.editor, measure), scale(measure, is_a_side(measure)), measure == "turns");
    line.words("Over");
    let seeds = line.element.number("seeds").unwrap_or(20.0);
    if let Some(seeds) = line.number("Battles", seeds, |field| {
        field.range(1.0..=100_000.0).speed(0.2).max_decimals(0).suffix(" battles")
    }) {
        line.set("seeds", Some(seeds.round()));
    }
    let label = all
        .iter()
        .find(|(it, _)| it == measure)
        .map_or_else(|| line.wrong(measure), |(_, label)| RichText::new(label));
    if let Some(chosen) = line.pick("Measure", label, &all) {
        let is_alike = (scale(&chosen, is_a_side(&chosen)), chosen == "turns") == ((times, unit), is_a_time);
        line.change(|expect| {
            expect.set("measure", chosen);
            if !is_alike {
                expect.set("at-least", 1);
                expect.remove("at-most");
            }
        });
    }
    let (kinds, bounds) = (
        [([true, false], "at least"), ([false, true], "at most"), ([true, true], "from")],
        ["at-least", "at-most"],
    );
    let has = bounds.map(|bound| line.get(bound).is_some());
    let label = kinds
        .iter()
        .find(|(it, _)| *it == has)
        .map_or_else(|| line.wrong(""), |(_, label)| RichText::new(*label));
    if let Some(wanted) = line.pick("Bounds", label, &kinds) {
        let value = bounds.iter().find_map(|bound| line.element.number(bound)).unwrap_or_default();
        for (bound, is_wanted) in bounds.into_iter().zip(wanted) {
            line.set(bound, is_wanted.then(|| line.element.number(bound).unwrap_or(value)));
        }
    }
    for (bound, name) in bounds.into_iter().zip(["At least", "At most"]) {
        let Some(value) = line.element.number(bound) else { continue };
        if bound == "at-most" && has[0] {
            line.words("to");
        }
        if is_a_time {
            line.time(name, bound, 0.0);
        } else if let Some(shown) = line.number(name, (value * times * 1e6).round() / 1e6, |field| {
            field.speed(0.3).max_decimals(1).custom_formatter(|value, _| value.to_string()).suffix(unit)
        }) {
            line.set(bound, Some((shown * 10.0).round() / (10.0 * times) + 0.0));
        }
    }
    line.words(if unit == "%" && !is_a_time { "of the time." } else { "on average." });
    move |value| match is_a_time {
        true => ares_model::Turn(value as u32).clock(),
        false => format!("{}{unit}", (value * times * 10.0).round() / 10.0),
    }
}
