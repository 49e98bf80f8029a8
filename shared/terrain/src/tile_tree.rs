//! A k-d tree of tiles, for finding those near a place without looking at all.

use std::collections::BinaryHeap;

use ares_model::Tile;

/// So few are looked through, and not split.
const LEAF: usize = 8;

/// Tiles, each known by its number in the order in which they were given.
#[derive(Clone, Debug, Default)]
pub struct TileTree {
    /// The first half of any branch is the first of its two branches.
    tiles: Vec<(Tile, u32)>,
    /// The north-west and south-east corners of each branch.
    bounds: Vec<[Tile; 2]>,
}

/// Some of the tiles, which lie together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Branch {
    number: u32,
    start: u32,
    end: u32,
}

impl Branch {
    /// Less than [`TileTree::branches`]. The halves of branch `n` are `2n + 1` and `2n + 2`.
    #[inline]
    pub fn number(self) -> usize {
        self.number as usize
    }

    /// None for a leaf.
    #[inline]
    pub fn halves(self) -> Option<[Branch; 2]> {
        let Branch { number, start, end } = self;
        let middle = start + (end - start) / 2;
        let halves = [
            Branch { number: 2 * number + 1, start, end: middle },
            Branch { number: 2 * number + 2, start: middle, end },
        ];
        ((end - start) as usize > LEAF).then_some(halves)
    }
}

/// The nearest so far as squared distances and numbers, and the squared distance that another must not pass.
struct Found {
    heap: BinaryHeap<(i32, u32)>,
    most: usize,
    reach: i32,
}

impl TileTree {
    pub fn fill(&mut self, tiles: impl Iterator<Item = Tile>) {
        self.tiles.clear();
        self.tiles.extend(tiles.zip(0..));
        self.bounds.resize(2 * self.tiles.len().div_ceil(LEAF).next_power_of_two(), [Tile::default(); 2]);
        split(&mut self.tiles, 0, &mut self.bounds);
    }

    pub fn branches(&self) -> usize {
        self.bounds.len()
    }

    /// None if there are no tiles.
    pub fn root(&self) -> Option<Branch> {
        (!self.tiles.is_empty()).then_some(Branch { number: 0, start: 0, end: self.tiles.len() as u32 })
    }

    /// Each with its number.
    #[inline]
    pub fn tiles(&self, branch: Branch) -> &[(Tile, u32)] {
        &self.tiles[branch.start as usize..branch.end as usize]
    }

    /// The north-west and south-east corners of the rectangle round it.
    #[inline]
    pub fn bounds(&self, branch: Branch) -> [Tile; 2] {
        self.bounds[branch.number()]
    }

    /// No tile of the branch is nearer than this, squared.
    #[inline]
    pub fn gap(&self, branch: Branch, to: Tile) -> i32 {
        let [first, last] = self.bounds(branch);
        Tile::new(to.x.clamp(first.x, last.x), to.y.clamp(first.y, last.y)).distance_squared(to)
    }

    /// The numbers of the `most` nearest within a radius, lowest number first. Of two as near, the lower counts.
    pub fn nearest(&self, to: Tile, most: usize, radius: f32) -> Vec<usize> {
        let mut found = Found { heap: BinaryHeap::new(), most, reach: (radius * radius) as i32 };
        self.root().into_iter().for_each(|root| self.search(root, to, &mut found));
        let mut numbers: Vec<usize> = found.heap.into_iter().map(|(_, number)| number as usize).collect();
        numbers.sort_unstable();
        numbers
    }

    fn search(&self, branch: Branch, to: Tile, found: &mut Found) {
        let Some(halves) = branch.halves() else {
            return self
                .tiles(branch)
                .iter()
                .for_each(|&(tile, number)| found.offer(tile.distance_squared(to), number));
        };
        let [a, b] = halves.map(|half| (self.gap(half, to), half));
        for (gap, half) in [a.min(b), a.max(b)] {
            if gap <= found.reach {
                self.search(half, to, found);
            }
        }
    }
}

impl Found {
    fn offer(&mut self, distance: i32, number: u32) {
        if distance <= self.reach {
            self.heap.push((distance, number));
            if self.heap.len() > self.most {
                self.heap.pop();
                self.reach = self.heap.peek().map_or(-1, |furthest| furthest.0);
            }
        }
    }
}

fn split(tiles: &mut [(Tile, u32)], branch: usize, bounds: &mut [[Tile; 2]]) {
    let Some(&(any, _)) = tiles.first() else { return };
    let [first, last] = tiles.iter().fold([any; 2], |[first, last], &(at, _)| {
        [Tile::new(first.x.min(at.x), first.y.min(at.y)), Tile::new(last.x.max(at.x), last.y.max(at.y))]
    });
    bounds[branch] = [first, last];
    if tiles.len() > LEAF {
        let (middle, is_wide) = (tiles.len() / 2, last.x - first.x >= last.y - first.y);
        tiles.select_nth_unstable_by_key(middle, |(tile, _)| if is_wide { tile.x } else { tile.y });
        let (before, after) = tiles.split_at_mut(middle);
        split(before, 2 * branch + 1, bounds);
        split(after, 2 * branch + 2, bounds);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 200, rng_seed: proptest::test_runner::RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

        #[test]
        fn it_finds_what_sorting_them_all_does(
            tiles in prop::collection::vec((0..40, 0..40), 0..200), to in (-20..60, -20..60), most in 0_usize..40, radius in 0.0_f32..90.0,
        ) {
            let (tiles, to) = (Vec::from_iter(tiles.into_iter().map(|(x, y)| Tile::new(x, y))), Tile::new(to.0, to.1));
            let mut tree = TileTree::default();
            tree.fill(tiles.iter().copied());
            let mut all = Vec::from_iter((0..tiles.len()).filter(|&number| tiles[number].is_within(radius, to)));
            all.sort_by_key(|&number| tiles[number].distance_squared(to));
            all.truncate(most);
            all.sort_unstable();
            prop_assert_eq!(tree.nearest(to, most, radius), all);
        }
    }
}
