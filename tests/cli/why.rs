//! `why`.

use ares_player::SAMPLES;
use serde_json::Value;

use crate::support::Folder;

/// Ruby is sent against four times her number, whom only her scout can see. The numbers leave nothing to judgement:
/// by her doctrine no fight is good enough, by Navy's none is bad enough, and blue hits nobody.
pub const ROUT: &str = r#"<ares version="1">
<doctrine id="timid" retreat-below="1"/><doctrine id="stubborn" retreat-below="0"/>
<scenario id="rout" width="60" height="30" turn-limit="150">
  <army side="red" facing="90" lag="2" range="10" morale="1" doctrine="timid">
    <captain id="ruby" name="Ruby" x="22" y="15" sight="8" aggressiveness="0.2">
      <order kind="attack" x="45" y="15"/>
      <grunt id="scout" name="Scout" x="25" y="15"/>
    </captain>
  </army>
  <army side="blue" speed="0" facing="270" range="24" accuracy="0" morale="1" doctrine="stubborn">
    <captain id="navy" name="Navy" x="42" y="15">
      <grunt id="b1" x="42" y="12"/><grunt id="b2" x="42" y="13"/><grunt id="b3" x="42" y="14"/>
      <grunt id="b4" x="42" y="16"/><grunt id="b5" x="42" y="17"/><grunt id="b6" x="42" y="18"/>
      <grunt id="b7" x="43" y="15"/>
    </captain>
  </army>
</scenario></ares>"#;

fn json(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(&folder.player(&format!("{arguments} --json")).succeeds().stdout).unwrap()
}

