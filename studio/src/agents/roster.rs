//! Every unit in a table that sorts and filters.

use std::cmp::Ordering;

use ares_model::{Rank, Side, Unit};
use egui::{Button, RichText, Sense, TextEdit, Ui, Vec2};
use egui_extras::{Column, TableBuilder};

use crate::{
    command::{Command, Requests},
    editor::Editor,
    history::Revision,
    stage::Stage,
    widgets::{self, title_case},
};

type Figure = fn(&Unit) -> f32;

/// The attributes that have a column, after those for the name, the side, the rank, the kind and the commander.
const FIGURES: [(&str, Figure); 11] = [
    ("x", |unit| unit.tile.x as f32),
    ("y", |unit| unit.tile.y as f32),
    ("health", |unit| unit.traits.health),
    ("armor", |unit| unit.traits.armor),
    ("speed", |unit| unit.traits.speed),
    ("sight", |unit| unit.traits.sight),
    ("fov", |unit| unit.traits.fov),
    ("range", |unit| unit.traits.range),
    ("accuracy", |unit| unit.traits.accuracy),
    ("morale", |unit| unit.traits.morale),
    ("aggressiveness", |unit| unit.traits.aggressiveness),
];
const WORDS: [&str; 5] = ["unit", "side", "rank", "kind", "commander"];

/// Which units are listed, and in what order.
#[derive(Clone, Default, PartialEq)]
struct Query {
    text: String,
    side: Option<Side>,
    rank: Option<Rank>,
    /// The column, and whether the greatest come first. None is the order of battle.
    sort: Option<(usize, bool)>,
}

#[derive(Default)]
pub struct Roster {
    query: Query,
    listed: Option<((Query, Revision, usize), Vec<usize>)>,
    /// The row from which Shift selects a range.
    anchor: usize,
}

fn commander<'a>(stage: &'a Stage, unit: &Unit) -> &'a str {
    unit.commander.map_or("", |commander| stage.units()[commander.index()].label())
}

fn kind(unit: &Unit) -> &str {
    unit.outfit.kind_name.as_deref().unwrap_or_default()
}

/// As people sort names: r9 before r10.
fn by_name(one: &str, other: &str) -> Ordering {
    let key = |name: &'_ str| name.trim_end_matches(|letter: char| letter.is_ascii_digit()).len();
    (&one[..key(one)], one.len(), one).cmp(&(&other[..key(other)], other.len(), other))
}

impl Query {
    fn run(&self, stage: &Stage) -> Vec<usize> {
        let (units, text) = (stage.units(), self.text.trim().to_lowercase());
        let is_listed = |unit: &Unit| {
            self.side.is_none_or(|side| side == unit.side)
                && self.rank.is_none_or(|rank| rank == unit.rank)
                && (text.is_empty()
                    || [unit.label(), &unit.id, kind(unit), commander(stage, unit)]
                        .iter()
                        .any(|name| name.to_lowercase().contains(&text)))
        };
        let mut listed: Vec<usize> = (0..units.len()).filter(|&unit| is_listed(&units[unit])).collect();
        if let Some((column, descends)) = self.sort {
            listed.sort_by(|&one, &other| {
                let (one, other) =
                    if descends { (&units[other], &units[one]) } else { (&units[one], &units[other]) };
                match column {
                    0 => by_name(one.label(), other.label()),
                    1 => one.side.cmp(&other.side),
                    2 => one.rank.cmp(&other.rank),
                    3 => by_name(kind(one), kind(other)),
                    4 => by_name(commander(stage, one), commander(stage, other)),
                    _ => FIGURES[column - WORDS.len()].1(one)
                        .total_cmp(&FIGURES[column - WORDS.len()].1(other)),
                }
            });
        }
        listed
    }

