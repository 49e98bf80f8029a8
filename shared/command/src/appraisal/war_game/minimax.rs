//! Minimax with alpha-beta pruning, killer moves and iterative deepening.
//!
//! None of the three changes a value. The tests hold plain minimax, which is the one to read first.

use ares_model::limits;
use arrayvec::ArrayVec;

use super::{
    game::{Game, MOST_MOVES},
    position::{Move, Player, Position},
};

/// A General starts no deeper search once he has looked at this many positions, and gives up one that passes it.
const MOST_POSITIONS: u32 = 2_000_000;

/// Who moves with so many plies to go. A search ends with the enemy's reply.
fn to_move(plies: u32) -> Player {
    if plies.is_multiple_of(2) { Player::Own } else { Player::Enemy }
}

struct Search<'a> {
    game: &'a Game<'a>,
    positions: u32,
    /// By the plies to go, the killer move: the one that was last the best. It is tried first, for it is likely to be so again.
    killers: [Move; 2 * limits::SEARCH_DEPTH as usize + 1],
}

impl<'a> Search<'a> {
    fn new(game: &'a Game<'a>) -> Search<'a> {
        Search { game, positions: 0, killers: [Move::Advance; _] }
    }

    /// The value of a position with `plies` single moves to go, exact if it lies between `alpha` and `beta`.
    fn value(&mut self, position: &Position, plies: u32, mut alpha: f32, mut beta: f32) -> Option<f32> {
        self.positions += 1;
        if plies == 0 || position.is_over() {
            return (self.positions <= MOST_POSITIONS).then(|| self.game.evaluate(position));
        }
        let side = to_move(plies);
        let (node, mut moves) = (self.game.node(position, side), self.game.moves(position, side));
        if let Some(killer) = moves.iter().position(|&plan| plan == self.killers[plies as usize]) {
            moves.swap(0, killer);
        }
        let mut best = if side == Player::Own { f32::NEG_INFINITY } else { f32::INFINITY };
        let mut tried = ArrayVec::<_, MOST_MOVES>::new();
        for plan in moves {
            let effect = node.effect(plan);
            if tried.contains(&effect) {
                continue;
            }
            tried.push(effect);
            let value = self.value(&node.after(effect), plies - 1, alpha, beta)?;
            let is_better = if side == Player::Own { value > best } else { value < best };
            if is_better {
                best = value;
                self.killers[plies as usize] = plan;
                match side {
                    Player::Own => alpha = alpha.max(best),
                    Player::Enemy => beta = beta.min(best),
                }
                // The other player has something better already, and would not let it come to this.
                if alpha >= beta {
                    break;
                }
            }
        }
        Some(best)
    }
}

/// The value of each of his moves, looking `depth` of his own ahead with the enemy's best reply to each.
/// If that is more work than he may do, the values are those of the deepest search that he finished, whose
/// depth comes first. What is gained sooner counts a little more, so that he does not put off for ever what he could
/// do later as well.
pub(crate) fn score_moves(game: &Game, position: &Position, depth: u32) -> (u32, Vec<(Move, f32)>) {
    /// Searches up to this depth always fit, so nothing is gained by working up to them.
    const SURE_DEPTH: u32 = 3;
    let mut search = Search::new(game);
    let mut score_all = |depth: u32| {
        let mut scored: Vec<(Move, f32, Position)> = Vec::new();
        for plan in game.moves(position, Player::Own) {
            let after = game.play(position, Player::Own, plan);
            let score = match scored.iter().find(|(_, _, earlier)| *earlier == after) {
                Some(&(_, score, _)) => score,
                None => {
                    search.value(&after, 2 * depth - 1, f32::NEG_INFINITY, f32::INFINITY)?
                        + game.urgency * (game.evaluate(&after) - game.evaluate(position))
                }
            };
            scored.push((plan, score, after));
        }
        Some((depth, scored.into_iter().map(|(plan, score, _)| (plan, score)).collect()))
    };
    (depth.min(SURE_DEPTH)..=depth)
        .map_while(&mut score_all)
        .last()
        .unwrap_or_else(|| (0, vec![(Move::Advance, 0.0)]))
}

