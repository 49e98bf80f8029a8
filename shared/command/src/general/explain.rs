//! Writes down what a General's search found.

use super::{
    Board, Grid,
    position::{Move, Position},
    search::best_line,
};
use crate::{Counter, Course, Method, Ply, Prospect, context::Context};

/// A search that is over.
pub(super) struct Searched<'a> {
    pub board: &'a Board,
    pub scored: &'a [(Move, f32)],
    /// 0 if there was none.
    pub depth: u32,
    pub waited: u32,
    pub is_out_of_patience: bool,
}

impl Searched<'_> {
    pub fn explain(&self, chosen: usize, cx: &Context) -> (Method, Vec<Prospect>) {
        let Searched { board, depth, is_out_of_patience, .. } = *self;
        let (grid, start) = (cx.briefing.grid(), board.position(cx));
        let game = (depth > 0).then(|| board.game(self.waited, cx));
        let counters = |position: &Position| counters(position, [board.own.len(), board.enemy.len()], grid);
        let prospect = |&(first, _): &(Move, f32)| {
            let (mut line, mut before) = (Vec::new(), start);
            for game in game.iter() {
                for (ply, (plan, after)) in best_line(game, &start, first, depth).into_iter().enumerate() {
                    let name = plan.name(|target| match ply {
                        0 => board.cell_of_enemy(target, grid),
                        _ => grid.name(before.0[1 - ply % 2][target].cell),
                    });
                    line.push(Ply { name, pieces: counters(&after), evaluation: game.evaluate(&after) });
                    before = after;
                }
            }
            Prospect { line, ..Prospect::new(course(first), Vec::new()) }
        };
        let prospects: Vec<Prospect> = self.scored.iter().map(prospect).collect();
        let groups = board.enemy.iter().flat_map(|wing| &wing.parts);
        let method = Method::Search {
            depth,
            friends: board.own.iter().flat_map(|wing| &wing.parts).map(|troop| troop.men).sum(),
            enemies: groups.clone().map(|group| group.men).sum(),
            rumoured: groups.filter(|group| group.squad.is_none()).map(|group| group.men).sum(),
            is_out_of_patience,
            line: prospects[chosen].line.iter().map(|ply| ply.name.clone()).collect(),
            pieces: counters(&start),
        };
        (method, prospects)
    }
}

fn counters(position: &Position, counts: [usize; 2], grid: &Grid) -> [Vec<Counter>; 2] {
    [0, 1].map(|side| {
        let pieces = position.0[side].iter().take(counts[side]);
        pieces
            .map(|piece| Counter {
                cell: grid.name(piece.cell).into(),
                tile: grid.anchor(piece.cell),
                men: piece.men,
            })
            .collect()
    })
}

fn course(plan: Move) -> Course {
    match plan {
        Move::Advance | Move::Concentrate(_) => Course::Attack,
        Move::Gather | Move::Hold => Course::Hold,
        Move::PullBack => Course::Retreat,
        Move::Seize => Course::March,
    }
}
