//! A squad of any size marches through a gap in the formation. It is a real battle, with nobody to fight.

use anyhow::Result;
use ares_model::{Bearing, Document, Element, Formation, Ground, Rules, Terrain, Tile};
use ares_sim::Battle;
use ares_terrain::Map;
use ares_view::{Camera, Overlays, Scene, SymbolicView};
use egui::{Sense, Ui};

use super::slots::Slots;
use crate::{
    edits::{counted, trial},
    job::Derived,
    playback::{Film, Playback, TURNS_A_SECOND},
    widgets,
};

#[derive(Clone, PartialEq)]
struct Drill {
    slots: Vec<Tile>,
    men: usize,
    gap: i32,
}

pub struct March {
    men: usize,
    gap: i32,
    shown: Option<Drill>,
    filmed: Derived<Drill, Result<(Scene, Film)>>,
    playback: Playback,
    view: SymbolicView,
}

impl Drill {
    fn film(&self) -> Result<(Scene, Film)> {
        const MOST_TURNS: usize = 6000;
        /// Turns with nobody moving, after which the march is over.
        const STILL: usize = 40;
        let slots = self.slots.iter().map(|&tile| Element::new("slot").at(tile));
        let element = Element::new("formation").with("id", "tried").with_children(slots);
        let slots = ares_terrain::slots(compiled(&element)?.as_deref(), self.men);
        let most = |reach: fn(&ares_model::Slot) -> i32| slots.iter().map(reach).max().unwrap_or(0);
        let (side, front, rear) =
            (most(|slot| slot.right.abs()), most(|slot| slot.ahead), most(|slot| -slot.ahead));
        anyhow::ensure!(
            side.max(front + rear) <= 300,
            "A squad so large and so spread out is more than this preview can show."
        );

        let (middle, room) = ((side + 3).max(12), front + rear + 12);
        let mut ground = Ground::new(2 * middle + 1, 2 * room + 2);
        let gap = middle - self.gap / 2..middle - self.gap / 2 + self.gap;
        for tile in ground.tiles().filter(|tile| (room..room + 2).contains(&tile.y) && !gap.contains(&tile.x))
        {
            ground.set_terrain(tile, Terrain::Rock);
        }
        let (start, goal) = (Tile::new(middle, ground.height() - 3 - rear), Tile::new(middle, front + 2));
        let places =
            Map::new(ground.clone().into(), &Rules::default()).places(start, Bearing::default(), &slots);
        let order = Element::new("order").with("kind", "move").at(goal);
        let army = Element::new("army")
            .with("side", "blue")
            .with("move-formation", "tried")
            .with("defend-formation", "tried");
        let scenario = ground
            .to_scenario("march")
            .with_children([army.with_children([trial::squad("man", &places, order)])]);
        let scenario = Document::new([element, scenario]).compile().into_game()?.scenario(None)?;

        let (mut battle, mut film, mut still) = (Battle::new(scenario.clone(), 0), Film::default(), 0);
        while still < STILL && film.turns() < MOST_TURNS {
            film.record(&battle);
            battle.step();
            still = if battle.units().any(|unit| unit.stance().moving) { 0 } else { still + 1 };
        }
        let mut setting = Scene::of_scenario(&scenario);
        setting.orders.clear();
        Ok((setting, film))
    }
}

/// A formation as an officer knows it.
fn compiled(formation: &Element) -> Result<Option<std::sync::Arc<Formation>>> {
    let captain =
        Element::new("captain").with("id", "captain").at(Tile::default()).with("move-formation", "tried");
    let scenario = Ground::new(1, 1)
        .to_scenario("one")
        .with_children([Element::new("army").with("side", "blue").with_children([captain])]);
    let scenario = Document::new([formation.clone(), scenario])
        .compile()
        .into_game()
        .map_err(trial::first_problem)?
        .scenario(None)?;
    Ok(scenario.units()[0].drill.move_formation.clone())
}

impl March {
    pub fn new(view: SymbolicView) -> March {
        March {
            men: 14,
            gap: 2,
            shown: None,
            filmed: Derived::default(),
            playback: Playback::default(),
            view,
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, formation: &Element) {
        widgets::section(ui, "Through a gap");
        ui.columns_const(|[left, right]| {
            left.vertical(|ui| widgets::slider(ui, "Men", &mut self.men, 1..=120));
            right.vertical(|ui| widgets::slider(ui, "Gap, in tiles", &mut self.gap, 1..=20));
        });
        let drill = Drill { slots: Slots::of(formation).tiles(), men: self.men, gap: self.gap };
        self.filmed.request(ui.ctx(), drill.clone(), || {
            let drill = drill.clone();
            move || drill.film()
        });
        if self.filmed.get(&drill).is_some() && self.shown.as_ref() != Some(&drill) {
            self.playback.rewind(true);
            self.shown = Some(drill);
        }
        match self.filmed.latest() {
            None => _ = ui.spinner(),
            Some(Err(error)) => _ = ui.colored_label(ui.visuals().warn_fg_color, error.to_string()),
            Some(Ok((setting, film))) => {
                self.playback.controls(ui, film);
                let seconds = film.turns() as f32 / TURNS_A_SECOND;
                ui.weak(format!(
                    "{}: the march takes {seconds:.0} s.",
                    counted(setting.figures.len(), "soldier")
                ));
                let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
                let mut camera = Camera::default();
                camera.fit(&setting.ground, response.rect);
                let mut overlays = Overlays::default();
                overlays.tile_grid = true;
                self.view.paint(
                    &painter,
                    &camera.flat(response.rect),
                    &self.playback.scene(film, setting),
                    &overlays,
                );
            }
        }
    }
}
