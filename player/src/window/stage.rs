//! The two views of a scene behind one camera, for the window and for `shot`.

use std::path::Path;

use anyhow::Context;
use ares_model::{Ground, Tile, UnitId};
use ares_view::{BattleView, Camera, Figure, Force, Lens, Overlays, Scene, SymbolicView};
use eframe::egui_wgpu::RenderState;
use egui::{Event, Key, Painter, PointerButton, Pos2, Rect, Response, vec2};
use glam::Vec2;

use super::{areas::AreaLayer, ear::Ear};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum View {
    /// The staff map
    Symbolic,
    /// The lit, three-dimensional field
    Battle,
}

/// How the camera keeps to the selected unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Escort {
    None,
    Follow,
    Eyes,
}

pub struct Stage {
    pub view: View,
    pub camera: Camera,
    pub escort: Escort,
    pub selected: Option<UnitId>,
    pub chain_of_command: bool,
    pub staff_grid: bool,
    pub areas: AreaLayer,
    /// The men of a belief do not merge on a small map, as it has its own word of squads.
    pub shows_belief: bool,
    /// Where on the screen it is drawn.
    pub viewport: Rect,
    pub symbolic: SymbolicView,
    pub battle: BattleView,
    /// The camera as `show_opening` left it.
    opening: Option<Camera>,
}

impl Stage {
    pub fn new(graphics: &RenderState, view: View) -> Stage {
        Stage {
            view,
            camera: Camera::default(),
            escort: Escort::None,
            selected: None,
            chain_of_command: false,
            staff_grid: false,
            areas: AreaLayer::default(),
            shows_belief: false,
            viewport: Rect::ZERO,
            symbolic: SymbolicView::on(graphics),
            battle: BattleView::new(graphics),
            opening: None,
        }
    }

