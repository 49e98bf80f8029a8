//! Shots, bursts and fires, as heard from the camera.

mod clips;
mod mixer;
#[cfg_attr(target_os = "linux", path = "speaker/linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "speaker/others.rs")]
mod speaker;

use ares_model::Turn;
use glam::Vec2;

use super::{
    ear::{Ear, Levels},
    moment::Moment,
};
use speaker::Speaker;

/// Silent until it is switched on.
#[derive(Default)]
pub struct Sound {
    speaker: Option<Speaker>,
    /// Whether the battle has been set going yet.
    is_awake: bool,
    /// The last turn whose shots have been dealt with.
    heard: Turn,
}

impl Sound {
    /// Without a device, all stays silent.
    pub fn switch_on(&mut self) {
        self.speaker = Speaker::open();
    }

    /// While no battle is shown.
    pub fn hush(&mut self) {
        let mixer = self.speaker.as_ref().and_then(|speaker| speaker.mixer()?.lock().ok());
        mixer.into_iter().for_each(|mut mixer| mixer.muted = true);
    }

    /// Plays the shots and bursts since the last frame, and while time `passes` the engines and the `fires`.
    pub fn follow(&mut self, moment: &Moment, fires: &[Vec2], passes: bool, ear: Ear, muted: bool) {
        let heard = std::mem::replace(&mut self.heard, moment.turn);
        if (passes || moment.turn == heard + 1) && !std::mem::replace(&mut self.is_awake, true) {
            self.speaker.iter().for_each(Speaker::wake);
        }
        let Some(mixer) = self.speaker.as_ref().and_then(Speaker::mixer) else { return };
        let din = moment.din_after(heard).map(|(din, place)| (din, ear.hears(place))).collect();
        let drone = |places: &mut dyn Iterator<Item = Vec2>| {
            Levels::together(places.filter(|_| passes).map(|place| ear.hears(place).short_ranged()))
        };
        let (fires, engines) = (drone(&mut fires.iter().copied()), drone(&mut moment.engines()));
        if let Ok(mut mixer) = mixer.lock() {
            (mixer.muted, mixer.fires, mixer.engines) = (muted, fires, engines);
            mixer.play(din);
        }
    }
}
