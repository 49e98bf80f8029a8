//! How near a scout goes.

use super::ground::Reaction;
use crate::{belief::Contacts, ranks::Context};

/// He keeps so many tiles beyond the enemy's range, but so many within his own sight, and no nearer than this share of it.
const BEYOND_RANGE: f32 = 4.0;
const WITHIN_SIGHT: f32 = 4.0;
const NEAREST: f32 = 0.6;
/// He stands and watches up to so many tiles further off.
const WATCHING: f32 = 3.0;
/// So many men who have not dug in are only a patrol.
const PATROL: usize = 5;
/// He backs away by so many tiles at a time.
const BACKING: f32 = 6.0;

/// He goes on until he has the enemy in view, and gives ground as that comes on. He slips past a patrol.
pub(super) fn shadow(contacts: &Contacts, is_under_fire: bool, cx: &Context) -> Reaction {
    let (here, own) = (cx.tile(), cx.briefing.kit(cx.me));
    let about = contacts.iter().filter(|man| man.is_there() && man.stance.tile.is_within(own.sight, here));
    let Some(nearest) =
        about.clone().map(|man| man.stance.tile).min_by_key(|tile| tile.distance_squared(here))
    else {
        return Reaction::GoOn;
    };
    let is_a_body =
        about.clone().count() > PATROL || about.clone().filter(|man| man.stance.dug_in > 0.0).count() > 1;
    if !is_a_body && !is_under_fire {
        return Reaction::GoOn;
    }
    let range = cx.briefing.enemy_kit(about.map(|man| man.unit), &own).longest_range();
    let keep = (range + BEYOND_RANGE).min(own.sight - WITHIN_SIGHT).max(NEAREST * own.watching_sight());
    match nearest.distance(here) {
        distance if distance < keep || is_under_fire => {
            let back = cx.map.ground().clamp(here.toward(nearest, -BACKING));
            Reaction::GoTo(cx.map.nearest_reachable(here, back))
        }
        distance if distance < keep + WATCHING => Reaction::Stay,
        _ => Reaction::GoOn,
    }
}
