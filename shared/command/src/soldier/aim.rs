//! Whom a man shoots at.

use ares_model::OrderKind;
use ares_rules::{Lot, Temper, hit_chance};

use super::Soldier;
use crate::{Contact, belief::Contacts, context::Context};

/// Another target must be this many times better before he swings round to it.
const LOYALTY: f32 = 1.6;
/// Whim, so that a squad does not empty every weapon into one man.
const WHIM: f32 = 0.3;

impl Soldier {
    /// Keeps his target between shots, and looks for a better one as he is about to fire.
    pub(super) fn aim<'a>(&mut self, contacts: &'a Contacts, cx: &Context) -> Option<&'a Contact> {
        let (here, weapon) = (cx.tile(), cx.traits());
        let has_back_turned =
            self.task.as_ref().is_some_and(|task| task.kind == OrderKind::Retreat && !task.is_finished());
        if contacts.is_empty()
            || weapon.range == 0.0
            || self.nerve.temper == Temper::Fleeing
            || has_back_turned && weapon.speed > 0.0
        {
            self.target = None;
            return None;
        }
        let is_open =
            |contact: &&Contact| contact.in_sight && contact.stance.tile.is_within(weapon.range, here);
        let kept = self.target.and_then(|target| contacts.get(target)).filter(is_open);
        let score = |contact: &Contact| {
            let luck = cx.profile.luck.with(cx.briefing.badge(contact.unit).rhythm.into());
            let whim = 1.0 + WHIM * luck.fraction(Lot::Target, Default::default());
            let loyalty = if Some(contact.unit) == self.target { LOYALTY } else { 1.0 };
            hit_chance(cx.map, weapon, &cx.body.stance, &contact.stance) * whim * loyalty
        };
        let best = || {
            contacts
                .iter()
                .filter(is_open)
                .map(|contact| (score(contact), contact))
                .max_by(|a, b| a.0.total_cmp(&b.0))
        };
        let target = kept.filter(|_| !cx.body.can_fire).or_else(|| best().map(|(_, contact)| contact));
        self.target = target.map(|contact| contact.unit);
        target
    }
}
