//! Plots of effect against range, for the chosen weapons and those that they are compared with.

use std::collections::BTreeSet;

use ares_model::{Rules, Weapon};
use ares_view::theme;
use egui::{Color32, DragValue, RichText, ScrollArea, Ui};
use egui_plot::{HLine, HoverPosition, Line, LineStyle, Plot, PlotBounds};

use super::effect::{Effect, Posture, Range, Target};
use crate::{editor::Editor, edits::library, widgets};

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
    weapon.reaches(weapon.range) && !weapon.is_smoke()
}

fn curves_of(weapon: &Weapon, range: &Range) -> Curves {
    const STEPS: usize = 48;
    let mut curves = Curves::default();
    let mut add = |distance: f32, shot: Effect| {
        let suppression = range.steady_suppression(weapon, shot);
        let values = [100.0 * shot.hit_chance, Range::damage_a_second(weapon, shot), 100.0 * suppression];
        curves.iter_mut().zip(values).for_each(|(curve, value)| curve.push([distance.into(), value.into()]));
    };
    if does_harm_afar(weapon) {
        // Each end drops to nothing, so that the weapon's reach shows.
        if weapon.least_range > 0.0 {
            add(weapon.least_range, Effect::default());
        }
        for step in 0..=STEPS {
            let distance = egui::lerp(weapon.least_range..=weapon.range, step as f32 / STEPS as f32);
            add(distance, range.shot(weapon, distance.clamp(weapon.least_range, weapon.range)));
        }
        add(weapon.range, Effect::default());
    }
    if weapon.blast > 0.0 && !weapon.is_smoke() {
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
            .filter(|other| !other.is_smoke() && !weapons.contains(other))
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
                _ if weapon.is_smoke() => "smoke only".to_owned(),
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
    let shown = Plot::new(measure.title())
        .height(height)
        .y_axis_min_width(44.0)
        .x_axis_formatter(
            |mark, _| if mark.value == 0.0 { "0 tiles".into() } else { format!("{}", mark.value) },
        )
        .y_axis_formatter(move |mark, _| format!("{}{unit}", mark.value as f32))
        .label_formatter(move |hover| match hover {
            HoverPosition::NearDataPoint { plot_name, position, .. } => {
                Some(format!("{plot_name}\n{:.1}{unit} at {:.0} tiles", position.y, position.x))
            }
            _ => None,
        })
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
                [1.04 * furthest, 1.1 * most],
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
                        egui_plot::Text::new(name, [1.03 * furthest, level].into(), name).color(faint);
                    plot.text(label.anchor(egui::Align2::RIGHT_BOTTOM).allow_hover(false));
                }
            }
            for (place, (weapon, curves)) in question.weapons.iter().zip(curves).enumerate().rev() {
                let line = Line::new(&*weapon.name, curves[measure as usize].clone()).color(colour(place));
                plot.line(line.width(if place < bold { 2.8 } else { 1.3 }));
            }
        });
    shown.response.accessible_name(measure.title());
}
