//! A formation's slots for a squad of any size.

use std::sync::LazyLock;

use ares_model::{Formation, Slot};

/// A smaller cluster is the start of a larger one.
static SMALL_CLUSTER: LazyLock<Vec<Slot>> = LazyLock::new(|| cluster(64));

/// So many different slots, the leader's first. A squad larger than its formation continues the pattern behind it.
/// With no formation it is a loose cluster round the leader.
pub fn slots(formation: Option<&Formation>, count: usize) -> Vec<Slot> {
    match formation {
        Some(formation) if !formation.slots.is_empty() => repeated(&formation.slots, count),
        _ => SMALL_CLUSTER.get(..count).map_or_else(|| cluster(count), <[Slot]>::to_vec),
    }
}

fn repeated(pattern: &[Slot], count: usize) -> Vec<Slot> {
    if count <= pattern.len() {
        return pattern[..count].to_vec();
    }
    let mut rows: Vec<i32> = pattern.iter().map(|slot| slot.ahead).collect();
    rows.sort_unstable();
    rows.dedup();
    let gap = rows.windows(2).map(|pair| pair[1] - pair[0]).min().unwrap_or(1);
    let depth = rows[rows.len() - 1] - rows[0] + gap;
    let copy = |number: i32| {
        pattern
            .iter()
            .map(move |slot| Slot { ahead: slot.ahead.saturating_sub(number.saturating_mul(depth)), ..*slot })
    };
    (0..).flat_map(copy).take(count).collect()
}

/// The dark squares of a chessboard, nearest first, and of those the rearmost.
fn cluster(count: usize) -> Vec<Slot> {
    let radius = count.isqrt() as i32 + 1;
    let square =
        (-radius..=radius).flat_map(|ahead| (-radius..=radius).map(move |right| Slot { right, ahead }));
    let mut slots: Vec<Slot> = square.filter(|slot| (slot.right + slot.ahead) % 2 == 0).collect();
    slots.sort_unstable_by_key(|slot| (slot.right.pow(2) + slot.ahead.pow(2), slot.ahead, slot.right));
    slots.truncate(count);
    slots
}
