//! A search for a better tactic or doctrine.
//!
//! A *candidate* is the subject's element with other numbers in it (`tactic`, `doctrine`). It is given to every officer of
//! one side, and judged by battles (`arena`). The `search` has three phases: a race of many rough shapes, CMA-ES from the
//! winner, and a race of the finalists. Seeds from 0 up are kept out of all that, so that [`Tuner::prove`] can use them.

mod arena;
mod doctrine;
mod search;
mod strategy;
mod tactic;

use arena::Arena;
use ares_maps::Progress;
use ares_model::{Document, Element, Node, Setting, Side};
use serde::Serialize;

use crate::{Estimate, PlanError, compare::RISK, statistics};

/// What is to be improved, by its id.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    Tactic(String),
    Doctrine(String),
}

impl Subject {
    /// The name of its element.
    pub fn word(&self) -> &'static str {
        match self {
            Subject::Tactic(_) => "tactic",
            Subject::Doctrine(_) => "doctrine",
        }
    }

    pub fn id(&self) -> &str {
        let (Subject::Tactic(id) | Subject::Doctrine(id)) = self;
        id
    }

    fn is(&self, element: &Element) -> bool {
        element.name() == self.word() && element.id() == Some(self.id())
    }

    /// Puts a candidate in its place in a game file.
    pub fn replace(&self, document: &mut Document, candidate: &Element) {
        let mut items = document.root_mut().nodes_mut().iter_mut();
        let place = items.find(|node| node.element().is_some_and(|it| self.is(it)));
        place.into_iter().for_each(|node| *node = Node::from(candidate.clone()));
    }
}

/// A search as the user asks for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tuning {
    pub subject: Subject,
    pub side: Side,
    pub scenario: Option<String>,
    pub settings: Vec<Setting>,
    /// The same seed gives the same answer, on any threads.
    pub seed: u64,
    /// About how many it may fight.
    pub battles: usize,
    /// The attributes of a doctrine that it may change. If there are none, all.
    pub only: Vec<String>,
}

impl Tuning {
    pub const USUAL_BATTLES: usize = 6000;
    pub const BATTLES: std::ops::RangeInclusive<usize> = 100..=10_000_000;

    pub fn new(subject: Subject, side: Side) -> Tuning {
        let battles = Tuning::USUAL_BATTLES;
        Tuning { subject, side, scenario: None, settings: Vec::new(), seed: 0, battles, only: Vec::new() }
    }

    /// The seeds for [`Tuner::prove`] that suit a search of this size.
    pub fn fresh_seeds(&self) -> u64 {
        (self.battles as u64 / 15).clamp(20, 2000)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// Many rough shapes race each other.
    Exploring,
    Refining,
    /// The finalists race, with the original among them.
    Choosing,
}

/// How far a search has come.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advance {
    pub phase: Phase,
    /// What it would answer if it were stopped now.
    pub best: Element,
    /// In the battles that it was picked by, which flatter it.
    pub win_rate: Option<f64>,
    /// Some of those that it has just tried.
    pub tried: Vec<Element>,
}

/// A candidate against the original, on seeds that the search never used.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Gain {
    /// They are those from 0 up.
    pub seeds: usize,
    /// Win rates.
    pub before: Estimate,
    pub after: Estimate,
    pub difference: Estimate,
    pub p_value: f64,
    pub more_than_chance: bool,
}

/// The numbers that a search may change, each scaled so that a step of about 0.2 is a modest one.
trait Space: Sync {
    /// The least and the most of each.
    fn bounds(&self) -> (Vec<f64>, Vec<f64>);

    /// Where to look first, the original's own numbers leading. `dice` gives numbers from 0 to 1.
    fn starts(&self, count: usize, dice: &mut dyn FnMut() -> f64) -> Vec<Vec<f64>>;

    fn candidate(&self, numbers: &[f64]) -> Element;
}

/// A [`Tuning`] that has been checked against a game file.
pub struct Tuner {
    tuning: Tuning,
    arena: Arena,
    scenario: String,
    original: Element,
    /// The file's other items of the same kind.
    siblings: Vec<Element>,
}

