//! Those whom an officer moves, and the parties that he makes of them.

use ares_model::{Role, Tile, Turn, UnitId};
use ares_terrain::{Map, March, NoToll, Route};
use serde::{Deserialize, Serialize};

use super::routes::costs;
use crate::vocabulary::{Kit, Stage};

/// A route of more tiles than this is handed out in stages, though it has all been worked out for a forecast.
const LONGEST_WHOLE: usize = 256;
/// A stage keeps so many tiles of the route behind the party, for stragglers.
const KEPT_BEHIND: usize = 32;

/// A man of a squad, or a squad of a brigade.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub name: UnitId,
    pub tile: Tile,
    pub men: u32,
    pub kit: Kit,
    pub is_dug_in: bool,
}

impl Member {
    pub fn is_engineer(&self) -> bool {
        self.kit.engineers > 0.0 && self.can_move()
    }

    pub fn can_move(&self) -> bool {
        self.kit.speed > 0.0
    }

    /// The tile of the member who stands most in the middle, which unlike their centre is one that can be stood on.
    /// Those who cannot move count only if nobody can.
    pub fn middle(members: &[Member]) -> Option<Tile> {
        let can_move = members.iter().any(|member| member.can_move());
        let members = members.iter().filter(|member| member.can_move() == can_move);
        let centre = Tile::centre_of(members.clone().map(|member| (member.tile, member.men)))?;
        members.map(|member| member.tile).min_by_key(|tile| tile.distance_squared(centre))
    }
}

/// Men, or squads, who take one route.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Party {
    /// In order, for a squad may be very large.
    members: Vec<UnitId>,
    /// Of a long march, the present stage.
    pub route: Route,
    onward: Option<Box<Onward>>,
    /// The tactic's points, as they fell on the ground.
    pub points: Vec<Tile>,
    /// The tile of the route from which they stop to fire.
    pub release: u32,
    /// Turns that they wait, so that all parties arrive together.
    pub delay: u32,
    pub role: Role,
}

/// What a long march has beyond its present stage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Onward {
    origin: Tile,
    march: March,
    /// Where it goes after that, the next one last.
    points: Vec<Tile>,
    stages: u32,
    timetable: Timetable,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Timetable {
    depart: Turn,
    pace: f32,
    /// The cost of what lies before the present stage, in tiles.
    marched: f32,
}

impl Onward {
    fn is_over(&self) -> bool {
        self.march.is_over() && self.points.is_empty()
    }

    /// Adds pieces to a route until it has so many tiles, or is whole. A point that cannot be reached is left out.
    fn lengthen(&mut self, mut route: Route, tiles: usize, map: &Map) -> Route {
        while route.tiles().len() < tiles && !self.is_over() {
            match map.areas().next_piece(&mut self.march, &NoToll) {
                Some(piece) => route = route.then(&piece),
                None => {
                    let toward = self.points.pop().unwrap_or(route.end());
                    self.march = March::new(route.end(), map.nearest_reachable(route.end(), toward));
                }
            }
        }
        self.march.forget_far();
        route
    }
}

impl Party {
    pub fn new(mut members: Vec<UnitId>, route: Route) -> Party {
        members.sort_unstable();
        Party { members, route, onward: None, points: Vec::new(), release: 0, delay: 0, role: Role::Assault }
    }

    pub fn of(members: &[Member], route: Route) -> Party {
        Party::new(members.iter().map(|member| member.name).collect(), route)
    }

    /// It goes to the end of its route, and fires from there.
    #[must_use]
    pub fn supporting(self) -> Party {
        Party { role: Role::Support, release: self.route.tiles().len() as u32 - 1, ..self }
    }

    /// Sends them on past each point, or as near to it as can be, with at least so many `tiles` of the way worked out.
    #[must_use]
    pub fn marching(mut self, points: &[Tile], tiles: usize, map: &Map) -> Party {
        let (origin, points) = (self.route.end(), points.iter().rev().copied().collect());
        let mut onward = Onward {
            origin,
            march: March::new(origin, origin),
            points,
            stages: 0,
            timetable: Timetable::default(),
        };
        self.route = onward.lengthen(self.route, tiles, map);
        self.onward = (!onward.is_over()).then(|| Box::new(onward));
        self
    }

