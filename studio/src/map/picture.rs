//! Turns the stage into a scene, and paints what only an editor shows.

use ares_model::{Bearing, UnitId};
use ares_view::{Banner, Drawing, Figure, Flat, Minefield, OrderArrow, Scene, place_of, theme};
use egui::{Color32, Painter, Stroke, StrokeKind, vec2};

use super::intel::{SLIP_ZOOM, paint_slip};
use crate::{
    editor::Editor,
    edits::obstacle_of,
    stage::{MarkKind, Stage},
    widgets::timing,
};

/// How far those are faded who are not on the map at the start.
const YET_TO_COME: f32 = 0.35;

pub fn scene_of(stage: &Stage) -> Scene {
    let mut scene = Scene::new(stage.ground().clone());
    scene.sky = stage.scenario().map(|scenario| scenario.sky()).unwrap_or_default();
    scene.max_slope = stage.rules().max_slope;
    let units = stage.units().iter().enumerate();
    scene.figures.extend(units.map(|(index, unit)| Figure::of_unit(UnitId::new(index), unit)));
    scene.objectives = stage.objectives().to_vec();
    if let Some(scenario) = stage.scenario() {
        scene.banners = Banner::at_the_start(stage.objectives(), scenario.mission());
        scene.places = scenario.mission().places.clone();
        for (officer, _) in stage.units().iter().enumerate().filter(|(_, unit)| unit.arrival.is_some()) {
            scene.figures[stage.command_of(officer)].iter_mut().for_each(|figure| figure.fade = YET_TO_COME);
        }
    }
    let mut points = Vec::new();
    for mark in stage.marks() {
        match mark.kind {
            MarkKind::Bystander(kind) => scene
                .bystanders
                .push(ares_view::Bystander::new(kind, place_of(stage.ground().clamp(mark.tile)))),
            MarkKind::Order { side, kind, from, .. } => {
                points.push(place_of(from));
                let officer = mark.path.split_last().and_then(|(officer, _)| stage.unit_at(&officer));
                if let Some(kind) = kind {
                    let points = points.drain(..).chain([place_of(mark.tile)]).collect();
                    scene
                        .orders
                        .extend(officer.map(|unit| OrderArrow::new(UnitId::new(unit), side, kind, points)));
                }
            }
            MarkKind::Mines { side, radius } => {
                scene.fieldworks.minefields.push(Minefield::new(side, mark.tile, radius))
            }
            MarkKind::Intel { .. } | MarkKind::Objective | MarkKind::Place => {}
        }
    }
    scene
}

/// When each order begins and ends, at the middle of its arrow, and when troops arrive.
pub fn timings(editor: &Editor) -> Vec<Drawing> {
    let (stage, document) = (editor.stage(), editor.document());
    let Some(scenario) = editor.scenario() else { return Vec::new() };
    let label = |place, text| Drawing::Label { place, text, fade: 0.0 };
    let orders = stage.marks().iter().filter_map(|mark| {
        let MarkKind::Order { kind: Some(_), from, .. } = mark.kind else { return None };
        Some(label(
            place_of(from).lerp(place_of(mark.tile), 0.6),
            timing::of_order(document.element(&mark.path)?, scenario)?,
        ))
    });
    let latecomers = stage.units().iter().enumerate().filter(|(_, unit)| unit.arrival.is_some());
    let arrivals = latecomers.filter_map(|(officer, unit)| {
        let when = timing::of_arrival(document.element(&stage.unit_paths()[officer])?, scenario)?;
        // South of the last of them, so that it hides none.
        let men = stage.command_of(officer).map(|man| stage.units()[man].tile.y);
        let foot = ares_model::Tile::new(unit.tile.x, men.fold(unit.tile.y, i32::max) + 3);
        Some(label(place_of(foot), format!("{} arrives {when}", stage.name_of_command(officer))))
    });
    arrivals.chain(orders).collect()
}

/// Intel, the handles of orders and minefields, a ring round whoever cannot stand where he is, and the selection apart from units.
pub fn paint_marks(painter: &Painter, flat: &Flat, editor: &Editor) {
    let in_view = flat.viewport().expand(20.0);
    for mark in editor.stage().marks() {
        let centre = flat.to_screen(place_of(mark.tile));
        if !in_view.contains(centre) {
            continue;
        }
        let is_selected = editor.selection().contains(&mark.path);
        if is_selected {
            painter.circle(centre, 13.0, theme::SELECTION.gamma_multiply(0.8), Stroke::new(1.0, theme::INK));
        }
        match mark.kind {
            MarkKind::Intel { side, .. } if flat.zoom() < SLIP_ZOOM && !is_selected => {
                paint_slip(painter, centre, side, "?")
            }
            MarkKind::Order { side, facing, fire_within, .. } => {
                let stroke = Stroke::new(1.5, theme::side_colour(side));
                if let Some((east, south)) = facing.map(Bearing::vector) {
                    painter.arrow(centre, vec2(east, south) * 34.0, stroke);
                }
                if let Some(tiles) = fire_within.filter(|_| is_selected) {
                    painter.circle_stroke(centre, tiles * flat.zoom(), stroke);
                }
                painter.circle(centre, 3.5, Color32::WHITE, stroke);
            }
            MarkKind::Mines { side, .. } => {
                painter.circle(centre, 4.5, Color32::WHITE, Stroke::new(1.5, theme::side_colour(side)));
            }
            MarkKind::Place => _ = painter.circle(centre, 3.0, Color32::WHITE, Stroke::new(1.3, theme::INK)),
            MarkKind::Intel { .. } | MarkKind::Objective | MarkKind::Bystander(_) => {}
        }
    }
    let stage = editor.stage();
    let stranded = stage.units().iter().filter(|unit| !stage.ground().is_passable(unit.tile));
    for centre in stranded
        .map(|unit| flat.to_screen(place_of(unit.tile)))
        .filter(|&centre| in_view.contains(centre))
        .take(500)
    {
        painter.circle(
            centre,
            flat.zoom() * 0.6 + 4.0,
            Color32::WHITE.gamma_multiply(0.7),
            Stroke::new(2.0, theme::rgb(0xff00a0)),
        );
    }
    // Obstacles are the scenario's own children.
    let elements = editor
        .selection()
        .iter()
        .filter(|path| path.0.len() == 2)
        .filter_map(|path| editor.document().element(path));
    for obstacle in elements.filter_map(obstacle_of) {
        let rect = flat.tiles_rect(obstacle.tile, obstacle.size().0, obstacle.size().1);
        if in_view.intersects(rect) {
            painter.rect(
                rect,
                1.0,
                theme::SELECTION.gamma_multiply(0.25),
                Stroke::new(2.0, theme::SELECTION),
                StrokeKind::Outside,
            );
        }
    }
}
