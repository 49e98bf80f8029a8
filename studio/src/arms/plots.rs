//! Plots of effect against range, for the chosen weapons and those that they are compared with.

use std::collections::BTreeSet;

use ares_model::{Rules, Weapon};
use ares_view::theme;
use egui::{Color32, DragValue, RichText, ScrollArea, Ui};
use egui_plot::{AxisHints, GridMark, HLine, Line, LineStyle, Plot, PlotBounds};

use super::effect::{Posture, Range, Target};
use crate::{
    editor::Editor,
    edits::{counted, library},
    widgets,
};

/// They can be told apart on a light panel and on a dark one.
const COLOURS: [u32; 8] = [0xe8860c, 0x3f8ae8, 0x1aa876, 0xd6489b, 0x9468e0, 0x9a9a1c, 0x18a5c0, 0xd9534a];

#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Hits,
    Damage,
    Suppression,
    /// Against the distance from the burst, and not from the shooter.
    Burst,
}

impl Measure {
    fn title(self) -> &'static str {
        match self {
            Measure::Hits => "Chance that a shot hurts him",
            Measure::Damage => "Damage a second, while it fires",
            Measure::Suppression => "Suppression under steady fire",
            Measure::Burst => "Damage of one burst, by the distance from it",
        }
    }

    fn unit(self) -> &'static str {
        if matches!(self, Measure::Hits | Measure::Suppression) { "%" } else { " hp" }
    }
}

/// What the curves are worked out from.
#[derive(PartialEq)]
struct Question {
    weapons: Vec<Weapon>,
    rules: Rules,
    target: Target,
}

/// One weapon's points, for each [`Measure`].
type Curves = [Vec<[f64; 2]>; 4];

pub struct Plots {
    target: Target,
    /// The ids of the weapons to compare with.
    compared: BTreeSet<String>,
    curves: Option<(Question, Vec<Curves>)>,
}

impl Default for Plots {
    fn default() -> Plots {
        Plots { target: Target::default(), compared: [library::RIFLE.to_owned()].into(), curves: None }
    }
}

fn does_harm_afar(weapon: &Weapon) -> bool {
    weapon.reaches(weapon.range) && !weapon.is_harmless()
}

fn curves_of(weapon: &Weapon, range: &Range) -> Curves {
    const STEPS: usize = 48;
    let mut curves = Curves::default();
    if does_harm_afar(weapon) {
        for step in 0..=STEPS {
            let distance = egui::lerp(weapon.least_range..=weapon.range, step as f32 / STEPS as f32);
            let shot = range.shot(weapon, distance.clamp(weapon.least_range, weapon.range));
            let suppression = range.steady_suppression(weapon, shot);
            let values = [100.0 * shot.hit_chance, Range::damage_a_second(weapon, shot), 100.0 * suppression];
            for (curve, value) in curves.iter_mut().zip(values) {
                curve.push([distance.into(), value.into()]);
            }
        }
    }
    if weapon.blast > 0.0 && !weapon.is_harmless() {
        let point = |tiles: i32| [tiles.into(), range.burst_at(weapon, tiles).damage.into()];
        curves[Measure::Burst as usize] = (0..=weapon.blast as i32 + 1).map(point).collect();
    }
    curves
}

fn colour(place: usize) -> Color32 {
    theme::rgb(COLOURS[place % COLOURS.len()])
}

