use egui::{Rect, remap, remap_clamp};

/// Turns along a strip of the screen.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub rect: Rect,
    /// The first turn and the last.
    pub ends: [f32; 2],
}

impl Scale {
    pub fn x(self, turn: f64) -> f32 {
        remap(turn as f32, self.ends[0]..=self.ends[1], self.rect.x_range())
    }

    pub fn turn(self, x: f32) -> f32 {
        remap_clamp(x, self.rect.x_range(), self.ends[0]..=self.ends[1])
    }
}
