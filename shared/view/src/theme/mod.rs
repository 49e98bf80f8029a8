//! The look that Studio and the Player share.

mod memory;

pub use memory::remember;

use ares_model::Side;
use egui::{Color32, Context, CornerRadius, FontId, Stroke, TextStyle, Theme, Visuals, vec2};

/// Marks what is selected, on the map and in the battle view.
pub const SELECTION: Color32 = rgb(0xffc933);
/// Lines and lettering on the map, which is paper in both themes.
pub const INK: Color32 = rgb(0x24262b);
/// What labels on the map are written on.
pub(crate) const PAPER: Color32 = rgb(0xfffdf5);
/// A line of sight to a friend.
pub const FRIEND: Color32 = rgb(0x0f9d6b);
/// A line of sight to an enemy.
pub const FOE: Color32 = rgb(0xe5189a);
/// The ground worth holding.
pub const OBJECTIVE: Color32 = rgb(0x8a3fb0);

/// A colour written as `0xRRGGBB`.
pub const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

/// A side's colour on the map.
pub const fn side_colour(side: Side) -> Color32 {
    match side {
        Side::Red => rgb(0xd63c2f),
        Side::Blue => rgb(0x2468d4),
    }
}

/// A side's colour for text and plots on a panel.
pub fn side_text_colour(side: Side, visuals: &Visuals) -> Color32 {
    match (side, visuals.dark_mode) {
        (Side::Red, true) => rgb(0xff8072),
        (Side::Blue, true) => rgb(0x78b0ff),
        (Side::Red, false) => rgb(0xb82a1e),
        (Side::Blue, false) => rgb(0x1a56b8),
    }
}

/// What lies around the map.
pub fn backdrop(visuals: &Visuals) -> Color32 {
    if visuals.dark_mode { rgb(0x15181c) } else { rgb(0xc9c7c0) }
}

/// The icon of both programs' windows.
#[cfg(not(target_family = "wasm"))]
pub fn icon() -> egui::IconData {
    eframe::icon_data::from_png_bytes(include_bytes!("../../../../media/icon.png"))
        .expect("the icon is a PNG")
}

/// Styles both the light and the dark theme. Which of them shows is left to egui and the user.
pub fn install(context: &Context) {
    context.all_styles_mut(|style| {
        style.spacing.item_spacing = vec2(8.0, 5.0);
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.interact_size.y = 22.0;
        style.text_styles.insert(TextStyle::Heading, FontId::proportional(17.0));
        style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
    });
    context.style_mut_of(Theme::Dark, |style| DARK.apply(&mut style.visuals));
    context.style_mut_of(Theme::Light, |style| LIGHT.apply(&mut style.visuals));
}

struct Palette {
    panel: u32,
    well: u32,
    line: u32,
    /// At rest, pointed at and pressed.
    button: [u32; 3],
    text: u32,
    strong_text: u32,
    accent: u32,
    on_accent: u32,
    error: u32,
    warning: u32,
}

const DARK: Palette = Palette {
    panel: 0x20242a,
    well: 0x15181c,
    line: 0x363c45,
    button: [0x313741, 0x404854, 0x4d5765],
    text: 0xc9ced6,
    strong_text: 0xf6f7f9,
    accent: 0x6e561b,
    on_accent: 0xffe6a3,
    error: 0xff8072,
    warning: 0xf0b44c,
};

const LIGHT: Palette = Palette {
    panel: 0xf3f1ec,
    well: 0xffffff,
    line: 0xd0ccc2,
    button: [0xe2ded4, 0xd5d0c3, 0xc6c0b0],
    text: 0x33363c,
    strong_text: 0x0e0f11,
    accent: 0xf5d98b,
    on_accent: 0x4a3600,
    error: 0xb82a1e,
    warning: 0x9a5b00,
};

impl Palette {
    fn apply(&self, visuals: &mut Visuals) {
        visuals.panel_fill = rgb(self.panel);
        visuals.window_fill = rgb(self.panel);
        visuals.extreme_bg_color = rgb(self.well);
        visuals.window_stroke = Stroke::new(1.0, rgb(self.line));
        visuals.selection.bg_fill = rgb(self.accent);
        visuals.selection.stroke = Stroke::new(1.0, rgb(self.on_accent));
        visuals.error_fg_color = rgb(self.error);
        visuals.warn_fg_color = rgb(self.warning);
        visuals.weak_text_alpha = 0.68;
        visuals.slider_trailing_fill = true;

        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = rgb(self.line);
        widgets.noninteractive.fg_stroke.color = rgb(self.text);
        let [rest, hovered, pressed] = self.button;
        for (widget, fill, text) in [
            (&mut widgets.inactive, rest, self.text),
            (&mut widgets.hovered, hovered, self.strong_text),
            (&mut widgets.open, hovered, self.strong_text),
            (&mut widgets.active, pressed, self.strong_text),
        ] {
            widget.bg_fill = rgb(fill);
            widget.weak_bg_fill = rgb(fill);
            widget.fg_stroke.color = rgb(text);
            widget.corner_radius = CornerRadius::same(4);
        }
    }
}
