//! The panel after a game: the result, belief against truth, and what turned the battle.

mod web_page;

use ares_model::Turn;
use ares_trace::Link;
use ares_view::{Drawing, place_of, theme};
use egui::{RichText, Role, ScrollArea, TextStyle, Ui, WidgetInfo, text::LayoutJob};
use egui_plot::{Line, LineStyle, Plot, VLine};

use super::{
    action::Action, controls::buttons, dump_file, links::follow, mission, play::Report, protocol::Request,
    session::Session,
};
use crate::inquiry::widgets::{card, format, unbroken};

/// A turning point is shown from so many turns before it.
const LEAD: u32 = 10;

enum Wish {
    GoTo(Turn),
    Look(Turn, ares_model::Tile),
    Ask(Link),
    Export,
    Replay,
}

pub fn show(session: &mut Session, ui: &mut Ui) {
    let Some(report) = session.report.take() else {
        ui.heading("The battle is over");
        ui.label("It is being fought again, to see what turned it.");
        return;
    };
    let mut wish = None;
    ui.label(RichText::new(report.headline()).size(22.0).strong());
    ui.label(format!("{}.", report.verdict));
    ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
    ScrollArea::vertical()
        .id_salt(report.hash)
        .auto_shrink(false)
        .max_height(ui.available_height() - 56.0)
        .show(ui, |ui| {
            mission::result(ui, &report.scenario, &report.result);
            ui.add_space(4.0);
            wish = turning_points(&report, &mut session.inquiry.drawings, ui);
            if report.debrief.is_some() {
                ui.add_space(4.0);
                ui.strong("Men on the field, and what you believed");
                ui.label(
                    RichText::new("Solid: the truth. Dashed: the enemies you knew of. Click to go there.")
                        .small()
                        .weak(),
                );
                wish = plot(&report, session.fight.moment.turn, ui).map(Wish::GoTo).or(wish.take());
            }
        });
    session.report = Some(report);
    ui.horizontal_wrapped(|ui| {
        buttons(session, ui, &[Action::TakeOver]);
        if ui.button("Export as a web page").clicked() {
            wish = Some(Wish::Export);
        }
        buttons(session, ui, &[Action::Save, Action::StartScreen]);
    });
    match wish {
        Some(Wish::GoTo(turn)) => session.go_to(turn),
        Some(Wish::Look(turn, tile)) => {
            session.go_to(Turn(turn.0.saturating_sub(LEAD)));
            session.stage.take_in(
                &session.fight.scene.ground,
                &[tile.offset(-14, -8), tile.offset(14, 8)].map(place_of),
            );
        }
        Some(Wish::Ask(link)) => {
            follow(session, link);
            // The man's whole story says why he was there, and not only who killed him.
            session.inquiry.focus = None;
        }
        Some(Wish::Export) => {
            session.notice =
                session.report.as_ref().map(|it| export(it, session).map_err(|error| format!("{error:#}")))
        }
        Some(Wish::Replay) => {
            session.report = None;
            session.fight.runner.send(Request::Debrief);
        }
        None => {}
    }
}

fn export(report: &Report, session: &Session) -> anyhow::Result<String> {
    let page = web_page::write(report)?;
    let path = dump_file::write_fresh(
        &session.dump_folder,
        report.scenario.id(),
        report.end,
        "debrief.html",
        |out| out.write_all(page.as_bytes()),
    )?;
    Ok(format!("The debrief is in {}", crate::shell::host::whereabouts(&path)))
}

fn turning_points(report: &Report, drawings: &mut Vec<Drawing>, ui: &mut Ui) -> Option<Wish> {
    let Some(debrief) = &report.debrief else {
        if report.was_stopped {
            ui.label("The replay that finds what turned it was stopped.");
            return ui.button("Replay it now").clicked().then_some(Wish::Replay);
        }
        ui.label("What turned it is not known: the game was begun under other rules or with other eyes, and does not replay.");
        return None;
    };
    ui.label(RichText::new(report.question()).heading().strong());
    ui.weak(if debrief.points.is_empty() {
        "No loss or objective stands out."
    } else {
        "Click one to see that moment, and Space to watch it."
    });
    let mut wish = None;
    for point in &debrief.points {
        let mut text = LayoutJob::default();
        let heading = format!("{}  {}\n", point.turn.clock(), point.cause.heading());
        text.append(&heading, 0.0, format(ui, TextStyle::Body, ui.visuals().warn_fg_color));
        text.append(&unbroken(&point.text), 0.0, format(ui, TextStyle::Body, ui.visuals().text_color()));
        let response = card(ui, text);
        if response.hovered() {
            drawings.push(Drawing::Ring {
                place: place_of(point.tile),
                radius: 4.0,
                colour: theme::SELECTION,
            });
        }
        if response.clicked() {
            wish = Some(Wish::Look(point.turn, point.tile));
        }
        if let Some(link) = point.link.filter(|_| {
            ui.link(RichText::new(format!("Ask why they were there, at {}", point.turn.clock())).small())
                .clicked()
        }) {
            wish = Some(Wish::Ask(link));
        }
    }
    wish
}

/// Gives the turn that was clicked.
fn plot(report: &Report, now: Turn, ui: &mut Ui) -> Option<Turn> {
    let (strengths, visuals) = (report.strengths(), ui.visuals().clone());
    let plot = Plot::new("belief").height(170.0).include_y(0.0);
    let plot = plot.x_axis_formatter(|mark, _| Turn(mark.value as u32).clock()).show_x(false).show_y(false);
    let shown = plot
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show(ui, |plot| {
            for (number, name) in Report::LINES.into_iter().enumerate() {
                let points: Vec<[f64; 2]> =
                    strengths.iter().map(|(turn, men)| [turn.0.into(), men[number].into()]).collect();
                let colour = theme::side_text_colour(
                    if number == 0 { report.side } else { report.side.enemy() },
                    &visuals,
                );
                let style = if number == 2 { LineStyle::dashed_dense() } else { LineStyle::Solid };
                plot.line(Line::new(name, points).allow_band(false).color(colour).width(2.0).style(style));
            }
            plot.vline(VLine::new("", now.0).color(theme::SELECTION));
            plot.pointer_coordinate()
        });
    shown
        .response
        .widget_info(|| WidgetInfo::labeled(Role::Image, true, "True and believed strengths over time"));
    shown.inner.filter(|_| shown.response.clicked()).map(|point| Turn(point.x.max(0.0) as u32))
}
