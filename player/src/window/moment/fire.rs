//! The shots and bursts of the last few turns. A battle keeps only those of its last.

use ares_model::{Tile, Turn, UnitId, WeaponLook};
use ares_sim::{Battle, Burst};
use ares_view::{Scene, Shot, place_of};

use super::eyesight::Eyesight;

/// Turns for which a shot shows, and a burst.
const SHOT_TURNS: u32 = 3;
const BURST_TURNS: u32 = 14;
/// Turns for which a man keeps in his hands a weapon that is not his first.
const SIDEARM_TURNS: u32 = 12;
/// A man knows of a burst behind his back within so many times its blast.
const FELT_BLASTS: f32 = 2.0;

/// One use of a weapon.
#[derive(Clone, Copy, Debug)]
pub(super) struct Discharge {
    pub turn: Turn,
    pub shooter: UnitId,
    pub weapon: WeaponLook,
    /// Turns for which it is kept.
    lasts: u32,
    mark: Mark,
}

#[derive(Clone, Copy, Debug)]
enum Mark {
    Man {
        target: UnitId,
        hit: bool,
    },
    Place(Tile),
    /// It is drawn as it flies.
    Shell,
}

#[derive(Clone, Debug, Default)]
pub struct RecentFire {
    /// The earliest first, as are the bursts.
    pub(super) discharges: Vec<Discharge>,
    pub(super) bursts: Vec<(Turn, Burst)>,
}

impl RecentFire {
    /// Keeps that of the turn that has just been fought.
    pub fn note(&mut self, battle: &Battle) {
        let turn = battle.turn();
        self.discharges.retain(|it| turn.since(it.turn) < it.lasts);
        self.bursts.retain(|&(burst, _)| turn.since(burst) < BURST_TURNS);
        let aimed = (battle.shots().iter())
            .map(|shot| (shot.shooter, shot.weapon, Mark::Man { target: shot.target, hit: shot.hit }));
        let blind =
            battle.blind_shots().iter().map(|shot| (shot.shooter, shot.weapon, Mark::Place(shot.tile)));
        let launched = battle.world().shells().iter().filter(|shell| shell.fired == turn);
        let launched = launched.map(|shell| (shell.shooter, shell.weapon, Mark::Shell));
        for (shooter, number, mark) in aimed.chain(blind).chain(launched) {
            let weapon = look_of(battle, shooter, number);
            let is_kept = number > 0 && weapon != WeaponLook::Grenade;
            let lasts = if is_kept { SIDEARM_TURNS } else { SHOT_TURNS };
            self.discharges.push(Discharge { turn, shooter, weapon, lasts, mark });
        }
        self.bursts.extend(battle.bursts().iter().map(|&burst| (turn, burst)));
    }

    /// The shots of which a man sees both ends, and the bursts that he sees or feels.
    pub(super) fn seen(&self, eyes: &Eyesight, sees_man: impl Fn(UnitId) -> bool) -> RecentFire {
        let sees_mark = |shot: &Discharge| match shot.mark {
            Mark::Man { target, .. } => sees_man(target),
            Mark::Place(tile) => shot.shooter == eyes.watcher.id() || eyes.sees(tile),
            Mark::Shell => true,
        };
        let knows_of =
            |burst: &Burst| eyes.sees(burst.tile) || eyes.is_beside(burst.tile, FELT_BLASTS * burst.blast);
        RecentFire {
            discharges: self
                .discharges
                .iter()
                .filter(|it| sees_man(it.shooter) && sees_mark(it))
                .copied()
                .collect(),
            bursts: self.bursts.iter().filter(|(_, burst)| knows_of(burst)).copied().collect(),
        }
    }

    /// Puts it among a scene's figures as it is `turns` after turn `now` began.
    pub(super) fn cast(&self, scene: &mut Scene, now: Turn, turns: f32) {
        let age = |turn: Turn, life: u32| (now.since(turn) as f32 + turns) / life as f32;
        let shots = self.discharges.iter().filter(|it| age(it.turn, SHOT_TURNS) < 1.0).filter_map(|it| {
            let (target, to, hit) = match it.mark {
                Mark::Man { target, hit } => (Some(target), scene.figure(target)?.position, hit),
                Mark::Place(tile) => (None, place_of(tile), false),
                Mark::Shell => return None,
            };
            let shooter = scene.figure(it.shooter)?;
            let mut shot = Shot::new(shooter.side, shooter.position, to, hit, age(it.turn, SHOT_TURNS));
            (shot.weapon, shot.shooter, shot.target) = (it.weapon, Some(it.shooter), target);
            Some(shot)
        });
        scene.shots = shots.collect();
        let explosions = self.bursts.iter().filter(|(_, burst)| !is_harmless(burst));
        let explosions = explosions
            .map(|(turn, it)| ares_view::Burst::new(place_of(it.tile), it.blast, age(*turn, BURST_TURNS)));
        scene.ordnance.bursts = explosions.filter(|burst| burst.age < 1.0).collect();
    }
}

pub(super) fn is_harmless(burst: &Burst) -> bool {
    (burst.smoke > 0.0 || burst.light > 0.0) && burst.blast == 0.0
}

/// A branch may have given him other arms while his shell was in the air.
pub(super) fn look_of(battle: &Battle, shooter: UnitId, weapon: u8) -> WeaponLook {
    let weapons = &battle.scenario().unit(shooter).outfit.weapons;
    weapons.get(usize::from(weapon)).map_or(WeaponLook::Grenade, |weapon| weapon.looks)
}
