//! Sets up a General's war game from what he believes.

use ares_model::{Goal, Rank, Tile};

use super::{
    Game, March, Outlook,
    clash::Arms,
    game::{MOST_ASSEMBLIES, MOST_BODIES},
    position::{Each, MOST_PIECES, Piece, Player, Position},
};
use crate::{
    appraisal::{Estimate, Viewpoint},
    vocabulary::{Grid, Group, Kit, Troop},
};

/// Times the `objective-weight`, when the goal is to hold ground.
const HOLDING_GROUND: f32 = 20.0;
/// With any other goal he goes for the objectives only if they count this share of his army.
const WORTH_SEIZING: f32 = 0.2;
/// The dislike of waiting of the most timid General. His aggressiveness is added.
const TIMID_LEAN: f32 = 0.5;
/// Odds in his favour count toward it up to so many to one, and spent patience so many times.
const GREATEST_SUPERIORITY: f32 = 3.0;
const IMPATIENT_LEAN: f32 = 3.0;
const GREATEST_IMPATIENCE: f32 = 1.5;
/// A march of so many turns is as irksome as a move spent in waiting.
const A_WAIT: f32 = 500.0;
/// The boldest General takes his men for this much deadlier than they are, and the most timid for this much less so.
const SELF_ESTEEM: f32 = 0.3;

/// What is open to him, apart from forming up.
#[derive(Clone, Copy)]
pub(crate) struct Openings {
    pub outlook: Outlook,
    /// The share of his patience that is spent.
    pub impatience: f32,
    pub is_patient: bool,
    pub may_hold: bool,
    pub may_lure: bool,
    pub may_attack: bool,
    pub may_pull_back: bool,
}

/// Some brigades or enemy squads that are one piece.
struct Wing {
    parts: Vec<usize>,
    tile: Tile,
}

pub(crate) struct Board<'a> {
    brigades: &'a [Troop],
    estimate: &'a Estimate,
    own: Vec<Wing>,
}

