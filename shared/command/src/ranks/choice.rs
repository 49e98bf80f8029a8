//! The one seam for choosing. Every decision of every officer passes through [`Chooser::choose`].

use std::sync::Arc;

use ares_model::{Tile, Turn, UnitId};

use super::{Context, Mind};
use crate::vocabulary::{Choice, EventId, Grounds, Happening, Method, Prospect, Reasoning};

/// All that an officer has before him when he decides. It holds nothing that he does not know.
#[non_exhaustive]
pub struct Deliberation<'a> {
    pub turn: Turn,
    pub officer: UnitId,
    pub tile: Tile,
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
}

/// Who decides in place of each rank of one army.
pub(crate) type Deciders = [Option<Arc<dyn Decider>>; 4];

/// Whoever has the last word on one officer's decisions.
pub(super) struct Chooser<'a> {
    /// A decider sees a copy of the mind as the officer began to think, for he himself is busy changing it.
    outside: Option<(&'a dyn Decider, Mind)>,
}

impl<'a> Chooser<'a> {
    pub fn new(mind: &Mind, deciders: &'a Deciders) -> Chooser<'a> {
        Chooser { outside: deciders[mind.rank as usize].as_deref().map(|decider| (decider, mind.clone())) }
    }

    /// The option that stands: the officer's favourite, unless the game decides for his rank.
    pub fn choose(&self, options: &[Choice], favourite: usize, cx: &mut Context) -> usize {
        let Some((decider, mind)) = &self.outside else { return favourite };
        let deliberation =
            Deliberation { turn: cx.turn, officer: cx.me, tile: cx.tile(), mind, options, favourite };
        let chosen = decider.decide(&deliberation);
        if chosen < options.len() { chosen } else { favourite }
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
