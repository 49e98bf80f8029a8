//! The ARES chain of command in another game: a snowball fight, with no `ares-sim` in it.
//!
//! The game has rules of its own. Children step one after another, turn on the spot, and see all round. A snowball
//! flies for some turns and lands where it was thrown, so one who runs is safe. Three hits send a child indoors.
//! The game only answers [`Senses`] and acts on each [`Intent`]. It also has its own way for blue's leaders to decide.
//!
//!     cargo run -p ares-command --example snowballs

use std::{error::Error, sync::Arc};

use ares_command::{
    Aim, Body, Command, Crowding, Decider, Deliberation, Felt, Happening, Intent, Senses, Sighting,
};
use ares_model::{Bearing, Document, Element, Ground, Rank, Scenario, Side, Tile, Turn, UnitId};
use ares_rules::Stance;
use ares_terrain::Map;

const YARD: &str = "
    ............................................
    ............................................
    ..................##........................
    ..................##..............#.........
    ..........#.......................#.........
    ..........#.................................
    ............................................
    ............................................
    ........................##..................
    ........................##..................
    ............................................
    ............................................";
const THROW_EVERY: u32 = 8;
const STEP_EVERY: u32 = 3;
const TILES_A_TURN: f32 = 3.0;

struct Snowball {
    thrower: UnitId,
    from: Tile,
    to: Tile,
    lands: Turn,
}

struct Yard {
    scenario: Arc<Scenario>,
    map: Arc<Map>,
    children: Vec<Body>,
    scans: Vec<Vec<Sighting>>,
    flying: Vec<Snowball>,
}

impl Yard {
    fn playing(&self) -> impl Iterator<Item = (UnitId, &Body)> {
        (0..).map(UnitId::new).zip(&self.children).filter(|(_, child)| child.is_alive())
    }

    fn body(&self, child: UnitId) -> &Body {
        &self.children[child.index()]
    }

    fn side(&self, child: UnitId) -> Side {
        self.scenario.unit(child).side
    }

    fn child_at(&self, tile: Tile) -> Option<UnitId> {
        self.playing().find(|(_, child)| child.stance.tile == tile).map(|(id, _)| id)
    }

    fn look(&self, observer: UnitId) -> Vec<Sighting> {
        let rivals = self
            .playing()
            .filter(|&(other, _)| self.side(other) != self.side(observer) && self.sees(observer, other));
        let mut seen: Vec<Sighting> =
            rivals.map(|(other, child)| Sighting::new(other, child.stance)).collect();
        seen.sort_by_key(|other| other.stance.tile.distance_squared(self.body(observer).stance.tile));
        seen
    }

    fn act(&mut self, id: UnitId, intent: &Intent, turn: Turn) {
        let mut child = self.children[id.index()];
        let here = child.stance.tile;
        child.felt = Felt::default();
        child.stance.facing = intent.face.unwrap_or(child.stance.facing);
        if child.can_step {
            child.stance.moving = intent.step.is_some();
        }
        if let Some(next) = intent.step.map(|step| here.step(step)).filter(|_| child.can_step) {
            match self.child_at(next) {
                None => child.stance.tile = next,
                Some(friend) if intent.push && self.side(friend) == self.side(id) => {
                    (self.children[friend.index()].stance.tile, child.stance.tile) = (here, next);
                }
                Some(_) => {}
            }
        }
        if let Some(target) = intent.fire_at.filter(|_| child.can_fire) {
            let to = self.body(target).stance.tile;
            match (self.sees(id, target), self.body(target).is_alive()) {
                (true, true) => self.flying.push(Snowball {
                    thrower: id,
                    from: here,
                    to,
                    lands: turn + 1 + (here.distance(to) / TILES_A_TURN) as u32,
                }),
                (true, false) => child.felt.aim = Some(Aim::Fell),
                (false, _) => child.felt.aim = Some(Aim::Lost),
            }
        }
        self.children[id.index()] = child;
    }

    fn catch_breath(&mut self, turn: Turn) {
        for (beat, child) in (turn.0..).zip(&mut self.children) {
            (child.can_step, child.can_fire) =
                (beat.is_multiple_of(STEP_EVERY), beat.is_multiple_of(THROW_EVERY));
        }
    }

    fn land_snowballs(&mut self, turn: Turn) {
        for ball in self.flying.extract_if(.., |ball| ball.lands <= turn).collect::<Vec<_>>() {
            if let Some(hit) = self.child_at(ball.to).filter(|&hit| self.side(hit) != self.side(ball.thrower))
            {
                let child = &mut self.children[hit.index()];
                child.health -= 1.0;
                (child.felt.wounds, child.felt.fire_from) = (1, Some(Bearing::between(ball.to, ball.from)));
            }
        }
    }

