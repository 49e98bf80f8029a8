//! What the bench is asked: the form, and what it comes to for the document as it is.

use anyhow::{Context, Result, ensure};
use ares_lab::{Factor, Plan};
use ares_model::{Document, Element, Node, Side};
use egui::{DragValue, Ui};

use super::{
    duel,
    knobs::Knob,
    offer::Offer,
    varied::{Choice, NO_TACTIC, Varied},
};
use crate::{
    editor::Editor,
    edits::{army::side_of, counted, label_of, library, template::Template},
    widgets::{section, segments, template_form},
};

/// More rows than this are past reading in a plot, and are work for `batch`.
const MOST_VARIATIONS: usize = 200;
const MOST_SEEDS: usize = 5000;

/// An experiment, with the names by which the user knows its parts.
pub struct Question {
    pub title: String,
    /// With no scenario but those that are fought, so that work in progress elsewhere stops nothing.
    pub document: Document,
    pub plan: Plan,
    pub seeds: usize,
    /// The title and the values of each of the plan's factors.
    pub factors: Vec<(String, Vec<Choice>)>,
}

impl Question {
    fn variations(&self) -> usize {
        self.factors.iter().fold(1, |count, (_, choices)| count.saturating_mul(choices.len()))
    }

    pub fn battles(&self) -> usize {
        self.variations() * self.seeds * if self.plan.swap_sides { 2 } else { 1 }
    }

    /// Such as "Pincer, Line abreast".
    pub fn name_of(&self, variation: usize) -> String {
        let mut stride = self.variations();
        let names = self.factors.iter().map(|(title, choices)| {
            stride /= choices.len();
            let Choice { name, .. } = &choices[variation / stride % choices.len()];
            if name.parse::<f64>().is_ok() { format!("{title} {name}") } else { name.clone() }
        });
        Some(names.collect::<Vec<_>>().join(", ")).filter(|it| !it.is_empty()).unwrap_or("As it is".into())
    }

    pub fn is_after_an_edit_of(&self, earlier: &Question) -> bool {
        self.plan == earlier.plan && self.document != earlier.document
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Scenario,
    Duel,
}

pub struct QuestionForm {
    subject: Subject,
    /// For each subject.
    varied: [Vec<Varied>; 2],
    duel_men: [usize; 2],
    duel_squads: [Template; 2],
    seeds: usize,
    swap_sides: bool,
    /// The army whose results are shown.
    pub side: Side,
}

fn army_knobs(knobs: &[(Side, &str)]) -> Vec<Varied> {
    knobs.iter().filter_map(|&(side, attribute)| Knob::of_army(side, attribute)).map(Varied::new).collect()
}

fn tactics_against_formations() -> Vec<Varied> {
    army_knobs(&[(Side::Red, "tactics"), (Side::Blue, "defend-formation")])
}

impl Default for QuestionForm {
    fn default() -> QuestionForm {
        QuestionForm {
            subject: Subject::Duel,
            varied: [army_knobs(&[(Side::Red, "lag")]), tactics_against_formations()],
            duel_men: [12, 11],
            duel_squads: Default::default(),
            seeds: 50,
            swap_sides: false,
            side: Side::Red,
        }
    }
}

impl QuestionForm {
    pub fn take_tactic(&mut self, document: &Document, id: &str) {
        let mut varied = tactics_against_formations();
        varied[0].keep_only(document, &[NO_TACTIC, id]);
        (self.subject, self.side, self.varied[Subject::Duel as usize]) = (Subject::Duel, Side::Red, varied);
    }

    pub fn take_scenario(&mut self) {
        self.subject = Subject::Scenario;
    }

    /// The document with the subject in it, and the subject's id.
    fn stage(&self, editor: &Editor) -> Option<(Document, String)> {
        let mut document = editor.document().clone();
        if self.subject == Subject::Scenario {
            return Some((document, editor.scenario()?.id()?.to_owned()));
        }
        keep_scenarios(&mut document, &[]);
        let rules = editor.scenario().and_then(|it| it.children().find(|child| child.name() == "rules"));
        let doctrine = library::fresh_id(&document, "doctrine", "No retreat");
        document.root_mut().push(duel::doctrine(&doctrine));
        let mut scenario = duel::scenario(self.duel_men, &doctrine, rules.cloned());
        for army in scenario.nodes_mut().iter_mut().filter_map(Node::element_mut) {
            if let Some(side) = side_of(army) {
                self.duel_squads[side.index()].outfit(army, &document);
            }
        }
        document.root_mut().push(scenario);
        Some((document, duel::ID.to_owned()))
    }

