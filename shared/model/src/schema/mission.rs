//! The elements and attributes that make a mission.

use super::{
    AttributeSpec as Attribute, ElementSpec, ValueKind,
    elements::{FLAG, NAMED, PLACED, SIDE, TURNS, decimal, element, prose, up_to, whole},
};
use crate::{Side, limits};

const A_SIDE: ValueKind = ValueKind::Word(Side::WORDS);
const A_TRIGGER: ValueKind = ValueKind::Link(&["trigger"]);
const POINTS: f64 = limits::POINTS as f64;
const RADIUS: &[Attribute] =
    &[Attribute::optional("radius", decimal(0.0, 2.0 * SIDE), "How far it reaches.").or("3").of("tiles")];

const PERHAPS_NAMED: &[Attribute] = &[Attribute { required: false, ..NAMED[0] }, NAMED[1]];

/// The attributes of which a `when` has one.
pub const CONDITIONS: [&str; 7] = ["turn", "taken", "enters", "dead", "losses", "contact", "after"];
/// Those of which a `then` has one.
pub const EFFECTS: [&str; 4] = ["say", "points", "set", "win"];

/// What an army states of its part in a mission.
pub const ARMY_IN_A_MISSION: &[Attribute] = &[
    Attribute::optional("name", ValueKind::Text, "What the side is called. Default: its colour."),
    Attribute::optional(
        "break-at",
        decimal(0.0, 1.0),
        "The share of losses at which it gives up, of all its men, arrived or not. Default: never.",
    ),
    Attribute::optional(
        "surrenders",
        FLAG,
        "Whether a man who is shaken and cut off gives up to an enemy close by.",
    )
    .or("false"),
    Attribute::optional(
        "loss-points",
        whole(0.0, POINTS),
        "What the enemy scores for each of its men who is lost.",
    )
    .or("0")
    .of("points"),
    Attribute::optional(
        "civilian-points",
        whole(0.0, POINTS),
        "What it loses for each civilian that its fire or its mines kill.",
    )
    .or("0")
    .of("points"),
    Attribute::optional("general-title", ValueKind::Text, "What it calls a General."),
    Attribute::optional("colonel-title", ValueKind::Text, "What it calls a Colonel."),
    Attribute::optional("captain-title", ValueKind::Text, "What it calls a Captain."),
    Attribute::optional("grunt-title", ValueKind::Text, "What it calls a Grunt."),
];

/// What an officer states of his.
pub const OFFICER_IN_A_MISSION: &[Attribute] = &[
    Attribute::optional(
        "command",
        ValueKind::Text,
        "What the troops under him are called, such as 2 Platoon.",
    ),
    Attribute::optional(
        "arrives",
        ValueKind::Moment(&[]),
        "Until then he and all under him are off the map. Default: at the start.",
    ),
    Attribute::optional("arrival-delay", whole(0.0, TURNS), "How much later than that they come.")
        .or("0")
        .of("turns"),
];

pub(super) const ORDER_SIGNAL: &[Attribute] = &[
    Attribute::optional("after", A_TRIGGER, "It does not begin before this has fired."),
    Attribute::optional("delay", whole(0.0, TURNS), "How long it waits after that.").or("0").of("turns"),
];

pub(super) static BRIEFING: ElementSpec =
    prose("briefing", "What this side is told of its mission. An empty line parts the paragraphs.");

pub(super) static PLACE: ElementSpec = element(
    "place",
    "Ground with a name, by which events are told and which a trigger can watch.",
    &[NAMED, PLACED, RADIUS],
    &[],
);

pub(super) static CIVILIAN: ElementSpec = element(
    "civilian",
    "Somebody who wanders about here, gets in the way, and flees from fire. Soldiers hold fire that would hit him.",
    &[PLACED],
    &[],
);

pub(super) static ANIMAL: ElementSpec =
    element("animal", "It does as a civilian does, but nobody holds his fire for it.", &[PLACED], &[]);

pub(super) static OBJECTIVE: ElementSpec = element(
    "objective",
    "Ground worth holding.",
    &[
        PERHAPS_NAMED,
        PLACED,
        RADIUS,
        &[
            Attribute::optional(
                "points",
                whole(0.0, POINTS),
                "They count for the side that took it last. Default: 1 if an army's goal is `score`, or else 0.",
            ),
            Attribute::optional("side", A_SIDE, "Who can take it. Default: both."),
            Attribute::optional(
                "hold-for",
                whole(0.0, TURNS),
                "How long a side must be alone in it to take it.",
            )
            .or("0")
            .of("turns"),
            Attribute::optional(
                "after",
                ValueKind::Link(&["objective", "trigger"]),
                "It opens when that is taken, or fires. Default: it is open.",
            ),
            Attribute::optional("held-by", A_SIDE, "Whose points it is at the start. Default: nobody's."),
        ],
    ],
    &[],
);

pub(super) static TRIGGER: ElementSpec = element(
    "trigger",
    "An event. It fires once, on the first turn when every `when` holds.",
    &[NAMED],
    &[up_to(limits::CLAUSES, &WHEN), up_to(limits::CLAUSES, &THEN)],
);

static WHEN: ElementSpec = element(
    "when",
    "One condition of a trigger.",
    &[&[
        Attribute::optional("turn", whole(0.0, TURNS), "This turn has come."),
        Attribute::optional(
            "taken",
            ValueKind::Link(&["objective"]),
            "The `side` has taken it, and not lost it since.",
        ),
        Attribute::optional("enters", ValueKind::Link(&["place"]), "The `side` has a man in it."),
        Attribute::optional("dead", ValueKind::Link(&["unit"]), "He is dead or a prisoner."),
        Attribute::optional(
            "losses",
            decimal(0.0, 1.0),
            "The `side` has lost this share of its men, and at least one.",
        ),
        Attribute::optional("contact", A_SIDE, "A man of this side has seen an enemy."),
        Attribute::optional("after", A_TRIGGER, "That has fired, at least `delay` turns ago."),
        Attribute::optional("side", A_SIDE, "For `taken`, `enters` and `losses`. Default: either."),
        Attribute::optional("delay", whole(0.0, TURNS), "For `after`.").or("0").of("turns"),
    ]],
    &[],
);

static THEN: ElementSpec = element(
    "then",
    "One effect of a trigger.",
    &[&[
        Attribute::optional("say", ValueKind::Text, "Words for whoever watches or plays the `side`."),
        Attribute::optional("points", whole(-POINTS, POINTS), "They are added to the score of the `side`."),
        Attribute::optional(
            "set",
            ValueKind::Text,
            "`KEY=VALUE`, as for `--set`. It holds from the next turn on.",
        ),
        Attribute::optional("win", A_SIDE, "The battle ends, and this side has won."),
        Attribute::optional("side", A_SIDE, "For `points`, and for `say`, which without it is said to both."),
    ]],
    &[],
);

const BOUND: ValueKind = decimal(-1e12, 1e12);

pub(super) static EXPECT: ElementSpec = element(
    "expect",
    "What should come of the scenario. `ares-player test` checks it.",
    &[&[
        Attribute::required(
            "measure",
            ValueKind::Text,
            "`turns`, `SIDE.wins`, `SIDE.alive`, `SIDE.losses`, `SIDE.score`, `UNIT.alive` or `TRIGGER.fired`.",
        ),
        Attribute::optional("at-least", BOUND, "The least that its mean may be."),
        Attribute::optional("at-most", BOUND, "The most."),
        Attribute::optional(
            "seeds",
            whole(1.0, 100_000.0),
            "The mean is over so many battles, with the seeds from 0.",
        )
        .or("20"),
    ]],
    &[],
);
