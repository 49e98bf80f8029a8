//! What each event says, as a template.

use ares_command::{About, Course, Event, EventId, Happening, Hazard, Method, Motive};
use ares_model::{OrderKind, Rank, Scenario, Tile, UnitId, Wording};
use ares_rules::Temper;

use crate::{
    pattern::course_of,
    umpiring,
    words::{Words, quoted},
};

/// Such as "retreat to (3, 4)".
pub(crate) fn errand(order: OrderKind, tile: Tile, words: Words) -> String {
    match order {
        OrderKind::Attack => format!("attack toward {tile}", tile = words.place(tile)),
        OrderKind::Defend | OrderKind::Hold | OrderKind::Bombard => {
            format!("{order} {tile}", tile = words.place(tile))
        }
        OrderKind::Support => format!("keep {tile} under fire", tile = words.place(tile)),
        OrderKind::Smoke => format!("lay smoke on {tile}", tile = words.place(tile)),
        OrderKind::Demolish => format!("blow the bridge {}", words.at(tile)),
        OrderKind::Flare => format!("put up a flare over {}", words.place(tile)),
        _ => format!("{order} to {tile}", tile = words.place(tile)),
    }
}

/// What happened, as a template with no full stop, and the units that it names.
pub(crate) fn clause(event: &Event, scenario: &Scenario) -> (String, Vec<UnitId>) {
    let words = Words::of(scenario);
    if let Some(ruling) = umpiring::clause(event, words) {
        return ruling;
    }
    let (text, others): (String, &[UnitId]) = match &event.what {
        Happening::Sighted { target, tile, .. } => {
            (format!("saw @ {at_tile}", at_tile = words.at(tile)), &[*target])
        }
        Happening::Missed { friend, silent: true, .. } => {
            ("gave @ up after a long silence".into(), &[*friend])
        }
        Happening::Missed { friend, .. } => ("found that @ had fallen".into(), &[*friend]),
        Happening::Briefed { strength, tile, .. } => (
            format!(
                "read the intel, which put {} {at_tile}",
                Wording::men(*strength),
                at_tile = words.at(tile)
            ),
            &[],
        ),
        Happening::Reported { to, about, .. } => (report(*about).into(), &[*to]),
        Happening::Informed { from, target, seen, tile, .. } => {
            let (before, squad) = match scenario.unit(*target) {
                unit if unit.rank != Rank::Captain => ("", ""),
                unit if unit.name.is_none() && scenario.is_a_mission() => ("the men under ", ""),
                _ => ("", "'s squad"),
            };
            (
                format!(
                    "heard from @ of {before}@{squad} {at_tile}, as seen {on_seen}",
                    at_tile = words.at(tile),
                    on_seen = words.when(seen)
                ),
                &[*from, *target],
            )
        }
        Happening::Decided { reasoning, chosen, .. } => match (&reasoning.method, &quoted(chosen)) {
            (&Method::Mending { weak, other, .. }, chosen) => {
                (format!("decided to {chosen} the squads of @ and @"), &[weak, other])
            }
            (Method::Odds { .. }, chosen) => (choice(course_of(&event.what), chosen, reasoning.kept), &[]),
            (_, chosen) if reasoning.kept => (format!("kept to his plan to {chosen}"), &[]),
            (_, chosen) => (format!("decided to {chosen}"), &[]),
        },
        Happening::Undertook { motive: Motive::Denial, tile, .. } => (
            format!(
                "made up his mind to blow the bridge {}, which the enemy needs and his own side does not",
                words.at(tile)
            ),
            &[],
        ),
        Happening::Undertook { motive: Motive::Breach, tile, .. } => {
            (format!("sent his engineers to clear a way as far as {tile}", tile = words.place(tile)), &[])
        }
        Happening::Undertook { motive, order, tile, .. } => {
            (undertaking(*motive, &errand(*order, *tile, words)), &[])
        }
        // A man is told his post, and an officer what to fire on.
        Happening::Ordered { to, order, tile, .. }
            if order.is_fire_order() && !scenario.unit(*to).rank.is_officer() =>
        {
            (format!("ordered @ to a firing position {at_tile}", at_tile = words.at(tile)), &[*to])
        }
        Happening::Ordered { to, order, tile, .. } if *to == event.unit => {
            (format!("ordered his own men to {}", errand(*order, *tile, words)), &[])
        }
        Happening::Ordered { to, order, tile, .. } => {
            (format!("ordered @ to {}", errand(*order, *tile, words)), &[*to])
        }
        Happening::Instructed { note: Some(note), .. } => {
            (format!("acted on a policy's decision, with the note \"{}\"", quoted(note.text())), &[])
        }
        Happening::Instructed { .. } => ("acted on a policy's decision".into(), &[]),
        Happening::Received { from, .. } if *from == event.unit => ("got an order from you".into(), &[]),
        Happening::Received { from, .. } => ("got an order from @".into(), &[*from]),
        Happening::Failed { reason: "no-engineer", .. } => {
            ("failed in his order, for he had no engineer who could get to the bridge".into(), &[])
        }
        Happening::Failed { reason, .. } => (format!("failed in his order, for the place was {reason}"), &[]),
        Happening::Fired { target, hit, .. } => {
            (format!("fired at @ and {}", if *hit { "hit" } else { "missed" }), &[*target])
        }
        Happening::Killed { .. } if event.causes.first().is_some_and(|&cause| is_a_mine(cause, event)) => {
            ("was killed by a mine".into(), &[])
        }
        Happening::Killed { by, .. } => ("was killed by @".into(), &[*by]),
        Happening::Promoted { rank, replaces, .. } => (
            format!(
                "took over from @ as {}",
                quoted(words.wording.title(scenario.unit(event.unit).side, *rank))
            ),
            &[*replaces],
        ),
        Happening::Transferred { to, .. } if scenario.unit(*to).rank == ares_model::Rank::General => {
            ("left his squad to scout for @".into(), &[*to])
        }
        Happening::SentFor { to, man, .. } => ("asked @ for @, to scout".into(), &[*to, *man]),
        Happening::Transferred { to, .. } => ("joined the squad of @".into(), &[*to]),
        Happening::Felt { temper: Temper::Fleeing, .. } => ("lost his nerve and ran".into(), &[]),
        Happening::Felt { temper: Temper::Shaken, .. } => ("was shaken, and made for cover".into(), &[]),
        Happening::Felt { .. } => ("got his nerve back".into(), &[]),
        Happening::FiredOn { weapon, tile, .. } => {
            (format!("used his {weapon} on {tile}", weapon = quoted(weapon), tile = words.place(tile)), &[])
        }
        Happening::Burst { weapon, tile, .. } => (
            format!(
                "had a round from his {weapon} burst {at_tile}",
                weapon = quoted(weapon),
                at_tile = words.at(tile)
            ),
            &[],
        ),
        Happening::RanOut { weapon, .. } => {
            (format!("had no rounds left for his {weapon}", weapon = quoted(weapon)), &[])
        }
        Happening::Mined { tile, .. } => (format!("trod on a mine {at_tile}", at_tile = words.at(tile)), &[]),
        Happening::Cleared { what: Hazard::Bridge, tile, .. } => {
            (format!("blew the bridge {}", words.at(tile)), &[])
        }
        Happening::Cleared { what: Hazard::Rubble, tile, .. } => {
            (format!("brought the walls down {}", words.at(tile)), &[])
        }
        Happening::HeldFire { tile, .. } => {
            (format!("held his fire, for there was a civilian {}", words.at(tile)), &[])
        }
        Happening::KilledBystander { what, tile, .. } => {
            let whom = if *what == ares_model::BystanderKind::Animal { "an animal" } else { "a civilian" };
            (format!("killed {whom} {}", words.at(tile)), &[])
        }
        Happening::Boarded { vehicle, .. } => ("climbed into @".into(), &[*vehicle]),
        Happening::Alighted { vehicle, .. } => ("got down from @".into(), &[*vehicle]),
        Happening::Cleared { what: Hazard::Wire, tile, .. } => {
            (format!("cut a gap in the wire {at_tile}", at_tile = words.at(tile)), &[])
        }
        Happening::Cleared { tile, .. } => {
            (format!("lifted a mine {at_tile}", at_tile = words.at(tile)), &[])
        }
        Happening::Found { what, from: None, tile, .. } => {
            (format!("noticed {} {at_tile}", hazard(*what), at_tile = words.at(tile)), &[])
        }
        Happening::Found { what, from: Some(from), tile, .. } => {
            (format!("heard from @ of {} {at_tile}", hazard(*what), at_tile = words.at(tile)), &[*from])
        }
        Happening::Suspected { tile, .. } => (
            format!("was under fire that he could not answer, from about {tile}", tile = words.place(tile)),
            &[],
        ),
        Happening::CalledFire { to, order, tile, .. } if *to == event.unit => {
            (format!("decided to {}", errand(*order, *tile, words)), &[])
        }
        Happening::CalledFire { to, order, tile, .. } => {
            (format!("called on @ to {}", errand(*order, *tile, words)), &[*to])
        }
        Happening::Wounded => ("was wounded by a burst".into(), &[]),
        Happening::Pinned => ("was pinned down".into(), &[]),
        _ => ("acted".into(), &[]),
    };
    (format!("@ {text}"), [&[event.unit], others].concat())
}

