//! Somebody doing something: what a breakpoint waits for, and what a list of events is filtered by.

use ares_command::{Course, Event, Happening};
use ares_model::{OrderKind, Scenario, Side, UnitId};
use ares_rules::Temper;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Who {
    Anyone,
    Side(Side),
    Unit(UnitId),
}

macro_rules! deeds {
    ($($deed:ident: $phrase:literal,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Deed { $($deed,)+ }

        impl Deed {
            pub const ALL: &[Deed] = &[$(Deed::$deed),+];

            /// As it follows a name.
            pub fn phrase(self) -> &'static str {
                [$($phrase),+][self as usize]
            }
        }
    };
}

deeds! {
    Anything: "does anything",
    Decides: "decides",
    ChangesPlan: "changes plan",
    Retreats: "retreats",
    Sights: "sights an enemy",
    Reports: "reports",
    Hears: "hears of an enemy",
    Orders: "gives an order",
    Receives: "gets an order",
    Fails: "fails an order",
    Fires: "fires",
    LosesNerve: "loses his nerve",
    Misses: "loses a comrade",
    Dies: "is killed",
    IsPromoted: "is promoted",
    IsPinned: "is pinned down",
    CallsFire: "calls for shells or smoke",
    Finds: "learns of mines, shells or a gap",
    RunsOut: "runs out of rounds",
    MovesTheMission: "moves the mission on",
    Surrenders: "gives himself up",
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub who: Who,
    pub deed: Deed,
}

impl Pattern {
    pub fn matches(self, event: &Event, scenario: &Scenario) -> bool {
        // A man who is sent back retreats too, though the decision is another's.
        if let (Who::Unit(unit), Deed::Retreats) = (self.who, self.deed)
            && matches!(event.what, Happening::Ordered { to, order: OrderKind::Retreat, .. } if to == unit)
        {
            return true;
        }
        self.deed.is(&event.what)
            && match self.who {
                Who::Anyone => true,
                Who::Side(side) => scenario.unit(event.unit).side == side,
                Who::Unit(unit) => event.unit == unit,
            }
    }
}

impl Deed {
    fn is(self, what: &Happening) -> bool {
        match (self, what) {
            (Deed::ChangesPlan, Happening::Decided { reasoning, .. }) => !reasoning.kept,
            (Deed::Retreats, _) => is_retreat(what),
            (Deed::LosesNerve, Happening::Felt { temper, .. }) => *temper != Temper::Steady,
            (Deed::Anything, _)
            | (Deed::Decides, Happening::Decided { .. })
            | (Deed::Sights, Happening::Sighted { .. })
            | (Deed::Reports, Happening::Reported { .. })
            | (Deed::Hears, Happening::Informed { .. })
            | (Deed::Orders, Happening::Ordered { .. })
            | (Deed::Receives, Happening::Received { .. } | Happening::Instructed { .. })
            | (Deed::Fails, Happening::Failed { .. })
            | (Deed::Fires, Happening::Fired { .. } | Happening::FiredOn { .. })
            | (Deed::IsPinned, Happening::Pinned)
            | (Deed::CallsFire, Happening::CalledFire { .. })
            | (Deed::Finds, Happening::Found { .. })
            | (Deed::RunsOut, Happening::RanOut { .. })
            | (Deed::Misses, Happening::Missed { .. })
            | (Deed::Surrenders, Happening::Surrendered { .. })
            | (
                Deed::MovesTheMission,
                Happening::Taken { .. }
                | Happening::Opened { .. }
                | Happening::Triggered { .. }
                | Happening::Said { .. }
                | Happening::Scored { .. }
                | Happening::Set { .. }
                | Happening::Arrived { .. },
            )
            | (Deed::Dies, Happening::Killed { .. })
            | (Deed::IsPromoted, Happening::Promoted { .. }) => true,
            _ => false,
        }
    }
}

/// The kind of thing that a decision was for.
pub(crate) fn course_of(what: &Happening) -> Option<Course> {
    let Happening::Decided { chosen, options, reasoning, .. } = what else { return None };
    Some(reasoning.prospects.get(options.iter().position(|option| option.name == *chosen)?)?.course)
}

pub(crate) fn is_retreat(what: &Happening) -> bool {
    course_of(what) == Some(Course::Retreat)
}
