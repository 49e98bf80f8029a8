//! A battle as one man believes it to be.
//!
//! All of it comes from his mind, his own body, the friends whom he has in view, and what the scenario says of a
//! man's uniform and gear. Nothing else of the battle may be read here.

use std::collections::{BTreeMap, BTreeSet};

use ares_command::{Contact, Group, Presence, Troop};
use ares_model::{Rank, Scenario, Side, Turn, UnitId, Wording};
use ares_rules::Stance;
use ares_sim::{Battle, UnitView};
use ares_view::{Drawing, Force, Sketch, place_of};

use super::{eyesight::Eyesight, track::Track};

/// How faded a squad is whose place was found empty.
const LOST_TRACK: f32 = 0.6;

/// What stands in for the true strengths.
#[derive(Clone, Debug)]
pub struct Reckoning {
    pub name: String,
    pub side: Side,
    /// Himself and those whom he believes to be alive under him.
    pub own: u32,
    pub enemies: u32,
}

/// How a man comes to know of another.
#[derive(Clone, Copy, Debug)]
pub struct Word {
    pub stance: Stance,
    pub as_of: Turn,
    /// Who told him, or he himself.
    pub via: UnitId,
    pub is_in_sight: bool,
    pub is_dead: bool,
    /// For an officer of his own side, the men that he has, himself included.
    pub men: Option<u32>,
}

pub struct Belief<'a> {
    pub(super) believer: UnitView<'a>,
    scenario: &'a Scenario,
    /// A dead man's beliefs stay as they were when he fell.
    now: Turn,
    /// Everybody but himself whom he can put on the map.
    pub known: BTreeMap<UnitId, Word>,
    subordinates: BTreeSet<UnitId>,
}

