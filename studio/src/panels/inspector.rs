//! The form for whatever is selected, or for the scenario when nothing is.

use ares_model::{
    Document, Element, NodePath, Outfit, Rank, Tile,
    schema::{self, AttributeSpec},
};
use egui::{RichText, ScrollArea, Ui};

use crate::{
    command::{Command, Requests},
    editor::Editor,
    edits::{
        self, child_or_new, children_named, counted,
        ground::{Elevation, Terrains, reshape, size_of},
        is_sound, label_of, spec_at,
    },
    widgets::{self, field, form::Form, section, sentence::sentence, timing, title_case},
};

/// With `explains`, each attribute has what it does written under it.
pub fn ui(ui: &mut Ui, editor: &mut Editor, explains: bool, requests: &mut Requests) {
    let document = editor.document().clone();
    let paths: Vec<NodePath> = editor.selection().iter().cloned().collect();
    ScrollArea::vertical().id_salt("inspector").auto_shrink(false).show(ui, |ui| {
        ui.add_space(6.0);
        let name_of = |path: &NodePath| document.element(path).map(Element::name);
        match (paths.first(), editor.stage().path().cloned()) {
            (None, Some(scenario)) => scenario_form(ui, editor, &document, scenario, requests),
            (None, None) => {}
            _ if editor.selected_units().count() == paths.len() => {
                units_form(ui, editor, &document, &paths, explains, requests)
            }
            (Some(first), _) if paths.iter().all(|path| name_of(path) == name_of(first)) => {
                element_form(ui, editor, &paths, explains)
            }
            _ => {
                ui.heading(counted(paths.len(), "thing"));
                ui.weak("Select things of one kind to edit them together.");
            }
        }
    });
}

fn scenario_form(
    ui: &mut Ui,
    editor: &mut Editor,
    document: &Document,
    path: NodePath,
    requests: &mut Requests,
) {
    let (Some(scenario), Some(spec)) = (document.element(&path), spec_at(document, &path)) else { return };
    ui.add(egui::Label::new(RichText::new(label_of(scenario)).heading()).truncate());
    let (width, height) = size_of(scenario);
    ui.horizontal(|ui| {
        ui.label(format!("{width} × {height} tiles"));
        Command::ResizeScenario.button(ui, requests);
    });
    let paths = [path.clone()];
    let form = Form::new(document, &paths);
    let is_shown =
        |spec: &&AttributeSpec| !matches!(spec.name, "width" | "height") || !is_sound(document, &path);
    form.fields(ui, editor, spec.attributes().filter(is_shown));
    form.strays(ui, editor);
    let description =
        children_named(document, &path, "description").next().map(|(_, description)| description.text());
    let description = field::unindented(&description.unwrap_or_default());
    if let Some(text) = field::prose(ui, "description", &description, "What the scenario is about") {
        editor.extend("Describe scenario", |edit| {
            child_or_new(&mut edit.document, &path, "description")
                .and_then(|path| edit.document.element_mut(&path))
                .map(|it| it.set_text(&text))
        });
    }
}

