//! The rows of the import form that say how a height map is read.

use ares_maps::{Crop, Encoding, ImportOptions};
use ares_model::{METRES_PER_TILE, limits};
use egui::{ComboBox, DragValue, Ui};

/// What the preview shows, from which a new crop or size starts.
#[derive(Clone, Copy)]
pub struct Shown {
    pub rows: u32,
    pub crop: Crop,
}

impl Shown {
    pub const NOTHING: Shown = Shown { rows: 256, crop: Crop { x: 0, y: 0, width: 256, height: 256 } };
}

/// Within a grid of two columns.
pub fn rows(ui: &mut Ui, options: &mut ImportOptions, shown: Shown) {
    encoding(ui, &mut options.encoding);
    if matches!(options.encoding, None | Some(Encoding::Grey)) {
        let tick = ("Height scale", "How high white is in a grey picture, where black is 0 m.");
        optional(ui, tick, "Black to white", &mut options.height_scale, ImportOptions::HEIGHT_SCALE, |it| {
            DragValue::new(it).range(0.0..=ImportOptions::GREATEST_HEIGHT_SCALE).suffix(" m")
        });
    } else {
        options.height_scale = None;
    }
    let tick = ("Exaggeration", "Multiplies every height.");
    optional(ui, tick, "Factor", &mut options.exaggeration, 1.0, |it| {
        DragValue::new(it).range(ImportOptions::EXAGGERATIONS).speed(0.01).max_decimals(5).prefix("× ")
    });
    let tick = ("Cell size", "The ground across one pixel, in place of what the file says.");
    optional(ui, tick, "Metres to a pixel", &mut options.cell_size, METRES_PER_TILE.into(), |it| {
        DragValue::new(it).range(ImportOptions::CELL_SIZES).speed(0.1).max_decimals(3).suffix(" m")
    });
    let tick = ("No data", "A pixel with this value has no height, and is filled in from those around it.");
    optional(ui, tick, "Value of a hole", &mut options.no_data, 0.0, |it| DragValue::new(it));
    let tick = ("Flood it", "Ground at or below this height becomes water.");
    let low = options.height_scale.unwrap_or(ImportOptions::HEIGHT_SCALE) / 10.0;
    optional(ui, tick, "Water level", &mut options.water_level, low, |it| {
        DragValue::new(it).range(-limits::ELEVATION..=limits::ELEVATION).speed(0.1).suffix(" m")
    });
    crop(ui, &mut options.crop, shown);
    size(ui, &mut options.size, shown);
}

fn encoding(ui: &mut Ui, encoding: &mut Option<Encoding>) {
    let name = |encoding: Option<Encoding>| encoding.map_or("by the file", Encoding::word);
    ui.label("Encoding").on_hover_text("How a pixel gives a height.");
    let list = ComboBox::from_id_salt("encoding").selected_text(name(*encoding)).show_ui(ui, |ui| {
        for choice in [None].into_iter().chain(Encoding::ALL.iter().copied().map(Some)) {
            ui.selectable_value(encoding, choice, name(choice));
        }
    });
    list.response.accessible_name("Encoding");
    ui.end_row();
}

/// A box to tick, with its hint, and beside it a number called `name` that counts if it is ticked.
fn optional<T: Copy>(
    ui: &mut Ui,
    (tick, hint): (&str, &str),
    name: &str,
    value: &mut Option<T>,
    first: T,
    field: impl FnOnce(&mut T) -> DragValue,
) {
    let (mut is_set, mut number) = (value.is_some(), value.unwrap_or(first));
    ui.checkbox(&mut is_set, tick).on_hover_text(hint);
    if is_set {
        ui.add(field(&mut number).update_while_editing(false)).accessible_name(name);
    }
    ui.end_row();
    *value = is_set.then_some(number);
}

fn crop(ui: &mut Ui, crop: &mut Option<Crop>, shown: Shown) {
    let mut is_cropped = crop.is_some();
    ui.checkbox(&mut is_cropped, "Crop it").on_hover_text("Use only a rectangle of the pixels.");
    ui.end_row();
    *crop = is_cropped.then(|| crop.unwrap_or(shown.crop));
    let Some(Crop { x, y, width, height }) = crop else { return };
    for (label, least, fields) in
        [("Corner", 0, [("Left", x), ("Top", y)]), ("Extent", 1, [("Width", width), ("Height", height)])]
    {
        ui.label(label);
        ui.horizontal(|ui| {
            for (name, pixels) in fields {
                let field = DragValue::new(pixels).range(least..=u32::MAX).suffix(" px");
                ui.add(field.update_while_editing(false)).on_hover_text(name).accessible_name(name);
            }
        });
        ui.end_row();
    }
}

fn size(ui: &mut Ui, size: &mut Option<(u32, Option<u32>)>, shown: Shown) {
    fn tiles(side: &mut u32) -> DragValue<'_> {
        DragValue::new(side).range(1..=limits::MAP_SIDE).suffix(" tiles")
    }
    /// Small enough for a quick preview.
    const FIRST: u32 = 160;
    let (mut side, mut height) = (size.map(|size| size.0), size.and_then(|size| size.1));
    let tick = ("Resample it", "Tiles along the longer side or, if it is stretched, from west to east.");
    optional(ui, tick, "Size", &mut side, FIRST, tiles);
    if side.is_some() {
        let tick = ("Stretch it", "Tiles from north to south, whatever its proportions.");
        optional(ui, tick, "Rows", &mut height, shown.rows, tiles);
    }
    *size = side.map(|side| (side, height));
}
