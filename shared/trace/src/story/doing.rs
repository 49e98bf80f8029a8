//! What a unit is about on the present turn, and where his story starts.

use super::operation;
use crate::words::{Words, quoted};
use ares_command::{Course, Desk, Order, Plan};
use ares_model::{Arrival, Cue, OrderKind, Rank, Tile, Turn, UnitId};
use ares_rules::Temper;
use ares_sim::UnitView;

use super::Teller;

impl Teller<'_> {
    pub(super) fn tell_unit(&mut self, unit: UnitId) {
        let scenario = self.scenario.clone();
        let (battle, words) = (self.history.battle(), Words::of(&scenario));
        let (view, mind) = (battle.unit(unit), battle.unit(unit).mind());
        let order = mind.order();
        let order_cause = order.as_ref().and_then(|(_, cause)| *cause);
        let plan_cause = mind.plan().and_then(|plan| plan.confirmed.or(plan.cause));
        let place = mind.plan().map(|plan| plan.goal).or(order.as_ref().map(|(order, _)| order.tile));
        let doing = doing(view, order.as_ref().map(|(order, _)| order), battle.turn(), words);
        let operation = mind.operation().map(|it| (operation::plan(it, battle.turn(), words), it.place));
        let aim = mind.target().map(|target| {
            let known = mind.contacts().iter().find(|contact| contact.unit == target);
            let chance = 100.0 * battle.hit_chance(unit, target);
            (
                target,
                chance,
                known.and_then(|contact| contact.cause),
                known.map(|contact| contact.stance.tile),
            )
        });
        let fright = mind.change_of_temper().filter(|_| mind.nerve().temper != Temper::Steady);
        let (vacancy, appointment) = (mind.vacancy(), mind.appointment());
        let (pinned, mission) = (mind.pinned(), mind.mission());
        let desk = mind.desk().filter(|desk| desk.is_delegated);
        let (remark, dispatch) = (desk.and_then(|desk| desk.remarked), desk.and_then(Desk::last_dispatch));

        let (arrival, silence) = (view.arrival(), super::silence::reason(battle, view, words));
        if view.is_waiting() {
            self.chapter("What @ is doing", &[unit]);
            self.say(&format!("He has yet to arrive. {}", coming(unit, words)), &[]);
            return;
        } else if let Some(ending) = view.ending() {
            self.tell_event(ending);
            self.chapter("His last order", &[]);
        } else {
            self.chapter("What @ is doing", &[unit]);
            self.say(&doing, &[]).place = place;
            if let Some((text, place)) = operation {
                self.say(&text, &[]).place = Some(place);
            }
            if let Some((target, chance, link, place)) = aim {
                let step = self
                    .say(&format!("He is aiming at @, and his chance to hit is {chance:.0}%."), &[target]);
                (step.link, step.place) = (link, place);
            }
            if let Some((reason, enemy)) = silence {
                self.say(&format!("He is not firing, for {reason}."), enemy.as_slice());
            }
            if let Some(mission) = mission {
                let text = format!(
                    "He has been called on to {}.",
                    crate::clause::errand(mission.kind, mission.tile, words)
                );
                self.say(&text, &[]).place = Some(mission.tile);
                self.chapter("Who called for it", &[]);
                mission.cause.into_iter().for_each(|call| self.follow(call));
            }
            if let Some(pinned) = pinned {
                self.chapter("What pinned him down", &[]);
                self.follow(pinned);
            }
            if let Some(fright) = fright {
                self.chapter("What shook him", &[]);
                self.follow(fright);
            }
            if let Some(vacancy) = vacancy {
                self.chapter("He has no commander", &[]);
                self.follow(vacancy);
            }
            self.chapter("On whose order", &[]);
        }
        plan_cause.into_iter().for_each(|cause| self.follow(cause));
        if let Some(cause) = order_cause.filter(|&cause| !self.has_told(cause)) {
            if plan_cause.is_some() {
                self.chapter("The order that @ has now", &[unit]);
            }
            self.follow(cause);
        }
        dispatch.into_iter().for_each(|decision| self.follow(decision));
        if let Some(remark) = remark.filter(|&remark| !self.has_told(remark)) {
            self.chapter("The policy's last note", &[]);
            self.follow(remark);
        }
        appointment.into_iter().for_each(|promotion| self.tell_promotion(promotion));
        if let Some(arrival) = arrival.filter(|&arrival| !self.has_told(arrival)) {
            self.chapter("How @ came to be here", &[unit]);
            self.follow(arrival);
        }
    }
}

