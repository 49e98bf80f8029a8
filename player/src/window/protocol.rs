//! What the window and the battle's thread say to each other.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicUsize},
    },
};

use ares_command::{Instruction, Order, Steering};
use ares_model::{Setting, Turn, UnitId};
use ares_trace::{Link, Pattern, Sentence};

use super::{
    dossier::Dossier,
    moment::Moment,
    outlook::Outlook,
    play::{Gear, Post, Report},
    speed::Speed,
};
use crate::inquiry::Findings;

pub enum Request {
    /// None pauses.
    Run(Option<Speed>),
    Step,
    StepBack,
    GoTo(Turn, Outlook),
    /// Gives up a replay.
    Stop,
    /// Takes up that of a finished game again.
    Debrief,
    Look(Outlook),
    Break(Vec<Pattern>),
    /// Into this folder.
    Dump(PathBuf),
    /// None hands him back.
    Command(UnitId, Option<Order>),
    Instruct(UnitId, Instruction),
    /// It holds from the next turn that is fought. None lets go.
    Steer(Option<(UnitId, Steering)>),
    /// As a dump, into this folder.
    Save(PathBuf),
    Set(Setting),
    Switch(usize),
}

/// All that the window shows of one turn.
pub struct Picture {
    pub moment: Moment,
    pub dossier: Option<Box<Dossier>>,
    pub findings: Findings,
    /// In a game, for a man who is steered, and beside the truth.
    pub post: Option<Post>,
    pub gear: Option<Gear>,
    pub beside: Option<Moment>,
    /// The officers who take their orders from the user, each with the latest.
    pub commanded: BTreeMap<UnitId, Order>,
}

pub enum News {
    Picture(Box<Picture>),
    Word(Word),
}

/// What the user should be told.
pub enum Word {
    /// Or what went wrong.
    Notice(Result<String, String>),
    /// The battle has paused for this event.
    Break(Link, Sentence),
    /// A game has paused for this.
    Alert(String),
    Debrief(Box<Report>),
    Saved(Turn),
    /// Why a setting was not made.
    Refusal(String),
}

/// What both threads look at without waiting for each other.
#[derive(Default)]
pub struct Signals {
    /// Whether the window has yet to take the last picture. Until it has, a running battle makes no other.
    pub is_unseen: AtomicBool,
    /// Requests that have yet to be read. A replay gives way to them.
    pub waiting: AtomicUsize,
    /// Where a long replay is, and where it is going.
    pub progress: Mutex<Option<[Turn; 2]>>,
}
