//! What generated armies are armed with.

use std::{collections::BTreeSet, fmt, str::FromStr};

use ares_model::{Document, Drive, Element, Terrain, Tile};
use ares_terrain::Map;

/// The kinds of a rifle squad's men by their places. The others are riflemen.
const RIFLE_SQUAD: [(usize, &str); 4] = [(1, "gunner"), (4, "engineer"), (7, "gunner"), (9, "anti-tank")];
/// The squads take turns to have one of these as their last man.
const SPECIALISTS: [&str; 2] = ["scout", "sniper"];
/// The last squad of every so many brigades has so many mortars.
const BRIGADES_A_BATTERY: usize = 2;
const MORTARS: usize = 2;
/// The squads of combined forces take turns to have one of these.
const VEHICLES: [&str; 2] = ["tank", "carrier"];
/// One is parked within so many steps of the nearest place that will do.
const PARKING: i32 = 4;
/// A smaller squad has no specialist.
const FULL_SQUAD: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Forces {
    /// Everybody is a plain soldier with one rifle.
    #[default]
    Rifles,
    /// Every built-in kind on foot, and tactics with a base of fire.
    Infantry,
    /// Infantry, with a tank or a carrier in each squad.
    Combined,
}

impl Forces {
    pub const ALL: &[Forces] = &[Forces::Rifles, Forces::Infantry, Forces::Combined];

    pub fn word(self) -> &'static str {
        ["rifles", "infantry", "combined"][self as usize]
    }

    /// A game file that holds the library that they need, and this generated or imported scenario with its armies so armed.
    pub fn game_file(self, mut scenario: Element) -> Document {
        if self == Forces::Rifles {
            return crate::game_file(scenario);
        }
        children_named(&mut scenario, "army").for_each(arm);
        if self == Forces::Combined {
            add_vehicles(&mut scenario);
        }
        Document::new(crate::library().into_iter().chain(support_tactics()).chain([scenario]))
    }
}

impl fmt::Display for Forces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}

impl FromStr for Forces {
    type Err = String;

    fn from_str(word: &str) -> Result<Forces, String> {
        let known = || Forces::ALL.iter().map(|forces| forces.word()).collect::<Vec<_>>().join(" or ");
        Forces::ALL
            .iter()
            .copied()
            .find(|forces| forces.word() == word)
            .ok_or_else(|| format!("it is {}", known()))
    }
}

fn support_tactics() -> Vec<Element> {
    let stock = Document::parse("support.xml", include_bytes!("../../../media/support.xml"));
    stock.expect("the stock tactics are well formed").root().children().cloned().collect()
}

fn children_named<'a>(parent: &'a mut Element, name: &'a str) -> impl Iterator<Item = &'a mut Element> {
    parent.children_mut().filter(move |child| child.name() == name)
}

fn arm(army: &mut Element) {
    army.set("kind", "rifleman");
    children_named(army, "captain").for_each(|captain| arm_squad(captain, 0, false));
    let colonels = children_named(army, "general").flat_map(|general| children_named(general, "colonel"));
    for (brigade, colonel) in colonels.enumerate() {
        let squads = colonel.children().count();
        for (number, captain) in children_named(colonel, "captain").enumerate() {
            arm_squad(captain, number, number + 1 == squads && brigade.is_multiple_of(BRIGADES_A_BATTERY));
        }
    }
}

/// Each full squad gives up a rifleman for a vehicle, which stands where it can get to the roads, and another for an anti-tank man.
fn add_vehicles(scenario: &mut Element) {
    let Ok(game) = crate::game_file(scenario.clone()).compile().into_game() else { return };
    let Some(compiled) = game.scenarios().first() else { return };
    let (map, ground) = (Map::of(compiled), compiled.ground());
    let (going, middle) = (map.driven(Drive::Tracks), Tile::new(ground.width() / 2, ground.height() / 2));
    let passable = ground.tiles().filter(|&tile| going.region(tile).is_some());
    let Some(hub) =
        passable.min_by_key(|&tile| (ground.terrain(tile) != Terrain::Road, tile.distance_squared(middle)))
    else {
        return;
    };
    let mut taken: BTreeSet<Tile> = compiled.units().iter().map(|unit| unit.tile).collect();
    let mut park = |man: &Element| {
        let tile = compiled.unit(compiled.find_unit(man.id()?)?).tile;
        let near = going.nearest_reachable(hub, tile);
        let around = (-PARKING..=PARKING).flat_map(|y| (-PARKING..=PARKING).map(move |x| near.offset(x, y)));
        // Tracks crush a fence, but nobody may start on one.
        let sound = around.filter(|&it| ground.is_passable(it) && going.connects(hub, it));
        let free = sound.filter(|it| *it == tile || !taken.contains(it));
        free.min_by_key(|it| it.distance_squared(tile)).inspect(|&place| _ = taken.insert(place))
    };
    for army in children_named(scenario, "army") {
        let colonels = children_named(army, "general").flat_map(|general| children_named(general, "colonel"));
        let squads = colonels.flat_map(|colonel| children_named(colonel, "captain"));
        for (captain, vehicle) in
            squads.filter(|it| it.children().count() >= FULL_SQUAD).zip(VEHICLES.iter().cycle())
        {
            let mut riflemen = children_named(captain, "grunt").filter(|man| man.get("kind").is_none());
            riflemen.next().into_iter().for_each(|man| man.set("kind", "anti-tank"));
            if let Some(man) = riflemen.next()
                && let Some(place) = park(man)
            {
                *man = man.clone().at(place).with("kind", vehicle);
            }
        }
    }
}

fn arm_squad(captain: &mut Element, number: usize, has_mortars: bool) {
    let men = captain.children().count();
    for (place, grunt) in children_named(captain, "grunt").enumerate() {
        let from_last = men - 1 - place;
        let kind = match RIFLE_SQUAD.iter().find(|&&(at, _)| at == place) {
            _ if men >= FULL_SQUAD && from_last == 0 => SPECIALISTS[number % SPECIALISTS.len()],
            _ if men >= FULL_SQUAD && has_mortars && from_last <= MORTARS => "mortar",
            Some(&(_, kind)) => kind,
            None => continue,
        };
        grunt.set("kind", kind);
    }
}

#[cfg(test)]
mod tests {
    use ares_model::{Bearing, Ground, Obstacle, ObstacleKind};

    use super::*;

    #[test]
    fn a_tank_whose_nearest_going_is_a_fence_is_parked_beyond_it() {
        let mut ground = Ground::new(20, 20);
        for x in 0..20 {
            [0, 2].into_iter().for_each(|y| ground.set_terrain(Tile::new(x, y), Terrain::Rock));
            ground.add_obstacle(Obstacle::new(ObstacleKind::Fence, Tile::new(x, 3), Bearing::default()));
        }
        let man = |rank, x: i32| Element::new(rank).with("id", format!("m{x}")).at(Tile::new(x, 1));
        let squad = man("captain", 2).with_children((3..14).map(|x| man("grunt", x)));
        let top = man("general", 0).with_children([man("colonel", 1).with_children([squad])]);
        let army = Element::new("army").with("side", "red").with_children([top]);
        let file = Forces::Combined.game_file(ground.to_scenario("lane").with_children([army]));
        let scenario = file.compile().into_game().unwrap().scenario(None).unwrap();
        assert_eq!(scenario.units().iter().filter(|it| it.tile.y == 4).count(), 1);
    }
}
