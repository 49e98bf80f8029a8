//! Starts Studio or the Player on a page's canvas. `site/start.js` calls it, and `site/host.js` is what it calls back.

#![cfg(target_family = "wasm")]

use std::path::{Path, PathBuf};

use ares_model::disk;
use ares_player::{Link, WindowArgs, shell::host};
use ares_studio::Studio;
use clap::Parser;
use eframe::{egui_wgpu::WgpuSetup, web_sys::HtmlCanvasElement};
use js_sys::Array;
use wasm_bindgen::prelude::*;

/// The megabytes for going back in time. A page has 4,000 in all, and a phone's far fewer.
const HISTORY: &str = "--history=256";
/// What messages call the file that a link carries.
const CARRIED: &str = "from-a-link.xml";

#[derive(Parser)]
struct PlayerLine {
    #[command(flatten)]
    window: WindowArgs,
}

fn told(error: impl Into<anyhow::Error>) -> JsError {
    JsError::new(format!("{:#}", error.into()).trim_end())
}

/// Takes in files, each a name with its bytes, that are to be there from the start.
#[wasm_bindgen(js_name = takeIn)]
pub fn take_in(files: &Array) {
    host::take_in(files);
}

/// Likewise those that are dropped on the page. The first is opened.
#[wasm_bindgen(js_name = dropFiles)]
pub fn drop_files(files: &Array) {
    host::drop_files(files);
}

/// The file that the link carries, or else the one that has been taken in under this name.
fn game_of(link: &Link, name: Option<String>) -> Result<Option<PathBuf>, JsError> {
    let carried = link.game().map_err(told)?.map(|bytes| disk::put(Path::new(CARRIED), &bytes));
    Ok(carried.map(|()| CARRIED.to_owned()).or(name).map(PathBuf::from))
}

#[wasm_bindgen(js_name = startPlayer)]
pub async fn start_player(
    canvas: HtmlCanvasElement,
    only_webgl: bool,
    fragment: &str,
    file: Option<String>,
    flags: Vec<String>,
) -> Result<(), JsValue> {
    let link = Link::parse(fragment).map_err(told)?;
    let file = game_of(&link, file)?.map(|file| ["--".to_owned(), file.display().to_string()]);
    let words = ["ares-player", HISTORY].map(str::to_owned).into_iter().chain(flags).chain(link.flags());
    let line = PlayerLine::try_parse_from(words.chain(file.into_iter().flatten())).map_err(|usage| {
        let usage = usage.to_string();
        JsError::new(&format!("the link has an {}", usage.lines().next().unwrap_or_default()))
    })?;
    let (title, create) = line.window.prepare().map_err(told)?;
    host::set_title(&eframe::egui::Context::default(), title);
    run(canvas, only_webgl, create).await
}

#[wasm_bindgen(js_name = startStudio)]
pub async fn start_studio(
    canvas: HtmlCanvasElement,
    only_webgl: bool,
    fragment: &str,
    file: Option<String>,
    scenario: Option<String>,
) -> Result<(), JsValue> {
    let file = game_of(&Link::parse(fragment).map_err(told)?, file)?;
    let create: eframe::AppCreator = Box::new(|creation| {
        ares_view::theme::remember(&creation.egui_ctx);
        let mut studio = Studio::new(creation, file, Some(&Path::new(host::KEPT).join("unsaved")));
        scenario.into_iter().for_each(|id| studio.open_on(id));
        Ok(Box::new(studio))
    });
    run(canvas, only_webgl, create).await
}

/// A graphics failure is thrown as a string, and a bad file as an `Error`.
async fn run(
    canvas: HtmlCanvasElement,
    only_webgl: bool,
    create: eframe::AppCreator<'static>,
) -> Result<(), JsValue> {
    let mut wgpu_options = ares_view::graphics::configuration(0);
    if let (true, WgpuSetup::CreateNew(setup)) = (only_webgl, &mut wgpu_options.wgpu_setup) {
        setup.instance_descriptor.backends = wgpu::Backends::GL;
    }
    let attached: eframe::AppCreator = Box::new(|creation| {
        host::attach(creation);
        create(creation)
    });
    let (runner, usual) = (eframe::WebRunner::new(), std::panic::take_hook());
    std::panic::set_hook(Box::new(move |panic| {
        host::fail(&format!("it met an internal error ({})", panic.payload_as_str().unwrap_or_default()));
        usual(panic);
    }));
    runner
        .start(canvas, eframe::WebOptions { wgpu_options, dithering: false, ..Default::default() }, attached)
        .await
}
