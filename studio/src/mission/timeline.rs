//! The rehearsal on a timeline: a lane for each objective, each event, and each officer who has orders or comes later.

use ares_model::{NodePath, ObjectiveId, Side, Turn, UnitId, Wording};
use ares_view::theme;
use egui::{
    Align2, Color32, FontId, Rect, Role, ScrollArea, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2,
};

use super::{Page, rehearsal::Rehearsal};
use crate::{command::Command, editor::Editor, edits::children_named, widgets::in_studios_words};

const LANE: f32 = 19.0;
const NAMES: f32 = 170.0;
/// The steps of the clock that the ruler may take, in seconds, and the least points between two of them.
const STEPS: [u32; 10] = [1, 5, 10, 15, 30, 60, 120, 300, 600, 3600];
const LEAST_STEP: f32 = 56.0;

struct Lane {
    name: String,
    side: Option<Side>,
    /// What a click on it goes to.
    path: Option<NodePath>,
    bars: Vec<Bar>,
    /// A moment, with a word for it.
    mark: Option<(Turn, &'static str)>,
    /// What is said where nothing happens.
    otherwise: &'static str,
}

struct Bar {
    span: [Turn; 2],
    text: String,
    side: Side,
}

fn lanes(rehearsal: &Rehearsal, editor: &Editor) -> Vec<Lane> {
    let (scenario, words) = (&*rehearsal.scenario, rehearsal.scenario.wording());
    let nth = |name, number| {
        children_named(editor.document(), editor.stage().path()?, name).nth(number).map(|(path, _)| path)
    };
    let lane = |name: &str, path, otherwise| Lane {
        name: Wording::at_the_start(name),
        side: None,
        path,
        bars: Vec::new(),
        mark: None,
        otherwise,
    };
    let objective = |id: ObjectiveId| {
        let takings: Vec<_> = rehearsal.takings.iter().filter(|taking| taking.0 == id).collect();
        let ends = takings.iter().skip(1).map(|taking| taking.2).chain([rehearsal.end]);
        let bars = takings.iter().zip(ends).map(|(&&(_, side, from), to)| Bar {
            span: [from, to],
            text: words.side(side).to_owned(),
            side,
        });
        Lane {
            bars: bars.collect(),
            ..lane(&words.objective(id), nth("objective", id.index()), "nobody takes it")
        }
    };
    let mut lanes: Vec<Lane> = (0..scenario.objectives().len())
        .filter(|_| scenario.has_a_score())
        .map(ObjectiveId::new)
        .map(objective)
        .collect();
    for (number, (trigger, fired)) in scenario.mission().triggers.iter().zip(&rehearsal.firings).enumerate() {
        lanes.push(Lane {
            mark: fired.map(|turn| (turn, "")),
            ..lane(trigger.label.text(), nth("trigger", number), "does not happen")
        });
    }
    for (id, unit) in (0..)
        .map(UnitId::new)
        .zip(scenario.units())
        .filter(|(_, it)| it.arrival.is_some() || !it.orders.is_empty())
    {
        let spells = rehearsal.spells.iter().filter(|spell| spell.order.0 == id);
        let bars = spells.map(|it| Bar {
            span: [it.from, it.to],
            text: unit.orders[it.order.1].kind.to_string(),
            side: unit.side,
        });
        let name = if scenario.is_a_mission() { words.command(id) } else { unit.label().to_owned() };
        let otherwise = if unit.arrival.is_some() { "does not arrive" } else { "begins no order" };
        lanes.push(Lane {
            side: Some(unit.side),
            bars: bars.collect(),
            mark: rehearsal
                .arrivals
                .iter()
                .find(|arrival| arrival.0 == id)
                .map(|&(_, turn)| (turn, "arrives ")),
            ..lane(&name, editor.stage().unit_paths().get(id.index()).cloned(), otherwise)
        });
    }
    lanes
}

pub(super) fn ui(ui: &mut Ui, page: &mut Page) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.strong("Rehearsal")
            .on_hover_text("The mission, fought once by the AI with seed 0. F5 shows the same battle.");
        let state = match (page.rehearsals.failure(), page.rehearsals.latest()) {
            _ if page.rehearsals.is_stale() => egui::RichText::new("Fighting it…").weak(),
            (Some(failure), _) => {
                egui::RichText::new(in_studios_words(&failure)).color(ui.visuals().warn_fg_color)
            }
            (None, rehearsal) => egui::RichText::new(
                rehearsal.map(|it| format!("{}, at {}.", it.verdict, it.end.clock())).unwrap_or_default(),
            ),
        };
        ui.add(egui::Label::new(state).truncate());
    });
    let Some(rehearsal) = page.rehearsals.latest() else { return ui.take_available_space() };
    let (ruler, _) = ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
    let (left, right, end) = (ruler.left() + NAMES, ruler.right() - 16.0, rehearsal.end.0.max(1));
    let x = |turn: Turn| left + (right - left) * turn.0 as f32 / end as f32;
    let step = STEPS
        .map(|seconds| seconds * Turn::A_SECOND)
        .into_iter()
        .find(|&step| x(Turn(step)) - left >= LEAST_STEP)
        .unwrap_or(end);
    let ticks: Vec<Turn> = (0..=end).step_by(step as usize).map(Turn).collect();
    for &tick in &ticks {
        ui.painter().text(
            pos2(x(tick), ruler.bottom()),
            Align2::CENTER_BOTTOM,
            tick.clock(),
            FontId::proportional(10.5),
            ui.visuals().weak_text_color(),
        );
    }
    let lanes = lanes(rehearsal, page.editor);
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(LANE).show_rows(
        ui,
        LANE,
        lanes.len(),
        |ui, shown| {
            for lane in &lanes[shown] {
                let (rect, response) =
                    ui.allocate_exact_size(vec2(ui.available_width(), LANE), Sense::click());
                response.widget_info(|| WidgetInfo::labeled(Role::Link, true, lane.in_words()));
                if response.hovered() {
                    ui.painter().rect_filled(rect, 2.0, ui.visuals().widgets.inactive.bg_fill);
                }
                ticks.iter().for_each(|&tick| {
                    _ = ui.painter().vline(
                        x(tick),
                        rect.y_range(),
                        ui.visuals().widgets.noninteractive.bg_stroke,
                    )
                });
                lane.paint(ui, rect, &x);
                if response.on_hover_text(lane.in_words()).clicked() {
                    page.requests.extend(lane.path.clone().map(Command::Reveal));
                }
            }
        },
    );
}

