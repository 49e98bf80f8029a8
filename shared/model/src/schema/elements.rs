//! Every element of the game file.

use super::{AttributeSpec as Attribute, ChildSpec, ElementSpec, ValueKind};
use crate::{Doctrine, Goal, Knowledge, ObstacleKind, Rank, Rules, Side, Traits, limits};

const fn whole(min: f64, max: f64) -> ValueKind {
    ValueKind::Number { min, max, whole: true }
}

const fn decimal(min: f64, max: f64) -> ValueKind {
    ValueKind::Number { min, max, whole: false }
}

const fn element(
    name: &'static str,
    doc: &'static str,
    attributes: &'static [&'static [Attribute]],
    children: &'static [ChildSpec],
) -> ElementSpec {
    ElementSpec { name, type_name: name, doc, attributes, children, holds_text: false }
}

const fn prose(name: &'static str, doc: &'static str) -> ElementSpec {
    ElementSpec { holds_text: true, ..element(name, doc, &[], &[]) }
}

const fn any(element: &'static ElementSpec) -> ChildSpec {
    ChildSpec { element, at_least: 0, at_most: None }
}

const fn up_to(most: usize, element: &'static ElementSpec) -> ChildSpec {
    ChildSpec { element, at_least: 0, at_most: Some(most) }
}

const fn one_to(most: usize, element: &'static ElementSpec) -> ChildSpec {
    ChildSpec { element, at_least: 1, at_most: Some(most) }
}

const SIDE: f64 = limits::MAP_SIDE as f64;
const TURNS: f64 = limits::TURNS as f64;

const NAMED: &[Attribute] = &[
    Attribute::required("id", ValueKind::Id, "What references use. It is unique among its kind."),
    Attribute::optional("name", ValueKind::Text, "What people read."),
];
const PLACED: &[Attribute] = &[
    Attribute::required("x", whole(0.0, SIDE - 1.0), "From the west edge.").of("tiles"),
    Attribute::required("y", whole(0.0, SIDE - 1.0), "From the north edge.").of("tiles"),
];
const FACING: Attribute =
    Attribute::optional("facing", decimal(-360.0, 360.0), "A compass bearing: 0 north, 90 east.")
        .or("0")
        .of("degrees");

const DRILL: &[Attribute] = &[
    FACING,
    Attribute::optional(
        "doctrine",
        ValueKind::Reference("doctrine"),
        "How he thinks as an officer. Default: the built-in one.",
    ),
    Attribute::optional(
        "tactics",
        ValueKind::References("tactic"),
        "What he may choose from. Default: all in the file; with none, straight at the enemy.",
    ),
    Attribute::optional(
        "move-formation",
        ValueKind::Reference("formation"),
        "How his men march. Default: a loose cluster.",
    ),
    Attribute::optional(
        "defend-formation",
        ValueKind::Reference("formation"),
        "How his men stand. Default: a loose cluster.",
    ),
];

/// What a unit may state for himself, or his army for all its units.
pub const UNIT_ATTRIBUTES: [&[Attribute]; 2] = [Traits::ATTRIBUTES, DRILL];

/// What an army states beside its units' defaults.
pub const ARMY_ATTRIBUTES: &[Attribute] = &[
    Attribute::required("side", ValueKind::Word(Side::WORDS), "Which army this is."),
    Attribute::optional("lag", decimal(0.0, TURNS), "What a message needs over one link of the chain.")
        .or("3")
        .of("turns"),
    Attribute::optional(
        "lag-per-tile",
        decimal(0.0, TURNS),
        "More for each tile between the two. The sum is rounded up, and is at least 1.",
    )
    .or("0")
    .of("turns"),
    Attribute::optional(
        "knowledge",
        ValueKind::Word(Knowledge::WORDS),
        "How news spreads: by messages, to all at once, or not at all because the army sees everything.",
    )
    .or("chain"),
    Attribute::optional("goal", ValueKind::Word(Goal::WORDS), "What the army must do to win.").or("destroy"),
];

/// The `ares` element, from which all others are reached.
pub static ROOT: ElementSpec = element(
    "ares",
    "A game file. With no scenario it is a library of formations, tactics and doctrines.",
    &[&[Attribute::required(
        "version",
        whole(1.0, limits::FORMAT_VERSION as f64),
        "The version of the format.",
    )]],
    &[any(&FORMATION), any(&TACTIC), any(&DOCTRINE), any(&SCENARIO)],
);

static FORMATION: ElementSpec = element(
    "formation",
    "Where the men of a squad stand. A larger squad continues the pattern behind it.",
    &[NAMED],
    &[one_to(4096, &SLOT)],
);
static SLOT: ElementSpec = element(
    "slot",
    "One man's place. The first is the leader's.",
    &[&[
        Attribute::required("x", whole(-256.0, 256.0), "To the right.").of("tiles"),
        Attribute::required("y", whole(-256.0, 256.0), "Ahead.").of("tiles"),
    ]],
    &[],
);

static TACTIC: ElementSpec =
    element("tactic", "A way to attack, with a route for each party.", &[NAMED], &[one_to(32, &ROUTE)]);
