//! What is chosen before a game: whom to play, and how hard the enemy is.

use std::sync::Arc;

use anyhow::{Context, ensure};
use ares_command::Instruction;
use ares_model::{Element, Scenario, Setting, Side, UnitId};
use ares_sim::Battle;

type Attributes = &'static [(&'static str, f32)];

/// The doctrines that any enemy can be given, each with its id and its name.
const DOCTRINES: [(&str, &str, Attributes); 2] = [
    (
        "sluggish-enemy",
        "Sluggish",
        &[
            ("captain-interval", 50.0),
            ("colonel-interval", 250.0),
            ("general-interval", 400.0),
            ("help-radius", 0.0),
            ("retreat-below", 0.5),
            ("patrol-interval", 0.0),
        ],
    ),
    (
        "keen-enemy",
        "Keen",
        &[
            ("captain-interval", 5.0),
            ("colonel-interval", 15.0),
            ("general-interval", 40.0),
            ("help-radius", 70.0),
        ],
    ),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    AsWritten,
    Hard,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub man: UnitId,
    pub side: Side,
    /// In turns.
    pub own_lag: f64,
    pub enemy_lag: f64,
    /// With none, he keeps his own.
    pub enemy_doctrine: Option<String>,
}

impl Setup {
    /// None if that side has no army.
    pub fn new(scenario: &Scenario, side: Side, difficulty: Difficulty) -> Option<Setup> {
        let army = scenario.army(side)?;
        let written = scenario.army(side.enemy()).map_or(0.0, |enemy| enemy.lag);
        let (own_lag, enemy_lag, doctrine) = match difficulty {
            Difficulty::Easy => (army.lag, written.max(50.0), Some(DOCTRINES[0].0)),
            Difficulty::AsWritten => (army.lag, written, None),
            Difficulty::Hard => (army.lag.max(20.0), written.min(1.0), Some(DOCTRINES[1].0)),
        };
        Some(Setup { man: army.top, side, own_lag, enemy_lag, enemy_doctrine: doctrine.map(str::to_owned) })
    }

    /// Each doctrine's id and name: the file's, and the two that are built in.
    pub fn doctrines(scenario: &Scenario) -> Vec<(String, String)> {
        let own = scenario.source().root().children().filter(|it| it.name() == "doctrine");
        let mut all: Vec<_> = own
            .filter_map(|it| Some((it.id()?.to_owned(), it.get("name").or(it.id())?.to_owned())))
            .collect();
        for (id, name, _) in DOCTRINES {
            if all.iter().all(|(own, _)| own != id) {
                all.push((id.to_owned(), name.to_owned()));
            }
        }
        all
    }

    /// At turn 0, with the user in his place.
    pub fn battle(&self, scenario: &Arc<Scenario>, seed: u64) -> anyhow::Result<Battle> {
        let (mut source, enemy) = (scenario.source().clone(), self.side.enemy());
        let lags = [(self.side, self.own_lag), (enemy, self.enemy_lag)].into_iter();
        let lags = lags.filter(|&(side, lag)| scenario.army(side).is_some_and(|army| army.lag != lag));
        let mut settings: Vec<Setting> =
            lags.map(|(side, lag)| Setting::new(&format!("{side}.lag"), &lag.to_string())).collect();
        if let Some(id) = self.enemy_doctrine.as_deref().filter(|_| scenario.army(enemy).is_some()) {
            let is_in_the_file =
                source.root().children().any(|it| it.name() == "doctrine" && it.id() == Some(id));
            if let Some((_, name, values)) = DOCTRINES.iter().find(|it| it.0 == id && !is_in_the_file) {
                let doctrine = Element::new("doctrine").with("id", id).with("name", name);
                source
                    .root_mut()
                    .nodes_mut()
                    .insert(0, values.iter().fold(doctrine, |it, (key, value)| it.with(key, value)).into());
            }
            settings.push(Setting::new(&format!("{enemy}.doctrine"), id));
        }
        settings.iter().try_for_each(|setting| source.apply(None, setting))?;
        let scenario = match settings.is_empty() {
            true => scenario.clone(),
            false => source
                .compile()
                .into_game()
                .context("the scenario cannot be made that hard")?
                .scenario(None)?,
        };
        let mut battle = Battle::new(scenario, seed);
        ensure!(battle.instruct(self.man, Instruction::TakeOver), "he is not there to be played");
        Ok(battle)
    }
}
