//! The rules of the war game: the moves that are open, what comes of each, and what a position is worth.

use arrayvec::ArrayVec;

use super::position::{Each, MOST_PIECES, Move, Piece, Player, Position};
use crate::vocabulary::{Cell, Grid};

/// So few men are as good as none, and dividing by fewer could overflow.
const FEWEST_MEN: f32 = 1e-6;

/// The most moves that a side can have: one of each kind, and a concentration on each enemy.
pub(crate) const MOST_MOVES: usize = 5 + MOST_PIECES;

/// What stays the same throughout one search.
pub(crate) struct Game<'a> {
    pub grid: &'a Grid,
    /// For each cell, a bit for each cell that a piece on it fights.
    pub reach: Vec<u128>,
    /// For each side, a cell far beyond the enemy. It says which way is back from a cell that both sides are in.
    pub ahead: Each<Cell>,
    /// Whether the army is small enough to stand together.
    pub can_gather: bool,
    /// The men that one man of each side kills in the time of half a move.
    pub deadliness: Each<f32>,
    pub dig_cover: f32,
    /// How much of digging in is done in one move.
    pub digging: f32,
    /// What a man of each side counts.
    pub weights: Each<f32>,
    /// What holding each cell with the whole army counts, in men.
    pub ground: Vec<f32>,
    /// What holding all objectives counts.
    pub objectives: f32,
    /// What being one move nearer the enemy counts.
    pub lean: f32,
    /// The share of what a first move gains at once that counts again.
    pub urgency: f32,
}

/// A search node: a position with one side to move, and what all of its moves have in common.
pub(crate) struct Node<'a> {
    game: &'a Game<'a>,
    position: &'a Position,
    side: Player,
    /// A bit for each cell that is in the other side's reach.
    threatened: u128,
    /// For each piece, the cell of the enemy nearest to it.
    nearest: [Cell; MOST_PIECES],
}

/// What a move comes to. Different moves often come to the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Effect {
    cells: [Cell; MOST_PIECES],
    digs: bool,
    pulls_back: bool,
}

impl Node<'_> {
    #[inline]
    pub fn effect(&self, plan: Move) -> Effect {
        let (&Node { position, side, .. }, grid) = (self, self.game.grid);
        let middle = if plan == Move::Gather { position.middle(side, grid) } else { Cell::default() };
        let cells = std::array::from_fn(|index| {
            let Piece { cell: from, men, .. } = position[side][index];
            match plan {
                _ if men <= 0.0 => from,
                Move::PullBack if self.nearest[index] == from => grid.step_away(from, self.game.ahead[side]),
                Move::PullBack => grid.step_away(from, self.nearest[index]),
                // A piece in a fight stays in it.
                _ if self.threatened & from.bit() != 0 => from,
                Move::Advance => grid.step(from, self.nearest[index]),
                Move::Concentrate(target) => grid.step(from, position[side.opponent()][target].cell),
                Move::Gather => grid.step(from, middle),
                Move::Seize => grid.step(from, grid.objectives[index % grid.objectives.len()]),
                Move::Hold => from,
            }
        });
        let digs = matches!(plan, Move::Gather | Move::Hold | Move::Seize);
        Effect { cells, digs, pulls_back: plan == Move::PullBack }
    }

    #[inline]
    pub fn after(&self, effect: Effect) -> Position {
        let &Node { game, position, side, .. } = self;
        let mut next = *position;
        let digging = if effect.digs { game.digging } else { 0.0 };
        for (piece, cell) in next[side].iter_mut().zip(effect.cells) {
            piece.dug_in = if piece.cell == cell { (piece.dug_in + digging).min(1.0) } else { 0.0 };
            piece.cell = cell;
        }
        let exposed = if effect.pulls_back { position } else { &next };
        if exposed.pieces(side).any(|piece| self.threatened & piece.cell.bit() != 0) {
            game.trade_fire(&mut next, effect.pulls_back.then_some((side, position)));
        }
        next
    }
}

