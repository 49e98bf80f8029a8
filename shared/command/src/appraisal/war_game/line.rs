//! Writes down the play that a General foresees after a move.

use smol_str::SmolStr;

use super::{
    Game,
    minimax::best_line,
    position::{Move, Piece, Player, Position},
};
use crate::vocabulary::{Counter, Grid, Ply, Prospect};

/// His own pieces and the enemy's, for others to read.
pub(crate) fn counters(position: &Position, grid: &Grid) -> [Vec<Counter>; 2] {
    let counter = |piece: &Piece| {
        let cell = grid.cell(piece.tile);
        Counter { cell: grid.name(cell).into(), tile: grid.anchor(cell), men: piece.men }
    };
    Player::BOTH.map(|side| position.pieces[side].iter().map(counter).collect())
}

/// What he expects of a first move, after a search to this depth.
pub(crate) fn prospect(
    first: Move,
    depth: u32,
    start: &Position,
    game: &Game,
    name: impl Fn(Move) -> SmolStr,
) -> Prospect {
    let ply = |(plan, after): (Move, Position)| Ply {
        name: name(plan),
        pieces: counters(&after, game.grid),
        evaluation: game.evaluate(&after),
    };
    Prospect {
        line: best_line(game, start, first, depth).into_iter().map(ply).collect(),
        ..Prospect::new(first.course(), Vec::new())
    }
}
