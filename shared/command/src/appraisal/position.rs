//! Exactly where a man is to stand. A formation says roughly, and the ground says the rest.
//!
//! After Straatman, van der Sterren and Beij: each tile round his place is scored for cover from the threat, a line of
//! fire, room and nearness, and he takes the best that is not spoken for. But a squad that waits for an enemy keeps to one
//! depth: a few men far ahead would fight him alone, while those far behind were still out of range.

use ares_model::{Bearing, Tile};
use ares_terrain::Map;
use rustc_hash::FxHashSet;

use super::{Member, Viewpoint, nearness::is_near_on_foot};

/// Against being wholly covered, which is 1: each tile from his place, and each comrade on the next tile.
const EACH_TILE_OFF: f32 = 0.025;
const EACH_NEIGHBOUR: f32 = 0.04;
/// Having all of the expected ground in view. A gun is no use without.
const LINE_OF_FIRE: f32 = 0.6;
const GUNS_LINE_OF_FIRE: f32 = 1.0;
/// That ground is sampled at these bearings from the threat, at this share of his range.
const ARC: [i32; 3] = [-25, 0, 25];
const ARC_RANGE: f32 = 0.7;
/// A gun is sited up to so many steps further from its place.
const GUNS_LATITUDE: i32 = 2;
/// For a line of fire alone, a man is moved no more than so many steps.
const PEEKING: i32 = 2;
/// No rifleman is posted so many tiles further forward or back than most of his squad have been.
const ONE_DEPTH: f32 = 2.5;
/// A man who has cover stays in it, if that is within so many tiles of his place.
const STAYS_WITHIN: f32 = 10.0;
/// A tile behind something is near if the way round is no more than so many steps.
const LONGEST_WAY_ROUND: i32 = 19;
/// A man who stops to fire looks so many steps round him, and moves only for so much more shelter.
const DASH: i32 = 8;
const WORTH_A_DASH: f32 = 0.02;
/// What he counts each tile of it, and the most steps that it may take round things.
const EACH_TILE_DASHED: f32 = 0.012;
const LONGEST_DASH: i32 = 11;

/// Where the enemy is expected.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Threat {
    From(Bearing),
    At(Tile),
}

pub(crate) fn square(centre: Tile, reach: i32) -> impl Iterator<Item = Tile> {
    (-reach..=reach).flat_map(move |south| (-reach..=reach).map(move |east| centre.offset(east, south)))
}

/// The share of hits saved by cover and a hole together.
pub(crate) fn shelter(cover: f32, dug_in: f32, map: &Map) -> f32 {
    1.0 - (1.0 - cover) * (1.0 - map.rules().dig_cover * dug_in)
}

struct Siting<'a> {
    threat: Threat,
    view: &'a Viewpoint<'a>,
    taken: FxHashSet<Tile>,
}

impl Siting<'_> {
    fn is_gun(&self, man: &Member) -> bool {
        man.kit.range > self.view.kit.range + 1.0
    }

    fn cover(&self, tile: Tile) -> f32 {
        /// Any distance will do.
        const FAR: f32 = 16.0;
        let from = match self.threat {
            Threat::From(bearing) => tile.relative(bearing, 0.0, FAR),
            Threat::At(place) => place,
        };
        self.view.map.cover(tile, from)
    }

    /// The most that his line of fire can count.
    fn worth_of_view(&self, man: &Member) -> f32 {
        match man.kit.range > 0.0 && man.kit.mortars == 0.0 {
            true if self.is_gun(man) || matches!(self.threat, Threat::At(_)) => GUNS_LINE_OF_FIRE,
            true => LINE_OF_FIRE,
            false => 0.0,
        }
    }

    fn view_from(&self, tile: Tile, man: &Member) -> f32 {
        let map = self.view.map;
        let share = match self.threat {
            Threat::At(place) => f32::from(tile.is_within(man.kit.range, place) && map.sees(tile, place)),
            Threat::From(bearing) => {
                let reach = ARC_RANGE * man.kit.range.min(man.kit.sight);
                let spots =
                    ARC.map(|degrees| map.ground().clamp(tile.relative(bearing.turned(degrees), 0.0, reach)));
                spots.into_iter().filter(|&spot| map.sees(tile, spot)).count() as f32 / ARC.len() as f32
            }
        };
        share * self.worth_of_view(man)
    }

    /// Men who are posted in an objective must not be moved out of it.
    fn keeps_objective(&self, place: Tile, tile: Tile) -> bool {
        let mut objectives = self.view.briefing.objectives.iter();
        !self.view.minds_objectives() || objectives.all(|it| !it.contains(place) || it.contains(tile))
    }

    fn stays(&self, man: &Member, place: Tile) -> bool {
        (man.is_dug_in
            || self.cover(man.tile) > 0.0 && self.view_from(man.tile, man) >= self.worth_of_view(man) / 2.0)
            && man.tile.is_within(STAYS_WITHIN, place)
            && !self.taken.contains(&man.tile)
            && self.keeps_objective(place, man.tile)
            && (matches!(self.threat, Threat::From(_))
                || self.view_from(man.tile, man) >= self.worth_of_view(man))
    }

    /// `places` are those of all the men, which are left to them unless they give cover.
    fn best(
        &self,
        man: &Member,
        place: Tile,
        places: &FxHashSet<Tile>,
        allows: impl Fn(Tile) -> bool,
    ) -> Tile {
        let reach = self.view.doctrine.cover_within as i32 + if self.is_gun(man) { GUNS_LATITUDE } else { 0 };
        let is_free = !self.taken.contains(&place);
        let (mut best, mut most) =
            (place, if is_free { self.cover(place) + self.view_from(place, man) } else { f32::MIN });
        if most >= self.worth_of_view(man) && !self.view.map.may_have_cover(place, reach) {
            return place;
        }
        for tile in square(place, reach).filter(|&tile| allows(tile)) {
            let cover = self.cover(tile);
            if cover == 0.0 && tile.steps_to(place) > PEEKING + reach - self.view.doctrine.cover_within as i32
            {
                continue;
            }
            let mut score = cover - EACH_TILE_OFF * tile.distance(place);
            // The dear parts are worked out only for a tile that could still win.
            if score + self.worth_of_view(man) <= most
                || self.taken.contains(&tile)
                || cover == 0.0 && places.contains(&tile)
            {
                continue;
            }
            score -= EACH_NEIGHBOUR * square(tile, 1).filter(|next| self.taken.contains(next)).count() as f32;
            score += self.view_from(tile, man);
            if score > most
                && self.keeps_objective(place, tile)
                && is_near_on_foot(place, tile, LONGEST_WAY_ROUND, self.view.map)
            {
                (best, most) = (tile, score);
            }
        }
        best
    }
}