static ROUTE: ElementSpec = element(
    "route",
    "One party's way to the enemy.",
    &[&[Attribute::optional(
        "share",
        decimal(0.001, 1e6),
        "The party's weight when the men are shared out.",
    )
    .or("1")]],
    &[one_to(64, &TACTIC_POINT)],
);
static TACTIC_POINT: ElementSpec = ElementSpec {
    type_name: "route-point",
    ..element(
        "point",
        "A point to pass, in a frame with the squad at (0, 0) and the enemy at (0, 1).",
        &[&[
            Attribute::required("x", decimal(-100.0, 100.0), "To the right."),
            Attribute::required("y", decimal(-100.0, 100.0), "Ahead."),
        ]],
        &[],
    )
};

static DOCTRINE: ElementSpec =
    element("doctrine", "How officers think.", &[NAMED, Doctrine::ATTRIBUTES], &[]);

static SCENARIO: ElementSpec = element(
    "scenario",
    "A map with armies on it.",
    &[
        NAMED,
        &[
            Attribute::required("width", whole(1.0, SIDE), "From west to east.").of("tiles"),
            Attribute::required("height", whole(1.0, SIDE), "From north to south.").of("tiles"),
            Attribute::optional("turn-limit", whole(0.0, TURNS), "When the battle ends at the latest.")
                .or("6000")
                .of("turns"),
        ],
    ],
    &[
        up_to(1, &DESCRIPTION),
        up_to(1, &RULES),
        up_to(1, &TERRAIN),
        up_to(1, &ELEVATION),
        any(&OBSTACLE),
        any(&OBJECTIVE),
        up_to(2, &ARMY),
    ],
);
static DESCRIPTION: ElementSpec = prose("description", "What the scenario is about.");
static RULES: ElementSpec = element("rules", "The battle's constants.", &[Rules::ATTRIBUTES], &[]);
static TERRAIN: ElementSpec =
    element("terrain", "A character for each tile. Default: all open ground.", &[], &[any(&TERRAIN_ROW)]);
static TERRAIN_ROW: ElementSpec = ElementSpec {
    type_name: "terrain-row",
    ..prose("row", "`.` open, `=` road, `+` bridge, `:` rough, `*` forest, `~` water, `#` rock.")
};
static ELEVATION: ElementSpec =
    element("elevation", "A height for each tile. Default: flat.", &[], &[any(&ELEVATION_ROW)]);
static ELEVATION_ROW: ElementSpec =
    ElementSpec { type_name: "elevation-row", ..prose("row", "Metres, separated by spaces.") };
static OBSTACLE: ElementSpec = element(
    "obstacle",
    "A thing on the ground, placed by the north-west tile of its footprint. Footprints turn in quarter turns.",
    &[&[Attribute::required("kind", ValueKind::Word(ObstacleKind::WORDS), "What it is.")], PLACED, &[FACING]],
    &[],
);
static OBJECTIVE: ElementSpec = element(
    "objective",
    "Ground worth holding.",
    &[
        PLACED,
        &[Attribute::optional("radius", decimal(0.0, 2.0 * SIDE), "How far it reaches.").or("3").of("tiles")],
    ],
    &[],
);

static ARMY: ElementSpec = element(
    "army",
    "One side, under one top officer. The unit attributes that it states are defaults for its units.",
    &[ARMY_ATTRIBUTES, Traits::ATTRIBUTES, DRILL],
    &[any(&INTEL), up_to(1, &GENERAL), up_to(1, &COLONEL), up_to(1, &CAPTAIN)],
);
static INTEL: ElementSpec = element(
    "intel",
    "What the top officer was told before the battle, true or not.",
    &[
        PLACED,
        &[Attribute::optional("strength", whole(0.0, limits::UNITS as f64), "Enemies said to be there.")
            .or("10")
            .of("men")],
    ],
    &[],
);

const UNIT: &[&[Attribute]] = &[NAMED, PLACED, Traits::ATTRIBUTES, DRILL];
static GENERAL: ElementSpec = element("general", "Commands an army.", UNIT, &[any(&ORDER), any(&COLONEL)]);
static COLONEL: ElementSpec = element("colonel", "Commands a brigade.", UNIT, &[any(&ORDER), any(&CAPTAIN)]);
static CAPTAIN: ElementSpec = element("captain", "Commands a squad.", UNIT, &[any(&ORDER), any(&GRUNT)]);
static GRUNT: ElementSpec = element("grunt", "A private soldier.", UNIT, &[]);

static ORDER: ElementSpec = element(
    "order",
    "An officer carries these out in sequence, ahead of his commander's.",
    &[
        &[Attribute::required(
            "kind",
            ValueKind::Word(&["move", "attack", "defend", "patrol"]),
            "`move` seeks no fight; `defend` and `patrol` end only by `until`.",
        )],
        PLACED,
        &[
            Attribute::optional("at-turn", whole(0.0, TURNS), "It does not begin before this turn.").or("0"),
            Attribute::optional(
                "until",
                ValueKind::TurnOrContact,
                "It ends at this turn, or when he learns of an enemy nearby.",
            ),
        ],
    ],
    &[up_to(1024, &ORDER_POINT)],
);
static ORDER_POINT: ElementSpec = ElementSpec {
    type_name: "order-point",
    ..element("point", "A tile to pass on the way.", &[PLACED], &[])
};

/// The element of a unit of this rank.
pub fn unit_element(rank: Rank) -> &'static ElementSpec {
    [&GRUNT, &CAPTAIN, &COLONEL, &GENERAL][rank as usize]
}
