//! What a man makes of each message.

use ares_model::{Rank, Tile, Turn, UnitId};

use super::Mind;
use crate::{
    About, Contact, EventId, Group, Happening, Letter, Troop,
    context::{Change, Context},
    message::{Digest, Message, Office, Report},
};

impl Mind {
    pub(super) fn read(&mut self, letter: &Letter, cx: &mut Context) {
        let from = letter.from;
        let speaks_for_my_office = letter.office.is_some() && letter.office == self.serves;
        // A message outlives its sender, and must not bring back an officer who is known to be lost.
        let is_from_the_lost = self.link.vacancy.is_some_and(|vacancy| vacancy.left_by == from);
        if speaks_for_my_office
            && Some(from) != self.link.commander
            && !is_from_the_lost
            && letter.sent >= self.link.followed
        {
            self.follow(from, cx.turn);
            self.link.followed = letter.sent;
        }
        let is_from_commander = Some(from) == self.link.commander;
        if is_from_commander {
            self.link.heard = cx.turn;
        }
        match &letter.message {
            Message::Report(report) => self.read_report(report, letter, cx),
            Message::Digest(digest) if is_from_commander => self.read_digest(digest, letter, cx),
            Message::Task(task) if self.officer.is_none() => {
                if let Some(cause) = self.accept(letter, cx) {
                    self.soldier.take_task(task.clone(), Some(cause), cx);
                }
            }
            Message::Order(order) if self.officer.is_some() => {
                if let (Some(cause), Some(officer)) = (self.accept(letter, cx), &mut self.officer) {
                    officer.duties.receive(order.clone(), cause);
                }
            }
            Message::Direction { order } => {
                if let Some(officer) = &mut self.officer {
                    let order =
                        order.clone().map(|order| (order, cx.record([], || Happening::Received { from })));
                    officer.duties.direct(order);
                }
            }
            Message::Wait { turns } if is_from_commander && letter.sent >= self.link.ordered => {
                self.soldier.wait(*turns)
            }
            Message::Straggling { turns } => self.wait_for_straggler(*turns, letter.sent, cx),
            Message::Vacancy { of, disorder }
                if letter.sent >= self.link.followed && Some(*of) == self.serves =>
            {
                self.learn_of_vacancy(*disorder, letter.cause, cx);
            }
            Message::HelpWanted { against } => self.answer_call(*against, letter, cx),
            Message::HelpComing { by } => self.expect_help(*by),
            Message::Transfer { squad, captain, men } if self.rank == Rank::Captain && is_from_commander => {
                let cause = cx.record(letter.cause, || Happening::Received { from });
                self.send_men(*squad, *captain, *men, cause, cx);
            }
            Message::Join { squad, captain } if self.officer.is_none() && is_from_commander => {
                self.join(*squad, *captain, letter.cause, cx);
            }
            _ => {}
        }
    }

    /// Takes an order, unless it is from a stranger or a later one has overtaken it.
    fn accept(&mut self, letter: &Letter, cx: &mut Context) -> Option<EventId> {
        let cause = cx.record(letter.cause, || Happening::Received { from: letter.from });
        (Some(letter.from) == self.link.commander && letter.sent >= self.link.ordered).then(|| {
            self.link.ordered = letter.sent;
            cause
        })
    }

    /// Goes into the ranks of another squad.
    pub(crate) fn join(&mut self, office: Office, captain: UnitId, cause: Option<EventId>, cx: &mut Context) {
        cx.record(cause, || Happening::Transferred { to: captain });
        cx.announce(Change::Moves { from: self.serves, to: office, gives_up: self.office() });
        (self.rank, self.serves, self.officer) = (Rank::Grunt, Some(office), None);
        self.follow(captain, cx.turn);
    }

    fn read_report(&mut self, report: &Report, letter: &Letter, cx: &mut Context) {
        // A report to an office that he has since left is no longer about his own troops.
        let Some(officer) = self.officer.as_mut().filter(|officer| officer.office == report.office) else {
            return;
        };
        let growth = officer.troops.learn(report.sender);
        let mut has_lost = growth < 0;
        if has_lost {
            officer.troops.loss = letter.cause.or(officer.troops.loss);
        }
        for &friend in &report.fallen {
            has_lost |= officer.lose(friend, letter.cause, cx.turn);
        }
        if has_lost {
            self.tell(About::Losses, letter.cause);
        }
        self.hear_of_enemies(&report.contacts, &report.groups, letter, cx);
    }

    fn read_digest(&mut self, digest: &Digest, letter: &Letter, cx: &mut Context) {
        (self.link.seniors, self.link.script) = (digest.seniors, digest.script);
        if let Some(officer) = &mut self.officer {
            officer.neighbours =
                digest.neighbours.iter().map(|&troop| Troop { ordered: None, ..troop }).collect();
        }
        self.hear_of_enemies(&digest.contacts, &digest.groups, letter, cx);
    }

    fn hear_of_enemies(&mut self, contacts: &[Contact], groups: &[Group], letter: &Letter, cx: &mut Context) {
        // What he would forget at once he does not take in.
        let (most, here) = (self.memory(cx.rules), cx.tile());
        let mut least_threat = None;
        for contact in contacts {
            if self.contacts.len() >= most && self.contacts.get(contact.unit).is_none() {
                let least = *least_threat.get_or_insert_with(|| self.contacts.least_threat(here));
                if (Contact { in_sight: false, ..*contact }).remoteness(here) >= least {
                    continue;
                }
            }
            self.hear_of_man(contact, letter.from, letter.cause.or(contact.cause), cx);
        }
        for group in groups {
            self.hear_of_squad(group, letter.from, letter.cause.or(group.cause), cx);
        }
    }

    pub(super) fn hear_of_man(
        &mut self,
        heard: &Contact,
        from: UnitId,
        cause: Option<EventId>,
        cx: &mut Context,
    ) {
        let is_officer = self.officer.is_some();
        let Some(new) =
            self.contacts.learn(Contact { via: from, cause, in_sight: false, is_news: false, ..*heard })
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
        &mut self,
        heard: &Group,
        from: UnitId,
        cause: Option<EventId>,
        cx: &mut Context,
    ) {
        let (Some(officer), Some(target)) = (&mut self.officer, heard.squad) else { return };
        let Some(new) = officer.groups.learn(Group { via: from, cause, ..*heard }, cx.turn) else { return };
        new.cause = Some(record_word(from, target, heard.seen, heard.tile(), [cause, heard.cause], cx));
        let cause = new.cause;
        officer.notice_enemy();
        if Some(from) != self.link.commander {
            self.tell(About::Enemies, cause);
        }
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
