//! Asking why.

use std::collections::{BTreeMap, BTreeSet};

use ares_command::{EventId, Happening, Method, Motive, Order};
use ares_model::{OrderKind, Tile, Turn, UnitId};
use ares_rules::Temper;
use ares_trace::{Budget, Deed, History, MarkKind, Pattern, Story, Unhurried, Unwilling, Who};

use crate::{END, fought, sample, unit};

fn linked(story: &Story, history: &mut History, is_it: impl Fn(&Happening) -> bool) -> Option<EventId> {
    let mut links = story.steps().filter_map(|step| step.link);
    links.find(|&link| is_it(&history.event(link, &mut Unhurried).unwrap().what))
}

fn is_decision(what: &Happening) -> bool {
    matches!(what, Happening::Decided { .. })
}

fn is_sighting_or_loss(what: &Happening) -> bool {
    matches!(what, Happening::Sighted { .. } | Happening::Missed { .. })
}

fn assert_nothing_is_told_twice(story: &Story) {
    let headings: BTreeSet<String> =
        story.chapters.iter().map(|chapter| chapter.heading.to_string()).collect();
    let steps: BTreeSet<String> =
        story.steps().map(|step| format!("{} {:?}", step.text, step.link)).collect();
    assert!(headings.len() == story.chapters.len() && steps.len() == story.steps().count(), "{story}");
}

#[test]
fn the_default_battle_can_be_traced_throughout_and_is_the_same_for_it() {
    let mut history = fought(sample("village", &[]), END);
    let end = history.battle().hash();
    every_order_leads_back(&history);

    // One click selects a man who was sent back, or the retreat's mark, and a second goes to the sighting or loss.
    let marks = history.branch().marks().iter().filter(|mark| mark.kind == MarkKind::Retreat);
    let retreats: Vec<EventId> = marks.map(|mark| mark.event).collect();
    assert!(!retreats.is_empty());
    for retreat in retreats {
        history.go_to(retreat.turn(), &mut Unhurried);
        let story = history.story_of(retreat, &mut Unhurried);
        assert!(story.is_whole && linked(&story, &mut history, is_sighting_or_loss).is_some(), "{story}");
        assert_nothing_is_told_twice(&story);
        if history.battle().unit(retreat.unit()).mind().appointment().is_some() {
            let is_a_loss = |what: &Happening| matches!(what, Happening::Missed { .. });
            assert!(linked(&story, &mut history, is_a_loss).is_some(), "{story}");
        }

        history.go_to(retreat.turn() + 10, &mut Unhurried);
        let is_sent_back = |order: (Order, _)| order.0.kind == OrderKind::Retreat;
        let men = history
            .battle()
            .units()
            .filter(|man| man.is_alive() && man.mind().order().is_some_and(is_sent_back));
        for man in men.map(|man| man.id()).collect::<Vec<_>>() {
            let story = history.story(man, &mut Unhurried);
            assert!(story.is_whole && linked(&story, &mut history, is_sighting_or_loss).is_some(), "{story}");
        }
    }
    history.fight_on(END, &[], &mut Unhurried);
    assert_eq!(history.battle().hash(), end);
}

/// Every chain of causes from an order or a flight must end in something that needs no cause.
fn every_order_leads_back(history: &History) {
    let events: BTreeMap<EventId, _> = history.events().map(|event| (event.id, event)).collect();
    let starts = history
        .events()
        .filter(|event| matches!(event.what, Happening::Ordered { .. } | Happening::Felt { .. }));
    let (mut open, mut seen): (Vec<_>, _) = (starts.collect(), BTreeSet::new());
    assert!(history.has_all_events() && open.len() > 100);
    while let Some(event) = open.pop() {
        let is_a_beginning = match &event.what {
            Happening::Briefed { .. } | Happening::Undertook { motive: Motive::Scenario, .. } => true,
            Happening::Decided { reasoning, .. } => {
                matches!(reasoning.method, Method::Scouting | Method::Mending { .. })
            }
            what => is_sighting_or_loss(what),
        };
        assert!(is_a_beginning || !event.causes.is_empty(), "{event:?} has no cause");
        for cause in event.causes.iter().filter(|&&cause| seen.insert(cause)) {
            assert!(cause.turn() <= event.turn);
            open.push(events.get(cause).unwrap_or_else(|| panic!("a cause of {event:?} never happened")));
        }
    }
}

