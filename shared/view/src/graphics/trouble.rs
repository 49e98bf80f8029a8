//! A lost device, or video memory that is full.
//!
//! wgpu and egui panic at those, in calls that have no way to fail. [`guard`] turns such a panic into an error. A window
//! cannot be unwound, for wgpu panics again as it lets go of the surface, so that has a [`last_resort`].

use std::{
    cell::{Cell, OnceCell},
    panic::{self, AssertUnwindSafe},
    sync::{Arc, Mutex, Once, OnceLock, PoisonError},
};

/// What the graphics adapter did.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Trouble(String);

/// Why the window's device is of no more use, once it is not.
static LOSS: OnceLock<Trouble> = OnceLock::new();

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
    /// What a panic of the graphics' own has said, while it unwinds.
    static PANIC: Cell<Option<Trouble>> = const { Cell::new(None) };
    static LAST_RESORT: OnceCell<Box<dyn Fn(Trouble)>> = const { OnceCell::new() };
}

pub fn loss() -> Option<&'static Trouble> {
    LOSS.get()
}

/// Has a window notice that its device is lost. On a desktop it also keeps the window within the size that the device can draw.
pub fn watch(context: &egui::Context, device: &wgpu::Device) {
    let window = context.clone();
    device.set_device_lost_callback(move |reason, detail| {
        if reason != wgpu::DeviceLostReason::Destroyed {
            LOSS.get_or_init(|| Trouble(format!("the graphics device was lost ({})", detail.trim())));
            window.request_repaint();
        }
    });
    if cfg!(target_family = "wasm") {
        return;
    }
    let (most, scale) = (device.limits().max_texture_dimension_2d as f32, Mutex::new(0.0));
    let check = move |ui: &mut egui::Ui| {
        let now = ui.pixels_per_point();
        if std::mem::replace(&mut *scale.lock().unwrap_or_else(PoisonError::into_inner), now) != now {
            ui.send_viewport_cmd(egui::ViewportCommand::MaxInnerSize(egui::Vec2::splat(
                (most / now).floor(),
            )));
        }
    };
    context.on_begin_pass("graphics", Arc::new(check));
}

/// Does some work, and gives an error in place of any panic that the graphics cause in it. Other panics go on.
pub fn guard<T>(work: impl FnOnce() -> T) -> Result<T, Trouble> {
    listen();
    let was_guarded = IS_GUARDED.replace(true);
    let ending = panic::catch_unwind(AssertUnwindSafe(work));
    IS_GUARDED.set(was_guarded);
    ending.map_err(|payload| PANIC.take().unwrap_or_else(|| panic::resume_unwind(payload)))
}

/// Has this thread call `end`, which is to end the process, when the graphics panic outside any [`guard`].
pub fn last_resort(end: impl Fn(Trouble) + 'static) {
    listen();
    LAST_RESORT.with(|it| _ = it.set(Box::new(end)));
}

/// Has [`loss`] tell of it from now on, unless that has an earlier cause. Gives the cause.
pub fn give_up(trouble: Trouble) -> &'static Trouble {
    LOSS.get_or_init(|| trouble)
}

fn listen() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            let text = panic.payload_as_str().unwrap_or_default();
            if panic.location().is_some_and(|place| is_of_the_graphics(place.file())) || text.contains("wgpu")
            {
                if IS_GUARDED.get() {
                    return PANIC.set(PANIC.take().or_else(|| Some(explained(text))));
                }
                LAST_RESORT.with(|it| it.get().into_iter().for_each(|end| end(explained(text))));
            }
            usual(panic);
        }));
    });
}

/// By the name of the crate whose source it is.
fn is_of_the_graphics(file: &str) -> bool {
    file.split(['/', '\\']).any(|folder| folder.starts_with("wgpu-") || folder.starts_with("egui-wgpu-"))
}

fn explained(panic: &str) -> Trouble {
    let words = panic.split_whitespace().collect::<Vec<_>>().join(" ");
    let (lower, detail) = (words.to_lowercase(), words.chars().take(300).collect::<String>());
    Trouble(match () {
        _ if lower.contains("out of memory") || lower.contains("not enough memory") => {
            "the video memory is full".to_owned()
        }
        _ if lower.contains("lost") => "the graphics device was lost".to_owned(),
        _ => format!("the graphics adapter failed ({detail})"),
    })
}
