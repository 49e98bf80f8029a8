//! Where an officer believes enemy squads to be. How strong they are is for the `Census` to say.

use ares_model::{Bearing, Intel, Tile, Turn, UnitId};
use ares_rules::Stance;
use serde::{Deserialize, Serialize};

use super::capacity;
use crate::vocabulary::{Briefing, Contact, Group, Presence};

/// Men seen this many turns before the latest still say where their squad is.
const SAME_PICTURE: u32 = 30;
/// Rumoured men may be this many tiles from where they are said to be, so many more for each of them, since a host
/// is wide, and so many more for each turn.
const VAGUENESS: f32 = 30.0;
const FRONT_FOR_EACH_MAN: f32 = 0.1;
const BRISK_PACE: f32 = 0.3;
/// The place of a squad that was seen fully dug in is trusted this many times as long.
const DUG_IN_LASTS: f32 = 4.0;

/// A man who is more than so many tiles from his squad is on his own, unless it has no more than so many men.
const DETACHED: f32 = 32.0;
const REMNANT: u32 = 2;

/// Men are in their holes from this depth on. One who was, so many turns ago, says more of his squad than one who is out.
const DUG_IN: f32 = 0.45;
const STILL_IN_HIS_HOLE: u32 = 150;

/// Whether `one` is word of a man away from his squad of so many `men`, which is where the `rest` have it.
fn is_detached(one: &Group, rest: &Group, men: u32) -> bool {
    let is_left_in_a_hole = rest.stance.dug_in >= DUG_IN
        && one.stance.dug_in < DUG_IN
        && one.seen.since(rest.seen) < STILL_IN_HIS_HOLE;
    one.is_lone
        && rest.is_there()
        && (!rest.is_lone && men > REMNANT || is_left_in_a_hole)
        && !one.tile().is_within(DETACHED, rest.tile())
}

/// Whether this is a rumour of men who could have got to a tile by then.
pub(crate) fn could_reach(rumour: &Group, tile: Tile, turn: Turn) -> bool {
    let reach = VAGUENESS + FRONT_FOR_EACH_MAN * rumour.men as f32 + BRISK_PACE * turn.0 as f32;
    rumour.is_rumour() && rumour.men > 0 && rumour.tile().is_within(reach, tile)
}

/// Where some contacts, in the order of their ids, put each squad among them. It leaves the `men` at 0.
pub(crate) fn summarise<'a>(
    contacts: &'a [Contact],
    briefing: &'a Briefing,
    via: UnitId,
) -> impl Iterator<Item = Group> + 'a {
    contacts.chunk_by(|a, b| briefing.squad(a.unit) == briefing.squad(b.unit)).filter_map(move |men| {
        let latest =
            men.iter().max_by_key(|man| (man.is_there(), man.presence == Presence::Gone, man.seen))?;
        let recent = men
            .iter()
            .filter(|man| man.presence == latest.presence && latest.seen.since(man.seen) <= SAME_PICTURE);
        let mean = Tile::centre_of(recent.clone().map(|man| (man.stance.tile, 1)))?;
        // A scout or a straggler says nothing of where the rest are.
        let core =
            recent.clone().map(|man| man.stance.tile).min_by_key(|tile| tile.distance_squared(mean))?;
        let picture = recent.filter(move |man| man.stance.tile.is_within(DETACHED, core));
        let (mut count, mut moving, mut dug_in) = (0, 0, 0.0);
        for man in picture.clone() {
            count += 1;
            moving += u32::from(man.stance.moving);
            dug_in += man.stance.dug_in;
        }
        let centre = Tile::centre_of(picture.clone().map(|man| (man.stance.tile, 1)))?;
        Some(Group {
            squad: Some(briefing.squad(latest.unit)),
            presence: latest.presence,
            stance: Stance::new(centre, latest.stance.facing)
                .moving(2 * moving > count)
                .dug_in(dug_in / count as f32),
            men: 0,
            seen: if latest.is_there() { latest.seen } else { men.iter().map(|man| man.seen).max()? },
            grew: Turn(0),
            via,
            cause: picture.filter_map(|man| man.cause).min(),
            is_news: false,
            is_lone: count == 1,
        })
    })
}

/// Rumours first, then squads in the order of their ids.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Groups(Vec<Group>);

impl std::ops::Deref for Groups {
    type Target = [Group];

    fn deref(&self) -> &[Group] {
        &self.0
    }
}

impl Groups {
    pub fn rumoured(intel: &[Intel], officer: UnitId) -> Groups {
        let rumour = |intel: &Intel| {
            Group::supposed(Stance::new(intel.tile, Bearing::default()), intel.strength, officer)
        };
        Groups(intel.iter().filter(|intel| intel.strength > 0).map(rumour).collect())
    }

    pub fn rumours(&self) -> impl Iterator<Item = &Group> {
        self.0.iter().take_while(|group| group.is_rumour())
    }

    pub fn rumours_mut(&mut self) -> impl Iterator<Item = &mut Group> {
        self.0.iter_mut().take_while(|group| group.is_rumour())
    }

    pub fn there(&self) -> impl Iterator<Item = &Group> + Clone {
        self.0.iter().filter(|group| group.is_there())
    }

    fn place(&self, squad: UnitId) -> Result<usize, usize> {
        self.0.binary_search_by_key(&Some(squad), |group| group.squad)
    }

    pub fn get(&self, squad: UnitId) -> Option<&Group> {
        self.place(squad).ok().map(|index| &self.0[index])
    }

    pub fn nearest(&self, to: Tile) -> Option<&Group> {
        self.there().min_by_key(|group| group.tile().distance_squared(to))
    }

