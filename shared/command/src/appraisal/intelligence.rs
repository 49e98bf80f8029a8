//! A General's estimate of the enemy: where all his men are, and what he is doing.
//!
//! Scouts see the edge of an army, and count only a few of each squad. The rest have to be supposed.

use ares_model::{Bearing, Tile};
use ares_rules::Stance;

use super::{Viewpoint, targets::is_gun};
use crate::{
    belief::{Census, Groups, Occupancy, Troops},
    vocabulary::{Group, Kit, Posture, Presence, Tally, Troop},
};

/// A lone man who has not dug in, with no squad within so many tiles, is a picket, if the enemy has so many men for each picket.
const ALONE: f32 = 16.0;
const MEN_FOR_EACH_PICKET: u32 = 6;
/// Squads that make up this share of the enemy are his main body, and the rest are taken to be with it.
const MAIN_BODY: f32 = 0.25;
/// Squads within so many times their sight of each other are one body.
const TOGETHER: f32 = 3.0;
/// That men were on the move is news for so many turns.
const FRESH: u32 = 200;
/// The shares of a body by which it is on the move, and dug in.
const ON_THE_MOVE: f32 = 0.4;
const DUG_IN: f32 = 0.45;
/// Men who move are coming if they face within so many degrees of his army.
const COMING_ARC: i32 = 75;
/// The tiles of front that each man of a camp takes up.
const FRONT_A_MAN: f32 = 0.3;
/// A rumour is spread over at most so many places, of at least so many men.
const MOST_PARTS: u32 = 5;
const FEWEST_IN_A_PART: u32 = 30;

/// Squads that stand together.
pub(crate) struct Body {
    pub groups: Vec<Group>,
    pub tile: Tile,
    pub men: u32,
}

impl Body {
    fn new(groups: Vec<Group>) -> Option<Body> {
        let tile = Tile::centre_of(groups.iter().map(|group| (group.tile(), group.men)))?;
        Some(Body { tile, men: groups.iter().map(|group| group.men).sum(), groups })
    }

    pub fn is_seen(&self) -> bool {
        self.groups.iter().any(|group| !group.is_rumour())
    }

    /// All but those who are out on a sally or a patrol, if any stay.
    pub fn standing(&self) -> impl Iterator<Item = &Group> {
        let stays = |group: &Group| !group.is_rumour() && !group.stance.moving && group.stance.dug_in > 0.0;
        let any_stay = self.groups.iter().any(stays);
        self.groups.iter().filter(move |group| !any_stay || stays(group))
    }

    /// Half the front that it may have.
    pub fn half_width(&self) -> f32 {
        let seen = self.groups.iter().map(|group| group.tile().distance(self.tile)).fold(0.0, f32::max);
        seen.max(FRONT_A_MAN * self.men as f32 / 2.0)
    }
}

pub(crate) struct Estimate {
    /// The strongest first. Men whom nobody can place stand in the likeliest cell, as a group that is `Gone`.
    pub bodies: Vec<Body>,
    pub posture: Posture,
    /// By those who have been seen.
    pub kit: Kit,
    /// How far any of them can fire or most can see, supposing them to have what his own men have.
    pub reach: f32,
    /// Those who have been seen with a gun that outranges his own rank and file.
    pub guns: u32,
    /// The men of whom he has only been told, and those whom he can no longer place.
    pub rumoured: u32,
    pub unplaced: u32,
}

