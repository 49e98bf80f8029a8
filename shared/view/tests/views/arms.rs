//! Kinds, weapons, and what they do to the air and the ground.

use std::sync::Arc;

use ares_model::{
    Bearing, Document, Ground, KindLook, Obstacle, ObstacleKind, OrderKind, Side, Tile, UnitId, WeaponLook,
};
use ares_view::{Burst, Hole, Minefield, OrderArrow, Pose, Scene, Shell, Shot, Smoke, place_of};
use glam::Vec2;

use crate::easel::*;

const TILE: Tile = Tile::new(15, 15);
const HERE: Vec2 = Vec2::splat(15.0);
const THERE: Vec2 = Vec2::new(19.0, 15.0);

type Change = Box<dyn Fn(&mut Scene)>;

fn one_man() -> Scene {
    let mut scene = Scene::new(Arc::new(Ground::new(30, 30)));
    add_grunt(&mut scene, Side::Red, HERE);
    scene
}

/// Each change, made to a scene of its own, gives a picture that is plainly unlike those of the others.
#[track_caller]
fn all_differ(base: &Scene, zoom: f32, changes: impl IntoIterator<Item = Change>) {
    const LEAST_PIXELS: usize = 8;
    let (mut easel, changes) = (Easel::new(1), changes.into_iter().collect::<Vec<_>>());
    for view in [View::Symbolic, View::Battle] {
        let mut pictures: Vec<image::RgbaImage> = Vec::new();
        for (index, change) in changes.iter().enumerate() {
            let mut scene = base.clone();
            change(&mut scene);
            let picture = easel.draw(view, &camera(HERE, zoom), &scene);
            for (earlier, other) in pictures.iter().enumerate() {
                let values = picture.chunks(4).zip(other.chunks(4));
                let unlike = values.filter(|(a, b)| (0..3).any(|at| a[at].abs_diff(b[at]) > 20)).count();
                assert!(unlike >= LEAST_PIXELS, "{view:?}: {index} is {unlike} pixels from {earlier}");
            }
            pictures.push(picture);
        }
    }
}

fn each<T: Copy + 'static>(all: &'static [T], change: fn(&mut Scene, T)) -> impl Iterator<Item = Change> {
    all.iter().map(move |&it| Box::new(move |scene: &mut Scene| change(scene, it)) as Change)
}

fn boxed<const N: usize>(changes: [fn(&mut Scene); N]) -> [Change; N] {
    changes.map(|change| Box::new(change) as Change)
}

#[test]
fn each_kind_can_be_told_apart_with_badges_and_by_its_gear_alone() {
    for zoom in [24.0, 150.0] {
        all_differ(&one_man(), zoom, each(KindLook::ALL, |scene, kind| scene.figures[0].kind = kind));
    }
}

#[test]
fn each_weapon_can_be_told_apart_in_the_hand() {
    let armed = each(WeaponLook::ALL, |scene, weapon| scene.figures[0].weapon = Some(weapon));
    all_differ(&one_man(), 90.0, armed.chain(boxed([|scene| scene.figures[0].weapon = None])));
}

#[test]
fn each_weapons_fire_can_be_told_apart() {
    use WeaponLook::*;
    let shots = each(&[Rifle, Carbine, MachineGun, SniperRifle], |scene, weapon| {
        let mut shot = Shot::new(Side::Red, HERE, THERE, true, 0.33);
        shot.weapon = weapon;
        scene.shots.push(shot);
    });
    let shells = each(&[Launcher, Grenade, Mortar], |scene, weapon| {
        scene.ordnance.shells.push(Shell::new(Side::Red, weapon, HERE, THERE, 0.5))
    });
    all_differ(&one_man(), 40.0, shots.chain(shells).chain(boxed([|_| {}])));
}

#[test]
fn lying_flat_being_pinned_and_being_dug_in_show() {
    let changes = boxed([
        |_| {},
        |scene| scene.figures[0].pose = Pose::Prone,
        |scene| scene.figures[0].pose = Pose::Fallen { seconds: 5.0 },
        |scene| (scene.figures[0].pose, scene.figures[0].is_pinned) = (Pose::Prone, true),
        |scene| scene.figures[0].dug_in = 1.0,
    ]);
    all_differ(&one_man(), 24.0, changes);
}

