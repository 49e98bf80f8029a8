//! All that the panels of a game are told, taken on the battle's thread.
//!
//! It comes from the played man's mind and body, the user's own acts, and the order of battle that his army began with.
//! Nothing else of the battle may be read here.

use ares_command::{Advice, File, Instruction, Order, Troop};
use ares_model::{OrderKind, Rank, Scenario, Side, Tile, Turn, UnitId, Weapon, Wording};
use ares_sim::{Battle, UnitView};

use super::log::{self, Entry, Tone, errand, troop_name};

/// An answer is overdue after twice the order's way, and so many turns.
const GRACE: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    YetToArrive,
    Present,
    Fallen,
}

#[derive(Debug)]
pub struct Post {
    pub man: UnitId,
    pub side: Side,
    pub name: String,
    pub rank: Rank,
    pub tile: Tile,
    pub condition: Condition,
    /// What his commander or the author wants of him.
    pub orders: Option<String>,
    pub rows: Vec<Row>,
    /// The names of troops who have yet to report.
    pub expected: Vec<String>,
    pub log: Vec<Entry>,
    pub advice: Option<Advice>,
}

/// One troop of the order of battle.
#[derive(Debug)]
pub struct Row {
    pub troop: UnitId,
    pub leader: UnitId,
    pub name: String,
    /// Whether it is his own squad or headquarters.
    pub is_own: bool,
    pub men: u32,
    /// The men that it began with.
    pub establishment: u32,
    pub tile: Tile,
    /// Its place, and the age of that word.
    pub whereabouts: String,
    pub task: String,
    pub status: (String, Tone),
    /// What it is to do, by the places on its way.
    pub way: Option<(OrderKind, Vec<Tile>)>,
    /// When its order left and when it should arrive, until it has.
    pub in_the_post: Option<[Turn; 2]>,
    pub is_ordered: bool,
    /// Whether it has an order that goes out on the next turn.
    pub is_written_to: bool,
    pub awaits_signal: bool,
    pub has_shells: bool,
    pub has_smoke: bool,
    pub has_engineers: bool,
}

/// What a man who is steered knows of himself.
#[derive(Debug)]
pub struct Gear {
    pub health: f32,
    /// Each with its number and the rounds left.
    pub weapons: Vec<(u8, String, Option<u16>)>,
    pub hindrance: Option<&'static str>,
}

impl Gear {
    pub fn of(man: UnitView) -> Gear {
        let weapons = (0..).zip(man.weapons()).filter(|(_, (weapon, _))| weapon.range > 0.0);
        Gear {
            health: (man.health() / man.start().traits.health).max(0.0),
            weapons: weapons
                .map(|(number, (weapon, left))| (number, weapon.name.to_string(), left))
                .collect(),
            hindrance: match () {
                _ if !man.is_alive() => None,
                _ if man.mind().nerve().temper != ares_rules::Temper::Steady => {
                    Some("His nerve has gone, and he will not obey until it is back.")
                }
                _ if man.aboard().is_some() => Some("He is riding. Walk to get down."),
                _ if man.pressure() == ares_rules::Pressure::Pinned => {
                    Some("Pinned down: he can only go back.")
                }
                _ => None,
            },
        }
    }
}

