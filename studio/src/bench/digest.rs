//! The results, boiled down to what the plots draw.

use std::collections::BTreeMap;

use ares_lab::{Comparison, Effect, Estimate, Results, Row, Summary};
use ares_model::Side;

/// More dots than this in a row would be one smear.
pub const MOST_DOTS: usize = 200;

pub struct Digest {
    pub summary: Summary,
    /// For each variation; none until it has a battle.
    pub spreads: Vec<Option<Spread>>,
    /// The win rate of each variation that was fought before the last edit.
    pub earlier: BTreeMap<usize, Estimate>,
    pub changes: Vec<Comparison>,
    /// What the last edit has done over all variations together.
    pub effect: Option<Effect>,
}

/// How one army's losses vary from battle to battle.
pub struct Spread {
    /// The least, the three quartiles and the most.
    pub quartiles: [f64; 5],
    pub dots: Vec<Row>,
    /// The battle with the median losses among those that ended in the commonest way.
    pub typical: Row,
}

impl Digest {
    pub fn of(results: &Results, earlier: Option<&Results>, side: Side) -> Digest {
        let summary = results.summary(side);
        let mut rows = vec![Vec::new(); summary.variations.len()];
        results.rows().for_each(|row| rows[row.trial.variation].push(row));
        let before = earlier.map(|earlier| earlier.summary(side).variations).unwrap_or_default();
        let before = before.iter().enumerate().filter(|(_, variation)| variation.battles > 0);
        Digest {
            summary,
            spreads: rows.into_iter().map(|rows| Spread::of(rows, side)).collect(),
            earlier: before.map(|(index, variation)| (index, variation.army(side).win_rate)).collect(),
            changes: earlier.map(|earlier| results.changes_since(earlier, side)).unwrap_or_default(),
            effect: earlier.and_then(|earlier| results.effect_since(earlier, side)),
        }
    }

    pub fn win_rate(&self, variation: usize) -> Estimate {
        self.summary.variations[variation].army(self.summary.side).win_rate
    }
}

impl Spread {
    fn of(mut rows: Vec<&Row>, side: Side) -> Option<Spread> {
        let last = rows.len().checked_sub(1)?;
        let dots = rows.iter().take(MOST_DOTS).copied().cloned().collect();
        rows.sort_by_key(|row| row.losses(side));
        let quartiles = [0, 1, 2, 3, 4].map(|quarter| rows[(last * quarter + 2) / 4].losses(side).into());
        let won_by = |winner| rows.iter().filter(|row| row.winner == winner).collect::<Vec<_>>();
        let commonest =
            [None, Some(side.enemy()), Some(side)].map(won_by).into_iter().max_by_key(Vec::len)?;
        Some(Spread { quartiles, dots, typical: Row::clone(commonest[commonest.len() / 2]) })
    }
}
