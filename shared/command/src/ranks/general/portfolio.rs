//! The operations that are open to a General, each worked out on the ground, and why the others are not.

use ares_model::Tile;
use smol_str::{SmolStr, format_smolstr};

use super::standing::{ALARM, FOR_MANOEUVRE, NEAR, Standing, is_host};
use crate::{
    appraisal::{
        Approach, Berth, Line, Repertoire, turns_over,
        war_game::{Board, Game, Move, Openings, Outlook, Position},
    },
    vocabulary::{Closure, OperationPhase, Posture, Troop},
};

/// He reckons on being attacked until this share of his patience is spent, and waits no longer after this share.
const EXPECTANT: f32 = 0.5;
const OUT_OF_PATIENCE: f32 = 1.5;
/// After this share he tries no new side.
const LAST_MANOEUVRE: f32 = 9.0;
/// A General is careful below this aggressiveness. To lure he needs so many brigades, and the enemy within so many times his reach.
const CAREFUL: f32 = 0.4;
const FEWEST_TO_LURE: usize = 3;
const LURING: f32 = 4.0;
/// The sides that he tries an enemy from, and the best of them that go into the search. With time he tries more.
const SIDES: i32 = 12;
pub(super) const FURTHER_SIDES: usize = 12;
const WEIGHED: usize = 3;
/// Sides within so many degrees of each other, or of the one that he is on, are the same.
const SAME_SIDE: i32 = 44;
/// If the enemy is not where he thought, he tries the side that he chose, and then so many degrees off it.
const REFITS: [i32; 5] = [0, -25, 25, -50, 50];
/// After so many turns on the way to form up, he changes only to a side within so many more.
const COMMITTED: u32 = 250;
const SHORT_MARCH: f32 = 250.0;
/// A line is taken up afresh for a threat that has moved round it by so many degrees.
const OUTFLANKED: i32 = 40;

pub(super) struct Portfolio<'a> {
    pub game: Game<'a>,
    pub start: Position,
    pub line: Line,
    /// One for each of the game's places to form up. If he is forming up, that is the first.
    pub approaches: Vec<Approach>,
    pub is_assembling: bool,
    /// Whether that is at the posts that he has given out.
    pub keeps_posts: bool,
    pub openings: Openings,
    pub closed: Vec<(SmolStr, Closure)>,
}

impl<'a> Standing<'a> {
    /// A careful General tries once to draw an enemy who stands near his line, for as long as the way there and back takes.
    fn may_lure(&self, is_coming: bool) -> bool {
        let (view, gap) = (self.view, self.gap);
        if let Some(lure) = self.in_phase(OperationPhase::Lure) {
            let outing = turns_over(2.0 * lure.place.distance(lure.target), view.kit.speed);
            return self.is_fresh() || !is_coming && (view.turn.since(self.since) as f32) < outing;
        }
        self.in_phase(OperationPhase::Defence).is_some_and(|held| !held.has_lured)
            && view.aggressiveness < CAREFUL
            && self.brigades.len() >= FEWEST_TO_LURE
            && !is_coming
            && self.impatience >= EXPECTANT
            && matches!(self.estimate.posture, Posture::Halted | Posture::Waiting)
            && (self.estimate.reach..LURING * self.estimate.reach).contains(&gap)
    }

