//! The sounds themselves, made from noise.

use std::f32::consts::TAU;

/// Samples a second.
pub const RATE: f32 = 48_000.0;

/// Repeatable white noise, from -1 to 1.
pub struct Noise(pub u32);

impl Noise {
    pub fn draw(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.0 as i32 as f32 / i32::MAX as f32
    }
}

/// A filter that dulls what is above a pitch, in hertz.
fn low_pass(pitch: f32) -> impl FnMut(f32) -> f32 {
    let (share, mut level) = (1.0 - (-TAU * pitch / RATE).exp(), 0.0);
    move |sample| {
        level += share * (sample - level);
        level
    }
}

/// So many seconds of a sound, with its peak at 1.
fn record(seconds: f32, mut at: impl FnMut(f32) -> f32) -> Vec<f32> {
    let samples: Vec<f32> = (0..(seconds * RATE) as usize).map(|index| at(index as f32 / RATE)).collect();
    let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
    samples.into_iter().map(|sample| sample / peak).collect()
}

/// A crack, a blast, a thump and an echo that dies away. Each seed is another rifle.
pub fn shot(seed: u32) -> Vec<f32> {
    const SECONDS: f32 = 0.6;
    let mut noise = Noise(seed.wrapping_mul(0x9e37_79b9));
    let pitch = 1.0 + 0.25 * noise.draw();
    let (mut blast, mut echo) = (low_pass(1400.0 * pitch), low_pass(380.0 * pitch));
    record(SECONDS, |time| {
        let (hiss, dying) = (noise.draw(), |seconds: f32| (-time / seconds).exp());
        0.6 * hiss * dying(0.004)
            + 2.0 * blast(hiss) * dying(0.028)
            + 0.5 * (TAU * 95.0 * pitch * time).sin() * dying(0.035)
            + 0.7 * echo(hiss) * dying(0.2) * (1.0 - time / SECONDS)
    })
}

/// A low flutter with crackles, to be played round and round.
pub fn fire() -> Vec<f32> {
    const SECONDS: f32 = 7.0;
    let (mut noise, mut flames, mut crackle) = (Noise(7), low_pass(220.0), 0.0);
    record(SECONDS, |time| {
        crackle *= 0.988;
        if noise.draw().abs() < 16.0 / RATE {
            crackle = noise.draw().powi(2);
        }
        let wave = |times: f32| (TAU * times * time / SECONDS).sin();
        flames(noise.draw()) * (1.0 + 0.25 * wave(5.0) + 0.15 * wave(23.0)) + crackle * noise.draw()
    })
}
