//! "Improve This Tactic": a search for better routes, shown as it goes, which ends in one edit or none.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context as _, Result};
use ares_lab::{Advance, Gain, Phase, Subject, Tuner, Tuning};
use ares_maps::Progress;
use ares_model::{Element, Setting, Side};
use egui::{ComboBox, Context, DragValue, Ui};
use web_time::Instant;

use super::search_board::{BOARD, board};
use crate::{
    command::Requests,
    dialogs::Dialog,
    editor::Editor,
    edits::{duel, label_of, library, trial::refusal},
    job::Job,
    widgets::{choices, dialog, duration, progress_bar, segments},
};

pub struct Improve {
    id: String,
    is_a_duel: bool,
    men: [usize; 2],
    /// The defenders'. None is the file's first.
    formation: Option<String>,
    /// In the scenario.
    side: Side,
    battles: usize,
    /// Another try is another search.
    tries: u64,
    stage: Stage,
}

enum Stage {
    /// With why the last start failed.
    Asking(Option<String>),
    Working(Work),
    Done(Finding),
}

struct Work {
    job: Option<Job<Result<Finding>>>,
    /// Cancelling this alone stops the search, and leaves the test of its best to go on.
    search: Progress,
    latest: Arc<Mutex<Option<Advance>>>,
    started: Instant,
}

impl Drop for Work {
    fn drop(&mut self) {
        self.search.cancel();
    }
}

struct Finding {
    /// None if there was nothing better.
    better: Option<Element>,
    gain: Option<Gain>,
}

impl Improve {
    pub fn new(id: String) -> Improve {
        let (battles, stage) = (Tuning::USUAL_BATTLES, Stage::Asking(None));
        Improve {
            id,
            is_a_duel: true,
            men: duel::USUAL_MEN,
            formation: None,
            side: Side::Red,
            battles,
            tries: 0,
            stage,
        }
    }

    /// Its id and its name.
    fn formation<'a>(&self, editor: &'a Editor) -> Option<(&'a str, &'a str)> {
        let all = library::choices(editor.document(), "formation");
        all.iter().find(|(id, _)| Some(*id) == self.formation.as_deref()).or(all.first()).copied()
    }

    fn start(&mut self, editor: &Editor) -> Result<Work> {
        let (mut document, side) =
            (editor.document().clone(), if self.is_a_duel { Side::Red } else { self.side });
        if self.is_a_duel {
            duel::stage(&mut document, editor.scenario(), self.men);
            if let Some((id, _)) = self.formation(editor) {
                document.apply(None, &Setting::new("blue.defend-formation", id))?;
            }
        } else {
            let id = editor
                .scenario()
                .and_then(Element::id)
                .context("There is no scenario with an id to fight.")?;
            duel::keep_scenarios(&mut document, &[id.to_owned()]);
        }
        let mut tuning = Tuning::new(Subject::Tactic(self.id.clone()), side);
        (tuning.battles, tuning.seed) = (self.battles, self.tries);
        self.tries += 1;
        let (search, latest) = (crate::host::progress(), Arc::new(Mutex::new(None)));
        let (searching, shared) = (search.clone(), Arc::clone(&latest));
        let job = Job::sliced(async move |testing| {
            let (seeds, tuner) = (tuning.fresh_seeds(), Tuner::new(&document, tuning).map_err(refusal)?);
            let show = |advance: &Advance| {
                *shared.lock().unwrap_or_else(PoisonError::into_inner) = Some(advance.clone())
            };
            let best = tuner.search(&searching, &show).await;
            searching.cancel();
            let gain = tuner.prove(&best, seeds, testing).await;
            Ok(Finding { gain, better: (best != *tuner.original()).then_some(best) })
        });
        Ok(Work { job: Some(job), search, latest, started: Instant::now() })
    }

    fn form(&mut self, ui: &mut Ui, editor: &Editor) {
        ui.label("The search moves the points, adds or drops routes, and changes their shares and roles. Every officer of one side attacks by this tactic alone.");
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            ui.selectable_value(&mut self.is_a_duel, true, "Two Squads");
            ui.selectable_value(&mut self.is_a_duel, false, "The Scenario");
            ui.add_space(10.0);
            if self.is_a_duel {
                let men = |count| DragValue::new(count).range(1..=duel::MOST_MEN).speed(0.1);
                let [red, blue] = &mut self.men;
                ui.add(men(red)).accessible_name("Men who attack");
                ui.label("attack");
                ui.add(men(blue)).accessible_name("Men who defend");
                ui.label("in the open");
                if let Some((_, name)) = self.formation(editor) {
                    let list = ComboBox::from_id_salt("formation")
                        .width(130.0)
                        .truncate()
                        .selected_text(name)
                        .show_ui(ui, |ui| {
                            for (id, name) in library::choices(editor.document(), "formation") {
                                ui.selectable_value(&mut self.formation, Some(id.to_owned()), name);
                            }
                        });
                    list.response.accessible_name("Defenders' formation");
                }
            } else {
                segments(ui, &mut self.side, &[(Side::Red, "For Red"), (Side::Blue, "For Blue")]);
                ui.add(egui::Label::new(editor.scenario().map_or("There is none.", label_of)).truncate());
            }
        });
        ui.horizontal(|ui| {
            ui.add(DragValue::new(&mut self.battles).range(Tuning::BATTLES).speed(20))
                .accessible_name("Battles");
            ui.label("battles. More find more, and take longer.");
        });
    }

    /// Gives the tactic to keep, or nothing, once the user is done.
    fn ui(&mut self, ui: &mut Ui, editor: &Editor, original: &Element) -> Option<Option<Element>> {
        ui.set_width(BOARD.x);
        match &mut self.stage {
            Stage::Asking(refusal) => {
                let refusal = refusal.clone();
                board(ui, original, original, &[]);
                self.form(ui, editor);
                refusal
                    .into_iter()
                    .for_each(|reason| _ = ui.colored_label(ui.visuals().error_fg_color, reason));
                match choices(ui, &["Start", "Cancel"]) {
                    Some(0) => {
                        self.stage = self
                            .start(editor)
                            .map_or_else(|it| Stage::Asking(Some(it.to_string())), Stage::Working)
                    }
                    Some(_) => return Some(None),
                    None => {}
                }
            }
            Stage::Working(work) => {
                work.ui(ui, original);
                match choices(
                    ui,
                    &[
                        if work.search.is_cancelled() { "Skip the Rest" } else { "Stop with the Best" },
                        "Cancel",
                    ],
                ) {
                    Some(0) if work.search.is_cancelled() => {
                        work.job.iter().for_each(|job| job.progress.cancel())
                    }
                    Some(0) => work.search.cancel(),
                    Some(_) => return Some(None),
                    None => {}
                }
                if let Some(ending) = Job::finish(&mut work.job) {
                    self.stage = ending.map_or_else(|it| Stage::Asking(Some(it.to_string())), Stage::Done);
                }
            }
            Stage::Done(finding) => {
                board(ui, original, finding.better.as_ref().unwrap_or(original), &[]);
                finding.ui(ui);
                let answers: &[&str] = if finding.better.is_some() {
                    &["Keep It", "Try Again", "Discard"]
                } else {
                    &["Close", "Try Again"]
                };
                match choices(ui, answers) {
                    Some(0) => return Some(finding.better.take()),
                    Some(1) => self.stage = Stage::Asking(None),
                    Some(_) => return Some(None),
                    None => {}
                }
            }
        }
        None
    }
}

