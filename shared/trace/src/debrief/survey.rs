//! Watches a battle being fought again, and keeps the facts that a debrief rests on.

use std::collections::BTreeMap;

use ares_command::{Course, Event, EventId, Happening, Instruction};
use ares_model::{ObjectiveId, OrderKind, Side, Tile, Turn, UnitId};
use ares_rules::{Aspect, Temper};
use ares_sim::{Battle, UnitView};

use super::{Body, Frame};

/// Turns between frames. The gap grows by as much for every `UNITS_A_FRAME` units.
const BETWEEN_FRAMES: u32 = 10;
const UNITS_A_FRAME: usize = 2000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Manner {
    Front,
    Flank,
    Shell,
    Mine,
}

/// One of the loser's.
pub(super) struct Death {
    pub event: EventId,
    pub tile: Tile,
    pub by: UnitId,
    pub manner: Manner,
    pub was_attacking: bool,
    pub was_moving: bool,
    pub killer_was_dug_in: bool,
    /// The men that the loser's commander believed the killer's squad to have.
    pub believed: u32,
}

/// Squads are named by their first leaders, and an officer above a squad is one by himself.
pub(super) struct Survey {
    pub side: Side,
    pub loser: Side,
    pub roles: Vec<(Turn, UnitId)>,
    pub frames: Vec<Frame>,
    /// Whoever commands the loser now, or the person's man, and the deaths of those who did.
    commander: UnitId,
    pub fallen_commanders: Vec<(EventId, Tile)>,
    pub deaths: BTreeMap<UnitId, Vec<Death>>,
    /// The turns on which each of the loser's squads fired.
    pub fire: BTreeMap<UnitId, Vec<Turn>>,
    /// For each of the winner's: its first sighting, and when the commander first knew of it.
    pub sighted: BTreeMap<UnitId, EventId>,
    pub known: BTreeMap<UnitId, Turn>,
    /// The last time that the winner took each.
    pub taken: BTreeMap<ObjectiveId, EventId>,
    last: Turn,
}

/// The events of one turn that a man can die of.
type Blows<'a> = BTreeMap<EventId, &'a Event>;

impl Survey {
    /// For the battle that is to come to this `end`.
    pub fn new(end: &Battle) -> Option<Survey> {
        let man =
            end.given_orders().iter().rfind(|it| it.instruction == Some(Instruction::TakeOver))?.officer;
        let side = end.unit(man).start().side;
        let loser = end.outcome().and_then(|outcome| outcome.winner).map(Side::enemy);
        let loser = loser.filter(|&loser| end.scenario().army(loser).is_some()).unwrap_or(side);
        Some(Survey {
            side,
            loser,
            roles: vec![(Turn(0), man)],
            frames: Vec::new(),
            commander: if loser == side { man } else { end.scenario().army(loser)?.top },
            fallen_commanders: Vec::new(),
            deaths: BTreeMap::new(),
            fire: BTreeMap::new(),
            sighted: BTreeMap::new(),
            known: BTreeMap::new(),
            taken: BTreeMap::new(),
            last: end.turn(),
        })
    }

    /// Takes in the turn that has just been fought.
    pub fn note(&mut self, battle: &Battle) {
        let (scenario, turn) = (battle.scenario(), battle.turn());
        let mind = battle.unit(self.commander).mind();
        let seen = mind.contacts().iter().map(|contact| scenario.squad_of(contact.unit));
        for squad in mind.groups().iter().filter_map(|group| group.squad).chain(seen) {
            self.known.entry(squad).or_insert(turn);
        }
        let is_a_blow = |it: &&Event| {
            matches!(it.what, Happening::Mined { .. } | Happening::Burst { .. } | Happening::Fired { .. })
        };
        let blows: Blows = battle.events().iter().filter(is_a_blow).map(|it| (it.id, it)).collect();
        battle.events().iter().for_each(|event| self.note_event(event, &blows, battle));
        let interval = BETWEEN_FRAMES * (1 + scenario.units().len() / UNITS_A_FRAME) as u32;
        if turn.0.is_multiple_of(interval) || turn == self.last {
            self.frames.push(frame(battle, battle.unit(self.roles[self.roles.len() - 1].1)));
        }
    }

