//! The strip under the view: every turn from left to right, with the strengths and the marks.

use ares_model::{Scenario, Turn};
use ares_view::theme;
use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Response, Sense, Shape, Ui, WidgetInfo, pos2, remap, vec2,
};

use super::{findings::Findings, marks, plot, scale::Scale, widgets, wish::Wish};

const RULER: f32 = 14.0;

#[derive(Default)]
pub struct Timeline {
    /// The first and the last turn on the strip, while it is zoomed in.
    zoom: Option<[f32; 2]>,
    /// The present turn of the last frame. The strip moves along only when that changes.
    turn: Turn,
    /// During a drag: the ends of the strip, which must not move under the pointer, and the turn asked for.
    held: Option<([f32; 2], Turn)>,
}

impl Timeline {
    /// Without `tells_truth` it is bare, and only moves through time.
    pub fn show(&mut self, ui: &mut Ui, findings: &Findings, tells_truth: bool) -> Option<Wish> {
        let size = vec2(ui.available_width(), marks::HEIGHT + RULER);
        let (whole, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::slider(true, findings.turn.0.into(), "Timeline"));
        let rect = Rect::from_min_max(whole.min + vec2(6.0, 0.0), whole.max - vec2(6.0, RULER));
        if !rect.is_positive() {
            return None;
        }
        let scale = self.scale(rect, &response, findings.turn, last_turn(findings, tells_truth));
        let (painter, visuals) = (ui.painter_at(whole), ui.visuals().clone());

        let reached = if tells_truth { findings.branch().reached() } else { findings.turn };
        let fought = [findings.earliest, reached].map(|turn| scale.x(turn.0.into()));
        painter.rect_filled(rect, 3.0, visuals.extreme_bg_color.gamma_multiply(0.45));
        painter.rect_filled(rect.with_min_x(fought[0]).with_max_x(fought[1]), 3.0, visuals.extreme_bg_color);
        ruler(&painter, scale, &findings.scenario, visuals.weak_text_color());
        if tells_truth {
            strengths(&painter, scale, findings);
        }
        if let Some(fork) = findings.branch().fork() {
            let ends = [rect.top(), rect.bottom()].map(|y| pos2(scale.x(fork.0.into()), y));
            painter.extend(Shape::dashed_line(&ends, (1.0, visuals.text_color()), 3.0, 2.0));
        }

        let pointed = response
            .hover_pos()
            .or(response.interact_pointer_pos())
            .map(|at| Turn(scale.turn(at.x).round() as u32));
        let asked = pointed.filter(|_| response.dragged() || response.clicked());
        let before = self.held.map(|(_, turn)| turn);
        self.held = asked.filter(|_| response.dragged()).map(|turn| (scale.ends, turn));
        if let Some(turn) = pointed.filter(|_| asked.is_none()) {
            cursor(
                &painter,
                scale,
                turn,
                &findings.scenario,
                visuals.widgets.hovered.bg_fill,
                visuals.strong_text_color(),
            );
        }
        cursor(
            &painter,
            scale,
            asked.unwrap_or(findings.turn),
            &findings.scenario,
            theme::SELECTION,
            theme::INK,
        );
        let followed = tells_truth.then(|| marks::show(ui, &painter, scale, findings)).flatten();
        followed.or(asked.filter(|_| asked != before).map(Wish::GoTo))
    }

    /// Zooms by the wheel, and keeps the present turn in view.
    fn scale(&mut self, rect: Rect, response: &Response, now: Turn, last: Turn) -> Scale {
        const FEWEST_TURNS: f32 = 40.0;
        let has_moved = std::mem::replace(&mut self.turn, now) != now;
        if let Some((ends, _)) = self.held {
            return Scale { rect, ends };
        }
        let (all, now) = (last.0 as f32, now.0 as f32);
        let ends @ [mut first, last] = self.zoom.unwrap_or([0.0, all]);
        let mut span = last - first;
        if let Some(pointer) = response.ctx.pointer_hover_pos().filter(|_| response.contains_pointer()) {
            let (wheel, pinch) =
                response.ctx.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
            let under = Scale { rect, ends }.turn(pointer.x);
            let zoomed = (span / pinch / (wheel.y / 200.0).exp()).max(FEWEST_TURNS).min(all);
            first = under - (under - first) * zoomed / span - wheel.x * zoomed / rect.width();
            span = zoomed;
        }
        if has_moved && !(first..=first + span).contains(&now) {
            first = now - span / 2.0;
        }
        first = first.min(all - span).max(0.0);
        self.zoom = (span < all).then_some([first, first + span]);
        Scale { rect, ends: self.zoom.unwrap_or([0.0, all]) }
    }
}

