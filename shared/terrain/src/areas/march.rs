//! Marches: planned on the crossings, and worked out on the tiles a piece at a time.

use ares_model::Tile;
use serde::{Deserialize, Serialize};

use super::{
    Areas, Effort,
    blocks::{Rect, SIDE},
    leg::{self, Care},
    plan::Planner,
};
use crate::{Cost, NoToll, Route, Toll};

/// A goal within so many steps is searched for on the tiles alone, which is exact.
const NEAR: i32 = 40;
/// A leg is so many hops from crossing to crossing. It need pass only the last, and so finds a better way than they.
const HOPS_IN_A_LEG: usize = 2;
const LEGS_IN_A_PIECE: usize = 3;
/// A straight line may cost one part in so many more than the turns that it cuts.
const STRAIGHTER: u64 = 200;
/// The going is fair if it costs at most one part in so many more than open ground.
const FAIR_GOING: u64 = 5;
/// [`March::forget_far`] keeps so many marks.
const MARKS_KEPT: usize = 64;

const _: () = assert!((HOPS_IN_A_LEG as i32 + 4) * SIDE <= 2 * leg::REACH, "a leg fits in its search");

/// The part of a march that has yet to be worked out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct March {
    at: Tile,
    goal: Tile,
    /// The ends of its next legs, the nearest last. It is planned when there are none.
    marks: Vec<Tile>,
}

impl March {
    /// [`Areas::next_piece`] plans it.
    pub fn new(from: Tile, to: Tile) -> March {
        March { at: from, goal: to, marks: Vec::new() }
    }

    /// One that keeps close to these tiles of a route. None if there are none.
    pub fn along(tiles: &[Tile]) -> Option<March> {
        let marks = tiles[1.min(tiles.len())..].iter().rev().step_by(2 * SIDE as usize).copied().collect();
        Some(March { at: *tiles.first()?, goal: *tiles.last()?, marks })
    }

    pub fn goal(&self) -> Tile {
        self.goal
    }

    pub fn is_over(&self) -> bool {
        self.at == self.goal
    }

    /// Where it has got to, the places that it is planned to pass, and its goal.
    pub fn outline(&self) -> impl DoubleEndedIterator<Item = Tile> {
        let marks = self.marks.iter().rev().copied().filter(|&mark| mark != self.goal);
        [self.at].into_iter().chain(marks).chain([self.goal])
    }

    /// Keeps the plan for the next 1,500 tiles or so. The rest is planned again when it comes to that.
    pub fn forget_far(&mut self) {
        self.marks.drain(..self.marks.len().saturating_sub(MARKS_KEPT));
        self.marks.shrink_to_fit();
    }
}

impl Areas {
    /// The whole route of a march. None if there is no way.
    ///
    /// It is the cheapest for a short one, and otherwise costs a few per cent more than that.
    pub fn route(&self, from: Tile, to: Tile, toll: &impl Toll) -> Option<Route> {
        self.work_out(March::new(from, to), toll)
    }

    /// A route for a manoeuvre, of which an officer tries many. A short one is straight where the going is fair, and
    /// takes no trouble to find a road. None if there is no way.
    pub fn rough_route(&self, from: Tile, to: Tile) -> Option<Route> {
        let tariff = &*self.tariff;
        if self.is_on_the_map(from) && self.is_on_the_map(to) && from.steps_to(to) <= NEAR {
            let open = tariff.in_the_open(from, to, tariff.footing(to).lift - tariff.footing(from).lift);
            if tariff.straight_within(from, to, open + open / FAIR_GOING, &NoToll).is_some() {
                return Some(Route::through(vec![from, to]));
            }
            if let Some(turns) = leg::turns(from, to, Care::Hasty, tariff, &NoToll) {
                return Some(Route::through(tariff.straighten(&turns, |cost| cost, &NoToll)));
            }
        }
        self.route(from, to, &NoToll)
    }

    /// About what a march costs, by its plan alone. None if there is no way.
    pub fn estimate(&self, from: Tile, to: Tile, toll: &impl Toll) -> Option<Cost> {
        if !self.is_on_the_map(from) || !self.is_on_the_map(to) {
            return None;
        }
        let work_out = || Some(self.cost_of(self.plan(from, to, toll, Effort::INFINITY)?.1, from, to));
        let Rect { first, last } = self.graph.lattice.whole();
        if toll.is_free(first, last) { self.shared.estimates.get([from, to], work_out) } else { work_out() }
    }

