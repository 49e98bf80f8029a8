//! Keeps the ground as square sheets at several scales, as a web map does.
//!
//! Only sheets in view are drawn, and after an edit only those whose tiles changed are drawn again. So the cost
//! follows the size of the window and not that of the map.

use std::{
    collections::BTreeMap,
    sync::{Arc, Weak},
};

use ares_model::{Ground, Tile};
use egui::{Color32, ColorImage, Painter, Rect, TextureHandle, TextureOptions, pos2};

use super::paper::{SHEET_PIXELS, Sheet, Survey, contour_interval};
use crate::{Flat, blit::Blitter};

/// New sheets in one frame, while those of another scale can stand in for the rest.
const SHEETS_A_FRAME: usize = 14;
const SPARE_SHEETS: usize = 400;

/// A sheet on the graphics adapter.
enum Picture {
    ThroughEgui(TextureHandle),
    Direct(wgpu::BindGroup),
}

struct Printed {
    picture: Picture,
    fingerprint: u64,
    /// The edition of the ground against which the fingerprint was last checked.
    edition: u64,
    last_shown: u64,
}

#[derive(Default)]
pub(super) struct Relief {
    pub blitter: Option<Blitter>,
    /// Weak, so that an editor can change its ground without copying it.
    ground: Weak<Ground>,
    edition: u64,
    /// The corners of all that the next ground changes, if the caller has said.
    pub changed: Option<[Tile; 2]>,
    /// Whether the sheets that are printed stay as they are, though the ground changes.
    pub is_held: bool,
    contour_interval: f32,
    max_slope: f32,
    frame: u64,
    sheets: BTreeMap<Sheet, Printed>,
    /// The last scale at which every sheet in view was ready.
    settled_level: Option<i32>,
    sharp: bool,
}

impl Relief {
    pub fn is_sharp(&self) -> bool {
        self.sharp
    }

    pub fn paint(&mut self, painter: &Painter, flat: &Flat, ground: &Arc<Ground>, max_slope: f32) {
        self.frame += 1;
        if max_slope != self.max_slope {
            self.max_slope = max_slope;
            self.edition += 1;
        }
        let changed = self.changed.take();
        if self.ground.as_ptr() != Arc::as_ptr(ground) && (!self.is_held || self.sheets.is_empty()) {
            self.ground = Arc::downgrade(ground);
            let interval = std::mem::replace(&mut self.contour_interval, contour_interval(ground));
            if let Some(corners) = changed.filter(|_| interval == self.contour_interval) {
                let unchanged = self
                    .sheets
                    .iter_mut()
                    .filter(|(sheet, printed)| printed.edition == self.edition && !sheet.touches(corners));
                unchanged.for_each(|(_, printed)| printed.edition += 1);
            }
            self.edition += 1;
        }
        let level = Sheet::level_for(flat.zoom() * painter.pixels_per_point());
        let wanted = Sheet::in_view(level, flat, ground);
        let stand_in = self.settled_level.filter(|&settled| settled != level);
        let mut allowance = if stand_in.is_some() { SHEETS_A_FRAME } else { usize::MAX };
        self.sharp = true;
        for &sheet in &wanted {
            if !self.sheets.contains_key(&sheet) {
                if allowance == 0 {
                    self.sharp = false;
                    continue;
                }
                allowance -= 1;
            }
            self.bring_up_to_date(painter, sheet, ground);
        }

        if self.sharp {
            self.settled_level = Some(level);
        } else if let Some(stand_in) = stand_in {
            self.fill(painter, &[flat.viewport()], super::terrain_colour(Default::default()));
            let others: Vec<Sheet> = self.sheets.keys().copied().filter(|s| s.level == stand_in).collect();
            self.show(painter, flat, &others);
            painter.ctx().request_repaint();
        }
        self.show(painter, flat, &wanted);
        if self.sheets.len() > wanted.len() + SPARE_SHEETS {
            self.sheets.retain(|_, printed| printed.last_shown == self.frame);
        }
    }

    /// Covers large areas in one colour, as cheaply as can be.
    pub fn fill(&self, painter: &Painter, areas: &[Rect], colour: Color32) {
        let areas = areas.iter().copied().filter(Rect::is_positive);
        match &self.blitter {
            Some(blitter) => {
                let picture = blitter.upload(&ColorImage::filled([1, 1], colour));
                blitter.paint(painter, areas.map(|area| (picture.clone(), area, Rect::ZERO)).collect());
            }
            None => painter.extend(areas.map(|area| egui::Shape::rect_filled(area, 0.0, colour))),
        }
    }

    fn bring_up_to_date(&mut self, painter: &Painter, sheet: Sheet, ground: &Ground) {
        let known = self.sheets.get_mut(&sheet);
        if known.as_ref().is_some_and(|printed| printed.edition == self.edition) {
            return;
        }
        let survey = Survey::new(sheet, ground, self.contour_interval, self.max_slope);
        let fingerprint = survey.fingerprint();
        match known {
            Some(printed) if printed.fingerprint == fingerprint => printed.edition = self.edition,
            _ => {
                let picture = match &self.blitter {
                    Some(blitter) => Picture::Direct(blitter.upload(&survey.print())),
                    None => Picture::ThroughEgui(painter.ctx().load_texture(
                        "relief",
                        survey.print(),
                        TextureOptions::LINEAR,
                    )),
                };
                self.sheets
                    .insert(sheet, Printed { picture, fingerprint, edition: self.edition, last_shown: 0 });
            }
        }
    }

    fn show(&mut self, painter: &Painter, flat: &Flat, sheets: &[Sheet]) {
        // A sheet has a border of one pixel, so that filtering leaves no seams.
        let border = 1.0 / (SHEET_PIXELS + 2) as f32;
        let inside = Rect::from_min_max(pos2(border, border), pos2(1.0 - border, 1.0 - border));
        let mut placements = Vec::new();
        for sheet in sheets {
            let rect = flat.tiles_rect(sheet.corner(), sheet.tiles(), sheet.tiles());
            if let Some(printed) = self.sheets.get_mut(sheet).filter(|_| rect.intersects(flat.viewport())) {
                printed.last_shown = self.frame;
                match &printed.picture {
                    Picture::ThroughEgui(texture) => {
                        _ = painter.image(texture.id(), rect, inside, Color32::WHITE)
                    }
                    Picture::Direct(picture) => placements.push((picture.clone(), rect, inside)),
                }
            }
        }
        if let Some(blitter) = &self.blitter {
            blitter.paint(painter, placements);
        }
    }
}
