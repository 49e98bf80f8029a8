//! Turns a Captain's plan into a task for each man.

use ares_model::{Bearing, OrderKind, Slot, Tile, UnitId};
use ares_terrain::{Route, assign, slots};

use crate::{
    appraisal::{MARCH_PACE, Member, Party, Routes, Viewpoint, marching_time},
    ranks::{
        Context,
        grunt::Soldier,
        officer::{Officer, Plan},
    },
    vocabulary::{Address, Course, EventId, Happening, Letter, Message, Task, Troop},
};

/// A squad marches at its slowest man's pace, but leaves behind one with less than this share of the median speed.
const SLOWEST_SHARE: f32 = 0.3;
/// A route's first and last so many tiles give the way that a party faces as it sets out and arrives.
const HEADING_TILES: usize = 5;
/// A route of no more tiles than this is no march, and each man goes straight to his post.
const ON_THE_SPOT: usize = 3;
/// The next stage of a long march is given out at least so many tiles before it is needed.
const LEAST_LEAD: usize = 24;
/// One march, or one stage of a long one, is put back for stragglers at most so many times.
const MOST_WAITS: u32 = 12;
/// A patrol is at most one man in so many of the squad.
const MEN_FOR_EACH_SCOUT: usize = 3;
/// It goes this share of their sight out, but at most so many tiles, and sweeps over these bearings from ahead.
const PATROL_REACH: f32 = 0.6;
const FURTHEST_PATROL: f32 = 30.0;
const PATROL_SWEEP: [i32; 3] = [-50, 0, 50];

/// A Captain and his men, as he hands out their tasks.
pub(super) struct Squad<'a> {
    pub officer: &'a mut Officer,
    pub soldier: &'a mut Soldier,
    /// Himself first.
    pub men: &'a [Member],
    pub view: &'a Viewpoint<'a>,
}

/// A place for each man at least total distance (the Hungarian method), where a leader has the first of each.
fn assign_led(men: &[Tile], places: &[Tile], has_leader: bool) -> Vec<usize> {
    let led = usize::from(has_leader);
    (0..led).chain(assign(&men[led..], &places[led..]).into_iter().map(|place| place + led)).collect()
}

fn marching_speed(speeds: impl Iterator<Item = f32>) -> f32 {
    let mut speeds: Vec<f32> = speeds.filter(|&speed| speed > 0.0).collect();
    speeds.sort_by(f32::total_cmp);
    let median = speeds.get(speeds.len().saturating_sub(1) / 2).copied().unwrap_or(0.0);
    speeds.into_iter().find(|&speed| speed >= SLOWEST_SHARE * median).unwrap_or(0.0)
}