impl Post {
    pub fn of(battle: &Battle, wants_advice: bool) -> Option<Post> {
        let (man, scenario) = (battle.unit(battle.played()?), battle.scenario());
        let (mind, words) = (man.mind(), scenario.wording());
        let now = man.died().unwrap_or(battle.turn());
        let clerk = Clerk { scenario, man, now };
        let troops = mind.troops().iter().filter(|_| man.rank() > Rank::Captain);
        let mut rows: Vec<Row> = troops.map(|troop| clerk.row(troop)).chain(clerk.own_row()).collect();
        let unsent = battle.given_orders().iter().rev().take_while(|given| given.turn == battle.turn());
        let mut unsent: Vec<&Instruction> = unsent.filter_map(|given| given.instruction.as_ref()).collect();
        unsent.reverse();
        unsent.into_iter().for_each(|instruction| clerk.pencil_in(instruction, &mut rows));

        let is_expected = |&(id, unit): &(UnitId, &ares_model::Unit)| {
            unit.commander.is_some()
                && unit.commander == mind.command()
                && unit.arrival.is_some()
                && rows.iter().all(|row| row.troop != id)
        };
        let expected = (0..).map(UnitId::new).zip(scenario.units()).filter(is_expected);
        let orders = match mind.desk() {
            Some(desk) => desk.orders.map(|it| errand(it.kind, it.tile, words)),
            None => mind.order().map(|(order, _)| errand(order.kind, order.tile, words)),
        };
        Some(Post {
            man: man.id(),
            side: man.start().side,
            name: log::heading(man, scenario),
            rank: man.rank(),
            tile: man.stance().tile,
            condition: match () {
                _ if man.is_waiting() => Condition::YetToArrive,
                _ if man.is_alive() => Condition::Present,
                _ => Condition::Fallen,
            },
            orders,
            expected: expected.map(|(id, _)| troop_name(id, false, scenario)).collect(),
            log: log::entries(battle, man),
            advice: wants_advice.then(|| battle.advice()).flatten().map(|mut advice| {
                advice.orders.retain(|it| rows.iter().any(|row| row.troop == it.to && !row.is_written_to));
                advice
            }),
            rows,
        })
    }

    pub fn row(&self, troop: UnitId) -> Option<&Row> {
        self.rows.iter().find(|row| row.troop == troop)
    }

    pub fn can_order(&self) -> bool {
        self.condition == Condition::Present && self.rank.is_officer()
    }
}

struct Clerk<'a> {
    scenario: &'a Scenario,
    man: UnitView<'a>,
    now: Turn,
}

