//! One turn of the battle as the window gets it, and how it comes to life between turns.

use ares_command::Course;
use ares_model::{Bearing, OrderKind, Rank, Side, Tile, Turn, UnitId};
use ares_sim::{Battle, Outcome, UnitView};
use ares_view::{Figure, OrderArrow, Pose, Route, Scene, Shot, place_of};
use glam::Vec2;

/// Turns for which a shot shows.
const SHOT_TURNS: u32 = 3;

/// The shots that still show. A battle keeps only those of its last turn.
#[derive(Clone, Default)]
pub struct RecentShots(Vec<(Turn, ares_sim::Shot)>);

impl RecentShots {
    /// Keeps those of the turn that has just been fought.
    pub fn note(&mut self, battle: &Battle) {
        self.0.retain(|&(turn, _)| battle.turn().since(turn) < SHOT_TURNS);
        self.0.extend(battle.shots().iter().map(|&shot| (battle.turn(), shot)));
    }
}

/// All that the views are told of the battle.
pub struct Moment {
    pub turn: Turn,
    pub outcome: Option<Outcome>,
    /// The living of each side at turn 0, after each loss, and now.
    pub strengths: Vec<(Turn, [u32; 2])>,
    pub orders: Vec<OrderArrow>,
    /// The way that each squad is going, in short.
    axes: Vec<OrderArrow>,
    routes: Vec<(UnitId, Route)>,
    tracks: Vec<Track>,
    shots: RecentShots,
}

/// A unit through one turn.
struct Track {
    side: Side,
    rank: Rank,
    commander: Option<UnitId>,
    health: f32,
    /// At the start and at the end of the turn.
    position: [Vec2; 2],
    facing: Bearing,
    moving: bool,
    dug_in: bool,
    aiming: bool,
    fired: Option<Turn>,
    died: Option<Turn>,
}

impl Track {
    fn of(unit: UnitView) -> Track {
        let stance = unit.stance();
        Track {
            side: unit.start().side,
            rank: unit.rank(),
            commander: unit.commander(),
            health: unit.health() / unit.start().traits.health,
            position: [0.0, 1.0].map(|part| unit.gliding_position(part).into()),
            facing: stance.facing,
            moving: stance.moving,
            dug_in: stance.dug_in > 0.3,
            aiming: unit.mind().target().is_some(),
            fired: unit.fired(),
            died: unit.died(),
        }
    }

    fn pose(&self, turns_since: impl Fn(Turn) -> f32) -> Pose {
        match (self.died, self.moving, self.aiming) {
            (Some(turn), ..) => Pose::Fallen { seconds: turns_since(turn) * Turn::SECONDS },
            (None, true, true) => Pose::Advancing,
            (None, true, false) => Pose::Walking,
            (None, false, _) if self.dug_in => Pose::Kneeling,
            (None, false, true) => Pose::Aiming,
            (None, false, false) => Pose::Standing,
        }
    }
}

impl Moment {
    pub fn of(battle: &Battle, shots: &RecentShots) -> Moment {
        let tracks: Vec<Track> = battle.units().map(Track::of).collect();
        let (mut orders, mut axes, mut routes) = (Vec::new(), Vec::new(), Vec::new());
        for (officer, track) in battle.units().zip(&tracks) {
            if track.died.is_some() || !track.rank.is_officer() {
                continue;
            }
            let (unit, side) = (officer.id(), track.side);
            if let Some((order, _)) = officer.mind().order() {
                // Other orders' points may lie behind him by now.
                let beat = order.points.iter().filter(|_| order.kind == OrderKind::Patrol);
                let way = beat.chain([&order.tile]).map(|&tile| place_of(tile));
                let points = [track.position[1]].into_iter().chain(way).collect();
                let arrow = OrderArrow { unit, side, kind: order.kind, points };
                axes.extend(axis(officer, &arrow));
                orders.push(arrow);
            }
            for route in officer.mind().plan().into_iter().flat_map(|plan| plan.routes()) {
                routes.push((
                    unit,
                    Route {
                        side,
                        bold: false,
                        points: route.corners().iter().copied().map(place_of).collect(),
                    },
                ));
            }
        }
        let (turn, outcome) = (battle.turn(), battle.outcome());
        Moment {
            turn,
            outcome,
            strengths: strengths(&tracks, turn),
            orders,
            axes,
            routes,
            tracks,
            shots: shots.clone(),
        }
    }

    pub fn mustered(&self, side: Side) -> u32 {
        self.strengths[0].1[side.index()]
    }

    pub fn alive(&self, side: Side) -> u32 {
        self.strengths[self.strengths.len() - 1].1[side.index()]
    }