/// The principal variation: a first move and the best play for both sides after it,
/// each move with the position that it leads to.
/// The search to this depth must have been finished before.
pub(super) fn best_line(game: &Game, start: &Position, first: Move, depth: u32) -> Vec<(Move, Position)> {
    let mut position = game.play(start, Player::Own, first);
    let mut line = vec![(first, position)];
    let mut value = None;
    for plies in (1..2 * depth).rev() {
        if position.is_over() {
            break;
        }
        let search =
            |position: &Position, plies, alpha, beta| Search::new(game).value(position, plies, alpha, beta);
        // Every position along the line has this value, so each step needs only the narrowest window.
        value = value.or_else(|| search(&position, plies, f32::NEG_INFINITY, f32::INFINITY));
        let (Some(value), side) = (value, to_move(plies)) else { break };
        let mut replies =
            game.moves(&position, side).into_iter().map(|plan| (plan, game.play(&position, side, plan)));
        let keeps_it = |(_, next): &(Move, Position)| {
            search(next, plies - 1, value.next_down(), value.next_up()) == Some(value)
        };
        let Some(best) = replies.find(keeps_it) else { break };
        line.push(best);
        position = best.1;
    }
    line
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use ares_model::{Ground, Rules, Tile};
    use ares_terrain::Map;
    use proptest::prelude::*;

    use super::{
        super::position::{Each, Piece},
        *,
    };
    use crate::vocabulary::Grid;

    fn plain_minimax(game: &Game, position: &Position, plies: u32, visited: &mut u32) -> f32 {
        *visited += 1;
        if plies == 0 || position.is_over() {
            return game.evaluate(position);
        }
        let side = to_move(plies);
        let values = game
            .moves(position, side)
            .into_iter()
            .map(|plan| plain_minimax(game, &game.play(position, side, plan), plies - 1, visited));
        values.reduce(if side == Player::Own { f32::max } else { f32::min }).unwrap()
    }

    fn game(grid: &Grid) -> Game<'_> {
        let ground = grid.cells().map(|cell| (cell.index() % 7) as f32 / 10.0).collect();
        Game {
            grid,
            ahead: Each::new(grid.cell(Tile::new(99, 50)), grid.cell(Tile::new(0, 50))),
            reach: grid.within(5.0),
            can_gather: true,
            deadliness: Each::new(0.2, 0.2),
            dig_cover: 0.45,
            digging: 0.8,
            weights: Each::new(1.0, 1.0),
            ground,
            objectives: 0.0,
            lean: 0.3,
            urgency: 0.1,
        }
    }

    fn grid(ground: Ground) -> Grid {
        Grid::new(&Map::new(Arc::new(ground), &Rules::default()), &[])
    }

    fn position(grid: &Grid, sides: [&[(i32, i32, f32)]; 2]) -> Position {
        let mut position = Position::default();
        for (player, side) in Player::BOTH.into_iter().zip(sides) {
            for (piece, &(x, y, men)) in position[player].iter_mut().zip(side) {
                *piece = Piece { cell: grid.cell(Tile::new(x, y)), men, worth: 1.0, dug_in: 0.0 };
            }
        }
        position
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 60, rng_seed: proptest::test_runner::RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

        #[test]
        fn alpha_beta_equals_plain_minimax_with_less_work(
            own in prop::collection::vec((0..60, 0..60, 1.0_f32..30.0), 1..4),
            enemy in prop::collection::vec((0..60, 0..60, 1.0_f32..30.0), 1..4),
            depth in 1_u32..=3,
        ) {
            let grid = grid(Ground::new(100, 100));
            let (game, position) = (game(&grid), position(&grid, [&own, &enemy]));
            let (mut search, mut visited) = (Search::new(&game), 0);
            let pruned = search.value(&position, 2 * depth, f32::NEG_INFINITY, f32::INFINITY);
            prop_assert_eq!(pruned, Some(plain_minimax(&game, &position, 2 * depth, &mut visited)));
            prop_assert!(depth < 3 || search.positions < visited);

            for first in game.moves(&position, Player::Own) {
                let line = best_line(&game, &position, first, depth);
                let end = &line[line.len() - 1].1;
                prop_assert!(line.len() == 2 * depth as usize || end.is_over());
                prop_assert_eq!(game.evaluate(end), plain_minimax(&game, &line[0].1, 2 * depth - 1, &mut visited));
            }
        }
    }

    fn best_move(game: &Game, position: &Position) -> Move {
        score_moves(game, position, 3).1.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
    }

    #[test]
    fn from_a_cell_that_both_sides_are_in_each_pulls_back_to_its_own_rear() {
        let grid = grid(Ground::new(100, 100));
        let (game, position) = (game(&grid), position(&grid, [&[(55, 55, 20.0)], &[(55, 55, 20.0)]]));
        let east = |side: Player| grid.anchor(game.play(&position, side, Move::PullBack)[side][0].cell).x;
        assert!(east(Player::Own) < 50 && east(Player::Enemy) >= 60);
    }

    #[test]
    fn he_attacks_the_weak_pulls_back_from_the_strong_and_gathers_before_an_equal() {
        let grid = grid(Ground::new(100, 100));
        let game = game(&grid);
        assert_eq!(best_move(&game, &position(&grid, [&[(55, 55, 40.0)], &[(55, 35, 5.0)]])), Move::Advance);
        assert_eq!(best_move(&game, &position(&grid, [&[(55, 45, 5.0)], &[(55, 35, 40.0)]])), Move::PullBack);
        let scattered = [(45, 95, 10.0), (55, 85, 11.0), (65, 95, 10.0)];
        assert_eq!(best_move(&game, &position(&grid, [&scattered, &[(55, 65, 30.0)]])), Move::Gather);
    }

    #[test]
    fn a_search_too_deep_to_finish_gives_the_deepest_that_was() {
        let grid = grid(Ground::new(100, 100));
        let line = |y| [5, 25, 45, 65, 85].map(|x| (x, y, 20.0));
        let (game, position) = (game(&grid), position(&grid, [&line(85), &line(15)]));
        assert_eq!(Search::new(&game).value(&position, 16, f32::NEG_INFINITY, f32::INFINITY), None);
        let (depth, scored) = score_moves(&game, &position, 8);
        assert!((4..8).contains(&depth) && scored.len() > 5 && scored != score_moves(&game, &position, 3).1);
    }

    #[test]
    fn pieces_cross_a_river_only_by_its_bridge() {
        let rows: Vec<String> =
            (0..20).map(|y| if y == 9 || y == 10 { "~".repeat(18) + "++" } else { ".".repeat(20) }).collect();
        let grid = grid(Ground::from_drawing(&rows.join(" ")));
        let (south, north) = (grid.cell(Tile::new(0, 12)), grid.cell(Tile::new(0, 6)));
        assert!(grid.moves(south, north) >= 18);
    }
}
