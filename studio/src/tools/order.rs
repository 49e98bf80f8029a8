//! Gives an officer orders, by pointing at where he is to go, to fire or to face.

use ares_model::{Bearing, Document, Element, NodePath, OrderKind, Side, Tile, UnitId};
use ares_view::{place_of, theme};
use egui::{Key, Painter, Shape, Stroke, Ui, vec2};

use super::{Badge, Hand, Tool, caption};
use crate::{
    edits::{children_named, insert, set_tile, tile_of},
    stage::MarkKind,
    widgets,
};

pub struct OrderTool {
    kind: OrderKind,
    /// Where the press picked an officer, so that dragging on from him gives the order.
    picked_at: Option<Tile>,
    pressed: Option<Tile>,
    /// Whether the men hold their fire beyond `fire_within` tiles.
    holds_fire: bool,
    fire_within: u32,
}

impl Default for OrderTool {
    fn default() -> OrderTool {
        OrderTool {
            kind: OrderKind::Attack,
            picked_at: None,
            pressed: None,
            holds_fire: false,
            fire_within: 8,
        }
    }
}

/// The selected officer, or a selected Grunt's Captain, or the one whose order is selected.
fn officer(hand: &Hand) -> Option<usize> {
    let (stage, path) = (hand.editor.stage(), hand.editor.selection().first()?);
    let index = stage.owner_of(path)?;
    let unit = &stage.units()[index];
    if unit.rank.is_officer() { Some(index) } else { unit.commander.map(UnitId::index) }
}

/// With an officer in hand, only another officer of his side is picked. Anybody else stands on a place to go to or fire on.
fn unit_to_pick(hand: &Hand) -> Option<usize> {
    let units = hand.editor.stage().units();
    let is_a_peer = |unit: usize, officer: usize| {
        units[unit].rank.is_officer() && units[officer].side == units[unit].side
    };
    let is_picked = |&unit: &usize| {
        hand.modifiers.command
            || officer(hand).is_none_or(|officer| {
                is_a_peer(unit, officer) && !hand.modifiers.shift && !hand.modifiers.alt
            })
    };
    hand.unit.filter(is_picked)
}

fn last_order(hand: &Hand, officer: &NodePath) -> Option<(NodePath, Tile)> {
    children_named(hand.editor.document(), officer, "order")
        .last()
        .and_then(|(path, order)| Some((path, tile_of(order)?)))
}

/// Where his orders so far leave him. He fires from where he stands.
fn last_place(hand: &Hand, officer: usize) -> Tile {
    let stage = hand.editor.stage();
    let marches = stage.marks().iter().rfind(|mark| {
        matches!(mark.kind, MarkKind::Order { kind: Some(kind), .. } if !kind.is_fire_order())
            && stage.owner_of(&mark.path) == Some(officer)
    });
    marches.map_or(stage.units()[officer].tile, |mark| mark.tile)
}

const KINDS: [(OrderKind, &str, &str); 9] = [
    (OrderKind::Move, "Move", "He goes there, and seeks no fight."),
    (OrderKind::Attack, "Attack", "He goes there, and fights whomever he meets."),
    (
        OrderKind::Defend,
        "Defend",
        "He goes there and stays. Drag from the place toward where the enemy is expected.",
    ),
    (OrderKind::Patrol, "Patrol", "He goes there and back, again and again."),
    (OrderKind::Hold, "Hold", "Each man stays on his tile. Click where the enemy is expected from."),
    (OrderKind::Support, "Support", "His men take up places from which to keep that place under fire."),
    (OrderKind::Bombard, "Bombard", "His mortars shell that place."),
    (OrderKind::Smoke, "Smoke", "His men lay smoke on that place."),
    (OrderKind::Demolish, "Demolish", "An engineer of his blows the bridge there."),
];

impl OrderTool {
    /// Whether it is an order under which men may lie in wait.
    fn can_hold_fire(&self) -> bool {
        matches!(self.kind, OrderKind::Defend | OrderKind::Hold)
    }

    /// The order's place, and the way that the men are to face if the pointer says so.
    fn aim(&self, hand: &Hand, officer: usize) -> (Tile, Option<Bearing>) {
        let place = match (self.kind, self.pressed) {
            (OrderKind::Hold, _) => last_place(hand, officer),
            (OrderKind::Defend, Some(pressed)) if self.picked_at.is_none() && !hand.modifiers.shift => {
                pressed
            }
            _ => hand.tile,
        };
        let points_away = place.distance(hand.tile) * hand.flat.zoom() > 16.0;
        (place, points_away.then(|| Bearing::between(place, hand.tile)))
    }

