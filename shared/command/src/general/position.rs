//! The war game in a General's head.
//!
//! Each side has a few pieces on the grid. A move is one plan for the whole army, by which every piece goes at
//! most one cell. After each move the pieces that are in reach of each other trade fire.

use arrayvec::ArrayVec;
use smol_str::{SmolStr, format_smolstr};

use super::{Cell, Grid};

/// With more brigades than this he groups them into wings, and the enemy likewise.
pub(super) const MOST_PIECES: usize = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Piece {
    pub cell: Cell,
    pub men: f32,
    /// What each of them counts, given the officers among them.
    pub worth: f32,
    /// From 0 to 1.
    pub dug_in: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    /// Each piece goes for the enemy nearest to it.
    Advance,
    /// All go for this one.
    Concentrate(usize),
    /// They close on their middle, and dig in there.
    Gather,
    Hold,
    PullBack,
    /// They make for the objectives.
    Seize,
}

impl Move {
    /// `cell_of` names the cell of one of the opposing pieces.
    pub fn name(self, cell_of: impl FnOnce(usize) -> String) -> SmolStr {
        match self {
            Move::Advance => "attack".into(),
            Move::Concentrate(target) => format_smolstr!("concentrate on {}", cell_of(target)),
            Move::Gather => "gather".into(),
            Move::Hold => "defend".into(),
            Move::PullBack => "pull back".into(),
            Move::Seize => "take the objectives".into(),
        }
    }

    pub fn attacks(self) -> bool {
        matches!(self, Move::Advance | Move::Concentrate(_))
    }
}

/// The General's own pieces first, then the enemy's. A piece with no men is not there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Position(pub [[Piece; MOST_PIECES]; 2]);

/// What stays the same throughout one search.
pub(super) struct Game<'a> {
    pub grid: &'a Grid,
    /// For each cell, a bit for each cell that a piece on it fights.
    pub reach: Vec<u128>,
    /// For each side, a cell far beyond the enemy. It says which way is back from a cell that both sides are in.
    pub ahead: [Cell; 2],
    /// Whether the army is small enough to stand together.
    pub can_gather: bool,
    /// The men that one man kills in the time of half a move.
    pub deadliness: f32,
    pub dig_cover: f32,
    /// How much of digging in is done in one move.
    pub digging: f32,
    /// What a man of each side counts.
    pub weights: [f32; 2],
    /// What holding each cell with the whole army counts, in men.
    pub ground: Vec<f32>,
    /// What holding all objectives counts.
    pub objectives: f32,
    /// What being one move nearer the enemy counts.
    pub lean: f32,
}

impl Position {
    fn pieces(&self, side: usize) -> impl Iterator<Item = &Piece> + Clone {
        self.0[side].iter().filter(|piece| piece.men > 0.0)
    }

    /// Over all of a side's men.
    #[inline]
    fn sum(&self, side: usize, each: impl Fn(&Piece) -> f32) -> f32 {
        self.0[side].iter().map(|piece| piece.men * each(piece)).sum()
    }

    /// The fewest `moves` over a side's pieces; 0 with none.
    #[inline]
    fn fewest(&self, side: usize, moves: impl Fn(Cell) -> u8) -> f32 {
        let moves = |piece: &Piece| moves(piece.cell) | (u8::from(piece.men <= 0.0) * u8::MAX);
        self.0[side].iter().map(moves).min().filter(|&moves| moves != u8::MAX).map_or(0.0, f32::from)
    }

    pub fn is_over(&self) -> bool {
        self.pieces(0).next().is_none() || self.pieces(1).next().is_none()
    }

    /// The cell of the piece from which the others are least far.
    pub fn middle(&self, side: usize, grid: &Grid) -> Cell {
        let remoteness = |cell: Cell| {
            self.pieces(side)
                .map(|piece| piece.men * grid.anchor(piece.cell).distance(grid.anchor(cell)))
                .sum::<f32>()
        };
        self.pieces(side)
            .map(|piece| (remoteness(piece.cell), piece.cell))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(Cell::default(), |(_, cell)| cell)
    }
}

/// So few men are as good as none, and dividing by fewer could overflow.
const FEWEST_MEN: f32 = 1e-6;

/// The most moves that a side can have: one of each kind, and a concentration on each enemy.
pub(super) const MOST_MOVES: usize = 5 + MOST_PIECES;

/// A position with one side to move, and what all of its moves have in common.
pub(super) struct Crossroads<'a> {
    game: &'a Game<'a>,
    position: &'a Position,
    side: usize,
    /// A bit for each cell that is in the other side's reach.
    threatened: u128,
    /// For each piece, the cell of the enemy nearest to it.
    nearest: [Cell; MOST_PIECES],
}

/// What a move comes to. Different moves often come to the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct March {
    cells: [Cell; MOST_PIECES],
    digs: bool,
    pulls_back: bool,
}

