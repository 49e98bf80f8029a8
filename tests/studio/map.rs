//! The scenario editor.

use ares_model::{OrderKind, Rank, Side, Terrain, Tile};
use egui::{Event, Key, Modifiers};

use crate::driver::{Driver, FIELD};

#[test]
fn dragging_a_captain_moves_his_squad_in_one_named_step() {
    let mut studio = Driver::on(FIELD);
    studio.on_map(&[(6, 6), (9, 7), (16, 9)]);
    let tiles = ["anna", "a1", "a2", "bert"].map(|id| studio.unit(id).tile);
    assert_eq!(tiles, [Tile::new(16, 9), Tile::new(18, 8), Tile::new(18, 10), Tile::new(6, 16)]);
    studio.menu("Edit", "Undo Move 3 units");
    assert_eq!(studio.xml(), FIELD);
    studio.on_map_with(Modifiers::COMMAND, &[(6, 6), (6, 3)]);
    assert_eq!([studio.unit("anna").tile, studio.unit("a1").tile], [Tile::new(6, 3), Tile::new(8, 5)]);
}

#[test]
fn men_dropped_on_a_hut_or_past_the_edge_find_free_ground() {
    let mut studio = Driver::on(FIELD);
    studio.on_map(&[(6, 16), (19, 20)]);
    assert_eq!(studio.unit("bert").tile, Tile::new(19, 20));
    assert_eq!(studio.unit("b1").tile.steps_to(Tile::new(21, 20)), 1);
    studio.on_map(&[(6, 6), (39, 0)]);
    assert_eq!([studio.unit("anna").tile, studio.unit("a1").tile], [Tile::new(37, 1), Tile::new(39, 0)]);
}

#[test]
fn a_box_and_shift_select_what_is_then_turned_and_deleted() {
    let mut studio = Driver::on(FIELD);
    studio.on_map(&[(7, 3), (11, 9)]);
    studio.key(Key::R);
    assert_eq!([studio.unit("a1").tile, studio.unit("a2").tile], [Tile::new(9, 6), Tile::new(7, 6)]);
    assert_eq!(studio.unit("a1").facing.degrees(), 180);
    studio.on_map_with(Modifiers::SHIFT, &[(34, 10)]);
    studio.key(Key::Delete);
    let field = studio.scenario("field");
    assert_eq!(
        field.units().iter().map(|unit| &*unit.id).collect::<Vec<_>>(),
        ["colonel", "anna", "bert", "b1"]
    );
}

#[test]
fn terrain_is_painted_by_line_brush_rectangle_and_fill() {
    let mut studio = Driver::on(FIELD);
    studio.click("Terrain");
    studio.click("Line");
    studio.on_map(&[(25, 0), (30, 15), (25, 29)]);
    assert!(studio.shows("cannot reach the blue army"));
    for (shape, terrain, tiles) in [
        ("Brush", "Road", &[(12, 12), (30, 12)][..]),
        ("Rectangle", "Forest", &[(1, 25), (4, 27)]),
        ("Fill", "Rough", &[(2, 26)]),
    ] {
        studio.click(shape);
        studio.click(terrain);
        studio.on_map(tiles);
    }
    assert!(studio.shows("Problems: none"));
    let ground = studio.scenario("field").ground().clone();
    let terrains = [(25, 2), (30, 15), (25, 12), (15, 12)].map(|(x, y)| ground.terrain(Tile::new(x, y)));
    assert_eq!(terrains, [Terrain::Water, Terrain::Open, Terrain::Bridge, Terrain::Road]);
    assert_eq!(ground.tiles().filter(|&tile| ground.terrain(tile) == Terrain::Rough).count(), 12);
}

#[test]
fn ground_is_raised_smoothed_lowered_and_flattened() {
    let mut studio = Driver::on(FIELD);
    let use_on_the_middle = |studio: &mut Driver, mode: &str, from: (i32, i32)| {
        studio.click(mode);
        studio.on_map(&[from, (20, 12), (20, 12), (20, 12)]);
        studio.scenario("field").ground().elevation(Tile::new(20, 12))
    };
    studio.key(Key::H);
    let raised = use_on_the_middle(&mut studio, "Raise", (20, 12));
    let smoothed = use_on_the_middle(&mut studio, "Smooth", (20, 12));
    assert!(raised > 1.0 && (0.5..raised).contains(&smoothed), "{raised} {smoothed}");
    assert_eq!(use_on_the_middle(&mut studio, "Flatten", (2, 2)), 0.0);
    assert!(use_on_the_middle(&mut studio, "Lower", (20, 12)) < -1.0);
}

