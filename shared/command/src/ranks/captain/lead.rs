//! What a Captain sees to, most pressing first: his engineers' work, a fight, a neighbour's call, and his duty.

use ares_model::{Goal, OrderKind, Rank, Role, Tile};

use super::{breach::BREACH, deploy::Squad, duty::Errand, peers::call_for_help};
use crate::{
    appraisal::{Member, Party, Scale, Situation, Viewpoint, position::shelter},
    belief::Findings,
    ranks::{
        Context,
        choice::Chooser,
        fight::{Fight, Latitude},
        fire_support::FireSupport,
        grunt::Soldier,
        link::Link,
        mind::DUG_IN,
        officer::{Duty, Officer, Plan, Source, pass_on},
    },
    vocabulary::{Address, Course, Finding, Message, Office},
};

/// On his way to defend a place he fights only an enemy who is within this many tiles of being in range.
const NEARLY_IN_RANGE: f32 = 2.0;
/// Men who are dug in this far are better left where they are than dressed into a fresh line.
const WORTH_KEEPING: f32 = 0.3;
/// Men who are saved this share of hits sit out fire that they cannot answer.
const WELL_SHELTERED: f32 = 0.6;
/// One man in so many covers a retreat under fire, for so many bounds.
const MEN_FOR_EACH_REARGUARD: usize = 3;
const REARGUARD_BOUNDS: u32 = 2;

pub(crate) struct Captain<'a> {
    pub officer: &'a mut Officer,
    pub link: &'a mut Link,
    pub serves: Option<Office>,
    pub findings: &'a mut Findings,
    /// He marches and fights with his men.
    pub soldier: &'a mut Soldier,
    /// False for a higher officer who is left alone.
    pub has_squad: bool,
    pub chooser: &'a Chooser<'a>,
    pub view: Viewpoint<'a>,
}

