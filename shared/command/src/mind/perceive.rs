//! What a man sees and feels for himself.

use ares_model::{Rank, Tile, Turn, UnitId};
use ares_rules::{Sector, Shock};

use super::Mind;
use crate::{About, Aim, Contact, EventId, Happening, Presence, context::Context};

impl Mind {
    /// One look round.
    pub(crate) fn look(&mut self, cx: &mut Context) {
        if !(cx.scan().is_empty() && self.contacts.is_empty()) {
            self.look_at_enemies(cx);
            self.contacts.forget_before(Turn(cx.turn.0.saturating_sub(cx.rules.forget_after)));
        }
        self.look_at_friends(cx);
    }

    fn look_at_enemies(&mut self, cx: &mut Context) {
        let (scan, turn, me) = (cx.scan(), cx.turn, cx.me);
        let is_full = scan.len() >= self.memory(cx.rules);
        for sighting in scan {
            let (unit, stance) = (sighting.unit, sighting.stance);
            let place = self.contacts.place(unit);
            let known = place.ok().map(|index| &self.contacts[index]).filter(|known| known.is_there());
            let cause = match known {
                Some(known) if known.in_sight => known.cause,
                _ => Some(cx.record([], || Happening::Sighted { target: unit, tile: stance.tile })),
            };
            let (is_new, is_news) = (known.is_none(), known.is_none_or(|known| known.is_news));
            if is_new {
                cx.has_met_enemy = true;
                // With more in sight than he can count, one more of a squad that he knows of can wait.
                let can_wait = is_full && self.contacts.has_comrade_of(unit, place, cx.briefing);
                if self.officer.is_none() && !can_wait {
                    self.tell(About::Enemies, cause);
                }
            }
            let presence = Presence::There;
            let seen =
                Contact { unit, presence, stance, seen: turn, via: me, cause, in_sight: true, is_news };
            self.contacts.put(place, seen);
        }

        // A full scan stops short, and says nothing about places beyond its last man.
        let view = Sector::of_view(&cx.body.stance, cx.traits());
        let reach = scan
            .last()
            .filter(|_| is_full)
            .map_or(i32::MAX, |last| last.stance.tile.distance_squared(cx.tile()));
        let mut has_news = false;
        for contact in self
            .contacts
            .iter_mut()
            .filter(|contact| contact.is_there() && !(contact.in_sight && contact.seen == turn))
        {
            contact.in_sight = false;
            let place = contact.stance.tile;
            if place.distance_squared(cx.tile()) < reach
                && view.contains(place)
                && cx.map.sees(cx.tile(), place)
            {
                let presence = match cx.glimpse(contact.unit) {
                    Some((_, true)) => continue,
                    Some((_, false)) => Presence::Dead,
                    None => Presence::Gone,
                };
                *contact = Contact { presence, seen: turn, via: me, is_news: true, ..*contact };
                has_news = true;
            }
        }
        if has_news {
            self.link.is_called = true;
        }
    }

    fn look_at_friends(&mut self, cx: &mut Context) {
        if let Some(commander) = self.link.commander
            && cx.sees_dead(commander)
        {
            self.see_fall(commander, cx);
        }
        let Some(officer) = self.officer.as_mut() else { return };
        let mut fallen = Vec::new();
        for troop in officer.troops.living_mut().filter(|troop| {
            troop.men == 1 && troop.leader != cx.me && troop.tile.is_within(cx.traits().sight, cx.tile())
        }) {
            match cx.glimpse(troop.leader) {
                Some((tile, true)) => (troop.tile, troop.as_of) = (tile, cx.turn),
                Some((_, false)) => fallen.push(troop.leader),
                None => {}
            }
        }
        fallen.into_iter().for_each(|friend| _ = self.see_fall(friend, cx));
    }

    fn see_fall(&mut self, friend: UnitId, cx: &mut Context) -> EventId {
        let cause = cx.record([], || Happening::Missed { friend, silent: false });
        if Some(friend) == self.link.commander {
            self.lose_commander(cause, cx);
        } else if let Some(officer) = &mut self.officer {
            if officer.lose(friend, Some(cause), cx.turn) {
                self.tell(About::Losses, Some(cause));
            }
        } else {
            self.link.fallen.push(friend);
            self.tell(About::Losses, Some(cause));
        }
        cause
    }

    /// Takes in what happened to him in the turn before.
    pub(super) fn feel(&mut self, cx: &mut Context) {
        let felt = &cx.body.felt;
        if let Some(bearing) = felt.fire_from {
            for (shock, times) in [
                (Shock::Fire, felt.shots),
                (Shock::FlankingFire, felt.flanking_shots),
                (Shock::Wound, felt.wounds),
            ] {
                self.soldier.nerve.suffer(shock, times.into(), cx.rules, cx.traits());
            }
            self.soldier.come_under_fire(bearing, cx.turn);
            let fired = Turn(cx.turn.0.saturating_sub(1));
            self.soldier.frights().shot = felt.shot_by.map(|shooter| EventId::of_shot(fired, shooter));
        }
        if let Some(friend) = felt.fallen {
            self.soldier.nerve.suffer(Shock::Loss, 1, cx.rules, cx.traits());
            let loss = self.see_fall(friend, cx);
            self.soldier.frights().loss = Some(loss);
        }
        if let Some(aim) = felt.aim
            && let Some(contact) = self.soldier.target.take().and_then(|target| self.contacts.get_mut(target))
        {
            contact.in_sight = false;
            if aim == Aim::Fell {
                *contact = Contact {
                    presence: Presence::Dead,
                    seen: cx.turn,
                    via: cx.me,
                    is_news: true,
                    ..*contact
                };
                self.link.is_called = true;
            }
        }
    }

    /// Reads what the whole army knows, where it has such a table.
    pub(super) fn consult_table(&mut self, cx: &mut Context) {
        let Some(table) = cx.table else { return };
        // He may have looked round before the table was made.
        cx.has_met_enemy |= self.contacts.iter().any(|contact| contact.is_new_on(cx.turn));
        if self.officer.is_some() || cx.profile.is_due(cx.turn, cx.rules.scan_interval) {
            let (here, radius): (Tile, f32) = (cx.tile(), cx.traits().sight.max(cx.traits().range) + 8.0);
            let mut near: Vec<&Contact> = table.contacts_near(here, radius).collect();
            near.sort_by_key(|contact| (!contact.is_there(), contact.stance.tile.distance_squared(here)));
            for contact in near.into_iter().take(self.memory(cx.rules)) {
                self.hear_of_man(contact, contact.via, contact.cause, cx);
            }
        }
        if self.rank > Rank::Grunt {
            for group in table.groups() {
                self.hear_of_squad(group, group.via, group.cause, cx);
            }
        }
    }
}
