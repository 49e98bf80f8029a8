//! How a General decides.
//!
//! He sets out a `Board` from what he believes, and minimax scores each move that is open to his army, in men. He
//! strikes out the moves for which he has no patience left, and takes the best of the rest, but keeps the one that he
//! has until another is clearly better. With no enemy on the board there is nothing to search, and he scouts.

use ares_model::OrderKind;

use super::orders::Directive;
use crate::{
    appraisal::{
        Viewpoint,
        war_game::{self, Board, Game, Move, Position},
    },
    ranks::{
        Context,
        choice::{Chooser, Verdict},
        goal::plan_search,
        link::Link,
        officer::{Officer, Plan, map_the_unplaced},
        staff::Staff,
    },
    vocabulary::{Choice, Course, EventId, Matter, Method, Prospect, Troop},
};

/// When he has spent this much of his patience, only attacks are left to him.
const OUT_OF_PATIENCE: f32 = 1.5;
/// His `stickiness` is a share of this share of his men. A change of plan costs more in the middle of a fight.
const STAKE_IN_A_FIGHT: f32 = 0.5;
const STAKE_BEFORE_IT: f32 = 0.1;

pub(crate) struct General<'a> {
    pub officer: &'a mut Officer,
    pub link: &'a mut Link,
    pub retreats: &'a mut u32,
    pub chooser: &'a Chooser<'a>,
    pub view: Viewpoint<'a>,
}

/// His moves with their scores.
struct Scores<'a> {
    moves: Vec<(Move, f32)>,
    /// The game that was searched, and to what depth.
    search: Option<(Game<'a>, u32)>,
    is_out_of_patience: bool,
}

impl<'a> General<'a> {
    pub fn lead(mut self, cx: &mut Context) {
        if !self.officer.duties.is_free() || !cx.briefing.has_enemy {
            let spacing = self.view.doctrine.brigade_spacing;
            return Staff { officer: self.officer, view: &self.view, spacing, cause: None }
                .delegate(self.link, cx);
        }
        map_the_unplaced(self.officer, cx);
        let Officer { troops, groups, census, occupancy, .. } = &*self.officer;
        let board = Board::new(troops, groups, census, occupancy, &self.view);
        if board.enemy.is_empty() && !cx.briefing.holds_ground() {
            return self.scout(cx);
        }
        let start = board.position(&self.view);
        let scores = self.score_moves(&board, &start, cx.traits().search_depth);
        let name = |plan: Move| plan.name(|target| board.cell_of_enemy(target, cx.briefing.grid()));
        let options: Vec<Choice> =
            scores.moves.iter().map(|&(plan, score)| Choice::new(name(plan), score)).collect();

        let present = self
            .officer
            .plan
            .as_ref()
            .and_then(|plan| options.iter().position(|option| option.name == plan.name));
        let chosen = self.chooser.choose(Matter::Battle, &options, self.favourite(&options, present), cx);
        let verdict = Verdict {
            options: &options,
            chosen,
            kept: present == Some(chosen),
            grounds: self.officer.grounds(),
        };
        let causes = board.groups().filter_map(|group| group.cause);
        let decision = verdict.record(causes, || self.explain(&board, &start, &scores, chosen), cx);
        self.give_orders(scores.moves[chosen].0, verdict, decision, &board, cx);
    }

