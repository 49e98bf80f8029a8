//! The test bench.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
};

use ares_lab::{Results, Versions};
use ares_model::{Document, Side};
use ares_sim::Battle;
use egui::{Key, Modifiers};

use crate::driver::{Driver, FIELD};

/// Nobody is armed, so nobody wins. Once Rosa is, she always does, for she hardly misses and nobody can move.
const UNARMED: &str = r#"<ares version="1">
  <scenario id="field" name="Field" width="20" height="9" turn-limit="300">
    <army side="red" facing="90" speed="0" accuracy="1" range="0" morale="1"><captain id="r" x="5" y="4" name="Rosa"/></army>
    <army side="blue" facing="270" speed="0" range="0" morale="1"><captain id="b" x="12" y="4"/></army>
  </scenario>
  <scenario id="unfinished" width="0"/>
</ares>"#;

fn on_the_scenario(xml: &str) -> Driver {
    let mut studio = Driver::on(xml);
    studio.menu("Scenario", "Test on the Bench");
    studio
}

fn export(studio: &mut Driver) -> Results {
    studio.use_own_dialogs();
    studio.click("Export CSV");
    studio.enter("File name", "out");
    studio.wait_until_it_shows("Exported");
    Results::read(&[studio.path("out.csv")], Versions::Refuse).unwrap().0
}

#[test]
fn a_tactic_meets_each_formation_and_the_exported_battles_can_be_fought_again() {
    let more = r#"<formation id="file" name="File"><slot x="0" y="0"/></formation><tactic id="other"><route><point x="1" y="1"/></route></tactic><scenario"#;
    let mut studio = Driver::on(&FIELD.replacen("<scenario", more, 1));
    fs::write(studio.path("out.game.xml"), "mine").unwrap();
    studio.click("Tactics");
    studio.click("Test on the Bench");
    studio.enter("Seeds", "3");
    studio.enter("Attackers", "4");
    studio.enter("Defenders", "3");
    studio.click("Run");
    studio.wait_until_it_shows("All 12 battles fought");

    let results = export(&mut studio);
    let summary = results.summary(Side::Red);
    assert_eq!(summary.keys, ["red.tactics", "blue.defend-formation"]);
    for (variation, name) in
        summary.variations.iter().zip(["No tactic, Pair", "No tactic, File", "Rush, Pair", "Rush, File"])
    {
        studio.wait_until_it_shows(&format!("{name}: {:.0}%", 100.0 * variation.red.win_rate.value));
    }
    assert_eq!(fs::read_to_string(studio.path("out.game.xml")).unwrap(), "mine");
    let csv = fs::read_to_string(studio.path("out.csv")).unwrap();
    let last = csv.lines().last().unwrap();
    assert!(last.ends_with("out.game-2.xml --scenario bench-duel --seed 2 --set red.tactics=rush --set blue.defend-formation=file"), "{last}");
    let mut game = Document::open(&studio.path("out.game-2.xml")).unwrap();
    for setting in ["red.tactics=rush", "blue.defend-formation=file"] {
        game.apply(None, &setting.parse().unwrap()).unwrap();
    }
    let mut battle = Battle::new(game.compile().into_game().unwrap().scenario(None).unwrap(), 2);
    battle.finish();
    assert!(battle.shots_fired() > 0 && last.contains(&battle.hash().to_string()));
}

#[test]
fn the_bench_names_the_better_value_though_another_scenario_is_broken() {
    let mut studio = on_the_scenario(UNARMED);
    studio.click("Remove Red lag");
    for item in ["Vary Something", "One Unit", "Rosa", "Range"] {
        studio.click(item);
    }
    studio.enter("Values of Rosa's range", "0, far");
    studio.key(Key::F6);
    assert!(studio.shows("far is not a number") && studio.shows("One battle is an anecdote"));
    studio.enter("Values of Rosa's range", "0, 16");
    studio.enter("Seeds", "10");
    studio.key(Key::F6);
    studio.wait_until_it_shows(
        "Red does best with Rosa's range 16, which beats Rosa's range 0 by more than chance",
    );
    studio.click("Blue's Results");
    studio.wait_until_it_shows("Every difference between these could be chance");
}

