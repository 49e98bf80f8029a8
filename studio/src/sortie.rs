//! What Studio hands to the Player.

use ares_model::{Document, NodePath, Severity};

use crate::edits;

#[derive(Clone, Copy)]
pub enum Purpose {
    /// With this seed.
    Watch(u64),
    Play,
}

/// The game file, and the Player's flags.
pub fn prepare(mut document: Document, scenario: &NodePath, purpose: Purpose) -> (Document, Vec<String>) {
    let id = document.element(scenario).and_then(|scenario| scenario.id()).unwrap_or_default();
    let how = match purpose {
        Purpose::Watch(seed) => format!("--seed={seed}"),
        Purpose::Play => "--start-screen".to_owned(),
    };
    let flags = vec![how, format!("--scenario={id}")];
    leave_out_broken_scenarios(&mut document, scenario);
    (document, flags)
}

/// The Player refuses a file with any error in it, but unfinished work elsewhere should not stop this battle.
fn leave_out_broken_scenarios(document: &mut Document, chosen: &NodePath) {
    let compiled = document.compile();
    let has_errors = |path: &NodePath| {
        compiled
            .problems()
            .iter()
            .any(|problem| problem.severity == Severity::Error && problem.path.0.starts_with(&path.0))
    };
    let broken: Vec<NodePath> = document
        .scenarios()
        .map(|(path, _)| path)
        .filter(|path| path != chosen && has_errors(path))
        .collect();
    broken.iter().rev().for_each(|path| _ = edits::remove(document, path));
}
