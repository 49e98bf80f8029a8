//! What each tile number stands for: by the user's word, or else by what the tilesets say.

use std::{
    collections::BTreeMap,
    fs,
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use roxmltree::Node;

use super::{
    files::Files,
    labels::has,
    object::Object,
    tileset::{TileKind, Tileset},
    xml,
};
use crate::import::{Cause, Mapping, Meaning, quoted};

/// The tilesets that only templates use get numbers this far apart, beyond any that a map can hold.
const UNLISTED: u64 = 1 << 32;

#[derive(Default)]
pub struct Legend {
    /// By the number of their first tile.
    tilesets: BTreeMap<u64, Tileset>,
    /// The same numbers, for those that are files of their own.
    opened: BTreeMap<PathBuf, u64>,
    chosen: Vec<(Key, Meaning)>,
}

/// The tiles or objects that the user means.
enum Key {
    Numbers(Vec<RangeInclusive<u64>>),
    Label(String),
}

impl Legend {
    pub fn read(map: Node, path: &Path, files: &mut Files) -> Result<Legend, Cause> {
        let mut legend = Legend::default();
        for node in xml::children(map, "tileset") {
            legend.add(node, xml::required::<u32>(node, "firstgid")?.into(), path, files)?;
        }
        Ok(legend)
    }

    /// The number of the first tile of a tileset that the template at `path` names.
    pub fn adopt(&mut self, node: Node, path: &Path, files: &mut Files) -> Result<u64, Cause> {
        let source = node.attribute("source").map(|source| identity(files.named_by(path, source)));
        if let Some(&first) = source.and_then(|source| self.opened.get(&source)) {
            return Ok(first);
        }
        let first = UNLISTED * (1 + self.tilesets.len() as u64);
        self.add(node, first, path, files)?;
        Ok(first)
    }

    fn add(&mut self, node: Node, first: u64, owner: &Path, files: &mut Files) -> Result<(), Cause> {
        let tileset = match node.attribute("source") {
            None => Tileset::read(node)?,
            Some(source) => {
                let path = files.named_by(owner, source);
                let tileset =
                    files.read(&path, "tileset", |root, _| Tileset::read(root)).map_err(|cause| {
                        xml::fault(node, format!("the map needs the tileset `{source}`, but: {cause}"))
                    })?;
                self.opened.insert(identity(path), first);
                tileset
            }
        };
        self.tilesets.insert(first, tileset);
        Ok(())
    }

    pub fn first_tileset(&self) -> Option<&Tileset> {
        self.tilesets.values().next()
    }

    /// Takes the user's word, which must be about some tiles or some of the map's `objects`.
    pub fn choose<'a>(
        &mut self,
        mapping: &Mapping,
        mut objects: impl Iterator<Item = &'a Object>,
    ) -> Result<(), Cause> {
        let key = &mapping.key;
        let (name, numbers) =
            key.rsplit_once(':').map_or((None, &**key), |(name, numbers)| (Some(name), numbers));
        let is_named = |object: &Object| has(&object.words(), key);
        let mut tiles = self.tilesets.values().flat_map(|tileset| tileset.tiles.values());
        let key = match (name, numbers.split(',').map(range).collect::<Option<Vec<_>>>()) {
            (Some(name), Some(ids)) => Key::Numbers(self.numbers_in(name, &ids)?),
            (None, Some(numbers)) => Key::Numbers(numbers),
            _ if tiles.any(|tile| is_called(tile, key) || tile.collision_shapes.iter().any(is_named))
                || objects.any(is_named) =>
            {
                Key::Label(key.clone())
            }
            _ => {
                return Err(format!(
                    "no tile or object has the class or name {}; tiles can also be named as 7, 7-12 or TILESET:ID",
                    quoted(key)
                ));
            }
        };
        self.chosen.push((key, mapping.meaning));
        Ok(())
    }

    /// The numbers of some ids in every tileset of this name.
    fn numbers_in(&self, name: &str, ids: &[RangeInclusive<u64>]) -> Result<Vec<RangeInclusive<u64>>, Cause> {
        let mut numbers = Vec::new();
        for (&first, _) in self.tilesets.iter().filter(|(_, tileset)| tileset.name == name) {
            // A range of ids ends with its tileset.
            let last = self.tilesets.range(first + 1..).next().map_or(u64::MAX, |(next, _)| next - 1);
            numbers.extend(ids.iter().map(|ids| first + ids.start()..=(first + ids.end()).min(last)));
        }
        if numbers.is_empty() {
            let names: Vec<&str> = self.tilesets.values().map(|tileset| &*tileset.name).collect();
            return Err(format!("there is no tileset {}; the map has: {}", quoted(name), names.join(", ")));
        }
        Ok(numbers)
    }

    /// What the user said of a tile.
    pub fn chosen(&self, number: u64) -> Option<Meaning> {
        let tile = self.find(number).and_then(|(tileset, id)| tileset.tiles.get(&id));
        let matches = |key: &Key| match key {
            Key::Numbers(ranges) => ranges.iter().any(|range| range.contains(&number)),
            Key::Label(label) => tile.is_some_and(|tile| is_called(tile, label)),
        };
        self.chosen.iter().rfind(|(key, _)| matches(key)).map(|&(_, meaning)| meaning)
    }

    /// What the user said of an object that is called by these words.
    pub fn chosen_for(&self, words: &[String]) -> Option<Meaning> {
        let matches = |key: &Key| matches!(key, Key::Label(label) if has(words, label));
        self.chosen.iter().rfind(|(key, _)| matches(key)).map(|&(_, meaning)| meaning)
    }

    /// A tile's set, and its id in that.
    pub fn find(&self, number: u64) -> Option<(&Tileset, u64)> {
        self.tilesets.range(..=number).next_back().map(|(first, tileset)| (tileset, number - first))
    }

    /// The key by which the user can give a tile a meaning.
    pub fn key(&self, number: u64) -> String {
        let Some((tileset, id)) = self.find(number) else { return number.to_string() };
        let tile = tileset.tiles.get(&id);
        let label = tile.and_then(|tile| tile.labels.first().or_else(|| tile.terrains.first()?.first()));
        label.cloned().unwrap_or_else(|| format!("{}:{id}", tileset.name))
    }
}

fn is_called(tile: &TileKind, label: &str) -> bool {
    has(&tile.labels, label) || tile.terrains.iter().any(|terrain| has(terrain, label))
}

fn identity(path: PathBuf) -> PathBuf {
    fs::canonicalize(&path).unwrap_or(path)
}

/// `7` or `7-12`.
fn range(text: &str) -> Option<RangeInclusive<u64>> {
    let (from, to) = text.split_once('-').unwrap_or((text, text));
    let (from, to): (u32, u32) = (from.trim().parse().ok()?, to.trim().parse().ok()?);
    Some(from.min(to).into()..=from.max(to).into())
}
