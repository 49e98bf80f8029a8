//! The ground and the friends that one man has in view.

use ares_model::Tile;
use ares_rules::{Puff, Sector};
use ares_sim::{Battle, UnitView};

pub(super) struct Eyesight<'a> {
    battle: &'a Battle,
    pub watcher: UnitView<'a>,
    /// None if he is dead.
    sector: Option<Sector>,
    /// The smoke that is within his reach.
    puffs: Vec<Puff>,
}

impl<'a> Eyesight<'a> {
    pub fn of(battle: &'a Battle, watcher: UnitView<'a>) -> Eyesight<'a> {
        let (stance, rules, mut traits) =
            (watcher.stance(), battle.scenario().rules(), watcher.start().traits);
        traits.sight *= watcher.suppression().eyesight(rules);
        let clouds = battle.world().clouds().iter();
        let puffs = clouds.filter_map(|cloud| cloud.at_age(battle.turn().since(cloud.made) as f32, rules));
        let is_near = |puff: &Puff| {
            Tile::nearest(puff.x, puff.y).is_within(traits.sight + puff.radius + 1.0, stance.tile)
        };
        let sector = watcher.is_alive().then(|| Sector::of_view(&stance, &traits));
        Eyesight { battle, watcher, sector, puffs: puffs.filter(is_near).collect() }
    }

    /// Whether he would see a tile if there were no smoke.
    pub fn faces(&self, tile: Tile) -> bool {
        let here = self.watcher.stance().tile;
        self.sector.as_ref().is_some_and(|sector| {
            tile == here || sector.contains(tile) && self.battle.world().map().sees(here, tile)
        })
    }

    pub fn sees(&self, tile: Tile) -> bool {
        let here = self.watcher.stance().tile;
        let smoke = || self.puffs.iter().map(|puff| puff.depth(here, tile)).sum::<f32>();
        self.faces(tile)
            && (here.steps_to(tile) <= 1 || smoke() <= self.battle.scenario().rules().smoke_depth)
    }

    /// Whether he is in a cloud, or has its middle or some of its edge before him.
    pub fn sees_smoke(&self, puff: &Puff) -> bool {
        let (middle, reach) = (Tile::nearest(puff.x, puff.y), (puff.radius * 0.7) as i32);
        let mut samples = (-1..=1).flat_map(|y| (-1..=1).map(move |x| middle.offset(x * reach, y * reach)));
        self.is_beside(middle, puff.radius) || samples.any(|tile| self.faces(tile))
    }

    /// Whether he is alive, and within so many tiles of a place.
    pub fn is_beside(&self, tile: Tile, tiles: f32) -> bool {
        self.watcher.is_alive() && tile.is_within(tiles, self.watcher.stance().tile)
    }

    /// The living and the dead.
    pub fn friends(&self) -> impl Iterator<Item = UnitView<'a>> {
        let (here, start) = (self.watcher.stance().tile, self.watcher.start());
        self.battle.units().filter(move |other| {
            let tile = other.stance().tile;
            tile.is_within(start.traits.sight, here)
                && other.id() != self.watcher.id()
                && other.start().side == start.side
                && super::track::is_on_the_field(other)
                && self.sees(tile)
        })
    }
}

#[cfg(test)]
mod tests {
    use ares_model::{Document, UnitId};

    use super::*;

    #[test]
    fn it_is_veiled_by_smoke_and_by_fire_just_as_the_battles_sight_is() {
        let game = r#"<ares version="1">
          <weapon id="fumes" range="30" damage="1" blast="1" smoke="2" flight="4" interval="9" ammo="3" suppression="0.9"/>
          <kind id="fumigator" weapons="fumes"/>
          <scenario id="smoke" width="40" height="30" turn-limit="250">
            <army side="red" speed="0" fov="360"><captain id="r" x="4" y="15" kind="fumigator"/></army>
            <army side="blue" speed="0" fov="360" range="0" morale="1"><captain id="b" x="24" y="15"/></army>
          </scenario></ares>"#;
        let game = Document::parse("game", game.as_bytes()).unwrap().compile().into_game().unwrap();
        let (mut battle, mut turns) = (Battle::new(game.scenario(None).unwrap(), 0), [0; 2]);
        while battle.outcome().is_none() {
            battle.step();
            for [watcher, other] in [[0, 1], [1, 0]].map(|pair| pair.map(UnitId::new)) {
                let sees = Eyesight::of(&battle, battle.unit(watcher)).sees(battle.unit(other).stance().tile);
                assert_eq!(sees, !battle.world().veils(watcher, other), "on turn {}", battle.turn());
                turns[usize::from(sees)] += 1;
            }
        }
        assert!(turns[0] > 20 && turns[1] > 20, "{turns:?}");
    }
}
