//! A General's plan for his whole army, and what he thinks the enemy is doing.

use ares_model::{Bearing, Tile, Turn, UnitId};
use serde::{Deserialize, Serialize};

/// What a General takes the enemy's main body to be doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Posture {
    /// Nobody has it in view.
    Unseen,
    Coming,
    /// It is going somewhere else.
    Moving,
    /// It stands, but has not dug in.
    Halted,
    /// It has dug in.
    Waiting,
}

/// How far an operation has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum OperationPhase {
    /// The brigades take up a line, and wait there.
    Defence,
    /// They hold it, and one of them goes out to the enemy, and falls back when it has drawn his fire.
    Lure,
    /// They march to their posts, out of the enemy's reach.
    Assembly,
    /// Their guns go forward and fight the enemy's, while the rest keep out of range.
    FireFight,
    /// They go in together from those posts.
    Assault,
    /// They attack from wherever they are.
    Advance,
    Withdrawal,
    /// They make for the objectives, and hold them.
    Seizure,
}

/// One plan for a whole army.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Operation {
    pub phase: OperationPhase,
    /// The middle of the line, or of the assembly area.
    pub place: Tile,
    /// Where the enemy is that it is meant for.
    pub target: Tile,
    /// The way that the army faces.
    pub facing: Bearing,
    /// When the attack begins or is expected to, or when the line was ordered.
    pub start: Turn,
    pub assignments: Vec<Assignment>,
    /// The fewest that he has taken the enemy for since it began, and since when.
    pub(crate) enemies: u32,
    pub(crate) gained: Turn,
    /// When he last knew the enemy to be coming.
    pub(crate) alarmed: Option<Turn>,
    /// Whether he has tried a lure in this battle.
    pub(crate) has_lured: bool,
}

/// One brigade's part in an [`Operation`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Assignment {
    /// Its first leader.
    pub brigade: UnitId,
    /// Where it was when it got this part, and the places that it is to pass.
    pub from: Tile,
    pub points: Vec<Tile>,
    pub post: Tile,
    /// The tiles that it is to cover from side to side.
    pub frontage: f32,
    /// Whether it is kept behind the line until it is needed.
    pub is_reserve: bool,
}

impl OperationPhase {
    /// Whether the army is at grips with the enemy by one plan.
    pub(crate) fn is_massed(self) -> bool {
        matches!(self, OperationPhase::FireFight | OperationPhase::Assault)
    }
}

impl Operation {
    /// The brigade that goes out in a lure: the reserve, or else the one that is posted nearest to the enemy.
    pub fn bait(&self) -> Option<&Assignment> {
        let parts = self.assignments.iter().filter(|_| self.phase == OperationPhase::Lure);
        parts.min_by_key(|part| (!part.is_reserve, part.post.distance_squared(self.target)))
    }

    pub(crate) fn assignment(&self, brigade: UnitId) -> Option<&Assignment> {
        self.assignments.iter().find(|assignment| assignment.brigade == brigade)
    }
}

/// Why a General did not consider a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Closure {
    /// He has waited long enough for an enemy who does not come.
    OutOfPatience,
    /// The battle would end before it came to anything.
    OutOfTime,
    /// He has pulled back as often as his doctrine allows.
    WithdrawnEnough,
    /// The fight has begun before his men could dig in.
    InTheOpen,
    /// He does not know well enough where the enemy is.
    EnemyNotFound,
    /// The enemy is on the move or upon him, so there is no time to go round.
    NoTime,
    /// He looks only one move ahead, and so sees no use in a march.
    ShortSighted,
    /// The army is too large to stand in one place.
    TooLarge,
    /// The ground leaves no room to form up.
    NoRoom,
    /// His goal is to hold the objectives, and that would take the army off them.
    Objectives,
    /// The army has formed up already.
    Assembled,
    /// None of his tactics goes round a flank.
    NoTactic,
}