/// A battle that is not over has room to grow, which is added in steps so that the strip seldom changes its scale.
/// A believer does not know when it will end.
fn last_turn(findings: &Findings, tells_truth: bool) -> Turn {
    const LEAST_ROOM: u32 = 500;
    let with_room = |reached: Turn| {
        Turn(LEAST_ROOM.saturating_mul((reached.0 / LEAST_ROOM + 1).next_power_of_two()))
            .min(findings.scenario.turn_limit().max(reached))
    };
    if !tells_truth {
        return with_room(findings.turn).max(Turn(1));
    }
    let ends = findings.branches.iter().map(|branch| match branch.outcome() {
        Some(_) => branch.reached(),
        None => with_room(branch.reached()),
    });
    ends.fold(Turn(1), Turn::max)
}

fn ruler(painter: &Painter, scale: Scale, scenario: &Scenario, colour: Color32) {
    let [first, last] = scale.ends;
    let step =
        plot::time_step((last - first).into(), (scale.rect.width() / 70.0).max(1.0).into(), scenario) as u32;
    for turn in ((first as u32).next_multiple_of(step)..=last as u32).step_by(step as usize) {
        let foot = pos2(scale.x(turn.into()), scale.rect.bottom());
        painter.vline(foot.x, foot.y..=foot.y + 4.0, (1.0, colour));
        if foot.x < scale.rect.right() - 30.0 {
            painter.text(
                foot + vec2(3.0, 1.0),
                Align2::LEFT_TOP,
                widgets::stamp(Turn(turn), scenario),
                FontId::proportional(10.0),
                colour,
            );
        }
    }
}

fn strengths(painter: &Painter, scale: Scale, findings: &Findings) {
    let most = findings.branch().strengths().first().map_or(1, |(_, alive)| alive[0].max(alive[1]).max(1));
    let heights = scale.rect.bottom() - 1.0..=scale.rect.top() + 2.0;
    for side in findings.scenario.armies().iter().map(|army| army.side) {
        let point = |[turn, men]: [f64; 2]| {
            pos2(scale.x(turn), remap(men as f32, 0.0..=most as f32, heights.clone()))
        };
        let mut points: Vec<Pos2> = plot::steps(findings.branch(), side).into_iter().map(point).collect();
        points.dedup_by(|a, b| a.distance_sq(*b) < 4.0);
        painter.line(points, (1.6, theme::side_colour(side).gamma_multiply(0.8)));
    }
}

/// A line at a turn, with its number on a tab below.
fn cursor(painter: &Painter, scale: Scale, turn: Turn, scenario: &Scenario, fill: Color32, ink: Color32) {
    let foot = pos2(scale.x(turn.0.into()), scale.rect.bottom());
    if !scale.rect.expand(1.0).contains(foot) {
        return;
    }
    painter.vline(foot.x, scale.rect.y_range(), (2.0, fill));
    let number = painter.layout_no_wrap(widgets::stamp(turn, scenario), FontId::proportional(11.0), ink);
    let (size, room) = (vec2(number.size().x + 10.0, RULER), painter.clip_rect());
    let left = (foot.x - size.x / 2.0).min(room.right() - size.x).max(room.left());
    let tab = Rect::from_min_size(pos2(left, foot.y), size);
    painter.rect_filled(tab, 3.0, fill);
    painter.galley(tab.center() - number.size() / 2.0, number, ink);
}
