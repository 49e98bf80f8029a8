//! What a man makes of each message.

use ares_model::{Rank, Tile, Turn, UnitId};

use super::{
    Context, Mind,
    captain::{answer_call, detach, send_men, wait_for_straggler},
    hazards,
    link::Link,
    played,
    succession::{follow, join, learn_of_vacancy},
};
use crate::{
    belief::remoteness,
    vocabulary::{
        About, Contact, Digest, Enemies, EventId, Group, Happening, Letter, Message, Mission, Order,
        Personal, Report, Tally, Troop,
    },
};

pub(super) fn read(mind: &mut Mind, letter: &Letter, cx: &mut Context) {
    let from = letter.from;
    let is_from_commander = note_sender(mind, letter, cx.turn);
    let is_captain = mind.rank == Rank::Captain;
    match (&letter.message, mind.officer.as_deref_mut()) {
        (Message::Report(report), _) => read_report(mind, report, letter, cx),
        (Message::Digest(digest), _) if is_from_commander => read_digest(mind, digest, letter, cx),
        (Message::Task(task), None) => {
            if let Some(cause) = accept(&mut mind.link, letter, cx) {
                mind.soldier.take_task(task.clone(), Some(cause), cx);
            }
        }
        (Message::Order(order), Some(officer)) => {
            if let Some(cause) = accept(&mut mind.link, letter, cx) {
                played::end_liaison(officer);
                officer.duties.receive(order.clone(), cause);
            }
        }
        (Message::Direction { order }, Some(officer)) => {
            let what = |order: &Order| match order.remark() {
                Some(remark) => Happening::Instructed { note: Some(remark.clone()) },
                None => Happening::Received { from },
            };
            let order = order.as_ref().map(|order| (order.clone(), cx.record([], || what(order))));
            officer.duties.direct(order);
        }
        (Message::Personal(word), Some(officer)) => match &**word {
            Personal::Instruction(instruction) => played::carry_out(officer, mind.rank, instruction, cx),
            Personal::Account { of, account } => {
                played::file_account(officer, of.0, account, letter.sent, cx.turn)
            }
            Personal::Order { .. } | Personal::Release => {
                if let Some(cause) = accept(&mut mind.link, letter, cx) {
                    played::obey(officer, word, letter.sent, Some(cause));
                }
            }
            Personal::Go | Personal::Query => played::obey(officer, word, letter.sent, None),
        },
        (&Message::Tenancy(word), Some(officer)) => {
            officer.is_alert |= officer.ledger.learn(word, cx.briefing)
        }
        (&Message::Wait { turns }, _) if is_from_commander && letter.sent >= mind.link.ordered => {
            mind.soldier.wait(turns);
        }
        (Message::Onward(stage), None) if is_from_commander && letter.sent >= mind.link.ordered => {
            mind.soldier.go_on(stage, cx.map);
        }
        (&Message::Straggling { turns }, Some(officer)) if is_captain => {
            wait_for_straggler(officer, &mut mind.soldier, turns, letter, cx);
        }
        (&Message::Vacancy { of, disorder }, _)
            if letter.sent >= mind.link.followed && Some(of) == mind.serves =>
        {
            learn_of_vacancy(mind, disorder, letter.cause, cx);
        }
        (&Message::HelpWanted { against }, Some(officer)) if is_captain && mind.soldier.target.is_none() => {
            answer_call(officer, against, letter, cx);
        }
        (&Message::Mission(mission), officer) if is_from_commander => {
            let cause = letter.cause.map(|call| cx.record([call], || Happening::Received { from }));
            let mission = Mission { cause, ..mission };
            match officer {
                Some(officer) => officer.take_mission(mission),
                None => mind.soldier.mission = Some(Box::new(mission)),
            }
        }
        (&Message::UnderFire { from }, Some(officer)) => {
            officer.suspect(from, letter.cause, &mut mind.link, cx)
        }
        (Message::Found(finding), _) => hazards::find(mind, finding.feature, Some(from), letter.cause, cx),
        (&Message::HelpComing { by }, Some(officer)) => officer.peers.help_by = officer.peers.help_by.max(by),
        (&Message::Transfer { squad, captain, men }, Some(officer))
            if is_captain && is_from_commander && !cx.is_played =>
        {
            let cause = cx.record(letter.cause, || Happening::Received { from });
            send_men(officer, squad, captain, men, cause, cx);
            if men.is_none() {
                join(mind, squad, captain, Some(cause), cx);
            }
        }
        (&Message::Detach { man, to, general }, Some(officer)) if is_from_commander => {
            let cause = cx.record(letter.cause, || Happening::Received { from });
            detach(officer, man, to, general, cause, cx);
        }
        (&Message::Join { squad, captain }, None) if is_from_commander => {
            join(mind, squad, captain, letter.cause, cx)
        }
        _ => {}
    }
}

/// Whoever speaks for the office that he serves is his commander. Says whether the letter is from him.
fn note_sender(mind: &mut Mind, letter: &Letter, turn: Turn) -> bool {
    let speaks_for_my_office = letter.office.is_some() && letter.office == mind.serves;
    // A message outlives its sender, and must not bring back an officer who is known to be lost.
    let is_from_the_lost = mind.link.vacancy.is_some_and(|vacancy| vacancy.left_by == letter.from);
    let is_new = Some(letter.from) != mind.link.commander && letter.sent >= mind.link.followed;
    if speaks_for_my_office && is_new && !is_from_the_lost {
        follow(mind, letter.from, turn);
        mind.link.followed = letter.sent;
    }
    let is_from_commander = Some(letter.from) == mind.link.commander;
    if is_from_commander {
        mind.link.heard = turn;
    }
    is_from_commander
}