fn cue(cue: Cue, words: Words) -> String {
    match cue.delay {
        0 => format!("on the event {}", words.trigger(cue.trigger)),
        delay => format!("{} after the event {}", words.wording.span(delay), words.trigger(cue.trigger)),
    }
}

/// When a man is due who has yet to arrive.
fn coming(unit: UnitId, words: Words) -> String {
    let arrivals = words.scenario.chain_of(unit).filter_map(|officer| words.scenario.unit(officer).arrival);
    let moments = arrivals.filter_map(|arrival| match arrival {
        Arrival::Turn(turn) => Some(words.when(turn)),
        Arrival::Cue(signal) => Some(cue(signal, words)),
        _ => None,
    });
    format!("He comes {}.", moments.collect::<Vec<_>>().join(", but no sooner than "))
}

/// What an officer waits for before he begins his next written order, if he does.
fn biding(unit: UnitView, turn: Turn, words: Words) -> Option<String> {
    let (officer, number) = unit.mind().awaited_order()?;
    let order = words.scenario.unit(officer).orders.get(number)?;
    let time = (turn < order.at_turn).then(|| words.when(order.at_turn));
    let moments: Vec<String> = order.after.map(|after| cue(after, words)).into_iter().chain(time).collect();
    let errand = crate::clause::errand(order.kind, order.tile, words);
    (!moments.is_empty())
        .then(|| format!("He waits. He is to {errand} {}.", moments.join(", but no sooner than ")))
}

fn doing(unit: UnitView, order: Option<&Order>, turn: Turn, words: Words) -> String {
    let mind = unit.mind();
    match (mind.nerve().temper, mind.plan(), order) {
        (Temper::Fleeing, ..) => "He is running away, whatever his orders.".into(),
        (Temper::Shaken, ..) => "He is shaken, and keeps to cover whatever his orders.".into(),
        _ if mind.is_in_disorder() => "He stays where he is, for his officer is lost.".into(),
        _ if let Some(desk) = mind.desk().filter(|_| unit.rank() > Rank::Captain) => {
            match desk.is_delegated {
                true => "He gives the orders that a policy chooses.".into(),
                false => "He gives the orders that you give him.".into(),
            }
        }
        (_, Some(plan), _) => leading(unit, plan, order, turn, words),
        (_, None, None) if let Some(biding) = biding(unit, turn, words) => biding,
        (_, None, Some(_)) if mind.is_scouting() && mind.contacts().iter().any(|it| it.in_sight) => {
            "He is scouting. He has the enemy in sight, keeps his distance, and reports to his General."
                .into()
        }
        (_, None, Some(order)) if mind.is_scouting() => format!(
            "He is scouting toward {}. When he sees the enemy he keeps his distance, and reports.",
            words.place(order.tile)
        ),
        (_, None, Some(order)) if !unit.rank().is_officer() => soldiering(unit, order, words),
        (_, None, Some(order)) => {
            format!("He is about to {}.", crate::clause::errand(order.kind, order.tile, words))
        }
        (_, None, None) => format!("He has no order, and waits {}.", words.at(unit.stance().tile)),
    }
}

