//! The right of the start screen: a side, a man of it, and how hard the enemy is.

use std::sync::Arc;

use ares_model::{Rank, Scenario, Turn, UnitId, Wording};
use ares_sim::Battle;
use egui::{Button, ComboBox, DragValue, Grid, Label, RichText, ScrollArea, Ui, vec2};

use crate::{
    shell::widgets::go_button,
    window::{
        mission::in_colour,
        play::{Difficulty, Setup},
    },
};

const DIFFICULTIES: [(Difficulty, &str, &str); 3] = [
    (Difficulty::Easy, "Easy", "The enemy's word travels slowly, and his officers are sluggish"),
    (Difficulty::AsWritten, "As written", "As the author made it"),
    (
        Difficulty::Hard,
        "Hard",
        "The enemy is quick and keen, and your own word takes two seconds over each link",
    ),
];

/// For the scenario that was last shown.
#[derive(Default)]
pub struct Choices(Option<(Arc<Scenario>, Option<Setup>)>);

impl Choices {
    /// Gives the battle that the user wants to play or to watch.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        scenario: &Arc<Scenario>,
        seed: u64,
    ) -> Option<anyhow::Result<Battle>> {
        self.0.take_if(|(shown, _)| !Arc::ptr_eq(shown, scenario));
        let first = || Setup::new(scenario, scenario.armies().first()?.side, Difficulty::AsWritten);
        let (_, setup) = self.0.get_or_insert_with(|| (scenario.clone(), first()));
        ui.add(Label::new(RichText::new(scenario.label()).size(20.0).strong()).wrap());
        ScrollArea::vertical().auto_shrink(false).max_height(ui.available_height() - 44.0).show(ui, |ui| {
            ui.label(scenario.description());
            ui.separator();
            if let Some(setup) = setup {
                form(setup, scenario, ui);
                ui.separator();
                scenario.army(setup.side).into_iter().for_each(|army| _ = ui.label(&army.briefing));
            }
        });
        let row = ui.horizontal(|ui| {
            let play = ui.add_enabled(setup.is_some(), go_button("Play").min_size(vec2(200.0, 34.0)));
            let watch = ui
                .add(Button::new("Watch the AI").min_size(vec2(120.0, 34.0)))
                .on_hover_text("The AI commands both sides, and you see everything");
            match setup {
                Some(setup) if play.clicked() => Some(setup.battle(scenario, seed)),
                _ => watch.clicked().then(|| Ok(Battle::new(scenario.clone(), seed))),
            }
        });
        row.inner
    }
}

fn form(setup: &mut Setup, scenario: &Scenario, ui: &mut Ui) {
    let preset = |difficulty, side| Setup::new(scenario, side, difficulty);
    let is_at = |difficulty, setup: &Setup| {
        preset(difficulty, setup.side).is_some_and(|it| Setup { man: setup.man, ..it } == *setup)
    };
    Grid::new("setup").num_columns(2).spacing([10.0, 7.0]).show(ui, |ui| {
        ui.label("Side");
        ui.horizontal(|ui| {
            for side in scenario.armies().iter().map(|army| army.side) {
                let name = in_colour(ui, Some(side), scenario.wording().side(side));
                if ui.add(Button::new(name).selected(setup.side == side).truncate()).clicked() {
                    let difficulty = DIFFICULTIES.iter().map(|it| it.0).find(|&it| is_at(it, setup));
                    *setup =
                        preset(difficulty.unwrap_or(Difficulty::AsWritten), side).unwrap_or(setup.clone());
                }
            }
        });
        ui.end_row();
        let label = ui.label("You are");
        let list = ComboBox::from_id_salt("man")
            .selected_text(name(setup.man, scenario))
            .width(230.0)
            .height(400.0)
            .truncate();
        list.show_ui(ui, |ui| roll(setup, scenario, ui)).response.labelled_by(label.id);
        ui.end_row();
        ui.label("Difficulty");
        ui.horizontal(|ui| {
            for (difficulty, name, hint) in DIFFICULTIES {
                if ui.add(Button::new(name).selected(is_at(difficulty, setup))).on_hover_text(hint).clicked()
                    && let Some(preset) = preset(difficulty, setup.side)
                {
                    *setup = Setup { man: setup.man, ..preset };
                }
            }
        });
        ui.end_row();
        let (label, doctrines) = (ui.label("Enemy's doctrine"), Setup::doctrines(scenario));
        let chosen = doctrines.iter().find(|(id, _)| Some(id) == setup.enemy_doctrine.as_ref());
        let list = ComboBox::from_id_salt("doctrine")
            .selected_text(chosen.map_or("His own", |(_, name)| name))
            .width(230.0)
            .truncate();
        let shown = list.show_ui(ui, |ui| {
            ui.selectable_value(&mut setup.enemy_doctrine, None, "His own");
            doctrines.iter().for_each(|(id, name)| {
                _ = ui.selectable_value(&mut setup.enemy_doctrine, Some(id.clone()), name)
            });
        });
        shown.response.labelled_by(label.id);
        ui.end_row();
        for (title, lag) in [("Enemy's lag", &mut setup.enemy_lag), ("Your lag", &mut setup.own_lag)] {
            let (label, mut seconds) = (ui.label(title), *lag / f64::from(Turn::A_SECOND));
            let field = DragValue::new(&mut seconds)
                .range(0.0..=60.0)
                .clamp_existing_to_range(false)
                .speed(0.05)
                .fixed_decimals(1)
                .suffix(" s");
            if ui
                .add(field)
                .labelled_by(label.id)
                .on_hover_text("What an order or a report needs over one link of the chain")
                .changed()
            {
                *lag = (seconds * f64::from(Turn::A_SECOND)).round();
            }
            ui.end_row();
        }
    });
}

fn name(man: UnitId, scenario: &Scenario) -> String {
    let (unit, words) = (scenario.unit(man), scenario.wording());
    let detail = match (unit.rank, &unit.outfit.kind_name, &unit.command) {
        (Rank::Grunt, Some(kind), _) => format!(", {kind}"),
        (_, _, Some(command)) if unit.name.is_some() => format!(", {command}"),
        _ if !scenario.is_a_mission() => format!(", {}", unit.rank.title()),
        _ => String::new(),
    };
    Wording::at_the_start(&words.unit(man, unit.rank)) + &detail
}

/// His side's officers, and then its soldiers and vehicles. Only those in view are laid out, for there may be thousands.
fn roll(setup: &mut Setup, scenario: &Scenario, ui: &mut Ui) {
    let mut men: Vec<UnitId> = (0..scenario.units().len())
        .map(UnitId::new)
        .filter(|&it| scenario.unit(it).side == setup.side)
        .collect();
    men.sort_by_key(|&man| !scenario.unit(man).rank.is_officer());
    ScrollArea::vertical().max_height(380.0).show_rows(
        ui,
        ui.spacing().interact_size.y,
        men.len(),
        |ui, rows| {
            men[rows]
                .iter()
                .for_each(|&man| _ = ui.selectable_value(&mut setup.man, man, name(man, scenario)));
        },
    );
}
