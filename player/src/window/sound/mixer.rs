//! Adds shots and fires up to a stream of stereo samples.

use super::clips::{self, Noise, RATE};
use crate::window::ear::Levels;

const SHOT_VOLUME: f32 = 0.7;
const FIRE_VOLUME: f32 = 0.4;
/// The mean of the samples between one shot and the next. Any closer, and they would run together.
const SHOT_SPACING: f32 = 0.055 * RATE;
/// A shot that would have to wait longer for its turn is left out.
const LONGEST_WAIT: usize = (0.1 * RATE) as usize;
/// The share of the way to a new level that is gone in each sample, so that no change clicks.
const GLIDE: f32 = 100.0 / RATE;

struct Voice {
    rifle: usize,
    /// By the mixer's clock.
    start: usize,
    levels: Levels,
}

pub struct Mixer {
    pub muted: bool,
    /// All the fires together.
    pub fires: Levels,
    rifles: Vec<Vec<f32>>,
    fire: Vec<f32>,
    voices: Vec<Voice>,
    /// Samples mixed so far.
    clock: usize,
    next_start: usize,
    volume: f32,
    fire_levels: [f32; 2],
    luck: Noise,
}

impl Mixer {
    pub fn new() -> Mixer {
        Mixer {
            muted: false,
            fires: Levels::default(),
            rifles: (1..=5).map(clips::shot).collect(),
            fire: clips::fire(),
            voices: Vec::new(),
            clock: 0,
            next_start: 0,
            volume: 0.0,
            fire_levels: [0.0; 2],
            luck: Noise(1),
        }
    }

    /// Plays as many of these shots as can be told apart, the loudest first.
    pub fn fire_shots(&mut self, mut shots: Vec<Levels>) {
        self.next_start = self.next_start.max(self.clock);
        while self.next_start - self.clock <= LONGEST_WAIT {
            let loudest = (0..shots.len()).max_by(|&a, &b| shots[a].power().total_cmp(&shots[b].power()));
            let Some(loudest) = loudest else { return };
            let rifle = (self.luck.draw().abs() * 1000.0) as usize % self.rifles.len();
            self.voices.push(Voice { rifle, start: self.next_start, levels: shots.swap_remove(loudest) });
            self.next_start += (SHOT_SPACING * (1.0 + 0.7 * self.luck.draw())) as usize;
        }
    }

    /// Writes the next samples, left and right by turns.
    pub fn mix(&mut self, out: &mut [f32]) {
        for frame in out.chunks_exact_mut(2) {
            self.volume = glide(self.volume, f32::from(!self.muted));
            for (side, sample) in frame.iter_mut().enumerate() {
                self.fire_levels[side] = glide(self.fire_levels[side], self.fires.0[side]);
                let fire = self.fire[self.clock % self.fire.len()] * self.fire_levels[side];
                let shots = self.voices.iter().filter_map(|voice| {
                    let played = self.clock.checked_sub(voice.start)?;
                    Some(self.rifles[voice.rifle].get(played)? * voice.levels.0[side])
                });
                *sample = self.volume * (SHOT_VOLUME * shots.sum::<f32>() + FIRE_VOLUME * fire).tanh();
            }
            self.clock += 1;
        }
        self.voices.retain(|voice| self.clock < voice.start + self.rifles[voice.rifle].len());
    }
}

fn glide(from: f32, to: f32) -> f32 {
    from + (to - from).clamp(-GLIDE, GLIDE)
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use glam::{Vec2, vec2};

    use super::*;
    use crate::window::ear::Ear;

    const EAR: Ear = Ear { place: Vec2::ZERO, yaw: 0.0, reach: 20.0 };

    /// The root mean square of each side over the next so many seconds.
    fn listen(mixer: &mut Mixer, seconds: f32) -> [f32; 2] {
        let mut out = vec![f32::NAN; 2 * (seconds * RATE) as usize];
        mixer.mix(&mut out);
        assert!(out.iter().all(|sample| sample.abs() < 1.0));
        let energy = |side| out.iter().skip(side).step_by(2).map(|sample| sample * sample).sum::<f32>();
        [0, 1].map(|side| (energy(side) / (seconds * RATE)).sqrt())
    }

    fn one_shot(ear: Ear, place: Vec2) -> [f32; 2] {
        let mut mixer = Mixer::new();
        assert_eq!(listen(&mut mixer, 0.05), [0.0; 2]);
        mixer.fire_shots(vec![ear.hears(place)]);
        listen(&mut mixer, 0.1)
    }

    #[test]
    fn a_shot_is_louder_on_its_side_of_the_camera() {
        let (west, north) = (vec2(-15.0, 0.0), vec2(0.0, -15.0));
        for (yaw, on_the_left) in [(0.0, west), (PI / 2.0, north), (PI, -west)] {
            let [left, right] = one_shot(Ear { yaw, ..EAR }, on_the_left);
            assert!(left > 2.0 * right && right > 0.0, "{left} and {right} looking along {yaw}");
        }
        let [left, right] = one_shot(EAR, north);
        assert_eq!(left, right);
    }

    #[test]
    fn a_shot_is_quieter_from_far_off_and_from_high_up() {
        let near = one_shot(EAR, Vec2::ZERO)[0];
        assert!(near > 0.03);
        assert!(one_shot(EAR, vec2(0.0, 80.0))[0] < near / 10.0);
        assert!(one_shot(Ear { reach: 300.0, ..EAR }, Vec2::ZERO)[0] < near / 2.0);
    }

    #[test]
    fn fires_burn_on_until_muted() {
        let mut mixer = Mixer::new();
        mixer.fires = Levels::together([EAR.hears(vec2(15.0, 0.0))].into_iter());
        listen(&mut mixer, 8.0);
        let [left, right] = listen(&mut mixer, 0.5);
        assert!(right > 2.0 * left && left > 0.0);
        mixer.muted = true;
        listen(&mut mixer, 0.02);
        mixer.fire_shots(vec![EAR.hears(Vec2::ZERO)]);
        assert_eq!(listen(&mut mixer, 0.2), [0.0; 2]);
        mixer.muted = false;
        assert!(listen(&mut mixer, 0.2)[1] > 0.0);
    }

    #[test]
    fn a_huge_fast_battle_is_no_roar_and_falls_silent_at_once() {
        let (mut mixer, near) = (Mixer::new(), EAR.hears(Vec2::ZERO));
        mixer.fires = Levels::together(std::iter::repeat_n(near, 1000));
        let mut sum = 0.0;
        for _ in 0..100 {
            mixer.fire_shots(vec![near; 2000]);
            sum += listen(&mut mixer, 0.02)[0];
        }
        assert!(sum / 100.0 < 2.0 * one_shot(EAR, Vec2::ZERO)[0], "{sum}");
        mixer.fires = Levels::default();
        listen(&mut mixer, 0.75);
        assert_eq!(listen(&mut mixer, 0.1), [0.0; 2]);
    }

    #[test]
    fn a_near_shot_is_not_crowded_out_by_far_ones() {
        let mut mixer = Mixer::new();
        listen(&mut mixer, 0.05);
        let mut shots = vec![EAR.hears(vec2(200.0, 0.0)); 500];
        shots[250] = EAR.hears(vec2(-10.0, 0.0));
        mixer.fire_shots(shots);
        let [left, right] = listen(&mut mixer, 0.1);
        assert!(left > 2.0 * right);
    }
}
