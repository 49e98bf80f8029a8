use ares_model::Side;
use egui::{Pos2, Rect};

/// Lets one man of each side be drawn in each small square of the screen, which keeps a huge army cheap.
pub(crate) struct Thinning {
    area: Rect,
    square: f32,
    columns: usize,
    taken: Vec<[bool; 2]>,
}

impl Thinning {
    pub fn new(area: Rect, square: f32) -> Thinning {
        let [columns, rows] = [area.width(), area.height()].map(|side| (side / square) as usize + 1);
        Thinning { area, square, columns, taken: vec![[false; 2]; columns * rows] }
    }

    /// Whether a man at a point is within the area and the first of his side in his square.
    pub fn admits(&mut self, point: Pos2, side: Side) -> bool {
        let at = (point - self.area.min) / self.square;
        self.area.contains(point)
            && !std::mem::replace(
                &mut self.taken[at.y as usize * self.columns + at.x as usize][side.index()],
                true,
            )
    }
}
