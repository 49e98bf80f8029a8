//! The bench's set-up, and the question that it comes to for the document as it is.

use anyhow::{Context, Result};
use ares_lab::{Factor, Maps, Plan};
use ares_maps::Forces;
use ares_model::{Document, Element, Side};
use egui::{ComboBox, DragValue, Ui};
use serde::{Deserialize, Serialize};

use super::{
    knobs::Knob,
    offer::Offer,
    question::{Grounds, MOST_VARIATIONS, Question},
    varied::{Choice, NO_TACTIC, Varied},
};
use crate::{
    editor::Editor,
    edits::{army::side_of, counted, duel, label_of, library, template::Template},
    job::Derived,
    widgets::{section, segments, template_form, title_case},
};

const MOST_SEEDS: usize = 5000;
const MOST_MAPS: u64 = 500;
const MEN_ON_A_MAP: std::ops::RangeInclusive<usize> = 4..=2000;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Subject {
    Scenario,
    Duel,
    Generated,
}

/// It is remembered from one start to the next.
#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct QuestionForm {
    subject: Subject,
    /// For each subject.
    varied: [Vec<Varied>; 3],
    duel_men: [usize; 2],
    /// The names of their templates.
    duel_squads: [String; 2],
    /// The id of the scenario that was chosen when it was last shown.
    pub scenario: Option<String>,
    /// The id of a scenario to set beside the chosen one.
    rival: Option<String>,
    country: Country,
    seeds: usize,
    samples: usize,
    swap_sides: bool,
    /// The army whose results are shown.
    pub side: Side,
    /// The first of the generated maps, from which to offer what can be varied.
    #[serde(skip)]
    first_map: Derived<Maps, Option<Document>>,
}

#[derive(Serialize, Deserialize)]
struct Country {
    maps: u64,
    seeds: usize,
    men: usize,
    forces: String,
}

impl Country {
    fn maps(&self, count: u64) -> Maps {
        let mut maps = Maps::new(0..count);
        (maps.units, maps.forces) = (Some(self.men), self.forces.parse().unwrap_or_default());
        maps
    }

    fn ui(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            ui.add(DragValue::new(&mut self.maps).range(1..=MOST_MAPS).speed(0.2)).accessible_name("Maps");
            ui.label("maps,");
            ui.add(DragValue::new(&mut self.men).range(MEN_ON_A_MAP)).accessible_name("Men on each map");
            ui.label("men in both armies.");
        });
        let (mut forces, titles) =
            (self.maps(1).forces, Forces::ALL.iter().map(|it| title_case(it.word())).collect::<Vec<_>>());
        segments(
            ui,
            &mut forces,
            &Forces::ALL.iter().copied().zip(titles.iter().map(String::as_str)).collect::<Vec<_>>(),
        );
        self.forces = forces.word().to_owned();
        ui.weak("They have the stock tactics and kinds, and not this file's.");
    }
}

