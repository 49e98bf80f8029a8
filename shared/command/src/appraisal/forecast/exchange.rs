//! The fire that both sides exchange at one moment of a forecast.

use ares_model::Tile;
use ares_rules::{Aspect, Pressure, Stance, Suppression, circumstances};
use ares_terrain::Map;

use super::walker::Walker;
use crate::{
    appraisal::{Situation, position::cover_about, targets::outranges},
    vocabulary::Kit,
};

/// A man who steps up to get a shot goes this many tiles further than he must.
const STEP_UP_MARGIN: f32 = 0.8;
/// The share of the flank shots on offer that men really find, with their targets turning this way and that.
const FLANKS_FOUND: f32 = 0.8;
/// The share of a gun's hits that smoke saves men who cross its field of fire, if at least this share of them have any.
const SCREENED: f32 = 0.5;
const ENOUGH_SMOKE: f32 = 0.2;
/// Fire that is meant for fewer men than this suppresses them no more than it would so many.
const FEWEST_SUPPRESSED: f32 = 2.0;

/// The men that one man of each side kills in a turn.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Kills {
    pub by_friend: f32,
    pub by_enemy: f32,
}

/// How everybody stands.
pub(super) struct Exchange<'a> {
    pub situation: &'a Situation,
    pub map: &'a Map,
    pub takes_cover: bool,
    pub walkers: &'a [Walker],
    pub foe: Stance,
    pub enemies: f32,
}