/// Agglomerative clustering: joins the nearest things until few enough are left, by cells at first if they are many.
fn wings(masses: &[(Tile, u32)], grid: &Grid) -> Vec<Wing> {
    let wing = |parts: Vec<usize>| Wing {
        tile: Tile::centre_of(parts.iter().map(|&part| masses[part])).unwrap_or(masses[parts[0]].0),
        parts,
    };
    let (mut all, is_many) = (Vec::from_iter(0..masses.len()), masses.len() > 3 * MOST_PIECES);
    all.sort_by_key(|&part| grid.cell(masses[part].0).index());
    let together = all.chunk_by(|&a, &b| is_many && grid.cell(masses[a].0) == grid.cell(masses[b].0));
    let mut wings: Vec<Wing> = together.map(|parts| wing(parts.to_vec())).collect();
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

impl<'a> Board<'a> {
    pub fn new(brigades: &'a [Troop], estimate: &'a Estimate, grid: &Grid) -> Board<'a> {
        let masses: Vec<(Tile, u32)> = brigades.iter().map(|brigade| (brigade.tile, brigade.men)).collect();
        Board { brigades, estimate, own: wings(&masses, grid) }
    }

    pub fn friends(&self) -> u32 {
        self.brigades.iter().map(|brigade| brigade.men).sum()
    }

    /// Where the search starts.
    pub fn position(&self, is_assembled: bool, view: &Viewpoint) -> Position {
        let mut position = Position { is_assembled, ..Position::default() };
        position.pieces[Player::Own].extend(self.own.iter().map(|wing| self.own_piece(wing, view)));
        let usual_worth = position.pieces[Player::Own].first().map_or(1.0, |piece| piece.worth);
        let groups: Vec<&Group> = self.estimate.groups().collect();
        let masses: Vec<(Tile, u32)> = groups.iter().map(|group| (group.tile(), group.men)).collect();
        let piece = |wing: Wing| self.enemy_piece(&wing, &groups, usual_worth, view);
        position.pieces[Player::Enemy].extend(wings(&masses, view.briefing.grid()).into_iter().map(piece));
        position
    }

    fn own_piece(&self, wing: &Wing, view: &Viewpoint) -> Piece {
        let sum = |of: fn(&Troop) -> u32| {
            wing.parts.iter().map(|&part| of(&self.brigades[part])).sum::<u32>() as f32
        };
        let men = sum(|troop| troop.men);
        // Each brigade's Colonel counts as two Captains.
        let officers = sum(|troop| troop.officers + 1);
        Piece {
            tile: wing.tile,
            men,
            worth: 1.0 + (view.doctrine.officer_weight - 1.0) * officers / men,
            dug_in: sum(|troop| troop.men * u32::from(troop.is_dug_in)) / men,
            delay: 0.0,
        }
    }

    fn enemy_piece(&self, wing: &Wing, groups: &[&Group], usual_worth: f32, view: &Viewpoint) -> Piece {
        let (doctrine, hunts_the_top) = (view.doctrine, view.goal == Goal::KillGeneral);
        let sum = |of: &dyn Fn(&Group) -> f32| wing.parts.iter().map(|&part| of(groups[part])).sum::<f32>();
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
        let men = sum(&|group| group.men as f32).max(1.0);
        let dug_in = sum(&|group| group.men as f32 * group.stance.dug_in) / men;
        Piece { tile: wing.tile, men, worth: 1.0 + sum(&leader) / men, dug_in, delay: 0.0 }
    }

    /// For brigades that go to these posts, one for each.
    pub fn march(&self, posts: impl Iterator<Item = Tile>, turns: f32) -> March {
        let posts: Vec<Tile> = posts.collect();
        let middle = |wing: &Wing| {
            Tile::centre_of(wing.parts.iter().map(|&part| (posts[part], 1))).unwrap_or(wing.tile)
        };
        March { posts: self.own.iter().map(middle).collect(), turns }
    }

    /// The rules of this search, with nowhere to form up as yet.
    pub fn game<'b>(&self, openings: Openings, line: March, view: &Viewpoint<'b>) -> Game<'b> {
        let (briefing, doctrine, army) = (view.briefing, view.doctrine, self.friends() as f32);
        let bodies: Vec<Tile> = self
            .estimate
            .placed()
            .filter(|body| self.estimate.is_large(body))
            .take(MOST_BODIES)
            .map(|body| body.tile)
            .collect();
        let lean = army * doctrine.attack_lean * (TIMID_LEAN + view.aggressiveness);
        let superiority = (army / self.estimate.men() as f32).clamp(1.0, GREATEST_SUPERIORITY);
        // What counts by the square law.
        let superiority = superiority * superiority;
        let impatience = openings.impatience.min(GREATEST_IMPATIENCE);
        let seizes = view.holds_ground() || doctrine.objective_weight >= WORTH_SEIZING;
        Game {
            grid: briefing.grid(),
            map: view.map,
            arms: self.arms(view),
            outlook: openings.outlook,
            may_hold: openings.may_hold,
            is_patient: openings.is_patient,
            may_lure: openings.may_lure,
            may_attack: openings.may_attack,
            may_pull_back: openings.may_pull_back,
            line,
            assemblies: Vec::new(),
            bodies: if bodies.len() > 1 { bodies } else { Vec::new() },
            objectives: briefing
                .objectives
                .iter()
                .filter(|_| seizes)
                .map(|objective| objective.tile)
                .collect(),
            weights: Each::new(doctrine.friend_weight, doctrine.enemy_weight),
            ground: briefing.grid().cells().map(|cell| army * view.worth_of(cell)).collect(),
            objective_weight: army
                * doctrine.objective_weight
                * if view.holds_ground() { HOLDING_GROUND } else { 1.0 },
            waiting: f32::from(!view.holds_ground())
                * lean
                * (superiority * superiority + IMPATIENT_LEAN * impatience * impatience),
            marching: lean / A_WAIT,
            urgency: doctrine.urgency,
        }
    }

    /// By the battle's own chance to hit, where each side stops to fire.
    fn arms(&self, view: &Viewpoint) -> Each<Arms> {
        let arms = |shooter: &Kit, target: &Kit, esteem: f32| Arms {
            speed: shooter.travelling_speed(),
            range: shooter.supporting_range(),
            kills: esteem
                * (shooter.kills(
                    target,
                    view.rules.assault_range * shooter.supporting_range(),
                    false,
                    1.0,
                    view.rules,
                ) + shooter.shelling),
        };
        let esteem = 1.0 + SELF_ESTEEM * (2.0 * view.aggressiveness - 1.0);
        Each::new(arms(&view.kit, &self.estimate.kit, esteem), arms(&self.estimate.kit, &view.kit, 1.0))
    }
}

impl Game<'_> {
    /// Adds a place to form up, and says whether there was room for it.
    pub fn offer(&mut self, assembly: March) -> bool {
        let has_room = self.assemblies.len() < MOST_ASSEMBLIES;
        self.assemblies.extend(has_room.then_some(assembly));
        has_room
    }
}
