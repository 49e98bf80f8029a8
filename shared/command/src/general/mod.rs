//! A General leads an army, by searching ahead on a grid of ten cells by ten.

mod board;
mod explain;
mod grid;
mod position;
mod search;

use ares_model::{Goal, OrderKind, Tile};
use board::Board;
use explain::Searched;
pub(crate) use grid::{Cell, Grid};
use position::Move;

use crate::{
    Choice, Course, EventId, Mind, Order, Plan, Troop,
    context::Context,
    decision::Verdict,
    officer::{Officer, abreast, heading, hold_objectives},
};

/// Between brigades that stand side by side.
const BRIGADE_SPACING: f32 = 18.0;
/// A General who has decided this often to pull back stands and fights.
const MOST_RETREATS: u32 = 6;

impl Mind {
    pub(crate) fn lead_army(&mut self, cx: &mut Context) {
        let Some(officer) = &mut self.officer else { return };
        if !officer.duties.is_free() || cx.briefing.armies.len() < 2 {
            return self.delegate(BRIGADE_SPACING, cx);
        }
        let board = Board::new(officer, cx);
        let holds_ground = cx.army().goal == Goal::HoldGround && !cx.briefing.objectives.is_empty();
        let depth = cx.traits().search_depth;
        let waited = officer.waiting_since.map_or(0, |since| cx.turn.since(since));
        let mut is_out_of_patience = false;
        let (depth, scored) = match depth {
            _ if board.enemy.is_empty() && !holds_ground => return officer.scout(cx),
            _ if holds_ground && (board.enemy.is_empty() || depth == 0) => (0, vec![(Move::Seize, 0.0)]),
            0 => (0, vec![(Move::Advance, 0.0)]),
            _ => {
                let (depth, mut scored) =
                    search::score_moves(&board.game(waited, cx), &board.position(cx), depth);
                is_out_of_patience = !holds_ground && board.overdue(waited, cx) > 1.5;
                let may_pull_back = self.soldier.retreats < MOST_RETREATS;
                scored.retain(|&(plan, _)| {
                    plan.attacks() || !is_out_of_patience && (plan != Move::PullBack || may_pull_back)
                });
                (depth, scored)
            }
        };
        let name = |plan: Move| plan.name(|target| board.cell_of_enemy(target, cx.briefing.grid()));
        let options: Vec<Choice> =
            scored.iter().map(|&(plan, score)| Choice::new(name(plan), score)).collect();

        let best = Choice::best(&options);
        let is_fighting = officer.troops.living().any(|troop| troop.is_fighting);
        // A change of plan costs more in the middle of a fight.
        let margin =
            cx.doctrine().stickiness * officer.troops.men() as f32 * if is_fighting { 0.5 } else { 0.1 };
        let is_current = |option: &Choice| officer.plan.as_ref().is_some_and(|plan| plan.name == option.name);
        let kept = options.iter().position(is_current);
        let chosen = cx.choose(
            self,
            &options,
            kept.filter(|&kept| options[kept].score + margin >= options[best].score).unwrap_or(best),
        );

        let Some(officer) = &mut self.officer else { return };
        let causes = board.enemy.iter().flat_map(|wing| &wing.parts).filter_map(|group| group.cause);
        let verdict =
            Verdict { options: &options, chosen, kept: kept == Some(chosen), grounds: officer.grounds() };
        let searched = Searched { board: &board, scored: &scored, depth, waited, is_out_of_patience };
        let cause = cx.record_decision(verdict, causes, |cx| searched.explain(chosen, cx));
        let plan = scored[chosen].0;
        officer.waiting_since =
            officer.waiting_since.or((!plan.attacks()).then_some(cx.turn)).filter(|_| !is_fighting);
        self.soldier.retreats += u32::from(plan == Move::PullBack);
        let (course, goal) = officer.direct_army(plan, kept != Some(chosen), &board, Some(cause), cx);
        let since = officer.plan.as_ref().filter(|_| kept == Some(chosen)).map_or(cx.turn, |plan| plan.since);
        officer.plan = Some(Plan::new(course, options[chosen].name.clone(), goal, Some(cause), since));
    }
}

