//! A lost device, or video memory that is full.
//!
//! wgpu and egui panic at those, in calls that have no way to fail. [`guard`] turns such a panic into an error.

use std::{
    cell::Cell,
    panic::{self, AssertUnwindSafe},
    sync::{Arc, Mutex, Once, OnceLock, PoisonError},
};

/// What the graphics adapter did.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Trouble(String);

/// Why the window's device was lost, once it has been.
static LOSS: OnceLock<Trouble> = OnceLock::new();

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
    /// What a panic of the graphics' own has said, while it unwinds.
    static PANIC: Cell<Option<Trouble>> = const { Cell::new(None) };
}

pub fn loss() -> Option<&'static Trouble> {
    LOSS.get()
}

/// Has a window notice that its device is lost. On a desktop that ends its [`guard`], and until then it keeps the window within
/// the size that the device can draw.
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
        if let Some(trouble) = loss() {
            panic::resume_unwind(Box::new(trouble.clone()));
        }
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
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            let is_theirs = panic.location().is_some_and(|place| is_of_the_graphics(place.file()));
            let text = panic.payload_as_str().unwrap_or_default();
            if IS_GUARDED.get() && (is_theirs || text.contains("wgpu")) {
                PANIC.set(PANIC.take().or_else(|| Some(explained(text))));
            } else {
                usual(panic);
            }
        }));
    });
    let was_guarded = IS_GUARDED.replace(true);
    let ending = panic::catch_unwind(AssertUnwindSafe(work));
    IS_GUARDED.set(was_guarded);
    ending.map_err(|payload| {
        let noted = PANIC.take();
        let trouble =
            payload.downcast_ref::<Trouble>().or(noted.as_ref()).map(|it| loss().unwrap_or(it).clone());
        trouble.unwrap_or_else(|| panic::resume_unwind(payload))
    })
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
