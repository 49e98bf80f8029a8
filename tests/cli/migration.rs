//! A dump of an army in the middle of its fight, as release 0.1 wrote it.

use std::{collections::BTreeMap, path::Path};

use ares_model::{Side, Turn};
use ares_sim::{Battle, Dump};
use roxmltree::{Document, Node};

use crate::support::Folder;

const STORED: &str = include_str!("stored/0.1/army-dump.xml");

fn stored() -> Battle {
    Dump::read(Path::new("army-dump.xml"), STORED.as_bytes()).unwrap().battle
}

/// Every attribute and element of the state, by its path from the root.
fn values(node: Node, path: &str, found: &mut BTreeMap<String, String>) {
    found.insert(path.to_owned(), String::new());
    found.extend(node.attributes().map(|it| (format!("{path}@{}", it.name()), it.value().to_owned())));
    let mut met = BTreeMap::<&str, usize>::new();
    for child in node.children().filter(Node::is_element) {
        let (name, number) = (child.tag_name().name(), met.entry(child.tag_name().name()).or_default());
        values(child, &format!("{path}/{name}[{number}]"), found);
        *number += 1;
    }
}

#[test]
fn every_man_order_plan_belief_and_message_is_still_there() {
    let mut again = Vec::new();
    stored().write_dump(&mut again).unwrap();
    let [then, now] = [STORED, std::str::from_utf8(&again).unwrap()].map(|xml| {
        let mut found = BTreeMap::new();
        values(Document::parse(xml).unwrap().root_element(), "", &mut found);
        found
    });
    // When a man was to be woken, when a count was made, and where troops had looked: bookkeeping, and no belief of others.
    let is_bookkeeping = |path: &str| {
        ["@rules-version", "@hash", "/checksum[0]@value"].contains(&path)
            || ["/attention[", "@counted", "/search["].iter().any(|gone| path.contains(gone))
    };
    for (path, value) in then.iter().filter(|(path, _)| !is_bookkeeping(path)) {
        assert_eq!(now.get(path), Some(value), "{path}");
    }
    for (kind, at_least) in [
        ("unit", 76),
        ("task", 80),
        ("plan", 13),
        ("contact", 1500),
        ("group", 90),
        ("member", 80),
        ("message", 90),
        ("vacancy", 9),
    ] {
        let is_one = |path: &&String| {
            path.ends_with(']') && path.rsplit('/').next().unwrap().starts_with(&format!("{kind}["))
        };
        assert!(then.keys().filter(is_one).count() >= at_least, "{kind}");
    }
}

#[test]
fn what_is_new_in_the_state_follows_from_what_was_believed() {
    let mut battle = stored();
    let believed = |battle: &Battle| -> Vec<(u32, u32)> {
        let officers = battle.units().filter(|unit| unit.is_alive() && unit.rank().is_officer());
        let placed = |mind: &ares_command::Mind| {
            mind.groups().iter().filter(|it| it.is_there()).map(|it| it.men).sum()
        };
        officers.map(|officer| (placed(officer.mind()), officer.mind().enemy_strength())).collect()
    };
    let then = believed(&battle);
    assert!(then.len() >= 8 && then.iter().all(|&(placed, all)| (placed..=38).contains(&all)), "{then:?}");
    // With an empty census each squad would count as dead as soon as there was word of it.
    battle.run_until(battle.turn() + 25);
    let sum = |counts: Vec<(u32, u32)>| counts.iter().map(|&(placed, _)| placed).sum::<u32>();
    assert!(10 * sum(believed(&battle)) >= 8 * sum(then));
}

#[test]
fn the_battle_goes_on_sensibly() {
    let mut battle = stored();
    let (shots, alive) = (battle.shots_fired(), [Side::Red, Side::Blue].map(|side| battle.alive(side)));
    assert_eq!((battle.turn(), shots, alive), (Turn(360), 305, [33, 32]));
    battle.log_events(true);
    for _ in 0..60 {
        battle.step();
        let is_given_up = |event: &ares_command::Event| matches!(event.what, ares_command::Happening::Missed { friend, silent: true, .. } if battle.unit(friend).is_alive());
        assert!(!battle.events().iter().any(is_given_up), "turn {}", battle.turn());
    }
    // Release 0.1 fires 120 shots in those turns, and its men hold their fire as they retreat.
    assert!((84..240).contains(&(battle.shots_fired() - shots)), "{}", battle.shots_fired());
    assert!(battle.finish().winner.is_some() && battle.turn() < Turn(4000));

    let folder = Folder::with("army.xml", STORED);
    folder.player("run army.xml --turns 400 --dump again.xml").exits(0, &["version 1 of the rules"]);
    assert_eq!(folder.player("check again.xml").succeeds().stderr, "");
}
