//! The Why page: a story, each step of it a link.

use ares_command::Method;
use ares_model::{Scenario, Side};
use ares_trace::{Link, Sentence, Step, Story, Weighing};
use ares_view::{Drawing, place_of, theme};
use egui::{
    Align2, Color32, Rect, Response, RichText, Role, ScrollArea, Sense, TextStyle, Ui, WidgetInfo, pos2,
    text::LayoutJob, vec2,
};

use super::{board::Board, findings::Findings, widgets, wish::Wish};

#[derive(Default)]
pub struct StoryPage {
    /// The option of a decision that was clicked, and so stays drawn.
    pinned: Option<(Link, usize)>,
    /// The option that was pointed at in the last frame.
    pointed: Option<usize>,
}

impl StoryPage {
    pub fn show(&mut self, ui: &mut Ui, findings: &Findings, drawings: &mut Vec<Drawing>) -> Option<Wish> {
        let Some(story) = &findings.story else {
            ui.heading("Why?");
            ui.label(
                "Click a soldier to learn what he is doing, on whose order, what that officer weighed, and who \
                 first saw the enemy.",
            );
            ui.label("Or click a mark on the timeline, such as a retreat.");
            return None;
        };
        let (scenario, mut wish) = (&*findings.scenario, None);
        ui.label(text(ui, &story.title, TextStyle::Heading, ui.visuals().strong_text_color(), scenario));
        // Each unit's and each event's story starts from the top.
        let subject = (story.unit, story.steps().next().and_then(|step| step.link));
        ScrollArea::vertical().id_salt(subject).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            let mut gist = text(ui, &story.gist, TextStyle::Body, ui.visuals().strong_text_color(), scenario);
            gist.sections.iter_mut().for_each(|section| section.format.font_id.size = 15.0);
            ui.label(gist);
            for chapter in &story.chapters {
                ui.add_space(7.0);
                ui.label(text(
                    ui,
                    &chapter.heading,
                    TextStyle::Body,
                    ui.visuals().strong_text_color(),
                    scenario,
                ));
                for step in &chapter.steps {
                    wish = self.step(ui, step, story, findings, drawings).or(wish.take());
                }
            }
        });
        wish
    }

    fn step(
        &mut self,
        ui: &mut Ui,
        step: &Step,
        story: &Story,
        findings: &Findings,
        drawings: &mut Vec<Drawing>,
    ) -> Option<Wish> {
        let scenario = &*findings.scenario;
        let words = text(ui, &step.text, TextStyle::Body, ui.visuals().text_color(), scenario);
        let response = if step.link.is_some() { widgets::card(ui, words) } else { ui.label(words) };
        let is_present = step.link.is_some_and(|link| (link.unit(), link.turn()) == (story.unit, story.turn));
        if let Some(place) = step.place.filter(|_| response.hovered() || is_present) {
            drawings.push(Drawing::Ring { place: place_of(place), radius: 1.5, colour: theme::SELECTION });
            if let Some(him) = findings.place.filter(|_| is_present && step.weighing.is_none()) {
                let (points, stroke) = (vec![place_of(him), place_of(place)], (2.5, theme::SELECTION).into());
                drawings.push(Drawing::Line { points, stroke });
            }
        }
        let link = step.link?;
        if let Some(weighing) = &step.weighing {
            let side = scenario.unit(link.unit()).side;
            let pinned = self.pinned.filter(|(decision, _)| *decision == link).map(|(_, option)| option);
            let picked = self.pointed.or(pinned).filter(|&option| option < weighing.options.len());
            let shown = picked.unwrap_or(weighing.chosen);
            // An old decision's routes start where the men no longer are, so they show only when asked for.
            let mut is_drawn = picked.is_some() || is_present || response.hovered();

            ui.label(widgets::unbroken(&weighing.outlook));
            self.options(ui, weighing, link, side);
            let prospect = &weighing.options[shown].1;
            if let Method::Search { pieces, operation, .. } = &weighing.method {
                let board = Board { start: pieces, line: &prospect.line, side, ground: scenario.ground() };
                let (plies, is_pointed_at) = board.show(ui);
                // The map shows an operation already, and the lines of the game would bury it.
                let is_asked_for = picked.is_some() || is_pointed_at || response.hovered();
                let has_posts = operation
                    .as_ref()
                    .is_some_and(|it| it.assignments.iter().any(|part| part.frontage > 0.0));
                is_drawn = is_asked_for || !has_posts && (is_drawn || link.unit() == story.unit);
                drawings.extend(is_drawn.then(|| board.drawings(plies)).into_iter().flatten());
            } else if is_drawn {
                drawings.extend(prospect.routes.iter().map(|route| Drawing::Arrow {
                    points: route.iter().copied().map(place_of).collect(),
                    colour: theme::side_colour(side),
                }));
            }
            if !weighing.verdict.is_empty() {
                ui.label(&weighing.verdict);
            }
        }
        response.clicked().then_some(Wish::Follow(link))
    }

    /// A table in which each row has its score as a bar behind it.
    fn options(&mut self, ui: &mut Ui, weighing: &Weighing, decision: Link, side: Side) {
        let scores = weighing.options.iter().map(|(option, _)| option.score);
        let (low, high) = match weighing.method {
            Method::Odds { .. } => (0.0, 1.0),
            _ => (scores.clone().fold(0.0, f32::min), scores.fold(0.0, f32::max)),
        };
        let before = self.pointed.take();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let headings: Vec<String> = weighing.columns().iter().map(|&heading| heading.into()).collect();
            let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
            cells(ui, rect, &headings, TextStyle::Small, ui.visuals().weak_text_color());
            for (index, (option, _)) in weighing.options.iter().enumerate() {
                let is_pinned = self.pinned == Some((decision, index));
                let share = (option.score - low) / (high - low).max(f32::EPSILON);
                let response = row(ui, weighing, index, share, side, is_pinned);
                if response.hovered() {
                    self.pointed = Some(index);
                }
                if response.clicked() {
                    self.pinned = (!is_pinned).then_some((decision, index));
                }
            }
        });
        let has_ring = matches!(weighing.method, Method::Odds { .. });
        let ring = if has_ring { " The yellow ring is where he believed the enemy to be." } else { "" };
        let hint = format!("Point at an option to draw it; click to keep it drawn.{ring}");
        ui.label(RichText::new(hint).small().weak());
        if self.pointed != before {
            ui.ctx().request_repaint();
        }
    }
}

