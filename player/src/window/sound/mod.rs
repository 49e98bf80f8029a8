//! Shots and fires, as heard from the camera.

mod clips;
mod ear;
mod mixer;
mod speaker;

pub use ear::Ear;

use std::sync::{
    Arc, Mutex, OnceLock,
    mpsc::{Sender, channel},
};

use ares_model::Turn;

use super::fight::Fight;
use ear::Levels;
use mixer::Mixer;

/// Silent until it is switched on.
#[derive(Default)]
pub struct Sound {
    pub muted: bool,
    /// There once a device is playing it.
    mixer: Arc<OnceLock<Arc<Mutex<Mixer>>>>,
    /// Dropping this closes the device.
    power: Option<Sender<()>>,
    /// The last turn whose shots have been dealt with.
    heard: Turn,
}

impl Sound {
    /// Opens the device in the background, since a sound server may be slow to answer. Without one, all stays silent.
    pub fn switch_on(&mut self) {
        let ((power, until_off), playing) = (channel(), self.mixer.clone());
        self.power = Some(power);
        std::thread::spawn(move || {
            let mixer = Arc::new(Mutex::new(Mixer::new()));
            if let Ok(_device) = speaker::play(mixer.clone()) {
                _ = playing.set(mixer);
                _ = until_off.recv();
            }
        });
    }

    /// Plays the shots fired since the last frame. Fires are heard only while time passes, as only then do they flicker.
    pub fn follow(&mut self, fight: &Fight, ear: Ear, time_passes: bool) {
        let heard = std::mem::replace(&mut self.heard, fight.moment.turn);
        let Some(mixer) = self.mixer.get() else { return };
        let shots = fight.moment.shots_after(heard).map(|place| ear.hears(place)).collect();
        let burning = if time_passes { &fight.fires[..] } else { &[] };
        let fires = Levels::together(burning.iter().map(|&place| ear.hears(place).short_ranged()));
        if let Ok(mut mixer) = mixer.lock() {
            (mixer.muted, mixer.fires) = (self.muted, fires);
            mixer.fire_shots(shots);
        }
    }
}
