//! The one seam for choosing. Every decision of every officer passes through [`Chooser::choose`].
//!
//! Beliefs and scored options go in, and the choice comes out. The officer makes it himself unless a game has put a
//! [`Decider`] in his place. What a decider rules is recorded, so that the battle can be fought again without it.

use std::sync::Arc;

use ares_model::{Tile, Turn, UnitId};

use super::{Context, Mind};
use crate::vocabulary::{Choice, EventId, Grounds, Happening, Matter, Method, Prospect, Reasoning, Ruling};

/// All that an officer has before him when he decides. It holds nothing that he does not know.
#[non_exhaustive]
pub struct Deliberation<'a> {
    pub turn: Turn,
    pub officer: UnitId,
    pub tile: Tile,
    pub matter: Matter,
    /// His beliefs, his order and the plan that he has now.
    pub mind: &'a Mind,
    /// At least one.
    pub options: &'a [Choice],
    /// The option that he would choose by himself.
    pub favourite: usize,
}

/// Decides for one rank of one army. See [`Command::set_decider`](crate::Command::set_decider).
pub trait Decider: Send + Sync {
    /// The place of the chosen option. Past the end, the officer's favourite stands.
    fn decide(&self, deliberation: &Deliberation) -> usize;

    /// Whether it is to be asked about such decisions. The others are left to the officer.
    fn decides(&self, matter: Matter) -> bool {
        matches!(matter, Matter::Fight | Matter::Battle)
    }
}

/// Who decides in place of each rank of one army.
pub(crate) type Deciders = [Option<Arc<dyn Decider>>; 4];

/// What stands above an army's officers on one turn.
#[derive(Clone, Copy)]
pub(crate) enum Outside<'a> {
    Deciders(&'a Deciders),
    /// The turn has been fought before, and these were the rulings, in the order of the officers' ids.
    Record(&'a [Ruling]),
}

/// Whoever has the last word on one officer's decisions.
pub(super) enum Chooser<'a> {
    Himself,
    /// It sees a copy of the mind as the officer began to think, for he himself is busy changing it.
    Decider(&'a dyn Decider, Box<Mind>),
    Record(&'a [Ruling]),
}

impl<'a> Chooser<'a> {
    pub fn new(mind: &Mind, outside: Outside<'a>) -> Chooser<'a> {
        match outside {
            Outside::Record(rulings) => Chooser::Record(rulings),
            Outside::Deciders(deciders) => match &deciders[mind.rank as usize] {
                Some(decider) => Chooser::Decider(&**decider, Box::new(mind.clone())),
                None => Chooser::Himself,
            },
        }
    }

    /// The place of the option that stands.
    pub fn choose(&self, matter: Matter, options: &[Choice], favourite: usize, cx: &mut Context) -> usize {
        let (turn, officer, decision) = (cx.turn, cx.me, cx.decisions);
        cx.decisions += 1;
        let chosen = match self {
            Chooser::Decider(decider, mind) if decider.decides(matter) => decider.decide(&Deliberation {
                turn,
                officer,
                tile: cx.tile(),
                matter,
                mind,
                options,
                favourite,
            }),
            Chooser::Record(rulings) => rulings
                .binary_search_by_key(&(officer, decision), |ruling| (ruling.officer, ruling.decision))
                .map_or(favourite, |found| rulings[found].option as usize),
            _ => favourite,
        };
        if chosen == favourite || chosen >= options.len() {
            return favourite;
        }
        cx.note_ruling(Ruling { turn, officer, decision, option: chosen as u32 });
        chosen
    }
}

/// A choice that has been made.
#[derive(Clone, Copy)]
pub(super) struct Verdict<'a> {
    pub options: &'a [Choice],
    pub chosen: usize,
    /// Whether that is the plan that he had.
    pub kept: bool,
    pub grounds: Grounds,
}

impl Verdict<'_> {
    /// `explain` is called only while events are logged.
    pub fn record(
        self,
        word_of_the_enemy: impl IntoIterator<Item = EventId>,
        explain: impl FnOnce() -> (Method, Vec<Prospect>),
        cx: &mut Context,
    ) -> EventId {
        let Verdict { options, chosen, kept, grounds } = self;
        cx.record(grounds.events().chain(word_of_the_enemy), || {
            let (method, prospects) = explain();
            Happening::Decided {
                chosen: options[chosen].name.clone(),
                options: options.to_vec(),
                reasoning: Box::new(Reasoning { method, kept, grounds, prospects }),
            }
        })
    }
}
