//! Going back and forth, marks, breakpoints, and the past of a dump.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use ares_command::{Decider, Deliberation, Event, Happening, Observer, Order};
use ares_model::{OrderKind, Rank, Side, Tile, Turn};
use ares_sim::{Battle, Scans, Sight, StateHash, World};
use ares_trace::{Budget, Deed, Driver, History, MarkKind, Pattern, Unhurried, Unwilling, Who};

use crate::{END, fought, sample, through_a_dump, unit};

/// The hash of each turn and every event, with no history in the way.
fn uninterrupted(mut battle: Battle) -> (Vec<StateHash>, Vec<Event>) {
    let (mut hashes, mut events) = (vec![battle.hash()], Vec::new());
    battle.log_events(true);
    while battle.outcome().is_none() {
        battle.step();
        hashes.push(battle.hash());
        events.extend_from_slice(battle.events());
    }
    assert!(battle.shots_fired() > 0);
    (hashes, events)
}

/// Gives up after so many turns.
struct Tiring(u32);

impl Driver for Tiring {
    fn goes_on(&mut self, _: Turn, _: Turn) -> bool {
        self.0 = self.0.saturating_sub(1);
        self.0 > 0
    }
}

#[test]
fn any_turn_and_event_comes_back_whatever_the_memory() {
    let (hashes, events) = uninterrupted(sample("duel", &[]));
    for megabytes in [0, 1, 100] {
        let mut history = History::new(sample("duel", &[]), Budget::megabytes(megabytes));
        for jump in 1..=12 {
            let turn = jump * 7919 % hashes.len();
            assert!(history.go_to(Turn(turn as u32), &mut Unhurried));
            assert_eq!(history.battle().hash(), hashes[turn], "turn {turn} with {megabytes} MB");
        }
        history.go_to(END, &mut Unhurried);
        for event in events.iter().step_by(events.len() / 12) {
            assert_eq!(history.event(event.id, &mut Unhurried).as_ref(), Some(event));
        }
        assert_eq!(history.battle().hash(), hashes[hashes.len() - 1]);
        assert!(megabytes < 100 || history.has_all_events() && history.events().eq(&events));
        assert!(megabytes > 0 || !history.has_all_events());
    }
}

#[test]
fn a_replay_that_is_called_off_can_be_taken_up() {
    let (hashes, _) = uninterrupted(sample("duel", &[]));
    let mut history = History::new(sample("duel", &[]), Budget::default());
    assert!(!history.go_to(Turn(100), &mut Tiring(31)));
    assert_eq!(history.battle().hash(), hashes[30]);
    assert!(history.go_to(Turn(100), &mut Unhurried));
    assert_eq!(history.battle().hash(), hashes[100]);
}

#[test]
fn marks_are_set_once_however_often_a_turn_is_fought() {
    let mut history = fought(sample("bridge", &[]), END);
    let marks = history.branch().marks().to_vec();
    let of = |kind| marks.iter().filter(move |mark| mark.kind == kind).map(|mark| mark.event);
    let battle = history.battle();
    assert!(of(MarkKind::FirstContact).map(|event| event.turn()).eq(battle.first_contact()));
    let dead_officers = battle.units().filter(|unit| !unit.is_alive() && unit.rank().is_officer()).count();
    assert!(dead_officers > 0 && of(MarkKind::OfficerKilled).count() == dead_officers);
    let promotions = history.events().filter(|event| matches!(event.what, Happening::Promoted { .. }));
    assert!(
        of(MarkKind::Promotion).count() > 0 && of(MarkKind::Promotion).eq(promotions.map(|event| event.id))
    );

    history.go_to(Turn(0), &mut Unhurried);
    history.fight_on(END, &[], &mut Unhurried);
    assert_eq!(history.branch().marks(), marks);
}

#[test]
fn a_breakpoint_stops_on_the_turn_of_its_event_each_time_round() {
    let (_, events) = uninterrupted(sample("duel", &[]));
    let mut history = History::new(sample("duel", &[]), Budget::default());
    let captain = unit(&history, "blue-captain");
    let first = |is_it: &dyn Fn(&Event) -> bool| events.iter().find(|event| is_it(event)).cloned().unwrap();
    let sighting = first(&|event| event.unit == captain && matches!(event.what, Happening::Sighted { .. }));
    let death = first(&|event| matches!(event.what, Happening::Killed { .. }));
    let breakpoints = [
        Pattern { who: Who::Unit(captain), deed: Deed::Sights },
        Pattern { who: Who::Anyone, deed: Deed::Dies },
    ];
    for _ in 0..2 {
        history.go_to(Turn(0), &mut Unhurried);
        assert_eq!(history.fight_on(END, &breakpoints, &mut Unhurried).as_ref(), Some(&sighting));
        assert_eq!(history.battle().turn(), sighting.turn);
        assert_eq!(history.fight_on(END, &breakpoints[1..], &mut Unhurried).as_ref(), Some(&death));
    }
}