impl Crossroads<'_> {
    #[inline]
    pub fn march(&self, plan: Move) -> March {
        let (&Crossroads { position, side, .. }, grid) = (self, self.game.grid);
        let middle = if plan == Move::Gather { position.middle(side, grid) } else { Cell::default() };
        let cells = std::array::from_fn(|index| {
            let Piece { cell: from, men, .. } = position.0[side][index];
            match plan {
                _ if men <= 0.0 => from,
                Move::PullBack if self.nearest[index] == from => grid.step_away(from, self.game.ahead[side]),
                Move::PullBack => grid.step_away(from, self.nearest[index]),
                // A piece in a fight stays in it.
                _ if self.threatened & from.bit() != 0 => from,
                Move::Advance => grid.step(from, self.nearest[index]),
                Move::Concentrate(target) => grid.step(from, position.0[1 - side][target].cell),
                Move::Gather => grid.step(from, middle),
                Move::Seize => grid.step(from, grid.objectives[index % grid.objectives.len()]),
                Move::Hold => from,
            }
        });
        let digs = matches!(plan, Move::Gather | Move::Hold | Move::Seize);
        March { cells, digs, pulls_back: plan == Move::PullBack }
    }

    #[inline]
    pub fn after(&self, march: March) -> Position {
        let &Crossroads { game, position, side, .. } = self;
        let mut next = *position;
        let digging = if march.digs { game.digging } else { 0.0 };
        for (piece, cell) in next.0[side].iter_mut().zip(march.cells) {
            piece.dug_in = if piece.cell == cell { (piece.dug_in + digging).min(1.0) } else { 0.0 };
            piece.cell = cell;
        }
        let exposed = if march.pulls_back { position } else { &next };
        if exposed.pieces(side).any(|piece| self.threatened & piece.cell.bit() != 0) {
            game.trade_fire(&mut next, march.pulls_back.then_some((side, position)));
        }
        next
    }
}

impl Game<'_> {
    pub fn moves(&self, position: &Position, side: usize) -> ArrayVec<Move, MOST_MOVES> {
        let is_scattered = |side: usize| {
            let mut cells = position.pieces(side).map(|piece| piece.cell);
            self.can_gather && cells.next().is_some_and(|first| cells.any(|cell| cell != first))
        };
        let mut moves = ArrayVec::from_iter([Move::Advance, Move::Hold]);
        moves.extend(is_scattered(side).then_some(Move::Gather));
        moves.extend((!self.grid.objectives.is_empty()).then_some(Move::Seize));
        if is_scattered(1 - side) {
            let mut cells = 0;
            for (index, enemy) in position.0[1 - side].iter().enumerate().filter(|(_, enemy)| enemy.men > 0.0)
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

    pub fn crossroads<'a>(&'a self, position: &'a Position, side: usize) -> Crossroads<'a> {
        let enemies = || position.pieces(1 - side).map(|enemy| enemy.cell);
        let nearest = position.0[side].map(|piece| {
            enemies().min_by_key(|&enemy| self.grid.remoteness(piece.cell, enemy)).unwrap_or(piece.cell)
        });
        let threatened = enemies().fold(0, |cells, enemy| cells | self.reach[enemy.index()]);
        Crossroads { game: self, position, side, threatened, nearest }
    }

    pub fn play(&self, position: &Position, side: usize, plan: Move) -> Position {
        let crossroads = self.crossroads(position, side);
        crossroads.after(crossroads.march(plan))
    }

    /// Each piece spreads its fire over the enemies in its reach. Those who pull back take a parting volley.
    fn trade_fire(&self, position: &mut Position, pulled_back: Option<(usize, &Position)>) {
        let mut before = *position;
        if let Some((side, earlier)) = pulled_back {
            before.0[side] = earlier.0[side].map(|piece| Piece { dug_in: 0.0, ..piece });
        }
        for side in (0..2).filter(|&side| pulled_back.is_none_or(|(runner, _)| runner != side)) {
            let targets = &before.0[1 - side];
            let cells = before.pieces(1 - side).fold(0, |cells, target| cells | target.cell.bit());
            // The fire that falls on each of a target's men.
            let mut fire = [0.0; MOST_PIECES];
            for shooter in before.pieces(side).filter(|shooter| self.reach[shooter.cell.index()] & cells != 0)
            {
                let in_reach = targets.map(|target| f32::from(self.can_fight(shooter.cell, target.cell)));
                let men: f32 = targets.iter().zip(in_reach).map(|(target, counts)| target.men * counts).sum();
                let each = shooter.men * self.deadliness / men.max(FEWEST_MEN);
                fire.iter_mut().zip(in_reach).for_each(|(fire, counts)| *fire += each * counts);
            }
            for ((piece, target), fire) in position.0[1 - side].iter_mut().zip(targets).zip(fire) {
                piece.men = (piece.men - fire * (1.0 - self.dig_cover * target.dug_in) * target.men).max(0.0);
            }
        }
    }

    /// How good a position is for the General, in men.
    pub fn evaluate(&self, position: &Position) -> f32 {
        let men = [0, 1].map(|side| position.sum(side, |_| 1.0));
        let standing = |side: usize| {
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
        let gaps = position.sum(0, |piece| position.fewest(1, |enemy| self.grid.moves(piece.cell, enemy)));
        standing(0) - standing(1) - self.lean * gaps / men[0].max(f32::MIN_POSITIVE)
    }
}
