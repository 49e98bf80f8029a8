//! The numbered orders that a policy chooses among.
//!
//! Number 0 is to carry on. The others are each *item* for all his troops, and then, above a Captain, for each troop alone.

use ares_command::{Dispatch, Order};
use ares_model::{Direction, OrderKind, Scenario, Tile};

use super::post::{Situation, Troop};

/// The nearest enemy squads, and the first objectives, that an order can name.
const ENEMIES: usize = 4;
pub const MOST_OBJECTIVES: usize = 8;
const MOST_TACTICS: usize = 16;
/// An order like the one that they have, for a place within so many tiles of its own, is not sent again: that would
/// have them drop their plan and start afresh.
const SAME_PLACE: f32 = 5.0;

#[derive(Clone, Copy)]
enum Aim {
    Here,
    Toward(Direction),
    /// A stride back from the nearest enemy.
    Away,
    /// The place of the order that he has from above.
    Ordered,
    Enemy(usize),
    Objective(usize),
}

struct Item {
    /// None is the kind of his own order.
    kind: Option<OrderKind>,
    aim: Aim,
    tactic: Option<String>,
}

pub struct Menu {
    items: Vec<Item>,
    /// The troops that can be ordered alone.
    slots: usize,
    /// The tiles that a move in a direction goes.
    stride: i32,
}

impl Item {
    fn name(&self) -> String {
        let Some(kind) = self.kind else { return "obey".to_owned() };
        let aim = match self.aim {
            Aim::Here | Aim::Away => String::new(),
            Aim::Toward(direction) => format!(" {}", direction.bearing().compass_point()),
            Aim::Ordered => " ordered place".to_owned(),
            Aim::Enemy(place) => format!(" enemy {place}"),
            Aim::Objective(place) => format!(" objective {place}"),
        };
        format!("{kind}{aim}{}", self.tactic.as_ref().map(|id| format!(" by {id}")).unwrap_or_default())
    }
}

impl Menu {
    pub fn new(tactics: &[&str], objectives: usize, slots: usize, stride: i32) -> Menu {
        use OrderKind::*;
        let mut items = vec![Item { kind: None, aim: Aim::Ordered, tactic: None }];
        let mut add = |kinds: &[OrderKind], aim| {
            items.extend(kinds.iter().map(|&kind| Item { kind: Some(kind), aim, tactic: None }))
        };
        add(&[Hold, Defend], Aim::Here);
        add(&[Retreat], Aim::Away);
        Direction::ALL.into_iter().for_each(|direction| add(&[Move, Attack], Aim::Toward(direction)));
        add(&[Move, Attack, Defend, Demolish], Aim::Ordered);
        (0..objectives.min(MOST_OBJECTIVES))
            .for_each(|place| add(&[Move, Attack, Defend], Aim::Objective(place)));
        (0..ENEMIES).for_each(|place| add(&[Attack, Support, Bombard, Smoke], Aim::Enemy(place)));
        let by = |&id: &&str| Item { kind: Some(Attack), aim: Aim::Enemy(0), tactic: Some(id.to_owned()) };
        items.extend(tactics.iter().take(MOST_TACTICS).map(by));
        Menu { items, slots, stride }
    }

    pub fn len(&self) -> usize {
        1 + (1 + self.slots) * self.items.len()
    }

    pub fn names(&self) -> Vec<String> {
        let takers = [String::new()].into_iter().chain((0..self.slots).map(|slot| format!("troop {slot}: ")));
        let orders =
            takers.flat_map(|taker| self.items.iter().map(move |item| format!("{taker}{}", item.name())));
        ["carry on".to_owned()].into_iter().chain(orders).collect()
    }

    /// All of them, and then each alone.
    fn takers<'a, 's>(
        situation: &'s Situation<'a>,
        group: usize,
    ) -> impl Iterator<Item = &'s Troop<'a>> + Clone {
        let troops = match group.checked_sub(1) {
            None => &situation.troops[..],
            Some(slot) => situation.troops.get(slot..=slot).unwrap_or_default(),
        };
        troops.iter().flatten()
    }

