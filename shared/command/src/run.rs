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
const RUN: usize = 1024;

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
            if alarm.looks(beat) && moment.senses.body(unit).is_alive() {
                mind.look(&mut Context::new(moment, unit, Phase::Sense, self.output));
            }
        }
    }

    /// Has each man think who has cause to, after his look round unless [`Run::look`] has seen to that.
    pub fn think(self, moment: &Moment, mail: &Delivery, tables: &[Option<Table>; 2], have_looked: bool) {
        let beat = Beat::of(moment.turn, moment.briefing.map.rules().scan_interval);
        let mut calls = std::mem::take(&mut self.output.calls);
        self.call_up(moment, beat, mail, &mut calls);
        for (number, call) in calls.iter().enumerate() {
            // Waiting for memory would take longer than thinking. What a mind points to is fetched after the mind.
            if let Some(next) = calls.get(number + 2) {
                prefetch(std::slice::from_ref(&self.minds[next.place]));
                prefetch(&moment.briefing.profiles[self.first + next.place..][..1]);
                mail.letters(next.inbox.clone()).for_each(|letter| prefetch(std::slice::from_ref(letter)));
            }
            if let Some(next) = calls.get(number + 1) {
                self.minds[next.place].prefetch();
            }
            let (mind, alarm) = (&mut self.minds[call.place], &mut self.alarms[call.place]);
            let unit = UnitId::new(self.first + call.place);
            let mut cx = Context::new(moment, unit, Phase::Sense, self.output);
            if alarm.looks(beat) && !have_looked {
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

    fn call_up(&self, moment: &Moment, beat: Beat, mail: &Delivery, calls: &mut Vec<Call>) {
        calls.resize(self.minds.len(), Call::default());
        let (mut count, mut unread) = (0, mail.first_for(UnitId::new(self.first)));
        for (place, alarm) in self.alarms.iter().enumerate() {
            let unit = UnitId::new(self.first + place);
            let (body, inbox) = (moment.senses.body(unit), mail.inbox(unit, unread));
            let acts = alarm.acts(moment.turn, beat, body);
            let is_called = body.is_alive() & (acts | alarm.is_busy(moment.turn) | !inbox.is_empty());
            unread = inbox.end;
            calls[count] = Call { place, acts, inbox };
            count += usize::from(is_called);
        }
        calls.truncate(count);
    }
}

/// Asks the processor to have these in its cache soon.
#[inline]
pub(crate) fn prefetch<T>(things: &[T]) {
    const CACHE_LINE: usize = 64;
    for offset in (0..size_of_val(things)).step_by(CACHE_LINE) {
        branches::prefetch_read_data::<u8, 0>(things.as_ptr().cast::<u8>().wrapping_add(offset));
    }
}
