//! Whatever passes validation can be fought: random scenarios with values from the ends of every range.

use std::{path::Path, sync::Arc};

use ares_model::{
    Bearing, Doctrine, Element, Ground, Obstacle, ObstacleKind, Rank, Rules, Scenario, Terrain, Tile,
    schema::{self, ARMY_ATTRIBUTES, AttributeSpec, UNIT_ATTRIBUTES, ValueKind},
};
use ares_sim::Dump;
use rayon::prelude::*;

use crate::{
    scenes::{Dice, order, scenario, unit},
    watch::watch,
};

const KINDS: [&str; 12] = [
    "rifleman",
    "gunner",
    "sniper",
    "mortar",
    "anti-tank",
    "scout",
    "engineer",
    "truck",
    "carrier",
    "tank",
    "howitzer",
    "gunship",
];
const WEAPONS: [&str; 6] = ["rifle", "machine-gun", "grenade", "smoke-grenade", "mortar", "mine"];
const ORDERS: [&str; 11] = [
    "move", "attack", "attack", "defend", "defend", "patrol", "hold", "support", "bombard", "smoke",
    "demolish",
];

struct Maker {
    /// Whether men have kinds.
    is_armed: bool,
    dice: Dice,
    ground: Ground,
    free: Vec<Tile>,
    /// One attribute in so many is set.
    rarity: i32,
}

