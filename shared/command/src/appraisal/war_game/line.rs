//! Writes down the play that a General foresees after a move.

use super::{
    Board, Game,
    minimax::best_line,
    position::{Move, Piece, Player, Position},
};
use crate::vocabulary::{Counter, Grid, Ply, Prospect};

/// His own pieces and the enemy's, for others to read.
pub(crate) fn counters(position: &Position, board: &Board, grid: &Grid) -> [Vec<Counter>; 2] {
    let counter = |piece: &Piece| Counter {
        cell: grid.name(piece.cell).into(),
        tile: grid.anchor(piece.cell),
        men: piece.men,
    };
    let own = &position[Player::Own][..board.own.len()];
    let enemy = &position[Player::Enemy][..board.enemy.len()];
    [own, enemy].map(|pieces| pieces.iter().map(counter).collect())
}

/// What he expects of a first move, after a search to this depth.
pub(crate) fn prospect(first: Move, depth: u32, start: &Position, board: &Board, game: &Game) -> Prospect {
    let (grid, mut before) = (game.grid, *start);
    let mut line: Vec<Ply> = Vec::new();
    for ((plan, after), mover) in
        best_line(game, start, first, depth).into_iter().zip(Player::BOTH.iter().cycle())
    {
        let name = plan.name(|target| {
            if line.is_empty() {
                board.cell_of_enemy(target, grid)
            } else {
                grid.name(before[mover.opponent()][target].cell)
            }
        });
        line.push(Ply { name, pieces: counters(&after, board, grid), evaluation: game.evaluate(&after) });
        before = after;
    }
    Prospect { line, ..Prospect::new(first.course(), Vec::new()) }
}
