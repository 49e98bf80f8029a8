//! What there is to hear, and where the user listens from.

use ares_model::WeaponLook;
use glam::Vec2;

/// A sound that something makes once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Din {
    Rifle,
    Carbine,
    MachineGun,
    SniperRifle,
    Launcher,
    Throw,
    Mortar,
    Cannon,
    /// Of a grenade, a rocket or a mine.
    Bang,
    /// Of anything larger.
    Boom,
    Smoke,
}

impl Din {
    pub const ALL: [Din; 11] = {
        use Din::*;
        [Rifle, Carbine, MachineGun, SniperRifle, Launcher, Throw, Mortar, Cannon, Bang, Boom, Smoke]
    };

    pub fn of(weapon: WeaponLook) -> Din {
        match weapon {
            WeaponLook::Carbine => Din::Carbine,
            WeaponLook::MachineGun => Din::MachineGun,
            WeaponLook::SniperRifle => Din::SniperRifle,
            WeaponLook::Launcher => Din::Launcher,
            WeaponLook::Grenade | WeaponLook::Aircraft => Din::Throw,
            WeaponLook::Mortar => Din::Mortar,
            _ => Din::Rifle,
        }
    }

    /// For a blast of so many tiles.
    pub fn of_blast(tiles: f32) -> Din {
        const LARGEST_BANG: f32 = 2.0;
        if tiles <= LARGEST_BANG { Din::Bang } else { Din::Boom }
    }

    pub fn is_small_arms(self) -> bool {
        matches!(self, Din::Rifle | Din::Carbine | Din::MachineGun)
    }
}

/// How loud something is on the left and on the right, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Levels(pub [f32; 2]);

impl Levels {
    pub fn power(self) -> f32 {
        self.0.iter().map(|level| level * level).sum()
    }

    /// For a sound that does not carry as a shot does.
    pub fn short_ranged(self) -> Levels {
        Levels(self.0.map(|level| level * self.power().sqrt()))
    }

    /// Many sounds at once, but never more than one could be.
    pub fn together(all: impl Iterator<Item = Levels>) -> Levels {
        let powers: Vec2 = all.map(|levels| Vec2::from(levels.0) * Vec2::from(levels.0)).sum();
        Levels((powers / powers.element_sum().max(1.0)).to_array().map(f32::sqrt))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Ear {
    pub place: Vec2,
    /// The bearing in which the user looks, in radians.
    pub yaw: f32,
    /// Tiles from the middle of the view to its side.
    pub reach: f32,
}

impl Ear {
    /// The reach from which the middle of the view is half as loud as from close by.
    const ALOFT: f32 = 90.0;

    pub fn hears(&self, place: Vec2) -> Levels {
        let offset = (place - self.place) / self.reach.max(3.0);
        let loudness = 1.0 / (1.0 + offset.length_squared()) / (1.0 + self.reach / Ear::ALOFT);
        let to_the_right = offset.dot(Vec2::from_angle(self.yaw)) / offset.length().hypot(0.6);
        Levels([-to_the_right, to_the_right].map(|side| loudness * (0.5 + 0.48 * side).sqrt()))
    }
}