impl Maker {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.dice.between(0, choices.len() as i32 - 1) as usize]
    }

    fn tile(&mut self) -> Tile {
        Tile::new(
            self.dice.between(0, self.ground.width() - 1),
            self.dice.between(0, self.ground.height() - 1),
        )
    }

    fn values(&mut self, specs: &[AttributeSpec]) -> Vec<(&'static str, String)> {
        let mut values = Vec::new();
        for spec in specs.iter().filter(|spec| !spec.required) {
            let value = match spec.kind {
                // The deepest search is only slow, and has a test of its own.
                _ if spec.name == "search-depth" => self.dice.between(0, 3).to_string(),
                ValueKind::Number { min, max, .. } => {
                    self.pick(&[min, max, max.min(min.max(1.0)), max.min(7.0)]).to_string()
                }
                ValueKind::Word(words) => self.pick(words).to_owned(),
                ValueKind::Reference("formation") => self.pick(&["line", "column", "ring"]).to_owned(),
                ValueKind::Reference(_) => "own".to_owned(),
                _ => self.pick(&["", "envelopment", "pincer frontal"]).to_owned(),
            };
            values.extend((self.dice.between(1, self.rarity) == 1).then_some((spec.name, value)));
        }
        values
    }

    fn odd(&mut self, element: Element, specs: &[AttributeSpec]) -> Element {
        self.values(specs).into_iter().fold(element, |element, (name, value)| element.with(name, value))
    }

    fn unit(&mut self, rank: Rank) -> Option<Element> {
        let place = self.dice.between(0, self.free.len().checked_sub(1)? as i32) as usize;
        let tile = self.free.swap_remove(place);
        let mut made = unit(rank.word(), &format!("u{}", self.free.len()), tile);
        if self.dice.between(0, 3) == 0 {
            made = self.odd(made, &UNIT_ATTRIBUTES.concat());
        }
        if self.is_armed && self.dice.between(0, 2) > 0 {
            made.set("kind", self.pick(&KINDS));
        }
        let Some(below) = rank.below() else { return Some(made) };
        for _ in 0..self.pick(&[0, 0, 0, 1, 3]) {
            let mut order = order(self.pick(&ORDERS), self.tile()).with("at-turn", self.pick(&[0, 0, 40]));
            order.set("until", self.pick(&["contact", "0", "90", "100000000"]));
            if self.dice.between(0, 4) == 0 {
                order.set("fire-within", self.pick(&[0, 5, 10000]));
                order.set("facing", self.pick(&[0, 270]));
            }
            (0..self.pick(&[0, 0, 2])).for_each(|_| order.push(Element::new("point").at(self.tile())));
            made.push(order);
        }
        let subordinates: Vec<Element> =
            (0..self.pick(&[0, 1, 2, 3, 7])).filter_map(|_| self.unit(below)).collect();
        Some(made.with_children(subordinates))
    }

    fn make_a_mission(&mut self, contents: &mut Vec<Element>) {
        const TRIGGERS: [&str; 4] = ["t0", "t1", "t2", "t3"];
        const SETTINGS: [&str; 6] = [
            "rules.max-slope=0",
            "rules.scan-interval=7",
            "scenario.turn-limit=120",
            "objective.o0.radius=30",
            "rules.memory=1",
            "weapon.rifle.ammo=1",
        ];
        let side = |maker: &mut Maker| maker.pick(&["red", "blue"]);
        for army in contents.iter_mut().filter(|it| it.name() == "army") {
            *army = self
                .odd(army.clone(), &schema::ARMY_IN_A_MISSION[1..4])
                .with("goal", self.pick(&["score", "score", "destroy"]));
            self.give_signals(army, &TRIGGERS);
        }
        contents.push(
            Element::new("place").with("id", "p").at(self.tile()).with("radius", self.pick(&[0, 5, 8192])),
        );
        for (id, after) in [("o0", None), ("o1", Some("o0")), ("o2", Some("t1"))] {
            let objective = Element::new("objective")
                .with("id", id)
                .at(self.tile())
                .with("points", self.pick(&[0, 3, 1_000_000]));
            let objective = objective
                .with("hold-for", self.pick(&[0, 20]))
                .with(self.pick(&["side", "held-by"]), side(self));
            contents
                .push(after.into_iter().fold(objective, |objective, after| objective.with("after", after)));
        }
        for id in TRIGGERS {
            let whens = [
                ("turn", "30"),
                ("turn", "0"),
                ("taken", "o0"),
                ("enters", "p"),
                ("losses", "0"),
                ("contact", "red"),
                ("after", self.pick(&TRIGGERS)),
            ];
            let (verb, value) = self.pick(&whens);
            let then = match self.dice.between(0, 9) {
                0 => Element::new("then").with("win", side(self)),
                1..5 => Element::new("then").with("set", self.pick(&SETTINGS)),
                _ => Element::new("then").with("points", -5).with("side", side(self)),
            };
            contents.push(
                Element::new("trigger")
                    .with("id", id)
                    .with_children([Element::new("when").with(verb, value), then]),
            );
        }
    }

    fn give_signals(&mut self, element: &mut Element, triggers: &[&str]) {
        match (element.name(), self.dice.between(0, 5)) {
            ("general" | "colonel" | "captain", 0) => {
                element.set("arrives", self.pick(&[triggers, &["20", "170"]].concat()))
            }
            ("colonel", 1) => element.set("goal", "score"),
            ("order", 0..3) => element.set(self.pick(&["after", "until"]), self.pick(triggers)),
            _ => {}
        }
        element
            .nodes_mut()
            .iter_mut()
            .filter_map(|node| node.element_mut())
            .for_each(|child| self.give_signals(child, triggers));
    }
}