/// A mine is put down to the top officer of the army that laid it, and set off by somebody else.
fn is_a_mine(cause: EventId, death: &Event) -> bool {
    matches!(death.what, Happening::Killed { by, .. } if by != cause.unit())
}

fn hazard(hazard: Hazard) -> &'static str {
    match hazard {
        Hazard::Mine => "a mine",
        Hazard::Wire => "a gap in the wire",
        Hazard::Bridge => "a blown bridge",
        Hazard::Rubble => "rubble",
        _ => "a shell bursting",
    }
}

fn report(about: About) -> &'static str {
    match about {
        About::Enemies => "reported enemies to @",
        About::Losses => "reported losses to @",
        About::Success => "told @ that his order was carried out",
        About::Failure => "told @ that his order could not be carried out",
        About::HelpWanted => "called on @ for help",
        About::HelpComing => "set out to help @",
        About::Fire => "told @ of fire that could not be answered",
        _ => "reported to @",
    }
}

fn choice(course: Option<Course>, name: &str, kept: bool) -> String {
    match (course, kept) {
        (Some(Course::Attack), false) => format!("decided to attack by the tactic \"{name}\""),
        (Some(Course::Attack), true) => format!("decided to press on with the tactic \"{name}\""),
        (Some(Course::Hold), _) if name == "pin" => {
            "decided to keep the enemy under fire from a distance".into()
        }
        (Some(Course::Hold), false) => "decided to hold his ground".into(),
        (Some(Course::Hold), true) => "decided to go on holding his ground".into(),
        _ => format!("decided to {name}"),
    }
}

fn undertaking(motive: Motive, errand: &str) -> String {
    match motive {
        Motive::Scenario => format!("took up the scenario's order to {errand}"),
        Motive::Objectives => format!("set out to {errand}, for his goal is to hold the objectives"),
        Motive::Enemy => format!("set out to {errand}, where the enemy had been seen"),
        Motive::Intel => format!("set out to {errand}, where the intel put the enemy"),
        Motive::Halt => "halted his men, for he had no order left".into(),
        _ => format!("set out to {errand}"),
    }
}

pub(crate) fn changes_rank(event: &Event) -> bool {
    matches!(event.what, Happening::Promoted { .. })
}
