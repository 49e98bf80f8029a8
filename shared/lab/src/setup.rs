//! A fingerprint of all that decides a variation's battles but the seed.

use ares_model::Scenario;
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

use crate::Plan;

/// It covers what the scenario means, so comments, names, descriptions and other scenarios may change freely.
///
/// Stored results hold it, so `RULES_VERSION` must go up if it comes to differ for the same file.
pub(crate) fn fingerprint(scenario: &Scenario, plan: &Plan) -> String {
    let mut digest = Digest { hash: Xxh3::new(), bytes: Vec::new() };
    digest.add((plan.swap_sides, plan.gpu_vision, plan.last_turn));
    digest.add((scenario.turn_limit(), scenario.rules(), scenario.objectives(), scenario.armies()));
    let ground = scenario.ground();
    digest.add((ground.width(), ground.height(), ground.obstacles().len()));
    ground.tiles().for_each(|tile| digest.add((ground.terrain(tile).symbol(), ground.elevation(tile))));
    ground.obstacles().iter().for_each(|it| digest.add((it.kind.word(), it.tile, it.facing)));
    scenario.units().iter().for_each(|unit| digest.add(unit));
    // The letter keeps a spreadsheet from taking it for a number.
    format!("s{:016x}", digest.hash.digest())
}

struct Digest {
    hash: Xxh3,
    bytes: Vec<u8>,
}

impl Digest {
    fn add(&mut self, part: impl Serialize) {
        self.bytes = postcard::to_extend(&part, std::mem::take(&mut self.bytes))
            .expect("a scenario has no part that cannot be serialised");
        self.hash.update(&self.bytes);
        self.bytes.clear();
    }
}
