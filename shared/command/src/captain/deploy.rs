//! Turns a Captain's plan into a task for each man.

use ares_model::{Bearing, OrderKind, Slot, Tile, Turn, UnitId};
use ares_terrain::{Route, assign, slots};

use crate::{
    EventId, Happening, Mind, Plan,
    context::Context,
    message::{Address, Message},
    officer::{Party, heading},
    soldier::Task,
    tactics::{MARCH_PACE, Member, Routes, timetable},
};

/// The way that a route heads over its first few tiles, and over its last.
fn headings(route: &Route, cx: &Context) -> (Bearing, Bearing) {
    let tiles = route.tiles();
    let span = (tiles.len() - 1).min(5);
    (heading(route.start(), tiles[span], cx), heading(tiles[tiles.len() - 1 - span], route.end(), cx))
}

/// A place for each man at least total distance, where a leader has the first of each.
fn assign_led(men: &[Tile], places: &[Tile], has_leader: bool) -> Vec<usize> {
    let led = usize::from(has_leader);
    (0..led).chain(assign(&men[led..], &places[led..]).into_iter().map(|place| place + led)).collect()
}

fn speed(man: &Member, cx: &Context) -> f32 {
    cx.briefing.profile(man.name).traits.speed
}

impl Mind {
    /// Gives every man of each party his slot on the march and his post at its end.
    pub(super) fn deploy(
        &mut self,
        mut plan: Plan,
        kind: OrderKind,
        watch: Option<Bearing>,
        squad: &[Member],
        cx: &mut Context,
    ) {
        // A squad marches at its slowest man's pace, but leaves behind one who would make it crawl.
        const SLOWEST_SHARE: f32 = 0.3;
        let mut speeds: Vec<f32> =
            squad.iter().filter(|man| man.can_move).map(|man| speed(man, cx)).collect();
        speeds.sort_by(f32::total_cmp);
        let usual = speeds.get(speeds.len().saturating_sub(1) / 2).copied().unwrap_or(0.0);
        let squad_speed = speeds.into_iter().find(|&speed| speed >= SLOWEST_SHARE * usual).unwrap_or(0.0);
        let farthest = squad.iter().map(|man| man.tile.distance(cx.tile())).fold(0.0, f32::max);
        let heard_by_all = cx.turn + if squad.len() > 1 { cx.army().lag_over(farthest) } else { 0 };

        for party @ Party { route, release, delay, .. } in &plan.parties {
            let party = squad.iter().filter(|man| party.has(man.name));
            let (men, left): (Vec<Member>, Vec<Member>) =
                party.partition(|man| man.can_move && cx.map.connects(man.tile, route.start()));
            for man in left {
                self.give(man.name, Task::stand(kind, man.tile, watch), plan.cause, cx);
            }
            let Some(first) = men.first() else { continue };
            let (has_leader, (setting_out, arriving)) = (first.name == cx.me, headings(route, cx));
            let marching = slots(cx.profile.drill.move_formation.as_deref(), men.len());
            let around = |centre: Tile, facing, slot: &Slot| {
                centre.relative(facing, slot.right as f32, slot.ahead as f32)
            };
            let starts: Vec<Tile> =
                marching.iter().map(|slot| around(route.start(), setting_out, slot)).collect();
            let tiles: Vec<Tile> = men.iter().map(|man| man.tile).collect();
            let mut marching: Vec<Slot> =
                assign_led(&tiles, &starts, has_leader).into_iter().map(|slot| marching[slot]).collect();

            let is_on_the_spot = route.tiles().len() <= 3;
            let ends = if is_on_the_spot {
                tiles
            } else {
                marching.iter().map(|slot| around(route.end(), arriving, slot)).collect()
            };
            if is_on_the_spot {
                marching.fill(Slot::default());
            }
            let facing = watch.unwrap_or(arriving);
            let posts = cx.map.places(
                route.end(),
                facing,
                &slots(cx.profile.drill.defend_formation.as_deref(), men.len()),
            );
            let depart = heard_by_all + *delay;
            for ((man, slot), post) in men.iter().zip(marching).zip(assign_led(&ends, &posts, has_leader)) {
                let post = posts[post];
                let route = if is_on_the_spot { Route::at(post) } else { route.clone() };
                let task = Task {
                    route,
                    slot,
                    post,
                    pace: squad_speed * MARCH_PACE,
                    depart,
                    release: *release,
                    ..Task::stand(kind, post, Some(facing))
                };
                self.give(man.name, task, plan.cause, cx);
            }
            let turns = timetable(route, squad_speed, cx.map).last().map_or(0.0, |(_, turns)| turns);
            plan.ends = plan.ends.max(depart + turns as u32);
        }
        plan.ends = plan.ends.max(heard_by_all + cx.briefing.worst_lag(cx.profile.side) + 1);
        self.officer.iter_mut().for_each(|officer| officer.plan = Some(plan.clone()));
    }

