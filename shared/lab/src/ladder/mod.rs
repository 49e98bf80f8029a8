//! The AI against scripted opponents, on generated maps with the sides swapped.

mod opponents;
mod script;

use std::ops::Range;

use ares_maps::Forces;
use ares_model::{Document, Element, Node, Setting, Side};
use ares_sim::Battle;
pub use opponents::Opponent;
use rayon::prelude::*;
use serde::Serialize;

use crate::{Estimate, Maps, PlanError, statistics};

/// The id of the doctrine that settings can give the AI alone.
const OWN_DOCTRINE: &str = "ai";

/// What to fight.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ladder {
    /// The seeds of the maps, which are also those of their battles.
    pub maps: Range<u64>,
    /// As for [`Maps`].
    pub size: Option<i32>,
    pub units: Option<usize>,
    pub forces: Forces,
    pub opponents: Vec<Opponent>,
    /// Keys and values. `ai` and `foe` stand for the colour that each has, and `ai.doctrine` for a doctrine of the AI's own.
    pub settings: Vec<(String, String)>,
}

/// One battle of a ladder.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Bout {
    pub opponent: &'static str,
    pub map: u64,
    /// The AI's.
    pub side: Side,
    pub winner: Option<Side>,
    pub turns: u32,
    /// The men who are left to the AI, and to its opponent.
    pub left: u32,
    pub enemy_left: u32,
}

/// How the AI did in some battles. One that runs out of time is not won.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rung {
    pub battles: usize,
    pub wins: usize,
    pub losses: usize,
    pub undecided: usize,
    pub win_rate: Estimate,
    /// The means of a battle.
    pub left: f64,
    pub enemy_left: f64,
    pub turns: f64,
}

impl Rung {
    pub fn of<'a>(bouts: impl IntoIterator<Item = &'a Bout>) -> Rung {
        let mut bouts: Vec<&Bout> = bouts.into_iter().collect();
        // The bouts on one map share its ground, and so are one sample.
        bouts.sort_by_key(|bout| bout.map);
        let has_won = |bout: &Bout| bout.winner == Some(bout.side);
        let maps = bouts.chunk_by(|a, b| a.map == b.map);
        let sample: Vec<(f64, f64)> =
            maps.map(|map| (map.iter().filter(|it| has_won(it)).count() as f64, map.len() as f64)).collect();
        let mean = |of: fn(&Bout) -> u32| {
            bouts.iter().map(|bout| f64::from(of(bout))).sum::<f64>() / bouts.len().max(1) as f64
        };
        let (wins, undecided) = (
            bouts.iter().filter(|it| has_won(it)).count(),
            bouts.iter().filter(|it| it.winner.is_none()).count(),
        );
        Rung {
            battles: bouts.len(),
            wins,
            losses: bouts.len() - wins - undecided,
            undecided,
            win_rate: statistics::rate(&sample),
            left: mean(|bout| bout.left),
            enemy_left: mean(|bout| bout.enemy_left),
            turns: mean(|bout| bout.turns),
        }
    }
}

impl Ladder {
    /// Against every stock opponent, with armies as `generate` makes them.
    pub fn new(maps: Range<u64>) -> Ladder {
        Ladder {
            maps,
            size: None,
            units: None,
            forces: Forces::Rifles,
            opponents: Opponent::ALL.to_vec(),
            settings: Vec::new(),
        }
    }

    /// Fights each opponent twice on each map, on the threads of the current rayon pool. `watch` is given each battle as
    /// it ends, with its game file, and the first error of it ends the ladder. The order of the result is always the same.
    pub fn run<E: From<PlanError> + Send>(
        &self,
        watch: impl Fn(&Bout, &Document) -> Result<(), E> + Sync,
    ) -> Result<Vec<Bout>, E> {
        let mut bouts = Vec::new();
        // So many maps are held at a time that every thread has a battle.
        let at_a_time = rayon::current_num_threads().div_ceil(self.opponents.len().max(1));
        for first in self.maps.clone().step_by(at_a_time) {
            let maps = (first..self.maps.end.min(first.saturating_add(at_a_time as u64))).into_par_iter();
            let countries: Vec<(u64, Document)> =
                maps.map(|map| Ok((map, self.country(map)?))).collect::<Result<_, PlanError>>()?;
            let pairings = self
                .opponents
                .iter()
                .flat_map(|opponent| [Side::Red, Side::Blue].map(|side| (opponent, side)));
            let fights: Vec<_> = countries
                .iter()
                .flat_map(|country| pairings.clone().map(move |pairing| (country, pairing)))
                .collect();
            let fight = |((map, country), (opponent, side)): (&(u64, Document), (&Opponent, Side))| {
                let document = self.game_file(country, opponent, side)?;
                let bout = fight(&document, opponent.name, *map, side)?;
                watch(&bout, &document).map(|()| bout)
            };
            bouts.extend(fights.into_par_iter().with_max_len(1).map(fight).collect::<Result<Vec<_>, E>>()?);
        }
        Ok(bouts)
    }

    fn country(&self, map: u64) -> Result<Document, PlanError> {
        Maps { seeds: self.maps.clone(), size: self.size, units: self.units, forces: self.forces }
            .game_file(map)
    }

    /// With the AI on this side.
    fn game_file(&self, country: &Document, opponent: &Opponent, side: Side) -> Result<Document, PlanError> {
        let mut document = country.clone();
        opponent.take_over(side.enemy(), &mut document, &*country.compile().into_game()?.scenario(None)?);
        if self.settings.iter().any(|(key, _)| key.starts_with("ai.doctrine.")) {
            document
                .root_mut()
                .nodes_mut()
                .insert(0, Node::from(Element::new("doctrine").with("id", OWN_DOCTRINE)));
            document.apply(None, &Setting::new(&format!("{side}.doctrine"), OWN_DOCTRINE))?;
        }
        for (typed, value) in &self.settings {
            let key = match typed.split_once('.') {
                Some(("ai", rest)) => match rest.strip_prefix("doctrine.") {
                    Some(attribute) => format!("doctrine.{OWN_DOCTRINE}.{attribute}"),
                    None => format!("{side}.{rest}"),
                },
                Some(("foe", rest)) => format!("{}.{rest}", side.enemy()),
                _ => typed.clone(),
            };
            document.apply(None, &Setting::new(&key, value)).map_err(|error| {
                let hint = if key == *typed {
                    "\nOn a ladder, `ai` and `foe` stand for the two armies."
                } else {
                    ""
                };
                PlanError::Refused(error.to_string().replace(&format!("{key}="), &format!("{typed}=")) + hint)
            })?;
        }
        Ok(document)
    }
}

fn fight(document: &Document, opponent: &'static str, map: u64, side: Side) -> Result<Bout, PlanError> {
    let mut battle = Battle::new(document.compile().into_game()?.scenario(None)?, map);
    let winner = battle.finish().winner;
    Ok(Bout {
        opponent,
        map,
        side,
        winner,
        turns: battle.turn().0,
        left: battle.alive(side),
        enemy_left: battle.alive(side.enemy()),
    })
}
