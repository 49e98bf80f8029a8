//! What a top officer does when nobody tells him: he pursues his army's goal, and searches when he knows nothing.

use ares_model::{Goal, OrderKind, Rank, Tile, Turn};
use ares_rules::Lot;
use serde::{Deserialize, Serialize};

use super::{Duty, Officer, Source};
use crate::{
    Choice, Course, EventId, Grounds, Group, Method, Motive, Order, Prospect, briefing::Briefing,
    context::Context, decision::Verdict, general::Cell,
};

/// What a top officer goes by when he searches.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Search {
    /// When his troops last had a look at each cell of the grid; empty until he first has to search.
    looked: Vec<Turn>,
    /// A little beyond where the enemy was last seen, and when that was.
    trail: Option<Tile>,
    trail_from: Turn,
}

impl Search {
    pub fn is_sound(&self, briefing: &Briefing) -> bool {
        self.looked.is_empty() || self.looked.len() == briefing.grid().cells().count()
    }

    pub fn note(&mut self, tiles: impl Iterator<Item = Tile>, cx: &Context) {
        if !self.looked.is_empty() {
            let (grid, near) = (cx.briefing.grid(), cx.traits().sight / 2.0);
            for tile in tiles {
                let seen = grid.cells().filter(|&cell| grid.anchor(cell).is_within(near, tile));
                seen.chain([grid.cell(tile)]).for_each(|cell| self.looked[cell.index()] = cx.turn);
            }
        }
    }

    /// An enemy who drops out of sight has most likely gone away from those who saw him.
    pub fn follow(&mut self, enemy: &Group, from: Tile, cx: &Context) {
        self.trail = Some(cx.map.ground().clamp(enemy.tile().toward(from, -cx.traits().sight)));
        self.trail_from = enemy.seen;
    }

    /// Places to look from `from`, the most promising first: on the enemy's trail, long unseen, toward the middle,
    /// and not too far.
    fn prospects(&mut self, from: Tile, cx: &Context) -> Vec<(Choice, Tile)> {
        /// After this long the enemy could be anywhere again.
        const MEMORY: f32 = 3000.0;
        /// Even then a place counts less than one never seen, or the corners would never have their turn.
        const SEEN_LONG_AGO: f32 = 0.5;
        let (grid, ground, sight) = (cx.briefing.grid(), cx.map.ground(), cx.traits().sight.max(1.0));
        self.looked.resize(grid.cells().count(), Turn(0));
        let middle = Tile::new(ground.width() / 2, ground.height() / 2);
        let across = Tile::default().distance(middle).max(1.0);
        let faded = |turn: Turn| (cx.turn.since(turn) as f32 / MEMORY).min(1.0);
        let prospect = |cell: Cell| {
            let chance =
                |draw| cx.profile.luck.with(cell.index() as u64).with(draw).fraction(Lot::Search, cx.turn);
            let tile = [grid.spot(cell, chance(0), chance(1)), grid.anchor(cell)]
                .into_iter()
                .find(|&tile| cx.map.connects(from, tile))?;
            let looked = self.looked[cell.index()];
            let unseen = if looked == Turn(0) { 1.0 } else { SEEN_LONG_AGO * faded(looked) };
            let scent = self.trail.map_or(0.0, |trail| {
                2.0 * (1.0 - faded(self.trail_from)) * (1.0 - trail.distance(tile) / (5.0 * sight)).max(0.0)
            });
            // Ground that is in view already tells him nothing new.
            let fresh = (tile.distance(from) / (1.5 * sight)).min(1.0);
            let score = (unseen + scent * (0.5 + 0.5 * unseen)) * fresh
                - 0.25 * tile.distance(middle) / across
                - 0.4 * tile.distance(from) / across
                + 0.1 * chance(2);
            Some((Choice::new(format!("scout {}", grid.name(cell)), score), tile))
        };
        let mut prospects: Vec<_> = grid.cells().filter_map(prospect).collect();
        prospects.sort_by(|a, b| b.0.score.total_cmp(&a.0.score));
        prospects
    }

