//! Whom an officer expects to find at each objective: a *garrison* that is there, and a *field army* that may come.

use ares_model::Tile;

use super::Viewpoint;
use crate::{
    belief::{Groups, Ledger},
    vocabulary::{Group, Tenancy, Troop},
};

/// Enemies within so many times his troops' reach of an objective's edge are at it.
const AT_IT: f32 = 1.3;
/// The enemy's field army goes for about so many objectives, but he is never surer than this of meeting it at one.
const MEETINGS: f32 = 1.3;
const LIKELIEST_MEETING: f32 = 0.9;
/// It is drawn to each by its points, over the square of the way there and so many tiles more.
const AT_HAND: f32 = 12.0;
/// The share of other objectives' garrisons that would join it.
const SALLYING: f32 = 0.2;
/// The turns over which he gives up supposing an enemy whom nobody has seen.
const FINDING_OUT: f32 = 600.0;
/// Troops would have seen an enemy at an objective within this share of their sight.
const SURELY_SEEN: f32 = 0.4;

pub(crate) struct Enemy<'a> {
    pub groups: &'a Groups,
    /// All that he believes in.
    pub men: u32,
}

fn is_at(group: &Group, objective: usize, view: &Viewpoint) -> bool {
    let objective = &view.briefing.rewards.objectives[objective];
    // Intel of an army that starts near an objective is no word of a garrison.
    let near = if group.is_rumour() { view.kit.range } else { AT_IT * view.kit.reach() };
    group.tile().is_within(objective.radius + near, objective.tile)
}

/// Each squad with the objective nearest to it.
fn by_objective<'a>(groups: &'a Groups, view: &'a Viewpoint) -> impl Iterator<Item = (usize, &'a Group)> {
    let objectives = &view.briefing.rewards.objectives;
    let nearest = |group: &Group| {
        let is_guarded =
            |&it: &usize| it < view.briefing.objectives.len() || view.briefing.rewards.bounties[it][0] > 0.0;
        (0..objectives.len())
            .filter(is_guarded)
            .min_by_key(|&it| objectives[it].tile.distance_squared(group.tile()))
    };
    groups.there().filter_map(move |group| Some((nearest(group)?, group)))
}

/// Brings his ledger up to date with what he knows of the enemy.
pub(crate) fn catch_up(ledger: &mut Ledger, groups: &Groups, troops: &[Troop], view: &Viewpoint) {
    let (briefing, enemy) = (view.briefing, view.briefing.army.side.enemy());
    let mut counts = vec![0_u32; briefing.rewards.objectives.len()];
    for (place, group) in by_objective(groups, view).filter(|&(place, group)| is_at(group, place, view)) {
        counts[place] = counts[place].saturating_add(group.men);
        let (objective, known) = (&briefing.rewards.objectives[place], ledger.open(briefing)[place].tenancy);
        // Word comes at every roll call while his own men are in it.
        let is_unwatched = group.seen > known.as_of + view.rules.roll_call_interval;
        if !group.is_rumour()
            && objective.contains(group.tile())
            && objective.is_for(enemy)
            && known.is_open
            && is_unwatched
        {
            ledger
                .concede(Tenancy { holder: Some(enemy), as_of: group.seen, cause: None, ..known }, briefing);
        }
    }
    // A place is his once his men have been in it.
    for (entry, place) in
        ledger.open(briefing).iter_mut().zip(&briefing.rewards.objectives).skip(briefing.objectives.len())
    {
        if troops.iter().any(|it| place.contains(it.tile)) {
            entry.tenancy.holder = Some(briefing.army.side);
        }
    }
    for ((entry, objective), count) in
        ledger.open(briefing).iter_mut().zip(&briefing.rewards.objectives).zip(counts)
    {
        let has_looked = troops.iter().any(|it| {
            it.tile.is_within(objective.radius + SURELY_SEEN * view.kit.near_sight(), objective.tile)
        });
        let is_fighting_there = || {
            troops.iter().any(|it| {
                it.is_fighting && it.tile.is_within(objective.radius + view.kit.reach(), objective.tile)
            })
        };
        entry.garrison =
            if has_looked || count > 0 && is_fighting_there() { count } else { entry.garrison.max(count) };
    }
}

pub(super) struct Opposition {
    /// In men: those who are at no objective, all garrisons, and all that he reckons with.
    pub in_the_field: f32,
    garrisons: f32,
    pub supposed: f32,
    /// For each objective, its share of what draws the field army.
    pulls: Vec<f32>,
}

impl Opposition {
    /// He has so many `men` himself.
    pub fn new(ledger: &Ledger, enemy: Enemy, troops: &[Troop], men: f32, view: &Viewpoint) -> Opposition {
        let objectives = &view.briefing.rewards.objectives;
        let garrisons: f32 = ledger.entries().iter().map(|it| it.garrison as f32).sum();
        // Until he has had time to find out, he supposes the enemy to be as strong as himself, and to come from the other side.
        let unknown = f32::from(view.briefing.has_enemy) * (1.0 - view.turn.0 as f32 / FINDING_OUT);
        let supposed = (enemy.men as f32).max(unknown * men);
        let opposite = || {
            let own = Tile::centre_of(troops.iter().map(|it| (it.tile, it.men)))?;
            let middle = Tile::centre_of(objectives.iter().map(|it| (it.tile, 1)))?;
            Some(Tile::new(2 * middle.x - own.x, 2 * middle.y - own.y))
        };
        let moving = by_objective(enemy.groups, view).filter(|&(place, group)| !is_at(group, place, view));
        let army = Tile::centre_of(moving.map(|(_, group)| (group.tile(), group.men))).or_else(opposite);
        let pull = |objective: &ares_model::Objective| {
            let way = army.map_or(0.0, |army| army.distance(objective.tile)) + AT_HAND;
            (1 + objective.points) as f32 / (way * way)
        };
        let all: f32 = objectives.iter().map(pull).sum();
        Opposition {
            // An enemy who is known to sit on the objectives is not supposed to be in the field as well.
            in_the_field: if garrisons > 0.0 { enemy.men as f32 - garrisons } else { supposed },
            garrisons,
            supposed,
            pulls: objectives.iter().map(|objective| pull(objective) / all).collect(),
        }
    }

    /// The men who could come to the aid of a garrison of so many.
    pub fn field(&self, garrison: u32) -> f32 {
        (self.supposed - self.garrisons).max(0.0) + SALLYING * (self.garrisons - garrison as f32)
    }

    /// The chance that they come to this objective.
    pub fn meeting(&self, objective: usize) -> f32 {
        (MEETINGS * self.pulls[objective]).min(LIKELIEST_MEETING)
    }
}