/// A turn on which the scout has just been called back.
fn in_retreat(folder: &Folder) -> u64 {
    folder.player("run game.xml --events all.jsonl").succeeds();
    let events = folder.read("all.jsonl");
    let order = events.lines().find(|line| line.contains(r#""order":"retreat""#)).unwrap();
    serde_json::from_str::<Value>(order).unwrap()["turn"].as_u64().unwrap() + 2
}

#[test]
fn a_retreat_is_told_from_the_order_down_to_the_sighting() {
    let folder = Folder::with("game.xml", ROUT);
    let story = folder.player(&format!("why game.xml --unit scout --turn {}", in_retreat(&folder)));
    let story = story.succeeds().stdout;
    let mut rest = story.as_str();
    for words in [
        "Scout on turn ",
        "He is retreating to",
        "Ruby ordered Scout to retreat to",
        "Ruby decided to retreat.",
        "cautious",
        "wins",
        "> retreat",
        "No option reached his threshold",
        "Ruby heard from Scout of",
        "Who first saw the enemy",
        "Scout saw ",
        "Ruby took up the scenario's order to attack toward (45, 15).",
    ] {
        rest = rest.split_once(words).unwrap_or_else(|| panic!("no `{words}` in its place in:\n{story}")).1;
    }
}

#[test]
fn every_link_is_an_event_of_the_run_and_can_be_followed() {
    let folder = Folder::with("game.xml", ROUT);
    let turn = in_retreat(&folder);
    let run = json(&folder, &format!("run game.xml --turns {turn} --events events.jsonl"));
    let story = json(&folder, &format!("why game.xml --unit scout --turn {turn}"));
    assert_eq!(story["hash"], run["hash"]);
    let chapters = story["chapters"].as_array().unwrap().iter();
    let steps = chapters.flat_map(|chapter| chapter["steps"].as_array().unwrap());
    let links: Vec<&Value> = steps.filter_map(|step| step.get("link")).collect();
    assert!(links.len() >= 5);
    for link in links {
        let id = link["event"].as_str().unwrap();
        assert!(folder.read("events.jsonl").contains(&format!("\"id\":\"{id}\"")), "{id}");
        let followed = json(&folder, &format!("why game.xml --event {id}"));
        assert_eq!([&followed["unit"], &followed["turn"]], [&link["unit"], &link["turn"]]);
    }
}

#[test]
fn a_dump_tells_the_same_story_of_its_own_turn_and_of_earlier_ones() {
    let folder = Folder::with("game.xml", ROUT);
    folder.player("run game.xml --turns 40 --dump dump.xml").succeeds();
    let told = |arguments: &str| folder.player(&format!("why {arguments} --unit ruby")).succeeds().stdout;
    assert_eq!(told("dump.xml"), told("game.xml --turn 40"));
    assert_eq!(told("dump.xml --turn 25 --history 0"), told("game.xml --turn 25"));
}

#[test]
fn a_general_tells_his_best_line() {
    let story = Folder::with("game.xml", SAMPLES)
        .player("why game.xml --unit red-general --turn 2")
        .succeeds()
        .stdout;
    let story = story.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        ["3 moves ahead", "His best line was", "read the intel"].iter().all(|words| story.contains(words)),
        "{story}"
    );
}

#[test]
fn what_cannot_be_asked_is_refused_with_the_reason() {
    let folder = Folder::with("game.xml", ROUT);
    folder.player("why game.xml --unit rubi --turn 3").fails_saying(&["no unit `rubi`", "`ruby`"]);
    folder.player("why game.xml --unit Ruby --turn 999").fails_saying(&["ends on turn", "before turn 999"]);
    folder.player("why game.xml --event 5:ruby:t99").fails_saying(&["no event `5:ruby:t99`"]);
    folder.player("why game.xml --event ruby").fails_saying(&["not the id of an event"]);
    folder.player("why game.xml --turn 3").exits(2, &["--unit"]);
}

#[test]
fn the_decision_that_the_manual_works_through_is_the_one_that_he_makes() {
    let folder = Folder::with("game.xml", ares_player::SAMPLES);
    folder.player("run game.xml --scenario duel --turns 119 --events events.jsonl").succeeds();
    let events = folder.read("events.jsonl");
    let decision =
        events.lines().rfind(|line| line.contains(r#""turn":119,"unit":"red-captain","kind":"decided""#));
    let decision: serde_json::Value = serde_json::from_str(decision.unwrap()).unwrap();
    assert_eq!([&decision["friends"], &decision["enemies"]], [11, 9]);
    for option in decision["options"].as_array().unwrap() {
        let start = format!("| `{}` |", option["name"].as_str().unwrap());
        let row = include_str!("../../docs/ai.md").lines().find(|line| line.starts_with(&start)).unwrap();
        let cells: Vec<&str> = row.split('|').map(str::trim).collect();
        let figure =
            |name: &str| option[name].as_f64().map(|value| format!("{value:.2}")).unwrap_or_default();
        assert_eq!([cells[2], cells[5]], [figure("win_chance"), figure("score")], "{row}");
    }
}

#[test]
fn a_march_is_told_with_its_bridge_its_late_order_and_its_end() {
    let row =
        |y| format!("<row>{0}{1}{0}</row>", ".".repeat(78), if y == 20 || y == 60 { "++++" } else { "~~~~" });
    let man = |squad: i32, man: i32| {
        format!(r#"<grunt id="g{squad}-{man}" x="{}" y="{}"/>"#, 19 - man, 10 + 2 * squad)
    };
    let squad = |it| {
        let men: String = (0..13).map(|number| man(it, number)).collect();
        format!(r#"<captain id="c{it}" x="20" y="{}">{men}</captain>"#, 10 + 2 * it)
    };
    let (rows, squads): (String, String) = ((0..80).map(row).collect(), (0..10).map(squad).collect());
    let game = format!(
        r#"<ares version="1"><scenario id="river" width="160" height="80"><terrain>{rows}</terrain>
        <army side="red"><colonel id="k" x="2" y="20">{squads}<order kind="move" x="140" y="30"/></colonel></army></scenario></ares>"#
    );
    let folder = Folder::with("game.xml", &game);
    let story = |squad: i32, turn: u32| {
        let told = folder.player(&format!("why game.xml --unit c{squad} --turn {turn}")).succeeds();
        told.stdout.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let stories: Vec<String> = (0..10).map(|squad| story(squad, 30)).collect();
    let sent_round =
        stories.iter().filter(|story| story.contains(", 60), where he was sent to avoid a queue")).count();
    assert!((2..8).contains(&sent_round), "{stories:?}");
    assert!(
        stories[0].contains("arrived on turn 4.")
            && stories[9].contains("on turn 13, for he had others to write first")
    );
    assert!(story(0, 1800).contains("His squad set out on turn 4, and has reached"));
}

#[test]
fn a_dash_reads_the_battle_from_standard_input() {
    let folder = Folder::with("game.xml", ROUT);
    let piped = folder.shell("$ARES run game.xml --turns 9 --dump - | $ARES run - --json").succeeds();
    assert_eq!(piped.stdout, folder.player("run game.xml --json").succeeds().stdout);
}

#[test]
fn a_tactic_that_was_left_out_is_named_with_the_reason() {
    let folder = crate::support::Folder::with("game.xml", ares_player::SAMPLES);
    let why = "why game.xml --scenario duel --set red-captain.men=4 --set red-captain.tactics=trident --set red-captain.aggressiveness=1 --unit red-captain --turn 160";
    let story = folder.player(why).succeeds().stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(story.contains("He left out \"trident\": the squad has too few men"), "{story}");
}
