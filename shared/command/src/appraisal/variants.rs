//! What an officer who takes his time makes of the tactics that he was taught.

use std::sync::Arc;

use ares_model::Tactic;
use smol_str::format_smolstr;

/// Each with how many times as far to the side it goes. The likeliest to help come first.
const STRETCHES: [(&str, f32); 4] =
    [("mirrored", -1.0), ("wide", 1.5), ("tight", 0.7), ("mirrored and wide", -1.5)];

/// The routes of a tactic in no particular order, for telling whether two are the same.
fn shape(tactic: &Tactic) -> Vec<(u32, u8, Vec<[i32; 2]>)> {
    let hundredths = |share: f32| (100.0 * share).round() as i32;
    let routes = tactic.routes.iter().map(|route| {
        let points = route.points.iter().map(|point| [point.right, point.ahead].map(hundredths));
        (route.share.to_bits(), route.role as u8, points.collect())
    });
    let mut routes: Vec<_> = routes.collect();
    routes.sort();
    routes
}

/// Those that are unlike any that he has.
pub(crate) fn variants(tactics: &[Arc<Tactic>]) -> Vec<Arc<Tactic>> {
    let mut known: Vec<_> = tactics.iter().map(|tactic| shape(tactic)).collect();
    let mut variants = Vec::new();
    for (word, stretch) in STRETCHES {
        for tactic in tactics {
            let mut variant = Tactic::clone(tactic);
            variant.id = format_smolstr!("{}, {word}", tactic.id);
            variant
                .routes
                .iter_mut()
                .flat_map(|route| &mut route.points)
                .for_each(|point| point.right *= stretch);
            if !known.contains(&shape(&variant)) {
                known.push(shape(&variant));
                variants.push(Arc::new(variant));
            }
        }
    }
    variants
}
