//! The pieces of the war game, and the moves that there are.

use std::ops::{Index, IndexMut};

use ares_model::Tile;
use arrayvec::ArrayVec;

use crate::vocabulary::Course;

/// With more brigades or squads than this he groups them into wings.
pub(crate) const MOST_PIECES: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Piece {
    pub tile: Tile,
    pub men: f32,
    /// What each of them counts, given the officers among them.
    pub worth: f32,
    /// From 0 to 1.
    pub dug_in: f32,
    /// The turns until it can go on or dig, for it is still on its way there.
    pub delay: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    /// Each piece goes for the enemy nearest to it.
    Advance,
    /// All go for this one of the enemy's bodies.
    Concentrate(usize),
    /// They march to this one of the places to form up.
    Assemble(usize),
    /// They take up a line, and dig in.
    Hold,
    /// They hold it, and one brigade goes out to draw the enemy onto it.
    Lure,
    PullBack,
    /// They make for the objectives.
    Seize,
}

impl Move {
    pub fn course(self) -> Course {
        match self {
            Move::Advance | Move::Concentrate(_) => Course::Attack,
            Move::Hold | Move::Lure => Course::Hold,
            Move::PullBack => Course::Retreat,
            Move::Assemble(_) | Move::Seize => Course::March,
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

pub(crate) type Pieces = ArrayVec<Piece, MOST_PIECES>;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Position {
    /// A piece with no men is not there.
    pub pieces: Each<Pieces>,
    /// His own move, until the enemy has answered it.
    pub pending: Option<Move>,
    /// The moves that both have made, and whether his army has left its place or fought in them.
    pub rounds: u32,
    pub has_moved: bool,
    /// Whether his army has formed up for an attack.
    pub is_assembled: bool,
    /// What the time that he has taken counts, in men.
    pub time: f32,
}

impl Position {
    pub fn living(&self, side: Player) -> impl Iterator<Item = &Piece> + Clone {
        self.pieces[side].iter().filter(|piece| piece.men > 0.0)
    }

    /// Over all of a side's men.
    #[inline]
    pub fn sum(&self, side: Player, each: impl Fn(&Piece) -> f32) -> f32 {
        self.living(side).map(|piece| piece.men * each(piece)).sum()
    }

    /// Where the piece of a side is that is nearest to a tile.
    pub fn nearest(&self, side: Player, to: Tile) -> Option<Tile> {
        self.living(side).map(|piece| piece.tile).min_by_key(|tile| tile.distance_squared(to))
    }

    pub fn is_over(&self) -> bool {
        Player::BOTH.into_iter().any(|side| self.living(side).next().is_none())
    }
}
