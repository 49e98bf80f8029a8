//! What an officer is told to do.

use ares_model::{Bearing, Formation, Ground, ObjectiveId, OrderKind, Tile, Turn, UnitId};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{EventId, OperationPhase, Remark};

/// A command that outlives its holders, like a call sign. It is named after the first of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Office(pub UnitId);

/// What an officer is to do. How he does it is up to him.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Order {
    pub kind: OrderKind,
    pub tile: Tile,
    /// Tiles to pass on the way.
    pub points: Vec<Tile>,
    /// Where the enemy is expected from.
    pub facing: Option<Bearing>,
    pub not_before: Turn,
    /// Further places to defend, with part of his men each.
    pub outposts: Vec<Tile>,
    /// The bridge or gap to take, so as not to queue with the others. Unlike a point, it lapses when it is out of the way.
    pub(crate) defile: Option<Tile>,
    /// Tiles beyond which his men hold their fire, until they are shot at.
    pub fire_within: Option<f32>,
    /// The tiles that his troops are to cover from side to side, if not as his doctrine has it.
    pub(crate) frontage: Option<f32>,
    /// The part of a General's operation that it belongs to.
    pub phase: Option<OperationPhase>,
    /// In a fire fight, the tiles that all but the guns keep from the enemy.
    pub(crate) standoff: Option<f32>,
    /// For a Colonel: the objectives that are left to him, to take and guard as he sees fit.
    pub(crate) sector: Vec<ObjectiveId>,
    pub(crate) manner: Option<Box<Manner>>,
}

/// What only a person prescribes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Manner {
    formation: Option<Formation>,
    tactic: Option<SmolStr>,
    remark: Option<Remark>,
}

impl Order {
    pub fn new(kind: OrderKind, tile: Tile) -> Order {
        Order {
            kind,
            tile,
            points: Vec::new(),
            facing: None,
            not_before: Turn(0),
            outposts: Vec::new(),
            defile: None,
            fire_within: None,
            frontage: None,
            phase: None,
            standoff: None,
            sector: Vec::new(),
            manner: None,
        }
    }

    pub fn by_way_of(self, points: Vec<Tile>) -> Order {
        Order { points, ..self }
    }

    /// For the march and for the post at its end, in place of the squad's own.
    pub fn in_formation(mut self, formation: Formation) -> Order {
        self.manner.get_or_insert_default().formation = Some(formation);
        self
    }

    /// He attacks by his tactic of this id, unless it does not fit the ground.
    pub fn by_tactic(mut self, id: &str) -> Order {
        self.manner.get_or_insert_default().tactic = Some(id.into());
        self
    }

    /// For an order from outside the battle: what "why?" is to say of it.
    pub fn remarked(mut self, remark: Remark) -> Order {
        self.manner.get_or_insert_default().remark = Some(remark);
        self
    }

    pub(crate) fn remark(&self) -> Option<&Remark> {
        self.manner.as_ref()?.remark.as_ref()
    }

    pub(crate) fn formation(&self) -> Option<&Formation> {
        let reach = -ares_model::limits::MAP_SIDE..=ares_model::limits::MAP_SIDE;
        let formation = self.manner.as_ref()?.formation.as_ref()?;
        formation
            .slots
            .iter()
            .all(|slot| reach.contains(&slot.right) && reach.contains(&slot.ahead))
            .then_some(formation)
    }

    pub fn tactic(&self) -> Option<&str> {
        self.manner.as_ref()?.tactic.as_deref()
    }

    /// Brings its tiles onto the map.
    pub(crate) fn keep_on(&mut self, ground: &Ground) {
        for tile in self.points.iter_mut().chain(&mut self.outposts).chain([&mut self.tile]) {
            *tile = ground.clamp(*tile);
        }
    }

    /// The bridge or gap that he is to take so as not to queue with the others, unless that is further from its place
    /// than he is already.
    pub fn defile_ahead(&self, from: Tile) -> Option<Tile> {
        self.defile.filter(|defile| defile.distance_squared(self.tile) <= from.distance_squared(self.tile))
    }

    /// To defend all of these places, of which there is at least one.
    pub(crate) fn garrison(places: &[Tile]) -> Order {
        Order { outposts: places[1..].to_vec(), ..Order::new(OrderKind::Defend, places[0]) }
    }

    /// Shares its places out among men or troops who stand on `tiles`, by the Hungarian method. Each has at least one,
    /// and none is left out.
    pub(crate) fn share_out(&self, tiles: &[Tile]) -> Vec<Vec<Tile>> {
        let pairs = tiles.len().max(1 + self.outposts.len());
        let places: Vec<Tile> =
            [&self.tile].into_iter().chain(&self.outposts).copied().cycle().take(pairs).collect();
        let takers: Vec<Tile> = tiles.iter().copied().cycle().take(pairs).collect();
        let mut shares = vec![Vec::new(); tiles.len()];
        for (taker, place) in ares_terrain::assign(&takers, &places).into_iter().enumerate() {
            shares[taker % tiles.len()].push(places[place]);
        }
        shares
    }

    /// Whether others count on him to go in with them, so that it is not for him to hang back.
    pub(crate) fn is_assault(&self) -> bool {
        self.phase.is_some_and(OperationPhase::is_massed)
    }

    pub(crate) fn facing(self, facing: Option<Bearing>) -> Order {
        Order { facing, ..self }
    }
}

/// A call for shells or smoke on a place. It stands beside a man's order, and does not replace it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mission {
    /// `Bombard`, `Smoke` or `Flare`.
    pub kind: OrderKind,
    pub tile: Tile,
    pub until: Turn,
    /// The event by which he got it.
    pub cause: Option<EventId>,
}

/// How far an office has got with the orders that the author gave it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Script {
    pub ended: usize,
    /// The points of the next order that lie behind it.
    pub passed: usize,
}
