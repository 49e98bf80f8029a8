//! Loads a scenario, steps it, reads units and chances to hit, and gives an order.
//!
//!     cargo run -p ares-sim --example command_a_squad -- media/game.xml duel

use std::{error::Error, path::Path};

use ares_command::Order;
use ares_model::{Document, OrderKind, Side};
use ares_sim::Battle;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let file = arguments.next().ok_or("give a game file, and perhaps a scenario's id")?;
    let game = Document::open(Path::new(&file))?.compile().into_game()?;
    let mut battle = Battle::new(game.scenario(arguments.next().as_deref())?, 0);

    while battle.shots_fired() == 0 && battle.outcome().is_none() {
        battle.step();
    }
    println!("turn {}", battle.turn());
    for unit in battle.units().filter(|unit| unit.is_alive()) {
        let Some(target) = unit.mind().target() else { continue };
        let (name, tile, chance) =
            (unit.start().label(), unit.stance().tile, 100.0 * battle.hit_chance(unit.id(), target));
        println!(
            "  {name} at {tile} has a {chance:.0}% chance to hit {}",
            battle.unit(target).start().label()
        );
    }

    let officer = battle.scenario().army(Side::Red).ok_or("there is no red army")?.top;
    let home = battle.scenario().unit(officer).tile;
    println!("{} is ordered to fall back to {home} and defend it", battle.unit(officer).start().label());
    battle.give_order(officer, Some(Order::new(OrderKind::Defend, home)));
    println!("{} on turn {}", battle.finish(), battle.turn());
    Ok(())
}
