//! Writes down how a fight was weighed.

use super::{
    Routes, Situation, rallying_point,
    weigh::{Candidate, utility},
};
use crate::{Choice, Course, Method, Prospect, context::Context};

/// A weighing that is over.
pub(super) struct Weighed<'a> {
    pub situation: &'a Situation,
    pub options: &'a [Choice],
    pub candidates: &'a [Candidate],
    pub threshold: f32,
    pub retreats: u32,
}

impl Weighed<'_> {
    pub fn explain(&self, cx: &Context) -> (Method, Vec<Prospect>) {
        let Weighed { situation, threshold, retreats, .. } = *self;
        let prospect = |(option, candidate): (&Choice, &Candidate)| {
            let routes = if candidate.course == Course::Retreat {
                let route = Routes::new(cx.map).through(situation.centre, [rallying_point(situation, cx)]);
                vec![route.corners().to_vec()]
            } else {
                candidate.parties.iter().map(|party| party.route.corners().to_vec()).collect()
            };
            let felt_chance = option.win_chance.map(|chance| utility(chance, cx));
            Prospect { felt_chance, ..Prospect::new(candidate.course, routes) }
        };
        let odds = situation.odds(cx);
        let method = Method::Odds {
            aggressiveness: cx.traits().aggressiveness,
            threshold,
            retreats,
            friends: odds.friends,
            allies: situation.allies.iter().map(|ally| ally.men as u32).sum(),
            enemies: odds.enemies,
            rumoured: odds.enemies.saturating_sub(situation.counted),
            enemy_at: odds.tile,
            seen: situation.seen,
        };
        (method, self.options.iter().zip(self.candidates).map(prospect).collect())
    }
}
