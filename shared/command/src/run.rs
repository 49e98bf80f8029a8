//! A run of neighbouring minds, which think in a row on one thread.

use std::ops::Range;

use ares_model::UnitId;
use rayon::prelude::*;

use crate::{
    Mind,
    attention::{Alarm, Beat},
    belief::Table,
    context::{Context, Moment, Output},
    event::Phase,
    post::Delivery,
};

/// Minds in a run. A battle with no more than this never waits for another thread.
pub(crate) const RUN: usize = 1024;

pub(crate) struct Run<'a> {
    first: usize,
    minds: &'a mut [Mind],
    alarms: &'a mut [Alarm],
    output: &'a mut Output,
}

/// A man who has something to do this turn.
#[derive(Clone, Debug, Default)]
pub(crate) struct Call {
    /// His place in the run.
    place: usize,
    looks: bool,
    acts: bool,
    /// His part of the [`Delivery`].
    inbox: Range<usize>,
}

/// Each run gets an output of its own.
pub(crate) fn each_run(
    minds: &mut [Mind],
    alarms: &mut [Alarm],
    outputs: &mut Vec<Output>,
    work: impl Fn(Run) + Sync,
) {
    outputs.resize_with(minds.len().div_ceil(RUN), Output::default);
    if let [output] = &mut outputs[..] {
        return work(Run { first: 0, minds, alarms, output });
    }
    let runs = minds.par_chunks_mut(RUN).zip(alarms.par_chunks_mut(RUN)).zip(outputs).enumerate();
    // The runs at the front have far more to do than those behind, so each is a job of its own.
    runs.with_max_len(1).for_each(|(number, ((minds, alarms), output))| {
        work(Run { first: number * RUN, minds, alarms, output });
    });
}

impl Run<'_> {
    /// Has those look round whose turn it is, before anybody thinks.
    pub fn look(self, moment: &Moment) {
        let beat = Beat::of(moment.turn, moment.briefing.map.rules().scan_interval);
        for (index, (mind, alarm)) in (self.first..).zip(self.minds.iter_mut().zip(self.alarms)) {
            let unit = UnitId::new(index);
            if alarm.looks(beat) && moment.body(unit).is_alive() {
                mind.look(&mut Context::new(moment, unit, Phase::Sense, self.output));
            }
        }
    }

    /// Has each man think who has cause to, after his look round unless [`Run::look`] has seen to that.
    pub fn think(self, moment: &Moment, mail: &Delivery, tables: &[Option<Table>; 2], have_looked: bool) {
        let mut calls = std::mem::take(&mut self.output.calls);
        self.call_up(moment, mail, have_looked, &mut calls);
        for (number, call) in calls.iter().enumerate() {
            self.prefetch(&calls[number + 1..], moment, mail);
            let (mind, alarm) = (&mut self.minds[call.place], &mut self.alarms[call.place]);
            let unit = UnitId::new(self.first + call.place);
            let mut cx = Context::new(moment, unit, Phase::Sense, self.output);
            if call.looks && !have_looked {
                mind.look(&mut cx);
            }
            cx.begin(Phase::Think);
            cx.table = tables[cx.profile.side.index()].as_ref();
            if let Some(intent) = mind.think(mail.letters(call.inbox.clone()), call.acts, &mut cx) {
                self.output.intents.push((unit, intent));
            }
            alarm.set(mind);
        }
        self.output.calls = calls;
    }

    fn call_up(&self, moment: &Moment, mail: &Delivery, have_looked: bool, calls: &mut Vec<Call>) {
        let turn = moment.turn;
        let beat = Beat::of(turn, moment.briefing.map.rules().scan_interval);
        calls.resize(self.minds.len(), Call::default());
        let (mut count, mut unread) = (0, mail.first_for(UnitId::new(self.first)));
        for (place, alarm) in self.alarms.iter().enumerate() {
            let unit = UnitId::new(self.first + place);
            let (body, inbox) = (moment.body(unit), mail.inbox(unit, unread));
            let looks = alarm.looks(beat)
                && body.is_alive()
                && (have_looked || alarm.could_see_anything(unit, moment));
            let acts = looks | alarm.acts(turn, body);
            let is_called = body.is_alive() & (acts | alarm.is_busy(turn) | !inbox.is_empty());
            unread = inbox.end;
            calls[count] = Call { place, looks, acts, inbox };
            count += usize::from(is_called);
        }
        calls.truncate(count);
    }

    /// Waiting for memory would take longer than thinking, so it is fetched for those who come next: first the
    /// mind, then what that points to, and then what that does.
    #[inline]
    fn prefetch(&self, coming: &[Call], moment: &Moment, mail: &Delivery) {
        if let Some(call) = coming.get(2) {
            prefetch(std::slice::from_ref(&self.minds[call.place]));
            prefetch(&moment.briefing.profiles[self.first + call.place..][..1]);
            mail.letters(call.inbox.clone()).for_each(|letter| prefetch(std::slice::from_ref(letter)));
        }
        if let Some(call) = coming.get(1) {
            let (mind, body) = (&self.minds[call.place], moment.body(UnitId::new(self.first + call.place)));
            // An officer has many more, and mostly reads a few.
            prefetch(&mind.contacts[..mind.contacts.len().min(if call.acts { usize::MAX } else { 16 })]);
            mind.officer.iter().for_each(|officer| prefetch(std::slice::from_ref(&**officer)));
            for (contacts, groups) in mail.letters(call.inbox.clone()).map(|letter| letter.message.enemies())
            {
                prefetch(contacts);
                prefetch(groups);
            }
            if let Some(task) = mind.soldier.task.as_ref().filter(|_| call.acts && body.can_step) {
                prefetch(task.way_nearby());
                moment.briefing.map.prefetch_steps(body.stance.tile);
                moment.senses.expect_steps(body.stance.tile);
            }
        }
        if let Some(officer) = coming.first().and_then(|call| self.minds[call.place].officer.as_ref()) {
            prefetch(officer.troops.all());
            prefetch(&officer.groups[..officer.groups.len().min(24)]);
        }
    }
}

/// Asks the processor to have these in its cache soon.
#[inline]
fn prefetch<T>(things: &[T]) {
    const CACHE_LINE: usize = 64;
    for offset in (0..size_of_val(things)).step_by(CACHE_LINE) {
        branches::prefetch_read_data::<u8, 0>(things.as_ptr().cast::<u8>().wrapping_add(offset));
    }
}
