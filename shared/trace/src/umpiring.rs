//! What the umpire has ruled, in plain words.

use ares_command::{Event, Happening};
use ares_model::{Condition, Points, Side, UnitId, Wording};

use crate::words::{Words, quoted};

pub(crate) fn points(count: Points) -> String {
    format!("{count} {}", if count.abs() == 1 { "point" } else { "points" })
}

/// A template with no full stop and the units that it names, if the event is the umpire's.
pub(crate) fn clause(event: &Event, words: Words) -> Option<(String, Vec<UnitId>)> {
    let nobody = |text: String| (text, Vec::new());
    Some(match &event.what {
        Happening::Taken { place, side, points: count, .. } => {
            let worth = if *count > 0 { format!(", worth {}", points(*count)) } else { String::new() };
            (format!("@ took {} for {}{worth}", words.objective(*place), words.side(*side)), vec![event.unit])
        }
        Happening::Opened { place, .. } => {
            nobody(format!("{} became open to be taken", words.objective(*place)))
        }
        Happening::Triggered { place, .. } => {
            let mut units = Vec::new();
            let conditions = words.scenario.mission().trigger(*place).conditions.iter();
            let reasons: Vec<String> = conditions.map(|&it| reason(it, words, &mut units)).collect();
            let because =
                if reasons.is_empty() { String::new() } else { format!(", for {}", reasons.join(" and ")) };
            (format!("the event {} happened{because}", words.trigger(*place)), units)
        }
        Happening::Said { text, side, .. } => {
            let told =
                format!("word came to {}", side.map_or("both sides".to_owned(), |side| words.side(side)));
            nobody(format!("{told}: \"{}\"", quoted(text.trim_end_matches('.'))))
        }
        Happening::Scored { side, points: count, .. } => nobody(format!(
            "{} {} {}",
            words.side(*side),
            if *count < 0 { "lost" } else { "gained" },
            points(count.abs())
        )),
        Happening::Set { setting, made: true, .. } => nobody(format!("the mission set {}", quoted(setting))),
        Happening::Set { setting, .. } => nobody(format!(
            "the mission could not set {}, for that would have made it invalid",
            quoted(setting)
        )),
        Happening::Arrived { men, tile, .. } => {
            let with = if *men > 1 { format!(" with {}", Wording::men(men - 1)) } else { String::new() };
            (format!("@ arrived {}{with}", words.at(tile)), vec![event.unit])
        }
        Happening::Surrendered { to, .. } => {
            ("@, shaken and cut off, gave himself up to @".to_owned(), vec![event.unit, *to])
        }
        _ => return None,
    })
}

fn reason(condition: Condition, words: Words, units: &mut Vec<UnitId>) -> String {
    let who = |side: Option<Side>| side.map_or("one side".to_owned(), |side| words.side(side));
    match condition {
        Condition::Turn(turn) => format!("{} had come", words.time(turn)),
        Condition::Taken(objective, side) => {
            format!("{} had taken {}", who(side), words.objective(objective))
        }
        Condition::Enters(place, side) => {
            let name =
                ares_model::Wording::within_a_sentence(words.scenario.mission().places[place].label.text());
            format!("{} had reached {}", who(side), quoted(&name))
        }
        Condition::Dead(unit) => {
            units.push(unit);
            "@ was lost".to_owned()
        }
        Condition::Losses(share, side) => format!("{} had lost {:.0}% of its men", who(side), 100.0 * share),
        Condition::Contact(side) => format!("{} had seen the enemy", words.side(side)),
        Condition::After(cue) if cue.delay == 0 => format!("{} had happened", words.trigger(cue.trigger)),
        Condition::After(cue) => {
            format!("{} had gone by since {}", words.wording.span(cue.delay), words.trigger(cue.trigger))
        }
        _ => "its condition held".to_owned(),
    }
}
