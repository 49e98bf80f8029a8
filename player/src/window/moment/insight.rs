//! What goes on unseen: a man's looks, his weighing of positions, and the messages under way.

use ares_command::{Letter, LetterKind};
use ares_model::UnitId;
use ares_sim::{Battle, UnitView};
use ares_view::{Dispatch, DispatchKind, FieldOfView, Sample, Sketch, place_of};
use glam::Vec2;

use super::eyesight::Eyesight;

/// His field of view, and a line to each man whom he observes.
pub(super) fn sight(battle: &Battle, watcher: UnitView, sketch: &mut Sketch) {
    let (here, reach) = (watcher.stance().tile, watcher.start().traits.sight);
    let eyes = Eyesight::of(battle, watcher);
    sketch.field_of_view =
        Some(FieldOfView::new(battle.scenario().ground(), here, reach, |tile| eyes.sees(tile)));
    let friends = eyes.friends().filter(UnitView::is_alive).map(|friend| friend.id());
    let foes =
        watcher.mind().contacts().iter().filter(|contact| contact.in_sight).map(|contact| contact.unit);
    sketch.sight_lines = friends.chain(foes).map(|seen| [watcher.id(), seen]).collect();
}

pub(super) fn samples(unit: UnitView) -> Vec<Sample> {
    unit.sampled_positions().into_iter().map(|(tile, score)| Sample::new(place_of(tile), score)).collect()
}

/// A message through one turn.
#[derive(Debug)]
pub(super) struct Flight {
    /// As the turn begins.
    dispatch: Dispatch,
    /// The share of its way that it goes in a turn.
    pace: f32,
}

impl Flight {
    /// None unless `locate` knows where both ends are.
    pub fn of(battle: &Battle, letter: &Letter, locate: impl Fn(UnitId) -> Option<Vec2>) -> Option<Flight> {
        let kind = match letter.kind() {
            LetterKind::Order => DispatchKind::Order,
            LetterKind::Report | LetterKind::Call if letter.cause.is_some() => DispatchKind::Report,
            _ => DispatchKind::Routine,
        };
        // It stops short, so that on its last turn it is still to be seen.
        let pace = 1.0 / (letter.due.since(letter.sent) as f32 + 0.5);
        let (side, progress) =
            (battle.world().side(letter.to), battle.turn().since(letter.sent) as f32 * pace);
        let dispatch = Dispatch::new(side, kind, locate(letter.from)?, locate(letter.to)?, progress);
        Some(Flight { dispatch, pace })
    }

    pub fn after(&self, turns: f32) -> Dispatch {
        let mut dispatch = self.dispatch;
        dispatch.progress += self.pace * turns.min(1.0);
        dispatch
    }
}
