//! The live preview: the tactic on the chosen scenario's map, between two squads that the user drags about.

use std::time::Duration;

use anyhow::Result;
use ares_model::{Element, Rank, Side, Tile};
use ares_rules::Aspect;
use ares_view::{Camera, Flat, Overlays, Scene, SymbolicView, group_symbol, place_of, theme};
use egui::{
    CursorIcon, DragValue, Painter, PointerButton, Rect, Response, Role, Sense, Stroke, Ui, WidgetInfo,
};

use super::{
    paper::party_colour,
    trial::{Findings, Setup, Trial},
};
use crate::{
    command::{Command, Requests},
    editor::Editor,
    job::Derived,
    playback::{Playback, TURNS_A_SECOND},
    stage::Stage,
    widgets,
};

const SIDES: [Side; 2] = [Side::Blue, Side::Red];
/// Tiles between the squads at first: a little beyond the usual sight.
const APART: f32 = 28.0;

/// What a setup was chosen for: the scenario, the size of its map, and where the squads start on it.
type Place = (usize, [i32; 2], [Tile; 2]);

#[derive(Default)]
pub struct Preview {
    setup: Option<(Place, Setup)>,
    held: Option<usize>,
    camera: Camera,
    view: SymbolicView,
    findings: Derived<Trial, Result<Findings>>,
    playback: Playback,
}

/// Round the scenario's first blue officer if there is one, and else across the middle of the map.
fn first_setup(stage: &Stage) -> Setup {
    let ground = stage.ground();
    let captain = |side| {
        stage
            .units()
            .iter()
            .find(|unit| unit.side == side && unit.rank == Rank::Captain)
            .map(|unit| ground.clamp(unit.tile))
    };
    let enemy =
        captain(Side::Blue).unwrap_or(Tile::new(ground.width() / 2, ground.height() / 2 - APART as i32 / 2));
    let toward = captain(Side::Red).filter(|&tile| tile != enemy).unwrap_or(enemy.offset(0, 1));
    Setup {
        tiles: [enemy.toward(toward, APART), enemy].map(|tile| ground.clamp(tile)),
        men: [12, 9],
        enemy_turned: 0,
    }
}

impl Preview {
    pub fn new(view: SymbolicView) -> Preview {
        Preview { view, ..Preview::default() }
    }

