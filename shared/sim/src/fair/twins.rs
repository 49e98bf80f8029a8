//! Fights two battles side by side, and compares each man of one side in them.

use std::collections::BTreeMap;

use ares_command::{Body, Event, Happening, Letter};
use ares_model::{Bearing, Direction, Effect, Knowledge, Rank, Tile, TriggerId, Turn, UnitId};

use super::{
    Leak, Secret,
    secret::Keeper,
    wiretap::{Asked, Wiretap},
};
use crate::{Battle, dump};

pub(super) struct Twins<'a> {
    battle: &'a mut Battle,
    twin: Battle,
    keeper: &'a mut Keeper,
    since: Turn,
    /// The side's men, each with whether his mind is the same in both.
    men: Vec<(UnitId, bool)>,
    /// Whether the army has a table, and something that differs has got into it.
    is_table_told: bool,
    pub compared: u64,
}

/// One battle's part in a turn: how things stood before it, and what each man sensed and did.
struct Played<'a> {
    after: &'a Battle,
    bodies: Vec<Body>,
    turning_to: Vec<Option<Bearing>>,
    /// The office that each unit served, by its holder.
    commanders: Vec<Option<UnitId>>,
    received: BTreeMap<UnitId, Vec<Letter>>,
    sent: BTreeMap<UnitId, Vec<Letter>>,
    asked: BTreeMap<UnitId, Asked>,
    events: BTreeMap<UnitId, Vec<&'a Event>>,
}

/// What a man does with his body in one turn.
#[derive(Debug, Default, PartialEq)]
struct Deed {
    step: Option<(Direction, bool)>,
    shot: Option<(Option<UnitId>, Option<Tile>, u8)>,
    turning_to: Option<Bearing>,
    is_digging: bool,
}

fn by_unit<T>(things: impl Iterator<Item = (UnitId, T)>) -> BTreeMap<UnitId, Vec<T>> {
    let mut lists = BTreeMap::<_, Vec<T>>::new();
    things.for_each(|(unit, thing)| lists.entry(unit).or_default().push(thing));
    lists
}

impl<'a> Played<'a> {
    fn turn(battle: &'a mut Battle) -> Played<'a> {
        let turn = battle.turn() + 1;
        let turning_to = battle.units().map(|unit| unit.exertion().turning_to).collect();
        let commanders = battle.units().map(|unit| battle.command.commander(unit.id())).collect();
        let due = battle.command.letters().take_while(|letter| letter.due <= turn);
        let received = by_unit(due.map(|letter| (letter.to, letter.clone())));
        let tap = Wiretap::default();
        battle.step_tapped(&tap);
        let (bodies, asked) = tap.into_notes();

        // Word of an objective bears its receiver's name, but comes from his men who stand in it.
        let sent = battle.command.letters().filter(|letter| letter.sent == turn && letter.from != letter.to);
        // How long a letter takes is the medium's affair.
        let sent = sent.map(|letter| {
            let mut letter = letter.clone();
            letter.due = turn;
            (letter.from, letter)
        });
        let mut sent = by_unit(sent);
        sent.values_mut().for_each(|letters| letters.sort_by_key(|letter| (letter.to, letter.kind() as u8)));
        let is_thought = |event: &&Event| !event.id.is_physical();
        let events = by_unit(battle.events().iter().filter(is_thought).map(|event| (event.unit, event)));
        Played { after: battle, bodies, turning_to, commanders, received, sent, asked, events }
    }

    /// All that he feels of himself, and what he was going on with.
    fn own_state(&self, unit: UnitId) -> impl PartialEq + use<'a> {
        let body = &self.bodies[unit.index()];
        (
            body.is_alive(),
            body.stance,
            body.can_step,
            body.can_fire,
            body.felt,
            body.pressure,
            body.spent,
            body.aboard,
            self.turning_to[unit.index()],
        )
    }

    /// All that another could see of him.
    fn outward_state(&self, unit: UnitId) -> impl PartialEq + use<'a> {
        (self.bodies[unit.index()].is_alive(), self.bodies[unit.index()].stance)
    }

    fn deed(&self, unit: UnitId) -> Deed {
        let (intents, exertion) = (&self.after.intents, self.after.unit(unit).exertion());
        let mut deed =
            Deed { turning_to: exertion.turning_to, is_digging: exertion.is_digging, ..Deed::default() };
        if let Ok(found) = intents.binary_search_by_key(&unit, |&(unit, _)| unit) {
            let intent = &intents[found].1;
            deed.step = intent.step.map(|step| (step, intent.push));
            deed.shot = (self.bodies[unit.index()].can_fire && intent.fires()).then_some((
                intent.fire_at,
                intent.fire_on,
                intent.weapon,
            ));
        }
        deed
    }

    fn events_of(&self, unit: UnitId) -> &[&'a Event] {
        self.events.get(&unit).map_or(&[], Vec::as_slice)
    }

    fn choices_of(&self, unit: UnitId) -> Vec<&str> {
        let chosen = |event: &&'a Event| match &event.what {
            Happening::Decided { chosen, .. } => Some(chosen.as_str()),
            _ => None,
        };
        self.events_of(unit).iter().filter_map(chosen).collect()
    }

    /// Whether he has troops to lead, and does not fight by himself.
    fn leads_officers(&self, unit: UnitId) -> bool {
        let mind = self.after.command.mind(unit);
        mind.rank() > Rank::Captain && mind.troops().iter().any(|troop| troop.men > 0)
    }
}