impl Lane {
    fn in_words(&self) -> String {
        let mark = self.mark.map(|(turn, word)| format!("{word}at {}", turn.clock()));
        let bars = self
            .bars
            .iter()
            .map(|bar| format!("{} from {} to {}", bar.text, bar.span[0].clock(), bar.span[1].clock()));
        let parts: Vec<String> = mark.into_iter().chain(bars).collect();
        format!(
            "{}: {}",
            self.name,
            if parts.is_empty() { self.otherwise.to_owned() } else { parts.join(", ") }
        )
    }

    fn paint(&self, ui: &Ui, rect: Rect, x: &dyn Fn(Turn) -> f32) {
        let (painter, visuals, font) = (ui.painter(), ui.visuals(), FontId::proportional(11.5));
        let colour = self.side.map_or(visuals.text_color(), |side| theme::side_text_colour(side, visuals));
        let at = |x: f32| pos2(x, rect.center().y);
        painter.with_clip_rect(rect.with_max_x(x(Turn(0)) - 8.0)).text(
            at(rect.left() + 2.0),
            Align2::LEFT_CENTER,
            &self.name,
            FontId::proportional(12.5),
            colour,
        );
        for Bar { span: [from, to], text, side } in &self.bars {
            let bar = Rect::from_x_y_ranges(
                x(*from)..=(x(*to) - 1.0).max(x(*from) + 2.0),
                rect.y_range().shrink(2.0),
            );
            painter.rect_filled(bar, 3.0, theme::side_colour(*side));
            painter.with_clip_rect(bar).text(
                at(bar.left() + 8.0),
                Align2::LEFT_CENTER,
                text,
                font.clone(),
                Color32::WHITE,
            );
        }
        if let Some((turn, word)) = self.mark {
            let corners =
                [vec2(0.0, -6.0), vec2(6.0, 0.0), vec2(0.0, 6.0), vec2(-6.0, 0.0)].map(|by| at(x(turn)) + by);
            painter.add(Shape::convex_polygon(
                corners.to_vec(),
                theme::SELECTION,
                Stroke::new(1.0, theme::INK),
            ));
            let (align, gap) = if x(turn) > x(Turn(0)) + 90.0 {
                (Align2::RIGHT_CENTER, -10.0)
            } else {
                (Align2::LEFT_CENTER, 10.0)
            };
            if gap < 0.0 || self.bars.is_empty() {
                painter.text(
                    at(x(turn) + gap),
                    align,
                    format!("{word}{}", turn.clock()),
                    font,
                    visuals.text_color(),
                );
            }
        } else if self.bars.is_empty() {
            painter.text(
                at(x(Turn(0)) + 6.0),
                Align2::LEFT_CENTER,
                self.otherwise,
                font,
                visuals.weak_text_color(),
            );
        }
    }
}