/// Takes an order, unless it is from a stranger or a later one has overtaken it.
fn accept(link: &mut Link, letter: &Letter, cx: &mut Context) -> Option<EventId> {
    let cause = cx.record(letter.cause, || Happening::Received { from: letter.from });
    if Some(letter.from) != link.commander || letter.sent < link.ordered {
        return None;
    }
    link.ordered = letter.sent;
    Some(cause)
}

fn read_report(mind: &mut Mind, report: &Report, letter: &Letter, cx: &mut Context) {
    // A report to an office that he has since left is no longer about his own troops.
    let Some(officer) = mind.officer.as_mut().filter(|officer| officer.office == report.office) else {
        return;
    };
    if report.sender.officers == 0 && cx.briefing.is_staff(report.office) {
        officer.scouts.learn(report.sender);
        return hear_of_enemies(mind, letter, report.sender.tile, cx);
    }
    let growth = officer.troops.learn(report.sender);
    let mut has_lost = growth < 0;
    if has_lost {
        officer.troops.loss = letter.cause.or(officer.troops.loss);
    }
    for &friend in &report.fallen {
        has_lost |= officer.lose(friend, letter.cause, cx.turn);
    }
    // A routine count can also fall because men were sent to another squad, and that is no news.
    if has_lost && letter.cause.is_some() {
        mind.link.tell(About::Losses, letter.cause);
    }
    hear_of_enemies(mind, letter, report.sender.tile, cx);
}

fn read_digest(mind: &mut Mind, digest: &Digest, letter: &Letter, cx: &mut Context) {
    mind.link.seniors = digest.seniors;
    mind.link.script = digest.script;
    if let Some(officer) = &mut mind.officer {
        officer.neighbours =
            digest.neighbours.iter().map(|&troop| Troop { ordered: None, ..troop }).collect();
    }
    hear_of_enemies(mind, letter, cx.tile(), cx);
}

/// Men whom the letter counts but does not place are taken to be `about` that tile.
fn hear_of_enemies(mind: &mut Mind, letter: &Letter, about: Tile, cx: &mut Context) {
    let Enemies { contacts, groups, tallies } = letter.message.enemies();
    let (most, here) = (mind.memory(cx.rules), cx.tile());
    let mut least_threat = None;
    for contact in contacts {
        // What he would forget at once he does not take in, though an officer counts it.
        let is_forgettable = mind.contacts.len() >= most
            && mind.contacts.get(contact.unit).is_none()
            && remoteness(&Contact { in_sight: false, ..*contact }, here)
                >= *least_threat.get_or_insert_with(|| mind.contacts.least_threat(here));
        if (is_forgettable || !contact.is_there())
            && let Some(officer) = &mut mind.officer
        {
            officer.count_man(contact, cx);
        }
        if !is_forgettable {
            hear_of_man(mind, contact, letter.from, letter.cause.or(contact.cause), cx);
        }
    }
    if let Some(officer) = &mut mind.officer {
        let is_news = Some(letter.from) != mind.link.commander;
        for &tally in tallies {
            let place =
                || groups.iter().find(|group| group.squad == Some(tally.squad)).map_or(about, Group::tile);
            officer.count(Tally { is_news, ..tally }, place, cx.turn);
        }
    }
    for group in groups {
        hear_of_squad(mind, group, letter.from, letter.cause.or(group.cause), cx);
    }
}

pub(super) fn hear_of_man(
    mind: &mut Mind,
    heard: &Contact,
    from: UnitId,
    cause: Option<EventId>,
    cx: &mut Context,
) {
    let is_officer = mind.officer.is_some();
    let Some(new) =
        mind.contacts.learn(Contact { via: from, cause, in_sight: false, is_news: false, ..*heard })
    else {
        return;
    };
    if is_officer {
        new.cause =
            Some(record_word(from, heard.unit, heard.seen, heard.stance.tile, [cause, heard.cause], cx));
        cx.has_met_enemy = true;
    }
}

pub(super) fn hear_of_squad(
    mind: &mut Mind,
    heard: &Group,
    from: UnitId,
    cause: Option<EventId>,
    cx: &mut Context,
) {
    let (Some(officer), Some(target)) = (&mut mind.officer, heard.squad) else { return };
    let Some(new) = officer.place(Group { via: from, cause, ..*heard }, cx.turn) else { return };
    new.cause = Some(record_word(from, target, heard.seen, heard.tile(), [cause, heard.cause], cx));
    let cause = new.cause;
    if Some(from) != mind.link.commander {
        mind.link.tell(About::Enemies, cause);
    }
}

/// The causes are the message, and the event by which its sender knew.
fn record_word(
    from: UnitId,
    target: UnitId,
    seen: Turn,
    tile: Tile,
    causes: [Option<EventId>; 2],
    cx: &mut Context,
) -> EventId {
    cx.record(causes.into_iter().flatten(), || Happening::Informed { from, target, seen, tile })
}
