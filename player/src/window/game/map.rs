//! Clicks on the map of a game, and the orders that are drawn on it.

use ares_model::{OrderKind, Tile, UnitId};
use ares_view::{Dispatch, DispatchKind, Drawing, OrderArrow, place_of, theme};
use egui::{CursorIcon, Pos2, Response, Ui};

use super::form::{KINDS, is_open, send};
use crate::window::{
    play::{Condition, Row},
    session::Session,
};

/// A troop covers so many tiles round its middle, times the root of its men.
const EXTENT: f32 = 1.3;

/// The troop whose symbol, leader, man or ground is under a point.
fn troop_at(session: &Session, point: Pos2) -> Option<UnitId> {
    let (post, scene) = (session.fight.post.as_ref()?, &session.fight.scene);
    let living = || post.rows.iter().filter(|row| row.men > 0);
    let of_man = |man: UnitId| {
        let mut chain = session.fight.scenario.chain_of(man);
        living()
            .find(|row| row.leader == man)
            .or_else(|| chain.find_map(|it| living().find(|row| row.troop == it)))
    };
    let on_its_ground = || {
        let tile = session.stage.tile_at(scene, point)?;
        living()
            .filter(|row| tile.is_within(EXTENT * (row.men as f32).sqrt(), row.tile))
            .min_by_key(|row| row.tile.distance_squared(tile))
    };
    Some(session.stage.unit_at(scene, point).and_then(of_man).or_else(on_its_ground)?.troop)
}

pub fn point_and_click(session: &mut Session, response: &Response) {
    let pointer = response.hover_pos().or(response.interact_pointer_pos()).filter(|_| !response.dragged());
    let tile = pointer.and_then(|point| session.stage.tile_at(&session.fight.scene, point));
    let troop = pointer.and_then(|point| troop_at(session, point));
    let adds = response.ctx.input(|input| input.modifiers.shift || input.modifiers.command);
    let Some(game) = &mut session.game else { return };
    let kind = game.draft.kind.filter(|_| !game.selected.is_empty());
    if kind.is_some() && tile.is_some() || troop.is_some() {
        response.ctx.set_cursor_icon(if kind.is_some() {
            CursorIcon::Crosshair
        } else {
            CursorIcon::PointingHand
        });
    }
    if response.secondary_clicked() {
        game.menu_tile = tile;
    }
    if response.clicked() && !response.context_menu_opened() {
        session.notice = None;
        match (kind, tile, troop) {
            (Some(_), Some(tile), _) if adds => game.draft.points.push(tile),
            (Some(kind), Some(tile), _) => send(session, kind, tile),
            (Some(_), None, _) => {}
            (None, _, Some(troop)) => game.select(troop, adds),
            (None, ..) => game.selected.clear(),
        }
    }
    response.context_menu(|ui| menu(session, ui));
    draw(session, tile.filter(|_| !response.context_menu_opened()));
}

fn menu(session: &mut Session, ui: &mut Ui) {
    let Some(tile) =
        session.game.as_ref().filter(|game| !game.selected.is_empty()).and_then(|game| game.menu_tile)
    else {
        ui.weak("Click one of your troops first, and then right-click the ground.");
        return;
    };
    ui.weak(ares_model::Wording::at_the_start(&session.fight.scenario.wording().at(tile)));
    for (kind, label, hint) in KINDS {
        if is_open(session, kind) && ui.button(format!("{label} here")).on_hover_text(hint).clicked() {
            send(session, kind, tile);
        }
    }
}

/// What each troop is to do, the orders on their way, the selection, and the order that a click at `pointer` would give.
fn draw(session: &mut Session, pointer: Option<Tile>) {
    let (fight, drawings) = (&mut session.fight, &mut session.inquiry.drawings);
    let Some((game, post)) = session.game.as_ref().zip(fight.post.as_ref()) else { return };
    if post.condition == Condition::Present {
        drawings.push(Drawing::Label { place: place_of(post.tile), text: "You".to_owned(), fade: 0.0 });
    }
    if !post.rank.is_officer() {
        return;
    }
    let places = |row: &Row, way: &[Tile]| {
        [&row.tile].into_iter().chain(way).copied().map(place_of).collect::<Vec<_>>()
    };
    let arrow = |row: &Row, kind: OrderKind, way: &[Tile]| {
        OrderArrow::new(row.leader, post.side, kind, places(row, way))
    };
    (fight.scene.orders, fight.scene.sketch.dispatches) = Default::default();
    for row in post.rows.iter().filter(|row| row.men > 0) {
        let is_selected = game.selected.contains(&row.troop);
        if let Some((kind, way)) = &row.way {
            let mut order = arrow(row, *kind, way);
            order.is_faint = !is_selected && !game.selected.is_empty();
            fight.scene.orders.push(order);
        }
        if let Some([sent, due]) = row.in_the_post {
            let progress = (fight.moment.turn.since(sent) as f32 + 0.5) / due.since(sent).max(1) as f32;
            fight.scene.sketch.dispatches.push(Dispatch::new(
                post.side,
                DispatchKind::Order,
                place_of(post.tile),
                place_of(row.tile),
                progress,
            ));
        }
        if is_selected {
            drawings.push(Drawing::Ring {
                place: place_of(row.tile),
                radius: EXTENT * (row.men as f32).sqrt(),
                colour: theme::SELECTION,
            });
            if game.draft.kind.is_some() {
                let way: Vec<Tile> = game.draft.points.iter().copied().chain(pointer).collect();
                drawings.push(Drawing::Arrow { points: places(row, &way), colour: theme::SELECTION });
            }
        }
    }
    for proposal in post.advice.iter().flat_map(|advice| &advice.orders) {
        let way = [&proposal.order.points[..], &[proposal.order.tile]].concat();
        drawings.extend(
            post.row(proposal.to)
                .map(|row| Drawing::Arrow { points: places(row, &way), colour: theme::FRIEND }),
        );
    }
    drawings.extend(game.pointed.map(|tile| Drawing::Ring {
        place: place_of(tile),
        radius: 2.0,
        colour: egui::Color32::WHITE,
    }));
}
