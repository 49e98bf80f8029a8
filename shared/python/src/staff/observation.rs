//! An officer's [`Situation`] as numbers from -1 to 1, in blocks of rows and columns. A row of zeros is nothing.

use ares_command::{Conduct, Group};
use ares_model::{OrderKind, Scenario, Tile, Turn};

use super::{
    chart::Chart,
    post::{Situation, Troop},
};
use crate::orders::KINDS;

/// News that is so many turns old is seen as 0.5.
const OLD: f32 = 100.0;
const NEIGHBOURS: usize = 4;
const PLACE: [&str; 4] = ["present", "east", "south", "distance"];

/// A name, its rows, and its columns.
pub type Block = (&'static str, usize, Vec<&'static str>);

pub struct Observer {
    pub chart: Chart,
    pub troops: usize,
    pub enemies: usize,
    pub objectives: usize,
    /// The tiles east or south that are seen as 1.
    pub reach: f32,
}

/// From 0 toward 1, and 0.5 at `half`.
fn softened(value: f32, half: f32) -> f32 {
    value / (value + half)
}

/// Fills an observation from its start.
struct Writer<'a>(&'a mut [f32]);

impl Writer<'_> {
    fn block<const N: usize>(&mut self, count: usize, rows: impl IntoIterator<Item = Option<[f32; N]>>) {
        let (block, rest) = std::mem::take(&mut self.0).split_at_mut(count * N);
        for (place, row) in block.as_chunks_mut::<N>().0.iter_mut().zip(rows) {
            *place = row.map_or([0.0; N], |row| row.map(|value| value.clamp(-1.0, 1.0)));
        }
        self.0 = rest;
    }
}

impl Observer {
    /// In the order in which [`Observer::write`] fills them.
    pub fn blocks(&self) -> Vec<Block> {
        let placed = |more: &[&'static str]| [&PLACE[..], more].concat();
        let troop = [
            "men",
            "age",
            "fighting",
            "order_east",
            "order_south",
            "to_move",
            "to_attack",
            "to_stand",
            "to_fire",
            "done",
            "attacking",
            "retreating",
        ];
        vec![
            ("self", 1, vec!["in_command", "x", "y", "time", "men", "enemy_men"]),
            ("order", 1, placed(&KINDS.map(OrderKind::word))),
            ("troops", self.troops, placed(&troop)),
            ("neighbours", NEIGHBOURS, placed(&["men", "age", "fighting"])),
            (
                "enemies",
                self.enemies,
                placed(&["men", "age", "rumour", "moving", "dug_in", "facing_east", "facing_south"]),
            ),
            ("objectives", self.objectives, placed(&["open", "ours", "theirs"])),
            ("ground", Chart::WINDOW.pow(2) as usize, Chart::COLUMNS.to_vec()),
        ]
    }

    pub fn write(&self, situation: &Situation, scenario: &Scenario, observation: &mut [f32]) {
        let (Situation { mind, here, turn, side, .. }, mut writer) = (situation, Writer(observation));
        let (ground, at_first) = (scenario.ground(), situation.post.men as f32);
        let men = |men: u32| softened(men as f32, at_first);
        let age = |then: Turn| softened(turn.since(then) as f32, OLD);
        let staff = u32::from(situation.post.charges.iter().all(|charge| charge.name != situation.post.name));
        let own = [
            1.0,
            here.x as f32 / ground.width() as f32,
            here.y as f32 / ground.height() as f32,
            turn.0 as f32 / scenario.turn_limit().0.max(1) as f32,
            (staff + situation.living().map(|troop| troop.men).sum::<u32>()) as f32 / at_first,
            men(mind.enemy_strength()),
        ];
        writer.block(1, [Some(own)]);
        let order = mind
            .assignment()
            .map(|it| self.placed::<14>(*here, it.tile, &KINDS.map(|kind| f32::from(kind == it.kind))));
        writer.block(1, [order]);
        writer.block(
            self.troops,
            situation.troops.iter().map(|it| it.as_ref().map(|it| self.troop(*here, it, age(it.as_of)))),
        );

        let mut neighbours: Vec<_> = mind.neighbours().iter().filter(|it| it.men > 0).collect();
        neighbours.sort_by_key(|it| it.tile.distance_squared(*here));
        let neighbours = neighbours
            .into_iter()
            .map(|it| self.placed::<7>(*here, it.tile, &[men(it.men), age(it.as_of), it.is_fighting.into()]));
        writer.block(NEIGHBOURS, neighbours.map(Some));

        let enemy = |it: &&Group| {
            let (is_seen, (east, south)) = (f32::from(it.squad.is_some()), it.stance.facing.vector());
            let more = [
                men(it.men),
                age(it.seen),
                1.0 - is_seen,
                it.stance.moving.into(),
                it.stance.dug_in,
                east * is_seen,
                south * is_seen,
            ];
            Some(self.placed::<11>(*here, it.tile(), &more))
        };
        writer.block(self.enemies, situation.enemies.iter().map(enemy));

        let objectives = scenario.objectives().iter().zip(&situation.tenancies).map(|(objective, it)| {
            let flags = [it.is_open, it.holder == Some(*side), it.holder == Some(side.enemy())];
            Some(self.placed::<7>(*here, objective.tile, &flags.map(f32::from)))
        });
        writer.block(self.objectives, objectives);
        writer.block(Chart::WINDOW.pow(2) as usize, self.chart.round(*here).map(Some));
    }

    /// What lies beyond his reach keeps its direction.
    fn way(&self, from: Tile, to: Tile) -> [f32; 2] {
        let [east, south] = [to.x - from.x, to.y - from.y].map(|tiles| tiles as f32);
        [east, south].map(|tiles| tiles / self.reach.max(east.abs()).max(south.abs()))
    }

    fn placed<const N: usize>(&self, here: Tile, tile: Tile, more: &[f32]) -> [f32; N] {
        let (mut row, [east, south]) = ([0.0; N], self.way(here, tile));
        row[..PLACE.len()].copy_from_slice(&[
            1.0,
            east,
            south,
            softened(here.distance(tile), self.reach / 2.0),
        ]);
        row[PLACE.len()..].copy_from_slice(more);
        row
    }

    fn troop(&self, here: Tile, troop: &Troop, age: f32) -> [f32; 16] {
        use OrderKind::*;
        let order = troop.file.and_then(|file| file.issued.as_ref()).map(|issued| &issued.order);
        let [east, south] = order.map_or([0.0; 2], |order| self.way(troop.tile, order.tile));
        let is_to = |kinds: &[OrderKind]| f32::from(order.is_some_and(|order| kinds.contains(&order.kind)));
        let conduct = troop.file.and_then(|file| file.answer()).map(|account| &account.conduct);
        let more = [
            troop.men as f32 / troop.charge.establishment.men as f32,
            age,
            troop.is_fighting.into(),
            east,
            south,
            is_to(&[Move, Retreat, Patrol, Demolish]),
            is_to(&[Attack]),
            is_to(&[Defend, Hold]),
            is_to(&[Support, Bombard, Smoke]),
            matches!(conduct, Some(Conduct::Done | Conduct::Failed)).into(),
            matches!(conduct, Some(Conduct::Attacking { .. })).into(),
            matches!(conduct, Some(Conduct::Retreating { .. })).into(),
        ];
        self.placed(here, troop.tile, &more)
    }
}
