//! From what an officer knew down to whoever saw it first.

use ares_command::{Event, EventId, Happening};
use ares_model::{Knowledge, UnitId};

use super::Teller;

/// Reports that are listed: in passing, and when the decision itself is asked about.
const FEW: usize = 3;
const MANY: usize = 40;
/// The most causes of one report that are looked at.
const BREADTH: usize = 16;

impl Teller<'_> {
    /// Tells what an event rested on: word of the enemy, oldest first, and of a loss.
    pub(super) fn tell_evidence(&mut self, event: &Event, word: &[EventId], loss: Option<EventId>) {
        // The oldest lead to the first sighting, and the latest are what made him think again.
        let found = ends(word, MANY).filter_map(|&id| self.find(id));
        let (losses, reports): (Vec<Event>, Vec<Event>) =
            found.partition(|report| matches!(report.what, Happening::Missed { .. }));

        let trail = self.earliest_trail(&reports);
        if !self.has_shown_evidence {
            self.chapter("What @ knew", &[event.unit]);
            self.list_reports(event, &reports, word.len() - losses.len(), trail.first());
        }
        losses.iter().for_each(|loss| self.tell_loss(loss));
        if let Some(news) = loss.and_then(|loss| self.find(loss)) {
            match self.loss_behind(&news) {
                Some(loss) if loss.id == news.id => self.tell_loss(&loss),
                Some(loss) => {
                    self.narrate(&news, "");
                    self.tell_loss(&loss);
                }
                None => _ = self.narrate(&news, "It showed that he had lost men."),
            }
        }
        self.tell_first_sighting(&trail, &reports);
    }

    /// Some of `count` reports. The `first` sighting is left to its own chapter.
    fn list_reports(&mut self, event: &Event, reports: &[Event], count: usize, first: Option<&Event>) {
        let most = if self.is_thorough { MANY } else { FEW };
        let listed: Vec<&Event> =
            ends(reports, most).filter(|report| first.is_none_or(|first| first.id != report.id)).collect();
        if matches!(event.what, Happening::Decided { .. }) && listed.iter().any(|it| enemy_of(it).is_some()) {
            self.say("He had kept count of each enemy squad since he first learned of it.", &[]);
        }
        listed.into_iter().for_each(|report| _ = self.narrate(report, ""));
        if count > most {
            let (more, reports) = (count - most, if count - most == 1 { "report" } else { "reports" });
            self.say(&format!("He had {more} more such {reports}."), &[]).link = Some(event.id);
        }
    }

    /// Tells how a man came to be missed, and what had truly become of him.
    pub(super) fn tell_loss(&mut self, missed: &Event) {
        let Happening::Missed { friend, .. } = missed.what else { return };
        if self.has_told(missed.id) {
            return;
        }
        let battle = self.history.battle();
        let died = battle.unit(friend).ending().filter(|ending| ending.turn() <= missed.turn);
        let is_mistaken = died.is_none() && battle.turn() >= missed.turn;
        self.narrate(missed, if is_mistaken { "In truth he was still alive." } else { "" });
        let death = died.filter(|&death| !self.has_told(death));
        if let Some(death) = death.and_then(|death| self.find(death)) {
            self.narrate(&death, "");
        }
    }

    /// A report goes up through at most three links, and one of them began with somebody missing a comrade.
    fn loss_behind(&mut self, news: &Event) -> Option<Event> {
        match news.what {
            Happening::Missed { .. } => Some(news.clone()),
            Happening::Reported { .. } => news.causes.iter().rev().take(BREADTH).find_map(|&cause| {
                let earlier = self.find(cause)?;
                self.loss_behind(&earlier)
            }),
            _ => None,
        }
    }

    /// The earliest sighting behind any of these reports, and how word of it was passed on. It may be empty.
    pub(super) fn earliest_trail(&mut self, reports: &[Event]) -> Vec<Event> {
        let trails = reports.iter().map(|report| self.trail(report));
        let seen = trails.filter(|trail| matches!(trail[0].what, Happening::Sighted { .. }));
        seen.min_by_key(|trail| trail[0].turn).unwrap_or_default()
    }

    pub(super) fn tell_first_sighting(&mut self, trail: &[Event], reports: &[Event]) {
        let is_again = std::mem::replace(&mut self.has_shown_evidence, true);
        if !is_again {
            self.chapter("Who first saw the enemy", &[]);
        } else if trail.first().is_none_or(|first| self.has_told(first.id)) {
            return;
        }
        if let Some(first) = trail.first() {
            if self.has_told(first.id) {
                let again = format!("It was @, {}, as is told above.", self.words().when(first.turn));
                self.say(&again, &[first.unit]).link = Some(first.id);
            } else {
                self.narrate(first, "");
            }
            for pair in trail.windows(2).filter(|pair| pair[0].unit != pair[1].unit) {
                let (words, link) = (self.words(), Some(pair[1].id));
                let when = words.when(pair[1].turn);
                let template = match pair[1].what {
                    // The man who told him had had later word in the meantime.
                    Happening::Informed { seen, .. } if seen > pair[0].turn => {
                        format!(
                            "Fresh word of that squad, seen again {}, reached @ {when}.",
                            words.when(seen)
                        )
                    }
                    Happening::Informed { .. } => format!("Word of it reached @ {when}."),
                    _ => format!("{} @ passed it on.", words.opening(pair[1].turn)),
                };
                self.say(&template, &[pair[1].unit]).link = link;
            }
        } else if let Some(report) = reports.first() {
            let army = self.scenario.army(self.scenario.unit(report.unit).side);
            if army.is_some_and(|army| army.knowledge == Knowledge::All) {
                self.say("Nobody had to, for his army sees everything.", &[]);
            } else if reports.iter().all(|report| matches!(report.what, Happening::Briefed { .. })) {
                self.say("Nobody that he knew of. He went by the intel alone.", &[]);
            }
        }
    }

    /// The events by which word of an enemy came to be in a report, from the first to that one.
    fn trail(&mut self, report: &Event) -> Vec<Event> {
        let mut trail = vec![report.clone()];
        let mut enemy = None;
        loop {
            let last = &trail[trail.len() - 1];
            enemy = enemy_of(last).or(enemy);
            let causes: Vec<Event> =
                last.causes.iter().take(BREADTH).filter_map(|&id| self.find(id)).collect();
            // Word of that very enemy is best, then of his squad, and then the message that bore it.
            let remoteness = |cause: &Event| match (enemy_of(cause), &cause.what) {
                (Some(other), _) if Some(other) == enemy => Some(0),
                (Some(other), _)
                    if Some(self.scenario.squad_of(other))
                        == enemy.map(|enemy| self.scenario.squad_of(enemy)) =>
                {
                    Some(1)
                }
                (Some(_), _) => Some(2),
                (None, Happening::Reported { .. }) => Some(3),
                (None, _) => None,
            };
            match causes
                .iter()
                .filter(|cause| remoteness(cause).is_some())
                .min_by_key(|cause| remoteness(cause))
            {
                Some(cause) => trail.push(cause.clone()),
                None => break,
            }
        }
        trail.reverse();
        trail
    }
}

/// At most so many of a list: half from its start, and the rest from its end.
fn ends<T>(list: &[T], most: usize) -> impl Iterator<Item = &T> {
    let (start, rest) = list.split_at(list.len().min(most / 2));
    start.iter().chain(&rest[rest.len().saturating_sub(most - start.len())..])
}

fn enemy_of(event: &Event) -> Option<UnitId> {
    match event.what {
        Happening::Sighted { target, .. } | Happening::Informed { target, .. } => Some(target),
        _ => None,
    }
}
