//! How a General decides.
//!
//! He makes an `Estimate` of the enemy, works out the operations that are open to him, and minimax scores each, in men.
//! He takes the best, but keeps to the one that he has until another is clearly better. With no enemy on the board
//! there is nothing to search, and he scouts.

use ares_model::{OrderKind, Tile};

use super::{
    conduct::Conduct, operation::work_out, portfolio::Portfolio, scouts::Reconnaissance, standing::Standing,
};
use crate::{
    appraisal::{
        Estimate, Viewpoint, turns_between, turns_over,
        war_game::{self, Board, Move, Outlook},
    },
    ranks::{
        Context,
        choice::{Chooser, Verdict},
        goal::plan_search,
        link::Link,
        officer::{Officer, Plan, map_the_unplaced},
        staff::Staff,
    },
    vocabulary::{Choice, Course, Matter, Method, OperationPhase, Order, Posture, Prospect, Troop},
};

/// His `stickiness` is a share of this share of his men.
const STAKE: f32 = 1.5;
/// The patience of the most timid General, and how much less the boldest has, as shares of his doctrine's.
const TIMID_PATIENCE: f32 = 1.9;
const BOLD_IMPATIENCE: f32 = 1.8;
/// The share of the time that does not count while the enemy is on the move.
const FORBEARANCE: f32 = 0.6;
/// A body within so many times their sight of the one that he went for is the same.
const SAME_BODY: f32 = 1.5;
/// A brigade that searches covers so many times its sight for each of its squads.
const SWEEP: f32 = 1.3;

pub(crate) struct General<'a> {
    pub officer: &'a mut Officer,
    pub link: &'a mut Link,
    pub retreats: &'a mut u32,
    pub chooser: &'a Chooser<'a>,
    pub view: Viewpoint<'a>,
}

