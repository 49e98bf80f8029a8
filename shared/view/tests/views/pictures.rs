//! What the views draw.

use std::{collections::BTreeSet, sync::Arc};

use ares_model::{Bearing, Ground, Obstacle, ObstacleKind, Side, Terrain, Tile};
use ares_view::{Pose, Quality, Scene, SymbolicView};
use glam::Vec2;

use crate::easel::*;

#[test]
fn an_edited_ground_is_drawn_as_a_fresh_view_would() {
    let (mut scene, camera) = (hills(), camera(HILLTOP, 6.0));
    for view in [View::Symbolic, View::Battle] {
        let mut easel = Easel::new(1);
        let before = easel.draw(view, &camera, &scene);
        let ground = Arc::make_mut(&mut scene.ground);
        for x in 50..80 {
            ground.set_terrain(Tile::new(x, 63 + view as i32), Terrain::Rock);
        }
        let after = easel.draw(view, &camera, &scene);
        assert!(after != before && after == Easel::new(1).draw(view, &camera, &scene), "{view:?}");
    }
}

#[test]
fn a_promised_edit_on_the_edge_of_a_sheet_is_drawn_on_both_sides() {
    let (mut scene, camera, mut easel) = (hills(), camera(HILLTOP, 8.0), Easel::new(1));
    let before = easel.draw(View::Symbolic, &camera, &scene);
    for tile in [Tile::new(64, 64), Tile::new(47, 47)] {
        Arc::make_mut(&mut scene.ground).set_elevation(tile, 41.0);
        easel.symbolic.ground_changed_within(tile, tile);
    }
    let after = easel.draw(View::Symbolic, &camera, &scene);
    assert!(after != before && after == Easel::new(1).draw(View::Symbolic, &camera, &scene));
}

#[test]
fn a_slope_is_hatched_only_where_it_cannot_be_walked() {
    // A ramp that can just be walked, and a step on it between the columns 39 and 40 that cannot.
    let mut ground = Ground::new(60, 60);
    for tile in ground.tiles() {
        ground.set_elevation(tile, 2.0 * tile.y as f32 + if tile.x < 40 { 0.0 } else { 2.5 });
    }
    let (mut scene, camera, mut easel) =
        (Scene::new(Arc::new(ground)), camera(Vec2::splat(30.0), 8.0), Easel::new(1));
    let marked = easel.draw(View::Symbolic, &camera, &scene);
    scene.max_slope = 1.25;
    let unmarked = easel.draw(View::Symbolic, &camera, &scene);
    let changed = marked.enumerate_pixels().filter(|&(x, y, pixel)| pixel != unmarked.get_pixel(x, y));
    let columns: BTreeSet<i32> = changed
        .map(|(x, y, _)| camera.flat(VIEWPORT).tile_at(egui::pos2(x as f32 + 0.5, y as f32)).x)
        .collect();
    assert_eq!(columns, BTreeSet::from([39, 40]));
}

#[test]
fn the_map_is_the_same_through_egui() {
    let (scene, camera, mut easel) = (hills(), camera(Vec2::new(100.0, 20.0), 4.0), Easel::new(2));
    let direct = easel.draw(View::Symbolic, &camera, &scene);
    easel.symbolic = SymbolicView::default();
    let through_egui = easel.draw(View::Symbolic, &camera, &scene);
    let unlike = direct.iter().zip(through_egui.iter()).filter(|(a, b)| a.abs_diff(**b) > 4).count();
    assert!(unlike < direct.len() / 200, "{unlike} values differ");
}

#[test]
fn every_pose_and_look_draws_another_picture() {
    let (mut scene, camera, mut easel) = (hills(), camera(HILLTOP, 90.0), Easel::new(1));
    add_grunt(&mut scene, Side::Red, HILLTOP);
    let mut pictures = Vec::new();
    for pose in [
        Pose::Standing,
        Pose::Walking,
        Pose::Aiming,
        Pose::Advancing,
        Pose::Kneeling,
        Pose::Fallen { seconds: 5.0 },
    ] {
        scene.figures[0].pose = pose;
        pictures.push(easel.draw(View::Battle, &camera, &scene));
    }
    let changes: [fn(&mut ares_view::BattleView); 4] = [
        |view| view.look.blood = false,
        |view| {
            view.look.quality = if view.look.quality == Quality::High { Quality::Low } else { Quality::High }
        },
        |view| view.set_ground_picture(image::RgbaImage::from_pixel(3, 5, image::Rgba([240, 240, 250, 255]))),
        |view| view.look.wireframe = true,
    ];
    for change in changes {
        change(&mut easel.battle);
        pictures.push(easel.draw(View::Battle, &camera, &scene));
    }
    for (index, picture) in pictures.iter().enumerate() {
        assert!(!pictures[..index].contains(picture), "picture {index} is a repeat");
    }
}

#[test]
fn a_man_behind_a_church_shows_through_it() {
    let (mut scene, mut easel) = (Scene::new(Arc::new(Ground::new(30, 30))), Easel::new(1));
    Arc::make_mut(&mut scene.ground).add_obstacle(Obstacle::new(
        ObstacleKind::Church,
        Tile::new(15, 12),
        Bearing::new(0),
    ));
    add_grunt(&mut scene, Side::Red, Vec2::new(14.0, 15.0));
    let picture = easel.draw(View::Battle, &camera(Vec2::splat(15.0), 40.0), &scene);
    assert!(easel.middle_of(&picture, |[red, green, ..]| red > green + 45).is_some());
}

#[test]
fn the_ground_fills_the_view_from_close_by() {
    let (scene, mut easel) = (hills(), Easel::new(1));
    for zoom in [60.0, 1000.0] {
        let picture = easel.draw(View::Battle, &camera(HILLTOP + 6.0, zoom), &scene);
        assert_eq!(easel.middle_of(&picture, |[_, green, blue, _]| blue > green), None, "sky at zoom {zoom}");
    }
}

#[test]
fn odd_maps_and_strays_are_drawn_at_any_zoom() {
    let mut easel = Easel::new(1);
    for (width, height) in [(1, 1), (4096, 1), (33, 65)] {
        let mut ground = Ground::new(width, height);
        ground.set_elevation(Tile::new(0, 0), -10_000.0);
        ground.set_terrain(Tile::new(width - 1, height - 1), Terrain::Bridge);
        let mut scene = Scene::new(Arc::new(ground));
        add_grunt(&mut scene, Side::Blue, Vec2::new(-2e9, 2e9));
        add_grunt(&mut scene, Side::Red, Vec2::new(width as f32 - 1.0, height as f32 - 1.0));
        for zoom in [0.0, 20.0, 1e9] {
            for view in [View::Symbolic, View::Battle] {
                let picture = easel.draw(view, &camera(scene.figures[1].position, zoom), &scene);
                assert!(
                    zoom != 20.0 || easel.middle_of(&picture, is_red).is_some(),
                    "{view:?} of {width} by {height}"
                );
            }
        }
    }
}