/// Moves each man's place to the best position near it. Those who are well placed already stay, and guns choose first.
pub(crate) fn site(men: &[Member], places: &mut [Tile], threat: Threat, view: &Viewpoint) {
    if view.doctrine.cover_within == 0 {
        return;
    }
    let mut siting = Siting { threat, view, taken: FxHashSet::default() };
    let (all, slots): (FxHashSet<Tile>, _) = (places.iter().copied().collect(), places.to_vec());
    let mut movers = Vec::new();
    for (number, man) in men.iter().enumerate() {
        if siting.stays(man, places[number]) {
            places[number] = man.tile;
            siting.taken.insert(man.tile);
        } else {
            movers.push(number);
        }
    }
    movers.sort_by(|&a, &b| men[b].kit.range.total_cmp(&men[a].kit.range));
    for &number in &movers {
        places[number] = siting.best(&men[number], places[number], &all, |_| true);
        siting.taken.insert(places[number]);
    }

    let Threat::From(bearing) = threat else { return };
    let (east, south) = bearing.vector();
    let ahead = |from: Tile, to: Tile| (to.x - from.x) as f32 * east + (to.y - from.y) as f32 * south;
    let mut depths: Vec<f32> = slots.iter().zip(&*places).map(|(&slot, &place)| ahead(slot, place)).collect();
    depths.sort_by(f32::total_cmp);
    let Some(&depth) = depths.get(depths.len() / 2) else { return };
    for number in movers {
        let (man, slot) = (&men[number], slots[number]);
        let is_in_line = |tile: Tile| (ahead(slot, tile) - depth).abs() <= ONE_DEPTH;
        if is_in_line(places[number]) || siting.is_gun(man) || man.kit.mortars > 0.0 {
            continue;
        }
        let level = slot.relative(bearing, 0.0, depth);
        let is_fit = view.map.ground().contains(level)
            && siting.keeps_objective(slot, level)
            && is_near_on_foot(slot, level, LONGEST_WAY_ROUND, view.map);
        siting.taken.remove(&places[number]);
        let tile = siting.best(man, if is_fit { level } else { slot }, &all, is_in_line);
        if !siting.taken.contains(&tile) {
            places[number] = tile;
        }
        siting.taken.insert(places[number]);
    }
}

/// Where a man who stops to fire at an `enemy` goes to ground: a tile a few steps off that `suits` him, or else his own.
pub(crate) fn firing_position(
    here: Tile,
    dug_in: f32,
    enemy: Tile,
    most_steps: u32,
    map: &Map,
    suits: impl Fn(Tile) -> bool,
) -> Tile {
    let (mut best, mut most) = (here, shelter(map.cover(here, enemy), dug_in, map) + WORTH_A_DASH);
    let reach = DASH.min(most_steps as i32);
    for tile in square(here, if map.may_have_cover(here, reach) { reach } else { 0 }) {
        let score = map.cover(tile, enemy) - EACH_TILE_DASHED * tile.distance(here);
        if score > most
            && suits(tile)
            && map.sees(tile, enemy)
            && is_near_on_foot(here, tile, LONGEST_DASH, map)
        {
            (best, most) = (tile, score);
        }
    }
    best
}

/// The cover that men who stop about a tile will find, on the whole.
pub(crate) fn cover_about(middle: Tile, enemy: Tile, map: &Map) -> f32 {
    /// Of nine tiles this far apart, the men get the best so many.
    const APART: i32 = 4;
    const FOUND: usize = 3;
    if !map.may_have_cover(middle, APART) {
        return 0.0;
    }
    let mut covers: [f32; 9] = std::array::from_fn(|at| {
        map.cover(middle.offset((at as i32 % 3 - 1) * APART, (at as i32 / 3 - 1) * APART), enemy)
    });
    covers.sort_unstable_by(|a, b| b.total_cmp(a));
    covers[..FOUND].iter().sum::<f32>() / FOUND as f32
}

/// The way from which an enemy who is at `threat` must come to a place.
pub(crate) fn approach(place: Tile, threat: Tile, view: &Viewpoint) -> Bearing {
    /// Beyond so many tiles he may come any way.
    const FORESEEABLE: f32 = 120.0;
    let map = view.map;
    let is_hindered = place.is_within(FORESEEABLE, threat) && !map.can_walk_straight(place, threat);
    let way =
        is_hindered.then(|| map.areas().rough_route(place, map.nearest_reachable(place, threat))).flatten();
    // From within range he need not come at all.
    let way = way.filter(|_| !(place.is_within(view.kit.range, threat) && map.sees(place, threat)));
    let last_stretch = way.and_then(|way| way.tiles().get(view.kit.range.max(1.0) as usize).copied());
    view.heading(place, last_stretch.unwrap_or(threat))
}
