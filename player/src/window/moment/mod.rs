//! One turn of the battle as the window gets it, and how it comes to life between turns.

mod air;
mod belief;
mod eyesight;
mod fire;
mod insight;
pub mod operation;
mod orders;
mod progress;
mod ties;
mod track;
mod works;

pub use belief::{Belief, Reckoning};
pub use fire::RecentFire;
pub use progress::Progress;

use std::collections::BTreeSet;

use ares_model::{Tile, Turn, UnitId, WeaponLook};
use ares_sim::{Battle, Outcome};
use ares_terrain::Map;
use ares_view::{Fieldworks, Scene, Sketch, place_of};
use glam::Vec2;
use std::sync::Arc;

use super::{ear::Din, outlook::Outlook};
use air::Air;
use eyesight::Eyesight;
use insight::Flight;
use orders::Orders;
use track::{Track, is_on_the_field};

/// All that the views, the panels and the sound are told of the battle. Of a belief, it holds nothing else.
#[derive(Debug)]
pub struct Moment {
    pub turn: Turn,
    /// Whether the battle cannot go on.
    pub is_last: bool,
    /// None in a belief, as nobody is told who has won.
    pub outcome: Option<Outcome>,
    /// There in a belief, and only then.
    pub reckoning: Option<Reckoning>,
    pub progress: Progress,
    pub orders: Orders,
    sketch: Sketch,
    /// In the order of their ids.
    tracks: Vec<Track>,
    fire: RecentFire,
    air: Air,
    works: Fieldworks,
    /// Without the bridges that are down, or known to be.
    country: Arc<Map>,
    bystanders: Vec<ares_sim::Bystander>,
    flights: Vec<Flight>,
}

impl Moment {
    pub fn of(battle: &Battle, fire: &RecentFire, outlook: &Outlook) -> Moment {
        let layers = outlook.layers;
        let mut moment = match outlook.believer {
            Some(unit) => Moment::believed(battle, fire, &Belief::of(battle, unit), layers.ties),
            None => Moment::truth(battle, fire, outlook),
        };
        for shot in &moment.fire.discharges {
            if let Some(index) = moment.index_of(shot.shooter) {
                moment.tracks[index].weapon = Some(shot.weapon);
            }
        }
        for track in &mut moment.tracks {
            track.is_indoors = moment.country.is_indoors(track.tile);
        }
        if let Some(subject) = outlook.subject().map(|unit| battle.unit(unit)).filter(|unit| unit.is_alive())
        {
            if layers.sight {
                insight::sight(battle, subject, &mut moment.sketch);
            }
            if layers.positions {
                moment.sketch.samples = insight::samples(subject);
            }
        }
        if layers.messages {
            // A man knows what he has sent, and not what is on its way to him.
            let letters = battle.command().letters().filter(|letter| outlook.may_read(letter.from));
            let locate = |unit| moment.track(unit).map(|track| track.position[1]);
            moment.flights = letters.filter_map(|letter| Flight::of(battle, letter, locate)).collect();
        }
        moment
    }

    fn with(battle: &Battle, mut tracks: Vec<Track>, fire: RecentFire, air: Air) -> Moment {
        track::stand_clear_of_vehicles(&mut tracks);
        Moment {
            turn: battle.turn(),
            is_last: battle.outcome().is_some(),
            outcome: None,
            reckoning: None,
            progress: Progress::default(),
            orders: Orders::default(),
            sketch: Sketch::default(),
            tracks,
            fire,
            air,
            works: Fieldworks::default(),
            country: battle.world().first_map().clone(),
            bystanders: battle.world().bystanders().to_vec(),
            flights: Vec::new(),
        }
    }

    fn truth(battle: &Battle, fire: &RecentFire, outlook: &Outlook) -> Moment {
        let tracks: Vec<Track> =
            battle.units().filter(is_on_the_field).map(|unit| Track::of(unit, unit.commander())).collect();
        let mut sketch = Sketch::default();
        sketch.drawings = progress::surrenders(battle);
        let officers = tracks.iter().filter(|track| track.died.is_none() && track.rank.is_officer());
        let stride = officers.clone().count().div_ceil(outlook.most_orders.max(1)).max(1);
        let spread = officers.step_by(stride).take(outlook.most_orders).map(|track| track.id);
        let commanded =
            battle.given_orders().iter().filter(|it| it.instruction.is_none()).map(|given| given.officer);
        let charted: BTreeSet<UnitId> = spread.chain(commanded).chain(outlook.selected).collect();
        Moment {
            outcome: battle.outcome(),
            orders: Orders::of(charted.into_iter().map(|unit| battle.unit(unit))),
            works: works::truth(battle),
            country: works::country(
                battle,
                battle.world().blown_bridges().chain(battle.world().razed()).collect(),
            ),
            progress: Progress::truth(battle),
            sketch,
            ..Moment::with(battle, tracks, fire.clone(), Air::of(battle))
        }
    }

