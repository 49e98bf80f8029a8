//! Finds any change in what a dump says, whatever its encoding, layout, comments and order of attributes.
//!
//! Unlike the hash of the state it covers the scenario, and stays the same from one release to the next.

use ares_model::Element;
use xxhash_rust::xxh3::{Xxh3, xxh3_64, xxh3_64_with_seed};

pub(super) struct Checksum(Xxh3);

impl Checksum {
    /// The root's versions are left out: they say how to read the rest.
    pub fn starting_with(root: &Element) -> Checksum {
        let mut checksum = Checksum(Xxh3::new());
        let attribute = |name| Element::new(name).with("value", root.get(name).unwrap_or_default());
        ["scenario", "seed", "turn", "hash"].into_iter().for_each(|name| checksum.add(&attribute(name)));
        checksum
    }

    pub fn of(element: &Element) -> u64 {
        let mut checksum = Checksum(Xxh3::new());
        checksum.add(element);
        checksum.0.digest()
    }

    pub fn add(&mut self, element: &Element) {
        let attributes = element
            .attributes()
            .map(|(name, value)| xxh3_64_with_seed(value.as_bytes(), xxh3_64(name.as_bytes())));
        self.0.update(element.name().as_bytes());
        self.0.update(&attributes.fold(0, u64::wrapping_add).to_le_bytes());
        for word in element.text().split_ascii_whitespace() {
            self.0.update(word.as_bytes());
            self.0.update(b" ");
        }
        element.children().for_each(|child| self.add(child));
        self.0.update(b">");
    }

    pub fn value(&self) -> String {
        format!("{:016x}", self.0.digest())
    }
}