impl Tuner {
    pub fn new(document: &Document, tuning: Tuning) -> Result<Tuner, PlanError> {
        let (subject, mut document) = (&tuning.subject, document.clone());
        if !Tuning::BATTLES.contains(&tuning.battles) {
            let (least, most) = Tuning::BATTLES.into_inner();
            return Err(PlanError::Refused(format!("the battles must number from {least} to {most}")));
        }
        let is_in_the_file = document.root().children().any(|it| subject.is(it));
        tuning.settings.iter().try_for_each(|it| document.apply(tuning.scenario.as_deref(), it))?;
        let scenario = document.compile().into_game()?.scenario(tuning.scenario.as_deref())?;
        let items = document.root().children().filter(|it| it.name() == subject.word());
        let (mut own, siblings): (Vec<Element>, Vec<Element>) = items.cloned().partition(|it| subject.is(it));
        let Some(original) = own.pop().filter(|_| is_in_the_file) else {
            return Err(PlanError::Refused(missing(subject, &siblings)));
        };
        if scenario.armies().len() < 2 {
            return Err(PlanError::Refused(format!(
                "the scenario `{}` needs two armies to be won",
                scenario.id()
            )));
        }
        match subject {
            Subject::Tactic(_) if !tuning.only.is_empty() => {
                Err("only a doctrine has attributes to choose among".to_owned())
            }
            Subject::Tactic(_) => tactic::check(&original),
            Subject::Doctrine(_) => doctrine::check(&tuning.only),
        }
        .map_err(PlanError::Refused)?;
        let arena = Arena::new(scenario.source(), subject, tuning.side);
        arena.battle(&original)?;
        Ok(Tuner { tuning, arena, scenario: scenario.id().to_owned(), original, siblings })
    }

    /// The id of the one that is fought.
    pub fn scenario(&self) -> &str {
        &self.scenario
    }

    pub fn original(&self) -> &Element {
        &self.original
    }

    /// Gives the best that it finds, which may be the original. If it is cancelled, that is its best so far. It fights on the
    /// threads of the current rayon pool, or in slices if `progress` says so, and tells `watch` of each step.
    pub async fn search(&self, progress: &Progress, watch: &dyn Fn(&Advance)) -> Element {
        search::run(self, progress, watch).await
    }

    /// Fights the original and a candidate on so many seeds. If it is cancelled it goes by those that it has, if any.
    pub async fn prove(&self, candidate: &Element, seeds: u64, progress: &Progress) -> Option<Gain> {
        let pairs = self.arena.side_by_side([&self.original, candidate], seeds, progress).await;
        let sample = |of: fn([f64; 2]) -> f64| -> Vec<_> {
            pairs.iter().map(|won| (of(won.map(f64::from)), 1.0)).collect()
        };
        let gains = sample(|[before, after]| after - before);
        (!pairs.is_empty()).then(|| Gain {
            seeds: pairs.len(),
            before: statistics::rate(&sample(|[before, _]| before)),
            after: statistics::rate(&sample(|[_, after]| after)),
            difference: statistics::difference(&gains),
            p_value: statistics::p_value(&gains),
            more_than_chance: statistics::p_value(&gains) < RISK,
        })
    }
}

fn missing(subject: &Subject, others: &[Element]) -> String {
    let (word, ids) = (subject.word(), others.iter().filter_map(Element::id).take(30).collect::<Vec<_>>());
    let id: String = subject.id().chars().take(60).collect();
    match subject {
        _ if !ids.is_empty() => format!("the file has no {word} `{id}`; it has: {}", ids.join(", ")),
        Subject::Doctrine(_) => {
            format!("the file has no doctrine; add <doctrine id=\"{id}\"/> to start from the built-in one")
        }
        Subject::Tactic(_) => "the file has no tactic to start from".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use std::{
        cell::RefCell,
        pin::pin,
        task::{Context, Poll, Waker},
    };

    use super::*;

    #[test]
    fn a_search_in_slices_gives_way_on_every_turn_and_finds_the_same() {
        let samples = Document::parse("game.xml", include_bytes!("../../../../media/game.xml")).unwrap();
        let tuning = Tuning {
            scenario: Some("duel".into()),
            battles: 100,
            ..Tuning::new(Subject::Tactic("frontal".into()), Side::Red)
        };
        let (tuner, sliced) = (Tuner::new(&samples, tuning).unwrap(), Progress::sliced(|| true));
        let steps = RefCell::new(Vec::new());
        let watch = |advance: &Advance| steps.borrow_mut().push((advance.best.clone(), advance.win_rate));
        let (mut search, mut slices) = (pin!(tuner.search(&sliced, &watch)), 0);
        let best = loop {
            match search.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                Poll::Ready(best) => break best,
                Poll::Pending => slices += 1,
            }
        };
        let mut in_slices = steps.take();
        assert_eq!(best, pollster::block_on(tuner.search(&Progress::default(), &watch)));
        let mut on_threads = steps.take();
        in_slices.dedup();
        on_threads.dedup();
        assert!(slices > 20_000 && in_slices.len() > 2, "{slices} slices");
        assert_eq!(in_slices, on_threads);
    }
}
