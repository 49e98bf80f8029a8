//! A desktop's window, and how it ends when its graphics fail.

use std::{cell::RefCell, rc::Rc};

use anyhow::anyhow;
use ares_view::graphics::{self, Trouble};

use super::host::NO_ADAPTER;

/// A program where the last resort can reach it too.
#[derive(Clone)]
struct Shown {
    program: Rc<RefCell<Option<Box<dyn eframe::App>>>>,
    end: fn(&Trouble) -> !,
}

impl Shown {
    fn with<T>(&self, work: impl FnOnce(&mut dyn eframe::App) -> T) -> T {
        let work = || work(self.program.borrow_mut().as_deref_mut().expect("it is made before it is shown"));
        graphics::loss()
            .cloned()
            .map_or_else(|| graphics::guard(work), Err)
            .unwrap_or_else(|it| self.give_up(it))
    }

    fn give_up(&self, trouble: Trouble) -> ! {
        let cause = graphics::give_up(trouble);
        self.program.borrow_mut().iter_mut().for_each(|program| program.on_exit());
        (self.end)(cause)
    }
}

impl eframe::App for Shown {
    fn logic(&mut self, context: &egui::Context, frame: &mut eframe::Frame) {
        self.with(|it| it.logic(context, frame));
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        self.with(|it| it.ui(ui, frame));
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.with(|it| it.save(storage));
    }

    fn on_exit(&mut self) {
        self.with(|it| it.on_exit());
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        self.with(|it| it.clear_color(visuals))
    }

    fn persist_egui_memory(&self) -> bool {
        self.with(|it| it.persist_egui_memory())
    }
}

/// Shows a window until it is closed. If the graphics fail, the program's `on_exit` finds that in `graphics::loss` and
/// keeps the user's work, and then `end` has the last word.
pub fn run(
    id: &str,
    mut options: eframe::NativeOptions,
    create: eframe::AppCreator<'static>,
    end: fn(&Trouble) -> !,
) -> anyhow::Result<()> {
    options.viewport = options.viewport.with_app_id(id).with_icon(ares_view::theme::icon());
    options.wgpu_options =
        graphics::configuration(options.viewport.inner_size.map_or(0, |size| size.max_elem() as u32));
    // The Quit of that menu would end the process without asking about unsaved work. Without it, Cmd+Q is a key like any other.
    #[cfg(target_os = "macos")]
    {
        use winit::platform::macos::EventLoopBuilderExtMacOS;
        options.event_loop_builder = Some(Box::new(|builder| _ = builder.with_default_menu(false)));
    }
    let shown = Shown { program: Rc::default(), end };
    let spare = shown.clone();
    graphics::last_resort(move |trouble| spare.give_up(trouble));
    let program = shown.program.clone();
    let watched: eframe::AppCreator = Box::new(move |creation| {
        creation.wgpu_render_state.iter().for_each(|it| graphics::watch(&creation.egui_ctx, &it.device));
        let made = create(creation)?;
        shown.program.replace(Some(made));
        Ok(Box::new(shown))
    });
    let ending = eframe::run_native(id, options, watched);
    drop(program.take());
    ending.map_err(|error| explain(&error))
}

fn explain(error: &eframe::Error) -> anyhow::Error {
    let (cause, remedy) = match error {
        eframe::Error::AppCreation(cause) => return anyhow!("{cause}"),
        eframe::Error::Wgpu(_) => ("there is no graphics adapter that can draw in it", NO_ADAPTER),
        _ => ("there is no display", "Set DISPLAY or WAYLAND_DISPLAY, or run it from a desktop."),
    };
    // winit puts a place in its own source before the reason.
    let detail = error.to_string();
    let detail = detail
        .rsplit_once(".rs:")
        .and_then(|(_, rest)| rest.split_once(": "))
        .map_or(&*detail, |(_, reason)| reason);
    anyhow!(
        "cannot open the window: {cause}\n  {detail}\n{remedy}\nThese need no display:\n  \
         ares-player run FILE\n      fights the battle and prints the result\n  \
         ares-player shot FILE --view battle --out battle.png\n      \
         draws a picture of it, for which a software adapter is enough"
    )
}
