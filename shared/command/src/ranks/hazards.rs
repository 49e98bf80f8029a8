//! What a man makes of mines, shells, wire, and fire that he cannot answer.

use ares_model::{Bearing, Rank, Tile, Turn, UnitId};

use super::{Context, Mind, grunt::Suspicion, officer::pass_on};
use crate::vocabulary::{About, Address, Contact, EventId, Feature, Finding, Happening, Hazard, Message};

/// A known enemy within so many degrees of where a shot came from is taken to have fired it.
const SAME_WAY: i32 = 20;
/// One who cannot be seen is taken to be so many tiles beyond his sight, but at most so many tiles off.
const BEYOND_SIGHT: f32 = 6.0;
const FURTHEST_GUESS: f32 = 60.0;

/// Takes in what he has just noticed.
#[inline]
pub(super) fn notice(mind: &mut Mind, cx: &mut Context) {
    if let Some(sign) = cx.body.felt.sign {
        notice_sign(mind, sign.of, cx.map.ground().clamp(sign.tile(cx.tile())), cx);
    }
    // He may have been jostled into a gap that he had not heard of.
    if cx.going.has_wire_on(cx.tile()) {
        find(mind, Feature::Gap { tile: cx.tile() }, None, None, cx);
    }
    if cx.body.felt.fire_from.is_some() && mind.soldier.target.is_none() || mind.soldier.suspicion.is_some() {
        mind_unanswered_fire(mind, cx);
    }
}

fn notice_sign(mind: &mut Mind, hazard: Hazard, tile: Tile, cx: &mut Context) {
    match hazard {
        Hazard::Shell => {
            if let Some(officer) = mind.officer.as_mut().filter(|_| mind.rank == Rank::Captain)
                && officer.fear_shells(cx.turn)
            {
                let cause = cx.record([], || Happening::Found { what: hazard, from: None, tile });
                officer.alarm_at_shells(cause);
            }
        }
        Hazard::Mine => {
            if cx.traits().clear_time == 0 {
                mind.soldier.halted_until =
                    Some(cx.turn + cx.briefing.worst_lag.saturating_mul(2) + cx.doctrine().captain_interval);
            }
            find(mind, Feature::Mine { tile, heading: cx.body.stance.facing }, None, None, cx);
        }
        Hazard::Bridge => {
            let span = cx.briefing.map.ground().span(tile);
            for detail in mind.soldier.task.iter_mut().flat_map(|task| &mut task.detail) {
                mind.link.is_called |= detail.cut.take_if(|mined| span.contains(mined)).is_some();
            }
            span.first().into_iter().for_each(|&tile| find(mind, Feature::Blown { tile }, None, None, cx));
        }
        Hazard::Rubble => find(mind, Feature::Rubble { tile }, None, None, cx),
        Hazard::Wire => {
            mind.soldier
                .task
                .iter_mut()
                .flat_map(|task| &mut task.detail)
                .for_each(|detail| detail.cut = None);
            mind.link.is_called = true;
            find(mind, Feature::Gap { tile }, None, None, cx);
        }
    }
}

/// Takes in a finding, of his own or `from` another, and passes it on if it is new to him.
pub(super) fn find(
    mind: &mut Mind,
    feature: Feature,
    from: Option<UnitId>,
    cause: Option<EventId>,
    cx: &mut Context,
) {
    if mind.findings.knows(feature) {
        return;
    }
    let record = |what| cx.record(cause, || Happening::Found { what, from, tile: feature.tiles()[0] });
    let cause = feature.hazard().map(record).or(cause);
    let finding = Finding { feature, learned: cx.turn, cause };
    mind.findings.add(finding);
    if let Some(office) = mind.serves.filter(|_| from.is_none() || from != mind.link.commander) {
        cx.send(Address::Holder(office), finding.cause, Message::Found(finding));
    }
    if let Some(officer) = &mut mind.officer {
        officer.is_alert |= mind.rank == Rank::Captain;
        pass_on(officer, finding, mind.rank, cx);
    }
}

/// When he has turned and looked, and still has nobody to fire at, he says so.
fn mind_unanswered_fire(mind: &mut Mind, cx: &mut Context) {
    let soldier = &mut mind.soldier;
    // A Colonel or a General keeps behind his troops, and leaves such things to them.
    let has_staff_work = mind.rank > Rank::Captain
        && mind.officer.as_ref().is_some_and(|officer| officer.role(mind.rank) > Rank::Captain);
    if has_staff_work {
        soldier.suspicion = None;
    } else if let Some(suspicion) = soldier.suspicion.take_if(|suspicion| cx.turn >= suspicion.looked_by) {
        report_fire(mind, &suspicion, cx);
    } else if let (None, Some(from)) = (&soldier.suspicion, cx.body.felt.fire_from) {
        let turning = cx.body.stance.facing.turn_to(from).unsigned_abs().div_ceil(cx.rules.turn_rate);
        let shot =
            cx.body.felt.shot_by.map(|shooter| EventId::of_shot(Turn(cx.turn.0.saturating_sub(1)), shooter));
        soldier.suspicion = Some(Box::new(Suspicion {
            from,
            looked_by: cx.turn + turning + cx.rules.scan_interval + 1,
            shot,
        }));
    }
}

fn report_fire(mind: &mut Mind, suspicion: &Suspicion, cx: &mut Context) {
    let here = cx.tile();
    let lies_that_way = |contact: &&Contact| {
        contact.is_there()
            && Bearing::between(here, contact.stance.tile).turn_to(suspicion.from).abs() <= SAME_WAY
    };
    let known = mind.contacts.iter().filter(lies_that_way).map(|contact| contact.stance.tile);
    let guess = || here.relative(suspicion.from, 0.0, (cx.traits().sight + BEYOND_SIGHT).min(FURTHEST_GUESS));
    let tile =
        cx.map.ground().clamp(known.min_by_key(|tile| tile.distance_squared(here)).unwrap_or_else(guess));
    let cause = cx.record(suspicion.shot, || Happening::Suspected { tile });
    match (&mut mind.officer, mind.serves.zip(mind.link.commander)) {
        (Some(officer), _) => officer.suspect(tile, Some(cause), &mut mind.link, cx),
        (None, Some((office, to))) => {
            let event = cx.record([cause], || Happening::Reported { to, about: About::Fire });
            cx.send(Address::Holder(office), Some(event), Message::UnderFire { from: tile });
        }
        (None, None) => {}
    }
}
