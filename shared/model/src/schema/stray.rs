//! Attributes that the grammar does not give to the element on which they stand.

use std::sync::LazyLock;

use super::{ElementSpec, elements::ROOT};

/// Whether an attribute only speaks to XML tools, of namespaces or of the schema. Any element may have those.
pub fn is_for_xml_tools(name: &str, value: &str) -> bool {
    match name.split_once(':') {
        // Any prefix will do: a dump holds a scenario without the root that declared it.
        Some((prefix, local)) => {
            prefix == "xmlns" || matches!(local, "noNamespaceSchemaLocation" | "schemaLocation" | "type")
        }
        None => name == "xmlns" && value.is_empty(),
    }
}

/// The names of the elements that take an attribute.
pub(crate) fn homes_of(attribute: &str) -> Vec<&'static str> {
    static ALL: LazyLock<Vec<&ElementSpec>> = LazyLock::new(|| ROOT.family());
    let mut homes = Vec::new();
    for home in ALL.iter().filter(|home| home.attribute(attribute).is_some()) {
        if !homes.contains(&home.name) {
            homes.push(home.name);
        }
    }
    homes
}
