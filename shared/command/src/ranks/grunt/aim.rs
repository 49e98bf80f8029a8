//! What a man fires, and at what: a man in sight, a place that he is to keep under fire, or a mission's.

use ares_model::{Goal, OrderKind, Tile, Turn, UnitId, Weapon};
use ares_rules::{Aspect, Lot, Pressure, blast_chance, damage_by, hit_chance_at, hit_chance_with, nearness};

use crate::{
    appraisal::position::square,
    belief::Contacts,
    ranks::Context,
    vocabulary::{Contact, Crowding, EventId, Mission, Office, is_anti_armor, is_bulletproof, is_staple},
};

/// Another target must be this many times better before he swings round to it.
const LOYALTY: f32 = 1.6;
/// The most by which whim raises a target's score, so that a squad does not empty every weapon into one man.
const WHIM: f32 = 0.3;
/// What a harmless man is worth hitting, where a plain soldier is 1, and the most that any is for his weapon.
const LEAST_WORTH: f32 = 0.1;
const MOST_WORTH: f32 = 2.0;
/// How many times more the man is worth whose death wins the battle.
const GENERALS_WORTH: f32 = 4.0;
/// One of a few rounds, such as a grenade, must do so many times as much as he could otherwise.
const WORTH_A_ROUND: f32 = 1.5;
/// It must also be likely to take this share of a plain soldier's life, unless nothing else would hurt him.
const LEAST_HARM: f32 = 0.15;
/// He throws nothing within so many tiles more than its blast of friends, whom he notices up to so many steps off.
const SAFETY: f32 = 1.0;
const NOTICES_FRIENDS: i32 = 8;
/// A gun goes on firing for so many turns at where a man was.
pub(super) const LINGERING: u32 = 30;
/// Men within so many tiles of a place that he is to keep under fire are part of it.
const BEATEN_ZONE: f32 = 8.0;
/// He sweeps so many tiles to each side of a place where he knows of nobody, with no more than this share of his rounds.
const SWEEP: u64 = 2;
const BLIND_ROUNDS: f32 = 0.5;

/// To armor, one who can pierce it is worth so many times more.
const DEADLY_TO_ARMOR: f32 = 6.0;
/// A moving vehicle is still hit by what flies no more than so many turns.
const QUICK_FLIGHT: u32 = 3;
/// In an army that has vehicles, he keeps this share of the rounds that pierce armor for the enemy's.
const KEPT_FOR_ARMOR: f32 = 0.5;
/// He keeps them all while he knows of armor within so many times their range.
const ARMOR_ABOUT: f32 = 1.5;
/// He lets a vehicle that comes at him get within this share of his range, in the hope of its flank.
const POINT_BLANK: f32 = 0.5;

/// What he means to fire.
#[derive(Clone, Copy)]
pub(super) struct Shot<'a> {
    pub number: u8,
    pub weapon: &'a Weapon,
    pub tile: Tile,
    /// None if he fires on the place.
    pub target: Option<&'a Contact>,
    pub cause: Option<EventId>,
}

/// Those that have rounds left, each with its number.
#[inline]
pub(super) fn loaded<'a>(cx: &Context<'a>) -> impl Iterator<Item = (u8, &'a Weapon)> + Clone + use<'a> {
    let spent = cx.body.spent;
    (0_u8..).zip(&cx.profile.outfit.weapons).filter(move |&(number, weapon)| {
        weapon.range > 0.0 && weapon.ammo.is_none_or(|ammo| spent[usize::from(number)] < ammo)
    })
}

/// The weapon that he goes by when he closes with an enemy.
#[inline]
pub(super) fn main_weapon<'a>(cx: &Context<'a>) -> Option<(u8, &'a Weapon)> {
    loaded(cx)
        .find(|(_, weapon)| is_staple(weapon))
        .or_else(|| loaded(cx).find(|(_, weapon)| weapon.is_direct()))
}

#[inline]
pub(super) fn anti_armor<'a>(cx: &Context<'a>) -> Option<&'a Weapon> {
    loaded(cx).map(|(_, weapon)| weapon).find(|weapon| is_anti_armor(weapon))
}

/// A grenade or a rocket, if he has one left.
#[inline]
pub(super) fn bomb<'a>(cx: &Context<'a>) -> Option<&'a Weapon> {
    loaded(cx).map(|(_, weapon)| weapon).find(|weapon| weapon.is_direct() && weapon.blast > 0.0)
}

#[inline]
pub(super) fn can_hurt(enemy: UnitId, cx: &Context) -> bool {
    let armor = cx.briefing.uniform(enemy).armor;
    loaded(cx).any(|(_, weapon)| weapon.is_direct() && is_of_use(weapon, armor))
}

/// One that does no damage to anybody may still be meant to suppress.
#[inline]
fn is_of_use(weapon: &Weapon, armor: f32) -> bool {
    armor * (1.0 - weapon.piercing) < 1.0
}

