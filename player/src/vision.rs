//! Which sense of sight a battle is fought with.

use anyhow::anyhow;
use ares_command::{Observer, Sighting};
use ares_model::{Scenario, Tile, UnitId};
use ares_rules::Sector;
use ares_sim::{Battle, Scans, Sight, World};
use ares_view::{GpuError, GpuVision, Watcher};

/// What to do where there is no graphics adapter.
pub(crate) const NO_ADAPTER: &str =
    "Install a graphics driver. Mesa's software one needs no GPU (on Debian: mesa-vulkan-drivers).";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Vision {
    /// Sight lines, which give the same battle on every machine
    #[default]
    Cpu,
    /// A picture rendered from each unit's eyes
    Gpu,
}

/// A [`Vision`] made ready for one scenario.
pub struct Eyes(Option<GpuSight>);

impl Vision {
    pub fn open(self, scenario: &Scenario) -> anyhow::Result<Eyes> {
        let gpu = (self == Vision::Gpu).then(|| GpuSight::new(scenario)).transpose().map_err(|error| {
            anyhow!("cannot use --vision gpu: {:#}\n{NO_ADAPTER}\n--vision cpu needs none.", anyhow!(error))
        })?;
        Ok(Eyes(gpu))
    }
}

impl Eyes {
    /// Fights one turn. After an error the battle has had a turn in which nobody saw anything.
    pub fn step(&mut self, battle: &mut Battle) -> Result<(), GpuError> {
        match &mut self.0 {
            Some(sight) => battle.step_with(sight),
            None => battle.step(),
        }
        self.0.as_mut().and_then(|sight| sight.failure.take()).map_or(Ok(()), Err)
    }

    /// What a unit sees, if he sees by pictures.
    pub fn picture(&self, world: &World, unit: UnitId) -> Option<egui::ColorImage> {
        self.0.as_ref()?.vision.picture(&watcher(world, unit).0, world.traits(unit).sight).ok()
    }
}

/// Plugs [`GpuVision`] into a battle.
struct GpuSight {
    vision: GpuVision,
    failure: Option<GpuError>,
}

impl GpuSight {
    fn new(scenario: &Scenario) -> Result<GpuSight, GpuError> {
        Ok(GpuSight { vision: GpuVision::new(scenario.ground().clone(), scenario.rules())?, failure: None })
    }
}

impl Sight for GpuSight {
    fn scan(&mut self, world: &World, observers: &[Observer], scans: &mut Scans) {
        // With no enemy in range there is nothing to render.
        let all = observers.iter().map(|observer| (observer, watcher(world, observer.unit)));
        let in_contact = all.filter(|(_, (_, enemies))| !enemies.is_empty());
        let (observers, (watchers, enemies)): (Vec<&Observer>, (Vec<_>, Vec<_>)) = in_contact.collect();
        let seen = match self.vision.look(&watchers) {
            Ok(seen) => seen,
            Err(error) => return self.failure = Some(error),
        };
        for ((observer, enemies), glimpses) in observers.into_iter().zip(enemies).zip(seen) {
            let sightings = glimpses.iter().take(observer.most).map(|glimpse| {
                let enemy = enemies[glimpse.opponent];
                let mut stance = world.bodies()[enemy.index()].stance;
                stance.tile =
                    world.map().ground().clamp(Tile::nearest(glimpse.position.x, glimpse.position.y));
                Sighting::new(enemy, stance)
            });
            scans.add(observer.unit, &sightings.collect::<Vec<_>>());
        }
    }
}

/// A unit as a camera, with the enemies in its frustum, nearest first.
fn watcher(world: &World, unit: UnitId) -> (Watcher, Vec<UnitId>) {
    let body = |unit: UnitId| &world.bodies()[unit.index()];
    let (stance, traits) = (&body(unit).stance, world.traits(unit));
    let view = Sector::of_view(stance, traits);
    let could_see = |&other: &UnitId| {
        world.side(other) != world.side(unit)
            && body(other).is_alive()
            && view.contains(body(other).stance.tile)
    };
    let radius = traits.sight as i32;
    let mut enemies: Vec<UnitId> = if world.bodies().len() < (2 * radius as usize).pow(2) {
        (0..world.bodies().len()).map(UnitId::new).filter(could_see).collect()
    } else {
        let [first, last] =
            [-radius, radius].map(|by| world.map().ground().clamp(stance.tile.offset(by, by)));
        let square = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Tile::new(x, y)));
        square.filter_map(|tile| world.occupant(tile)).filter(could_see).collect()
    };
    enemies.sort_unstable_by_key(|&enemy| (body(enemy).stance.tile.distance_squared(stance.tile), enemy));
    let opponents = enemies.iter().map(|&enemy| body(enemy).stance.tile).collect();
    (Watcher::new(stance.tile, stance.facing, traits.fov, opponents), enemies)
}