impl Estimate {
    pub fn new(
        troops: &Troops,
        groups: &Groups,
        census: &Census,
        occupancy: &Occupancy,
        view: &Viewpoint,
    ) -> Estimate {
        let (grid, centre) = (view.briefing.grid(), troops.centre().unwrap_or(view.stance.tile));
        let placed = groups.there().filter(|group| group.men > 0);
        let (mut rumours, mut squads): (Vec<Group>, Vec<Group>) = placed.partition(|group| group.is_rumour());
        let (rumoured, lost) = (men(&rumours), occupancy.likeliest(grid));
        let unplaced = lost.map_or(0, |(men, _)| men);
        let all = rumoured.saturating_add(unplaced).saturating_add(men(&squads));

        let mut unseen = unplaced + leave_out_pickets(&mut squads, all);
        let full =
            troops.men() / troops.living().map(|brigade| brigade.officers.max(2) - 1).sum::<u32>().max(1);
        fill_up(&mut squads, full, census, &mut unseen, &mut rumours, view);
        let mut bodies = gather(squads, TOGETHER * view.kit.near_sight());
        if let Some(main) = bodies.first_mut().filter(|main| main.men as f32 >= MAIN_BODY * all as f32) {
            rumours.retain(|rumour| {
                let is_part =
                    groups.rumours().count() == 1 || rumour.tile().is_within(main.half_width(), main.tile);
                unseen += if is_part { rumour.men } else { 0 };
                !is_part
            });
            let dug_in =
                main.groups.iter().map(|group| group.stance.dug_in).sum::<f32>() / main.groups.len() as f32;
            let stance = Stance::new(main.tile, Bearing::default()).dug_in(dug_in);
            main.groups.extend((unseen > 0).then(|| Group::supposed(stance, unseen, view.briefing.army.top)));
            main.men += std::mem::take(&mut unseen);
        }
        let posture = bodies.first().filter(|main| main.men as f32 >= MAIN_BODY * all as f32);
        let posture = posture.map_or(Posture::Unseen, |main| posture_of(main, centre, view));

        bodies.extend(
            rumours.iter().filter(|it| it.men > 0).filter_map(|it| Body::new(spread(it, centre, view))),
        );
        if let Some((_, cell)) = lost.filter(|_| unseen > 0) {
            let supposed = Group::supposed(
                Stance::new(grid.anchor(cell), Bearing::default()),
                unseen,
                view.briefing.army.top,
            );
            bodies.extend(Body::new(vec![Group { presence: Presence::Gone, ..supposed }]));
        }
        bodies.sort_by_key(|body| std::cmp::Reverse(body.men));
        let kit = view.briefing.enemy_kit(census.all().iter().flat_map(Tally::living), &view.kit);
        let usable = |range| view.briefing.visibility.usable(range, view.kit.sight, view.kit.range);
        let living = || census.all().iter().flat_map(Tally::living);
        let ranges = || living().map(|man| usable(view.briefing.uniform(man).range));
        let supposed = usable(kit.longest_range().max(view.kit.longest_range()));
        let reach = ranges().fold(kit.fighting_distance().max(supposed), f32::max);
        let guns = ranges().filter(|&range| is_gun(range, &view.kit)).count() as u32;
        Estimate { bodies, posture, kit, reach, guns, rumoured, unplaced }
    }

    pub fn groups(&self) -> impl Iterator<Item = &Group> + Clone {
        self.bodies.iter().flat_map(|body| &body.groups)
    }

    /// The bodies that he has a place for.
    pub fn placed(&self) -> impl Iterator<Item = &Body> + Clone {
        self.bodies.iter().filter(|body| body.groups[0].is_there())
    }

    /// Where the rumoured men must be, if he has found the main body dug in.
    pub fn camp(&self) -> Option<&Body> {
        self.placed().find(|body| body.is_seen()).filter(|_| self.posture == Posture::Waiting)
    }

    /// Whether a body is enough of the enemy to plan for.
    pub fn is_large(&self, body: &Body) -> bool {
        body.men as f32 >= MAIN_BODY * self.men() as f32
    }

    pub fn men(&self) -> u32 {
        self.bodies.iter().map(|body| body.men).sum()
    }

    /// The tiles between the nearest of them and of these brigades.
    pub fn gap(&self, brigades: &[Troop]) -> f32 {
        let gap = |brigade: &Troop| Some(self.nearest(brigade.tile)?.tile().distance(brigade.tile));
        brigades.iter().filter_map(gap).fold(f32::MAX, f32::min)
    }

    /// Of those that he has a place for.
    pub fn nearest(&self, to: Tile) -> Option<&Group> {
        self.groups().filter(|group| group.is_there()).min_by_key(|group| group.tile().distance_squared(to))
    }
}

fn men(groups: &[Group]) -> u32 {
    groups.iter().fold(0, |men, group| men.saturating_add(group.men))
}

/// One man who has not dug in.
pub(crate) fn is_stray(group: &Group) -> bool {
    group.is_lone && group.stance.dug_in < DUG_IN
}

