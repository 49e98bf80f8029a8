//! The few shapes that a plot is made of. There is no background, and every colour reads on white and on black.

const INK: &str = "#7d8590";
const SERIES: [&str; 8] =
    ["#3d86d9", "#d9742b", "#2f9e77", "#b560c9", "#d9536b", "#a58d1c", "#2a9db5", "#8a7ddb"];

/// A generous width for a character of ordinary text.
pub const LETTER: f64 = 7.4;

pub type Point = (f64, f64);

pub fn colour(series: usize) -> &'static str {
    SERIES[series % SERIES.len()]
}

#[derive(Default)]
pub struct Svg(String);

impl Svg {
    /// `anchor` is `start`, `middle` or `end`.
    pub fn text(&mut self, (x, y): Point, anchor: &str, text: &str) {
        self.0 += &format!(
            "<text x=\"{x:.1}\" y=\"{:.1}\" text-anchor=\"{anchor}\">{}</text>\n",
            y + 4.5,
            escaped(text)
        );
    }

    pub fn grid_line(&mut self, from: Point, to: Point) {
        self.0 += &format!(
            "<polyline points=\"{}\" stroke=\"{INK}\" stroke-opacity=\".28\"/>\n",
            listed(&[from, to])
        );
    }

    pub fn line(&mut self, points: &[Point], series: usize) {
        let (points, colour) = (listed(points), colour(series));
        self.0 += &format!(
            "<polyline points=\"{points}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"2\"/>\n"
        );
    }

    pub fn area(&mut self, outline: &[Point], series: usize) {
        self.0 += &format!(
            "<polygon points=\"{}\" fill=\"{}\" fill-opacity=\".18\"/>\n",
            listed(outline),
            colour(series)
        );
    }

    /// Series differ in shape too, for those who cannot tell the colours apart.
    pub fn mark(&mut self, (x, y): Point, series: usize) {
        let shape = [
            "m-4.5 0a4.5 4.5 0 0 0 9 0a4.5 4.5 0 0 0-9 0",
            "m-4-4h8v8h-8z",
            "m0-5.5l5.5 9.5h-11z",
            "m0-5.5l5.5 5.5-5.5 5.5-5.5-5.5z",
            "m0 5.5l5.5-9.5h-11z",
        ][series % 5];
        self.0 += &format!("<path d=\"M{x:.1} {y:.1}{shape}\" fill=\"{}\"/>\n", colour(series));
    }

    /// Faint, so that many in one place look darker.
    pub fn speck(&mut self, (x, y): Point) {
        self.0 += &format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"3.5\" fill-opacity=\".25\"/>\n");
    }

    pub fn finish(self, title: &str, (width, height): Point) -> String {
        let title = escaped(title);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
             viewBox=\"0 0 {width:.0} {height:.0}\" role=\"img\" font-family=\"Helvetica, Arial, sans-serif\" \
             font-size=\"13\" fill=\"{INK}\" stroke=\"none\" stroke-linejoin=\"round\">\n<title>{title}</title>\n\
             <text x=\"16\" y=\"26\" font-size=\"16\" font-weight=\"bold\">{title}</text>\n{}</svg>\n",
            self.0
        )
    }
}

fn listed(points: &[Point]) -> String {
    points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
