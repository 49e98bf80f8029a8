//! Farms, and the fields and orchards around them and the villages.

use ares_model::{Direction, Obstacle, ObstacleKind::*, Tile};

use super::{
    roads::Roads,
    site::{Plot, SIDES, Site, Use},
    village::Village,
};
use crate::{Cancelled, Progress, dice::Dice};

pub async fn settle(
    site: &mut Site,
    villages: &[Village],
    roads: &mut Roads,
    dice: &mut Dice,
    progress: &Progress,
) -> Result<(), Cancelled> {
    let mut homes: Vec<Tile> = villages.iter().map(|village| village.centre).collect();
    let attempts = (site.ground.tile_count() / 1500) as i32;
    for attempt in 0..attempts {
        progress.step(attempt, attempts).await?;
        let place = site.whole().any_tile(dice);
        let is_apart = homes.iter().all(|home| home.distance(place) > 66.0);
        if is_apart && farm(site, place, roads, dice) {
            homes.push(place);
        }
    }
    for (index, &home) in homes.iter().enumerate() {
        progress.breathe().await?;
        let reach = villages.get(index).map_or(14, |village| village.radius + 18);
        for _ in 0..reach * reach / if index < villages.len() { 14 } else { 30 } {
            fields(site, Plot::around(home, reach).any_tile(dice), dice);
        }
    }
    Ok(())
}

fn is_farmable(site: &Site, plot: Plot) -> bool {
    let is_level = |tile| (site.ground.elevation(tile) - site.ground.elevation(plot.first)).abs() < 3.0;
    plot.tiles().all(|tile| site.is_wild(tile) && is_level(tile))
}

/// A house and a barn across a yard, with a lane to the road. Says whether there was a place for them.
fn farm(site: &mut Site, yard: Tile, roads: &mut Roads, dice: &mut Dice) -> bool {
    let plot = Plot::around(yard, 8);
    let road = is_farmable(site, plot).then(|| roads.nearest_road(yard, None)).flatten();
    // The yard opens to the east or the west.
    let Some(road) = road.filter(|road| road.distance(yard) < 70.0 && (road.x - yard.x).abs() > 10) else {
        return false;
    };
    let gate = if road.x < yard.x { Direction::West } else { Direction::East };
    site.build(Obstacle::new(House, yard.offset(dice.within(-3..=0), -6), 180.into()), 0);
    site.build(Obstacle::new(Barn, yard.offset(dice.within(-4..=-1), 4), 90.into()), 0);
    Plot::around(yard, 2).tiles().for_each(|tile| site.pave(tile));
    site.enclose(plot, gate.turned(4), dice.pick(&[LowWall, Wall, Fence]), dice);
    roads.join(site, yard, gate);
    site.scatter(plot, &[Hut, Well, Haystack, Haystack, Barrel, Crate, Tree, Tree, Truck], 9, dice);
    site.claim(plot, Use::Tended);
    true
}

/// A row of up to three fields that share their hedges.
fn fields(site: &mut Site, mut corner: Tile, dice: &mut Dice) {
    let (onward, breadth) = (dice.pick(&[Direction::East, Direction::South]), dice.within(11..=17));
    let boundary = dice.pick(&[Hedge, Hedge, Hedge, LowWall, LowWall, Fence]);
    for number in 0..3 {
        let length = dice.within(10..=18);
        let (east, south) = if onward == Direction::East { (length, breadth) } else { (breadth, length) };
        let field = Plot::between(corner, corner.offset(east, south));
        if !is_farmable(site, field) {
            return;
        }
        for side in SIDES.into_iter().filter(|&side| number == 0 || side != onward.turned(4)) {
            if dice.chance(0.7) {
                site.enclose(field, side, boundary, dice);
            }
        }
        match dice.within(0..=5) {
            0 => orchard(site, field.grown(-3)),
            1 | 2 => site.scatter(field.grown(-2), &[Haystack], 4, dice),
            _ => {}
        }
        site.claim(field, Use::Tended);
        corner = field.edge(onward).first.step(onward);
    }
}

fn orchard(site: &mut Site, plot: Plot) {
    for tile in
        plot.tiles().filter(|tile| (tile.x - plot.first.x) % 3 == 0 && (tile.y - plot.first.y) % 3 == 0)
    {
        site.build(Obstacle::new(Tree, tile, 0.into()), 0);
    }
}
