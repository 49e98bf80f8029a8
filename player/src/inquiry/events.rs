//! The Events page: what happened around the present turn, filtered.

use ares_model::{Turn, UnitId};
use ares_trace::{Deed, Pattern, Who};
use ares_view::theme;
use egui::{Align, ScrollArea, Sense, TextStyle, Ui, style::ScrollAnimation, text::LayoutJob, vec2};

use super::{findings::Findings, widgets, wish::Wish};

pub struct EventsPage {
    pub pattern: Pattern,
    /// The turn, and the count of events, at which the list was last scrolled to the present.
    scrolled: Option<(Turn, usize)>,
}

impl Default for EventsPage {
    fn default() -> EventsPage {
        EventsPage { pattern: Pattern { who: Who::Anyone, deed: Deed::ChangesPlan }, scrolled: None }
    }
}

impl EventsPage {
    pub fn show(&mut self, ui: &mut Ui, findings: &Findings, selected: Option<UnitId>) -> Option<Wish> {
        ui.heading("Events");
        widgets::pick_pattern(ui, &mut self.pattern, selected, &findings.scenario);
        let listing = findings.listing.as_ref()?;
        let (events, [earlier, later]) = (&listing.events, listing.left_out);
        let total = earlier + events.len() + later;
        ui.weak(match listing.is_complete {
            true => format!("{total} in the {} turns that have been fought.", findings.branch().reached()),
            false => {
                format!("{total} in the turns that are in memory. Go to another turn to list its events.")
            }
        });

        let mut wish = None;
        let has_moved = self.scrolled.replace((findings.turn, total)) != Some((findings.turn, total));
        let now = events.partition_point(|(id, _)| id.turn() <= findings.turn);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            if earlier > 0 && ui.link(format!("{earlier} earlier")).clicked() {
                wish = events.front().map(|(id, _)| Wish::GoTo(Turn(id.turn().0 - 1)));
            }
            for index in 0..=events.len() {
                if index == now {
                    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 2.0), Sense::hover());
                    ui.painter().rect_filled(rect, 1.0, theme::SELECTION);
                    if has_moved {
                        ui.scroll_to_rect_animation(rect, Some(Align::Center), ScrollAnimation::none());
                    }
                }
                let Some((id, sentence)) = events.get(index) else { break };
                let (mut text, visuals) = (LayoutJob::default(), ui.visuals());
                let [turn, plain] = [visuals.weak_text_color(), visuals.text_color()]
                    .map(|colour| widgets::format(ui, TextStyle::Body, colour));
                text.append(&format!("{}  ", widgets::stamp(id.turn(), &findings.scenario)), 0.0, turn);
                widgets::append(&mut text, sentence, &plain, &findings.scenario, ui);
                if widgets::card(ui, text).clicked() {
                    wish = Some(Wish::Follow(*id));
                }
            }
            if later > 0 && ui.link(format!("{later} later")).clicked() {
                wish = events.back().map(|(id, _)| Wish::GoTo(id.turn()));
            }
        });
        wish
    }
}