impl Captain<'_> {
    pub fn lead(mut self, cx: &mut Context) {
        let men = self.men(cx);
        self.officer.suspect.take_if(|suspect| cx.turn >= suspect.until);
        self.errand(&men).keep_up(cx);
        self.move_the_squad(&men, cx);
        self.squad(&men).deny_the_bridge(cx);
        FireSupport { officer: self.officer, soldier: Some(self.soldier), view: &self.view }.direct(&men, cx);
        self.light_up_the_enemy(cx);
    }

    fn move_the_squad(&mut self, men: &[Member], cx: &mut Context) {
        let duty = self.officer.duties.current().cloned();
        if duty.as_ref().is_none_or(|duty| duty.is_begun) && self.squad(men).is_breaching(cx) {
            return;
        }
        self.mark_the_lane(men, cx);
        if let Some((duty, standoff)) = duty.as_ref().and_then(|duty| Some((duty, duty.order.standoff?))) {
            return self.squad(men).fight_with_guns(duty, standoff, cx);
        }
        if let Some((situation, latitude)) = self.find_fight(men, duty.as_ref(), cx) {
            self.fight(&situation, latitude, cx);
        } else if let Some(call) = self.officer.peers.call_to_answer(cx.turn) {
            self.errand(men).go_to_help(call, cx);
        } else if let Some(duty) = duty {
            self.errand(men).carry_out(&duty, cx);
        } else {
            self.errand(men).stand_down(cx);
        }
    }

    /// Himself first.
    fn men(&self, cx: &Context) -> Vec<Member> {
        let member =
            |name, tile, is_dug_in| Member { name, tile, men: 1, kit: cx.briefing.kit(name), is_dug_in };
        let mut men = Vec::with_capacity(1 + self.officer.troops.all().len());
        men.push(member(cx.me, cx.tile(), cx.body.stance.dug_in > DUG_IN));
        if self.has_squad {
            men.extend(self.officer.troops.living().map(|man| member(man.leader, man.tile, man.is_dug_in)));
        }
        men
    }

    fn squad<'a>(&'a mut self, men: &'a [Member]) -> Squad<'a> {
        self.errand(men).squad
    }

    fn errand<'a>(&'a mut self, men: &'a [Member]) -> Errand<'a> {
        let Captain { officer, soldier, findings, view, link, .. } = self;
        Errand { squad: Squad { officer, soldier, findings, closes_up: false, men, view }, link }
    }

    /// Tells the army of a lane that his engineers have cleared.
    fn mark_the_lane(&mut self, men: &[Member], cx: &mut Context) {
        let cause = self.officer.plan.as_ref().filter(|plan| plan.name == BREACH).and_then(|plan| plan.cause);
        for feature in self.squad(men).lane() {
            if !self.findings.knows(feature) {
                let finding = Finding { feature, learned: cx.turn, cause };
                self.findings.add(finding);
                self.serves
                    .into_iter()
                    .for_each(|office| cx.send(Address::Holder(office), cause, Message::Found(finding)));
                pass_on(self.officer, finding, Rank::Captain, cx);
            }
        }
    }

    fn find_fight(&self, men: &[Member], duty: Option<&Duty>, cx: &Context) -> Option<(Situation, Latitude)> {
        let mut beliefs =
            self.officer.beliefs(self.findings.all(), self.soldier.target.is_some(), cx.body.stance.dug_in);
        let mut licence = self.licence_to_fight(duty, cx);
        let is_bound = duty.is_some_and(|duty| {
            let kind = duty.order.kind;
            kind == OrderKind::Hold
                || kind.is_fire_order()
                || duty.order.phase.is_some()
                || kind == OrderKind::Defend
                    && duty.source == Source::Outside
                    && self.officer.liaison.is_some()
                || matches!(kind, OrderKind::Move | OrderKind::Retreat) && !duty.is_done
        });
        beliefs.suspect =
            self.officer.suspect.filter(|suspect| !is_bound && !self.can_sit_it_out(suspect.tile, men, cx));
        // Whoever harasses his men, or is in what they are to hold, is his business however far off.
        if let Some(tile) = beliefs.suspect.map(|suspect| suspect.tile).or_else(|| self.intruder(duty?)) {
            let concern =
                Scale::beyond_sight(&self.view.kit).max(tile.distance(cx.tile()) + self.view.kit.range);
            licence = Some((Latitude::Free, concern));
        }
        let (latitude, concern) = licence?;
        let is_seeking = duty.is_some_and(|duty| duty.order.kind == OrderKind::Attack);
        Some((
            Situation { is_seeking, ..Situation::find(&beliefs, men, Scale::squad(concern), &self.view)? },
            latitude,
        ))
    }

    fn can_sit_it_out(&self, shooter: Tile, men: &[Member], cx: &Context) -> bool {
        let sheltered =
            men.iter().map(|man| shelter(cx.map.cover(man.tile, shooter), f32::from(man.is_dug_in), cx.map));
        let is_sallying = self.officer.plan.as_ref().is_some_and(|plan| plan.course == Course::Attack);
        !is_sallying && sheltered.sum::<f32>() >= WELL_SHELTERED * men.len() as f32
    }

    /// An enemy inside an objective that he has been posted in.
    fn intruder(&self, duty: &Duty) -> Option<Tile> {
        let briefing = self.view.briefing;
        if duty.order.kind != OrderKind::Defend || !duty.is_done || !self.view.minds_objectives() {
            return None;
        }
        let places = || duty.order.outposts.iter().chain([&duty.order.tile]);
        let held = || {
            briefing.objectives.iter().filter(|objective| places().any(|&place| objective.contains(place)))
        };
        // One who is still coming on is better awaited.
        let halted = self.officer.groups.there().filter(|group| !group.is_rumour() && !group.stance.moving);
        halted.map(|group| group.tile()).find(|&tile| held().any(|objective| objective.contains(tile)))
    }

    /// What his duty lets him do about an enemy, and how near one must be for that.
    fn licence_to_fight(&self, duty: Option<&Duty>, cx: &Context) -> Option<(Latitude, f32)> {
        let kit = &self.view.kit;
        let (near, far) = (kit.reach(), Scale::beyond_sight(kit));
        // Mortars are wasted in an assault.
        let latitude =
            if kit.is_battery() && self.serves.is_some() { Latitude::HoldGround } else { Latitude::Free };
        let Some(duty) = duty else {
            return (!self.officer.duties.is_biding).then_some((latitude, far));
        };
        match duty.order.kind {
            OrderKind::Hold => None,
            OrderKind::Demolish if !duty.is_done => None,
            kind if kind.is_fire_order() => None,
            _ if self.officer.peers.call_to_answer(cx.turn).is_some() => Some((latitude, far)),
            OrderKind::Defend | OrderKind::Move | OrderKind::Retreat if duty.is_done => {
                Some((Latitude::HoldGround, far))
            }
            OrderKind::Move | OrderKind::Retreat => None,
            _ if cx.turn < duty.order.not_before && !self.officer.troops.are_fighting() => None,
            _ if duty.order.is_assault() && latitude == Latitude::Free => Some((Latitude::Assault, near)),
            OrderKind::Defend
                if duty.order.phase.is_some() || cx.tile().is_within(kit.range, duty.order.tile) =>
            {
                None
            }
            // Troops who play for the score are sent to attack where an attack is worth its price.
            OrderKind::Defend if self.view.goal == Goal::Score && duty.is_loose() => None,
            OrderKind::Defend => Some((latitude, (kit.range + NEARLY_IN_RANGE).min(near))),
            _ if !duty.points_ahead().is_empty() => Some((latitude, near)),
            _ => Some((latitude, far)),
        }
    }

    fn fight(&mut self, situation: &Situation, latitude: Latitude, cx: &mut Context) {
        let was_in_place = latitude == Latitude::HoldGround
            && self.officer.plan.as_ref().is_some_and(|plan| plan.course != Course::Retreat);
        if situation.enemy.kit.shelling > 0.0 {
            self.officer.fear_shells(cx.turn);
        }
        let plan = self.decide(situation, latitude, cx);
        let mut squad = Squad {
            closes_up: situation.is_enemy_coming() || situation.is_fighting,
            ..self.squad(&situation.members)
        };
        let Some(mut plan) = plan else { return squad.brief_newcomers(cx) };
        let watch = Some(squad.view.heading(plan.goal, situation.foe.tile));
        match plan.course {
            Course::Attack if squad.breach(situation.foe.tile, None, plan.cause, cx) => return,
            Course::Attack => squad.deploy(plan, OrderKind::Attack, None, cx),
            Course::Retreat => {
                plan.parties = withdrawal(&squad, plan.goal, situation, cx);
                squad.deploy(plan, OrderKind::Retreat, watch, cx);
            }
            _ if plan.parties.iter().any(|party| party.role == Role::Support) => {
                squad.deploy(plan, OrderKind::Support, watch, cx)
            }
            _ if situation.is_fighting || was_in_place && cx.body.stance.dug_in > WORTH_KEEPING => {
                squad.stand_fast(plan, OrderKind::Defend, watch, cx);
            }
            _ => squad.deploy(plan, OrderKind::Defend, watch, cx),
        }
        squad.screen(situation, cx);
    }

    /// A plan that his men have yet to hear of, if he makes one.
    fn decide(&mut self, situation: &Situation, latitude: Latitude, cx: &mut Context) -> Option<Plan> {
        let retreats = self.soldier.retreats;
        let mut fight = Fight { officer: self.officer, situation, latitude, retreats, view: &self.view };
        let weighing = fight.weigh(self.chooser, cx)?;
        if self.has_squad && weighing.best_chance() < self.view.doctrine.call_below {
            call_for_help(fight.officer, situation, cx);
        }
        fight.adopt(weighing, cx)
    }
}

/// Under fire, those with the longest weapons stay a while to cover the others.
fn withdrawal(squad: &Squad, goal: Tile, situation: &Situation, cx: &Context) -> Vec<Party> {
    let danger = squad.danger(OrderKind::Retreat, squad.view);
    let all = squad.march(situation.centre, &[goal], &danger, cx);
    let count = if situation.is_fighting && all.next_stage().is_none() {
        squad.men.len() / MEN_FOR_EACH_REARGUARD
    } else {
        0
    };
    if count == 0 {
        return vec![all];
    }
    // The Captain stays first, and so goes with the others.
    let mut men = squad.men.to_vec();
    men[1..].sort_by(|a, b| a.kit.range.total_cmp(&b.kit.range));
    let (first, last) = men.split_at(men.len() - count);
    let mut rearguard = Party::of(last, all.route.clone());
    rearguard.delay = REARGUARD_BOUNDS.saturating_mul(squad.view.doctrine.bound);
    vec![Party::of(first, all.route), rearguard]
}