#[test]
fn obstacles_are_turned_scattered_and_erased() {
    let mut studio = Driver::on(FIELD);
    studio.click("Obstacle");
    studio.push("Truck");
    studio.key(Key::R);
    studio.on_map(&[(20, 3)]);
    let truck = studio.scenario("field").ground().obstacles()[1];
    assert_eq!((truck.tile, truck.size()), (Tile::new(19, 3), (3, 1)));
    studio.push("Pine");
    studio.push("Scatter");
    studio.on_map(&[(6, 12), (34, 12)]);
    let count = |studio: &Driver| studio.scenario("field").ground().obstacles().len();
    let scattered = count(&studio);
    assert!((10..120).contains(&scattered), "{scattered}");
    studio.click("Eraser");
    studio.on_map(&[(20, 2)]);
    assert_eq!(count(&studio), scattered - 1);
}

#[test]
fn two_clicks_place_two_armies_and_a_squad_joins_the_chain() {
    let mut studio = Driver::on(FIELD);
    studio.click("Scenario");
    studio.click("Empty");
    studio.key(Key::S);
    studio.on_map(&[(3, 8)]);
    assert_eq!(studio.scenario("empty").units()[0].rank, Rank::Captain);
    studio.on_map(&[(3, 22)]);
    let ranks = |studio: &Driver, side| {
        let empty = studio.scenario("empty");
        Rank::ALL
            .iter()
            .map(|&rank| empty.units().iter().filter(|unit| (unit.side, unit.rank) == (side, rank)).count())
            .collect::<Vec<_>>()
    };
    assert_eq!(ranks(&studio, Side::Red), [16, 2, 1, 0]);
    studio.click("Army");
    studio.on_map(&[(1, 15)]);
    studio.on_map(&[(28, 15)]);
    assert_eq!(
        (ranks(&studio, Side::Red), ranks(&studio, Side::Blue)),
        (vec![48, 6, 3, 1], vec![32, 4, 2, 1])
    );
    assert_eq!(studio.scenario("empty").units().last().unwrap().facing.degrees(), 270);
}

#[test]
fn orders_objectives_and_intel_are_placed_on_the_map() {
    let mut studio = Driver::on(FIELD);
    studio.click("Order");
    studio.click("Patrol");
    studio.on_map(&[(6, 6)]);
    studio.on_map(&[(15, 3)]);
    studio.on_map_with(Modifiers::SHIFT, &[(25, 5)]);
    let order = &studio.unit("anna").orders[0];
    assert_eq!(
        (order.kind, &order.points[..], order.tile),
        (OrderKind::Patrol, &[Tile::new(15, 3)][..], Tile::new(25, 5))
    );
    studio.click("Objective");
    studio.on_map(&[(20, 12), (27, 12)]);
    studio.click("Intel");
    studio.on_map(&[(30, 25)]);
    studio.key(Key::V);
    studio.on_map(&[(20, 12), (22, 14)]);
    let field = studio.scenario("field");
    assert_eq!((field.objectives()[0].tile, field.objectives()[0].radius), (Tile::new(22, 14), 7.0));
    assert_eq!(field.army(Side::Red).unwrap().intel[0].tile, Tile::new(30, 25));
}

#[test]
fn intel_under_a_soldier_is_dragged_by_its_slip() {
    let mut studio = Driver::on(FIELD);
    studio.click("Intel");
    studio.on_map(&[(6, 6)]);
    studio.key(Key::V);
    let slip = |tile| studio.point(tile) + egui::vec2(46.0, -30.0);
    studio.drag(&[slip((6, 6)), slip((12, 16))], Modifiers::NONE);
    assert_eq!(studio.scenario("field").army(Side::Red).unwrap().intel[0].tile, Tile::new(12, 16));
    assert_eq!(studio.unit("anna").tile, Tile::new(6, 6));
}

#[test]
fn the_tree_follows_the_map_and_dragging_in_it_reassigns() {
    let mut studio = Driver::on(FIELD);
    studio.on_map(&[(8, 5)]);
    studio.drag(
        &[studio.rect("a1").center(), studio.rect("a2").center(), studio.rect("carl").center()],
        Modifiers::NONE,
    );
    assert_eq!(
        (studio.unit("a1").side, studio.unit("a1").commander),
        (Side::Blue, studio.scenario("field").find_unit("carl"))
    );
    studio.click("bert");
    studio.key(Key::ArrowDown);
    assert_eq!(studio.unit("b1").tile, Tile::new(8, 17));
}

#[test]
fn pasted_units_get_free_ids_and_keep_their_chain_and_their_values() {
    let mut studio = Driver::on(FIELD);
    studio.on_map(&[(6, 6)]);
    studio.send(Event::Copy);
    let copied = studio.clipboard.clone();
    let mut other = Driver::on(
        r#"<ares version="1"><scenario id="field" width="20" height="20"><army side="red"><captain id="anna" x="1" y="1"/></army></scenario></ares>"#,
    );
    other.send(Event::PointerMoved(other.point((10, 10))));
    other.send(Event::Paste(copied));
    let (captain, grunt) = (other.unit("red-captain-1"), other.unit("a2"));
    assert_eq!(grunt.commander, other.scenario("field").find_unit(&captain.id));
    assert_eq!((grunt.tile, grunt.traits.sight, grunt.traits.accuracy), (Tile::new(11, 11), 18.0, 0.9));
    assert_eq!(captain.drill.move_formation.as_ref().unwrap().id, "pair");
    let before = other.xml();
    other.send(Event::Paste("a shopping list".into()));
    assert!(other.xml() == before && other.shows("nothing that goes on a map"));
}

