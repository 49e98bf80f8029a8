//! A form for the attributes of one element or of many at once, built from the schema's tables.

use ares_model::{
    Document, Element, NodePath,
    schema::{self, AttributeSpec},
};
use egui::{Button, Label, RichText, Ui, vec2};

use super::{
    field::{self, Change, Shown},
    title_case,
};
use crate::{
    editor::Editor,
    edits::{
        army::rank_of,
        child_or_new,
        inheritance::{Heritage, Source},
        library, mission, remove, spec_at,
    },
};

pub struct Form<'a> {
    /// As it was when the frame came to the form.
    document: &'a Document,
    paths: &'a [NodePath],
    /// If the attributes are those of a child, which need not be there yet: its name.
    child: Option<&'static str>,
    /// Each element, with what it inherits from.
    elements: Vec<(Option<&'a Element>, Heritage<'a>)>,
    /// The built-in item that the one element is or replaces. It is written into the file when it is first changed.
    original: Option<&'static Element>,
    /// Whether each field has its explanation under it, and not only in its tooltip.
    explains: bool,
    /// Whether the name takes the keyboard in this frame.
    asks_for_a_name: bool,
}

impl<'a> Form<'a> {
    pub fn new(document: &'a Document, paths: &'a [NodePath]) -> Form<'a> {
        let mut last = None;
        let with_heritage = |path: &NodePath| {
            let Some(element) = document.element(path) else { return (None, Heritage::default()) };
            let army = path
                .0
                .iter()
                .take(2)
                .try_fold(document.root(), |outer, &place| outer.nodes()[place].element());
            // Thousands may be selected, and most are like the man before them.
            let key = (army.map(std::ptr::from_ref), element.name(), element.get("kind"));
            last.take_if(|(known, _)| *known != key);
            (Some(element), last.get_or_insert_with(|| (key, Heritage::of(document, element, army))).1)
        };
        Form {
            document,
            paths,
            child: None,
            elements: paths.iter().map(with_heritage).collect(),
            original: match paths {
                [path] if path.0.len() == 1 => document.element(path).and_then(library::original_of),
                _ => None,
            },
            explains: false,
            asks_for_a_name: false,
        }
    }

    /// For a child of the element at `parent`, which is added when something is first set in it.
    pub fn of_child(document: &'a Document, parent: &'a NodePath, name: &'static str) -> Form<'a> {
        let child =
            document.element(parent).and_then(|parent| parent.children().find(|child| child.name() == name));
        Form {
            document,
            paths: std::slice::from_ref(parent),
            child: Some(name),
            elements: vec![(child, Heritage::default())],
            original: None,
            explains: false,
            asks_for_a_name: false,
        }
    }

    pub fn explained(self, explains: bool) -> Form<'a> {
        Form { explains, ..self }
    }

    /// For a weapon, which takes from this scenario's rules what it does not state.
    pub fn under_the_rules_of(mut self, scenario: Option<&'a Element>) -> Form<'a> {
        self.elements.iter_mut().for_each(|(_, heritage)| *heritage = Heritage::of_a_weapon(scenario));
        self
    }

    pub fn asking_for_a_name(self, asks_for_a_name: bool) -> Form<'a> {
        Form { asks_for_a_name, ..self }
    }

    pub fn fields<'s>(
        &self,
        ui: &mut Ui,
        editor: &mut Editor,
        specs: impl IntoIterator<Item = &'s AttributeSpec>,
    ) {
        for spec in specs {
            // A field of its own for each subject, or half-typed text would land on the next one selected.
            ui.push_id((self.paths.first(), self.paths.len(), spec.name), |ui| self.row(ui, editor, spec));
        }
    }

    fn row(&self, ui: &mut Ui, editor: &mut Editor, spec: &AttributeSpec) {
        if !self.explains
            && !ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, vec2(1.0, 22.0)))
            && self.elements.len() > 100
        {
            return ui.add_space(ui.spacing().interact_size.y);
        }
        let (mut value, mut is_mixed, mut is_stated, mut source) = (None, false, false, Source::Default);
        for (index, (element, heritage)) in self.elements.iter().enumerate() {
            let own = element.and_then(|element| element.get(spec.name));
            let (inherited, from) = heritage.value(spec);
            let effective = own.or(inherited);
            value = if index == 0 { effective } else { value };
            is_mixed |= effective != value;
            // What a built-in item came with is not the author's doing.
            is_stated |= own != self.as_built_in(spec.name);
            source = if source == Source::Default { from } else { source };
        }
        let source = if self.as_built_in(spec.name).is_some() { "built-in" } else { source.word() };
        let mistake = value.and_then(|value| spec.kind.check(value).err());
        let taken = if spec.name == "id" { self.ids_of_others() } else { Vec::new() };
        let is_shared = spec.name == "id" && value.is_some_and(|id| self.is_shared_among_units(editor, id));
        let name = if spec.name == "command" { "Troops' name".to_owned() } else { title_case(spec.name) };
        // Only an order to hold can do without a place.
        let holds =
            || self.elements.iter().all(|(order, _)| order.and_then(|it| it.get("kind")) == Some("hold"));
        let is_required = spec.required || matches!(spec.name, "x" | "y") && !holds();
        let change = ui.horizontal(|ui| {
            let label = match mistake.is_some() || is_shared {
                true => RichText::new(&name).color(ui.visuals().error_fg_color),
                false if is_stated && !is_required => RichText::new(&name).strong(),
                false => RichText::new(&name),
            };
            let width = (ui.available_width() - field::WIDTH - 68.0).clamp(60.0, 150.0);
            let cell = ui.allocate_ui(vec2(width, ui.spacing().interact_size.y), |ui| {
                ui.set_min_width(width);
                ui.add(Label::new(label).truncate().show_tooltip_when_elided(false))
            });
            cell.inner.on_hover_text(format!("{name}: {}", explanation(spec)));
            let change = field::ui(
                ui,
                spec,
                Shown {
                    value,
                    is_mixed,
                    taken: &taken,
                    takes_the_keyboard: self.asks_for_a_name && spec.name == "name",
                },
                self.document,
            );
            let is_inheritable =
                !is_required && !matches!(spec.kind, schema::ValueKind::Text | schema::ValueKind::Id);
            if is_stated && is_inheritable {
                let reset = ui
                    .add(Button::new(RichText::new("reset").small()).small())
                    .accessible_name(format!("Reset {name}"));
                return change.or(reset
                    .on_hover_text(format!("Go back to the {source} value."))
                    .clicked()
                    .then_some(Change::Unset));
            } else if is_inheritable {
                ui.label(RichText::new(source).small().weak());
            }
            change
        });
        let doubt = value.and_then(|value| spec.kind.doubt(value));
        if let Some(refusal) = last_refusal(ui, change.inner.as_ref()) {
            ui.colored_label(ui.visuals().error_fg_color, refusal);
        } else if let Some((mistake, value)) = mistake.zip(value) {
            ui.colored_label(
                ui.visuals().error_fg_color,
                format!("“{value}” {}: {}", mistake.complaint, mistake.help),
            );
        } else if let Some((doubt, value)) = doubt.zip(value) {
            ui.colored_label(
                ui.visuals().warn_fg_color,
                format!("“{value}” {}: {}", doubt.complaint, doubt.help),
            );
        } else if is_shared {
            ui.colored_label(ui.visuals().error_fg_color, "Another unit has this id; each needs his own.");
        } else if self.explains {
            ui.label(RichText::new(explanation(spec)).small().weak());
            ui.add_space(3.0);
        }
        match change.inner {
            Some(Change::Set(value)) => self.apply(editor, spec.name, Some(&value)),
            Some(Change::Unset) => self.reset(editor, spec.name),
            Some(Change::Refused(_)) | None => {}
        }
    }

    fn as_built_in(&self, attribute: &str) -> Option<&'static str> {
        self.original?.get(attribute)
    }

    fn is_shared_among_units(&self, editor: &Editor, id: &str) -> bool {
        let is_a_unit = matches!(self.elements[..], [(Some(element), _)] if rank_of(element).is_some());
        is_a_unit && editor.stage().units().iter().filter(|unit| &*unit.id == id.trim()).nth(1).is_some()
    }

    /// For a top-level element, the ids of the others of its kind.
    fn ids_of_others(&self) -> Vec<&str> {
        let ([path], [(Some(element), _)]) = (self.paths, &self.elements[..]) else { return Vec::new() };
        if matches!(element.name(), "place" | "objective" | "trigger") {
            let siblings =
                self.document.element(&mission::scenario_of(path)).into_iter().flat_map(Element::children);
            return siblings
                .filter(|it| mission::are_rivals(it.name(), element.name()) && !std::ptr::eq(*it, *element))
                .filter_map(Element::id)
                .collect();
        }
        library::catalogue(self.document, element.name())
            .into_iter()
            .filter(|(other, _)| other.as_ref() != Some(path))
            .filter_map(|(_, other)| other.id())
            .collect()
    }

    /// A built-in item that has no change left goes out of the file again.
    fn reset(&self, editor: &mut Editor, attribute: &str) {
        let (Some(original), [path]) = (self.original, self.paths) else {
            return self.apply(editor, attribute, None);
        };
        editor.extend(&format!("Set {attribute}"), |edit| {
            library::adopt(&mut edit.document, original);
            let item = edit.document.element_mut(path)?;
            match original.get(attribute) {
                Some(value) => item.set(attribute, value),
                None => item.remove(attribute),
            }
            (item == original).then(|| remove(&mut edit.document, path))
        });
    }

    fn adopt(&self, document: &mut Document) {
        if let Some(original) = self.original {
            library::adopt(document, original);
        }
    }

    /// Sets an attribute, or with no `value` removes it.
    fn apply(&self, editor: &mut Editor, attribute: &str, value: Option<&str>) {
        if let ([path], Some(text), None) = (self.paths, value, self.child)
            && let Some(item) = self
                .document
                .element(path)
                .filter(|_| path.0.len() == 1 && matches!(attribute, "id" | "name"))
        {
            // From the start of the typing each time, so that no id met on the way captures the uses.
            return editor.revise(&format!("Rename {}", item.name()), |edit| {
                self.adopt(&mut edit.document);
                match attribute {
                    "name" => library::set_name(&mut edit.document, path, text),
                    _ => library::set_id(&mut edit.document, path, text.trim()),
                }
            });
        }
        if let ([path], [(Some(element), _)], Some(text), None) =
            (self.paths, &self.elements[..], value, self.child)
            && let Some(kind) = mission::kind_of(element)
            && (attribute == "id" || attribute == "name" && kind != "unit")
        {
            return editor.revise(&format!("Rename {kind}"), |edit| match attribute {
                "name" => mission::set_name(&mut edit.document, path, text),
                _ => mission::set_id(&mut edit.document, path, text.trim()),
            });
        }
        editor.extend(&format!("Set {attribute}"), |edit| {
            self.adopt(&mut edit.document);
            for path in self.paths {
                let path = self
                    .child
                    .map_or(Some(path.clone()), |name| child_or_new(&mut edit.document, path, name));
                match (path.and_then(|path| edit.document.element_mut(&path)), value) {
                    (Some(element), Some(value)) => element.set(attribute, value),
                    (Some(element), None) => element.remove(attribute),
                    (None, _) => {}
                }
            }
        });
    }

    /// Attributes that the grammar does not know, each with a way to be rid of it.
    pub fn strays(&self, ui: &mut Ui, editor: &mut Editor) {
        let ([path], [(Some(element), _)]) = (self.paths, &self.elements[..]) else { return };
        let spec = spec_at(self.document, path)
            .and_then(|spec| self.child.map_or(Some(spec), |name| spec.child(name)));
        let is_stray = |&(name, value): &(&str, &str)| {
            spec.is_some_and(|spec| spec.attribute(name).is_none()) && !schema::is_for_xml_tools(name, value)
        };
        for (name, value) in element.attributes().filter(is_stray) {
            ui.colored_label(ui.visuals().error_fg_color, format!("{name}=\"{value}\" is not known here."));
            ui.horizontal(|ui| {
                if ui.button("Remove").accessible_name(format!("Remove {name}")).clicked() {
                    self.apply(editor, name, None);
                }
                ui.menu_button("It means", |ui| {
                    for meant in spec.into_iter().flat_map(schema::ElementSpec::attributes) {
                        if ui.button(meant.name).clicked() {
                            editor.edit("Mend attribute", |edit| {
                                let path = self.child.map_or(Some(path.clone()), |name| {
                                    child_or_new(&mut edit.document, path, name)
                                });
                                let element = edit.document.element_mut(&path?)?;
                                element.remove(name);
                                element.set(meant.name, value);
                                Some(())
                            });
                        }
                    }
                });
            });
        }
    }
}

/// Why the row's field did not take what was typed. That is shown until it takes something, or leaves the screen.
fn last_refusal(ui: &Ui, change: Option<&Change>) -> Option<String> {
    let id = ui.make_persistent_id("refusal");
    let reason = match (change, super::kept_text(ui, id)) {
        (Some(Change::Refused(reason)), _) => reason.clone(),
        (Some(_), _) => return None,
        (None, last) => last?,
    };
    super::keep_text(ui, id, reason.clone());
    Some(reason)
}

fn spoken(limit: f64) -> String {
    if limit >= 1e6 { format!("{} million", limit / 1e6) } else { limit.to_string() }
}

/// What it does, its range and its default.
fn explanation(spec: &AttributeSpec) -> String {
    let mut text = spec.doc.replace('`', "");
    if let schema::ValueKind::Number { min, max, .. } = spec.kind {
        text += format!(" From {} to {} {}", spoken(min), spoken(max), spec.unit).trim_end();
        text += &spec.default.map_or(".".to_owned(), |default| format!("; default {default}."));
    }
    text
}