    pub fn question(&self, editor: &Editor) -> Result<Question> {
        let (mut document, id) = self.stage(editor).context("There is no scenario with an id to fight.")?;
        let (mut plan, mut factors) = (Plan::default(), Vec::new());
        for varied in &self.varied[self.subject as usize] {
            let choices = varied.choices(&document)?;
            if choices.is_empty() {
                continue;
            }
            plan.factors.push(Factor::new(&varied.knob.key, choices.iter().map(|choice| &choice.value)));
            factors.push((varied.knob.title.clone(), choices));
        }
        let rivals = plan.factors.iter().find(|it| it.key == "scenario").map(|it| it.values.clone());
        let title = match (self.subject, self.duel_men) {
            (Subject::Duel, [red, blue]) => format!("{red} attack {blue} on open ground"),
            _ if rivals.is_some() => "Scenarios compared".to_owned(),
            _ => editor.scenario().map_or("", label_of).to_owned(),
        };
        plan.scenario = rivals.is_none().then(|| id.clone());
        plan.swap_sides = self.swap_sides && self.subject == Subject::Scenario;
        keep_scenarios(&mut document, &rivals.unwrap_or(vec![id]));
        let question = Question { title, document, plan, seeds: self.seeds, factors };
        ensure!(
            question.variations() <= MOST_VARIATIONS,
            "That is more than the {MOST_VARIATIONS} variations that the bench shows. `ares-player batch` takes more."
        );
        Ok(question)
    }

    pub fn ui(&mut self, ui: &mut Ui, editor: &Editor) {
        section(ui, "Fight");
        segments(
            ui,
            &mut self.subject,
            &[(Subject::Duel, "Two Squads"), (Subject::Scenario, "The Scenario")],
        );
        if self.subject == Subject::Duel {
            let [red, blue] = &mut self.duel_men;
            let men = |count| DragValue::new(count).range(1..=duel::MOST_MEN).speed(0.1);
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 5.0;
                ui.add(men(red)).accessible_name("Attackers");
                ui.label("red attack");
                ui.add(men(blue)).accessible_name("Defenders");
                ui.label("blue in the open.");
            });
            ui.columns_const(|[left, right]| {
                template_form::choice(left, "Red's template", &mut self.duel_squads[0]);
                template_form::choice(right, "Blue's template", &mut self.duel_squads[1]);
            });
        } else {
            ui.label(editor.scenario().map_or("This file has no scenario.", label_of));
            ui.checkbox(&mut self.swap_sides, "Also with sides swapped")
                .on_hover_text("Fight each seed again with the armies in each other's places.");
        }

        section(ui, "Vary");
        if let Some((document, id)) = self.stage(editor) {
            self.varied_ui(ui, editor, &document, &id);
        }

        section(ui, "Count");
        ui.horizontal(|ui| {
            ui.add(DragValue::new(&mut self.seeds).range(1..=MOST_SEEDS)).accessible_name("Seeds");
            let battles =
                self.question(editor).map(|it| format!(", {} in all", counted(it.battles(), "battle")));
            ui.label(format!("seeds each{}", battles.unwrap_or_default()));
        });
        segments(ui, &mut self.side, &[(Side::Red, "Red's Results"), (Side::Blue, "Blue's Results")]);
    }

    fn varied_ui(&mut self, ui: &mut Ui, editor: &Editor, document: &Document, id: &str) {
        let (all, is_scenario) = (&mut self.varied[self.subject as usize], self.subject == Subject::Scenario);
        all.retain_mut(|varied| {
            let key = varied.knob.key.clone();
            ui.push_id(key, |ui| ui.group(|ui| varied.ui(ui, document)).inner).inner
        });
        let Some((_, scenario)) = document.scenarios().find(|(_, it)| it.id() == Some(id)) else { return };
        let selected = editor.selection().first().filter(|_| is_scenario);
        let offer = Offer {
            document,
            scenario,
            selected: selected.and_then(|path| document.element(path)),
            has_other_scenarios: document.scenarios().nth(1).is_some(),
        };
        let title = if all.is_empty() { "Vary Something" } else { "Vary Something Else" };
        let chosen = ui.menu_button(title, |ui| offer.menu(ui)).inner.flatten();
        let is_new = |knob: &Knob| all.iter().all(|varied| varied.knob.key != knob.key);
        if let Some(knob) = chosen.filter(is_new) {
            all.push(Varied::new(knob));
        }
    }
}

fn keep_scenarios(document: &mut Document, ids: &[String]) {
    let is_kept = |it: &Element| it.name() != "scenario" || ids.iter().any(|id| it.id() == Some(id));
    document.root_mut().nodes_mut().retain(|node| node.element().is_none_or(is_kept));
}