fn leading(unit: UnitView, plan: &Plan, order: Option<&Order>, turn: Turn, words: Words) -> String {
    let rank = unit.rank();
    let (name, goal, since) = (quoted(&plan.name), plan.goal, plan.since);
    let troops = match rank {
        Rank::General => "army",
        Rank::Colonel => "brigade",
        _ => "squad",
    };
    let deed = match (plan.course, order.map(|order| order.kind)) {
        // A General's own plans are named as verbs, and so are those for the score.
        (_, None)
            if rank == Rank::General || rank == Rank::Colonel && unit.mind().tenancies().next().is_some() =>
        {
            return format!("Since {since} his plan has been to {name}.", since = words.time(since));
        }
        (Course::Attack, _) if name == "fire fight" => {
            format!("fighting the enemy {at_goal} with its guns", at_goal = words.at(goal))
        }
        (Course::Attack, _) => {
            format!("attacking the enemy {at_goal} by the tactic \"{name}\"", at_goal = words.at(goal))
        }
        (Course::Hold, _) if name == "pin" => "keeping the enemy under fire from a distance".into(),
        (Course::Hold, _) => format!("holding its ground {at_goal}", at_goal = words.at(goal)),
        (Course::Retreat, _) => format!("retreating to {goal}", goal = words.place(goal)),
        _ if name == "ride" => format!(
            "riding as far as {}, which is quicker than the walk and keeps clear of the enemy",
            words.place(goal)
        ),
        _ if name == "breach" => {
            format!("waiting while its engineers clear a way as far as {goal}", goal = words.place(goal))
        }
        _ if name == "approach" => format!(
            "marching to {goal}, from where its engineers are to clear a way",
            goal = words.place(goal)
        ),
        _ if name == "help" => format!("going to help a neighbour {at_goal}", at_goal = words.at(goal)),
        (_, Some(OrderKind::Move | OrderKind::Attack | OrderKind::Retreat))
            if unit.mind().has_done_his_duty() =>
        {
            return format!(
                "His {troops} set out {on_since}, and has reached {goal}.",
                goal = words.place(goal),
                on_since = words.when(since)
            );
        }
        (_, kind) => {
            let marching = under_order(kind.unwrap_or(OrderKind::Move), goal, words);
            match order.and_then(|order| order.defile_ahead(unit.stance().tile)) {
                Some(defile) => format!(
                    "{marching}, by way of {defile}, where he was sent to avoid a queue",
                    defile = words.place(defile)
                ),
                None => marching,
            }
        }
    };
    let part = order.and_then(|order| order.phase).map_or("", operation::part);
    let waits = order.filter(|order| turn < order.not_before).map(|order| {
        format!(" It waits until {}, so as to go with the others.", words.time(order.not_before))
    });
    format!(
        "Since {since} his {troops} has been {deed}.{part}{}",
        waits.unwrap_or_default(),
        since = words.time(since)
    )
}

fn under_order(kind: OrderKind, tile: Tile, words: Words) -> String {
    let place = words.place(tile);
    match kind {
        OrderKind::Attack => format!("attacking toward {place}"),
        OrderKind::Defend => format!("under orders to defend {place}"),
        OrderKind::Patrol => format!("patrolling to {place}"),
        OrderKind::Retreat => format!("retreating to {place}"),
        OrderKind::Hold => format!("under orders to stay where it is, {}", words.at(tile)),
        OrderKind::Support => format!("under orders to keep {place} under fire"),
        OrderKind::Bombard => format!("under orders to bombard {place}"),
        OrderKind::Demolish => format!("under orders to blow the bridge {}", words.at(tile)),
        OrderKind::Smoke => format!("under orders to lay smoke on {place}"),
        _ => format!("marching to {place}"),
    }
}

fn soldiering(unit: UnitView, order: &Order, words: Words) -> String {
    let (stance, post) = (unit.stance(), order.tile);
    let is_there = stance.tile == post;
    if unit.aboard().is_some() {
        return format!("He is riding in his squad's vehicle, now {}.", words.at(stance.tile));
    }
    match order.kind {
        OrderKind::Defend if is_there && stance.dug_in >= 1.0 => {
            format!("He is dug in {at_post}, and defends it.", at_post = words.at(post))
        }
        OrderKind::Defend if is_there => format!("He is defending {post}.", post = words.place(post)),
        OrderKind::Hold => format!("He is to stay {at_post}, whatever happens.", at_post = words.at(post)),
        kind if kind.is_fire_order() && is_there => {
            format!("He is in his firing position {at_post}.", at_post = words.at(post))
        }
        kind if kind.is_fire_order() => {
            format!("He is making for a firing position {at_post}.", at_post = words.at(post))
        }
        OrderKind::Retreat if is_there => {
            format!("He has retreated to {post}, and waits there.", post = words.place(post))
        }
        OrderKind::Move | OrderKind::Attack if is_there => {
            format!("He has reached his post {at_post}.", at_post = words.at(post))
        }
        kind => format!("He is {}.", under_order(kind, post, words)),
    }
}
