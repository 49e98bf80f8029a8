//! A fight as an officer believes it to be.

use ares_model::{Rules, Tile, Traits, Turn, UnitId};
use ares_rules::{Stance, hits_to_kill};

use crate::{
    EventId, Group, Mind,
    context::Context,
    officer::{Odds, Officer},
};

/// A man of a squad, or a squad of a brigade.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub name: UnitId,
    pub tile: Tile,
    pub men: u32,
    pub can_move: bool,
}

impl Member {
    pub fn new(name: UnitId, tile: Tile, men: u32, cx: &Context) -> Member {
        Member { name, tile, men, can_move: cx.briefing.profile(name).traits.speed > 0.0 }
    }

    /// The tile of the member who stands most in the middle, which unlike their centre is one that can be stood on.
    /// Those who cannot move count only if nobody can.
    pub fn middle(members: &[Member]) -> Option<Tile> {
        let can_move = members.iter().any(|member| member.can_move);
        let members = members.iter().filter(|member| member.can_move == can_move);
        let centre = Tile::centre_of(members.clone().map(|member| (member.tile, member.men)))?;
        members.map(|member| member.tile).min_by_key(|tile| tile.distance_squared(centre))
    }
}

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
    /// A Captain's, who minds enemies up to `concern` tiles away.
    pub fn squad(concern: f32) -> Scale {
        Scale { concern, foe: 10.0, frame: concern.max(16.0), spread: 3.0 }
    }
}

/// One side of a fight, as so many men of one average kind.
#[derive(Clone, Copy, Debug)]
pub(super) struct Force {
    pub men: f32,
    pub kit: Traits,
    /// Hits that kill one of them.
    pub toughness: f32,
}

impl Force {
    /// With no example to go by, he supposes that they are like himself.
    fn like(men: u32, examples: impl Iterator<Item = UnitId>, cx: &Context) -> Force {
        let mut examples = examples.peekable();
        let himself = examples.peek().is_none().then_some(cx.me);
        Force::of(men, examples.chain(himself).map(|unit| &cx.briefing.profile(unit).traits), cx.rules)
    }

    /// There is at least one example.
    pub fn of<'a>(men: u32, examples: impl IntoIterator<Item = &'a Traits>, rules: &Rules) -> Force {
        /// Stands in for armor that stops everything.
        const INVULNERABLE: f32 = 1e6;
        let (mut kit, mut toughness, mut count) = (Traits::default(), 0.0, 0.0);
        let (mut accuracy, mut range, mut armed, mut speed) = (0.0, 0.0, 0.0_f32, 0.0);
        for traits in examples {
            count += 1.0;
            toughness += hits_to_kill(rules, traits).min(INVULNERABLE);
            speed += traits.speed;
            if traits.range > 0.0 {
                (accuracy, range, armed) = (accuracy + traits.accuracy, range + traits.range, armed + 1.0);
            }
        }
        (kit.accuracy, kit.range, kit.speed) = (accuracy / count, range / armed.max(1.0), speed / count);
        Force { men: men as f32, kit, toughness: toughness / count }
    }
}

/// Friends under another officer who are in the fight or on their way to it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ally {
    pub tile: Tile,
    pub men: f32,
}

pub(crate) struct Situation {
    pub members: Vec<Member>,
    pub centre: Tile,
    pub scale: Scale,
    /// Whether his troops are already firing.
    pub is_fighting: bool,
    /// Whether more of the enemy are still coming into view.
    pub is_counting: bool,
    pub foe: Stance,
    pub causes: Vec<EventId>,
    /// The enemies who have been seen, and when last.
    pub(super) counted: u32,
    pub(super) seen: Turn,
    pub(super) own: Force,
    pub(super) dug_in: f32,
    pub(super) enemy: Force,
    pub(super) allies: Vec<Ally>,
    /// The men of other officers who stand beside him or ahead, and whom a retreat would leave to the enemy.
    pub(super) beside: f32,
}

