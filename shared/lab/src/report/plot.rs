//! Lays out a plot: curves against a numeric key, dots against each key that was sampled, or else a row for each variation.

use std::collections::BTreeSet;

use super::{
    joined, shown,
    svg::{LETTER, Point, Svg},
};
use crate::{Estimate, Summary, Variation, plan::number};

const MARGIN: f64 = 16.0;
const TOP: f64 = 72.0;

/// What a plot shows of the summary's army.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    #[default]
    WinRate,
    Losses,
    Survivors,
    Turns,
}

impl Summary {
    /// A picture for light and dark pages alike. Without a title it says what it shows.
    pub fn to_svg(&self, measure: Measure, title: Option<&str>) -> String {
        let army = self.side.title();
        let subject = match measure {
            Measure::WinRate => format!("{army}'s win rate"),
            Measure::Losses => format!("{army}'s mean losses"),
            Measure::Survivors => format!("{army}'s mean survivors"),
            Measure::Turns => "Mean turns".to_owned(),
        };
        let plot = Plot::new(self, measure);
        let mut svg = Svg::default();
        let how = if self.is_sampled { "at each sampled point, and its mean" } else { "with 95% intervals" };
        let caption = format!("{subject} {how}, {}", plot.battles());
        svg.text((MARGIN, 44.0), "start", &caption);
        let (width, height) = match plot.numeric_key() {
            _ if self.is_sampled => plot.scatters(&mut svg),
            Some(key) => plot.curves(key, &mut svg),
            None => plot.rows(&mut svg),
        };
        let by = if self.keys.is_empty() || self.is_sampled {
            String::new()
        } else {
            format!(" by {}", joined(&self.keys))
        };
        let title = title.map_or(subject + &by, shown);
        let widest = (1.25 * text_width(&title)).max(text_width(&caption)) + 2.0 * MARGIN;
        svg.finish(&title, (width.max(widest), height))
    }
}

struct Plot<'a> {
    keys: &'a [String],
    points: Vec<(&'a Variation, Estimate)>,
    is_rate: bool,
    /// Between two lines of the grid, which begins at 0.
    step: f64,
    steps: u32,
}

