//! The ways in which a twin battle is made to differ.

use std::{fmt, sync::Arc};

use ares_model::{Direction, Element, Goal, Knowledge, Node, Rank, Scenario, Side, Traits, Unit, UnitId};
use ares_rules::{Lot, Luck};

use crate::{Battle, Outcome, harm::remove_from_the_field};

/// Of the men who could be changed in one twin, one in so many is.
const ONE_IN: u64 = 4;

/// Something that a side's men cannot know until they see it or are told, or that must not sway them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Secret {
    /// Some enemies stand elsewhere, and some are dead.
    EnemyPlaces,
    /// The enemy has other hit points, eyesight, nerve, personality and tactics.
    EnemyTraits,
    /// Enemies whom nobody has seen yet are of another kind, with other weapons, armor and speed.
    UnseenArms,
    /// The enemy army has another `knowledge`, `lag` and `goal`.
    EnemySettings,
    /// Some friends have dropped dead without a sound, or else none of them can be killed.
    FriendsFates,
    /// Colonels and Generals have another kit of their own. Only their decisions and orders are compared.
    OfficersKit,
    /// The General searches to another depth. Only his orders are compared, when he has chosen the same move.
    SearchDepth,
    /// The enemy's minefields lie elsewhere.
    Mines,
}

impl Secret {
    pub const ALL: &[Secret] = &[
        Secret::EnemyPlaces,
        Secret::EnemyTraits,
        Secret::UnseenArms,
        Secret::EnemySettings,
        Secret::FriendsFates,
        Secret::OfficersKit,
        Secret::SearchDepth,
        Secret::Mines,
    ];

    /// As outputs spell it.
    pub fn word(self) -> &'static str {
        [
            "enemy-places",
            "enemy-traits",
            "unseen-arms",
            "enemy-settings",
            "friends-fates",
            "officers-kit",
            "search-depth",
            "mines",
        ][self as usize]
    }
}

/// Such as "where unseen enemies are, and whether they live".
impl fmt::Display for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Secret::EnemyPlaces => "where enemies are, and whether they live",
            Secret::EnemyTraits => "the enemy's hit points, eyesight and character",
            Secret::UnseenArms => "the arms of enemies not yet seen",
            Secret::EnemySettings => "the enemy's knowledge, lag and goal",
            Secret::FriendsFates => "whether friends live",
            Secret::OfficersKit => "a Colonel's or General's own kit",
            Secret::SearchDepth => "the depth of the General's search",
            Secret::Mines => "where the enemy's mines are",
        })
    }
}

/// Makes the twins of one trial.
pub(super) struct Keeper {
    pub side: Side,
    pub secret: Secret,
    /// Whether anybody of the side has seen each unit.
    is_seen: Vec<bool>,
    /// The twins' scenario, where it is the same for all.
    changed: Option<Arc<Scenario>>,
    /// How many settings triggers had made when that was.
    settings: u32,
}

impl Keeper {
    pub fn new(battle: &Battle, side: Side, secret: Secret) -> Keeper {
        let sees_all = battle.scenario().army(side).is_some_and(|army| army.knowledge == Knowledge::All);
        let is_seen = vec![sees_all || battle.first_contact().is_some(); battle.units().len()];
        Keeper { side, secret, is_seen, changed: None, settings: 0 }
    }

    /// Notes who was seen on a battle's last turn. Says whether that has honestly given the secret away.
    pub fn note_sightings(&mut self, battle: &Battle) -> bool {
        let mut is_any_new = false;
        for observer in
            battle.observers.iter().filter(|observer| battle.world.side(observer.unit) == self.side)
        {
            for sighting in battle.scans.of(observer.unit) {
                is_any_new |= !std::mem::replace(&mut self.is_seen[sighting.unit.index()], true);
            }
        }
        is_any_new && self.secret == Secret::UnseenArms
    }

    /// Whether a man is himself what was changed, and so may rightly walk and fire otherwise.
    pub fn has_changed(&self, unit: UnitId, battle: &Battle) -> bool {
        match self.secret {
            Secret::OfficersKit => keeps_back(unit, battle.scenario()),
            Secret::SearchDepth => battle.unit(unit).rank() == Rank::General,
            _ => false,
        }
    }

