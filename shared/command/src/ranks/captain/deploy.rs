//! Turns a Captain's plan into a task for each man.

use ares_model::{Bearing, OrderKind, Role, Tile, UnitId};
use ares_terrain::{Route, slots};

use super::form::{Dress, Forming};
use crate::{
    appraisal::{Danger, MARCH_PACE, Member, Mined, Party, Routes, Viewpoint, marching_time},
    belief::Findings,
    ranks::{
        Context,
        grunt::Soldier,
        officer::{Officer, Plan},
    },
    vocabulary::{
        Address, Course, Detail, EventId, FLAT_OUT, Happening, Letter, Message, OperationPhase, Task, Troop,
    },
};

/// A squad marches at its slowest man's pace, but leaves behind one with less than this share of the median speed.
const SLOWEST_SHARE: f32 = 0.3;
/// The next stage of a long march is given out at least so many tiles before it is needed.
const LEAST_LEAD: usize = 24;
/// Tiles between men in single file.
const FILE_SPACING: f32 = 1.5;
/// One march, or one stage of a long one, is put back for stragglers at most so many times.
const MOST_WAITS: u32 = 12;

/// A Captain and his men, as he hands out their tasks.
pub(super) struct Squad<'a> {
    pub officer: &'a mut Officer,
    pub soldier: &'a mut Soldier,
    pub findings: &'a Findings,
    /// Whether rifles are a nearer danger than shells.
    pub closes_up: bool,
    /// Himself first.
    pub men: &'a [Member],
    pub view: &'a Viewpoint<'a>,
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
        let (mut parties, mined) = (std::mem::take(&mut plan.parties), Mined::new(self.findings.all()));
        let is_dispersed =
            self.officer.fears_shells(cx.turn) && !self.closes_up && self.view.doctrine.dispersal > 1.0;
        for party in &mut parties {
            let duty = self.officer.duties.current().filter(|_| kind.is_fire_order());
            let mark = plan
                .foe
                .map(|foe| foe.tile)
                .or(duty.map(|duty| duty.order.tile))
                .filter(|_| party.role == Role::Support);
            let kind = if mark.is_some() && !kind.is_fire_order() { OrderKind::Support } else { kind };
            // Men who only keep an enemy busy fire at those whom they see.
            let fire_on = mark.filter(|_| kind != OrderKind::Smoke && plan.course != Course::Hold);
            let detail = self.detail(fire_on, &plan);
            let members = self.men.iter().filter(|man| party.has(man.name));
            // A vehicle may stand where no man can, and finds its own way.
            let drives = |man: &Member| cx.briefing.profile(man.name).outfit.drive.is_vehicle();
            let (men, left): (Vec<Member>, Vec<Member>) = members.partition(|man| {
                man.can_move() && (drives(man) || cx.map.connects(man.tile, party.route.start()))
            });
            let speed = if men.iter().all(drives) {
                marching_speed(men.iter().map(|man| man.kit.speed))
            } else {
                speed
            };
            for man in left {
                self.give(man.name, Task { detail, ..Task::stand(kind, man.tile, watch) }, plan.cause, cx);
            }
            if men.is_empty() {
                party.halt();
                continue;
            }
            let depart = heard_by_all + party.delay;
            party.set_out(depart, speed * MARCH_PACE);
            let dress = match mined.lies_beside(&party.route) {
                true => Dress::File,
                false if is_dispersed => Dress::Dispersed,
                false => Dress::Formation,
            };
            let can_keep_back = self.officer.can_keep_back();
            let formation = self.officer.duties.current().and_then(|duty| duty.order.formation());
            let forming = Forming {
                party,
                men: &men,
                kind,
                watch,
                mark,
                dress,
                formation,
                can_keep_back,
                view: self.view,
            };
            let (mut tasks, pace) = (forming.tasks(cx), speed * MARCH_PACE);
            let interval = if dress == Dress::File { (FILE_SPACING / pace) as u32 } else { 0 };
            if dress == Dress::File {
                tasks.sort_by_key(|(man, _)| {
                    (man.name == cx.me, man.tile.distance_squared(party.route.start()))
                });
            }
            // In an army's attack each man finds his own place to fire from, and a timetable would only hold him under fire.
            let is_all_out = kind == OrderKind::Attack
                && self.officer.duties.current().is_some_and(|duty| duty.order.phase.is_some());
            let pace = if is_all_out && party.next_stage().is_none() { FLAT_OUT } else { pace };
            let mut depart = depart;
            for (man, task) in tasks {
                self.give(man.name, Task { pace, depart, detail, ..task }, plan.cause, cx);
                depart = depart + interval;
            }
            plan.ends = plan.ends.max(depart + marching_time(&party.route, speed, cx.map));
        }
        plan.parties = parties;
        plan.ends = plan.ends.max(heard_by_all + cx.lag_over(farthest) + 1);
        self.officer.plan = Some(plan);
    }

    /// What his duty adds to a man's task.
    fn detail(&self, fire_on: Option<Tile>, plan: &Plan) -> Option<Detail> {
        let lies_low =
            matches!(plan.course, Course::March | Course::Hold) && !self.officer.troops.are_fighting();
        let fire_within =
            self.officer.duties.current().and_then(|duty| duty.order.fire_within).filter(|_| lies_low);
        Detail {
            fire_on,
            fire_within,
            is_massed: self.officer.duties.current().is_some_and(|duty| {
                duty.order.is_assault() || duty.order.phase == Some(OperationPhase::Defence)
            }),
            ..Detail::default()
        }
        .if_any()
    }

    /// All his men as one party, on their way past these points and round the `danger`.
    pub fn march(&self, from: Tile, points: &[Tile], danger: &Danger, cx: &Context) -> Party {
        let mut party = self.send(Party::of(self.men, Route::at(from)), points, cx);
        if danger.lies_on(&party.route) {
            party = Party::of(self.men, danger.route(from, points));
            party.cut_short();
        }
        party
    }

    /// Men who go to seek a fight mind only mines.
    pub fn danger<'b>(&self, kind: OrderKind, view: &Viewpoint<'b>) -> Danger<'b> {
        let mined = Mined::new(self.findings.all());
        match kind {
            OrderKind::Attack | OrderKind::Patrol => Danger::of_mines(mined, view.map),
            _ => Danger::new(mined, self.men.len(), &self.officer.groups, &self.officer.census, view),
        }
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
    pub fn stand_fast(&mut self, plan: Plan, kind: OrderKind, watch: Option<Bearing>, cx: &mut Context) {
        for man in self.men {
            let task = Task {
                is_wherever_he_is: true,
                detail: self.detail(None, &plan),
                ..Task::stand(kind, man.tile, watch)
            };
            self.give(man.name, task, plan.cause, cx);
        }
        self.officer.plan = Some(plan);
    }

    pub fn give(&mut self, to: UnitId, task: Task, cause: Option<EventId>, cx: &mut Context) {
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
    // An army that waited for each of its stragglers would choke its bridges, and go in piecemeal.
    if officer.duties.current().is_some_and(|duty| duty.order.phase.is_some()) {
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
