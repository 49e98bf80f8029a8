//! A picture that lies over the map, to trace the ground from. It is no part of the file.

use std::path::PathBuf;

use anyhow::Context as _;
use egui::{
    Color32, ColorImage, Context, Painter, Rect, Slider, TextureHandle, TextureOptions, Ui, pos2, vec2,
};

use crate::{
    command::{Command, Requests},
    job::Job,
};

pub const EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "tga"];
/// A larger picture is shrunk to this, which every adapter can hold.
const MOST_PIXELS: u32 = 2048;

pub struct Tracing {
    picture: Option<TextureHandle>,
    loading: Option<Job<anyhow::Result<TextureHandle>>>,
    opacity: f32,
    /// Whether it fills the map, or keeps its shape in the north-west corner.
    is_stretched: bool,
}

impl Default for Tracing {
    fn default() -> Tracing {
        Tracing { picture: None, loading: None, opacity: 0.45, is_stretched: false }
    }
}

impl Tracing {
    pub fn open(&mut self, context: &Context, path: PathBuf) {
        let painter = context.clone();
        self.loading = Some(Job::start(context, move || {
            let mut picture = ares_player::shell::picture::read(&path)
                .with_context(|| format!("cannot read {} as a PNG, JPEG or TGA picture", path.display()))?;
            if picture.width().max(picture.height()) > MOST_PIXELS {
                picture = picture.thumbnail(MOST_PIXELS, MOST_PIXELS);
            }
            let size = [picture.width(), picture.height()].map(|side| side as usize);
            let pixels = ColorImage::from_rgba_unmultiplied(size, &picture.into_rgba8());
            Ok(painter.load_texture("tracing", pixels, TextureOptions::LINEAR))
        }));
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    /// Takes up a picture that has been read, or says why it could not be.
    pub fn failure(&mut self) -> Option<String> {
        Job::finish(&mut self.loading)?
            .map(|picture| self.picture = Some(picture))
            .err()
            .map(|error| format!("{error:#}"))
    }

    pub fn controls(&mut self, ui: &mut Ui, requests: &mut Requests) {
        if self.picture.is_none() {
            let button =
                ui.button("Trace…").on_hover_text("Lay a picture over the map, to draw the ground from.");
            return requests.extend(button.clicked().then_some(Command::ChooseTracing));
        }
        crate::widgets::checklist(ui, "Tracing", |ui| {
            ui.add(Slider::new(&mut self.opacity, 0.0..=1.0).text("Strength"));
            ui.checkbox(&mut self.is_stretched, "Stretch it to fill the map");
            if ui.button("Take the Picture Away").clicked() {
                self.picture = None;
            }
        });
    }

    pub fn paint(&self, painter: &Painter, map: Rect) {
        let Some(picture) = &self.picture else { return };
        let size = vec2(picture.aspect_ratio(), 1.0);
        let rect = if self.is_stretched {
            map
        } else {
            Rect::from_min_size(map.min, size * (map.size() / size).min_elem())
        };
        painter.image(
            picture.id(),
            rect,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE.gamma_multiply(self.opacity),
        );
    }
}