impl Officer {
    /// Turns a move into an order for each Colonel. `is_new` says that it is not the one that they are about.
    fn direct_army(
        &mut self,
        plan: Move,
        is_new: bool,
        board: &Board,
        cause: Option<EventId>,
        cx: &mut Context,
    ) -> (Course, Tile) {
        let (mut brigades, centre): (Vec<Troop>, Tile) =
            (self.troops.living().copied().collect(), self.centre(cx));
        let enemy =
            Tile::centre_of(self.groups.there().map(|group| (group.tile(), group.men))).unwrap_or(centre);
        let (facing, lag) = (heading(centre, enemy, cx), cx.briefing.worst_lag(cx.profile.side));
        match plan {
            Move::Advance | Move::Concentrate(_) => {
                let vanguard = cx.doctrine().vanguard as usize;
                if vanguard > 0 && self.groups.there().all(|group| group.squad.is_none()) {
                    brigades.sort_by_key(|brigade| brigade.tile.distance_squared(enemy));
                    brigades.truncate(vanguard);
                }
                let wing =
                    if let Move::Concentrate(target) = plan { Some(&board.enemy[target]) } else { None };
                let places =
                    abreast(&brigades, wing.map_or(enemy, |wing| wing.tile), facing, BRIGADE_SPACING, cx);
                let men = |is_seen: bool| -> u32 {
                    let groups = self.groups.there().filter(|group| group.squad.is_some() == is_seen);
                    groups.map(|group| group.men).sum()
                };
                let most_are_unseen = men(false) > men(true) && wing.is_none();
                for (brigade, abreast) in brigades.iter().zip(places) {
                    let nearest = match wing.filter(|_| !brigade.is_fighting) {
                        Some(wing) => {
                            wing.parts.iter().min_by_key(|group| group.tile().distance_squared(brigade.tile))
                        }
                        None => self.groups.nearest(brigade.tile),
                    };
                    // A rumour is too vague to send everybody to one tile, and the first few who are seen of a host
                    // must not draw his whole front. A General who does not think goes for either.
                    let is_far_aside = |tile: Tile| {
                        !tile.is_within(brigade.tile.distance(abreast), brigade.tile)
                            && !tile.is_within(4.0 * BRIGADE_SPACING, abreast)
                    };
                    let place = nearest
                        .filter(|group| {
                            group.squad.is_some() && !(most_are_unseen && is_far_aside(group.tile()))
                                || cx.traits().search_depth == 0
                        })
                        .map_or(abreast, |group| group.tile());
                    let place = if brigade.is_done(lag)
                        && brigade.ordered.is_some_and(|sent| sent.kind == OrderKind::Attack)
                    {
                        nearest.map_or(place, |group| group.tile())
                    } else {
                        place
                    };
                    self.order(
                        brigade,
                        Order::new(OrderKind::Attack, cx.map.nearest_reachable(cx.tile(), place)),
                        cause,
                        cx,
                    );
                }
                (Course::Attack, wing.map_or(enemy, |wing| wing.tile))
            }
            Move::Gather => {
                self.pass_down(
                    &Order::new(OrderKind::Defend, centre).facing(Some(facing)),
                    is_new,
                    BRIGADE_SPACING,
                    cause,
                    cx,
                );
                (Course::Hold, centre)
            }
            Move::Hold => {
                for brigade in brigades
                    .iter()
                    .filter(|brigade| brigade.ordered.is_none_or(|sent| sent.kind != OrderKind::Defend))
                {
                    let place = cx.map.nearest_reachable(cx.tile(), brigade.tile);
                    self.order(brigade, Order::new(OrderKind::Defend, place).facing(Some(facing)), cause, cx);
                }
                (Course::Hold, centre)
            }
            Move::PullBack => {
                let distance = cx.briefing.grid().cell_size().max(cx.traits().sight);
                for brigade in brigades.iter().filter(|brigade| is_new || brigade.is_done(lag)) {
                    let threat = self.groups.nearest(brigade.tile).map_or(enemy, |group| group.tile());
                    let place = cx.map.nearest_reachable(cx.tile(), brigade.tile.toward(threat, -distance));
                    self.order(
                        brigade,
                        Order::new(OrderKind::Retreat, place).facing(Some(facing)),
                        cause,
                        cx,
                    );
                }
                (Course::Retreat, cx.map.ground().clamp(centre.toward(enemy, -distance)))
            }
            Move::Seize => {
                let order = hold_objectives(cx).unwrap_or(Order::new(OrderKind::Defend, centre));
                self.pass_down(&order, is_new, BRIGADE_SPACING, cause, cx);
                (Course::March, order.tile)
            }
        }
    }

    /// With no word of the enemy, he sends each brigade that has nothing to do to look somewhere else.
    fn scout(&mut self, cx: &mut Context) {
        let lag = cx.briefing.worst_lag(cx.profile.side);
        let is_new = self.plan.as_ref().is_none_or(|plan| plan.name != "scout");
        let is_spare = |brigade: &&Troop| {
            brigade.ordered.is_none_or(|sent| sent.kind != OrderKind::Attack && is_new)
                || brigade.is_done(lag)
        };
        for brigade in self.troops.living().filter(is_spare).copied().collect::<Vec<_>>() {
            let from = cx.map.nearest_reachable(cx.tile(), brigade.tile);
            let Some((order, cause)) = self.search.plan_round(from, self.appointment, cx) else { continue };
            self.plan = Some(Plan::new(Course::March, "scout", order.tile, Some(cause), cx.turn));
            self.order(&brigade, order, Some(cause), cx);
        }
        self.waiting_since = None;
    }
}
