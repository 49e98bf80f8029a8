//! A command that a policy holds, and what its holder knows.
//!
//! A [`Situation`] is made of one mind, the tile that its man stands on, and what every man is briefed with. Observations,
//! masks and orders are made from a `Situation` alone, so none of them can tell more than he knows.

use ares_command::{File, Group, Mind, Tenancy};
use ares_model::{ObjectiveId, Rank, Scenario, Side, Tile, Turn, UnitId};
use ares_sim::Battle;

/// Troops past so many are reached only by an order to all, or by name.
pub const MOST_TROOPS: usize = 32;

/// A command, named by its first holder.
pub struct Post {
    pub name: UnitId,
    /// The men that it set out with.
    pub men: u32,
    /// Those who take its orders: its squads or brigades, and for a Captain his own squad.
    pub charges: Vec<Charge>,
}

/// A squad or a brigade as it set out.
#[derive(Clone, Copy, Default)]
pub struct Establishment {
    pub men: u32,
    pub has_shells: bool,
    pub has_smoke: bool,
    pub has_engineers: bool,
}

pub struct Charge {
    pub name: UnitId,
    pub establishment: Establishment,
}

impl Post {
    /// One for each of these officers, who are in the scenario's order.
    pub fn for_each(officers: &[UnitId], scenario: &Scenario) -> Vec<Post> {
        let mut all = vec![Establishment::default(); scenario.units().len()];
        for (unit, man) in (0..).map(UnitId::new).zip(scenario.units()) {
            let weapons = || man.outfit.weapons.iter();
            for officer in scenario.chain_of(unit) {
                let it = &mut all[officer.index()];
                it.men += 1;
                it.has_shells |= weapons().any(|weapon| weapon.fires_shells());
                it.has_smoke |= weapons().any(|weapon| weapon.smoke > 0.0);
                it.has_engineers |= man.traits.clear_time > 0;
            }
        }
        let charge = |name: UnitId| Charge { name, establishment: all[name.index()] };
        let mut posts: Vec<Post> = officers
            .iter()
            .map(|&name| Post { name, men: all[name.index()].men, charges: Vec::new() })
            .collect();
        for (unit, man) in
            (0..).map(UnitId::new).zip(scenario.units()).filter(|(_, man)| man.rank.is_officer())
        {
            let masters = [man.commander, (man.rank == Rank::Captain).then_some(unit)].into_iter().flatten();
            for place in masters.filter_map(|master| officers.binary_search(&master).ok()) {
                posts[place].charges.push(charge(unit));
            }
        }
        posts
    }

    /// The living man who holds it.
    pub fn holder(&self, battle: &Battle) -> Option<UnitId> {
        battle.command().holder(self.name).filter(|&man| battle.unit(man).is_alive())
    }
}

/// One of his charges as he believes it to be.
#[derive(Clone, Copy)]
pub struct Troop<'a> {
    pub charge: &'a Charge,
    pub tile: Tile,
    pub men: u32,
    pub as_of: Turn,
    pub is_fighting: bool,
    /// Its last order, and its answer.
    pub file: Option<&'a File>,
}

pub struct Situation<'a> {
    pub post: &'a Post,
    pub mind: &'a Mind,
    pub side: Side,
    pub turn: Turn,
    pub here: Tile,
    /// One for each charge. None if it is lost, or he has yet to hear from it.
    pub troops: Vec<Option<Troop<'a>>>,
    /// Nearest first.
    pub enemies: Vec<&'a Group>,
    /// One for each objective.
    pub tenancies: Vec<Tenancy>,
}

impl<'a> Situation<'a> {
    /// None while nobody holds the post.
    pub fn of(post: &'a Post, battle: &'a Battle) -> Option<Situation<'a>> {
        let (man, turn) = (battle.unit(post.holder(battle)?), battle.turn());
        let (mind, here) = (man.mind(), man.stance().tile);
        let troop = |charge: &'a Charge| {
            let file = mind.desk().and_then(|desk| desk.file(charge.name));
            if charge.name == post.name {
                let men = 1 + mind.troops().iter().map(|man| man.men).sum::<u32>();
                let is_fighting =
                    mind.target().is_some() || mind.troops().iter().any(|man| man.men > 0 && man.is_fighting);
                return Some(Troop { charge, tile: here, men, as_of: turn, is_fighting, file });
            }
            let known = mind.troops().iter().find(|troop| troop.name == charge.name && troop.men > 0)?;
            Some(Troop {
                charge,
                tile: known.tile,
                men: known.men,
                as_of: known.as_of,
                is_fighting: known.is_fighting,
                file,
            })
        };
        let mut enemies: Vec<&Group> =
            mind.groups().iter().filter(|group| group.is_there() && group.men > 0).collect();
        enemies.sort_by_key(|group| group.tile().distance_squared(here));
        let briefed = (0..).map(ObjectiveId::new).zip(battle.scenario().objectives());
        let mut known = mind.tenancies();
        let tenancies = briefed
            .map(|(id, objective)| known.next().unwrap_or(Tenancy::at_the_start(id, objective)))
            .collect();
        let troops = post.charges.iter().map(troop).collect();
        Some(Situation { post, mind, side: man.start().side, turn, here, troops, enemies, tenancies })
    }

    pub fn living(&self) -> impl Iterator<Item = &Troop<'a>> + Clone {
        self.troops.iter().flatten()
    }
}
