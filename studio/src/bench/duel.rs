//! The fight on which tactics and formations are tried: one squad attacks another on open ground.

use ares_model::{Bearing, Element, Side, Tile};

use crate::edits::trial::squad;

pub const ID: &str = "bench-duel";
pub const MOST_MEN: usize = 60;
const SIZE: i32 = 96;
/// Far enough apart for both to form up before they see each other.
const PLACES: [Tile; 2] = [Tile::new(SIZE / 2, 78), Tile::new(SIZE / 2, 34)];

/// The two Captains are there to try a tactic against a formation, and not to think better of it.
pub fn doctrine(id: &str) -> Element {
    Element::new("doctrine")
        .with("id", id)
        .with("name", "No retreat")
        .with("retreat-below", 0)
        .with("patience", 1)
        .with("patrol-interval", 0)
}

/// Red attacks with the first number of men, and Blue defends with the second.
pub fn scenario(men: [usize; 2], doctrine: &str, rules: Option<Element>) -> Element {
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
