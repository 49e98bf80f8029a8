//! Sets up a General's war game from what he believes.

use ares_model::{Bearing, Goal, Rank, Tile};
use ares_rules::Stance;

use super::{
    Game,
    position::{Each, MOST_PIECES, Piece, Player, Position},
};
use crate::{
    appraisal::{MARCH_PACE, Viewpoint},
    belief::{Census, Groups, Occupancy, Troops},
    vocabulary::{Cell, Grid, Group, Kit, Presence, Tally, Troop},
};

/// An unseen enemy is supposed to have come no nearer than this many times the troops' sight, or this many moves.
const NEAREST_UNSEEN: f32 = 1.5;
const NEAREST_UNSEEN_MOVES: u8 = 2;
/// Patience runs out this many times as fast once the enemy, had he been coming, would be in sight.
const LATE_IMPATIENCE: f32 = 2.0;
/// Slower men are reckoned at these speeds: for the time of a move, and for when the enemy is due.
const SLOWEST_MOVE: f32 = 0.1;
const SLOWEST_ENEMY: f32 = 0.01;
/// Pieces fight when their middles are this many tiles beyond range.
const PIECE_SPREAD: f32 = 2.0;
/// The men that one man of the deadlier side kills in a ply. Less would never decide a fight, and more would do so before he could react.
const LEAST_DEADLINESS: f32 = 0.02;
const MOST_DEADLINESS: f32 = 0.3;
/// An army gathers only if it fits in this many cells.
const GATHERING_CELLS: f32 = 2.0;
/// Cells from the enemy to a place that is clearly beyond him.
const FAR_BEYOND: f32 = 3.0;
/// Times the `objective-weight`, when the goal is to hold ground.
const HOLDING_GROUND: f32 = 20.0;
/// The lean toward the enemy of the most timid General. His aggressiveness is added.
const TIMID_LEAN: f32 = 0.5;
/// Odds in his favour count toward the lean up to so many to one, and spent patience so many times.
const GREATEST_SUPERIORITY: f32 = 3.0;
const IMPATIENT_LEAN: f32 = 3.0;

/// A piece, with the brigades or enemy squads that it stands for.
pub(crate) struct Wing<T> {
    pub parts: Vec<T>,
    pub tile: Tile,
}

pub(crate) struct Board {
    pub own: Vec<Wing<Troop>>,
    /// Men whom nobody can place stand in the likeliest cell, as a group that is `Gone`.
    pub enemy: Vec<Wing<Group>>,
    /// By those of them who have been seen.
    enemy_kit: Kit,
}

