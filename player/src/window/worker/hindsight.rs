//! What is replayed while the battle stands still: a debrief, a story, or a dump's past.

use std::{sync::atomic::Ordering::Relaxed, time::Duration};

use ares_trace::Debriefing;

use super::Worker;
use crate::{
    inquiry::Findings,
    window::{pace::Yielding, play::Report, protocol::Word},
};

impl Worker {
    pub(super) fn owes_debrief(&self) -> bool {
        let battle = self.history.battle();
        battle.outcome().is_some()
            && battle.played().is_some()
            && self.debriefed != Some(self.history.branch_index())
    }

    pub(super) fn debrief(&mut self) {
        let (battle, branch) = (self.history.battle(), self.history.branch_index());
        let begun = self.debriefing.take().filter(|(of, _)| *of == branch).map(|(_, begun)| begun);
        let mut debriefing = begun.or_else(|| Debriefing::of(battle));
        let mut driver = Yielding::new(&mut self.replayer, &self.signals, &self.window, self.deadline);
        if debriefing.as_mut().is_some_and(|it| !it.go_on(&mut driver)) {
            return self.debriefing = debriefing.map(|it| (branch, it));
        }
        self.end_debrief(debriefing, false);
    }

    /// With no replay, the report has no turning points.
    pub(super) fn end_debrief(&mut self, replay: Option<Debriefing>, was_stopped: bool) {
        (self.debriefed, self.debriefing) = (Some(self.history.branch_index()), None);
        let report = Report::of(self.history.battle(), replay.and_then(Debriefing::finish), was_stopped);
        report.into_iter().for_each(|it| self.send(Word::Debrief(Box::new(it))));
    }

    /// With nothing else to do, replays what the story lacks, or else what came before the dump.
    pub(super) fn look_back(&mut self) {
        // A story's replay starts afresh each time, so each try gets twice as long as the last.
        let more = Duration::from_millis((1 << self.story_tries.min(20)) - 1);
        let deadline = self.deadline.map(|deadline| deadline + more);
        let mut driver = Yielding::new(&mut self.replayer, &self.signals, &self.window, deadline);
        let story = match self.owes_story && !(self.owes_past && deadline.is_some()) {
            true => {
                Findings::of(&mut self.history, self.outlook.question, self.outlook.selected, &mut driver)
                    .story
            }
            false => {
                self.owes_past = !self.history.recall_past(&mut driver);
                None
            }
        };
        let has_given_way = driver.has_given_way;
        self.story_tries =
            if has_given_way && self.owes_story && !self.owes_past { self.story_tries + 1 } else { 0 };
        if !has_given_way && self.signals.waiting.load(Relaxed) == 0 {
            let mut picture = self.picture();
            if story.is_some() {
                (picture.findings.story, self.owes_story) = (story, false);
            }
            self.show(picture);
        }
    }
}