    /// Puts the men and their fire into a scene as they are so many turns after this one began.
    pub fn cast(&self, scene: &mut Scene, turns: f32) {
        const TURNING_SPEED: f32 = 500.0;
        let since = |earlier: Turn| self.turn.since(earlier) as f32 + turns;
        // Animations repeat, and a small clock keeps its precision.
        let seconds = ((self.turn.0 % 36_000) as f32 + turns) * Turn::SECONDS;
        let swing = TURNING_SPEED * (seconds - std::mem::replace(&mut scene.seconds, seconds)).abs();
        let before = std::mem::take(&mut scene.figures);
        scene.figures.extend(self.tracks.iter().enumerate().map(|(index, track)| {
            let position = track.position[0].lerp(track.position[1], turns.min(1.0));
            let mut figure = Figure::new(UnitId::new(index), track.side, track.rank, position);
            // He swings round while the turn goes by, and has arrived when it ends.
            let facing = track.facing.degrees() as f32;
            let drawn = before.get(index).filter(|_| turns < 1.0).map_or(facing, |figure| figure.facing);
            figure.facing = drawn + ((facing - drawn + 180.0).rem_euclid(360.0) - 180.0).clamp(-swing, swing);
            figure.commander = track.commander;
            figure.health = track.health;
            figure.recoil = track.fired.map_or(0.0, |turn| (1.0 - since(turn) / 2.0).max(0.0));
            figure.pose = track.pose(since);
            figure
        }));
        let shots = self.shots.0.iter().map(|&(turn, shot)| {
            let [shooter, target] = [shot.shooter, shot.target].map(|unit| &scene.figures[unit.index()]);
            let age = since(turn) / SHOT_TURNS as f32;
            Shot { side: shooter.side, from: shooter.position, to: target.position, hit: shot.hit, age }
        });
        scene.shots = shots.filter(|shot| shot.age < 1.0).collect();
    }

    /// Where the shots that still show were fired from, if that was after `turn`.
    pub fn shots_after(&self, turn: Turn) -> impl Iterator<Item = Vec2> {
        let later = self.shots.0.iter().filter(move |(fired, _)| *fired > turn);
        later.map(|(_, shot)| self.tracks[shot.shooter.index()].position[0])
    }

    /// Puts into a scene the whole orders of the officers `in_focus`, and with `all` where every squad is going.
    pub fn chart(&self, scene: &mut Scene, all: bool, in_focus: impl Fn(UnitId) -> bool) {
        let axes = self.axes.iter().filter(|axis| all && !in_focus(axis.unit));
        scene.orders = self.orders.iter().filter(|order| in_focus(order.unit)).chain(axes).cloned().collect();
        let routes = self.routes.iter().filter(|(unit, _)| all || in_focus(*unit));
        scene.routes = routes.map(|(unit, route)| Route { bold: in_focus(*unit), ..route.clone() }).collect();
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

/// A Captain's order as the next stretch of his route. Whole orders for everybody would bury the map in arrows.
fn axis(officer: UnitView, order: &OrderArrow) -> Option<OrderArrow> {
    const STRIDE: usize = 5;
    const STRIDES: usize = 4;
    let plan = officer.mind().plan().filter(|_| officer.rank() == Rank::Captain)?;
    let here = officer.stance().tile;
    let kind = match (plan.course, order.kind) {
        (Course::Retreat, _) => OrderKind::Retreat,
        (Course::Attack, _) => OrderKind::Attack,
        (Course::March, OrderKind::Defend) => OrderKind::Move,
        (_, OrderKind::Defend | OrderKind::Patrol) => return Some(order.clone()),
        (Course::Hold, _) => return None,
        (_, kind) => kind,
    };
    let ways = plan
        .routes()
        .flat_map(|route| (0..route.tiles().len()).step_by(STRIDE).map(|at| &route.tiles()[at..]));
    let ahead = ways.min_by_key(|ahead| ahead[0].distance_squared(here))?;
    let stretch = ahead.iter().step_by(STRIDE).skip(1).take(STRIDES).map(|&tile| place_of(tile));
    Some(OrderArrow { kind, points: [order.points[0]].into_iter().chain(stretch).collect(), ..*order })
}

fn strengths(tracks: &[Track], now: Turn) -> Vec<(Turn, [u32; 2])> {
    let mut alive = [0; 2];
    tracks.iter().for_each(|track| alive[track.side.index()] += 1);
    let mut deaths: Vec<_> = tracks.iter().filter_map(|track| Some((track.died?, track.side))).collect();
    deaths.sort_unstable();
    let mut strengths = vec![(Turn(0), alive)];
    for losses in deaths.chunk_by(|a, b| a.0 == b.0) {
        losses.iter().for_each(|(_, side)| alive[side.index()] -= 1);
        strengths.push((losses[0].0, alive));
    }
    strengths.push((now, alive));
    strengths
}
