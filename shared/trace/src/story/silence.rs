//! "Why is he not firing?"

use ares_model::{METRES_PER_TILE, UnitId, Weapon};
use ares_rules::Temper;
use ares_sim::{Battle, UnitView};

use crate::words::{Words, quoted};

/// A template and the man that it names. None if he has just fired, or nothing hinders him.
pub(super) fn reason(battle: &Battle, man: UnitView, words: Words) -> Option<(String, Option<UnitId>)> {
    let (mind, here) = (man.mind(), man.stance().tile);
    let arms = || man.weapons().filter(|(weapon, _)| weapon.range > 0.0 && !weapon.is_harmless());
    let loaded: Vec<&Weapon> =
        arms().filter(|(_, left)| *left != Some(0)).map(|(weapon, _)| weapon).collect();
    let has_just_fired =
        man.fired().is_some_and(|turn| loaded.iter().any(|it| battle.turn().since(turn) <= it.interval));
    if has_just_fired || !battle.scenario().armies().iter().any(|army| army.side != man.start().side) {
        return None;
    }
    let far = |tiles: f32| match words.scenario.is_a_mission() {
        true => format!("{:.0} m", tiles * METRES_PER_TILE),
        false => format!("{tiles:.0} tiles"),
    };
    let nearest = |in_sight: bool| {
        let known = mind.contacts().iter().filter(|it| it.is_there() && it.in_sight == in_sight);
        known.min_by_key(|it| it.stance.tile.distance_squared(here))
    };
    let plain = |text: &str| Some((text.to_owned(), None));
    if let Some(target) = mind.target() {
        let heavy = loaded.iter().find(|weapon| weapon.set_up > 0 && weapon.is_direct());
        return heavy.map(|weapon| {
            (
                format!("he must stand and set up his {} before he can fire at @", quoted(&weapon.id)),
                Some(target),
            )
        });
    }
    let enemy = match nearest(true) {
        _ if man.aboard().is_some() => return plain("a passenger cannot"),
        _ if arms().next().is_none() => return plain("he has no weapon"),
        _ if loaded.is_empty() => return plain("he has no rounds left"),
        _ if mind.nerve().temper == Temper::Fleeing => return plain("he is running away"),
        _ if battle.command().steered() == Some(man.id()) => return plain("you have him by hand"),
        _ if mind.is_scouting() => return plain("a scout holds his fire until he is shot at"),
        Some(enemy) => enemy,
        None => {
            let Some(enemy) = nearest(false) else { return plain("he sees no enemy") };
            let (at, when) = (words.at(enemy.stance.tile), words.when(enemy.seen));
            return Some((
                format!("he sees no enemy. The nearest that he knows of, @, was {at} {when}"),
                Some(enemy.unit),
            ));
        }
    };
    let (distance, armor) = (here.distance(enemy.stance.tile), battle.unit(enemy.unit).start().traits.armor);
    let direct = || loaded.iter().filter(|weapon| weapon.is_direct());
    let useful = || direct().filter(|weapon| armor * (1.0 - weapon.piercing) < 1.0);
    let range = useful().map(|weapon| weapon.range).fold(0.0, f32::max);
    let text = match mind.fire_within() {
        _ if direct().next().is_none() => "he fires only when he is called on, though he sees @".to_owned(),
        _ if useful().next().is_none() => "nothing that he has can hurt @".to_owned(),
        _ if distance > range => format!("the nearest enemy in sight, @, is {} off, and he can reach {}", far(distance), far(range)),
        Some(within) if distance > within => format!("@ is {} off, and his order is to hold his fire until {}", far(distance), far(within)),
        _ if !useful().any(|weapon| weapon.reaches(distance)) => "@ is too close for his weapon".to_owned(),
        _ if useful().filter(|weapon| weapon.reaches(distance)).all(|weapon| weapon.fires_shells()) => {
            "all that reaches @ is a grenade or a rocket, which he keeps for a better chance and clear of his friends".to_owned()
        }
        _ => return None,
    };
    Some((text, Some(enemy.unit)))
}
