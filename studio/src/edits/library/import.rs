//! Takes items over from another file. None of the file's own is overwritten.

use ares_model::{Document, Element, NodePath};

use super::{
    KINDS, describe_user, find, items, original_of,
    references::{named_by, redirect},
    resolve,
};
use crate::edits::{counted, insert, label_of, walk};

/// Adds those that the document lacks. A built-in one is not replaced if anybody went by it `before`.
pub fn bring(document: &mut Document, needed: Vec<Element>, before: &Document) {
    for item in needed {
        let (kind, id) = (item.name(), item.id().unwrap_or_default());
        let would_change_others =
            original_of(&item).is_some() && named_by(before.root(), before).contains(&(kind, id));
        if find(document, kind, id).is_none() && !would_change_others {
            insert(document, &NodePath::default(), item);
        }
    }
}

/// What an import did.
#[derive(Debug, Default, PartialEq)]
pub struct Imported {
    /// Such as "tactic Pincer", with the new id where its own was taken.
    added: Vec<String>,
    /// Those that the file had already, just so.
    known: usize,
    /// Officers who may choose from all the file's tactics, and so gain the new ones.
    gainers: Vec<NodePath>,
}

impl Imported {
    pub fn describe(&self, document: &Document) -> String {
        const LISTED: usize = 200;
        let mut lines: Vec<String> = self.added.iter().map(|item| format!("Added the {item}.")).collect();
        if self.known > 0 {
            lines.push(format!("Left out {} that this file has already.", counted(self.known, "item")));
        }
        if lines.is_empty() {
            lines.push("That file has no formations, tactics, doctrines, weapons or kinds.".into());
        }
        if !self.gainers.is_empty() {
            let officers = counted(self.gainers.len(), "officer");
            lines.push(format!("\nThe new tactics are open to {officers} with no list of tactics:"));
            lines.extend(self.gainers.iter().take(LISTED).map(|officer| describe_user(document, officer)));
            lines.extend(
                self.gainers.get(LISTED).map(|_| format!("and {} more", self.gainers.len() - LISTED)),
            );
        }
        lines.join("\n")
    }
}

/// Adds another file's library. An item whose id is taken gets a new one, which the kinds that come with it use.
pub fn import(document: &mut Document, other: &Document) -> Imported {
    let (mut imported, mut has_tactics) = (Imported::default(), false);
    let mut source =
        Document::new(other.root().children().filter(|item| KINDS.contains(&item.name())).cloned());
    for kind in KINDS {
        let arrivals: Vec<Element> = items(&source, kind).map(|(_, item)| item.clone()).collect();
        for item in arrivals {
            let old = item.id().unwrap_or_default();
            if resolve(document, kind, old) == Some(&item) {
                imported.known += 1;
                continue;
            }
            let (mut id, mut remark) = (old.to_owned(), String::new());
            if old.is_empty() || find(document, kind, old).is_some() {
                let stem = if old.is_empty() { kind } else { old };
                let is_free =
                    |id: &String| [document, &source].iter().all(|file| resolve(file, kind, id).is_none());
                id = (2..).map(|count| format!("{stem}-{count}")).find(is_free).unwrap_or_default();
                remark = format!(", with the id {id}");
                redirect(&mut source, kind, old, Some(&id));
            } else if original_of(&item).is_some() {
                remark = ", in place of the built-in one".to_owned();
            }
            imported.added.push(format!("{kind} {}{remark}", label_of(&item)));
            has_tactics |= kind == "tactic";
            insert(document, &NodePath::default(), item.with("id", id));
        }
    }
    if has_tactics {
        let mut army_chooses = false;
        walk(document.root(), &mut NodePath::default(), &mut |path, element| match element.name() {
            "army" => army_chooses = element.get("tactics").is_some(),
            "captain" | "colonel" if !army_chooses && element.get("tactics").is_none() => {
                imported.gainers.push(path.clone())
            }
            _ => {}
        });
    }
    imported
}
