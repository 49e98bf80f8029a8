//! A fight as an officer believes it to be.

use ares_model::{Bearing, Tile, Traits, Turn};
use ares_rules::Stance;
use serde::{Deserialize, Serialize};

use super::{Member, Mined, Viewpoint};
use crate::{
    belief::{Census, Groups, Troops, could_reach},
    vocabulary::{EventId, Finding, Group, Kit, Troop},
};

/// A squad that has been in view for this many turns has shown all that it has.
const WELL_SEEN: u32 = 60;
/// Times his own men. A rumour of a whole army says little about how many of them are behind this hedge.
const MOST_SUPPOSED: u32 = 3;
/// An enemy is still coming into view if more have been seen within two looks round, or within this many turns.
const LONGEST_COUNT: u32 = 10;
/// Even unarmed men can do something about an enemy who is this many tiles off.
const ARMS_LENGTH: f32 = 2.0;
/// An enemy who moves is coming if he faces within this many degrees of them.
const COMING_ARC: i32 = 60;
/// Fire from nobody in sight is taken to come from so many men.
const UNSEEN_SHOOTERS: u32 = 2;
/// A retreat minds the enemies within so many times his concern.
const THREATENING: f32 = 2.0;

/// The distances on which a rank thinks, in tiles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    /// An enemy nearer than this is his business.
    pub concern: f32,
    /// Enemies this near to each other are one foe.
    pub foe: f32,
    /// A tactic is never drawn larger than this, however far off the enemy is.
    pub frame: f32,
    /// How far his own men stand from their middle.
    pub spread: f32,
}

impl Scale {
    /// A little further than such men see or shoot.
    pub fn beyond_sight(kit: &Kit) -> f32 {
        const MARGIN: f32 = 8.0;
        kit.reach() + MARGIN
    }

    /// A Captain's, who minds enemies up to `concern` tiles away.
    pub fn squad(concern: f32) -> Scale {
        const FOE: f32 = 10.0;
        const LEAST_FRAME: f32 = 16.0;
        const SPREAD: f32 = 3.0;
        Scale { concern, foe: FOE, frame: concern.max(LEAST_FRAME), spread: SPREAD }
    }

    /// A Colonel's.
    pub fn brigade(kit: &Kit) -> Scale {
        const CONCERN_IN_REACHES: f32 = 2.2;
        const FRAME_IN_REACHES: f32 = 1.7;
        const SPREAD: f32 = 6.0;
        let reach = kit.reach();
        Scale {
            concern: CONCERN_IN_REACHES * reach,
            foe: reach,
            frame: FRAME_IN_REACHES * reach,
            spread: SPREAD,
        }
    }
}

/// One side of a fight, as so many men of one average kind.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Force {
    pub men: f32,
    pub kit: Kit,
}

/// Friends under another officer who are in the fight or on their way to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ally {
    pub tile: Tile,
    pub men: f32,
}

/// How a fight stood when he last weighed it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Odds {
    pub tile: Tile,
    pub enemies: u32,
    pub friends: u32,
    pub weighed: Turn,
}

/// Somebody who has fired on his men from about there, and whom they could not answer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Suspect {
    pub tile: Tile,
    pub heard: Turn,
    /// When he lets the matter drop.
    pub until: Turn,
    pub cause: Option<EventId>,
}

/// What an officer goes by when he looks for a fight.
pub(crate) struct Beliefs<'a> {
    pub census: &'a Census,
    pub groups: &'a Groups,
    pub troops: &'a Troops,
    pub neighbours: &'a [Troop],
    pub findings: &'a [Finding],
    pub suspect: Option<Suspect>,
    /// The fight that he is in.
    pub engaged: Option<Odds>,
    /// Whether he or any of his troops is firing.
    pub is_fighting: bool,
    /// How far his men are dug in, from 0 to 1.
    pub dug_in: f32,
}

#[derive(Clone)]
pub(crate) struct Situation {
    pub members: Vec<Member>,
    pub centre: Tile,
    pub scale: Scale,
    /// Whether his troops are already firing.
    pub is_fighting: bool,
    /// Whether more of the enemy are still coming into view.
    pub is_counting: bool,
    /// Whether he is on his way to attack somebody.
    pub is_seeking: bool,
    pub foe: Stance,
    pub causes: Vec<EventId>,
    /// The enemies who have been seen, and when last.
    pub counted: u32,
    pub seen: Turn,
    pub own: Force,
    pub dug_in: f32,
    pub enemy: Force,
    /// So many more there may well be, if he has yet to get a good look at the enemy.
    pub hidden: f32,
    pub allies: Vec<Ally>,
    /// The men of other officers who stand beside him or ahead, and whom a retreat would leave to the enemy.
    pub beside: f32,
    /// Where all the enemies are that he knows of round about.
    pub threats: Vec<Tile>,
    pub mined: Mined,
}

