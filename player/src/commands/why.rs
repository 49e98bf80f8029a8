use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use ares_command::EventId;
use ares_model::Turn;
use ares_trace::History;

use crate::{
    console,
    inquiry::{HistoryArgs, Replayer},
    load::BattleArgs,
};

/// Say why a unit is doing what he is doing
#[derive(clap::Args)]
pub struct Why {
    /// The game file, or a dump
    file: PathBuf,

    /// The unit to ask
    #[arg(long, value_name = "ID", required_unless_present = "event")]
    unit: Option<String>,

    /// The turn to ask on [default: a dump's own, or else the battle's last]
    #[arg(long, value_name = "N")]
    turn: Option<u32>,

    /// Follow a link: tell the story of an event, by the id in brackets or in `run --events`
    #[arg(long, value_name = "ID", conflicts_with_all = ["unit", "turn"])]
    event: Option<String>,

    /// Print the story as one line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    battle: BattleArgs,

    #[command(flatten)]
    history: HistoryArgs,
}

impl Why {
    pub fn run(self) -> anyhow::Result<()> {
        let battle = self.battle.battle(Some(&self.file))?;
        let scenario = battle.scenario().clone();
        let unit = self.unit.as_deref().map(|id| scenario.unit_called(id)).transpose()?;
        let event = self.event.as_deref().map(|id| scenario.with_unit_ids(|| event_id(id))).transpose()?;
        let asked = event.map(EventId::turn).or(self.turn.map(Turn));
        let turn = asked.or(Some(battle.turn()).filter(|&turn| turn > Turn(0))).unwrap_or(Turn(u32::MAX));

        let mut replayer = Replayer::new(self.battle.vision.open(&scenario)?);
        let mut history = History::new(battle, self.history.budget());
        history.go_to(turn, &mut replayer);
        replayer.check()?;
        let reached = history.battle().turn();
        ensure!(
            asked.is_none_or(|asked| asked <= reached),
            "the battle ends on turn {reached}, before turn {turn}"
        );
        ensure!(
            reached <= turn,
            "turn {turn} is before the dump's turn {reached}, and cannot be brought back: fought again from its \
             start, the battle does not arrive at this dump"
        );
        let story = match (event, unit) {
            (Some(event), _) if history.event(event, &mut replayer).is_some() => {
                history.story_of(event, &mut replayer)
            }
            (_, Some(unit)) => history.story(unit, &mut replayer),
            _ => bail!(
                "this battle has no event `{}`; an id holds only for the same file, seed and settings",
                self.event.unwrap_or_default()
            ),
        };
        replayer.check()?;
        let hash = history.battle().hash();
        scenario.with_unit_ids(|| match self.json {
            true => console::result(story.to_json(hash)),
            false => console::result(&story),
        })
    }
}

fn event_id(text: &str) -> anyhow::Result<EventId> {
    serde_json::from_value(text.trim().trim_matches(['[', ']']).into())
        .ok()
        .with_context(|| format!("`{text}` is not the id of an event of this scenario, such as 61:red-2:s1"))
}
