//! Whom a man shoots at.

use ares_model::{Turn, UnitId};
use ares_rules::{Lot, hit_chance};

use crate::{belief::Contacts, ranks::Context, vocabulary::Contact};

/// Another target must be this many times better before he swings round to it.
const LOYALTY: f32 = 1.6;
/// The most by which whim raises a target's score, so that a squad does not empty every weapon into one man.
const WHIM: f32 = 0.3;

/// He keeps the target that he has between shots, and looks for a better one as he is about to fire.
pub(super) fn choose_target<'a>(
    present: Option<UnitId>,
    contacts: &'a Contacts,
    cx: &Context,
) -> Option<&'a Contact> {
    let (here, weapon) = (cx.tile(), cx.traits());
    let is_open = |contact: &&Contact| contact.in_sight && contact.stance.tile.is_within(weapon.range, here);
    if !cx.body.can_fire
        && let Some(kept) = present.and_then(|target| contacts.get(target)).filter(is_open)
    {
        return Some(kept);
    }
    let score = |contact: &Contact| {
        let luck = cx.profile.luck.with(cx.briefing.badge(contact.unit).face.into());
        let whim = 1.0 + WHIM * luck.fraction(Lot::Target, Turn(0));
        let loyalty = if Some(contact.unit) == present { LOYALTY } else { 1.0 };
        hit_chance(cx.map, weapon, &cx.body.stance, &contact.stance) * whim * loyalty
    };
    let scored = contacts.iter().filter(is_open).map(|contact| (score(contact), contact));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, contact)| contact)
}
