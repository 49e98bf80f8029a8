//! The sounds themselves, made from noise.

use std::f32::consts::TAU;

use crate::window::ear::Din;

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

/// A sound at its own loudness, a rifle's peak being 1. Each seed gives another take of it.
pub fn of(din: Din, seed: u32) -> Vec<f32> {
    let mut noise = Noise(seed.wrapping_mul(0x9e37_79b9));
    let pitch = 1.0 + 0.25 * noise.draw();
    let (loudness, samples) = match din {
        Din::Rifle => (1.0, shot(noise, pitch, 1.0)),
        Din::Carbine => (0.7, shot(noise, pitch * 1.7, 0.55)),
        Din::MachineGun => (1.0, rattle(&shot(noise, pitch * 0.85, 0.5))),
        Din::SniperRifle => (1.35, shot(noise, pitch * 0.7, 2.4)),
        Din::Launcher => (1.1, rocket(noise, pitch)),
        Din::Throw => (0.15, hiss(noise, 900.0 * pitch, 0.25)),
        Din::Mortar => (1.0, cough(noise, pitch)),
        Din::Cannon => (1.8, shot(noise, pitch * 0.35, 3.0)),
        Din::Bang => (1.5, explosion(noise, pitch * 1.5, 1.0)),
        Din::Boom => (2.0, explosion(noise, pitch, 1.9)),
        Din::Smoke => (0.25, hiss(noise, 6000.0, 1.4)),
    };
    samples.into_iter().map(|sample| sample * loudness).collect()
}

/// A crack, a blast, a thump and an echo that dies away. Its pitch and its length are beside a rifle's.
fn shot(mut noise: Noise, pitch: f32, length: f32) -> Vec<f32> {
    let seconds = 0.6 * length;
    let (mut blast, mut echo) = (low_pass(1400.0 * pitch), low_pass(380.0 * pitch));
    record(seconds, |time| {
        let (hiss, dying) = (noise.draw(), |seconds: f32| (-time / seconds / length).exp());
        0.6 * hiss * dying(0.004)
            + 2.0 * blast(hiss) * dying(0.028)
            + 0.5 * (TAU * 95.0 * pitch * time).sin() * dying(0.035)
            + 0.7 * echo(hiss) * dying(0.2) * (1.0 - time / seconds)
    })
}

/// One round several times over, which fills the time until a machine gun's next shot.
fn rattle(round: &[f32]) -> Vec<f32> {
    const ROUNDS: usize = 4;
    const APART: f32 = 0.075;
    record(round.len() as f32 / RATE + ROUNDS as f32 * APART, |time| {
        let since = (0..ROUNDS).map(|number| time - number as f32 * APART).filter(|&since| since >= 0.0);
        since.filter_map(|since| round.get((since * RATE) as usize)).sum()
    })
}

/// A thud, and a roar that flies off.
fn rocket(mut noise: Noise, pitch: f32) -> Vec<f32> {
    const SECONDS: f32 = 0.8;
    let (mut thud, mut near, mut far) =
        (low_pass(500.0 * pitch), low_pass(3200.0 * pitch), low_pass(700.0 * pitch));
    record(SECONDS, |time| {
        let (hiss, left) = (noise.draw(), 1.0 - time / SECONDS);
        let roar = near(hiss) * left * left + 1.5 * far(hiss) * (1.0 - left);
        4.0 * thud(hiss) * (-time / 0.03).exp() + roar * (time / 0.05).min(1.0) * left
    })
}

/// The hollow note of a tube, which falls as the bomb leaves it.
fn cough(mut noise: Noise, pitch: f32) -> Vec<f32> {
    const SECONDS: f32 = 0.5;
    let (mut puff, mut phase) = (low_pass(600.0), 0.0);
    record(SECONDS, |time| {
        let dying = |seconds: f32| (-time / seconds).exp();
        phase += TAU * pitch * (120.0 + 170.0 * dying(0.035)) / RATE;
        (phase.sin() * dying(0.09) + 2.0 * puff(noise.draw()) * dying(0.03)) * (1.0 - time / SECONDS)
    })
}

/// A crack, a deep blow, a rumble, and earth that patters down.
fn explosion(mut noise: Noise, pitch: f32, seconds: f32) -> Vec<f32> {
    let (mut crack, mut rumble, mut patter) = (low_pass(1500.0 * pitch), low_pass(130.0 * pitch), 0.0);
    record(seconds, |time| {
        let (hiss, dying) = (noise.draw(), |share: f32| (-time / seconds / share).exp());
        patter = if noise.draw().abs() < 40.0 / RATE { 0.06 } else { patter * 0.995 };
        let sound = 1.6 * crack(hiss) * dying(0.03)
            + 0.5 * (TAU * 48.0 * pitch * time).sin() * dying(0.07)
            + 5.0 * rumble(hiss) * dying(0.3)
            + patter * hiss;
        sound * (1.0 - time / seconds)
    })
}

/// A rush of air that swells and dies, with nothing above a pitch in hertz.
fn hiss(mut noise: Noise, pitch: f32, seconds: f32) -> Vec<f32> {
    let mut air = low_pass(pitch);
    record(seconds, |time| air(noise.draw()) * (time / 0.06).min(1.0) * (1.0 - time / seconds).powi(2))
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

/// The beat of a diesel under the clatter of tracks, to be played round and round.
pub fn engine() -> Vec<f32> {
    let (mut noise, mut exhaust, mut clatter) = (Noise(11), low_pass(160.0), low_pass(2400.0));
    record(2.0, |time| {
        let (hiss, pulse) = (noise.draw(), |hertz: f32| (1.0 - (time * hertz).fract()).powi(4));
        0.3 * (TAU * 36.0 * time).sin()
            + 5.0 * exhaust(hiss) * (0.3 + pulse(18.0))
            + 0.25 * clatter(hiss) * pulse(11.0)
    })
}
