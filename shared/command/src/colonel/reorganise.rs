//! Mending a brigade whose squads have been shot thin.

use ares_model::OrderKind;

use crate::{
    Choice, Course, Happening, Method, Prospect, Troop,
    context::Context,
    decision::Verdict,
    message::{Address, Message, Office},
    officer::Officer,
};

/// Squads further apart than this cannot pass men between them.
const NEAR: f32 = 16.0;

impl Officer {
    /// Merges the weakest squad into a neighbour if one squad can hold both, and otherwise evens the two out.
    pub(super) fn reorganise(&mut self, cx: &mut Context) {
        let lag = cx.briefing.worst_lag(cx.profile.side);
        // Only a fresh report from a squad that is out of the fight will do, and the author's orders stay with his Captain.
        let is_at_rest = |squad: &&Troop| {
            let is_fresh =
                squad.as_of <= cx.turn && cx.turn.since(squad.as_of) <= cx.rules.report_interval + lag;
            is_fresh
                && !squad.is_fighting
                && squad.leader != cx.me
                && cx.briefing.profile(squad.name).orders.is_empty()
        };
        let resting: Vec<Troop> = self.troops.living().filter(is_at_rest).copied().collect();
        let is_depleted = |squad: &&Troop| {
            squad.men < squad.most_men
                && (squad.men as f32) < cx.doctrine().merge_below * squad.most_men as f32
        };
        let pair = |weak: &Troop| {
            let near = resting.iter().filter(|other| {
                other.name != weak.name
                    && other.men >= weak.men
                    && other.tile.is_within(NEAR, weak.tile)
                    && cx.map.connects(other.tile, weak.tile)
            });
            near.min_by_key(|other| other.men).map(|other| (*weak, *other))
        };
        let Some((weak, other)) =
            resting.iter().filter(is_depleted).filter_map(pair).min_by_key(|(weak, _)| weak.men)
        else {
            return;
        };

        let (total, full) = (weak.men + other.men, weak.most_men.max(other.most_men));
        let merges = total <= full;
        let (from, into, men) =
            if merges { (weak, other, None) } else { (other, weak, Some((other.men - weak.men) / 2)) };
        let strength = |men: u32| men as f32 / full as f32;
        let options = [
            Choice::new(
                if merges { "merge" } else { "even out" },
                strength(if merges { total } else { total / 2 }),
            ),
            Choice::new("leave", strength(weak.men)),
        ];
        let verdict = Verdict { options: &options, chosen: 0, kept: false, grounds: self.grounds() };
        let decision = cx.record_decision(verdict, [], |_| {
            let method = Method::Mending {
                weak: weak.leader,
                weak_men: weak.men,
                other: other.leader,
                other_men: other.men,
            };
            let moved = Prospect::new(Course::March, vec![vec![from.tile, into.tile]]);
            (method, vec![moved, Prospect::new(Course::Hold, Vec::new())])
        });
        let event = cx.record([decision], || Happening::Ordered {
            to: from.leader,
            order: OrderKind::Move,
            tile: into.tile,
        });
        cx.send(
            Address::Unit(from.leader),
            Some(event),
            Message::Transfer { squad: Office(into.name), captain: into.leader, men },
        );

        // He counts on it at once, and heeds no report from either until the men can have changed over.
        let (moved, settled) = (men.unwrap_or(from.men), cx.turn + lag.saturating_mul(4));
        for (squad, men) in [(from, from.men - moved), (into, into.men + moved)] {
            self.troops.learn(Troop { men, as_of: settled, ..squad });
        }
    }
}
