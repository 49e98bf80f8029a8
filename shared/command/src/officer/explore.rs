//! What a top officer does when nobody tells him: he pursues his army's goal, and searches when he knows nothing.

use ares_model::{Goal, OrderKind, Rank, Tile, Turn};
use ares_rules::Lot;
use serde::Serialize;

use super::{Duty, Officer, Source};
use crate::{Choice, Group, Order, context::Context, general::Cell};

/// When his troops last had a look at each cell of the grid. It is kept by top officers alone.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(transparent)]
pub(crate) struct Search(Vec<Turn>);

impl Search {
    pub fn note(&mut self, tiles: impl Iterator<Item = Tile>, cx: &Context) {
        if !self.0.is_empty() {
            let grid = cx.briefing.grid();
            let near = cx.traits().sight / 2.0;
            for tile in tiles {
                let seen = grid.cells().filter(|&cell| grid.anchor(cell).is_within(near, tile));
                seen.chain([grid.cell(tile)]).for_each(|cell| self.0[cell.index()] = cx.turn);
            }
        }
    }

    /// Places to look from `from`, the most promising first: long unseen, toward the middle, and not too far.
    pub fn prospects(&mut self, from: Tile, cx: &Context) -> Vec<(Choice, Tile)> {
        /// After this long the enemy could be anywhere again.
        const MEMORY: u32 = 3000;
        /// Even then a place counts less than one never seen, or the corners would never have their turn.
        const SEEN_LONG_AGO: f32 = 0.5;
        let (grid, ground) = (cx.briefing.grid(), cx.map.ground());
        self.0.resize(grid.cells().count(), Turn(0));
        let middle = Tile::new(ground.width() / 2, ground.height() / 2);
        let across = Tile::default().distance(middle).max(1.0);
        let prospect = |cell: Cell| {
            let luck = cx.profile.luck.with(cell.index() as u64);
            let tile = grid.spot(
                cell,
                luck.fraction(Lot::Search, cx.turn),
                luck.with(1).fraction(Lot::Search, cx.turn),
            );
            let tile = [tile, grid.anchor(cell)].into_iter().find(|&tile| cx.map.connects(from, tile))?;
            let seen = self.0[cell.index()];
            let unseen = if seen == Turn(0) {
                1.0
            } else {
                SEEN_LONG_AGO * cx.turn.since(seen).min(MEMORY) as f32 / MEMORY as f32
            };
            // Ground that is in view already tells him nothing new.
            let fresh = (tile.distance(from) / (1.5 * cx.traits().sight).max(1.0)).min(1.0);
            let score =
                unseen * fresh - 0.25 * tile.distance(middle) / across - 0.3 * tile.distance(from) / across
                    + 0.15 * luck.with(2).fraction(Lot::Search, cx.turn);
            Some((Choice::new(format!("scout {}", grid.name(cell)), score), tile))
        };
        let mut prospects: Vec<_> = grid.cells().filter_map(prospect).collect();
        prospects.sort_by(|a, b| b.0.score.total_cmp(&a.0.score));
        prospects
    }

    /// Counts a place as searched from the moment that somebody is sent there, so that two do not go.
    pub fn claim(&mut self, tile: Tile, cx: &Context) {
        self.note([tile].into_iter(), cx);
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
                (order, None)
            } else if let Some(quarry) = self.quarry(centre, cx) {
                if is_kept(OrderKind::Attack, quarry.tile()) {
                    return;
                }
                (Order::new(OrderKind::Attack, quarry.tile()), quarry.cause)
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
                let (options, tiles): (Vec<_>, Vec<_>) =
                    self.search.prospects(cx.tile(), cx).into_iter().take(4).unzip();
                let Some(&tile) = tiles.first().filter(|&&tile| tile != cx.tile()) else { return };
                self.search.claim(tile, cx);
                (Order::new(OrderKind::Attack, tile), Some(cx.record_decision(self.appointment, &options, 0)))
            };
        self.duties.own = Some(Duty::new(Source::Own, order, cause));
    }
}
