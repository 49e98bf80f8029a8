//! Finding the last of a beaten enemy.

use ares_model::{OrderKind, Tile};

use super::scouts::Reconnaissance;
use crate::{
    appraisal::Body,
    ranks::Context,
    vocabulary::{Troop, is_bulletproof},
};

/// An enemy is beaten if there are so many men to each of his, or so many of his dead.
const BEATEN: u32 = 4;
const BROKEN: u32 = 2;
/// After one part in so many of the battle, he would have met an enemy of any size.
const SEARCHED: u32 = 3;
/// He is losing once half of his men have fallen, and there are so many men to each of the rest.
const WINNING: f32 = 1.5;
/// So many beaters make for ground that is more than so many times their sight from everybody.
const OUTRIDERS: usize = 6;
const FAR: f32 = 3.0;
/// No more than so many go for one place.
const PACK: usize = 8;
/// A beater would have seen a man within this share of his sight. The likeliest place is worth so many times it in marching.
const SURELY_SEEN: f32 = 0.7;
const LIKELY: f32 = 2.0;

impl Reconnaissance<'_> {
    /// Has his scouts watch the enemy or, once he is beaten, hunt him.
    pub fn direct(mut self, cx: &mut Context) {
        let is_hunting = self.is_hunting();
        self.recruit(is_hunting, cx);
        if is_hunting {
            let beaters = self.chase(cx);
            self.comb(beaters, cx);
        } else if self.is_winning() {
            self.comb(self.officer.scouts.roll(), cx);
        } else {
            self.watch(cx);
        }
    }

    /// Whether the enemy is beaten, and it is only left to find the last of him.
    fn is_hunting(&self) -> bool {
        // With no intel, that he knows of few enemies may only mean that he has yet to meet the rest.
        let (men, briefing) = (self.officer.troops.men() + self.officer.scouts.men(), self.view.briefing);
        let has_searched = self.view.turn.0 >= briefing.deadline.0 / SEARCHED;
        if briefing.army.intel.is_empty() && self.enemy_dead() < men / BEATEN && !has_searched {
            return false;
        }
        // Shells kill men whom nobody sees fall, so an army that has been shot to pieces may still count as a good many.
        let is_broken = self.estimate.men() <= self.enemy_dead() / BROKEN
            && self.estimate.placed().all(|body| !body.is_seen());
        is_broken || self.estimate.men() <= men / BEATEN
    }

    fn enemy_dead(&self) -> u32 {
        self.officer.census.all().iter().map(|tally| tally.dead.count_ones()).sum()
    }

    /// Whether the fight is going his way, so that the scouts had better start to look for strays.
    fn is_winning(&self) -> bool {
        let enemies = self.estimate.men();
        self.enemy_dead() >= enemies && WINNING * enemies as f32 <= self.officer.troops.men() as f32
    }

    fn has_armor(&self, body: &Body) -> bool {
        body.groups
            .iter()
            .flat_map(|group| self.officer.census.living(group))
            .any(|man| is_bulletproof(self.view.briefing.uniform(man).armor))
    }

    /// The nearest few go for each enemy whom he can place, or against armor all who can pierce it. Gives the others.
    fn chase(&mut self, cx: &mut Context) -> Vec<Troop> {
        let far = FAR * self.view.kit.near_sight();
        let is_an_outrider = |beater: &Troop| {
            let is_remote = |place: Tile| {
                !place.is_within(far, beater.tile)
                    && self.estimate.placed().all(|body| !body.tile.is_within(far, place))
            };
            beater.ordered.is_some_and(|sent| sent.kind == OrderKind::Attack && is_remote(sent.tile))
        };
        let (outriders, mut beaters): (Vec<Troop>, Vec<Troop>) =
            self.officer.scouts.roll().into_iter().partition(is_an_outrider);
        for body in self.estimate.placed() {
            let is_armor = self.has_armor(body);
            let is_of_use =
                |beater: &Troop| !is_armor || cx.briefing.kit(beater.name).anti_armor_range() > 0.0;
            beaters.sort_by_key(|beater| {
                (is_of_use(beater), std::cmp::Reverse(beater.tile.distance_squared(body.tile)))
            });
            let able = beaters.iter().filter(|beater| is_of_use(beater)).count();
            for beater in beaters.split_off(beaters.len() - if is_armor { able } else { able.min(PACK) }) {
                let is_after_it = beater.ordered.is_some_and(|sent| {
                    sent.kind == OrderKind::Attack
                        && sent.tile.is_within(self.view.kit.range / 2.0, body.tile)
                });
                if !is_after_it {
                    self.send(&beater, [beater.tile, body.tile], OrderKind::Attack, cx);
                }
            }
        }
        beaters.extend(outriders);
        beaters
    }

    /// Each goes on to the nearest ground that nobody has looked at. A few make for the furthest, which would else take longest.
    fn comb(&mut self, beaters: Vec<Troop>, cx: &mut Context) {
        let (view, officer) = (self.view, &mut *self.officer);
        let (coverts, sight) = (officer.coverts.get_or_insert_default(), view.kit.near_sight());
        coverts.look_from(
            &officer.scouts.living().map(|beater| beater.tile).collect::<Vec<_>>(),
            SURELY_SEEN * sight,
            cx.map,
        );
        let unseen = coverts.unseen(view.stance.tile, cx.map);
        if unseen.is_empty() {
            officer.coverts = None;
        }
        let is_busy = |beater: &Troop| {
            beater.ordered.is_some_and(|sent| sent.kind == OrderKind::Attack)
                && !beater.is_done(cx.briefing.worst_lag)
        };
        let (busy, idle): (Vec<Troop>, Vec<Troop>) = beaters.into_iter().partition(is_busy);
        // Each place that somebody is going to, with how far he still has. It is left to him unless another is much nearer.
        let mut claims: Vec<(Tile, f32)> = busy
            .iter()
            .filter_map(|it| it.ordered.map(|sent| (sent.tile, sent.tile.distance(it.tile))))
            .collect();
        let grid = cx.briefing.grid();
        let likeliest =
            grid.cells().map(|cell| officer.occupancy.chance(cell)).fold(f32::MIN_POSITIVE, f32::max);
        let mut ways = Vec::new();
        let home = officer.troops.centre().unwrap_or(view.stance.tile);
        let mut outriders = claims.iter().filter(|(_, way)| *way > FAR * sight).count();
        for beater in idle {
            if outriders < OUTRIDERS
                && let Some(far) = loneliest(&unseen, home, &claims, FAR * sight)
            {
                claims.push((far, far.distance(beater.tile)));
                ways.push((beater, [far, far]));
                outriders += 1;
                continue;
            }
            let mut next = |from: Tile, walked: f32| {
                let cost = |point: &Tile| {
                    point.distance(from)
                        - LIKELY * sight * officer.occupancy.chance(grid.cell(*point)) / likeliest
                };
                let is_open = |point: &&Tile| {
                    !claims.iter().any(|&(place, way)| {
                        place.is_within(sight, **point) && way < walked + point.distance(from) + sight
                    })
                };
                let best = *unseen.iter().filter(is_open).min_by(|a, b| cost(a).total_cmp(&cost(b)))?;
                claims.push((best, walked + best.distance(from)));
                Some(best)
            };
            let Some(first) = next(beater.tile, 0.0) else { continue };
            let second = first
                .is_within(sight, beater.tile)
                .then(|| next(first, first.distance(beater.tile)))
                .flatten();
            ways.push((beater, [first, second.unwrap_or(first)]));
        }
        ways.into_iter().for_each(|(beater, points)| self.send(&beater, points, OrderKind::Attack, cx));
    }
}

/// The point that is furthest from the army and from every place that is claimed, if that is more than `least` tiles.
fn loneliest(points: &[Tile], army: Tile, claims: &[(Tile, f32)], least: f32) -> Option<Tile> {
    let loneliness = |point: Tile| {
        claims.iter().map(|(place, _)| place.distance(point)).fold(army.distance(point), f32::min)
    };
    let each = points.iter().map(|&point| (loneliness(point), point));
    each.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|it| it.0 > least).map(|it| it.1)
}