    pub fn ui(&mut self, ui: &mut Ui, editor: &Editor, tactic: &Element, requests: &mut Requests) {
        widgets::section(ui, "On this scenario's map");
        let (stage, Some(scenario)) = (editor.stage(), editor.scenario()) else {
            ui.weak("Make a scenario, and the tactic is tried on its map.");
            return ui.take_available_space();
        };
        let (ground, first) = (stage.ground(), first_setup(stage));
        let place = (editor.scenario_index(), [ground.width(), ground.height()], first.tiles);
        let (mut setup, is_new) = match self.setup {
            Some((known, setup)) if known == place => (setup, false),
            Some((_, setup)) => (Setup { tiles: first.tiles, ..setup }, true),
            None => (first, true),
        };
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            ui.add(DragValue::new(&mut setup.men[0]).range(1..=60).speed(0.1).suffix(" men"))
                .accessible_name("Attackers");
            ui.label("against");
            ui.add(DragValue::new(&mut setup.men[1]).range(1..=60).speed(0.1).suffix(" men"))
                .accessible_name("Defenders");
            ui.label("who are turned by");
            ui.add(DragValue::new(&mut setup.enemy_turned).range(-180..=180).suffix("°"))
                .accessible_name("Enemy turned by");
        });
        egui::Panel::bottom("findings").frame(egui::Frame::NONE).exact_size(208.0).show(ui, |ui| {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.report(ui, requests));
        });

        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Tactic preview"));
        if is_new {
            let middle = place_of(setup.tiles[0]).midpoint(place_of(setup.tiles[1]));
            self.camera.frame(middle - APART * 1.15, middle + APART * 1.15, response.rect);
        }
        self.drag_squads(&response, &mut setup, stage);
        self.setup = Some((place, setup));
        let rules = scenario.children().find(|child| child.name() == "rules").cloned();
        let sky = super::trial::SKY.map(|attribute| scenario.get(attribute).map(str::to_owned));
        let trial = || Trial {
            tactic: tactic.clone(),
            rules: rules.clone(),
            sky: sky.clone(),
            ground: ground.clone(),
            setup,
        };
        self.findings.request(ui.ctx(), trial(), || {
            self.playback.rewind(false);
            let trial = trial();
            move || trial.run()
        });
        self.paint(&painter, response.rect, stage, setup);
        if self.findings.get(&trial()).is_none() {
            ui.ctx().request_repaint_after(Duration::from_millis(100));
            crate::tools::caption(&painter, response.rect.min, "Trying it…");
        }
    }

    fn drag_squads(&mut self, response: &Response, setup: &mut Setup, stage: &Stage) {
        let flat = self.camera.flat(response.rect);
        let squad_at = |point| {
            setup.tiles.iter().position(|&tile| flat.to_screen(place_of(tile)).distance(point) < 18.0)
        };
        if response.hover_pos().and_then(squad_at).is_some() {
            response.ctx.set_cursor_icon(CursorIcon::Grab);
        }
        if response.drag_started() {
            self.held = response.ctx.input(|input| input.pointer.press_origin()).and_then(squad_at);
        }
        let held = self.held.filter(|_| response.dragged_by(PointerButton::Primary));
        if let Some((squad, point)) = held.zip(response.interact_pointer_pos()) {
            setup.tiles[squad] = stage.ground().clamp(flat.tile_at(point));
        }
        let buttons = [PointerButton::Middle, PointerButton::Secondary, PointerButton::Primary];
        self.camera.navigate(response, &buttons[..2 + usize::from(held.is_none())]);
        self.camera.keep_on(stage.ground());
    }

    fn paint(&mut self, painter: &Painter, rect: Rect, stage: &Stage, setup: Setup) {
        let flat = self.camera.flat(rect);
        let mut scene = Scene::new(stage.ground().clone());
        scene.max_slope = stage.rules().max_slope;
        self.view.paint_ground(painter, &flat, &scene, &Overlays::default());
        if let Some(Ok(findings)) = self.findings.latest() {
            let mut cropped = self.camera;
            cropped.focus -= place_of(findings.corner);
            paint_routes(painter, &cropped.flat(rect), findings);
            SymbolicView::paint_forces(
                painter,
                &cropped.flat(rect),
                &self.playback.scene(&findings.film, &findings.setting),
                &Overlays::default(),
            );
        }
        for (side, tile) in SIDES.into_iter().zip(setup.tiles).filter(|_| !self.playback.has_begun()) {
            painter.extend(group_symbol(side, Rank::Captain, flat.to_screen(place_of(tile)), 9.0));
        }
    }

    fn report(&mut self, ui: &mut Ui, requests: &mut Requests) {
        ui.add_space(6.0);
        let findings = match self.findings.latest() {
            Some(Ok(findings)) => findings,
            Some(Err(error)) => return drop(ui.colored_label(ui.visuals().warn_fg_color, error.to_string())),
            None => return,
        };
        let frontal =
            findings.frontal_chance.map(|chance| format!(", and {:.0}% going straight in", chance * 100.0));
        ui.heading(format!("It won {} of {} fights", findings.wins, findings.fights));
        ui.weak(format!(
            "The Captain expects {:.0}%{}.",
            findings.win_chance * 100.0,
            frontal.unwrap_or_default()
        ))
        .on_hover_text("He chooses his tactic by this forecast, and can be wrong.");
        ui.scope(|ui| {
            ui.spacing_mut().interact_size.y = 14.0;
            for (number, party) in findings.parties.iter().enumerate() {
                ui.horizontal(|ui| {
                    let (_, dot) = ui.allocate_space(egui::vec2(12.0, 12.0));
                    ui.painter().circle_filled(dot.center(), 6.0, party_colour(number));
                    let side = match party.strikes {
                        Aspect::Front => "front",
                        Aspect::Flank => "flank",
                        Aspect::Rear => "rear",
                    };
                    let supports = findings.roles[number] == ares_model::Role::Support;
                    let verb = if supports { "fires on" } else { "strikes" };
                    let [waits, arrives] =
                        [party.waits, party.waits + party.marches].map(|turns| turns as f32 / TURNS_A_SECOND);
                    let waits = if waits > 0.0 { format!(", waits {waits:.1} s") } else { String::new() };
                    ui.label(format!(
                        "Party {} arrives in {arrives:.1} s and {verb} the {side} ({} strong{waits})",
                        number + 1,
                        party.men
                    ));
                });
            }
        });
        ui.separator();
        ui.weak("The film shows the first of them. The test bench fights hundreds.");
        self.playback.controls(ui, &findings.film);
        ui.horizontal(|ui| {
            if ui.button("Open in the Player").clicked() {
                requests.push(Command::Watch(findings.document.clone(), 0));
            }
            ui.weak(format!(
                "In this one trial {} attackers and {} defenders lived.",
                findings.survivors[0], findings.survivors[1]
            ));
        });
    }
}

/// Bold up to where a party opens fire, and thin from there to the enemy.
fn paint_routes(painter: &Painter, flat: &Flat, findings: &Findings) {
    for (number, party) in findings.parties.iter().enumerate() {
        let points: Vec<_> = party.route.tiles().iter().map(|&tile| flat.to_screen(place_of(tile))).collect();
        let opens_fire = party.route.tiles().iter().rposition(|&tile| tile == party.firing_from).unwrap_or(0);
        let (colour, post) = (party_colour(number), points[opens_fire]);
        painter.line(points[..=opens_fire].to_vec(), Stroke::new(3.0, colour.gamma_multiply(0.8)));
        painter.extend(egui::Shape::dashed_line(&[post, points[points.len() - 1]], (1.2, colour), 5.0, 4.0));
        painter.circle(post, 5.0, colour, Stroke::new(1.0, theme::INK));
    }
}
