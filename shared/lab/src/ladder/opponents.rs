//! The stock opponents. Each is only settings and orders in a game file, with the same men and weapons as the AI's.

use ares_model::{Bearing, Document, Element, Node, Scenario, Side, Tile};

use super::script::{Script, order};

/// The id of the doctrine by which a script's officers do as they are told, and no more.
const OBEDIENCE: &str = "obedience";
/// Tiles between squads that stand side by side.
const SQUAD_FRONT: f32 = 5.0;
/// How far clear of the enemy's camp a flank march keeps, in tiles.
const CLEARANCE: f32 = 28.0;
/// The turns that a script allows for each tile of a march.
const TURNS_A_TILE: f32 = 6.5;

/// A way to fight that needs no General.
#[derive(Clone, Copy, Debug)]
pub struct Opponent {
    pub name: &'static str,
    /// What it does, in a line.
    pub about: &'static str,
    /// Whether its officers still think for themselves.
    thinks: bool,
    write: fn(&mut Script),
}

const fn scripted(name: &'static str, about: &'static str, write: fn(&mut Script)) -> Opponent {
    Opponent { name, about, thinks: false, write }
}

impl Opponent {
    pub const ALL: &[Opponent] = &[
        Opponent {
            thinks: true,
            ..scripted("hasty", "the AI, with a General who does not look ahead", |it| {
                it.set("search-depth", "0")
            })
        },
        scripted("charge", "everybody goes for the nearest enemy", |_| {}),
        scripted(
            "latecomer",
            "sits in camp until the enemy may have left his, and then attacks in line",
            latecomer,
        ),
        scripted("waves", "attacks in three waves: the left, the middle and the right", waves),
        scripted("counterpunch", "waits in camp until it sees anybody, and then charges", counterpunch),
        scripted("hook", "goes round one end of the enemy's camp, and attacks it from behind", |it| {
            go_round(it, |_| -1.0)
        }),
        scripted("pincers", "goes round both ends, and attacks from both at once", |it| {
            go_round(it, f32::signum)
        }),
        scripted("camp", "each squad digs in where it starts", |it| {
            it.captains(|_, tile, _| vec![order("defend", tile)])
        }),
        scripted("rampart", "digs in shoulder to shoulder, in one line", rampart),
        scripted("hedgehog", "digs in as a ring, which has no ends", |it| ring(it, it.home)),
        scripted("garrison", "marches to the objective, and digs in round it", garrison),
        scripted("outposts", "digs in squad by squad, all over its half of the map", outposts),
        scripted(
            "fugitive",
            "charges, while its General hides at the edge of the map; both play `kill-general`",
            fugitive,
        ),
    ];

    pub fn named(name: &str) -> Option<Opponent> {
        Opponent::ALL.iter().copied().find(|opponent| opponent.name == name)
    }

    /// Has one army of the document's only `scenario` fight in this way.
    pub(super) fn take_over(&self, side: Side, document: &mut Document, scenario: &Scenario) {
        let root = document.root_mut();
        if let Some(element) = root.children_mut().find(|child| child.name() == "scenario") {
            let mut script = Script::new(scenario, side, element);
            if !self.thinks {
                [("search-depth", "0"), ("tactics", "frontal"), ("doctrine", OBEDIENCE)]
                    .iter()
                    .for_each(|(key, value)| script.set(key, value));
            }
            (self.write)(&mut script);
        }
        let doctrine = Element::new("doctrine").with("id", OBEDIENCE).with("patience", 1);
        let doctrine = ["retreat-below", "help-radius", "patrol-interval", "merge-below"]
            .iter()
            .fold(doctrine, |it, key| it.with(key, 0));
        root.nodes_mut().insert(0, Node::from(doctrine));
    }
}

/// Half the width of all its squads side by side.
fn half_line(script: &Script) -> f32 {
    SQUAD_FRONT * script.squads as f32 / 2.0
}

fn in_line(script: &Script, middle: Tile, across: f32) -> Tile {
    script.standable(middle.relative(script.facing(), across * half_line(script), 0.0))
}

fn turns_over(tiles: f32) -> u32 {
    (TURNS_A_TILE * tiles) as u32
}

/// The attack lasts until they meet somebody, and then their General takes over.
fn attack_from(script: &Script, turn: u32, across: f32) -> Element {
    order("attack", in_line(script, script.enemy, across)).with("at-turn", turn).with("until", "contact")
}

fn latecomer(script: &mut Script) {
    let turn = turns_over(1.5 * script.home.distance(script.enemy));
    script.captains(|it, _, across| {
        vec![order("defend", in_line(it, it.home, across)).with("until", turn), attack_from(it, turn, across)]
    });
}

fn waves(script: &mut Script) {
    const BETWEEN_WAVES: u32 = 150;
    script.captains(|it, _, across| {
        vec![attack_from(it, BETWEEN_WAVES * (1.5 * (across + 1.0)) as u32, across)]
    });
}

fn counterpunch(script: &mut Script) {
    script.captains(|_, tile, _| vec![order("defend", tile).with("until", "contact")]);
}

/// `hand` says by which end a squad goes: -1 for the left, and 1 for the right.
fn go_round(script: &mut Script, hand: fn(f32) -> f32) {
    let wide = script.half_width + CLEARANCE;
    let turn = turns_over(script.home.distance(script.enemy) + 1.5 * wide);
    script.captains(|it, _, across| {
        let beside = |ahead: f32| it.standable(it.enemy.relative(it.facing(), hand(across) * wide, ahead));
        let post = beside(CLEARANCE / 2.0 + across * half_line(it));
        let march = order("move", post).with_children([Element::new("point").at(beside(-CLEARANCE))]);
        vec![
            march,
            order("defend", post).with("until", turn),
            order("attack", it.standable(it.enemy)).with("until", "contact"),
        ]
    });
}

fn rampart(script: &mut Script) {
    script.set("defend-formation", "box");
    script.captains(|it, _, across| vec![order("defend", in_line(it, it.home, across))]);
}

fn ring(script: &mut Script, middle: Tile) {
    script.captains(|it, _, across| {
        let outward = it.facing().turned((180.0 * across) as i32);
        let post = it.standable(middle.relative(outward, 0.0, half_line(it) / 2.0));
        vec![order("defend", post).with("facing", Bearing::new(0).turn_to(outward).rem_euclid(360))]
    });
}

fn garrison(script: &mut Script) {
    ring(script, script.scenario.objectives().first().map_or(script.home, |objective| objective.tile));
}

fn outposts(script: &mut Script) {
    script.captains(|it, _, across| {
        // A zigzag, so that they are spread in depth too.
        let ahead = CLEARANCE * libm::sinf(5.0 * across);
        vec![order(
            "defend",
            it.standable(it.home.relative(it.facing(), 1.5 * across * it.half_width, ahead)),
        )]
    });
}

fn fugitive(script: &mut Script) {
    let far = script.home.distance(script.enemy);
    let refuge = script.standable(script.home.relative(script.facing(), far / 2.0, -far));
    let is_free = script.scenario.units().iter().all(|unit| unit.tile != refuge);
    script.for_all(|unit| {
        if unit.name() == "general" && is_free {
            *unit = unit.clone().at(refuge).with("speed", 0);
        }
    });
    script.armies().for_each(|army| army.set("goal", "kill-general"));
}
