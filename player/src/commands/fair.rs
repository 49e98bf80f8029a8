use std::path::PathBuf;

use ares_model::{Scenario, Turn};
use ares_sim::{Battle, Leak, Trial};

use crate::{
    console::{self, Status, counted},
    load::{BattleArgs, ScenarioArgs},
};

/// The status when somebody acted on what he could not know.
const UNFAIR: Status = Status(3);

/// Check that no man acts on what he cannot know
///
/// Fights twin battles that differ only in what one side cannot know, and compares every man of that side: his steps,
/// his shots, his messages and his mind. Names the first who differs before he could have learned of it, and then ends
/// with status 3.
#[derive(clap::Args)]
pub struct Fair {
    /// A game file, or a dump to go on from
    file: PathBuf,

    #[command(flatten)]
    choice: ScenarioArgs,

    /// The same file and seed give the same battle [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// How many threads to use; it never changes a result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Stop once turn N is done
    #[arg(long, value_name = "N")]
    turns: Option<u64>,

    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
}

impl Fair {
    pub fn run(self) -> anyhow::Result<()> {
        let args = BattleArgs {
            choice: self.choice,
            seed: self.seed,
            threads: self.threads,
            ..BattleArgs::default()
        };
        let battle = args.battle(Some(&self.file))?;
        let last = Turn(self.turns.and_then(|turns| turns.try_into().ok()).unwrap_or(u32::MAX));
        anyhow::ensure!(battle.outcome().is_none(), "the battle is over, so there is nothing to compare");
        anyhow::ensure!(
            last > battle.turn(),
            "the battle is at turn {} already; --turns counts from its start, so give more than that",
            battle.turn()
        );
        report(&battle, &battle.check_fairness(last), self.json)
    }
}

fn report(battle: &Battle, trials: &[Trial], as_json: bool) -> anyhow::Result<()> {
    console::result(if as_json { json(battle, trials) } else { prose(battle, trials) })?;
    if first_leak(trials).is_some() { Err(UNFAIR.into()) } else { Ok(()) }
}

fn first_leak(trials: &[Trial]) -> Option<(&Trial, &Leak)> {
    let leaks = trials.iter().filter_map(|trial| Some((trial, trial.leak.as_ref()?)));
    leaks.min_by_key(|(_, leak)| (leak.turn, leak.unit))
}

fn leak_json(trial: &Trial, leak: &Leak, scenario: &Scenario) -> serde_json::Value {
    serde_json::json!({
        "unit": scenario.unit(leak.unit).id,
        "side": trial.side,
        "turn": leak.turn,
        "secret": trial.secret.word(),
        "since": leak.since,
        "sign": leak.sign,
    })
}

fn json(battle: &Battle, trials: &[Trial]) -> String {
    let scenario = battle.scenario();
    let trial = |trial: &Trial| {
        serde_json::json!({
            "side": trial.side,
            "secret": trial.secret.word(),
            "twins": trial.twins,
            "compared": trial.compared,
            "leak": trial.leak.as_ref().map(|leak| leak_json(trial, leak, scenario)),
        })
    };
    serde_json::json!({
        "scenario": scenario.id(),
        "seed": battle.seed(),
        "fair": first_leak(trials).is_none(),
        "leak": first_leak(trials).map(|(trial, leak)| leak_json(trial, leak, scenario)),
        "trials": trials.iter().map(trial).collect::<Vec<_>>(),
    })
    .to_string()
}

fn prose(battle: &Battle, trials: &[Trial]) -> String {
    let scenario = battle.scenario();
    let width = trials.iter().map(|trial| trial.secret.to_string().len()).max().unwrap_or(0);
    let row = |side: &str, secret: &str, twins: &str, compared: &str, verdict: &str| {
        format!("  {side:4}  {secret:width$}  {twins:>5}  {compared:>9}  {verdict}").trim_end().to_owned()
    };
    let mut lines = vec![
        format!("{}, seed {}", scenario.label(), battle.seed()),
        row("side", "the twins differ in", "twins", "man-turns", "verdict"),
    ];
    lines.extend(trials.iter().map(|trial| {
        let verdict = match &trial.leak {
            Some(leak) => format!("UNFAIR: {} on turn {}", scenario.unit(leak.unit).id, leak.turn),
            None if trial.compared == 0 => "nothing to compare".to_owned(),
            None => "fair".to_owned(),
        };
        let [twins, compared] = [trial.twins.into(), trial.compared].map(|count| count.to_string());
        row(trial.side.word(), &trial.secret.to_string(), &twins, &compared, &verdict)
    }));
    lines.push(
        "A twin is a copy of the battle with that one change. A man-turn is one man compared on one turn."
            .to_owned(),
    );
    lines.push(match first_leak(trials) {
        Some((trial, leak)) => format!(
            "Unfair: on turn {}, {} {} acts on {}, which differs from turn {} on: {}.",
            leak.turn,
            trial.side,
            scenario.unit(leak.unit).id,
            trial.secret,
            leak.since,
            leak.sign
        ),
        None if trials.iter().all(|trial| trial.compared == 0) => "There was nothing to compare.".to_owned(),
        None => {
            let twins = trials.iter().map(|trial| trial.twins as usize).sum();
            format!("Fair: in {} nobody acted on what he could not know.", counted(twins, "twin battle"))
        }
    });
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use std::sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    };

    use ares_command::{Decider, Deliberation};
    use ares_model::{Rank, Side};

    use super::*;

    /// It goes by something other than the officer's beliefs: how often it has been asked, in any battle.
    struct Cheat(AtomicUsize);

    impl Decider for Cheat {
        fn decide(&self, deliberation: &Deliberation) -> usize {
            self.0.fetch_add(1, Ordering::Relaxed) % deliberation.options.len()
        }
    }

    #[test]
    fn a_man_who_acts_on_more_than_he_knows_is_named_and_the_status_is_3() {
        let duel = ScenarioArgs { scenario: Some("duel".into()), ..ScenarioArgs::default() };
        let mut battle = Battle::new(duel.load(None).unwrap(), 0);
        battle.set_decider(Side::Blue, Rank::Captain, Arc::new(Cheat(AtomicUsize::new(0))));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let trials = pool.install(|| battle.check_fairness(Turn(400)));

        assert!(trials.iter().all(|trial| trial.side == Side::Blue || trial.leak.is_none()));
        let said = prose(&battle, &trials);
        assert!(said.contains("blue blue-captain acts on") && said.contains("he decides on \""), "{said}");
        let json: serde_json::Value = serde_json::from_str(&json(&battle, &trials)).unwrap();
        assert_eq!((&json["fair"], &json["leak"]["unit"]), (&false.into(), &"blue-captain".into()));
        let status = report(&battle, &trials, true).unwrap_err();
        assert!(matches!(status.downcast_ref(), Some(Status(3))));
    }
}
