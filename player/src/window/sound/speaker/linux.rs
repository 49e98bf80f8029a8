//! The sound device on Linux, by a library that needs no headers to build.

use std::{
    path::Path,
    sync::{
        Arc, Mutex, OnceLock,
        mpsc::{Sender, channel},
    },
};

use maudio::{
    MaResult,
    audio::sample_rate::SampleRate,
    backend::Backend,
    context::ContextBuilder,
    device::{
        Device,
        device_builder::{DeviceBuilder, DeviceBuilderOps},
    },
};

use super::mixer::Mixer;

/// Dropping it closes the device.
pub struct Speaker {
    mixer: Arc<OnceLock<Arc<Mutex<Mixer>>>>,
    _power: Sender<()>,
}

impl Speaker {
    /// Opens the device in the background, since a sound server may be slow to answer.
    pub fn open() -> Option<Speaker> {
        let ((power, until_off), playing) = (channel(), Arc::<OnceLock<_>>::default());
        let speaker = Speaker { mixer: playing.clone(), _power: power };
        std::thread::spawn(move || {
            let mixer = Arc::new(Mutex::new(Mixer::new()));
            if let Ok(_device) = play(mixer.clone()) {
                _ = playing.set(mixer);
                _ = until_off.recv();
            }
        });
        Some(speaker)
    }

    /// Once a device is playing it.
    pub fn mixer(&self) -> Option<&Mutex<Mixer>> {
        self.mixer.get().map(|mixer| &**mixer)
    }

    pub fn wake(&self) {}
}

/// On the default device, until what is returned is dropped.
fn play(mixer: Arc<Mutex<Mixer>>) -> MaResult<Device<f32>> {
    use Backend::*;
    // Asked for a card that is not there, ALSA fills standard error with complaints.
    let alsa = Path::new("/dev/snd/pcmC0D0p").exists().then_some(Alsa);
    let backends = [Sndio, PulseAudio].into_iter().chain(alsa);
    let context = ContextBuilder::new().preferred_backends(backends).build()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::Sr48000)
        .period_size_millis(25)
        .with_callback(move |_, out| {
            if let Ok(mut mixer) = mixer.lock() {
                mixer.mix(out);
            }
        })?;
    device.device_start()?;
    Ok(device)
}
