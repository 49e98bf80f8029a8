//! One army's officers and men, each on a tile of its camp.

use ares_model::{Bearing, Element, Ground, Rank, Rules, Side, Tile};

use super::{centre, seen_facing};
use crate::{dice::Dice, library};

/// The top officer's element, with `men` soldiers of all ranks in it. The camp has a tile for each at least.
pub fn chain_of_command(
    ground: &Ground,
    side: Side,
    men: usize,
    facing: Bearing,
    camp: &mut [Tile],
    dice: &mut Dice,
) -> Element {
    let mut muster = Muster { ground, side, facing, dice, library: library(), counts: [0; 4] };
    // Three men or fewer cannot fill every rank.
    if men < 4 {
        return muster.squad(men, camp);
    }
    // A squad is about 14 men. Brigades have two each, until there would be more than a General can handle.
    let squads = ((men - 1) * 2 + 14) / 29;
    let brigades = squads.div_ceil(2).clamp(1, squads.isqrt().max(5));
    let mut strengths = shares(men - 1 - brigades, squads.max(1));
    let plan: Vec<Vec<usize>> =
        shares(squads.max(1), brigades).map(|squads| strengths.by_ref().take(squads).collect()).collect();

    let (general, camp) = muster.officer_behind(Rank::General, camp);
    let sizes: Vec<usize> = plan.iter().map(|squads| 1 + squads.iter().sum::<usize>()).collect();
    let brigades = plan.iter().zip(divide(camp, &sizes, facing));
    general.with_children(brigades.map(|(squads, camp)| muster.brigade(squads, camp)))
}

struct Muster<'a> {
    ground: &'a Ground,
    side: Side,
    facing: Bearing,
    dice: &'a mut Dice,
    library: Vec<Element>,
    /// Soldiers so far, by rank.
    counts: [usize; 4],
}

impl Muster<'_> {
    fn soldier(&mut self, rank: Rank, tile: Tile) -> Element {
        self.counts[rank as usize] += 1;
        let id = match rank {
            Rank::General => format!("{}-general", self.side),
            Rank::Grunt => format!("{}-{}", self.side, self.counts[rank as usize]),
            _ => format!("{}-{rank}-{}", self.side, self.counts[rank as usize]),
        };
        let soldier = Element::new(rank.word()).with("id", id).at(tile);
        match rank {
            Rank::Grunt | Rank::General => soldier,
            _ => soldier.with("aggressiveness", self.dice.within(4..=9) as f32 / 10.0),
        }
    }

    /// An officer at the back of a camp, and the rest of it.
    fn officer_behind<'c>(&mut self, rank: Rank, camp: &'c mut [Tile]) -> (Element, &'c mut [Tile]) {
        let (middle, ahead) = (centre(camp), |tile| seen_facing(self.facing, tile).1);
        let rear = camp.iter().map(|&tile| ahead(tile) - ahead(middle)).fold(0.0, f32::min);
        let share = if rank == Rank::General { 0.9 } else { 0.6 };
        let (tile, rest) = take_nearest(camp, middle.relative(self.facing, 0.0, share * rear));
        (self.soldier(rank, tile), rest)
    }

    fn brigade(&mut self, squads: &[usize], camp: &mut [Tile]) -> Element {
        let (colonel, camp) = self.officer_behind(Rank::Colonel, camp);
        let squads = squads.iter().zip(divide(camp, squads, self.facing));
        colonel.with_children(squads.map(|(&men, camp)| self.squad(men, camp)))
    }

    fn squad(&mut self, men: usize, camp: &mut [Tile]) -> Element {
        let (tile, camp) = take_nearest(camp, centre(camp));
        let marching = self.dice.pick(&["wedge", "wedge", "line", "column", "vee", "box"]);
        let standing = self.dice.pick(&["line", "line", "vee", "box", "ring"]);
        let captain = self.soldier(Rank::Captain, tile);
        let captain = captain.with("move-formation", marching).with("defend-formation", standing);

        // Men take their slots where they can walk to them directly, and else the nearest tiles.
        let slots = self.slots(marching, tile);
        let near: Vec<Tile> = self.ground.flood(tile, Rules::default().max_slope).take(230).collect();
        camp.sort_by_cached_key(|&place| {
            let walk = near.iter().position(|&other| other == place);
            let slot = walk.and_then(|_| slots.iter().position(|&slot| slot == place));
            (slot.unwrap_or(usize::MAX), walk.unwrap_or(usize::MAX), place.distance_squared(tile), place)
        });
        captain.with_children(camp[..men - 1].iter().map(|&tile| self.soldier(Rank::Grunt, tile)))
    }

    /// A stock formation's tiles, turned to the nearest quarter so that its shape stays clean.
    fn slots(&self, formation: &str, leader: Tile) -> Vec<Tile> {
        let facing = Bearing::new((self.facing.degrees() + 45) / 90 * 90);
        let slots =
            self.library.iter().filter(|item| item.id() == Some(formation)).flat_map(Element::children);
        let place = |slot: &Element| {
            Some(leader.relative(facing, slot.get("x")?.parse().ok()?, slot.get("y")?.parse().ok()?))
        };
        slots.filter_map(place).collect()
    }
}

/// `total` in `parts` that differ by one at most.
fn shares(total: usize, parts: usize) -> impl Iterator<Item = usize> {
    (0..parts).map(move |part| total / parts + usize::from(part < total % parts))
}

fn take_nearest(tiles: &mut [Tile], to: Tile) -> (Tile, &mut [Tile]) {
    let nearest = (0..tiles.len()).min_by_key(|&index| (tiles[index].distance_squared(to), tiles[index]));
    tiles.swap(0, nearest.unwrap_or(0));
    (tiles[0], &mut tiles[1..])
}

/// Cuts a camp into compact parts in proportion to `weights`, side by side unless it is much deeper than wide.
fn divide<'c>(camp: &'c mut [Tile], weights: &[usize], facing: Bearing) -> Vec<&'c mut [Tile]> {
    if weights.len() == 1 {
        return vec![camp];
    }
    let along = |is_depth: bool, tile| {
        let (right, ahead) = seen_facing(facing, tile);
        (16.0 * if is_depth { -ahead } else { right }) as i32
    };
    let extent = |is_depth| {
        let places = camp.iter().map(|&tile| along(is_depth, tile));
        places.clone().max().unwrap_or(0) - places.min().unwrap_or(0)
    };
    let is_deep = extent(true) > 2 * extent(false);
    camp.sort_by_cached_key(|&tile| (along(is_deep, tile), tile));
    let (first, second) = weights.split_at(weights.len() / 2);
    let sum = |weights: &[usize]| weights.iter().sum::<usize>() as u64;
    let (left, right) = camp.split_at_mut((camp.len() as u64 * sum(first) / sum(weights)) as usize);
    let mut parts = divide(left, first, facing);
    parts.extend(divide(right, second, facing));
    parts
}
