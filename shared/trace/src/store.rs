//! The snapshots and events of one branch that are in memory. Any that is dropped can be had again by replay.

use std::collections::BTreeMap;

use ares_command::{Event, EventId};
use ares_model::Turn;
use ares_sim::Battle;

use crate::budget::{size_of_battle, size_of_events};

/// Turns between snapshots, while there is room.
const SNAPSHOT_INTERVAL: u32 = 20;
/// More would make choosing which to drop slow.
const MOST_SNAPSHOTS: usize = 1000;

pub(crate) struct Snapshot {
    pub battle: Battle,
    /// How many of the branch's edits it has had.
    pub edits: usize,
    bytes: usize,
    /// Whether there is no way to have it again.
    is_pinned: bool,
}

#[derive(Default)]
pub(crate) struct Store {
    /// In bytes. Snapshots may fill three quarters of it, and events nearly all the rest.
    pub room: usize,
    snapshots: BTreeMap<Turn, Snapshot>,
    snapshot_bytes: usize,
    pages: BTreeMap<Turn, Box<[Event]>>,
    page_bytes: usize,
    /// Events that have been asked for by id. They outlast their pages, so that a story is replayed only once.
    cited: BTreeMap<EventId, Event>,
    cited_bytes: usize,
}

impl Store {
    pub fn bytes(&self) -> usize {
        self.snapshot_bytes + self.page_bytes + self.cited_bytes
    }

    pub fn pin(&mut self, battle: &Battle, edits: usize) {
        self.insert(battle, edits, size_of_battle(battle), true);
    }

    pub fn unpin(&mut self, turn: Turn) {
        self.snapshots.entry(turn).and_modify(|snapshot| snapshot.is_pinned = false);
    }

    fn insert(&mut self, battle: &Battle, edits: usize, bytes: usize, is_pinned: bool) {
        let mut battle = battle.clone();
        battle.log_events(false);
        self.snapshot_bytes += bytes;
        self.snapshots.insert(battle.turn(), Snapshot { battle, edits, bytes, is_pinned });
    }

    /// Keeps what there is room for of the turn that has just been fought.
    pub fn note(&mut self, battle: &Battle, edits: usize) {
        let turn = battle.turn();
        if !self.pages.contains_key(&turn) {
            self.add_page(turn, battle.events());
        }
        if turn.0.is_multiple_of(SNAPSHOT_INTERVAL) && !self.snapshots.contains_key(&turn) {
            let bytes = size_of_battle(battle);
            if self.make_room(turn, bytes) {
                self.insert(battle, edits, bytes, false);
            }
        }
    }

    /// The pages farthest from the new one go first.
    fn add_page(&mut self, turn: Turn, events: &[Event]) {
        let (bytes, room) = (size_of_events(events), self.room / 64 * 15);
        while self.page_bytes + bytes > room {
            let ends = self.pages.keys().next().into_iter().chain(self.pages.keys().next_back());
            let Some(&farthest) = ends.max_by_key(|end| end.0.abs_diff(turn.0)) else { return };
            self.page_bytes -= self.pages.remove(&farthest).map_or(0, |page| size_of_events(&page));
        }
        self.page_bytes += bytes;
        self.pages.insert(turn, events.into());
    }

    /// Drops snapshots until one of turn `new` fits, and says whether that one is worth it.
    ///
    /// The first to go is the one that leaves the smallest gap for its distance from `new`. So they stay close
    /// together where the user is looking, and thin out from there.
    fn make_room(&mut self, new: Turn, bytes: usize) -> bool {
        const NEAR: f32 = 100.0;
        while self.snapshot_bytes + bytes > self.room / 4 * 3 || self.snapshots.len() >= MOST_SNAPSHOTS {
            let mut turns: Vec<Turn> = self.snapshots.keys().copied().collect();
            turns.insert(turns.partition_point(|&turn| turn < new), new);
            let worth = |index: usize| {
                let (before, turn) = (turns[index - 1], turns[index]);
                let gap = turns.get(index + 1).map_or(2 * turn.since(before), |after| after.since(before));
                gap as f32 / (NEAR + turn.0.abs_diff(new.0) as f32)
            };
            let least = (1..turns.len())
                .filter(|&index| self.snapshots.get(&turns[index]).is_none_or(|snapshot| !snapshot.is_pinned))
                .min_by(|&a, &b| worth(a).total_cmp(&worth(b)));
            let Some(dropped) = least.and_then(|index| self.snapshots.remove(&turns[index])) else {
                return false;
            };
            self.snapshot_bytes -= dropped.bytes;
        }
        true
    }

    /// The latest that is no later than `turn`.
    pub fn snapshot(&self, turn: Turn) -> Option<&Snapshot> {
        self.snapshots.range(..=turn).next_back().map(|(_, snapshot)| snapshot)
    }

    pub fn pages_after(&self, turn: Turn) -> impl DoubleEndedIterator<Item = &[Event]> {
        self.pages.range(turn + 1..).map(|(_, page)| &page[..])
    }

    pub fn page(&self, turn: Turn) -> Option<&[Event]> {
        self.pages.get(&turn).map(|page| &page[..])
    }

    pub fn cited(&self, id: EventId) -> Option<&Event> {
        self.cited.get(&id)
    }

    pub fn cite(&mut self, event: &Event) {
        let bytes = size_of_events(std::slice::from_ref(event));
        if self.cited_bytes + bytes > self.room / 64 {
            (self.cited, self.cited_bytes) = (BTreeMap::new(), 0);
        }
        self.cited_bytes += bytes;
        self.cited.insert(event.id, event.clone());
    }

    /// Drops all that is not of the turns wanted, or has had more than so many edits.
    pub fn retain(&mut self, is_wanted: impl Fn(Turn) -> bool, most_edits: usize) {
        self.snapshots.retain(|&turn, snapshot| is_wanted(turn) && snapshot.edits <= most_edits);
        self.snapshot_bytes = self.snapshots.values().map(|snapshot| snapshot.bytes).sum();
        self.pages.retain(|&turn, _| is_wanted(turn));
        self.page_bytes = self.pages.values().map(|page| size_of_events(page)).sum();
        (self.cited, self.cited_bytes) = (BTreeMap::new(), 0);
    }
}
