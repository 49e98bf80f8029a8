//! A small battle that was fought in the background, kept turn by turn so that a preview can play it.

use ares_sim::Battle;
use ares_view::{Figure, Pose, Scene};
use egui::{Slider, Ui};
use glam::Vec2;

pub const TURNS_A_SECOND: f32 = ares_model::Turn::A_SECOND as f32;

/// Everybody on every turn.
#[derive(Default)]
pub struct Film(Vec<Vec<Figure>>);

impl Film {
    pub fn record(&mut self, battle: &Battle) {
        let figures = battle.units().map(|unit| {
            let mut figure = Figure::new(
                unit.id(),
                unit.start().side,
                unit.rank(),
                Vec2::from(unit.gliding_position(0.0)),
            );
            figure.facing = unit.stance().facing.degrees() as f32;
            figure.health = unit.health() / unit.start().traits.health;
            figure.pose = if unit.is_alive() { Pose::Standing } else { Pose::Fallen { seconds: 0.0 } };
            figure
        });
        self.0.push(figures.collect());
    }

    pub fn turns(&self) -> usize {
        self.0.len().saturating_sub(1)
    }
}

/// Where a preview is in its film.
#[derive(Default)]
pub struct Playback {
    turn: f32,
    is_playing: bool,
}

impl Playback {
    pub fn rewind(&mut self, plays: bool) {
        *self = Playback { turn: 0.0, is_playing: plays };
    }

    /// A button to play or pause, and a slider through the film.
    pub fn controls(&mut self, ui: &mut Ui, film: &Film) {
        const FAST_FORWARD: f32 = 3.0;
        let last = film.turns() as f32;
        if self.is_playing {
            self.turn += ui.input(|input| input.stable_dt.min(0.2)) * TURNS_A_SECOND * FAST_FORWARD;
            self.is_playing = self.turn < last;
            ui.ctx().request_repaint();
        }
        self.turn = self.turn.min(last);
        ui.horizontal(|ui| {
            if ui
                .add_sized([56.0, 22.0], egui::Button::new(if self.is_playing { "Pause" } else { "Play" }))
                .clicked()
            {
                *self = Playback {
                    turn: if self.turn < last { self.turn } else { 0.0 },
                    is_playing: !self.is_playing,
                };
            }
            ui.spacing_mut().slider_width = (ui.available_width() - 56.0).max(40.0);
            self.is_playing &= !ui
                .add(Slider::new(&mut self.turn, 0.0..=last).show_value(false))
                .accessible_name("Time")
                .dragged();
            ui.label(format!("{:.0} s", self.turn / TURNS_A_SECOND));
        });
    }

    pub fn has_begun(&self) -> bool {
        self.turn > 0.0
    }

    /// The scene with everybody where he is at this point of the film.
    pub fn scene(&self, film: &Film, setting: &Scene) -> Scene {
        let mut scene = setting.clone();
        if let Some(now) = film.0.get(self.turn as usize) {
            scene.figures.clone_from(now);
            for (figure, next) in
                scene.figures.iter_mut().zip(film.0.get(self.turn as usize + 1).unwrap_or(now))
            {
                figure.position = figure.position.lerp(next.position, self.turn.fract());
            }
        }
        scene
    }
}
