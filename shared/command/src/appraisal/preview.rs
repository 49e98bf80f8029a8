//! What a Captain would make of one tactic, outside any battle.

use ares_model::{Doctrine, Tactic, Tile, Traits, Turn, UnitId};
use ares_rules::{Aspect, Stance};
use ares_terrain::{Map, Route};

use super::{
    Member, Mined, Routes, Scale, Situation,
    fit::{Unfit, arrival, fit, left_to_right},
    forecast::forecast,
    situation::Force,
};
use crate::vocabulary::{Course, Kit};

/// A squad, and the enemy that it is to attack.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Forces {
    pub tile: Tile,
    pub men: u32,
    pub traits: Traits,
    pub enemy: Stance,
    pub enemies: u32,
    pub enemy_traits: Traits,
}

/// A tactic fitted to the ground.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Preview {
    /// One for each of the tactic's routes, in their order.
    pub parties: Vec<PartyPreview>,
    pub win_chance: f32,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PartyPreview {
    pub route: Route,
    pub men: u32,
    /// Where it stops to fire.
    pub firing_from: Tile,
    /// Turns that it waits for the others, and then marches.
    pub waits: u32,
    pub marches: u32,
    /// The side of the enemy that it strikes, as he faces now.
    pub strikes: Aspect,
}

impl Forces {
    /// With default soldiers on both sides.
    pub fn new(tile: Tile, men: u32, enemy: Stance, enemies: u32) -> Forces {
        Forces { tile, men, traits: Traits::default(), enemy, enemies, enemy_traits: Traits::default() }
    }

    pub fn preview(&self, tactic: &Tactic, map: &Map) -> Result<Preview, Unfit> {
        map.region(self.tile).filter(|_| self.enemies > 0).ok_or(Unfit::NoFight)?;
        let (kit, doctrine) = (Kit::of(&self.traits, map.rules()), Doctrine::default());
        let member =
            |man| Member { name: UnitId::new(man as usize), tile: self.tile, men: 1, kit, is_dug_in: false };
        let situation = Situation {
            members: (0..self.men).map(member).collect(),
            centre: self.tile,
            scale: Scale::squad(Scale::beyond_sight(&kit)),
            is_fighting: false,
            is_counting: false,
            is_seeking: false,
            foe: self.enemy,
            causes: Vec::new(),
            counted: 0,
            seen: Turn(0),
            own: Force { men: self.men as f32, kit },
            dug_in: 0.0,
            enemy: Force { men: self.enemies as f32, kit: Kit::of(&self.enemy_traits, map.rules()) },
            allies: Vec::new(),
            beside: 0.0,
            hidden: 0.0,
            threats: Vec::new(),
            mined: Mined::default(),
        };
        let parties = fit(tactic, &situation, &doctrine, &mut Routes::new(map), map)?;
        let win_chance =
            forecast(&parties, Course::Attack, &situation, doctrine.retreat_below, &doctrine, map).win_chance;
        let mut parties: Vec<_> = left_to_right(tactic).into_iter().zip(parties).collect();
        parties.sort_by_key(|&(lane, _)| lane);
        let parties = parties.into_iter().map(|(_, party)| {
            let (firing_from, marches) = arrival(&party, &situation, map);
            let (men, strikes) = (party.size() as u32, Aspect::of(&self.enemy, firing_from, map.rules()));
            PartyPreview {
                route: party.route,
                men,
                firing_from,
                waits: party.delay,
                marches: marches as u32,
                strikes,
            }
        });
        Ok(Preview { parties: parties.collect(), win_chance })
    }
}