impl Dialog for Improve {
    fn show(&mut self, context: &Context, editor: &mut Editor, _: &mut Requests) -> bool {
        let Some(original) = library::resolve(editor.document(), "tactic", &self.id).cloned() else {
            return false;
        };
        let title = format!("Improve {}", label_of(&original));
        let Some(answer) = dialog(context, &title, |ui| self.ui(ui, editor, &original)) else {
            // Escape never loses a result.
            return match &self.stage {
                Stage::Asking(_) => false,
                Stage::Working(work) => {
                    work.search.cancel();
                    true
                }
                Stage::Done(finding) => finding.better.is_some(),
            };
        };
        if let Some(Some(better)) = &answer {
            editor.edit("Improve tactic", |edit| {
                Subject::Tactic(self.id.clone()).replace(&mut edit.document, better)
            });
        }
        answer.is_none()
    }
}

impl Work {
    fn ui(&self, ui: &mut Ui, original: &Element) {
        let latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let is_testing = self.search.is_cancelled();
        match &latest {
            Some(advance) => {
                board(ui, original, &advance.best, if is_testing { &[] } else { &advance.tried })
            }
            None => board(ui, original, original, &[]),
        }
        if is_testing {
            let share = self.job.as_ref().map_or(1.0, |job| job.progress.share());
            return progress_bar(ui, "Testing it against the original, on fresh seeds.", share);
        }
        let mut text = match latest.as_ref().map(|advance| advance.phase) {
            None | Some(Phase::Exploring) => "Trying many shapes.",
            Some(Phase::Refining) => "Refining the best.",
            _ => "Choosing among the finalists.",
        }
        .to_owned();
        if let Some(rate) = latest.and_then(|advance| advance.win_rate) {
            text += &format!(" The best so far won {:.0}%.", 100.0 * rate);
        }
        let share = self.search.share();
        if share > 0.0 {
            text +=
                &format!(" {} left.", duration(self.started.elapsed().as_secs_f32() * (1.0 - share) / share));
        }
        progress_bar(ui, &text, share);
    }
}

impl Finding {
    fn ui(&self, ui: &mut Ui) {
        let percent = |share: f64| format!("{:.0}%", 100.0 * share);
        match (&self.better, &self.gain) {
            (None, gain) => {
                ui.strong("It found nothing better.");
                gain.iter().for_each(|gain| {
                    _ = ui.label(format!(
                        "As it is, it wins {} of {} battles.",
                        percent(gain.before.value),
                        gain.seeds
                    ))
                });
            }
            (_, None) => _ = ui.strong("It was stopped before it had been tested on fresh seeds."),
            (_, Some(gain)) => {
                ui.strong(format!(
                    "It wins {} where the original wins {}.",
                    percent(gain.after.value),
                    percent(gain.before.value)
                ));
                let [value, low, high] =
                    [gain.difference.value, gain.difference.low, gain.difference.high].map(|it| 100.0 * it);
                let verdict =
                    if gain.more_than_chance { "more than chance" } else { "which could be chance" };
                ui.label(format!(
                    "That is {value:+.0} points ({low:+.0} to {high:+.0}) on {} fresh seeds, {verdict}.",
                    gain.seeds
                ));
                ui.weak(match value > 0.0 {
                    true => "Those are battles fought. The editor's chance of winning is the Captain's own forecast, by which he picks among his tactics, and may differ.",
                    false => "It tested no better, so discard it, or try again with more battles.",
                });
            }
        }
    }
}
