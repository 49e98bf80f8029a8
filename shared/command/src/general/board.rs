//! Sets up a General's war game from what he believes.

use ares_model::{Goal, Rank, Tile};

use super::{
    Grid,
    position::{Game, MOST_PIECES, Piece, Position},
};
use crate::{Group, Troop, context::Context, officer::Officer, tactics::MARCH_PACE};

/// A piece, with the brigades or enemy squads that it stands for.
pub(super) struct Wing<T> {
    pub parts: Vec<T>,
    pub tile: Tile,
}

pub(super) struct Board {
    pub own: Vec<Wing<Troop>>,
    pub enemy: Vec<Wing<Group>>,
}

/// Groups things by cell, and then joins the nearest groups until few enough are left.
fn wings<T: Copy>(
    things: impl Iterator<Item = T>,
    mass: impl Fn(&T) -> (Tile, u32),
    cx: &Context,
) -> Vec<Wing<T>> {
    let grid = cx.briefing.grid();
    let mut things: Vec<T> = things.collect();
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

impl Board {
    pub fn new(officer: &Officer, cx: &Context) -> Board {
        let own = wings(officer.troops.living().copied(), |troop| (troop.tile, troop.men), cx);
        // More men than a cell holds cannot all be where a rumour says, so he supposes them spread like his own.
        let (centre, army) = (officer.centre(cx), u64::from(officer.troops.men()));
        let spread = |group: &Group| -> Vec<Group> {
            if group.squad.is_some() || group.men as f32 <= cx.briefing.grid().room() {
                return vec![*group];
            }
            let part = |wing: &Wing<Troop>| {
                let (mut part, men) =
                    (*group, wing.parts.iter().map(|troop| u64::from(troop.men)).sum::<u64>());
                part.stance.tile = cx
                    .map
                    .ground()
                    .clamp(group.tile().offset(centre.x - wing.tile.x, centre.y - wing.tile.y));
                Group { men: (u64::from(group.men) * men / army).max(1) as u32, ..part }
            };
            own.iter().map(part).collect()
        };
        let enemies: Vec<Group> =
            officer.groups.there().filter(|group| group.men > 0).flat_map(spread).collect();
        Board { own, enemy: wings(enemies.into_iter(), |group| (group.tile(), group.men), cx) }
    }

    pub fn position(&self, cx: &Context) -> Position {
        let (grid, doctrine) = (cx.briefing.grid(), cx.doctrine());
        let army = self.men();
        let mut position = Position::default();
        for (piece, wing) in position.0[0].iter_mut().zip(&self.own) {
            let sum = |of: fn(&Troop) -> u32| wing.parts.iter().map(of).sum::<u32>() as f32;
            // Each brigade's Colonel counts as two Captains.
            let (men, officers) = (sum(|troop| troop.men), sum(|troop| troop.officers + 1));
            let worth = 1.0 + (doctrine.officer_weight - 1.0) * officers / men;
            *piece = Piece {
                cell: grid.cell(wing.tile),
                men,
                worth,
                dug_in: sum(|troop| troop.men * u32::from(troop.is_dug_in)) / men,
            };
        }
        let own = position;
        for (piece, wing) in position.0[1].iter_mut().zip(&self.enemy) {
            let leader = |group: &Group| match group.squad.map(|squad| cx.briefing.profile(squad)) {
                Some(leader) if leader.commander.is_none() && cx.army().goal == Goal::KillGeneral => {
                    doctrine.general_weight * army
                }
                Some(leader) => {
                    doctrine.officer_weight * (1 << (leader.rank as u32 - Rank::Captain as u32)) as f32 - 1.0
                }
                // He supposes that rumoured men are officered like his own.
                None => (own.0[0][0].worth - 1.0) * group.men as f32,
            };
            let men = wing.parts.iter().map(|group| group.men).sum::<u32>() as f32;
            let dug_in =
                wing.parts.iter().map(|group| group.men as f32 * group.stance.dug_in).sum::<f32>() / men;
            *piece = Piece {
                cell: grid.cell(wing.tile),
                men,
                worth: 1.0 + wing.parts.iter().map(leader).sum::<f32>() / men,
                dug_in,
            };

            // He assumes the worst of an enemy whom nobody has seen for a while: that he has been coming on, up to
            // where he would soon be seen.
            let unseen = wing.parts.iter().map(|group| cx.turn.since(group.seen)).min().unwrap_or(0);
            let middle = own.middle(0, grid);
            for _ in 0..(unseen as f32 * cx.traits().speed * MARCH_PACE / grid.cell_size()) as u32 {
                let next = grid.step(piece.cell, middle);
                if self.own.iter().any(|wing| {
                    wing.tile.is_within(1.5 * cx.traits().sight, grid.anchor(next))
                        || grid.moves(next, grid.cell(wing.tile)) < 2
                }) {
                    break;
                }
                piece.cell = next;
            }
        }
        position
    }

    /// The name of the cell in which an enemy piece was last known to be.
    pub fn cell_of_enemy(&self, piece: usize, grid: &Grid) -> String {
        grid.name(grid.cell(self.enemy[piece].tile))
    }

    fn men(&self) -> f32 {
        self.own.iter().flat_map(|wing| &wing.parts).map(|troop| troop.men).sum::<u32>() as f32
    }

    /// How much of his patience is spent, after holding back for `waited` turns. It runs out faster once the enemy,
    /// had he been coming, would be in sight.
    pub fn overdue(&self, waited: u32, cx: &Context) -> f32 {
        let lateness = |group: &Group| {
            let brigades = self.own.iter().flat_map(|wing| &wing.parts);
            let gap = brigades.map(|brigade| brigade.tile.distance(group.tile())).fold(f32::MAX, f32::min)
                - cx.traits().sight;
            cx.turn.since(group.seen) as f32 - gap.max(0.0) / (cx.traits().speed.max(0.01) * MARCH_PACE)
        };
        let late = self.enemy.iter().flat_map(|wing| &wing.parts).map(lateness).fold(f32::MAX, f32::min);
        (waited as f32).max(2.0 * late) / cx.doctrine().patience as f32
    }

    pub fn game<'a>(&self, waited: u32, cx: &Context<'a>) -> Game<'a> {
        let (grid, doctrine, rules, kit) = (cx.briefing.grid(), cx.doctrine(), cx.rules, cx.traits());
        let (army, holds_ground) =
            (self.men(), cx.army().goal == Goal::HoldGround && !grid.objectives.is_empty());
        let move_turns = grid.cell_size() / kit.speed.max(0.1);
        let hit_chance = kit.accuracy * (1.0 - 0.9 * rules.range_falloff);
        let kills_a_turn = hit_chance / ares_rules::hits_to_kill(rules, kit) / rules.fire_interval as f32;
        let ground = |cell| {
            let features = grid.features(cell);
            army * (f32::from(features.has_bridge) * doctrine.bridge_weight
                + f32::from(features.has_road) * doctrine.road_weight
                + features.height * doctrine.hill_weight)
        };
        let enemies =
            self.enemy.iter().flat_map(|wing| &wing.parts).map(|group| group.men).sum::<u32>() as f32;
        let superiority = (army / enemies).clamp(1.0, 3.0);
        let overdue = self.overdue(waited, cx);
        let own = self.own.iter().flat_map(|wing| &wing.parts).map(|troop| (troop.tile, troop.men));
        let enemy = self.enemy.iter().flat_map(|wing| &wing.parts).map(|group| (group.tile(), group.men));
        let [own, enemy] =
            [Tile::centre_of(own), Tile::centre_of(enemy)].map(|tile| tile.unwrap_or(cx.tile()));
        let beyond =
            |from, to: Tile| grid.cell(cx.map.ground().clamp(to.toward(from, -3.0 * grid.cell_size())));
        Game {
            grid,
            ahead: [beyond(own, enemy), beyond(enemy, own)],
            reach: grid.within(kit.range + 2.0),
            can_gather: army <= 2.0 * grid.room(),
            deadliness: (kills_a_turn * move_turns / 2.0).clamp(0.02, 0.3),
            dig_cover: rules.dig_cover,
            digging: move_turns / rules.dig_time as f32,
            weights: [doctrine.friend_weight, doctrine.enemy_weight],
            ground: grid.cells().map(ground).collect(),
            objectives: army * doctrine.objective_weight * if holds_ground { 20.0 } else { 1.0 },
            lean: if holds_ground {
                0.0
            } else {
                army * doctrine.attack_lean
                    * (0.5 + kit.aggressiveness)
                    * (superiority * superiority + 3.0 * overdue * overdue)
            },
        }
    }
}
