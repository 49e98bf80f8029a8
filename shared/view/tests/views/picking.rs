//! A click on the pixels of a thing picks that thing.

use std::sync::Arc;

use ares_model::{Rank, Side, Terrain, Tile, UnitId};
use ares_view::{Camera, Figure, Overlays, Scene, SymbolicView, place_of};
use egui::Pos2;
use glam::Vec2;

use crate::easel::*;

fn tile_at(view: View, camera: &Camera, scene: &Scene, point: Pos2) -> Option<Tile> {
    match view {
        View::Symbolic => Some(camera.flat(VIEWPORT).tile_at(point)),
        View::Battle => camera.lens(&scene.ground, VIEWPORT).tile_at(&scene.ground, point),
    }
}

fn unit_at(view: View, camera: &Camera, scene: &Scene, point: Pos2) -> Option<UnitId> {
    match view {
        View::Symbolic => SymbolicView::unit_at(&camera.flat(VIEWPORT), scene, &Overlays::default(), point),
        View::Battle => camera.lens(&scene.ground, VIEWPORT).unit_at(scene, point),
    }
}

/// Runs a check for a tile in each corner and for the hilltop, in both views, at scales 1 and 2.
fn everywhere(check: impl Fn(&mut Easel, View, &Camera, Tile)) {
    let (scene, camera) = (hills(), camera(Vec2::new(62.0, 59.0), 14.0));
    let inner = VIEWPORT.shrink(32.0);
    for scale in [1, 2] {
        let mut easel = Easel::new(scale);
        for view in [View::Symbolic, View::Battle] {
            let corners = [inner.left_top(), inner.right_top(), inner.left_bottom(), inner.right_bottom()];
            let tiles = corners.map(|corner| tile_at(view, &camera, &scene, corner).unwrap());
            for tile in tiles.into_iter().chain([Tile::nearest(HILLTOP.x, HILLTOP.y)]) {
                check(&mut easel, view, &camera, tile);
            }
        }
    }
}

#[test]
fn a_man_is_picked_from_between_his_neighbours() {
    everywhere(|easel, view, camera, tile| {
        let mut scene = hills();
        add_grunt(&mut scene, Side::Blue, place_of(tile) - Vec2::X);
        let man = add_grunt(&mut scene, Side::Red, place_of(tile));
        add_grunt(&mut scene, Side::Blue, place_of(tile) - Vec2::Y);
        let picture = easel.draw(view, camera, &scene);
        let drawn = easel.middle_of(&picture, is_red).expect("he is drawn");
        assert_eq!(unit_at(view, camera, &scene, drawn), Some(man), "{view:?} at {tile}");
        assert_eq!(unit_at(view, camera, &scene, drawn + egui::vec2(0.0, 28.0)), None, "{view:?} at {tile}");
    });
}

#[test]
fn a_tile_is_picked_where_it_is_drawn() {
    everywhere(|easel, view, camera, tile| {
        let mut scene = hills();
        Arc::make_mut(&mut scene.ground).set_terrain(tile, Terrain::Water);
        let picture = easel.draw(view, camera, &scene);
        let is_water = |[red, _, blue, _]: [i32; 4]| blue > red + 15 && red > 40 && red < 185;
        let drawn =
            easel.middle_of(&picture, is_water).unwrap_or_else(|| panic!("{view:?} shows no pond at {tile}"));
        assert_eq!(tile_at(view, camera, &scene, drawn), Some(tile), "{view:?}");
    });
}

#[test]
fn a_man_behind_a_hill_is_neither_drawn_nor_picked() {
    let (mut scene, mut camera) = (hills(), camera(HILLTOP + Vec2::new(0.0, 14.0), 14.0));
    (camera.yaw, camera.pitch) = (0.0, 0.12);
    add_grunt(&mut scene, Side::Red, HILLTOP - Vec2::new(0.0, 14.0));
    let mut easel = Easel::new(1);
    let picture = easel.draw(View::Battle, &camera, &scene);
    assert_eq!(easel.middle_of(&picture, is_red), None);
    let feet =
        camera.lens(&scene.ground, VIEWPORT).to_screen(&scene.ground, scene.figures[0].position).unwrap();
    assert!(VIEWPORT.contains(feet));
    assert_eq!(unit_at(View::Battle, &camera, &scene, feet - egui::vec2(0.0, 6.0)), None);
}

#[test]
fn a_merged_symbol_stands_for_its_officer() {
    let mut scene = hills();
    let ranks = [Rank::Colonel, Rank::Captain, Rank::Grunt];
    scene.figures.extend(ranks.into_iter().enumerate().map(|(index, rank)| {
        let mut figure =
            Figure::new(UnitId::new(index), Side::Red, rank, HILLTOP + Vec2::X * [-9.0, -2.0, 0.0][index]);
        figure.commander = index.checked_sub(1).map(UnitId::new);
        figure
    }));
    let picked = |zoom| {
        let mut overlays = Overlays::default();
        overlays.merge = true;
        SymbolicView::unit_at(&camera(HILLTOP, zoom).flat(VIEWPORT), &scene, &overlays, VIEWPORT.center())
    };
    assert_eq!([0.5, 2.0, 10.0].map(picked), [0, 1, 2].map(|index| Some(UnitId::new(index))));
}
