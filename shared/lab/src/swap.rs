//! The armies change places.

use std::collections::{BTreeMap, BTreeSet};

use ares_model::{Document, Draft, Element, Node, Rank, Side, Tile};

use crate::PlanError;

/// Has each army of the scenario with this id, or of the first, start where the other would.
///
/// An army keeps its colour, its men, its chain of command and every attribute but place and facing. Orders,
/// intel and mines name places, so they stay with the ground and pass to the other army. Each man takes the place of his
/// opposite number. One who has none stands on the free tile nearest to his commander.
///
/// The mission stays with the ground too: briefings and arrivals pass to the other army, and whatever objectives,
/// triggers and expectations say of one side or one man, they then say of the other.
pub fn swap_sides(document: &mut Document, scenario: Option<&str>) -> Result<(), PlanError> {
    let id = document.compile().into_game()?.scenario(scenario)?.id().to_owned();
    swap_valid(document, &id)
}

/// [`swap_sides`] for a scenario that is known to be there, with no errors.
pub(crate) fn swap_valid(document: &mut Document, id: &str) -> Result<(), PlanError> {
    let refusal = |reason: &str| PlanError::Refused(format!("cannot swap the sides of `{id}`: {reason}"));
    let (path, scenario) =
        document.scenarios().find(|(_, it)| it.id() == Some(id)).expect("the scenario was compiled");
    let armies: Vec<_> = scenario.indexed_children().filter(|(_, child)| child.name() == "army").collect();
    let (&[one, other], Some(draft)) = (&armies[..], document.draft(&path)) else {
        return Err(refusal("it does not have two armies"));
    };

    let mut places = Places {
        draft: &draft,
        taken: draft.units().iter().map(|unit| unit.tile).collect(),
        successors: BTreeMap::new(),
    };
    let mut swapped = scenario.clone();
    for ((index, army), (_, enemy)) in [(one, other), (other, one)] {
        let moved =
            places.army(army, enemy).ok_or_else(|| refusal("there is no room for the larger army"))?;
        swapped.nodes_mut()[index] = moved.into();
    }
    let parts = swapped.nodes_mut().iter_mut().filter(|node| {
        node.element().is_some_and(|it| matches!(it.name(), "objective" | "trigger" | "expect"))
    });
    parts.filter_map(Node::element_mut).for_each(|part| places.turn_round(part));
    *document.element_mut(&path).expect("the path was just found") = swapped;
    Ok(())
}

struct Places<'a> {
    draft: &'a Draft,
    taken: BTreeSet<Tile>,
    /// By each unit's id, that of the man who takes his place.
    successors: BTreeMap<String, String>,
}