#[test]
fn a_dumps_past_comes_back_with_the_orders_and_settings_that_it_had() {
    let mut first = fought(sample("duel", &[]), Turn(10));
    let captain = unit(&first, "red-captain");
    first.give_order(captain, Some(Order::new(OrderKind::Attack, Tile::new(58, 20)))).unwrap();
    first.go_to(Turn(50), &mut Unhurried);
    first.set(&["blue.lag=9".parse().unwrap()]).unwrap();
    first.go_to(Turn(200), &mut Unhurried);

    let mut second = History::new(through_a_dump(first.battle()), Budget::default());
    assert!(!second.story(captain, &mut Unwilling).is_whole && second.events().count() == 0);
    assert!(!second.recall_past(&mut Tiring(70)));
    assert_eq!(second.story(captain, &mut Unhurried), first.story(captain, &mut Unhurried));
    assert!(!first.branch().marks().is_empty() && second.branch().marks() == first.branch().marks());
    for turn in [Turn(120), Turn(50), Turn(10), Turn(0), END] {
        assert!(first.go_to(turn, &mut Unhurried) && second.go_to(turn, &mut Unhurried));
        assert_eq!(second.battle().hash(), first.battle().hash());
    }
    assert_eq!(second.branch().strengths(), first.branch().strengths());
}

#[test]
fn a_dump_keeps_the_sequence_of_orders_and_settings_within_one_turn() {
    let mut first = fought(sample("duel", &[]), Turn(10));
    let captain = unit(&first, "red-captain");
    for (lag, y) in [(30, 20), (2, 40)] {
        first.set(&[format!("red.lag={lag}").parse().unwrap()]).unwrap();
        first.give_order(captain, Some(Order::new(OrderKind::Move, Tile::new(30, y)))).unwrap();
    }
    first.set(&["red.lag=9".parse().unwrap()]).unwrap();
    first.go_to(Turn(60), &mut Unhurried);

    let mut second = History::new(through_a_dump(first.battle()), Budget::default());
    assert!(first.go_to(Turn(20), &mut Unhurried) && second.go_to(Turn(20), &mut Unhurried));
    assert_eq!((second.earliest(), second.battle().hash()), (Turn(0), first.battle().hash()));
}

#[test]
fn what_a_decider_ruled_is_repeated_on_a_rewind_and_after_a_dump() {
    /// It never answers the same question twice alike.
    struct Fickle(AtomicUsize);
    impl Decider for Fickle {
        fn decide(&self, deliberation: &Deliberation) -> usize {
            (deliberation.favourite + 1 + self.0.fetch_add(1, Ordering::Relaxed)) % deliberation.options.len()
        }
    }
    let mut battle = sample("duel", &[]);
    battle.set_decider(Side::Red, Rank::Captain, Arc::new(Fickle(AtomicUsize::new(0))));
    let history = fought(battle, Turn(300));
    let end = history.battle().clone();
    assert!(!end.command().rulings().is_empty());
    for mut history in [fought(through_a_dump(&end), Turn(5)), history] {
        history.go_to(Turn(5), &mut Unhurried);
        assert_eq!(history.battle().turn(), Turn(5));
        history.fight_on(end.turn(), &[], &mut Unhurried);
        assert_eq!(history.battle().hash(), end.hash());
    }
}

#[test]
fn a_past_that_does_not_replay_is_not_made_up() {
    struct Blind;
    impl Sight for Blind {
        fn scan(&mut self, _: &World, _: &[Observer], _: &mut Scans) {}
    }
    let mut battle = sample("duel", &[]);
    (0..200).for_each(|_| battle.step_with(&mut Blind));
    let mut history = fought(through_a_dump(&battle), Turn(5));
    assert_eq!((history.earliest(), history.battle().hash()), (Turn(200), battle.hash()));
    assert!(history.branch().marks().is_empty() && history.events().count() == 0);
    let story = history.story(unit(&history, "red-captain"), &mut Unhurried);
    assert!(!story.is_whole && story.to_string().contains("does not arrive at that dump"), "{story}");
}