/// Agglomerative clustering: groups things by cell, and then joins the nearest groups until few enough are left.
fn wings<T: Copy>(mut things: Vec<T>, mass: impl Fn(&T) -> (Tile, u32), grid: &Grid) -> Vec<Wing<T>> {
    things.sort_by_key(|thing| grid.cell(mass(thing).0).index());
    let wing = |parts: Vec<T>| Wing {
        tile: Tile::centre_of(parts.iter().map(&mass)).unwrap_or(mass(&parts[0]).0),
        parts,
    };
    let mut wings: Vec<Wing<T>> = things
        .chunk_by(|a, b| grid.cell(mass(a).0) == grid.cell(mass(b).0))
        .map(|parts| wing(parts.to_vec()))
        .collect();
    while wings.len() > MOST_PIECES {
        let pairs = (0..wings.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
        let Some((earlier, later)) =
            pairs.min_by_key(|&(a, b)| wings[a].tile.distance_squared(wings[b].tile))
        else {
            break;
        };
        let joined = wings.swap_remove(later).parts;
        wings[earlier] = wing([std::mem::take(&mut wings[earlier].parts), joined].concat());
    }
    wings
}

/// More men than a cell holds cannot all be where a rumour says, so he supposes them spread like his own.
fn spread(group: &Group, own: &[Wing<Troop>], troops: &Troops, view: &Viewpoint) -> Vec<Group> {
    if !group.is_rumour() || group.men as f32 <= view.briefing.grid().capacity() {
        return vec![*group];
    }
    let (centre, army) = (troops.centre().unwrap_or(view.stance.tile), u64::from(troops.men()));
    let part = |wing: &Wing<Troop>| {
        let men: u64 = wing.parts.iter().map(|troop| u64::from(troop.men)).sum();
        let mut part = Group { men: (u64::from(group.men) * men / army).max(1) as u32, ..*group };
        let mirrored = group.tile().offset(centre.x - wing.tile.x, centre.y - wing.tile.y);
        part.stance.tile = view.map.ground().clamp(mirrored);
        part
    };
    own.iter().map(part).collect()
}

impl Board {
    /// With no enemy whom he can place, it has none at all.
    pub fn new(
        troops: &Troops,
        groups: &Groups,
        census: &Census,
        occupancy: &Occupancy,
        view: &Viewpoint,
    ) -> Board {
        let grid = view.briefing.grid();
        let own = wings(troops.roll(), |troop| (troop.tile, troop.men), grid);
        let enemies = groups.there().filter(|group| group.men > 0);
        let mut enemies: Vec<Group> = enemies.flat_map(|group| spread(group, &own, troops, view)).collect();
        if !enemies.is_empty()
            && let Some((men, cell)) = occupancy.likeliest(grid)
        {
            let stance = Stance::new(grid.anchor(cell), Bearing::default());
            enemies.push(Group {
                presence: Presence::Gone,
                ..Group::supposed(stance, men, view.briefing.army.top)
            });
        }
        let enemy_kit = view.briefing.enemy_kit(census.all().iter().flat_map(Tally::living), &view.kit);
        Board { enemy: wings(enemies, |group| (group.tile(), group.men), grid), own, enemy_kit }
    }

    fn brigades(&self) -> impl Iterator<Item = &Troop> {
        self.own.iter().flat_map(|wing| &wing.parts)
    }

    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        self.enemy.iter().flat_map(|wing| &wing.parts)
    }

    pub fn friends(&self) -> u32 {
        self.brigades().map(|brigade| brigade.men).sum()
    }

    pub fn enemies(&self) -> u32 {
        self.groups().map(|group| group.men).sum()
    }

    /// The name of the cell in which an enemy piece was last known to be.
    pub fn cell_of_enemy(&self, piece: usize, grid: &Grid) -> String {
        grid.name(grid.cell(self.enemy[piece].tile))
    }

    /// Where the search starts.
    pub fn position(&self, view: &Viewpoint) -> Position {
        let mut position = Position::default();
        for (piece, wing) in position[Player::Own].iter_mut().zip(&self.own) {
            *piece = own_piece(wing, view);
        }
        let usual_worth = position[Player::Own][0].worth;
        let middle = position.middle(Player::Own, view.briefing.grid());
        for (piece, wing) in position[Player::Enemy].iter_mut().zip(&self.enemy) {
            *piece = self.enemy_piece(wing, usual_worth, view);
            piece.cell = self.come_on(wing, piece.cell, middle, view);
        }
        position
    }

    fn enemy_piece(&self, wing: &Wing<Group>, usual_worth: f32, view: &Viewpoint) -> Piece {
        let doctrine = view.doctrine;
        let hunts_the_top = view.briefing.army.goal == Goal::KillGeneral;
        // What a squad's leader counts beyond being one of its men.
        let leader = |group: &Group| match group.squad.map(|squad| view.briefing.uniform(squad)) {
            Some(leader) if leader.is_top_officer && hunts_the_top => {
                doctrine.general_weight * self.friends() as f32
            }
            Some(leader) => {
                doctrine.officer_weight * (1 << (leader.rank as u32 - Rank::Captain as u32)) as f32 - 1.0
            }
            // He supposes that unseen men are officered like his own.
            None => (usual_worth - 1.0) * group.men as f32,
        };
        let men = wing.parts.iter().map(|group| group.men).sum::<u32>() as f32;
        Piece {
            cell: view.briefing.grid().cell(wing.tile),
            men,
            worth: 1.0 + wing.parts.iter().map(leader).sum::<f32>() / men,
            dug_in: wing.parts.iter().map(|group| group.men as f32 * group.stance.dug_in).sum::<f32>() / men,
        }
    }

    /// He assumes the worst of an enemy whom nobody has seen for a while: that he has been coming on, up to where he
    /// would soon be seen.
    fn come_on(&self, wing: &Wing<Group>, mut cell: Cell, toward: Cell, view: &Viewpoint) -> Cell {
        let grid = view.briefing.grid();
        let would_be_seen = |cell: Cell| {
            self.own.iter().any(|wing| {
                wing.tile.is_within(NEAREST_UNSEEN * view.kit.sight, grid.anchor(cell))
                    || grid.moves(cell, grid.cell(wing.tile)) < NEAREST_UNSEEN_MOVES
            })
        };
        // Men who were seen dug in are likely to have stayed.
        let marched = |group: &Group| view.turn.since(group.seen) as f32 * (1.0 - group.stance.dug_in);
        let turns =
            wing.parts.iter().filter(|group| group.is_there()).map(marched).reduce(f32::min).unwrap_or(0.0);
        for _ in 0..(turns * self.enemy_kit.speed * MARCH_PACE / grid.cell_size()) as u32 {
            let next = grid.step(cell, toward);
            if would_be_seen(next) {
                break;
            }
            cell = next;
        }
        cell
    }

    /// The share of his patience that is spent, after holding back for `waited` turns.
    pub fn impatience(&self, waited: u32, view: &Viewpoint) -> f32 {
        let lateness = |group: &Group| {
            let distances = self.brigades().map(|brigade| brigade.tile.distance(group.tile()));
            let gap = distances.fold(f32::MAX, f32::min) - view.kit.sight;
            view.turn.since(group.seen) as f32
                - gap.max(0.0) / (self.enemy_kit.speed.max(SLOWEST_ENEMY) * MARCH_PACE)
        };
        let late = self.groups().filter(|group| group.is_there()).map(lateness).fold(f32::MAX, f32::min);
        (waited as f32).max(LATE_IMPATIENCE * late) / view.doctrine.patience as f32
    }

    /// The rules of this search.
    pub fn game<'a>(&self, impatience: f32, view: &Viewpoint<'a>) -> Game<'a> {
        let (grid, doctrine, kit) = (view.briefing.grid(), view.doctrine, view.kit);
        let army = self.friends() as f32;
        let move_turns = grid.cell_size() / kit.speed.max(SLOWEST_MOVE);
        let ground = |cell| {
            let features = grid.features(cell);
            army * (f32::from(features.has_bridge) * doctrine.bridge_weight
                + f32::from(features.has_road) * doctrine.road_weight
                + features.height * doctrine.hill_weight)
        };
        let holds_ground = view.briefing.holds_ground();
        Game {
            grid,
            ahead: self.ahead(view),
            reach: grid.within(kit.range.max(self.enemy_kit.range) + PIECE_SPREAD),
            can_gather: army <= GATHERING_CELLS * grid.capacity(),
            deadliness: self.deadliness(move_turns, view),
            dig_cover: view.rules.dig_cover,
            digging: move_turns / view.rules.dig_time as f32,
            weights: Each::new(doctrine.friend_weight, doctrine.enemy_weight),
            ground: grid.cells().map(ground).collect(),
            objectives: army * doctrine.objective_weight * if holds_ground { HOLDING_GROUND } else { 1.0 },
            lean: if holds_ground { 0.0 } else { self.lean(impatience, view) },
            urgency: doctrine.urgency,
        }
    }

    /// By the battle's own chance to hit, where the side with the shorter weapons stops to fire.
    fn deadliness(&self, move_turns: f32, view: &Viewpoint) -> Each<f32> {
        let (own, enemy, rules) = (&view.kit, &self.enemy_kit, view.rules);
        let armed = [own.range, enemy.range].into_iter().filter(|&range| range > 0.0);
        let distance = rules.assault_range * armed.reduce(f32::min).unwrap_or(0.0);
        let kills = |shooter: &Kit, target: &Kit| {
            move_turns / 2.0 * (shooter.kills(target, distance, false, 1.0, rules) + shooter.shelling)
        };
        let (dealt, taken) = (kills(own, enemy), kills(enemy, own));
        // Both are scaled alike, for it is their ratio that decides a fight.
        let deadlier = dealt.max(taken).max(f32::MIN_POSITIVE);
        let pace = deadlier.clamp(LEAST_DEADLINESS, MOST_DEADLINESS);
        Each::new(pace * (dealt / deadlier), pace * (taken / deadlier))
    }

    fn lean(&self, impatience: f32, view: &Viewpoint) -> f32 {
        let army = self.friends() as f32;
        let superiority = (army / self.enemies() as f32).clamp(1.0, GREATEST_SUPERIORITY);
        army * view.doctrine.attack_lean
            * (TIMID_LEAN + view.aggressiveness)
            * (superiority * superiority + IMPATIENT_LEAN * impatience * impatience)
    }

    fn ahead(&self, view: &Viewpoint) -> Each<Cell> {
        let grid = view.briefing.grid();
        let own = Tile::centre_of(self.brigades().map(|troop| (troop.tile, troop.men)));
        let enemy = Tile::centre_of(self.groups().map(|group| (group.tile(), group.men)));
        let [own, enemy] = [own, enemy].map(|tile| tile.unwrap_or(view.stance.tile));
        let beyond = |from, to: Tile| {
            grid.cell(view.map.ground().clamp(to.toward(from, -FAR_BEYOND * grid.cell_size())))
        };
        Each::new(beyond(own, enemy), beyond(enemy, own))
    }
}

fn own_piece(wing: &Wing<Troop>, view: &Viewpoint) -> Piece {
    let sum = |of: fn(&Troop) -> u32| wing.parts.iter().map(of).sum::<u32>() as f32;
    let men = sum(|troop| troop.men);
    // Each brigade's Colonel counts as two Captains.
    let officers = sum(|troop| troop.officers + 1);
    Piece {
        cell: view.briefing.grid().cell(wing.tile),
        men,
        worth: 1.0 + (view.doctrine.officer_weight - 1.0) * officers / men,
        dug_in: sum(|troop| troop.men * u32::from(troop.is_dug_in)) / men,
    }
}