    fn note_event(&mut self, event: &Event, blows: &Blows, battle: &Battle) {
        let scenario = battle.scenario();
        let (is_the_losers, squad) =
            (scenario.unit(event.unit).side == self.loser, scenario.squad_of(event.unit));
        match event.what {
            Happening::Promoted { replaces, .. } if !battle.unit(replaces).is_alive() => {
                if replaces == self.commander {
                    self.commander = event.unit;
                }
                if replaces == self.roles[self.roles.len() - 1].1 {
                    self.roles.push((event.turn, event.unit));
                }
            }
            Happening::Taken { side, place, .. } if side != self.loser => {
                _ = self.taken.insert(place, event.id)
            }
            Happening::Sighted { target, .. } if is_the_losers => {
                self.sighted.entry(scenario.squad_of(target)).or_insert(event.id);
            }
            Happening::Fired { .. } | Happening::FiredOn { .. } if is_the_losers => {
                let turns = self.fire.entry(squad).or_default();
                if turns.last() != Some(&event.turn) {
                    turns.push(event.turn);
                }
            }
            Happening::Killed { by, .. } if is_the_losers => {
                let death = self.death(event, by, blows, battle);
                if event.unit == self.commander {
                    self.fallen_commanders.push((event.id, death.tile));
                }
                self.deaths.entry(squad).or_default().push(death);
            }
            _ => {}
        }
    }

    fn death(&self, event: &Event, by: UnitId, blows: &Blows, battle: &Battle) -> Death {
        let (man, killer, scenario) = (battle.unit(event.unit), battle.unit(by), battle.scenario());
        let cause = event.causes.first().and_then(|cause| blows.get(cause));
        // One who runs away turns his back, and that is no open flank.
        let is_flanked = Aspect::of(&man.stance(), killer.stance().tile, scenario.rules()) != Aspect::Front
            && man.mind().nerve().temper != Temper::Fleeing;
        let manner = match cause.map(|cause| &cause.what) {
            Some(Happening::Mined { .. }) => Manner::Mine,
            Some(Happening::Burst { .. }) => Manner::Shell,
            Some(Happening::Fired { .. }) if is_flanked => Manner::Flank,
            _ => Manner::Front,
        };
        let by = scenario.squad_of(by);
        let groups = battle.unit(self.commander).mind().groups();
        Death {
            event: event.id,
            tile: man.stance().tile,
            by,
            manner,
            was_attacking: man.mind().plan().is_some_and(|plan| plan.course == Course::Attack)
                || man.mind().order().is_some_and(|(order, _)| order.kind == OrderKind::Attack),
            was_moving: man.stance().moving,
            killer_was_dug_in: killer.stance().dug_in >= 1.0,
            believed: groups.iter().find(|group| group.squad == Some(by)).map_or(0, |group| group.men),
        }
    }
}

fn frame(battle: &Battle, believer: UnitView) -> Frame {
    let (scenario, mind, side) = (battle.scenario(), believer.mind(), believer.start().side);
    let living: Vec<UnitView> = battle.units().filter(UnitView::is_alive).collect();
    let body = |men: &[UnitView]| {
        let tile = Tile::centre_of(men.iter().map(|man| (man.stance().tile, 1)))?;
        Some(Body {
            name: Some(scenario.squad_of(men[0].id())),
            side: men[0].start().side,
            tile,
            men: men.len() as u32,
        })
    };
    let squads = living.chunk_by(|a, b| scenario.squad_of(a.id()) == scenario.squad_of(b.id()));

    let troops = mind.troops().iter().chain(mind.neighbours()).filter(|troop| troop.men > 0);
    let friends = troops.map(|it| Body { name: Some(it.name), side, tile: it.tile, men: it.men });
    let himself = Body { name: Some(believer.id()), side, tile: believer.stance().tile, men: 1 };
    let groups = mind.groups().iter().filter(|group| group.is_there());
    let enemies = groups.map(|it| Body { name: it.squad, side: side.enemy(), tile: it.tile(), men: it.men });
    let contacts = mind.contacts().iter().filter(|it| it.is_there() && !mind.rank().is_officer());
    let single =
        contacts.map(|it| Body { name: Some(it.unit), side: side.enemy(), tile: it.stance.tile, men: 1 });
    Frame {
        turn: battle.turn(),
        truth: squads.filter_map(body).collect(),
        belief: [himself].into_iter().chain(friends).chain(enemies).chain(single).collect(),
        enemies_believed: mind.enemy_strength(),
    }
}
