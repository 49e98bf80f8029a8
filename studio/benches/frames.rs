//! The CPU time of a frame while the user paints and drags, on a map with 10,000 units. An argument gives its side, if not 1,024.
//!
//! A frame is the whole window's input, editing, layout and tessellation, on all threads. The GPU's work is not in it.
//! The longest wait is that of any frame from one drag to the next, letting go and undoing included, on the window's own thread.

use std::time::Duration;

use ares_maps::Generation;
use ares_model::{Rank, Tile};
use ares_studio::Studio;
use cpu_time::{ProcessTime, ThreadTime};
use eframe::App;
use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, vec2};

const FRAMES: usize = 120;
const USUAL_SIDE: i32 = 1024;

struct Window {
    context: Context,
    studio: Studio,
    frame: eframe::Frame,
    longest_wait: Duration,
}

impl Window {
    fn frame(&mut self, events: Vec<Event>) -> Duration {
        let (start, own_start) = (ProcessTime::now(), ThreadTime::now());
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1600.0, 1000.0))),
            events,
            ..RawInput::default()
        };
        let mut output = self.context.run_ui(input, |ui| self.studio.ui(ui, &mut self.frame));
        output.textures_delta.clear();
        std::hint::black_box(self.context.tessellate(output.shapes, output.pixels_per_point));
        self.longest_wait = self.longest_wait.max(own_start.elapsed());
        start.elapsed()
    }

    fn settle(&mut self) {
        for _ in 0..60 {
            self.frame(Vec::new());
        }
        while self.studio.is_busy() {
            std::thread::sleep(Duration::from_millis(20));
            self.frame(Vec::new());
        }
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame(vec![event(true), event(false)]);
    }

    /// Drags in a loop from a tile with the tool that has this key, and then undoes it.
    fn measure(&mut self, what: &str, tool: Key, from: Tile) {
        self.press(Modifiers::NONE, tool);
        self.settle();
        let (start, before) = (self.studio.point_of(from), self.studio.document().clone());
        let point = |frame: usize| start + (egui::Vec2::angled(frame as f32 / 25.0) - egui::Vec2::X) * 120.0;
        let button = |frame, pressed| Event::PointerButton {
            pos: point(frame),
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.frame(vec![Event::PointerMoved(start)]);
        self.frame(vec![button(0, true)]);
        let mut times: Vec<Duration> =
            (1..=FRAMES).map(|frame| self.frame(vec![Event::PointerMoved(point(frame))])).collect();
        self.frame(vec![button(FRAMES, false)]);
        assert!(*self.studio.document() != before, "{what} changed nothing");
        self.settle();
        self.press(Modifiers::COMMAND, Key::Z);
        self.settle();
        times.sort();
        let [median, high, worst] =
            [FRAMES / 2, FRAMES * 95 / 100, FRAMES - 1].map(|rank| times[rank].as_secs_f64() * 1e3);
        println!("{what:<24}{median:>8.1}{high:>8.1}{worst:>8.1}{:>14.1}", self.take_longest_wait());
    }

    fn take_longest_wait(&mut self) -> f64 {
        std::mem::take(&mut self.longest_wait).as_secs_f64() * 1e3
    }
}

fn main() -> anyhow::Result<()> {
    let side = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(USUAL_SIDE);
    let folder = tempfile::tempdir()?;
    let (file, document) = (
        folder.path().join("large.xml"),
        ares_maps::game_file(ares_maps::generate(&Generation::new(side, 10_000, 1))?),
    );
    document.save(&file)?;
    let scenario = document.compile().into_game()?.scenario(None)?;
    let officer = |rank| {
        scenario.units().iter().find(|unit| unit.rank == rank).map(|unit| unit.tile).unwrap_or_default()
    };
    let from_colonel = scenario.units().iter().skip_while(|unit| unit.rank != Rank::Colonel).enumerate();
    let men = from_colonel.take_while(|(index, unit)| *index == 0 || unit.rank < Rank::Colonel);
    let brigade = Tile::centre_of(men.map(|(_, unit)| (unit.tile, 1))).unwrap_or_default();
    println!("{} units, {} obstacles", scenario.units().len(), scenario.ground().obstacles().len());

    let context = Context::default();
    let studio = Studio::new(&eframe::CreationContext::_new_kittest(context.clone()), Some(file), None);
    let mut window =
        Window { context, studio, frame: eframe::Frame::_new_kittest(), longest_wait: Duration::ZERO };
    window.settle();
    println!("Opening it: the longest wait is {:.1} ms", window.take_longest_wait());
    for close_up in [false, true] {
        println!(
            "\n{:<24}{:>8}{:>8}{:>8}{:>14}",
            if close_up { "Close up, ms" } else { "Whole map, ms" },
            "median",
            "95%",
            "worst",
            "longest wait"
        );
        // Seen whole, a brigade is one symbol at the middle of its men.
        let command = if close_up { officer(Rank::Captain) } else { brigade };
        for (what, tool, from) in [
            ("paint terrain", Key::T, officer(Rank::Captain)),
            ("raise ground", Key::H, officer(Rank::Captain)),
            ("place obstacles", Key::B, officer(Rank::Captain)),
            (if close_up { "drag a squad" } else { "drag a brigade" }, Key::V, command),
            ("drag an army", Key::V, officer(Rank::General)),
            ("drag everybody", Key::V, officer(Rank::General)),
        ] {
            // On a larger map, seen whole, no command has a symbol of its own to drag.
            if tool == Key::V && !close_up && side > USUAL_SIDE {
                continue;
            }
            window.press(Modifiers::NONE, Key::Home);
            if close_up {
                window.settle();
                window.frame(vec![
                    Event::PointerMoved(window.studio.point_of(from)),
                    Event::Zoom(12.0 * side as f32 / USUAL_SIDE as f32),
                ]);
            }
            if what == "drag everybody" {
                window.press(Modifiers::COMMAND, Key::A);
            }
            window.measure(what, tool, from);
            window.press(Modifiers::NONE, Key::Escape);
        }
    }
    Ok(())
}
