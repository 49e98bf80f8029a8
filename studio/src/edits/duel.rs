//! The fight on which tactics and formations are tried: one squad attacks another on open ground.

use ares_model::{Bearing, Document, Element, Side, Tile};

use super::{library, trial::squad};

pub const ID: &str = "bench-duel";
pub const USUAL_MEN: [usize; 2] = [12, 11];
pub const MOST_MEN: usize = 60;
const SIZE: i32 = 96;
/// Far enough apart for both to form up before they see each other.
const PLACES: [Tile; 2] = [Tile::new(SIZE / 2, 78), Tile::new(SIZE / 2, 34)];

/// Makes the duel a document's last element and only scenario, under the rules of `like`.
pub fn stage(document: &mut Document, like: Option<&Element>, men: [usize; 2]) {
    keep_scenarios(document, &[]);
    let rules = like.and_then(|it| it.children().find(|child| child.name() == "rules"));
    let id = library::fresh_id(document, "doctrine", "No retreat");
    document.root_mut().push(doctrine(&id));
    document.root_mut().push(scenario(men, &id, rules.cloned()));
}

pub fn keep_scenarios(document: &mut Document, ids: &[String]) {
    let is_kept = |it: &Element| it.name() != "scenario" || ids.iter().any(|id| it.id() == Some(id));
    document.root_mut().nodes_mut().retain(|node| node.element().is_none_or(is_kept));
}

/// The two Captains are there to try a tactic against a formation, and not to think better of it.
fn doctrine(id: &str) -> Element {
    Element::new("doctrine")
        .with("id", id)
        .with("name", "No retreat")
        .with("retreat-below", 0)
        .with("patience", 1)
        .with("patrol-interval", 0)
}

/// Red attacks with the first number of men, and Blue defends with the second.
fn scenario(men: [usize; 2], doctrine: &str, rules: Option<Element>) -> Element {
    let army = |side: Side, order: &str| {
        let (own, enemy) = (PLACES[side.index()], PLACES[side.enemy().index()]);
        let behind = (own.y - enemy.y).signum();
        let slots = ares_terrain::slots(None, men[side.index()]).into_iter();
        let tiles: Vec<Tile> = slots.map(|slot| own.offset(slot.right, -behind * slot.ahead)).collect();
        let intel = Element::new("intel").at(enemy).with("strength", men[side.enemy().index()]);
        let order = Element::new("order").with("kind", order).at(PLACES[Side::Blue.index()]);
        let captain = squad(side.word(), &tiles, order).with("name", format!("{} Captain", side.title()));
        Element::new("army")
            .with("side", side)
            .with("doctrine", doctrine)
            .with("facing", Bearing::between(own, enemy).degrees())
            .with_children([intel, captain])
    };
    let attackers = army(Side::Red, "attack").with("aggressiveness", 1);
    (Element::new("scenario").with("id", ID).with("name", "Bench duel"))
        .with("width", SIZE)
        .with("height", SIZE)
        .with("turn-limit", 3000)
        .with_children(rules)
        .with_children([attackers, army(Side::Blue, "defend")])
}
