//! Shots, bursts and fires, as heard from the camera.

mod clips;
mod mixer;
mod speaker;

use std::sync::{
    Arc, Mutex, OnceLock,
    mpsc::{Sender, channel},
};

use ares_model::Turn;
use glam::Vec2;

use super::{
    ear::{Ear, Levels},
    moment::Moment,
};
use mixer::Mixer;

/// Silent until it is switched on.
#[derive(Default)]
pub struct Sound {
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

    /// While no battle is shown.
    pub fn hush(&mut self) {
        self.mixer
            .get()
            .and_then(|mixer| mixer.lock().ok())
            .into_iter()
            .for_each(|mut mixer| mixer.muted = true);
    }

    /// Plays the shots and bursts since the last frame, and while time `passes` the engines and the `fires`.
    pub fn follow(&mut self, moment: &Moment, fires: &[Vec2], passes: bool, ear: Ear, muted: bool) {
        let heard = std::mem::replace(&mut self.heard, moment.turn);
        let Some(mixer) = self.mixer.get() else { return };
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