impl Places<'_> {
    fn army(&mut self, army: &Element, enemy: &Element) -> Option<Element> {
        let mut moved = army.clone();
        copy_attributes(&["facing"], Some(enemy), &mut moved);
        take_over("mines", Some(enemy), &mut moved);
        take_over("briefing", Some(enemy), &mut moved);
        take_over("intel", Some(enemy), &mut moved);
        // The reports are now about an army of another size: the one that he was told of before.
        let (told, now) = (told_strength(army), told_strength(enemy));
        for child in moved.children_mut() {
            if is_unit(child) {
                self.succeed(child, enemy.children().find(|it| is_unit(it))?)?;
            } else if child.name() == "intel" && told > 0.0 && now > 0.0 {
                child.set("strength", (strength(child) * told / now).round());
            }
        }
        Some(moved)
    }

    /// Puts a unit in the place of his opposite number, and his men likewise.
    fn succeed(&mut self, unit: &mut Element, opposite: &Element) -> Option<()> {
        let tile = Tile::new(whole(opposite, "x")? as i32, whole(opposite, "y")? as i32);
        stand(unit, tile, opposite);
        take_over("order", Some(opposite), unit);
        copy_attributes(ARRIVAL, Some(opposite), unit);
        self.successors.insert(opposite.id()?.to_owned(), unit.id()?.to_owned());
        let is_peer = unit.name() == opposite.name();
        let mut opposites = opposite.children().filter(|it| is_peer && is_unit(it));
        let mut spare = Vec::new();
        for man in men(unit) {
            match opposites.next() {
                Some(his) => self.succeed(man, his)?,
                None => spare.push(man),
            }
        }
        self.gather(spare, tile, opposite)
    }

    /// The side or the man that stands for this one now. A man whose place nobody takes is answered for by his commander's.
    fn other(&self, name: &str) -> Option<&str> {
        if let Some(side) = Side::from_word(name) {
            return Some(side.enemy().word());
        }
        let scenario = self.draft.scenario();
        let successor = |unit| self.successors.get(scenario.unit(unit).id.as_str());
        scenario.chain_of(scenario.find_unit(name)?).find_map(successor).map(String::as_str)
    }

    fn turn_round(&self, element: &mut Element) {
        for attribute in ["side", "held-by", "contact", "win", "dead", "set", "measure"] {
            let Some(value) =
                element.get(attribute).map(str::trim).filter(|value| !value.ends_with(".fired"))
            else {
                continue;
            };
            let (name, rest) = value.split_at(value.find('.').unwrap_or(value.len()));
            if let Some(other) = self.other(name).filter(|_| value != "turns") {
                element.set(attribute, format!("{other}{rest}"));
            }
        }
        if let Some((key, side)) = element.get("set").and_then(|setting| setting.split_once('='))
            && key.trim().ends_with(".side")
            && let Some(side) = Side::from_word(side.trim())
        {
            element.set("set", format!("{key}={}", side.enemy()));
        }
        element.children_mut().for_each(|clause| self.turn_round(clause));
    }

    /// Puts men with no opposite numbers round a tile, and their own men round them.
    fn gather(&mut self, spare: Vec<&mut Element>, around: Tile, facing: &Element) -> Option<()> {
        let draft = self.draft;
        let mut nearest = draft.ground().flood(around, draft.rules().max_slope);
        for man in spare {
            let tile = nearest.find(|&tile| self.taken.insert(tile))?;
            stand(man, tile, facing);
            take_over("order", None, man);
            copy_attributes(ARRIVAL, None, man);
            self.gather(men(man).collect(), tile, facing)?;
        }
        Some(())
    }
}

const ARRIVAL: &[&str] = &["arrives", "arrival-delay"];

fn is_unit(element: &Element) -> bool {
    Rank::from_word(element.name()).is_some()
}

fn men(officer: &mut Element) -> impl Iterator<Item = &mut Element> {
    officer.children_mut().filter(|child| is_unit(child))
}

fn stand(unit: &mut Element, tile: Tile, facing: &Element) {
    unit.set("x", tile.x);
    unit.set("y", tile.y);
    copy_attributes(&["facing"], Some(facing), unit);
}

fn copy_attributes(names: &[&str], from: Option<&Element>, to: &mut Element) {
    for &attribute in names {
        match from.and_then(|from| from.get(attribute)) {
            Some(value) => to.set(attribute, value),
            None => to.remove(attribute),
        }
    }
}

/// Replaces the children of this name.
fn take_over(name: &str, from: Option<&Element>, to: &mut Element) {
    let is_one = |node: &Node| node.element().is_some_and(|child| child.name() == name);
    to.nodes_mut().retain(|node| !is_one(node));
    let theirs = from.into_iter().flat_map(Element::nodes).filter(|node| is_one(node));
    to.nodes_mut().splice(..0, theirs.cloned());
}

fn whole(element: &Element, attribute: &str) -> Option<f64> {
    element.get(attribute)?.trim().parse().ok()
}

fn strength(intel: &Element) -> f64 {
    let default = || {
        let spec = ares_model::schema::ROOT.child("scenario")?.child("army")?.child("intel")?;
        spec.attribute("strength")?.default?.parse().ok()
    };
    whole(intel, "strength").or_else(default).unwrap_or_default()
}

fn told_strength(army: &Element) -> f64 {
    army.children().filter(|child| child.name() == "intel").map(strength).sum()
}
