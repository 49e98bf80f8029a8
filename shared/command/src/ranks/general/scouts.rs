//! A General's scouts: a few men whom he takes out of their squads to find the enemy, and to watch him from all sides.

use ares_model::{Knowledge, OrderKind, Rank, Tile, UnitId};

use ares_terrain::Route;

use super::standing::is_host;
use crate::{
    appraisal::{Berth, Body, Estimate, Routes, Viewpoint, places_to_search},
    ranks::{Context, officer::Officer},
    vocabulary::{Address, Detail, Happening, Message, Office, Task, Troop},
};

/// He spares one man in so many, and sends for more at most once in so many turns.
const MEN_FOR_EACH_SCOUT: u32 = 20;
const BETWEEN_CALLS: u32 = 900;
/// To find the last of a beaten enemy, up to half the army go out singly, but no more than so many. He sends for them every so
/// many turns, for he does not know who of them still lives.
const MOST_BEATERS: u32 = 70;
const BETWEEN_DRIVES: u32 = 50;
/// With so many men for each enemy they go out though some are still in view, so as to be spread when those have fallen.
const FINISHED: u32 = 5;
/// The sides from which they come at the enemy, in degrees from their own: first his middle, and then his ends.
const SIDES: [i32; 7] = [0, -85, 85, -40, 40, -150, 150];
/// On the way there they keep this share of the enemy's sight from him.
const SKIRTING: f32 = 1.1;

pub(super) struct Reconnaissance<'a> {
    pub officer: &'a mut Officer,
    pub estimate: &'a Estimate,
    pub view: &'a Viewpoint<'a>,
}

/// With no army left to scout for, they come in to him.
pub(crate) fn recall_scouts(officer: &mut Officer, view: &Viewpoint, cx: &mut Context) {
    let is_coming = |scout: &&Troop| {
        scout.ordered.is_some_and(|sent| {
            sent.kind == OrderKind::Attack && sent.tile.is_within(view.kit.range, view.stance.tile)
        })
    };
    for scout in officer.scouts.living().filter(|scout| !is_coming(scout)).copied().collect::<Vec<_>>() {
        let route = Routes::new(cx.map).through(scout.tile, [cx.tile()]);
        give(officer, &scout, route, OrderKind::Attack, cx.tile(), cx);
    }
}