impl<'a> Belief<'a> {
    pub fn of(battle: &'a Battle, unit: UnitId) -> Belief<'a> {
        let (believer, scenario) = (battle.unit(unit), &**battle.scenario());
        let (mind, now) = (believer.mind(), believer.died().unwrap_or(battle.turn()));
        let of_troop = |troop: &Troop, via: UnitId| {
            let word = Word {
                stance: Stance::new(troop.tile, believer.stance().facing),
                as_of: troop.as_of,
                via,
                is_in_sight: false,
                is_dead: troop.men == 0,
                men: Some(troop.men).filter(|&men| men > 1),
            };
            (troop.leader, word)
        };
        let of_contact = |contact: &Contact| {
            let word = Word {
                stance: contact.stance,
                as_of: contact.seen,
                via: contact.via,
                is_in_sight: contact.in_sight && believer.is_alive(),
                is_dead: contact.presence == Presence::Dead,
                men: None,
            };
            (contact.unit, word)
        };
        let mut known = BTreeMap::new();
        known.extend(mind.neighbours().iter().map(|troop| of_troop(troop, mind.commander().unwrap_or(unit))));
        known.extend(mind.troops().iter().map(|troop| of_troop(troop, troop.leader)));
        known.extend(mind.contacts().iter().filter(|it| it.presence != Presence::Gone).map(of_contact));
        for friend in Eyesight::of(battle, believer).friends() {
            let (stance, is_dead) = (friend.stance(), !friend.is_alive());
            known.insert(
                friend.id(),
                Word { stance, as_of: now, via: unit, is_in_sight: true, is_dead, men: None },
            );
        }
        known.remove(&unit);
        let subordinates = mind.troops().iter().map(|troop| troop.leader).collect();
        Belief { believer, scenario, now, known, subordinates }
    }

    /// The rank that he takes a man to have: what he started with, unless the two of them serve together.
    pub fn rank(&self, unit: UnitId) -> Rank {
        let (mind, own) = (self.believer.mind(), self.believer.rank() as usize);
        let rank = match () {
            _ if mind.commander() == Some(unit) => Rank::ALL.get(own + 1),
            _ if self.subordinates.contains(&unit) => Rank::ALL.get(own.saturating_sub(1)),
            _ => None,
        };
        rank.copied().unwrap_or(self.scenario.unit(unit).rank)
    }

    pub fn is_a_living_friend(&self, unit: UnitId) -> bool {
        self.scenario.unit(unit).side == self.believer.start().side
            && self.known.get(&unit).is_some_and(|word| !word.is_dead)
    }

    /// Word that is not of this very moment is always a little faded, which tells it from what he sees.
    fn fade(&self, as_of: Turn) -> f32 {
        (self.now.since(as_of) as f32 / self.scenario.rules().forget_after as f32).clamp(0.02, 1.0)
    }

    /// Such as "from Ruby, 3 s ago".
    pub fn source(&self, via: UnitId, as_of: Turn) -> String {
        let who = match via == self.believer.id() {
            true => "seen".to_owned(),
            // One who plays has his sources in his log, and long labels would hide the map.
            false if self.believer.mind().desk().is_some() => "reported".to_owned(),
            false => format!("from {},", self.name(via)),
        };
        format!("{who} {}", self.age(as_of))
    }

    /// By the rank that he takes the man to have.
    pub fn name(&self, unit: UnitId) -> String {
        let rank = if unit == self.believer.id() { self.believer.rank() } else { self.rank(unit) };
        self.scenario.wording().unit(unit, rank)
    }

    pub fn age(&self, as_of: Turn) -> String {
        match (self.now.since(as_of) as f32 * Turn::SECONDS) as u32 {
            0 => "just now".to_owned(),
            seconds => format!("{seconds} s ago"),
        }
    }

    /// In the order of their ids.
    pub(super) fn tracks(&self, battle: &Battle) -> Vec<Track> {
        let (me, side) = (self.believer.id(), self.believer.start().side);
        let other = |(&id, word): (&UnitId, &Word)| {
            let mut track = Track::standing(id, self.scenario.unit(id), word.stance);
            (track.rank, track.commander) = (self.rank(id), self.subordinates.contains(&id).then_some(me));
            if !word.is_in_sight {
                (track.fade, track.died) = (self.fade(word.as_of), word.is_dead.then_some(word.as_of));
            } else if track.side == side {
                let seen = Track::of(battle.unit(id), None);
                (track.position, track.aiming, track.died) = (seen.position, seen.aiming, seen.died);
            }
            track
        };
        let mut tracks: Vec<Track> = self.known.iter().map(other).collect();
        let place = tracks.partition_point(|track| track.id < me);
        if !self.believer.is_waiting() {
            tracks.insert(place, Track::of(self.believer, self.believer.mind().commander()));
        }
        tracks
    }

    pub(super) fn reckoning(&self) -> Reckoning {
        let (mind, start) = (self.believer.mind(), self.believer.start());
        Reckoning {
            name: self.name(self.believer.id()),
            side: start.side,
            own: u32::from(self.believer.is_alive())
                + mind.troops().iter().map(|troop| troop.men).sum::<u32>(),
            enemies: mind.enemy_strength(),
        }
    }

    /// The enemies whom he believes to be about, and who are not counted in a squad that he knows of.
    fn lone_contacts(&self) -> impl Iterator<Item = &Contact> {
        let mind = self.believer.mind();
        mind.contacts().iter().filter(|contact| contact.is_there()).filter(|contact| {
            let squad = Some(self.scenario.squad_of(contact.unit));
            !mind.groups().iter().any(|group| group.squad == squad && group.is_there())
        })
    }

    /// An officer puts a squad together for himself from word of its men, and has it from whoever saw one last.
    fn informant(&self, group: &Group) -> UnitId {
        let contacts = self.believer.mind().contacts().iter().filter(|_| group.via == self.believer.id());
        let of_its_men =
            contacts.filter(|it| it.is_there() && Some(self.scenario.squad_of(it.unit)) == group.squad);
        of_its_men
            .max_by_key(|contact| (contact.in_sight, contact.seen))
            .map_or(group.via, |contact| contact.via)
    }

    /// Letters it, and adds the bodies of men that he knows only as a whole.
    pub(super) fn sketch(&self, sketch: &mut Sketch) {
        let (mind, start) = (self.believer.mind(), self.believer.start());
        sketch.headlines.push(match self.believer.died() {
            Some(turn) => format!(
                "As {} believed it when he fell, {}",
                self.name(self.believer.id()),
                self.scenario.wording().when(turn)
            ),
            None => format!("As {} believes it", self.name(self.believer.id())),
        });
        for group in mind.groups().iter().filter(|group| group.is_there()) {
            let rank = group.squad.map(|_| Rank::Captain);
            let mut force = Force::new(start.side.enemy(), rank, place_of(group.tile()), group.men);
            (force.fade, force.caption) = match group.squad {
                Some(_) => (
                    self.fade(group.seen),
                    format!(
                        "{}, {}",
                        Wording::men(group.men),
                        self.source(self.informant(group), group.seen)
                    ),
                ),
                None => (0.0, format!("{}, by rumour", Wording::men(group.men))),
            };
            sketch.forces.push(force);
        }
        for group in mind
            .groups()
            .iter()
            .filter(|it| it.presence == Presence::Gone && it.squad.is_some() && it.men > 0)
        {
            let mut force = Force::new(start.side.enemy(), None, place_of(group.tile()), group.men);
            (force.fade, force.caption) =
                (LOST_TRACK, format!("{}, gone from here", Wording::men(group.men)));
            sketch.forces.push(force);
        }
        let troops = mind.troops().iter().chain(mind.neighbours());
        for troop in troops.filter(|troop| troop.men > 1 && troop.leader != self.believer.id()) {
            let rank = self.rank(troop.leader).max(Rank::Captain);
            let mut force = Force::new(start.side, Some(rank), place_of(troop.tile), troop.men);
            let name = match self.scenario.is_a_mission() {
                true => self.scenario.wording().command(troop.name),
                false => self.name(troop.leader),
            };
            (force.fade, force.leader) = (self.fade(troop.as_of), Some(troop.leader));
            force.caption = format!("{name}: {}, {}", Wording::men(troop.men), self.age(troop.as_of));
            sketch.forces.push(force);
        }
        // One label serves the men of a squad who came by the same word.
        let mut unseen: Vec<&Contact> =
            self.lone_contacts().filter(|it| !self.known[&it.unit].is_in_sight).collect();
        unseen.dedup_by_key(|it| (self.scenario.squad_of(it.unit), self.source(it.via, it.seen)));
        sketch.drawings.extend(unseen.into_iter().map(|contact| Drawing::Label {
            place: place_of(contact.stance.tile),
            text: self.source(contact.via, contact.seen),
            fade: self.fade(contact.seen),
        }));
    }
}
