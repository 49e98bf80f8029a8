//! The weapons and kinds of a file, with the built-in ones that it does not replace.

use std::collections::BTreeMap;

use smol_str::SmolStr;

use super::Cursor;
use crate::{
    Drive, Element, KindLook, Outfit, Problem, Rules, Traits, Weapon, WeaponLook,
    arms::{RIFLE, stock_file},
    limits,
    problem::{brief, suggestion},
    schema,
};

/// The `weapon` and `kind` elements that a file can use, by their ids.
#[derive(Clone, Debug, Default)]
pub struct Armoury {
    weapons: BTreeMap<SmolStr, Element>,
    pub(super) kinds: BTreeMap<SmolStr, Element>,
}

fn cursor(element: &Element) -> Cursor<'_> {
    Cursor::detached(element, schema::ROOT.child(element.name()).expect("it is a weapon or a kind"))
}

impl Armoury {
    pub(super) fn read(root: &Cursor, problems: &mut Vec<Problem>) -> Armoury {
        let mut armoury = Armoury::default();
        for item in stock_file().root().children().chain(root.element.children()) {
            let shelf = match item.name() {
                "weapon" => &mut armoury.weapons,
                "kind" => &mut armoury.kinds,
                _ => continue,
            };
            // One with no valid id has been reported, and must not be offered as a choice.
            if let Some(id) = item.id().filter(|id| schema::is_id(id)) {
                shelf.insert(id.into(), item.clone());
            }
        }
        root.children_named("weapon").for_each(|weapon| check_weapon(&weapon, problems));
        for kind in root.children_named("kind").take(limits::KINDS) {
            armoury.check_kind(&kind, problems);
        }
        armoury
    }

    fn check_kind(&self, kind: &Cursor, problems: &mut Vec<Problem>) {
        let carried: Vec<&str> = kind.value("weapons").unwrap_or_default().split_ascii_whitespace().collect();
        if carried.len() > limits::WEAPONS {
            let message = format!("{} is past the limit of {} weapons", kind.title(), limits::WEAPONS);
            return problems.push(kind.error_in("weapons", message, "leave some out"));
        }
        problems.extend(carried.into_iter().filter_map(|id| self.unknown_weapon(id, "weapons", kind)));
    }

    pub(super) fn unknown_weapon(&self, id: &str, attribute: &str, holder: &Cursor) -> Option<Problem> {
        (!self.weapons.contains_key(id)).then(|| {
            let message =
                format!("{} names the weapon `{}`, which is not in the file", holder.title(), brief(id));
            let known: Vec<&str> = self.weapon_ids().take(limits::KINDS).collect();
            holder.error_in(attribute, message, suggestion(id, &known).unwrap_or_default())
        })
    }

    pub fn weapon_ids(&self) -> impl Iterator<Item = &str> {
        self.weapons.keys().map(SmolStr::as_str)
    }

    pub fn kind_ids(&self) -> impl Iterator<Item = &str> {
        self.kinds.keys().map(SmolStr::as_str)
    }

    /// The rules give it the `damage` and the `interval` that it does not state.
    pub fn weapon(&self, id: &str, rules: &Rules) -> Option<Weapon> {
        let element = cursor(self.weapons.get(id)?);
        let number = |name| element.number(name).unwrap_or_default();
        let mut weapon = Weapon {
            id: element.id(),
            name: element.name().unwrap_or_else(|| element.id()),
            range: number("range") as f32,
            least_range: number("least-range") as f32,
            accuracy: number("accuracy") as f32,
            damage: element.number("damage").map_or(rules.damage, |damage| damage as f32),
            piercing: number("piercing") as f32,
            interval: element.number("interval").map_or(rules.fire_interval, |turns| turns as u32),
            set_up: number("set-up") as u32,
            flight: number("flight") as u32,
            suppression: number("suppression") as f32,
            spread: number("spread") as f32,
            blast: number("blast") as f32,
            smoke: number("smoke") as f32,
            light: number("light") as f32,
            ammo: element.number("ammo").map(|rounds| rounds as u16),
            is_indirect: element.flag("indirect"),
            looks: WeaponLook::Rifle,
        };
        let stated = element.value("looks").and_then(WeaponLook::from_word);
        weapon.looks = stated.unwrap_or_else(|| WeaponLook::likeliest(&weapon));
        Some(weapon)
    }

    /// What a man of this kind, or of none, is given by it and by his `army` element, before what he states himself.
    pub fn issue(&self, kind: Option<&str>, army: Option<&Element>, rules: &Rules) -> (Outfit, Traits) {
        let kind = kind.and_then(|id| self.kinds.get(id)).map(cursor);
        let carried = kind.as_ref().and_then(|kind| kind.value("weapons"));
        let ids = carried.unwrap_or(RIFLE).split_ascii_whitespace().take(limits::WEAPONS);
        let weapons: Vec<Weapon> = ids.filter_map(|id| self.weapon(id, rules)).collect();

        let armed = |mut traits: Traits| {
            traits.range = weapons.first().map_or(0.0, |weapon| weapon.range);
            traits.accuracy = weapons.first().map_or(traits.accuracy, |weapon| weapon.accuracy);
            traits
        };
        // An army's `range` and `accuracy` are for its rifles. A kind's weapons come before them.
        let mut traits = army.into_iter().fold(armed(Traits::default()), Traits::overridden_by);
        if carried.is_some() {
            traits = armed(traits);
        }
        let mut traits = kind.iter().map(|kind| kind.element).fold(traits, Traits::overridden_by);
        if weapons.is_empty() {
            traits.range = 0.0;
        }

        let stated = kind.as_ref().and_then(|kind| KindLook::from_word(kind.value("looks")?));
        let likeliest = weapons.first().map_or(KindLook::Rifleman, |first| KindLook::carrying(first.looks));
        let drive =
            kind.as_ref().and_then(|kind| Drive::from_word(kind.value("drive")?)).unwrap_or(Drive::Foot);
        let outfit = Outfit {
            drive,
            kind: kind.as_ref().map(Cursor::id),
            kind_name: kind.as_ref().map(|kind| kind.name().unwrap_or_else(|| kind.id())),
            looks: stated.or(KindLook::driven(drive, weapons.first())).unwrap_or(likeliest),
            weapons,
        };
        (outfit.for_man_with(&traits), traits)
    }

    pub(super) fn kind(&self, id: &str) -> Option<Cursor<'_>> {
        self.kinds.get(id).map(cursor)
    }
}

impl Outfit {
    /// With his `range` and `accuracy` as those of the first weapon.
    pub(super) fn for_man_with(mut self, traits: &Traits) -> Outfit {
        if let Some(first) = self.weapons.first_mut() {
            first.range = traits.range;
            first.accuracy = traits.accuracy;
        }
        self
    }
}

fn check_weapon(weapon: &Cursor, problems: &mut Vec<Problem>) {
    if weapon.number("least-range") > weapon.number("range") && weapon.number("range") > Some(0.0) {
        let message = format!("{} can never fire: its `least-range` is beyond its `range`", weapon.title());
        problems.push(weapon.warning(message, "lower the one, or raise the other"));
    }
}