impl Plots {
    /// `chosen` are drawn bold.
    pub fn ui(&mut self, ui: &mut Ui, editor: &Editor, chosen: Vec<Weapon>) {
        let (rules, bold) = (*editor.stage().rules(), chosen.len());
        self.target_ui(ui);
        let weapons = self.comparison_ui(ui, editor, chosen);
        legend(ui, &weapons, bold);
        let question = Question { weapons, rules, target: self.target };
        self.curves.take_if(|(known, _)| *known != question);
        let (question, curves) = self.curves.get_or_insert_with(|| {
            let range = Range::new(&rules, question.target);
            let curves = question.weapons.iter().map(|weapon| curves_of(weapon, &range)).collect();
            (question, curves)
        });
        let mut measures = vec![Measure::Hits, Measure::Damage, Measure::Suppression, Measure::Burst];
        measures.retain(|&measure| curves.iter().any(|curves| !curves[measure as usize].is_empty()));
        let height = (ui.available_height() / measures.len().max(1) as f32 - 30.0).clamp(90.0, 260.0);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for measure in measures {
                ui.strong(measure.title());
                plot(ui, measure, height, question, curves, bold);
            }
        });
    }

    fn target_ui(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.label("Against a man ")
                .on_hover_text("On open, level ground, under the chosen scenario's rules.");
            for (posture, name) in [
                (Posture::Standing, "standing"),
                (Posture::Moving, "moving"),
                (Posture::Flat, "lying flat"),
                (Posture::DugIn, "dug in"),
            ] {
                ui.selectable_value(&mut self.target.posture, posture, name);
            }
            let armor = DragValue::new(&mut self.target.armor).range(0.0..=1.0).speed(0.004).max_decimals(2);
            ui.add(armor.prefix("armor ")).accessible_name("His armor");
        });
    }

    /// Gives the chosen weapons, and after them those that are compared.
    fn comparison_ui(&mut self, ui: &mut Ui, editor: &Editor, mut weapons: Vec<Weapon>) -> Vec<Weapon> {
        let (armoury, rules) = (editor.document().armoury(), editor.stage().rules());
        let all = library::choices(editor.document(), "weapon").into_iter();
        let others: Vec<Weapon> = all
            .filter_map(|(id, _)| armoury.weapon(id, rules))
            .filter(|other| !other.is_harmless() && !weapons.contains(other))
            .collect();
        ui.horizontal(|ui| {
            widgets::checklist(ui, "Compare With", |ui| {
                for other in &others {
                    let mut is_compared = self.compared.contains(&*other.id);
                    if ui.checkbox(&mut is_compared, &*other.name).changed()
                        && !self.compared.remove(&*other.id)
                    {
                        self.compared.insert(other.id.to_string());
                    }
                }
            })
        });
        weapons.extend(others.into_iter().filter(|other| self.compared.contains(&*other.id)));
        weapons
    }
}

/// The name of each weapon in its colour, with its reach, or why it has no curve.
fn legend(ui: &mut Ui, weapons: &[Weapon], bold: usize) {
    ui.horizontal_wrapped(|ui| {
        if bold == 0 {
            ui.weak("He is unarmed.");
        }
        for (place, weapon) in weapons.iter().enumerate() {
            let reach = match weapon {
                _ if weapon.is_harmless() => {
                    if weapon.smoke > 0.0 { "smoke only" } else { "light only" }.to_owned()
                }
                _ if !does_harm_afar(weapon) => "not fired".to_owned(),
                _ if weapon.least_range > 0.0 => format!("{} to {} tiles", weapon.least_range, weapon.range),
                _ => format!("to {} tiles", weapon.range),
            };
            let text = RichText::new(format!("{}: {reach}", weapon.name)).color(colour(place));
            ui.add(egui::Label::new(text).extend());
            ui.add_space(6.0);
        }
    });
}