fn text(ui: &Ui, sentence: &Sentence, style: TextStyle, colour: Color32, scenario: &Scenario) -> LayoutJob {
    let mut job = LayoutJob::default();
    widgets::append(&mut job, sentence, &widgets::format(ui, style, colour), scenario, ui);
    job
}

fn row(ui: &mut Ui, weighing: &Weighing, option: usize, share: f32, side: Side, is_pinned: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::click());
    let (words, is_chosen, visuals) = (weighing.row(option), option == weighing.chosen, ui.visuals());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, words.join(", ")));
    let rect = rect.shrink2(vec2(0.0, 1.0));
    ui.painter().rect_filled(rect, 3.0, visuals.extreme_bg_color);
    let bar = Rect::from_min_size(rect.min, vec2(rect.width() * share.clamp(0.0, 1.0), rect.height()));
    ui.painter().rect_filled(
        bar,
        3.0,
        theme::side_colour(side).gamma_multiply(if is_chosen { 0.5 } else { 0.18 }),
    );
    if response.hovered() || is_pinned {
        ui.painter().rect_stroke(rect, 3.0, (1.5, theme::SELECTION), egui::StrokeKind::Inside);
    }
    let colour = if is_chosen { visuals.strong_text_color() } else { visuals.text_color() };
    if is_chosen {
        let tick = [vec2(4.0, 0.0), vec2(7.0, 3.0), vec2(12.0, -4.0)].map(|by| rect.left_center() + by);
        ui.painter().line(tick.into(), (1.8, colour));
    }
    cells(ui, rect, &words, TextStyle::Body, colour);
    response
}

/// The first cell on the left, and the others in columns from the right.
fn cells(ui: &Ui, rect: Rect, words: &[String], style: TextStyle, colour: Color32) {
    const COLUMN: f32 = 60.0;
    let font = style.resolve(ui.style());
    let mut right = rect.right() - 6.0;
    for cell in words[1..].iter().rev() {
        ui.painter().text(pos2(right, rect.center().y), Align2::RIGHT_CENTER, cell, font.clone(), colour);
        right -= COLUMN;
    }
    let room = ui.painter().with_clip_rect(rect.with_max_x(right + 20.0));
    room.text(rect.left_center() + vec2(16.0, 0.0), Align2::LEFT_CENTER, &words[0], font, colour);
}
