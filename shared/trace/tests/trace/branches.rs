//! Going back and doing otherwise.

use ares_command::Order;
use ares_model::{OrderKind, Tile, Turn};
use ares_trace::{Branch, Unhurried};

use crate::{END, fought, sample, unit};

#[test]
fn an_order_in_the_past_starts_a_branch_and_leaves_the_original_as_it_was() {
    let mut history = fought(sample("duel", &[]), END);
    let (original, captain) = (history.battle().hash(), unit(&history, "red-captain"));
    let order = Order::new(OrderKind::Attack, Tile::new(58, 10));
    let mut direct = sample("duel", &[]);
    direct.run_until(Turn(40));
    direct.give_order(captain, Some(order.clone()));
    let at_the_fork = direct.hash();
    direct.finish();

    history.go_to(Turn(40), &mut Unhurried);
    history.give_order(captain, Some(order)).unwrap();
    assert_eq!((history.branch().fork(), history.branch().reached()), (Some(Turn(40)), Turn(40)));
    assert!(history.events().all(|event| event.turn <= Turn(40)));
    for (branch, hash) in [(1, direct.hash()), (0, original), (1, direct.hash())] {
        history.switch_to(branch, &mut Unhurried);
        history.go_to(END, &mut Unhurried);
        assert_eq!(history.battle().hash(), hash);
    }
    history.go_to(Turn(40), &mut Unhurried);
    assert_eq!(history.battle().hash(), at_the_fork);
    assert_ne!(history.branches()[0].strengths(), history.branches()[1].strengths());
}

#[test]
fn an_order_on_the_latest_turn_starts_no_branch() {
    let mut history = fought(sample("duel", &[]), Turn(40));
    history
        .give_order(unit(&history, "red-captain"), Some(Order::new(OrderKind::Move, Tile::new(5, 5))))
        .unwrap();
    assert_eq!(history.branches().len(), 1);
}

#[test]
fn a_value_set_at_turn_0_gives_the_battle_of_a_file_that_says_so() {
    let mut history = fought(sample("duel", &[]), Turn(100));
    history.go_to(Turn(0), &mut Unhurried);
    for setting in ["red.lag=9", "blue.accuracy=0.2"] {
        history.set(&[setting.parse().unwrap()]).unwrap();
    }
    assert!(history.branches().iter().map(Branch::name).eq(["original", "red.lag=9, blue.accuracy=0.2"]));
    for (branch, settings) in [(1, &["red.lag=9", "blue.accuracy=0.2"][..]), (0, &[])] {
        history.switch_to(branch, &mut Unhurried);
        history.go_to(END, &mut Unhurried);
        assert_eq!(history.battle().hash(), fought(sample("duel", settings), END).battle().hash());
    }
}

#[test]
fn a_change_that_is_refused_changes_nothing() {
    let mut history = fought(sample("duel", &[]), Turn(50));
    let before = history.battle().hash();
    for (setting, reason) in [("red.lagg=2", "lag"), ("red.lag=-1", "lag"), ("red-captain.x=3", "turn 0")] {
        let error = history.set(&[setting.parse().unwrap()]).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
    let grunt = history.battle().units().find(|unit| !unit.rank().is_officer()).unwrap().id();
    assert!(history.give_order(grunt, None).is_err());
    assert_eq!((history.branches().len(), history.battle().hash()), (1, before));
}
