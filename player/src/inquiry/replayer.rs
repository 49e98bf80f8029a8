//! Fights a history's turns with the Player's eyes.

use ares_model::Turn;
use ares_sim::Battle;
use ares_trace::Driver;
use ares_view::GpuError;

use crate::vision::Eyes;

pub struct Replayer {
    pub eyes: Eyes,
    failure: Option<GpuError>,
}

impl Replayer {
    pub fn new(eyes: Eyes) -> Replayer {
        Replayer { eyes, failure: None }
    }

    /// Gives the failure of its eyes, if they have failed. Until it is asked, it then fights no further.
    pub fn check(&mut self) -> Result<(), GpuError> {
        self.failure.take().map_or(Ok(()), Err)
    }
}

impl Driver for Replayer {
    fn step(&mut self, battle: &mut Battle) {
        self.failure = self.eyes.step(battle).err();
    }

    fn goes_on(&mut self, _: Turn, _: Turn) -> bool {
        self.failure.is_none()
    }
}
