//! A standing firefight as a Markov decision process.
//!
//! A state is the strength left on each side, in equal steps. The next event is a step lost by one side or the
//! other, in proportion to the other's firepower. In each state the officer fights on, or breaks off if the fight
//! is then worth less to him than that. Working back from the ends gives the best policy and its chance of winning.

/// More steps would make him surer than the things he cannot know allow.
const MOST_STEPS: usize = 24;
/// A man takes several hits, so even one against one is more than a single step.
const STEPS_PER_MAN: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    pub men: f32,
    /// The men that one of them kills in a turn.
    pub kills: f32,
}

pub(super) struct Firefight {
    pub friends: Side,
    pub enemies: Side,
}

/// Fights that are worked out side by side, which the processor does in the time of one.
const LANES: usize = 4;

impl Firefight {
    /// The mean chance of winning over the enemy's firepower being so many times what it is taken for.
    /// `breaking_off` is what that is worth, where a win is 1 and a defeat 0.
    pub fn win_chance(&self, firepowers: [f32; 3], breaking_off: f32) -> f32 {
        let steps = |side: &Side| ((side.men * STEPS_PER_MAN) as usize).clamp(2, MOST_STEPS);
        let (own_steps, enemy_steps) = (steps(&self.friends), steps(&self.enemies));
        let (own_step, enemy_step) =
            (self.friends.men / own_steps as f32, self.enemies.men / enemy_steps as f32);
        // Steps that one step of each side takes from the other in a turn.
        let (dealt, taken) =
            (self.friends.kills * own_step / enemy_step, self.enemies.kills * enemy_step / own_step);
        if dealt <= 0.0 || taken <= 0.0 {
            return if dealt > 0.0 {
                1.0
            } else if taken > 0.0 {
                0.0
            } else {
                0.5
            };
        }
        let taken: [f32; LANES] = std::array::from_fn(|lane| taken * firepowers[lane.min(2)]);

        // For each number of enemy steps, with one own step fewer than now.
        let (mut worths, mut chances) = ([[0.0; LANES]; MOST_STEPS + 1], [[0.0; LANES]; MOST_STEPS + 1]);
        for own in 1..own_steps + 1 {
            // He has less to save as his men fall.
            let (saved, dealt) = (breaking_off * own as f32 / own_steps as f32, own as f32 * dealt);
            let (mut worth, mut chance) = ([1.0; LANES], [1.0; LANES]);
            for enemy in 1..enemy_steps + 1 {
                // The first state is the option being weighed.
                let saved = if (own, enemy) == (own_steps, enemy_steps) { 0.0 } else { saved };
                let gain = taken.map(|taken| dealt / (dealt + enemy as f32 * taken));
                let fight = |better: [f32; LANES], worse: [f32; LANES]| -> [f32; LANES] {
                    std::array::from_fn(|lane| gain[lane] * better[lane] + (1.0 - gain[lane]) * worse[lane])
                };
                let (fighting, winning) = (fight(worth, worths[enemy]), fight(chance, chances[enemy]));
                worth = fighting.map(|fighting| if saved > fighting { saved } else { fighting });
                chance = std::array::from_fn(|lane| if saved > fighting[lane] { 0.0 } else { winning[lane] });
                (worths[enemy], chances[enemy]) = (worth, chance);
            }
        }
        chances[enemy_steps][..firepowers.len()].iter().sum::<f32>() / firepowers.len() as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chance(men: (f32, f32), kills: (f32, f32), breaking_off: f32) -> f32 {
        let (friends, enemies) = (Side { men: men.0, kills: kills.0 }, Side { men: men.1, kills: kills.1 });
        Firefight { friends, enemies }.win_chance([1.0; 3], breaking_off)
    }

    #[test]
    fn equal_sides_have_even_odds() {
        assert!((chance((10.0, 10.0), (0.01, 0.01), 0.0) - 0.5).abs() < 1e-4);
    }

    #[test]
    fn twice_the_men_are_worth_four_times_the_firepower() {
        assert!((chance((40.0, 20.0), (0.01, 0.04), 0.0) - 0.5).abs() < 1e-4);
        assert!(chance((40.0, 20.0), (0.01, 0.02), 0.0) > 0.8);
    }

    #[test]
    fn an_officer_who_would_break_off_wins_less_often() {
        assert!(chance((10.0, 10.0), (0.01, 0.01), 0.4) < chance((10.0, 10.0), (0.01, 0.01), 0.0) - 0.01);
    }
}