    fn filters(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.add(
                TextEdit::singleline(&mut self.text)
                    .hint_text("Name, kind or commander")
                    .desired_width(170.0),
            )
            .accessible_name("Filter");
            widgets::segments(
                ui,
                &mut self.side,
                &[(None, "Both sides"), (Some(Side::Red), "Red"), (Some(Side::Blue), "Blue")],
            );
        });
        let ranks: Vec<_> = [(None, "All ranks")]
            .into_iter()
            .chain(Rank::ALL.iter().map(|&rank| (Some(rank), rank.title())))
            .collect();
        widgets::segments(ui, &mut self.rank, &ranks);
    }

    fn heading(&mut self, ui: &mut Ui, column: usize, name: &str) {
        let descends = self.sort.filter(|sort| sort.0 == column).map(|sort| sort.1);
        let title = if name == "fov" { "FOV".to_owned() } else { title_case(name) };
        let button = ui.add(Button::new(RichText::new(title).strong()).frame(false));
        if let Some(descends) = descends {
            let (_, room) = ui.allocate_space(egui::vec2(4.0, 8.0));
            widgets::pointer(ui, room.left_center(), if descends { Vec2::DOWN } else { Vec2::UP });
        }
        if button.accessible_name(format!("Sort by {name}")).clicked() {
            self.sort = (descends != Some(true)).then_some((column, descends.is_some()));
        }
    }
}

impl Roster {
    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor, requests: &mut Requests) {
        self.query.filters(ui);
        let key = (self.query.clone(), editor.revision(), editor.scenario_index());
        self.listed.take_if(|(known, _)| *known != key);
        let (_, listed) = self.listed.get_or_insert_with(|| (key, self.query.run(editor.stage())));
        let paths_of = |editor: &Editor, units: &[usize]| {
            units.iter().map(|&unit| editor.stage().unit_paths()[unit].clone()).collect::<Vec<_>>()
        };
        ui.horizontal(|ui| {
            if ui.button("Select All Listed").clicked() {
                editor.select(paths_of(editor, listed));
            }
            ui.weak(format!(
                "{} of {} units. Dim figures are inherited.",
                listed.len(),
                editor.stage().units().len()
            ));
        });
        ui.style_mut().interaction.selectable_labels = false;
        let mut clicked = None;
        egui::ScrollArea::horizontal().show(ui, |ui| {
            let table = TableBuilder::new(ui).striped(true).sense(Sense::click()).auto_shrink(false);
            let table = table.cell_layout(egui::Layout::left_to_right(egui::Align::Center));
            let table = [104.0, 32.0, 50.0, 88.0, 92.0]
                .into_iter()
                .fold(table, |table, width| table.column(Column::initial(width).clip(true).resizable(true)));
            let table =
                table.columns(Column::auto().at_least(26.0), FIGURES.len()).header(22.0, |mut header| {
                    for (column, name) in WORDS.into_iter().chain(FIGURES.map(|figure| figure.0)).enumerate()
                    {
                        header.col(|ui| self.query.heading(ui, column, name));
                    }
                });
            table.body(|body| {
                body.rows(20.0, listed.len(), |mut row| {
                    let unit = listed[row.index()];
                    cells(&mut row, editor, unit);
                    if row.response().double_clicked() {
                        requests.push(Command::FindSelection);
                    }
                    clicked = clicked.or(row.response().clicked().then_some(row.index()));
                });
            });
        });
        let Some(row) = clicked else { return };
        let modifiers = ui.input(|input| input.modifiers);
        self.anchor = if modifiers.shift { self.anchor.min(listed.len() - 1) } else { row };
        let paths = paths_of(editor, &listed[row.min(self.anchor)..=row.max(self.anchor)]);
        if modifiers.command {
            paths.iter().for_each(|path| editor.toggle(path))
        } else {
            editor.select(paths)
        }
    }
}

fn cells(row: &mut egui_extras::TableRow, editor: &Editor, index: usize) {
    let stage = editor.stage();
    let (unit, path) = (&stage.units()[index], &stage.unit_paths()[index]);
    row.set_selected(editor.selection().contains(path));
    row.col(|ui| _ = ui.label(unit.label()));
    row.col(|ui| _ = ui.label(widgets::side_text(ui, unit.side, unit.side.title())));
    row.col(|ui| _ = ui.label(unit.rank.title()));
    row.col(|ui| _ = ui.label(kind(unit)));
    row.col(|ui| _ = ui.label(commander(stage, unit)));
    let element = editor.document().element(path);
    for (name, figure) in FIGURES {
        let text = RichText::new(figure(unit).to_string());
        row.col(|ui| {
            _ = ui.label(if element.is_some_and(|own| own.get(name).is_some()) {
                text.strong()
            } else {
                text.weak()
            })
        });
    }
}
