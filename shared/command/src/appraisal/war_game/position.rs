//! The pieces of the war game, and the moves that there are.

use std::ops::{Index, IndexMut};

use smol_str::{SmolStr, format_smolstr};

use crate::vocabulary::{Cell, Course, Grid};

/// With more brigades than this he groups them into wings, and the enemy likewise.
pub(crate) const MOST_PIECES: usize = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Piece {
    pub cell: Cell,
    pub men: f32,
    /// What each of them counts, given the officers among them.
    pub worth: f32,
    /// From 0 to 1.
    pub dug_in: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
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

    pub fn course(self) -> Course {
        match self {
            Move::Advance | Move::Concentrate(_) => Course::Attack,
            Move::Gather | Move::Hold => Course::Hold,
            Move::PullBack => Course::Retreat,
            Move::Seize => Course::March,
        }
    }
}

/// The General maximises the evaluation, and the enemy minimises it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Player {
    Own,
    Enemy,
}

impl Player {
    pub const BOTH: [Player; 2] = [Player::Own, Player::Enemy];

    #[inline]
    pub fn opponent(self) -> Player {
        if self == Player::Own { Player::Enemy } else { Player::Own }
    }
}

/// One of something for each [`Player`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Each<T>([T; 2]);

impl<T> Each<T> {
    pub fn new(own: T, enemy: T) -> Each<T> {
        Each([own, enemy])
    }
}

impl<T> Index<Player> for Each<T> {
    type Output = T;

    #[inline]
    fn index(&self, player: Player) -> &T {
        &self.0[player as usize]
    }
}

impl<T> IndexMut<Player> for Each<T> {
    #[inline]
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self.0[player as usize]
    }
}

/// A piece with no men is not there.
pub(crate) type Position = Each<[Piece; MOST_PIECES]>;

impl Position {
    pub fn pieces(&self, side: Player) -> impl Iterator<Item = &Piece> + Clone {
        self[side].iter().filter(|piece| piece.men > 0.0)
    }

    /// Over all of a side's men.
    #[inline]
    pub fn sum(&self, side: Player, each: impl Fn(&Piece) -> f32) -> f32 {
        self[side].iter().map(|piece| piece.men * each(piece)).sum()
    }

    /// The fewest `moves` over a side's pieces; 0 with none.
    #[inline]
    pub fn fewest(&self, side: Player, moves: impl Fn(Cell) -> u8) -> f32 {
        let moves = |piece: &Piece| if piece.men > 0.0 { moves(piece.cell) } else { u8::MAX };
        self[side].iter().map(moves).min().filter(|&moves| moves != u8::MAX).map_or(0.0, f32::from)
    }

    pub fn is_over(&self) -> bool {
        self.pieces(Player::Own).next().is_none() || self.pieces(Player::Enemy).next().is_none()
    }

    /// The cell of the piece from which the others are least far.
    pub fn middle(&self, side: Player, grid: &Grid) -> Cell {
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
