//! Small battles made to order, for the tests and for the `trials` example.

use std::sync::Arc;

use ares_model::{Bearing, Document, Element, Ground, Scenario, Terrain, Tile, Turn};
use ares_rules::{Lot, Luck};

const LIBRARY: &str = include_str!("../../../../media/library.xml");

/// A seeded stream of draws.
pub struct Dice(Luck, u32);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(Luck::new(seed, "dice"), 0)
    }

    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        self.1 += 1;
        low + (self.0.bits(Lot::Search, Turn(self.1)) % (high - low + 1) as u64) as i32
    }
}

/// The stock formations and tactics, a ground, and what stands on it, with `KEY=VALUE` settings applied.
pub fn scenario(
    ground: &Ground,
    contents: impl IntoIterator<Item = Element>,
    settings: &[&str],
) -> Arc<Scenario> {
    let mut document = Document::parse("library.xml", LIBRARY.as_bytes()).unwrap();
    document.root_mut().push(Element::new("doctrine").with("id", "own"));
    document.root_mut().push(ground.to_scenario("scene").with_children(contents));
    for setting in settings {
        document.apply(None, &setting.parse().unwrap()).unwrap();
    }
    let game = document.compile().into_game().unwrap_or_else(|problems| panic!("{problems}"));
    game.scenario(None).unwrap()
}

pub fn army(side: &str, facing: i32, top: Element) -> Element {
    Element::new("army").with("side", side).with("facing", facing).with_children([top])
}

pub fn unit(rank: &str, id: &str, tile: Tile) -> Element {
    Element::new(rank).with("id", id).at(tile)
}

pub fn order(kind: &str, tile: Tile) -> Element {
    Element::new("order").with("kind", kind).at(tile)
}

/// A Captain with Grunts named after him, five abreast beside and behind him. `facing` is a quarter turn.
pub fn squad(id: &str, tile: Tile, facing: i32, grunts: i32) -> Element {
    let place = |man: i32| {
        tile.relative(Bearing::new(facing), [0.0, -1.0, 1.0, -2.0, 2.0][man as usize % 5], -(man / 5) as f32)
    };
    unit("captain", id, tile)
        .with_children((1..=grunts).map(|man| unit("grunt", &format!("{id}-{man}"), place(man))))
}

/// Woods, rough ground, rocks and hills, with nothing to stop a man within `margin` of the west and east edges.
pub fn country(width: i32, height: i32, margin: i32, dice: &mut Dice) -> Ground {
    let mut ground = Ground::new(width, height);
    for _ in 0..width * height / 350 {
        let centre = Tile::new(dice.between(0, width - 1), dice.between(0, height - 1));
        let (terrain, radius) = match dice.between(0, 5) {
            0 | 1 => (Some(Terrain::Forest), dice.between(2, 6)),
            2 => (Some(Terrain::Rough), dice.between(3, 6)),
            3 | 4 => (Some(Terrain::Rock), dice.between(1, 2)),
            _ => (None, dice.between(10, 18)),
        };
        for tile in ground.tiles().filter(|tile| tile.is_within(radius as f32, centre)) {
            match terrain {
                Some(Terrain::Rock) if !(margin..width - margin).contains(&tile.x) => {}
                Some(terrain) => ground.set_terrain(tile, terrain),
                None => ground.set_elevation(
                    tile,
                    ground.elevation(tile).max((radius as f32 - tile.distance(centre)) / 5.0),
                ),
            }
        }
    }
    ground
}

/// Two squads on varied ground, who either have intel of each other or are ordered to attack. Red starts in the west.
pub fn duel(seed: u64, grunts: [i32; 2], settings: &[&str]) -> Arc<Scenario> {
    two_squads(seed, grunts, false, settings)
}

/// A duel, or one in which blue has orders to defend where he stands.
pub fn two_squads(seed: u64, grunts: [i32; 2], blue_defends: bool, settings: &[&str]) -> Arc<Scenario> {
    let mut dice = Dice::new(seed);
    let ground = country(90, 70, 16, &mut dice);
    let starts = [Tile::new(12, dice.between(20, 50)), Tile::new(77, dice.between(20, 50))];
    let has_intel = dice.between(0, 1) == 0;
    let side = |index: usize, name: &str, facing| {
        let intel = Element::new("intel").at(starts[1 - index]).with("strength", grunts[1 - index] + 1);
        let captain = squad(&name[..1], starts[index], facing, grunts[index]);
        match has_intel {
            _ if blue_defends && index == 1 => {
                army(name, facing, captain.with_children([order("defend", starts[1])])).with_children([intel])
            }
            true => army(name, facing, captain).with_children([intel]),
            false => army(name, facing, captain.with_children([order("attack", starts[1 - index])])),
        }
    };
    scenario(&ground, [side(0, "red", 90), side(1, "blue", 270)], settings)
}

/// Two armies of two brigades on varied ground, with intel of each other. The Generals are `r`, in the west, and `b`.
pub fn armies(seed: u64, settings: &[&str]) -> Arc<Scenario> {
    let ground = country(110, 90, 24, &mut Dice::new(seed));
    let side = |name: &str, facing: i32| {
        let (id, x) = (&name[..1], |from_edge| if facing == 90 { from_edge } else { 109 - from_edge });
        let brigade = |y: i32| {
            let squads = [y - 8, y + 8].map(|y| squad(&format!("{id}c{y}"), Tile::new(x(20), y), facing, 6));
            unit("colonel", &format!("{id}k{y}"), Tile::new(x(10), y)).with_children(squads)
        };
        let general = unit("general", id, Tile::new(x(2), 45)).with_children([28, 62].map(brigade));
        army(name, facing, general)
            .with_children([Element::new("intel").at(Tile::new(x(92), 45)).with("strength", 31)])
    };
    scenario(&ground, [side("red", 90), side("blue", 270)], settings)
}

/// One of the scenarios of `media/arms-lessons.xml` or `media/infantry.xml`, with settings applied.
pub fn sample(id: &str, settings: &[&str]) -> Arc<Scenario> {
    let files =
        [include_str!("../../../../media/infantry.xml"), include_str!("../../../../media/arms-lessons.xml")];
    let file = files.into_iter().find(|file| file.contains(&format!("<scenario id=\"{id}\""))).unwrap();
    let mut document = Document::parse("sample.xml", file.as_bytes()).unwrap();
    settings.iter().for_each(|setting| document.apply(Some(id), &setting.parse().unwrap()).unwrap());
    document.compile().into_game().unwrap_or_else(|problems| panic!("{problems}")).scenario(Some(id)).unwrap()
}
