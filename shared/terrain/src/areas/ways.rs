//! The ways between two places: the best, then the best that avoids its narrowest defile, and so on.

use ares_model::Tile;

use super::{Areas, Defile, Effort, blocks::Rect, defiles::Passages};
use crate::{Cost, Route, Toll};

/// So many of a way's defiles are closed in turn, in search of another way.
const DEFILES_TRIED: usize = 3;

/// One way between two places.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Way {
    pub route: Route,
    pub cost: Cost,
    /// In the order in which it passes them.
    pub defiles: Vec<Defile>,
    /// Its narrowest defile that no better way passes.
    pub own_defile: Option<Defile>,
}

impl Way {
    /// Of its narrowest defile. None if it has none.
    pub fn width(&self) -> Option<u32> {
        self.defiles.iter().map(Defile::width).min()
    }
}

/// Each is searched for when it is asked for.
pub struct Ways<'a> {
    areas: &'a Areas,
    from: Tile,
    to: Tile,
    closed: Closed,
    /// Of all the ways so far.
    passed: Passages,
    /// Those that are the last way's own, the narrowest first.
    to_close: Vec<Defile>,
    /// Of the best way, once that is known.
    best: Option<Effort>,
    dearest: Cost,
}

struct Closed(Vec<Defile>);

impl Toll for Closed {
    fn on(&self, tile: Tile) -> Cost {
        if self.0.iter().any(|defile| defile.contains(tile)) { Cost::MOST } else { Cost(0) }
    }

    fn is_free(&self, first: Tile, last: Tile) -> bool {
        let is_outside =
            |Rect { first: a, last: b }| b.x < first.x || a.x > last.x || b.y < first.y || a.y > last.y;
        self.0.iter().all(|defile| is_outside(defile.0.rect()))
    }
}

impl Areas {
    /// The ways between two places that differ in their defiles, the cheapest first. One that has no defile of its own
    /// is the last.
    pub fn ways(&self, from: Tile, to: Tile) -> Ways<'_> {
        Ways {
            areas: self,
            from,
            to,
            closed: Closed(Vec::new()),
            passed: Passages::default(),
            to_close: Vec::new(),
            best: None,
            dearest: Cost::MOST,
        }
    }
}

impl Ways<'_> {
    /// There are then none if the best is [estimated](Areas::estimate) to cost more than this, and no route is worked out.
    #[must_use]
    pub fn if_within(self, dearest: Cost) -> Self {
        Ways { dearest, ..self }
    }

    /// The next, unless it costs more than about so much more than the best. The smaller that is, the quicker.
    pub fn next_within(&mut self, detour: Cost) -> Option<Way> {
        let Some(best) = self.best else {
            let is_on_the_map = self.areas.is_on_the_map(self.from) && self.areas.is_on_the_map(self.to);
            return if is_on_the_map { self.find(Effort::INFINITY) } else { None };
        };
        let limit = if detour == Cost::MOST { Effort::INFINITY } else { best + detour.0 as Effort };
        for defile in std::mem::take(&mut self.to_close) {
            self.closed.0.push(defile);
            if let Some(way) = self.find(limit) {
                return Some(way);
            }
            self.closed.0.pop();
        }
        None
    }

    fn find(&mut self, limit: Effort) -> Option<Way> {
        let areas = self.areas;
        let (march, effort) = areas.plan(self.from, self.to, &self.closed, limit)?;
        if self.best.is_none() && areas.cost_of(effort, self.from, self.to) > self.dearest {
            return None;
        }
        let route = areas.work_out(march, &self.closed)?;
        self.best.get_or_insert(effort);
        let defiles = areas.defiles_along(&route);
        self.to_close = defiles.iter().copied().filter(|&defile| self.passed.add(defile, areas)).collect();
        self.to_close.sort_unstable();
        self.to_close.truncate(DEFILES_TRIED);
        Some(Way { cost: areas.cost(&route), route, defiles, own_defile: self.to_close.first().copied() })
    }
}

impl Iterator for Ways<'_> {
    type Item = Way;

    fn next(&mut self) -> Option<Way> {
        self.next_within(Cost::MOST)
    }
}