    /// That of a walk of this effort between two tiles.
    pub(super) fn cost_of(&self, effort: Effort, from: Tile, to: Tile) -> Cost {
        let rise = self.tariff.footing(to).lift - self.tariff.footing(from).lift;
        Cost((effort + rise as Effort / 2.0) as u32)
    }

    pub(super) fn work_out(&self, mut march: March, toll: &impl Toll) -> Option<Route> {
        let mut corners = vec![march.at];
        while !march.is_over() {
            corners.extend(self.advance(&mut march, toll)?);
        }
        self.is_on_the_map(march.goal).then(|| Route::through(corners))
    }

    /// The next 80 tiles or so of a march, or all of it if that is one straight line. None if it is over, or there
    /// is no way. Where the ground has been [mended](Areas::mend) across its plan, it is planned again.
    pub fn next_piece(&self, march: &mut March, toll: &impl Toll) -> Option<Route> {
        if march.is_over() { None } else { self.advance(march, toll).map(Route::through) }
    }

    /// Gives the corners of the next piece.
    fn advance(&self, march: &mut March, toll: &impl Toll) -> Option<Vec<Tile>> {
        let (from, to) = (march.at, march.goal);
        if !self.is_on_the_map(from) || !self.is_on_the_map(to) {
            return None;
        }
        if let Some(corners) = self.follow(march, toll) {
            return Some(corners);
        }
        if let Some(corners) = self.with_no_plan(from, to, toll) {
            *march = March::new(to, to);
            return Some(corners);
        }
        *march = self.plan(from, to, toll, Effort::INFINITY)?.0;
        self.follow(march, toll)
    }

    fn with_no_plan(&self, from: Tile, to: Tile, toll: &impl Toll) -> Option<Vec<Tile>> {
        let tariff = &*self.tariff;
        let least = tariff.at_least(from, to, tariff.footing(to).lift - tariff.footing(from).lift);
        if tariff.straight_within(from, to, least, toll).is_some() {
            return Some(vec![from, to]);
        }
        let turns =
            (from.steps_to(to) <= NEAR).then(|| leg::turns(from, to, Care::Exact, tariff, toll))??;
        Some(tariff.straighten(&turns, |cost| cost, toll))
    }

    /// With its effort, if that is below a limit.
    pub(super) fn plan(
        &self,
        from: Tile,
        to: Tile,
        toll: &impl Toll,
        limit: Effort,
    ) -> Option<(March, Effort)> {
        let planner = Planner { graph: &self.graph, landmarks: &self.landmarks, tariff: &self.tariff, toll };
        let (stops, effort) = planner.plan(from, to, limit)?;
        // Legs of much the same length, since a short one has no room to find a better way.
        let legs = stops.len().div_ceil(HOPS_IN_A_LEG);
        let marks = (1..=legs).rev().map(|leg| stops[leg * stops.len() / legs - 1]).collect();
        Some((March { at: from, goal: to, marks }, effort))
    }

    fn leg(&self, from: Tile, to: Tile, toll: &impl Toll) -> Option<leg::Turns> {
        let work_out = || leg::turns(from, to, Care::WithinTheRim, &self.tariff, toll).map(Into::into);
        let Rect { first, last } = Rect::at(from).grown(2 * leg::REACH + 1);
        if toll.is_free(first, last) { self.shared.legs.get([from, to], work_out) } else { work_out() }
    }

    /// Works out the next legs. None if there are none, or the first cannot be walked.
    fn follow(&self, march: &mut March, toll: &impl Toll) -> Option<Vec<Tile>> {
        let mut turns = vec![(march.at, 0)];
        let mut legs = 0;
        while legs < LEGS_IN_A_PIECE
            && !march.is_over()
            && let Some(mark) = march.marks.pop().filter(|&mark| self.is_on_the_map(mark))
        {
            let Some(leg) = self.leg(march.at, mark, toll) else {
                march.marks.clear();
                break;
            };
            let before = turns[turns.len() - 1].1;
            turns.extend(leg[1..].iter().map(|&(tile, cost)| (tile, before + cost)));
            legs += usize::from(mark != march.at);
            march.at = mark;
        }
        (legs > 0).then(|| self.tariff.straighten(&turns, |cost| cost + cost / STRAIGHTER, toll))
    }
}
