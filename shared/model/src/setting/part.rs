//! Settings of the elements that have no id: orders, minefields, routes and obstacles.

use crate::{Element, NodePath, problem::brief};

/// Some of the children of one name.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub name: &'a str,
    /// Which of them, from 1. None is all.
    pub number: Option<usize>,
}

impl<'a> Part<'a> {
    /// From the words of a key between its holder and its attribute.
    pub fn of(words: &[&'a str]) -> Option<Part<'a>> {
        match *words {
            [name] => Some(Part { name, number: None }),
            [name, number] => Some(Part { name, number: Some(number.parse().ok()?) }),
            _ => None,
        }
    }

    pub fn paths(self, holder: &Element, path: &NodePath) -> Result<Vec<NodePath>, String> {
        let named = holder.indexed_children().filter(|(_, child)| child.name() == self.name);
        let all: Vec<NodePath> = named.map(|(index, _)| path.child(index)).collect();
        let (holder, name) = (holder.name(), brief(self.name));
        match self.number {
            _ if all.is_empty() => Err(format!("that <{holder}> has no <{name}>")),
            None => Ok(all),
            Some(number) => match number.checked_sub(1).and_then(|place| all.get(place)) {
                Some(path) => Ok(vec![path.clone()]),
                None => {
                    Err(format!("the <{name}> elements of that <{holder}> are numbered 1 to {}", all.len()))
                }
            },
        }
    }
}