    fn believed(battle: &Battle, fire: &RecentFire, belief: &Belief, with_ties: bool) -> Moment {
        let (believer, eyes) = (belief.believer, &Eyesight::of(battle, belief.believer));
        // He has only been told of the others, or has lost them since he last looked round.
        let sees = |unit: UnitId| {
            unit == believer.id()
                || belief.known.get(&unit).is_some_and(|word| word.is_in_sight)
                    && eyes.sees(battle.unit(unit).stance().tile)
        };
        let (tracks, air) = (belief.tracks(battle), Air::seen(battle, eyes));
        let mut moment = Moment::with(battle, tracks, fire.seen(eyes, sees), air);
        for shot in &moment.fire.discharges {
            if let Some(index) = moment.index_of(shot.shooter) {
                (moment.tracks[index].fired, moment.tracks[index].aiming) = (Some(shot.turn), true);
            }
        }
        moment.works = works::believed(battle, eyes);
        moment.bystanders.retain(|it| eyes.sees(it.tile));
        moment.country = works::country(battle, works::known_to_be_down(eyes));
        moment.progress = Progress::believed(battle, believer);
        moment.reckoning = Some(belief.reckoning());
        moment.orders = Orders::of([believer].into_iter());
        belief.sketch(&mut moment.sketch);
        if with_ties {
            moment.sketch.ties = ties::of(battle, belief);
        }
        moment
    }

    fn index_of(&self, unit: UnitId) -> Option<usize> {
        match self.tracks.get(unit.index()) {
            Some(track) if track.id == unit => Some(unit.index()),
            _ => self.tracks.binary_search_by_key(&unit, |track| track.id).ok(),
        }
    }

    fn track(&self, unit: UnitId) -> Option<&Track> {
        self.index_of(unit).map(|index| &self.tracks[index])
    }

    /// Makes a scene show this moment in place of another.
    pub fn set_up(&self, scene: &mut Scene, turns: f32) {
        scene.sketch = self.sketch.clone();
        scene.fieldworks.clone_from(&self.works);
        scene.ground = self.country.shared_ground().clone();
        scene.banners.clone_from(&self.progress.banners);
        self.cast(scene, turns);
    }

    /// Puts the men, their fire and their messages into a scene as they are so many turns after this one began.
    pub fn cast(&self, scene: &mut Scene, turns: f32) {
        const TURNING_SPEED: f32 = 500.0;
        // Animations repeat, and a small clock keeps its precision.
        let seconds = ((self.turn.0 % 36_000) as f32 + turns) * Turn::SECONDS;
        let swing = TURNING_SPEED * (seconds - std::mem::replace(&mut scene.seconds, seconds)).abs();
        // In place, since a large army's figures are megabytes.
        scene.figures.truncate(self.tracks.len());
        for (index, track) in self.tracks.iter().enumerate() {
            let mut figure = track.figure(self.turn, turns);
            let Some(drawn) = scene.figures.get_mut(index) else {
                scene.figures.push(figure);
                continue;
            };
            // He swings round while the turn goes by, and has arrived when it ends.
            if turns < 1.0 && drawn.id == figure.id && drawn.facing != figure.facing {
                let left = (figure.facing - drawn.facing + 180.0).rem_euclid(360.0) - 180.0;
                figure.facing -= left - left.clamp(-swing, swing);
            }
            if turns < 1.0 && drawn.id == figure.id && figure.kind.is_vehicle() {
                let left = (figure.hull - drawn.hull + 180.0).rem_euclid(360.0) - 180.0;
                figure.hull -= left - left.clamp(-swing / 3.0, swing / 3.0);
            }
            *drawn = figure;
        }
        self.fire.cast(scene, self.turn, turns);
        self.air.cast(scene, self.turn, turns);
        scene.bystanders = self.bystanders.iter().map(|it| track::bystander(it, self.turn, turns)).collect();
        scene.sketch.dispatches = self.flights.iter().map(|flight| flight.after(turns)).collect();
    }

    /// What has been fired and has burst after `turn`, as far as it still shows, and where.
    pub fn din_after(&self, turn: Turn) -> impl Iterator<Item = (Din, Vec2)> {
        let shots = self.fire.discharges.iter().filter(move |shot| shot.turn > turn);
        let shots = shots.filter_map(|shot| {
            let shooter = self.track(shot.shooter)?;
            let is_a_big_gun =
                matches!(shot.weapon, WeaponLook::Launcher | WeaponLook::Mortar) && shooter.is_on_the_road();
            Some((if is_a_big_gun { Din::Cannon } else { Din::of(shot.weapon) }, shooter.position[0]))
        });
        let bursts = self.fire.bursts.iter().filter(move |(burst, _)| *burst > turn).map(|(_, burst)| {
            let din = if fire::is_harmless(burst) { Din::Smoke } else { Din::of_blast(burst.blast) };
            (din, place_of(burst.tile))
        });
        shots.chain(bursts)
    }

    /// Where vehicles are on the move and in sight.
    pub fn engines(&self) -> impl Iterator<Item = Vec2> {
        let running = self.tracks.iter().filter(|it| it.kind.is_vehicle() && it.moving && it.fade == 0.0);
        running.map(|track| track.position[1])
    }

    /// The middle of the largest knot of men among the last to have fired.
    pub fn thick_of_the_fight(&self) -> Option<Vec2> {
        const LATELY: u32 = 30;
        const KNOT: f32 = 22.0;
        let latest = self.tracks.iter().filter_map(|track| track.fired).max()?;
        let firing =
            self.tracks.iter().filter(|track| track.fired.is_some_and(|turn| latest.since(turn) < LATELY));
        let firing: Vec<Tile> =
            firing.map(|track| Tile::nearest(track.position[1].x, track.position[1].y)).collect();
        let near = |centre: Tile| firing.iter().filter(move |tile| tile.is_within(KNOT, centre));
        let thickest =
            firing.iter().step_by(1 + firing.len() / 200).max_by_key(|&&tile| near(tile).count())?;
        Tile::centre_of(near(*thickest).map(|&tile| (tile, 1))).map(place_of)
    }
}
