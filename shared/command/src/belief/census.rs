//! How many enemies there are: all who were ever seen, less those known to be dead.
//!
//! Both are sets of men, and word from anybody is merged by union. So nobody is counted twice, and it does not matter
//! how late or how often a report comes. Nothing here fades: a man who drops out of sight is still somewhere.

use ares_model::{Tile, UnitId};
use serde::{Deserialize, Serialize};

use super::capacity;
use crate::vocabulary::{Briefing, Contact, Group, Tally};

/// The tallies of some contacts that are in the order of their ids, each with the tile of one of its men.
pub(crate) fn tallies<'a>(
    contacts: &'a [Contact],
    briefing: &'a Briefing,
) -> impl Iterator<Item = (Tally, Tile)> + 'a {
    let mut men = contacts.iter().map(|man| (briefing.tally(man), man.stance.tile)).peekable();
    std::iter::from_fn(move || {
        let (mut tally, tile) = men.next()?;
        while let Some((next, _)) =
            men.next_if(|(next, _)| (next.squad, next.page) == (tally.squad, tally.page))
        {
            tally.seen |= next.seen;
            tally.dead |= next.dead;
        }
        Some((tally, tile))
    })
}

/// In the order of the squads' ids.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Census(Vec<Tally>);

impl Census {
    pub fn all(&self) -> &[Tally] {
        &self.0
    }

    pub fn of(&self, squad: UnitId) -> &[Tally] {
        let rest = &self.0[self.0.partition_point(|tally| tally.squad < squad)..];
        &rest[..rest.iter().take_while(|tally| tally.squad == squad).count()]
    }

    /// Takes in a tally. If that changes anything, gives the men who are new to him.
    pub fn merge(&mut self, heard: Tally) -> Option<u32> {
        let place =
            self.0.binary_search_by_key(&(heard.squad, heard.page), |tally| (tally.squad, tally.page));
        let known = match place {
            Ok(index) => &mut self.0[index],
            Err(index) => {
                capacity::insert(&mut self.0, index, heard);
                return Some(heard.seen.count_ones());
            }
        };
        let (seen, dead) = (heard.seen & !known.seen, heard.dead & !known.dead);
        if seen == 0 && dead == 0 {
            return None;
        }
        known.seen |= seen;
        known.dead |= dead;
        known.is_news |= heard.is_news;
        Some(seen.count_ones())
    }

    /// Those of a group who have been seen, and not seen to fall.
    pub fn living(&self, group: &Group) -> impl Iterator<Item = UnitId> + use<'_> {
        group.squad.into_iter().flat_map(|squad| self.of(squad)).flat_map(Tally::living)
    }

    pub fn men_of(&self, squad: UnitId) -> u32 {
        self.of(squad).iter().map(Tally::men).sum()
    }

    pub fn men(&self) -> u32 {
        self.0.iter().map(Tally::men).sum()
    }

    /// The tallies that have changed, or else `all`, after which none is news.
    pub fn take_news(&mut self, all: bool) -> Vec<Tally> {
        let news = self.0.iter().filter(|tally| all || tally.is_news).copied().collect();
        self.0.iter_mut().for_each(|tally| tally.is_news = false);
        news
    }

    pub fn is_sound(&self, briefing: &Briefing) -> bool {
        self.0.is_sorted_by(|a, b| (a.squad, a.page) < (b.squad, b.page))
            && self.0.iter().all(|tally| briefing.allows_tally(tally))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 200, rng_seed: proptest::test_runner::RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

        #[test]
        fn whatever_the_order_of_the_reports_it_holds_the_seen_less_the_dead(
            reports in prop::collection::vec((0_usize..400, any::<bool>()), 0..300),
        ) {
            let squad_of = |man: usize| UnitId::new(if man < 10 { 0 } else { 10 });
            let mut census = Census::default();
            let new: u32 = reports
                .iter()
                .filter_map(|&(man, is_dead)| census.merge(Tally::of_man(UnitId::new(man), squad_of(man), is_dead)))
                .sum();
            let seen: BTreeSet<usize> = reports.iter().map(|&(man, _)| man).collect();
            let living: Vec<usize> = seen.iter().copied().filter(|&man| !reports.contains(&(man, true))).collect();
            prop_assert_eq!(new as usize, seen.len());
            prop_assert_eq!(census.all().iter().flat_map(Tally::living).map(UnitId::index).collect::<Vec<_>>(), living.clone());
            prop_assert_eq!(census.men_of(squad_of(10)) as usize, living.iter().filter(|&&man| man >= 10).count());
        }
    }
}
