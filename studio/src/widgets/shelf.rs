//! The list of a file's formations, tactics or doctrines, with all that can be done to one as a whole.

use ares_model::{Element, NodePath, Side};
use egui::{ScrollArea, Ui};

use super::{form::Form, list_row, section, title_case};
use crate::{
    command::{Command, Requests},
    editor::Editor,
    edits::{army::army_path, counted, label_of, library, spec_at},
    history::Revision,
};

#[derive(Default)]
pub struct Shelf {
    /// Counted among those of its kind.
    pub chosen: usize,
    uses: Option<((Revision, usize), Vec<NodePath>)>,
}

impl Shelf {
    pub fn chosen(&self, editor: &Editor, kind: &str) -> Option<(NodePath, Element)> {
        library::items(editor.document(), kind)
            .take(self.chosen + 1)
            .last()
            .map(|(path, item)| (path, item.clone()))
    }

    /// `blank` is what a new one starts as.
    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor, blank: Element, requests: &mut Requests) {
        let (document, kind) = (editor.document().clone(), blank.name().to_owned());
        self.chosen = self.chosen.min(library::items(&document, &kind).count().saturating_sub(1));
        ui.add_space(6.0);
        let mut is_new = false;
        ui.horizontal(|ui| {
            if ui.button(format!("New {}", title_case(&kind))).clicked() {
                self.add(editor, blank, &format!("New {kind}"));
                is_new = true;
            }
            if ui
                .button("Import…")
                .on_hover_text("Add the formations, tactics and doctrines of another file.")
                .clicked()
            {
                requests.push(Command::ImportLibrary);
            }
        });
        ScrollArea::vertical().id_salt("shelf").max_height(230.0).auto_shrink([false, true]).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, (_, item)) in library::items(&document, &kind).enumerate() {
                if list_row(ui, index == self.chosen, label_of(item)).clicked() {
                    self.chosen = index;
                }
            }
        });
        let Some((path, item)) = self.chosen(editor, &kind) else { return };
        ui.separator();
        let (document, paths) = (editor.document().clone(), [path.clone()]);
        let form = Form::new(&document, &paths).asking_for_a_name(is_new);
        form.fields(
            ui,
            editor,
            ["name", "id"].iter().filter_map(|name| spec_at(&document, &path)?.attribute(name)),
        );
        form.strays(ui, editor);
        ui.horizontal(|ui| {
            if ui.button("Duplicate").clicked() {
                self.duplicate(editor, &item);
            }
            if ui.button("Export…").on_hover_text("Save it as an XML file of its own.").clicked() {
                requests.push(Command::Export(vec![path.clone()]));
            }
            Command::DeleteItem(path).button(ui, requests);
        });
        self.uses_ui(ui, editor, &item, requests);
    }

    pub fn duplicate(&mut self, editor: &mut Editor, item: &Element) {
        self.add(editor, item.clone(), &format!("{} copy", label_of(item)));
    }

    fn add(&mut self, editor: &mut Editor, item: Element, name: &str) {
        let added =
            editor.edit(&format!("New {}", item.name()), |edit| library::add(&mut edit.document, item, name));
        self.chosen = added.unwrap_or(self.chosen);
    }

    fn uses_ui(&mut self, ui: &mut Ui, editor: &mut Editor, item: &Element, requests: &mut Requests) {
        const LISTED: usize = 6;
        let (key, id) = ((editor.revision(), self.chosen), item.id().unwrap_or_default());
        if !ui.input(|input| input.pointer.any_down()) {
            self.uses.take_if(|(known, _)| *known != key);
        }
        let (_, uses) =
            self.uses.get_or_insert_with(|| (key, library::uses(editor.document(), item.name(), id)));
        section(
            ui,
            &if uses.is_empty() {
                "Not given to anyone".to_owned()
            } else {
                format!("Given {}", counted(uses.len(), "time"))
            },
        );
        if item.name() == "tactic" {
            ui.weak("An officer with no list of tactics may choose any.");
        }
        for user in uses.iter().take(LISTED) {
            if list_row(ui, false, library::describe_user(editor.document(), user)).clicked() {
                requests.push(Command::Reveal(user.clone()));
            }
        }
        ui.menu_button("Give It To", |ui| give_menu(ui, editor, item.name(), id));
    }
}

fn give_menu(ui: &mut Ui, editor: &mut Editor, kind: &str, id: &str) {
    let attributes: &[(&str, &str)] = match kind {
        "formation" => &[("move-formation", ", to march in"), ("defend-formation", ", to defend in")],
        "tactic" => &[("tactics", ", as the only tactic")],
        _ => &[("doctrine", "")],
    };
    let army = |side| editor.stage().path().and_then(|scenario| army_path(editor.document(), scenario, side));
    let mut takers: Vec<(String, Vec<NodePath>)> = Side::ALL
        .iter()
        .map(|&side| (format!("{} army", side.title()), army(side).into_iter().collect()))
        .collect();
    let is_officer = |path: &&NodePath| {
        editor.stage().unit_at(path).is_some_and(|unit| editor.stage().units()[unit].rank.is_officer())
    };
    takers
        .push(("Selected officers".into(), editor.selection().iter().filter(is_officer).cloned().collect()));
    for (taker, paths) in takers {
        for (attribute, purpose) in attributes {
            if ui.add_enabled(!paths.is_empty(), egui::Button::new(format!("{taker}{purpose}"))).clicked() {
                editor.edit(&format!("Set {attribute}"), |edit| {
                    paths.iter().for_each(|path| library::give(&mut edit.document, path, attribute, id));
                });
            }
        }
    }
}
