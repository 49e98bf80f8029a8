//! What a weapon does to one man on open, level ground, by the battle's own rules.

use std::sync::Arc;

use ares_model::{Bearing, Ground, Rules, Tile, Traits, Weapon, limits};
use ares_rules::{
    Stance, Suppression, blast_chance, circumstances, damage_by, hit_chance_at, nearness, scatter,
    suppressing_radius,
};
use ares_terrain::Map;

use crate::playback::TURNS_A_SECOND;

/// The man stands in the middle of a field that no burst reaches across.
const MARK: Tile = Tile::new(limits::BLAST as i32, limits::BLAST as i32);

/// The man who is shot at. He faces the shooter, and has the default health.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Target {
    pub posture: Posture,
    pub armor: f32,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Posture {
    #[default]
    Standing,
    Moving,
    Flat,
    DugIn,
}

/// What comes of one shot, on average.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Effect {
    pub hit_chance: f32,
    /// No hit counts for more than his health.
    pub damage: f32,
    pub suppression: f32,
}

impl Effect {
    fn add(&mut self, other: Effect, chance: f32) {
        self.hit_chance += chance * other.hit_chance;
        self.damage += chance * other.damage;
        self.suppression += chance * other.suppression;
    }
}

pub struct Range {
    map: Map,
    man: Stance,
    armor: f32,
}

impl Range {
    pub fn new(rules: &Rules, target: Target) -> Range {
        let man = Stance::new(MARK, Bearing::new(0))
            .moving(target.posture == Posture::Moving)
            .flat(target.posture == Posture::Flat)
            .dug_in(if target.posture == Posture::DugIn { 1.0 } else { 0.0 });
        let field = Ground::new(2 * MARK.x + 1, 2 * MARK.y + 1);
        Range { map: Map::new(Arc::new(field), rules), man, armor: target.armor }
    }

    /// One shot from so many tiles off.
    pub fn shot(&self, weapon: &Weapon, distance: f32) -> Effect {
        if !weapon.reaches(distance) || weapon.is_harmless() {
            return Effect::default();
        }
        let rules = self.map.rules();
        let aim = hit_chance_at(rules, weapon.accuracy, weapon.range, distance);
        if !weapon.fires_shells() {
            let shooter = Stance::new(MARK.offset(0, -1), Bearing::new(180));
            let hit_chance = aim * circumstances(&self.map, &shooter, &self.man, 0.0);
            return Effect {
                hit_chance,
                damage: hit_chance * self.wound(weapon, 1.0),
                suppression: weapon.suppression,
            };
        }
        // A shell that misses falls anywhere within its scatter. A sunflower's seeds cover a disc evenly.
        const SEEDS: i32 = 160;
        const GOLDEN_ANGLE: f32 = 137.5;
        let (mut effect, radius) = (Effect::default(), scatter(rules, weapon, distance));
        effect.add(self.burst(weapon, MARK), aim);
        for seed in 0..SEEDS {
            let off = (radius * ((seed as f32 + 0.5) / SEEDS as f32).sqrt()).max(1.0);
            let tile = MARK.relative(Bearing::new((seed as f32 * GOLDEN_ANGLE) as i32), 0.0, off);
            effect.add(self.burst(weapon, tile), (1.0 - aim) / SEEDS as f32);
        }
        effect
    }

    /// A burst so many tiles from the man.
    pub fn burst_at(&self, weapon: &Weapon, tiles: i32) -> Effect {
        self.burst(weapon, MARK.offset(tiles, 0))
    }

    fn burst(&self, weapon: &Weapon, tile: Tile) -> Effect {
        let (distance, hit_chance) = (tile.distance(MARK), blast_chance(&self.map, weapon, tile, &self.man));
        Effect {
            hit_chance,
            damage: hit_chance * self.wound(weapon, nearness(weapon.blast, distance)),
            suppression: weapon.suppression * nearness(suppressing_radius(weapon), distance),
        }
    }

    fn wound(&self, weapon: &Weapon, share: f32) -> f32 {
        (share * damage_by(weapon, self.armor)).min(Traits::default().health)
    }

    pub fn damage_a_second(weapon: &Weapon, shot: Effect) -> f32 {
        shot.damage * TURNS_A_SECOND / weapon.interval as f32
    }

    /// Where his suppression settles while it fires as fast as it can.
    pub fn steady_suppression(&self, weapon: &Weapon, shot: Effect) -> f32 {
        Suppression::under(shot.suppression / weapon.interval as f32, self.map.rules()).into()
    }
}

#[cfg(test)]
mod tests {
    use ares_model::Document;
    use ares_sim::Battle;

    use super::*;

    /// Red fires for 3,000 turns at a man 10 tiles off who can take it all, and does nothing.
    fn duel(weapon: &str) -> String {
        format!(
            r#"<ares version="1"><weapon id="w" range="20" damage="10" interval="2" {weapon}/><kind id="k" weapons="w"/>
            <scenario id="s" width="40" height="21" turn-limit="3000"><rules shock="0" suppression="0" dig-cover="0" dig-blast-cover="0"/>
              <army side="red" facing="90" speed="0"><captain id="r" x="10" y="10" kind="k"/></army>
              <army side="blue" facing="270" speed="0"><captain id="b" x="20" y="10" range="0" health="100000"/></army>
            </scenario></ares>"#
        )
    }

    #[test]
    fn the_curves_say_what_a_battle_does() {
        for attributes in ["", r#"blast="2" accuracy="0.2""#] {
            let document = Document::parse("duel.xml", duel(attributes).as_bytes()).unwrap();
            let scenario = document.compile().into_game().unwrap().scenario(None).unwrap();
            let weapon = &scenario.units()[0].outfit.weapons[0];
            let foreseen = Range::new(scenario.rules(), Target::default()).shot(weapon, 10.0).damage;
            let mut battle = Battle::new(scenario.clone(), 0);
            battle.finish();
            let (shots, lost) = (battle.shots_fired(), 100_000.0 - battle.units().last().unwrap().health());
            assert!(shots > 500, "`{attributes}`: only {shots} shots");
            let found = lost / shots as f32;
            assert!(
                (found / foreseen - 1.0).abs() < 0.12,
                "`{attributes}`: {found} a shot, and not {foreseen}"
            );
        }
    }
}
