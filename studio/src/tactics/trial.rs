//! Tries a tactic at a place on a real map: a Captain is made to choose it, and the battle is fought.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use ares_command::{Decider, Deliberation, Forces, PartyPreview};
use ares_model::{Bearing, Document, Element, Ground, Rank, Role, Rules, Side, Tactic, Tile, UnitId};
use ares_rules::Stance;
use ares_sim::Battle;
use ares_terrain::Map;
use ares_view::Scene;

use crate::{
    edits::trial::{crop, first_problem, squad},
    playback::Film,
};

/// Tiles round the two squads that are taken into the trial.
const MARGIN: i32 = 48;
const MOST_TURNS: usize = 2500;
/// It is fought so many times, or with large squads until about so many men have taken part.
const MOST_FIGHTS: usize = 20;
const MEN_IN_ALL_FIGHTS: usize = 600;
/// What the trial takes over from its scenario, besides the ground and the rules.
pub const SKY: [&str; 2] = ["light", "weather"];

/// Where the two squads stand and how strong they are. The attackers come first.
#[derive(Clone, Copy, PartialEq)]
pub struct Setup {
    pub tiles: [Tile; 2],
    pub men: [usize; 2],
    /// How far the enemy is turned from facing the squad, clockwise.
    pub enemy_turned: i32,
}

pub struct Trial {
    pub tactic: Element,
    pub rules: Option<Element>,
    /// The scenario's values for [`SKY`].
    pub sky: [Option<String>; 2],
    pub ground: Arc<Ground>,
    pub setup: Setup,
}

impl PartialEq for Trial {
    fn eq(&self, other: &Trial) -> bool {
        Arc::ptr_eq(&self.ground, &other.ground)
            && (&self.tactic, &self.rules, &self.sky, self.setup)
                == (&other.tactic, &other.rules, &other.sky, other.setup)
    }
}

/// Tiles here are those of the cropped map.
pub struct Findings {
    /// The cropped map's north-west tile on the whole one.
    pub corner: Tile,
    /// A game file of this very fight.
    pub document: Document,
    pub setting: Scene,
    /// In the order of the tactic's routes.
    pub parties: Vec<PartyPreview>,
    pub roles: Vec<Role>,
    /// What the Captain reckons his chance to be with this tactic, and going straight in.
    pub win_chance: f32,
    pub frontal_chance: Option<f32>,
    /// The first of them is the film.
    pub fights: usize,
    pub wins: usize,
    pub film: Film,
    /// Attackers and defenders alive at the end of the film.
    pub survivors: [u32; 2],
}

const TRIED: &str = "tried";

/// Has the Captain choose the tactic whenever it is open to him.
struct Insistence;

impl Decider for Insistence {
    fn decide(&self, deliberation: &Deliberation) -> usize {
        deliberation.options.iter().position(|option| option.name == TRIED).unwrap_or(deliberation.favourite)
    }
}

fn fought_again(first: &Battle, seed: u64) -> Battle {
    let mut battle = first.restarted(seed);
    battle.set_decider(Side::Blue, Rank::Captain, Arc::new(Insistence));
    while battle.outcome().is_none() && (battle.turn().0 as usize) < MOST_TURNS {
        battle.step();
    }
    battle
}

fn is_won(battle: &Battle) -> bool {
    battle.outcome().is_some_and(|outcome| outcome.winner == Some(Side::Blue))
}

