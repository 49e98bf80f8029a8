//! Where the officers have been sent, and the ways that they have chosen.

use ares_command::{Course, OperationPhase};
use ares_model::{OrderKind, Rank, Tile, UnitId};
use ares_sim::UnitView;
use ares_view::{OrderArrow, Route, Scene, place_of};

#[derive(Debug, Default)]
pub struct Orders {
    pub whole: Vec<OrderArrow>,
    /// The way that each squad is going, in short.
    axes: Vec<OrderArrow>,
    routes: Vec<(UnitId, Route)>,
}

impl Orders {
    pub(super) fn of<'a>(officers: impl Iterator<Item = UnitView<'a>>) -> Orders {
        let mut orders = Orders::default();
        for officer in officers.filter(UnitView::is_alive) {
            let (unit, side) = (officer.id(), officer.start().side);
            if let Some((order, _)) = officer.mind().order() {
                // Other orders' points may lie behind him by now.
                let beat = order.points.iter().filter(|_| order.kind == OrderKind::Patrol);
                let way = beat.chain([&order.tile]).map(|&tile| place_of(tile));
                // An order to hold is for the ground that he stands on.
                let way = way.filter(|_| order.kind != OrderKind::Hold);
                let points = [officer.gliding_position(1.0).into()].into_iter().chain(way).collect();
                // A Grunt's order to support names his firing position, and not what he is to fire on.
                let is_his_post = order.kind == OrderKind::Support && !officer.rank().is_officer();
                let arrow = OrderArrow::new(
                    unit,
                    side,
                    if is_his_post { OrderKind::Move } else { order.kind },
                    points,
                );
                orders.axes.extend(axis(officer, &arrow));
                orders.whole.push(arrow);
            }
            if let Some(mission) = officer.mind().mission() {
                let points = vec![officer.gliding_position(1.0).into(), place_of(mission.tile)];
                orders.whole.push(OrderArrow::new(unit, side, mission.kind, points));
            }
            if let Some(operation) = officer.mind().operation() {
                let arrows = super::operation::arrows(operation)
                    .into_iter()
                    .map(|(kind, points)| OrderArrow::new(unit, side, kind, points));
                // In an attack the squads' own arrows say as much.
                orders.axes.extend(
                    arrows.clone().filter(|_| {
                        matches!(operation.phase, OperationPhase::Assembly | OperationPhase::Lure)
                    }),
                );
                orders.whole.extend(arrows);
                for mut corners in super::operation::areas(operation) {
                    corners.push(corners[0]);
                    orders.routes.push((unit, Route::new(side, corners)));
                }
            }
            let plan = officer.mind().plan();
            for (route, outline) in plan.into_iter().flat_map(|plan| plan.routes().zip(plan.outlines())) {
                let through =
                    |tiles: &[Tile]| Route::new(side, tiles.iter().copied().map(place_of).collect());
                orders.routes.push((unit, through(route.corners())));
                if !outline.is_empty() {
                    let mut outline = through(&outline);
                    outline.is_outline = true;
                    orders.routes.push((unit, outline));
                }
            }
        }
        orders
    }

    /// Puts into a scene the whole orders of the officers `in_focus`, and with `all` where every squad is going.
    pub fn chart(&self, scene: &mut Scene, all: bool, in_focus: impl Fn(UnitId) -> bool) {
        let axes = self.axes.iter().filter(|axis| all && !in_focus(axis.unit));
        let faint = |axis: &OrderArrow| {
            let mut axis = axis.clone();
            axis.is_faint = true;
            axis
        };
        scene.orders =
            self.whole.iter().filter(|order| in_focus(order.unit)).cloned().chain(axes.map(faint)).collect();
        let routes = self.routes.iter().filter(|(unit, _)| all || in_focus(*unit));
        scene.routes = routes
            .map(|(unit, route)| {
                let mut route = route.clone();
                route.bold = in_focus(*unit);
                route
            })
            .collect();
    }
}

/// A Captain's order as the next stretch of his route. Whole orders for everybody would bury the map in arrows.
fn axis(officer: UnitView, order: &OrderArrow) -> Option<OrderArrow> {
    const STRIDE: usize = 5;
    const STRIDES: usize = 4;
    if officer.rank() != Rank::Captain {
        return None;
    }
    let is_retreating = officer.mind().plan().is_some_and(|plan| plan.course == Course::Retreat);
    if !is_retreating && (order.kind == OrderKind::Hold || order.kind.is_fire_order()) {
        return Some(order.clone());
    }
    let plan = officer.mind().plan()?;
    let here = officer.stance().tile;
    let kind = match (plan.course, order.kind) {
        (Course::Retreat, _) => OrderKind::Retreat,
        (Course::Attack, _) => OrderKind::Attack,
        (Course::March, OrderKind::Defend) => OrderKind::Move,
        (_, OrderKind::Defend | OrderKind::Patrol) => return Some(order.clone()),
        (Course::Hold, _) => return None,
        (_, kind) => kind,
    };
    let ways = plan
        .routes()
        .flat_map(|route| (0..route.tiles().len()).step_by(STRIDE).map(|at| &route.tiles()[at..]));
    let ahead = ways.min_by_key(|ahead| ahead[0].distance_squared(here))?;
    let stretch = ahead.iter().step_by(STRIDE).skip(1).take(STRIDES).map(|&tile| place_of(tile));
    Some(OrderArrow::new(
        order.unit,
        order.side,
        kind,
        [order.points[0]].into_iter().chain(stretch).collect(),
    ))
}