impl Beliefs<'_> {
    fn squads(&self) -> impl Iterator<Item = &Group> {
        self.groups.there().filter(|group| !group.is_rumour() && group.men > 0)
    }

    /// The nearest enemy squad that concerns him and can be got at. He keeps to the foe that he has while it is about.
    fn focus(&self, centre: Tile, scale: Scale, view: &Viewpoint) -> Option<&Group> {
        let remoteness = |group: &Group| {
            let is_engaged = self.engaged.is_some_and(|odds| odds.tile.is_within(scale.foe, group.tile()));
            group.tile().distance(centre) * if is_engaged { view.doctrine.loyalty } else { 1.0 }
        };
        let can_be_fought = |group: &&Group| {
            let nearest = || view.passable().nearest_reachable(centre, group.tile());
            remoteness(group) <= scale.concern
                && nearest().is_within(view.kit.range.max(ARMS_LENGTH), group.tile())
        };
        self.squads().filter(can_be_fought).min_by(|a, b| remoteness(a).total_cmp(&remoteness(b)))
    }

    /// The men who he has reason to think are with those that have been seen.
    fn supposed(&self, foe: &[&Group], turn: Turn) -> u32 {
        let Some(fresh) = foe.iter().find(|group| turn.since(group.grew) < WELL_SEEN) else { return 0 };
        let rumours = self.groups.rumours().filter(|rumour| could_reach(rumour, fresh.tile(), fresh.seen));
        rumours.map(|rumour| rumour.men).sum::<u32>().min(MOST_SUPPOSED * (self.troops.men() + 1))
    }

    /// By how many the squads that he has seen, with their dead, fall short of one squad like his own.
    fn unaccounted_for(&self, foe: &[&Group], members: &[Member]) -> u32 {
        let own = if members.iter().all(|member| member.men == 1) { members.len() as u32 } else { 0 };
        let tallies = foe.iter().filter_map(|group| group.squad).flat_map(|squad| self.census.of(squad));
        own.saturating_sub(tallies.map(|tally| tally.seen.count_ones()).sum())
    }
}

impl Situation {
    /// As it is if the hidden men are there, and are like his own.
    pub fn at_its_worst(&self) -> Situation {
        let hidden = (self.own.kit, self.hidden as u32);
        let kit = Kit::mean([(self.enemy.kit, self.enemy.men as u32), hidden]).unwrap_or(self.enemy.kit);
        Situation { enemy: Force { men: self.enemy.men + self.hidden, kit }, hidden: 0.0, ..self.clone() }
    }

    /// The fight that concerns these members, if there is one.
    pub fn find(beliefs: &Beliefs, members: &[Member], scale: Scale, view: &Viewpoint) -> Option<Situation> {
        let centre = Member::middle(members)?;
        let unseen = beliefs.suspect.map(|suspect| {
            let stance = Stance::new(suspect.tile, Bearing::between(suspect.tile, centre));
            Group {
                seen: suspect.heard,
                cause: suspect.cause,
                ..Group::supposed(stance, UNSEEN_SHOOTERS, members[0].name)
            }
        });
        let focus = beliefs.focus(centre, scale, view).or(unseen.as_ref())?;
        let is_part = |tile: Tile| {
            tile.is_within(scale.foe, focus.tile()) || tile.is_within(view.kit.range + scale.spread, centre)
        };
        let foe: Vec<&Group> = beliefs.squads().filter(|group| is_part(group.tile())).collect();
        let counted: u32 = foe.iter().map(|group| group.men).sum();
        let own_kit = Kit::mean(members.iter().map(|member| (member.kit, member.men)))?;
        let living = foe.iter().flat_map(|group| beliefs.census.living(group));
        let mut enemy_kit = view.briefing.enemy_kit(living, &view.kit);
        let mut supposed = beliefs.supposed(&foe, view.turn);
        if foe.is_empty() {
            // Men who could fire from there have no need to come closer.
            let mut marksman = Traits::default();
            marksman.range = centre.distance(focus.tile()) + scale.spread;
            marksman.speed = 0.0;
            enemy_kit = Kit::of(&marksman, view.rules).as_seen_by(&view.kit);
            supposed = focus.men;
        }

        let neighbours_within = |tiles| {
            beliefs.neighbours.iter().filter(move |friend| friend.tile.is_within(tiles, focus.tile()))
        };
        let ally = |friend: &Troop| Ally { tile: friend.tile, men: friend.men as f32 };
        let counting = view.rules.scan_interval.saturating_mul(2).min(LONGEST_COUNT);
        let is_counting = foe.iter().any(|group| view.turn.since(group.grew) < counting);
        let is_glimpsed = is_counting || foe.is_empty() || !focus.tile().is_within(view.kit.sight, centre);
        let hidden =
            if is_glimpsed { beliefs.unaccounted_for(&foe, members).saturating_sub(supposed) } else { 0 };
        Some(Situation {
            hidden: hidden as f32,
            members: members.to_vec(),
            centre,
            scale,
            is_fighting: beliefs.is_fighting,
            is_counting,
            is_seeking: false,
            foe: focus.stance,
            causes: foe
                .iter()
                .filter_map(|group| group.cause)
                .chain(unseen.and_then(|it| it.cause))
                .collect(),
            counted,
            seen: focus.seen,
            own: Force { men: members.iter().map(|member| member.men).sum::<u32>() as f32, kit: own_kit },
            dug_in: beliefs.dug_in,
            enemy: Force { men: (counted + supposed) as f32, kit: enemy_kit },
            allies: neighbours_within(scale.concern).map(ally).collect(),
            beside: neighbours_within(centre.distance(focus.tile()) + view.kit.range)
                .map(|friend| friend.men as f32)
                .sum(),
            threats: (beliefs.squads().chain([focus]).map(Group::tile))
                .filter(|tile| *tile == focus.tile() || tile.is_within(THREATENING * scale.concern, centre))
                .collect(),
            mined: Mined::new(beliefs.findings),
        })
    }

    pub fn is_enemy_coming(&self) -> bool {
        self.foe.moving && self.foe.faces(self.centre, COMING_ARC)
    }

    pub fn odds(&self, turn: Turn) -> Odds {
        Odds {
            tile: self.foe.tile,
            enemies: self.enemy.men as u32,
            friends: self.own.men as u32,
            weighed: turn,
        }
    }
}
