//! "What do you advise?": the AI's plan, to accept or to change.

use ares_command::Instruction;
use ares_model::{Rank, Wording};
use egui::{Align2, Grid, ScrollArea, Ui, Window, vec2};

use crate::{
    shell::widgets::go_button,
    window::{
        play::{Draft, errand},
        session::Session,
    },
};

pub fn show(session: &mut Session, ui: &Ui) {
    let Some((game, post)) = session.game.as_mut().zip(session.fight.post.as_ref()) else { return };
    let Some(advice) = post.advice.as_ref().filter(|_| game.wants_advice) else { return };
    let (words, viewport) = (session.fight.scenario.wording(), session.stage.viewport);
    let (mut is_open, mut instruction) = (true, None);
    let window =
        Window::new("Advice").open(&mut is_open).resizable(false).collapsible(false).constrain_to(viewport);
    window.pivot(Align2::CENTER_BOTTOM).default_pos(viewport.center_bottom() - vec2(0.0, 8.0)).default_width(470.0).show(ui.ctx(), |ui| {
        ui.set_width(470.0);
        if advice.orders.is_empty() {
            ui.label("I would give no new orders now. Let the clock run, and ask again when something has changed.");
            return;
        }
        let is_a_verb = post.rank == Rank::General || advice.plan.contains(' ');
        ui.strong(if is_a_verb { format!("I would {}. The green arrows show it.", advice.plan) } else { "I would give these orders. The green arrows show them.".to_owned() });
        ScrollArea::vertical().max_height(150.0).show(ui, |ui| {
            Grid::new("advice").num_columns(3).max_col_width(260.0).show(ui, |ui| {
                for (proposal, row) in advice.orders.iter().filter_map(|it| Some((it, post.row(it.to)?))) {
                    let order = &proposal.order;
                    let start = (order.not_before > session.fight.moment.turn).then(|| format!(", starting at {}", order.not_before.clock()));
                    ui.label(&row.name);
                    ui.label(Wording::at_the_start(&errand(order.kind, order.tile, words)) + &start.unwrap_or_default());
                    if ui.small_button("Change").on_hover_text("Give him this order, for a place of your own choosing").clicked() {
                        (game.selected, game.draft) = (vec![row.troop], Draft::of(order));
                    }
                    ui.end_row();
                }
            });
        });
        if ui.add(go_button("Accept")).clicked() {
            instruction = Some(Instruction::Follow(advice.clone()));
        }
    });
    game.wants_advice &= is_open && instruction.is_none();
    if let Some(instruction) = instruction {
        session.notice = Some(Ok("The orders are written. Space runs the clock.".to_owned()));
        session.fight.instruct(post.man, instruction);
    }
}
