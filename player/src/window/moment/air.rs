//! The sky, the shells, the smoke and the flares of one turn, and how they move on before the next.

use ares_model::{Rules, Sky, Turn};
use ares_rules::Cloud;
use ares_sim::Battle;
use ares_view::{Scene, Shell, Smoke, place_of};
use glam::Vec2;

use super::{eyesight::Eyesight, fire::look_of};

#[derive(Debug)]
pub(super) struct Air {
    /// Each as the turn begins, with the share of its way that it goes in a turn.
    shells: Vec<(Shell, f32)>,
    clouds: Vec<Cloud>,
    flares: Vec<ares_sim::Flare>,
    rules: Rules,
    sky: Sky,
}

impl Air {
    pub fn of(battle: &Battle) -> Air {
        Air::with(battle, |_| true, battle.world().clouds().to_vec())
    }

    /// A shell's arc would give away both of its ends, so he has it only if he sees both.
    pub fn seen(battle: &Battle, eyes: &Eyesight) -> Air {
        let puff =
            |cloud: &Cloud| cloud.at_age(battle.turn().since(cloud.made) as f32, battle.scenario().rules());
        let clouds =
            battle.world().clouds().iter().filter(|it| puff(it).is_some_and(|puff| eyes.sees_smoke(&puff)));
        let mut air = Air::with(
            battle,
            |shell| eyes.sees(shell.from) && eyes.sees(shell.to),
            clouds.copied().collect(),
        );
        let sight = battle.world().traits(eyes.watcher.id()).sight;
        air.flares.retain(|flare| eyes.is_beside(flare.tile, sight + flare.radius));
        air
    }

    fn with(battle: &Battle, shows: impl Fn(&ares_sim::Shell) -> bool, clouds: Vec<Cloud>) -> Air {
        let shells = battle.world().shells().iter().filter(|shell| shows(shell)).map(|shell| {
            let (side, weapon) =
                (battle.world().side(shell.shooter), look_of(battle, shell.shooter, shell.weapon));
            let pace = 1.0 / shell.lands.since(shell.fired).max(1) as f32;
            let progress = battle.turn().since(shell.fired) as f32 * pace;
            let mut flying = Shell::new(side, weapon, place_of(shell.from), place_of(shell.to), progress);
            flying.shooter = Some(shell.shooter);
            (flying, pace)
        });
        let (flares, scenario) = (battle.world().flares().to_vec(), battle.scenario());
        Air { shells: shells.collect(), clouds, flares, rules: *scenario.rules(), sky: scenario.sky() }
    }

    /// Puts them into a scene as they are `turns` after turn `now` began.
    pub fn cast(&self, scene: &mut Scene, now: Turn, turns: f32) {
        let fly = |&(mut shell, pace): &(Shell, f32)| {
            shell.progress = (shell.progress + pace * turns.min(1.0)).min(1.0);
            shell
        };
        scene.ordnance.shells = self.shells.iter().map(fly).collect();
        // A cloud has the age that the battle gives it when the turn is over.
        let drift = |cloud: &Cloud| {
            let puff = cloud.at_age(now.since(cloud.made) as f32 + turns.min(1.0) - 1.0, &self.rules)?;
            let mut smoke = Smoke::new(Vec2::new(puff.x, puff.y), puff.radius, puff.thickness.min(1.0));
            smoke.shape = cloud.made.0 ^ (cloud.tile.x * 31 + cloud.tile.y) as u32;
            Some(smoke)
        };
        scene.ordnance.smoke = self.clouds.iter().filter_map(drift).collect();
        let burn = |flare: &ares_sim::Flare| {
            let age = flare.age(now, &self.rules) + turns.min(1.0) / self.rules.flare_time as f32;
            ares_view::Flare::new(place_of(flare.tile), flare.radius, age)
        };
        (scene.sky, scene.ordnance.flares) = (self.sky, self.flares.iter().map(burn).collect());
    }
}
