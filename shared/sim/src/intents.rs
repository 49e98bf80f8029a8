//! Reading a turn's intents on every thread, before the world is changed on one.

use ares_command::Intent;
use ares_model::UnitId;
use rayon::prelude::*;

/// Intents in one job for a thread.
const RUN: usize = 1024;

/// What `read` finds in each run of the intents, in their order.
pub(crate) fn read_in_runs<T: Send>(
    intents: &[(UnitId, Intent)],
    read: impl Fn(&[(UnitId, Intent)]) -> Vec<T> + Sync + Send,
) -> impl Iterator<Item = T> {
    let (only, several): (_, Vec<_>) = if intents.len() <= RUN {
        (read(intents), Vec::new())
    } else {
        (Vec::new(), intents.par_chunks(RUN).map(read).collect())
    };
    only.into_iter().chain(several.into_iter().flatten())
}
