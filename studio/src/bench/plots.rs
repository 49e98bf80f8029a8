//! A row for each variation, across two plots: its win rate with the interval, and the spread of its losses.

use ares_lab::{Row, Trial};
use ares_model::Side;
use ares_view::theme;
use egui::{
    Align, Color32, CursorIcon, Label, Layout, Rect, Response, RichText, Stroke, Ui, UiBuilder, Visuals, vec2,
};
use egui_plot::{
    AxisHints, Bar, BarChart, BoxElem, BoxPlot, BoxSpread, GridMark, Line, MarkerShape, Plot, PlotBounds,
    PlotPoint, PlotResponse, PlotUi, Points, VPlacement,
};

use super::{
    digest::{Digest, MOST_DOTS},
    question::Question,
    verdict,
};

const HEADING: f32 = 24.0;
const AXIS: f32 = 18.0;
const FIGURES: f32 = 84.0;
const GAP: f32 = 18.0;

/// Gives the battle that was clicked.
pub fn ui(ui: &mut Ui, question: &Question, digest: &Digest) -> Option<Trial> {
    ui.add_space(10.0);
    let (count, army) = (digest.spreads.len(), digest.summary.side.title());
    let row_height = (480.0 / count as f32).clamp(28.0, 96.0);
    let (_, all) =
        ui.allocate_space(vec2(ui.available_width() - 14.0, HEADING + AXIS + row_height * count as f32));
    let (names, plots) = all.split_left_right_at_x(all.left() + (0.3 * all.width()).clamp(190.0, 320.0));
    let (left, right) = plots.split_left_right_at_fraction(0.5);
    let panel = |ui: &mut Ui, rect: Rect, heading: String| {
        let (above, below) = rect.with_min_x(rect.left() + GAP).split_top_bottom_at_y(rect.top() + HEADING);
        ui.new_child(UiBuilder::new().max_rect(above))
            .add(Label::new(RichText::new(heading).strong()).truncate());
        ui.new_child(UiBuilder::new().max_rect(below))
    };
    let before = if digest.earlier.is_empty() { "" } else { "; ring: before your edit" };
    let rates = win_rates(&mut panel(ui, left, format!("{army}'s win rate, 95% interval{before}")), digest);
    let losses =
        losses(&mut panel(ui, right, format!("{army}'s losses; a dot has its winner's colour")), digest);

    for variation in 0..count {
        let y = rates.transform.position_from_point_y(level(variation));
        let rect = Rect::from_x_y_ranges(names.x_range(), y - 10.0..=y + 10.0);
        if ui.is_rect_visible(rect) {
            caption(ui, rect, question, digest, variation);
        }
    }
    let whole_row = |plot: &PlotResponse<()>| {
        let variation = variation_under_pointer(plot, count)?;
        let typical = digest.spreads[variation].as_ref()?.typical.trial;
        Some((plot.response.clone(), typical, verdict::about_a_variation(question, digest, variation)))
    };
    let (response, trial, text) = dot_under_pointer(ui, &losses, digest)
        .or_else(|| whole_row(&losses))
        .or_else(|| whole_row(&rates))?;
    response
        .on_hover_cursor(CursorIcon::PointingHand)
        .on_hover_text_at_pointer(text)
        .clicked()
        .then_some(trial)
}

fn caption(ui: &mut Ui, rect: Rect, question: &Question, digest: &Digest, variation: usize) {
    let (name, figures) = rect.split_left_right_at_x(rect.right() - FIGURES);
    let mut line =
        |rect| ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)));
    line(name).add(Label::new(question.name_of(variation)).truncate());
    if digest.spreads[variation].is_some() {
        let rate = digest.win_rate(variation);
        line(figures.translate(vec2(6.0, 0.0))).strong(verdict::percent(rate));
        line(figures.translate(vec2(44.0, 0.0))).label(RichText::new(verdict::interval(rate)).small().weak());
    }
}

/// Where a variation's row lies in a plot.
fn level(variation: usize) -> f64 {
    -(variation as f64)
}

fn variation_under_pointer(plot: &PlotResponse<()>, count: usize) -> Option<usize> {
    let place = plot.transform.value_from_position(plot.response.hover_pos()?);
    Some((-place.y).round() as usize).filter(|&variation| variation < count)
}

