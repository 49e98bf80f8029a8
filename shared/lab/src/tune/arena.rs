//! Where candidates are fought.

use std::{collections::BTreeMap, ops::Range};

use ares_maps::{Cancelled, Progress};
use ares_model::{Document, Element, Node, Rank, Side};
use ares_sim::Battle;

use super::Subject;
use crate::{PlanError, fights::fight_each};

/// Beside a win, which counts 1: the whole of the enemy destroyed at no loss, and all the points that were scored. They
/// tell a near miss from a rout, so that the search has a slope to climb where it never wins, or always does.
const LOSSES_WORTH: f64 = 0.4;
const SCORE_WORTH: f64 = 0.2;

/// A scenario in which one side goes by the candidate alone, and the other as the file has it.
pub(super) struct Arena {
    document: Document,
    /// The candidate's id there.
    id: String,
    side: Side,
}

/// How a candidate did in one battle.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Showing {
    pub has_won: bool,
    pub merit: f64,
    /// Enough of the battle to tell it from one that went otherwise.
    course: (u32, u64, u64),
}

impl Arena {
    pub fn new(source: &Document, subject: &Subject, side: Side) -> Arena {
        let ids: Vec<&str> = source
            .root()
            .children()
            .filter(|it| it.name() == subject.word())
            .filter_map(Element::id)
            .collect();
        let mut id = format!("{}-tuned", subject.word());
        while ids.contains(&&*id) {
            id.push('x');
        }
        let attribute = if matches!(subject, Subject::Tactic(_)) { "tactics" } else { "doctrine" };
        let mut document = source.clone();
        for army in document
            .root_mut()
            .children_mut()
            .flat_map(Element::children_mut)
            .filter(|it| it.name() == "army")
        {
            if army.get("side").map(str::trim) == Some(side.word()) {
                give(army, attribute, &id);
            } else if attribute == "tactics" && army.get(attribute).is_none() {
                // With no list it could choose any in the file, the candidate too.
                army.set(attribute, ids.join(" "));
            }
        }
        Arena { document, id, side }
    }

    pub fn battle(&self, candidate: &Element) -> Result<Battle, PlanError> {
        let mut document = self.document.clone();
        document.root_mut().nodes_mut().insert(0, Node::from(candidate.clone().with("id", &self.id)));
        Ok(Battle::new(document.compile().into_game()?.scenario(None)?, 0))
    }

    fn first_battle(&self, candidate: &Element) -> Battle {
        self.battle(candidate)
            .expect("the original compiled, and a candidate's numbers are within their ranges")
    }

    /// For each candidate, one for each seed.
    pub async fn fight(
        &self,
        candidates: &[&Element],
        seeds: Range<u64>,
        progress: &Progress,
    ) -> Result<Vec<Vec<Showing>>, Cancelled> {
        let mut showings = vec![BTreeMap::new(); candidates.len()];
        let firsts: Vec<Battle> = candidates.iter().map(|candidate| self.first_battle(candidate)).collect();
        let bouts = (0..firsts.len()).flat_map(|place| seeds.clone().map(move |seed| (place, seed)));
        let record = |(place, seed): (usize, u64), battle: &Battle| {
            _ = showings[place].insert(seed, self.judge(&firsts[place], battle))
        };
        fight_each(bouts, |&(place, seed)| firsts[place].restarted(seed), record, progress).await?;
        Ok(showings.into_iter().map(|by_seed| by_seed.into_values().collect()).collect())
    }

    /// Whether each of the two won on each seed from 0, as far as it gets.
    pub async fn side_by_side(
        &self,
        rivals: [&Element; 2],
        seeds: u64,
        progress: &Progress,
    ) -> Vec<[bool; 2]> {
        let (firsts, mut wins) =
            (rivals.map(|rival| self.first_battle(rival)), BTreeMap::<u64, [Option<bool>; 2]>::new());
        let record = |(seed, rival): (u64, usize), battle: &Battle| {
            wins.entry(seed).or_default()[rival] = Some(self.judge(&firsts[rival], battle).has_won);
            _ = progress.reach(wins.len() as f32 / seeds as f32);
        };
        let bouts = (0..seeds).flat_map(|seed| [(seed, 0), (seed, 1)]);
        _ = fight_each(bouts, |&(seed, rival)| firsts[rival].restarted(seed), record, progress).await;
        (0..).map_while(|seed| wins.get(&seed).and_then(|&[one, other]| Some([one?, other?]))).collect()
    }

    fn judge(&self, first: &Battle, battle: &Battle) -> Showing {
        let sides = [self.side, self.side.enemy()];
        let men = sides.map(|side| f64::from(first.alive(side).max(1)));
        let has_won = battle.outcome().is_some_and(|outcome| outcome.winner == Some(self.side));
        let [left, enemy_left] = [0, 1].map(|at| f64::from(battle.alive(sides[at])) / men[at]);
        let [score, enemy_score] = sides.map(|side| battle.score(side).total() as f64);
        let lead = (score - enemy_score) / (score.abs() + enemy_score.abs()).max(1.0);
        let merit = f64::from(has_won) + LOSSES_WORTH * (left - enemy_left) + SCORE_WORTH * lead;
        Showing { has_won, merit, course: (battle.turn().0, battle.shots_fired(), battle.tiles_moved()) }
    }
}

/// To every man, since his own value comes before his kind's and his army's, and any of them may be promoted.
fn give(holder: &mut Element, attribute: &str, id: &str) {
    holder.set(attribute, id);
    holder
        .children_mut()
        .filter(|it| Rank::from_word(it.name()).is_some())
        .for_each(|unit| give(unit, attribute, id));
}
