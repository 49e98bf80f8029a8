//! A layer, with what it inherits from its groups.

use ares_model::Terrain;
use glam::DVec2;
use roxmltree::Node;

use super::{
    labels::{Description, has, meaning_of, name_of},
    object::Object,
    templates::Templates,
    xml,
};
use crate::import::{Cause, Mapping, Meaning, meaning::means_collision, quoted};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Visibility {
    #[default]
    Shown,
    Hidden,
    /// Hidden, as collision layers mostly are, and meant to count.
    HiddenCollision,
}

/// What a group hands down to its layers.
#[derive(Clone, Copy, Default)]
pub struct Style {
    /// What it stands for by the user's word.
    pub chosen: Option<Meaning>,
    /// What it stands for by its properties, class or name.
    pub own: Option<Meaning>,
    pub visibility: Visibility,
    /// On the screen.
    pub offset: DVec2,
}

impl Style {
    fn within(self, node: Node, mappings: &[Mapping]) -> Result<Style, Cause> {
        let (name, labels) = (name_of(node), Description::of(node).labels());
        let chosen = mappings.iter().rfind(|mapping| has(&name, &mapping.key)).map(|mapping| mapping.meaning);
        // A layer called "Ground" holds all kinds of it, so such a name says nothing.
        let by_name = meaning_of(&name).filter(|&meaning| meaning != Meaning::Terrain(Terrain::Open));
        let mut visibility = self.visibility;
        if xml::is_visible(node)? == Some(false) {
            visibility = Visibility::Hidden;
        }
        if chosen.is_some() {
            visibility = Visibility::Shown;
        } else if visibility == Visibility::Hidden && labels.iter().chain(&name).any(|it| means_collision(it))
        {
            visibility = Visibility::HiddenCollision;
        }
        Ok(Style {
            chosen: chosen.or(self.chosen),
            own: meaning_of(&labels).or(by_name).or(self.own),
            visibility,
            offset: self.offset + xml::pair(node, "offsetx", "offsety")?,
        })
    }
}

pub struct Layer<'a, 't> {
    pub node: Node<'a, 't>,
    pub style: Style,
    /// In the order in which they are painted.
    pub objects: Vec<Object>,
}

/// The layers and groups of a map from the bottom up, each group before its layers.
pub fn read_all<'a, 't>(
    map: Node<'a, 't>,
    mappings: &[Mapping],
    templates: &mut Templates,
) -> Result<Vec<Layer<'a, 't>>, Cause> {
    let mut layers = Vec::new();
    read_group(map, Style::default(), mappings, templates, &mut layers)?;
    let names: Vec<String> = layers.iter().flat_map(|layer| name_of(layer.node)).collect();
    match mappings.iter().find(|mapping| !has(&names, &mapping.key)) {
        Some(mapping) => {
            Err(format!("there is no layer {}; the map has: {}", quoted(&mapping.key), names.join(", ")))
        }
        None => Ok(layers),
    }
}

fn read_group<'a, 't>(
    group: Node<'a, 't>,
    style: Style,
    mappings: &[Mapping],
    templates: &mut Templates,
    layers: &mut Vec<Layer<'a, 't>>,
) -> Result<(), Cause> {
    let is_layer =
        |node: &Node| ["layer", "objectgroup", "imagelayer", "group"].contains(&node.tag_name().name());
    for node in group.children().filter(is_layer) {
        let style = style.within(node, mappings)?;
        let mut objects: Vec<Object> =
            xml::children(node, "object").map(|object| templates.object(object)).collect::<Result<_, _>>()?;
        if node.attribute("draworder") != Some("index") {
            sort_pictures(&mut objects);
        }
        layers.push(Layer { node, style, objects });
        read_group(node, style, mappings, templates, layers)?;
    }
    Ok(())
}

/// Tiled draws the lower of two pictures over the higher. Shapes show through each other, so there the author
/// will mean the later to win.
fn sort_pictures(objects: &mut [Object]) {
    let mut places: Vec<&mut Object> = objects.iter_mut().filter(|object| object.cell.is_some()).collect();
    let mut pictures: Vec<Object> = places.iter_mut().map(|place| std::mem::take(*place)).collect();
    pictures.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
    places.into_iter().zip(pictures).for_each(|(place, picture)| *place = picture);
}
