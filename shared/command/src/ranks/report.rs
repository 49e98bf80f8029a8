//! What a man tells his commander, and when.

use ares_model::Turn;

use super::{Context, Mind, mind::DUG_IN};
use crate::vocabulary::{About, Address, Contact, EventId, Group, Happening, Message, Report};

use crate::belief::{summarise, tallies};

/// A man who has come this many steps since his last report says where he is.
const NOTABLE_MOVE: i32 = 4;

/// Whether he reports every `report-interval`, and not only at the roll call.
pub(super) fn has_routine_news(mind: &Mind) -> bool {
    mind.soldier.target.is_some()
        || mind.officer.is_some()
        || mind.contacts.iter().any(|contact| contact.in_sight)
}

pub(super) fn report(mind: &mut Mind, calls_roll: bool, cx: &mut Context) {
    let Some(office) = mind.serves else { return mind.link.news.clear() };
    let is_routine =
        calls_roll || cx.turn.since(mind.link.reported) >= cx.rules.report_interval && has_routine_news(mind);
    let is_due = is_routine
        || mind.link.is_called
        || !mind.link.news.is_empty()
        || cx.body.can_step && mind.link.reported_from.steps_to(cx.tile()) >= NOTABLE_MOVE;
    if !is_due {
        return;
    }
    // An officer's picture is short, and a new commander has heard nothing yet.
    let is_whole = is_routine || mind.officer.is_some() || mind.link.reported == Turn(0);
    let mut sender = mind.as_troop(cx.me, cx.tile(), cx.turn);
    sender.is_dug_in |= sender.men == 1 && cx.body.stance.dug_in > DUG_IN;
    let mut report = Report {
        office,
        sender,
        contacts: Vec::new(),
        groups: Vec::new(),
        tallies: Vec::new(),
        fallen: std::mem::take(&mut mind.link.fallen),
    };
    if cx.table.is_none() {
        add_enemies(&mut report, mind, is_whole, cx);
    }
    let cause = record_report(mind, &report, cx);
    cx.send(Address::Holder(office), cause, Message::Report(report));
    mind.link.reported_from = cx.tile();
    mind.link.is_called = false;
    if is_whole {
        mind.link.reported = cx.turn;
    }
}

/// A man names men, and an officer squads.
fn add_enemies(report: &mut Report, mind: &mut Mind, is_whole: bool, cx: &Context) {
    let (commander, reported) = (mind.link.commander, mind.link.reported);
    if let Some(officer) = &mut mind.officer {
        officer.summarise(&mind.contacts, cx);
        let is_wanted =
            |group: &Group| (group.is_news || reported == Turn(0)) && Some(group.via) != commander;
        report.groups = officer.groups.take_news(is_wanted);
        report.tallies = officer.census.take_news(reported == Turn(0));
        return;
    }
    let is_fresh =
        |contact: &Contact| contact.is_news || is_whole && contact.via == cx.me && contact.seen > reported;
    let mut fresh = Vec::with_capacity(mind.contacts.iter().filter(|contact| is_fresh(contact)).count());
    for contact in mind.contacts.iter_mut().filter(|contact| is_fresh(contact)) {
        contact.is_news = false;
        fresh.push(*contact);
    }
    // A scout has no Captain to sum up for him.
    if cx.briefing.is_staff(report.office) {
        let is_wanted = |squad| fresh.iter().any(|man| Some(cx.briefing.squad(man.unit)) == squad);
        report.groups =
            summarise(&mind.contacts, cx.briefing, cx.me).filter(|group| is_wanted(group.squad)).collect();
        report.tallies = tallies(&fresh, cx.briefing).map(|(tally, _)| tally).collect();
    } else {
        report.contacts = fresh;
    }
}

/// Word that all is well is routine, and no event.
fn record_report(mind: &mut Mind, report: &Report, cx: &mut Context) -> Option<EventId> {
    let news = &mind.link.news;
    let has_enemies = !report.contacts.is_empty() || !report.groups.is_empty();
    let pressing = [About::Failure, About::Success, About::Enemies, About::Losses, About::Fire]
        .into_iter()
        .find(|&about| news.iter().any(|item| item.about == about));
    let about = pressing.or(has_enemies.then_some(About::Enemies));
    let seen = report
        .contacts
        .iter()
        .map(|contact| contact.cause)
        .chain(report.groups.iter().map(|group| group.cause));
    let event = about.zip(mind.link.commander).map(|(about, to)| {
        let what = || Happening::Reported { to, about };
        if news.is_empty() {
            cx.record(seen.flatten(), what)
        } else {
            cx.record(news.iter().filter_map(|item| item.cause), what)
        }
    });
    mind.link.news.clear();
    event
}