impl Trial {
    /// The fight as a game file, with the cropped map's corner.
    fn stage(&self) -> Result<(Document, Tile)> {
        let [own, enemy] = self.setup.tiles;
        let corner = self.ground.clamp(Tile::new(own.x.min(enemy.x) - MARGIN, own.y.min(enemy.y) - MARGIN));
        let far = self.ground.clamp(Tile::new(own.x.max(enemy.x) + MARGIN, own.y.max(enemy.y) + MARGIN));
        let ground = Arc::new(crop(&self.ground, corner, far));
        let standing_room = |tile: Tile| {
            let free = ground.tiles().filter(|&other| ground.is_passable(other));
            free.min_by_key(|other| other.distance_squared(tile.offset(-corner.x, -corner.y)))
                .context("Nobody can stand here.")
        };
        let (own, enemy, map) =
            (standing_room(own)?, standing_room(enemy)?, Map::new(ground.clone(), &Rules::default()));
        let army = |side: Side, tile: Tile, facing: Bearing, men: usize, order: &str| {
            let order = Element::new("order").with("kind", order).at(enemy);
            let captain =
                squad(side.word(), &map.places(tile, facing, &ares_terrain::slots(None, men)), order);
            Element::new("army").with("side", side).with("facing", facing.degrees()).with_children([captain])
        };
        let attackers = army(Side::Blue, own, Bearing::between(own, enemy), self.setup.men[0], "attack")
            .with("knowledge", "all");
        let defenders = army(
            Side::Red,
            enemy,
            Bearing::between(enemy, own).turned(self.setup.enemy_turned),
            self.setup.men[1],
            "defend",
        );
        let mut scenario = ground
            .to_scenario("trial")
            .with("name", "Tactic trial")
            .with_children(self.rules.clone())
            .with_children([defenders, attackers]);
        for (attribute, value) in SKY.into_iter().zip(&self.sky) {
            value.iter().for_each(|value| scenario.set(attribute, value));
        }
        Ok((Document::new([self.tactic.clone().with("id", TRIED), scenario]), corner))
    }

    pub fn run(&self) -> Result<Findings> {
        let (document, corner) = self.stage()?;
        let scenario = document.compile().into_game().map_err(first_problem)?.scenario(None)?;
        let [own, foe] = [Side::Blue, Side::Red]
            .map(|side| scenario.unit(scenario.army(side).map_or(UnitId::new(0), |army| army.top)));
        let tactic = own.drill.tactics.first().context("The tactic is gone.")?;
        let (mut battle, mut film) = (Battle::new(scenario.clone(), 0), Film::default());
        let (map, [men, enemies]) = (battle.world().map(), self.setup.men.map(|men| men as u32));
        ensure!(map.connects(own.tile, foe.tile), "The squad has no way to the enemy near here.");
        let forces = Forces::new(own.tile, men, Stance::new(foe.tile, foe.facing), enemies);
        let preview = forces
            .preview(tactic, map)
            .map_err(|why| anyhow!("A Captain would not try this here: {why}."))?;
        let frontal_chance = forces.preview(&Tactic::straight(), map).ok().map(|frontal| frontal.win_chance);

        battle.set_decider(Side::Blue, Rank::Captain, Arc::new(Insistence));
        film.record(&battle);
        while battle.outcome().is_none() && film.turns() < MOST_TURNS {
            battle.step();
            film.record(&battle);
        }
        let fights = (MEN_IN_ALL_FIGHTS / self.setup.men.iter().sum::<usize>()).clamp(1, MOST_FIGHTS);
        let others = (1..fights as u64).filter(|&seed| is_won(&fought_again(&battle, seed))).count();
        let mut setting = Scene::of_scenario(&scenario);
        setting.orders.clear();
        Ok(Findings {
            corner,
            document,
            setting,
            parties: preview.parties,
            roles: tactic.routes.iter().map(|route| route.role).collect(),
            win_chance: preview.win_chance,
            frontal_chance,
            fights,
            wins: usize::from(is_won(&battle)) + others,
            film,
            survivors: [Side::Blue, Side::Red].map(|side| battle.alive(side)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn findings(men: [usize; 2], sky: [Option<&str>; 2]) -> Findings {
        let point = Element::new("point").with("x", 0).with("y", 1);
        let trial = Trial {
            tactic: Element::new("tactic").with_children([Element::new("route").with_children([point])]),
            rules: None,
            sky: sky.map(|value| value.map(str::to_owned)),
            ground: Arc::new(Ground::new(70, 40)),
            setup: Setup { tiles: [Tile::new(10, 20), Tile::new(50, 20)], men, enemy_turned: 0 },
        };
        trial.run().unwrap()
    }

    #[test]
    fn the_wins_are_counted_over_fights_that_differ() {
        let wins = [[20, 2], [8, 8], [2, 20]].map(|men| findings(men, [None; 2]).wins);
        assert!(matches!(wins, [MOST_FIGHTS, 1..MOST_FIGHTS, 0]), "{wins:?}");
    }

    #[test]
    fn it_is_fought_under_its_scenarios_sky() {
        let document = findings([3, 3], [Some("night"), Some("fog")]).document;
        let scenario = document.root().children().find(|it| it.name() == "scenario").unwrap();
        assert_eq!(SKY.map(|attribute| scenario.get(attribute)), [Some("night"), Some("fog")]);
    }
}