#[test]
fn what_is_dug_laid_and_burst_shows() {
    let changes = boxed([
        |_| {},
        |scene| scene.fieldworks.holes.push(Hole::new(TILE, 1.0, false)),
        |scene| scene.fieldworks.holes.push(Hole::new(TILE, 1.0, true)),
        |scene| scene.fieldworks.minefields.push(Minefield::new(Side::Blue, TILE, 3.0)),
        |scene| scene.fieldworks.mines.push((Side::Blue, TILE)),
        |scene| scene.fieldworks.lanes.push(TILE),
        |scene| scene.ordnance.bursts.push(Burst::new(HERE, 2.0, 0.1)),
        |scene| scene.ordnance.bursts.push(Burst::new(HERE, 2.0, 0.6)),
        |scene| scene.ordnance.smoke.push(Smoke::new(HERE, 3.0, 1.0)),
        |scene| scene.ordnance.smoke.push(Smoke::new(HERE, 3.0, 0.4)),
    ]);
    all_differ(&Scene::new(Arc::new(Ground::new(30, 30))), 30.0, changes);
}

#[test]
fn each_order_has_a_mark_of_its_own_and_holding_needs_no_length() {
    let orders = each(&OrderKind::ALL[..OrderKind::Flare as usize], |scene, kind| {
        let points = if kind == OrderKind::Hold { vec![HERE] } else { vec![HERE, THERE] };
        scene.orders.push(OrderArrow::new(UnitId::new(0), Side::Red, kind, points));
    });
    all_differ(&one_man(), 20.0, orders.chain(boxed([|_| {}])));
}

#[test]
fn wire_is_cut_and_whole_again_in_a_view_that_has_drawn_it() {
    let mut ground = Ground::new(30, 30);
    for x in 10..20 {
        ground.add_obstacle(Obstacle::new(ObstacleKind::Wire, Tile::new(x, 15), Bearing::new(0)));
    }
    let (whole, camera, mut easel) = (Scene::new(Arc::new(ground)), camera(HERE, 30.0), Easel::new(1));
    let mut cut = whole.clone();
    cut.fieldworks.cut.insert(TILE);
    for view in [View::Symbolic, View::Battle] {
        let [before, after, rewound] = [&whole, &cut, &whole].map(|scene| easel.draw(view, &camera, scene));
        assert!(before != after && before == rewound, "{view:?}");
        assert!(after == Easel::new(1).draw(view, &camera, &cut), "{view:?}");
    }
}

#[test]
fn a_man_in_a_pillbox_or_a_garrison_is_seen_in_his_own_colour() {
    let mut easel = Easel::new(1);
    for kind in [ObstacleKind::Pillbox, ObstacleKind::House, ObstacleKind::Church] {
        let mut ground = Ground::new(30, 30);
        ground.add_obstacle(Obstacle::new(kind, Tile::new(15, 15), Bearing::new(0)).garrisoned(true));
        let mut scene = Scene::new(Arc::new(ground));
        add_grunt(&mut scene, Side::Red, place_of(TILE));
        for view in [View::Symbolic, View::Battle] {
            let picture = easel.draw(view, &camera(HERE, 40.0), &scene);
            // A silhouette is paler than this.
            let is_tunic = |[red, green, ..]: [i32; 4]| red > 3 * green && red > 150;
            assert!(easel.middle_of(&picture, is_tunic).is_some(), "{kind} in {view:?}");
        }
    }
}

#[test]
fn a_scenario_gives_its_kinds_and_minefields_and_a_fire_order_moves_nobody() {
    let game = r#"<ares version="1"><scenario id="s" width="40" height="40"><army side="red">
        <mines x="20" y="5" radius="3"/>
        <captain id="c" x="1" y="1" range="0">
          <order kind="smoke" x="30" y="30"/><order kind="move" x="9" y="9"/>
          <grunt id="g" x="2" y="1" kind="mortar" dug-in="0.5"/>
        </captain></army></scenario></ares>"#;
    let game = Document::parse("game", game.as_bytes()).unwrap().compile().into_game().unwrap();
    let scene = Scene::of_scenario(&game.scenario(None).unwrap());
    let looks: Vec<_> = scene.figures.iter().map(|it| (it.kind, it.weapon, it.dug_in)).collect();
    assert_eq!(looks, [(KindLook::Rifleman, None, 0.0), (KindLook::Mortar, Some(WeaponLook::Mortar), 0.5)]);
    assert_eq!(scene.fieldworks.minefields, [Minefield::new(Side::Red, Tile::new(20, 5), 3.0)]);
    assert_eq!(scene.orders[1].points[0], Vec2::ONE);
}