/// The share of a life that one hit takes, times what that life is worth. He supposes the enemy as hardy as himself.
#[inline]
fn harm(weapon: &Weapon, enemy: UnitId, cx: &Context) -> f32 {
    let uniform = cx.briefing.uniform(enemy);
    let is_quarry = uniform.is_top_officer && cx.profile.goal == Goal::KillGeneral;
    let worth =
        uniform.menace.sqrt().clamp(LEAST_WORTH, MOST_WORTH) * if is_quarry { GENERALS_WORTH } else { 1.0 };
    let is_deadly = is_bulletproof(cx.traits().armor) && uniform.anti_armor_range > 0.0;
    let worth = if is_deadly { DEADLY_TO_ARMOR * worth } else { worth };
    worth * (damage_by(weapon, uniform.armor) / cx.traits().health).clamp(f32::EPSILON, 1.0)
}

/// The lives that one round at a man is likely to take.
#[inline]
fn effect(weapon: &Weapon, target: &Contact, contacts: &Contacts, cx: &Context) -> f32 {
    if !weapon.fires_shells() {
        return hit_chance_with(cx.map, weapon, &cx.body.stance, &target.stance)
            * harm(weapon, target.unit, cx);
    }
    // One who is moving will be elsewhere when it lands.
    let mark = target.stance.tile;
    let gets_away = |man: &Contact| {
        let is_large = is_bulletproof(cx.briefing.uniform(man.unit).armor);
        man.stance.moving && weapon.flight > if is_large { QUICK_FLIGHT } else { 0 }
    };
    let caught = contacts.iter().filter(|man| man.is_there() && !gets_away(man));
    let on_the_mark = |man: &Contact| {
        blast_chance(cx.map, weapon, mark, &man.stance)
            * nearness(weapon.blast, man.stance.tile.distance(mark))
            * harm(weapon, man.unit, cx)
    };
    hit_chance_at(cx.rules, weapon.accuracy, weapon.range, cx.tile().distance(mark))
        * caught.map(on_the_mark).sum::<f32>()
}

fn endangers_friends(weapon: &Weapon, mark: Tile, cx: &Context) -> bool {
    let (radius, here) = (weapon.blast + SAFETY, cx.tile());
    let mut near = square(here, NOTICES_FRIENDS);
    let has_friend = |tile: Tile| {
        tile == here || matches!(cx.senses.crowding(tile), Crowding::Passing | Crowding::Standing)
    };
    weapon.blast > 0.0 && near.any(|tile| tile.is_within(radius, mark) && has_friend(tile))
}

/// Whether he saves a round that pierces armor for a better target, or a better moment.
fn saves((number, weapon): (u8, &Weapon), target: &Contact, contacts: &Contacts, cx: &Context) -> bool {
    let (Some(ammo), true) = (weapon.ammo, is_anti_armor(weapon)) else { return false };
    let (uniform, here) = (cx.briefing.uniform(target.unit), cx.tile());
    if !is_bulletproof(uniform.armor) {
        let is_low =
            f32::from(cx.body.spent[usize::from(number)]) >= (1.0 - KEPT_FOR_ARMOR) * f32::from(ammo);
        let is_near_armor = |it: &Contact| {
            it.is_there()
                && is_bulletproof(cx.briefing.uniform(it.unit).armor)
                && it.stance.tile.is_within(ARMOR_ABOUT * weapon.range, here)
        };
        return contacts.iter().any(is_near_armor)
            || is_low && cx.briefing.troops_kit(Office(cx.briefing.army.top)).has_armor();
    }
    let lies_in_wait =
        !cx.body.stance.moving && !cx.profile.outfit.drive.is_vehicle() && cx.body.pressure == Pressure::Free;
    lies_in_wait
        && uniform.has_a_front
        && target.stance.moving
        && Aspect::of(&target.stance, here, cx.rules) == Aspect::Front
        && !target.stance.tile.is_within(POINT_BLANK * weapon.range, here)
}

