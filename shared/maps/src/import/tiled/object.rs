//! An object on a layer, in a template, or among a tile's collision shapes.

use std::rc::Rc;

use glam::{DAffine2, DMat2, DVec2};
use roxmltree::Node;

use super::{
    cells::Cell,
    labels::{Description, name_of},
    xml,
};
use crate::import::{Cause, quoted};

#[derive(Clone, Default)]
pub enum Shape {
    /// A point is one of no size.
    #[default]
    Rectangle,
    Ellipse,
    /// A rectangle with round ends.
    Capsule,
    Polygon(Rc<[DVec2]>),
    Polyline(Rc<[DVec2]>),
    Text,
}

#[derive(Clone, Default)]
pub struct Object {
    pub description: Description,
    /// None or one.
    pub name: Vec<String>,
    pub is_hidden: bool,
    /// The tile that it shows, in place of its shape.
    pub cell: Option<Cell>,
    pub shape: Shape,
    /// In pixels.
    pub position: DVec2,
    pub size: DVec2,
    /// Clockwise about its position.
    pub degrees: f64,
}

impl Object {
    /// What the element does not say is taken from `template`.
    pub fn read(node: Node, template: &Object) -> Result<Object, Cause> {
        let mut shape = template.shape.clone();
        for child in node.children() {
            shape = match child.tag_name().name() {
                "point" => Shape::Rectangle,
                "ellipse" => Shape::Ellipse,
                "capsule" => Shape::Capsule,
                "polygon" => Shape::Polygon(points(child)?),
                "polyline" => Shape::Polyline(points(child)?),
                "text" => Shape::Text,
                _ => shape,
            };
        }
        let measure = |name, inherited| Ok::<f64, Cause>(xml::measure(node, name)?.unwrap_or(inherited));
        Ok(Object {
            description: Description::of(node).over(&template.description),
            name: if node.has_attribute("name") { name_of(node) } else { template.name.clone() },
            is_hidden: xml::is_visible(node)?.map_or(template.is_hidden, |is_visible| !is_visible),
            cell: xml::optional(node, "gid")?.and_then(Cell::from_bits).or(template.cell),
            shape,
            position: xml::pair(node, "x", "y")?,
            size: DVec2::new(measure("width", template.size.x)?, measure("height", template.size.y)?),
            degrees: measure("rotation", template.degrees)?,
        })
    }

    /// Its labels, and then its name.
    pub fn words(&self) -> Vec<String> {
        [self.description.labels(), self.name.clone()].concat()
    }

    pub fn is_point(&self) -> bool {
        matches!(self.shape, Shape::Rectangle) && self.size == DVec2::ZERO
    }

    /// Tiled projects an object's position as its grid says, and then turns the object on the screen.
    pub fn screen_from_upright(&self, screen_from_pixel: DMat2) -> DAffine2 {
        let (sin, cos) = match self.degrees.rem_euclid(360.0) {
            90.0 => (1.0, 0.0),
            180.0 => (0.0, -1.0),
            270.0 => (-1.0, 0.0),
            degrees => libm::sincos(degrees.to_radians()),
        };
        let turn = DMat2::from_cols_array(&[cos, sin, -sin, cos]);
        DAffine2::from_mat2_translation(turn, screen_from_pixel * self.position)
    }

    pub fn screen_from_shape(&self, screen_from_pixel: DMat2) -> DAffine2 {
        self.screen_from_upright(screen_from_pixel) * DAffine2::from_mat2(screen_from_pixel)
    }
}

fn points(node: Node) -> Result<Rc<[DVec2]>, Cause> {
    let point = |text: &str| {
        let pair = text.split_once(',').and_then(|(x, y)| Some(DVec2::new(x.parse().ok()?, y.parse().ok()?)));
        pair.filter(|pair| pair.is_finite())
            .ok_or_else(|| xml::fault(node, format!("{} is not a point, such as 16,-8", quoted(text))))
    };
    node.attribute("points").unwrap_or_default().split_whitespace().map(point).collect()
}