    fn staff(&mut self, cause: EventId) -> Staff<'_> {
        Staff {
            officer: self.officer,
            view: &self.view,
            spacing: self.view.doctrine.brigade_spacing,
            cause: Some(cause),
        }
    }

    fn score_moves(&self, board: &Board, start: &Position, depth: u32) -> Scores<'a> {
        let holds_ground = self.view.briefing.holds_ground();
        if depth == 0 || board.enemy.is_empty() {
            let obvious = if holds_ground { Move::Seize } else { Move::Advance };
            return Scores { moves: vec![(obvious, 0.0)], search: None, is_out_of_patience: false };
        }
        let impatience = board.impatience(self.officer.waited(self.view.turn), &self.view);
        let game = board.game(impatience, &self.view);
        let (depth, mut moves) = war_game::score_moves(&game, start, depth);
        let is_out_of_patience = !holds_ground && impatience > OUT_OF_PATIENCE;
        if is_out_of_patience {
            moves.retain(|(plan, _)| plan.attacks());
        }
        if *self.retreats >= self.view.doctrine.most_withdrawals {
            moves.retain(|&(plan, _)| plan != Move::PullBack);
        }
        Scores { moves, search: (depth > 0).then_some((game, depth)), is_out_of_patience }
    }

    fn favourite(&self, options: &[Choice], present: Option<usize>) -> usize {
        let (troops, best) = (&self.officer.troops, Choice::best(options));
        let stake = if troops.are_fighting() { STAKE_IN_A_FIGHT } else { STAKE_BEFORE_IT };
        let margin = self.view.doctrine.stickiness * troops.men() as f32 * stake;
        present.filter(|&present| options[present].score + margin >= options[best].score).unwrap_or(best)
    }

    fn give_orders(
        &mut self,
        plan: Move,
        verdict: Verdict,
        decision: EventId,
        board: &Board,
        cx: &mut Context,
    ) {
        self.officer.note_waiting(!plan.attacks(), self.officer.troops.are_fighting(), cx.turn);
        if plan == Move::PullBack {
            *self.retreats += 1;
        }
        let goal = Directive::new(self.staff(decision), !verdict.kept, cx).carry_out(plan, board, cx);
        let since = match &self.officer.plan {
            Some(plan) if verdict.kept => plan.since,
            _ => cx.turn,
        };
        let name = verdict.options[verdict.chosen].name.clone();
        self.officer.plan = Some(Plan::new(plan.course(), name, goal, Some(decision), since));
    }

    fn explain(
        &self,
        board: &Board,
        start: &Position,
        scores: &Scores,
        chosen: usize,
    ) -> (Method, Vec<Prospect>) {
        let prospect = |&(first, _): &(Move, f32)| match &scores.search {
            Some((game, depth)) => war_game::prospect(first, *depth, start, board, game),
            None => Prospect::new(first.course(), Vec::new()),
        };
        let prospects: Vec<Prospect> = scores.moves.iter().map(prospect).collect();
        let method = Method::Search {
            depth: scores.search.as_ref().map_or(0, |&(_, depth)| depth),
            friends: board.friends(),
            enemies: board.enemies(),
            rumoured: board
                .groups()
                .filter(|group| group.is_rumour() && group.is_there())
                .map(|group| group.men)
                .sum(),
            unplaced: board.groups().filter(|group| !group.is_there()).map(|group| group.men).sum(),
            is_out_of_patience: scores.is_out_of_patience,
            line: prospects[chosen].line.iter().map(|ply| ply.name.clone()).collect(),
            pieces: war_game::counters(start, board, self.view.briefing.grid()),
        };
        (method, prospects)
    }

    /// Sends each brigade that has nothing to do to look somewhere else.
    fn scout(&mut self, cx: &mut Context) {
        const SCOUT: &str = "scout";
        let is_new = self.officer.plan.as_ref().is_none_or(|plan| plan.name != SCOUT);
        let is_spare = |brigade: &&Troop| {
            brigade.ordered.is_none_or(|sent| sent.kind != OrderKind::Attack && is_new)
                || brigade.is_done(cx.briefing.worst_lag)
        };
        for brigade in self.officer.troops.living().filter(is_spare).copied().collect::<Vec<_>>() {
            let from = self.view.reachable(brigade.tile);
            if let Some((order, decision)) = plan_search(self.officer, from, self.chooser, &self.view, cx) {
                self.officer.plan =
                    Some(Plan::new(Course::March, SCOUT, order.tile, Some(decision), cx.turn));
                self.staff(decision).order(&brigade, order, cx);
            }
        }
        self.officer.waiting_since = None;
    }
}
