//! Gives an officer orders, by pointing at where he is to go.

use ares_model::{Element, NodePath, OrderKind, Side, Tile, UnitId};
use ares_view::{place_of, theme};
use egui::{Key, Painter, Shape, Stroke, Ui};

use super::{Badge, Hand, Tool, caption};
use crate::{
    edits::{children_named, insert, set_tile, tile_of},
    widgets,
};

pub struct OrderTool {
    kind: OrderKind,
    /// Where the press picked an officer, so that dragging on from him gives the order.
    picked_at: Option<Tile>,
    is_pressed: bool,
}

impl Default for OrderTool {
    fn default() -> OrderTool {
        OrderTool { kind: OrderKind::Attack, picked_at: None, is_pressed: false }
    }
}

/// The selected officer, or a selected Grunt's Captain, or the one whose order is selected.
fn officer(hand: &Hand) -> Option<usize> {
    let (stage, path) = (hand.editor.stage(), hand.editor.selection().first()?);
    let index = stage.owner_of(path)?;
    let unit = &stage.units()[index];
    if unit.rank.is_officer() { Some(index) } else { unit.commander.map(UnitId::index) }
}

/// The unit under the pointer, unless he is an enemy of the officer in hand: then he is a target.
fn unit_to_pick(hand: &Hand) -> Option<usize> {
    let units = hand.editor.stage().units();
    hand.unit.filter(|&unit| {
        hand.modifiers.command || officer(hand).is_none_or(|officer| units[officer].side == units[unit].side)
    })
}

fn last_order(hand: &Hand, officer: &NodePath) -> Option<(NodePath, Tile)> {
    children_named(hand.editor.document(), officer, "order")
        .last()
        .and_then(|(path, order)| Some((path, tile_of(order)?)))
}

impl Tool for OrderTool {
    fn badge(&self) -> Badge {
        Badge {
            name: "Order",
            key: Key::O,
            icon: &[&[(1, 14), (5, 7), (14, 4)], &[(9, 1), (14, 4), (11, 9)]],
        }
    }

    fn hint(&self) -> &'static str {
        "Click an officer, then where he is to go. Shift-click leads his last order on through a waypoint. Ctrl-click picks an enemy officer."
    }

    fn options(&mut self, ui: &mut Ui, _: &mut Side) {
        let kinds = [
            (OrderKind::Move, "Move"),
            (OrderKind::Attack, "Attack"),
            (OrderKind::Defend, "Defend"),
            (OrderKind::Patrol, "Patrol"),
        ];
        widgets::segments(ui, &mut self.kind, &kinds);
        ui.weak("He carries his orders out in sequence, ahead of his commander's. With none, the army's top officer decides for himself.");
    }

    fn press(&mut self, hand: &mut Hand) {
        let picked = unit_to_pick(hand);
        (self.picked_at, self.is_pressed) = (picked.map(|_| hand.tile), true);
        if let Some(unit) = picked {
            hand.editor.select([hand.editor.stage().unit_paths()[unit].clone()]);
        }
    }

    fn release(&mut self, hand: &mut Hand) {
        let is_only_picking =
            self.picked_at.is_some_and(|tile| tile.distance(hand.tile) * hand.flat.zoom() < 16.0);
        let is_order = std::mem::take(&mut self.is_pressed) && !is_only_picking && hand.is_on_the_map();
        let Some(officer) = officer(hand)
            .filter(|_| is_order)
            .map(|officer| hand.editor.stage().unit_paths()[officer].clone())
        else {
            return;
        };
        let (tile, lengthened) = (hand.tile, last_order(hand, &officer).filter(|_| hand.modifiers.shift));
        hand.editor.edit(if lengthened.is_some() { "Add waypoint" } else { "Give order" }, |edit| {
            let order = match lengthened {
                Some((order, goal)) => {
                    insert(&mut edit.document, &order, Element::new("point").at(goal));
                    set_tile(edit.document.element_mut(&order)?, tile);
                    order
                }
                None => insert(
                    &mut edit.document,
                    &officer,
                    Element::new("order").with("kind", self.kind).at(tile),
                )?,
            };
            edit.select = Some([order].into());
            Some(())
        });
    }

    fn abandon(&mut self) {
        self.is_pressed = false;
    }

    fn preview(&self, hand: &Hand, painter: &Painter) {
        let stage = hand.editor.stage();
        match (unit_to_pick(hand), officer(hand)) {
            (Some(unit), _) => caption(painter, hand.point, format!("Pick {}", stage.units()[unit].label())),
            (None, None) => caption(painter, hand.point, "First click an officer"),
            (None, Some(officer)) => {
                let unit = &stage.units()[officer];
                let from = last_order(hand, &stage.unit_paths()[officer]).map_or(unit.tile, |(_, goal)| goal);
                let line = [from, hand.tile].map(|tile| hand.flat.to_screen(place_of(tile)));
                painter.extend(Shape::dashed_line(
                    &line,
                    Stroke::new(2.0, theme::side_colour(unit.side)),
                    8.0,
                    5.0,
                ));
                caption(painter, hand.point, format!("{}: {} here", unit.label(), self.kind));
            }
        }
    }
}