    /// Makes stages of a route that is very long.
    pub fn cut_short(&mut self) {
        if self.route.tiles().len() <= LONGEST_WHOLE {
            return;
        }
        let stage = self.route.to_corner_beyond(LONGEST_WHOLE / 2);
        if let Some(mut march) = March::along(&self.route.tiles()[stage.tiles().len() - 1..]) {
            march.forget_far();
            self.onward = Some(Box::new(Onward {
                origin: stage.start(),
                march,
                points: Vec::new(),
                stages: 0,
                timetable: Timetable::default(),
            }));
            self.route = stage;
        }
    }

    /// The number of the stage that is to come, if one is.
    pub fn next_stage(&self) -> Option<u32> {
        self.onward.as_ref().filter(|onward| !onward.is_over()).map(|onward| onward.stages.saturating_add(1))
    }

    /// Gives a long march its men's timetable: tiles of open ground a turn, from a turn on.
    pub fn set_out(&mut self, depart: Turn, pace: f32) {
        self.onward.iter_mut().for_each(|onward| onward.timetable = Timetable { depart, pace, marched: 0.0 });
    }

    pub fn wait(&mut self, turns: u32) {
        self.onward.iter_mut().for_each(|onward| onward.timetable.depart = onward.timetable.depart + turns);
    }

    /// Works out another stage if they are within `lead` tiles of the end of this one: by the timetable, and by the
    /// tile of it that their leader has `reached` if he is with them.
    pub fn go_on(&mut self, turn: Turn, reached: Option<usize>, lead: usize, map: &Map) -> Option<Stage> {
        let (number, timetable) = (self.next_stage()?, self.onward.as_ref()?.timetable);
        let due = turn.since(timetable.depart) as f32 * timetable.pace - timetable.marched;
        let beat = costs(&self.route, map).take_while(|&cost| cost <= due).count();
        let beat = reached.map_or(beat, |reached| beat.min(reached));
        if beat.saturating_add(lead) < self.route.tiles().len() {
            return None;
        }
        let (rest, passed) = self.route.from_corner_before(beat.saturating_sub(KEPT_BEHIND));
        let marched = costs(&self.route, map).nth(passed).unwrap_or(0.0);
        let (onward, tiles) = (self.onward.as_mut()?, rest.tiles().len().saturating_add(lead));
        self.route = onward.lengthen(rest, tiles, map);
        onward.stages = number;
        onward.timetable.marched += marched;
        self.release = self.release.saturating_sub(passed as u32);
        Some(Stage { number, route: self.route.clone(), passed: passed as u32, is_last: onward.is_over() })
    }

    /// Gives up the stages to come, when nobody is left to march them.
    pub fn halt(&mut self) {
        self.onward = None;
    }

    pub fn origin(&self) -> Tile {
        self.onward.as_ref().map_or(self.route.start(), |onward| onward.origin)
    }

    /// The places that it is planned to pass after this stage, from the end of that to its goal.
    pub fn outline(&self) -> impl DoubleEndedIterator<Item = Tile> {
        let onward = self.onward.iter().filter(|onward| !onward.is_over());
        onward.flat_map(|onward| onward.march.outline().chain(onward.points.iter().rev().copied()))
    }

    pub fn goal(&self) -> Tile {
        self.outline().next_back().unwrap_or(self.route.end())
    }

    /// Of those of these `members` who are in it.
    pub fn kit(&self, members: &[Member]) -> Option<Kit> {
        Kit::mean(
            members.iter().filter(|member| self.has(member.name)).map(|member| (member.kit, member.men)),
        )
    }

    pub fn size(&self) -> usize {
        self.members.len()
    }

    pub fn has(&self, member: UnitId) -> bool {
        self.members.binary_search(&member).is_ok()
    }

    pub fn add(&mut self, member: UnitId) {
        if let Err(place) = self.members.binary_search(&member) {
            self.members.insert(place, member);
        }
    }
}
