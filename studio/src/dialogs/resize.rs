//! Resizes the map, and says beforehand what will be lost.

use ares_model::Tile;
use egui::{Button, Context, Grid, vec2};

use super::{Dialog, scenario::size_fields};
use crate::{
    command::Requests,
    editor::Editor,
    edits::{ground::size_of, scenarios::Resize},
    widgets,
};

const ANCHORS: [[&str; 3]; 3] = [
    ["North-west", "North", "North-east"],
    ["West", "Middle", "East"],
    ["South-west", "South", "South-east"],
];

pub struct ResizeMap {
    old: (i32, i32),
    size: (i32, i32),
    /// What stays where it is: halves of the way from west to east and from north to south.
    anchor: (i32, i32),
    losses: Option<(Resize, Vec<String>)>,
}

impl ResizeMap {
    pub fn new(editor: &Editor) -> Option<ResizeMap> {
        let old = size_of(editor.scenario()?);
        Some(ResizeMap { old, size: old, anchor: (0, 0), losses: None })
    }

    fn resize(&self) -> Resize {
        let shift = Tile::new(
            (self.size.0 - self.old.0) * self.anchor.0 / 2,
            (self.size.1 - self.old.1) * self.anchor.1 / 2,
        );
        Resize { size: self.size, shift }
    }
}

impl Dialog for ResizeMap {
    fn show(&mut self, context: &Context, editor: &mut Editor, _: &mut Requests) -> bool {
        let answer = widgets::dialog(context, "Resize map", |ui| {
            size_fields(ui, &mut self.size);
            ui.label(format!("It is {} × {} now. Keep its:", self.old.0, self.old.1));
            Grid::new("anchor").spacing([3.0, 3.0]).show(ui, |ui| {
                for (south, row) in (0..).zip(ANCHORS) {
                    for (east, name) in (0..).zip(row) {
                        if ui
                            .add_sized(
                                vec2(96.0, 24.0),
                                Button::new(name).selected(self.anchor == (east, south)),
                            )
                            .clicked()
                        {
                            self.anchor = (east, south);
                        }
                    }
                    ui.end_row();
                }
            });
            let resize = self.resize();
            self.losses.take_if(|(known, _)| *known != resize);
            let (_, losses) = self.losses.get_or_insert_with(|| {
                (resize, editor.scenario().map(|it| resize.losses(it)).unwrap_or_default())
            });
            if losses.is_empty() {
                ui.label("Nothing will be lost.");
            } else {
                ui.colored_label(
                    ui.visuals().warn_fg_color,
                    format!("This will be lost: {}.", losses.join(", ")),
                );
            }
            ui.weak("An officer who falls off the map takes his men along.");
            widgets::choices(ui, &["Resize", "Cancel"])
        });
        if let Some(path) = editor.stage().path().cloned().filter(|_| answer == Some(Some(0))) {
            let resize = self.resize();
            editor.edit_at_length("Resize map", move |edit, progress| {
                edit.select = Some(Default::default());
                _ = resize.apply(&mut edit.document, &path, progress);
            });
        }
        answer == Some(None)
    }
}
