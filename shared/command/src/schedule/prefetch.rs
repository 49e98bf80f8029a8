//! Waiting for memory would take longer than thinking, so it is fetched for the men who come next. This changes no result.

use ares_model::UnitId;

use super::moment::Moment;
use crate::{
    ranks::{Mind, way_nearby},
    vocabulary::{Enemies, Letter},
};

const CACHE_LINE: usize = 64;
/// An officer has many more of each, and mostly reads a few.
const FIRST_CONTACTS: usize = 16;
const FIRST_GROUPS: usize = 24;

/// Asks the processor to have these in its cache soon.
#[inline]
fn fetch<T>(things: &[T]) {
    let at =
        |offset| branches::prefetch_read_data::<u8, 0>(things.as_ptr().cast::<u8>().wrapping_add(offset));
    // They seldom start where a line of the cache does, so their end may be in one more.
    (0..size_of_val(things)).step_by(CACHE_LINE).chain(size_of_val(things).checked_sub(1)).for_each(at);
}

#[inline]
fn fetch_one<T>(thing: &T) {
    fetch(std::slice::from_ref(thing));
}

/// The first stage: his mind and his letters.
#[inline]
pub(super) fn mind<'a>(
    unit: UnitId,
    mind: &Mind,
    letters: impl Iterator<Item = &'a Letter>,
    moment: &Moment,
) {
    fetch_one(mind);
    fetch_one(moment.briefing(unit).profile(unit));
    letters.for_each(fetch_one);
}

/// The second: what those point to.
#[inline]
pub(super) fn beliefs<'a>(
    unit: UnitId,
    mind: &Mind,
    looks: bool,
    letters: impl Iterator<Item = &'a Letter>,
    moment: &Moment,
) {
    fetch(&mind.contacts[..mind.contacts.len().min(FIRST_CONTACTS)]);
    if let Some(officer) = &mind.officer {
        fetch_one(&**officer);
        if looks {
            moment.senses.expect_glances(unit);
        }
    }
    for Enemies { contacts, groups, tallies } in letters.map(|letter| letter.message.enemies()) {
        fetch(contacts);
        fetch(groups);
        fetch(tallies);
    }
    let body = moment.body(unit);
    if body.can_step
        && let Some(task) = &mind.soldier.task
    {
        fetch(way_nearby(task));
        mind.soldier.detour_ends().for_each(fetch_one);
        moment.briefing(unit).map.prefetch_steps(body.stance.tile);
        moment.senses.expect_steps(body.stance.tile);
    }
}

/// The third: what an officer's part points to.
#[inline]
pub(super) fn troops(mind: &Mind) {
    fetch(mind.troops());
    mind.officer
        .iter()
        .for_each(|officer| fetch(&officer.census.all()[..officer.census.all().len().min(FIRST_GROUPS)]));
    fetch(&mind.groups()[..mind.groups().len().min(FIRST_GROUPS)]);
}
