//! What the programs need of a page, which `web/site/host.js` gives. `desktop.rs` has the same for a desktop.
//!
//! There is one thread. Work is polled in slices between the page's own tasks, and files are those of `ares_model::disk`.

use std::{
    cell::{Cell, RefCell},
    io,
    path::{Path, PathBuf},
    pin::pin,
    rc::Rc,
    task::{Context, Waker},
    time::Duration,
};

use ares_maps::Progress;
use ares_model::disk;
use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_time::Instant;

pub const IS_A_BROWSER: bool = true;
pub const NO_ADAPTER: &str = "Use a browser that has WebGPU or WebGL 2.";

/// What is saved in this folder stays in the browser's storage. All else is downloaded.
pub const KEPT: &str = "/kept";
const SLICE: Duration = Duration::from_millis(12);

#[wasm_bindgen(js_namespace = aresHost)]
extern "C" {
    #[wasm_bindgen(js_name = nextTask)]
    fn next_task() -> Promise;
    fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = keep)]
    fn keep_file(path: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = forget)]
    fn forget_file(path: &str);
    /// Why the last file could not be kept.
    #[wasm_bindgen(js_name = storageFailure)]
    pub fn storage_failure() -> Option<String>;
    fn pick(extensions: &str) -> Promise;
    #[wasm_bindgen(js_name = playerAddress)]
    pub fn address() -> Option<String>;
    #[wasm_bindgen(js_name = close)]
    fn close_page();
    #[wasm_bindgen(js_name = setTitle)]
    fn set_page_title(title: &str);
    #[wasm_bindgen(js_name = toggleFullScreen)]
    fn toggle_page();
    /// Has the browser ask before it leaves the page.
    #[wasm_bindgen(js_name = holdOpen)]
    pub fn hold_open(has_unsaved_work: bool);
    /// Lays the Player over the page, with this game file and these flags.
    #[wasm_bindgen(js_name = openPlayer)]
    pub fn open_player(name: &str, bytes: &[u8], flags: Vec<String>);
    /// The folder of `KEPT` for this page's unsaved edits. A reload keeps it.
    #[wasm_bindgen(js_name = ownFolder)]
    pub fn own_folder() -> String;
    #[wasm_bindgen(js_name = reopenAtReload)]
    fn reopen(name: Option<String>, bytes: &[u8]);
    /// Says that the program cannot go on.
    pub fn fail(reason: &str);
}

thread_local! {
    static SLICE_ENDS: Cell<Instant> = Cell::new(Instant::now());
    static DROPPED: RefCell<(Option<PathBuf>, Option<egui::Context>)> = RefCell::default();
}

/// Has what is saved go to the page, and a lost graphics device be told there.
pub fn attach(creation: &eframe::CreationContext) {
    disk::save_by(save);
    let context = &creation.egui_ctx;
    DROPPED.set((None, Some(context.clone())));
    creation.wgpu_render_state.iter().for_each(|it| ares_view::graphics::watch(context, &it.device));
    let check =
        |_: &mut egui::Ui| ares_view::graphics::loss().into_iter().for_each(|it| fail(&it.to_string()));
    context.on_end_pass("graphics", std::sync::Arc::new(check));
}

fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if !path.starts_with(KEPT) {
        download(&path.to_string_lossy(), bytes);
        return Ok(());
    }
    disk::put(path, bytes);
    keep_file(&path.to_string_lossy(), bytes);
    Ok(())
}

pub fn forget(path: &Path) {
    disk::remove(path);
    forget_file(&path.to_string_lossy());
}

/// Takes in a list of names with their bytes, and gives the first.
pub fn take_in(files: &Array) -> Option<PathBuf> {
    let each = files.iter().filter_map(|file| {
        let file = Array::from(&file);
        let path = PathBuf::from(file.get(0).as_string()?);
        disk::put(&path, &Uint8Array::new(&file.get(1)).to_vec());
        Some(path)
    });
    each.collect::<Vec<_>>().into_iter().next()
}

pub fn drop_files(files: &Array) {
    DROPPED.with_borrow_mut(|(path, window)| {
        *path = take_in(files);
        window.iter().for_each(egui::Context::request_repaint);
    });
}

pub fn dropped(_: &egui::Context) -> Option<PathBuf> {
    DROPPED.with_borrow_mut(|(path, _)| path.take())
}

/// The browser's dialog for choosing files.
pub struct Picking(Rc<Cell<Option<Option<PathBuf>>>>);

impl Picking {
    pub fn start(context: &egui::Context, extensions: &[&str]) -> Picking {
        let (answer, window, files) =
            (Rc::new(Cell::new(None)), context.clone(), pick(&extensions.join(" ")));
        let picking = Picking(answer.clone());
        spawn_local(async move {
            answer
                .set(Some(JsFuture::from(files).await.ok().and_then(|files| take_in(&Array::from(&files)))));
            window.request_repaint();
        });
        picking
    }

    /// Once it has closed: the file, unless it was cancelled.
    pub fn answer(&self) -> Option<Option<PathBuf>> {
        self.0.take()
    }
}

pub fn progress() -> Progress {
    Progress::sliced(|| Instant::now() >= SLICE_ENDS.get())
}

/// It is done in one piece, after the frame that asks for it.
pub fn spawn(work: impl FnOnce() + Send + 'static) {
    spawn_sliced(async move || work());
}

pub fn spawn_sliced(work: impl AsyncFnOnce() + Send + 'static) {
    spawn_local(async move {
        let mut work = pin!(work());
        loop {
            _ = JsFuture::from(next_task()).await;
            SLICE_ENDS.set(Instant::now() + SLICE);
            if work.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready() {
                return;
            }
        }
    });
}

pub fn games_folder() -> Option<PathBuf> {
    Some(Path::new(KEPT).join("games"))
}

/// Has a reload show this file again. With none, it shows what the page's address names.
pub fn reopen_at_reload(path: Option<&Path>, document: &ares_model::Document) {
    let name = path.and_then(Path::file_name).map(|name| name.display().to_string());
    let xml = name.as_ref().map(|_| document.to_xml()).unwrap_or_default();
    reopen(name, xml.as_bytes());
}

pub fn whereabouts(path: &Path) -> String {
    let place = if path.starts_with(KEPT) { "this browser's storage" } else { "your downloads" };
    format!("{}, in {place}", path.file_name().unwrap_or_default().display())
}

pub fn close(_: &egui::Context) {
    close_page();
}

pub fn set_title(_: &egui::Context, title: String) {
    set_page_title(&title);
}

pub fn toggle_full_screen(_: &egui::Context) {
    toggle_page();
}
