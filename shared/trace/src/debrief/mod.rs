//! What a battle looks like afterwards to the person who played it: the truth beside his belief, and what turned it.
//!
//! The battle is fought again from its start (`survey`), and the loser's losses are put down to their causes (`verdicts`).

mod survey;
mod verdicts;

use ares_model::{Side, Tile, Turn, UnitId};
use ares_sim::Battle;

use crate::{Branch, Driver, History, Link, past::origin};
use survey::Survey;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Debrief {
    /// The person's.
    pub side: Side,
    /// Whom he played from each turn on, and before he took over, the man whom he was to be.
    pub roles: Vec<(Turn, UnitId)>,
    /// From the first turn to the last: about one a second, and fewer in a large battle.
    pub frames: Vec<Frame>,
    /// The side whose misfortunes the `points` are: the loser, or else the person's.
    pub loser: Side,
    /// In the order of their turns.
    pub points: Vec<TurningPoint>,
}

/// The squads of both armies on one turn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    pub turn: Turn,
    pub truth: Vec<Body>,
    /// Those that the person's man could place.
    pub belief: Vec<Body>,
    /// The enemies whom he believed to be alive, placed or not.
    pub enemies_believed: u32,
}

/// A squad, a brigade, a rumour or an officer by himself.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// Its first leader; none for a rumour.
    pub name: Option<UnitId>,
    pub side: Side,
    pub tile: Tile,
    pub men: u32,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TurningPoint {
    pub cause: Cause,
    pub turn: Turn,
    pub tile: Tile,
    pub text: String,
    /// The first death or the ruling that it tells of.
    pub link: Option<Link>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    Mines,
    LateReport,
    Unseen,
    Piecemeal,
    OpenFlank,
    DugIn,
    Underestimate,
    Shells,
    FireFight,
    ObjectiveLost,
    ObjectiveMissed,
    Idle,
    CommanderKilled,
}

impl Cause {
    pub fn heading(self) -> &'static str {
        match self {
            Cause::Mines => "Into a minefield",
            Cause::LateReport => "A report that came too late",
            Cause::Unseen => "An enemy whom nobody had seen",
            Cause::Piecemeal => "An attack that went in piecemeal",
            Cause::OpenFlank => "A flank that nobody watched",
            Cause::DugIn => "Straight at men who were dug in",
            Cause::Underestimate => "A stronger enemy than was thought",
            Cause::Shells => "Caught by shells and grenades",
            Cause::FireFight => "A costly fire fight",
            Cause::ObjectiveLost => "An objective lost",
            Cause::ObjectiveMissed => "An objective never taken",
            Cause::Idle => "Troops who never fought",
            Cause::CommanderKilled => "The commander fell",
        }
    }
}

impl Debrief {
    pub fn role_on(&self, turn: Turn) -> UnitId {
        self.roles[self.roles.partition_point(|&(from, _)| from <= turn).saturating_sub(1)].1
    }

    /// The last that is no later.
    pub fn frame_on(&self, turn: Turn) -> &Frame {
        &self.frames[self.frames.partition_point(|frame| frame.turn <= turn).saturating_sub(1)]
    }
}

impl History {
    /// For a battle that a person has played, up to the present turn. None if nobody has, if the battle does not
    /// replay, or if the driver calls that off.
    pub fn debrief(&self, driver: &mut dyn Driver) -> Option<Debrief> {
        let mut debriefing = Debriefing::of(self.battle())?;
        debriefing.go_on(driver).then(|| debriefing.finish())?
    }
}

/// A [`History::debrief`] that can be made a little at a time.
pub struct Debriefing {
    end: Battle,
    replay: Battle,
    branch: Branch,
    survey: Survey,
}

impl Debriefing {
    /// None if nobody has played in it.
    pub fn of(end: &Battle) -> Option<Debriefing> {
        let mut survey = Survey::new(end)?;
        let (mut replay, edits) = origin(end)?;
        let branch = Branch::original(&replay, edits).leading_to(end);
        branch.edit(&mut replay, 0);
        survey.note(&replay);
        Some(Debriefing { end: end.clone(), replay, branch, survey })
    }

    /// Replays until the driver calls that off. Says whether it has come to the end.
    pub fn go_on(&mut self, driver: &mut dyn Driver) -> bool {
        let Debriefing { end, replay, branch, survey } = self;
        while replay.turn() < end.turn() && replay.outcome().is_none() {
            if !driver.goes_on(replay.turn(), end.turn()) {
                return false;
            }
            replay.log_events(true);
            branch.repeat_rulings(replay);
            driver.step(replay);
            survey.note(replay);
            branch.edit(replay, branch.edits_before(replay.turn()));
        }
        true
    }

    /// None unless the replay has arrived at the battle.
    pub fn finish(self) -> Option<Debrief> {
        let Debriefing { end, replay, survey, .. } = self;
        (replay.hash() == end.hash()).then(|| Debrief {
            points: verdicts::turning_points(&survey, &end),
            side: survey.side,
            loser: survey.loser,
            roles: survey.roles,
            frames: survey.frames,
        })
    }
}
