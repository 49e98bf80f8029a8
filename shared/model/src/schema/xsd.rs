//! Writes the grammar as an XML Schema.

use super::{AttributeSpec, ElementSpec, ROOT, UNIT_ATTRIBUTES, ValueKind};
use crate::{Document, Element, Terrain, limits};

/// Any ASCII character that an id may hold, and all others: validators disagree about what a letter is.
const ID_PATTERN: &str = r"([A-Za-z0-9_\-]|\P{IsBasicLatin})+";

fn xs(name: &str) -> Element {
    Element::new(&format!("xs:{name}"))
}

fn documented(element: Element, doc: &str) -> Element {
    element.with_children([xs("annotation").with_children([xs("documentation").with_text(doc)])])
}

fn restriction(base: &str, facets: impl IntoIterator<Item = (&'static str, String)>) -> Element {
    let facets = facets.into_iter().map(|(facet, value)| xs(facet).with("value", value));
    xs("simpleType").with_children([xs("restriction").with("base", base).with_children(facets)])
}

fn list_of(item: Element) -> Element {
    xs("simpleType").with_children([xs("list").with_children([item])])
}

fn value_type(kind: ValueKind) -> Element {
    match kind {
        ValueKind::Text => restriction("xs:string", []),
        ValueKind::Id | ValueKind::Reference(_) | ValueKind::Link(_) => {
            restriction("xs:token", [("pattern", ID_PATTERN.into())])
        }
        ValueKind::References(_) => list_of(value_type(ValueKind::Id)),
        ValueKind::Word(words) => {
            restriction("xs:token", words.iter().map(|&word| ("enumeration", word.into())))
        }
        ValueKind::Number { min, max, whole } => {
            // The pattern keeps out NaN, which some validators take to be within any range.
            let range = [("minInclusive", min.to_string()), ("maxInclusive", max.to_string())];
            let digits = [if whole { ("fractionDigits", "0".into()) } else { ("pattern", "[^N]+".into()) }];
            restriction(if whole { "xs:decimal" } else { "xs:double" }, range.into_iter().chain(digits))
        }
        ValueKind::TurnOrContact | ValueKind::Moment(_) => {
            let turn = ValueKind::Number { min: 0.0, max: limits::TURNS.into(), whole: true };
            let members = [value_type(turn), value_type(ValueKind::Id)];
            xs("simpleType").with_children([xs("union").with_children(members)])
        }
    }
}

fn attribute(spec: &AttributeSpec) -> Element {
    let mut attribute = documented(xs("attribute").with("name", spec.name), spec.doc);
    if spec.required {
        attribute.set("use", "required");
    }
    attribute.with_children([value_type(spec.kind)])
}

/// Names an attribute group that several elements share, so that it is written once.
fn shared_group(attributes: &[AttributeSpec]) -> Option<String> {
    let family = ROOT.family();
    let uses = family.iter().flat_map(|spec| spec.attributes).filter(|&&group| group == attributes);
    (uses.count() > 1).then(|| format!("{}-to-{}", attributes[0].name, attributes[attributes.len() - 1].name))
}

fn member(child: &ElementSpec) -> Element {
    xs("element").with("name", child.name).with("type", child.type_name).with_children(constraints(child))
}

fn unbounded(particle: Element) -> Element {
    particle.with("minOccurs", 0).with("maxOccurs", "unbounded")
}

fn content(spec: &ElementSpec) -> Option<Element> {
    Some(match spec.children {
        // An empty sequence would forbid even a line break between the two tags.
        [] => return None,
        [only] => {
            let most = only.at_most.map_or("unbounded".into(), |most| most.to_string());
            let repeated = member(only.element).with("minOccurs", only.at_least).with("maxOccurs", most);
            xs("sequence").with_children([repeated])
        }
        // One top officer, anywhere among the rest.
        all if spec.name == "army" => {
            let (officers, others): (Vec<_>, Vec<_>) =
                all.iter().partition(|child| crate::Rank::from_word(child.element.name).is_some());
            let others =
                unbounded(xs("choice")).with_children(others.iter().map(|child| member(child.element)));
            let officer = xs("choice").with_children(officers.iter().map(|child| member(child.element)));
            xs("sequence").with_children([others.clone(), officer, others])
        }
        _ if spec.name == "scenario" => group(spec, &singles(spec)),
        several => unbounded(xs("choice")).with_children(several.iter().map(|child| member(child.element))),
    })
}

/// The children that may stand in an element once at most.
fn singles(spec: &ElementSpec) -> Vec<&'static ElementSpec> {
    spec.children.iter().filter(|child| child.at_most == Some(1)).map(|child| child.element).collect()
}

fn group_name(spec: &ElementSpec, unused: &[&ElementSpec]) -> String {
    unused.iter().fold(format!("{}-parts", spec.name), |name, single| format!("{name}.{}", single.name))
}

fn group(spec: &ElementSpec, unused: &[&ElementSpec]) -> Element {
    xs("group").with("ref", group_name(spec, unused))
}