#[test]
fn a_second_run_says_whether_an_edit_helped() {
    let mut studio = on_the_scenario(UNARMED);
    studio.click("Remove Red lag");
    studio.enter("Seeds", "10");
    studio.key(Key::F6);
    studio.wait_until_it_shows("All 10 battles fought");
    studio.click("Map");
    studio.on_map(&[(5, 4)]);
    studio.enter("Range", "16");
    studio.click("Test Bench");
    assert!(studio.shows("You have edited since"));
    studio.click("Run");
    studio.wait_until_it_shows("Your edit helped Red by more than chance");
    assert!(
        studio.shows("+100 points of win rate over 10 battles")
            && studio.shows("Blue +1.0 men (more than chance)")
    );
    assert!(!studio.shows("You have edited since"));
}

#[test]
fn the_turn_limit_and_the_built_in_doctrine_can_be_varied() {
    let mut studio = on_the_scenario(UNARMED);
    for item in
        ["Remove Red lag", "Vary Something", "Turn Limit", "Vary Something", "Built-in Doctrine", "Patience"]
    {
        studio.click(item);
    }
    studio.enter("Values of Turn limit", "1.000");
    assert!(studio.shows("1.000 is read as 1, and not as 1000"));
    studio.enter("Values of Turn limit", "3, 8");
    studio.enter("Seeds", "1");
    studio.key(Key::F6);
    studio.wait_until_it_shows("All 6 battles fought");
    let results = export(&mut studio);
    assert_eq!(results.summary(Side::Red).keys, ["scenario.turn-limit", "doctrine.patience"]);
    assert_eq!(results.rows().map(|row| row.turns.0).collect::<Vec<_>>(), [3, 3, 3, 8, 8, 8]);
}

