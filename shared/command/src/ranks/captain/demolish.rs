//! Sending an engineer to blow a bridge from its bank, while the rest stand clear.

use ares_model::{Direction, OrderKind, Tile, UnitId};

use super::deploy::Squad;
use crate::{
    appraisal::position::square,
    appraisal::{Member, Mined, Party, Routes},
    ranks::{Context, Plan},
    vocabulary::{Course, Detail, EventId, FLAT_OUT, Task},
};

/// An order means the nearest bridge within so many steps of its place.
const NEAR: i32 = 4;
/// The rest wait so many tiles short of the engineer's post.
const STANDING_CLEAR: usize = 5;

/// The tiles of the bridge at a place. None if he knows of none that stands there.
pub(super) fn bridge_at(place: Tile, cx: &Context) -> Vec<Tile> {
    let mut around: Vec<Tile> = square(place, NEAR).collect();
    around.sort_by_key(|tile| tile.distance_squared(place));
    around
        .into_iter()
        .map(|tile| cx.country.ground().span(tile))
        .find(|span| !span.is_empty())
        .unwrap_or_default()
}

impl Squad<'_> {
    /// Says whether there is an engineer who can get to it.
    pub fn demolish(&mut self, span: &[Tile], cause: Option<EventId>, cx: &mut Context) -> bool {
        let Some(&engineer) = self.men.iter().rev().find(|man| man.is_engineer()) else {
            return false;
        };
        let beside =
            span.iter().flat_map(|&tile| Direction::ALL.iter().map(move |&way| (tile.step(way), tile)));
        let banks = beside
            .filter(|(bank, _)| span.binary_search(bank).is_err() && cx.map.connects(engineer.tile, *bank));
        let Some((bank, charge)) = banks.min_by_key(|(bank, _)| bank.distance_squared(engineer.tile)) else {
            return false;
        };
        let route = Routes::avoiding(&Mined::new(self.findings.all()), cx.map).through(engineer.tile, [bank]);
        let rest: Vec<Member> = self.men.iter().filter(|man| man.name != engineer.name).copied().collect();
        let mut plan = Plan::new(Course::March, OrderKind::Demolish.word(), charge, cause, cx.turn);
        if !rest.is_empty() {
            let clear =
                cx.map.nearest_reachable(engineer.tile, bank.toward(charge, -(STANDING_CLEAR as f32)));
            let way = Routes::new(cx.map).through(engineer.tile, [clear]);
            plan.parties = vec![Party::of(&rest, way)];
        }
        let watch = Some(self.view.heading(bank, charge));
        Squad { officer: self.officer, soldier: self.soldier, men: &rest, ..*self }.deploy(
            plan,
            OrderKind::Move,
            watch,
            cx,
        );
        self.send_sapper(
            engineer.name,
            Task { route, ..Task::stand(OrderKind::Move, bank, watch) },
            charge,
            cause,
            cx,
        );
        true
    }

    /// He runs to the post of his `task`, and mines the bridge from there.
    pub fn send_sapper(
        &mut self,
        engineer: UnitId,
        task: Task,
        charge: Tile,
        cause: Option<EventId>,
        cx: &mut Context,
    ) {
        let detail = Detail { cut: Some(charge), ..Detail::default() }.if_any();
        self.officer.sapper = Some(engineer);
        self.give(engineer, Task { pace: FLAT_OUT, depart: cx.turn, detail, ..task }, cause, cx);
    }

    /// Whether the engineer whom he sent still lives, and has not stopped with the work undone.
    pub fn is_mining(&self, cx: &Context) -> bool {
        let is_at_it = |man: &Member| {
            let is_stopped = man.name == cx.me
                && self.soldier.task.as_ref().is_none_or(|task| task.detail().cut.is_none());
            Some(man.name) == self.officer.sapper && !is_stopped
        };
        self.men.iter().any(is_at_it)
    }
}
