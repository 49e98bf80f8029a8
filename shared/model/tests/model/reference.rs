//! Keeps the schema and the manual's tables true to the model. With `ARES_UPDATE=1` it rewrites them.

use std::{fs, path::Path};

use ares_model::{
    Element, ObstacleKind, Rank, Rules, limits,
    schema::{self, AttributeSpec, ElementSpec, ValueKind},
    stock_arms,
};

const BEGIN: &str = "<!-- generated: ";
const END: &str = "<!-- end -->";

fn table<const N: usize>(head: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows: String = rows.into_iter().map(|cells| format!("| {} |\n", cells.join(" | "))).collect();
    format!("| {} |\n{}|\n{rows}", head.join(" | "), "|---".repeat(N))
}

fn grouped(number: f64) -> String {
    let mut digits = number.to_string();
    if number.abs() >= 1000.0 && number.fract() == 0.0 {
        for at in (1 + usize::from(number < 0.0)..digits.len()).rev().skip(2).step_by(3) {
            digits.insert(at, ',');
        }
    }
    digits
}

fn attributes<'a>(specs: impl IntoIterator<Item = &'a AttributeSpec>) -> String {
    let row = |spec: &AttributeSpec| {
        let values = match spec.kind {
            ValueKind::Number { min, max, whole } if min < max => {
                format!("{} to {}{}", grouped(min), grouped(max), if whole { ", whole" } else { "" })
            }
            ValueKind::Word(words) if words.len() == ObstacleKind::ALL.len() => {
                "see [Obstacles](ground.md#obstacles)".to_owned()
            }
            ValueKind::Word(words) => format!("`{}`", words.join("`, `")),
            kind => kind.describe(),
        };
        let default = if spec.required { "required" } else { spec.default.unwrap_or_default() };
        [format!("`{}`", spec.name), values, default.into(), spec.unit.into(), spec.doc.into()]
    };
    table(["Attribute", "Values", "Default", "Unit", "Meaning"], specs.into_iter().map(row))
}

fn element(spec: &'static ElementSpec) -> String {
    let is_unit = Rank::from_word(spec.name).is_some();
    let homes = schema::ROOT.family().into_iter().flat_map(|home| {
        let places = home.children.iter().filter(|child| child.element.type_name == spec.type_name);
        places.map(|child| match (child.at_least, child.at_most) {
            (_, None) => format!("`{}`", home.name),
            (0, Some(most)) => format!("`{}` (at most {})", home.name, grouped(most as f64)),
            (least, Some(most)) => format!("`{}` ({least} to {})", home.name, grouped(most as f64)),
        })
    });
    let homes = homes.collect::<Vec<_>>().join(" or ");
    let place = if homes.is_empty() { "The root.".to_owned() } else { format!("Inside {homes}.") };
    let own = match spec.name {
        "army" => attributes(schema::ARMY_ATTRIBUTES.iter().chain(schema::ARMY_IN_A_MISSION)),
        "rules" => Rules::by_subject()
            .map(|(subject, rules)| format!("#### {subject}\n\n{}\n", attributes(rules)))
            .collect(),
        "general" => {
            attributes(schema::OFFICER_IN_A_MISSION)
                + "\nA `colonel` and a `captain` take these too, and all take the [unit attributes](#unit-attributes).\n"
        }
        "kind" => {
            let own = spec.attributes().filter(|it| matches!(it.name, "id" | "name" | "weapons" | "looks"));
            attributes(own) + "\nIt also takes the [unit attributes](#unit-attributes) from `health` on.\n"
        }
        "colonel" => {
            attributes(spec.attributes().filter(|it| it.name == "goal"))
                + "\nIt also takes the [unit attributes](#unit-attributes).\n"
        }
        _ if is_unit => "It takes the [unit attributes](#unit-attributes).\n".to_owned(),
        _ if spec.attributes().next().is_none() => String::new(),
        _ => attributes(spec.attributes()),
    };
    let title = match spec.type_name.split_once('-') {
        Some((home, name)) => format!("`{name}` in `{home}`"),
        None => format!("`{}`", spec.name),
    };
    format!("### {title}\n\n{} {place}\n\n{own}", spec.doc).trim_end().to_owned() + "\n"
}

fn obstacle(kind: &ObstacleKind) -> [String; 6] {
    let traits = kind.traits();
    let yes = |stops| if stops { "yes" } else { "no" }.to_owned();
    let size = format!("{}×{}", traits.width, traits.depth);
    let (height, cover) = (traits.height.to_string(), traits.cover.to_string());
    [format!("`{kind}`"), size, height, yes(traits.stops_movement), yes(traits.stops_sight), cover]
}