    fn openings(&self) -> Openings {
        let (posture, is_host) = (self.estimate.posture, is_host(self.men(), self.view));
        let is_coming = self.alarmed().is_some_and(|turn| self.view.turn.since(turn) < ALARM);
        let is_blind = self.awaits_scouts();
        let is_patient = self.view.holds_ground()
            || self.impatience < OUT_OF_PATIENCE && !is_host && !self.is_short_of_time(FOR_MANOEUVRE);
        let has_set_out = self.has_set_out();
        let outlook = match posture {
            _ if self.estimate.kit.speed == 0.0 => Outlook::Stays,
            _ if is_coming
                || is_patient
                    && self.impatience < EXPECTANT
                    && (posture != Posture::Waiting || self.view.aggressiveness < CAREFUL)
                    && !has_set_out
                    && !is_host =>
            {
                Outlook::Comes
            }
            Posture::Waiting => Outlook::Stays,
            _ if is_patient && !has_set_out => Outlook::Comes,
            _ => Outlook::Either,
        };
        let is_settling = |phase| self.in_phase(phase).is_some() && self.is_fresh();
        let is_pressed = is_coming || self.is_fighting();
        // There would be no time to take the attack up again.
        let must_press_on = !is_coming
            && self.operation.is_some_and(|it| it.phase.is_massed())
            && self.is_short_of_time(FOR_MANOEUVRE);

        let openings = Openings {
            outlook,
            impatience: if is_pressed { 0.0 } else { self.impatience },
            is_patient,
            may_hold: is_patient
                || self.awaits_a_march() && !is_host
                || is_pressed && !must_press_on
                || is_blind
                || is_settling(OperationPhase::Defence),
            may_lure: self.may_lure(is_coming),
            may_attack: (!is_blind
                || is_settling(OperationPhase::Advance)
                || is_settling(OperationPhase::Assault))
                && self.estimate.placed().next().is_some(),
            may_pull_back: !self.has_withdrawn_enough
                && is_pressed
                && self.gap < NEAR * self.estimate.reach
                && self.estimate.men() > self.men()
                || is_settling(OperationPhase::Withdrawal),
        };
        // Only a man on each objective wins, so he waits nowhere else, and fights only for them.
        match self.view.holds_ground() {
            true => Openings {
                may_hold: false,
                is_patient: false,
                may_lure: false,
                may_pull_back: false,
                may_attack: openings.may_attack && self.is_contested(),
                ..openings
            },
            false if self.is_caught_in_the_open() => Openings {
                may_hold: false,
                may_lure: false,
                may_pull_back: false,
                may_attack: true,
                ..openings
            },
            false => openings,
        }
    }

    /// The one that he holds, unless the enemy is getting round it and there is time to face him.
    fn line(&self) -> Line {
        let (view, threat) = (self.view, self.threat());
        let turns = turns_over(self.gap - self.estimate.kit.range, self.estimate.kit.speed);
        let Some(held) = self.in_phase(OperationPhase::Defence).or(self.in_phase(OperationPhase::Lure))
        else {
            return match is_host(self.men(), view) || self.is_fighting() {
                true => Line::in_place(self.brigades, self.centre, view.heading(self.centre, threat), view),
                false => Line::choose(self.brigades, self.centre, threat, turns, view),
            };
        };
        let parts =
            self.brigades.iter().map(|brigade| held.assignment(brigade.name).cloned()).collect::<Option<_>>();
        let facing = view.heading(held.place, threat);
        let has_gone_round = view.heading(held.place, held.target).turn_to(facing).abs() > OUTFLANKED;
        let has_time = !self.is_fighting() && turns > view.kit.range / view.kit.speed;
        match parts {
            Some(assignments)
                if !(has_gone_round && has_time && self.estimate.posture != Posture::Unseen) =>
            {
                Line { place: held.place, facing: held.facing, assignments }
            }
            _ if is_host(self.men(), view) => Line::in_place(self.brigades, self.centre, facing, view),
            _ => Line::on(held.place, facing, self.brigades, view),
        }
    }

    /// Why he cannot think of forming up somewhere new.
    fn bar_to_assembly(&self, depth: u32, openings: &Openings) -> Option<Closure> {
        if self.view.holds_ground() && !self.is_contested() {
            Some(Closure::Objectives)
        } else if depth < 2 {
            Some(Closure::ShortSighted)
        } else if is_host(self.men(), self.view) {
            Some(Closure::TooLarge)
        } else if self.impatience > LAST_MANOEUVRE && !self.view.holds_ground() {
            Some(Closure::OutOfPatience)
        } else if self.is_short_of_time(FOR_MANOEUVRE) {
            Some(Closure::OutOfTime)
        } else if self.is_assembled() {
            Some(Closure::Assembled)
        } else if !openings.may_attack || self.main_body().is_none() {
            Some(Closure::EnemyNotFound)
        } else {
            (openings.outlook == Outlook::Comes
                || self.has_an_opening()
                || self.is_fighting()
                || self.view.kit.speed == 0.0
                || self.awaits_a_march())
            .then_some(Closure::NoTime)
        }
    }