/// The man in sight, within so many tiles, whom it is most worth firing at. He keeps the target that he has between
/// shots, and looks for a better one as he is about to fire.
pub(super) fn at_a_man<'a>(
    present: Option<UnitId>,
    within: f32,
    contacts: &'a Contacts,
    cx: &Context<'a>,
) -> Option<Shot<'a>> {
    let here = cx.tile();
    let can_fire_at = |(number, weapon): (u8, &Weapon), contact: &Contact| {
        let tile = contact.stance.tile;
        contact.in_sight
            && tile.is_within(weapon.range.min(within), here)
            && (weapon.least_range == 0.0 || weapon.reaches(tile.distance(here)))
            && is_of_use(weapon, cx.briefing.uniform(contact.unit).armor)
            && !saves((number, weapon), contact, contacts, cx)
    };
    let shot = |(number, weapon), contact: &'a Contact| Shot {
        number,
        weapon,
        tile: contact.stance.tile,
        target: Some(contact),
        cause: contact.cause,
    };
    let weapons = loaded(cx).filter(|(_, weapon)| weapon.is_direct());
    if !cx.body.can_fire
        && let Some(kept) = present.and_then(|target| contacts.get(target))
        && let Some(weapon) = weapons.clone().find(|&weapon| can_fire_at(weapon, kept))
    {
        return Some(shot(weapon, kept));
    }
    let (mut best, mut most, main) = (None, -1.0, main_weapon(cx).map(|(number, _)| number));
    let has_another_way = |enemy: &Contact| {
        main_weapon(cx).is_some_and(|(_, main)| is_of_use(main, cx.briefing.uniform(enemy.unit).armor))
    };
    for (number, weapon) in weapons {
        let is_precious = !is_staple(weapon) && Some(number) != main;
        // On the move he makes do with another weapon if he can, but he keeps his eye on a target for the one that he must set up.
        let handiness = if weapon.set_up > 0 && cx.body.stance.moving { f32::EPSILON } else { 1.0 };
        for contact in contacts.iter().filter(|contact| can_fire_at((number, weapon), contact)) {
            let effect = effect(weapon, contact, contacts, cx);
            let luck = cx.profile.luck.with(cx.briefing.badge(contact.unit).face.into());
            let whim = 1.0 + WHIM * luck.fraction(Lot::Target, Turn(0));
            let loyalty = if Some(contact.unit) == present { LOYALTY } else { 1.0 };
            let score = effect * handiness * whim * loyalty
                / weapon.interval as f32
                / if is_precious { WORTH_A_ROUND } else { 1.0 };
            if score >= most
                && !(is_precious && effect < LEAST_HARM && has_another_way(contact))
                && !(weapon.fires_shells() && endangers_friends(weapon, contact.stance.tile, cx))
            {
                (best, most) = (Some(shot((number, weapon), contact)), score);
            }
        }
    }
    best
}

/// With nobody in sight he fires on where the enemy is believed to be: about the `place` that he was given or, with a
/// gun, where one has just gone to ground.
pub(super) fn on_a_place<'a>(
    place: Option<Tile>,
    order: Option<EventId>,
    contacts: &'a Contacts,
    cx: &Context<'a>,
) -> Option<Shot<'a>> {
    let (number, weapon) = main_weapon(cx).filter(|(_, weapon)| place.is_some() || weapon.spread > 0.0)?;
    let bears_on = |tile: Tile| weapon.reaches(cx.tile().distance(tile)) && cx.map.sees(cx.tile(), tile);
    let is_mark = |contact: &&Contact| {
        let is_wanted = match place {
            Some(place) => contact.stance.tile.is_within(BEATEN_ZONE, place),
            None => cx.turn.since(contact.seen) < LINGERING,
        };
        contact.is_there() && is_wanted && can_hurt(contact.unit, cx) && bears_on(contact.stance.tile)
    };
    // By the rounds that he has fired and not by the clock, so that it changes only when he does something.
    let spent = cx.body.spent[usize::from(number)];
    let draw = |what| cx.profile.luck.with(what).bits(Lot::Target, Turn(spent.into()));
    let marks = contacts.iter().filter(is_mark);
    if let Some(contact) = marks.min_by_key(|contact| draw(cx.briefing.badge(contact.unit).face.into())) {
        return Some(Shot { number, weapon, tile: contact.stance.tile, target: None, cause: contact.cause });
    }
    let place =
        place.filter(|_| weapon.ammo.is_none_or(|ammo| f32::from(spent) < BLIND_ROUNDS * f32::from(ammo)))?;
    let aside = |what| (draw(what) % (2 * SWEEP + 1)) as i32 - SWEEP as i32;
    let tile = [cx.map.ground().clamp(place.offset(aside(0), aside(1))), place]
        .into_iter()
        .find(|&tile| bears_on(tile))?;
    Some(Shot { number, weapon, tile, target: None, cause: order })
}

/// None if he has nothing for it that reaches.
pub(super) fn for_a_mission<'a>(mission: &Mission, cx: &Context<'a>) -> Option<Shot<'a>> {
    let suits = |(_, weapon): &(u8, &Weapon)| {
        let is_the_sort = match mission.kind {
            OrderKind::Smoke => weapon.smoke > 0.0,
            OrderKind::Flare => weapon.light > 0.0,
            _ => weapon.is_indirect && !weapon.is_harmless(),
        };
        is_the_sort && weapon.reaches(cx.tile().distance(mission.tile))
    };
    let (number, weapon) = loaded(cx).find(suits)?;
    Some(Shot { number, weapon, tile: mission.tile, target: None, cause: mission.cause })
}
