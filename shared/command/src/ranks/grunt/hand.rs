//! A man whom a person steers. He has the same legs, eyes and weapons as any other.

use ares_model::{Bearing, Direction, Tile};
use ares_rules::Pressure;

use super::{Soldier, aim::loaded};
use crate::{
    belief::Contacts,
    ranks::Context,
    vocabulary::{Contact, Intent, Steering},
};

/// An enemy is meant who is within so many tiles of the mark, or so many degrees of the line of fire.
const NEAR_THE_MARK: f32 = 2.0;
const NEAR_THE_LINE: i32 = 5;
/// He steps at most so many degrees off the way that is wanted.
const WIDEST_SLIDE: i32 = 60;

pub(super) fn steered(
    soldier: &mut Soldier,
    steering: Steering,
    contacts: &Contacts,
    cx: &Context,
) -> Intent {
    soldier.target = None;
    if cx.body.aboard.is_some() {
        return Intent { alight: steering.step.is_some(), ..Intent::default() };
    }
    let step = steering.step.filter(|_| cx.body.can_step).and_then(|wanted| way(wanted, contacts, cx));
    let digs = steering.step.is_none() && !cx.body.stance.moving && !cx.profile.outfit.drive.is_vehicle();
    let mut intent = Intent { step, push: true, face: steering.face, dig: digs, ..Intent::default() };
    let weapon = loaded(cx).find(|&(number, _)| number == steering.weapon);
    let (Some(mark), Some((number, weapon))) = (steering.fire_on.filter(|&mark| mark != cx.tile()), weapon)
    else {
        return intent;
    };
    let here = cx.tile();
    let is_meant = |it: &&Contact| {
        let (tile, off) =
            (it.stance.tile, Bearing::between(here, mark).turn_to(Bearing::between(here, it.stance.tile)));
        it.in_sight
            && weapon.reaches(here.distance(tile))
            && (tile.is_within(NEAR_THE_MARK, mark) || !weapon.fires_shells() && off.abs() <= NEAR_THE_LINE)
    };
    let target = contacts.iter().filter(is_meant).min_by_key(|it| it.stance.tile.distance_squared(mark));
    intent.weapon = number;
    match target.filter(|_| weapon.is_direct()) {
        Some(target) => {
            (soldier.target, intent.fire_at, intent.fire_cause) =
                (Some(target.unit), Some(target.unit), target.cause)
        }
        None => intent.fire_on = Some(within_range(mark, weapon.range, cx)),
    }
    intent
}

/// He slides along what is in his way. Pinned down, he can only go back.
fn way(wanted: Bearing, contacts: &Contacts, cx: &Context) -> Option<Direction> {
    let here = cx.tile();
    let threat =
        contacts.nearest(here).map(|it| it.stance.tile).filter(|_| cx.body.pressure == Pressure::Pinned);
    let dares = |step: Direction| {
        threat.is_none_or(|it| here.step(step).distance_squared(it) > here.distance_squared(it))
    };
    let off = |step: &Direction| step.bearing().turn_to(wanted).abs();
    cx.going.exits(here).iter().filter(|step| off(step) <= WIDEST_SLIDE && dares(*step)).min_by_key(off)
}

fn within_range(mark: Tile, range: f32, cx: &Context) -> Tile {
    if mark.is_within(range, cx.tile()) {
        mark
    } else {
        cx.map.ground().clamp(cx.tile().toward(mark, range - 1.0))
    }
}
