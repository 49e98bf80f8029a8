//! The sound device on Windows, on a Mac and in a browser.

use std::sync::{Arc, Mutex};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::{clips::RATE, mixer::Mixer};

/// Dropping it closes the device.
pub struct Speaker {
    mixer: Arc<Mutex<Mixer>>,
    stream: cpal::Stream,
}

impl Speaker {
    /// Each of those systems converts the rate and the channels to the device's own.
    pub fn open() -> Option<Speaker> {
        let (device, mixer) =
            (cpal::default_host().default_output_device()?, Arc::new(Mutex::new(Mixer::new())));
        let format = cpal::StreamConfig {
            channels: 2,
            sample_rate: RATE as u32,
            buffer_size: cpal::BufferSize::Default,
        };
        let playing = mixer.clone();
        let mix =
            move |out: &mut [f32], _: &_| playing.lock().into_iter().for_each(|mut mixer| mixer.mix(out));
        Some(Speaker { stream: device.build_output_stream(format, mix, drop, None).ok()?, mixer })
    }

    pub fn mixer(&self) -> Option<&Mutex<Mixer>> {
        Some(&self.mixer)
    }

    /// For when the battle is set going. A browser plays nothing until the user has done something.
    pub fn wake(&self) {
        _ = self.stream.play();
    }
}
