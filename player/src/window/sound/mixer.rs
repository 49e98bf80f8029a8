//! Adds shots, bursts and fires up to a stream of stereo samples.

use super::clips::{self, Noise, RATE};
use crate::window::ear::{Din, Levels};

const SHOT_VOLUME: f32 = 0.7;
const FIRE_VOLUME: f32 = 0.4;
const ENGINE_VOLUME: f32 = 0.3;
/// The mean of the samples between one shot and the next. Any closer, and they would run together.
const SHOT_SPACING: f32 = 0.055 * RATE;
const BURST_SPACING: f32 = 0.14 * RATE;
/// Of each sound, so that no two in a row need be alike.
const TAKES: usize = 4;
/// A shot that would have to wait longer for its turn is left out.
const LONGEST_WAIT: usize = (0.1 * RATE) as usize;
/// The share of the way to a new level that is gone in each sample, so that no change clicks.
const GLIDE: f32 = 100.0 / RATE;

struct Voice {
    clip: usize,
    /// By the mixer's clock.
    start: usize,
    levels: Levels,
}

pub struct Mixer {
    pub muted: bool,
    /// All the fires together.
    pub fires: Levels,
    /// Likewise the vehicles that are on the move.
    pub engines: Levels,
    /// By din, and then by take.
    clips: Vec<Vec<f32>>,
    /// By din.
    peaks: Vec<f32>,
    fire: Vec<f32>,
    engine: Vec<f32>,
    voices: Vec<Voice>,
    /// Samples mixed so far.
    clock: usize,
    /// For small arms, and for the rest.
    next_starts: [usize; 2],
    volume: f32,
    fire_levels: [f32; 2],
    engine_levels: [f32; 2],
    luck: Noise,
}

impl Mixer {
    pub fn new() -> Mixer {
        let takes = |din| (1..=TAKES as u32).map(move |seed| clips::of(din, seed));
        let clips: Vec<Vec<f32>> = Din::ALL.into_iter().flat_map(takes).collect();
        let peak = |clip: &Vec<f32>| clip.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        Mixer {
            muted: false,
            fires: Levels::default(),
            engines: Levels::default(),
            engine: clips::engine(),
            engine_levels: [0.0; 2],
            peaks: clips.iter().step_by(TAKES).map(peak).collect(),
            clips,
            fire: clips::fire(),
            voices: Vec::new(),
            clock: 0,
            next_starts: [0; 2],
            volume: 0.0,
            fire_levels: [0.0; 2],
            luck: Noise(1),
        }
    }

    /// Plays as many of these as can be told apart, the loudest first. Small arms cannot crowd out the rest.
    pub fn play(&mut self, all: Vec<(Din, Levels)>) {
        let (small_arms, others) = all.into_iter().partition(|(din, _)| din.is_small_arms());
        self.queue(0, SHOT_SPACING, small_arms);
        self.queue(1, BURST_SPACING, others);
    }

    fn queue(&mut self, line: usize, spacing: f32, mut all: Vec<(Din, Levels)>) {
        let mut start = self.next_starts[line].max(self.clock);
        while start - self.clock <= LONGEST_WAIT {
            let power = |at: usize| all[at].1.power() * self.peaks[all[at].0 as usize].powi(2);
            let Some(loudest) = (0..all.len()).max_by(|&a, &b| power(a).total_cmp(&power(b))) else { break };
            let (din, levels) = all.swap_remove(loudest);
            let take = (self.luck.draw().abs() * 1000.0) as usize % TAKES;
            self.voices.push(Voice { clip: din as usize * TAKES + take, start, levels });
            start += (spacing * (1.0 + 0.7 * self.luck.draw())) as usize;
        }
        self.next_starts[line] = start;
    }

    /// Writes the next samples, left and right by turns.
    pub fn mix(&mut self, out: &mut [f32]) {
        for frame in out.chunks_exact_mut(2) {
            self.volume = glide(self.volume, f32::from(!self.muted));
            for (side, sample) in frame.iter_mut().enumerate() {
                self.fire_levels[side] = glide(self.fire_levels[side], self.fires.0[side]);
                let fire = self.fire[self.clock % self.fire.len()] * self.fire_levels[side];
                self.engine_levels[side] = glide(self.engine_levels[side], self.engines.0[side]);
                let engine = self.engine[self.clock % self.engine.len()] * self.engine_levels[side];
                let shots = self.voices.iter().filter_map(|voice| {
                    let played = self.clock.checked_sub(voice.start)?;
                    Some(self.clips[voice.clip].get(played)? * voice.levels.0[side])
                });
                *sample = self.volume
                    * (SHOT_VOLUME * shots.sum::<f32>() + FIRE_VOLUME * fire + ENGINE_VOLUME * engine).tanh();
            }
            self.clock += 1;
        }
        self.voices.retain(|voice| self.clock < voice.start + self.clips[voice.clip].len());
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
        mixer.play(vec![(Din::Rifle, ear.hears(place))]);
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
        mixer.play(vec![(Din::Rifle, EAR.hears(Vec2::ZERO))]);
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
            mixer.play(vec![(Din::Rifle, near); 2000]);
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
        let mut shots = vec![(Din::Rifle, EAR.hears(vec2(200.0, 0.0))); 500];
        shots[250].1 = EAR.hears(vec2(-10.0, 0.0));
        mixer.play(shots);
        let [left, right] = listen(&mut mixer, 0.1);
        assert!(left > 2.0 * right);
    }

    #[test]
    fn every_din_is_a_sound_of_its_own_that_ends_without_a_click() {
        let clips = Din::ALL.map(|din| clips::of(din, 1));
        for (index, clip) in clips.iter().enumerate() {
            assert_eq!(Din::ALL[index] as usize, index);
            assert!(clips[..index].iter().all(|other| other != clip), "{:?}", Din::ALL[index]);
            assert!(clip.iter().all(|sample| sample.is_finite()) && clip[clip.len() - 1].abs() < 0.01);
        }
    }

    #[test]
    fn a_burst_is_heard_through_any_amount_of_rifle_fire() {
        let right_ear = |bursts: usize| {
            let (mut mixer, rifles) = (Mixer::new(), vec![(Din::Rifle, EAR.hears(vec2(-10.0, 0.0))); 500]);
            listen(&mut mixer, 0.05);
            mixer.play(rifles.clone());
            mixer.play([rifles, vec![(Din::Boom, EAR.hears(vec2(15.0, 0.0))); bursts]].concat());
            listen(&mut mixer, 0.3)[1]
        };
        assert!(right_ear(1) > 2.0 * right_ear(0));
    }
}