    /// The twin of this `number`, from 0. None if there is nothing left to change.
    pub fn twin(&mut self, battle: &Battle, number: u32) -> Option<Battle> {
        let mut twin = match self.secret {
            Secret::EnemyPlaces => {
                battle.scenario().army(self.side.enemy())?;
                let mut twin = battle.clone();
                shift_enemies(&mut twin, self.side.enemy());
                twin
            }
            Secret::FriendsFates => {
                let mut twin = battle.clone();
                change_fates(&mut twin, self.side, number);
                twin
            }
            _ => {
                let settings = battle.world.truth.rulings.settings;
                if std::mem::replace(&mut self.settings, settings) != settings
                    || self.changed.is_none()
                    || self.secret == Secret::UnseenArms
                {
                    self.changed = self.change(battle.scenario());
                }
                battle.with_scenario(self.changed.clone()?).expect("only values that may change were changed")
            }
        };
        twin.command.take_deciders_of(&battle.command);
        twin.outcome = Outcome::judge(twin.scenario(), &twin.world);
        Some(twin)
    }

    fn change(&self, scenario: &Scenario) -> Option<Arc<Scenario>> {
        let mut source = scenario.source().clone();
        self.change_element(source.root_mut(), scenario);
        if source == *scenario.source() {
            return None;
        }
        let game = source.compile().into_game().expect("the changed values are all in range");
        game.scenario(None).ok()
    }

    fn change_element(&self, element: &mut Element, scenario: &Scenario) {
        if Rank::from_word(element.name()).is_some()
            && let Some(unit) = element.id().and_then(|id| scenario.find_unit(id))
        {
            self.change_unit(element, unit, scenario);
        } else if element.name() == "army"
            && self.secret == Secret::EnemySettings
            && element.get("side").map(str::trim) == Some(self.side.enemy().word())
            && let Some(army) = scenario.army(self.side.enemy())
        {
            let is_chain = army.knowledge == Knowledge::Chain;
            element.set("knowledge", if is_chain { Knowledge::Shared } else { Knowledge::Chain });
            element.set("lag", if army.lag < 10.0 { 20 } else { 1 });
            element.set("goal", if army.goal == Goal::Destroy { Goal::HoldGround } else { Goal::Destroy });
        }
        if self.secret == Secret::EnemySettings && element.name() == "scenario" {
            state_the_points(element, scenario);
        }
        let is_the_enemys = element.get("side").map(str::trim) == Some(self.side.enemy().word());
        if self.secret == Secret::Mines && element.name() == "army" && is_the_enemys {
            shift_mines(element, scenario);
        }
        let may_hold_units = |child: &Element| {
            matches!(child.name(), "scenario" | "army") || Rank::from_word(child.name()).is_some()
        };
        for node in element.nodes_mut().iter_mut().filter(|node| node.element().is_some_and(may_hold_units)) {
            Node::element_mut(node).into_iter().for_each(|child| self.change_element(child, scenario));
        }
    }

    fn change_unit(&self, element: &mut Element, id: UnitId, scenario: &Scenario) {
        let Unit { side, traits, .. } = scenario.unit(id);
        let is_enemy = *side != self.side;
        let has_general =
            scenario.army(*side).is_some_and(|army| scenario.unit(army.top).rank == Rank::General);
        match self.secret {
            Secret::EnemyTraits if is_enemy => {
                change_body(element, traits);
                element.set("morale", other_share(traits.morale));
                element.set("aggressiveness", other_share(traits.aggressiveness));
                element.set("search-depth", u32::from(traits.search_depth == 0));
                element.set("tactics", "");
            }
            Secret::UnseenArms if is_enemy && !self.is_seen[id.index()] => {
                change_kind(element, scenario.unit(id));
                change_arms(element, traits);
            }
            Secret::OfficersKit if !is_enemy && keeps_back(id, scenario) => {
                change_body(element, traits);
                change_arms(element, traits);
            }
            Secret::SearchDepth if !is_enemy && has_general && scenario.unit(id).rank.is_officer() => {
                // One who does not search has no operations and no scouts, so he is not another depth of the same General.
                element.set(
                    "search-depth",
                    if traits.search_depth == 1 { 2 } else { traits.search_depth.min(1) },
                );
            }
            _ => {}
        }
    }
}

/// What an objective is worth by default goes by the armies' goals, but is no secret.
fn state_the_points(element: &mut Element, scenario: &Scenario) {
    let elements = element.children_mut().filter(|it| it.name() == "objective");
    elements
        .zip(scenario.objectives())
        .for_each(|(element, objective)| element.set("points", objective.points));
}

/// Whether he starts as a Colonel or a General with a squad under him.
fn keeps_back(officer: UnitId, scenario: &Scenario) -> bool {
    let rank = scenario.unit(officer).rank;
    let mut under_him = scenario.units()[officer.index() + 1..]
        .iter()
        .take_while(|unit| unit.rank < rank && unit.commander.is_some());
    rank > Rank::Captain && under_him.any(|unit| unit.rank == Rank::Captain)
}

/// A value from 0 to 1 that is far from this one.
fn other_share(share: f32) -> f32 {
    if share < 0.55 { 0.9 } else { 0.2 }
}