fn units_form(
    ui: &mut Ui,
    editor: &mut Editor,
    document: &Document,
    paths: &[NodePath],
    explains: bool,
    requests: &mut Requests,
) {
    let stage = editor.stage();
    let indexes: Vec<usize> = editor.selected_units().collect();
    let highest = indexes.iter().map(|&unit| stage.units()[unit].rank).max().unwrap_or(Rank::Grunt);
    let mut select = None;
    if let [index] = indexes[..] {
        let (unit, command) = (&stage.units()[index], stage.command_of(index));
        ui.label(
            widgets::side_text(
                ui,
                unit.side,
                format!(
                    "{} {}",
                    unit.side.title(),
                    stage.scenario().map_or(unit.rank.title(), |it| it.wording().title(unit.side, unit.rank))
                ),
            )
            .heading(),
        );
        ui.horizontal_wrapped(|ui| {
            if let Some(commander) = unit.commander
                && ui
                    .button("His Commander")
                    .on_hover_text(stage.units()[commander.index()].label())
                    .clicked()
            {
                select = Some(vec![stage.unit_paths()[commander.index()].clone()]);
            }
            if command.len() > 1
                && ui
                    .button(format!("With His {} Men", command.len() - 1))
                    .on_hover_text("Select them all, to edit them together.")
                    .clicked()
            {
                select = Some(stage.unit_paths()[command].to_vec());
            }
        });
    } else {
        ui.heading(counted(paths.len(), "unit"));
    }
    let form = Form::new(document, paths).explained(explains);
    let own = schema::unit_element(highest)
        .attributes()
        .filter(|spec| matches!(spec.name, "id" | "name" | "command" | "x" | "y"));
    form.fields(ui, editor, own.filter(|spec| paths.len() == 1 || spec.name == "name"));
    form.strays(ui, editor);
    // An order to hold lies under him on the map, so this is the way to it.
    if let [path] = paths {
        if highest.is_officer() {
            sentence(ui, editor, path, |line| {
                line.words("He arrives");
                timing::arrival(line);
            });
        }
        orders(ui, editor, document, path, requests);
    }
    let (commanding, fighting): (Vec<_>, Vec<_>) =
        schema::UNIT_ATTRIBUTES.into_iter().flatten().partition(|spec| is_for_command(spec));
    section(ui, "As a soldier");
    form.fields(ui, editor, schema::unit_element(highest).attribute("kind"));
    if let [index] = indexes[..] {
        outfit(ui, &editor.stage().units()[index].outfit, requests);
    }
    form.fields(ui, editor, fighting);
    section(ui, if highest.is_officer() { "As an officer" } else { "Should he be promoted" });
    if indexes.iter().all(|&index| editor.stage().units()[index].rank == highest) {
        form.fields(ui, editor, schema::unit_element(highest).attribute("goal"));
    }
    form.fields(ui, editor, commanding);
    if let Some(paths) = select {
        editor.select(paths);
    }
}

/// What he carries, and the way to his kind.
fn outfit(ui: &mut Ui, outfit: &Outfit, requests: &mut Requests) {
    let Some(kind) = &outfit.kind else { return };
    let weapons: Vec<&str> = outfit.weapons.iter().map(|weapon| weapon.name.as_str()).collect();
    ui.horizontal_wrapped(|ui| {
        ui.weak(if weapons.is_empty() { "Unarmed".to_owned() } else { weapons.join(", ") });
        let edit = Command::EditKind(kind.to_string());
        if ui.small_button(edit.label()).clicked() {
            requests.push(edit);
        }
    });
}

/// Whether it matters only once he commands.
pub fn is_for_command(spec: &AttributeSpec) -> bool {
    !matches!(spec.kind, schema::ValueKind::Number { .. })
        || matches!(spec.name, "aggressiveness" | "search-depth")
}

fn orders(
    ui: &mut Ui,
    editor: &mut Editor,
    document: &Document,
    officer: &NodePath,
    requests: &mut Requests,
) {
    let orders: Vec<_> = children_named(document, officer, "order").collect();
    if !orders.is_empty() {
        section(ui, "Orders, in sequence");
    }
    for (index, (path, order)) in orders.iter().enumerate() {
        ui.horizontal(|ui| {
            let earlier = index.checked_sub(1).map(|earlier| &orders[earlier].0);
            if ui.add_enabled(earlier.is_some(), egui::Button::new("Sooner").small()).clicked() {
                editor.edit("Reorder orders", |edit| edits::swap(&mut edit.document, path, earlier?));
            }
            let goal = edits::tile_of(order)
                .and_then(|goal| Some(editor.stage().scenario()?.wording().place(goal)))
                .unwrap_or_default();
            let text = format!("{} {goal}", title_case(order.get("kind").unwrap_or("order")));
            if widgets::list_row(ui, false, text.trim_end()).clicked() {
                requests.push(Command::Reveal(path.clone()));
            }
        });
        ui.indent(path, |ui| timing::order(ui, editor, path));
    }
}

