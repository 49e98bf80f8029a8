//! A standing firefight as a Markov decision process, solved by value iteration.
//!
//! A *state* is the strength left on each side, in equal *steps*. The next event is a step lost by one side or the
//! other, in proportion to the other's firepower, as in Lanchester's square law. In each state the officer's *action*
//! is to fight on, or to break off if that has more *value* to him. A win is worth 1 and a defeat 0.
//!
//! Strength only falls, so one sweep from the ends backward makes every value exact. The same sweep gives the chance of
//! winning under that policy. The tests hold the plain recursion, which is the one to read first.

/// More steps would make him surer than the things he cannot know allow.
const MOST_STEPS: usize = 24;
/// A man takes several hits, so even one against one is more than a single step.
const STEPS_PER_MAN: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Firepower {
    pub men: f32,
    /// The men that one of them kills in a turn.
    pub kills: f32,
}

pub(super) struct Firefight {
    pub friends: Firepower,
    pub enemies: Firepower,
}

/// Fights that are solved side by side, which the processor does in the time of one (SIMD).
const LANES: usize = 4;

/// A firefight in whole steps.
#[derive(Clone, Copy, Debug)]
struct Chain {
    own_steps: usize,
    enemy_steps: usize,
    /// The steps that one step of each side takes from the other in a turn.
    dealt: f32,
    taken: f32,
    /// The value of breaking off at full strength.
    breaking_off: f32,
}

impl Firefight {
    /// The mean chance of winning over the enemy's firepower being so many times what it is taken for.
    /// `breaking_off` is the value of that.
    pub fn win_chance(&self, firepowers: [f32; 3], breaking_off: f32) -> f32 {
        let chain = self.chain(breaking_off);
        match (chain.dealt > 0.0, chain.taken > 0.0) {
            (true, true) => {
                let chances = chain.solve(std::array::from_fn(|lane| firepowers[lane.min(2)]));
                chances[..firepowers.len()].iter().sum::<f32>() / firepowers.len() as f32
            }
            (true, false) => 1.0,
            (false, true) => 0.0,
            (false, false) => 0.5,
        }
    }

    fn chain(&self, breaking_off: f32) -> Chain {
        let steps = |side: &Firepower| ((side.men * STEPS_PER_MAN) as usize).clamp(2, MOST_STEPS);
        let (own_steps, enemy_steps) = (steps(&self.friends), steps(&self.enemies));
        let own_step = self.friends.men / own_steps as f32;
        let enemy_step = self.enemies.men / enemy_steps as f32;
        let dealt = self.friends.kills * own_step / enemy_step;
        let taken = self.enemies.kills * enemy_step / own_step;
        Chain { own_steps, enemy_steps, dealt, taken, breaking_off }
    }
}

impl Chain {
    /// He has less to save as his men fall. The first state is the option being weighed, so there he fights.
    #[inline]
    fn value_of_breaking_off(&self, own: usize, enemy: usize) -> f32 {
        let is_first = own == self.own_steps && enemy == self.enemy_steps;
        if is_first { 0.0 } else { self.breaking_off * own as f32 / self.own_steps as f32 }
    }

    /// The chance that the next step lost is the enemy's.
    #[inline]
    fn chance_of_gain(&self, own: usize, enemy: usize, firepower: f32) -> f32 {
        let dealt = own as f32 * self.dealt;
        dealt / (dealt + enemy as f32 * (self.taken * firepower))
    }

    /// The chance of winning from the first state, against each firepower.
    fn solve(&self, firepowers: [f32; LANES]) -> [f32; LANES] {
        // For each number of enemy steps, with one own step fewer than now.
        let mut values = [[0.0; LANES]; MOST_STEPS + 1];
        let mut chances = values;
        for own in 1..self.own_steps + 1 {
            let (mut value, mut chance) = ([1.0; LANES], [1.0; LANES]);
            for enemy in 1..self.enemy_steps + 1 {
                let leaving = self.value_of_breaking_off(own, enemy);
                let gain = firepowers.map(|firepower| self.chance_of_gain(own, enemy, firepower));
                let expect = |better: [f32; LANES], worse: [f32; LANES]| -> [f32; LANES] {
                    std::array::from_fn(|lane| gain[lane] * better[lane] + (1.0 - gain[lane]) * worse[lane])
                };
                let fighting = expect(value, values[enemy]);
                let winning = expect(chance, chances[enemy]);
                value = fighting.map(|fighting| if leaving > fighting { leaving } else { fighting });
                chance =
                    std::array::from_fn(|lane| if leaving > fighting[lane] { 0.0 } else { winning[lane] });
                values[enemy] = value;
                chances[enemy] = chance;
            }
        }
        chances[self.enemy_steps]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// The value of a state and its chance of winning, straight from the Bellman equation.
    fn plain_value(chain: &Chain, own: usize, enemy: usize, firepower: f32) -> (f32, f32) {
        if own == 0 {
            return (0.0, 0.0);
        }
        if enemy == 0 {
            return (1.0, 1.0);
        }
        let gain = chain.chance_of_gain(own, enemy, firepower);
        let better = plain_value(chain, own, enemy - 1, firepower);
        let worse = plain_value(chain, own - 1, enemy, firepower);
        let fighting = gain * better.0 + (1.0 - gain) * worse.0;
        let leaving = chain.value_of_breaking_off(own, enemy);
        if leaving > fighting { (leaving, 0.0) } else { (fighting, gain * better.1 + (1.0 - gain) * worse.1) }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 200, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn the_sweep_in_lanes_equals_the_plain_recursion(
            own_steps in 2_usize..9,
            enemy_steps in 2_usize..9,
            taken in 0.2_f32..5.0,
            breaking_off in 0.0_f32..0.6,
        ) {
            let chain = Chain { own_steps, enemy_steps, dealt: 1.0, taken, breaking_off };
            let firepowers = [0.5, 0.9, 1.0, 3.0];
            let plain = firepowers.map(|firepower| plain_value(&chain, own_steps, enemy_steps, firepower).1);
            prop_assert_eq!(chain.solve(firepowers), plain);
        }
    }

    fn chance(men: (f32, f32), kills: (f32, f32), breaking_off: f32) -> f32 {
        let (friends, enemies) =
            (Firepower { men: men.0, kills: kills.0 }, Firepower { men: men.1, kills: kills.1 });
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
