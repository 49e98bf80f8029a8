//! Notes what each mind asks of its senses during a turn, and the answers.

use std::{
    collections::BTreeMap,
    sync::{Mutex, OnceLock},
};

use ares_command::{Body, Crowding, Senses, Sighting};
use ares_model::{Tile, UnitId};

/// A man can honestly feel who is in his way up to this many steps off.
const ARMS_REACH: i32 = 8;

/// What one man asked, in order.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Asked {
    /// The men of whom he had a view.
    pub in_view: Vec<UnitId>,
    pub veiled: Vec<Tile>,
    pub crowding: Vec<(Tile, Crowding)>,
}

#[derive(Default)]
pub(crate) struct Wiretap {
    /// As the minds were given them, with what each man had noticed earlier in the turn.
    bodies: OnceLock<Vec<Body>>,
    asked: Mutex<BTreeMap<UnitId, Asked>>,
}

impl Wiretap {
    /// The same senses, listened in on.
    pub(crate) fn on<'a>(&'a self, senses: &'a dyn Senses) -> impl Senses + 'a {
        self.bodies.get_or_init(|| senses.bodies().to_vec());
        Tapped { tap: self, senses }
    }

    fn note(&self, unit: UnitId, note: impl FnOnce(&mut Asked)) {
        note(self.asked.lock().expect("noting does not panic").entry(unit).or_default());
    }

    pub(super) fn into_notes(self) -> (Vec<Body>, BTreeMap<UnitId, Asked>) {
        let bodies = self.bodies.into_inner().expect("a turn was fought");
        (bodies, self.asked.into_inner().expect("noting does not panic"))
    }
}

struct Tapped<'a> {
    tap: &'a Wiretap,
    senses: &'a dyn Senses,
}

impl Senses for Tapped<'_> {
    fn bodies(&self) -> &[Body] {
        self.senses.bodies()
    }

    fn scan(&self, observer: UnitId) -> &[Sighting] {
        self.senses.scan(observer)
    }

    fn sees(&self, observer: UnitId, other: UnitId) -> bool {
        let sees = self.senses.sees(observer, other);
        if sees {
            self.tap.note(observer, |asked| asked.in_view.push(other));
        }
        sees
    }

    fn is_veiled(&self, observer: UnitId, place: Tile) -> bool {
        let is_veiled = self.senses.is_veiled(observer, place);
        if is_veiled {
            self.tap.note(observer, |asked| asked.veiled.push(place));
        }
        is_veiled
    }

    fn crowding(&self, unit: UnitId, tile: Tile) -> Crowding {
        let crowding = self.senses.crowding(unit, tile);
        if self.bodies()[unit.index()].stance.tile.steps_to(tile) <= ARMS_REACH {
            self.tap.note(unit, |asked| asked.crowding.push((tile, crowding)));
        }
        crowding
    }
}
