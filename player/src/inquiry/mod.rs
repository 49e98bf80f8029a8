//! Asking about a battle's past: what the `why` command and the window share, and the window's panels for it.

mod board;
mod branches;
mod breakpoints;
mod events;
mod findings;
pub mod marks;
mod panel;
pub mod plot;
mod replayer;
mod scale;
mod setting_form;
mod story;
mod timeline;
pub mod widgets;
mod wish;

use anyhow::anyhow;
use ares_model::{Scenario, UnitId};
use ares_trace::Budget;
pub use findings::{Findings, Question};
pub use panel::{Inquiry, Page};
pub use replayer::Replayer;
pub use timeline::Timeline;
pub use wish::Wish;

#[derive(clap::Args, Clone, Copy, Debug)]
pub struct HistoryArgs {
    /// The memory for going back in time, in megabytes; with less, more is fought again
    #[arg(long, value_name = "MB", default_value_t = Budget::default().bytes() / 1_000_000)]
    history: usize,
}

impl HistoryArgs {
    pub fn budget(self) -> Budget {
        Budget::megabytes(self.history)
    }
}

/// The unit with this id, or else the only one with this name.
pub fn find_unit(scenario: &Scenario, id: &str) -> anyhow::Result<UnitId> {
    let units = scenario.units();
    let named: Vec<usize> = (0..units.len()).filter(|&unit| units[unit].label() == id).take(2).collect();
    scenario.find_unit(id).or((named.len() == 1).then(|| UnitId::new(named[0]))).ok_or_else(|| {
        let wanted: String = id.chars().take(100).collect();
        let nearest = units.iter().min_by_key(|unit| strsim::levenshtein(&unit.id, &wanted));
        let hint = nearest.map(|unit| format!("; the nearest id is `{}`", unit.id)).unwrap_or_default();
        anyhow!("the scenario `{}` has no unit `{wanted}`{hint}", scenario.id())
    })
}
