//! An order as Python spells it.

use ares_command::{Order, Remark};
use ares_model::{Bearing, OrderKind, Scenario, Tile, UnitId, limits};
use pyo3::prelude::*;

use crate::errors::{one_of, refused};

/// As for a written order.
const MOST_POINTS: usize = 1024;
const FURTHEST_FIRE: f32 = 10_000.0;

/// Those that can be given.
pub const KINDS: [OrderKind; 10] = {
    use OrderKind::*;
    [Move, Attack, Defend, Patrol, Retreat, Hold, Support, Bombard, Smoke, Demolish]
};

#[derive(FromPyObject)]
pub struct Spelled {
    kind: String,
    x: Option<i64>,
    y: Option<i64>,
    via: Vec<(i64, i64)>,
    tactic: Option<String>,
    formation: Option<String>,
    facing: Option<i32>,
    fire_within: Option<f32>,
    pub to: Option<String>,
}

impl Spelled {
    /// For an officer who stands `here`.
    pub fn order(&self, officer: UnitId, here: Tile, scenario: &Scenario) -> PyResult<Order> {
        let (kind, ground) = (one_of("order", &self.kind, &KINDS)?, scenario.ground());
        let tile = |x: i64, y: i64| {
            let near = |number: i64| number.clamp(-1, limits::MAP_SIDE.into()) as i32;
            Some(Tile::new(near(x), near(y))).filter(|&tile| ground.contains(tile)).ok_or_else(|| {
                refused(format!(
                    "({x}, {y}) is off the map, which is {} by {} tiles",
                    ground.width(),
                    ground.height()
                ))
            })
        };
        let place = match (self.x, self.y) {
            (Some(x), Some(y)) => tile(x, y)?,
            (None, None) if kind == OrderKind::Hold => here,
            _ => return Err(refused(format!("an order to {kind} needs both x and y"))),
        };
        if self.via.len() > MOST_POINTS {
            return Err(refused(format!("`via` is past the limit of {MOST_POINTS} points")));
        }
        if self.fire_within.is_some_and(|tiles| !(0.0..=FURTHEST_FIRE).contains(&tiles)) {
            return Err(refused(format!("`fire_within` must be from 0 to {FURTHEST_FIRE} tiles")));
        }
        let mut order = Order::new(kind, place)
            .by_way_of(self.via.iter().map(|&(x, y)| tile(x, y)).collect::<PyResult<_>>()?);
        (order.facing, order.fire_within) = (self.facing.map(Bearing::new), self.fire_within);
        if let Some(id) = &self.tactic {
            let his: Vec<&str> = scenario.unit(officer).drill.tactics.iter().map(|it| &*it.id).collect();
            order = order.by_tactic(one_of("tactic for him called", id, &his)?);
        }
        if let Some(id) = &self.formation {
            let ids: Vec<&str> = scenario.formations().iter().map(|it| &*it.id).collect();
            let id = one_of("formation", id, &ids)?;
            let named = scenario.formations().iter().filter(|it| it.id == id);
            order = named.fold(order, |order, formation| order.in_formation((**formation).clone()));
        }
        Ok(order)
    }
}

pub fn remark(note: Option<&str>) -> PyResult<Option<Remark>> {
    match note {
        Some(note) if note.chars().nth(Remark::LONGEST).is_some() => {
            Err(refused(format!("the note is past the limit of {} characters", Remark::LONGEST)))
        }
        _ => Ok(note.and_then(Remark::new)),
    }
}

#[pyfunction]
pub fn check_note(note: &str) -> PyResult<()> {
    remark(Some(note)).map(drop)
}