    /// Sets each legal action to 1. Action 0 is left to the caller.
    pub fn mask(&self, situation: &Situation, scenario: &Scenario, mask: &mut [i8]) {
        for (group, mask) in mask[1..].chunks_mut(self.items.len()).enumerate() {
            let takers = Menu::takers(situation, group);
            let Some(centre) = Tile::centre_of(takers.clone().map(|it| (it.tile, it.men))) else { continue };
            for (item, is_legal) in self.items.iter().zip(mask) {
                let errand = self.errand(item, centre, situation, scenario);
                *is_legal = errand
                    .is_some_and(|(kind, _)| takers.clone().any(|it| can(it, kind, item, scenario)))
                    .into();
            }
        }
    }

    /// Fails if it is not legal. None if it changes nothing.
    pub fn dispatch(
        &self,
        action: usize,
        situation: &Situation,
        scenario: &Scenario,
    ) -> Result<Option<Dispatch>, Illegal> {
        let Some(number) = action.checked_sub(1) else { return Ok(None) };
        let (takers, item) =
            (Menu::takers(situation, number / self.items.len()), &self.items[number % self.items.len()]);
        let centre = Tile::centre_of(takers.clone().map(|it| (it.tile, it.men))).ok_or(Illegal)?;
        let (kind, tile) = self.errand(item, centre, situation, scenario).ok_or(Illegal)?;
        let able: Vec<&Troop> = takers.filter(|it| can(it, kind, item, scenario)).collect();
        let mut order = match (item.kind, situation.mind.assignment()) {
            (None, Some(assignment)) => assignment.clone(),
            _ => Order::new(kind, tile),
        };
        if let Some(id) = &item.tactic {
            order = order.by_tactic(id);
        }
        match able.is_empty() {
            true => Err(Illegal),
            false if have(&able, &order) => Ok(None),
            false => Ok(Some(Dispatch::new(able.iter().map(|it| it.charge.name).collect(), order))),
        }
    }

    /// What an item comes to for troops whose middle is there. None if he knows of no such place.
    fn errand(
        &self,
        item: &Item,
        centre: Tile,
        situation: &Situation,
        scenario: &Scenario,
    ) -> Option<(OrderKind, Tile)> {
        let ground = scenario.ground();
        let is_far_enough = |tile: &Tile| !tile.is_within(self.stride as f32 / 2.0, centre);
        let tile = match item.aim {
            Aim::Here => centre,
            Aim::Toward(direction) => {
                Some(ground.clamp(centre.relative(direction.bearing(), 0.0, self.stride as f32)))
                    .filter(is_far_enough)?
            }
            Aim::Away => {
                let enemy = situation
                    .enemies
                    .iter()
                    .map(|it| it.tile())
                    .min_by_key(|it| it.distance_squared(centre))?;
                Some(ground.clamp(enemy.toward(centre, enemy.distance(centre) + self.stride as f32)))
                    .filter(is_far_enough)?
            }
            Aim::Ordered => situation.mind.assignment()?.tile,
            Aim::Enemy(place) => situation.enemies.get(place)?.tile(),
            Aim::Objective(place) => scenario.objectives().get(place)?.tile,
        };
        let kind = item.kind.or(situation.mind.assignment().map(|order| order.kind))?;
        let is_on_a_bridge = || ground.terrain(ground.clamp(tile)) == ares_model::Terrain::Bridge;
        (item.kind != Some(OrderKind::Demolish) || is_on_a_bridge()).then_some((kind, tile))
    }
}

pub struct Illegal;

/// By the arms and the tactics that it set out with.
fn can(troop: &Troop, kind: OrderKind, item: &Item, scenario: &Scenario) -> bool {
    let (has, tactics) = (troop.charge.establishment, &scenario.unit(troop.charge.name).drill.tactics);
    match kind {
        _ if item.kind.is_none() => true,
        OrderKind::Bombard => has.has_shells,
        OrderKind::Smoke => has.has_smoke,
        OrderKind::Demolish => has.has_engineers,
        _ => item.tactic.as_ref().is_none_or(|id| tactics.iter().any(|tactic| tactic.id == id)),
    }
}

/// Several troops are sent side by side, so it is the middle of their places that counts.
fn have(troops: &[&Troop], order: &Order) -> bool {
    let place = |troop: &&Troop| {
        let last = &troop.file?.issued.as_ref()?.order;
        ((last.kind, last.tactic()) == (order.kind, order.tactic())).then_some((last.tile, 1))
    };
    let middle = troops.iter().map(place).collect::<Option<Vec<_>>>().and_then(Tile::centre_of);
    middle.is_some_and(|middle| order.kind == OrderKind::Hold || middle.is_within(SAME_PLACE, order.tile))
}
