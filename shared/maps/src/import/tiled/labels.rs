//! What its author has called a tile, a layer or an object.

use roxmltree::Node;

use super::xml::children;
use crate::import::Meaning;

/// The class and the properties of an element.
#[derive(Clone, Default)]
pub struct Description {
    class: Option<String>,
    properties: Vec<(String, String)>,
}

impl Description {
    pub fn of(node: Node) -> Description {
        let properties = children(node, "properties").flat_map(|list| children(list, "property"));
        let pair = |it: Node| Some((it.attribute("name")?.to_owned(), it.attribute("value")?.to_owned()));
        // Tiled has spelled the class both ways.
        let class = ["class", "type"].iter().filter_map(|&key| node.attribute(key)).find(|it| !it.is_empty());
        Description { class: class.map(str::to_owned), properties: properties.filter_map(pair).collect() }
    }

    /// With whatever a template says that this does not.
    pub fn over(mut self, template: &Description) -> Description {
        let own: std::collections::BTreeSet<String> = self.properties.iter().map(|it| it.0.clone()).collect();
        self.properties.extend(template.properties.iter().filter(|(name, _)| !own.contains(name)).cloned());
        self.class = self.class.or_else(|| template.class.clone());
        self
    }

    /// What it takes in memory, roughly.
    pub fn bytes(&self) -> usize {
        let pair = |(name, value): &(String, String)| size_of::<[String; 2]>() + name.len() + value.len();
        self.class.as_ref().map_or(0, String::len) + self.properties.iter().map(pair).sum::<usize>()
    }

    /// Most telling first: the property `terrain` or `obstacle`, the class, and the properties that are true.
    pub fn labels(&self) -> Vec<String> {
        let is_stated = |name: &str| ["terrain", "obstacle"].iter().any(|it| name.eq_ignore_ascii_case(it));
        let stated = self.properties.iter().filter(|(name, _)| is_stated(name)).map(|(_, value)| value);
        let flags = self
            .properties
            .iter()
            .filter(|(_, value)| value.eq_ignore_ascii_case("true"))
            .map(|(name, _)| name);
        stated.chain(&self.class).chain(flags).cloned().collect()
    }
}

/// None or one.
pub fn name_of(node: Node) -> Vec<String> {
    Vec::from_iter(node.attribute("name").filter(|name| !name.is_empty()).map(str::to_owned))
}

pub fn has(labels: &[String], wanted: &str) -> bool {
    labels.iter().any(|label| label.to_lowercase() == wanted.to_lowercase())
}

/// The meaning of the first label that has one.
pub fn meaning_of(labels: &[String]) -> Option<Meaning> {
    labels.iter().find_map(|label| Meaning::from_name(label))
}
