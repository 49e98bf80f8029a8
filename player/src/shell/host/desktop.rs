//! What the programs need of a desktop: threads, a console, and a place for their files. `browser.rs` has the same for a page.

use std::{
    path::{Path, PathBuf},
    thread,
};

use ares_maps::Progress;

pub const IS_A_BROWSER: bool = false;

/// What to do where there is no graphics adapter.
pub const NO_ADAPTER: &str = match cfg!(target_os = "linux") {
    true => "Install a graphics driver. Mesa's software one needs no GPU (on Debian: mesa-vulkan-drivers).",
    false => "Install or update the driver of your graphics card.",
};

pub fn progress() -> Progress {
    Progress::default()
}

pub fn spawn(work: impl FnOnce() + Send + 'static) {
    thread::spawn(work);
}

/// It fights on threads of its own, so that the shared pool stays free for the editors' previews.
pub fn spawn_sliced(work: impl AsyncFnOnce() + Send + 'static) {
    thread::spawn(move || match rayon::ThreadPoolBuilder::new().build() {
        Ok(pool) => pool.install(|| pollster::block_on(work())),
        Err(_) => pollster::block_on(work()),
    });
}

/// Where the user's saved games are kept.
pub fn games_folder() -> Option<PathBuf> {
    Some(eframe::storage_dir("ares")?.join("games"))
}

/// A file that has been dropped on the window since the last frame.
pub fn dropped(context: &egui::Context) -> Option<PathBuf> {
    context.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()))
}

/// Where a file that has been saved is to be found.
pub fn whereabouts(path: &Path) -> String {
    std::path::absolute(path).as_deref().unwrap_or(path).display().to_string()
}

/// The address of the Player's page, if that is where it runs.
pub fn address() -> Option<String> {
    None
}

pub fn close(context: &egui::Context) {
    context.send_viewport_cmd(egui::ViewportCommand::Close);
}

pub fn set_title(context: &egui::Context, title: String) {
    context.send_viewport_cmd(egui::ViewportCommand::Title(title));
}

pub fn toggle_full_screen(context: &egui::Context) {
    let is_full = context.input(|input| input.viewport().fullscreen == Some(true));
    context.send_viewport_cmd(egui::ViewportCommand::Fullscreen(!is_full));
}

/// A desktop has no reload.
pub fn reopen_at_reload(_: Option<&Path>, _: &ares_model::Document) {}

/// A desktop asks the window itself before it closes it.
pub fn hold_open(_has_unsaved_work: bool) {}

/// Lets go of a console that Windows has opened for this process alone, as after a double click.
pub fn leave_own_console() {
    #[cfg(windows)]
    #[expect(unsafe_code, reason = "std has no call for this")]
    {
        use std::io::IsTerminal;

        use windows_sys::Win32::System::Console::{
            FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
        };
        let (mut processes, is_its_output) = ([0; 2], std::io::stderr().is_terminal());
        // SAFETY: the list has room for as many as it is said to, and std takes a null handle for no output.
        unsafe {
            if is_its_output && GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 && FreeConsole() != 0 {
                SetStdHandle(STD_OUTPUT_HANDLE, std::ptr::null_mut());
                SetStdHandle(STD_ERROR_HANDLE, std::ptr::null_mut());
            }
        }
    }
}

/// On Windows, shows the error of a program that has nowhere to print it.
pub fn alert(title: &str, error: &str) {
    #[cfg(windows)]
    if std::os::windows::io::AsRawHandle::as_raw_handle(&std::io::stderr()).is_null() {
        rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title(title)
            .set_description(error)
            .show();
    }
    #[cfg(not(windows))]
    let _ = (title, error);
}
