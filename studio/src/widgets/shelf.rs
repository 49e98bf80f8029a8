//! The list of a file's formations, tactics, doctrines, weapons or kinds, with all that can be done to one as a whole.

use ares_model::{Document, Element, NodePath};
use egui::{Align2, ScrollArea, TextStyle, Ui, vec2};

use super::{form::Form, give, list_row, section, title_case};
use crate::{
    command::{Command, Requests},
    editor::Editor,
    edits::{counted, label_of, library, spec_at},
    history::Revision,
};

#[derive(Default)]
pub struct Shelf {
    /// Its place in the [`library::catalogue`].
    pub chosen: usize,
    /// The one that the list has last scrolled to.
    shown: usize,
    uses: Option<((Revision, usize), Vec<NodePath>)>,
}

impl Shelf {
    /// The chosen item, with its path unless it is built in.
    pub fn entry(&self, editor: &Editor, kind: &str) -> Option<(Option<NodePath>, Element)> {
        let mut all = library::catalogue(editor.document(), kind);
        all.truncate(self.chosen + 1);
        all.pop().map(|(path, item)| (path, item.clone()))
    }

    /// The chosen item, if it is in the file.
    pub fn chosen(&self, editor: &Editor, kind: &str) -> Option<(NodePath, Element)> {
        self.entry(editor, kind).and_then(|(path, item)| Some((path?, item)))
    }

    /// For a form: the document with the chosen item in it, where a first change will put it if it is built in.
    pub fn opened(&self, editor: &Editor, kind: &str) -> Option<(Document, NodePath)> {
        let (path, item) = self.entry(editor, kind)?;
        let mut document = editor.document().clone();
        let path = path.or_else(|| library::adopt(&mut document, &item))?;
        Some((document, path))
    }

    /// `blank` is what a new one starts as.
    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor, blank: Element, requests: &mut Requests) {
        let kind = blank.name().to_owned();
        ui.add_space(6.0);
        let mut is_new = false;
        ui.horizontal(|ui| {
            if ui.button(format!("New {}", title_case(&kind))).clicked() {
                self.add(editor, blank, &format!("New {kind}"));
                is_new = true;
            }
            if ui
                .button("Import…")
                .on_hover_text("Add the formations, tactics, doctrines, weapons and kinds of another file.")
                .clicked()
            {
                requests.push(Command::ImportLibrary);
            }
        });
        self.list(ui, editor.document(), &kind);
        let (Some((own, item)), Some((document, path))) =
            (self.entry(editor, &kind), self.opened(editor, &kind))
        else {
            return;
        };
        ui.separator();
        let (paths, is_built_in) = ([path], library::original_of(&item).is_some());
        let form = Form::new(&document, &paths).asking_for_a_name(is_new);
        let spec_of = |name| spec_at(&document, &paths[0])?.attribute(name);
        // Every built-in item that is not in the file yet has the same path, and must not share half-typed text.
        ui.push_id(item.id().filter(|_| is_built_in), |ui| form.fields(ui, editor, spec_of("name")));
        // The id is what makes it replace the built-in one.
        ui.add_enabled_ui(!is_built_in, |ui| form.fields(ui, editor, spec_of("id")));
        form.strays(ui, editor);
        ui.horizontal(|ui| {
            if ui.button("Duplicate").clicked() {
                self.duplicate(editor, &item);
            }
            let Some(path) = own else { return };
            if ui.button("Export…").on_hover_text("Save it as an XML file of its own.").clicked() {
                requests.push(Command::Export(vec![path.clone()]));
            }
            if !is_built_in {
                Command::DeleteItem(path).button(ui, requests);
            } else if ui.button("Restore").on_hover_text("Go back to the built-in one.").clicked() {
                requests.push(Command::DeleteItem(path));
            }
        });
        self.uses_ui(ui, editor, &item, requests);
    }

    fn list(&mut self, ui: &mut Ui, document: &Document, kind: &str) {
        let all = library::catalogue(document, kind);
        self.chosen = self.chosen.min(all.len().saturating_sub(1));
        let height = if matches!(kind, "weapon" | "kind") { 440.0 } else { 230.0 };
        ScrollArea::vertical().id_salt(kind).max_height(height).auto_shrink([false, true]).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, (path, item)) in all.iter().enumerate() {
                let row = list_row(ui, index == self.chosen, label_of(item));
                if library::original_of(item).is_some() {
                    let (tag, colour) = match path {
                        Some(_) => ("changed", ui.visuals().warn_fg_color),
                        None => ("built-in", ui.visuals().weak_text_color()),
                    };
                    let (place, font) =
                        (row.rect.right_center() - vec2(12.0, 0.0), TextStyle::Small.resolve(ui.style()));
                    ui.painter().text(place, Align2::RIGHT_CENTER, tag, font, colour);
                }
                if row.clicked() {
                    self.chosen = index;
                }
                if index == self.chosen && std::mem::replace(&mut self.shown, index) != index {
                    row.scroll_to_me(None);
                }
            }
        });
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
        let carriers =
            if item.name() == "weapon" { built_in_carriers(editor.document(), id) } else { Vec::new() };
        match uses.len() + carriers.len() {
            0 => section(ui, "Not given to anyone"),
            count => section(ui, &format!("Used in {}", counted(count, "place"))),
        }
        match (item.name(), id) {
            ("tactic", _) => _ = ui.weak("An officer with no list of tactics may choose any."),
            ("weapon", library::RIFLE) => _ = ui.weak("Every man who has no kind carries it too."),
            _ => {}
        }
        for kind in carriers {
            if list_row(ui, false, format!("The kind {}", label_of(kind))).clicked() {
                requests.push(Command::EditKind(kind.id().unwrap_or_default().to_owned()));
            }
        }
        for user in uses.iter().take(LISTED) {
            if list_row(ui, false, library::describe_user(editor.document(), user)).clicked() {
                requests.push(Command::Reveal(user.clone()));
            }
        }
        ui.menu_button("Give It To", |ui| give::menu(ui, editor, item.name(), id));
    }
}

/// The kinds that carry a weapon though the file does not say so.
fn built_in_carriers<'a>(document: &'a Document, weapon: &str) -> Vec<&'a Element> {
    let kinds = library::catalogue(document, "kind").into_iter().filter(|(path, _)| path.is_none());
    let carries = |kind: &&Element| kind.get("weapons").unwrap_or_default().split(' ').any(|id| id == weapon);
    kinds.map(|(_, kind)| kind).filter(carries).collect()
}