/// A plot that stands still, with a row for each variation and a scale from 0 to `most`.
fn rows_plot<'a>(
    ui: &mut Ui,
    name: &'static str,
    digest: &Digest,
    (most, step, unit): (f64, f64, &'static str),
    contents: impl FnOnce(&mut PlotUi<'a>) + 'a,
) -> PlotResponse<()> {
    let marks = (0..).map(move |mark| GridMark { value: f64::from(mark) * step, step_size: step });
    let axis = AxisHints::new_x().placement(VPlacement::Top).min_thickness(AXIS).label_spacing(1.0..=2.0);
    let axis = axis.tick_label_color(ui.visuals().weak_text_color());
    let lowest = level(digest.spreads.len()) + 0.5;
    let mut plot = Plot::new(name)
        .custom_x_axes(vec![axis.formatter(move |mark, _| format!("{}{unit}", mark.value))])
        .x_grid_spacer(move |_| marks.clone().take_while(|mark| mark.value <= most).collect())
        .show_axes([true, false])
        .show_grid([true, false])
        .grid_color(ui.visuals().weak_text_color().gamma_multiply(0.45))
        .show_x(false)
        .show_y(false)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .allow_double_click_reset(false)
        .show(ui, move |plot| {
            plot.set_plot_bounds(PlotBounds::from_min_max([-0.06 * most, lowest], [1.06 * most, 0.5]));
            contents(plot);
        });
    plot.response = plot.response.accessible_name(name);
    plot
}

fn win_rates(ui: &mut Ui, digest: &Digest) -> PlotResponse<()> {
    let (colour, ink) =
        (colour_of(Some(digest.summary.side), ui.visuals()), ui.visuals().strong_text_color());
    let grey = ui.visuals().weak_text_color().gamma_multiply(0.5);
    rows_plot(ui, "Win rates", digest, (100.0, 25.0, "%"), move |plot| {
        for variation in (0..digest.spreads.len()).filter(|&variation| digest.spreads[variation].is_some()) {
            let (y, rate) = (level(variation), digest.win_rate(variation));
            let [value, low, high] = [rate.value, rate.low, rate.high].map(|share| 100.0 * share);
            let bar = Bar::new(y, value).width(0.6).fill(colour.gamma_multiply(0.35)).stroke(Stroke::NONE);
            plot.bar_chart(BarChart::new("", vec![bar]).horizontal().allow_hover(false));
            let all = &digest.summary.variations[variation];
            let late = 100.0 * all.unfinished as f64 / all.battles as f64;
            let bar = Bar::new(y, late).base_offset(100.0 - late).width(0.6).fill(grey).stroke(Stroke::NONE);
            plot.bar_chart(BarChart::new("", vec![bar]).horizontal().allow_hover(false));
            let cap = |x| vec![[x, y - 0.13], [x, y + 0.13]];
            for stretch in [cap(low), cap(high), vec![[low, y], [high, y]]] {
                plot.line(Line::new("", stretch).color(colour).width(1.5).allow_hover(false));
            }
            plot.points(Points::new("", vec![[value, y]]).radius(4.0).color(colour).allow_hover(false));
            if let Some(before) = digest.earlier.get(&variation) {
                let ring = Points::new("", vec![[100.0 * before.value, y]]).shape(MarkerShape::Circle);
                plot.points(ring.filled(false).radius(6.0).color(ink).allow_hover(false));
            }
        }
    })
}

fn losses(ui: &mut Ui, digest: &Digest) -> PlotResponse<()> {
    let (side, visuals) = (digest.summary.side, ui.visuals().clone());
    let men = digest.summary.variations.iter().map(|it| it.army(side).men).fold(1, u32::max);
    let steps = (0..).flat_map(|power| [1, 2, 5].map(|it| it * 10_u32.pow(power)));
    let step = steps.into_iter().find(|step| men / step <= 6).unwrap_or(men);
    rows_plot(ui, "Losses", digest, (men.into(), step.into(), ""), move |plot| {
        for (variation, spread) in digest.spreads.iter().enumerate() {
            let Some(spread) = spread else { continue };
            let [least, lower, median, upper, most] = spread.quartiles;
            let quartiles = BoxElem::new(level(variation), BoxSpread::new(least, lower, median, upper, most))
                .box_width(0.76)
                .whisker_width(0.0)
                .fill(visuals.text_color().gamma_multiply(0.1))
                .stroke((1.0, visuals.weak_text_color()));
            plot.box_plot(BoxPlot::new("", vec![quartiles]).horizontal().allow_hover(false));
            for winner in [None, Some(Side::Red), Some(Side::Blue)] {
                let dots =
                    spread.dots.iter().filter(|row| row.winner == winner).map(|row| place_of(row, side));
                let dots = Points::new("", dots.collect::<Vec<_>>()).radius(2.2).allow_hover(false);
                plot.points(dots.color(colour_of(winner, &visuals).gamma_multiply(0.8)));
            }
        }
    })
}

fn colour_of(winner: Option<Side>, visuals: &Visuals) -> Color32 {
    winner.map_or(visuals.text_color(), |side| theme::side_text_colour(side, visuals))
}

/// Battles with equal losses are scattered evenly round their place, so that each can be pointed at.
fn place_of(row: &Row, side: Side) -> [f64; 2] {
    let number = (row.trial.seed
        + 7 * row.trial.map.unwrap_or(0)
        + MOST_DOTS as u64 * u64::from(row.trial.swapped)) as f64;
    let [across, up] = [0.754_877_666, 0.569_840_291].map(|step| 0.6 * ((number * step).fract() - 0.5));
    [f64::from(row.losses(side)) + across, level(row.trial.variation) + up]
}

fn dot_under_pointer(ui: &Ui, plot: &PlotResponse<()>, digest: &Digest) -> Option<(Response, Trial, String)> {
    let pointer = plot.response.hover_pos()?;
    let spread = digest.spreads[variation_under_pointer(plot, digest.spreads.len())?].as_ref()?;
    let on_screen = |row| {
        let [x, y] = place_of(row, digest.summary.side);
        plot.transform.position_from_point(&PlotPoint::new(x, y))
    };
    let dots =
        spread.dots.iter().map(|row| (row, on_screen(row))).filter(|(_, at)| at.distance(pointer) < 9.0);
    let (row, at) = dots.min_by(|a, b| a.1.distance(pointer).total_cmp(&b.1.distance(pointer)))?;
    ui.painter().circle_stroke(at, 5.0, (2.0, theme::SELECTION));
    Some((plot.response.clone(), row.trial, verdict::about_a_battle(row)))
}
