//! Each side's name, aim, nerve and briefing, and how the battle ends.

use ares_model::{NodePath, Rank, Side};
use egui::{CollapsingHeader, Grid, Ui};

use super::Page;
use crate::{
    edits::{army::army_path, child_or_new, children_named, remove},
    widgets::{
        field,
        sentence::{Sentence, sentence},
        side_text,
    },
};

/// Where a new `break-at` starts.
const HALF: f64 = 0.5;

pub(super) fn ui(ui: &mut Ui, page: &mut Page) {
    let scenario = page.scenario.clone();
    sentence(ui, page.editor, &scenario, |line| {
        line.words("The battle ends at");
        line.time("Time limit", "turn-limit", 6000.0);
        line.words("at the latest.");
        line.ui.end_row();
        line.words("It is fought");
        line.word(
            "Light",
            "light",
            &[(None, "by day"), (Some("dusk"), "at dusk"), (Some("night"), "at night")],
        );
        let weathers = [
            (None, "in clear weather"),
            (Some("rain"), "in rain"),
            (Some("snow"), "in snow"),
            (Some("fog"), "in fog"),
            (Some("sandstorm"), "in a sandstorm"),
        ];
        line.word("Weather", "weather", &weathers);
    });
    for &side in Side::ALL {
        match army_path(page.editor.document(), &scenario, side) {
            Some(army) => page.card(ui, &army, |ui, page| army_card(ui, page, &army, side)),
            None => _ = ui.weak(format!("There is no {side} army yet. Place a squad or an army on the map.")),
        }
    }
    sentence(ui, page.editor, &scenario, grades);
}

/// The scenario's `rules` need not be there until one of them is changed.
fn grades(line: &mut Sentence) {
    let (rules, scenario) = (*line.editor.stage().rules(), line.path);
    let margins = [
        ("A lead of", "Clear victory", "clear-margin", rules.clear_margin),
        (
            "of all the points is a clear victory, and one of",
            "Decisive victory",
            "decisive-margin",
            rules.decisive_margin,
        ),
    ];
    for (words, name, attribute, margin) in margins {
        line.words(words);
        let percent = (100.0 * f64::from(margin)).round();
        if let Some(percent) = line
            .number(name, percent, |field| field.range(0.0..=100.0).speed(0.3).max_decimals(0).suffix("%"))
        {
            line.editor.extend("Grade the victory", |edit| {
                let rules = child_or_new(&mut edit.document, scenario, "rules")?;
                edit.document.element_mut(&rules).map(|rules| rules.set(attribute, percent.round() / 100.0))
            });
        }
    }
    line.words("a decisive one. Less is narrow.");
}

fn army_card(ui: &mut Ui, page: &mut Page, army: &NodePath, side: Side) {
    let colour = side.title();
    sentence(ui, page.editor, army, |line| {
        line.ui.label(side_text(line.ui, side, colour).heading());
        line.text(&format!("{colour} name"), "name", "What the side is called", 200.0);
        line.ui.end_row();
        line.words("Its aim is to");
        let goals = [
            (Some("score"), "win on points"),
            (None, "destroy the enemy"),
            (Some("kill-general"), "kill the enemy's commander"),
            (Some("hold-ground"), "hold every objective"),
        ];
        let destroy = line.get("goal").filter(|&goal| goal == "destroy").map(|_| "destroy");
        line.word(&format!("{colour} goal"), "goal", &goals.map(|(goal, label)| (goal.or(destroy), label)));
        line.ui.end_row();
        line.words("It");
        let (nerves, breaks) = (
            [(false, "fights to the last man"), (true, "breaks when it has lost")],
            line.get("break-at").is_some(),
        );
        if let Some(breaks) = line.pick(&format!("{colour} nerve"), nerves[usize::from(breaks)].1, &nerves) {
            line.set("break-at", breaks.then_some(HALF));
        }
        if breaks {
            line.share(&format!("{colour} breaks at"), "break-at");
        }
        line.ui.end_row();
        line.words("A man who is shaken and cut off");
        let never = line.get("surrenders").filter(|&flag| flag == "false").map(|_| "false");
        line.word(
            &format!("{colour} surrender"),
            "surrenders",
            &[(never, "fights on"), (Some("true"), "gives up")],
        );
        line.ui.end_row();
        line.words("Each man lost gives the enemy");
        line.points(&format!("{colour} losses"), "loss-points", 0.0, 0.0);
        if line.editor.stage().scenario().is_some_and(|it| !it.mission().bystanders.is_empty()) {
            line.ui.end_row();
            line.words("Each civilian it kills costs it");
            line.points(&format!("{colour} civilians"), "civilian-points", 0.0, 0.0);
        }
    });
    let briefing = children_named(page.editor.document(), army, "briefing")
        .next()
        .map(|(_, it)| field::unindented(&it.text()));
    let hint = "The briefing: what this side is told of its task";
    if let Some(text) = field::prose(ui, &format!("{side} briefing"), &briefing.unwrap_or_default(), hint) {
        page.editor.extend("Write the briefing", |edit| {
            let path = child_or_new(&mut edit.document, army, "briefing")?;
            edit.document.element_mut(&path)?.set_text(&text);
            text.trim().is_empty().then(|| remove(&mut edit.document, &path))
        });
    }
    CollapsingHeader::new(format!("{colour} ranks")).show(ui, |ui| {
        Grid::new("titles").show(ui, |ui| {
            for rank in Rank::ALL.iter().rev() {
                ui.label(format!("A {} is called", rank.title()));
                ui.push_id(rank, |ui| {
                    ui.set_width(140.0);
                    sentence(ui, page.editor, army, |line| {
                        line.text(
                            &format!("{colour} {rank} title"),
                            &format!("{rank}-title"),
                            rank.title(),
                            130.0,
                        )
                    });
                });
                ui.end_row();
            }
        });
    });
}
