//! Keeps the stage's ground in step with the scenario's rows and obstacles.

use std::{ptr, sync::Arc};

use ares_maps::Progress;
use ares_model::{Element, Ground, Tile};

use super::{Parts, Stage};
use crate::edits::{
    ground::{Elevation, Layer, Terrains, size_of},
    obstacle_of, widened,
};

impl Stage {
    /// `old` is none if nothing of the present ground can be kept.
    pub(super) fn follow_ground(
        &mut self,
        old: Option<&Parts>,
        new: &Parts,
        scenario: &Element,
        progress: &Progress,
    ) {
        if old.is_none() {
            let (width, height) = size_of(scenario);
            self.ground = Arc::new(Ground::new(width, height));
            self.obstacle_places.clear();
            self.repainted = Some([Tile::default(), Tile::new(width - 1, height - 1)]);
        }
        self.follow_rows::<Terrains>(old.and_then(|old| old.terrain), new.terrain, &progress.part(0.0, 0.3));
        self.follow_rows::<Elevation>(
            old.and_then(|old| old.elevation),
            new.elevation,
            &progress.part(0.3, 1.0),
        );
        self.follow_obstacles(old.map_or(&[], |old| &old.obstacles), &new.obstacles);
    }

    fn follow_obstacles(&mut self, old: &[(usize, &Element)], new: &[(usize, &Element)]) {
        let same =
            |(old, new): &(&(usize, &Element), &(usize, &Element))| old.0 == new.0 && ptr::eq(old.1, new.1);
        let mut kept = old.iter().zip(new).take_while(same).count();
        if kept < old.len() {
            Arc::make_mut(&mut self.ground).clear_obstacles();
            self.obstacle_places.clear();
            kept = 0;
        }
        for &(place, element) in &new[kept..] {
            if obstacle_of(element)
                .is_some_and(|obstacle| Arc::make_mut(&mut self.ground).add_obstacle(obstacle))
            {
                self.obstacle_places.push(place);
            }
        }
    }

    fn follow_rows<L: Layer>(&mut self, old: Option<&Element>, new: Option<&Element>, progress: &Progress) {
        let (mut old, mut new) = (L::rows(old), L::rows(new));
        for y in 0..self.ground.height() {
            let (old, new) = (old.next(), new.next());
            if old.map(ptr::from_ref) == new.map(ptr::from_ref) {
                continue;
            }
            if progress.count(y, self.ground.height()).is_err() {
                return;
            }
            let ground = Arc::make_mut(&mut self.ground);
            let [old, new] = [old, new].map(|row| row.map(Element::text).unwrap_or_default());
            let (mut old, mut new) = (L::cells(&old), L::cells(&new));
            for tile in (0..ground.width()).map(|x| Tile::new(x, y)) {
                let cell = new.next().unwrap_or(L::BLANK);
                if cell != old.next().unwrap_or(L::BLANK) {
                    L::set(ground, tile, L::read(cell).unwrap_or_default());
                    self.repainted = Some(widened(self.repainted, tile));
                }
            }
        }
    }

    /// The corners of all the terrain and elevation that have changed since this was last asked.
    pub fn take_repainted(&mut self) -> Option<[Tile; 2]> {
        self.repainted.take()
    }
}
