//! The order of battle: what the player last heard of each of his troops.

use ares_model::{Side, Turn, Wording};
use ares_view::{place_of, theme};
use egui::{
    Align, Button, Frame, Label, Layout, Response, RichText, Role, ScrollArea, Sense, Ui, UiBuilder,
    WidgetInfo,
};

use super::colour;
use crate::window::{
    mission::in_colour,
    play::{Condition, Row},
    session::Session,
    strength,
};

pub fn show(session: &mut Session, ui: &mut Ui) {
    let Some((game, post)) = session.game.as_mut().zip(session.fight.post.as_ref()) else { return };
    ui.add(Label::new(in_colour(ui, Some(post.side), &post.name).heading()).wrap());
    post.orders.iter().for_each(|orders| _ = ui.label(format!("Your orders: {orders}.")));
    match post.condition {
        Condition::YetToArrive => _ = ui.label("You have yet to arrive."),
        Condition::Fallen => {
            ui.colored_label(
                ui.visuals().warn_fg_color,
                "You have fallen. If one of your men takes over, you go on as him.",
            );
            if ui.button("See the end").clicked() {
                return session.go_to(Turn(u32::MAX));
            }
        }
        Condition::Present => {}
    }
    let troops = || post.rows.iter().filter(|row| !row.is_own && row.men > 0);
    ui.horizontal(|ui| {
        ui.strong(if post.rows.is_empty() { "You command nobody." } else { "Order of battle" });
        if troops().count() > 1
            && ui
                .with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.add(Button::new("Select all").small())
                })
                .inner
                .clicked()
        {
            game.selected = troops().map(|row| row.troop).collect();
        }
    });
    ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        for row in &post.rows {
            let response = card(ui, row, post.side, game.selected.contains(&row.troop));
            if response.hovered() {
                game.pointed = Some(row.tile);
            }
            if response.double_clicked() {
                session.stage.look_at(place_of(row.tile));
            } else if response.clicked() {
                game.select(row.troop, ui.input(|input| input.modifiers.shift || input.modifiers.command));
            }
        }
        if !post.expected.is_empty() {
            ui.weak(format!("Yet to report: {}.", post.expected.join(", ")));
        }
    });
}

fn card(ui: &mut Ui, row: &Row, side: Side, is_selected: bool) -> Response {
    let shown = ui.scope_builder(UiBuilder::new().id_salt(row.troop).sense(Sense::click()), |ui| {
        let fill = ui.style().interact(&ui.response()).weak_bg_fill.gamma_multiply(0.55);
        let rim = if is_selected { theme::SELECTION } else { egui::Color32::TRANSPARENT };
        Frame::NONE
            .fill(fill)
            .stroke((1.5, rim))
            .corner_radius(5)
            .inner_margin(egui::Margin::symmetric(7, 4))
            .show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.style_mut().interaction.selectable_labels = false;
                (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (2.0, 15.0);
                let is_one_man = row.is_own && row.establishment == 1;
                egui::Sides::new().shrink_left().truncate().show(
                    ui,
                    |ui| ui.label(in_colour(ui, Some(side), &row.name).strong()),
                    |ui| (!is_one_man).then(|| ui.label(row.strength())),
                );
                if !is_one_man {
                    strength::bar(ui, row.men as f32 / row.establishment as f32, theme::side_colour(side));
                }
                ui.label(RichText::new(&row.whereabouts).small().weak());
                if is_one_man && !row.is_ordered {
                    return;
                }
                if !row.task.is_empty() && row.men > 0 {
                    ui.label(Wording::at_the_start(&row.task));
                }
                ui.label(RichText::new(Wording::at_the_start(&row.status.0)).color(colour(row.status.1, ui)));
            });
    });
    shown.response.widget_info(|| {
        WidgetInfo::selected(Role::Button, true, is_selected, format!("Select {}", row.name))
    });
    shown.response
}
