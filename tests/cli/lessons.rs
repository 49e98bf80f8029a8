//! The lessons.

use ares_model::{Document, Element};
use serde_json::Value;

use crate::support::Folder;

const LESSONS: &str = include_str!("../../media/lessons.xml");

fn json(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(&folder.player(&format!("{arguments} --json")).succeeds().stdout).unwrap()
}

/// The variations of a batch.
fn batch(arguments: &str) -> Vec<Value> {
    let folder = Folder::with("lessons.xml", LESSONS);
    let summary = json(&folder, &format!("batch lessons.xml --out rows.csv {arguments}"));
    summary["variations"].as_array().unwrap().clone()
}

#[test]
fn each_lesson_checks_clean_says_what_to_look_for_and_comes_to_a_fight() {
    check_lessons(LESSONS, 100);
    check_lessons(include_str!("../../media/arms-lessons.xml"), 10);
}

fn check_lessons(file: &str, least_shots: u64) {
    let folder = Folder::with("lessons.xml", file);
    assert_eq!(folder.player("check lessons.xml").succeeds().stderr, "");

    let document = Document::parse("lessons.xml", file.as_bytes()).unwrap();
    let lessons: Vec<&Element> = document.scenarios().map(|(_, lesson)| lesson).collect();
    assert!(lessons.len() >= 9);
    for lesson in lessons {
        let id = lesson.id().unwrap();
        let description = lesson.children().find(|child| child.name() == "description");
        assert!(lesson.get("name").is_some() && description.is_some_and(|it| it.text().len() > 100), "{id}");
        let result = json(&folder, &format!("run lessons.xml --scenario {id} --turns 600"));
        assert!(
            result["shots"].as_u64().unwrap() > least_shots || result["reason"] == "destroyed",
            "{result}"
        );
    }
}

#[test]
fn with_flanking_and_morale_off_survivors_follow_the_square_law() {
    let variations = batch("--scenario lanchester --seeds 0..40 --vary blue-captain.men=7,9");
    assert_eq!(variations.len(), 2);
    for variation in variations {
        let [red, blue] = ["red", "blue"].map(|side| variation[side]["men"].as_f64().unwrap());
        let survivors = variation["red"]["survivors"]["value"].as_f64().unwrap();
        let law = (red * red - blue * blue).sqrt();
        assert!((survivors / law - 1.0).abs() < 0.1, "{survivors} of {red} against {blue}, not {law}");
    }
}

#[test]
fn squads_that_win_together_lose_one_at_a_time() {
    let variations = batch("--seeds 0..30 --vary scenario=together,piecemeal");
    let [together, piecemeal] = [0, 1].map(|at| variations[at]["red"]["wins"].as_u64().unwrap());
    assert!(together > 20 && piecemeal < 10, "{together} and {piecemeal} of 30");
}
