//! The men, commands and orders that a mission's sentences can name.

use ares_model::NodePath;

use crate::{editor::Editor, edits::children_named};

/// More units than this are chosen by selecting them on the map first.
const MOST_LISTED: usize = 200;

/// The officers, those who have a name, and whoever is selected or `also` named.
pub(super) fn men(editor: &Editor, also: Option<&str>) -> Vec<(NodePath, String)> {
    let (stage, selected) = (editor.stage(), editor.selected_units().next());
    let units = || stage.units().iter().enumerate();
    let notable = units()
        .filter(|(_, unit)| unit.rank.is_officer() || unit.name.is_some())
        .take(MOST_LISTED)
        .map(|(index, _)| index);
    let named = also.and_then(|id| units().find(|(_, unit)| unit.id == id)).map(|(index, _)| index);
    let all: std::collections::BTreeSet<usize> = notable.chain(selected).chain(named).collect();
    all.into_iter().map(|unit| (stage.unit_paths()[unit].clone(), stage.name_of_unit(unit))).collect()
}

pub(super) fn commands(editor: &Editor) -> Vec<(NodePath, String)> {
    let stage = editor.stage();
    let officers = || (0..stage.units().len()).filter(|&unit| stage.units()[unit].rank.is_officer());
    let late = officers().filter(|&unit| stage.units()[unit].arrival.is_some());
    let selected = editor.selected_units().filter(|&unit| stage.units()[unit].rank.is_officer());
    let all: std::collections::BTreeSet<usize> =
        officers().take(MOST_LISTED).chain(late).chain(selected.take(MOST_LISTED)).collect();
    all.into_iter().map(|unit| (stage.unit_paths()[unit].clone(), stage.name_of_command(unit))).collect()
}

/// Such as "the order for 2 Platoon to attack", with its number if he has several of that kind.
pub(super) fn order_name(editor: &Editor, path: &NodePath) -> Option<String> {
    let (document, (officer, _)) = (editor.document(), path.split_last()?);
    let kind = document.element(path)?.get("kind")?;
    let alike: Vec<NodePath> = children_named(document, &officer, "order")
        .filter(|(_, it)| it.get("kind") == Some(kind))
        .map(|(path, _)| path)
        .collect();
    let number = if alike.len() > 1 {
        format!(" ({})", alike.iter().position(|it| it == path)? + 1)
    } else {
        String::new()
    };
    Some(format!(
        "the order for {} to {kind}{number}",
        editor.stage().name_of_command(editor.stage().unit_at(&officer)?)
    ))
}

pub(super) fn orders(editor: &Editor) -> Vec<(NodePath, String)> {
    let of = |(officer, _): (NodePath, String)| {
        children_named(editor.document(), &officer, "order").map(|(path, _)| path).collect::<Vec<_>>()
    };
    commands(editor)
        .into_iter()
        .flat_map(of)
        .filter_map(|path| Some((path.clone(), order_name(editor, &path)?)))
        .collect()
}
