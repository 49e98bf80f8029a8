//! The window's command line, and what it opens.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use ares_command::Instruction;
use ares_model::{Side, Turn};
use ares_sim::Battle;
use ares_trace::History;
use web_time::SystemTime;

use super::{
    Player,
    options::{LookArgs, Size},
    session,
    stage::View,
};
use crate::{
    inquiry::HistoryArgs,
    load::{BattleArgs, Input},
    shell::host,
};

#[derive(clap::Args)]
pub struct WindowArgs {
    /// The game file or the dump to open in a window [default: the start screen, or the built-in samples]
    file: Option<PathBuf>,

    #[command(flatten)]
    battle: BattleArgs,

    /// Play as this side's top officer, knowing only what he knows
    #[arg(long, value_name = "red|blue", value_parser = parse_side, conflicts_with_all = ["turn", "unit"])]
    play: Option<Side>,

    /// Open the start screen on FILE, to choose a side, an officer and a difficulty
    #[arg(long, conflicts_with_all = ["play", "turn", "unit"])]
    start_screen: bool,

    /// Start at this turn
    #[arg(long, value_name = "N")]
    turn: Option<u32>,

    /// Start with this unit selected, and asked why
    #[arg(long, value_name = "ID")]
    unit: Option<String>,

    #[command(flatten)]
    history: HistoryArgs,

    /// The view to start in [default: battle; symbolic for a game]
    #[arg(long)]
    view: Option<View>,

    /// The window's size, in points
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    size: Size,

    /// Start with the sound off
    #[arg(long)]
    mute: bool,

    #[command(flatten)]
    look: LookArgs,
}

fn parse_side(word: &str) -> Result<Side, &'static str> {
    Side::from_word(word).ok_or("give red or blue")
}

impl WindowArgs {
    /// With no FILE, a game is of a built-in mission unless it names a sample.
    fn input(&self) -> anyhow::Result<Input> {
        if self.file.is_none() {
            let missions = crate::load::missions()?;
            let is_named = |id: &str| missions.scenarios().any(|(_, mission)| mission.id() == Some(id));
            if self.battle.choice.scenario.as_deref().map_or(self.play.is_some(), is_named) {
                return Ok(Input::Game(missions));
            }
        }
        Input::open(self.file.as_deref())
    }

    /// Whether the command line asks for no battle in particular.
    fn is_bare(&self) -> bool {
        let BattleArgs { choice, seed, .. } = &self.battle;
        self.file.is_none()
            && choice.scenario.is_none()
            && choice.settings.is_empty()
            && !choice.swap_sides
            && seed.is_none()
            && self.play.is_none()
            && self.turn.is_none()
            && self.unit.is_none()
            && self.view.is_none()
    }

    /// In points.
    pub fn size(&self) -> [f32; 2] {
        self.size.0.map(|side| side as f32)
    }

    /// Reads the battle. Gives the window's title, and what makes its contents once there is a window.
    pub fn prepare(self) -> anyhow::Result<(String, eframe::AppCreator<'static>)> {
        crate::load::start_threads(self.battle.threads)?;
        let mut warning = None;
        let (mut battle, scenarios) = match self.input()? {
            Input::Game(document) => {
                let game = self.battle.choice.compile(document)?;
                (
                    Battle::new(self.battle.choice.choose(&game)?, self.battle.seed()),
                    game.scenarios().to_vec(),
                )
            }
            Input::Dump(dump) => {
                warning = crate::load::warning_about(&dump);
                let battle = self.battle.resume(*dump)?;
                let scenarios = vec![battle.scenario().clone()];
                (battle, scenarios)
            }
        };
        if let Some(side) =
            self.play.filter(|&side| battle.played().is_none_or(|man| battle.unit(man).start().side != side))
        {
            let top = battle
                .scenario()
                .army(side)
                .with_context(|| format!("the scenario has no {side} army to play"))?
                .top;
            let holder = battle.units().find(|man| man.died().is_none() && man.mind().command() == Some(top));
            let holder = holder
                .with_context(|| format!("nobody commands the {side} army on turn {}", battle.turn()))?
                .id();
            ensure!(
                battle.instruct(holder, Instruction::TakeOver),
                "the {side} army's top officer cannot be played"
            );
        }
        let is_bare = self.is_bare();
        let unit = self.unit.as_deref().map(|id| battle.scenario().unit_called(id)).transpose()?;
        let dress = self.look.prepare()?;
        let title = session::title(battle.scenario());
        let create: eframe::AppCreator = Box::new(move |creation| {
            let graphics = creation.wgpu_render_state.as_ref().ok_or("the window was opened without wgpu")?;
            let (history, here) = (History::new(battle, self.history.budget()), PathBuf::new());
            let mut player =
                Player::new(&creation.egui_ctx, graphics, history, self.battle.vision, scenarios, here)?;
            ares_view::theme::remember(&creation.egui_ctx);
            player.session.stage.view = self.view.unwrap_or(player.session.stage.view);
            player.session.games_folder = host::games_folder().unwrap_or_default();
            if is_bare || self.start_screen {
                // Each game has its own luck, unless a seed is asked for.
                let luck = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs() % 100_000);
                player.go_to_the_start(!is_bare, self.battle.seed.unwrap_or(luck));
                host::set_title(&creation.egui_ctx, "ARES Player".to_owned());
            }
            player.warn(warning);
            player.session.muted = self.mute;
            player.sound.switch_on();
            dress(&mut player.session.stage);
            if self.turn.is_some() || unit.is_some() {
                player.open_at(self.turn.map(Turn), unit);
            }
            Ok(Box::new(player))
        });
        Ok((title, create))
    }
}
