//! Times frames of both views at 1280×720, off screen: `frames FILE`.

use std::{error::Error, sync::Arc, time::Instant};

use ares_model::{Document, Terrain, Tile};
use ares_view::{BattleView, Camera, Offscreen, Overlays, Pose, Scene, SymbolicView};
use egui::{Painter, Pos2, Rect, vec2};
use glam::Vec2;

const FRAMES: usize = 40;
const SCREEN: Rect = Rect::from_min_max(Pos2::ZERO, Pos2::new(1280.0, 720.0));

fn main() -> Result<(), Box<dyn Error>> {
    let file = std::env::args_os().nth(1).ok_or("usage: frames FILE")?;
    let scenario = Document::open(file.as_ref())?.compile().into_game()?.scenario(None)?;
    let mut scene = Scene::of_scenario(&scenario);
    scene.figures.iter_mut().for_each(|figure| figure.pose = Pose::Walking);
    let mut screen = Offscreen::new([1280, 720])?;
    let (mut symbolic, mut battle) =
        (SymbolicView::on(screen.graphics()), BattleView::new(screen.graphics()));
    println!("{}, {} quality", screen.graphics().adapter.get_info().name, battle.look.quality.name());

    let mut whole = Camera::default();
    whole.fit(&scene.ground, SCREEN);
    let mut cameras = vec![("the whole map".to_owned(), whole)];
    for zoom in [6.0, 15.0, 40.0] {
        let mut camera = whole;
        camera.zoom = zoom;
        cameras.push((format!("{zoom} pixels a tile"), camera));
    }
    let overlays = Overlays { merge: true, ..Overlays::default() };
    for (name, camera) in cameras {
        // The camera pans, and so pays for ground that comes into view.
        let panned = |frame: usize| {
            let mut camera = camera;
            camera.pan(vec2(3.0, 1.0) * frame as f32);
            camera
        };
        report(&mut screen, &format!("symbolic, {name}"), |painter, frame| {
            symbolic.paint(painter, &panned(frame).flat(SCREEN), &scene, &overlays);
        })?;
        report(&mut screen, &format!("battle, {name}"), |painter, frame| {
            scene.seconds = frame as f32 / 30.0;
            battle.paint(painter, &panned(frame).lens(&scene.ground, SCREEN), &scene, &overlays);
        })?;
    }
    report(&mut screen, "symbolic, the whole map unmerged, under a brush", |painter, frame| {
        let (ground, place) = (Arc::make_mut(&mut scene.ground), whole.focus + Vec2::splat(frame as f32));
        ground.set_terrain(ground.clamp(Tile::nearest(place.x, place.y)), Terrain::Water);
        symbolic.paint(painter, &whole.flat(SCREEN), &scene, &Overlays::default());
    })
}

/// Prints the median time until a frame is on the screen, and how much of it went on building the frame.
fn report(
    screen: &mut Offscreen,
    name: &str,
    mut paint: impl FnMut(&Painter, usize),
) -> Result<(), Box<dyn Error>> {
    let (mut whole, mut building) = (Vec::new(), Vec::new());
    for frame in 0..FRAMES {
        let start = Instant::now();
        screen.draw(1.0, |ui| {
            paint(ui.painter(), frame);
            building.push(start.elapsed());
        })?;
        whole.push(start.elapsed());
    }
    let [whole, building] =
        [whole, building].map(|mut times| times.select_nth_unstable(FRAMES / 2).1.as_secs_f64() * 1e3);
    println!("{name:<50}{:>5.0} a second{whole:>7.1} ms, {building:.1} of it building", 1e3 / whole);
    Ok(())
}