    fn order(&self, place: Tile, facing: Option<Bearing>) -> Element {
        let mut order = Element::new("order").with("kind", self.kind);
        if self.kind != OrderKind::Hold {
            set_tile(&mut order, place);
        }
        if let Some(facing) = facing {
            order.set("facing", facing.degrees());
        }
        if self.holds_fire && self.can_hold_fire() {
            order.set("fire-within", self.fire_within);
        }
        order
    }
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
        "Click an officer, then the place. Shift-click leads his last order on through a waypoint. Ctrl-click picks anybody, and Alt-click nobody."
    }

    fn options(&mut self, ui: &mut Ui, _: &mut Side, _: &Document) {
        widgets::segments(ui, &mut self.kind, &KINDS.map(|(kind, name, _)| (kind, name)));
        ui.label(KINDS.iter().find(|(kind, ..)| *kind == self.kind).map_or("", |(.., meaning)| meaning));
        if self.can_hold_fire() {
            ui.checkbox(&mut self.holds_fire, "Lie in wait")
                .on_hover_text("They hold their fire until he is near.");
            if self.holds_fire {
                widgets::slider(ui, "Open fire within, tiles", &mut self.fire_within, 0..=60);
            }
        }
        ui.weak("He carries his orders out in sequence, ahead of his commander's. With none, the army's top officer decides for himself.");
    }

    fn press(&mut self, hand: &mut Hand) {
        let picked = unit_to_pick(hand);
        (self.picked_at, self.pressed) = (picked.map(|_| hand.tile), Some(hand.tile));
        if let Some(unit) = picked {
            hand.editor.select([hand.editor.stage().unit_paths()[unit].clone()]);
        }
    }

    fn release(&mut self, hand: &mut Hand) {
        let is_only_picking =
            self.picked_at.is_some_and(|tile| tile.distance(hand.tile) * hand.flat.zoom() < 16.0);
        let aimed = officer(hand).map(|officer| (officer, self.aim(hand, officer)));
        let is_order = self.pressed.take().is_some() && !is_only_picking;
        let Some((officer, (tile, facing))) = aimed.filter(|_| is_order) else { return };
        if !hand.editor.stage().ground().contains(tile) {
            return;
        }
        let officer = hand.editor.stage().unit_paths()[officer].clone();
        let adds_a_waypoint = hand.modifiers.shift && self.kind != OrderKind::Hold;
        let lengthened = last_order(hand, &officer).filter(|_| adds_a_waypoint);
        hand.editor.edit(if lengthened.is_some() { "Add waypoint" } else { "Give order" }, |edit| {
            let order = match lengthened {
                Some((order, goal)) => {
                    insert(&mut edit.document, &order, Element::new("point").at(goal));
                    set_tile(edit.document.element_mut(&order)?, tile);
                    order
                }
                None => insert(&mut edit.document, &officer, self.order(tile, facing))?,
            };
            edit.select = Some([order].into());
            Some(())
        });
    }

    fn abandon(&mut self) {
        self.pressed = None;
    }

    fn preview(&self, hand: &Hand, painter: &Painter) {
        let stage = hand.editor.stage();
        match (unit_to_pick(hand), officer(hand)) {
            (Some(unit), _) => caption(painter, hand.point, format!("Pick {}", stage.name_of_unit(unit))),
            (None, None) => caption(painter, hand.point, "First click an officer"),
            (None, Some(officer)) => {
                let unit = &stage.units()[officer];
                let (place, facing) = self.aim(hand, officer);
                let line = [last_place(hand, officer), place].map(|tile| hand.flat.to_screen(place_of(tile)));
                let stroke = Stroke::new(2.0, theme::side_colour(unit.side));
                painter.extend(Shape::dashed_line(&line, stroke, 8.0, 5.0));
                let what = match facing {
                    Some(facing) => {
                        let (east, south) = facing.vector();
                        painter.arrow(line[1], vec2(east, south) * 40.0, stroke);
                        format!("{}, facing {}°", self.kind, facing.degrees())
                    }
                    None => format!("{} here", self.kind),
                };
                caption(painter, hand.point, format!("{}: {what}", stage.name_of_command(officer)));
            }
        }
    }
}
