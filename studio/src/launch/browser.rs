//! Starts the Player, in a frame over the page, on the document as it is now.

use ares_model::{Document, NodePath};

use crate::{
    host,
    sortie::{self, Purpose},
};

pub struct Launcher;

impl Launcher {
    pub fn new() -> Launcher {
        Launcher
    }

    pub fn start(
        &mut self,
        _: &egui::Context,
        document: &Document,
        scenario: &NodePath,
        purpose: Purpose,
        file_name: &str,
    ) {
        let (document, flags) = sortie::prepare(document.clone(), scenario, purpose);
        host::open_player(file_name, document.to_xml().as_bytes(), flags);
    }

    /// Always 0: an open Player covers Studio, so nobody would see the count.
    pub fn running(&self) -> usize {
        0
    }

    /// The Player's own page tells of that.
    pub fn failure(&mut self) -> Option<String> {
        None
    }
}
