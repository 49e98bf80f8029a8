//! Brings the parts of a dump that was written under older rules into today's shape.
//!
//! Reading is strict, so a field that a step here forgets to add, move or remove is an error in the test of the stored
//! dumps, and never a silent zero. Each step says in elements what the state was like, and uses none of today's types.
//! A part that is in the newer shape already is left as it is.

use std::{collections::BTreeMap, fmt::Display};

use ares_model::{Element, Scenario, UnitId};

type Step = fn(&mut Element, &Scenario);

/// Each with the version of the rules that it leads to.
const STEPS: [(u32, Step); 1] = [(2, to_rules_2)];

pub(super) fn migrate(part: &mut Element, rules_version: u32, scenario: &Scenario) {
    for (_, step) in STEPS.iter().filter(|(to, _)| rules_version < *to) {
        step(part, scenario);
    }
}

fn child<'a>(element: &'a Element, name: &str) -> Option<&'a Element> {
    element.children().find(|child| child.name() == name)
}

fn items<'a>(element: &'a Element, list: &str) -> impl Iterator<Item = &'a Element> {
    child(element, list).into_iter().flat_map(Element::children)
}

/// Says whether there was one.
fn remove_child(element: &mut Element, name: &str) -> bool {
    let had_it = child(element, name).is_some();
    element.nodes_mut().retain(|node| node.element().is_none_or(|child| child.name() != name));
    had_it
}

fn supply(element: &mut Element, name: &str, value: impl Display) {
    if element.get(name).is_none() {
        element.set(name, value);
    }
}

/// Alarms are no longer state, a troop's report has its own date, enemies are counted man by man, and an occupancy map
/// has taken the place of the record of a search. Men have weapons and can be suppressed, the ground takes marks, and there is an umpire.
fn to_rules_2(element: &mut Element, scenario: &Scenario) {
    let contacts: Vec<Element> = items(element, "contacts").cloned().collect();
    match element.name() {
        "soldier" => _ = remove_child(element, "attention"),
        "member" | "neighbour" | "sender" if element.get("reported").is_none() => {
            let as_of = element.get("as-of").unwrap_or_default().to_owned();
            element.set("reported", as_of);
        }
        "mind" => {
            for officer in element.children_mut().filter(|child| child.name() == "officer") {
                // The map is begun afresh from his groups, which say where the enemy was lost.
                if remove_child(officer, "search") {
                    officer.push(Element::new("occupancy").with("men", 0).with("as-of", 0));
                    count_men(officer, "census", &contacts, scenario);
                }
            }
        }
        "report" | "digest" if items(element, "groups").any(|group| group.get("counted").is_some()) => {
            count_men(element, "tallies", &[], scenario);
        }
        "red-knowledge" | "blue-knowledge" if child(element, "census").is_none() => {
            count_men(element, "census", &contacts, scenario);
        }
        "stance" => supply(element, "flat", false),
        "body" => {
            supply(element, "suppression", 0);
            supply(element, "pressure", "free");
            supply(element, "spent", "0 0 0 0");
        }
        "exertion" => {
            supply(element, "way", 0);
            let fired = element.get("fired").and_then(|turn| turn.parse::<u32>().ok());
            supply(
                element,
                "ready",
                fired.map_or(0, |fired| fired.saturating_add(scenario.rules().fire_interval)),
            );
        }
        "party" => supply(element, "role", "assault"),
        "summary" if child(element, "field").is_none() => {
            let account = |side| Element::new(side).with("points", 0).with("has-won", false);
            element.push(Element::new("field"));
            element.push(
                Element::new("rulings").with("settings", 0).with_children(["red", "blue"].map(account)),
            );
        }
        "group" => {
            element.remove("counted");
            supply(element, "is-lone", false);
        }
        "officer" if child(element, "scouts").is_none() => {
            supply(element, "asked", 0);
            supply(element, "bides", false);
            element.push(Element::new("scouts"));
        }
        _ => {}
    }
    element.children_mut().for_each(|child| to_rules_2(child, scenario));
}

/// Adds a list of tallies that has each contact, and for each of the element's groups as many living men as that says.
/// Where it was not known which those were, they are the squad's most senior.
fn count_men(element: &mut Element, list: &str, contacts: &[Element], scenario: &Scenario) {
    let named = |element: &Element, attribute| scenario.find_unit(element.get(attribute)?);
    // Whether each man who has been seen is dead.
    let mut seen: BTreeMap<UnitId, bool> = contacts
        .iter()
        .filter_map(|contact| Some((named(contact, "unit")?, contact.get("presence") == Some("dead"))))
        .collect();
    for group in items(element, "groups") {
        let Some(squad) = named(group, "squad") else { continue };
        let counted: usize = group.get("men").and_then(|men| men.parse().ok()).unwrap_or(0);
        let men = (squad.index()..scenario.units().len())
            .map(UnitId::new)
            .take_while(|&man| scenario.squad_of(man) == squad);
        let (known, unknown): (Vec<UnitId>, Vec<UnitId>) = men.partition(|man| seen.contains_key(man));
        let living = known.iter().filter(|man| !seen[man]).count();
        seen.extend(unknown.into_iter().take(counted.saturating_sub(living)).map(|man| (man, false)));
    }

    let mut pages = BTreeMap::<(UnitId, usize), (u64, u64)>::new();
    for (man, is_dead) in seen {
        let number = man.index() - scenario.squad_of(man).index();
        let (seen, dead) = pages.entry((scenario.squad_of(man), number / 64)).or_default();
        *seen |= 1 << (number % 64);
        *dead |= u64::from(is_dead) << (number % 64);
    }
    let tally = |((squad, page), (seen, dead)): ((UnitId, usize), (u64, u64))| {
        let tally = Element::new("tally").with("squad", &scenario.unit(squad).id).with("page", page);
        tally.with("seen", seen).with("dead", dead).with("is-news", true)
    };
    element.push(Element::new(list).with_children(pages.into_iter().map(tally)));
}