/// A value that is far from this one, and no further from the default than need be.
fn other_amount(amount: f32, default: f32) -> f32 {
    if amount < 1.2 * default { 1.5 * default } else { 0.7 * default }
}

/// What does not show.
fn change_body(element: &mut Element, traits: &Traits) {
    let default = Traits::default();
    element.set("health", other_amount(traits.health, 2.0 * default.health));
    element.set("sight", other_amount(traits.sight, default.sight));
    element.set("fov", other_amount(traits.fov, default.fov));
}

/// What shows.
fn change_arms(element: &mut Element, traits: &Traits) {
    let default = Traits::default();
    element.set("range", other_amount(traits.range, default.range));
    element.set("speed", other_amount(traits.speed, default.speed));
    element.set("accuracy", other_share(traits.accuracy));
    element.set("armor", if traits.armor < 0.25 { 0.5 } else { 0.0 });
}

/// His `dug-in` and `facing` are past changing.
fn change_kind(element: &mut Element, unit: &Unit) {
    if unit.outfit.drive.is_vehicle() {
        return;
    }
    element.set("kind", if unit.outfit.kind.as_deref() == Some("mortar") { "gunner" } else { "mortar" });
    element.set("dug-in", unit.traits.dug_in);
    element.set("facing", unit.facing.degrees());
}

/// Moves each of an army's minefields half way to the middle of the map, and makes it denser or thinner.
fn shift_mines(army: &mut Element, scenario: &Scenario) {
    let side = army.get("side").and_then(|side| Side::from_word(side.trim()));
    let fields = side.and_then(|side| scenario.army(side)).map_or(&[][..], |army| &army.mines);
    let elements = army.children_mut().filter(|it| it.name() == "mines");
    for (element, field) in elements.zip(fields) {
        element.set("x", (field.tile.x + scenario.ground().width() / 2) / 2);
        element.set("y", (field.tile.y + scenario.ground().height() / 2) / 2);
        element.set("density", other_share(field.density));
    }
}

fn living(battle: &Battle, side: Side) -> Vec<(UnitId, Luck)> {
    // Riders and their vehicles are left together.
    let is_in_a_ride = |man: &crate::UnitView| man.aboard().is_some() || man.start().traits.seats > 0;
    let men = battle.units().filter(|man| man.is_alive() && man.start().side == side && !is_in_a_ride(man));
    men.map(|man| (man.id(), battle.world.luck(man.id()))).collect()
}

/// Turns every enemy round and moves him a step, and drops one in a few dead.
fn shift_enemies(twin: &mut Battle, side: Side) {
    let turn = twin.turn();
    for (unit, luck) in living(twin, side) {
        let (world, lot) = (&mut twin.world, luck.bits(Lot::Search, turn));
        let from = world.body(unit).stance.tile;
        let step = Direction::ALL[(lot / ONE_IN) as usize % Direction::ALL.len()];
        if lot.is_multiple_of(ONE_IN) && world.truth.alive[side.index()] > 1 {
            remove_from_the_field(world, unit);
        } else if world.going(unit).exits(from).has(step) && world.occupant(from.step(step)).is_none() {
            world.set_occupant(from, None);
            world.set_occupant(from.step(step), Some(unit));
            let stance = &mut world.truth.bodies[unit.index()].stance;
            stance.tile = from.step(step);
            stance.facing = step.bearing();
        }
    }
}

/// What becomes of a side's men in one twin.
#[derive(Clone, Copy)]
enum Fate {
    AllSurvive,
    RankFalls(Rank),
    SomeFall,
}

fn change_fates(twin: &mut Battle, side: Side, number: u32) {
    const FATES: [Fate; 7] = [
        Fate::AllSurvive,
        Fate::RankFalls(Rank::Captain),
        Fate::SomeFall,
        Fate::RankFalls(Rank::Colonel),
        Fate::RankFalls(Rank::Captain),
        Fate::RankFalls(Rank::General),
        Fate::SomeFall,
    ];
    let (men, turn) = (living(twin, side), twin.turn());
    let fate = match FATES[number as usize % FATES.len()] {
        Fate::RankFalls(rank) if men.iter().all(|&(man, _)| twin.unit(man).rank() != rank) => Fate::SomeFall,
        fate => fate,
    };
    for (man, luck) in men {
        let falls = match fate {
            Fate::AllSurvive => {
                twin.world.truth.bodies[man.index()].health = f32::MAX;
                false
            }
            Fate::RankFalls(rank) => twin.unit(man).rank() == rank,
            Fate::SomeFall => luck.bits(Lot::Search, turn).is_multiple_of(ONE_IN),
        };
        if falls && twin.world.truth.alive[side.index()] > 1 {
            remove_from_the_field(&mut twin.world, man);
        }
    }
}