fn template_named(name: &str) -> Template {
    Template::all().into_iter().map(|(template, _)| template).find(|it| it.name == name).unwrap_or_default()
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
            varied: [
                army_knobs(&[(Side::Red, "lag")]),
                tactics_against_formations(),
                army_knobs(&[(Side::Red, "lag")]),
            ],
            duel_men: duel::USUAL_MEN,
            duel_squads: Default::default(),
            scenario: None,
            rival: None,
            country: Country { maps: 20, seeds: 1, men: 292, forces: String::new() },
            first_map: Derived::default(),
            samples: 32,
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
        if self.subject == Subject::Generated {
            let document = self.first_map.latest()?.clone()?;
            let id = document.scenarios().next()?.1.id()?.to_owned();
            return Some((document, id));
        }
        let mut document = editor.document().clone();
        if self.subject == Subject::Scenario {
            return Some((document, editor.scenario()?.id()?.to_owned()));
        }
        duel::stage(&mut document, editor.scenario(), self.duel_men);
        let library = document.clone();
        let scenario = document.root_mut().nodes_mut().last_mut()?.element_mut()?;
        for army in scenario.children_mut() {
            if let Some(side) = side_of(army) {
                template_named(&self.duel_squads[side.index()]).outfit(army, &library);
            }
        }
        Some((document, duel::ID.to_owned()))
    }

    /// The chosen scenario and its rival, unless the scenario is varied already.
    fn side_by_side(&self, editor: &Editor) -> Option<Vec<Choice>> {
        let is_varied =
            self.varied[Subject::Scenario as usize].iter().any(|it| it.knob.key == Knob::scenario().key);
        let rival = self.rival.as_deref().filter(|_| self.subject == Subject::Scenario && !is_varied)?;
        let rival = editor.document().scenarios().find(|(_, it)| it.id() == Some(rival))?.1;
        let choice =
            |it: &Element| Some(Choice { value: it.id()?.to_owned(), name: label_of(it).to_owned() });
        [editor.scenario().filter(|own| own.id() != rival.id())?, rival].into_iter().map(choice).collect()
    }

    pub fn question(&self, editor: &Editor) -> Result<Question> {
        let (mut document, id) = self.stage(editor).context(match self.subject {
            Subject::Generated => "The first map is being made.",
            _ => "There is no scenario with an id to fight.",
        })?;
        let (mut plan, mut factors, pair) = (Plan::default(), Vec::new(), self.side_by_side(editor));
        if let Some(pair) = &pair {
            plan.factors.push(Factor::new("scenario", pair.iter().map(|choice| &choice.value)));
            factors.push((Knob::scenario().title, pair.clone()));
        }
        for varied in &self.varied[self.subject as usize] {
            let choices = varied.choices(&document)?;
            let listed = || Factor::new(&varied.knob.key, choices.iter().map(|choice| &choice.value));
            if !choices.is_empty() {
                plan.factors.push(varied.range().unwrap_or_else(listed));
                factors.push((varied.knob.title.clone(), choices));
            }
        }
        let rivals = plan.factors.iter().find(|it| it.key == "scenario").map(|it| it.values.clone());
        let title = match (self.subject, self.duel_men, pair.as_deref()) {
            (Subject::Duel, [red, blue], _) => format!("{red} attack {blue} on open ground"),
            (Subject::Generated, ..) => counted(self.country.maps as usize, "generated map"),
            (.., Some([one, other])) => format!("{} beside {}", one.name, other.name),
            _ if rivals.is_some() => "Scenarios compared".to_owned(),
            _ => editor.scenario().map_or("", label_of).to_owned(),
        };
        plan.swap_sides = self.swap_sides && self.subject != Subject::Duel;
        plan.samples = plan.factors.iter().any(|it| it.is_range).then_some(self.samples);
        if self.subject == Subject::Generated {
            let maps = Grounds::Generated(self.country.maps(self.country.maps));
            return Question::new(title, maps, plan, self.country.seeds, factors);
        }
        plan.scenario = rivals.is_none().then(|| id.clone());
        duel::keep_scenarios(&mut document, &rivals.unwrap_or(vec![id]));
        Question::new(title, Grounds::File(document), plan, self.seeds, factors)
    }

    pub fn ui(&mut self, ui: &mut Ui, editor: &Editor) {
        section(ui, "Fight");
        let subjects = [
            (Subject::Duel, "Two Squads"),
            (Subject::Scenario, "The Scenario"),
            (Subject::Generated, "New Maps"),
        ];
        segments(ui, &mut self.subject, &subjects);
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
            let mut squads = self.duel_squads.each_ref().map(|name| template_named(name));
            ui.columns_const(|[left, right]| {
                template_form::choice(left, "Red's template", &mut squads[0]);
                template_form::choice(right, "Blue's template", &mut squads[1]);
            });
            self.duel_squads = squads.map(|template| template.name.to_owned());
        } else {
            if self.subject == Subject::Scenario {
                ui.label(editor.scenario().map_or("This file has no scenario.", label_of));
                self.scenario = editor.scenario().and_then(Element::id).map(str::to_owned);
                self.rival_ui(ui, editor);
            } else {
                self.country.ui(ui);
                let maps = self.country.maps(1);
                self.first_map.request(ui.ctx(), maps.clone(), || move || maps.game_file(0).ok());
            }
            ui.checkbox(&mut self.swap_sides, "Also with sides swapped")
                .on_hover_text("Fight each seed again with the armies in each other's places.");
        }

        section(ui, "Vary");
        if let Some((document, id)) = self.stage(editor) {
            self.varied_ui(ui, editor, &document, &id);
        }

        section(ui, "Count");
        if self.varied[self.subject as usize].iter().any(|varied| varied.range().is_some()) {
            ui.horizontal(|ui| {
                ui.add(DragValue::new(&mut self.samples).range(2..=MOST_VARIATIONS))
                    .accessible_name("Samples");
                ui.label("points within the ranges");
            });
        }
        ui.horizontal(|ui| {
            let is_generated = self.subject == Subject::Generated;
            let seeds = if is_generated { &mut self.country.seeds } else { &mut self.seeds };
            ui.add(DragValue::new(seeds).range(1..=MOST_SEEDS)).accessible_name("Seeds");
            let battles =
                self.question(editor).map(|it| format!(", {} in all", counted(it.battles(), "battle")));
            ui.label(format!(
                "seeds {}{}",
                if is_generated { "a map" } else { "each" },
                battles.unwrap_or_default()
            ));
        });
        segments(ui, &mut self.side, &[(Side::Red, "Red's Results"), (Side::Blue, "Blue's Results")]);
    }

    fn rival_ui(&mut self, ui: &mut Ui, editor: &Editor) {
        const ALONE: &str = "By itself";
        let own = editor.scenario().and_then(Element::id);
        let mut others = library::choices(editor.document(), "scenario");
        others.retain(|&(id, _)| Some(id) != own);
        if others.is_empty() {
            return;
        }
        let chosen =
            self.side_by_side(editor).map_or(ALONE.to_owned(), |pair| format!("Beside {}", pair[1].name));
        let list =
            ComboBox::from_id_salt("rival").width(ui.available_width()).truncate().selected_text(chosen);
        let list = list.show_ui(ui, |ui| {
            ui.selectable_value(&mut self.rival, None, ALONE);
            for (id, label) in others {
                ui.selectable_value(&mut self.rival, Some(id.to_owned()), format!("Beside {label}"));
            }
        });
        list.response
            .accessible_name("Other scenario")
            .on_hover_text("Fight another scenario on the same seeds, and compare the two.");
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
            is_under_way: false,
        };
        let title = if all.is_empty() { "Vary Something" } else { "Vary Something Else" };
        let chosen = ui.menu_button(title, |ui| offer.menu(ui)).inner.flatten();
        let is_new = |knob: &Knob| all.iter().all(|varied| varied.knob.key != knob.key);
        if let Some(knob) = chosen.filter(is_new) {
            all.push(Varied::new(knob));
        }
    }
}