impl General<'_> {
    pub fn lead(mut self, cx: &mut Context) {
        let (view, depth) = (self.view, cx.traits().search_depth);
        if !self.officer.duties.is_free() || !cx.briefing.has_enemy {
            self.officer.operation = None;
            return Staff {
                officer: self.officer,
                view: &view,
                spacing: view.doctrine.brigade_spacing,
                cause: None,
            }
            .delegate(self.link, cx);
        }
        map_the_unplaced(self.officer, cx);
        let Officer { troops, groups, census, occupancy, .. } = &*self.officer;
        let estimate = Estimate::new(troops, groups, census, occupancy, &view);
        // He keeps this in mind for when he has lost sight of them.
        if let Some(camp) = estimate.camp() {
            self.officer.groups.correct_the_rumour(camp.tile, cx.turn);
        }
        let (brigades, centre) = (self.officer.at_his_disposal(cx.briefing), self.officer.centre(cx));
        if brigades.is_empty() {
            self.officer.operation = None;
            self.officer.plan =
                Some(Plan::new(Course::Hold, "leave it to his Colonels", centre, None, cx.turn));
            return;
        }
        let operation = self.officer.operation.clone();
        let standing = Standing {
            brigades: &brigades,
            centre,
            estimate: &estimate,
            gap: estimate.gap(&brigades),
            operation: operation.as_deref(),
            since: self.officer.plan.as_ref().map_or(cx.turn, |plan| plan.since),
            impatience: self.impatience(&estimate, centre),
            has_scouts: self.officer.scouts.men() > 0,
            has_withdrawn_enough: *self.retreats >= view.doctrine.most_withdrawals,
            view: &view,
        };
        self.decide(&standing, depth, cx);
        if depth > 0 {
            Reconnaissance { officer: self.officer, estimate: &estimate, view: &view }.direct(cx);
        }
    }

    /// The share of his patience that is spent. It runs from when the enemy would be here, had he set out at once.
    fn impatience(&mut self, estimate: &Estimate, centre: Tile) -> f32 {
        let view = &self.view;
        if self.officer.waiting_since.is_none()
            && let Some(enemy) = estimate.nearest(centre)
        {
            let march = turns_between(centre, enemy.tile(), estimate.kit.travelling_speed(), view)
                - turns_over(view.kit.near_sight(), estimate.kit.speed);
            self.officer.waiting_since =
                Some(view.turn + if estimate.kit.speed > 0.0 { march as u32 } else { 0 });
        }
        // While he waits for an enemy who is on the move, his patience lasts longer.
        let is_expectant = matches!(estimate.posture, Posture::Coming | Posture::Moving)
            && self.officer.operation.as_ref().is_some_and(|it| it.phase == OperationPhase::Defence);
        let decided =
            self.officer.plan.as_ref().and_then(|plan| plan.cause).map_or(view.turn, |cause| cause.turn());
        if let Some(since) =
            self.officer.waiting_since.as_mut().filter(|since| is_expectant && **since < view.turn)
        {
            *since = *since + (FORBEARANCE * view.turn.since(decided) as f32) as u32;
        }
        self.officer.waited(view.turn) as f32
            / (view.doctrine.patience as f32 * (TIMID_PATIENCE - BOLD_IMPATIENCE * view.aggressiveness))
    }

    fn decide(&mut self, standing: &Standing, depth: u32, cx: &mut Context) {
        let (estimate, holds_ground) = (standing.estimate, self.view.holds_ground());
        let board = Board::new(standing.brigades, estimate, cx.briefing.grid());
        let has_enemy = if depth == 0 {
            self.officer.groups.there().any(|it| it.men > 0)
        } else {
            estimate.placed().next().is_some()
        };
        let portfolio = (depth > 0 && !estimate.bodies.is_empty()).then(|| standing.portfolio(&board, depth));
        let portfolio = portfolio.filter(|it| has_enemy || standing.awaits_scouts() && it.openings.may_hold);
        let (depth, moves) = match &portfolio {
            Some(portfolio) if has_enemy || !holds_ground => {
                war_game::score_moves(&portfolio.game, &portfolio.start, depth)
            }
            _ if holds_ground => (0, vec![(Move::Seize, 0.0)]),
            _ if has_enemy => (0, vec![(Move::Advance, 0.0)]),
            _ => return self.scout(cx),
        };
        let approaches = portfolio.as_ref().map_or(&[][..], |portfolio| &portfolio.approaches);
        let mut options: Vec<Choice> =
            moves.iter().map(|&(plan, score)| Choice::new(standing.name(plan, approaches), score)).collect();
        let present =
            moves.iter().position(|&(plan, _)| self.is_present_plan(plan, standing, portfolio.as_ref()));
        // A plan keeps its name though the enemy shifts, or the army comes round to that side of him.
        if let Some((present, plan)) = present.zip(self.officer.plan.as_ref()) {
            options[present].name = plan.name.clone();
        }
        let chosen =
            self.chooser.choose(Matter::Battle, &options, self.favourite(&options, present, standing), cx);
        let (plan, kept) = (moves[chosen].0, present == Some(chosen));
        let operation = work_out(plan, kept, standing, portfolio.as_ref());

        let explain = || {
            let prospect = |&(first, _): &(Move, f32)| match portfolio.as_ref().filter(|_| depth > 0) {
                Some(it) => war_game::prospect(first, depth, &it.start, &it.game, |plan| {
                    standing.name(plan, approaches)
                }),
                None => Prospect::new(first.course(), Vec::new()),
            };
            let mut prospects: Vec<Prospect> = moves.iter().map(prospect).collect();
            for (prospect, option) in prospects.iter_mut().zip(&options) {
                prospect.line.iter_mut().take(1).for_each(|first| first.name = option.name.clone());
            }
            let method = Method::Search {
                depth,
                friends: board.friends(),
                enemies: estimate.men(),
                rumoured: estimate.rumoured,
                unplaced: estimate.unplaced,
                is_out_of_patience: portfolio
                    .as_ref()
                    .is_some_and(|it| !it.openings.may_hold && !holds_ground),
                line: prospects[chosen].line.iter().map(|ply| ply.name.clone()).collect(),
                pieces: war_game::counters(
                    &board.position(false, standing.view),
                    standing.view.briefing.grid(),
                ),
                posture: estimate.posture,
                expects_attack: portfolio.as_ref().is_some_and(|it| it.openings.outlook == Outlook::Comes),
                operation: Some(Box::new(operation.clone())),
                awaited: standing.awaited(&operation, kept).map(|brigade| brigade.leader).collect(),
                scouts: self.officer.scouts.men(),
                closed: portfolio.as_ref().map_or_else(Vec::new, |it| it.closed.clone()),
            };
            (method, prospects)
        };
        let verdict = Verdict { options: &options, chosen, kept, grounds: self.officer.grounds() };
        let causes = self.officer.groups.there().filter_map(|group| group.cause);
        let decision = verdict.record(causes, explain, cx);

        *self.retreats += u32::from(plan == Move::PullBack);
        let staff = Staff {
            officer: self.officer,
            view: &self.view,
            spacing: self.view.doctrine.brigade_spacing,
            cause: Some(decision),
        };
        Conduct { staff, standing, operation: &operation, is_new: !kept, searches: portfolio.is_some() }
            .carry_out(plan, cx);
        let since = if kept { standing.since } else { cx.turn };
        let goal = if plan.course() == Course::Attack { operation.target } else { operation.place };
        self.officer.plan =
            Some(Plan::new(plan.course(), options[chosen].name.clone(), goal, Some(decision), since));
        self.officer.operation = Some(Box::new(operation));
    }

    fn is_present_plan(&self, plan: Move, standing: &Standing, portfolio: Option<&Portfolio>) -> bool {
        let (Some(operation), Some(present)) = (standing.operation, &self.officer.plan) else { return false };
        let same = SAME_BODY * self.view.kit.near_sight();
        let is_same_body = |body| {
            standing.estimate.placed().nth(body).is_some_and(|it| it.tile.is_within(same, operation.target))
        };
        match plan {
            Move::Assemble(number) => number == 0 && portfolio.is_some_and(|it| it.is_assembling),
            Move::Concentrate(body) => present.name.starts_with("concentrate") && is_same_body(body),
            _ => present.name == standing.name(plan, &[]),
        }
    }

    fn favourite(&self, options: &[Choice], present: Option<usize>, standing: &Standing) -> usize {
        let (best, view) = (Choice::best(options), &self.view);
        let margin = view.doctrine.stickiness * self.officer.troops.men() as f32 * STAKE;
        present
            .filter(|&present| {
                standing.is_fresh()
                    || standing.in_phase(OperationPhase::Lure).is_some()
                    || options[present].score + margin >= options[best].score
            })
            .unwrap_or(best)
    }

    /// Sends each brigade that has nothing to do to look somewhere else.
    fn scout(&mut self, cx: &mut Context) {
        const SCOUT: &str = "scout";
        let is_new = self.officer.plan.as_ref().is_none_or(|plan| plan.name != SCOUT);
        let is_spare = |brigade: &&Troop| {
            brigade.ordered.is_none_or(|sent| sent.kind != OrderKind::Attack && is_new)
                || brigade.is_done(cx.briefing.worst_lag)
        };
        for brigade in
            self.officer.at_his_disposal(cx.briefing).iter().filter(is_spare).copied().collect::<Vec<_>>()
        {
            let from = self.view.reachable(brigade.tile);
            if let Some((order, decision)) = plan_search(self.officer, from, self.chooser, &self.view, cx) {
                self.officer.plan =
                    Some(Plan::new(Course::March, SCOUT, order.tile, Some(decision), cx.turn));
                let frontage =
                    Some(SWEEP * self.view.kit.near_sight() * (brigade.officers.max(2) - 1) as f32)
                        .filter(|_| cx.traits().search_depth > 0);
                let mut staff =
                    Staff { officer: self.officer, view: &self.view, spacing: 0.0, cause: Some(decision) };
                staff.order(&brigade, Order { frontage, ..order }, cx);
            }
        }
        self.officer.operation = None;
    }
}
