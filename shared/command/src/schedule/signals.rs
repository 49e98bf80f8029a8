//! Carries messages, and knows who answers for each office.
//!
//! This is the medium and not a mind. It reads true positions, but only to work out how long a message takes.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use ares_model::{Knowledge, Turn, UnitId};
use serde::{Serialize, Serializer};

use super::{bag::Bag, moment::Moment, network::Tenure};
use crate::vocabulary::{Address, Briefing, Letter, Message, Office, Outgoing, Personal};

/// Those who serve in an office, as if on one radio frequency.
#[derive(Clone, Debug)]
struct Net {
    /// Word that the holder is lost goes round once, however many see it.
    vacancy_announced: bool,
    /// Follows from whom each mind serves.
    members: BTreeSet<UnitId>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Signals {
    under_way: BTreeMap<Turn, Bag>,
    nets: Nets,
}

#[derive(Clone, Debug, Default)]
struct Nets {
    all: BTreeMap<Office, Net>,
    /// By the index of each office's first holder, since every report has to look one up.
    holders: Vec<Option<UnitId>>,
}

impl Nets {
    fn open(&mut self, Tenure { name, holder, vacancy_announced }: Tenure) {
        self.all.insert(name, Net { vacancy_announced, members: BTreeSet::new() });
        self.holders.resize(self.holders.len().max(name.0.index() + 1), None);
        self.holders[name.0.index()] = holder;
    }

    #[inline]
    fn holder(&self, office: Office) -> Option<UnitId> {
        *self.holders.get(office.0.index())?
    }

    fn tenures(&self) -> Vec<Tenure> {
        let tenure = |(&name, net): (&Office, &Net)| Tenure {
            name,
            holder: self.holder(name),
            vacancy_announced: net.vacancy_announced,
        };
        self.all.iter().map(tenure).collect()
    }
}

impl Serialize for Nets {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.tenures().serialize(serializer)
    }
}

/// The letters that arrive in one turn. They are large, so they are left where they lie.
pub(crate) struct Delivery {
    letters: Bag,
    /// Each letter's receiver and number, by receiver and then in the order sent.
    order: Vec<(UnitId, u32)>,
}

impl Delivery {
    /// Where the letters for this unit and those after him begin.
    pub fn first_for(&self, unit: UnitId) -> usize {
        self.order.partition_point(|&(to, _)| to < unit)
    }

    /// A unit's letters, given where they begin.
    #[inline]
    pub fn inbox(&self, unit: UnitId, first: usize) -> Range<usize> {
        first..first + self.order[first..].iter().take_while(|&&(to, _)| to == unit).count()
    }

    #[inline]
    pub fn letters(&self, inbox: Range<usize>) -> impl Iterator<Item = &Letter> {
        self.order[inbox].iter().map(|&(_, number)| self.letters.get(number as usize))
    }
}

impl Signals {
    pub fn new(briefings: &[Briefing]) -> Signals {
        let mut signals = Signals::default();
        for (unit, profile) in briefings.iter().flat_map(Briefing::friends) {
            if profile.rank.is_officer() {
                signals.nets.open(Tenure {
                    name: Office(unit),
                    holder: Some(unit),
                    vacancy_announced: false,
                });
            }
            signals.reassign(unit, None, profile.commander.map(Office));
        }
        signals
    }

    pub fn letters(&self) -> impl Iterator<Item = &Letter> {
        self.under_way.values().flat_map(Bag::iter)
    }

    pub fn deliver(&mut self, turn: Turn) -> Delivery {
        let mut letters = self.under_way.remove(&turn).unwrap_or_default();
        Delivery { order: letters.sort(), letters }
    }

    pub fn carry(&mut self, letter: Letter) {
        self.under_way.entry(letter.due).or_default().push(letter);
    }

    /// Word from outside the chain of command, which goes down as his own.
    pub fn hand_to(&mut self, unit: UnitId, sent: Turn, due: Turn, message: Message) {
        self.carry(Letter { from: unit, to: unit, office: None, sent, due, cause: None, message });
    }

    pub fn holder(&self, office: Office) -> Option<UnitId> {
        self.nets.holder(office)
    }

    pub fn offices(&self) -> Vec<Tenure> {
        self.nets.tenures()
    }

    /// As they stood, given the office that each unit serves.
    pub fn restored(
        offices: Vec<Tenure>,
        letters: Vec<Letter>,
        serves: impl Iterator<Item = Option<Office>>,
    ) -> Signals {
        let mut signals = Signals::default();
        offices.into_iter().for_each(|tenure| signals.nets.open(tenure));
        (0..).map(UnitId::new).zip(serves).for_each(|(unit, office)| signals.reassign(unit, None, office));
        letters.into_iter().for_each(|letter| signals.carry(letter));
        signals
    }

    pub fn appoint(&mut self, office: Office, holder: Option<UnitId>) {
        if let Some(net) = self.nets.all.get_mut(&office) {
            self.nets.holders[office.0.index()] = holder;
            net.vacancy_announced = false;
        }
    }

    pub fn reassign(&mut self, unit: UnitId, from: Option<Office>, to: Option<Office>) {
        if let Some(net) = from.and_then(|office| self.nets.all.get_mut(&office)) {
            net.members.remove(&unit);
        }
        if let Some(net) = to.and_then(|office| self.nets.all.get_mut(&office)) {
            net.members.insert(unit);
        }
    }

    pub fn send(&mut self, outgoing: Outgoing, moment: &Moment) {
        let Outgoing { from, office, to, delay, cause, message } = outgoing;
        let Signals { under_way, nets } = self;
        let mut send = |to: UnitId, message| {
            let due = moment.turn + delay + lag(&message, from, to, moment);
            let letter = Letter { from, to, office, sent: moment.turn, due, cause, message };
            under_way.entry(due).or_default().push(letter);
        };
        match to {
            Address::Unit(unit) => send(unit, message),
            Address::Holder(office) => {
                if let Some(holder) = nets.holder(office) {
                    send(holder, message);
                }
            }
            Address::Under(office) => {
                let Some(net) = nets.all.get_mut(&office) else { return };
                let is_vacancy = matches!(message, Message::Vacancy { .. });
                if is_vacancy && net.vacancy_announced {
                    return;
                }
                net.vacancy_announced |= is_vacancy;
                for &member in net.members.iter().filter(|&&member| member != from) {
                    send(member, message.clone());
                }
            }
        }
    }
}

/// The turns that a message takes.
#[inline]
fn lag(message: &Message, from: UnitId, to: UnitId, moment: &Moment) -> u32 {
    let army = &moment.briefing(from).army;
    // A signal is a flare or a whistle, which needs no carrying.
    if matches!(message, Message::Personal(word) if **word == Personal::Go) {
        return 1;
    }
    let is_news = matches!(message, Message::Report(_) | Message::Digest(_) | Message::Vacancy { .. });
    if is_news && army.knowledge != Knowledge::Chain {
        return 1;
    }
    let distance = || moment.body(from).stance.tile.distance(moment.body(to).stance.tile);
    army.lag_over(if army.lag_per_tile > 0.0 { distance() } else { 0.0 })
}