    pub fn portfolio(&self, board: &Board, depth: u32) -> Portfolio<'a> {
        let (openings, line, is_assembled) = (self.openings(), self.line(), self.is_assembled());
        let posts = line.assignments.iter().map(|assignment| assignment.post);
        let game = board.game(openings, board.march(posts, 0.0), self.view);
        let start = board.position(is_assembled, self.view);
        let mut portfolio = Portfolio {
            game,
            start,
            line,
            approaches: Vec::new(),
            is_assembling: false,
            keeps_posts: false,
            openings,
            closed: Vec::new(),
        };
        if let Some(operation) = self.assembly().filter(|_| !is_assembled) {
            let post = |brigade: &Troop| {
                operation.assignment(brigade.name).map_or(operation.place, |part| part.post)
            };
            let (posts, frontage) = (self.brigades.iter().map(post).collect(), 0.0);
            let approach = Approach {
                target: operation.target,
                facing: operation.facing,
                place: operation.place,
                posts,
                frontage,
            };
            portfolio.offer(approach, operation.start.since(self.view.turn) as f32, board);
            portfolio.is_assembling = true;
            portfolio.keeps_posts = true;
        } else if let Some((operation, body)) = self
            .in_phase(OperationPhase::Assembly)
            .filter(|_| !is_assembled && openings.outlook != Outlook::Comes && !self.awaits_a_march())
            .zip(self.main_body())
            && let Some(approach) = REFITS.into_iter().find_map(|degrees| {
                Approach::from(
                    operation.facing.turned(180 + degrees),
                    body,
                    self.brigades,
                    self.estimate,
                    self.view,
                )
            })
            && let Some(turns) = approach.march(self.centre, &Berth::wide(self.estimate), self.view)
            && !self.has_gone_round_enough(turns)
        {
            // He keeps to the side that he chose, though the enemy is not quite where he thought.
            portfolio.offer(approach, turns, board);
            portfolio.is_assembling = true;
        }
        let bar = self.bar_to_assembly(depth, &openings);
        // To change sides he would have to march back, and the enemy always looks weaker on the side that he has not seen.
        let is_going_round = portfolio
            .approaches
            .first()
            .is_some_and(|it| !self.is_frontal(it) || !self.is_early_in_the_march());
        if bar.is_none() && !is_going_round {
            self.reconnoitre(&mut portfolio, board);
        }
        let closures = [
            (
                "defend",
                (!openings.may_hold).then(|| {
                    if self.view.holds_ground() {
                        Closure::Objectives
                    } else if self.is_caught_in_the_open() {
                        Closure::InTheOpen
                    } else if is_host(self.men(), self.view) {
                        Closure::TooLarge
                    } else if self.impatience < OUT_OF_PATIENCE {
                        Closure::OutOfTime
                    } else {
                        Closure::OutOfPatience
                    }
                }),
            ),
            (
                "attack",
                (!openings.may_attack).then_some(if self.view.holds_ground() {
                    Closure::Objectives
                } else {
                    Closure::EnemyNotFound
                }),
            ),
            (
                "envelop",
                match Repertoire::of(self.view.tactics).goes_round() {
                    true => portfolio.approaches.is_empty().then_some(bar.unwrap_or(Closure::NoRoom)),
                    false => Some(Closure::NoTactic),
                },
            ),
            ("pull back", self.has_withdrawn_enough.then_some(Closure::WithdrawnEnough)),
        ];
        portfolio.closed =
            closures.into_iter().filter_map(|(name, closure)| Some((name.into(), closure?))).collect();
        portfolio
    }

    /// Tries the enemy from every side that his tactics go round to, and offers the best that the ground allows.
    fn reconnoitre(&self, portfolio: &mut Portfolio, board: &Board) {
        let (view, estimate) = (self.view, self.estimate);
        let Some(body) = self.main_body() else { return };
        let (own_side, sides) =
            (view.heading(body.tile, self.centre), SIDES + view.further_tries(FURTHER_SIDES).0 as i32);
        let repertoire = Repertoire::of(view.tactics);
        let promise = |side: i32| {
            let side = Some(own_side.turned(360 * side / sides))
                .filter(|&it| repertoire.allows(own_side.turn_to(it)))?;
            let approach = Approach::from(side, body, self.brigades, estimate, view)?;
            let turns = turns_over(self.centre.distance(approach.place), view.kit.travelling_speed());
            Some((
                portfolio.game.try_out(&board.march(approach.posts.iter().copied(), turns), &portfolio.start),
                approach,
            ))
        };
        let mut approaches: Vec<(f32, Approach)> = (0..sides).filter_map(promise).collect();
        approaches.sort_by(|a, b| b.0.total_cmp(&a.0));
        // One who has marched far round one side makes the best of where he has got to.
        let is_committed =
            self.in_phase(OperationPhase::Assembly).is_some() && view.turn.since(self.since) > COMMITTED;
        let longest = if is_committed { SHORT_MARCH } else { f32::INFINITY };
        let (berth, most) = (Berth::wide(estimate), WEIGHED * sides as usize / SIDES as usize);
        for (_, approach) in approaches {
            let is_new = portfolio.approaches.iter().all(|it| {
                it.facing.turn_to(approach.facing).abs() > SAME_SIDE * SIDES / sides
                    && self.name_of(it) != self.name_of(&approach)
            });
            if portfolio.approaches.len() < most
                && is_new
                && approach.is_open(view)
                && let Some(turns) = approach
                    .march(self.centre, &berth, view)
                    .filter(|&turns| self.has_time_for(turns) && turns < longest)
            {
                portfolio.offer(approach, turns, board);
            }
        }
    }

    fn is_frontal(&self, approach: &Approach) -> bool {
        self.view.heading(self.centre, self.threat()).turn_to(approach.facing).abs() <= SAME_SIDE
    }

    fn is_early_in_the_march(&self) -> bool {
        self.operation.is_some_and(|it| self.view.turn.since(self.since) < it.start.since(self.view.turn))
    }

    fn name_of(&self, approach: &Approach) -> SmolStr {
        let grid = self.view.briefing.grid();
        match self.is_frontal(approach) {
            true => format_smolstr!("form up before {}", grid.name(grid.cell(approach.target))),
            false => format_smolstr!("envelop from the {}", approach.facing.turned(180).compass_point()),
        }
    }

    pub fn name(&self, plan: Move, approaches: &[Approach]) -> SmolStr {
        let grid = self.view.briefing.grid();
        let cell = |tile: Tile| grid.name(grid.cell(tile));
        match plan {
            Move::Advance => "attack".into(),
            Move::Concentrate(body) => format_smolstr!(
                "concentrate on {}",
                cell(self.estimate.placed().nth(body).map_or(self.centre, |it| it.tile))
            ),
            Move::Assemble(number) => self.name_of(&approaches[number]),
            Move::Hold => "defend".into(),
            Move::Lure => "lure".into(),
            Move::PullBack => "pull back".into(),
            Move::Seize => "take the objectives".into(),
        }
    }
}

impl Portfolio<'_> {
    fn offer(&mut self, approach: Approach, turns: f32, board: &Board) {
        if self.game.offer(board.march(approach.posts.iter().copied(), turns)) {
            self.approaches.push(approach);
        }
    }
}
