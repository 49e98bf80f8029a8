//! Following a link to its unit and its turn, and coming back.

use ares_model::{Turn, UnitId};
use ares_trace::{Link, Sentence};
use ares_view::Drawing;
use glam::Vec2;

use super::session::{Footstep, Session};
use crate::inquiry::Page;

/// Starts at a turn, and with the story of a unit.
pub fn open_at(session: &mut Session, turn: Option<Turn>, unit: Option<UnitId>) {
    let turn = turn.unwrap_or(session.fight.moment.turn);
    session.game = None;
    session.select(unit);
    session.inquiry.page = unit.map(|_| Page::Why);
    session.go_to(turn);
    session.heading_for = Some((turn, unit));
}

/// The turn of a link that is being followed, and otherwise the one that is shown.
fn intended_turn(session: &Session) -> Turn {
    session.heading_for.map_or(session.fight.moment.turn, |(turn, _)| turn)
}

/// Goes to the unit and the turn of an event, and tells its story.
pub fn follow(session: &mut Session, link: Link) {
    session.trail.push(Footstep {
        turn: intended_turn(session),
        selected: session.stage.selected,
        believer: session.believer,
        focus: session.inquiry.focus,
        page: session.inquiry.page,
        camera: session.stage.camera,
    });
    session.select(Some(link.unit()));
    session.believer = session.believer.and(session.stage.selected);
    (session.inquiry.page, session.inquiry.focus) = (Some(Page::Why), Some(link));
    session.go_to(link.turn());
    session.heading_for = Some((link.turn(), session.stage.selected));
}

pub fn retrace(session: &mut Session) {
    let Some(Footstep { turn, selected, believer, focus, page, camera }) = session.trail.pop() else {
        return;
    };
    session.select(selected);
    (session.believer, session.stage.camera) = (believer, camera);
    (session.inquiry.page, session.inquiry.focus) = (page, focus);
    session.go_to(turn);
}

/// The mark before the present one or turn, or the one after.
pub fn neighbouring_mark(session: &Session, is_later: bool) -> Option<Link> {
    if !session.tells_truth() {
        return None;
    }
    let (marks, turn) = (session.fight.findings.branch().marks(), intended_turn(session));
    let focus = session.inquiry.focus.filter(|focus| focus.turn() == turn);
    let index = match (marks.iter().position(|mark| Some(mark.event) == focus), is_later) {
        (Some(present), true) => present + 1,
        (Some(present), false) => present.checked_sub(1)?,
        (None, true) => marks.partition_point(|mark| mark.event.turn() <= turn),
        (None, false) => marks.partition_point(|mark| mark.event.turn() < turn).checked_sub(1)?,
    };
    marks.get(index).map(|mark| mark.event)
}

pub fn pause_for(session: &mut Session, link: Link, what: &Sentence) {
    session.playing = false;
    session.notice = Some(Ok(if session.tells_truth() {
        follow(session, link);
        format!("Paused at a breakpoint, {}: {what}", session.fight.scenario.wording().when(link.turn()))
    } else {
        "Paused at a breakpoint.".to_owned()
    }));
}

/// Once the turn that a link leads to is there, looks at its unit and at what his story draws.
pub fn look_on_arrival(session: &mut Session) {
    let fight = &session.fight;
    let has_come = |&mut (turn, unit): &mut (Turn, Option<UnitId>)| {
        (fight.moment.turn == turn || fight.moment.is_last && fight.moment.turn < turn)
            && fight.dossier.as_ref().map(|dossier| dossier.unit) == unit
    };
    let Some((_, unit)) = session.heading_for.take_if(has_come) else { return };
    let Some(figure) = unit.and_then(|unit| fight.scene.figure(unit)) else {
        return session.stage.show_opening(&fight.scene);
    };
    let drawn = session.inquiry.drawings.iter().flat_map(|drawing| match drawing {
        Drawing::Arrow { points, .. } => &points[..],
        Drawing::Ring { place, .. } => std::slice::from_ref(place),
        _ => &[],
    });
    let places: Vec<Vec2> = drawn.copied().chain([figure.position]).collect();
    session.stage.take_in(&fight.scene.ground, &places);
}
