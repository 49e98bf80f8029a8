//! What a person can do with the man whom he plays, and what passes between that man and his subordinates.

use ares_model::{Bearing, Ground, OrderKind, Tile, Turn, UnitId};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{Course, Office, Operation, Order, Remark};

/// A person's act. Troops are named by their first leaders, and his own name stands for himself or his own squad.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Instruction {
    /// He plays this man from now on, and whoever succeeds him when he falls.
    TakeOver,
    /// It stands above their written orders. Several troops go side by side, and in an attack get there together.
    Order {
        to: Vec<UnitId>,
        order: Order,
        on_signal: bool,
    },
    /// They go back to their written orders, or use their own judgment.
    Release {
        to: UnitId,
    },
    /// Starts the orders that wait for it.
    Signal,
    Follow(Advice),
    /// This man does only what it says, for as long as his nerve holds.
    Steer(Steering),
    LetGo,
    /// A policy gives the orders of this officer's command from now on, whoever holds it. Any number can be so.
    Delegate,
    /// What the policy has decided. Each order goes out as [`Instruction::Order`] would send it.
    Decide(Decision),
}

/// One move of a policy that stands in an officer's place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Decision {
    pub dispatches: Vec<Dispatch>,
    pub remark: Option<Remark>,
}

/// One order for several troops, who go side by side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Dispatch {
    pub to: Vec<UnitId>,
    pub order: Order,
}

impl Dispatch {
    pub fn new(to: Vec<UnitId>, order: Order) -> Dispatch {
        Dispatch { to, order }
    }
}

/// What the AI would do in an officer's place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Advice {
    /// The option that it would choose. It is empty if the AI would wait and see.
    pub plan: SmolStr,
    pub course: Course,
    /// Only those that the troops do not have already.
    pub orders: Vec<Proposal>,
    /// A General goes on from this when he is next asked.
    pub(crate) operation: Option<Box<Operation>>,
    pub(crate) since: Turn,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Proposal {
    pub to: UnitId,
    pub order: Order,
}

/// The keys that a person holds down for one soldier or vehicle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Steering {
    /// The way that he goes, to the nearest of eight.
    pub step: Option<Bearing>,
    pub face: Option<Bearing>,
    /// He fires at an enemy whom he sees there, or else on the place.
    pub fire_on: Option<Tile>,
    /// Which of his weapons, from 0.
    pub weapon: u8,
}

/// What a subordinate says that he is doing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Account {
    pub task: Option<Errand>,
    /// Whether that is the author's, or he waits to begin one that is.
    pub is_written: bool,
    /// When the last order of the person's that has reached him was sent.
    pub heard: Option<Turn>,
    pub conduct: Conduct,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Errand {
    pub kind: OrderKind,
    pub tile: Tile,
}

/// How he is getting on. Strengths are in men, as he believes them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Conduct {
    Idle,
    AwaitsSignal,
    /// His order's starting time has yet to come.
    Waiting,
    UnderWay,
    Attacking {
        tactic: SmolStr,
    },
    /// He faces an enemy from where he is to be.
    StandingFast,
    /// He is to attack, and thinks the odds too poor.
    HoldingBack {
        friends: u32,
        enemies: u32,
    },
    Retreating {
        friends: u32,
        enemies: u32,
    },
    Done,
    /// There is no way there, or he has nobody for the job.
    Failed,
}

/// The messages of a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Personal {
    /// From the person to his man.
    Instruction(Instruction),
    Order {
        order: Order,
        on_signal: bool,
    },
    Release,
    Go,
    /// Asks for an account, now and at every change.
    Query,
    Account {
        of: Office,
        account: Account,
    },
}

impl Instruction {
    /// Brings its tiles onto the map.
    pub(crate) fn keep_on(&mut self, ground: &Ground) {
        match self {
            Instruction::Order { order, .. } => order.keep_on(ground),
            Instruction::Follow(advice) => advice.orders.iter_mut().for_each(|it| it.order.keep_on(ground)),
            Instruction::Decide(it) => it.dispatches.iter_mut().for_each(|it| it.order.keep_on(ground)),
            Instruction::Steer(steering) => steering.fire_on = steering.fire_on.map(|it| ground.clamp(it)),
            _ => {}
        }
    }
}

impl Errand {
    pub(crate) fn of(order: &Order) -> Errand {
        Errand { kind: order.kind, tile: order.tile }
    }
}
