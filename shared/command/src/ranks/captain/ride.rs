//! Putting a squad on its vehicles for a long march. Whoever is given any other task gets down.

use ares_model::{Drive, OrderKind, Tile, UnitId};
use ares_terrain::Route;

use super::deploy::Squad;
use crate::{
    appraisal::{Member, Mined, Routes, marching_time},
    ranks::{Context, Plan},
    vocabulary::{Course, Detail, EventId, FLAT_OUT, Task},
};

/// The name of the plan.
pub(super) const RIDE: &str = "ride";
/// They get down so many times their reach, and so many tiles more, short of any enemy that he knows of.
const SHORT_IN_REACHES: f32 = 1.2;
const SHORT_BESIDES: f32 = 10.0;
/// A ride must save so many turns.
const WORTH_RIDING: u32 = 80;
/// The turns that they need to get in, besides the walk, of which he allows so many times the straight way.
const CLIMBING: u32 = 12;
const WALKS: f32 = 1.6;
/// Vehicles set out so many turns apart, and stop so many tiles apart.
const HEADWAY: u32 = 10;
const APART: usize = 4;
/// They are there within so many tiles. He gives the ride up after so many times what it should take.
const THERE: f32 = 2.0;
const PATIENCE: u32 = 2;

impl Squad<'_> {
    fn is_near_the_enemy(&self, tile: Tile) -> bool {
        let short = SHORT_IN_REACHES * self.view.kit.reach() + SHORT_BESIDES;
        self.officer.groups.there().any(|group| group.tile().is_within(short, tile))
    }

    /// The vehicle for each man on foot, the Captain's first. None unless all have a seat.
    fn seats<'a>(&'a self, vehicles: &[&'a Member], cx: &Context) -> Option<Vec<(&'a Member, &'a Member)>> {
        let seats = |vehicle: &&'a Member| {
            std::iter::repeat_n(*vehicle, cx.briefing.profile(vehicle.name).traits.seats as usize)
        };
        let mut seats = vehicles.iter().flat_map(seats);
        let on_foot = self.men.iter().filter(|man| !drive(man.name, cx).is_vehicle() && man.can_move());
        on_foot
            .map(|man| Some((man, seats.next()?)))
            .collect::<Option<Vec<_>>>()
            .filter(|seated| !seated.is_empty())
    }

    /// A vehicle's way toward the goal, as far as it is safe.
    fn safe_way(&self, vehicle: &Member, goal: Tile, cx: &Context) -> Route {
        let (map, mined) = (cx.country.driven(drive(vehicle.name, cx)), Mined::new(self.findings.all()));
        let way = Routes::avoiding(&mined, map).through(vehicle.tile, [goal]);
        let danger = way.tiles().iter().position(|&tile| self.is_near_the_enemy(tile));
        danger.map_or(way.clone(), |place| way.up_to(place))
    }

    /// Starts a ride toward a goal if that is the quickest way, and says whether he has.
    pub fn mount(&mut self, goal: Tile, cause: Option<EventId>, cx: &mut Context) -> bool {
        let mut vehicles: Vec<&Member> =
            self.men.iter().filter(|man| drive(man.name, cx).is_vehicle() && man.can_move()).collect();
        vehicles.sort_by_key(|vehicle| {
            (vehicle.name != cx.me, cx.briefing.profile(vehicle.name).traits.seats == 0)
        });
        let Some(seated) = self.seats(&vehicles, cx) else { return false };
        let ways: Vec<Route> = vehicles.iter().map(|vehicle| self.safe_way(vehicle, goal, cx)).collect();
        let lead = &ways[0];
        // Those who are aboard may not have said so yet.
        let walk = |&(man, vehicle): &(&Member, &Member)| {
            (WALKS * man.tile.distance(vehicle.tile) / man.kit.speed) as u32
        };
        let boarding = cx.briefing.worst_lag.saturating_add(if cx.body.aboard.is_some() {
            0
        } else {
            CLIMBING + seated.iter().map(walk).max().unwrap_or(0)
        });
        let driving =
            marching_time(lead, vehicles[0].kit.speed, cx.country.driven(drive(vehicles[0].name, cx)));
        let walking = |from: Tile| (from.distance(goal) / seated[0].0.kit.speed) as u32;
        if walking(cx.tile())
            < boarding
                .saturating_add(driving)
                .saturating_add(walking(lead.end()))
                .saturating_add(WORTH_RIDING)
        {
            return false;
        }

        let mut tasks: Vec<(UnitId, Task)> = Vec::new();
        for (man, vehicle) in seated {
            let detail = Detail { board: Some(vehicle.name), ..Detail::default() }.if_any();
            tasks.push((man.name, Task { detail, ..Task::stand(OrderKind::Move, vehicle.tile, None) }));
        }
        for (place, (vehicle, way)) in vehicles.iter().zip(&ways).enumerate() {
            let route = way.up_to((way.tiles().len() - 1).saturating_sub(APART * place));
            let (standing, depart) = (
                Task::stand(OrderKind::Move, route.end(), None),
                cx.turn + boarding + HEADWAY * place as u32,
            );
            tasks.push((vehicle.name, Task { route, pace: FLAT_OUT, depart, ..standing }));
        }
        let ends = cx.turn + boarding + driving.saturating_mul(PATIENCE);
        let plan = Plan { ends, ..Plan::new(Course::March, RIDE, lead.end(), cause, cx.turn) };
        tasks.into_iter().for_each(|(man, task)| self.give(man, task, cause, cx));
        self.officer.plan = Some(plan);
        true
    }

    /// Whether the ride that they are on has further to go.
    pub fn rides_on(&self, cx: &Context) -> bool {
        let goes_on = |plan: &Plan| cx.turn < plan.ends && !cx.tile().is_within(THERE, plan.goal);
        self.officer.plan.as_ref().is_some_and(goes_on)
            && !self.is_near_the_enemy(cx.tile())
            && self.officer.suspect.is_none()
    }
}

fn drive(man: UnitId, cx: &Context) -> Drive {
    cx.briefing.profile(man).outfit.drive
}
