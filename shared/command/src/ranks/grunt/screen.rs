//! Smoke that a man throws without being told to.

use ares_model::OrderKind;

use super::{Soldier, aim::loaded};
use crate::{ranks::Context, vocabulary::Mission};

/// It is thrown so many tiles.
const THROW: f32 = 6.0;

/// Whether he is in a massed attack, under fire, and has smoke to throw.
#[inline]
pub(super) fn wants_a_screen(soldier: &Soldier, cx: &Context) -> bool {
    cx.turn < soldier.wary_until
        && soldier.task.as_ref().is_some_and(|task| task.kind == OrderKind::Attack && task.detail().is_massed)
        && loaded(cx).any(|(_, weapon)| weapon.smoke > 0.0 && !weapon.is_indirect)
}

/// The smoke that he throws toward fire that he cannot answer, unless there is some already.
pub(super) fn own_screen(soldier: &Soldier, cx: &Context) -> Option<Mission> {
    if !wants_a_screen(soldier, cx) || soldier.mission.is_some() || !cx.body.can_fire {
        return None;
    }
    let tile = cx.map.ground().clamp(cx.tile().relative(soldier.fire_from, 0.0, THROW));
    let cause = soldier.frights.as_ref().and_then(|frights| frights.shot);
    (!cx.senses.is_veiled(tile)).then_some(Mission {
        kind: OrderKind::Smoke,
        tile,
        until: cx.turn + 1,
        cause,
    })
}
