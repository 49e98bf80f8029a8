//! The mines, lanes, gaps and ruins that a man knows of, and the map as he therefore has it.

use std::sync::{Arc, OnceLock};

use ares_model::Tile;
use ares_terrain::Map;
use serde::{Deserialize, Serialize};

use crate::vocabulary::{Feature, Finding};

/// With more than so many he forgets the oldest mine or lane.
const MOST: usize = 256;
/// A mine within so many steps of one that he knows of tells him nothing new.
const SAME_MINES: i32 = 3;

/// Oldest first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Findings {
    list: Vec<Finding>,
    /// It follows from the gaps.
    #[serde(skip)]
    map: OnceLock<Option<Arc<Map>>>,
}

impl PartialEq for Findings {
    fn eq(&self, other: &Findings) -> bool {
        self.list == other.list
    }
}

impl Findings {
    #[inline]
    pub fn all(&self) -> &[Finding] {
        &self.list
    }

    pub fn knows(&self, feature: Feature) -> bool {
        self.list.iter().any(|known| match (known.feature, feature) {
            (Feature::Mine { tile: a, .. }, Feature::Mine { tile: b, .. }) => a.steps_to(b) <= SAME_MINES,
            (known, _) => known == feature,
        })
    }

    pub fn add(&mut self, finding: Finding) {
        let is_gap = |finding: &Finding| finding.feature.breach().is_some();
        if self.list.len() >= MOST
            && let Some(oldest) = self.list.iter().position(|known| !is_gap(known))
        {
            self.list.remove(oldest);
        }
        if is_gap(&finding) {
            self.map = OnceLock::new();
        } else if self.list.is_empty() {
            self.map = OnceLock::from(None);
        }
        self.list.push(finding);
    }

    fn gaps(&self) -> impl Iterator<Item = Tile> {
        self.list.iter().filter_map(|finding| finding.feature.breach())
    }

    /// The map with the gaps that he knows of; none if that is the `whole` one. It is asked for before he thinks.
    #[inline]
    pub fn map(&self, whole: &Map) -> Option<Arc<Map>> {
        if self.list.is_empty() {
            return None;
        }
        self.map.get_or_init(|| self.gaps().next().map(|_| whole.with_gaps(self.gaps()))).clone()
    }

    /// Whether he has learned of a gap since then, so that the map in his hands is out of date until the next turn.
    #[inline]
    pub fn has_new_gap(&self) -> bool {
        !self.list.is_empty() && self.map.get().is_none()
    }
}
