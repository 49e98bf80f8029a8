//! How often a Captain wins who gives himself a certain chance.

use ares_command::{Course, Happening};
use ares_model::Side;
use ares_sim::Battle;
use rayon::prelude::*;

use crate::scenes;

/// The seeds of the duels that are fitted to begin here, far from those that are reported on. Each has its own ground.
const FITTING_SEEDS: u64 = 1 << 32;
/// A forecast that is surer than this says nothing about the scale.
const SUREST: f64 = 0.02;

/// What red's Captain said when he first chose to fight.
struct Row {
    chance: f64,
    /// Which of the constants it went by, as far as the arms of the two sides tell.
    constant: &'static str,
    /// His true share of all the men.
    head_count: f64,
    won: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fight {
    Meeting,
    /// Blue defends.
    Assault,
}

fn duel(fight: Fight, seed: u64, settings: &[&str]) -> Option<Row> {
    let mut dice = scenes::Dice::new(!seed);
    let larger = dice.between(9, 18);
    let smaller = dice.between((larger + 2) / 3, larger);
    let men = if seed.is_multiple_of(2) { [larger, smaller] } else { [smaller, larger] };
    let mut arms = Vec::new();
    for (side, men) in ["red", "blue"].into_iter().zip(men).filter(|_| seed % 4 >= 2) {
        arms.push(format!("{side}.kind=rifleman"));
        arms.extend(
            (1..men).take(dice.between(0, 2) as usize).map(|man| format!("{}-{man}.kind=gunner", &side[..1])),
        );
    }
    let settings: Vec<&str> = arms.iter().map(String::as_str).chain(settings.iter().copied()).collect();
    let scene = scenes::two_squads(seed, men.map(|men| men - 1), fight == Fight::Assault, &settings);
    let mut battle = Battle::new(scene, seed);
    battle.log_events(true);
    let mut said = None;
    while said.is_none() && battle.outcome().is_none() {
        battle.step();
        let mut reds = battle.events().iter().filter(|event| battle.world().side(event.unit) == Side::Red);
        said = reds.find_map(|event| {
            let Happening::Decided { chosen, options, reasoning, .. } = &event.what else { return None };
            let weighed = options.iter().zip(&reasoning.prospects);
            let chances = weighed
                .filter_map(|(option, it)| Some((option.name == *chosen, option.win_chance?, it.course)));
            // One who retreats is judged by the best chance that he turned down.
            chances.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))
        });
    }
    battle.log_events(false);
    let ((_, chance, course), won) = (said?, battle.finish().winner? == Side::Red);
    let [own, enemy] = ["r-", "b-"].map(|squad| arms.iter().any(|setting| setting.starts_with(squad)));
    let constant = match course {
        Course::Hold if own && enemy => "DUELLING",
        Course::Hold => "HOLDING",
        _ if enemy && !own => "STALKING",
        _ if fight == Fight::Assault => "ASSAULTING",
        _ => "ATTACKING",
    };
    Some(Row {
        chance: chance.into(),
        constant,
        head_count: f64::from(men[0]) / f64::from(men[0] + men[1]),
        won: f64::from(won),
    })
}

pub fn report(fight: Fight, battles: u64, settings: &[&str]) {
    let rows: Vec<Row> =
        (0..battles).into_par_iter().filter_map(|seed| duel(fight, seed, settings)).collect();
    println!("win_chance  battles  mean said  won");
    for bin in 0..5 {
        let rows: Vec<_> = rows.iter().filter(|row| ((row.chance * 5.0) as u32).min(4) == bin).collect();
        let percent =
            |of: fn(&Row) -> f64| 100.0 * rows.iter().map(|row| of(row)).sum::<f64>() / rows.len() as f64;
        let (said, won) = (percent(|row| row.chance), percent(|row| row.won));
        println!("{:>3}-{:<3}%    {:>7}  {said:>8.1}%  {won:.1}%", bin * 20, bin * 20 + 20, rows.len());
    }
    let brier = |of: fn(&Row) -> f64| {
        rows.iter().map(|row| (of(row) - row.won) * (of(row) - row.won)).sum::<f64>() / rows.len() as f64
    };
    println!(
        "Brier score {:.3}; that of a head count, his true share of all the men, {:.3}",
        brier(|row| row.chance),
        brier(|row| row.head_count)
    );
}

/// The forecast that is measured has the present constants in it, so what is fitted is a correction to those. Since
/// officers then choose otherwise, it may need a second round.
pub fn calibrate(battles: u64) {
    let fought =
        |fight| (0..battles).into_par_iter().filter_map(move |seed| duel(fight, FITTING_SEEDS + seed, &[]));
    let assaults = fought(Fight::Assault).filter(|row| row.constant == "ASSAULTING");
    let rows: Vec<Row> = fought(Fight::Meeting).chain(assaults).collect();
    for name in ["ATTACKING", "ASSAULTING", "HOLDING", "STALKING", "DUELLING"] {
        let unsure =
            rows.iter().filter(|row| row.constant == name && (SUREST..1.0 - SUREST).contains(&row.chance));
        let points: Vec<[f64; 2]> =
            unsure.map(|row| [(row.chance / (1.0 - row.chance)).ln(), row.won]).collect();
        let [shift, slope] = logistic_regression(&points);
        println!(
            "{name}, by {} duels: [shift, slope] becomes [{shift:.2} + {slope:.2} × shift, {slope:.2} × slope]",
            points.len()
        );
    }
}

/// The line through the logarithm of the odds under which the outcomes are likeliest, by Newton's method.
fn logistic_regression(points: &[[f64; 2]]) -> [f64; 2] {
    const ROUNDS: usize = 30;
    (0..ROUNDS).fold([0.0, 0.0], |[shift, slope], _| {
        let (mut gradient, mut curvature) = ([0.0; 2], [0.0; 3]);
        for &[x, won] in points {
            let chance = 1.0 / (1.0 + (-shift - slope * x).exp());
            let (miss, weight) = (won - chance, chance * (1.0 - chance));
            gradient = [gradient[0] + miss, gradient[1] + miss * x];
            curvature = [curvature[0] + weight, curvature[1] + weight * x, curvature[2] + weight * x * x];
        }
        let ([a, b, c], [g, h]) = (curvature, gradient);
        [shift + (c * g - b * h) / (a * c - b * b), slope + (a * h - b * g) / (a * c - b * b)]
    })
}