#[test]
fn scenarios_are_made_renamed_duplicated_resized_and_deleted() {
    let mut studio = Driver::on(FIELD);
    studio.menu("Scenario", "Duplicate Scenario");
    studio.menu("Scenario", "Rename Scenario");
    studio.enter("Name", "Západ");
    studio.menu("Scenario", "Resize Map");
    studio.enter("Width", "20");
    assert!(studio.shows("This will be lost: 2 units, 1 obstacle, 600 tiles."));
    studio.click("Resize");
    studio.wait_until_it_shows("20 × 30 tiles");
    assert_eq!((studio.scenario("západ").units().len(), studio.scenario("západ").ground().width()), (6, 20));
    studio.menu("Scenario", "Delete Scenario");
    assert_eq!(studio.xml(), FIELD);
    studio.menu("Scenario", "New Scenario");
    studio.enter("Name", "Field");
    assert_eq!(studio.scenario("field-2").ground().width(), 80);
}

#[test]
fn a_generated_scenario_is_added_after_its_preview() {
    let mut studio = Driver::on(FIELD);
    studio.menu("Scenario", "Generate Scenario");
    studio.enter("Soldiers in all", "40");
    studio.click("Infantry");
    studio.wait_until_it_shows("160 × 160 tiles, 40 soldiers");
    studio.click("Add as a Scenario");
    let game = studio.harness.state().document().compile().into_game().unwrap();
    assert_eq!(game.scenarios()[2].units().len(), 40);
    assert!(game.scenarios()[2].units().iter().any(|unit| unit.outfit.kind.as_deref() == Some("gunner")));
}

#[test]
fn men_who_are_painted_into_water_are_a_problem_that_one_click_mends() {
    let mut studio = Driver::on(FIELD);
    studio.key(Key::T);
    studio.on_map(&[(8, 4), (8, 8)]);
    assert!(studio.shows("Problems: 2 errors") && studio.shows("stands in water"));
    studio.click("Move the Stranded to Free Ground");
    assert_eq!(
        [
            studio.unit("a1").tile.steps_to(Tile::new(8, 5)),
            studio.unit("anna").tile.steps_to(Tile::new(6, 6))
        ],
        [2, 0]
    );
}

#[test]
fn escape_takes_a_drag_back() {
    let mut studio = Driver::on(FIELD);
    studio.harness.drag_at(studio.point((6, 6)));
    studio.harness.hover_at(studio.point((16, 9)));
    studio.harness.run_steps(2);
    assert_ne!(studio.xml(), FIELD);
    studio.harness.key_press(Key::Escape);
    studio.harness.drop_at(studio.point((18, 9)));
    studio.settle();
    assert_eq!(studio.xml(), FIELD);
}

#[test]
fn an_order_is_copied_to_other_officers() {
    let order = r#"<order kind="patrol" x="14" y="3"><point x="12" y="12"/></order>"#;
    let mut studio = Driver::on(&FIELD.replace(r#"<grunt id="a1""#, &format!(r#"{order}<grunt id="a1""#)));
    studio.on_map(&[(14, 3)]);
    studio.send(Event::Copy);
    let copied = studio.clipboard.clone();
    studio.on_map(&[(8, 16)]);
    studio.send(Event::Paste(copied.clone()));
    assert!(studio.shows("Select the officer"));
    studio.on_map(&[(6, 16)]);
    studio.on_map_with(Modifiers::SHIFT, &[(2, 10)]);
    studio.send(Event::Paste(copied));
    let orders = studio.unit("anna").orders;
    assert_eq!(orders.len(), 1);
    assert!(studio.unit("bert").orders == orders && studio.unit("colonel").orders == orders);
}

#[test]
fn a_taken_id_is_marked_and_f5_points_to_the_problems() {
    let mut studio = Driver::on(FIELD);
    studio.on_map(&[(6, 6)]);
    studio.enter("Id", "bert");
    assert!(studio.shows("Another unit has this id"));
    studio.click("Problems: 1 error");
    assert!(!studio.shows("Error  "));
    studio.key(Key::F5);
    assert!(studio.shows("shows 1 error to mend first") && studio.shows("Error  "));
    studio.click("Close");
    studio.press(Modifiers::COMMAND, Key::Z);
    assert!(studio.shows("Undone: Rename unit") && !studio.shows("Another unit has this id"));
}

#[test]
fn escape_closes_a_menu_over_the_map() {
    let mut studio = Driver::on(FIELD);
    studio.click("View");
    assert!(studio.shows("As the Desktop"));
    studio.key(Key::Escape);
    assert!(!studio.shows("As the Desktop"));
}