#[test]
fn editing_goes_on_beside_battles_that_cancel_stops_in_mid_fight() {
    let mut studio = on_the_scenario(&UNARMED.replace(r#""300""#, r#""100000000""#));
    studio.key(Key::F6);
    studio.click("Map");
    studio.on_map(&[(5, 4), (5, 6)]);
    assert!(studio.xml().contains(r#"id="r" x="5" y="6""#));
    studio.click("Cancel Test");
    studio.press(Modifiers::COMMAND, Key::Num5);
    assert!(studio.shows("Stopped after 0 of 150 battles"));
}

#[test]
fn sides_can_be_swapped_and_scenarios_compared() {
    let fen = r#"<scenario id="fen" width="9" height="1" turn-limit="5">
      <army side="red"><captain id="r" x="0" y="0"/></army><army side="blue"><captain id="b" x="8" y="0"/></army>
    </scenario>"#;
    let mut studio = on_the_scenario(&UNARMED.replace(r#"<scenario id="unfinished" width="0"/>"#, fen));
    for item in ["Remove Red lag", "Vary Something", "The Scenario", "Also with sides swapped"] {
        studio.click(item);
    }
    studio.enter("Seeds", "1");
    studio.key(Key::F6);
    studio.wait_until_it_shows("All 4 battles fought");
    let results = export(&mut studio);
    let fought: BTreeSet<_> = results.rows().map(|row| (row.trial.variation, row.trial.swapped)).collect();
    assert_eq!(fought.len(), 4);
    assert_eq!(results.summary(Side::Red).variations[1].values, ["fen"]);
}

#[test]
fn the_bench_varies_arms_orders_mines_routes_and_obstacles() {
    let works = r#"<intel x="6" y="6"/><mines x="25" y="5" density="0.4"/><captain id="carl" x="34" y="10"><order kind="hold"/>"#;
    let xml = FIELD
        .replace(r#"<captain id="carl" x="34" y="10">"#, works)
        .replace(r#"width="40""#, r#"turn-limit="5" width="40""#);
    let xml = xml.replace("<colonel", r#"<intel x="34" y="10"/><colonel"#);
    let mut studio = on_the_scenario(&xml);
    studio.click("Remove Red lag");
    studio.click("Also with sides swapped");
    studio.enter("Seeds", "1");
    for (way, title, key, values) in [
        (&["A Weapon", "Carbine", "Damage"][..], "Carbine: damage", "weapon.carbine.damage", 3),
        (&["A Kind", "Scout", "Sight"], "Scout: sight", "kind.scout.sight", 3),
        (
            &["One Unit", "carl", "Kind"],
            "carl's kind",
            "carl.kind",
            ares_model::stock_arms().filter(|it| it.name() == "kind").count(),
        ),
        (&["One Unit", "carl", "Order 1", "Until"], "carl's order 1: until", "carl.order.1.until", 3),
        (&["Blue Army", "Minefield 1", "Density"], "Blue minefield 1: density", "blue.mines.1.density", 3),
        (
            &["A Tactic's Routes", "Rush", "Route 1", "Role"],
            "Rush route 1: role",
            "tactic.rush.route.1.role",
            2,
        ),
        (
            &["An Obstacle", "Obstacle 1: hut", "Garrison"],
            "Obstacle 1: garrison",
            "scenario.obstacle.1.garrison",
            2,
        ),
    ] {
        studio.click("Vary Something");
        way.iter().for_each(|item| studio.click(item));
        studio.key(Key::F6);
        studio.wait_until_it_shows(&format!("All {} battles fought", 2 * values));
        if key == "blue.mines.1.density" {
            let summary = export(&mut studio).summary(Side::Red);
            assert_eq!(summary.keys, [key]);
            assert!(studio.shows("density 0.2") && studio.shows("density 0.6"), "round the file's own value");
        }
        studio.click(&format!("Remove {title}"));
    }
}

#[test]
fn the_two_squads_take_templates() {
    let mut studio = Driver::on(FIELD);
    studio.click("Test Bench");
    studio.click("Blue's template");
    studio.click("Rifle squad");
    studio.enter("Seeds", "1");
    studio.key(Key::F6);
    studio.wait_until_it_shows("All 1 battle fought");
    export(&mut studio);
    let game = Document::open(&studio.path("out.game.xml")).unwrap().compile().into_game().unwrap();
    let duel = game.scenario(None).unwrap();
    let kinds =
        ["red-1", "blue-1", "blue-2"].map(|id| duel.unit(duel.find_unit(id).unwrap()).outfit.kind.as_deref());
    assert_eq!(kinds, [None, Some("gunner"), Some("rifleman")]);
}

#[test]
fn unfinished_battles_are_counted_and_ranges_show_which_key_matters() {
    let mut studio = on_the_scenario(UNARMED);
    studio.enter("Values of Red lag", "1..9");
    for item in ["Vary Something Else", "One Unit", "Rosa", "Range"] {
        studio.click(item);
    }
    studio.enter("Values of Rosa's range", "0..20");
    studio.enter("Samples", "24");
    studio.enter("Seeds", "2");
    studio.key(Key::F6);
    studio.wait_until_it_shows("What each is worth");
    assert!(studio.shows("of 48 battles ran out of time") && studio.shows("worst 0.42 to 6.25 (0%)"));
    assert_eq!(export(&mut studio).summary(Side::Red).influences[0].key, "r.range");
}

#[test]
fn two_scenarios_are_fought_side_by_side() {
    let field = &UNARMED[UNARMED.find("<scenario").unwrap()..UNARMED.find("<scenario id=\"unf").unwrap()];
    let armed = field.replace("\"field\" name=\"Field", "\"armed\" name=\"Armed").replacen(
        "range=\"0",
        "range=\"16",
        1,
    );
    let armed = armed.replace("id=\"r\"", "id=\"r2\"").replace("id=\"b\"", "id=\"b2\"");
    let mut studio = on_the_scenario(&UNARMED.replace("</ares>", &(armed + "</ares>")));
    studio.click("Remove Red lag");
    studio.click("Other scenario");
    studio.click("Beside Armed");
    studio.enter("Seeds", "10");
    studio.key(Key::F6);
    studio.wait_until_it_shows("Red does best with Armed, which beats Field by more than chance");
    assert!(studio.shows("Field beside Armed"));
}

#[test]
fn generated_maps_are_pooled_and_exported_with_their_seeds() {
    let mut studio = on_the_scenario(UNARMED);
    studio.click("New Maps");
    studio.enter("Maps", "2");
    studio.enter("Men on each map", "8");
    studio.wait_until_it_shows("6 battles in all");
    studio.key(Key::F6);
    studio.wait_until_it_shows("Pooled over 2 maps");
    let maps: BTreeSet<_> = export(&mut studio).rows().map(|row| row.trial.map).collect();
    assert_eq!(maps, [Some(0), Some(1)].into());
}

#[derive(Default)]
struct Remembered(BTreeMap<String, String>);

impl eframe::Storage for Remembered {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.to_owned(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}

#[test]
fn a_files_set_up_is_there_again_at_the_next_start_and_is_not_another_files() {
    let field = &UNARMED[UNARMED.find("<scenario").unwrap()..UNARMED.find("<scenario id=\"unf").unwrap()];
    let second = field.replace("\"field\" name=\"Field", "\"second\" name=\"Second");
    let second = second.replace("id=\"r\"", "id=\"r2\"").replace("id=\"b\"", "id=\"b2\"");
    let mut studio = on_the_scenario(&UNARMED.replace("</ares>", &(second + "</ares>")));
    studio.enter("Values of Red lag", "2, 3, 5, 7");
    studio.enter("Seeds", "11");
    studio.click("Scenario");
    studio.click("Second");
    let mut storage = Remembered::default();
    eframe::App::save(studio.harness.state_mut(), &mut storage);

    let mut again = Driver::remembering(studio.folder.clone(), Some(Box::leak(Box::new(storage))));
    again.click("Test Bench");
    assert!(again.shows("44 battles in all"));
    assert_eq!(again.widget("Scenario").value().as_deref(), Some("Second"));
    again.menu("File", "Open the Samples");
    again.settle();
    again.click("Test Bench");
    assert!(again.shows("1800 battles in all"));
}

#[test]
fn a_tactic_is_improved_in_one_step_that_can_be_undone() {
    let mut studio = Driver::on(ares_player::SAMPLES);
    let before = studio.xml();
    studio.click("Tactics");
    studio.click("Improve This Tactic");
    studio.enter("Battles", "300");
    studio.click("Start");
    studio.wait_until_it_shows("where the original wins");
    assert!(studio.xml() == before);
    studio.key(Key::Escape);
    studio.click("Keep It");
    assert!(studio.xml() != before && studio.scenario("duel").units()[0].drill.tactics.len() == 6);
    studio.press(Modifiers::COMMAND, Key::Z);
    assert!(studio.xml() == before);
}

#[test]
fn a_search_can_be_stopped_with_its_best_or_dropped() {
    let mut studio = Driver::on(ares_player::SAMPLES);
    let before = studio.xml();
    studio.click("Tactics");
    studio.click("Improve This Tactic");
    studio.enter("Battles", "100000");
    studio.click("Start");
    studio.click("Stop with the Best");
    studio.click("Skip the Rest");
    studio.wait_until_it_shows("Try Again");
    if studio.shows("Discard") {
        studio.click("Discard")
    } else {
        studio.key(Key::Escape)
    }
    assert!(!studio.shows("Try Again") && studio.xml() == before);
}