    /// Has every man hold the tile that he is on.
    pub(super) fn stand_fast(
        &mut self,
        plan: Plan,
        watch: Option<Bearing>,
        squad: &[Member],
        cx: &mut Context,
    ) {
        for man in squad {
            self.give(
                man.name,
                Task { is_wherever_he_is: true, ..Task::stand(OrderKind::Defend, man.tile, watch) },
                plan.cause,
                cx,
            );
        }
        self.officer.iter_mut().for_each(|officer| officer.plan = Some(plan.clone()));
    }

    fn give(&mut self, to: UnitId, task: Task, cause: Option<EventId>, cx: &mut Context) {
        if to == cx.me {
            return self.soldier.take_task(task, cause, cx);
        }
        let (order, tile) = (task.kind, task.post);
        let event = cx.record(cause, || Happening::Ordered { to, order, tile });
        cx.send(Address::Unit(to), Some(event), Message::Task(task));
        if let Some(man) = self.officer.as_mut().and_then(|officer| officer.troops.get_mut(to)) {
            man.note_order(order, tile, cx.turn);
            man.is_idle = false;
        }
    }

    /// Sends men who have joined since he made his plan after the others.
    pub(super) fn brief_newcomers(&mut self, squad: &[Member], cx: &mut Context) {
        let (Some(officer), Some(own)) = (&mut self.officer, self.soldier.task.clone()) else { return };
        let newcomers: Vec<(UnitId, Tile)> = officer
            .troops
            .living()
            .filter(|man| man.ordered.is_none())
            .map(|man| (man.leader, man.tile))
            .collect();
        let Some(plan) = officer.plan.as_mut().filter(|_| !newcomers.is_empty()) else { return };
        plan.parties
            .iter_mut()
            .take(1)
            .for_each(|party| newcomers.iter().for_each(|&(man, _)| party.add(man)));
        let (cause, facing) = (plan.cause, own.watch.unwrap_or(cx.body.stance.facing));
        let posts = cx.map.places(
            own.post,
            facing,
            &slots(cx.profile.drill.defend_formation.as_deref(), squad.len()),
        );
        for (&(man, tile), &post) in newcomers.iter().zip(posts.iter().rev()) {
            let route = Routes::new(cx.map).through(tile, [post]);
            let task = Task {
                route,
                pace: cx.briefing.profile(man).traits.speed,
                depart: cx.turn,
                ..Task::stand(own.kind, post, own.watch)
            };
            self.give(man, task, cause, cx);
        }
    }

    /// Puts the march back for a man who has fallen behind, unless it has been since he called.
    pub(crate) fn wait_for_straggler(&mut self, turns: u32, called: Turn, cx: &mut Context) {
        const MOST_WAITS: u32 = 12;
        const LONGEST_WAIT: u32 = 80;
        let Some(officer) = &mut self.officer else { return };
        let Some(plan) =
            officer.plan.as_mut().filter(|plan| called >= plan.waited_until && plan.waits < MOST_WAITS)
        else {
            return;
        };
        if self.rank != ares_model::Rank::Captain || plan.course == crate::Course::Retreat {
            return;
        }
        let turns = turns.min(LONGEST_WAIT);
        (plan.ends, plan.waits) = (plan.ends + turns, plan.waits + 1);
        plan.waited_until = cx.turn + turns + cx.army().lag_over(0.0);
        for man in officer.troops.living() {
            cx.send(Address::Unit(man.leader), None, Message::Wait { turns });
        }
        self.soldier.wait(turns);
    }

    /// Now and then, while all is quiet, sends two men on a round in front of the position.
    pub(super) fn send_patrol(&mut self, squad: &[Member], cx: &mut Context) {
        const SMALLEST_SQUAD: usize = 6;
        self.brief_newcomers(squad, cx);
        let (interval, radius) = (cx.doctrine().patrol_interval, (0.6 * cx.traits().sight).min(30.0));
        let Some(officer) = self
            .officer
            .as_mut()
            .filter(|_| interval > 0 && squad.len() >= SMALLEST_SQUAD && cx.briefing.armies.len() > 1)
        else {
            return;
        };
        let Some(plan) = officer
            .plan
            .as_ref()
            .filter(|plan| cx.turn.since(plan.ends.max(officer.peers.patrolled)) >= interval)
        else {
            return;
        };
        let (cause, facing) = (plan.cause, cx.body.stance.facing);
        officer.peers.patrolled = cx.turn;
        let scouts = squad[1..].iter().rev().filter(|man| man.can_move).take(2);
        for (ahead, man) in (0..).zip(scouts.collect::<Vec<_>>()) {
            let round = [-50, 0, 50].map(|degrees| cx.tile().relative(facing.turned(degrees), 0.0, radius));
            let route = Routes::new(cx.map).through(man.tile, round.into_iter().chain([man.tile]));
            let (slot, pace) = (Slot { right: 0, ahead: -ahead }, speed(man, cx) * MARCH_PACE);
            let task = Task {
                route,
                slot,
                pace,
                depart: cx.turn + cx.army().lag_over(0.0),
                ..Task::stand(OrderKind::Patrol, man.tile, Some(facing))
            };
            self.give(man.name, task, cause, cx);
        }
    }
}
