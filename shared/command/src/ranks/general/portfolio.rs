//! The operations that are open to a General, each worked out on the ground, and why the others are not.

use ares_model::{Bearing, Tile, Turn};
use smol_str::{SmolStr, format_smolstr};

use crate::{
    appraisal::{
        Approach, Berth, Body, Estimate, Line, Viewpoint, standoff,
        targets::outranges,
        turns_over,
        war_game::{Board, Game, Move, Openings, Outlook, Position},
    },
    vocabulary::{Assignment, Closure, Operation, OperationPhase, Posture, Troop},
};

/// He reckons on being attacked until this share of his patience is spent, and waits no longer after this share.
const EXPECTANT: f32 = 0.5;
const OUT_OF_PATIENCE: f32 = 1.5;
/// He gives his scouts this share of it to find an enemy whom he has lost.
const SCOUTS_PATIENCE: f32 = 6.0;
/// After this share he tries no new side.
const LAST_MANOEUVRE: f32 = 9.0;
/// The time that he must have left in order to wait or go round, and to put an assault off, in marches to the enemy.
const FOR_MANOEUVRE: f32 = 3.0;
const FOR_ASSAULT: f32 = 3.5;
const X_EARLY: f32 = 0.0;
/// An army of more men than so many times the square of their range is a host, which cannot stand in one place.
const HOST: f32 = 3.0;
/// The sides that he tries an enemy from, and the best of them that go into the search. Twice as many if he has the time.
const SIDES: i32 = 12;
const WEIGHED: usize = 3;
/// Sides within so many degrees of each other, or of the one that he is on, are the same.
const SAME_SIDE: i32 = 44;
/// A line is taken up afresh for a threat that has moved round it by so many degrees.
const OUTFLANKED: i32 = 40;
/// A brigade is at its post within so many tiles.
const AT_POST: f32 = 9.0;
/// When the time has come, he starts without this share of his men.
const NOT_AWAITED: f32 = 0.25;
/// He waits for those who are late for this share of the march, and so many turns more.
const LATE_SHARE: f32 = 0.5;
const LATE_TURNS: u32 = 150;
/// An enemy is near within so many times his reach. One who was coming is expected for so many turns.
const NEAR: f32 = 2.0;
const ALARM: f32 = 200.0;
/// A fire fight is over when it has gained nothing for so many turns, or he has so many men for each enemy.
const STALLED: f32 = 500.0;
const OVERWHELMING: f32 = 3.0;

/// How things stand with his army.
pub(super) struct Standing<'a> {
    pub brigades: &'a [Troop],
    pub centre: Tile,
    pub estimate: &'a Estimate,
    pub operation: Option<&'a Operation>,
    /// When he began it.
    pub since: Turn,
    /// The share of his patience that is spent.
    pub impatience: f32,
    pub has_scouts: bool,
    pub has_withdrawn_enough: bool,
    pub view: &'a Viewpoint<'a>,
}

pub(super) fn is_host(men: u32, view: &Viewpoint) -> bool {
    men as f32 > HOST * view.kit.range.max(view.kit.sight / 2.0).powi(2)
}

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
    fn in_phase(&self, phase: OperationPhase) -> Option<&'a Operation> {
        self.operation.filter(|operation| operation.phase == phase)
    }

    /// Orders need time to get down the chain, and to show whether they work.
    pub fn is_fresh(&self) -> bool {
        self.view.turn.since(self.since)
            <= self.view.doctrine.general_interval.max(self.view.briefing.worst_lag.saturating_mul(3))
    }

    /// Whether the battle ends before his army could march to the far end of the enemy so many times over.
fn is_short_of_time(&self, marches: f32) -> bool {
let furthest = self.estimate.placed().take(1).flat_map(|body| &body.groups).map(|group| group.tile().distance(self.centre));
(self.view.briefing.deadline.since(self.view.turn) as f32) < marches * turns_over(furthest.fold(0.0, f32::max), self.view.kit.speed)
}

