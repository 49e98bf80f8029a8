//! The marks on the timeline, in a lane for each kind.

use std::collections::BTreeMap;

use ares_model::Scenario;
use ares_trace::{Mark, MarkKind};
use ares_view::theme;
use egui::{
    Color32, CursorIcon, Painter, Pos2, Rect, RichText, Role, Sense, Shape, Ui, WidgetInfo, pos2, vec2,
};

use super::{findings::Findings, scale::Scale, wish::Wish};

const LANE: f32 = 12.0;
pub(super) const HEIGHT: f32 = 3.0 * LANE;
/// Marks of one lane that are nearer than this share a glyph.
const SLOT: f32 = 7.0;

const KINDS: [(MarkKind, &str); 7] = [
    (MarkKind::FirstContact, "first contact"),
    (MarkKind::Retreat, "retreat"),
    (MarkKind::OfficerKilled, "officer killed"),
    (MarkKind::Promotion, "promotion"),
    (MarkKind::ObjectiveTaken, "objective taken"),
    (MarkKind::Trigger, "event"),
    (MarkKind::Arrival, "arrival"),
];

/// What each glyph means.
pub fn legend(ui: &mut Ui, scenario: &Scenario) {
    let has_room = |ui: &Ui| ui.available_size_before_wrap().x > 100.0;
    let of_a_mission =
        |kind| matches!(kind, MarkKind::ObjectiveTaken | MarkKind::Trigger | MarkKind::Arrival);
    for (kind, name) in KINDS {
        if of_a_mission(kind) && !(scenario.is_a_mission() && has_room(ui)) {
            continue;
        }
        let (rect, _) = ui.allocate_exact_size(vec2(12.0, LANE), Sense::hover());
        glyph(ui.painter(), kind, rect.center() + vec2(2.0, 0.0), ui.visuals().text_color());
        ui.label(RichText::new(name).small().weak());
    }
}

/// Paints those that are in view. Each is a link.
pub(super) fn show(ui: &Ui, painter: &Painter, scale: Scale, findings: &Findings) -> Option<Wish> {
    const MOST_NAMED: usize = 6;
    let mut slots: BTreeMap<(u8, i32), Vec<&Mark>> = BTreeMap::new();
    for mark in findings.branch().marks() {
        let x = scale.x(mark.event.turn().0.into());
        if !scale.rect.x_range().contains(x) {
            continue;
        }
        let lane = match mark.kind {
            MarkKind::OfficerKilled => 1,
            MarkKind::Promotion | MarkKind::Trigger => 2,
            _ => 0,
        };
        slots.entry((lane, (x / SLOT) as i32)).or_default().push(mark);
    }
    let describe = |mark: &Mark| {
        let kind = KINDS.iter().find(|(kind, _)| *kind == mark.kind).map_or("", |(_, name)| name);
        let (words, unit) = (findings.scenario.wording(), mark.event.unit());
        match mark.kind {
            MarkKind::Trigger => format!("{kind}, {}", words.time(mark.event.turn())),
            _ => format!(
                "{kind}: {}, {}",
                words.unit(unit, findings.scenario.unit(unit).rank),
                words.time(mark.event.turn())
            ),
        }
    };
    let mut wish = None;
    for (slot, marks) in slots {
        let (first, top) = (marks[0], scale.rect.top());
        let at = pos2(scale.x(first.event.turn().0.into()), top + (f32::from(slot.0) + 0.5) * LANE);
        let response =
            ui.interact(Rect::from_center_size(at, vec2(9.0, LANE)), ui.scope_id().with(slot), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Link, true, describe(first)));
        let colour = match first.kind {
            _ if response.hovered() => ui.visuals().strong_text_color(),
            MarkKind::FirstContact | MarkKind::Trigger => ui.visuals().text_color(),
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
        MarkKind::ObjectiveTaken => {
            vec![line(&[(-3.0, 5.0), (-3.0, -5.0)]), solid(&[(-3.0, -5.0), (5.0, -2.0), (-3.0, 1.0)])]
        }
        MarkKind::Trigger => vec![line(&[(2.0, -5.0), (-2.5, 0.5), (2.5, -0.5), (-2.0, 5.0)])],
        MarkKind::Arrival => vec![line(&[(-4.0, 0.0), (4.0, 0.0)]), line(&[(0.0, -4.0), (0.0, 4.0)])],
        _ => vec![solid(&[(0.0, -5.0), (5.0, 0.0), (0.0, 5.0), (-5.0, 0.0)])],
    });
}
