//! A grid of heights in metres: resampling it, and mending its holes.

use crate::{Progress, import::Cause};

/// Row by row. A hole is NaN.
pub struct Relief {
    width: usize,
    heights: Vec<f64>,
}

impl Relief {
    /// Of the heights that `metres` gives for a grid of another size. Holes count for nothing in a mean.
    pub async fn resample(
        from: (u32, u32),
        to: (u32, u32),
        metres: impl Fn(u32, u32) -> Result<Option<f64>, Cause>,
        progress: &Progress,
    ) -> Result<Relief, Cause> {
        let (across, down) = (spans(from.0, to.0), spans(from.1, to.1));
        let mut heights = Vec::with_capacity(across.len() * down.len());
        for (done, rows) in (0..).zip(&down) {
            progress.step(done, down.len() as i32).await?;
            for columns in &across {
                let (mut sum, mut weights) = (0.0, 0.0);
                for (y, of_row) in rows.taps() {
                    for (x, of_column) in columns.taps() {
                        if let Some(metres) = metres(x, y)? {
                            sum += metres * of_row * of_column;
                            weights += of_row * of_column;
                        }
                    }
                }
                heights.push(sum / weights);
            }
        }
        Ok(Relief { width: across.len(), heights })
    }

    pub async fn enlarge(self, to: (u32, u32), progress: &Progress) -> Result<Relief, Cause> {
        let from = (self.width as u32, (self.heights.len() / self.width) as u32);
        let metres = |x: u32, y: u32| Ok(Some(self.heights[y as usize * self.width + x as usize]));
        if from == to { Ok(self) } else { Relief::resample(from, to, metres, progress).await }
    }

    pub fn heights(&self) -> &[f64] {
        &self.heights
    }

    /// Bridges each hole along its row and along its column, and trusts the shorter bridge more.
    pub fn mend(&mut self, notes: &mut Vec<String>) -> Result<(), Cause> {
        let (count, width) = (self.heights.len(), self.width);
        let holes = self.heights.iter().filter(|height| height.is_nan()).count();
        if holes == count {
            return Err("none of its pixels has a height".into());
        } else if holes == 0 {
            return Ok(());
        }
        let percent = (100 * holes).div_ceil(count);
        notes.push(format!(
            "{percent}% of the ground has no data, and was filled in from what lies around it"
        ));
        // A hole with no height in its row or its column has one in both after the first pass.
        while self.heights.iter().any(|height| height.is_nan()) {
            let mut guesses = vec![Guess::default(); count];
            for row in (0..count).step_by(width) {
                self.bridge(&Vec::from_iter(row..row + width), &mut guesses);
            }
            for column in 0..width {
                self.bridge(&Vec::from_iter((column..count).step_by(width)), &mut guesses);
            }
            for (height, guess) in self.heights.iter_mut().zip(guesses).filter(|(height, _)| height.is_nan())
            {
                *height = guess.sum / guess.weight;
            }
        }
        Ok(())
    }

    /// Adds a guess for each hole along a line of indexes.
    fn bridge(&self, line: &[usize], guesses: &mut [Guess]) {
        /// The trust in a height that is only carried on from one side, against that in a bridge.
        const ONE_SIDED: f64 = 1e-6;
        let is_hole = |&index: &usize| self.heights[index].is_nan();
        let mut start = 0;
        for stretch in line.chunk_by(|a, b| is_hole(a) == is_hole(b)) {
            let before = line[..start].last().map(|&index| self.heights[index]);
            start += stretch.len();
            let after = line.get(start).map(|&index| self.heights[index]);
            let steps = stretch.len() as f64 + 1.0;
            for (step, index) in (1..).map(f64::from).zip(stretch).filter(|(_, index)| is_hole(index)) {
                let (height, weight) = match (before, after) {
                    (Some(from), Some(to)) => {
                        (from + (to - from) * step / steps, 1.0 / (step * (steps - step)))
                    }
                    (Some(from), None) => (from, ONE_SIDED / step),
                    (None, Some(to)) => (to, ONE_SIDED / (steps - step)),
                    (None, None) => break,
                };
                guesses[*index].sum += height * weight;
                guesses[*index].weight += weight;
            }
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Guess {
    sum: f64,
    weight: f64,
}

/// The stretch of the old grid, along one axis, that a new cell is made of.
struct Span {
    from: f64,
    to: f64,
}

impl Span {
    /// Each old cell, and how much of it is in the span.
    fn taps(&self) -> impl Iterator<Item = (u32, f64)> {
        let overlap = |cell: u32| self.to.min(f64::from(cell) + 1.0) - self.from.max(cell.into());
        (self.from as u32..self.to.ceil() as u32).map(move |cell| (cell, overlap(cell)))
    }
}

/// A mean when shrinking, and a blend when enlarging. The `image` crate would hold sixteen bytes a pixel for this.
fn spans(old: u32, new: u32) -> Vec<Span> {
    let stride = f64::from(old) / f64::from(new);
    let span = |cell: u32| {
        let (middle, reach) = ((f64::from(cell) + 0.5) * stride, stride.max(1.0) / 2.0);
        Span { from: (middle - reach).max(0.0), to: (middle + reach).min(old.into()) }
    };
    (0..new).map(span).collect()
}
