//! Gives each man of a party his slot on the march and his post at its end.

use ares_model::{Bearing, Formation, OrderKind, Slot, Tile};
use ares_terrain::{assign, slots};

use crate::{
    appraisal::{
        Member, Party, Viewpoint,
        position::{Threat, site},
    },
    ranks::Context,
    vocabulary::{Task, Team},
};

/// A route's first and last so many tiles give the way that a party faces as it sets out and arrives.
const HEADING_TILES: usize = 5;
/// A route of no more tiles than this is no march, and each man goes straight to his post.
const ON_THE_SPOT: usize = 3;
/// Those who keep back stand so many tiles behind the rest, and as far from each other, so many abreast.
const BEHIND: i32 = 2;
const REAR_ABREAST: i32 = 5;
/// A party that is all vehicles stands so many times as far apart.
const VEHICLE_SPACING: i32 = 3;
/// A smaller party is not halved for bounds.
const FEWEST_TO_BOUND: usize = 4;

/// How the men are to stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dress {
    Formation,
    /// Far apart, against shells.
    Dispersed,
    /// Each in the steps of the last, among mines. They all have one slot, and set out in turn.
    File,
}

pub(super) struct Forming<'a> {
    pub party: &'a Party,
    /// If he is among them, the Captain first.
    pub men: &'a [Member],
    pub kind: OrderKind,
    pub watch: Option<Bearing>,
    /// What they are to keep under fire.
    pub mark: Option<Tile>,
    pub dress: Dress,
    /// That which his order prescribes.
    pub formation: Option<&'a Formation>,
    /// Whether the Captain has enough men to keep behind them.
    pub can_keep_back: bool,
    pub view: &'a Viewpoint<'a>,
}

/// Some men's slots, in three runs: the leader's if he is in the formation, the others', and those of the rear.
struct Layout {
    slots: Vec<Slot>,
    led: usize,
    front: usize,
}

impl Layout {
    /// Whose each slot is at least total distance (the Hungarian method), within his own run.
    fn assign(&self, men: &[Tile], places: &[Tile]) -> Vec<usize> {
        let run = |from: usize, to: usize| {
            assign(&men[from..to], &places[from..to]).into_iter().map(move |place| place + from)
        };
        (0..self.led).chain(run(self.led, self.front)).chain(run(self.front, men.len())).collect()
    }
}

