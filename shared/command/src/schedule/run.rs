//! A run of neighbouring minds, which think in a row on one thread.

use std::ops::Range;

use ares_model::UnitId;
use rayon::prelude::*;

use super::{
    alarm::{Alarm, ScanPhase},
    moment::Moment,
    prefetch,
    signals::Delivery,
};
use crate::{
    belief::Table,
    ranks::{self, Mind, Outbox},
    vocabulary::{Intent, Phase},
};

/// Minds in a run. A battle with no more than this never waits for another thread.
pub(crate) const RUN: usize = 1024;

/// The men who think between one stage of fetching a mind's memory and the next.
const PREFETCH_STAGE: usize = 2;

pub(crate) struct Run<'a> {
    first: usize,
    minds: &'a mut [Mind],
    alarms: &'a mut [Alarm],
    output: &'a mut Output,
}

/// A man who has something to do this turn.
#[derive(Clone, Copy, Debug, Default)]
struct Waking {
    /// His place in the run.
    place: u16,
    looks: bool,
    /// Where his part of the [`Delivery`] starts and ends.
    inbox: [u32; 2],
}

impl Waking {
    #[inline]
    fn place(&self) -> usize {
        self.place.into()
    }

    #[inline]
    fn inbox(&self) -> Range<usize> {
        self.inbox[0] as usize..self.inbox[1] as usize
    }
}

/// What a run gives out. Runs are joined in order, so threads cannot change the result.
#[derive(Default)]
pub(crate) struct Output {
    pub intents: Vec<(UnitId, Intent)>,
    pub outbox: Outbox,
}

/// It is empty between turns.
impl Clone for Output {
    fn clone(&self) -> Output {
        Output::default()
    }
}

/// Each run gets an output of its own.
pub(crate) fn each_run(
    minds: &mut [Mind],
    alarms: &mut [Alarm],
    outputs: &mut [Output],
    work: impl Fn(Run) + Sync,
) {
    if let [output] = outputs {
        return work(Run { first: 0, minds, alarms, output });
    }
    let runs = minds.par_chunks_mut(RUN).zip(alarms.par_chunks_mut(RUN)).zip(outputs).enumerate();
    // The runs at the front have far more to do than those behind, so each is a job of its own.
    runs.with_max_len(1).for_each(|(number, ((minds, alarms), output))| {
        work(Run { first: number * RUN, minds, alarms, output });
    });
}

/// A small battle never waits for another thread.
pub fn both<A: Send, B: Send>(
    is_small: bool,
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    if is_small { (a(), b()) } else { rayon::join(a, b) }
}

impl Run<'_> {
    /// In an army that has a table, has those look round whose turn it is, before anybody thinks.
    pub fn look(self, moment: &Moment, tables: &[Option<Table>; 2]) {
        let phase = ScanPhase::of(moment.turn, moment.scan_interval);
        for (index, (mind, alarm)) in (self.first..).zip(self.minds.iter_mut().zip(self.alarms)) {
            let unit = UnitId::new(index);
            let has_table = || tables[moment.briefing(unit).army.side.index()].is_some();
            if alarm.looks(phase) && moment.body(unit).is_alive() && has_table() {
                ranks::look(mind, &mut moment.context(&moment.senses_of(unit), &mut self.output.outbox));
            }
        }
    }

    /// Has each man think who has cause to, after his look round unless [`Run::look`] has seen to that.
    pub fn think(self, moment: &Moment, mail: &Delivery, tables: &[Option<Table>; 2]) {
        let mut room = [Waking::default(); RUN];
        let wakings = self.wake(moment, mail, &mut room);
        for (number, waking) in wakings.iter().enumerate() {
            self.prefetch(&wakings[number + 1..], moment, mail);
            let (mind, alarm) = (&mut self.minds[waking.place()], &mut self.alarms[waking.place()]);
            let unit = UnitId::new(self.first + waking.place());
            let (senses, side) = (moment.senses_of(unit), moment.briefing(unit).army.side.index());
            let his_map = mind.findings.map(&moment.briefing(unit).map);
            let mut cx = moment.context(&senses, &mut self.output.outbox);
            cx.go_by(his_map.as_deref().unwrap_or(cx.map));
            if waking.looks && tables[side].is_none() {
                ranks::look(mind, &mut cx);
            }
            cx.begin(Phase::Think);
            cx.table = tables[side].as_ref();
            if !moment.delegated.is_empty() {
                cx.is_delegated = mind.office().is_some_and(|it| moment.delegated.binary_search(&it).is_ok());
                cx.is_played |= cx.is_delegated;
            }
            let intent = ranks::think(mind, mail.letters(waking.inbox()), moment.outside[side], &mut cx);
            alarm.set(mind, &intent, &cx);
            self.output.intents.push((unit, intent));
        }
    }

    fn wake<'r>(&self, moment: &Moment, mail: &Delivery, room: &'r mut [Waking; RUN]) -> &'r [Waking] {
        let turn = moment.turn;
        let phase = ScanPhase::of(turn, moment.scan_interval);
        let (mut count, mut unread) = (0, mail.first_for(UnitId::new(self.first)));
        for (place, alarm) in self.alarms.iter().enumerate() {
            let unit = UnitId::new(self.first + place);
            let (body, inbox) = (moment.body(unit), mail.inbox(unit, unread));
            let looks = alarm.looks(phase) && body.is_alive() && alarm.could_see_anything(unit, moment);
            // Branch-free, because the outcome is unpredictable: each is written down, and only some are counted.
            let is_woken = body.is_alive() & (looks | alarm.rings(turn, body) | !inbox.is_empty());
            unread = inbox.end;
            room[count] =
                Waking { place: place as u16, looks, inbox: [inbox.start as u32, inbox.end as u32] };
            count += usize::from(is_woken);
        }
        &room[..count]
    }

    #[inline]
    fn prefetch(&self, coming: &[Waking], moment: &Moment, mail: &Delivery) {
        let unit = |waking: &Waking| UnitId::new(self.first + waking.place());
        if let Some(waking) = coming.get(3 * PREFETCH_STAGE) {
            prefetch::mind(unit(waking), &self.minds[waking.place()], mail.letters(waking.inbox()), moment);
        }
        if let Some(waking) = coming.get(2 * PREFETCH_STAGE) {
            prefetch::beliefs(
                unit(waking),
                &self.minds[waking.place()],
                waking.looks,
                mail.letters(waking.inbox()),
                moment,
            );
        }
        if let Some(waking) = coming.get(PREFETCH_STAGE) {
            prefetch::troops(&self.minds[waking.place()]);
        }
    }
}