/// The same turn in both battles.
struct Pair<'a>([Played<'a>; 2]);

impl<'a> Pair<'a> {
    fn differ<'b, T: PartialEq>(&'b self, of: impl Fn(&'b Played<'a>) -> T) -> bool {
        of(&self.0[0]) != of(&self.0[1])
    }

    /// Whether he had an honest cause to do otherwise.
    fn was_told(&self, unit: UnitId) -> bool {
        let nothing = Asked::default();
        let [a, b] = self.0.each_ref().map(|played| played.asked.get(&unit).unwrap_or(&nothing));
        let saw_otherwise = a.in_view != b.in_view
            || a.veiled != b.veiled
            || a.in_view.iter().any(|&other| self.differ(|played| played.outward_state(other)));
        // He asks about the same tiles until an answer differs.
        let first_difference = a.crowding.iter().zip(&b.crowding).find(|(a, b)| a != b);
        let was_crowded_otherwise = first_difference.is_some_and(|(a, b)| a.0 == b.0);
        self.differ(|played| played.received.get(&unit))
            || self.differ(|played| played.after.scans.of(unit))
            || saw_otherwise
            || was_crowded_otherwise
            || self.was_answered_otherwise(unit)
            || self.differ(|played| played.after.command.signals_for(unit).collect::<Vec<_>>())
    }

    /// One who claims an office learns at once whether a living man holds it.
    fn was_answered_otherwise(&self, unit: UnitId) -> bool {
        let holder = |played: &Played| {
            let before =
                played.commanders[unit.index()].filter(|holder| played.bodies[holder.index()].is_alive());
            (before, played.after.command.commander(unit))
        };
        let standing = |played: &Played| {
            let mind = played.after.command.mind(unit);
            (mind.rank(), mind.commander())
        };
        // Only a claim gives him a commander or a rank in a turn. Losing one is no answer.
        let has_lost_him = self.0.iter().any(|played| played.after.command.mind(unit).vacancy().is_some());
        !has_lost_him && self.differ(holder) && self.differ(standing)
    }

    /// In what he differs, if he does.
    fn sign(&self, unit: UnitId, is_mind_same: bool) -> Option<String> {
        let [a, b] = self.0.each_ref().map(|played| played.deed(unit));
        let deed = [
            (a.step != b.step, "he takes another step"),
            (a.shot != b.shot, "he fires otherwise"),
            (a.turning_to != b.turning_to, "he turns another way"),
            (a.is_digging != b.is_digging, "he digs in one battle only"),
        ];
        let deed = deed.into_iter().find(|&(differs, _)| differs).map(|(_, sign)| sign.to_owned());
        let mind = || (!is_mind_same).then(|| self.difference_of_mind(unit));
        self.sign_in_words(unit).or(deed).or_else(mind)
    }

    /// In his decisions and what he sends.
    fn sign_in_words(&self, unit: UnitId) -> Option<String> {
        if self.differ(|played| played.choices_of(unit)) {
            let [a, b] = self.0.each_ref().map(|played| match played.choices_of(unit).join("\", \"") {
                none if none.is_empty() => "nothing".to_owned(),
                choices => format!("\"{choices}\""),
            });
            return Some(format!("he decides on {a} in the battle, and on {b} in the twin"));
        }
        let [a, b] = self.0.each_ref().map(|played| played.events_of(unit));
        if a != b {
            let first = a.iter().zip(b).find(|(a, b)| a != b).map(|(event, _)| &event.what);
            return Some(match first {
                Some(Happening::Decided { .. }) => "he scores his options otherwise".to_owned(),
                Some(Happening::Ordered { .. }) => "he gives other orders".to_owned(),
                _ => "his events differ".to_owned(),
            });
        }
        self.sends_otherwise(unit).then(|| "he sends other messages".to_owned())
    }

    /// Whom a letter reaches is the medium's affair too.
    fn sends_otherwise(&self, unit: UnitId) -> bool {
        let receivers = |played: &Played| -> Vec<UnitId> {
            played.sent.get(&unit).into_iter().flatten().map(|letter| letter.to).collect()
        };
        !self.differ(receivers) && self.differ(|played| played.sent.get(&unit))
    }

    fn difference_of_mind(&self, unit: UnitId) -> String {
        let minds = self.0.each_ref().map(|played| played.after.command.mind(unit));
        match self.0[0].after.scenario().with_unit_ids(|| dump::first_difference(minds)) {
            Some(field) => {
                let [a, b] = field.values.map(|value| value.unwrap_or_else(|| "absent".to_owned()));
                format!("his `mind/{}` is {a} in the battle, and {b} in the twin", field.path)
            }
            None => "his mind differs".to_owned(),
        }
    }

    /// For a man who is himself what was changed.
    fn sign_in_the_changed(&self, unit: UnitId, secret: Secret) -> Option<String> {
        if secret == Secret::OfficersKit {
            // Other eyes can find a place empty, which no sighting shows.
            let saw_the_same = !self.differ(|played| played.after.command.mind(unit).contacts());
            let is_comparable = saw_the_same && self.0.iter().all(|played| played.leads_officers(unit));
            return if is_comparable { self.sign_in_words(unit) } else { None };
        }
        let orders = |played: &Played<'a>| -> Vec<&Happening> {
            let what = played.events_of(unit).iter().map(|event| &event.what);
            what.filter(|what| matches!(what, Happening::Ordered { .. })).collect()
        };
        let is_unfair = !self.differ(|played| played.choices_of(unit)) && self.differ(orders);
        is_unfair.then(|| "he gives other orders for the same move".to_owned())
    }
}

