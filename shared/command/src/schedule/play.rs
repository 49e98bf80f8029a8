//! A person's door into the chain of command.

use ares_model::{Turn, UnitId};

use super::Command;
use crate::{
    ranks::{self, Outbox, Outside},
    schedule::{
        Senses,
        moment::Moment,
        network::{Hand, Person},
    },
    vocabulary::{Advice, Instruction, Message, Personal, Phase},
};

impl Command {
    /// The man whom a person plays. He may be dead, until somebody has taken over from him.
    pub fn played(&self) -> Option<UnitId> {
        self.person.plays
    }

    /// The first holders of the commands whose orders a policy gives.
    pub fn delegated(&self) -> impl Iterator<Item = UnitId> {
        self.delegated.iter().map(|office| office.0)
    }

    /// The man whom a person has taken by hand.
    pub fn steered(&self) -> Option<UnitId> {
        self.person.hand.map(|hand| hand.unit)
    }

    /// Takes a person's act for a unit, which has its effect on the next turn. Says whether it could: any man can be
    /// taken over or steered, but orders go out only from an officer who is played, or whose command is delegated.
    pub fn instruct(&mut self, turn: Turn, unit: UnitId, mut instruction: Instruction) -> bool {
        instruction.keep_on(self.map.ground());
        let before = self.person;
        let office = self.mind(unit).office();
        let place = office.map(|office| self.delegated.binary_search(&office));
        let may_order = match instruction {
            Instruction::Decide(_) => matches!(place, Some(Ok(_))),
            _ => before.plays == Some(unit) && office.is_some(),
        };
        match instruction {
            Instruction::TakeOver => {
                self.person = Person { plays: Some(unit), hand: None };
                self.delegated.retain(|&it| Some(it) != office);
            }
            Instruction::Delegate => match office.zip(place).filter(|_| before.plays != Some(unit)) {
                Some((office, Err(place))) => self.delegated.insert(place, office),
                Some(_) => {}
                None => return false,
            },
            Instruction::Steer(steering) => self.person.hand = Some(Hand { unit, steering }),
            Instruction::LetGo => self.person.hand = None,
            _ if !may_order => return false,
            _ => {
                let message = Message::Personal(Box::new(Personal::Instruction(instruction)));
                self.signals.hand_to(unit, turn, turn + 1, message);
            }
        }
        for unit in [before.plays, before.hand.map(|hand| hand.unit), Some(unit)].into_iter().flatten() {
            self.alarms[unit.index()].ring(&self.minds[unit.index()]);
        }
        true
    }

    /// What the AI would order in place of the officer who is played, knowing what he knows when `turn` is done. It
    /// changes nothing.
    pub fn advice(&self, turn: Turn, senses: &dyn Senses) -> Option<Advice> {
        let unit = self.person.plays.filter(|unit| senses.bodies()[unit.index()].is_alive())?;
        let moment = Moment {
            turn,
            scan_interval: self.map.rules().scan_interval,
            briefings: &self.briefings,
            senses,
            bodies: senses.bodies(),
            signals: &self.flares,
            person: Person::default(),
            delegated: &[],
            outside: [Outside::Record(&[]); 2],
        };
        let (man, mut outbox, mind) = (moment.senses_of(unit), Outbox::default(), self.mind(unit));
        let his_map = mind.findings.map(&moment.briefing(unit).map);
        let mut cx = moment.context(&man, &mut outbox);
        cx.go_by(his_map.as_deref().unwrap_or(cx.map));
        cx.begin(Phase::Think);
        ranks::advise(mind.clone(), &mut cx)
    }
}
