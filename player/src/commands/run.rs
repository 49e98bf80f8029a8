use std::{
    io::{BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use ares_sim::Battle;

use super::{
    outputs::{self, cannot_write},
    stream::{Stream, is_standard_output},
};
use crate::{
    console,
    load::{BattleArgs, Input},
};

/// Fight a battle with no window
#[derive(clap::Args)]
#[command(after_help = "An F of - is standard output. The result then goes to standard error.")]
pub struct Run {
    /// A game file, or a dump to go on from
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
        crate::load::start_threads(self.battle.threads)?;
        let input = Input::open(Some(&self.file))?;
        self.check_outputs(matches!(input, Input::Dump(_)))?;
        let mut battle = self.battle.begin(input)?;
        let start = battle.turn();
        ensure!(
            self.turns.is_none_or(|last| last >= start.0.into()),
            "the dump is at turn {start} already; --turns counts from the start of the battle, so give at least {start}"
        );
        let mut eyes = self.battle.vision.open(battle.scenario())?;
        let mut logs = Vec::new();
        if let Some(path) = &self.events {
            battle.log_events(true);
            logs.push(Log::create(path, "", write_events)?);
        }
        if let Some(path) = &self.track {
            logs.push(Log::create(path, "turn,id,side,x,y,facing,health\n", write_track)?);
        }

        loop {
            logs.iter_mut().try_for_each(|log| log.add(&battle))?;
            if self.is_in_vain(&logs) {
                return Ok(());
            }
            if battle.outcome().is_some() || self.turns.is_some_and(|last| u64::from(battle.turn().0) >= last)
            {
                break;
            }
            eyes.step(&mut battle)?;
        }
        // The battle is fought, so its result is told even if an output fails.
        let written = logs.into_iter().try_for_each(Log::finish).and_then(|()| self.write_dump(&battle));
        let outputs = [&self.dump, &self.events, &self.track].into_iter().filter_map(Option::as_deref);
        let told = outputs::tell(
            if self.json { serde_json::to_string(&battle.bulletin())? } else { prose(&battle) },
            outputs,
        );
        // The process is about to end, and a large battle would take a while to free.
        std::mem::forget(battle);
        written.and(told)
    }

    fn write_dump(&self, battle: &Battle) -> anyhow::Result<()> {
        let Some(path) = &self.dump else { return Ok(()) };
        outputs::save(path, |file| battle.write_dump(file))?;
        console::note(format_args!("dumped turn {} to {}", battle.turn(), outputs::name(path)));
        Ok(())
    }

    /// Whether all that is still to be written would go to a standard output that nobody reads any more.
    fn is_in_vain(&self, logs: &[Log]) -> bool {
        self.dump.is_none()
            && logs.iter().all(|log| log.file.get_ref().is_abandoned())
            && logs.iter().any(|log| is_standard_output(log.path))
    }

    /// A dump may follow the one that it went on from.
    fn check_outputs(&self, is_from_dump: bool) -> anyhow::Result<()> {
        let input = if is_from_dump { "the dump to go on from" } else { "the game file" };
        let mut taken = vec![(input, &*self.file)];
        for (path, flag) in [(&self.dump, "--dump"), (&self.events, "--events"), (&self.track, "--track")] {
            let Some(path) = path else { continue };
            let follows_input = is_from_dump && flag == "--dump" && !is_standard_output(path);
            let needs = taken[usize::from(follows_input)..].iter().copied();
            if flag == "--dump" {
                outputs::check(flag, path, needs)?;
            } else {
                outputs::check_log(flag, path, needs)?;
            }
            taken.push((flag, path));
        }
        Ok(())
    }
}

type WriteTurn = fn(&Battle, &mut BufWriter<Stream>) -> anyhow::Result<()>;

/// A file that grows with each turn.
struct Log<'a> {
    path: &'a Path,
    file: BufWriter<Stream>,
    write_turn: WriteTurn,
}

impl<'a> Log<'a> {
    fn create(path: &'a Path, header: &str, write_turn: WriteTurn) -> anyhow::Result<Log<'a>> {
        let file = Stream::open(path).with_context(|| cannot_write(path))?;
        let mut file = BufWriter::with_capacity(1 << 16, file);
        // A full disk shows now, and not after the battle.
        file.write_all(header.as_bytes()).and_then(|()| file.flush()).with_context(|| cannot_write(path))?;
        Ok(Log { path, file, write_turn })
    }

    fn add(&mut self, battle: &Battle) -> anyhow::Result<()> {
        (self.write_turn)(battle, &mut self.file).with_context(|| cannot_write(self.path))
    }

    fn finish(mut self) -> anyhow::Result<()> {
        self.file.flush().with_context(|| cannot_write(self.path))
    }
}

fn write_events(battle: &Battle, file: &mut BufWriter<Stream>) -> anyhow::Result<()> {
    battle.scenario().with_unit_ids(|| {
        battle.events().iter().try_for_each(|event| {
            serde_json::to_writer(&mut *file, event)?;
            Ok(writeln!(file)?)
        })
    })
}

/// An id holds nothing that CSV would have to quote.
fn write_track(battle: &Battle, file: &mut BufWriter<Stream>) -> anyhow::Result<()> {
    let turn = battle.turn();
    for unit in battle.units().filter(|unit| unit.is_alive()) {
        let (start, stance) = (unit.start(), unit.stance());
        let (x, y, facing) = (stance.tile.x, stance.tile.y, stance.facing.degrees());
        writeln!(file, "{turn},{},{},{x},{y},{facing},{}", start.id, start.side, unit.health())?;
    }
    Ok(())
}

fn prose(battle: &Battle) -> String {
    let ending = battle.verdict().unwrap_or_else(|| "Stopped".to_owned());
    let clock =
        if battle.scenario().is_a_mission() { format!(", {}", battle.turn().clock()) } else { String::new() };
    let mut lines = vec![
        format!("{}, seed {}", battle.scenario().label(), battle.seed()),
        format!("{ending} (turn {}{clock})", battle.turn()),
    ];
    lines.extend(battle.scenario().armies().iter().map(|army| {
        let started = battle.scenario().units().iter().filter(|unit| unit.side == army.side).count();
        let prisoners = match battle.prisoners(army.side) {
            0 => String::new(),
            men => format!(", {men} given up"),
        };
        let score = if battle.scenario().has_a_score() {
            format!(", score {}", battle.score(army.side).total())
        } else {
            String::new()
        };
        format!("  {:<5} {} of {started} alive{prisoners}{score}", army.side, battle.alive(army.side))
    }));
    lines.push(format!("  {} shots fired, {} tiles moved", battle.shots_fired(), battle.tiles_moved()));
    lines.push(format!("  hash {}", battle.hash()));
    lines.join("\n")
}
