//! The rules of the war game: the moves that are open, what comes of each, and what a position is worth.

use ares_model::Tile;
use ares_terrain::Map;
use arrayvec::ArrayVec;

use super::{
    clash::{Arms, Clash},
    position::{Each, Move, Piece, Player, Position},
};
use crate::vocabulary::{Course, Grid};

/// He tells apart so many of the enemy's bodies, and weighs so many places to form up.
pub(super) const MOST_BODIES: usize = 3;
pub(super) const MOST_ASSEMBLIES: usize = 6;
pub(super) const MOST_MOVES: usize = 5 + MOST_BODIES + MOST_ASSEMBLIES;

/// Men who pull out of a fight are fired on for so many turns, and cannot answer.
const PARTING_FIRE: f32 = 70.0;
/// The share of a brigade that comes back from luring the enemy.
const BAIT_LEFT: f32 = 0.9;
/// A piece that moves by no more than so many tiles keeps its holes.
const SAME_HOLES: f32 = 6.0;

/// Where each of his pieces would go.
#[derive(Clone, Debug, Default)]
pub(crate) struct March {
    pub posts: Vec<Tile>,
    /// The turns that it takes, at least.
    pub turns: f32,
}

/// What he reckons the enemy may do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outlook {
    Comes,
    Stays,
    Either,
}

/// What stays the same throughout one search.
pub(crate) struct Game<'a> {
    pub grid: &'a Grid,
    pub(super) map: &'a Map,
    pub(super) arms: Each<Arms>,
    pub(super) outlook: Outlook,
    /// Whether he may wait now, and later.
    pub(super) may_hold: bool,
    pub(super) is_patient: bool,
    pub(super) may_lure: bool,
    pub(super) may_attack: bool,
    pub(super) may_pull_back: bool,
    /// The line that he would hold, and the places where he could form up.
    pub(super) line: March,
    pub(super) assemblies: Vec<March>,
    /// Where the enemy's bodies are, if there are several.
    pub(super) bodies: Vec<Tile>,
    pub(super) objectives: Vec<Tile>,
    /// What a man of each side counts.
    pub(super) weights: Each<f32>,
    /// What holding each cell with the whole army counts, and holding all objectives, in men.
    pub(super) ground: Vec<f32>,
    pub(super) objective_weight: f32,
    /// What a move spent in waiting counts, and each turn of a march.
    pub(super) waiting: f32,
    pub(super) marching: f32,
    /// The share of what a first move gains at once that counts again.
    pub(super) urgency: f32,
}

