//! What is sketched over a scene lands on its place, in both views.

use ares_model::{Side, Tile};
use ares_view::{Drawing, FieldOfView};
use egui::{Color32, Stroke};
use glam::Vec2;

use crate::easel::{Easel, HILLTOP, VIEWPORT, View, add_grunt, camera, hills, is_red};

#[test]
fn each_drawing_shows_where_it_is_put() {
    let (mut easel, mut scene, camera) = (Easel::new(1), hills(), camera(HILLTOP, 9.0));
    let (place, colour) = (HILLTOP + Vec2::new(8.0, 9.0), Color32::RED);
    let across = vec![place - 2.0 * Vec2::X, place + 2.0 * Vec2::X];
    let square = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| place + 2.0 * way);
    for drawing in [
        Drawing::Line { points: across.clone(), stroke: Stroke::new(3.0, colour) },
        Drawing::Arrow { points: across, colour },
        Drawing::Area { corners: square.to_vec(), colour },
        Drawing::Ring { place, radius: 2.0, colour },
        Drawing::Badge { place, text: "7".to_owned(), colour },
    ] {
        scene.sketch.drawings = vec![drawing];
        let in_depth = camera.lens(&scene.ground, VIEWPORT).to_screen(&scene.ground, place).unwrap();
        for (view, expected) in
            [(View::Symbolic, camera.flat(VIEWPORT).to_screen(place)), (View::Battle, in_depth)]
        {
            let picture = easel.draw(view, &camera, &scene);
            let middle = easel.middle_of(&picture, is_red);
            assert!(
                middle.is_some_and(|at| at.distance(expected) < 8.0),
                "{view:?} {:?}: {middle:?}",
                scene.sketch
            );
        }
    }
}

#[test]
fn a_memory_is_paler_and_what_is_out_of_view_is_dimmed() {
    let (mut easel, camera) = (Easel::new(1), camera(HILLTOP, 20.0));
    for view in [View::Symbolic, View::Battle] {
        let mut scene = hills();
        add_grunt(&mut scene, Side::Red, HILLTOP);
        let clear = easel.draw(view, &camera, &scene);
        scene.figures[0].fade = 0.9;
        scene.sketch.field_of_view = Some(FieldOfView::new(&scene.ground, Tile::new(64, 58), 4.0, |_| true));
        let veiled = easel.draw(view, &camera, &scene);
        assert!(
            easel.middle_of(&clear, is_red).is_some() && easel.middle_of(&veiled, is_red).is_none(),
            "{view:?}"
        );
        let change = |x, y| clear.get_pixel(x, y)[2].abs_diff(veiled.get_pixel(x, y)[2]);
        assert!(
            change(285, 180) < 3 && change(450, 180) > 5,
            "{view:?}: {} {}",
            change(285, 180),
            change(450, 180)
        );
    }
}
