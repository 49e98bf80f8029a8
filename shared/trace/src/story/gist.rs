//! The one sentence that a story opens with: what he does, and the nearest reason for it.

use ares_command::{Method, Posture};
use ares_model::UnitId;

use super::{Chapter, Step};
use crate::words::quoted;

/// A template, and the units that it names.
pub(super) fn gist(unit: UnitId, chapters: &[Chapter]) -> (String, Vec<UnitId>) {
    let mut steps = chapters.iter().flat_map(|chapter| &chapter.steps);
    let Some(first) = steps.clone().next() else { return Default::default() };
    let (mut template, mut units) = (String::new(), Vec::new());
    for (text, name) in first.text.first().parts() {
        template += &if name.is_some() { "@".to_owned() } else { quoted(text) };
        units.extend(name);
    }
    let is_his_own_doing = first.link.is_none() || first.weighing.is_some();
    if let Some((officer, reason)) = steps
        .find_map(|step| reason(step, unit))
        .filter(|_| is_his_own_doing && !template.contains("whatever"))
    {
        template += &format!(", because {} {reason}", if officer == unit { "he" } else { "@" });
        units.extend((officer != unit).then_some(officer));
    }
    (template + ".", units)
}

fn reason(step: &Step, unit: UnitId) -> Option<(UnitId, String)> {
    let weighing = step.weighing.as_ref()?;
    let (choice, others) = (&weighing.options[weighing.chosen].0, weighing.options.len() - 1);
    let name = quoted(&choice.name);
    let text = match (&weighing.method, choice.win_chance) {
        (Method::Odds { is_prescribed: true, .. }, Some(_)) => "was ordered to use that tactic".to_owned(),
        (Method::Odds { is_committed: true, .. }, Some(_)) if others == 0 => {
            "was part of an all-out attack".to_owned()
        }
        (Method::Odds { .. }, Some(_)) if others == 0 => "could not break off the fight".to_owned(),
        (Method::Odds { friends, enemies, .. }, Some(chance)) => {
            format!("gave \"{name}\" a {:.0}% chance, with {friends} against {enemies}", 100.0 * chance)
        }
        (Method::Odds { friends, enemies, .. }, None) => {
            format!("saw no attack worth its risk, with {friends} against {enemies}")
        }
        (Method::Scouting, _) => "knows of no enemy, and is looking for one".to_owned(),
        (Method::Search { posture: Posture::Coming, .. }, _) if name == "defend" => {
            "saw the enemy coming".to_owned()
        }
        (Method::Search { expects_attack: true, .. }, _) if name == "defend" => {
            "expected to be attacked".to_owned()
        }
        (Method::Search { is_out_of_patience: true, .. }, _) if others == 0 => {
            "could wait no longer".to_owned()
        }
        _ if others == 0 => "saw no other course".to_owned(),
        _ if step.link?.unit() == unit => format!("thought it the best of {} plans", others + 1),
        _ => format!("thought it best to {name}, of {} plans", others + 1),
    };
    Some((step.link?.unit(), text))
}
