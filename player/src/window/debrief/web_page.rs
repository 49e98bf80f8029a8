//! A debrief as one web page, which needs no other file and has no script.

use std::{fmt::Write, io::Cursor};

use ares_model::{Ground, Scenario, Side, Tile, Turn};
use ares_trace::{Body, TurningPoint};
use ares_view::{terrain_colour, theme};
use base64::{Engine, prelude::BASE64_STANDARD};
use egui::Color32;
use quick_xml::escape::escape;

use crate::window::play::{Report, Tone};

/// Pixels along the longer side of the ground's picture, at most.
const PICTURE: i32 = 512;
/// A map is drawn so many units wide.
const WIDTH: f32 = 400.0;

const STYLE: &str = "body{font:16px/1.5 system-ui,sans-serif;color:#24262b;background:#fffdf5;max-width:54em;margin:2em auto;padding:0 1em}\
    h1{margin-bottom:0}h3{margin-bottom:.2em}table{border-collapse:collapse}td,th{padding:.15em 1.2em .15em 0;text-align:left;vertical-align:top}\
    tr{border-bottom:1px solid #e2ded4}.pair{display:flex;gap:1em}figure{flex:1;margin:0}figcaption,.own,footer{color:#666;font-size:.9em}\
    section{break-inside:avoid}.alert{color:#9a5b00}svg{width:100%;font-size:11px}footer{margin-top:2em}";

fn hex(colour: Color32) -> String {
    format!("#{:02x}{:02x}{:02x}", colour.r(), colour.g(), colour.b())
}

pub fn write(report: &Report) -> anyhow::Result<String> {
    let (scenario, mut page) = (&*report.scenario, String::new());
    let (title, words) = (escape(scenario.label()), scenario.wording());
    writeln!(
        page,
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"/><meta name=\"viewport\" content=\"width=device-width\"/>"
    )?;
    writeln!(page, "<title>Debrief: {title}</title><style>{STYLE}</style></head><body>\n<h1>{title}</h1>")?;
    writeln!(page, "<p>Played as {}, {}.</p>", escape(&report.name), escape(words.side(report.side)))?;
    writeln!(
        page,
        "<h2>{}</h2><p>{}, at {}.</p>",
        report.headline(),
        escape(&report.verdict),
        report.end.clock()
    )?;
    writeln!(
        page,
        "<table><tr><td></td><th>{}</th><th>{}</th></tr>",
        escape(words.side(Side::Red)),
        escape(words.side(Side::Blue))
    )?;
    for (title, [red, blue]) in &report.result {
        writeln!(page, "<tr><td>{}</td><td>{red}</td><td>{blue}</td></tr>", escape(title))?;
    }
    writeln!(page, "</table>")?;
    if let Some(debrief) = &report.debrief {
        writeln!(
            page,
            "<h2>Men on the field, and what you believed</h2>{}",
            chart(report, &debrief.points)?
        )?;
        writeln!(page, "<h2>{}</h2>{}", report.question(), ground(scenario.ground())?)?;
        for (number, point) in (1..).zip(&debrief.points) {
            let frame = debrief.frame_on(point.turn);
            writeln!(
                page,
                "<section><h3>{number}. {}, at {}</h3><p>{}</p><div class=\"pair\">",
                point.cause.heading(),
                point.turn.clock(),
                escape(&point.text)
            )?;
            for (caption, bodies) in [("The truth", &frame.truth), ("What you believed", &frame.belief)] {
                writeln!(
                    page,
                    "<figure>{}<figcaption>{caption} at {}</figcaption></figure>",
                    map(scenario, bodies, point.tile)?,
                    frame.turn.clock()
                )?;
            }
            writeln!(page, "</div></section>")?;
        }
    }
    writeln!(page, "<h2>Your orders, and the reports that reached you</h2><table>")?;
    for entry in &report.log {
        let class = match entry.tone {
            Tone::Own => "own",
            Tone::Alert => "alert",
            _ => "",
        };
        writeln!(
            page,
            "<tr class=\"{class}\"><td>{}</td><td>{}</td></tr>",
            entry.turn.clock(),
            escape(&entry.text)
        )?;
    }
    let lags = scenario
        .armies()
        .iter()
        .map(|army| format!("{} lag {} s", army.side, army.lag / f64::from(Turn::A_SECOND)));
    let lags = lags.collect::<Vec<_>>().join(", ");
    writeln!(
        page,
        "</table><footer>ARES, scenario {}, seed {}, {lags}. A replay of the saved game ends with the hash {}.</footer></body></html>",
        escape(scenario.id()),
        report.seed,
        report.hash
    )?;
    Ok(page)
}

