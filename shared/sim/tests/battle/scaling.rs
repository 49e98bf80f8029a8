//! What keeps the work of a large battle in step with its size changes nothing that matters.

use ares_command::{Observer, Sighting};
use ares_model::{Element, Side, Tile, Turn};
use ares_rules::Sector;
use ares_sim::{Battle, Scans, Sight, World};

use crate::scenes::{Dice, armies, army, country, order, scenario, squad, unit};

/// Traces a line to everybody.
struct PlainSight;

impl Sight for PlainSight {
    fn scan(&mut self, world: &World, observers: &[Observer], scans: &mut Scans) {
        for observer in observers {
            let stance = world.bodies()[observer.unit.index()].stance;
            let view = Sector::of_view(&stance, world.traits(observer.unit));
            let all = (0..world.bodies().len()).map(ares_model::UnitId::new);
            let enemies = all.filter(|&it| {
                world.side(it) != world.side(observer.unit) && world.bodies()[it.index()].is_alive()
            });
            let mut seen: Vec<Sighting> =
                enemies.map(|it| Sighting::new(it, world.bodies()[it.index()].stance)).collect();
            seen.retain(|it| view.contains(it.stance.tile) && world.has_a_line(observer.unit, it.unit));
            seen.retain(|it| !world.veils(observer.unit, it.unit));
            seen.sort_by_key(|it| it.stance.tile.distance_squared(stance.tile));
            seen.truncate(observer.most);
            scans.add(observer.unit, &seen);
        }
    }
}

#[test]
fn men_who_see_far_see_what_tracing_every_line_shows() {
    for (seed, fov, drive) in
        [(0, 10, "foot"), (1, 120, "foot"), (2, 180, "air"), (3, 300, "foot"), (4, 360, "air")]
    {
        let settings = [
            "red.sight=2000".to_owned(),
            "blue.sight=70".to_owned(),
            format!("red.fov={fov}"),
            format!(
                "{}.kind={}",
                ["red", "blue"][seed as usize / 4],
                if drive == "air" { "gunship" } else { "rifleman" }
            ),
        ];
        let mut quick = Battle::new(armies(seed, &settings.each_ref().map(String::as_str)), seed);
        let mut plain = quick.clone();
        while quick.turn() < Turn(500) && quick.outcome().is_none() {
            quick.step();
            plain.step_with(&mut PlainSight);
        }
        assert!(quick.first_contact().is_some_and(|turn| turn < Turn(100)));
        assert_eq!(quick.hash(), plain.hash(), "seed {seed}");
    }
}

/// Two lines of 120 squads, in brigades of four. Red is ordered to the far side.
fn long_lines(settings: &[&str]) -> Battle {
    let side = |name: &str, x: i32, facing: i32| {
        let brigade = |k: i32| {
            let squads = (0..4)
                .map(|c| squad(&format!("{name}{k}c{c}"), Tile::new(x, 4 + 6 * (4 * k + c)), facing, 2));
            unit("colonel", &format!("{name}{k}"), Tile::new(x - 3, 12 + 24 * k)).with_children(squads)
        };
        let goal = order("move", Tile::new(if name == "red" { 120 } else { x }, 365));
        let staff: Vec<Element> = (0..30).map(brigade).chain([goal]).collect();
        army(name, facing, unit("general", &name[..1], Tile::new(x - 5, 365)).with_children(staff))
    };
    let ground = country(200, 730, 16, &mut Dice::new(2));
    Battle::new(scenario(&ground, [side("red", 9, 90), side("blue", 192, 270)], settings), 0)
}

#[test]
fn knowing_all_the_general_has_every_squad_in_mind_and_a_captain_the_nearest() {
    let mut battle = long_lines(&["red.knowledge=all"]);
    battle.run_until(Turn(1));
    let mind = |id: &str| battle.unit(battle.scenario().find_unit(id).unwrap()).mind();
    assert_eq!(mind("r").groups().iter().map(|group| group.men).sum::<u32>(), battle.alive(Side::Blue));
    let captains = mind("red0c0").groups();
    assert!(captains.len() == 32 && captains.iter().all(|group| group.stance.tile.y < 200));
}

#[test]
fn an_armys_orders_for_a_long_march_are_spread_over_turns() {
    let mut battle = long_lines(&[]);
    let is_red_captain = |unit: &ares_sim::UnitView| {
        unit.start().side == Side::Red && unit.start().id.contains('c') && unit.rank().is_officer()
    };
    let mut under_way = vec![0];
    while battle.turn() < Turn(50) {
        battle.step();
        under_way
            .push(battle.units().filter(is_red_captain).filter(|unit| unit.mind().plan().is_some()).count());
    }
    assert_eq!(under_way[50], 120);
    assert!(under_way.windows(2).all(|pair| pair[1] - pair[0] <= 12), "{under_way:?}");
}