/// The men seen, and those he has reason to think are with them.
fn estimate(foe: &[&Group], officer: &Officer, cx: &Context) -> u32 {
    /// A squad that has been in view this long has shown all that it has.
    const WELL_SEEN: u32 = 60;
    let seen: u32 = foe.iter().map(|group| group.men).sum();
    let is_fresh = |group: &&&Group| cx.turn.since(group.grew) < WELL_SEEN;
    let Some(fresh) = foe.iter().find(is_fresh) else { return seen };
    let rumoured: u32 =
        officer.groups.iter().filter(|rumour| rumour.could_be(fresh)).map(|rumour| rumour.men).sum();
    // A rumour of a whole army says little about how many of them are behind this hedge.
    seen + rumoured.min(3 * (officer.troops.men() + 1))
}

impl Situation {
    /// The fight that concerns him, if there is one. He keeps to the foe that he has while it is about.
    pub fn find(mind: &Mind, members: &[Member], scale: Scale, cx: &Context) -> Option<Situation> {
        /// The foe that he has counts as this much nearer than it is.
        const LOYALTY: f32 = 0.7;
        let officer = mind.officer.as_ref()?;
        let centre = Member::middle(members)?;
        let squads = || officer.groups.there().filter(|group| group.squad.is_some() && group.men > 0);
        let engaged = officer.plan.as_ref().and_then(|plan| plan.foe).map(|odds| odds.tile);
        let remoteness = |group: &Group| {
            let is_engaged = engaged.is_some_and(|tile| tile.is_within(scale.foe, group.tile()));
            group.tile().distance(centre) * if is_engaged { LOYALTY } else { 1.0 }
        };
        let can_be_fought = |group: &&Group| {
            remoteness(group) <= scale.concern
                && cx
                    .map
                    .nearest_reachable(centre, group.tile())
                    .is_within(cx.traits().range.max(2.0), group.tile())
        };
        let focus = squads().filter(can_be_fought).min_by(|a, b| remoteness(a).total_cmp(&remoteness(b)))?;
        let is_part = |tile: Tile| {
            tile.is_within(scale.foe, focus.tile())
                || tile.is_within(cx.traits().range + scale.spread, centre)
        };
        let foe: Vec<&Group> = squads().filter(|group| is_part(group.tile())).collect();

        let seen = mind.contacts.iter().filter(|contact| contact.is_there() && is_part(contact.stance.tile));
        let enemy = Force::like(estimate(&foe, officer, cx), seen.map(|contact| contact.unit), cx);
        let is_near = |tile: Tile| tile.is_within(scale.concern, focus.tile());
        let allies = officer.neighbours.iter().filter(|friend| is_near(friend.tile));
        let line = centre.distance(focus.tile()) + cx.traits().range;
        let beside = officer.neighbours.iter().filter(|friend| friend.tile.is_within(line, focus.tile()));
        let is_dug_in = officer.troops.living().any(|troop| troop.is_dug_in);
        Some(Situation {
            members: members.to_vec(),
            centre,
            scale,
            is_fighting: mind.soldier.target.is_some()
                || officer.troops.living().any(|troop| troop.is_fighting),
            is_counting: foe
                .iter()
                .any(|group| cx.turn.since(group.grew) < 2 * cx.rules.scan_interval.min(5)),
            foe: focus.stance,
            causes: foe.iter().filter_map(|group| group.cause).collect(),
            counted: foe.iter().map(|group| group.men).sum(),
            seen: focus.seen,
            own: Force::like(
                members.iter().map(|member| member.men).sum(),
                members.iter().map(|member| member.name),
                cx,
            ),
            dug_in: if members.iter().any(|member| member.name == cx.me) {
                cx.body.stance.dug_in
            } else {
                f32::from(is_dug_in)
            },
            enemy,
            allies: allies.map(|friend| Ally { tile: friend.tile, men: friend.men as f32 }).collect(),
            beside: beside.map(|friend| friend.men as f32).sum(),
        })
    }

    pub fn is_enemy_coming(&self) -> bool {
        self.foe.moving && self.foe.faces(self.centre, 60)
    }

    pub fn odds(&self, cx: &Context) -> Odds {
        Odds {
            tile: self.foe.tile,
            enemies: self.enemy.men as u32,
            friends: self.own.men as u32,
            weighed: cx.turn,
        }
    }
}
