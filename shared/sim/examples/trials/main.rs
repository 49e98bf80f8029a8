//! Measures how well the officers think. docs/ai.md gives the commands and what they found.
//!
//!     trials versus BATTLES ATTRIBUTE FIRST SECOND FILE…   armies that differ in one attribute, sides swapped
//!     trials seeds BATTLES FILE SCENARIO                   one scenario as it is
//!     trials choosing BATTLES                              a Captain with every tactic against one with `frontal`
//!     trials counts FILE…                                  how far out a General's count of the enemy is
//!     trials forecasts BATTLES [KEY=VALUE]…                red's `win_chance` against how often he then wins
//!     trials assaults BATTLES [KEY=VALUE]…                 the same where blue defends
//!     trials calibrate BATTLES                             the constants of `appraisal/calibration.rs`, on other ground
//!     trials ground FILE…                                  the cover of men who stand and fire, and who dies
//!
//! The duels of `forecasts` and `calibrate` are by turns of plain soldiers and of infantry with guns and grenades.

mod forecasts;
#[path = "../../tests/battle/scenes.rs"]
#[allow(dead_code, reason = "the tests have more scenes than the trials need")]
mod scenes;

use std::{error::Error, path::Path};

use ares_command::{Happening, Method};
use ares_model::{Document, Rank, Setting, Side};
use ares_sim::Battle;
use forecasts::Fight;
use rayon::prelude::*;

type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

fn main() -> Fallible<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["versus", battles, attribute, first, second, files @ ..] if !files.is_empty() => {
            versus(battles.parse()?, attribute, [first, second], files)?
        }
        ["seeds", battles, file, id] => {
            let start =
                Battle::new(Document::open(Path::new(file))?.compile().into_game()?.scenario(Some(id))?, 0);
            tally("red", battles.parse()?, |seed| (start.restarted(seed), Side::Red));
        }
        ["choosing", battles] => tally("the Captain who chooses", battles.parse()?, |number| {
            let chooser = Side::ALL[number as usize % 2];
            let duel = scenes::duel(number / 2, [13, 13], &[&format!("{}.tactics=frontal", chooser.enemy())]);
            (Battle::new(duel, number), chooser)
        }),
        ["counts", files @ ..] if !files.is_empty() => counts(files)?,
        ["forecasts", battles, settings @ ..] => {
            forecasts::report(Fight::Meeting, battles.parse()?, settings)
        }
        ["assaults", battles, settings @ ..] => forecasts::report(Fight::Assault, battles.parse()?, settings),
        ["calibrate", battles] => forecasts::calibrate(battles.parse()?),
        ["ground", files @ ..] if !files.is_empty() => ground(files)?,
        _ => return Err("the head of shared/sim/examples/trials/main.rs says how to call this".into()),
    }
    Ok(())
}

fn versus(battles: u64, attribute: &str, values: [&str; 2], files: &[&str]) -> Fallible<()> {
    let mut starts = Vec::new();
    for file in files {
        for &first in Side::ALL {
            let mut document = Document::open(Path::new(file))?;
            for (side, value) in [first, first.enemy()].into_iter().zip(values) {
                document.apply(None, &Setting::new(&format!("{side}.{attribute}"), value))?;
            }
            starts.push((Battle::new(document.compile().into_game()?.scenario(None)?, 0), first));
        }
    }
    tally(&format!("{attribute}={}", values[0]), battles, |number| {
        let (start, first) = &starts[number as usize % starts.len()];
        (start.restarted(number), *first)
    });
    Ok(())
}

/// Fights each battle, and prints how the side that comes with it did.
fn tally(who: &str, battles: u64, battle: impl Fn(u64) -> (Battle, Side) + Sync) {
    let fight = |number| {
        let (mut battle, side) = battle(number);
        (battle.finish().winner.map(|winner| winner == side), battle.turn().0)
    };
    let results: Vec<(Option<bool>, u32)> = (0..battles).into_par_iter().map(fight).collect();
    let decided = results.iter().filter(|(won, _)| won.is_some()).count() as f64;
    let rate = results.iter().filter(|(won, _)| *won == Some(true)).count() as f64 / decided;
    let margin = 1.96 * (rate * (1.0 - rate) / decided).sqrt();
    let turns = results.iter().map(|&(_, turns)| f64::from(turns)).sum::<f64>() / battles as f64;
    println!(
        "{who} wins {:.1}% ± {:.1} of the {decided} decided in {battles} battles, {turns:.0} turns long",
        100.0 * rate,
        100.0 * margin
    );
}

