//! Checks each element by itself against the schema's tables.

use super::Cursor;
use crate::{
    Element, Node, Problem, Severity, limits,
    problem::{brief, suggestion},
    schema::{self, AttributeSpec, ElementSpec, ROOT},
};

/// Says whether this release can make sense of the file. In a newer one every unknown name would be noise.
pub(super) fn check_version(root: &Cursor, problems: &mut Vec<Problem>) -> bool {
    let version = root.element.get("version").and_then(schema::number);
    let Some(newer) = version.filter(|&version| version > limits::FORMAT_VERSION.into()) else { return true };
    let message =
        format!("the file is of version {newer}, and this ARES reads version {}", limits::FORMAT_VERSION);
    problems.push(root.error_in("version", message, "open it with a newer ARES"));
    false
}

pub(super) fn check(cursor: &Cursor, problems: &mut Vec<Problem>) {
    check_attributes(cursor, problems);
    check_contents(cursor, problems);
    for rule in cursor.spec.children.iter().filter(|rule| rule.at_least > 0 || rule.at_most.is_some()) {
        let (title, name) = (cursor.title(), rule.element.name);
        if cursor.children_named(name).count() < rule.at_least {
            problems
                .push(cursor.error(format!("{title} has no <{name}>"), format!("add a <{name}> inside it")));
        }
        if let Some((most, extra)) =
            rule.at_most.and_then(|most| Some((most, cursor.children_named(name).nth(most)?)))
        {
            let fault = match most {
                1 => format!("has a second <{name}>"),
                _ => format!("is past the limit of {most} <{name}> elements"),
            };
            problems
                .push(extra.error(format!("{title} {fault}"), "remove this one, or merge it with another"));
        }
    }
    for child in cursor.children() {
        check(&child, problems);
    }
}

fn attribute_advice(spec: &ElementSpec, wrong: &str) -> String {
    let known: Vec<&str> = spec.attributes().map(|attribute| attribute.name).collect();
    let homes = schema::homes_of(wrong);
    let belongs = format!("`{wrong}` belongs on <{}>", homes.join("> or <"));
    match (homes.is_empty(), known.is_empty()) {
        _ if wrong == "xmlns" => "a game file is in no namespace; remove it".to_owned(),
        (true, true) => format!("<{}> takes no attributes", spec.name),
        (true, false) => suggestion(wrong, &known).unwrap_or_default(),
        (false, true) => format!("{belongs}; <{}> takes no attributes", spec.name),
        (false, false) => belongs,
    }
}

fn check_attributes(cursor: &Cursor, problems: &mut Vec<Problem>) {
    for (name, value) in cursor.element.attributes() {
        match cursor.spec.attribute(name) {
            Some(attribute) => problems.extend(check_value(cursor, attribute, value)),
            None if schema::is_for_xml_tools(name, value) => {}
            None => {
                let message = format!("{} has an unknown attribute `{}`", cursor.title(), brief(name));
                problems.push(cursor.error_in(name, message, attribute_advice(cursor.spec, name)));
            }
        }
    }
    for missing in
        cursor.spec.attributes().filter(|spec| spec.required && cursor.element.get(spec.name).is_none())
    {
        let help = format!("add {}=\"…\" with {}", missing.name, missing.kind.describe());
        problems.push(cursor.error(format!("{} has no `{}`", cursor.title(), missing.name), help));
    }
}

fn check_value(
    cursor: &Cursor,
    &AttributeSpec { name, kind, .. }: &AttributeSpec,
    value: &str,
) -> Option<Problem> {
    let (severity, mistake) = match kind.check(value) {
        Ok(()) => (Severity::Warning, kind.doubt(value)?),
        Err(mistake) => (Severity::Error, mistake),
    };
    let message = format!("{name}=\"{}\" of {} {}", brief(value), cursor.title(), mistake.complaint);
    let mut problem = cursor.error_in(name, message, mistake.help);
    problem.severity = severity;
    Some(problem)
}

fn check_contents(cursor: &Cursor, problems: &mut Vec<Problem>) {
    for (index, node) in cursor.element.nodes().iter().enumerate() {
        match node {
            Node::Text(text) if !cursor.spec.holds_text => {
                let message = format!("{} holds the stray text `{}`", cursor.title(), brief(text.trim()));
                problems.push(cursor.error(message, "remove it, or make it a comment: <!-- … -->"));
            }
            Node::Element(child) if cursor.spec.child(child.name()).is_none() => {
                let mut problem = misplaced(cursor, child).spanning(child.span);
                problem.path = cursor.path().child(index);
                problems.push(problem);
            }
            _ => {}
        }
    }
}

fn misplaced(parent: &Cursor, child: &Element) -> Problem {
    let name = brief(child.name());
    let homes = ROOT.family().into_iter().filter(|home| home.child(&name).is_some());
    let homes: Vec<String> = homes.map(|home| format!("<{}>", home.name)).collect();
    if !homes.is_empty() {
        let message = format!("<{name}> cannot stand inside {}", parent.title());
        return Problem::error(message, format!("put it inside {}", homes.join(" or ")));
    }
    let known: Vec<&str> = parent.spec.children.iter().map(|child| child.element.name).collect();
    let help =
        suggestion(&name, &known).unwrap_or_else(|| format!("<{}> holds no elements", parent.spec.name));
    Problem::error(format!("{} holds an unknown element <{name}>", parent.title()), help)
}
