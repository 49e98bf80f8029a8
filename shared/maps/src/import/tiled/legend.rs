//! What each tile number stands for: by the user's word, or else by what the tilesets say.

use std::{collections::BTreeMap, ops::RangeInclusive, path::Path};

use roxmltree::Node;

use super::xml;
use crate::import::{Cause, Mapping, Meaning, quoted, text_of};

struct Tileset {
    name: String,
    /// By the tile's id within the set.
    labels: BTreeMap<u32, Vec<String>>,
}

pub struct Legend {
    /// By the map's number for their first tile.
    tilesets: BTreeMap<u32, Tileset>,
    chosen: Vec<(RangeInclusive<u32>, Meaning)>,
    chosen_classes: Vec<Mapping>,
}

impl Legend {
    /// Tilesets that are files of their own are looked for from `folder`.
    pub fn read(map: Node, folder: &Path, mappings: &[Mapping]) -> Result<Legend, Cause> {
        let mut legend = Legend { tilesets: BTreeMap::new(), chosen: Vec::new(), chosen_classes: Vec::new() };
        for node in xml::children(map, "tileset") {
            let tileset = match node.attribute("source") {
                None => Tileset::read(node)?,
                Some(source) => Tileset::open(&folder.join(source)).map_err(|cause| {
                    xml::fault(node, format!("the map needs the tileset `{source}`, but: {cause}"))
                })?,
            };
            legend.tilesets.insert(xml::required(node, "firstgid")?, tileset);
        }
        for mapping in mappings {
            legend.choose(map, mapping)?;
        }
        Ok(legend)
    }

    fn choose(&mut self, map: Node, mapping: &Mapping) -> Result<(), Cause> {
        let key = &mapping.key;
        let (name, numbers) =
            key.rsplit_once(':').map_or((None, &**key), |(name, numbers)| (Some(name), numbers));
        if let Some(ranges) = numbers.split(',').map(range).collect::<Option<Vec<_>>>() {
            let first = name.map_or(Ok(0), |name| self.first_of(name))?;
            // A range of ids ends with its tileset.
            let next = self.tilesets.keys().find(|&&next| name.is_some() && next > first);
            let last = next.map_or(u32::MAX, |next| next - 1);
            let shifted =
                |(from, to): (u32, u32)| first.saturating_add(from)..=first.saturating_add(to).min(last);
            self.chosen.extend(ranges.into_iter().map(|range| (shifted(range), mapping.meaning)));
            return Ok(());
        }
        let mut is_known = false;
        for (first, tileset) in &self.tilesets {
            for (id, _) in tileset.labels.iter().filter(|(_, labels)| has(labels, key)) {
                self.chosen.push((first.saturating_add(*id)..=first.saturating_add(*id), mapping.meaning));
                is_known = true;
            }
        }
        if !is_known
            && !map.descendants().any(|node| node.has_tag_name("object") && has(&xml::labels(node), key))
        {
            return Err(format!(
                "no tile or object has the class {}; tiles can also be named as 7, 7-12 or TILESET:ID",
                quoted(key)
            ));
        }
        self.chosen_classes.push(mapping.clone());
        Ok(())
    }

    fn first_of(&self, name: &str) -> Result<u32, Cause> {
        let found = self.tilesets.iter().find(|(_, tileset)| tileset.name == name).map(|(&first, _)| first);
        found.ok_or_else(|| {
            let names: Vec<&str> = self.tilesets.values().map(|tileset| &*tileset.name).collect();
            format!("there is no tileset {}; the map has: {}", quoted(name), names.join(", "))
        })
    }

    /// What the user said of a tile.
    pub fn chosen(&self, number: u32) -> Option<Meaning> {
        self.chosen.iter().rfind(|(range, _)| range.contains(&number)).map(|&(_, meaning)| meaning)
    }

    /// What the user said of an object with these labels.
    pub fn chosen_class(&self, labels: &[String]) -> Option<Meaning> {
        self.chosen_classes.iter().rfind(|class| has(labels, &class.key)).map(|class| class.meaning)
    }

    /// What the map's author called a tile.
    pub fn labels(&self, number: u32) -> &[String] {
        let tileset = self.tilesets.range(..=number).next_back();
        tileset
            .and_then(|(first, tileset)| tileset.labels.get(&(number - first)))
            .map_or(&[], |labels| labels)
    }

    /// The key by which the user can give a tile a meaning.
    pub fn key(&self, number: u32) -> String {
        match (self.labels(number).first(), self.tilesets.range(..=number).next_back()) {
            (Some(label), _) => label.clone(),
            (None, Some((first, tileset))) => format!("{}:{}", tileset.name, number - first),
            (None, None) => number.to_string(),
        }
    }
}

pub fn has(labels: &[String], wanted: &str) -> bool {
    labels.iter().any(|label| label.to_lowercase() == wanted.to_lowercase())
}

/// The meaning of the first label that has one.
pub fn meaning_of(labels: &[String]) -> Option<Meaning> {
    labels.iter().find_map(|label| Meaning::from_name(label))
}

/// `7` or `7-12`.
fn range(text: &str) -> Option<(u32, u32)> {
    let (from, to) = text.split_once('-').unwrap_or((text, text));
    let (from, to): (u32, u32) = (from.trim().parse().ok()?, to.trim().parse().ok()?);
    Some((from.min(to), from.max(to)))
}

impl Tileset {
    fn open(path: &Path) -> Result<Tileset, Cause> {
        Tileset::read(xml::parse(&text_of(path)?, "tileset")?.root_element())
    }

    fn read(node: Node) -> Result<Tileset, Cause> {
        let mut labels: BTreeMap<u32, Vec<String>> = BTreeMap::new();
        for tile in xml::children(node, "tile") {
            labels.insert(xml::required(tile, "id")?, xml::labels(tile));
        }
        // A tile of a terrain set belongs to the terrain that most of its corners and edges have.
        for set in xml::children(node, "wangsets").flat_map(|sets| xml::children(sets, "wangset")) {
            let colours: Vec<Node> = xml::children(set, "wangcolor").collect();
            for tile in xml::children(set, "wangtile") {
                let parts = tile.attribute("wangid").unwrap_or_default().split(',').take(8);
                let parts: Vec<usize> =
                    parts.filter_map(|part| part.parse::<usize>().ok()?.checked_sub(1)).collect();
                let most = parts
                    .iter()
                    .max_by_key(|&part| (parts.iter().filter(|&other| other == part).count(), part));
                if let Some(&colour) = most.and_then(|&most| colours.get(most)) {
                    let names =
                        xml::labels(colour).into_iter().chain(colour.attribute("name").map(str::to_owned));
                    labels.entry(xml::required(tile, "tileid")?).or_default().extend(names);
                }
            }
        }
        Ok(Tileset { name: node.attribute("name").unwrap_or_default().to_owned(), labels })
    }
}
