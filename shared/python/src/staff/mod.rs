//! The officers whose orders a policy gives: what each observes, and what he may order.

mod chart;
mod menu;
mod observation;
mod post;

use std::collections::BTreeSet;

use ares_command::{Decision, Dispatch, Instruction};
use ares_model::{Rank, Scenario, Side, UnitId};
use chart::Chart;
use menu::{MOST_OBJECTIVES, Menu};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use observation::{Block, Observer};
use post::{MOST_TROOPS, Post, Situation};
use pyo3::prelude::*;

use crate::{
    battle::Battle,
    errors::{self, one_of, refused},
    orders::{Spelled, remark},
    threads,
};

/// How large the world is to each rank.
struct Scale {
    /// In tiles: what an observation reaches, a cell of its ground, and a move in a direction.
    reach: f32,
    cell: i32,
    stride: i32,
    enemies: usize,
}

const SCALES: [Scale; 3] = [
    Scale { reach: 64.0, cell: 4, stride: 16, enemies: 4 },
    Scale { reach: 128.0, cell: 12, stride: 32, enemies: 8 },
    Scale { reach: 256.0, cell: 32, stride: 48, enemies: 16 },
];

#[derive(FromPyObject)]
enum Action {
    Number(usize),
    Orders(Vec<Spelled>),
}

#[pyclass(frozen, module = "ares_workbench._native")]
pub struct Staff {
    side: Side,
    posts: Vec<Post>,
    menu: Menu,
    observer: Observer,
    /// The numbers in an observation.
    size: usize,
    #[pyo3(get)]
    agents: Vec<String>,
    /// How often the first of them would think.
    #[pyo3(get)]
    interval: u32,
}

/// Observations and masks, with a row for each post; who holds each; and whether anybody is left who could.
type Observed<'py> = (Bound<'py, PyArray2<f32>>, Bound<'py, PyArray2<i8>>, Vec<Option<String>>, Vec<bool>);

impl Staff {
    fn of(officers: &[UnitId], battle: &ares_sim::Battle) -> Staff {
        let scenario = battle.scenario();
        let (first, posts) = (scenario.unit(officers[0]), Post::for_each(officers, scenario));
        let (scale, doctrine) = (&SCALES[first.rank as usize - 1], &first.drill.doctrine);
        let troops = posts.iter().map(|post| post.charges.len()).max().unwrap_or(0).clamp(1, MOST_TROOPS);
        let drills =
            posts.iter().flat_map(|post| &post.charges).map(|charge| &scenario.unit(charge.name).drill);
        let tactics: BTreeSet<&str> =
            drills.flat_map(|drill| drill.tactics.iter()).map(|tactic| &*tactic.id).collect();
        let objectives = scenario.objectives().len().min(MOST_OBJECTIVES);
        let chart = Chart::new(battle.world().first_map(), scale.cell);
        let observer = Observer { chart, troops, enemies: scale.enemies, objectives, reach: scale.reach };
        let slots = if first.rank == Rank::Captain { 0 } else { troops };
        Staff {
            side: first.side,
            menu: Menu::new(&Vec::from_iter(tactics), objectives, slots, scale.stride),
            size: observer.blocks().iter().map(|(_, rows, columns)| rows * columns.len()).sum(),
            observer,
            agents: officers.iter().map(|&officer| scenario.unit(officer).id.to_string()).collect(),
            interval: [doctrine.captain_interval, doctrine.colonel_interval, doctrine.general_interval]
                [first.rank as usize - 1],
            posts,
        }
    }

    /// The commands that have a man in them or under them, who could come to hold them.
    fn manned(&self, battle: &ares_sim::Battle) -> BTreeSet<UnitId> {
        let men = battle
            .units()
            .filter(|man| man.start().side == self.side && (man.is_alive() || man.is_waiting()));
        let nearest: BTreeSet<UnitId> =
            men.filter_map(|man| man.mind().command().or(man.mind().serves_in())).collect();
        nearest.into_iter().flat_map(|command| battle.scenario().chain_of(command)).collect()
    }
}

/// An order that is spelled out goes to the troop that it names, or else to all.
fn dispatch(spelled: &Spelled, situation: &Situation, scenario: &Scenario) -> PyResult<Dispatch> {
    let post = situation.post;
    let to: Vec<UnitId> = match &spelled.to {
        None => post.charges.iter().map(|charge| charge.name).collect(),
        Some(id) => {
            let ids: Vec<&str> = post.charges.iter().map(|charge| &*scenario.unit(charge.name).id).collect();
            let what = format!("troop of `{}` called", scenario.unit(post.name).id);
            scenario.find_unit(one_of(&what, id, &ids)?).into_iter().collect()
        }
    };
    let order = spelled.order(to.first().copied().unwrap_or(post.name), situation.here, scenario)?;
    Ok(Dispatch::new(to, order))
}

