//! Warnings: things that are legal, but seldom what the author meant.

use std::{cell::OnceCell, collections::BTreeSet};

use super::{Cursor, ground};
use crate::{
    Drive, Goal, Ground, ObstacleKind, OrderKind, Problem, Rank, Region, Scenario, Side, Tile, Unit, schema,
};

pub(super) fn check(element: &Cursor, scenario: &Scenario, problems: &mut Vec<Problem>) {
    if ground::size(element).is_none() {
        return;
    }
    for army in element.children_named("army") {
        let Some(side) = army.value("side").and_then(Side::from_word) else { continue };
        problems.extend(cannot_reach_the_enemy(&army, side, scenario));
        problems.extend(has_nothing_to_hold(&army, &format!("the {side} army"), element));
        let generals = army.children_named("general");
        for top in [army].into_iter().chain(generals) {
            problems.extend(
                top.children_named("colonel").filter_map(|it| has_nothing_to_hold(&it, &it.title(), element)),
            );
        }
        check_officers(&army, scenario, may_cut_a_way(scenario), problems);
        if scenario.units().iter().any(|unit| unit.outfit.drive.is_vehicle()) {
            check_vehicles(&army, scenario, &Default::default(), problems);
        }
    }
}

/// `grounds` has the ground as it is to each drive, once that is needed.
fn check_vehicles(
    parent: &Cursor,
    scenario: &Scenario,
    grounds: &[OnceCell<Ground>; Drive::ALL.len()],
    problems: &mut Vec<Problem>,
) {
    for element in parent.children().filter(|child| Rank::from_word(child.element.name()).is_some()) {
        let is_stuck = |unit: &Unit| {
            let drive = unit.outfit.drive;
            let own = || grounds[drive as usize].get_or_init(|| drive.ground(scenario.ground()));
            drive.is_vehicle()
                && unit.traits.speed > 0.0
                && scenario.ground().is_passable(unit.tile)
                && !own().is_passable(unit.tile)
        };
        if scenario.find_unit(&element.id()).is_some_and(|id| is_stuck(scenario.unit(id))) {
            problems.push(element.warning(
                format!("{} stands where a vehicle cannot move", element.title()),
                "take it out of the wood, the building or the gap",
            ));
        }
        check_vehicles(&element, scenario, grounds, problems);
    }
}

fn region(scenario: &Scenario, tile: Tile) -> Option<Region> {
    let ground = scenario.ground();
    ground.contains(tile).then(|| scenario.regions().region(ground.index(tile)))?
}

fn may_cut_a_way(scenario: &Scenario) -> bool {
    scenario.units().iter().any(|unit| unit.traits.clear_time > 0)
        && scenario.ground().obstacles().iter().any(|obstacle| obstacle.kind == ObstacleKind::Wire)
}

/// Said of red alone, for it holds of both.
fn cannot_reach_the_enemy(army: &Cursor, side: Side, scenario: &Scenario) -> Option<Problem> {
    let regions = |side| -> BTreeSet<Region> {
        scenario
            .units()
            .iter()
            .filter(|unit| unit.side == side)
            .filter_map(|unit| region(scenario, unit.tile))
            .collect()
    };
    let (red, blue) = (side == Side::Red).then(|| (regions(Side::Red), regions(Side::Blue)))?;
    (!red.is_empty() && !blue.is_empty() && red.is_disjoint(&blue) && !may_cut_a_way(scenario)).then(|| {
        army.warning(
            "the red army cannot reach the blue army",
            "add a bridge, a gap or a gentler slope between them",
        )
    })
}

/// For an army or a Colonel, who is called `who`.
fn has_nothing_to_hold(holder: &Cursor, who: &str, scenario: &Cursor) -> Option<Problem> {
    (holder.value("goal") == Some(Goal::HoldGround.word()) && scenario.child("objective").is_none()).then(
        || {
            let message = format!("{who} is to hold ground, but the scenario has no objective");
            holder
                .warning(message, format!("add an <objective>, or change the {}'s `goal`", holder.spec.name))
        },
    )
}

fn check_officers(parent: &Cursor, scenario: &Scenario, may_cut: bool, problems: &mut Vec<Problem>) {
    for officer in parent.children().filter(|child| child.spec.child("order").is_some()) {
        let home = officer.tile().and_then(|tile| region(scenario, tile));
        let mut endless = false;
        for order in officer.children_named("order") {
            let mut doubt = |what: &str, help: &str| {
                problems.push(order.warning(format!("this order of {} {what}", officer.title()), help));
            };
            let goal = order.tile().filter(|&tile| scenario.ground().contains(tile));
            let until = order.value("until");
            let kind = order.value("kind").and_then(OrderKind::from_word);
            let holds = kind == Some(OrderKind::Hold);
            let goes_there = !holds && !kind.is_some_and(OrderKind::is_fire_order);
            if endless {
                doubt(
                    "never begins",
                    "`defend`, `patrol`, `hold` and `support` end only by `until`: give the order before it one",
                );
            } else if holds && (order.children().next().is_some() || goal.is_some() && goal != officer.tile())
            {
                doubt(
                    "names a place, which `hold` ignores",
                    "each man stays where he is; put a `move` before it, or use `defend`",
                );
            } else if goes_there
                && home.is_some()
                && goal.is_some_and(|goal| region(scenario, goal) != home)
                && !may_cut
            {
                doubt(
                    "leads where he cannot go",
                    "he will go as near as he can; move the order, or open a way",
                );
            } else if until
                .and_then(schema::number)
                .zip(order.number("at-turn"))
                .is_some_and(|(end, start)| end <= start)
            {
                doubt("ends before it begins", "make `until` later than `at-turn`");
            }
            endless |= until.is_none() && kind.is_some_and(OrderKind::is_endless);
        }
        check_officers(&officer, scenario, may_cut, problems);
    }
}