impl Reconnaissance<'_> {
    pub(super) fn watch(&mut self, cx: &mut Context) {
        let bodies: Vec<&Body> = self.estimate.placed().filter(|body| self.estimate.is_large(body)).collect();
        for (number, scout) in self.officer.scouts.roll().into_iter().enumerate() {
            let points = match bodies.get(number % bodies.len().max(1)) {
                Some(body) => self.way_to_watch(&scout, body, SIDES[number / bodies.len() % SIDES.len()]),
                None => self.way_to_search(&scout, cx),
            };
            if let Some(points) = points {
                self.send(&scout, points, OrderKind::Patrol, cx);
            }
        }
    }

    /// Those with the best eyes, of the men who have no orders from the author. Heavy weapons go only on a hunt.
    pub(super) fn recruit(&mut self, is_beaten: bool, cx: &mut Context) {
        let is_hunting = is_beaten
            && (self.estimate.placed().all(|body| !body.is_seen())
                || self.estimate.men() <= self.officer.troops.men() / FINISHED)
            && self.view.doctrine.scouts > 0;
        let (men, officer, briefing) = (self.officer.troops.men(), &mut *self.officer, cx.briefing);
        let most = if is_hunting {
            (men + officer.scouts.men()).min(2 * MOST_BEATERS) / 2
        } else {
            self.view.doctrine.scouts.min(men / MEN_FOR_EACH_SCOUT)
        };
        let wanted = most.saturating_sub(officer.scouts.men());
        let is_due = officer.recruited.is_none_or(|turn| {
            cx.turn.since(turn) >= if is_hunting { BETWEEN_DRIVES } else { BETWEEN_CALLS }
        });
        if wanted == 0
            || !is_due
            || is_host(men, self.view)
            || briefing.army.knowledge == Knowledge::All
            || self.estimate.men() == 0
        {
            return;
        }
        officer.recruited = Some(cx.turn);
        let above = |man: UnitId| {
            std::iter::successors(briefing.profile(man).commander, |&unit| briefing.profile(unit).commander)
        };
        let is_spare = |man: &UnitId| {
            let kit = briefing.kit(*man);
            briefing.profile(*man).rank == Rank::Grunt
                && kit.speed >= self.view.kit.speed
                && kit.speed > 0.0
                && (is_hunting || kit.mortars == 0.0 && kit.range <= self.view.kit.range + 1.0)
                && above(*man).all(|leader| {
                    leader == officer.office.0
                        || briefing.script(Office(leader)).is_empty()
                            && !briefing.profile(leader).comes_later
                            && !briefing.profile(leader).is_independent
                })
        };
        let mut men: Vec<UnitId> = briefing.friends().map(|(man, _)| man).filter(is_spare).collect();
        // Of equals he takes the most junior of each squad in turn.
        let juniority = |man: UnitId| std::cmp::Reverse(man.index() - briefing.squad(man).index());
        men.sort_by(|&a, &b| {
            briefing.kit(b).sight.total_cmp(&briefing.kit(a).sight).then(juniority(a).cmp(&juniority(b)))
        });
        let cause = officer.plan.as_ref().and_then(|plan| plan.cause);
        let with_brigade = |man: UnitId| {
            Some((man, *above(man).find_map(|name| officer.troops.living().find(|it| it.name == name))?))
        };
        let men: Vec<(UnitId, Troop)> = men.into_iter().filter_map(with_brigade).collect();
        let (asked, count) = (officer.asked as usize % men.len().max(1), men.len().min(wanted as usize));
        officer.asked += wanted;
        for &(man, brigade) in men.iter().cycle().skip(asked).take(count) {
            let event = cx.record(cause, || Happening::SentFor { to: brigade.leader, man });
            cx.send(
                Address::Unit(brigade.leader),
                Some(event),
                Message::Detach { man, to: officer.office, general: cx.me },
            );
        }
    }

    /// Out to one side of a body and then in toward its middle. None if he is watching it, or on his way.
    fn way_to_watch(&self, scout: &Troop, body: &Body, side: i32) -> Option<[Tile; 2]> {
        let (view, sight) = (self.view, self.view.briefing.kit(scout.name).watching_sight());
        let is_fresh =
            |seen| view.turn.since(seen) <= 2 * view.rules.roll_call_interval + view.briefing.worst_lag;
        let is_watching = body
            .groups
            .iter()
            .any(|it| !it.is_rumour() && is_fresh(it.seen) && it.tile().is_within(sight + 3.0, scout.tile));
        let is_on_his_way = scout.ordered.is_some_and(|sent| sent.tile.is_within(sight, body.tile))
            && !scout.is_done(view.briefing.worst_lag);
        if scout.ordered.is_some() && is_watching || is_on_his_way {
            return None;
        }
        let home = view.heading(body.tile, self.officer.troops.centre()?);
        // He cannot get round an enemy who is on the move.
        let is_still = body.groups.iter().all(|group| !group.stance.moving);
        let outside = body.tile.relative(home.turned(side), 0.0, body.half_width() + sight);
        Some([if is_still && side != 0 { view.map.ground().clamp(outside) } else { scout.tile }, body.tile])
    }

    fn way_to_search(&mut self, scout: &Troop, cx: &Context) -> Option<[Tile; 2]> {
        let is_busy = scout.ordered.is_some();
        if is_busy && !scout.is_done(cx.briefing.worst_lag) {
            return None;
        }
        let (map, view) = (&mut self.officer.occupancy, self.view);
        let mut next = |from: Tile| {
            let &(_, place) = places_to_search(map, from, cx.profile.luck, view).first()?;
            map.expect_search(place, view.kit.near_sight(), cx.briefing.grid(), cx.map);
            Some(place)
        };
        let first = next(view.reachable(scout.tile))?;
        Some([first, next(first)?])
    }

    pub(super) fn send(
        &mut self,
        scout: &Troop,
        [first, last]: [Tile; 2],
        order: OrderKind,
        cx: &mut Context,
    ) {
        let (view, from) = (self.view, scout.tile);
        let [first, goal] = [first, last].map(|point| cx.map.nearest_reachable(from, point));
        let out = Berth::new(self.estimate, SKIRTING * self.estimate.reach).route(from, first, view);
        let Some(route) = out.and_then(|out| Some(out.then(&cx.map.areas().rough_route(first, goal)?)))
        else {
            return;
        };
        give(self.officer, scout, route, order, last, cx);
    }
}

/// On `Patrol` he only watches, and in an `Attack` he fights whomever he meets. The route ends as near the `goal` as it can.
fn give(officer: &mut Officer, scout: &Troop, route: Route, order: OrderKind, goal: Tile, cx: &mut Context) {
    let (scouts, tile) = (order == OrderKind::Patrol, route.end());
    let (kind, detail) =
        (if scouts { OrderKind::Move } else { order }, Detail { scouts, ..Detail::default() }.if_any());
    let task = Task {
        route,
        pace: cx.briefing.kit(scout.name).speed,
        depart: cx.turn,
        detail,
        ..Task::stand(kind, tile, None)
    };
    let cause =
        officer.plan.as_ref().and_then(|plan| plan.cause).or(officer.troops.loss).or(officer.appointment);
    let event = cx.record(cause, || Happening::Ordered { to: scout.leader, order, tile });
    cx.send(Address::Unit(scout.leader), Some(event), Message::Task(task));
    if let Some(scout) = officer.scouts.get_mut(scout.name) {
        scout.note_order(order, goal, cx.turn);
    }
}