impl Clerk<'_> {
    fn row(&self, troop: &Troop) -> Row {
        let age = match self.now.since(troop.as_of) / Turn::A_SECOND {
            0 => "just now".to_owned(),
            seconds => format!("{seconds} s ago"),
        };
        let fight = if troop.is_fighting && troop.men > 0 { "Fighting " } else { "" };
        let mut row = self.blank(troop.name, troop.leader, troop.tile, troop.men);
        row.whereabouts =
            Wording::at_the_start(&format!("{fight}{}, {age}", self.scenario.wording().at(troop.tile)));
        if troop.men == 0 {
            (row.status, row.way, row.awaits_signal) =
                (("no answer: lost, or without a leader".to_owned(), Tone::Alert), None, false);
        }
        row
    }

    fn own_row(&self) -> Option<Row> {
        let (mind, tile) = (self.man.mind(), self.man.stance().tile);
        let squad = mind.troops().iter().filter(|_| self.man.rank() == Rank::Captain);
        Some(self.blank(mind.command()?, self.man.id(), tile, 1 + squad.map(|man| man.men).sum::<u32>()))
    }

    fn blank(&self, troop: UnitId, leader: UnitId, tile: Tile, strength: u32) -> Row {
        let is_own = self.man.mind().command() == Some(troop);
        let (units, rank) = (&self.scenario.units()[troop.index()..], self.scenario.unit(troop).rank);
        let under_him = units[1..]
            .iter()
            .take_while(|unit| unit.rank < rank && (!is_own || rank == Rank::Captain))
            .count();
        let members = &units[..=under_him];
        // Latecomers count once they have reported, and scouts belong to the General.
        let is_detached =
            |man: UnitId| self.man.mind().scouts().iter().any(|scout| scout.name == man && scout.men > 0);
        let comes_later = |man: UnitId| {
            self.scenario
                .chain_of(man)
                .take_while(|&it| it != troop)
                .any(|it| self.scenario.unit(it).arrival.is_some())
        };
        let ids = (troop.index()..=troop.index() + under_him).map(UnitId::new);
        let present = ids.filter(|&man| !comes_later(man) && !is_detached(man));
        let has = |is_wanted: fn(&Weapon) -> bool| {
            members.iter().any(|unit| unit.outfit.weapons.iter().any(is_wanted))
        };
        let mut row = Row {
            troop,
            leader,
            name: troop_name(troop, is_own, self.scenario),
            is_own,
            men: strength,
            establishment: (present.count() as u32).max(strength),
            tile,
            whereabouts: Wording::at_the_start(&self.scenario.wording().at(tile)),
            task: String::new(),
            status: ("no word yet of what he is doing".to_owned(), Tone::Own),
            way: None,
            in_the_post: None,
            is_ordered: false,
            is_written_to: false,
            awaits_signal: false,
            has_shells: has(|weapon| weapon.is_indirect && !weapon.is_harmless()),
            has_smoke: has(|weapon| weapon.smoke > 0.0),
            has_engineers: members.iter().any(|unit| unit.traits.clear_time > 0),
        };
        match self
            .man
            .mind()
            .desk()
            .and_then(|desk| desk.file(troop))
            .filter(|it| it.account.is_some() || it.issued.is_some())
        {
            Some(file) => self.read_file(file, &mut row),
            None if is_own => row.status.0 = "waiting for orders".to_owned(),
            None if let Some(first) = units[0].orders.first() => {
                row.task = errand(first.kind, first.tile, self.scenario.wording());
                row.status.0 = "the first of his written orders".to_owned();
            }
            None => row.status.0 = log::UNORDERED.to_owned(),
        }
        row
    }

    fn write_order(&self, order: &Order, row: &mut Row) {
        let start =
            (order.not_before > self.now).then(|| format!(", starting at {}", order.not_before.clock()));
        row.task = errand(order.kind, order.tile, self.scenario.wording()) + &start.unwrap_or_default();
        // The points that lie behind it are left out.
        let is_ahead = |point: &&Tile| {
            row.is_written_to
                || row.in_the_post.is_some()
                || point.distance(order.tile) < row.tile.distance(order.tile)
        };
        let passed = order.points.iter().position(|point| is_ahead(&point)).unwrap_or(order.points.len());
        let end = if order.kind == OrderKind::Hold { row.tile } else { order.tile };
        (row.way, row.is_ordered) = (Some((order.kind, [&order.points[passed..], &[end]].concat())), true);
    }

    fn read_file(&self, file: &File, row: &mut Row) {
        if let Some(account) = file.answer() {
            row.status = log::conduct(account);
            if let Some(task) = account.task {
                let whose = if account.is_written { ", by his written orders" } else { "" };
                row.task = errand(task.kind, task.tile, self.scenario.wording()) + whose;
                row.way = Some((task.kind, vec![task.tile]))
                    .filter(|_| !row.is_own || task.kind != OrderKind::Hold);
            }
        }
        let Some(issued) = &file.issued else { return };
        row.in_the_post = (self.now < issued.due).then_some([issued.sent, issued.due]);
        row.awaits_signal = issued.awaits_signal;
        self.write_order(&issued.order, row);
        let overdue = issued.due + issued.due.since(issued.sent) + GRACE;
        match file.answer() {
            None if self.now < issued.due => row.status = ("your order is on its way".to_owned(), Tone::Own),
            None if self.now <= overdue => {
                row.status = ("your order should be there; no answer yet".to_owned(), Tone::Own)
            }
            None => {
                row.status = ("no answer to your order: its leader may have fallen".to_owned(), Tone::Alert)
            }

            Some(_) => {}
        }
    }

    /// What the user has done on this turn reaches his man on the next.
    fn pencil_in(&self, instruction: &Instruction, rows: &mut [Row]) {
        let mut write = |troop: UnitId, order: Option<&Order>, on_signal: bool| {
            let Some(row) = rows.iter_mut().find(|row| row.troop == troop) else { return };
            (row.is_written_to, row.awaits_signal, row.is_ordered, row.way) = (true, on_signal, false, None);
            row.task = "use his own judgment".to_owned();
            row.status = ("your order goes out when the clock runs".to_owned(), Tone::Own);
            order.into_iter().for_each(|order| self.write_order(order, row));
        };
        match instruction {
            Instruction::Order { to, order, on_signal } => {
                to.iter().for_each(|&it| write(it, Some(order), *on_signal))
            }
            Instruction::Follow(advice) => {
                advice.orders.iter().for_each(|it| write(it.to, Some(&it.order), false))
            }
            Instruction::Release { to } => write(*to, None, false),
            Instruction::Signal => rows.iter_mut().for_each(|row| row.awaits_signal = false),
            _ => {}
        }
    }
}

impl Row {
    /// Such as "7 of 9 men".
    pub fn strength(&self) -> String {
        if self.men == self.establishment {
            Wording::men(self.men)
        } else {
            format!("{} of {}", self.men, Wording::men(self.establishment))
        }
    }
}
