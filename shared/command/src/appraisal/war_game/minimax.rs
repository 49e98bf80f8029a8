//! Minimax with alpha-beta pruning, killer moves and iterative deepening.
//!
//! None of the three changes a value. The tests hold plain minimax, which is the one to read first.

use ares_model::limits;

use super::{
    game::Game,
    position::{Move, Position},
};

/// A General starts no deeper search once he has looked at this many positions, and gives up one that passes it.
const MOST_POSITIONS: u32 = 20_000;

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
        let (is_own, mut moves) = (position.pending.is_none(), self.game.moves(position, plies));
        if let Some(killer) = moves.iter().position(|&plan| plan == self.killers[plies as usize]) {
            moves.swap(0, killer);
        }
        let mut best = if is_own { f32::NEG_INFINITY } else { f32::INFINITY };
        for plan in moves {
            let value = self.value(&self.game.play(position, plan), plies - 1, alpha, beta)?;
            if if is_own { value > best } else { value < best } {
                best = value;
                self.killers[plies as usize] = plan;
                (alpha, beta) = if is_own { (alpha.max(best), beta) } else { (alpha, beta.min(best)) };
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
    let (mut search, now) = (Search::new(game), game.evaluate(position));
    let mut score_all = |depth: u32| {
        let score = |plan: Move| {
            let after = game.play(position, plan);
            let mut value = |plies| search.value(&after, plies, f32::NEG_INFINITY, f32::INFINITY);
            Some((plan, value(2 * depth - 1)? + game.urgency * (value(1)? - now).max(0.0)))
        };
        Some((depth, game.moves(position, 2 * depth).into_iter().map(score).collect::<Option<_>>()?))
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
    let mut position = game.play(start, first);
    let mut line = vec![(first, position.clone())];
    let mut value = None;
    for plies in (1..2 * depth).rev() {
        if position.is_over() {
            break;
        }
        let search =
            |position: &Position, plies, alpha, beta| Search::new(game).value(position, plies, alpha, beta);
        // Every position along the line has this value, so each step needs only the narrowest window.
        value = value.or_else(|| search(&position, plies, f32::NEG_INFINITY, f32::INFINITY));
        let Some(value) = value else { break };
        let mut replies =
            game.moves(&position, plies).into_iter().map(|plan| (plan, game.play(&position, plan)));
        let keeps_it = |(_, next): &(Move, Position)| {
            search(next, plies - 1, value.next_down(), value.next_up()) == Some(value)
        };
        let Some(best) = replies.find(keeps_it) else { break };
        position = best.1.clone();
        line.push(best);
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
        super::{
            clash::Arms,
            game::{March, Outlook},
            position::{Each, Piece, Player},
        },
        *,
    };
    use crate::vocabulary::Grid;

    fn plain_minimax(game: &Game, position: &Position, plies: u32, visited: &mut u32) -> f32 {
        *visited += 1;
        if plies == 0 || position.is_over() {
            return game.evaluate(position);
        }
        let values = game
            .moves(position, plies)
            .into_iter()
            .map(|plan| plain_minimax(game, &game.play(position, plan), plies - 1, visited));
        values.reduce(if position.pending.is_none() { f32::max } else { f32::min }).unwrap()
    }

    /// He can form up in the west, where a line that runs east from (100, 100) has its end.
    fn game<'a>(grid: &'a Grid, map: &'a Map, outlook: Outlook) -> Game<'a> {
        let arms = Arms { speed: 0.25, range: 16.0, kills: 0.006 };
        Game {
            grid,
            map,
            arms: Each::new(arms, arms),
            outlook,
            may_hold: true,
            is_patient: true,
            may_lure: false,
            may_attack: true,
            may_pull_back: true,
            line: March::default(),
            assemblies: vec![March {
                posts: [80, 90, 100, 110, 120].map(|y| Tile::new(68, y)).into(),
                turns: 800.0,
            }],
            bodies: Vec::new(),
            objectives: Vec::new(),
            weights: Each::new(1.0, 1.0),
            ground: grid.cells().map(|cell| (cell.index() % 7) as f32 / 10.0).collect(),
            objective_weight: 0.0,
            waiting: 1.0,
            marching: 0.002,
            urgency: 0.1,
        }
    }

    fn board(ground: Ground) -> (Grid, Map) {
        let map = Map::new(Arc::new(ground), &Rules::default());
        (Grid::new(&map, &[]), map)
    }

    fn position(sides: [&[(i32, i32, f32)]; 2], dug_in: f32) -> Position {
        let piece = |&(x, y, men): &(i32, i32, f32), dug_in| Piece {
            tile: Tile::new(x, y),
            men,
            worth: 1.0,
            dug_in,
            delay: 0.0,
        };
        let pieces = |side: Player| {
            sides[side as usize]
                .iter()
                .map(|it| piece(it, dug_in * f32::from(side == Player::Enemy)))
                .collect()
        };
        Position { pieces: Each::new(pieces(Player::Own), pieces(Player::Enemy)), ..Position::default() }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 60, rng_seed: proptest::test_runner::RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

        #[test]
        fn alpha_beta_equals_plain_minimax_with_no_more_work(
            own in prop::collection::vec((0..200, 0..200, 1.0_f32..30.0), 1..4),
            enemy in prop::collection::vec((0..200, 0..200, 1.0_f32..30.0), 1..4),
            depth in 1_u32..=3,
        ) {
            let (grid, map) = board(Ground::new(200, 200));
            let (game, position) = (game(&grid, &map, Outlook::Either), position([&own, &enemy], 0.0));
            let (mut search, mut visited) = (Search::new(&game), 0);
            let pruned = search.value(&position, 2 * depth, f32::NEG_INFINITY, f32::INFINITY);
            prop_assert_eq!(pruned, Some(plain_minimax(&game, &position, 2 * depth, &mut visited)));
            prop_assert!(search.positions <= visited && (depth < 3 || search.positions < visited));

            for first in game.moves(&position, 2 * depth) {
                let line = best_line(&game, &position, first, depth);
                let end = &line[line.len() - 1].1;
                prop_assert!(line.len() == 2 * depth as usize || end.is_over());
                prop_assert_eq!(game.evaluate(end), plain_minimax(&game, &line[0].1, 2 * depth - 1, &mut visited));
            }
        }
    }

    fn best_move(outlook: Outlook, position: &Position, depth: u32) -> Move {
        let (grid, map) = board(Ground::new(200, 200));
        score_moves(&game(&grid, &map, outlook), position, depth)
            .1
            .into_iter()
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap()
            .0
    }

    fn line(y: i32, men: f32) -> [(i32, i32, f32); 5] {
        [100, 115, 130, 145, 160].map(|x| (x, y, men))
    }

    #[test]
    fn he_attacks_the_weak_and_waits_for_an_equal_who_comes() {
        assert_eq!(
            best_move(Outlook::Either, &position([&line(150, 30.0), &[(130, 100, 5.0)]], 0.0), 3),
            Move::Advance
        );
        assert_eq!(
            best_move(Outlook::Comes, &position([&line(190, 30.0), &line(100, 30.0)], 0.0), 3),
            Move::Hold
        );
    }

    #[test]
    fn he_goes_round_an_equal_who_has_dug_in_if_he_looks_far_enough_ahead() {
        let position = position([&line(190, 30.0), &line(100, 30.0)], 1.0);
        assert_eq!(best_move(Outlook::Stays, &position, 3), Move::Assemble(0));
        assert_ne!(best_move(Outlook::Stays, &position, 1), Move::Assemble(0));
    }

    #[test]
    fn pieces_cross_a_river_only_by_its_bridge() {
        let rows: Vec<String> =
            (0..20).map(|y| if y == 9 || y == 10 { "~".repeat(18) + "++" } else { ".".repeat(20) }).collect();
        let (grid, _) = board(Ground::from_drawing(&rows.join(" ")));
        let (south, north) = (grid.cell(Tile::new(0, 12)), grid.cell(Tile::new(0, 6)));
        assert!(grid.moves(south, north) >= 18);
    }
}