#[test]
fn everybody_has_a_whole_story_however_his_army_learns_things() {
    for (id, settings) in [
        ("bridge", ["red.knowledge=chain"]),
        ("ambush", ["red.knowledge=shared"]),
        ("duel", ["red.knowledge=all"]),
    ] {
        let mut history = History::new(sample(id, &settings), Budget::default());
        for turn in (0..900).step_by(60).map(Turn) {
            history.go_to(turn, &mut Unhurried);
            for unit in (0..history.battle().scenario().units().len()).map(UnitId::new) {
                let story = history.story(unit, &mut Unwilling);
                assert!(story.is_whole && !story.to_string().contains('@'), "{story}");
                assert_nothing_is_told_twice(&story);
                let links = story.steps().filter_map(|step| step.link);
                for link in links.filter(|_| unit.index() % 8 == 0) {
                    assert!(
                        link.turn() <= turn && history.story_of(link, &mut Unwilling).is_whole,
                        "{story}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_story_is_the_same_with_no_memory_at_all() {
    let [full, empty] = [100, 0].map(|megabytes| {
        let mut history = History::new(sample("duel", &[]), Budget::megabytes(megabytes));
        let captain = unit(&history, "red-captain");
        history.fight_on(END, &[Pattern { who: Who::Unit(captain), deed: Deed::Decides }], &mut Unhurried);
        assert_eq!(history.story(captain, &mut Unwilling).is_whole, megabytes > 0);
        history.story(captain, &mut Unhurried)
    });
    assert!(full.steps().any(|step| step.weighing.is_some()) && full == empty);
}

#[test]
fn a_generals_story_has_his_best_line_and_the_intel_that_he_went_by() {
    let mut history = fought(sample("village", &[]), Turn(5));
    let story = history.story(unit(&history, "red-general"), &mut Unhurried);
    let weighing = story.steps().find_map(|step| step.weighing.as_ref()).unwrap();
    let (choice, prospect) = &weighing.options[weighing.chosen];
    assert!((2..=6).contains(&prospect.line.len()) && prospect.line[0].name == choice.name);
    assert!(weighing.outlook.contains("main body") && weighing.verdict.contains("hold a line"), "{story}");
    assert!(
        linked(&story, &mut history, |what| matches!(what, Happening::Briefed { .. })).is_some(),
        "{story}"
    );
}

#[test]
fn the_first_sighting_is_the_first_even_if_its_report_is_not_listed() {
    let mut history = fought(sample("village", &[]), Turn(1000));
    let general = unit(&history, "red-general");
    let decisions = history.events().filter(|event| event.unit == general && is_decision(&event.what));
    let decision = decisions.max_by_key(|event| event.causes.len()).unwrap().clone();
    assert!(decision.causes.len() > 5);
    history.go_to(decision.turn, &mut Unhurried);
    let [short, long] =
        [history.story(general, &mut Unhurried), history.story_of(decision.id, &mut Unhurried)];
    let first = |story: &Story| {
        let mut chapters = story.chapters.iter();
        chapters.find(|chapter| chapter.heading.to_string() == "Who first saw the enemy").unwrap().clone()
    };
    assert!(short.steps().count() < long.steps().count() && first(&short) == first(&long), "{short}\n{long}");
}

#[test]
fn a_flight_leads_to_the_shot_or_the_loss_behind_it() {
    let mut history = fought(sample("duel", &["red.morale=0.1", "blue.morale=0.1"]), END);
    let flight =
        history.events().find(|event| matches!(event.what, Happening::Felt { temper: Temper::Fleeing, .. }));
    let flight = flight.unwrap().id;
    history.go_to(flight.turn(), &mut Unhurried);
    let story = history.story(flight.unit(), &mut Unhurried);
    let is_a_fright = |what: &Happening| match what {
        Happening::Fired { target, .. } => *target == flight.unit(),
        _ => matches!(what, Happening::Missed { .. }),
    };
    assert!(linked(&story, &mut history, is_a_fright).is_some(), "{story}");
}

#[test]
fn the_users_own_order_is_told_as_his() {
    let mut history = fought(sample("duel", &["red-captain.name=<b>&\"x\" @ {}"]), Turn(3));
    let captain = unit(&history, "red-captain");
    history.give_order(captain, Some(Order::new(OrderKind::Move, Tile::new(5, 5)))).unwrap();
    history.go_to(Turn(20), &mut Unhurried);
    let story = history.story(UnitId::new(captain.index() + 1), &mut Unhurried).to_string();
    assert!(story.contains("On turn 6 <b>&\"x\" @ {} got an order from you."), "{story}");
}

#[test]
fn a_story_opens_with_one_sentence_that_gives_the_reason() {
    let mut history = fought(sample("duel", &[]), Turn(200));
    let captain = unit(&history, "red-captain");
    let story = history.story(captain, &mut Unhurried);
    let weighing = story.steps().find_map(|step| step.weighing.as_ref()).unwrap();
    let (gist, choice) = (story.gist.to_string(), &weighing.options[weighing.chosen].0);
    let reason =
        format!(", because he gave \"{}\" a {:.0}% chance", choice.name, 100.0 * choice.win_chance.unwrap());
    assert!(gist.starts_with("Since turn") && gist.contains(&reason) && !gist.contains(". "), "{gist}");
}

#[test]
fn a_full_stop_in_a_name_does_not_end_the_opening_sentence() {
    let gist = |name: &str| {
        let xml = format!(
            r#"<ares version="1"><scenario id="s" width="90" height="20"><objective id="o" name="{name}" x="80" y="10"/>
              <army side="red" goal="score"><captain id="a" x="5" y="10"><order kind="move" x="80" y="10"/>
              <grunt id="b" x="4" y="10"/></captain></army></scenario></ares>"#
        );
        let game =
            ares_model::Document::parse("game.xml", xml.as_bytes()).unwrap().compile().into_game().unwrap();
        let mut history = fought(ares_sim::Battle::new(game.scenario(None).unwrap(), 0), Turn(40));
        ["a", "b"].map(|id| history.story(unit(&history, id), &mut Unhurried).gist.to_string())
    };
    let plain = gist("Annes");
    assert!(plain.iter().any(|it| it.contains("Annes")), "{plain:?}");
    assert_eq!(gist("St. Anne's"), plain.map(|it| it.replace("Annes", "St. Anne's")));
}

#[test]
fn a_story_says_why_a_man_is_not_firing() {
    let reasons = |settings: &[&str]| {
        let (mut history, mut reasons) = (fought(sample("duel", settings), Turn(0)), String::new());
        let man = unit(&history, "red-captain");
        for turn in (0..700).step_by(10) {
            history.go_to(Turn(turn), &mut Unhurried);
            let story = history.story(man, &mut Unhurried);
            let reason =
                story.steps().map(|step| step.text.to_string()).find(|it| it.starts_with("He is not firing"));
            assert!(reason.is_none() || history.battle().unit(man).fired() != Some(history.battle().turn()));
            reasons += &reason.unwrap_or_default();
        }
        reasons
    };
    let plain = reasons(&[]);
    assert!(plain.contains("he sees no enemy") && plain.contains("and he can reach "), "{plain}");
    assert!(reasons(&["red-captain.range=0"]).contains("he has no weapon"));
    assert!(
        reasons(&["blue.armor=1"]).contains("nothing that he has can hurt") && !plain.contains("can hurt")
    );
}
