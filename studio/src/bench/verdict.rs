//! What the results come to, in words.

use ares_lab::{Effect, Estimate, Row, Variation};
use ares_model::Side;
use egui::{RichText, Ui};

use super::{digest::Digest, question::Question};
use crate::edits::counted;

pub fn ui(ui: &mut Ui, question: &Question, digest: &Digest, is_running: bool) {
    ui.add_space(4.0);
    if let Some(sentence) = about_the_unfinished(digest) {
        ui.colored_label(ui.visuals().warn_fg_color, sentence);
    }
    // Looking again and again until a difference shows would find many that are not there.
    if is_running {
        ui.weak("Whether a difference is more than chance is said when the battles are over.");
        return;
    }
    if let Some(effect) = &digest.effect {
        ui.label(RichText::new(since_the_edit(question, digest, effect)).strong());
        ui.label(about_the_losses(digest.summary.side, effect));
    }
    if let Some(maps) = digest.summary.variations.iter().filter_map(|it| it.maps).max() {
        ui.weak(format!("Pooled over {}. Intervals and tests allow for the map.", counted(maps, "map")));
    }
    if let Some(sentence) = about_the_best(question, digest) {
        ui.label(RichText::new(sentence).strong());
    }
}

/// All variations together, and then any that shows a change by itself.
fn since_the_edit(question: &Question, digest: &Digest, effect: &Effect) -> String {
    let (army, points) = (digest.summary.side.title(), 100.0 * effect.win_rate.difference.value);
    let figures = format!("{points:+.0} points of win rate over {}", counted(effect.battles, "battle"));
    let overall = match (effect.win_rate.more_than_chance, points > 0.0) {
        (true, true) => format!("Your edit helped {army} by more than chance: {figures}."),
        (true, false) => format!("Your edit hurt {army} by more than chance: {figures}."),
        (false, _) => {
            format!("Over all, your edit changed {army}'s wins by no more than chance could: {figures}.")
        }
    };
    if digest.changes.len() < 2 {
        return overall;
    }
    let real = |sign: f64| {
        let real = digest.changes.iter().filter(|it| it.more_than_chance && it.difference.value * sign > 0.0);
        listed(real.map(|it| {
            format!("{} ({:+.0} points)", question.name_of(it.second), 100.0 * it.difference.value)
        }))
    };
    match (real(1.0), real(-1.0)) {
        (None, None) => overall,
        (Some(gains), None) => format!("{overall} It clearly helped with {gains}."),
        (None, Some(setbacks)) => format!("{overall} It clearly hurt with {setbacks}."),
        (Some(gains), Some(setbacks)) => {
            format!("{overall} It clearly helped with {gains}, and hurt with {setbacks}.")
        }
    }
}

fn about_the_losses(side: Side, effect: &Effect) -> String {
    let [own, enemy] = [(side, effect.losses), (side.enemy(), effect.enemy_losses)].map(|(side, shift)| {
        let judgement = if shift.more_than_chance { "more than chance" } else { "could be chance" };
        format!("{} {:+.1} men ({judgement})", side.title(), shift.difference.value)
    });
    format!("Losses in a battle since the edit: {own}, {enemy}.")
}

fn about_the_best(question: &Question, digest: &Digest) -> Option<String> {
    let (summary, rate) = (&digest.summary, |variation| digest.win_rate(variation).value);
    let best = (0..summary.variations.len()).rev().max_by(|&a, &b| rate(a).total_cmp(&rate(b)))?;
    let real = summary.comparisons.iter().filter(|it| it.more_than_chance).count();
    let army = summary.side.title();
    Some(match listed(summary.beaten_by(best).map(|worse| question.name_of(worse))) {
        _ if summary.comparisons.is_empty() => return None,
        _ if real == 0 && summary.influences.iter().any(|it| it.shift.more_than_chance) => return None,
        _ if real == 0 => {
            let more = if summary.variations[0].maps.is_some() { "maps" } else { "seeds" };
            format!("Every difference between these could be chance. More {more} would show smaller ones.")
        }
        _ if !summary.influences.is_empty() => format!(
            "On average {army} does best with {}. {real} of {} are more than chance: point at a result to see \
             which others it beats.",
            best_on_average(question, digest)?,
            counted(summary.comparisons.len(), "difference")
        ),
        Some(beaten) => {
            format!(
                "{army} does best with {}, which beats {beaten} by more than chance.",
                question.name_of(best)
            )
        }
        None => format!("{army} does best with {}, but that could be chance.", question.name_of(best)),
    })
}