pub fn odd_scenario(seed: u64) -> Arc<Scenario> {
    let mut maker = Maker {
        is_armed: !seed.is_multiple_of(3),
        dice: Dice::new(seed),
        ground: Ground::new(1, 1),
        free: Vec::new(),
        rarity: 1,
    };
    maker.rarity = maker.pick(&[2, 6, 30]);
    maker.ground = Ground::new(maker.pick(&[1, 2, 9, 25, 60]), maker.pick(&[1, 3, 11, 40]));
    for _ in 0..maker.ground.tile_count() / maker.pick(&[1, 3, 20]) {
        let (tile, terrain, metres) =
            (maker.tile(), maker.pick(Terrain::ALL), maker.pick(&[0.0, 0.0, 0.5, 1.9, -10000.0, 10000.0]));
        let obstacle = Obstacle::new(maker.pick(ObstacleKind::ALL), tile, Bearing::new(90))
            .garrisoned(seed.is_multiple_of(2));
        match maker.dice.between(0, 30) {
            0 => _ = maker.ground.add_obstacle(obstacle),
            1..10 => maker.ground.set_elevation(tile, metres),
            _ => maker.ground.set_terrain(tile, terrain),
        }
    }
    if maker.is_armed && maker.dice.between(0, 3) == 0 {
        let x = maker.tile().x;
        (0..maker.ground.height()).for_each(|y| {
            _ = maker.ground.add_obstacle(Obstacle::new(
                ObstacleKind::Wire,
                Tile::new(x, y),
                Bearing::default(),
            ))
        });
    }
    maker.free = maker.ground.tiles().filter(|&tile| maker.ground.is_passable(tile)).collect();
    let mut contents = vec![maker.odd(Element::new("rules"), Rules::ATTRIBUTES)];
    for _ in 0..maker.pick(&[0, 1, 4]) {
        contents.push(Element::new("objective").at(maker.tile()).with("radius", maker.pick(&[0, 3, 8192])));
    }
    for side in ["red", "blue"] {
        let rank = maker.pick(&Rank::ALL[1..]);
        let intel: Vec<Element> = (0..maker.pick(&[0, 1, 8]))
            .map(|_| Element::new("intel").at(maker.tile()).with("strength", maker.pick(&[0, 5, 1_000_000])))
            .collect();
        let army = maker.odd(
            Element::new("army").with("side", side),
            &[ARMY_ATTRIBUTES, &UNIT_ATTRIBUTES.concat()].concat(),
        );
        let mines: Vec<Element> = (0..if maker.is_armed { maker.pick(&[0, 0, 2]) } else { 0 })
            .map(|_| {
                Element::new("mines")
                    .at(maker.tile())
                    .with("radius", maker.pick(&[0, 4, 128]))
                    .with("density", maker.pick(&[0.05, 0.3, 1.0]))
            })
            .collect();
        contents.extend(
            maker.unit(rank).map(|top| army.with_children(intel).with_children(mines).with_children([top])),
        );
    }
    for kind in ["civilian", "animal"].repeat(if seed % 5 == 3 { 8 } else { 0 }) {
        contents.push(Element::new(kind).at(maker.tile()));
    }
    if seed % 4 == 2 {
        maker.make_a_mission(&mut contents);
    }
    let mut settings: Vec<String> = maker
        .values(Doctrine::ATTRIBUTES)
        .iter()
        .map(|(name, value)| format!("doctrine.own.{name}={value}"))
        .collect();
    let of_a_weapon = schema::ROOT.child("weapon").unwrap().attributes();
    let of_a_weapon: Vec<AttributeSpec> = of_a_weapon.filter(|spec| spec.name != "name").copied().collect();
    for weapon in WEAPONS.into_iter().filter(|_| seed % 3 == 1) {
        settings.extend(
            maker.values(&of_a_weapon).iter().map(|(name, value)| format!("weapon.{weapon}.{name}={value}")),
        );
    }
    if seed % 7 < 3 {
        settings.push(format!("scenario.light={}", maker.pick(&["day", "dusk", "night"])));
        settings
            .push(format!("scenario.weather={}", maker.pick(&["clear", "rain", "snow", "fog", "sandstorm"])));
    }
    scenario(&maker.ground, contents, &settings.iter().map(String::as_str).collect::<Vec<_>>())
}

/// `ARES_ODD_SCENARIOS` asks for more of them.
#[test]
fn odd_scenarios_break_nothing() {
    let count = std::env::var("ARES_ODD_SCENARIOS").map_or(400, |count| count.parse().unwrap());
    let fight = |seed| {
        let fought = std::panic::catch_unwind(|| {
            let mut watched = watch(odd_scenario(seed), seed, 150);
            let mut dump = Vec::new();
            watched.battle.write_dump(&mut dump).unwrap();
            let mut reloaded = Dump::read(Path::new("dump.xml"), &dump[..]).unwrap().battle;
            watched.go_on(150);
            reloaded.run_until(watched.battle.turn());
            assert_eq!(reloaded.hash(), watched.battle.hash());
            watched.battle.shots_fired()
        });
        fought.unwrap_or_else(|_| panic!("seed {seed}"))
    };
    let with_shots = (0..count).into_par_iter().map(fight).filter(|&shots| shots > 0).count();
    assert!(with_shots > count as usize / 4, "only {with_shots} came to a fight");
}
