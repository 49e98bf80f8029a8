//! Settings of the elements that have no id: orders, minefields, routes, their points, and obstacles.

use crate::{Element, NodePath, problem::brief};

/// Some of the children of one name.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub name: &'a str,
    /// Which of them, from 1. None is all.
    pub number: Option<usize>,
    /// Some of their children in turn, by name and number.
    pub inner: Option<(&'a str, Option<usize>)>,
}

impl<'a> Part<'a> {
    /// From the words of a key between its holder and its attribute.
    pub fn of(words: &[&'a str]) -> Option<Part<'a>> {
        let (name, number, rest) = first_of(words)?;
        let inner = match first_of(rest) {
            None => None,
            Some((name, number, [])) => Some((name, number)),
            Some(_) => return None,
        };
        Some(Part { name, number, inner })
    }

    pub fn paths(self, holder: &Element, path: &NodePath) -> Result<Vec<NodePath>, String> {
        let outer = self.own_paths(holder, path)?;
        let Some((name, number)) = self.inner else { return Ok(outer) };
        let mut paths = Vec::new();
        for (index, child) in
            holder.indexed_children().filter(|(index, _)| outer.binary_search(&path.child(*index)).is_ok())
        {
            paths.extend(Part { name, number, inner: None }.own_paths(child, &path.child(index))?);
        }
        Ok(paths)
    }

    fn own_paths(self, holder: &Element, path: &NodePath) -> Result<Vec<NodePath>, String> {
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

/// A name, the number after it if there is one, and the words that are left.
fn first_of<'a, 'w>(words: &'w [&'a str]) -> Option<(&'a str, Option<usize>, &'w [&'a str])> {
    let (&name, rest) = words.split_first()?;
    let number = rest.first().and_then(|word| word.parse().ok());
    Some((name, number, &rest[usize::from(number.is_some())..]))
}
