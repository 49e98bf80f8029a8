//! Where an officer wants shells or smoke.

use ares_model::Tile;

use super::Viewpoint;
use crate::{
    belief::{Census, Groups},
    vocabulary::{Group, Kit},
};

/// A battery that reaches so many tiles is of guns, and not of mortars.
pub(crate) const GUNS_RANGE: f32 = 100.0;
/// No shells are called on an enemy within so many tiles of friends, or so many times their blast.
const DANGER_CLOSE: f32 = 11.0;
const BLASTS_CLEAR: f32 = 3.5;
/// A report that is this many turns old is worth half.
const HALF_LIFE: f32 = 100.0;
/// Smoke is called when friends are within so many tiles of the edge of a gun's range.
const SCREENING_LEAD: f32 = 12.0;
/// It is laid so many tiles before the gun.
const SCREEN_BEFORE: f32 = 4.0;
/// Ground that a gun sweeps counts from so many tiles before they are on it.
const NEXT_BOUND: f32 = 8.0;
/// An enemy outranges men if they must cross so many tiles under his fire before they can answer.
const OUTRANGED_BY: f32 = 5.0;

pub(crate) fn outranges(enemy: &Kit, own: &Kit) -> bool {
    is_gun(enemy.longest_range(), own)
}

/// Whether a weapon of that range outranges most of these men's.
pub(crate) fn is_gun(range: f32, men: &Kit) -> bool {
    range > men.range + OUTRANGED_BY
}

/// The squad that is most worth shelling from a tile. One that moves would be gone before the first shell fell.
pub(crate) fn to_shell<'a>(
    from: Tile,
    battery: &Kit,
    friends: &[Tile],
    groups: &'a Groups,
    census: &Census,
    view: &Viewpoint,
) -> Option<&'a Group> {
    let is_target = |group: &&Group| {
        !group.is_rumour()
            && !group.stance.moving
            && group.tile().is_within(battery.shell_range, from)
            && !friends.iter().any(|friend| {
                friend.is_within(DANGER_CLOSE.max(BLASTS_CLEAR * battery.shell_blast), group.tile())
            })
    };
    let worth = |group: &Group| {
        let menace: f32 = census.living(group).map(|man| 1.0 + view.briefing.uniform(man).menace).sum();
        menace * (1.0 - view.map.blast_cover(group.tile()))
            / (1.0 + view.turn.since(group.seen) as f32 / HALF_LIFE)
    };
    groups
        .there()
        .filter(is_target)
        .map(|group| (worth(group), group))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|it| it.1)
}

/// The squads that stand still and are known to have a gun, each with its range.
fn guns<'a>(groups: &'a Groups, census: &Census, view: &Viewpoint) -> impl Iterator<Item = (&'a Group, f32)> {
    let range = |group: &Group| view.briefing.enemy_kit(census.living(group), &view.kit).longest_range();
    let halted = groups.there().filter(|group| !group.is_rumour() && !group.stance.moving);
    halted.map(move |group| (group, range(group))).filter(|&(_, range)| is_gun(range, &view.kit))
}

/// The guns that sweep the ground of a massed assault. It comes from too many sides for a screen, so smoke is laid on them.
pub(crate) fn to_blind<'a>(
    attackers: &[Tile],
    groups: &'a Groups,
    census: &Census,
    view: &Viewpoint,
) -> Vec<&'a Group> {
    let is_in_the_way = |&(group, range): &(&Group, f32)| {
        let gun = group.tile();
        let nearest = attackers.iter().map(|tile| tile.distance(gun)).fold(f32::MAX, f32::min);
        let is_swept =
            |&tile: &Tile| view.map.sees(gun, tile) || view.map.sees(gun, tile.toward(gun, NEXT_BOUND));
        (view.rules.assault_range * view.kit.range..range + SCREENING_LEAD).contains(&nearest)
            && attackers.iter().any(is_swept)
    };
    guns(groups, census, view).filter(is_in_the_way).map(|(group, _)| group).collect()
}

/// A gun whose fire some `attackers` are about to walk into, and where to lay smoke before it.
pub(crate) fn to_screen<'a>(
    attackers: &[Tile],
    groups: &'a Groups,
    census: &Census,
    view: &Viewpoint,
) -> Option<(&'a Group, Tile)> {
    guns(groups, census, view).find_map(|(group, range)| {
        let gun = group.tile();
        let nearest = *attackers.iter().min_by_key(|tile| tile.distance_squared(gun))?;
        let is_entering =
            (view.kit.range + OUTRANGED_BY..range + SCREENING_LEAD).contains(&nearest.distance(gun));
        (is_entering && view.map.sees(gun, nearest)).then(|| (group, gun.toward(nearest, SCREEN_BEFORE)))
    })
}
