//! What is under the cursor stays under it.

use egui::{pos2, vec2};
use glam::Vec2;

use crate::easel::*;

#[test]
fn zooming_the_map_keeps_the_place_under_the_cursor() {
    let (mut camera, cursor) = (camera(HILLTOP, 3.0), pos2(60.0, 300.0));
    let before = camera.flat(VIEWPORT).to_map(cursor);
    for factor in [2.0, 1000.0, 0.01] {
        camera.zoom_at(cursor, factor, VIEWPORT);
        assert!(camera.flat(VIEWPORT).to_map(cursor).distance(before) < 0.01);
    }
}

#[test]
fn zooming_the_battle_view_keeps_the_place_under_the_cursor() {
    let (ground, cursor) = (hills().ground, pos2(120.0, 280.0));
    let mut camera = camera(Vec2::new(60.0, 50.0), 4.0);
    let before = camera.lens(&ground, VIEWPORT).to_map(&ground, cursor).unwrap();
    for _ in 0..8 {
        camera.dolly_at(&ground, VIEWPORT, cursor, 1.25);
    }
    assert!(camera.zoom > 18.0, "{camera:?}");
    let after = camera.lens(&ground, VIEWPORT).to_map(&ground, cursor).unwrap();
    assert!(after.distance(before) < 1.5, "{before} became {after}");
}

#[test]
fn a_dragged_hilltop_follows_the_pointer() {
    let ground = hills().ground;
    let mut camera = camera(Vec2::new(60.0, 60.0), 10.0);
    let from = camera.lens(&ground, VIEWPORT).to_screen(&ground, HILLTOP).unwrap();
    let to = from + vec2(130.0, 70.0);
    camera.drag_ground(&ground, VIEWPORT, from, to);
    assert!(camera.lens(&ground, VIEWPORT).to_screen(&ground, HILLTOP).unwrap().distance(to) < 0.5);
}
