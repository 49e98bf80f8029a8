use std::{io, path::PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use ares_model::{Scenario, Tile, Turn};
use ares_view::{Offscreen, Quality, Scene, place_of};
use image::ImageEncoder;

use super::outputs;
use crate::{
    console,
    load::BattleArgs,
    shell::host::NO_ADAPTER,
    window::{
        areas::AreaLayer,
        moment::{Moment, RecentFire},
        options::{LookArgs, Size},
        outlook::{Layers, Outlook},
        stage::{Stage, View},
    },
};

/// Draw a picture of a battle, with no display
#[derive(clap::Args)]
pub struct Shot {
    /// The game file, or a dump to go on from
    file: PathBuf,

    /// Fight until this turn is done, or to the end if that comes first [default: 0, or a dump's turn]
    #[arg(long, value_name = "N")]
    turn: Option<u32>,

    /// Which view to draw
    #[arg(long)]
    view: View,

    /// The picture's size, in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    size: Size,

    /// The PNG file to write, or - for standard output
    #[arg(long, value_name = "F.png")]
    out: PathBuf,

    /// The tile to look at, or `fight` for where the firing is thickest [default: all of the map, or of the armies]
    #[arg(long, value_name = "X,Y|fight", value_parser = parse_focus)]
    at: Option<Focus>,

    /// Pixels to a tile, from 0.1 to 1000
    #[arg(long, value_name = "N", value_parser = parse_zoom)]
    zoom: Option<f32>,

    /// Draw a line from each man to his commander
    #[arg(long)]
    chain: bool,

    /// Draw the areas, crossings and defiles on the staff map
    #[arg(long)]
    areas: bool,

    /// Draw the battle as this unit believes it to be, with his sight and his messages
    #[arg(long = "as", value_name = "UNIT")]
    believer: Option<String>,

    /// Join each man of the belief to where he truly is
    #[arg(long, requires = "believer")]
    ties: bool,

    /// Score the places in which he would hide if his nerve failed
    #[arg(long, requires = "believer")]
    positions: bool,

    /// Draw the orders and reports that are on their way
    #[arg(long)]
    messages: bool,

    #[command(flatten)]
    battle: BattleArgs,

    #[command(flatten)]
    look: LookArgs,
}

#[derive(Clone, Copy)]
enum Focus {
    Tile(Tile),
    Fight,
}

fn parse_focus(text: &str) -> Result<Focus, &'static str> {
    let tile = text
        .split_once(',')
        .and_then(|(x, y)| Some(Tile::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
    tile.map(Focus::Tile)
        .or((text == "fight").then_some(Focus::Fight))
        .ok_or("give a tile such as 12,7, or `fight`")
}

fn parse_zoom(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|zoom| (0.1..=1000.0).contains(zoom)).ok_or("give a number from 0.1 to 1000")
}

impl Shot {
    fn outlook(&self, scenario: &Scenario) -> anyhow::Result<Outlook> {
        let most_orders = if self.view == View::Symbolic { usize::MAX } else { 0 };
        let Some(id) = &self.believer else {
            return Ok(Outlook {
                layers: Layers { messages: self.messages, ..Layers::default() },
                most_orders,
                ..Outlook::default()
            });
        };
        let unit = scenario.unit_called(id)?;
        let layers = Layers { ties: self.ties, positions: self.positions, ..Layers::OF_A_BELIEF };
        Ok(Outlook { believer: Some(unit), selected: Some(unit), layers, most_orders, ..Outlook::default() })
    }

    pub fn run(self) -> anyhow::Result<()> {
        let texture = self.look.ground_texture.as_deref().map(|path| ("the ground's texture", path));
        let inputs = [("the file to draw", &*self.file)].into_iter().chain(texture);
        outputs::check("--out", &self.out, inputs)?;
        ensure!(
            !self.areas || self.view == View::Symbolic,
            "--areas is drawn on the staff map: give --view symbolic"
        );
        let mut battle = self.battle.battle(Some(&self.file))?;
        let start = battle.turn();
        let last = self.turn.map_or(start, Turn);
        ensure!(
            last >= start,
            "the dump is at turn {start} already; give a --turn of at least {start}, or none"
        );
        let mut scene = Scene::of_scenario(battle.scenario());
        if let Some(Focus::Tile(tile)) = self.at
            && !scene.ground.contains(tile)
        {
            bail!(
                "--at {tile} is off the map, which is {} by {} tiles",
                scene.ground.width(),
                scene.ground.height()
            );
        }
        let outlook = self.outlook(battle.scenario())?;
        let dress = self.look.prepare()?;
        let mut screen = Offscreen::new(self.size.0).map_err(|error| {
            anyhow!("cannot draw: {:#}\n{NO_ADAPTER}\n`ares-player run` needs none.", anyhow!(error))
        })?;

        let (mut fire, mut eyes) = (RecentFire::default(), self.battle.vision.open(battle.scenario())?);
        while battle.turn() < last && battle.outcome().is_none() {
            eyes.step(&mut battle)?;
            fire.note(&battle);
        }
        if battle.turn() < last {
            console::note(format_args!(
                "The battle ended on turn {}, so the picture shows that.",
                battle.turn()
            ));
        }
        let moment = Moment::of(&battle, &fire, &outlook);
        moment.set_up(&mut scene, 1.0);
        moment.orders.chart(&mut scene, self.view == View::Symbolic, |unit| Some(unit) == outlook.believer);

        let [width, height] = self.size.0;
        // A large picture is a sharper one, and its symbols keep their share of it.
        let pixels_per_point = (width.min(height) as f32 / 900.0).max(1.0);
        let mut stage = Stage::new(screen.graphics(), self.view);
        stage.battle.look.quality = Quality::High;
        dress(&mut stage);
        if self.areas {
            stage.areas = AreaLayer::of(battle.world().map());
        }
        (stage.chain_of_command, stage.selected, stage.shows_belief) =
            (self.chain, outlook.believer, outlook.believer.is_some());
        stage.viewport = egui::Rect::from_min_size(
            egui::Pos2::ZERO,
            egui::vec2(width as f32, height as f32) / pixels_per_point,
        );
        stage.show_opening(&scene);
        match self.at {
            Some(Focus::Tile(tile)) => stage.close_in_on(place_of(tile)),
            Some(Focus::Fight) => {
                stage.close_in_on(moment.thick_of_the_fight().context(match outlook.believer {
                    Some(_) => "he sees no firing on that turn",
                    None => "nobody has fired yet: give a later --turn",
                })?)
            }
            None => {}
        }
        stage.camera.zoom = self.zoom.map_or(stage.camera.zoom, |zoom| zoom / pixels_per_point);

        screen.draw(pixels_per_point, |ui| stage.paint(ui.painter(), &scene))?;
        let picture = image::DynamicImage::from(screen.picture()?).into_rgb8();
        outputs::save(&self.out, |out| {
            let encoder = image::codecs::png::PngEncoder::new(out);
            encoder
                .write_image(&picture, width, height, image::ExtendedColorType::Rgb8)
                .map_err(io::Error::other)
        })
    }
}
