//! Through whose beliefs the user looks, and at what.

use ares_model::UnitId;

use crate::inquiry::Question;

/// All that decides what the window is told of a battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outlook {
    /// The battle is shown as he believes it to be; with nobody, as it is.
    pub believer: Option<UnitId>,
    pub selected: Option<UnitId>,
    pub layers: Layers,
    /// How many officers' orders and routes are wanted, evenly spread, beside those of the men in question.
    pub most_orders: usize,
    pub question: Question,
    /// In a game, all else is ignored until the battle is over.
    pub game: Option<Playing>,
    /// Whose belief is shown beside the truth.
    pub beside: Option<UnitId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playing {
    pub wants_advice: bool,
    pub pauses_at_alerts: bool,
}

impl Outlook {
    /// One man's belief, and nothing else.
    pub fn of_belief(believer: UnitId) -> Outlook {
        Outlook { believer: Some(believer), ..Outlook::default() }
    }

    /// The man whose sight and sampled positions are drawn. A believer knows only his own.
    pub fn subject(&self) -> Option<UnitId> {
        self.believer.or(self.selected)
    }

    /// Whether what goes on in a unit's head may be shown.
    pub fn may_read(&self, unit: UnitId) -> bool {
        self.believer.is_none_or(|believer| believer == unit)
    }
}

/// What is sketched over the battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layers {
    pub sight: bool,
    pub positions: bool,
    pub messages: bool,
    /// The one way for the truth to enter a belief.
    pub ties: bool,
}

impl Layers {
    /// What a belief is first shown with.
    pub const OF_A_BELIEF: Layers = Layers { sight: true, positions: false, messages: true, ties: false };
}
