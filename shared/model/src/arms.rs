//! Weapons, and the kinds of soldier who carry them.

use std::sync::LazyLock;

use serde::Serialize;
use smol_str::SmolStr;

use crate::{Document, Drive, Element, words::words};

/// The id of the weapon of a man who has no kind.
pub(crate) const RIFLE: &str = "rifle";

/// The built-in `weapon` and `kind` elements. A file's own of the same id replaces one.
pub fn stock_arms() -> impl Iterator<Item = &'static Element> {
    stock_file().root().children()
}

pub(crate) fn stock_file() -> &'static Document {
    static STOCK: LazyLock<Document> = LazyLock::new(|| {
        Document::parse("arms.xml", include_bytes!("../../../media/arms.xml"))
            .expect("the stock arms are well formed")
    });
    &STOCK
}

/// A weapon with every value filled in. [The game file](crate::schema) says what each means.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Weapon {
    pub id: SmolStr,
    /// Its name, or else its id.
    #[serde(skip)]
    pub name: SmolStr,
    /// Tiles, as are `least_range`, `spread`, `blast`, `smoke` and `light`.
    pub range: f32,
    pub least_range: f32,
    pub accuracy: f32,
    pub damage: f32,
    pub piercing: f32,
    /// Turns, as are `set_up` and `flight`.
    pub interval: u32,
    pub set_up: u32,
    pub flight: u32,
    pub suppression: f32,
    pub spread: f32,
    pub blast: f32,
    pub smoke: f32,
    pub light: f32,
    /// None if it never runs out.
    pub ammo: Option<u16>,
    pub is_indirect: bool,
    #[serde(skip)]
    pub looks: WeaponLook,
}

impl Weapon {
    /// Whether what it fires comes down on a tile, and does not simply hit a man or miss him.
    #[inline]
    pub fn fires_shells(&self) -> bool {
        self.is_indirect || self.blast > 0.0 || self.smoke > 0.0 || self.light > 0.0 || self.flight > 0
    }

    /// Whether it is for making smoke or light, and nothing else.
    #[inline]
    pub fn is_harmless(&self) -> bool {
        (self.smoke > 0.0 || self.light > 0.0) && self.damage == 0.0
    }

    /// Whether it is aimed at a man in sight.
    #[inline]
    pub fn is_direct(&self) -> bool {
        self.range > 0.0 && !self.is_indirect && !self.is_harmless()
    }

    #[inline]
    pub fn reaches(&self, tiles: f32) -> bool {
        self.range > 0.0 && self.least_range <= tiles && tiles <= self.range
    }
}

words! {
    /// How a weapon is drawn and heard.
    #[non_exhaustive]
    WeaponLook {
        Rifle = "rifle",
        Carbine = "carbine",
        MachineGun = "machine-gun",
        SniperRifle = "sniper-rifle",
        Launcher = "launcher",
        Grenade = "grenade",
        Mortar = "mortar", Aircraft = "aircraft", }
}

impl WeaponLook {
    /// What a weapon that states none is most like.
    pub(crate) fn likeliest(weapon: &Weapon) -> WeaponLook {
        const LONGEST_THROW: f32 = 12.0;
        const SLOWEST_AUTOMATIC: u32 = 6;
        match (weapon.fires_shells(), weapon.is_indirect) {
            (_, true) => WeaponLook::Mortar,
            (true, _) if weapon.range <= LONGEST_THROW => WeaponLook::Grenade,
            (true, _) => WeaponLook::Launcher,
            _ if weapon.interval <= SLOWEST_AUTOMATIC && weapon.id != RIFLE => WeaponLook::MachineGun,
            _ => WeaponLook::Rifle,
        }
    }
}

words! {
    /// How a kind of soldier is drawn.
    #[non_exhaustive]
    KindLook {
        Rifleman = "rifleman",
        Gunner = "gunner",
        Sniper = "sniper",
        Mortar = "mortar",
        AntiTank = "anti-tank",
        Scout = "scout",
        Engineer = "engineer", Truck = "truck", Carrier = "carrier", Tank = "tank", Howitzer = "howitzer", Gunship = "gunship",
    }
}

impl KindLook {
    pub fn is_vehicle(self) -> bool {
        self as usize >= KindLook::Truck as usize
    }

    /// What a vehicle that states none is most like. None for a man.
    pub(crate) fn driven(drive: Drive, first: Option<&Weapon>) -> Option<KindLook> {
        Some(match (drive, first) {
            (Drive::Foot, _) => return None,
            (Drive::Air, _) => KindLook::Gunship,
            (_, Some(weapon)) if weapon.is_indirect => KindLook::Howitzer,
            (_, Some(weapon)) if weapon.fires_shells() => KindLook::Tank,
            (Drive::Tracks, _) => KindLook::Carrier,
            _ => KindLook::Truck,
        })
    }

    /// That of a man whose first weapon looks so.
    pub(crate) fn carrying(weapon: WeaponLook) -> KindLook {
        match weapon {
            WeaponLook::MachineGun => KindLook::Gunner,
            WeaponLook::SniperRifle => KindLook::Sniper,
            WeaponLook::Launcher => KindLook::AntiTank,
            WeaponLook::Mortar => KindLook::Mortar,
            _ => KindLook::Rifleman,
        }
    }
}

/// What a soldier is and carries. Men who are alike share one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outfit {
    /// The id of his kind, if he has one.
    #[serde(skip)]
    pub kind: Option<SmolStr>,
    /// His kind's name, or else its id.
    #[serde(skip)]
    pub kind_name: Option<SmolStr>,
    #[serde(skip)]
    pub looks: KindLook,
    pub drive: Drive,
    /// At most [`limits::WEAPONS`](crate::limits::WEAPONS). The first has his `range` and `accuracy`.
    pub weapons: Vec<Weapon>,
}
