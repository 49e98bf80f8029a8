//! What a game is made of, apart from its panels: what the player is shown, and what he has in hand.

mod draft;
mod log;
mod post;
mod report;
mod setup;

use ares_command::Steering;
use ares_model::{Tile, Turn, UnitId};
pub use draft::{Draft, Start, formations};
pub use log::{Tone, alert, errand};
pub use post::{Condition, Gear, Post, Row};
pub use report::Report;
pub use setup::{Difficulty, Setup};

/// There while the window is locked to the played man's belief.
pub struct Game {
    /// The troops that the next order is for.
    pub selected: Vec<UnitId>,
    pub draft: Draft,
    /// The tile that the menu of orders is open on, or that an entry of the log points out.
    pub menu_tile: Option<Tile>,
    pub pointed: Option<Tile>,
    /// What the game has paused for.
    pub alert: Option<String>,
    pub shows_briefing: bool,
    pub wants_advice: bool,
    pub pauses_at_alerts: bool,
}

impl Game {
    pub fn new(shows_briefing: bool) -> Game {
        Game {
            selected: Vec::new(),
            draft: Draft::default(),
            menu_tile: None,
            pointed: None,
            alert: None,
            shows_briefing,
            wants_advice: false,
            pauses_at_alerts: true,
        }
    }

    /// Selects a troop alone, or `adds` it to the others or takes it from them.
    pub fn select(&mut self, troop: UnitId, adds: bool) {
        match self.selected.iter().position(|&it| it == troop) {
            Some(place) if adds => _ = self.selected.remove(place),
            None if adds => self.selected.push(troop),
            _ => self.selected = vec![troop],
        }
    }
}

/// A man whom the user steers.
pub struct Hand {
    pub unit: UnitId,
    /// The way that he looks, in degrees.
    pub heading: f32,
    pub weapon: u8,
    /// A click counts until a turn has been fought with it.
    pub trigger: Option<(Tile, Turn)>,
    pub sent: Option<Steering>,
}
