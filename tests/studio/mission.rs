//! Missions, made by mouse.

use ares_model::{Arrival, Condition, Effect, Goal, ObjectiveId, OrderKind, Side, Tile, Until};
use egui::{Key, Modifiers};

use crate::driver::{Driver, FIELD};

fn with_an_objective() -> Driver {
    let mut studio = Driver::on(&FIELD.replace(r#"height="30">"#, r#"height="30" turn-limit="300">"#));
    studio.click("Objective");
    studio.on_map(&[(20, 12)]);
    studio.enter("Name", "The bridge");
    studio
}

#[test]
fn a_mission_is_written_in_sentences() {
    let mut studio = with_an_objective();
    studio.enter("Worth", "30");
    studio.enter("Time to hold", "2");
    studio.click("Order");
    studio.on_map(&[(6, 6)]);
    studio.click("Defend");
    studio.on_map(&[(20, 12)]);
    studio.click("Mission");
    studio.push("Have Both Play for Points");
    studio.fill("Red briefing", "Take it.");
    studio.fill("Blue name", "The guard");
    studio.choose("Blue nerve", &["breaks when"]);
    studio.enter("Blue breaks at", "70");
    studio.enter("Decisive victory", "80");

    studio.push("Add an Event");
    studio.fill("Event's name", "Bridge falls");
    studio.choose("Condition", &["a side takes"]);
    studio.choose("Whose doing", &["Red"]);
    studio.choose("Add an effect", &["troops arrive", "red squad 2"]);
    studio.enter("Delay", "0:03");
    studio.choose("Add an effect", &["an order ends", "the order for red squad 1 to defend"]);
    studio.choose("Add an effect", &["a side is told"]);
    studio.fill("What is said", "They are <over> & coming.");
    studio.push("Add an Expectation");
    studio.choose("Measure", &["“Bridge falls” happens"]);
    studio.choose("Bounds", &["at least"]);
    studio.enter("Battles", "2");

    let field = studio.scenario("field");
    let (objective, trigger) = (field.objectives()[0], &field.mission().triggers[0]);
    assert_eq!((objective.points, objective.hold_for, field.rules().decisive_margin), (30, 20, 0.8));
    assert_eq!(trigger.conditions, [Condition::Taken(ObjectiveId::new(0), Some(Side::Red))]);
    assert_eq!(trigger.effects, [Effect::Say("They are <over> & coming.".into(), Some(Side::Blue))]);
    assert!(matches!(studio.unit("bert").arrival, Some(Arrival::Cue(cue)) if cue.delay == 30));
    assert!(matches!(studio.unit("anna").orders[0].until, Some(Until::Trigger(_))));
    let [red, blue] = field.armies() else { panic!() };
    assert_eq!((red.goal, &*red.briefing, blue.break_at), (Goal::Score, "Take it.", Some(0.7)));

    studio.choose("Blue goal", &["destroy the enemy"]);
    studio.enter("Time limit", "5:00");
    studio.wait_until_it_shows("Met: it is 100%");
    assert!(studio.shows("Red squad 2: arrives at 0:") && studio.shows("Red squad 1: defend from 0:00"));
    studio.push("Delete this event");
    assert!(!studio.xml().contains("arrives") && !studio.xml().contains("until"), "{}", studio.xml());
    assert!(studio.shows("an expectation names the event `bridge-falls`"));
}

#[test]
fn renaming_updates_every_use() {
    let mission = r#"<objective id="bridge" name="Bridge" x="20" y="12"/><objective x="25" y="5" after="bridge"/>
        <trigger id="alarm" name="Alarm"><when taken="bridge"/><when dead="carl"/><then set="carl.morale=1"/><then set="objective.bridge.points=3"/></trigger>
        <expect measure="alarm.fired" at-most="1" seeds="1"/><expect measure="carl.alive" at-most="1" seeds="1"/><obstacle"#;
    let xml = FIELD.replace("<obstacle", mission).replace(r#"id="bert""#, r#"id="bert" arrives="alarm""#);
    let mut studio = Driver::on(&xml);
    studio.on_map(&[(34, 10)]);
    studio.enter("Id", "dora");
    studio.on_map(&[(20, 12)]);
    studio.enter("Name", "Old ford");
    studio.click("Mission");
    studio.enter("Event's name", "Red flare");
    let xml = studio.xml();
    assert!(
        studio.shows("Problems: none") && ["carl", "bridge", "alarm"].iter().all(|old| !xml.contains(old)),
        "{xml}"
    );
    assert_eq!(["dora", "old-ford", "red-flare"].map(|new| xml.matches(new).count()), [4, 4, 3]);
}

#[test]
fn an_order_gets_its_times_in_the_officers_panel() {
    let mut studio = Driver::on(FIELD);
    studio.click("Order");
    studio.on_map(&[(6, 6)]);
    // One of his own men stands there.
    studio.on_map(&[(8, 16)]);
    studio.key(Key::V);
    studio.on_map(&[(6, 6)]);
    studio.choose("Begins", &["on a new event"]);
    studio.enter("Begins, delay", "15 s");
    studio.choose("Ends", &["at a time"]);
    studio.enter("Ends, time", "2:30");
    studio.choose("Arrives", &["at a time"]);
    let (anna, order) = (studio.unit("anna"), &studio.unit("anna").orders[0]);
    assert_eq!(
        (order.kind, order.tile, order.after.map(|cue| cue.delay)),
        (OrderKind::Attack, Tile::new(8, 16), Some(150))
    );
    assert!(
        matches!((order.until, anna.arrival), (Some(Until::Turn(end)), Some(Arrival::Turn(start))) if (start.0, end.0) == (600, 1500))
    );
}

#[test]
fn a_squad_placed_at_a_wall_stays_on_its_captains_side() {
    let wall: String = (0..30).map(|y| format!(r#"<obstacle kind="wall" x="27" y="{y}"/>"#)).collect();
    let mut studio = Driver::on(&FIELD.replace("<obstacle", &(wall + "<obstacle")));
    studio.click("Squad");
    studio.on_map(&[(25, 24), (28, 24), (31, 24)]);
    let field = studio.scenario("field");
    let new: Vec<Tile> =
        field.units().iter().filter(|unit| unit.id.starts_with("red-")).map(|unit| unit.tile).collect();
    assert!(new.len() == 9 && new.iter().all(|tile| tile.x < 27), "{new:?}");
}

#[test]
fn the_ruler_measures_and_help_leads_to_the_tutorial() {
    let mut studio = Driver::on(FIELD);
    studio.key(Key::L);
    studio.on_map_with(Modifiers::NONE, &[(10, 25), (20, 25), (30, 25)]);
    assert!(studio.shows("40 m, or 20 tiles, east"));
    studio.menu("Help", "Tutorial");
    assert!(studio.shows("A battle and a mission in ten minutes"));
    studio.choose("Page", &["Missions"]);
    assert!(studio.shows("Expectations"));
}

#[test]
fn a_picture_is_traced_and_a_file_that_is_none_is_named() {
    let mut studio = Driver::on(FIELD);
    studio.use_own_dialogs();
    std::fs::write(studio.path("plan.png"), include_bytes!("../../media/icon.png")).unwrap();
    for (file, shown) in [("game.xml", "cannot read"), ("plan.png", "Tracing")] {
        studio.click("Trace…");
        studio.enter("File name", &studio.path(file).display().to_string());
        studio.wait_until_it_shows(shown);
        studio.key(Key::Escape);
    }
    assert_eq!(studio.xml(), FIELD);
}

#[test]
fn civilians_and_animals_are_placed_moved_and_counted() {
    let mut studio = Driver::on(FIELD);
    studio.click("Bystander");
    studio.on_map(&[(15, 25)]);
    studio.click("Animal");
    studio.on_map(&[(25, 25)]);
    studio.key(Key::V);
    studio.on_map(&[(25, 25), (26, 26), (28, 27)]);
    studio.click("Mission");
    studio.enter("Red civilians", "5");
    let field = studio.scenario("field");
    let placed: Vec<_> = field.mission().bystanders.iter().map(|(kind, tile)| (kind.word(), *tile)).collect();
    assert_eq!(placed, [("civilian", Tile::new(15, 25)), ("animal", Tile::new(28, 27))]);
    assert_eq!(field.armies()[0].civilian_points, 5);
}

#[test]
fn an_event_follows_a_tactic_that_is_renamed() {
    let event = r#"<trigger id="late"><when turn="50"/><then set="bert.tactics=rush"/><then set="tactic.rush.route.1.point.1.x=1"/></trigger><obstacle"#;
    let mut studio = Driver::on(&FIELD.replace("<obstacle", event));
    studio.click("Tactics");
    studio.enter("Id", "storm");
    assert!(studio.shows("Problems: none") && !studio.xml().contains("rush"), "{}", studio.xml());
}

#[test]
fn an_army_that_is_cut_and_pasted_keeps_its_ids_and_its_intel() {
    let xml =
        FIELD.replace("<captain id=\"carl\"", "<intel x=\"6\" y=\"6\" strength=\"4\"/><captain id=\"carl\"");
    let mut studio = Driver::on(&xml);
    studio.on_map(&[(34, 10)]);
    studio.send(egui::Event::Cut);
    assert!(!studio.xml().contains("carl"));
    studio.send(egui::Event::Paste(studio.clipboard.clone()));
    assert!(["\"carl\"", "\"c1\"", "<intel"].iter().all(|it| studio.xml().contains(it)), "{}", studio.xml());
}
