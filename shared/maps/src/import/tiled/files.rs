//! The files that a map is made of, in XML or in JSON.

use std::path::{Path, PathBuf};

use ares_model::limits;
use roxmltree::{Document, Node};

use super::{json, xml};
use crate::import::{Cause, kind::extension, text_of};

#[derive(Default)]
pub struct Files {
    /// Every file that the map names, read or not.
    pub parts: Vec<PathBuf>,
    bytes: u64,
}

impl Files {
    /// Hands `read` the root of a file, which must be `root`.
    pub fn read<T>(
        &mut self,
        path: &Path,
        root: &str,
        read: impl FnOnce(Node, &mut Files) -> Result<T, Cause>,
    ) -> Result<T, Cause> {
        let text = self.xml_of(path, root)?;
        read(self.parse(path, &text, root)?.root_element(), self)
    }

    pub fn xml_of(&mut self, path: &Path, root: &str) -> Result<String, Cause> {
        let text = text_of(path)?;
        self.count(text.len())?;
        let is_json = match text.trim_start().chars().next() {
            Some('{') => true,
            Some('<') => false,
            _ => ["tmj", "tsj", "tj", "json"].contains(&&*extension(path)),
        };
        if is_json { json::to_xml(&text, root) } else { Ok(text) }
    }

    pub fn parse<'a>(&mut self, path: &Path, text: &'a str, root: &str) -> Result<Document<'a>, Cause> {
        let document = xml::parse(text, root)?;
        let images = document.descendants().filter(|node| node.has_tag_name("image"));
        for source in images.filter_map(|image| image.attribute("source")) {
            self.named_by(path, source);
        }
        Ok(document)
    }

    /// The path of a file that another names.
    pub fn named_by(&mut self, other: &Path, name: &str) -> PathBuf {
        let path = other.with_file_name("").join(name);
        self.parts.push(path.clone());
        path
    }

    /// Counts text toward the limit for the whole map.
    pub fn count(&mut self, bytes: usize) -> Result<(), Cause> {
        self.bytes += bytes as u64;
        if self.bytes > limits::FILE_BYTES {
            let megabytes = limits::FILE_BYTES >> 20;
            return Err(format!(
                "with its tilesets and templates the map is past the limit of {megabytes} MB"
            ));
        }
        Ok(())
    }
}
