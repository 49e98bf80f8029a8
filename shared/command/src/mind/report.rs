//! What a man tells his commander, and when.

use ares_model::{Tile, Turn, UnitId};
use serde::{Deserialize, Serialize};

use super::Mind;
use crate::{
    About, Contact, EventId, Group, Happening, Troop,
    context::Context,
    message::{Address, Message, Report},
};

/// A man who has come this far since his last report says where he is.
const NOTABLE_MOVE: i32 = 4;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct News {
    about: About,
    cause: Option<EventId>,
}

impl Mind {
    /// Has him report this turn.
    pub(crate) fn tell(&mut self, about: About, cause: Option<EventId>) {
        if self.serves.is_some() {
            self.link.news.push(News { about, cause });
        }
    }

    /// Himself and all under him, as his commander is to know them.
    pub(crate) fn as_troop(&self, me: UnitId, tile: Tile, turn: Turn) -> Troop {
        let mut troop = Troop::new(me, me, tile, turn);
        troop.is_fighting = self.soldier.target.is_some();
        troop.is_idle = self.soldier.has_arrived();
        if let Some(officer) = &self.officer {
            troop.name = officer.office.0;
            troop.tile = officer.troops.centre().unwrap_or(tile);
            troop.men += officer.troops.men();
            troop.officers = 1 + officer.troops.living().map(|troop| troop.officers).sum::<u32>();
            troop.is_fighting |= officer.troops.living().any(|troop| troop.is_fighting);
            troop.is_dug_in = 2 * officer.troops.living().filter(|troop| troop.is_dug_in).count()
                > officer.troops.living().count();
            troop.is_idle = officer.is_idle();
        }
        troop
    }

    pub(super) fn report(&mut self, calls_roll: bool, cx: &mut Context) {
        let Some(office) = self.serves else { return };
        let is_active = || {
            self.soldier.target.is_some()
                || self.officer.is_some()
                || self.contacts.iter().any(|contact| contact.in_sight)
        };
        let is_routine =
            calls_roll || cx.turn.since(self.link.reported) >= cx.rules.report_interval && is_active();
        let is_due = is_routine
            || self.link.is_called
            || !self.link.news.is_empty()
            || self.link.reported_from.steps_to(cx.tile()) >= NOTABLE_MOVE;
        if !is_due {
            return;
        }
        // An officer's picture is short, and a new commander has heard nothing yet.
        let is_whole = is_routine || self.officer.is_some() || self.link.reported == Turn(0);
        let mut sender = self.as_troop(cx.me, cx.tile(), cx.turn);
        sender.is_dug_in |= sender.men == 1 && cx.body.stance.dug_in > 0.5;
        let mut report = Report {
            office,
            sender,
            contacts: Vec::new(),
            groups: Vec::new(),
            fallen: std::mem::take(&mut self.link.fallen),
        };
        if cx.table.is_none() {
            (report.contacts, report.groups) = self.enemies_to_report(is_whole, cx);
        }
        let cause = self.record_report(&report, cx);
        cx.send(Address::Holder(office), cause, Message::Report(report));
        (self.link.reported_from, self.link.is_called) = (cx.tile(), false);
        if is_whole {
            self.link.reported = cx.turn;
        }
    }

    /// A man names men, and an officer squads.
    fn enemies_to_report(&mut self, is_whole: bool, cx: &Context) -> (Vec<Contact>, Vec<Group>) {
        let (commander, reported) = (self.link.commander, self.link.reported);
        if let Some(officer) = &mut self.officer {
            officer.summarise(&self.contacts, cx);
            let is_wanted =
                |group: &Group| (group.is_news || reported == Turn(0)) && Some(group.via) != commander;
            return (Vec::new(), officer.groups.take_news(is_wanted));
        }
        let is_fresh = |contact: &Contact| {
            contact.is_news | is_whole & (contact.via == cx.me) & (contact.seen > reported)
        };
        let mut fresh = Vec::with_capacity(self.contacts.iter().filter(|contact| is_fresh(contact)).count());
        for contact in self.contacts.iter_mut().filter(|contact| is_fresh(contact)) {
            contact.is_news = false;
            fresh.push(*contact);
        }
        (fresh, Vec::new())
    }

    /// Word that all is well is routine, and no event.
    fn record_report(&mut self, report: &Report, cx: &mut Context) -> Option<EventId> {
        let news = &self.link.news;
        let has_enemies = !report.contacts.is_empty() || !report.groups.is_empty();
        let pressing = [About::Failure, About::Success, About::Enemies, About::Losses]
            .into_iter()
            .find(|&about| news.iter().any(|item| item.about == about));
        let about = pressing.or(has_enemies.then_some(About::Enemies));
        let seen = report
            .contacts
            .iter()
            .map(|contact| contact.cause)
            .chain(report.groups.iter().map(|group| group.cause));
        let causes = news.iter().map(|item| item.cause).chain(seen.filter(|_| news.is_empty())).flatten();
        let event = about
            .zip(self.link.commander)
            .map(|(about, to)| cx.record(causes, || Happening::Reported { to, about }));
        self.link.news.clear();
        event
    }
}
