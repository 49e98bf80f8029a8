//! Times frames of the whole window at 1280×720, off screen, while the battle runs: `frames FILE TURN`.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::Context;
use ares_model::{Document, Turn};
use ares_player::{Player, Vision};
use ares_sim::Battle;
use ares_view::Offscreen;
use cpu_time::ThreadTime;
use egui::{Event, Key, Modifiers};

const SPAN: Duration = Duration::from_secs(4);

fn main() -> anyhow::Result<()> {
    let mut arguments = std::env::args().skip(1);
    let (file, turn) = arguments.next().zip(arguments.next()).context("usage: frames FILE TURN")?;
    let mut battle = Battle::new(Document::open(file.as_ref())?.compile().into_game()?.scenario(None)?, 0);
    battle.run_until(Turn(turn.parse()?));

    let mut screen = Offscreen::new([1280, 720])?;
    println!("{}", screen.graphics().adapter.get_info().name);
    let views: [(&str, &[Key]); 6] = [
        ("battle, both armies", &[]),
        ("battle, the whole map", &[Key::Home]),
        ("battle, the fighting", &[Key::G]),
        ("symbolic, both armies", &[Key::V]),
        ("symbolic, the whole map", &[Key::V, Key::Home]),
        ("symbolic, the fighting", &[Key::V, Key::G]),
    ];
    for (name, keys) in views {
        let mut player = Player::new(
            screen.context(),
            screen.graphics(),
            battle.clone(),
            Vision::Cpu,
            Vec::new(),
            PathBuf::new(),
        )?;
        let mut frame = |keys: &[Key]| {
            let press = |&key| Event::Key {
                key,
                physical_key: None,
                pressed: true,
                repeat: false,
                modifiers: Modifiers::NONE,
            };
            screen.draw(1.0, |ui| {
                ui.input_mut(|input| input.events.extend(keys.iter().map(press)));
                player.show(ui);
            })
        };
        // The first frames compile shaders and build the ground.
        for keys in [&[], keys, &[], &[], &[], &[Key::Space]] {
            frame(keys)?;
        }
        let (start, work, mut frames) = (Instant::now(), ThreadTime::now(), 0);
        while start.elapsed() < SPAN {
            frame(&[])?;
            frames += 1;
        }
        let rate = f64::from(frames) / start.elapsed().as_secs_f64();
        let cost = work.elapsed().as_secs_f64() * 1000.0 / f64::from(frames);
        println!("{name:<26}{rate:>6.1} frames a second{cost:>7.1} ms of the window's thread a frame");
    }
    Ok(())
}