    /// Takes in word of where a squad of so many men is, and gives it back as it is now kept if the squad was not known
    /// to be about.
    pub fn learn(&mut self, heard: Group, men: u32, turn: Turn) -> Option<&mut Group> {
        let place = self.place(heard.squad?);
        let known = place.ok().map(|index| self.0[index]);
        let mut kept =
            Group { men, presence: presence_of(men, heard.presence), grew: turn, is_news: true, ..heard };
        if let Some(known) = known {
            let is_older = (kept.seen, kept.is_there()) < (known.seen, known.is_there());
            // One observer losing sight of a squad says nothing against another who has it in view.
            let is_contradicted = known.is_there()
                && !kept.is_there()
                && kept.via != known.via
                && kept.seen.since(known.seen) < SAME_PICTURE;
            let is_stray = |one, rest| is_detached(one, rest, men);
            if is_stray(&kept, &known) || (is_older || is_contradicted) && !is_stray(&known, &kept) {
                return None;
            }
            kept.grew = known.grew;
            kept.is_news = known.is_news || (known.seen, known.presence) != (kept.seen, kept.presence);
            if known.is_there() {
                kept.cause = known.cause;
            }
        }
        let index = place.unwrap_or_else(|index| {
            capacity::insert(&mut self.0, index, kept);
            index
        });
        self.0[index] = kept;
        let is_new = kept.is_there() && !known.is_some_and(|known| known.is_there());
        is_new.then(|| &mut self.0[index])
    }

    /// Takes in a new count of a squad.
    pub fn recount(&mut self, squad: UnitId, men: u32, turn: Turn) {
        let Ok(index) = self.place(squad) else { return };
        let group = &mut self.0[index];
        if men > group.men {
            group.grew = turn;
        }
        group.presence = presence_of(men, group.presence);
        group.men = men;
    }

    /// Men who turn up where rumoured ones could have got to are taken to be those, the nearest first.
    pub fn explain_rumours(&mut self, mut men: u32, tile: Tile, turn: Turn) {
        while men > 0 {
            let near = self.rumours_mut().filter(|rumour| could_reach(rumour, tile, turn));
            let Some(rumour) = near.min_by_key(|rumour| rumour.tile().distance_squared(tile)) else { return };
            let explained = men.min(rumour.men);
            men -= explained;
            rumour.men -= explained;
            if rumour.men == 0 {
                rumour.presence = Presence::Gone;
            }
        }
    }

    /// A whole army was rumoured at one place, and has been found at another.
    pub fn correct_the_rumour(&mut self, tile: Tile, turn: Turn) {
        if self.rumours().count() == 1
            && let Some(rumour) =
                self.rumours_mut().find(|it| it.is_there() && !it.tile().is_within(VAGUENESS, tile))
        {
            (rumour.stance.tile, rumour.seen) = (tile, turn);
        }
    }

    /// Gives up on the place of each group for which `is_empty` holds.
    pub fn give_up(&mut self, turn: Turn, officer: UnitId, is_empty: impl Fn(&Group) -> bool) {
        for group in self.0.iter_mut().filter(|group| group.is_there() && is_empty(group)) {
            *group = Group { presence: Presence::Gone, seen: turn, via: officer, is_news: true, ..*group };
        }
    }

    /// The squads for which `is_wanted` holds, after which none is news.
    pub fn take_news(&mut self, is_wanted: impl Fn(&Group) -> bool) -> Vec<Group> {
        let is_wanted = |group: &&Group| !group.is_rumour() && is_wanted(group);
        let mut news = Vec::with_capacity(self.0.iter().filter(is_wanted).count());
        news.extend(self.0.iter().filter(is_wanted));
        self.0.iter_mut().for_each(|group| group.is_news = false);
        news
    }

    /// A squad's place is given up when word of it is older than it `lasts`, and forgotten the next time. A rumour's
    /// place lasts until somebody has gone to look, and its men until they are found.
    pub fn fade(&mut self, turn: Turn, lasts: u32) {
        self.0.retain_mut(|group| {
            let age = turn.since(group.seen);
            if group.is_rumour() {
                return group.men > 0;
            }
            if !group.is_there() {
                return age <= lasts;
            }
            if age as f32 > lasts as f32 * (1.0 + (DUG_IN_LASTS - 1.0) * group.stance.dug_in) {
                group.presence = Presence::Gone;
            }
            true
        });
        capacity::trim(&mut self.0, 0);
    }
}

/// A squad is dead only when all who were counted are, whatever became of the few that one man saw.
fn presence_of(men: u32, observed: Presence) -> Presence {
    match observed {
        _ if men == 0 => Presence::Dead,
        Presence::Dead => Presence::Gone,
        _ => observed,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lone(x: i32, dug_in: f32, seen: u32) -> Group {
        let stance = Stance::new(Tile::new(x, 0), Bearing::default()).dug_in(dug_in);
        let supposed = Group::supposed(stance, 1, UnitId::new(0));
        Group { squad: Some(UnitId::new(1)), seen: Turn(seen), is_lone: true, ..supposed }
    }

    fn place_after(words: [Group; 2]) -> i32 {
        let mut groups = Groups::default();
        words.into_iter().for_each(|heard| _ = groups.learn(heard, 2, Turn(1000)));
        groups[0].tile().x
    }

    #[test]
    fn a_squad_stays_with_its_man_in_a_hole_and_not_with_its_scout() {
        let (in_a_hole, scout) = (lone(200, 1.0, 500), lone(90, 0.0, 520));
        assert_eq!([place_after([in_a_hole, scout]), place_after([scout, in_a_hole])], [200, 200]);
        assert_eq!(place_after([in_a_hole, lone(90, 0.0, 900)]), 90, "they have had time to march");
        assert_eq!(place_after([in_a_hole, lone(190, 0.0, 520)]), 190, "they have left their holes");
    }
}