fn men(&self) -> u32 {
        self.brigades.iter().map(|brigade| brigade.men).sum()
    }

    /// The tiles between the two armies.
    fn gap(&self) -> f32 {
        let gap = |brigade: &Troop| Some(self.estimate.nearest(brigade.tile)?.tile().distance(brigade.tile));
        self.brigades.iter().filter_map(gap).fold(f32::MAX, f32::min)
    }

    /// Shots at a scout are no fight.
    pub fn is_fighting(&self) -> bool {
        self.brigades.iter().any(|brigade| brigade.is_fighting) && self.gap() < self.estimate.reach
    }

    /// Where the enemy's strength is.
    pub fn threat(&self) -> Tile {
        self.estimate.placed().next().or(self.estimate.bodies.first()).map_or(self.centre, |body| body.tile)
    }

    /// The brigades that have yet to reach their posts. Only those that `have_orders` can say that they have done so.
    pub fn awaited(&self, operation: &Operation, have_orders: bool) -> impl Iterator<Item = &'a Troop> {
        let lag = self.view.briefing.worst_lag;
        let is_there = move |brigade: &Troop, part: &Assignment| {
            brigade.tile.is_within(AT_POST, part.post) || have_orders && brigade.is_done(lag)
        };
        let has_posts = matches!(operation.phase, OperationPhase::Assembly | OperationPhase::Defence);
        self.brigades.iter().filter(move |it| {
            has_posts && operation.assignment(it.name).is_some_and(|part| !is_there(it, part))
        })
    }

    /// The attack that he is preparing, unless the enemy is no longer where it was meant for.
    fn assembly(&self) -> Option<&'a Operation> {
        let still_serves = |operation: &&Operation| {
            let near = |tile: Tile, tiles| {
                self.estimate.placed().flat_map(Body::standing).any(|group| group.tile().is_within(tiles, tile))
            };
            let is_too_near = |part: &Assignment| near(part.post, self.estimate.reach - AT_POST / 2.0);
            near(operation.target, self.view.kit.range) && !operation.assignments.iter().any(is_too_near)
        };
        self.in_phase(OperationPhase::Assembly).filter(|operation| self.is_fresh() || still_serves(operation))
    }

    fn main_body(&self) -> Option<&'a Body> {
        self.estimate.placed().find(|body| body.is_seen() && self.estimate.is_large(body))
    }

    pub fn is_assembled(&self) -> bool {
        let is_ready = |operation: &Operation| {
            let latest =
                operation.start + (LATE_SHARE * operation.start.since(self.since) as f32) as u32 + LATE_TURNS;
            let missing: u32 = self.awaited(operation, true).map(|brigade| brigade.men).sum();
let is_enough = self.view.turn >= operation.start && missing as f32 <= NOT_AWAITED * self.men() as f32;
missing == 0 || is_enough || self.view.turn > latest
        };
        let is_going_in = self.operation.is_some_and(|it| it.phase.is_massed())
            && self.gap() < 2.0 * standoff(self.estimate);
        is_going_in || self.assembly().is_some_and(is_ready)
    }

    /// Whether he has lost a strong enemy, and leaves it to his scouts to find him.
    pub fn awaits_scouts(&self) -> bool {
        self.main_body().is_none()
            && 3 * self.estimate.men() > 2 * self.men()
            && self.has_scouts
            && self.impatience < SCOUTS_PATIENCE && !self.is_short_of_time(FOR_MANOEUVRE)
    }

    /// When he last knew the enemy to be coming. An army that has set out minds that only when he is near.
    pub fn alarmed(&self) -> Option<Turn> {
        let is_near = self.gap() < NEAR * self.estimate.reach;
        let is_coming = match self.estimate.posture {
            Posture::Coming => is_near || !self.has_set_out(),
            Posture::Moving => is_near && !self.has_set_out(),
            _ => false,
        };
        is_coming.then_some(self.view.turn).or(self.operation?.alarmed)
    }

    fn has_set_out(&self) -> bool {
        self.operation.is_some_and(|it| {
            it.phase.is_massed() || matches!(it.phase, OperationPhase::Assembly | OperationPhase::Advance)
        })
    }

    /// How an attack would go on from here. Guns on both sides are fought out first, for as long as that gets anywhere.
    pub fn phase_of_attack(&self) -> OperationPhase {
        let (view, before) = (self.view, self.operation.map(|operation| operation.phase));
        let is_stalled = self
            .in_phase(OperationPhase::FireFight)
            .is_some_and(|it| view.turn.since(it.gained) > STALLED as u32);
        let has_guns = outranges(&view.kit, &view.kit) && self.estimate.guns > 0 && (self.men() as f32) < OVERWHELMING * self.estimate.men() as f32;
        let is_near = self.main_body().is_some() && self.gap() < standoff(self.estimate) + AT_POST;
        if !(self.is_assembled() || self.is_fighting() || is_near) {
            OperationPhase::Advance
        } else if has_guns
            && !is_stalled && !self.is_short_of_time(FOR_ASSAULT) && before != Some(OperationPhase::Assault)
            && self.estimate.posture != Posture::Coming
        {
            OperationPhase::FireFight
        } else {
            OperationPhase::Assault
        }
    }

    fn openings(&self) -> Openings {
        let (posture, is_host) = (self.estimate.posture, is_host(self.men(), self.view));
        let is_coming = self.alarmed().is_some_and(|turn| self.view.turn.since(turn) < ALARM as u32);
        let is_blind = self.awaits_scouts();
        let is_patient = self.view.briefing.holds_ground() || self.impatience < OUT_OF_PATIENCE && !is_host && !self.is_short_of_time(FOR_MANOEUVRE);
        let has_set_out = self.has_set_out();
        let outlook = match posture {
            _ if self.estimate.kit.speed == 0.0 => Outlook::Stays,
            _ if is_coming || self.impatience < EXPECTANT && (posture != Posture::Waiting || X_EARLY == 0.0) && !has_set_out && !is_host => Outlook::Comes,
            Posture::Waiting => Outlook::Stays,
            _ if is_patient && !has_set_out => Outlook::Comes,
            _ => Outlook::Either,
        };
        let is_settling = |phase| self.in_phase(phase).is_some() && self.is_fresh();
        let is_pressed = is_coming || self.is_fighting();
        Openings {
            outlook,
            impatience: if is_pressed { 0.0 } else { self.impatience },
            is_patient,
            may_hold: is_patient || is_pressed || is_blind || is_settling(OperationPhase::Defence),
            may_attack: (!is_blind
                || is_settling(OperationPhase::Advance)
                || is_settling(OperationPhase::Assault))
                && self.estimate.placed().next().is_some(),
            may_pull_back: !self.has_withdrawn_enough && is_pressed && self.estimate.men() > self.men()
                || is_settling(OperationPhase::Withdrawal),
        }
    }

    /// The one that he holds, unless the enemy is getting round it and there is time to face him.
    fn line(&self) -> Line {
        let (view, threat) = (self.view, self.threat());
        let turns = turns_over(self.gap() - self.estimate.kit.range, self.estimate.kit.speed);
        let Some(held) = self.in_phase(OperationPhase::Defence) else {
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
            _ => Line::on(held.place, facing, self.brigades, view),
        }
    }

    /// Why he cannot think of forming up somewhere new.
    fn bar_to_assembly(&self, depth: u32, openings: &Openings) -> Option<Closure> {
        if depth < 2 {
            Some(Closure::ShortSighted)
        } else if is_host(self.men(), self.view) {
            Some(Closure::TooLarge)
        } else if self.impatience > LAST_MANOEUVRE && !self.view.briefing.holds_ground() || self.is_short_of_time(FOR_MANOEUVRE) { Some(Closure::OutOfPatience) } else if self.is_assembled() { Some(Closure::Assembled)
        } else if !openings.may_attack || self.main_body().is_none() {
            Some(Closure::EnemyNotFound)
        } else {
            (openings.outlook == Outlook::Comes || self.is_fighting() || self.view.kit.speed == 0.0)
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
            .filter(|_| !is_assembled && openings.outlook != Outlook::Comes)
            .zip(self.main_body())
            && let Some(approach) =
                Approach::from(operation.facing.turned(180), body, self.brigades, self.estimate, self.view)
            && let Some(turns) = approach.march(self.centre, &Berth::wide(self.estimate), self.view)
        {
            // He keeps to the side that he chose, though the enemy is not quite where he thought.
            portfolio.offer(approach, turns, board);
            portfolio.is_assembling = true;
        }
        let bar = self.bar_to_assembly(depth, &openings);
        if bar.is_none() {
            self.reconnoitre(&mut portfolio, board);
        }
        let closures = [
            (
                "defend",
                (!openings.may_hold).then(|| {
                    if is_host(self.men(), self.view) { Closure::TooLarge } else { Closure::OutOfPatience }
                }),
            ),
            ("attack", (!openings.may_attack).then_some(Closure::EnemyNotFound)),
            ("envelop", portfolio.approaches.is_empty().then_some(bar.unwrap_or(Closure::NoRoom))),
            ("pull back", self.has_withdrawn_enough.then_some(Closure::WithdrawnEnough)),
        ];
        portfolio.closed =
            closures.into_iter().filter_map(|(name, closure)| Some((name.into(), closure?))).collect();
        portfolio
    }

    /// Tries the enemy from every side, and offers the best that the ground allows.
    fn reconnoitre(&self, portfolio: &mut Portfolio, board: &Board) {
        let (view, estimate) = (self.view, self.estimate);
        let Some(body) = self.main_body() else { return };
        let thoroughness = if view.doctrine.planning_time > 0 { 2 } else { 1 };
        let (own_side, sides) = (view.heading(body.tile, self.centre), SIDES * thoroughness);
        let promise = |side: i32| {
            let approach =
                Approach::from(own_side.turned(360 * side / sides), body, self.brigades, estimate, view)?;
            let turns = turns_over(self.centre.distance(approach.place), view.kit.speed);
            Some((
                portfolio.game.try_out(&board.march(approach.posts.iter().copied(), turns), &portfolio.start),
                approach,
            ))
        };
        let mut approaches: Vec<(f32, Approach)> = (0..sides).filter_map(promise).collect();
        approaches.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (berth, most) = (Berth::wide(estimate), WEIGHED * thoroughness as usize);
        for (_, approach) in approaches {
            let is_new = portfolio
                .approaches
                .iter()
                .all(|it| it.facing.turn_to(approach.facing).abs() > SAME_SIDE / thoroughness);
            if portfolio.approaches.len() < most
                && is_new
                && approach.is_open(view)
                && let Some(turns) = approach.march(self.centre, &berth, view)
            {
                portfolio.offer(approach, turns, board);
            }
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
            Move::Assemble(number) => match &approaches[number] {
                it if self.view.heading(self.centre, self.threat()).turn_to(it.facing).abs() <= SAME_SIDE => {
                    format_smolstr!("form up before {}", cell(it.target))
                }
                it => format_smolstr!("envelop from the {}", quarter(it.facing.turned(180))),
            },
            Move::Hold => "defend".into(),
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

fn quarter(side: Bearing) -> &'static str {
    const QUARTERS: [&str; 8] =
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
    QUARTERS[((Bearing::new(0).turn_to(side) + 360 + 22) / 45 % 8) as usize]
}
