//! Sets a belief against the truth.

use std::{collections::BTreeMap, iter::successors};

use ares_model::{Tile, UnitId};
use ares_sim::{Battle, UnitView};
use ares_view::{Tie, place_of};

use super::belief::Belief;

/// A tie for each man and each body of men that he believes to be alive, other than the men in his sight.
pub(super) fn of(battle: &Battle, belief: &Belief) -> Vec<Tie> {
    let (scenario, mind) = (battle.scenario(), belief.believer.mind());
    let unseen = || belief.known.iter().filter(|(_, word)| !word.is_in_sight && !word.is_dead);
    let mut commands: BTreeMap<UnitId, Vec<UnitView>> =
        unseen().filter(|(_, word)| word.men.is_some()).map(|(&leader, _)| (leader, Vec::new())).collect();
    for man in battle.units() {
        let above = successors(man.commander(), |&officer| battle.unit(officer).commander());
        for officer in above.take(3) {
            commands.entry(officer).and_modify(|men| men.push(man));
        }
    }
    let men = unseen().filter_map(|(&id, word)| {
        let mut men = commands.remove(&id).unwrap_or_default();
        men.push(battle.unit(id));
        tie(word.stance.tile, &men)
    });
    let squads = mind.groups().iter().filter(|group| group.is_there()).filter_map(|group| {
        let squad = group.squad?;
        let from_him = (squad.index()..scenario.units().len()).map(UnitId::new);
        let members = from_him.take_while(|&man| scenario.squad_of(man) == squad);
        tie(group.tile(), &members.map(|man| battle.unit(man)).collect::<Vec<_>>())
    });
    men.chain(squads).collect()
}

/// To the middle of the living or, with none left, of the dead.
fn tie(believed: Tile, men: &[UnitView]) -> Option<Tie> {
    let is_dead = !men.iter().any(UnitView::is_alive);
    let truth = Tile::centre_of(
        men.iter().filter(|man| is_dead || man.is_alive()).map(|man| (man.stance().tile, 1)),
    )?;
    Some(Tie::new(men[0].start().side, place_of(believed), place_of(truth), is_dead))
}
