//! Tries a tactic at a place on a real map: a Captain is made to choose it, and the battle is fought.

use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, ensure};
use ares_command::{Choice, Course, Decider, Deliberation};
use ares_model::{
    Bearing, Direction, Document, Element, Ground, Rank, Rules, Side, Tactic, Tile, Traits, UnitId,
};
use ares_rules::{Aspect, Stance};
use ares_sim::Battle;
use ares_terrain::{Map, Route};
use ares_view::Scene;

use crate::{
    edits::trial::{crop, first_problem, squad},
    playback::Film,
};

/// Tiles round the two squads that are taken into the trial.
const MARGIN: i32 = 48;
const MOST_TURNS: usize = 2500;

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
    pub ground: Arc<Ground>,
    pub setup: Setup,
}

impl PartialEq for Trial {
    fn eq(&self, other: &Trial) -> bool {
        Arc::ptr_eq(&self.ground, &other.ground)
            && (&self.tactic, &self.rules, self.setup) == (&other.tactic, &other.rules, other.setup)
    }
}

pub struct Party {
    pub route: Route,
    /// Turns on the way, until it can fire on the enemy from the last leg of its route.
    pub turns: f32,
    /// Counted among the route's tiles.
    pub opens_fire_at: usize,
    pub strikes: Aspect,
}

/// Tiles here are those of the cropped map.
pub struct Findings {
    /// The cropped map's north-west tile on the whole one.
    pub corner: Tile,
    /// A game file of this very fight.
    pub document: Document,
    pub setting: Scene,
    /// In the order of the tactic's routes.
    pub parties: Vec<Party>,
    /// What the Captain reckons his chance to be with this tactic, and going straight in.
    pub win_chance: f32,
    pub frontal_chance: Option<f32>,
    pub film: Film,
    /// Attackers and defenders alive at the end of the film.
    pub survivors: [u32; 2],
}

const FRONTAL: &str = "straight-in";
const TRIED: &str = "tried";

/// Has the Captain choose the tactic whenever it is open to him, and notes how he scored it.
#[derive(Default)]
struct Insistence(Mutex<Vec<Choice>>);

impl Decider for Insistence {
    fn decide(&self, deliberation: &Deliberation) -> usize {
        if let Ok(mut options) = self.0.lock() {
            *options = deliberation.options.to_vec();
        }
        deliberation.options.iter().position(|option| option.name == TRIED).unwrap_or(deliberation.favourite)
    }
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
        let scenario = ground
            .to_scenario("trial")
            .with("name", "Tactic trial")
            .with_children(self.rules.clone())
            .with_children([defenders, attackers]);
        Ok((Document::new([self.tactic.clone().with("id", TRIED), scenario]), corner))
    }

    pub fn run(&self) -> Result<Findings> {
        let (document, corner) = self.stage()?;
        let mut with_rival = document.clone();
        with_rival.root_mut().push(
            Element::new("tactic")
                .with("id", FRONTAL)
                .with_children([super::routes::through(&[glam::Vec2::Y])]),
        );
        let scenario = with_rival.compile().into_game().map_err(first_problem)?.scenario(None)?;
        let [captain, enemy] =
            [Side::Blue, Side::Red].map(|side| scenario.army(side).map_or(UnitId::new(0), |army| army.top));
        let (own, foe) = (scenario.unit(captain), scenario.unit(enemy));
        let tactic =
            own.drill.tactics.iter().find(|tactic| tactic.id == TRIED).context("The tactic is gone.")?;
        ensure!(
            tactic.routes.len() <= self.setup.men[0],
            "The squad has fewer men than the tactic has routes."
        );

        let (mut battle, mut film, insistence) =
            (Battle::new(scenario.clone(), 0), Film::default(), Arc::new(Insistence::default()));
        ensure!(
            battle.world().map().connects(own.tile, foe.tile),
            "The squad has no way to the enemy near here."
        );
        battle.set_decider(Side::Blue, Rank::Captain, insistence.clone());
        let mut chosen = None;
        while battle.outcome().is_none() && film.turns() < MOST_TURNS {
            film.record(&battle);
            battle.step();
            let plan = battle
                .unit(captain)
                .mind()
                .plan()
                .filter(|plan| plan.course == Course::Attack && plan.name == TRIED);
            if let Some(plan) = plan.filter(|_| chosen.is_none()) {
                let parties = parties(
                    battle.world().map(),
                    tactic,
                    plan.routes().collect(),
                    &own.traits,
                    &Stance::new(foe.tile, foe.facing),
                );
                chosen =
                    Some((parties, insistence.0.lock().map(|options| options.clone()).unwrap_or_default()));
            }
        }
        film.record(&battle);

        let (parties, options) = chosen.context("The Captain never came to choose a tactic here.")?;
        let chance = |name: &str| options.iter().find(|option| option.name == name)?.win_chance;
        let mut setting = Scene::of_scenario(&scenario);
        setting.orders.clear();
        Ok(Findings {
            corner,
            document,
            setting,
            parties,
            win_chance: chance(TRIED).unwrap_or_default(),
            frontal_chance: chance(FRONTAL),
            film,
            survivors: [Side::Blue, Side::Red].map(|side| battle.alive(side)),
        })
    }
}

/// The parties of a plan, in the order of the tactic's routes.
fn parties(map: &Map, tactic: &Tactic, routes: Vec<&Route>, traits: &Traits, foe: &Stance) -> Vec<Party> {
    // A Captain lists his parties from left to right.
    let mut lanes: Vec<usize> = (0..tactic.routes.len()).collect();
    lanes.sort_by(|&one, &other| {
        tactic.routes[one].points[0].right.total_cmp(&tactic.routes[other].points[0].right)
    });
    let mut routes: Vec<(usize, &Route)> = lanes.into_iter().zip(routes).collect();
    routes.sort_by_key(|(lane, _)| *lane);
    let start = Tile::centre_of(routes.iter().map(|(_, route)| (route.start(), 1))).unwrap_or_default();
    let (facing, distance) = (Bearing::between(start, foe.tile), start.distance(foe.tile));

    let party = |(lane, route): (usize, &Route)| {
        // They press on to the last turning of the route, and from there stop as soon as they can fire.
        let turning = tactic.routes[lane].points.iter().rev().nth(1);
        let turning = turning
            .map_or(start, |point| start.relative(facing, point.right * distance, point.ahead * distance));
        let (tiles, turning) = (route.tiles(), map.ground().clamp(turning));
        let turned = (0..tiles.len()).min_by_key(|&step| tiles[step].distance_squared(turning)).unwrap_or(0);
        let can_fire =
            |&step: &usize| tiles[step].is_within(traits.range, foe.tile) && map.sees(tiles[step], foe.tile);
        let opens_fire_at = (turned..tiles.len()).find(can_fire).unwrap_or(tiles.len() - 1);
        let cost =
            |pair: &[Tile]| Some(map.step_cost(pair[0], Direction::between(pair[0], pair[1])?).tiles());
        let turns = tiles[..=opens_fire_at].windows(2).filter_map(cost).fold(0.0, |sum, cost| sum + cost)
            / traits.speed;
        Party {
            route: route.clone(),
            turns,
            opens_fire_at,
            strikes: Aspect::of(foe, tiles[opens_fire_at], map.rules()),
        }
    };
    routes.into_iter().map(party).collect()
}
