//! The menu that has somebody use an item of the library.

use ares_model::{NodePath, Side, limits};
use egui::{Button, ScrollArea, Ui};

use crate::{
    editor::Editor,
    edits::{army::army_path, label_of, library},
};

pub fn menu(ui: &mut Ui, editor: &mut Editor, kind: &str, id: &str) {
    let attributes: &[(&str, &str)] = match kind {
        "formation" => &[("move-formation", ", to march in"), ("defend-formation", ", to defend in")],
        "tactic" => &[("tactics", ", as the only tactic")],
        "kind" => &[("kind", ", every man")],
        "weapon" => return ScrollArea::vertical().show(ui, |ui| to_a_kind(ui, editor, id)).inner,
        _ => &[("doctrine", "")],
    };
    let army = |side| editor.stage().path().and_then(|scenario| army_path(editor.document(), scenario, side));
    let mut takers: Vec<(String, Vec<NodePath>)> = Side::ALL
        .iter()
        .map(|&side| (format!("{} army", side.title()), army(side).into_iter().collect()))
        .collect();
    let (stage, is_for_all) = (editor.stage(), kind == "kind");
    let selected =
        editor.selected_units().filter(|&unit| is_for_all || stage.units()[unit].rank.is_officer());
    let title = if is_for_all { "Selected units" } else { "Selected officers" };
    takers.push((title.into(), selected.map(|unit| stage.unit_paths()[unit].clone()).collect()));
    for (taker, paths) in takers {
        for (attribute, purpose) in attributes {
            if ui.add_enabled(!paths.is_empty(), Button::new(format!("{taker}{purpose}"))).clicked() {
                editor.edit(&format!("Set {attribute}"), |edit| {
                    paths.iter().for_each(|path| library::give(&mut edit.document, path, attribute, id));
                });
            }
        }
    }
}

/// The weapon comes after those that the kind has.
fn to_a_kind(ui: &mut Ui, editor: &mut Editor, weapon: &str) {
    let document = editor.document().clone();
    for (path, kind) in library::catalogue(&document, "kind") {
        let mut weapons: Vec<&str> =
            kind.get("weapons").unwrap_or(library::RIFLE).split_ascii_whitespace().collect();
        let has_room = weapons.len() < limits::WEAPONS && !weapons.contains(&weapon);
        if ui.add_enabled(has_room, Button::new(label_of(kind))).clicked() {
            weapons.push(weapon);
            editor.edit("Set weapons", |edit| {
                let path = path.or_else(|| library::adopt(&mut edit.document, kind))?;
                edit.document.element_mut(&path).map(|kind| kind.set("weapons", weapons.join(" ")))
            });
        }
    }
}