impl Exchange<'_> {
    /// Where men fire from, who step up from their middle to get a shot.
    fn firing_place(&self, middle: Tile, target: Tile, kit: &Kit) -> Tile {
        let beyond = middle.distance(target) - kit.range;
        let can_step_up = beyond > 0.0 && beyond <= self.situation.scale.spread;
        if can_step_up { middle.toward(target, beyond + STEP_UP_MARGIN) } else { middle }
    }

    /// Men who have stopped go to the best that is near.
    fn cover(&self, of: &Stance, from: Tile) -> f32 {
        if of.moving || !self.takes_cover {
            self.map.cover(of.tile, from)
        } else {
            cover_about(of.tile, from, self.map)
        }
    }

    /// The men that one shooter who is left in peace kills in a turn.
    fn kills(&self, shooters: &Side, targets: &Side, cover: f32) -> f32 {
        let (mut from, at) = (shooters.stance, &targets.stance);
        from.tile = self.firing_place(from.tile, at.tile, shooters.kit);
        let circumstances = circumstances(self.map, &from, at, cover);
        shooters.kit.kills(
            targets.kit,
            from.tile.distance(at.tile),
            from.moving,
            circumstances,
            self.map.rules(),
        )
    }

    /// The weapons' `suppression` that all of a side deal in a turn.
    fn suppressing(&self, shooters: &Side, target: Tile) -> f32 {
        let from = self.firing_place(shooters.stance.tile, target, shooters.kit);
        shooters.men * shooters.kit.suppression(from.distance(target), shooters.stance.moving)
    }

    /// Has a side lie flat if this fire on it is enough, and gives the share of its accuracy that it keeps.
    fn suppress(&self, side: &mut Side, fire: f32) -> f32 {
        let rules = self.map.rules();
        let suppression = Suppression::under(fire / side.men.max(FEWEST_SUPPRESSED), rules);
        side.stance.flat = !side.stance.moving && suppression.pressure(rules) != Pressure::Free;
        suppression.steadiness(rules)
    }

    /// The rates of fire as everybody stands now. The enemy shares his out by the harm that it would do.
    pub fn kills_a_turn(&self) -> Kills {
        let (enemy, spread) = (&self.situation.enemy, self.situation.scale.spread);
        let mut foe = Side { stance: self.foe, men: self.enemies, kit: &enemy.kit };
        let is_in_view = |walker: &&Walker| {
            let reach = walker.kit.longest_range().max(enemy.kit.longest_range()) + spread;
            walker.tile().is_within(reach, self.foe.tile) && self.map.sees(walker.tile(), self.foe.tile)
        };
        let mut engaged = Vec::with_capacity(self.walkers.len());
        for walker in self.walkers.iter().filter(is_in_view) {
            let side = Side { stance: walker.stance_against(&self.foe), men: walker.men, kit: &walker.kit };
            let cover = self.cover_with_smoke(&side);
            engaged.push(Engaged { side, cover, danger: self.kills(&foe, &side, cover) });
        }
        let attention: f32 = engaged.iter().map(|party| party.side.men * party.danger).sum();
        let fire_on_foe = engaged.iter().map(|party| self.suppressing(&party.side, self.foe.tile)).sum();
        let foes_steadiness = self.suppress(&mut foe, fire_on_foe);

        let (mut dealt, mut taken) = self.shelling();
        for party in &engaged {
            let (mut side, share) =
                (party.side, party.side.men * party.danger / attention.max(f32::MIN_POSITIVE));
            let fire_on_it = share * self.suppressing(&foe, side.stance.tile);
            let steadiness = self.suppress(&mut side, fire_on_it);
            let danger = if side.stance.flat { self.kills(&foe, &side, party.cover) } else { party.danger };
            taken += share * danger * foes_steadiness;
            dealt += side.men * steadiness * self.kills_of_turning_foe(&side, &foe, &engaged);
        }
        Kills {
            by_friend: dealt / self.walkers.iter().map(|walker| walker.men).sum::<f32>(),
            by_enemy: taken,
        }
    }

    fn cover_with_smoke(&self, party: &Side) -> f32 {
        let (cover, distance) =
            (self.cover(&party.stance, self.foe.tile), party.stance.tile.distance(self.foe.tile));
        let is_screened = party.stance.moving
            && party.kit.smoke >= ENOUGH_SMOKE
            && distance > party.kit.range
            && outranges(&self.situation.enemy.kit, party.kit);
        if is_screened { cover + (1.0 - cover) * SCREENED } else { cover }
    }

    /// The men that all his mortars kill in a turn, and that one of the enemy's men does. They fire on those who stand.
    fn shelling(&self) -> (f32, f32) {
        let (enemy, rules, foe) = (&self.situation.enemy.kit, self.map.rules(), &self.foe);
        let exposure =
            |tile, dug_in: f32| (1.0 - self.map.blast_cover(tile)) * (1.0 - rules.dig_blast_cover * dug_in);
        let (mut dealt, mut taken) = (0.0, 0.0_f32);
        for walker in self.walkers.iter().filter(|walker| walker.has_stopped) {
            if !foe.moving
                && walker.kit.shelling > 0.0
                && foe.tile.is_within(walker.kit.shell_range, walker.tile())
            {
                dealt +=
                    walker.men * walker.kit.shelling * exposure(foe.tile, foe.dug_in) * (1.0 - enemy.armor);
            }
            if !foe.moving && enemy.shelling > 0.0 && foe.tile.is_within(enemy.shell_range, walker.tile()) {
                taken = taken
                    .max(enemy.shelling * exposure(walker.tile(), walker.dug_in) * (1.0 - walker.kit.armor));
            }
        }
        (dealt, taken)
    }

    /// What one of a party kills of enemies who each face the party that they fire at. This is what makes flanking pay.
    fn kills_of_turning_foe(&self, party: &Side, foe: &Side, engaged: &[Engaged]) -> f32 {
        let from = self.firing_place(party.stance.tile, foe.stance.tile, party.kit);
        let cover = self.cover(&foe.stance, from);
        if engaged.iter().all(|faced| faced.danger == 0.0) {
            return self.kills(party, foe, cover);
        }
        // Which way the enemy faces counts only by the side that he turns to this party.
        let (mut by_aspect, aspect) = ([None; 3], Aspect::by_facing(foe.stance.tile, from, self.map.rules()));
        let mut if_he_faces = |faced: &Stance| {
            let facing = faced.facing.turned(180);
            *by_aspect[aspect(facing) as usize].get_or_insert_with(|| {
                let mut turned = *foe;
                turned.stance.facing = facing;
                self.kills(party, &turned, cover)
            })
        };
        let (mut kills, mut weights) = (0.0, 0.0);
        for faced in engaged.iter().filter(|faced| faced.danger > 0.0) {
            let weight = faced.side.men * faced.danger;
            kills += weight * if_he_faces(&faced.side.stance);
            weights += weight;
        }
        let head_on = if_he_faces(&party.stance);
        head_on + FLANKS_FOUND * (kills / weights.max(f32::MIN_POSITIVE) - head_on)
    }
}

/// A body of men at one moment.
#[derive(Clone, Copy)]
struct Side<'a> {
    stance: Stance,
    men: f32,
    kit: &'a Kit,
}

/// A party in view of the enemy.
struct Engaged<'a> {
    side: Side<'a>,
    cover: f32,
    /// The men of it that one enemy would kill in a turn.
    danger: f32,
}