impl Game<'_> {
    pub fn moves(&self, position: &Position, side: Player) -> ArrayVec<Move, MOST_MOVES> {
        let is_scattered = |side: Player| {
            let mut cells = position.pieces(side).map(|piece| piece.cell);
            self.can_gather && cells.next().is_some_and(|first| cells.any(|cell| cell != first))
        };
        let mut moves = ArrayVec::from_iter([Move::Advance, Move::Hold]);
        moves.extend(is_scattered(side).then_some(Move::Gather));
        moves.extend((!self.grid.objectives.is_empty()).then_some(Move::Seize));
        if is_scattered(side.opponent()) {
            let mut cells = 0;
            for (index, enemy) in
                position[side.opponent()].iter().enumerate().filter(|(_, enemy)| enemy.men > 0.0)
            {
                moves.extend((cells & enemy.cell.bit() == 0).then_some(Move::Concentrate(index)));
                cells |= enemy.cell.bit();
            }
        }
        moves.push(Move::PullBack);
        moves
    }

    #[inline]
    fn can_fight(&self, a: Cell, b: Cell) -> bool {
        self.reach[a.index()] & b.bit() != 0
    }

    pub fn node<'a>(&'a self, position: &'a Position, side: Player) -> Node<'a> {
        let enemies = || position.pieces(side.opponent()).map(|enemy| enemy.cell);
        let nearest = position[side].map(|piece| {
            enemies().min_by_key(|&enemy| self.grid.remoteness(piece.cell, enemy)).unwrap_or(piece.cell)
        });
        let threatened = enemies().fold(0, |cells, enemy| cells | self.reach[enemy.index()]);
        Node { game: self, position, side, threatened, nearest }
    }

    pub fn play(&self, position: &Position, side: Player, plan: Move) -> Position {
        let node = self.node(position, side);
        node.after(node.effect(plan))
    }

    /// Each piece spreads its fire over the enemies in its reach. Those who pull back take a parting volley.
    fn trade_fire(&self, position: &mut Position, pulled_back: Option<(Player, &Position)>) {
        let mut before = *position;
        if let Some((side, earlier)) = pulled_back {
            before[side] = earlier[side].map(|piece| Piece { dug_in: 0.0, ..piece });
        }
        for side in
            Player::BOTH.into_iter().filter(|&side| pulled_back.is_none_or(|(runner, _)| runner != side))
        {
            let targets = &before[side.opponent()];
            let cells = before.pieces(side.opponent()).fold(0, |cells, target| cells | target.cell.bit());
            // The fire that falls on each of a target's men.
            let mut fire = [0.0; MOST_PIECES];
            for shooter in before.pieces(side).filter(|shooter| self.reach[shooter.cell.index()] & cells != 0)
            {
                let in_reach = targets.map(|target| f32::from(self.can_fight(shooter.cell, target.cell)));
                let men: f32 = targets.iter().zip(in_reach).map(|(target, counts)| target.men * counts).sum();
                let each = shooter.men * self.deadliness[side] / men.max(FEWEST_MEN);
                fire.iter_mut().zip(in_reach).for_each(|(fire, counts)| *fire += each * counts);
            }
            for ((piece, target), fire) in position[side.opponent()].iter_mut().zip(targets).zip(fire) {
                piece.men = (piece.men - fire * (1.0 - self.dig_cover * target.dug_in) * target.men).max(0.0);
            }
        }
    }

    /// The evaluation function: how good a position is for the General, in men.
    pub fn evaluate(&self, position: &Position) -> f32 {
        let men = Each::new(position.sum(Player::Own, |_| 1.0), position.sum(Player::Enemy, |_| 1.0));
        let standing = |side: Player| {
            if men[side] == 0.0 {
                return 0.0;
            }
            let alive = position.sum(side, |piece| piece.worth) * self.weights[side];
            let ground = position.sum(side, |piece| self.ground[piece.cell.index()]) / men[side];
            let grip = |&objective: &Cell| {
                1.0 / (1.0 + position.fewest(side, |cell| self.grid.moves(cell, objective)))
            };
            let objectives =
                self.grid.objectives.iter().map(grip).sum::<f32>() / self.grid.objectives.len().max(1) as f32;
            alive + ground + objectives * self.objectives
        };
        let gaps = position.sum(Player::Own, |piece| {
            position.fewest(Player::Enemy, |enemy| self.grid.moves(piece.cell, enemy))
        });
        standing(Player::Own)
            - standing(Player::Enemy)
            - self.lean * gaps / men[Player::Own].max(f32::MIN_POSITIVE)
    }
}
