//! How a Captain or a Colonel decides a fight. The method is the same; one moves men, and the other squads.
//!
//! [`Fight::weigh`] gives the steps. His options are each tactic that fits the ground, holding where he stands, and
//! retreat, or pinning the enemy down where he cannot leave his neighbours. Each has a *forecast* chance of winning, which his personality turns into a *utility*. He takes the best,
//! but with *hysteresis*: the plan that he has stands until another is clearly better, so that he does not dither.

use std::sync::Arc;

use ares_model::{Role, Tactic};
use smol_str::SmolStr;

use super::{
    Context,
    choice::{Chooser, Verdict},
    officer::{Officer, Plan},
};
use crate::{
    appraisal::{
        Member, Odds, Party, Routes, Situation, Viewpoint, fit, forecast, rallying_point, to_firing_place,
        utility, variants,
    },
    vocabulary::{Choice, Course, EventId, Grounds, Matter, Method, Prospect, Troop},
};

/// The odds have shifted when a side's strength has changed by more than one part in so many.
const NOTABLE_SHIFT: u32 = 4;
/// The enemy has left the place that a plan was made for when he is this many times a foe's width from it.
const LEFT_THE_PLACE: f32 = 1.8;
/// One who holds thinks it over after so many of a Captain's intervals, even if nothing has changed.
const HOLDING_INTERVALS: u32 = 3;
/// He has time to count an enemy who is this many tiles out of range of his nearest men.
const SAFE_MARGIN: f32 = 2.0;
/// His `stickiness` is a share of the best utility, or of this if that is more.
const LEAST_STAKE: f32 = 0.5;

/// A squad in a massed attack has no room if less than this share of it is firing, so many turns after it went in.
const CROWDED_OUT: f32 = 0.5;
const GOING_IN: u32 = 60;

/// What his order leaves open to him.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Latitude {
    Free,
    /// He may hold or retreat, but not attack.
    HoldGround,
    /// He may choose how to attack, but not whether.
    Assault,
}

/// An option, as it would be ordered.
struct Candidate {
    name: SmolStr,
    course: Course,
    parties: Vec<Party>,
}

pub(super) struct Fight<'a> {
    pub officer: &'a mut Officer,
    pub situation: &'a Situation,
    pub latitude: Latitude,
    /// Those that he has made so far.
    pub retreats: u32,
    pub view: &'a Viewpoint<'a>,
}

/// His options with their scores, and his choice among them.
pub(super) struct Weighing {
    candidates: Vec<Candidate>,
    options: Vec<Choice>,
    chosen: usize,
    /// Whether that is the plan that he had.
    kept: bool,
}

impl Weighing {
    pub fn best_chance(&self) -> f32 {
        self.options.iter().filter_map(|option| option.win_chance).fold(0.0, f32::max)
    }
}

