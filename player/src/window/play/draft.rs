//! An order while it is being put together.

use std::sync::{Arc, LazyLock};

use ares_command::{Instruction, OperationPhase, Order};
use ares_model::{Bearing, Formation, OrderKind, Scenario, Tile, Turn, UnitId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Start {
    #[default]
    AtOnce,
    /// So many seconds from now.
    After(u32),
    OnSignal,
}

#[derive(Clone, Debug, Default)]
pub struct Draft {
    /// With one, the next click on the map gives the order.
    pub kind: Option<OrderKind>,
    pub points: Vec<Tile>,
    pub start: Start,
    pub facing: Option<Bearing>,
    pub formation: Option<Arc<Formation>>,
    pub tactic: Option<String>,
    /// Whether an attack is to go in whatever the odds.
    pub is_all_out: bool,
}

impl Draft {
    /// To be changed.
    pub fn of(order: &Order) -> Draft {
        Draft {
            kind: Some(order.kind),
            points: order.points.clone(),
            facing: order.facing,
            is_all_out: order.phase == Some(OperationPhase::Assault),
            ..Draft::default()
        }
    }

    pub fn finish(self, to: Vec<UnitId>, kind: OrderKind, tile: Tile, now: Turn) -> Instruction {
        let mut order = Order::new(kind, tile).by_way_of(self.points);
        order.facing = self.facing;
        if let Start::After(seconds) = self.start {
            order.not_before = now + seconds * Turn::A_SECOND;
        }
        if let Some(formation) = self.formation {
            order = order.in_formation((*formation).clone());
        }
        if kind == OrderKind::Attack {
            order.phase = self.is_all_out.then_some(OperationPhase::Assault);
            order = self.tactic.iter().fold(order, |order, id| order.by_tactic(id));
        }
        Instruction::Order { to, order, on_signal: self.start == Start::OnSignal }
    }
}

/// The file's own, and the stock ones that it does not replace.
pub fn formations(scenario: &Scenario) -> impl Iterator<Item = &Arc<Formation>> {
    static STOCK: LazyLock<Vec<Arc<Formation>>> = LazyLock::new(|| {
        let samples =
            crate::load::open(None).ok().and_then(|it| it.compile().into_game().ok()?.scenario(None).ok());
        samples.map_or_else(Vec::new, |it| it.formations().to_vec())
    });
    let own = scenario.formations();
    own.iter().chain(STOCK.iter().filter(|stock| own.iter().all(|it| it.id != stock.id)))
}