impl Forming<'_> {
    fn expects_a_fight(&self) -> bool {
        self.view.briefing.has_enemy && self.kind != OrderKind::Move
    }

    /// Each man with his task, but for its timetable.
    pub fn tasks(&self, cx: &Context) -> Vec<(Member, Task)> {
        let keeps_back = |man: &Member| {
            self.expects_a_fight()
                && (man.name == cx.me && self.can_keep_back || man.kit.range == 0.0 || man.kit.mortars > 0.0)
        };
        let (mut rear, mut men): (Vec<Member>, Vec<Member>) =
            self.men.iter().partition(|man| keeps_back(man));
        if men.is_empty() {
            std::mem::swap(&mut men, &mut rear);
        }
        let (led, front) = (usize::from(men[0].name == cx.me), men.len());
        men.append(&mut rear);
        let lay_out =
            |formation, dress| Layout { slots: self.slots(formation, dress, front, men.len()), led, front };

        let (party, drill) = (self.party, &cx.profile.drill);
        let (route, (setting_out, arriving)) = (&party.route, self.headings());
        let is_on_the_spot = route.tiles().len() <= ON_THE_SPOT && party.next_stage().is_none();
        let mut tiles: Vec<Tile> = men.iter().map(|man| man.tile).collect();
        let mut marching = vec![Slot::default(); men.len()];
        if !is_on_the_spot {
            let around = |centre: Tile, facing, slot: &Slot| {
                centre.relative(facing, slot.right as f32, slot.ahead as f32)
            };
            let layout = lay_out(self.formation.or(drill.move_formation.as_deref()), self.dress);
            let starts: Vec<Tile> =
                layout.slots.iter().map(|slot| around(route.start(), setting_out, slot)).collect();
            marching = layout.assign(&tiles, &starts).into_iter().map(|slot| layout.slots[slot]).collect();
            tiles = marching.iter().map(|slot| around(party.goal(), arriving, slot)).collect();
        }
        let facing =
            self.mark.map(|mark| self.view.heading(party.goal(), mark)).or(self.watch).unwrap_or(arriving);
        let layout = lay_out(
            self.formation.or(drill.defend_formation.as_deref()),
            if self.dress == Dress::File { Dress::Formation } else { self.dress },
        );
        let places = cx.map.places(party.goal(), facing, &layout.slots);
        let mut posts: Vec<Tile> =
            layout.assign(&tiles, &places).into_iter().map(|place| places[place]).collect();
        if self.expects_a_fight() && !matches!(self.kind, OrderKind::Attack | OrderKind::Patrol) {
            site(&men, &mut posts, self.mark.map_or(Threat::From(facing), Threat::At), self.view);
        }
        let task = |(number, man): (usize, Member)| {
            let (slot, post) = (marching[number], posts[number]);
            let team = self.team(number);
            let stays = post == man.tile
                && self.kind != OrderKind::Patrol
                && route.tiles().len() <= 4 * ON_THE_SPOT
                && self.expects_a_fight();
            if is_on_the_spot || stays {
                return (man, Task { slot, team, ..Task::stand(self.kind, post, Some(facing)) });
            }
            let task = Task::along(route.clone(), self.kind, post, Some(facing));
            (man, Task { slot, team, next_stage: party.next_stage(), release: party.release, ..task })
        };
        men.into_iter().enumerate().map(task).collect()
    }

    fn team(&self, number: usize) -> Option<Team> {
        let bound = self.view.doctrine.bound;
        let bounds = self.kind == OrderKind::Attack && bound > 0 && self.men.len() >= FEWEST_TO_BOUND;
        bounds.then_some(Team { fires_first: number.is_multiple_of(2), bound })
    }

    /// For so many men, of whom those after the `front` keep back.
    fn slots(&self, formation: Option<&Formation>, dress: Dress, front: usize, men: usize) -> Vec<Slot> {
        let apart = |tiles: i32| {
            if dress == Dress::Dispersed {
                (tiles as f32 * self.view.doctrine.dispersal) as i32
            } else {
                tiles
            }
        };
        let mut all: Vec<Slot> = match dress {
            Dress::File => return vec![Slot::default(); men],
            Dress::Formation => slots(formation, front),
            Dress::Dispersed => slots(None, front)
                .iter()
                .map(|slot| Slot { right: apart(slot.right), ahead: apart(slot.ahead) })
                .collect(),
        };
        if self.men.iter().all(|man| self.view.briefing.profile(man.name).outfit.drive.is_vehicle()) {
            let spread = |tiles: i32| tiles.saturating_mul(VEHICLE_SPACING);
            all.iter_mut()
                .for_each(|slot| *slot = Slot { right: spread(slot.right), ahead: spread(slot.ahead) });
        }
        let last_rank = all.iter().map(|slot| slot.ahead).min().unwrap_or(0);
        all.extend((0..(men - front) as i32).map(|place| {
            let (rank, file) = (place / REAR_ABREAST + 1, place % REAR_ABREAST);
            let right = if file % 2 == 0 { file / 2 } else { -(file + 1) / 2 };
            Slot { right: apart(BEHIND * right), ahead: last_rank.saturating_sub(BEHIND * rank) }
        }));
        all
    }

    /// The way that the party heads as it starts, and as it arrives.
    fn headings(&self) -> (Bearing, Bearing) {
        let (tiles, goal) = (self.party.route.tiles(), self.party.goal());
        let span = (tiles.len() - 1).min(HEADING_TILES);
        let approach =
            self.party.outline().rfind(|&tile| tile != goal).unwrap_or(tiles[tiles.len() - 1 - span]);
        (self.view.heading(tiles[0], tiles[span]), self.view.heading(approach, goal))
    }
}
