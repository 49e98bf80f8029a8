use std::{fmt, time::Duration};

use ares_model::Turn;

/// How fast the battle runs, as doublings of normal speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Speed(i32);

impl Speed {
    const SLOWEST: Speed = Speed(-3);
    /// As fast as the machine can.
    pub const FASTEST: Speed = Speed(6);

    pub fn slower(self) -> Speed {
        Speed((self.0 - 1).max(Speed::SLOWEST.0))
    }

    pub fn faster(self) -> Speed {
        Speed((self.0 + 1).min(Speed::FASTEST.0))
    }

    pub fn turns_a_second(self) -> f32 {
        2.0_f32.powi(self.0) / Turn::SECONDS
    }

    pub fn between_turns(self) -> Duration {
        Duration::from_secs_f32(if self == Speed::FASTEST { 0.0 } else { self.turns_a_second().recip() })
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            _ if *self == Speed::FASTEST => f.write_str("max"),
            ..0 => write!(f, "1/{}×", 1 << -self.0),
            _ => write!(f, "{}×", 1 << self.0),
        }
    }
}
