//! The start screen: the missions with their pictures, any other file, and the saved games.

mod choices;
mod shelf;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use ares_model::{Scenario, Turn, disk};
use ares_sim::{Battle, Dump};
use ares_view::BattleView;
use choices::Choices;
use egui::{Button, CentralPanel, Frame, Panel, RichText, ScrollArea, Ui};
use shelf::Shelf;

use crate::{
    load::{self, Input},
    shell::{
        host,
        job::Job,
        picker::Picker,
        wanted::{Answer, Wanted},
        widgets::title_case,
    },
};

/// The latest so many are listed.
const MOST_SAVED: usize = 6;

pub struct StartScreen {
    shelves: Vec<Shelf>,
    shelf: usize,
    choices: Choices,
    saved: Vec<(String, PathBuf)>,
    picker: Option<Picker>,
    opening: Option<Job<anyhow::Result<Opened>>>,
    problem: Option<String>,
    seed: u64,
}

enum Opened {
    File(String, Vec<Arc<Scenario>>),
    Dump(Box<Dump>),
}

/// A battle to play or watch.
pub struct Chosen {
    pub battle: Battle,
    /// Those of its file.
    pub scenarios: Vec<Arc<Scenario>>,
    pub warning: Option<String>,
}

fn open(path: &Path) -> anyhow::Result<Opened> {
    Ok(match Input::open(Some(path))? {
        Input::Dump(dump) => Opened::Dump(dump),
        Input::Game(document) => {
            let game = document.compile().into_game()?;
            game.scenario(None)?;
            Opened::File(
                path.file_name().unwrap_or_default().display().to_string(),
                game.scenarios().to_vec(),
            )
        }
    })
}

/// The latest first, each with its scenario and its time. The `shelves` have the names of those that they hold.
fn saved_games(folder: &Path, shelves: &[Shelf]) -> Vec<(String, PathBuf)> {
    let game = |path: PathBuf| {
        let (id, rest) = path.file_name()?.to_str()?.strip_suffix(".dump.xml")?.rsplit_once("-turn-")?;
        let (turn, copy) =
            rest.split_once('-').map_or((rest, String::new()), |(turn, copy)| (turn, format!(" ({copy})")));
        let known = shelves.iter().find_map(|shelf| shelf.name_of(id));
        let name = known.map_or_else(|| title_case(id), str::to_owned);
        Some((format!("{name}, at {}{copy}", Turn(turn.parse().ok()?).clock()), path))
    };
    disk::list(folder).into_iter().filter_map(game).take(MOST_SAVED).collect()
}

impl StartScreen {
    /// It opens on the `present` scenario, which is one of `scenarios`, or else on the first mission.
    pub fn new(present: Option<(&Scenario, &[Arc<Scenario>])>, games: &Path, seed: u64) -> StartScreen {
        let built_in = [("Missions", load::missions()), ("Sample battles", load::open(None))].into_iter();
        let built_in = built_in.filter_map(|(name, it)| {
            Some(Shelf::new(name, it.ok()?.compile().into_game().ok()?.scenarios()))
        });
        let (mut shelves, mut shelf): (Vec<Shelf>, _) = (built_in.collect(), 0);
        if let Some((scenario, scenarios)) = present {
            shelf = shelves.iter().position(|shelf| shelf.is_of(scenarios)).unwrap_or(shelves.len());
            if shelf == shelves.len() {
                shelves.push(Shelf::new("Your file", scenarios));
            }
            shelves[shelf].chosen = scenarios.iter().position(|it| it.id() == scenario.id()).unwrap_or(0);
        }
        StartScreen {
            saved: saved_games(games, &shelves),
            shelves,
            shelf,
            choices: Choices::default(),
            picker: None,
            opening: None,
            problem: None,
            seed,
        }
    }

    /// The `view` shows the chosen scenario's ground, if there is room.
    pub fn show(&mut self, ui: &mut Ui, view: &mut BattleView) -> Option<Chosen> {
        let mut chosen = self.take_in_files(ui);
        let frame = Frame::NONE.inner_margin(16);
        Panel::right("choices").frame(frame).exact_size(372.0).resizable(false).show(ui, |ui| {
            let shelf = &self.shelves[self.shelf];
            match self.choices.show(ui, shelf.scenario(), self.seed) {
                Some(Ok(battle)) => {
                    chosen = Some(Chosen { battle, scenarios: shelf.scenarios(), warning: None })
                }
                Some(Err(error)) => self.problem = Some(format!("{error:#}")),
                None => {}
            }
        });
        CentralPanel::default().frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new("ARES").size(30.0).strong());
                ui.label(
                    RichText::new("Command a side, knowing only what your officers tell you.")
                        .size(15.0)
                        .weak(),
                );
            });
            self.tabs(ui);
            ui.separator();
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                self.problem.iter().for_each(|it| {
                    _ = ui.label(RichText::new(it).monospace().color(ui.visuals().error_fg_color))
                });
                self.saved_games(ui);
                self.shelves[self.shelf].show(ui, view);
            });
        });
        chosen
    }

    fn tabs(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            for (place, shelf) in self.shelves.iter().enumerate() {
                ui.selectable_value(&mut self.shelf, place, &shelf.name);
            }
            if ui
                .button("Open a file…")
                .on_hover_text("A game file, a saved game or a dump. You can also drop one here")
                .clicked()
            {
                let folder = std::env::current_dir().unwrap_or_default();
                let wanted = Wanted {
                    title: "Open a file",
                    kind: "ARES files",
                    extensions: &["xml"],
                    folder,
                    save_as: None,
                };
                self.picker = Some(Picker::new(ui.ctx(), wanted, true));
            }
            if self.opening.is_some() {
                ui.spinner();
            }
        });
    }

    fn saved_games(&mut self, ui: &mut Ui) {
        if self.saved.is_empty() {
            return;
        }
        let row = ui.horizontal_wrapped(|ui| {
            ui.strong("Go on with");
            self.saved
                .iter()
                .filter(|(label, _)| {
                    ui.add(Button::new(label).wrap_mode(egui::TextWrapMode::Extend)).clicked()
                })
                .last()
        });
        if let Some(path) = row.inner.map(|(_, path)| path.clone()) {
            self.opening = Some(Job::start(ui.ctx(), move || open(&path)));
        }
        ui.add_space(6.0);
    }

    fn take_in_files(&mut self, ui: &Ui) -> Option<Chosen> {
        let mut path = host::dropped(ui.ctx());
        if let Some(mut picker) = self.picker.take() {
            match picker.ui(ui.ctx()) {
                Answer::Waiting => self.picker = Some(picker),
                Answer::Chosen(chosen) => path = Some(chosen),
                Answer::Cancelled => {}
            }
        }
        if let Some(path) = path {
            self.opening = Some(Job::start(ui.ctx(), move || open(&path)));
        }
        let opened = Job::finish(&mut self.opening)?;
        self.problem = opened.as_ref().err().map(|error| format!("{error:#}"));
        match opened.ok()? {
            Opened::Dump(dump) => {
                let (scenarios, warning) = (vec![dump.battle.scenario().clone()], load::warning_about(&dump));
                return Some(Chosen { battle: dump.battle, scenarios, warning });
            }
            Opened::File(name, scenarios) => {
                self.shelves.retain(|shelf| shelf.name != name);
                self.shelf = self.shelves.len();
                self.shelves.push(Shelf::new(&name, &scenarios));
            }
        }
        None
    }
}
