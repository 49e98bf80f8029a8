//! The Player's window.
//!
//! Its modules stand on floors, and each imports only from those below:
//!
//! 1. `app` lays out a frame.
//! 2. `toolbar`, `sidebar`, `status`, `asking`, `field` and `leaving` are its panels.
//! 3. `controls` and `links` do what the user asks for.
//! 4. `session` is the state that they share, with the `stage` that draws and the `fight` that is drawn.
//! 5. `runner` starts the `worker`, which fights on a thread of its own. `protocol` is what the two say.

mod action;
mod app;
pub(crate) mod areas;
mod asking;
mod controls;
mod dossier;
mod dump_file;
mod ear;
mod field;
mod fight;
mod leaving;
mod legend;
mod links;
mod mission;
pub(crate) mod moment;
pub(crate) mod options;
pub(crate) mod outlook;
mod pace;
mod protocol;
mod runner;
mod session;
mod sidebar;
mod sound;
mod speed;
pub(crate) mod stage;
mod status;
mod strength;
mod toolbar;
mod worker;

pub use app::Player;

use std::path::PathBuf;

use anyhow::anyhow;
use ares_model::Turn;
use ares_sim::Battle;
use ares_trace::History;

use crate::{
    inquiry::{HistoryArgs, find_unit},
    load::{BattleArgs, Input},
    vision::NO_ADAPTER,
};
use options::{LookArgs, Size};
use stage::View;

/// Also the name of its desktop entry.
const APP_ID: &str = "ares-player";

#[derive(clap::Args)]
pub(crate) struct WindowArgs {
    /// The game file or the dump to open in a window [default: the built-in samples]
    file: Option<PathBuf>,

    #[command(flatten)]
    battle: BattleArgs,

    /// Start at this turn
    #[arg(long, value_name = "N")]
    turn: Option<u32>,

    /// Start with this unit selected, and asked why
    #[arg(long, value_name = "ID")]
    unit: Option<String>,

    #[command(flatten)]
    history: HistoryArgs,

    /// The view to start in
    #[arg(long, default_value = "battle")]
    view: View,

    /// The window's size, in points
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    size: Size,

    /// Start with the sound off
    #[arg(long)]
    mute: bool,

    #[command(flatten)]
    look: LookArgs,
}

impl WindowArgs {
    pub fn run(self) -> anyhow::Result<()> {
        crate::load::start_threads(self.battle.threads)?;
        let (battle, scenarios) = match Input::open(self.file.as_deref())? {
            Input::Game(document) => {
                let game = self.battle.choice.compile(document)?;
                (
                    Battle::new(self.battle.choice.choose(&game)?, self.battle.seed()),
                    game.scenarios().to_vec(),
                )
            }
            Input::Dump(dump) => {
                let battle = self.battle.resume(*dump)?;
                let scenarios = vec![battle.scenario().clone()];
                (battle, scenarios)
            }
        };
        let unit = self.unit.as_deref().map(|id| find_unit(battle.scenario(), id)).transpose()?;
        let dress = self.look.prepare()?;
        let viewport = egui::ViewportBuilder::default()
            .with_title(session::title(battle.scenario()))
            .with_app_id(APP_ID)
            .with_icon(ares_view::theme::icon())
            .with_inner_size(self.size.0.map(|side| side as f32))
            .with_min_inner_size([480.0, 320.0]);
        let options =
            eframe::NativeOptions { viewport, persist_window: false, dithering: false, ..Default::default() };
        let create: eframe::AppCreator = Box::new(|creation| {
            let graphics = creation.wgpu_render_state.as_ref().ok_or("the window was opened without wgpu")?;
            let (history, here) = (History::new(battle, self.history.budget()), PathBuf::new());
            let mut player =
                Player::new(&creation.egui_ctx, graphics, history, self.battle.vision, scenarios, here)?;
            player.session.stage.view = self.view;
            player.session.muted = self.mute;
            player.sound.switch_on();
            dress(&mut player.session.stage);
            if self.turn.is_some() || unit.is_some() {
                player.open_at(self.turn.map(Turn), unit);
            }
            Ok(Box::new(player))
        });
        eframe::run_native(APP_ID, options, create).map_err(|error| explain(&error))
    }
}

fn explain(error: &eframe::Error) -> anyhow::Error {
    let (cause, remedy) = match error {
        eframe::Error::AppCreation(cause) => return anyhow!("{cause}"),
        eframe::Error::Wgpu(_) => ("there is no graphics adapter that can draw in it", NO_ADAPTER),
        _ => ("there is no display", "Set DISPLAY or WAYLAND_DISPLAY, or run it from a desktop."),
    };
    // winit puts a place in its own source before the reason.
    let detail = error.to_string();
    let detail = detail
        .rsplit_once(".rs:")
        .and_then(|(_, rest)| rest.split_once(": "))
        .map_or(&*detail, |(_, reason)| reason);
    anyhow!(
        "cannot open the window: {cause}\n  {detail}\n{remedy}\nThese need no display:\n  \
         ares-player run FILE\n      fights the battle and prints the result\n  \
         ares-player shot FILE --view battle --out battle.png\n      \
         draws a picture of it, for which a software adapter is enough"
    )
}