impl<'a> Twins<'a> {
    pub fn new(battle: &'a mut Battle, twin: Battle, keeper: &'a mut Keeper) -> Twins<'a> {
        let men = battle.units().filter(|man| man.start().side == keeper.side);
        let men = men.map(|man| (man.id(), man.mind() == twin.command.mind(man.id()))).collect();
        Twins { since: battle.turn(), battle, twin, keeper, men, is_table_told: false, compared: 0 }
    }

    /// The twin is left behind once it has nothing more to show.
    pub fn fight_until(&mut self, end: Turn) -> Option<Leak> {
        let mut is_telling = true;
        while self.battle.turn() < end && self.battle.outcome().is_none() {
            is_telling &= self.twin.outcome().is_none() && !self.is_table_told;
            if is_telling {
                match self.fight_turn() {
                    Ok(goes_on) => is_telling = goes_on,
                    Err(leak) => return Some(leak),
                }
            } else {
                self.battle.step();
                self.keeper.note_sightings(self.battle);
            }
        }
        None
    }

    /// Says whether anybody is left to compare.
    fn fight_turn(&mut self) -> Result<bool, Leak> {
        // Once a trigger has set a value in only one of them, the two are fought under different rules.
        if !settings_made(self.battle).eq(settings_made(&self.twin)) {
            return Ok(false);
        }
        let pair = Pair([Played::turn(self.battle), Played::turn(&mut self.twin)]);
        let (battle, twin) = (pair.0[0].after, pair.0[1].after);
        let is_given_away = [battle, twin].map(|it| self.keeper.note_sightings(it)).contains(&true);
        self.is_table_told = is_table_told(&pair, &self.men, self.keeper);
        if is_given_away || self.is_table_told {
            return Ok(false);
        }
        let before = self.compared;
        for (unit, is_same) in &mut self.men {
            let unit = *unit;
            let was_same = std::mem::replace(is_same, battle.command.mind(unit) == twin.command.mind(unit));
            if !was_same || !pair.0[0].bodies[unit.index()].is_alive() || pair.differ(|it| it.own_state(unit))
            {
                continue;
            }
            self.compared += 1;
            let sign = if self.keeper.has_changed(unit, battle) {
                pair.sign_in_the_changed(unit, self.keeper.secret)
            } else {
                pair.sign(unit, *is_same)
            };
            if let Some(sign) = sign.filter(|_| !pair.was_told(unit)) {
                return Err(Leak { unit, turn: battle.turn(), since: self.since, sign });
            }
        }
        Ok(self.compared > before)
    }
}

/// The triggers that have set a value, in the order in which they did.
fn settings_made(battle: &Battle) -> impl Iterator<Item = TriggerId> {
    let triggers = &battle.scenario().mission().triggers;
    let sets = |id: &TriggerId| triggers[id.index()].effects.iter().any(|it| matches!(it, Effect::Set(_)));
    battle.world.truth.rulings.firings.iter().map(|firing| firing.trigger).filter(sets)
}

/// What gets into an army's table is known to all of it at once.
fn is_table_told(pair: &Pair, men: &[(UnitId, bool)], keeper: &Keeper) -> bool {
    let battle = pair.0[0].after;
    match battle.scenario().army(keeper.side).map(|army| army.knowledge) {
        Some(Knowledge::Chain) | None => false,
        Some(Knowledge::All) => {
            let mut enemies = battle.units().filter(|unit| unit.start().side != keeper.side);
            enemies.any(|enemy| pair.differ(|played| played.outward_state(enemy.id())))
        }
        Some(_) => men.iter().any(|&(man, _)| {
            pair.differ(|played| played.after.scans.of(man))
                || pair.differ(|played| played.after.command.mind(man).contacts())
        }),
    }
}