    /// Decides where to send a party from `from`: the best prospect, and on from there so that it is not left idle.
    /// Each place counts as searched from now, so that two parties do not go to it.
    pub fn plan_round(
        &mut self,
        from: Tile,
        appointment: Option<EventId>,
        cx: &mut Context,
    ) -> Option<(Order, EventId)> {
        const WEIGHED: usize = 4;
        let (options, tiles): (Vec<_>, Vec<_>) = self.prospects(from, cx).into_iter().take(WEIGHED).unzip();
        let first = tiles.first().copied().filter(|&tile| tile != from)?;
        self.note([first].into_iter(), cx);
        let second = self.prospects(first, cx).first().map_or(first, |&(_, tile)| tile);
        self.note([second].into_iter(), cx);
        let grounds = Grounds { appointment, ..Grounds::default() };
        let decision =
            cx.record_decision(Verdict { options: &options, chosen: 0, kept: false, grounds }, [], |_| {
                let prospect = |&tile: &Tile| Prospect::new(Course::March, vec![vec![from, tile]]);
                (Method::Scouting, tiles.iter().map(prospect).collect())
            });
        Some((Order::new(OrderKind::Attack, second).by_way_of(vec![first]), decision))
    }
}

/// The order to defend every objective, if there is one.
pub(crate) fn hold_objectives(cx: &Context) -> Option<Order> {
    let places: Vec<Tile> = cx.briefing.objectives.iter().map(|objective| objective.tile).collect();
    (!places.is_empty()).then(|| Order::garrison(&places))
}

impl Officer {
    /// The enemy that his army's goal points at.
    pub fn quarry(&self, from: Tile, cx: &Context) -> Option<&Group> {
        let rank = |group: &Group| group.squad.map_or(Rank::Grunt, |squad| cx.briefing.profile(squad).rank);
        let hunts_officers = cx.army().goal == Goal::KillGeneral;
        self.groups.there().min_by_key(|group| {
            let is_small_fry = hunts_officers && rank(group) < Rank::General;
            (is_small_fry, group.tile().distance_squared(from))
        })
    }

    /// Sets himself an order, unless somebody has given him one.
    pub(super) fn pursue_goal(&mut self, cx: &mut Context) {
        /// A quarry that has moved less than this is still where he is going.
        const SAME_PLACE: f32 = 10.0;
        if !self.duties.is_free() {
            return;
        }
        let centre = self.centre(cx);
        let own = self.duties.own.as_ref();
        let is_kept = |kind, tile: Tile| {
            own.is_some_and(|duty| duty.order.kind == kind && duty.order.tile.is_within(SAME_PLACE, tile))
        };
        let (order, cause) =
            if let Some(order) = hold_objectives(cx).filter(|_| cx.army().goal == Goal::HoldGround) {
                if own.is_some() {
                    return;
                }
                let cause = cx.record_undertaking(Motive::Objectives, &order, None);
                (order, cause)
            } else if let Some(quarry) = self.quarry(centre, cx) {
                if is_kept(OrderKind::Attack, quarry.tile()) {
                    return;
                }
                let motive = if quarry.squad.is_some() { Motive::Enemy } else { Motive::Intel };
                let order = Order::new(OrderKind::Attack, quarry.tile());
                let cause = cx.record_undertaking(motive, &order, quarry.cause);
                (order, cause)
            } else {
                let can_move = self
                    .troops
                    .living()
                    .map(|troop| troop.leader)
                    .chain([cx.me])
                    .any(|unit| cx.briefing.profile(unit).traits.speed > 0.0);
                if own.is_some_and(|duty| !duty.is_done) || !can_move {
                    return;
                }
                let Some(round) = self.search.plan_round(cx.tile(), self.appointment, cx) else { return };
                round
            };
        self.duties.own = Some(Duty::new(Source::Own, order, Some(cause)));
    }
}