#[pymethods]
impl Staff {
    /// Every officer of a rank and a side.
    #[staticmethod]
    fn of_rank(py: Python<'_>, battle: &Battle, side: &str, rank: &str) -> PyResult<Staff> {
        let (side, rank) = (errors::side(side)?, one_of("officer's rank", rank, &Rank::ALL[1..])?);
        let units = (0..).map(UnitId::new).zip(battle.now.scenario().units());
        let officers: Vec<UnitId> =
            units.filter(|(_, it)| (it.side, it.rank) == (side, rank)).map(|(id, _)| id).collect();
        if officers.is_empty() {
            return Err(refused(format!(
                "the scenario `{}` has no {side} {rank}",
                battle.now.scenario().id()
            )));
        }
        Ok(threads::alone(py, || Staff::of(&officers, &battle.now)))
    }

    #[staticmethod]
    fn of_officer(py: Python<'_>, battle: &Battle, id: &str) -> PyResult<Staff> {
        let officer = battle.now.scenario().unit_called(id).map_err(refused)?;
        if !battle.now.scenario().unit(officer).rank.is_officer() {
            return Err(refused(format!("`{id}` is a Grunt, and only an officer can be an agent")));
        }
        Ok(threads::alone(py, || Staff::of(&[officer], &battle.now)))
    }

    #[getter]
    fn side(&self) -> &'static str {
        self.side.word()
    }

    fn actions(&self) -> Vec<String> {
        self.menu.names()
    }

    fn blocks(&self) -> Vec<Block> {
        self.observer.blocks()
    }

    /// For each post, the ids of the troops in its slots.
    fn troops(&self, battle: &Battle) -> Vec<Vec<String>> {
        let id = |charge: &post::Charge| battle.now.scenario().unit(charge.name).id.to_string();
        self.posts.iter().map(|post| post.charges.iter().map(id).collect()).collect()
    }

    /// Hands a fresh battle's posts to the policy.
    fn take_over(&self, battle: &mut Battle) {
        // A battle that is over as it begins has no turn on which to replay it.
        for post in self.posts.iter().filter(|_| battle.now.outcome().is_none()).collect::<Vec<_>>() {
            battle.now.instruct(post.name, Instruction::Delegate);
        }
    }

    /// Takes an action and a note for some of the posts, or if one is faulty takes none. Gives those whose were not legal.
    fn decide(
        &self,
        battle: &mut Battle,
        moves: Vec<(usize, Action, Option<String>)>,
    ) -> PyResult<Vec<usize>> {
        let (battle, mut decisions, mut illegal) = (&mut battle.now, Vec::new(), Vec::new());
        for (place, action, note) in moves {
            let post = self.posts.get(place).ok_or_else(|| refused("there is no such agent"))?;
            let (situation, mut decision) = (Situation::of(post, battle), Decision::default());
            decision.remark = remark(note.as_deref())?;
            match (action, &situation) {
                (Action::Number(0), _) => {}
                (Action::Number(number), _) if number >= self.menu.len() => {
                    return Err(refused(format!(
                        "there is no action {number}; they are 0 to {}",
                        self.menu.len() - 1
                    )));
                }
                (Action::Number(number), Some(situation)) => {
                    match self.menu.dispatch(number, situation, battle.scenario()) {
                        Ok(dispatch) => decision.dispatches.extend(dispatch),
                        Err(menu::Illegal) => illegal.push(place),
                    }
                }
                (Action::Orders(orders), Some(situation)) => {
                    let each = orders.iter().map(|it| dispatch(it, situation, battle.scenario()));
                    decision.dispatches = each.collect::<PyResult<_>>()?;
                }
                (_, None) => illegal.push(place),
            }
            if decision != Decision::default() && battle.outcome().is_none() {
                decisions.extend(post.holder(battle).map(|holder| (holder, decision)));
            }
        }
        for (holder, decision) in decisions {
            battle.instruct(holder, Instruction::Decide(decision));
        }
        Ok(illegal)
    }

    fn observe<'py>(&self, py: Python<'py>, battle: &Battle) -> PyResult<Observed<'py>> {
        let (battle, count, actions) = (&battle.now, self.posts.len(), self.menu.len());
        let (mut observations, mut masks) = (vec![0.0; count * self.size], vec![0; count * actions]);
        let rows = observations.chunks_mut(self.size).zip(masks.chunks_mut(actions));
        for (post, (observation, mask)) in self.posts.iter().zip(rows) {
            mask[0] = 1;
            if let Some(situation) = Situation::of(post, battle) {
                self.observer.write(&situation, battle.scenario(), observation);
                self.menu.mask(&situation, battle.scenario(), mask);
            }
        }
        let holder = |post: &Post| Some(battle.scenario().unit(post.holder(battle)?).id.to_string());
        let holders: Vec<Option<String>> = self.posts.iter().map(holder).collect();
        let manned = holders.contains(&None).then(|| self.manned(battle));
        Ok((
            PyArray1::from_vec(py, observations).reshape([count, self.size])?,
            PyArray1::from_vec(py, masks).reshape([count, actions])?,
            holders,
            self.posts.iter().map(|post| manned.as_ref().is_none_or(|it| it.contains(&post.name))).collect(),
        ))
    }

    /// The men and the score of its side, and of the other.
    fn standing(&self, battle: &Battle) -> [(u32, i64); 2] {
        [self.side, self.side.enemy()].map(|side| (battle.now.alive(side), battle.now.score(side).total()))
    }

    /// The points of all the objectives.
    fn stakes(&self, battle: &Battle) -> i64 {
        battle.now.scenario().objectives().iter().map(|objective| objective.points).sum()
    }
}
