//! Every element of the game file.

use super::{
    AttributeSpec as Attribute, ChildSpec, ElementSpec, ValueKind,
    mission::{
        ANIMAL, ARMY_IN_A_MISSION, BRIEFING, CIVILIAN, EXPECT, OBJECTIVE, OFFICER_IN_A_MISSION, ORDER_SIGNAL,
        PLACE, TRIGGER,
    },
};
use crate::{
    Doctrine, Drive, Goal, KindLook, Knowledge, Light, ObstacleKind, Rank, Role, Rules, Side, Traits,
    WeaponLook, Weather, limits,
};

pub(super) const fn whole(min: f64, max: f64) -> ValueKind {
    ValueKind::Number { min, max, whole: true }
}

pub(super) const fn decimal(min: f64, max: f64) -> ValueKind {
    ValueKind::Number { min, max, whole: false }
}

pub(super) const fn element(
    name: &'static str,
    doc: &'static str,
    attributes: &'static [&'static [Attribute]],
    children: &'static [ChildSpec],
) -> ElementSpec {
    ElementSpec { name, type_name: name, doc, attributes, children, holds_text: false }
}

pub(super) const fn prose(name: &'static str, doc: &'static str) -> ElementSpec {
    ElementSpec { holds_text: true, ..element(name, doc, &[], &[]) }
}

const fn any(element: &'static ElementSpec) -> ChildSpec {
    ChildSpec { element, at_least: 0, at_most: None }
}

pub(super) const fn up_to(most: usize, element: &'static ElementSpec) -> ChildSpec {
    ChildSpec { element, at_least: 0, at_most: Some(most) }
}

const fn one_to(most: usize, element: &'static ElementSpec) -> ChildSpec {
    ChildSpec { element, at_least: 1, at_most: Some(most) }
}

pub(super) const SIDE: f64 = limits::MAP_SIDE as f64;
pub(super) const TURNS: f64 = limits::TURNS as f64;

pub(super) const FLAG: ValueKind = ValueKind::Word(&["false", "true"]);
const BLAST: ValueKind = decimal(0.0, limits::BLAST as f64);

pub(super) const NAMED: &[Attribute] = &[
    Attribute::required(
        "id",
        ValueKind::Id,
        "The word by which the rest of the file refers to it. It is unique among its kind.",
    ),
    Attribute::optional("name", ValueKind::Text, "The name that is shown."),
];
pub(super) const PLACED: &[Attribute] = &[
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
        "What he may choose from. Default: all in the file; with none, straight at the enemy. A General goes only as far round the enemy as they do.",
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

const OF_A_KIND: &[Attribute] = &[Attribute::optional(
    "kind",
    ValueKind::Reference("kind"),
    "What he is and carries. Default: a plain soldier with a `rifle`.",
)];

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
    "A game file. With no scenario it is a library of formations, tactics, doctrines, weapons and kinds.",
    &[&[Attribute::required(
        "version",
        whole(1.0, limits::FORMAT_VERSION as f64),
        "The version of the format.",
    )]],
    &[
        any(&FORMATION),
        any(&TACTIC),
        any(&DOCTRINE),
        up_to(limits::KINDS, &WEAPON),
        up_to(limits::KINDS, &KIND),
        any(&SCENARIO),
    ],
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
    .or("1"),
    Attribute::optional("role", ValueKind::Word(Role::WORDS), "An `assault` closes with the enemy. A `support` party gets the guns, and fires from a distance while the others move.").or("assault")]],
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