fn plot(ui: &mut Ui, measure: Measure, height: f32, question: &Question, curves: &[Curves], bold: usize) {
    let points = || curves.iter().flat_map(|curves| &curves[measure as usize]);
    let [furthest, most] = [0, 1].map(|axis| points().map(|point| point[axis]).fold(1.0, f64::max));
    let (unit, faint) = (measure.unit(), ui.visuals().weak_text_color());
    let most = if unit == "%" { 100.0 } else { most };
    let axis = |axis: AxisHints<'static>| axis.label_spacing(1.0..=2.0).tick_label_color(faint);
    let tiles =
        |mark: GridMark| if mark.value == 0.0 { "0 tiles".to_owned() } else { mark.value.to_string() };
    let across = axis(AxisHints::new_x()).formatter(move |mark, _| tiles(mark));
    let up = axis(AxisHints::new_y()).formatter(move |mark, _| format!("{}{unit}", mark.value));
    let shown = Plot::new(measure.title())
        .height(height)
        .custom_x_axes(vec![across])
        .custom_y_axes(vec![up.min_thickness(44.0)])
        .x_grid_spacer(move |_| marks(furthest, 8.0))
        .y_grid_spacer(move |_| marks(most, if height < 130.0 { 3.0 } else { 4.0 }))
        .show_x(false)
        .show_y(false)
        .grid_color(faint.gamma_multiply(0.4))
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .allow_double_click_reset(false)
        .show(ui, |plot| {
            plot.set_plot_bounds(PlotBounds::from_min_max(
                [-0.03 * furthest, -0.06 * most],
                [1.12 * furthest, 1.1 * most],
            ));
            if measure == Measure::Suppression {
                for (name, level) in
                    [("lies flat", question.rules.flat_at), ("pinned", question.rules.pinned_at)]
                {
                    let level = 100.0 * f64::from(level);
                    plot.hline(
                        HLine::new(name, level)
                            .color(faint)
                            .style(LineStyle::dashed_loose())
                            .allow_hover(false),
                    );
                    let label =
                        egui_plot::Text::new(name, [1.115 * furthest, level].into(), name).color(faint);
                    plot.text(label.anchor(egui::Align2::RIGHT_BOTTOM).allow_hover(false));
                }
            }
            for (place, curves) in curves.iter().enumerate().rev() {
                let curve = &curves[measure as usize];
                let line = |points| Line::new("", points).color(colour(place)).allow_hover(false);
                plot.line(line(curve.clone()).width(if place < bold { 2.8 } else { 1.4 }));
                // Each end drops to nothing, so that the weapon's reach shows.
                for &[x, y] in curve.first().into_iter().chain(curve.last()).filter(|end| end[0] > 0.0) {
                    plot.line(line(vec![[x, y], [x, 0.0]]).width(1.0));
                }
            }
        });
    let response = shown.response.accessible_name(measure.title());
    let Some(pointer) = response.hover_pos() else { return };
    let tiles = shown.transform.value_from_position(pointer).x.round().max(0.0);
    ui.painter().vline(
        shown.transform.position_from_point_x(tiles),
        shown.transform.frame().y_range(),
        (1.0, faint),
    );
    egui::Tooltip::for_widget(&response).at_pointer().gap(12.0).show(|ui| {
        ui.strong(format!("At {}", counted(tiles as usize, "tile")));
        for (place, (weapon, curves)) in question.weapons.iter().zip(curves).enumerate() {
            if let Some(value) = value_at(&curves[measure as usize], tiles) {
                let text = RichText::new(format!("{}: {value:.1}{unit}", weapon.name)).color(colour(place));
                ui.add(egui::Label::new(text).extend());
            }
        }
    });
}

/// None beyond the curve's ends.
fn value_at(curve: &[[f64; 2]], x: f64) -> Option<f64> {
    let [[left, low], [right, high]] =
        *curve.array_windows().find(|[from, to]| (from[0]..=to[0]).contains(&x))?;
    Some(if left == right { low } else { egui::remap(x, left..=right, low..=high) })
}

/// Round numbers from 0 to `most`, with at most so many steps between them.
fn marks(most: f64, steps: f64) -> Vec<GridMark> {
    let round = (0..9).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    let step_size = round.into_iter().find(|step| most / step <= steps).unwrap_or(most);
    let values = (0..).map(|mark| f64::from(mark) * step_size).take_while(|&value| value <= 1.04 * most);
    values.map(|value| GridMark { value, step_size }).collect()
}
