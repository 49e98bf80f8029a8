//! Lets a batch put its file in order, and a search write its best, when it is told to stop.
//!
//! A hang-up is left alone, so that `nohup` works. It costs only the battles under way, as any kill does.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use signal_hook::consts::{SIGINT, SIGTERM};

/// The number of the signal that has come, or 0.
pub struct Interruption(Arc<AtomicUsize>);

impl Interruption {
    pub fn listen() -> anyhow::Result<Interruption> {
        let signal = Arc::new(AtomicUsize::new(0));
        signal_hook::flag::register_usize(SIGTERM, signal.clone(), SIGTERM as usize)?;
        let noted = signal.clone();
        // This fails where Ctrl+C is to be ignored, as in a script's background, and then it stays so.
        _ = ctrlc::try_set_handler(move || noted.store(SIGINT as usize, Relaxed));
        Ok(Interruption(signal))
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Relaxed) != 0
    }

    /// Whether one has come since this was last asked.
    pub fn take(&self) -> bool {
        self.0.swap(0, Relaxed) != 0
    }

    /// Ends the process by the signal. Only that, and no exit status, stops a shell's loop.
    pub fn pass_on(&self) -> anyhow::Result<()> {
        Ok(signal_hook::low_level::emulate_default_handler(self.0.load(Relaxed) as i32)?)
    }
}
