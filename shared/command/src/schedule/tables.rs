//! Fills the table of an army whose news does not go by the chain alone.

use ares_model::{Knowledge, UnitId};

use super::moment::Moment;
use crate::{
    belief::Table,
    ranks::Mind,
    vocabulary::{Briefing, Contact, Presence},
};

pub(super) fn fill(table: &mut Table, briefing: &Briefing, minds: &[Mind], moment: &Moment) {
    match briefing.army.knowledge {
        Knowledge::All => show_the_truth(table, briefing, moment),
        _ => pool_sightings(table, briefing, minds, moment),
    }
    table.tidy(moment.turn, briefing);
}

/// What the army's men have just seen for themselves.
fn pool_sightings(table: &mut Table, briefing: &Briefing, minds: &[Mind], moment: &Moment) {
    for (unit, _) in briefing.friends() {
        let is_fresh = |contact: &&Contact| contact.via == unit && moment.turn.since(contact.seen) <= 1;
        minds[unit.index()]
            .contacts()
            .iter()
            .filter(is_fresh)
            .for_each(|&contact| table.learn(contact, briefing));
    }
}

fn show_the_truth(table: &mut Table, briefing: &Briefing, moment: &Moment) {
    for (unit, body) in (0..).map(UnitId::new).zip(moment.bodies) {
        if !briefing.is_friend(unit) && (body.is_alive() || table.counts_on(unit)) {
            table.learn(
                Contact {
                    unit,
                    presence: if body.is_alive() { Presence::There } else { Presence::Dead },
                    stance: body.stance,
                    seen: moment.turn,
                    via: briefing.army.top,
                    cause: None,
                    in_sight: false,
                    is_news: false,
                },
                briefing,
            );
        }
    }
}