/// False for what the element does not state, and would do nothing for it.
fn has_a_bearing(spec: &AttributeSpec, element: &Element) -> bool {
    let is_in_a_sentence = matches!(
        (element.name(), spec.name),
        ("order", "after" | "delay" | "at-turn" | "until")
            | ("objective", "points" | "side" | "hold-for" | "after" | "held-by")
    );
    match (element.name(), spec.name) {
        _ if is_in_a_sentence => element
            .get(spec.name)
            .is_some_and(|value| spec.kind.check(value).is_err() || spec.kind.doubt(value).is_some()),
        _ if element.get(spec.name).is_some() => true,
        ("order", "x" | "y") => element.get("kind") != Some("hold"),
        ("obstacle", "garrison") => {
            edits::obstacle_of(element).is_some_and(|it| it.garrisoned(true).is_open() && !it.is_open())
        }
        _ => true,
    }
}

/// The plain form for elements of one kind, whatever they are and whatever is wrong with them.
pub fn element_form(ui: &mut Ui, editor: &mut Editor, paths: &[NodePath], explains: bool) {
    let document = &editor.document().clone();
    let Some((path, element)) = paths.first().and_then(|path| Some((path, document.element(path)?))) else {
        return;
    };
    let noun = if element.name() == "mines" { "minefield" } else { element.name() };
    ui.heading(if paths.len() == 1 { title_case(noun) } else { counted(paths.len(), noun) });
    let spec = spec_at(document, path);
    match spec {
        Some(spec) => ui.weak(spec.doc.replace('`', "")),
        None => {
            ui.colored_label(ui.visuals().error_fg_color, format!("<{}> is not known here.", element.name()))
        }
    };
    let form = Form::new(document, paths).explained(explains);
    let is_shared = |spec: &&AttributeSpec| paths.len() == 1 || !matches!(spec.name, "x" | "y");
    let specs = spec.into_iter().flat_map(schema::ElementSpec::attributes).filter(is_shared);
    let elements = paths.iter().filter_map(|path| document.element(path));
    form.fields(ui, editor, specs.filter(|spec| elements.clone().any(|it| has_a_bearing(spec, it))));
    form.strays(ui, editor);
    let [path] = paths else { return };
    match element.name() {
        "order" => timing::order(ui, editor, path),
        "objective" => sentence(ui, editor, path, |line| {
            line.words("It");
            timing::terms(line);
        }),
        _ => {}
    }
    if (spec.is_some_and(|spec| spec.holds_text) || !element.text().is_empty())
        && let Some(text) = ui.push_id(path, |ui| field::prose(ui, "text", &element.text(), "")).inner
    {
        editor.extend("Edit text", |edit| {
            edit.document.element_mut(path).map(|element| element.set_text(&text))
        });
    }
    ui.horizontal_wrapped(|ui| {
        if matches!(element.name(), "terrain" | "elevation" | "row")
            && ui
                .button("Mend All Rows")
                .on_hover_text("Cut or fill them to the map's size, and blank what is not valid.")
                .clicked()
        {
            editor.edit_at_length("Mend rows", |edit, progress| {
                let Some((path, size)) = edit.stage.path().zip(edit.scenario().map(|it| size_of(it))) else {
                    return;
                };
                let (document, still) = (&mut edit.document, Tile::default());
                _ = reshape::<Terrains>(document, path, size, still, &progress.part(0.0, 0.3)).and_then(
                    |()| reshape::<Elevation>(document, path, size, still, &progress.part(0.3, 1.0)),
                );
            });
        }
        let siblings =
            path.split_last().and_then(|(parent, _)| spec_at(document, &parent)).filter(|_| spec.is_none());
        if let Some(parent) = siblings.filter(|parent| !parent.children.is_empty()) {
            ui.menu_button("It means", |ui| {
                for meant in parent.children.iter().map(|child| child.element.name) {
                    if ui.button(meant).clicked() {
                        editor.edit("Mend element", |edit| {
                            edit.document.element_mut(path).map(|it| *it = edits::renamed(element, meant))
                        });
                    }
                }
            });
        }
        if !path.0.is_empty() && ui.button(format!("Delete This {}", title_case(noun))).clicked() {
            editor
                .edit(&format!("Delete {noun}"), |edit| edits::placed::delete(edit, &[path.clone()].into()));
        }
    });
}
