use std::{
    fs::{self, File},
    io::{BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use ares_model::{Side, Turn, save_whole};
use ares_sim::Battle;

use crate::{console, load::BattleArgs};

/// Fight a battle with no window
#[derive(clap::Args)]
pub struct Run {
    /// The game file
    file: PathBuf,

    #[command(flatten)]
    battle: BattleArgs,

    /// Stop once turn N is done
    #[arg(long, value_name = "N")]
    turns: Option<u64>,

    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,

    /// Write the whole state at the end, as XML
    #[arg(long, value_name = "F")]
    dump: Option<PathBuf>,

    /// Write every event, as JSON Lines
    #[arg(long, value_name = "F")]
    events: Option<PathBuf>,

    /// Write each living unit's place on each turn, as CSV
    #[arg(long, value_name = "F")]
    track: Option<PathBuf>,
}

impl Run {
    pub fn run(self) -> anyhow::Result<()> {
        let mut battle = Battle::new(self.battle.load(Some(&self.file))?, self.battle.seed());
        self.check_outputs()?;
        let mut eyes = self.battle.vision.open(battle.scenario())?;
        let mut logs = Vec::new();
        if let Some(path) = &self.events {
            battle.log_events(true);
            logs.push(Log::create(path, write_events)?);
        }
        if let Some(path) = &self.track {
            logs.push(Log::create(path, write_track)?);
        }

        loop {
            logs.iter_mut().try_for_each(|log| log.add(&battle))?;
            if battle.outcome().is_some() || self.turns.is_some_and(|last| u64::from(battle.turn().0) >= last)
            {
                break;
            }
            eyes.step(&mut battle)?;
        }
        logs.into_iter().try_for_each(Log::finish)?;
        if let Some(path) = &self.dump {
            save_whole(path, |file| battle.write_dump(file))?;
            console::note(format_args!("dumped turn {} to {}", battle.turn(), path.display()));
        }
        console::result(if self.json { json(&battle) } else { prose(&battle) })
    }

    /// No output may take the place of the game file, or of another output.
    fn check_outputs(&self) -> anyhow::Result<()> {
        let identity = |path: &Path| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
        let mut taken = vec![(identity(&self.file), "the game file")];
        for (path, flag) in [(&self.dump, "--dump"), (&self.events, "--events"), (&self.track, "--track")] {
            let Some(path) = path.as_deref().filter(|path| path.is_file() || !path.exists()) else {
                continue;
            };
            let rival = taken.iter().find(|(other, _)| *other == identity(path)).map(|&(_, name)| name);
            ensure!(
                rival.is_none(),
                "{flag} and {} are both {}; choose another name",
                rival.unwrap_or_default(),
                path.display()
            );
            taken.push((identity(path), flag));
        }
        Ok(())
    }
}

type WriteTurn = fn(&Battle, &mut BufWriter<File>) -> anyhow::Result<()>;

/// A file that grows with each turn.
struct Log<'a> {
    path: &'a Path,
    file: BufWriter<File>,
    write_turn: WriteTurn,
}

impl<'a> Log<'a> {
    fn create(path: &'a Path, write_turn: WriteTurn) -> anyhow::Result<Log<'a>> {
        let file = File::create(path).with_context(|| cannot_write(path))?;
        Ok(Log { path, file: BufWriter::with_capacity(1 << 16, file), write_turn })
    }

    fn add(&mut self, battle: &Battle) -> anyhow::Result<()> {
        (self.write_turn)(battle, &mut self.file).with_context(|| cannot_write(self.path))
    }

    fn finish(mut self) -> anyhow::Result<()> {
        self.file.flush().with_context(|| cannot_write(self.path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn write_events(battle: &Battle, file: &mut BufWriter<File>) -> anyhow::Result<()> {
    battle.scenario().with_unit_ids(|| {
        battle.events().iter().try_for_each(|event| {
            serde_json::to_writer(&mut *file, event)?;
            Ok(writeln!(file)?)
        })
    })
}

/// An id holds nothing that CSV would have to quote.
fn write_track(battle: &Battle, file: &mut BufWriter<File>) -> anyhow::Result<()> {
    let turn = battle.turn();
    if turn == Turn(0) {
        writeln!(file, "turn,id,side,x,y,facing,health")?;
    }
    for unit in battle.units().filter(|unit| unit.is_alive()) {
        let (start, stance) = (unit.start(), unit.stance());
        let (x, y, facing) = (stance.tile.x, stance.tile.y, stance.facing.degrees());
        writeln!(file, "{turn},{},{},{x},{y},{facing},{}", start.id, start.side, unit.health())?;
    }
    Ok(())
}

fn tiles_moved(battle: &Battle) -> u64 {
    battle.units().map(|unit| u64::from(unit.record().steps)).sum()
}

fn json(battle: &Battle) -> String {
    let outcome = battle.outcome();
    serde_json::json!({
        "scenario": battle.scenario().id(),
        "seed": battle.seed(),
        "turns": battle.turn(),
        "winner": outcome.and_then(|outcome| outcome.winner),
        "reason": outcome.map_or("stopped", |outcome| outcome.reason.word()),
        "alive": { "red": battle.alive(Side::Red), "blue": battle.alive(Side::Blue) },
        "shots": battle.shots_fired(),
        "tiles_moved": tiles_moved(battle),
        "unit_turns": battle.unit_turns(),
        "hash": battle.hash().to_string(),
    })
    .to_string()
}

fn prose(battle: &Battle) -> String {
    let ending = battle.outcome().map_or_else(|| "Stopped".to_owned(), |outcome| outcome.to_string());
    let mut lines = vec![
        format!("{}, seed {}", battle.scenario().label(), battle.seed()),
        format!("{ending} (turn {})", battle.turn()),
    ];
    lines.extend(battle.scenario().armies().iter().map(|army| {
        let started = battle.scenario().units().iter().filter(|unit| unit.side == army.side).count();
        format!("  {:<5} {} of {started} alive", army.side, battle.alive(army.side))
    }));
    lines.push(format!("  {} shots fired, {} tiles moved", battle.shots_fired(), tiles_moved(battle)));
    lines.push(format!("  hash {}", battle.hash()));
    lines.join("\n")
}
