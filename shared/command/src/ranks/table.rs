//! What a man reads from the table of an army that knows everything together.

use ares_model::Rank;

use super::{
    Context, Mind,
    mail::{hear_of_man, hear_of_squad},
};
use crate::{appraisal::Scale, belief::Table, vocabulary::Contact};

/// Of a table, an officer reads so many enemy squads, and so many more for each squad of his own.
const NEAREST_SQUADS: usize = 32;
const FOR_EACH_SQUAD: usize = 2;

/// Reads what the whole army knows, where it has such a table.
pub(super) fn consult_table(mind: &mut Mind, cx: &mut Context) {
    let Some(table) = cx.table else { return };
    // He may have looked round before the table was made.
    cx.has_met_enemy |= mind.contacts.iter().any(|contact| contact.is_new_on(cx.turn));
    if mind.officer.is_some() || cx.profile.is_due(cx.turn, cx.rules.scan_interval) {
        read_of_men(mind, table, cx);
    }
    if mind.serves.is_none() {
        read_it_all(mind, table, cx);
    } else {
        read_of_squads(mind, table, cx);
    }
}

fn read_of_men(mind: &mut Mind, table: &Table, cx: &mut Context) {
    let kit = mind.officer.as_ref().map_or_else(|| cx.briefing.kit(cx.me), |officer| officer.view(cx).kit);
    let (here, most) = (cx.tile(), mind.memory(cx.rules));
    let squads = table.near(here, most.min(NEAREST_SQUADS), Scale::beyond_sight(&kit));
    let mut near: Vec<&Contact> = squads.flat_map(|(_, men)| men).collect();
    near.sort_by_key(|contact| (!contact.is_there(), contact.stance.tile.distance_squared(here)));
    for contact in near.into_iter().take(most) {
        hear_of_man(mind, contact, contact.via, contact.cause, cx);
    }
}

fn read_it_all(mind: &mut Mind, table: &Table, cx: &mut Context) {
    let Some(officer) = &mut mind.officer else { return };
    for &tally in table.census.all() {
        officer.count(tally, || table.place_of(tally.squad).unwrap_or(cx.tile()), cx.turn);
    }
    for group in table.groups() {
        hear_of_squad(mind, group, group.via, group.cause, cx);
    }
}

/// An officer under another keeps in mind only the squads nearest to his command, so that the work of a large army
/// does not grow with the square of its size.
fn read_of_squads(mind: &mut Mind, table: &Table, cx: &mut Context) {
    let Some(officer) = &mind.officer else { return };
    let squads = if mind.rank > Rank::Captain { officer.troops.all().len() } else { 0 };
    for (group, _) in table.near(officer.centre(cx), NEAREST_SQUADS + FOR_EACH_SQUAD * squads, f32::INFINITY)
    {
        if let Some((officer, squad)) = mind.officer.as_mut().zip(group.squad) {
            table.census.of(squad).iter().for_each(|&tally| officer.count(tally, || group.tile(), cx.turn));
        }
        hear_of_squad(mind, group, group.via, group.cause, cx);
    }
}