impl Squad<'_> {
    /// Gives every man of each party his slot on the march and his post at its end.
    pub fn deploy(&mut self, mut plan: Plan, kind: OrderKind, watch: Option<Bearing>, cx: &mut Context) {
        let speed = marching_speed(self.men.iter().map(|man| man.kit.speed));
        let farthest = self.men.iter().map(|man| man.tile.distance(cx.tile())).fold(0.0, f32::max);
        let heard_by_all = cx.turn + if self.men.len() > 1 { cx.lag_over(farthest) } else { 0 };
        for party in &mut plan.parties {
            let members = self.men.iter().filter(|man| party.has(man.name));
            let (men, left): (Vec<Member>, Vec<Member>) =
                members.partition(|man| man.can_move() && cx.map.connects(man.tile, party.route.start()));
            for man in left {
                self.give(man.name, Task::stand(kind, man.tile, watch), plan.cause, cx);
            }
            if men.is_empty() {
                party.halt();
                continue;
            }
            let depart = heard_by_all + party.delay;
            party.set_out(depart, speed * MARCH_PACE);
            for (man, task) in men.iter().zip(self.form_up(&men, party, kind, watch, cx)) {
                self.give(man.name, Task { pace: speed * MARCH_PACE, depart, ..task }, plan.cause, cx);
            }
            plan.ends = plan.ends.max(depart + marching_time(&party.route, speed, cx.map));
        }
        plan.ends = plan.ends.max(heard_by_all + cx.lag_over(farthest) + 1);
        self.officer.plan = Some(plan);
    }

    /// Each man's task, but for its timetable.
    fn form_up(
        &self,
        men: &[Member],
        party: &Party,
        kind: OrderKind,
        watch: Option<Bearing>,
        cx: &Context,
    ) -> Vec<Task> {
        let (route, drill, has_leader) = (&party.route, &cx.profile.drill, men[0].name == cx.me);
        let (setting_out, arriving) = self.headings(party);
        let is_on_the_spot = route.tiles().len() <= ON_THE_SPOT && party.next_stage().is_none();
        let mut tiles: Vec<Tile> = men.iter().map(|man| man.tile).collect();
        let mut marching = vec![Slot::default(); men.len()];
        if !is_on_the_spot {
            let around = |centre: Tile, facing, slot: &Slot| {
                centre.relative(facing, slot.right as f32, slot.ahead as f32)
            };
            let formation = slots(drill.move_formation.as_deref(), men.len());
            let starts: Vec<Tile> =
                formation.iter().map(|slot| around(route.start(), setting_out, slot)).collect();
            marching =
                assign_led(&tiles, &starts, has_leader).into_iter().map(|slot| formation[slot]).collect();
            tiles = marching.iter().map(|slot| around(party.goal(), arriving, slot)).collect();
        }
        let facing = watch.unwrap_or(arriving);
        let posts = cx.map.places(party.goal(), facing, &slots(drill.defend_formation.as_deref(), men.len()));
        let task = |(slot, post): (Slot, usize)| {
            let standing =
                Task { slot, release: party.release, ..Task::stand(kind, posts[post], Some(facing)) };
            if is_on_the_spot {
                standing
            } else {
                Task { route: route.clone(), next_stage: party.next_stage(), ..standing }
            }
        };
        marching.into_iter().zip(assign_led(&tiles, &posts, has_leader)).map(task).collect()
    }

    /// The way that a party heads as it starts, and as it arrives.
    fn headings(&self, party: &Party) -> (Bearing, Bearing) {
        let (tiles, goal) = (party.route.tiles(), party.goal());
        let span = (tiles.len() - 1).min(HEADING_TILES);
        let approach = party.outline().rfind(|&tile| tile != goal).unwrap_or(tiles[tiles.len() - 1 - span]);
        (self.view.heading(tiles[0], tiles[span]), self.view.heading(approach, goal))
    }

    /// All his men as one party, on their way past these points.
    pub fn march(&self, from: Tile, points: &[Tile], cx: &Context) -> Party {
        self.send(Party::of(self.men, Route::at(from)), points, cx)
    }

    pub fn send(&self, party: Party, points: &[Tile], cx: &Context) -> Party {
        party.marching(points, self.lead(cx).saturating_add(LEAST_LEAD), cx.map)
    }

    /// The tiles that they may walk from one of his thoughts to when a stage that he gives out at the next reaches them.
    fn lead(&self, cx: &Context) -> usize {
        let turns = cx.briefing.worst_lag as f32 + self.view.doctrine.captain_interval as f32;
        LEAST_LEAD.saturating_add((turns * self.view.kit.speed * cx.rules.road_speed.max(1.0)) as usize)
    }

    /// Tells each party that is near the end of a stage of its march how the way goes on.
    pub fn lead_on(&mut self, cx: &mut Context) {
        if !self.officer.plan.as_ref().is_some_and(Plan::has_stages_to_come) {
            return;
        }
        let (lead, men) = (self.lead(cx), self.men);
        let Some(plan) = &mut self.officer.plan else { return };
        for party in &mut plan.parties {
            let before = party.route.tiles().len();
            let own = self.soldier.task.as_ref().filter(|task| {
                party.has(cx.me) && task.next_stage == party.next_stage() && cx.traits().speed >= task.pace
            });
            let reached = own.and_then(|task| Some((task.progress.aim? - task.slot.ahead) as usize));
            let Some(stage) = party.go_on(cx.turn, reached, lead, cx.map) else { continue };
            let (new_part, _) = stage.route.from_corner_before(before - 1 - stage.passed as usize);
            plan.ends = plan.ends + marching_time(&new_part, self.view.kit.speed, cx.map);
            plan.waits = 0;
            for man in men.iter().map(|man| man.name).filter(|&man| party.has(man)) {
                if man == cx.me {
                    self.soldier.go_on(&stage, cx.map);
                } else {
                    cx.send(Address::Unit(man), None, Message::Onward(stage.clone()));
                }
            }
        }
    }

    /// Has every man hold the tile that he is on.
    pub fn stand_fast(&mut self, plan: Plan, watch: Option<Bearing>, cx: &mut Context) {
        for man in self.men {
            let task = Task { is_wherever_he_is: true, ..Task::stand(OrderKind::Defend, man.tile, watch) };
            self.give(man.name, task, plan.cause, cx);
        }
        self.officer.plan = Some(plan);
    }

    fn give(&mut self, to: UnitId, task: Task, cause: Option<EventId>, cx: &mut Context) {
        if to == cx.me {
            return self.soldier.take_task(task, cause, cx);
        }
        let (order, tile) = (task.kind, task.post);
        let event = cx.record(cause, || Happening::Ordered { to, order, tile });
        cx.send(Address::Unit(to), Some(event), Message::Task(task));
        if let Some(man) = self.officer.troops.get_mut(to) {
            man.note_order(order, tile, cx.turn);
            man.is_idle = false;
        }
    }

    /// Sends men who have joined since he made his plan after the others.
    pub fn brief_newcomers(&mut self, cx: &mut Context) {
        let newcomers: Vec<Troop> =
            self.officer.troops.living().filter(|man| man.ordered.is_none()).copied().collect();
        let (Some(plan), Some(own)) = (&mut self.officer.plan, &self.soldier.task) else { return };
        if newcomers.is_empty() {
            return;
        }
        if let Some(party) = plan.parties.first_mut() {
            newcomers.iter().for_each(|man| party.add(man.leader));
        }
        let (cause, kind, watch) = (plan.cause, own.kind, own.watch);
        let formation = slots(cx.profile.drill.defend_formation.as_deref(), self.men.len());
        let posts = cx.map.places(own.post, watch.unwrap_or(cx.body.stance.facing), &formation);
        for (man, &post) in newcomers.iter().zip(posts.iter().rev()) {
            let route = Routes::new(cx.map).through(man.tile, [post]);
            let pace = cx.briefing.kit(man.leader).speed;
            self.give(
                man.leader,
                Task { route, pace, depart: cx.turn, ..Task::stand(kind, post, watch) },
                cause,
                cx,
            );
        }
    }

    /// Now and then, while all is quiet, sends his most junior men on a round in front of the position.
    pub fn send_patrol(&mut self, cx: &mut Context) {
        self.brief_newcomers(cx);
        let (interval, scouts) = (self.view.doctrine.patrol_interval, self.view.doctrine.patrol_men as usize);
        let Some(plan) = &self.officer.plan else { return };
        let is_due = interval > 0 && cx.turn.since(plan.ends.max(self.officer.peers.patrolled)) >= interval;
        if !is_due || self.men.len() < MEN_FOR_EACH_SCOUT * scouts || !cx.briefing.has_enemy {
            return;
        }
        let (cause, facing) = (plan.cause, cx.body.stance.facing);
        self.officer.peers.patrolled = cx.turn;
        let radius = (PATROL_REACH * self.view.kit.sight).min(FURTHEST_PATROL);
        let round = PATROL_SWEEP.map(|degrees| cx.tile().relative(facing.turned(degrees), 0.0, radius));
        for (behind, man) in (0..).zip(self.men[1..].iter().rev().filter(|man| man.can_move()).take(scouts)) {
            let task = Task {
                route: Routes::new(cx.map).through(man.tile, round.into_iter().chain([man.tile])),
                slot: Slot { right: 0, ahead: -behind },
                pace: man.kit.speed * MARCH_PACE,
                depart: cx.turn + cx.lag_over(0.0),
                ..Task::stand(OrderKind::Patrol, man.tile, Some(facing))
            };
            self.give(man.name, task, cause, cx);
        }
    }
}

/// Puts the march back for a man who has fallen behind, unless it has been since he called, or he is too slow to wait for.
pub(crate) fn wait_for_straggler(
    officer: &mut Officer,
    soldier: &mut Soldier,
    turns: u32,
    call: &Letter,
    cx: &mut Context,
) {
    let Some(plan) = &mut officer.plan else { return };
    if call.sent < plan.waited_until || plan.waits >= MOST_WAITS || plan.course == Course::Retreat {
        return;
    }
    let speed = |man: UnitId| cx.briefing.kit(man).speed;
    if speed(call.from)
        < marching_speed(officer.troops.living().map(|man| man.leader).chain([cx.me]).map(speed))
    {
        return;
    }
    let turns = turns.min(cx.doctrine().longest_wait);
    plan.parties.iter_mut().for_each(|party| party.wait(turns));
    plan.ends = plan.ends + turns;
    plan.waits += 1;
    plan.waited_until = cx.turn + turns + cx.lag_over(0.0);
    for man in officer.troops.living() {
        cx.send(Address::Unit(man.leader), None, Message::Wait { turns });
    }
    soldier.wait(turns);
}
