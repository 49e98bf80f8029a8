//! What a Tiled tile, layer or object can stand for.

use std::str::FromStr;

use ares_model::{ObstacleKind, Terrain};

use super::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Meaning {
    Terrain(Terrain),
    Obstacle(ObstacleKind),
    /// Decoration, to be left out without a word.
    Ignore,
}

/// What map makers call each terrain, beside its own name.
const SYNONYMS: &[(Terrain, &[&str])] = &[
    (Terrain::Open, &["ground", "grass", "sand", "desert", "dirt", "floor", "field"]),
    (Terrain::Road, &["path", "street", "cobblestone", "pavement"]),
    (Terrain::Rough, &["swamp", "marsh", "mud", "ford"]),
    (Terrain::Forest, &["woods", "jungle"]),
    (Terrain::Water, &["river", "lake", "sea", "ocean"]),
    (Terrain::Rock, &["cliff", "mountain"]),
    (Terrain::Rock, COLLISION),
];

/// Words for what stops a man and is not drawn.
const COLLISION: &[&str] = &["solid", "blocked", "collides", "collision"];

/// A name in lower case, with hyphens, and without the number that tells `Wall 2` from `Wall 1`.
fn plain(name: &str) -> String {
    let name = name.trim().to_lowercase().replace([' ', '_'], "-");
    name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-').to_owned()
}

pub(super) fn means_collision(name: &str) -> bool {
    let name = plain(name);
    COLLISION.iter().any(|&word| name == word || name.strip_suffix('s') == Some(word))
}

impl Meaning {
    /// From a terrain, a usual word for one, an obstacle kind or `ignore`: in any case, singular or plural.
    pub(crate) fn from_name(name: &str) -> Option<Meaning> {
        let exactly = |name: &str| {
            let terrain = Terrain::ALL.iter().copied().find(|terrain| terrain.name() == name);
            let synonym = || SYNONYMS.iter().find(|(_, words)| words.contains(&name)).map(|entry| entry.0);
            (terrain.or_else(synonym).map(Meaning::Terrain))
                .or_else(|| ObstacleKind::from_word(name).map(Meaning::Obstacle))
                .or((name == "ignore").then_some(Meaning::Ignore))
        };
        let name = plain(name);
        exactly(&name).or_else(|| exactly(name.strip_suffix('s')?))
    }
}

/// The user's word on some tiles or a layer, written `KEY=MEANING`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mapping {
    pub key: String,
    pub meaning: Meaning,
}

impl FromStr for Mapping {
    type Err = String;

    fn from_str(text: &str) -> Result<Mapping, String> {
        let (key, name) = text.rsplit_once('=').ok_or("write KEY=MEANING, such as 12=water or Walls=rock")?;
        let meaning = Meaning::from_name(name).ok_or_else(|| {
            let terrains = Terrain::ALL.iter().map(|terrain| terrain.name());
            let names: Vec<&str> = terrains.chain(ObstacleKind::ALL.iter().map(|kind| kind.word())).collect();
            format!("{} is no terrain and no obstacle; use {} or ignore", quoted(name), names.join(", "))
        })?;
        Ok(Mapping { key: key.trim().to_owned(), meaning })
    }
}
