//! The enemy squads that an officer knows of.

use ares_model::{Intel, Tile, Turn, UnitId};
use ares_rules::Stance;
use serde::{Deserialize, Serialize};

use super::capacity;
use crate::vocabulary::{Briefing, Contact, EventId, Group, Presence};

/// A count of a squad stands this long against a smaller one from somebody who may see only part of it.
const COUNT_LASTS: u32 = 60;
/// Men seen this long before the latest still say where their squad is.
const SAME_PICTURE: u32 = 30;

/// Whether this is a rumour of men who could have got to where that squad was seen.
pub(crate) fn could_be(rumour: &Group, found: &Group) -> bool {
    const VAGUENESS: f32 = 30.0;
    const BRISK_PACE: f32 = 0.3;
    rumour.is_rumour()
        && rumour.is_there()
        && rumour.tile().is_within(VAGUENESS + BRISK_PACE * found.seen.0 as f32, found.tile())
}

/// What some contacts, in the order of their ids, say of each squad among them.
pub(crate) fn summarise<'a>(
    contacts: &'a [Contact],
    briefing: &'a Briefing,
    via: UnitId,
) -> impl Iterator<Item = Group> + 'a {
    contacts.chunk_by(|a, b| briefing.squad(a.unit) == briefing.squad(b.unit)).filter_map(move |men| {
        let latest =
            men.iter().max_by_key(|man| (man.is_there(), man.presence == Presence::Gone, man.seen))?;
        // One pass over the men gives all the rest.
        let (mut count, mut moving, mut dug_in, mut about) = (0, 0, 0.0, 0);
        let (mut last_seen, mut cause) = (latest.seen, None::<EventId>);
        let centre = Tile::centre_of(men.iter().filter_map(|man| {
            let age = latest.seen.since(man.seen);
            about += u32::from(man.presence != Presence::Dead && age <= COUNT_LASTS);
            last_seen = last_seen.max(man.seen);
            (man.presence == latest.presence && age <= SAME_PICTURE).then(|| {
                (count, moving) = (count + 1, moving + u32::from(man.stance.moving));
                dug_in += man.stance.dug_in;
                cause = cause.into_iter().chain(man.cause).min();
                (man.stance.tile, 1)
            })
        }))?;
        let stance = Stance::new(centre, latest.stance.facing)
            .moving(2 * moving > count)
            .dug_in(dug_in / count as f32);
        Some(Group {
            squad: Some(briefing.squad(latest.unit)),
            presence: latest.presence,
            stance,
            men: about,
            seen: if latest.is_there() { latest.seen } else { last_seen },
            counted: latest.seen,
            grew: Turn(0),
            via,
            cause,
            is_news: false,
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
        let rumour = |intel: &Intel| Group {
            squad: None,
            presence: Presence::There,
            stance: Stance::new(intel.tile, Default::default()),
            men: intel.strength,
            seen: Turn(0),
            counted: Turn(0),
            grew: Turn(0),
            via: officer,
            cause: None,
            is_news: false,
        };
        Groups(intel.iter().filter(|intel| intel.strength > 0).map(rumour).collect())
    }

    pub fn rumours_mut(&mut self) -> impl Iterator<Item = &mut Group> {
        self.0.iter_mut().take_while(|group| group.squad.is_none())
    }

    pub fn there(&self) -> impl Iterator<Item = &Group> + Clone {
        self.0.iter().filter(|group| group.is_there())
    }

    pub fn get(&self, squad: Option<UnitId>) -> Option<&Group> {
        self.0.binary_search_by_key(&squad, |group| group.squad).ok().map(|index| &self.0[index])
    }

    pub fn nearest(&self, to: Tile) -> Option<&Group> {
        self.there().min_by_key(|group| group.tile().distance_squared(to))
    }

    /// Takes in word of a squad, and gives it back as it is now kept if the squad was not known to be about.
    pub fn learn(&mut self, heard: Group, turn: Turn) -> Option<&mut Group> {
        let place = self.0.binary_search_by_key(&heard.squad, |group| group.squad);
        let known = place.ok().map(|index| self.0[index]);
        if heard.squad.is_none()
            || known.is_some_and(|known| (heard.seen, heard.is_there()) < (known.seen, known.is_there()))
        {
            return None;
        }
        let mut kept = heard;
        if let Some(known) = known.filter(Group::is_there) {
            // One observer losing sight of a squad says nothing against another who has it in view.
            if !heard.is_there() && heard.via != known.via && heard.seen.since(known.seen) < SAME_PICTURE {
                return None;
            }
            kept.cause = known.cause;
            if heard.via != known.via
                && heard.men < known.men
                && heard.seen.since(known.counted) < COUNT_LASTS
            {
                (kept.men, kept.counted) = (known.men, known.counted);
            }
        }
        let more = kept.men.saturating_sub(known.map_or(0, |known| known.men));
        kept.grew = known.filter(|_| more == 0).map_or(turn, |known| known.grew);
        let gist = |group: &Group| (group.seen, group.presence, group.men);
        kept.is_news = known.is_none_or(|known| known.is_news || gist(&known) != gist(&kept));
        if more > 0 {
            self.explain_rumour(more, &kept);
        }
        let index = place.unwrap_or_else(|index| {
            capacity::insert(&mut self.0, index, kept);
            index
        });
        self.0[index] = kept;
        Some(&mut self.0[index])
            .filter(|kept| kept.is_there() && !known.is_some_and(|known| known.is_there()))
    }

    /// Men who turn up where the rumoured ones could have got to are taken to be those.
    fn explain_rumour(&mut self, men: u32, found: &Group) {
        let near = self.rumours_mut().filter(|rumour| could_be(rumour, found));
        if let Some(rumour) = near.min_by_key(|rumour| rumour.tile().distance_squared(found.tile())) {
            rumour.men = rumour.men.saturating_sub(men);
            if rumour.men == 0 {
                rumour.presence = Presence::Gone;
            }
        }
    }

    /// Gives up on each group for which `is_empty` holds, and says whether there was one.
    pub fn give_up(&mut self, turn: Turn, officer: UnitId, is_empty: impl Fn(&Group) -> bool) -> bool {
        let empty = self.0.iter_mut().filter(|group| group.is_there() && is_empty(group));
        let give_up = |group: &mut Group| {
            *group = Group { presence: Presence::Gone, seen: turn, via: officer, is_news: true, ..*group };
        };
        empty.map(give_up).count() > 0
    }

    /// The squads for which `is_wanted` holds, after which none is news.
    pub fn take_news(&mut self, is_wanted: impl Fn(&Group) -> bool) -> Vec<Group> {
        let is_wanted = |group: &&Group| group.squad.is_some() && is_wanted(group);
        let mut news = Vec::with_capacity(self.0.iter().filter(is_wanted).count());
        news.extend(self.0.iter().filter(is_wanted));
        self.0.iter_mut().for_each(|group| group.is_news = false);
        news
    }

    /// A rumour lasts until somebody has gone to look.
    pub fn forget_before(&mut self, turn: Turn) {
        self.0.retain(|group| if group.squad.is_none() { group.is_there() } else { group.seen >= turn });
        capacity::trim(&mut self.0, 0);
    }
}