/// XML Schema 1.0 cannot say "in any order, and these once at most" directly. So there is a group for each set of
/// single children that are still unused: any of the others, then perhaps a single one and the group without it.
fn groups(spec: &ElementSpec) -> Vec<Element> {
    let singles = singles(spec);
    let definition = |set: u32| {
        let unused = |set: u32| -> Vec<&ElementSpec> {
            (0..).zip(&singles).filter(|(bit, _)| set >> bit & 1 == 1).map(|(_, &single)| single).collect()
        };
        let next = (0..).zip(&singles).filter(|(bit, _)| set >> bit & 1 == 1).map(|(bit, single)| {
            xs("sequence").with_children([member(single), group(spec, &unused(set ^ 1 << bit))])
        });
        let others = spec.children.iter().filter(|child| child.at_most != Some(1));
        let parts = match set {
            0 => vec![unbounded(xs("choice")).with_children(others.map(|child| member(child.element)))],
            _ => vec![group(spec, &[]), xs("choice").with("minOccurs", 0).with_children(next)],
        };
        xs("group")
            .with("name", group_name(spec, &unused(set)))
            .with_children([xs("sequence").with_children(parts)])
    };
    (0..1 << singles.len()).map(definition).collect()
}

fn element_type(spec: &ElementSpec) -> Element {
    if spec.holds_text {
        let symbols: String = Terrain::ALL.iter().map(|terrain| terrain.symbol()).collect();
        let metres = f64::from(limits::ELEVATION);
        let text = match spec.type_name {
            "terrain-row" => restriction("xs:token", [("pattern", format!("[{symbols}]+"))]),
            "elevation-row" => {
                list_of(value_type(ValueKind::Number { min: -metres, max: metres, whole: false }))
            }
            _ => value_type(ValueKind::Text),
        };
        return text.with("name", spec.type_name);
    }
    let attributes = spec.attributes.iter().flat_map(|group| match shared_group(group) {
        Some(name) => vec![xs("attributeGroup").with("ref", name)],
        None => group.iter().map(attribute).collect(),
    });
    let body = match content(spec) {
        Some(content) => [content].into_iter().chain(attributes).collect(),
        None => vec![
            xs("simpleContent")
                .with_children([xs("extension").with("base", "blank").with_children(attributes)]),
        ],
    };
    documented(xs("complexType").with("name", spec.type_name), spec.doc).with_children(body)
}

fn constraint(kind: &str, name: &str, selector: &str, fields: &[&str]) -> Element {
    let fields = fields.iter().map(|field| xs("field").with("xpath", format_args!("@{field}")));
    xs(kind).with("name", name).with_children([xs("selector").with("xpath", selector)]).with_children(fields)
}

/// What must be unique within an element, and what must refer to something in it.
fn constraints(spec: &ElementSpec) -> Vec<Element> {
    const UNITS: &str = ".//general|.//colonel|.//captain|.//grunt";
    let unique = |name: &str, selector, fields| constraint("unique", name, selector, fields);
    let reference = |attribute: &AttributeSpec| {
        let ValueKind::Reference(kind) = attribute.kind else { return None };
        let (name, holders) = (format!("{}-exists", attribute.name), format!(".//kind|.//army|{UNITS}"));
        Some(
            constraint("keyref", &name, &holders, &[attribute.name]).with("refer", format_args!("{kind}-id")),
        )
    };
    match spec.name {
        "ares" => (spec.children.iter().map(|child| child.element.name))
            .map(|kind| unique(&format!("{kind}-id"), kind, &["id"]))
            .chain(UNIT_ATTRIBUTES.into_iter().flatten().filter_map(reference))
            .collect(),
        "formation" => vec![unique("slot-tile", "slot", &["x", "y"])],
        "scenario" => vec![
            unique("unit-id", UNITS, &["id"]),
            unique("unit-tile", UNITS, &["x", "y"]),
            unique("army-side", "army", &["side"]),
            unique("place-id", "place", &["id"]),
            unique("objective-id", "objective", &["id"]),
            unique("trigger-id", "trigger", &["id"]),
        ],
        _ => Vec::new(),
    }
}

/// The text of `schemas/game.xsd`.
pub fn xsd() -> String {
    let mut schema = xs("schema").with("xmlns:xs", "http://www.w3.org/2001/XMLSchema");
    schema =
        documented(schema, "The ARES game file. `ares-player check` also tests what a schema cannot say.");
    schema.push(member(&ROOT));
    schema.push(restriction("xs:token", [("length", "0".into())]).with("name", "blank"));
    let family = ROOT.family();
    schema = schema.with_children(family.iter().map(|spec| element_type(spec)));
    schema = schema.with_children(ROOT.child("scenario").into_iter().flat_map(groups));
    let mut written = Vec::new();
    for group in family.iter().flat_map(|spec| spec.attributes) {
        if let Some(name) = shared_group(group).filter(|name| !written.contains(name)) {
            schema.push(xs("attributeGroup").with("name", &name).with_children(group.iter().map(attribute)));
            written.push(name);
        }
    }
    Document::from_root(schema).to_xml()
}
