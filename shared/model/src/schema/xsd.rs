//! Writes the grammar as an XML Schema.

use super::{AttributeSpec, ElementSpec, ROOT, ValueKind};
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
        ValueKind::Id | ValueKind::Reference(_) => restriction("xs:token", [("pattern", ID_PATTERN.into())]),
        ValueKind::References(_) => list_of(value_type(ValueKind::Id)),
        ValueKind::Word(words) => {
            restriction("xs:token", words.iter().map(|&word| ("enumeration", word.into())))
        }
        ValueKind::Number { min, max, whole } => {
            let range = [("minInclusive", min.to_string()), ("maxInclusive", max.to_string())];
            let digits = whole.then(|| ("fractionDigits", "0".into()));
            restriction(if whole { "xs:decimal" } else { "xs:double" }, range.into_iter().chain(digits))
        }
        ValueKind::TurnOrContact => {
            let turn = ValueKind::Number { min: 0.0, max: limits::TURNS.into(), whole: true };
            let members = [value_type(turn), value_type(ValueKind::Word(&["contact"]))];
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
    let names = |group: &[AttributeSpec]| group.iter().map(|spec| (spec.name, spec.doc)).collect::<Vec<_>>();
    let family = ROOT.family();
    let uses =
        family.iter().flat_map(|spec| spec.attributes).filter(|group| names(group) == names(attributes));
    (uses.count() > 1).then(|| format!("{}-to-{}", attributes[0].name, attributes[attributes.len() - 1].name))
}

fn content(spec: &ElementSpec) -> Option<Element> {
    let member = |child: &ElementSpec| {
        let element = xs("element").with("name", child.name).with("type", child.type_name);
        element.with_children((child.name == "scenario").then(scenario_constraints).into_iter().flatten())
    };
    let unbounded = |group: Element| group.with("minOccurs", 0).with("maxOccurs", "unbounded");
    match spec.children {
        // An empty sequence would forbid even a line break between the two tags.
        [] => None,
        [only] => {
            let most = only.at_most.map_or("unbounded".into(), |most| most.to_string());
            let repeated = member(only.element).with("minOccurs", only.at_least).with("maxOccurs", most);
            Some(xs("sequence").with_children([repeated]))
        }
        [intel, officers @ ..] if spec.name == "army" => Some(xs("sequence").with_children([
            unbounded(member(intel.element)),
            xs("choice").with_children(officers.iter().map(|officer| member(officer.element))),
            unbounded(member(intel.element)),
        ])),
        several => {
            Some(unbounded(xs("choice")).with_children(several.iter().map(|child| member(child.element))))
        }
    }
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

fn constraint(kind: &str, name: &str, selector: &str, field: &str) -> Element {
    xs(kind)
        .with("name", name)
        .with_children([xs("selector").with("xpath", selector), xs("field").with("xpath", field)])
}

fn scenario_constraints() -> [Element; 2] {
    let units = ".//general|.//colonel|.//captain|.//grunt";
    [constraint("unique", "unit-id", units, "@id"), constraint("unique", "army-side", "army", "@side")]
}

/// The text of `schemas/game.xsd`.
pub fn xsd() -> String {
    let ids = ROOT.children.iter().map(|child| child.element.name);
    let ids = ids.map(|kind| constraint("unique", &format!("{kind}-id"), kind, "@id"));
    let mut schema = xs("schema").with("xmlns:xs", "http://www.w3.org/2001/XMLSchema");
    schema =
        documented(schema, "The ARES game file. `ares-player check` also tests what a schema cannot say.");
    schema.push(xs("element").with("name", ROOT.name).with("type", ROOT.type_name).with_children(ids));
    schema.push(restriction("xs:token", [("length", "0".into())]).with("name", "blank"));
    let family = ROOT.family();
    schema = schema.with_children(family.iter().map(|spec| element_type(spec)));
    let mut written = Vec::new();
    for group in family.iter().flat_map(|spec| spec.attributes) {
        if let Some(name) = shared_group(group).filter(|name| !written.contains(name)) {
            schema.push(xs("attributeGroup").with("name", &name).with_children(group.iter().map(attribute)));
            written.push(name);
        }
    }
    Document::from_root(schema).to_xml()
}
