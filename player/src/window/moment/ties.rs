//! Sets a belief against the truth.

use ares_model::{Tile, UnitId};
use ares_sim::Battle;
use ares_view::{Tie, place_of};

use super::belief::{Belief, squad_of};

/// A tie for each man and each enemy squad that he believes to be alive, and does not have in sight.
pub(super) fn of(battle: &Battle, belief: &Belief) -> Vec<Tie> {
    let unseen = belief.known.iter().filter(|(_, word)| !word.is_in_sight && !word.is_dead);
    let men = unseen.map(|(&id, word)| {
        let unit = battle.unit(id);
        let (believed, truth) = (place_of(word.stance.tile), place_of(unit.stance().tile));
        Tie { side: unit.start().side, believed, truth, is_dead: !unit.is_alive() }
    });
    let squads =
        belief.believer.mind().groups().iter().filter(|group| group.is_there()).filter_map(|group| {
            let (squad, scenario) = (group.squad?, battle.scenario());
            let after_him = (squad.index()..scenario.units().len()).map(UnitId::new);
            let members =
                after_him.take_while(|&man| squad_of(scenario, man) == squad).map(|man| battle.unit(man));
            let living = Tile::centre_of(
                members.clone().filter(|man| man.is_alive()).map(|man| (man.stance().tile, 1)),
            );
            let truth = living.or_else(|| Tile::centre_of(members.map(|man| (man.stance().tile, 1))))?;
            let side = scenario.unit(squad).side;
            Some(Tie {
                side,
                believed: place_of(group.tile()),
                truth: place_of(truth),
                is_dead: living.is_none(),
            })
        });
    men.chain(squads).collect()
}
