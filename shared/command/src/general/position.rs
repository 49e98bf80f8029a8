//! The war game in a General's head.
//!
//! Each side has a few pieces on the grid. A move is one plan for the whole army, by which every piece goes at
//! most one cell. After each move the pieces that are in reach of each other trade fire.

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

impl Game<'_> {
    pub fn moves(&self, position: &Position, side: usize) -> impl Iterator<Item = Move> + use<> {
        let enemies = position.0[1 - side];
        let is_scattered = |side: usize| {
            position
                .pieces(side)
                .any(|piece| Some(piece.cell) != position.pieces(side).next().map(|first| first.cell))
        };
        let has_choice = self.can_gather && is_scattered(1 - side);
        let is_target = move |&index: &usize| {
            has_choice
                && enemies[index].men > 0.0
                && enemies[..index].iter().all(|other| other.men <= 0.0 || other.cell != enemies[index].cell)
        };
        [
            Some(Move::Advance),
            Some(Move::Hold),
            (self.can_gather && is_scattered(side)).then_some(Move::Gather),
            (!self.grid.objectives.is_empty()).then_some(Move::Seize),
        ]
        .into_iter()
        .flatten()
        .chain((0..MOST_PIECES).filter(is_target).map(Move::Concentrate))
        .chain([Move::PullBack])
    }

    #[inline]
    fn can_fight(&self, a: Cell, b: Cell) -> bool {
        self.reach[a.index()] & b.bit() != 0
    }

    #[inline]
    fn nearest_enemy(&self, position: &Position, side: usize, from: Cell) -> Cell {
        let key = |cell: &Cell| {
            (self.grid.moves(from, *cell), self.grid.anchor(from).distance_squared(self.grid.anchor(*cell)))
        };
        position.pieces(1 - side).map(|piece| piece.cell).min_by_key(key).unwrap_or(from)
    }

    pub fn play(&self, position: &Position, side: usize, plan: Move) -> Position {
        let (mut next, grid) = (*position, self.grid);
        let threatened =
            position.pieces(1 - side).fold(0, |cells, enemy| cells | self.reach[enemy.cell.index()]);
        let middle = if plan == Move::Gather { position.middle(side, grid) } else { Cell::default() };
        for (index, piece) in next.0[side].iter_mut().enumerate().filter(|(_, piece)| piece.men > 0.0) {
            let from = piece.cell;
            let enemy = || self.nearest_enemy(position, side, from);
            piece.cell = match plan {
                Move::PullBack => grid.step_away(from, enemy()),
                // A piece in a fight stays in it.
                _ if threatened & from.bit() != 0 => from,
                Move::Advance => grid.step(from, enemy()),
                Move::Concentrate(target) => grid.step(from, position.0[1 - side][target].cell),
                Move::Gather => grid.step(from, middle),
                Move::Seize => grid.step(from, grid.objectives[index % grid.objectives.len()]),
                Move::Hold => from,
            };
            let digs = matches!(plan, Move::Gather | Move::Hold | Move::Seize);
            piece.dug_in = if piece.cell != from {
                0.0
            } else if digs {
                (piece.dug_in + self.digging).min(1.0)
            } else {
                piece.dug_in
            };
        }
        let exposed = if plan == Move::PullBack { position } else { &next };
        if exposed.pieces(side).any(|piece| threatened & piece.cell.bit() != 0) {
            self.trade_fire(&mut next, (plan == Move::PullBack).then_some((side, position)));
        }
        next
    }

    /// Each piece spreads its fire over the enemies in its reach. Those who pull back take a parting volley.
    fn trade_fire(&self, position: &mut Position, pulled_back: Option<(usize, &Position)>) {
        let mut before = *position;
        if let Some((side, earlier)) = pulled_back {
            before.0[side] = earlier.0[side].map(|piece| Piece { dug_in: 0.0, ..piece });
        }
        for side in (0..2).filter(|&side| pulled_back.is_none_or(|(runner, _)| runner != side)) {
            let targets = before.pieces(1 - side).fold(0, |cells, target| cells | target.cell.bit());
            for shooter in
                before.pieces(side).filter(|shooter| self.reach[shooter.cell.index()] & targets != 0)
            {
                let in_reach = before.0[1 - side].map(|target| {
                    if target.men > 0.0 && self.can_fight(shooter.cell, target.cell) {
                        target.men
                    } else {
                        0.0
                    }
                });
                let total: f32 = in_reach.iter().sum();
                for (index, men) in in_reach.into_iter().enumerate().filter(|&(_, men)| men > 0.0) {
                    let exposure = 1.0 - self.dig_cover * before.0[1 - side][index].dug_in;
                    let target = &mut position.0[1 - side][index];
                    target.men =
                        (target.men - shooter.men * self.deadliness * exposure * men / total).max(0.0);
                }
            }
        }
    }

    /// How good a position is for the General, in men.
    pub fn evaluate(&self, position: &Position) -> f32 {
        let standing = |side: usize| {
            let men = position.pieces(side).map(|piece| piece.men).sum::<f32>();
            if men == 0.0 {
                return 0.0;
            }
            let alive =
                position.pieces(side).map(|piece| piece.men * piece.worth).sum::<f32>() * self.weights[side];
            let ground =
                position.pieces(side).map(|piece| piece.men * self.ground[piece.cell.index()]).sum::<f32>()
                    / men;
            let grip = |&objective: &Cell| {
                1.0 / f32::from(
                    1 + position
                        .pieces(side)
                        .map(|piece| self.grid.moves(piece.cell, objective))
                        .min()
                        .unwrap_or(0),
                )
            };
            let objectives =
                self.grid.objectives.iter().map(grip).sum::<f32>() / self.grid.objectives.len().max(1) as f32;
            alive + ground + objectives * self.objectives
        };
        let gap = |piece: &Piece| {
            piece.men
                * f32::from(
                    position
                        .pieces(1)
                        .map(|enemy| self.grid.moves(piece.cell, enemy.cell))
                        .min()
                        .unwrap_or(0),
                )
        };
        let distance = position.pieces(0).map(gap).sum::<f32>()
            / position.pieces(0).map(|piece| piece.men).sum::<f32>().max(f32::MIN_POSITIVE);
        standing(0) - standing(1) - self.lean * distance
    }
}