fn chart(report: &Report, points: &[TurningPoint]) -> anyhow::Result<String> {
    let strengths = report.strengths();
    let most = strengths.iter().flat_map(|(_, men)| *men).max().unwrap_or(0).max(1);
    let x = |turn: Turn| 40.0 + 740.0 * turn.0 as f32 / report.end.0.max(1) as f32;
    let y = |men: u32| 190.0 - 160.0 * men as f32 / most as f32;
    let mut svg = String::from(
        "<svg viewBox=\"0 0 800 230\" role=\"img\" aria-label=\"True and believed strengths over time\"><path d=\"M40 30V190H780\" fill=\"none\" stroke=\"#999\"/>",
    );
    write!(
        svg,
        "<text x=\"34\" y=\"34\" text-anchor=\"end\">{most}</text><text x=\"34\" y=\"194\" text-anchor=\"end\">0</text>"
    )?;
    for turn in (0..=4).map(|part| Turn(report.end.0 / 4 * part)) {
        write!(svg, "<text x=\"{:.0}\" y=\"204\" text-anchor=\"middle\">{}</text>", x(turn), turn.clock())?;
    }
    for (number, point) in (1..).zip(points) {
        write!(
            svg,
            "<path d=\"M{0:.0} 24V190\" stroke=\"#c9a227\"/><text x=\"{0:.0}\" y=\"20\" text-anchor=\"middle\">{number}</text>",
            x(point.turn)
        )?;
    }
    for (line, name) in Report::LINES.into_iter().enumerate() {
        let colour = hex(theme::side_colour(if line == 0 { report.side } else { report.side.enemy() }));
        let pen = format!(
            "fill=\"none\" stroke=\"{colour}\" stroke-width=\"2\" stroke-dasharray=\"{}\"",
            if line == 2 { "5 4" } else { "none" }
        );
        let corners: String =
            strengths.iter().map(|(turn, men)| format!("{:.0},{:.0} ", x(*turn), y(men[line]))).collect();
        let left = 40 + 150 * line;
        write!(
            svg,
            "<polyline points=\"{corners}\" {pen}/><path d=\"M{left} 220h24\" {pen}/><text x=\"{}\" y=\"224\">{name}</text>",
            left + 30
        )?;
    }
    Ok(svg + "</svg>")
}

fn height(ground: &Ground) -> f32 {
    WIDTH * ground.height() as f32 / ground.width() as f32
}

/// The picture that all the maps share.
fn ground(ground: &Ground) -> anyhow::Result<String> {
    let step = (ground.width().max(ground.height()) + PICTURE - 1) / PICTURE;
    let size = [ground.width(), ground.height()].map(|side| (side / step).max(1) as u32);
    let picture = image::RgbImage::from_fn(size[0], size[1], |x, y| {
        let tile = ground.clamp(Tile::new(x as i32 * step, y as i32 * step));
        let colour = terrain_colour(ground.terrain(tile));
        let is_built_on = !ground.is_passable(tile) && !ground.terrain(tile).stops_movement();
        let colour = if is_built_on { colour.lerp_to_gamma(theme::INK, 0.5) } else { colour };
        image::Rgb([colour.r(), colour.g(), colour.b()])
    });
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, image::ImageFormat::Png)?;
    Ok(format!(
        "<svg style=\"height:0;display:block\"><defs><image id=\"ground\" width=\"{WIDTH}\" height=\"{}\" preserveAspectRatio=\"none\" style=\"image-rendering:pixelated\" href=\"data:image/png;base64,{}\"/></defs></svg>",
        height(ground),
        BASE64_STANDARD.encode(png.into_inner())
    ))
}

fn map(scenario: &Scenario, bodies: &[Body], ringed: Tile) -> anyhow::Result<String> {
    let scale = WIDTH / scenario.ground().width() as f32;
    let at = |tile: Tile| [tile.x, tile.y].map(|along| ((along as f32 + 0.5) * scale).round());
    let mut svg = format!(
        "<svg viewBox=\"0 0 {WIDTH} {}\" text-anchor=\"middle\"><use href=\"#ground\"/>",
        height(scenario.ground())
    );
    let objectives = scenario.objectives().iter().map(|it| (it.tile, it.radius * scale, theme::OBJECTIVE));
    for (tile, radius, colour) in objectives.chain([(ringed, 22.0, theme::SELECTION)]) {
        let [x, y] = at(tile);
        write!(
            svg,
            "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius:.0}\" fill=\"none\" stroke=\"{}\" stroke-width=\"2\"/>",
            hex(colour)
        )?;
    }
    for body in bodies {
        let ([x, y], colour) = (at(body.tile), hex(theme::side_colour(body.side)));
        write!(
            svg,
            "<circle cx=\"{x}\" cy=\"{y}\" r=\"{}\" fill=\"{colour}\" stroke=\"#fff\"/>",
            if body.men > 1 { 9 } else { 4 }
        )?;
        if body.men > 1 {
            write!(
                svg,
                "<text x=\"{x}\" y=\"{}\" fill=\"#fff\">{}{}</text>",
                y + 4.0,
                body.men,
                if body.name.is_none() { "?" } else { "" }
            )?;
        }
    }
    Ok(svg + "</svg>")
}