impl<'a> Plot<'a> {
    fn new(summary: &'a Summary, measure: Measure) -> Plot<'a> {
        let estimate = |variation: &Variation| match measure {
            Measure::WinRate => variation.army(summary.side).win_rate,
            Measure::Losses => variation.army(summary.side).losses,
            Measure::Survivors => variation.army(summary.side).survivors,
            Measure::Turns => variation.turns,
        };
        let fought = summary.variations.iter().filter(|variation| variation.battles > 0);
        let points: Vec<_> = fought.map(|variation| (variation, estimate(variation))).collect();
        let is_rate = measure == Measure::WinRate;
        // An interval from very few seeds may be too wide to be worth the room.
        let most = points.iter().map(|(_, it)| it.high.min(2.0 * it.value)).fold(1.0, f64::max);
        let power = 10f64.powf((most / 5.0).log10().floor());
        let round = [1.0, 2.0, 5.0].map(|it| it * power).into_iter().find(|step| most / step <= 6.0);
        let step = if is_rate { 0.25 } else { round.unwrap_or(10.0 * power) };
        Plot { keys: &summary.keys, points, is_rate, step, steps: (most / step).ceil() as u32 }
    }

    fn battles(&self) -> String {
        let counts = || self.points.iter().map(|(variation, _)| variation.battles);
        match (counts().min().unwrap_or(0), counts().max().unwrap_or(0)) {
            (1, 1) => "1 battle each".to_owned(),
            (fewest, most) if fewest == most => format!("{most} battles each"),
            (fewest, most) => format!("{fewest} to {most} battles each"),
        }
    }

    /// Of the keys whose values are numbers, the one with the most, if that is more than one.
    fn numeric_key(&self) -> Option<usize> {
        let counts = (0..self.keys.len()).filter_map(|key| {
            let numbers = self.points.iter().map(|(it, _)| number(&it.values[key]).map(f64::to_bits));
            Some((numbers.collect::<Option<BTreeSet<u64>>>()?.len(), key))
        });
        counts.filter(|&(count, _)| count > 1).max().map(|(_, key)| key)
    }

    /// How far along the measure's axis a value lies, from 0 to 1.
    fn share(&self, value: f64) -> f64 {
        (value / (self.step * f64::from(self.steps))).min(1.0)
    }

    /// The share and the label of each line of the grid.
    fn grid(&self) -> impl Iterator<Item = (f64, String)> {
        (0..=self.steps).map(|line| f64::from(line) * self.step).map(|value| {
            let decimals = usize::from(self.step < 1.0);
            let label =
                if self.is_rate { format!("{}%", 100.0 * value) } else { format!("{value:.decimals$}") };
            (self.share(value), label)
        })
    }

    fn rows(&self, svg: &mut Svg) -> Point {
        const ROW: f64 = 26.0;
        const WIDTH: f64 = 420.0;
        let left =
            2.0 * MARGIN + self.points.iter().map(|(it, _)| text_width(&it.label())).fold(0.0, f64::max);
        let x = |value: f64| left + WIDTH * self.share(value);
        let (mut top, mut series, mut group) = (TOP, Vec::new(), None);
        for (variation, estimate) in &self.points {
            // With several keys the last gives the colour, and the others set groups apart.
            let (outer, inner) = variation.values.split_at(self.keys.len().saturating_sub(1));
            top += if group.replace(outer).is_some_and(|before| before != outer) { ROW / 2.0 } else { 0.0 };
            let series = if outer.is_empty() { 0 } else { place_of(inner, &mut series) };
            let (y, end) = (top + ROW / 2.0, x(estimate.value));
            svg.text((left - 10.0, y), "end", &variation.label());
            svg.area(&[(left, y - 9.0), (end, y - 9.0), (end, y + 9.0), (left, y + 9.0)], series);
            svg.line(&[(x(estimate.low), y), (x(estimate.high), y)], series);
            for end in [estimate.low, estimate.high].map(x) {
                svg.line(&[(end, y - 4.0), (end, y + 4.0)], series);
            }
            svg.mark((end, y), series);
            let value = estimate.value;
            let figure = if self.is_rate { format!("{:.1}%", 100.0 * value) } else { format!("{value:.1}") };
            svg.text((left + WIDTH + 60.0, y), "end", &figure);
            top += ROW;
        }
        for (share, label) in self.grid() {
            let x = left + WIDTH * share;
            svg.grid_line((x, TOP - 4.0), (x, top + 4.0));
            svg.text((x, top + 18.0), "middle", &label);
        }
        (left + WIDTH + 60.0 + MARGIN, top + 24.0 + MARGIN)
    }

    /// A panel for each key, with a speck for each variation and a line through their means.
    fn scatters(&self, svg: &mut Svg) -> Point {
        const PANEL: Point = (220.0, 160.0);
        const STRIDE: Point = (290.0, 220.0);
        const ACROSS: usize = 3;
        for (key, name) in self.keys.iter().enumerate() {
            let (left, top) =
                (64.0 + STRIDE.0 * (key % ACROSS) as f64, TOP + STRIDE.1 * (key / ACROSS) as f64);
            let y = |share: f64| top + PANEL.1 * (1.0 - share);
            for (share, label) in self.grid() {
                svg.grid_line((left, y(share)), (left + PANEL.0, y(share)));
                svg.text((left - 8.0, y(share)), "end", &label);
            }
            let (values, mut words) = (self.points.iter().map(|(it, _)| &it.values[key]), Vec::new());
            let numbers: Option<Vec<f64>> = values.clone().map(|value| number(value)).collect();
            let along =
                numbers.unwrap_or_else(|| values.clone().map(|it| place_of(it, &mut words) as f64).collect());
            let (first, last) =
                along.iter().fold((f64::MAX, f64::MIN), |(low, high), &it| (low.min(it), high.max(it)));
            let x = |along: f64| {
                left + 8.0 + (PANEL.0 - 16.0) * (along - first) / (last - first).max(f64::MIN_POSITIVE)
            };
            let specks =
                self.points.iter().zip(&along).map(|((_, it), &along)| (x(along), y(self.share(it.value))));
            let specks: Vec<Point> = specks.collect();
            specks.iter().for_each(|&speck| svg.speck(speck));
            let means = running_means(specks);
            svg.line(&means, 0);
            means.into_iter().for_each(|mean| svg.mark(mean, 0));
            for (end, anchor) in [(first, "start"), (last, "end")] {
                let value = values.clone().zip(&along).find(|&(_, &along)| along == end);
                value
                    .into_iter()
                    .for_each(|(value, _)| svg.text((x(end), y(0.0) + 14.0), anchor, &shown(value)));
            }
            svg.text((left + PANEL.0 / 2.0, y(0.0) + 32.0), "middle", &shown(name));
        }
        let (across, down) = (self.keys.len().min(ACROSS), self.keys.len().div_ceil(ACROSS));
        (STRIDE.0 * across as f64 + MARGIN, TOP + STRIDE.1 * down as f64 - MARGIN)
    }

    fn curves(&self, key: usize, svg: &mut Svg) -> Point {
        let (left, right, bottom) = (64.0, 584.0, TOP + 280.0);
        let y = |share: f64| bottom + (TOP - bottom) * share;
        for (share, label) in self.grid() {
            svg.grid_line((left, y(share)), (right, y(share)));
            svg.text((left - 8.0, y(share)), "end", &label);
        }

        let others = |values: &[String]| joined(values[..key].iter().chain(&values[key + 1..]));
        let (mut names, mut points) = (Vec::new(), Vec::new());
        for (variation, estimate) in &self.points {
            let series = place_of(others(&variation.values), &mut names);
            points.extend(number(&variation.values[key]).map(|along| (along, series, estimate)));
        }
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (first, last) = (points[0].0, points[points.len() - 1].0);
        let x = |along: f64| left + 12.0 + (right - left - 24.0) * (along - first) / (last - first);

        let mut free_from = 0.0;
        for &(along, ..) in &points {
            let (label, x) = (along.to_string(), x(along));
            if x - text_width(&label) / 2.0 >= free_from {
                svg.grid_line((x, bottom), (x, bottom + 5.0));
                svg.text((x, bottom + 16.0), "middle", &label);
                free_from = x + text_width(&label) / 2.0 + 4.0;
            }
        }
        svg.text(((left + right) / 2.0, bottom + 38.0), "middle", &shown(&self.keys[key]));

        for series in 0..names.len() {
            let through = |part: fn(&Estimate) -> f64| -> Vec<Point> {
                let own = points.iter().filter(|point| point.1 == series);
                own.map(|&(along, _, estimate)| (x(along), y(self.share(part(estimate))))).collect()
            };
            let band = through(|it| it.low).into_iter().chain(through(|it| it.high).into_iter().rev());
            svg.area(&band.collect::<Vec<_>>(), series);
            svg.line(&through(|it| it.value), series);
            through(|it| it.value).into_iter().for_each(|point| svg.mark(point, series));
        }
        let (width, height) = match self.keys.len() {
            1 => (right, 0.0),
            _ => legend(&others(self.keys), &names, right + 20.0, svg),
        };
        (width + MARGIN, height.max(bottom + 44.0) + MARGIN)
    }
}

/// From left to right: the mean of those at each place, or with many places, that of each run of them.
fn running_means(mut points: Vec<Point>) -> Vec<Point> {
    const MOST: usize = 6;
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    let places: Vec<&[Point]> = points.chunk_by(|a, b| a.0 == b.0).collect();
    let mean = |run: Vec<Point>| {
        let of = |part: fn(&Point) -> f64| run.iter().map(part).sum::<f64>() / run.len() as f64;
        (of(|it| it.0), of(|it| it.1))
    };
    places.chunks(places.len().div_ceil(MOST).max(1)).map(|run| mean(run.concat())).collect()
}

/// Returns its far corner.
fn legend(heading: &str, names: &[String], left: f64, svg: &mut Svg) -> Point {
    svg.text((left, TOP), "start", heading);
    let (mut width, mut y) = (text_width(heading), TOP);
    for (series, name) in names.iter().enumerate() {
        y += 22.0;
        svg.line(&[(left, y), (left + 24.0, y)], series);
        svg.mark((left + 12.0, y), series);
        svg.text((left + 32.0, y), "start", name);
        width = width.max(32.0 + text_width(name));
    }
    (left + width, y)
}

fn text_width(text: &str) -> f64 {
    text.chars().map(|letter| if letter < '\u{2e80}' { LETTER } else { 2.0 * LETTER }).sum()
}

/// Its place among those seen so far, which it joins if it is new.
fn place_of<T: PartialEq>(item: T, seen: &mut Vec<T>) -> usize {
    seen.iter().position(|known| *known == item).unwrap_or_else(|| {
        seen.push(item);
        seen.len() - 1
    })
}
