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
