use std::{fmt, ops::Add};

use serde::{Deserialize, Serialize};

/// A moment of the battle. Turn 0 is the state before anything acts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Turn(pub u32);

impl Turn {
    /// How long a turn lasts at normal speed.
    pub const SECONDS: f32 = 0.1;
    /// The turns in a second.
    pub const A_SECOND: u32 = 10;

    /// The battle's time in minutes and seconds, such as `1:35`.
    pub fn clock(self) -> String {
        let seconds = self.0 / Turn::A_SECOND;
        format!("{}:{:02}", seconds / 60, seconds % 60)
    }

    /// Turns gone by since `earlier`; 0 if that is still to come.
    #[inline]
    pub fn since(self, earlier: Turn) -> u32 {
        self.0.saturating_sub(earlier.0)
    }
}

impl Add<u32> for Turn {
    type Output = Turn;

    #[inline]
    fn add(self, turns: u32) -> Turn {
        Turn(self.0.saturating_add(turns))
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