/// For each decision of a General in the main fight, the enemies that he counted, those alive, and his own men. The
/// main fight lasts from the first tenth of a battle's deaths to the last.
fn counts_in(file: &str) -> Fallible<Vec<[u32; 3]>> {
    let mut battle = Battle::new(Document::open(Path::new(file))?.compile().into_game()?.scenario(None)?, 0);
    battle.log_events(true);
    let dead = |battle: &Battle| battle.units().filter(|unit| !unit.is_alive()).count();
    let mut counts = Vec::new();
    while battle.outcome().is_none() {
        battle.step();
        for event in battle.events() {
            if let Happening::Decided { reasoning, .. } = &event.what
                && let Method::Search { enemies, .. } = reasoning.method
            {
                let side = battle.world().side(event.unit);
                counts
                    .push((dead(&battle), [enemies, battle.alive(side.enemy()).max(1), battle.alive(side)]));
            }
        }
    }
    let main_fight = dead(&battle) / 10..=dead(&battle) * 9 / 10;
    Ok(counts.into_iter().filter(|(dead, _)| main_fight.contains(dead)).map(|(_, count)| count).collect())
}

fn counts(files: &[&str]) -> Fallible<()> {
    let counts = files.par_iter().map(|file| counts_in(file)).collect::<Fallible<Vec<_>>>()?.concat();
    let mut errors: Vec<f32> = counts
        .iter()
        .map(|&[counted, alive, _]| 100.0 * counted.abs_diff(alive) as f32 / alive as f32)
        .collect();
    errors.sort_by(f32::total_cmp);
    let at = |tenths: usize| errors.get(errors.len() * tenths / 10).copied().unwrap_or(f32::NAN);
    println!(
        "in {} decisions the median error is {:.1}%, and nine in ten are within {:.1}%",
        errors.len(),
        at(5),
        at(9)
    );
    let outnumbered = counts.iter().filter(|[_, alive, own]| own < alive);
    let deceived = outnumbered.clone().filter(|[counted, _, own]| counted < own).count();
    println!("outnumbered, he counts fewer than his own in {deceived} of {}", outnumbered.count());
    Ok(())
}

/// Of those who stood and fired, their shots and the sum of their cover. Then for Grunts and for Captains, how many
/// there were, and how many were dead when half of either army was.
fn ground_in(file: &str) -> Fallible<[f64; 6]> {
    let mut battle = Battle::new(Document::open(Path::new(file))?.compile().into_game()?.scenario(None)?, 0);
    let (mut shots, mut cover, mut ranks) = (0.0, 0.0, None);
    let at_first = [Side::Red, Side::Blue].map(|side| battle.alive(side));
    while battle.outcome().is_none() {
        battle.step();
        for shot in battle.shots() {
            let [from, at] = [shot.shooter, shot.target].map(|unit| battle.unit(unit).stance());
            if !from.moving {
                shots += 1.0;
                cover += f64::from(battle.world().map().cover(from.tile, at.tile));
            }
        }
        if ranks.is_none() && Side::ALL.iter().any(|&side| 2 * battle.alive(side) <= at_first[side.index()]) {
            ranks = Some([Rank::Grunt, Rank::Captain].map(|rank| {
                let men = || battle.units().filter(|unit| unit.start().rank == rank);
                [men().count() as f64, men().filter(|unit| !unit.is_alive()).count() as f64]
            }));
        }
    }
    let [[grunts, dead_grunts], [captains, dead_captains]] = ranks.unwrap_or_default();
    Ok([shots, cover, grunts, dead_grunts, captains, dead_captains])
}

fn ground(files: &[&str]) -> Fallible<()> {
    let all = files.par_iter().map(|file| ground_in(file)).collect::<Fallible<Vec<_>>>()?;
    let sum = |column: usize| all.iter().map(|row| row[column]).sum::<f64>();
    println!("the mean cover of a man who stands and fires is {:.3}, over {} shots", sum(1) / sum(0), sum(0));
    println!(
        "when half of an army is dead, so are {:.0}% of all Grunts and {:.0}% of all Captains",
        100.0 * sum(3) / sum(2),
        100.0 * sum(5) / sum(4)
    );
    Ok(())
}