impl Game<'_> {
    /// Those of whoever is to move, with so many plies to go.
    pub fn moves(&self, position: &Position, plies: u32) -> ArrayVec<Move, MOST_MOVES> {
        let mut moves = ArrayVec::new();
        if position.pending.is_some() {
            // What he expects holds for the first move. Only men who have dug in are trusted to stay after that.
            let outlook = if position.rounds > 0 && self.outlook == Outlook::Comes {
                Outlook::Either
            } else {
                self.outlook
            };
            let outlook = if position.pending == Some(Move::Lure) { Outlook::Comes } else { outlook };
            moves.extend((outlook != Outlook::Stays).then_some(Move::Advance));
            moves.extend((outlook != Outlook::Comes).then_some(Move::Hold));
            return moves;
        }
        let is_first = position.rounds == 0;
        if self.may_attack || !is_first {
            moves.push(Move::Advance);
            moves.extend((0..if is_first { self.bodies.len() } else { 0 }).map(Move::Concentrate));
        }
        // He does not form up only to stand there.
        let may_hold = if is_first { self.may_hold } else { self.is_patient && !position.is_assembled };
        if may_hold {
            moves.push(Move::Hold);
        }
        if plies > 2 && !position.has_moved && !position.is_assembled {
            moves.extend((0..self.assemblies.len()).map(Move::Assemble));
        }
        moves.extend((self.may_lure && is_first).then_some(Move::Lure));
        moves.extend((!self.objectives.is_empty()).then_some(Move::Seize));
        moves.extend((self.may_pull_back && is_first).then_some(Move::PullBack));
        moves
    }

    pub fn play(&self, position: &Position, plan: Move) -> Position {
        let mut next = position.clone();
        match next.pending.take() {
            None => self.begin(plan, &mut next),
            Some(own) => self.answer(own, plan, &mut next),
        }
        next
    }

    /// What his own move does before the enemy has his say.
    fn begin(&self, plan: Move, position: &mut Position) {
        position.pending = Some(plan);
        match plan {
            Move::Hold => {
                position.time += self.waiting;
                if !position.has_moved {
                    self.march(&self.line, position);
                }
            }
            Move::Assemble(number) => {
                position.time += self.marching * self.assemblies[number].turns;
                self.march(&self.assemblies[number], position);
                (position.is_assembled, position.has_moved) = (true, true);
            }
            Move::Lure => {
                position.pieces[Player::Own]
                    .iter_mut()
                    .take(1)
                    .for_each(|bait| (bait.men, bait.dug_in) = (BAIT_LEFT * bait.men, 0.0));
            }
            Move::PullBack => self.pull_back(position),
            _ => {}
        }
    }

    fn march(&self, march: &March, position: &mut Position) {
        let speed = self.arms[Player::Own].speed;
        for (piece, &post) in position.pieces[Player::Own].iter_mut().zip(&march.posts) {
            if !piece.tile.is_within(SAME_HOLES, post) && speed > 0.0 {
                let delay = crate::appraisal::turns_over(piece.tile.distance(post), speed).max(march.turns);
                *piece = Piece { tile: post, dug_in: 0.0, delay, ..*piece };
            }
        }
    }

    fn is_in_range(&self, piece: &Piece, position: &Position) -> bool {
        let enemy = position.nearest(Player::Enemy, piece.tile);
        enemy.is_some_and(|enemy| enemy.is_within(self.arms[Player::Enemy].range + SAME_HOLES, piece.tile))
    }

    fn pull_back(&self, position: &mut Position) {
        let before = position.clone();
        let (own, enemies) = (before.sum(Player::Own, |_| 1.0), before.sum(Player::Enemy, |_| 1.0));
        let share_lost = (PARTING_FIRE * self.arms[Player::Enemy].kills * enemies / own).min(1.0);
        for piece in &mut position.pieces[Player::Own] {
            let threat = before.nearest(Player::Enemy, piece.tile).unwrap_or(piece.tile);
            piece.men *= 1.0 - share_lost * f32::from(self.is_in_range(piece, &before));
            let cell = self.grid.step_away(self.grid.cell(piece.tile), self.grid.cell(threat));
            (piece.tile, piece.dug_in) = (self.grid.anchor(cell), 0.0);
        }
        position.time += self.waiting;
        (position.has_moved, position.is_assembled) = (true, false);
    }

    /// Plays both moves out.
    fn answer(&self, own: Move, enemy: Move, position: &mut Position) {
        let (attacks, comes) = (own.course() == Course::Attack, enemy == Move::Advance);
        if own == Move::Seize {
            self.seize(position);
        }
        let is_upon_them =
            own == Move::Seize && position.living(Player::Own).any(|piece| self.is_in_range(piece, position));
        let (attacks, has_fought) = (attacks || is_upon_them, attacks || is_upon_them || comes);
        if has_fought {
            let clash = Clash {
                attacker: if attacks { Player::Own } else { Player::Enemy },
                aim: if let Move::Concentrate(body) = own { Some(self.bodies[body]) } else { None },
                is_assembled: attacks && position.is_assembled,
                is_meeting: comes && (attacks || matches!(own, Move::Assemble(_) | Move::PullBack)),
                defenders_rally: !attacks,
                arms: self.arms,
                map: self.map,
            };
            position.time += self.marching * clash.play(&mut position.pieces) * f32::from(attacks);
        }
        position.has_moved |= has_fought;
        position.is_assembled &= attacks || !has_fought;
        position.rounds += 1;
        if !has_fought {
            // There has been time enough for whoever stands to dig.
            for (side, plan) in [(Player::Own, own), (Player::Enemy, enemy)] {
                let digs = matches!(plan, Move::Hold | Move::Seize);
                position.pieces[side]
                    .iter_mut()
                    .for_each(|it| (it.delay, it.dug_in) = (0.0, it.dug_in.max(f32::from(digs))));
            }
        }
    }

    fn seize(&self, position: &mut Position) {
        let posts = self.objectives.iter().copied().cycle().take(position.pieces[Player::Own].len());
        self.march(&March { posts: posts.collect(), turns: 0.0 }, position);
        position.time +=
            self.marching * position.living(Player::Own).map(|piece| piece.delay).fold(0.0, f32::max);
        position.has_moved = true;
    }

    /// The evaluation function: how good a position is for the General, in men.
    pub fn evaluate(&self, position: &Position) -> f32 {
        let standing = |side: Player| {
            let men = position.sum(side, |_| 1.0);
            if men == 0.0 {
                return 0.0;
            }
            let cells = || position.living(side).map(|piece| self.grid.cell(piece.tile));
            let ground = position.sum(side, |piece| self.ground[self.grid.cell(piece.tile).index()]) / men;
            let grip = |&objective| {
                1.0 / (1.0
                    + f32::from(cells().map(|cell| self.grid.moves(cell, objective)).min().unwrap_or(0)))
            };
            let objectives =
                self.grid.objectives.iter().map(grip).sum::<f32>() / self.grid.objectives.len().max(1) as f32;
            position.sum(side, |piece| piece.worth) * self.weights[side]
                + ground
                + objectives * self.objective_weight
        };
        standing(Player::Own) - standing(Player::Enemy) - position.time
    }

    /// What would come of forming up so and then attacking an enemy who stays.
    pub fn try_out(&self, march: &March, start: &Position) -> f32 {
        let mut position = Position { time: self.marching * march.turns, ..start.clone() };
        self.march(march, &mut position);
        self.answer(Move::Assemble(0), Move::Hold, &mut position);
        for _ in 0..2 {
            self.answer(Move::Advance, Move::Hold, &mut position);
        }
        self.evaluate(&position)
    }
}
