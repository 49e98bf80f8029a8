//! Preparing a defence on the map: mines, works, and the orders that go with them.

use ares_model::{Bearing, OrderKind, Side, Tile};
use egui::{Event, Key, Modifiers};

use crate::driver::{Driver, FIELD};

/// The tile, the radius and the density of each of blue's minefields.
fn mines(studio: &Driver) -> Vec<(Tile, f32, f32)> {
    let field = studio.scenario("field");
    field.army(Side::Blue).unwrap().mines.iter().map(|it| (it.tile, it.radius, it.density)).collect()
}

#[test]
fn mines_are_laid_moved_copied_and_erased() {
    let mut studio = Driver::on(FIELD);
    studio.key(Key::M);
    studio.key(Key::X);
    studio.on_map(&[(24, 8), (27, 8)]);
    assert_eq!(mines(&studio), [(Tile::new(24, 8), 3.0, 0.3)]);
    studio.enter("Density", "0.5");
    studio.click("Select");
    studio.on_map(&[(24, 8), (25, 9), (26, 12)]);
    studio.send(Event::Copy);
    studio.send(Event::PointerMoved(studio.point((15, 25))));
    studio.send(Event::Paste(studio.clipboard.clone()));
    studio.key(Key::ArrowRight);
    assert_eq!(mines(&studio), [(Tile::new(26, 12), 3.0, 0.5), (Tile::new(16, 25), 3.0, 0.5)]);
    studio.key(Key::E);
    studio.on_map(&[(26, 12)]);
    assert_eq!(mines(&studio), [(Tile::new(16, 25), 3.0, 0.5)]);

    studio.key(Key::V);
    studio.on_map(&[(34, 10)]);
    studio.key(Key::Delete);
    assert!(studio.scenario("field").army(Side::Blue).is_none(), "mines alone are no army");
}

#[test]
fn a_resize_shifts_mines_and_keeps_an_order_that_has_no_place() {
    let works =
        r#"<mines x="25" y="5"/><mines x="1" y="28"/><captain id="carl" x="34" y="10"><order kind="hold"/>"#;
    let mut studio = Driver::on(&FIELD.replace(r#"<captain id="carl" x="34" y="10">"#, works));
    studio.menu("Scenario", "Resize Map");
    studio.enter("Width", "38");
    studio.click("East");
    assert!(studio.shows("1 minefield"));
    studio.click("Resize");
    assert_eq!(mines(&studio), [(Tile::new(23, 5), 5.0, 0.3)]);
    assert_eq!(studio.unit("carl").orders[0].tile, Tile::new(32, 10));
}

#[test]
fn orders_to_defend_bombard_and_hold_are_given_by_pointing() {
    let mut studio = Driver::on(FIELD);
    studio.click("Order");
    studio.on_map(&[(6, 6)]);
    studio.click("Defend");
    studio.on_map(&[(15, 6), (18, 6), (21, 6)]);
    studio.choose("Ends", &["at a time"]);
    studio.click("Bombard");
    studio.on_map(&[(30, 20)]);
    studio.click("Hold");
    studio.click("Lie in wait");
    studio.on_map(&[(15, 14)]);
    let orders = studio.unit("anna").orders;
    assert_eq!(
        orders.iter().map(|it| (it.kind, it.tile, it.facing, it.fire_within)).collect::<Vec<_>>(),
        [
            (OrderKind::Defend, Tile::new(15, 6), Some(Bearing::new(90)), None),
            (OrderKind::Bombard, Tile::new(30, 20), None, None),
            (OrderKind::Hold, Tile::new(15, 6), Some(Bearing::new(180)), Some(8.0)),
        ]
    );
    assert!(studio.shows("Problems: none"));
    studio.click("Reset Fire within");
    assert_eq!(studio.unit("anna").orders[2].fire_within, None);
}

#[test]
fn men_stand_in_trenches_and_in_a_garrisoned_building() {
    let mut studio = Driver::on(FIELD);
    studio.on_map(&[(20, 20)]);
    studio.click("Garrison");
    studio.on_map(&[(32, 10), (25, 15), (21, 21)]);
    assert_eq!(studio.unit("c1").tile, Tile::new(21, 21));

    studio.key(Key::B);
    studio.push("Trench");
    studio.on_map(&[(8, 4), (8, 8)]);
    assert_eq!(studio.scenario("field").ground().obstacles().len(), 1 + 5, "it is dug under a1 and a2 too");
    studio.push("House");
    let before = studio.xml();
    studio.on_map(&[(34, 10)]);
    assert_eq!(studio.xml(), before, "a closed house is not built on a man");
    studio.click("Open to a garrison");
    studio.on_map(&[(34, 10)]);
    assert!(studio.scenario("field").ground().obstacles()[6].garrison);
    (0..4).for_each(|_| studio.press(Modifiers::COMMAND, Key::Z));
    assert_eq!(studio.xml(), FIELD);
}
