//! A Captain's flares, by which his men see an enemy in the dark.

use ares_model::OrderKind;

use super::lead::Captain;
use crate::{
    ranks::{Context, fire_support::FireSupport},
    vocabulary::Happening,
};

/// He lights up where an enemy was seen within so many turns.
const FRESH: u32 = 60;
/// The light must end so many tiles short of himself.
const OWN_SHADE: f32 = 2.0;

impl Captain<'_> {
    /// Only once firing has begun, for a flare also tells the enemy that somebody is about.
    pub(super) fn light_up_the_enemy(&mut self, cx: &mut Context) {
        let (officer, here, to) = (&*self.officer, cx.tile(), cx.me);
        let is_fighting =
            officer.suspect.is_some() || officer.troops.are_fighting() || self.soldier.target.is_some();
        if !cx.briefing.visibility.is_dark()
            || !is_fighting
            || officer.lit_until.is_some_and(|until| cx.turn < until)
        {
            return;
        }
        let mut weapons = cx.profile.outfit.weapons.iter().zip(cx.body.spent);
        let Some((flare, _)) =
            weapons.find(|(it, spent)| it.light > 0.0 && it.ammo.is_none_or(|ammo| *spent < ammo))
        else {
            return;
        };
        let seen =
            officer.groups.there().filter(|group| !group.is_rumour() && cx.turn.since(group.seen) < FRESH);
        let marks = seen
            .map(|group| (group.tile(), group.cause))
            .chain(officer.suspect.map(|it| (it.tile, it.cause)));
        let Some((enemy, cause)) = marks.min_by_key(|(tile, _)| tile.distance_squared(here)) else { return };
        let distance = enemy.distance(here).max(flare.light + OWN_SHADE);
        if enemy.is_within(cx.traits().sight, here) || distance > flare.range + flare.light / 2.0 {
            return;
        }
        // One tile short, so that rounding leaves it in range.
        let tile = cx.map.ground().clamp(here.toward(enemy, distance.min(flare.range - 1.0)));
        self.officer.lit_until = Some(cx.turn + cx.rules.flare_time);
        let call = cx.record(cause, || Happening::CalledFire { to, order: OrderKind::Flare, tile });
        self.soldier.mission = Some(Box::new(FireSupport::mission(OrderKind::Flare, tile, Some(call), cx)));
    }
}