    fn draw(&self) {
        let ground = self.map.ground();
        let letter = |tile| {
            self.child_at(tile)
                .map_or(ground.terrain(tile).symbol(), |child| ['R', 'B'][self.side(child).index()])
        };
        for y in 0..ground.height() {
            println!("    {}", (0..ground.width()).map(|x| letter(Tile::new(x, y))).collect::<String>());
        }
    }
}

impl Senses for Yard {
    fn bodies(&self) -> &[Body] {
        &self.children
    }

    fn scan(&self, observer: UnitId) -> &[Sighting] {
        &self.scans[observer.index()]
    }

    fn sees(&self, observer: UnitId, other: UnitId) -> bool {
        let (from, to) = (self.body(observer).stance.tile, self.body(other).stance.tile);
        from.is_within(self.scenario.unit(observer).traits.sight, to) && self.map.sees(from, to)
    }

    fn crowding(&self, unit: UnitId, tile: Tile) -> Crowding {
        match self.child_at(tile) {
            None => Crowding::Free,
            Some(other) if self.side(other) == self.side(unit) => Crowding::Standing,
            Some(_) => Crowding::Barred,
        }
    }
}

/// Takes the best chance of winning among the attacks, and so never waits or runs.
struct Daredevil;

impl Decider for Daredevil {
    fn decide(&self, deliberation: &Deliberation) -> usize {
        let attacks = deliberation.options.iter().enumerate().filter(|(_, option)| option.name != "hold");
        let chances = attacks.filter_map(|(index, option)| Some((index, option.win_chance?)));
        chances.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(deliberation.favourite, |(index, _)| index)
    }
}

/// The minds learn who is who, and what the ground is like, from a scenario. It need not come from a file.
fn teams() -> Result<Arc<Scenario>, Box<dyn Error>> {
    let team = |side: &str, leader: &str, x: i32, rivals: i32| {
        let friends = (1..6).map(|number| {
            Element::new("grunt").with("id", format!("{leader}-{number}")).at(Tile::new(x, 3 + number))
        });
        let leader = Element::new("captain").with("id", leader).at(Tile::new(x, 3)).with_children(friends);
        let rumour = Element::new("intel").at(Tile::new(rivals, 6)).with("strength", 6);
        let traits = [
            ("health", 3.0),
            ("speed", 1.0 / STEP_EVERY as f32),
            ("fov", 360.0),
            ("sight", 16.0),
            ("range", 8.0),
            ("accuracy", 0.9),
        ];
        traits
            .into_iter()
            .fold(Element::new("army").with("side", side), |army, (name, value)| army.with(name, value))
            .with_children([rumour, leader])
    };
    // Officers judge a fight by the rules' numbers, so a game states the ones that come nearest to its own.
    let rules = Element::new("rules")
        .with("damage", 1)
        .with("fire-interval", THROW_EVERY)
        .with("flank-bonus", 0)
        .with("moving-cover", 0.8);
    let yard = Ground::from_drawing(YARD).to_scenario("yard").with_children([
        rules,
        team("red", "west", 1, 42),
        team("blue", "east", 42, 1),
    ]);
    Ok(Document::new([yard]).compile().into_game()?.scenario(None)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let scenario = teams()?;
    let map = Arc::new(Map::of(&scenario));
    let mut command = Command::new(&scenario, map.clone(), 1);
    command.set_decider(Side::Blue, Rank::Captain, Arc::new(Daredevil));
    let children = scenario
        .units()
        .iter()
        .map(|unit| Body::new(Stance::new(unit.tile, unit.facing), unit.traits.health))
        .collect();
    let mut yard = Yard {
        scans: vec![Vec::new(); scenario.units().len()],
        flying: Vec::new(),
        scenario: scenario.clone(),
        map,
        children,
    };

    let (mut intents, mut events) = (Vec::new(), Vec::new());
    for turn in (1..2000).map(Turn) {
        for observer in command.observers(turn) {
            yard.scans[observer.unit.index()] = yard.look(observer.unit);
        }
        command.think(turn, &yard, &mut intents, Some(&mut events));
        for (id, intent) in &intents {
            yard.act(*id, intent, turn);
        }
        yard.catch_breath(turn);
        yard.land_snowballs(turn);

        for event in events.drain(..) {
            if let Happening::Decided { chosen, .. } = event.what {
                println!("turn {turn}: {} decides on {chosen}", scenario.unit(event.unit).id);
            }
        }
        if let Some(&beaten) =
            Side::ALL.iter().find(|&&side| yard.playing().all(|(child, _)| yard.side(child) != side))
        {
            yard.draw();
            println!("turn {turn}: {} has the yard to itself", beaten.enemy());
            return Ok(());
        }
    }
    println!("it has got dark, and everybody goes in");
    Ok(())
}
