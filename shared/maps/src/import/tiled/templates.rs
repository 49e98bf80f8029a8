//! The files from which objects take what they do not say themselves.

use std::{collections::BTreeMap, path::Path};

use roxmltree::Node;

use super::{files::Files, legend::Legend, object::Object, xml};
use crate::import::{Cause, quoted};

pub struct Templates<'a> {
    pub map: &'a Path,
    pub files: &'a mut Files,
    pub legend: &'a mut Legend,
    pub notes: &'a mut Vec<String>,
    /// By the name that the map gives them.
    pub opened: BTreeMap<String, Object>,
}

impl Templates<'_> {
    /// An object of the map, with what it inherits.
    pub fn object(&mut self, node: Node) -> Result<Object, Cause> {
        let Some(name) = node.attribute("template") else { return Object::read(node, &Object::default()) };
        if !self.opened.contains_key(name) {
            let template = self.open(name).unwrap_or_else(|cause| {
                self.notes.push(format!("objects have nothing from the template {}: {cause}", quoted(name)));
                Object::default()
            });
            self.opened.insert(name.to_owned(), template);
        }
        let template = &self.opened[name];
        self.files.count(template.description.bytes() + template.name.concat().len())?;
        Object::read(node, template)
    }

    fn open(&mut self, name: &str) -> Result<Object, Cause> {
        let path = self.files.named_by(self.map, name);
        self.files.read(&path, "template", |root, files| {
            let node = xml::children(root, "object").next().ok_or("it has no object")?;
            let mut object = Object::read(node, &Object::default())?;
            // A template numbers the tiles of its set in its own way.
            if let Some(cell) = &mut object.cell {
                let tileset = xml::children(root, "tileset").next().ok_or("it has a tile, but no tileset")?;
                let id = cell.number.checked_sub(xml::required(tileset, "firstgid")?);
                cell.number =
                    self.legend.adopt(tileset, &path, files)? + id.ok_or("its tile is in no tileset")?;
            }
            Ok(object)
        })
    }
}
