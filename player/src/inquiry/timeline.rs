//! The strip under the view: every turn from left to right, with the strengths and the marks.

use std::collections::BTreeMap;

use ares_model::Turn;
use ares_trace::{Mark, MarkKind};
use ares_view::theme;
use egui::{
    Align2, Color32, CursorIcon, FontId, Painter, Pos2, Rect, RichText, Role, Sense, Shape, Ui, WidgetInfo,
    pos2, remap, vec2,
};

use super::{Findings, Wish, plot};

const LANE: f32 = 12.0;
const RULER: f32 = 14.0;
/// Marks of one lane that are nearer than this share a glyph.
const SLOT: f32 = 7.0;

const KINDS: [(MarkKind, &str); 4] = [
    (MarkKind::FirstContact, "first contact"),
    (MarkKind::Retreat, "retreat"),
    (MarkKind::OfficerKilled, "officer killed"),
    (MarkKind::Promotion, "promotion"),
];

#[derive(Default)]
pub struct Timeline {
    /// During a drag: the last turn of the strip, which must not move under the pointer, and the turn asked for.
    held: Option<(Turn, Turn)>,
}

/// Turns along a strip of the screen.
#[derive(Clone, Copy)]
struct Scale {
    rect: Rect,
    last: Turn,
}

impl Scale {
    fn x(self, turn: f64) -> f32 {
        remap(turn as f32, 0.0..=self.last.0 as f32, self.rect.x_range())
    }

    fn turn(self, x: f32) -> Turn {
        Turn(remap(x, self.rect.x_range(), 0.0..=self.last.0 as f32).round() as u32).min(self.last)
    }
}

impl Timeline {
    /// Without `tells_truth` it is bare, and only moves through time.
    pub fn show(&mut self, ui: &mut Ui, findings: &Findings, tells_truth: bool) -> Option<Wish> {
        let size = vec2(ui.available_width(), 3.0 * LANE + RULER);
        let (whole, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::slider(true, findings.turn.0.into(), "Timeline"));
        let rect = Rect::from_min_max(whole.min + vec2(6.0, 0.0), whole.max - vec2(6.0, RULER));
        let scale = Scale { rect, last: self.held.map_or_else(|| last_turn(findings), |(last, _)| last) };
        let (painter, visuals) = (ui.painter_at(whole), ui.visuals().clone());

        let fought = [findings.earliest, findings.branch().reached()].map(|turn| scale.x(turn.0.into()));
        painter.rect_filled(rect, 3.0, visuals.extreme_bg_color.gamma_multiply(0.45));
        painter.rect_filled(rect.with_min_x(fought[0]).with_max_x(fought[1]), 3.0, visuals.extreme_bg_color);
        ruler(&painter, scale, visuals.weak_text_color());
        if tells_truth {
            strengths(&painter, scale, findings, &visuals);
        }
        if let Some(fork) = findings.branch().fork() {
            let ends = [rect.top(), rect.bottom()].map(|y| pos2(scale.x(fork.0.into()), y));
            painter.extend(Shape::dashed_line(&ends, (1.0, visuals.text_color()), 3.0, 2.0));
        }

        let pointed = response.hover_pos().or(response.interact_pointer_pos()).map(|at| scale.turn(at.x));
        let asked = pointed.filter(|_| response.dragged() || response.clicked());
        let before = self.held.map(|(_, turn)| turn);
        self.held = asked.filter(|_| response.dragged()).map(|turn| (scale.last, turn));
        if let Some(turn) = pointed.filter(|_| asked.is_none()) {
            cursor(&painter, scale, turn, visuals.widgets.hovered.bg_fill, visuals.strong_text_color());
        }
        cursor(&painter, scale, asked.unwrap_or(findings.turn), theme::SELECTION, theme::INK);
        let followed = tells_truth.then(|| marks(ui, &painter, scale, findings)).flatten();
        followed.or(asked.filter(|_| asked != before).map(Wish::GoTo))
    }

    /// What each glyph means.
    pub fn legend(ui: &mut Ui) {
        for (kind, name) in KINDS {
            let (rect, _) = ui.allocate_exact_size(vec2(8.0, LANE), Sense::hover());
            glyph(ui.painter(), kind, rect.right_center(), ui.visuals().text_color());
            ui.label(RichText::new(name).small().weak());
        }
    }
}

/// A battle that is not over has room to grow, which is added in steps so that the strip seldom changes its scale.
fn last_turn(findings: &Findings) -> Turn {
    const LEAST_ROOM: u32 = 500;
    let ends = findings.branches.iter().map(|branch| match branch.outcome() {
        Some(_) => branch.reached(),
        None => Turn(LEAST_ROOM.saturating_mul((branch.reached().0 / LEAST_ROOM + 1).next_power_of_two()))
            .min(findings.scenario.turn_limit().max(branch.reached())),
    });
    ends.fold(Turn(1), Turn::max)
}