/// The best value of the first thing that is varied, over all values of the others.
fn best_on_average(question: &Question, digest: &Digest) -> Option<String> {
    let key = &question.plan.factors.first()?.key;
    let influence = digest.summary.influences.iter().find(|it| it.key == *key)?;
    let name = question.name_of_value(key, &influence.levels[influence.best].value);
    Some(if name.starts_with(|it: char| it.is_ascii_digit()) {
        format!("{} {name}", question.title_of(key))
    } else {
        name
    })
}

fn about_the_unfinished(digest: &Digest) -> Option<String> {
    let count = |of: fn(&Variation) -> usize| digest.summary.variations.iter().map(of).sum::<usize>();
    let unfinished = count(|it| it.unfinished);
    (unfinished > 0).then(|| {
        format!(
            "{unfinished} of {} ran out of time, and count as not won. They are the grey ends of the bars.",
            counted(count(|it| it.battles), "battle")
        )
    })
}

/// None if there is nothing to list.
fn listed(items: impl Iterator<Item = String>) -> Option<String> {
    const MOST: usize = 6;
    let mut items: Vec<String> = items.collect();
    if items.len() > MOST {
        let rest = items.drain(MOST - 1..).count();
        items.push(format!("{rest} more"));
    }
    let last = items.pop()?;
    let between = if items.iter().any(|item| item.contains(',')) { "; " } else { ", " };
    Some(if items.is_empty() { last } else { format!("{} and {last}", items.join(between)) })
}

pub fn percent(rate: Estimate) -> String {
    format!("{:.0}%", 100.0 * rate.value)
}

pub fn interval(rate: Estimate) -> String {
    format!("{:.0}–{:.0}", 100.0 * rate.low, 100.0 * rate.high)
}

/// For a tooltip.
pub fn about_a_variation(question: &Question, digest: &Digest, index: usize) -> String {
    let (variation, rate) = (&digest.summary.variations[index], digest.win_rate(index));
    let mut lines = vec![
        question.name_of(index),
        format!("{} wins {} (95% interval {}%)", digest.summary.side.title(), percent(rate), interval(rate)),
        format!(
            "{} red wins, {} blue wins, {}, {} unfinished",
            variation.red.wins,
            variation.blue.wins,
            counted(variation.draws, "draw"),
            variation.unfinished
        ),
        format!(
            "Mean losses: {:.1} red, {:.1} blue",
            variation.red.losses.value, variation.blue.losses.value
        ),
    ];
    lines.extend(digest.earlier.get(&index).map(|&rate| format!("Before your edit: {}", percent(rate))));
    let beaten = listed(digest.summary.beaten_by(index).map(|worse| question.name_of(worse)));
    lines.extend(beaten.map(|beaten| format!("By more than chance it beats {beaten}")));
    lines.push("Click to watch a typical battle.".to_owned());
    lines.join("\n")
}

/// For a tooltip.
pub fn about_a_battle(row: &Row) -> String {
    let ending = match row.winner {
        Some(side) => format!("{} wins", side.title()),
        None if row.is_unfinished() => "Unfinished".to_owned(),
        None => "A draw".to_owned(),
    };
    format!(
        "{} {}{}\n{ending} at turn {}\nLosses: {} red, {} blue\nClick to watch it.",
        row.trial.map.map_or("Seed".to_owned(), |map| format!("Map {map}, seed")),
        row.trial.seed,
        if row.trial.swapped { ", sides swapped" } else { "" },
        row.turns,
        row.losses(Side::Red),
        row.losses(Side::Blue),
    )
}