static WEAPON: ElementSpec = element(
    "weapon",
    "Something to fire or throw. It replaces a built-in one of the same id.",
    &[
        NAMED,
        &[
            Attribute::optional("range", decimal(0.0, 10000.0), "How far it reaches.").or("16").of("tiles"),
            Attribute::optional("least-range", decimal(0.0, 10000.0), "It is not fired at anything nearer.").or("0").of("tiles"),
            Attribute::optional("accuracy", decimal(0.0, 1.0), "Its chance to hit a man in the open, from close by and from the front. A shell that misses falls the nearer for it.").or("0.5"),
            Attribute::optional("damage", decimal(0.0, 1e6), "What a hit takes from a man with no armor. Default: the rules' `damage`.").of("hit points"),
            Attribute::optional("piercing", decimal(0.0, 1.0), "The share of armor, and of a building's shelter from blast, that counts for nothing against it.").or("0"),
            Attribute::optional("interval", whole(1.0, TURNS), "From a shot to his next with any weapon. Default: the rules' `fire-interval`.").of("turns"),
            Attribute::optional("set-up", whole(0.0, TURNS), "How long he must have stood still. Above 0 it cannot be fired on the move.").or("0").of("turns"),
            Attribute::optional("ammo", whole(0.0, u16::MAX as f64), "What each man starts with. Default: it never runs out.").of("shots"),
            Attribute::optional("suppression", decimal(0.0, 1.0), "How much of the way to wholly suppressed one shot brings its target.").or("0.05"),
            Attribute::optional("spread", BLAST, "How far round its target a shot suppresses others too.").or("0").of("tiles"),
            Attribute::optional("blast", BLAST, "How far from its burst it hurts friend and foe. It suppresses twice as far.").or("0").of("tiles"),
            Attribute::optional("smoke", BLAST, "The radius of the cloud that it makes. With no `damage` it is used only to screen.").or("0").of("tiles"),
            Attribute::optional("light", BLAST, "The radius that it lights up in the dark. With no `damage` it is used only for that.").or("0").of("tiles"),
            Attribute::optional("flight", whole(0.0, 60000.0), "From the shot to the burst.").or("0").of("turns"),
            Attribute::optional("indirect", FLAG, "Whether it needs no line of fire, and is fired only where an officer says.").or("false"),
            Attribute::optional("looks", ValueKind::Word(WeaponLook::WORDS), "How it is drawn and heard. Default: as what it is most like."),
        ],
    ],
    &[],
);
static KIND: ElementSpec = element(
    "kind",
    "A kind of soldier. The unit attributes that it states come before his army's. It replaces a built-in one of the same id.",
    &[
        NAMED,
        &[
            Attribute::optional(
                "weapons",
                ValueKind::References("weapon"),
                "Up to four. Default: one `rifle`.",
            ),
            Attribute::optional(
                "drive",
                ValueKind::Word(Drive::WORDS),
                "How it gets about. Anything but `foot` makes a vehicle, which with its crew is one unit.",
            )
            .or("foot"),
            Attribute::optional(
                "looks",
                ValueKind::Word(KindLook::WORDS),
                "How he is drawn. Default: by his first weapon.",
            ),
        ],
        Traits::ATTRIBUTES,
        DRILL,
    ],
    &[],
);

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
            Attribute::optional(
                "light",
                ValueKind::Word(Light::WORDS),
                "In the dark men see less far, except a muzzle flash or what a flare lights up.",
            )
            .or("day"),
            Attribute::optional(
                "weather",
                ValueKind::Word(Weather::WORDS),
                "It shortens sight, and slows the going.",
            )
            .or("clear"),
        ],
    ],
    &[
        up_to(1, &DESCRIPTION),
        up_to(1, &RULES),
        up_to(1, &TERRAIN),
        up_to(1, &ELEVATION),
        any(&OBSTACLE),
        up_to(limits::BYSTANDERS, &CIVILIAN),
        up_to(limits::BYSTANDERS, &ANIMAL),
        up_to(limits::TRIGGERS, &PLACE),
        any(&OBJECTIVE),
        up_to(limits::TRIGGERS, &TRIGGER),
        up_to(2, &ARMY),
        up_to(limits::TRIGGERS, &EXPECT),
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
    &[
        &[Attribute::required("kind", ValueKind::Word(ObstacleKind::WORDS), "What it is.")],
        PLACED,
        &[
            FACING,
            Attribute::optional(
                "garrison",
                FLAG,
                "Whether men can enter a building and fire from it. A pillbox needs none.",
            )
            .or("false"),
        ],
    ],
    &[],
);
static ARMY: ElementSpec = element(
    "army",
    "One side, under one top officer. The unit attributes that it states are defaults for its units.",
    &[ARMY_ATTRIBUTES, ARMY_IN_A_MISSION, OF_A_KIND, Traits::ATTRIBUTES, DRILL],
    &[
        up_to(1, &BRIEFING),
        any(&INTEL),
        up_to(limits::MINEFIELDS, &MINES),
        up_to(1, &GENERAL),
        up_to(1, &COLONEL),
        up_to(1, &CAPTAIN),
    ],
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

static MINES: ElementSpec = element(
    "mines",
    "A minefield. Only its own army knows of it, and its own men never tread on a mine.",
    &[
        PLACED,
        &[
            Attribute::optional("radius", decimal(0.0, 128.0), "How far it reaches.").or("5").of("tiles"),
            Attribute::optional("density", decimal(0.0, 1.0), "The share of its tiles that have a mine.")
                .or("0.3"),
            Attribute::optional("weapon", ValueKind::Reference("weapon"), "What each mine does.").or("mine"),
        ],
    ],
    &[],
);

const OWN_GOAL: &[Attribute] = &[Attribute::optional(
    "goal",
    ValueKind::Word(Goal::WORDS),
    "What he pursues by himself, whatever his General does. It does not decide who wins.",
)];
const UNIT: &[&[Attribute]] = &[NAMED, PLACED, OF_A_KIND, Traits::ATTRIBUTES, DRILL];
const OFFICER: &[&[Attribute]] = &[NAMED, PLACED, OFFICER_IN_A_MISSION, OF_A_KIND, Traits::ATTRIBUTES, DRILL];

static GENERAL: ElementSpec = element("general", "Commands an army.", OFFICER, &[any(&ORDER), any(&COLONEL)]);
static COLONEL: ElementSpec = element(
    "colonel",
    "Commands a brigade.",
    &[NAMED, PLACED, OFFICER_IN_A_MISSION, OF_A_KIND, OWN_GOAL, Traits::ATTRIBUTES, DRILL],
    &[any(&ORDER), any(&CAPTAIN)],
);
static CAPTAIN: ElementSpec = element("captain", "Commands a squad.", OFFICER, &[any(&ORDER), any(&GRUNT)]);
static GRUNT: ElementSpec = element("grunt", "A private soldier.", UNIT, &[]);

const ORDERED_PLACE: &[Attribute] = &[
    Attribute { required: false, doc: "From the west edge. Only `hold` needs none.", ..PLACED[0] },
    Attribute { required: false, doc: "From the north edge. Only `hold` needs none.", ..PLACED[1] },
    Attribute { default: None, doc: "Where the enemy is expected from. Default: as he judges.", ..FACING },
];
static ORDER: ElementSpec = element(
    "order",
    "An officer carries these out in sequence, ahead of his commander's.",
    &[
        &[Attribute::required(
            "kind",
            ValueKind::Word(&[
                "move", "attack", "defend", "patrol", "hold", "support", "bombard", "smoke", "demolish",
            ]),
            "`move` seeks no fight; `defend`, `patrol`, `hold` and `support` end only by `until`.",
        )],
        ORDERED_PLACE,
        &[
            Attribute::optional(
                "fire-within",
                decimal(0.0, 10000.0),
                "A man holds his fire at anything further off, unless he is shot at.",
            )
            .of("tiles"),
            Attribute::optional("at-turn", whole(0.0, TURNS), "It does not begin before this turn.").or("0"),
            Attribute::optional(
                "until",
                ValueKind::Moment(&["contact"]),
                "It ends at this turn, on this trigger, or on `contact`: when he learns of an enemy nearby.",
            ),
        ],
        ORDER_SIGNAL,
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
