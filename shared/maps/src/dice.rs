//! Chance and noise that a seed fixes on every machine.

use std::ops::RangeInclusive;

use fastnoise_lite::{FastNoiseLite, FractalType};

/// The SplitMix64 generator.
pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(seed)
    }

    fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn within(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + (self.roll() % (range.end() - range.start() + 1).max(1) as u64) as i32
    }

    pub fn chance(&mut self, share: f32) -> bool {
        ((self.roll() >> 40) as f32) < share * (1 << 24) as f32
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[(self.roll() % choices.len() as u64) as usize]
    }

    /// Smooth noise whose largest features are about `wavelength` tiles apart.
    pub fn noise(&mut self, wavelength: f32, octaves: i32) -> Noise {
        let mut noise = FastNoiseLite::with_seed((self.roll() >> 40) as i32);
        noise.set_frequency(Some(1.0 / wavelength));
        noise.set_fractal_type(Some(FractalType::FBm));
        noise.set_fractal_octaves(Some(octaves));
        noise.set_fractal_gain(Some(0.42));
        Noise { noise, origin: (self.within(0..=999), self.within(0..=999)) }
    }
}

pub struct Noise {
    noise: FastNoiseLite,
    /// Noise is 0 at its own origin for every seed, so the map lies elsewhere.
    origin: (i32, i32),
}

impl Noise {
    /// From −1 to 1.
    pub fn at(&self, x: i32, y: i32) -> f32 {
        self.noise.get_noise_2d((x + self.origin.0) as f32, (y + self.origin.1) as f32)
    }
}