/// What a built-in weapon or kind states, beside its id, its name, its looks and the `columns`.
fn the_rest(item: &Element, columns: &[&str]) -> String {
    let is_shown = |name: &str| ["id", "name", "looks"].iter().chain(columns).any(|&shown| shown == name);
    let rest = item.attributes().filter(|(name, _)| !is_shown(name));
    rest.map(|(name, value)| format!("`{name}` {value}")).collect::<Vec<_>>().join(", ")
}

fn built_in_arms() -> String {
    const COLUMNS: [&str; 6] = ["range", "accuracy", "damage", "interval", "suppression", "ammo"];
    let named = |name| stock_arms().filter(move |item| item.name() == name);
    let id = |item: &Element| format!("`{}`", item.id().unwrap());
    let weapon = |weapon: &Element| {
        let [range, accuracy, damage, interval, suppression, ammo] = COLUMNS.map(|column| {
            let default = schema::ROOT.child("weapon").unwrap().attribute(column).unwrap().default;
            weapon
                .get(column)
                .or(default)
                .unwrap_or(if column == "ammo" { "endless" } else { "rules" })
                .into()
        });
        [id(weapon), range, accuracy, damage, interval, suppression, ammo, the_rest(weapon, &COLUMNS)]
    };
    let kind = |kind: &Element| {
        let weapons = kind.get("weapons").unwrap_or("rifle").replace(' ', "`, `");
        [id(kind), format!("`{weapons}`"), the_rest(kind, &["weapons"])]
    };
    let head = ["Weapon", "Range", "Accuracy", "Damage", "Interval", "Suppression", "Ammo", "Also"];
    table(["Kind", "Weapons", "Also"], named("kind").map(kind))
        + "\n"
        + &table(head, named("weapon").map(weapon))
}

fn generated(name: &str) -> String {
    match name {
        "elements" => schema::ROOT.family().into_iter().map(element).collect::<Vec<_>>().join("\n"),
        "unit attributes" => attributes(schema::unit_element(Rank::Grunt).attributes()),
        "obstacles" => table(
            ["Kind", "Tiles", "Height (m)", "Stops movement", "Stops sight and fire", "Cover"],
            ObstacleKind::ALL.iter().map(obstacle),
        ),
        "built-in arms" => built_in_arms(),
        "limits" => {
            let limits = [
                ("Megabytes in a file", (limits::FILE_BYTES >> 20) as f64),
                ("Tiles along a side of a map", limits::MAP_SIDE.into()),
                ("Tiles in all the maps of a file", limits::TILES as f64),
                ("Units in a file", limits::UNITS as f64),
                ("Kinds in a file, and weapons likewise", limits::KINDS as f64),
                ("Weapons of a kind", limits::WEAPONS as f64),
                ("Minefields of an army", limits::MINEFIELDS as f64),
                ("Tiles that a weapon's blast or smoke reaches", limits::BLAST.into()),
                (
                    "Triggers in a scenario, and places, expectations and named objectives likewise",
                    limits::TRIGGERS as f64,
                ),
                ("Conditions of a trigger, and effects likewise", limits::CLAUSES as f64),
                ("Points for an objective or an effect", limits::POINTS as f64),
                ("Civilians in a scenario, and animals likewise", limits::BYSTANDERS as f64),
                ("Elements and comments in a file", limits::NODES as f64),
                ("Attributes on an element", limits::ATTRIBUTES as f64),
                ("Levels of nesting", limits::NESTING as f64),
                ("Metres above or below zero", limits::ELEVATION.into()),
                ("Turns in a battle or a delay", limits::TURNS.into()),
                ("`search-depth`", limits::SEARCH_DEPTH.into()),
            ];
            table(["What", "At most"], limits.map(|(what, most)| [what.to_owned(), grouped(most)]))
        }
        _ => panic!("nothing generates `{name}`"),
    }
}

/// A page with what stands between each pair of markers written afresh.
fn refreshed(page: &str) -> String {
    let mut parts = page.split(BEGIN);
    let introduction = parts.next().unwrap().to_owned();
    parts.fold(introduction, |page, part| {
        let (name, after) = (part.split_once(" -->").unwrap().0, part.split_once(END).unwrap().1);
        format!("{page}{BEGIN}{name} -->\n\n{}\n{END}{after}", generated(name))
    })
}

#[test]
fn the_schema_and_the_manuals_tables_are_up_to_date() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for file in ["schemas/game.xsd", "docs/game-file.md", "docs/ground.md"] {
        let old = fs::read_to_string(root.join(file)).unwrap().replace("\r\n", "\n");
        let new = if file.ends_with(".xsd") { schema::xsd() } else { refreshed(&old) };
        if old != new {
            let may_update = std::env::var_os("ARES_UPDATE").is_some_and(|value| value == "1");
            assert!(may_update, "{file} is stale: run this test with ARES_UPDATE=1");
            fs::write(root.join(file), new).unwrap();
        }
    }
}
