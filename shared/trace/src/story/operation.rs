//! A General's operation, in a soldier's words.

use crate::words::Words;
use ares_command::{Closure, Operation, OperationPhase, Posture};
use ares_model::Turn;

/// What he takes the enemy to be doing.
pub(super) fn enemy(posture: Posture, expects_attack: bool, scouts: u32) -> String {
    let doing = match posture {
        Posture::Coming => "The enemy was coming.",
        Posture::Moving => "The enemy was on the move, but not toward him.",
        Posture::Halted => "The enemy had halted, but had not dug in.",
        Posture::Waiting => "The enemy had dug in, and was waiting.",
        _ => "Nobody had the enemy's main body in view.",
    };
    let expectation = if expects_attack && posture != Posture::Coming {
        " It was early yet, so he still expected to be attacked."
    } else {
        ""
    };
    let scouts = match scouts {
        0 => String::new(),
        1 => " He had one scout out.".into(),
        _ => format!(" He had {scouts} scouts out."),
    };
    format!("{doing}{expectation}{scouts}")
}

/// The plan, its phase and its starting time, as of a turn.
pub(super) fn plan(operation: &Operation, turn: Turn, words: Words) -> String {
    let Operation { place, target, start, .. } = *operation;
    let when = if turn < start {
        format!("starts {on_start}", on_start = words.when(start))
    } else {
        format!("began {on_start}", on_start = words.when(start))
    };
    match operation.phase {
        OperationPhase::Defence => {
            let reserve = match operation.assignments.iter().filter(|part| part.is_reserve).count() {
                0 => String::new(),
                1 => ", with one brigade in reserve".into(),
                brigades => format!(", with {brigades} brigades in reserve"),
            };
            format!(
                "The army is to hold a line {at_place}{reserve}, and wait for the enemy to come.",
                at_place = words.at(place)
            )
        }
        OperationPhase::Lure => format!(
            "The army holds its line {at_place}. One brigade is to draw the enemy's fire {at_target}, and fall back on it.",
            at_place = words.at(place),
            at_target = words.at(target)
        ),
        OperationPhase::Assembly if turn < start => {
            format!(
                "The army is to form up {at_place}, out of the enemy's reach, and then attack him {at_target}. That should be about {start}.",
                at_place = words.at(place),
                at_target = words.at(target),
                start = words.time(start)
            )
        }
        OperationPhase::Assembly => format!(
            "The army is forming up {at_place}, to attack the enemy {at_target}. That was to have been {on_start}.",
            at_place = words.at(place),
            at_target = words.at(target),
            on_start = words.when(start)
        ),
        OperationPhase::FireFight => format!(
            "The guns are to silence the enemy's guns {at_target}, while the rest keep out of range. The attack {when}.",
            at_target = words.at(target)
        ),
        OperationPhase::Assault => format!(
            "The whole army goes in together {at_target}, each man firing on the outermost of the enemy. The attack {when}.",
            at_target = words.at(target)
        ),
        OperationPhase::Advance => {
            format!(
                "The army is to go for the enemy {at_target} from where it stands.",
                at_target = words.at(target)
            )
        }
        OperationPhase::Withdrawal => {
            format!("The army is to get away from the enemy {at_target}.", at_target = words.at(target))
        }
        _ => "The army is to take the objectives, and hold them.".into(),
    }
}

/// What has yet to happen.
pub(super) fn awaited(operation: &Operation, brigades: usize) -> String {
    let all = operation.assignments.len();
    match (brigades, operation.phase) {
        (0, _) => String::new(),
        (_, OperationPhase::Assembly) => {
            format!(" He was waiting for {brigades} of his {all} brigades to get there.")
        }
        _ => format!(" Of his {all} brigades, {brigades} had yet to get there."),
    }
}

/// Moves that were closed for one reason are told together.
pub(super) fn closed(moves: &[(impl AsRef<str>, Closure)]) -> String {
    let together = moves.chunk_by(|a, b| a.1 == b.1);
    together
        .map(|moves| {
            one_closed(&moves.iter().map(|it| it.0.as_ref()).collect::<Vec<_>>().join(" or "), moves[0].1)
        })
        .collect()
}

fn one_closed(name: &str, closure: Closure) -> String {
    let reason = match closure {
        Closure::OutOfPatience if name == "envelop" => "the battle had dragged on too long for another march",
        Closure::OutOfPatience if name.contains("envelop") => "the battle had dragged on too long",
        Closure::OutOfPatience => "he had waited long enough",
        Closure::OutOfTime => "the battle would be over first",
        Closure::WithdrawnEnough => "he had done so as often as his doctrine allows",
        Closure::InTheOpen => "the fight had caught his men in the open, with no time to dig in",
        Closure::EnemyNotFound => "he did not know well enough where the enemy was",
        Closure::NoTime => "he did not expect the enemy to stay where he was",
        Closure::ShortSighted => "he did not look far enough ahead to see the use of it",
        Closure::TooLarge => "his army was too large to stand in one place",
        Closure::Objectives => "his goal was to hold the objectives",
        Closure::NoTactic => "none of his tactics goes round a flank",
        Closure::Assembled => "his army had formed up already",
        _ => "the ground left no room to form up",
    };
    format!(" He would not {name}, for {reason}.")
}

/// An officer's part in his General's operation.
pub(super) fn part(phase: OperationPhase) -> &'static str {
    match phase {
        OperationPhase::Defence => " That is its place in the army's line.",
        OperationPhase::Lure => " It is to draw the enemy onto the army's line.",
        OperationPhase::Assembly => " That is where it forms up for the army's attack.",
        OperationPhase::FireFight => {
            " Its guns work forward with the army's, and the rest keep out of range."
        }
        OperationPhase::Assault => " The attack is all out, so it does not hang back.",
        _ => "",
    }
}