    fn overlays<'a>(&self, selected: &'a Option<UnitId>) -> Overlays<'a> {
        let mut overlays = Overlays::selecting(selected.as_slice());
        overlays.chain_of_command = self.chain_of_command;
        overlays.merge = !self.shows_belief;
        overlays.staff_grid = self.staff_grid;
        overlays
    }

    /// The man through whose eyes the battle view looks.
    fn wearer<'a>(&self, scene: &'a Scene) -> Option<&'a Figure> {
        scene.figure(self.selected?).filter(|_| self.escort == Escort::Eyes)
    }

    pub(super) fn ear(&self, scene: &Scene) -> Ear {
        const EARSHOT: f32 = 20.0;
        let reach = self.viewport.width() / 2.0 / self.camera.zoom;
        let (yaw, reach) = match (self.view, self.wearer(scene)) {
            (View::Symbolic, _) => (0.0, reach),
            (View::Battle, None) => (self.camera.yaw, reach),
            (View::Battle, Some(figure)) => (figure.facing.to_radians(), EARSHOT),
        };
        Ear { place: self.camera.focus, yaw, reach }
    }

    /// Whether the men are worth moving between turns. A huge army seen from afar is not: a stride is under a pixel.
    pub fn shows_strides(&self, scene: &Scene) -> bool {
        scene.figures.len() < 20_000 || self.camera.zoom >= 4.0 || self.escort == Escort::Eyes
    }

    fn lens(&self, scene: &Scene) -> Lens {
        match self.wearer(scene) {
            Some(figure) => Lens::through_eyes(figure, &scene.ground, self.viewport),
            None => self.camera.lens(&scene.ground, self.viewport),
        }
    }

    pub fn paint(&mut self, painter: &Painter, scene: &Scene) {
        let selected = self.selected;
        if let Some(figure) =
            selected.and_then(|unit| scene.figure(unit)).filter(|_| self.escort != Escort::None)
        {
            self.camera.focus = figure.position;
        }
        let mut overlays = self.overlays(&selected);
        overlays.areas = self.areas.chart();
        match self.view {
            View::Symbolic => {
                let flat = self.camera.flat(self.viewport);
                self.symbolic.paint(painter, &flat, scene, &overlays);
                self.symbolic.paint_plainly(painter, &flat, |painter| ares_view::scale_bar(painter, &flat));
            }
            View::Battle => self.battle.paint(painter, &self.lens(scene), scene, &overlays),
        }
    }

    pub fn unit_at(&self, scene: &Scene, point: Pos2) -> Option<UnitId> {
        let is_hit = |force: &&Force| {
            self.to_screen(scene, force.position).is_some_and(|foot| Force::is_under(foot, point))
        };
        if let Some(leader) = scene.sketch.forces.iter().rev().filter(is_hit).find_map(|force| force.leader) {
            return Some(leader);
        }
        match self.view {
            View::Symbolic => {
                SymbolicView::unit_at(&self.camera.flat(self.viewport), scene, &self.overlays(&None), point)
            }
            View::Battle => self.lens(scene).unit_at(scene, point),
        }
    }

    pub fn tile_at(&self, scene: &Scene, point: Pos2) -> Option<Tile> {
        match self.view {
            View::Symbolic => Some(self.camera.flat(self.viewport).tile_at(point))
                .filter(|&tile| scene.ground.contains(tile)),
            View::Battle => self.lens(scene).tile_at(&scene.ground, point),
        }
    }

    pub fn to_screen(&self, scene: &Scene, place: Vec2) -> Option<Pos2> {
        match self.view {
            View::Symbolic => Some(self.camera.flat(self.viewport).to_screen(place)),
            View::Battle => self.lens(scene).to_screen(&scene.ground, place),
        }
    }

    /// The places in the four corners of the view.
    pub fn footprint(&self, scene: &Scene) -> [Vec2; 4] {
        let rect = self.viewport;
        [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()].map(|corner| match self
            .view
        {
            View::Symbolic => self.camera.flat(rect).to_map(corner),
            View::Battle => self.lens(scene).reach(&scene.ground, corner),
        })
    }

    fn frame(&mut self, ground: &Ground, places: &[Vec2]) {
        self.camera = Camera::default();
        match self.view {
            View::Symbolic => {
                let corner =
                    |pick: fn(Vec2, Vec2) -> Vec2| places.iter().copied().reduce(pick).unwrap_or_default();
                self.camera.frame(corner(Vec2::min), corner(Vec2::max), self.viewport);
            }
            View::Battle => self.camera.frame_battle(ground, places, self.viewport),
        }
    }

    pub fn show_whole_map(&mut self, ground: &Ground) {
        self.escort = Escort::None;
        let size = Vec2::new(ground.width() as f32, ground.height() as f32);
        self.frame(ground, &[Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| corner * size - 0.5));
    }

    /// What is shown first: all of the staff map, and of the battle view or a belief as much as holds everybody.
    pub fn show_opening(&mut self, scene: &Scene) {
        const MARGIN: f32 = 6.0;
        let men = scene.living().step_by(1 + scene.figures.len() / 2000).map(|figure| figure.position);
        let objectives =
            scene.objectives.iter().zip(&scene.banners).filter(|(_, banner)| !banner.caption.is_empty());
        let men = men.chain(objectives.map(|(objective, _)| ares_view::place_of(objective.tile)));
        let thinned = men.chain(scene.sketch.forces.iter().map(|force| force.position));
        let around = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| way * MARGIN);
        let places: Vec<Vec2> = thinned.flat_map(|place| around.map(|by| place + by)).collect();
        if self.view == View::Symbolic && !self.shows_belief || places.is_empty() {
            self.show_whole_map(&scene.ground);
        } else {
            self.frame(&scene.ground, &places);
        }
        self.camera.keep_on(&scene.ground);
        self.opening = Some(self.camera);
    }

    /// Looks at some places, from near enough to tell the men apart if they lie close together.
    pub fn take_in(&mut self, ground: &Ground, places: &[Vec2]) {
        const MARGIN: f32 = 12.0;
        let around = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| way * MARGIN);
        let places: Vec<Vec2> = places.iter().flat_map(|&place| around.map(|by| place + by)).collect();
        self.frame(ground, &places);
        self.camera.keep_on(ground);
    }

    /// Keeps the place, once the user has chosen one: until then each view has its own opening.
    pub fn switch_view(&mut self, scene: &Scene) {
        self.view = if self.view == View::Battle { View::Symbolic } else { View::Battle };
        if self.opening == Some(self.camera) && self.selected.is_none() {
            self.show_opening(scene);
        }
    }

    /// Looks over the shoulder of the selected unit.
    pub fn get_behind(&mut self) {
        (self.view, self.escort) = (View::Battle, Escort::Follow);
        (self.camera.pitch, self.camera.zoom) = (0.24, 42.0);
    }

    /// The place under a point, or for one in the sky a place far off that way.
    pub fn aim(&self, scene: &Scene, point: Pos2) -> Vec2 {
        match self.view {
            View::Symbolic => self.camera.flat(self.viewport).to_map(point),
            View::Battle => self.lens(scene).reach(&scene.ground, point),
        }
    }

    pub fn look_at(&mut self, place: Vec2) {
        self.escort = Escort::None;
        self.camera.focus = place;
    }

    /// Looks at a place from near enough to tell the men apart.
    pub fn close_in_on(&mut self, place: Vec2) {
        self.look_at(place);
        self.camera.zoom = self.camera.zoom.max(if self.view == View::Battle { 18.0 } else { 10.0 });
    }

    /// Pans, turns and zooms by pointer and keys. In full screen the edges of the screen pan too.
    pub fn navigate(&mut self, response: &Response, ground: &Ground) {
        let is_typing = response.ctx.text_edit_focused();
        // Each of these is in seconds of pushing.
        let (push, turn, zoom) = response.ctx.input(|input| {
            const TAP: f32 = 0.08;
            let seconds = input.stable_dt.min(0.1);
            // A tap may be over before the frame is.
            let held = |wanted: Key| {
                let taps = input.events.iter().filter(|event| matches!(event, Event::Key { key, pressed: true, repeat: false, .. } if *key == wanted));
                (taps.count() as f32 * TAP).max(f32::from(input.key_down(wanted)) * seconds)
            };
            let axis = |less, more| if is_typing { 0.0 } else { held(more) - held(less) };
            let mut push = vec2(axis(Key::ArrowLeft, Key::ArrowRight), axis(Key::ArrowUp, Key::ArrowDown));
            if let Some(pointer) =
                input.pointer.hover_pos().filter(|_| input.viewport().fullscreen == Some(true))
            {
                let beyond = pointer - input.viewport_rect().shrink(2.0).clamp(pointer);
                push += beyond.normalized() * seconds;
            }
            (
                push,
                axis(Key::OpenBracket, Key::CloseBracket),
                axis(Key::PageDown, Key::PageUp),
            )
        });
        let (rect, factor, by) = (self.viewport, (zoom * 2.0).exp(), push * -700.0);
        let is_turning =
            response.dragged_by(PointerButton::Secondary) || response.ctx.input(|i| i.modifiers.shift);
        if push != egui::Vec2::ZERO || response.dragged() && !(is_turning && self.view == View::Battle) {
            self.escort = Escort::None;
        }
        let keys_are_held = push != egui::Vec2::ZERO || turn != 0.0 || zoom != 0.0;
        if keys_are_held {
            response.ctx.request_repaint();
        }
        let before = self.camera;
        match self.view {
            View::Symbolic => {
                self.camera.navigate(
                    response,
                    &[PointerButton::Primary, PointerButton::Middle, PointerButton::Secondary],
                );
                if keys_are_held {
                    self.camera.pan(by);
                    self.camera.zoom_at(rect.center(), factor, rect);
                }
            }
            View::Battle => {
                self.camera.navigate_battle(response, ground);
                if keys_are_held {
                    self.camera.orbit(turn * 1.5, 0.0);
                    self.camera.drag_ground(ground, rect, rect.center(), rect.center() + by);
                    self.camera.dolly_at(ground, rect, rect.center(), factor);
                }
            }
        }
        // Zooming out stops while the map still fills a good part of the view.
        let least_zoom = 0.4 * (rect.size() / vec2(ground.width() as f32, ground.height() as f32)).min_elem();
        if self.camera.zoom < before.zoom.min(least_zoom).min(16.0) && !response.dragged() {
            self.camera = before;
        }
        self.camera.keep_on(ground);
    }
}

/// Reads the user's picture for the ground.
pub fn read_ground_picture(path: &Path) -> anyhow::Result<image::RgbaImage> {
    let read = || crate::shell::picture::read(path);
    let picture =
        read().with_context(|| format!("cannot read {} as a PNG or TGA picture", path.display()))?;
    Ok(picture.into_rgba8())
}