fn ruler(painter: &Painter, scale: Scale, colour: Color32) {
    let step = plot::round_step(scale.last.0.into(), (scale.rect.width() / 70.0).max(1.0).into());
    for turn in (0..=scale.last.0).step_by(step as usize) {
        let foot = pos2(scale.x(turn.into()), scale.rect.bottom());
        painter.vline(foot.x, foot.y..=foot.y + 4.0, (1.0, colour));
        if foot.x < scale.rect.right() - 30.0 {
            painter.text(foot + vec2(3.0, 1.0), Align2::LEFT_TOP, turn, FontId::proportional(10.0), colour);
        }
    }
}

fn strengths(painter: &Painter, scale: Scale, findings: &Findings, visuals: &egui::Visuals) {
    let most = findings.branch().strengths().first().map_or(1, |(_, alive)| alive[0].max(alive[1]).max(1));
    let heights = scale.rect.bottom() - 1.0..=scale.rect.top() + 2.0;
    for side in findings.scenario.armies().iter().map(|army| army.side) {
        let point = |[turn, men]: [f64; 2]| {
            pos2(scale.x(turn), remap(men as f32, 0.0..=most as f32, heights.clone()))
        };
        let mut points: Vec<Pos2> = plot::steps(findings.branch(), side).into_iter().map(point).collect();
        points.dedup_by(|a, b| a.distance_sq(*b) < 4.0);
        painter.line(points, (1.2, theme::side_colour(side).gamma_multiply(0.55)));
    }
}

/// A line at a turn, with its number on a tab below.
fn cursor(painter: &Painter, scale: Scale, turn: Turn, fill: Color32, ink: Color32) {
    let foot = pos2(scale.x(turn.0.into()), scale.rect.bottom());
    painter.vline(foot.x, scale.rect.y_range(), (2.0, fill));
    let number = painter.layout_no_wrap(turn.to_string(), FontId::proportional(11.0), ink);
    let (size, room) = (vec2(number.size().x + 10.0, RULER), painter.clip_rect());
    let left = (foot.x - size.x / 2.0).min(room.right() - size.x).max(room.left());
    let tab = Rect::from_min_size(pos2(left, foot.y), size);
    painter.rect_filled(tab, 3.0, fill);
    painter.galley(tab.center() - number.size() / 2.0, number, ink);
}

fn marks(ui: &Ui, painter: &Painter, scale: Scale, findings: &Findings) -> Option<Wish> {
    const MOST_NAMED: usize = 6;
    let mut slots: BTreeMap<(u8, i32), Vec<&Mark>> = BTreeMap::new();
    for mark in findings.branch().marks() {
        let lane = match mark.kind {
            MarkKind::OfficerKilled => 1,
            MarkKind::Promotion => 2,
            _ => 0,
        };
        slots.entry((lane, (scale.x(mark.event.turn().0.into()) / SLOT) as i32)).or_default().push(mark);
    }
    let describe = |mark: &Mark| {
        let kind = KINDS.iter().find(|(kind, _)| *kind == mark.kind).map_or("", |(_, name)| name);
        format!("{kind}: {}, turn {}", findings.scenario.unit(mark.event.unit()).label(), mark.event.turn())
    };
    let mut wish = None;
    for (slot, marks) in slots {
        let (first, top) = (marks[0], scale.rect.top());
        let at = pos2(scale.x(first.event.turn().0.into()), top + (f32::from(slot.0) + 0.5) * LANE);
        let response =
            ui.interact(Rect::from_center_size(at, vec2(9.0, LANE)), ui.id().with(slot), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Link, true, describe(first)));
        let colour = match first.kind {
            _ if response.hovered() => ui.visuals().strong_text_color(),
            MarkKind::FirstContact => ui.visuals().text_color(),
            _ => theme::side_text_colour(findings.scenario.unit(first.event.unit()).side, ui.visuals()),
        };
        glyph(painter, first.kind, at, colour);
        let response = response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui(|ui| {
            marks.iter().take(MOST_NAMED).for_each(|mark| _ = ui.label(describe(mark)));
            if marks.len() > MOST_NAMED {
                ui.weak(format!("and {} more", marks.len() - MOST_NAMED));
            }
        });
        if response.clicked() {
            wish = Some(Wish::Follow(first.event));
        }
    }
    wish
}

fn glyph(painter: &Painter, kind: MarkKind, at: Pos2, colour: Color32) {
    let points = |corners: &[(f32, f32)]| corners.iter().map(|&(x, y)| at + vec2(x, y)).collect::<Vec<_>>();
    let solid = |corners| Shape::convex_polygon(points(corners), colour, egui::Stroke::NONE);
    let line = |corners| Shape::line(points(corners), (1.7, colour));
    painter.extend(match kind {
        MarkKind::Retreat => vec![solid(&[(-4.5, 0.0), (3.5, -4.5), (3.5, 4.5)])],
        MarkKind::OfficerKilled => vec![line(&[(-3.2, -3.2), (3.2, 3.2)]), line(&[(-3.2, 3.2), (3.2, -3.2)])],
        MarkKind::Promotion => vec![line(&[(-3.8, 2.5), (0.0, -2.0), (3.8, 2.5)])],
        _ => vec![solid(&[(0.0, -5.0), (5.0, 0.0), (0.0, 5.0), (-5.0, 0.0)])],
    });
}
