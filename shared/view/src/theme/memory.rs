//! Keeps the chosen theme from one run to the next.

use egui::{Context, ThemePreference};

/// Takes up the theme that the user last chose in either program, and keeps each that he chooses from now on.
pub fn remember(context: &Context) {
    use ThemePreference::{Dark, Light, System};
    let (kept, word) =
        (stored::read().unwrap_or_default(), |theme: ThemePreference| format!("{theme:?}").to_lowercase());
    [Light, Dark, System]
        .into_iter()
        .filter(|&theme| word(theme) == kept.trim())
        .for_each(|it| context.set_theme(it));
    let last = egui::mutex::Mutex::new(context.options(|options| options.theme_preference));
    let keep = move |ui: &mut egui::Ui| {
        let theme = ui.options(|options| options.theme_preference);
        if std::mem::replace(&mut *last.lock(), theme) != theme {
            // A theme that cannot be kept still holds for this run.
            _ = stored::write(&word(theme));
        }
    };
    context.on_end_pass("theme", std::sync::Arc::new(keep));
}

#[cfg(not(target_family = "wasm"))]
mod stored {
    use std::fs;

    pub fn read() -> Option<String> {
        fs::read_to_string(eframe::storage_dir("ares")?.join("theme")).ok()
    }

    pub fn write(theme: &str) -> Option<()> {
        let folder = eframe::storage_dir("ares")?;
        fs::create_dir_all(&folder).and_then(|()| fs::write(folder.join("theme"), theme)).ok()
    }
}

#[cfg(target_family = "wasm")]
mod stored {
    use eframe::web::storage;

    pub fn read() -> Option<String> {
        storage::local_storage_get("ares-theme")
    }

    pub fn write(theme: &str) -> Option<()> {
        storage::local_storage_set("ares-theme", theme);
        Some(())
    }
}