/// Gives the men of their squads, who must be somewhere else.
fn leave_out_pickets(squads: &mut Vec<Group>, all: u32) -> u32 {
    let bodies: Vec<Tile> = squads.iter().filter(|group| !group.is_lone).map(Group::tile).collect();
    let is_picket =
        |group: &Group| is_stray(group) && !bodies.iter().any(|tile| tile.is_within(ALONE, group.tile()));
    let (pickets, rest): (Vec<Group>, Vec<Group>) = squads.iter().partition(|group| is_picket(group));
    if all < MEN_FOR_EACH_PICKET * (pickets.len() as u32 + 1) {
        return 0;
    }
    *squads = rest;
    men(&pickets)
}

/// Supposes each squad to have started as `full` as his own, as far as there are men unaccounted for.
fn fill_up(
    squads: &mut [Group],
    full: u32,
    census: &Census,
    unseen: &mut u32,
    rumours: &mut [Group],
    view: &Viewpoint,
) {
    for group in squads {
        let tallies = group.squad.map_or(&[][..], |squad| census.of(squad));
        let is_staff =
            group.squad.is_some_and(|leader| view.briefing.uniform(leader).rank > ares_model::Rank::Captain);
        let mut wanted = if is_staff {
            0
        } else {
            full.saturating_sub(tallies.iter().map(|it| it.seen.count_ones()).sum())
        };
        let nearest = rumours.iter_mut().min_by_key(|rumour| rumour.tile().distance_squared(group.tile()));
        for source in nearest.map(|rumour| &mut rumour.men).into_iter().chain([&mut *unseen]) {
            let taken = wanted.min(*source);
            (*source, wanted, group.men) = (*source - taken, wanted - taken, group.men + taken);
        }
    }
}

/// The strongest body first.
fn gather(mut squads: Vec<Group>, together: f32) -> Vec<Body> {
    /// More squads than this are a host, whose parts he does not tell apart.
    const MOST_SQUADS: usize = 64;
    if squads.len() > MOST_SQUADS {
        return Vec::from_iter(Body::new(squads));
    }
    let mut bodies = Vec::new();
    while let Some(first) = squads.pop() {
        let (mut groups, mut next) = (vec![first], 0);
        while let Some(tile) = groups.get(next).map(Group::tile) {
            groups.extend(squads.extract_if(.., |group| group.tile().is_within(together, tile)));
            next += 1;
        }
        bodies.extend(Body::new(groups));
    }
    bodies.sort_by_key(|body| std::cmp::Reverse(body.men));
    bodies
}

fn posture_of(body: &Body, own: Tile, view: &Viewpoint) -> Posture {
    let seen = || body.groups.iter().filter(|group| !group.is_rumour());
    let share = |of: &dyn Fn(&Group) -> f32| {
        seen().map(|group| of(group) * group.men as f32).sum::<f32>()
            / seen().map(|group| group.men as f32).sum::<f32>()
    };
    let moves = |group: &Group| group.stance.moving && view.turn.since(group.seen) < FRESH;
    if share(&|group| f32::from(moves(group) && group.stance.faces(own, COMING_ARC))) >= ON_THE_MOVE {
        Posture::Coming
    } else if share(&|group| f32::from(moves(group))) >= ON_THE_MOVE {
        Posture::Moving
    } else if share(&|group| group.stance.dug_in) >= DUG_IN {
        Posture::Waiting
    } else if share(&|group| f32::from(group.stance.moving)) >= ON_THE_MOVE {
        Posture::Unseen
    } else {
        Posture::Halted
    }
}

/// Many men cannot all be where a rumour says, so he supposes them in a line that faces him.
fn spread(rumour: &Group, own: Tile, view: &Viewpoint) -> Vec<Group> {
    let parts = (rumour.men / FEWEST_IN_A_PART).clamp(1, MOST_PARTS);
    let front = (FRONT_A_MAN * rumour.men as f32).min(view.briefing.grid().cell_size() * MOST_PARTS as f32);
    let part = |number: u32| {
        let mut part = Group { men: (rumour.men + number) / parts, ..*rumour };
        let right = (number as f32 - (parts - 1) as f32 / 2.0) * front / parts as f32;
        part.stance.tile =
            view.map.ground().clamp(rumour.tile().relative(view.heading(rumour.tile(), own), right, 0.0));
        part
    };
    (0..parts).map(part).collect()
}
