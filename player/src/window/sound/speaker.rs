//! The sound device.

use std::{
    path::Path,
    sync::{Arc, Mutex},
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

/// Plays a mixer on the default device, until what is returned is dropped.
pub fn play(mixer: Arc<Mutex<Mixer>>) -> MaResult<Device<f32>> {
    use Backend::*;
    // Asked for a card that is not there, ALSA fills standard error with complaints.
    let alsa = Path::new("/dev/snd/pcmC0D0p").exists().then_some(Alsa);
    let backends = [Wasapi, CoreAudio, Sndio, PulseAudio].into_iter().chain(alsa);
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