impl Fight<'_> {
    /// None if nothing has happened that could change his mind. [`Fight::adopt`] comes next.
    pub fn weigh(&mut self, chooser: &Chooser, cx: &mut Context) -> Option<Weighing> {
        if !self.assess() {
            return None;
        }
        let candidates = self.list_options();
        let options: Vec<Choice> = candidates.iter().map(|candidate| self.score(candidate)).collect();
        let present = candidates.iter().position(|candidate| self.is_present_plan(candidate));
        let chosen = chooser.choose(Matter::Fight, &options, self.favourite(&options, present), cx);
        Some(Weighing { candidates, options, chosen, kept: present == Some(chosen) })
    }

    /// The plan that he has for a fight.
    fn plan(&self) -> Option<&Plan> {
        self.officer.plan.as_ref().filter(|plan| plan.foe.is_some())
    }

    /// Says whether it is time to decide.
    fn assess(&mut self) -> bool {
        if let Some(plan) = self.plan() {
            return self.is_stale(plan);
        }
        // A plan made on the first man seen would be made for the wrong fight, so he counts while there is time.
        let Situation { is_counting, is_fighting, foe, enemy, scale, centre, .. } = *self.situation;
        let is_in_danger =
            is_fighting || foe.tile.is_within(enemy.kit.range + scale.spread + SAFE_MARGIN, centre);
        if is_counting && !is_in_danger {
            self.officer.notice_enemy();
            return false;
        }
        true
    }

    fn is_stale(&self, plan: &Plan) -> bool {
        let Some(then) = plan.foe else { return true };
        let (situation, turn, doctrine) = (self.situation, self.view.turn, self.view.doctrine);
        let has_moved = !then.tile.is_within(situation.scale.foe, situation.foe.tile);
        match plan.course {
            Course::Retreat if situation.is_fighting => turn >= plan.ends,
            Course::Retreat => turn >= plan.rested(doctrine),
            _ if self.has_shifted(&then) || self.is_crowded_out() => true,
            Course::Hold => {
                has_moved || turn.since(then.weighed) >= HOLDING_INTERVALS * doctrine.captain_interval
            }
            _ => self.has_left(plan) || !situation.is_fighting && (has_moved || turn >= plan.ends),
        }
    }

    fn has_shifted(&self, then: &Odds) -> bool {
        let now = self.situation.odds(self.view.turn);
        let has_changed = |then: u32, now: u32| then.abs_diff(now) > then.max(now) / NOTABLE_SHIFT;
        has_changed(then.friends, now.friends) || has_changed(then.enemies, now.enemies)
    }

    /// Whether the enemy is so far from where a plan has him that it is no use, even to men who are firing.
    fn has_left(&self, plan: &Plan) -> bool {
        !plan.goal.is_within(LEFT_THE_PLACE * self.situation.scale.foe, self.situation.foe.tile)
    }

    fn list_options(&self) -> Vec<Candidate> {
        let (situation, mut routes) =
            (self.situation, Routes::avoiding(&self.situation.mined, self.view.map));
        let mut candidates = Vec::from_iter(self.pressing_on(&mut routes).filter(|_| !self.is_crowded_out()));
        if candidates.is_empty() && self.latitude != Latitude::HoldGround {
            candidates = self.prescribed(&mut routes);
        }
        if candidates.is_empty() {
            if self.latitude != Latitude::HoldGround {
                candidates = match self.latitude {
                    Latitude::Assault if self.is_crowded_out() => self.ways_round(&mut routes),
                    Latitude::Assault => Vec::new(),
                    _ => self.planned_attacks(&mut routes),
                };
                if candidates.is_empty() {
                    candidates = self.attacks(&[Arc::new(Tactic::straight())], &mut routes);
                }
            }
            let parties = vec![Party::of(&situation.members, routes.through(situation.centre, []))];
            if self.latitude != Latitude::Assault || candidates.is_empty() {
                candidates.push(Candidate { name: "hold".into(), course: Course::Hold, parties });
            }
        }
        if self.threshold() == 0.0 && situation.beside > 0.0 && self.latitude == Latitude::Free {
            candidates.extend(self.pinning(&mut routes));
        }
        if self.threshold() > 0.0
            && situation.own.kit.speed > 0.0
            && rallying_point(situation, self.view).is_some()
        {
            candidates.push(Candidate {
                name: "retreat".into(),
                course: Course::Retreat,
                parties: Vec::new(),
            });
        }
        candidates
    }

    fn ordered_tactic(&self) -> Option<&str> {
        self.officer.duties.current()?.order.tactic()
    }

    /// The attack that his order names, if it fits.
    fn prescribed(&self, routes: &mut Routes) -> Vec<Candidate> {
        let tactic =
            self.view.tactics.iter().find(|tactic| Some(tactic.id.as_str()) == self.ordered_tactic());
        tactic.map_or_else(Vec::new, |tactic| self.attacks(std::slice::from_ref(tactic), routes))
    }

    /// Whether others have taken up the front of a massed attack, so that his men stand behind them with nobody to fire at.
    fn is_crowded_out(&self) -> bool {
        let Some(plan) = self.plan().filter(|_| self.latitude == Latitude::Assault) else { return false };
        let (situation, turn, troops) = (self.situation, self.view.turn, &self.officer.troops);
        let is_going_round = plan.parties.iter().any(|party| party.release > 0) && turn < plan.ends;
        let firing = troops.living().filter(|man| man.is_fighting).count();
        let is_in_front = |friend: &Troop| {
            friend.is_fighting
                && friend.tile.distance_squared(situation.foe.tile)
                    < situation.centre.distance_squared(situation.foe.tile)
        };
        !is_going_round
            && plan.foe.is_some_and(|then| turn.since(then.weighed) >= GOING_IN)
            && (firing as f32) < CROWDED_OUT * situation.own.men
            && self.officer.neighbours.iter().any(is_in_front)
    }

    /// Those of his tactics that take most of his men to a flank, and not into the arms of other squads.
    fn ways_round(&self, routes: &mut Routes) -> Vec<Candidate> {
        let mut attacks = self.attacks(self.view.tactics, routes);
        attacks.retain(|attack| {
            let mut going_round = attack.parties.iter().filter(|party| party.release > 0);
            2 * going_round.clone().map(Party::size).sum::<usize>() > self.situation.members.len()
                && going_round.all(|party| self.is_clear_of_others(party))
        });
        attacks.iter_mut().flat_map(|attack| &mut attack.parties).for_each(|party| party.delay = 0);
        attacks
    }

    /// Whether a party's way round ends no nearer to any other squad than to the one that it is aimed at.
    fn is_clear_of_others(&self, party: &Party) -> bool {
        let Situation { foe, threats, scale, .. } = self.situation;
        let Some(turning) = party.route.tiles().get(party.release as usize) else { return true };
        let mut others = threats.iter().filter(|squad| !squad.is_within(scale.foe / 2.0, foe.tile));
        others.all(|squad| squad.distance(*turning) + scale.spread > foe.tile.distance(*turning))
    }

    /// They go no nearer than they must to keep the enemy under fire.
    fn pinning(&self, routes: &mut Routes) -> Option<Candidate> {
        let Situation { members, centre, foe, own, .. } = self.situation;
        let way = routes.through(*centre, [foe.tile]);
        let route = to_firing_place(&way, foe.tile, own.kit.supporting_range(), false, self.view.map)?;
        Some(Candidate {
            name: "pin".into(),
            course: Course::Hold,
            parties: vec![Party::of(members, route).supporting()],
        })
    }

    /// Parties that are locked in a fight cannot be dealt out again. They can only go on from where they stand.
    fn pressing_on(&self, routes: &mut Routes) -> Option<Candidate> {
        let (plan, situation) = (self.officer.plan.as_ref()?, self.situation);
        if plan.course != Course::Attack || !situation.is_fighting || self.has_left(plan) {
            return None;
        }
        let where_it_stands = |party: &Party| {
            let members: Vec<Member> =
                situation.members.iter().filter(|member| party.has(member.name)).copied().collect();
            let middle = Member::middle(&members)?;
            Some(match party.role {
                Role::Support => Party::of(&members, routes.through(middle, [party.goal()])).supporting(),
                _ => Party::of(&members, routes.through(middle, [situation.foe.tile])),
            })
        };
        let parties: Vec<Party> = plan.parties.iter().filter_map(where_it_stands).collect();
        (!parties.is_empty()).then(|| Candidate { name: plan.name.clone(), course: Course::Attack, parties })
    }

    /// While nobody is firing he may take time to try his tactics other ways, and then every attack starts that much later.
    fn planned_attacks(&self, routes: &mut Routes) -> Vec<Candidate> {
        let mut attacks = self.attacks(self.view.tactics, routes);
        if self.view.doctrine.planning_time > 0 && !self.situation.is_fighting {
            let ideas = variants(self.view.tactics);
            let (tries, turns) = self.view.further_tries(ideas.len());
            attacks.extend(self.attacks(&ideas[..tries], routes));
            attacks
                .iter_mut()
                .flat_map(|attack| &mut attack.parties)
                .for_each(|party| party.delay = party.delay.saturating_add(turns));
        }
        attacks
    }

    fn attacks(&self, tactics: &[Arc<Tactic>], routes: &mut Routes) -> Vec<Candidate> {
        let attack = |tactic: &Arc<Tactic>| {
            let parties = fit(tactic, self.situation, self.view.doctrine, routes, self.view.map).ok()?;
            Some(Candidate { name: tactic.id.clone(), course: Course::Attack, parties })
        };
        tactics.iter().filter_map(attack).collect()
    }

    /// The utility of a retreat, which any other option must beat.
    fn threshold(&self) -> f32 {
        if self.latitude == Latitude::Assault {
            return 0.0;
        }
        utility::of_retreat(self.retreats, self.situation, self.view)
    }

    fn score(&self, Candidate { name, course, parties }: &Candidate) -> Choice {
        let (situation, view) = (self.situation, self.view);
        if *course == Course::Retreat {
            return Choice::new(name.clone(), self.threshold());
        }
        if *course == Course::Hold && parties.iter().any(|party| party.role == Role::Support) {
            return Choice::new(name.clone(), utility::OF_PINNING);
        }
        let forecast = forecast(parties, *course, situation, self.threshold(), view.doctrine, view.map);
        let appeal = if *course == Course::Hold && self.latitude == Latitude::Free {
            let awaits_help = self.officer.peers.awaits_help(view.turn);
            utility::appeal_of_waiting(self.officer.waited(view.turn), awaits_help, situation, view)
        } else {
            utility::appeal_of_marching(forecast.turns, view)
        };
        let score = utility::felt_chance(forecast.win_chance, view) * appeal;
        Choice { win_chance: Some(forecast.win_chance), ..Choice::new(name.clone(), score) }
    }

    /// A second retreat is a new plan.
    fn is_present_plan(&self, candidate: &Candidate) -> bool {
        candidate.course != Course::Retreat
            && self.plan().is_some_and(|plan| plan.course == candidate.course && plan.name == candidate.name)
    }

    fn favourite(&self, options: &[Choice], present: Option<usize>) -> usize {
        let best = Choice::best(options);
        let is_hopeless = options[best].score <= utility::OF_PINNING;
        let margin = self.view.doctrine.stickiness
            * if is_hopeless { options[best].score } else { options[best].score.max(LEAST_STAKE) };
        // Waiting that has lost all its appeal is no plan to stick to.
        let sticks = |&present: &usize| {
            options[present].score > 0.0 && options[present].score + margin >= options[best].score
        };
        present.filter(sticks).unwrap_or(best)
    }

    /// Makes the choice his plan, and gives that if his troops have yet to hear of it.
    pub fn adopt(mut self, mut weighing: Weighing, cx: &mut Context) -> Option<Plan> {
        let (situation, course) = (self.situation, weighing.candidates[weighing.chosen].course);
        self.officer.note_waiting(course == Course::Hold, situation.is_fighting, cx.turn);
        if weighing.kept && self.orders_still_serve() {
            self.confirm(&weighing, cx);
            return None;
        }
        let cause = self.record(&weighing, cx);
        let goal = match course {
            Course::Attack => situation.foe.tile,
            Course::Retreat => rallying_point(situation, self.view).unwrap_or(situation.centre),
            _ => situation.centre,
        };
        let Candidate { name, mut parties, .. } = weighing.candidates.swap_remove(weighing.chosen);
        parties.iter_mut().for_each(Party::cut_short);
        Some(Plan {
            foe: Some(situation.odds(cx.turn)),
            parties,
            ..Plan::new(course, name, goal, Some(cause), cx.turn)
        })
    }

    fn orders_still_serve(&self) -> bool {
        let situation = self.situation;
        self.plan().is_some_and(|plan| {
            let is_on_course =
                plan.goal.is_within(situation.scale.foe, situation.foe.tile) && self.view.turn < plan.ends;
            plan.course == Course::Hold || situation.is_fighting && !self.has_left(plan) || is_on_course
        })
    }

    /// To press on at other odds is a decision too, though it needs no orders.
    fn confirm(&mut self, weighing: &Weighing, cx: &mut Context) {
        let has_shifted = self.plan().and_then(|plan| plan.foe).is_some_and(|then| self.has_shifted(&then));
        let decision = has_shifted.then(|| self.record(weighing, cx));
        if let Some(plan) = &mut self.officer.plan {
            plan.foe = Some(self.situation.odds(cx.turn));
            plan.confirmed = decision.or(plan.confirmed);
        }
    }

    fn record(&self, weighing: &Weighing, cx: &mut Context) -> EventId {
        let call = self.officer.peers.call_to_answer(cx.turn).map(|call| call.cause);
        let grounds = Grounds { call, ..self.officer.grounds() };
        let verdict =
            Verdict { options: &weighing.options, chosen: weighing.chosen, kept: weighing.kept, grounds };
        verdict.record(self.situation.causes.iter().copied(), || self.explain(weighing), cx)
    }

    /// Only one who was free to choose among his tactics has tried them.
    fn unfit(&self, weighing: &Weighing) -> Vec<(SmolStr, String)> {
        if self.latitude != Latitude::Free || weighing.options.iter().all(|option| option.name != "hold") {
            return Vec::new();
        }
        let (view, mut routes) = (self.view, Routes::avoiding(&self.situation.mined, self.view.map));
        let left_out =
            view.tactics.iter().filter(|tactic| weighing.options.iter().all(|it| it.name != tactic.id));
        let with_reason = |tactic: &Arc<Tactic>| {
            let reason = fit(tactic, self.situation, view.doctrine, &mut routes, view.map).err()?;
            Some((tactic.id.clone(), reason.to_string()))
        };
        left_out.filter_map(with_reason).collect()
    }

    fn explain(&self, weighing: &Weighing) -> (Method, Vec<Prospect>) {
        let (situation, view) = (self.situation, self.view);
        let prospect = |(option, candidate): (&Choice, &Candidate)| {
            let routes = if candidate.course == Course::Retreat {
                let route = Routes::new(view.map).through(situation.centre, rallying_point(situation, view));
                vec![route.corners().to_vec()]
            } else {
                candidate.parties.iter().map(|party| party.route.corners().to_vec()).collect()
            };
            let felt_chance = option.win_chance.map(|chance| utility::felt_chance(chance, view));
            Prospect { felt_chance, ..Prospect::new(candidate.course, routes) }
        };
        let odds = situation.odds(view.turn);
        let method = Method::Odds {
            aggressiveness: view.aggressiveness,
            threshold: self.threshold(),
            retreats: self.retreats,
            has_retreated_enough: self.retreats >= view.doctrine.most_retreats,
            is_committed: self.latitude == Latitude::Assault,
            is_prescribed: weighing.candidates.iter().any(|it| Some(&*it.name) == self.ordered_tactic()),
            unfit: self.unfit(weighing),
            friends: odds.friends,
            allies: situation.allies.iter().map(|ally| ally.men as u32).sum(),
            enemies: odds.enemies,
            rumoured: odds.enemies.saturating_sub(situation.counted),
            enemy_at: odds.tile,
            seen: situation.seen,
        };
        (method, weighing.options.iter().zip(&weighing.candidates).map(prospect).collect())
    }
}
