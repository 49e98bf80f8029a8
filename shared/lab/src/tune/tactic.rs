//! A tactic as numbers: for each route its share, its role and its points.
//!
//! There is always room for three routes of three points, so that a plain tactic can grow. A route whose share falls to
//! nothing is left out, and so is a point that lies on the one before it.

use ares_model::{Element, Node, Role};

use super::Space;

const LEAST_ROUTES: usize = 3;
const LEAST_POINTS: usize = 3;
/// CMA-ES needs far too many battles for more.
const MOST_NUMBERS: usize = 160;
/// The largest of a tactic's shares is at first this, and one below the second is no route.
const FULL_SHARE: f64 = 0.6;
const LEAST_SHARE: f64 = 0.08;
const NO_SHARE: f64 = -0.15;
/// A role above this is `support`. Each starts well to its own side.
const SUPPORTING: f64 = 0.7;
const ROLES: [f64; 2] = [0.35, 0.95];
/// In the tactic's frame, unless the original reaches further.
const RIGHT: [f64; 2] = [-1.5, 1.5];
const AHEAD: [f64; 2] = [-0.2, 1.8];
const SAME_POINT: f64 = 0.15;

type Point = [f64; 2];

#[derive(Clone)]
struct Route {
    share: f64,
    is_support: bool,
    points: Vec<Point>,
}

fn routes_of(tactic: &Element) -> Vec<Route> {
    let route = |route: &Element| Route {
        share: route.number("share").unwrap_or(1.0),
        is_support: route.get("role").map(str::trim) == Some(Role::Support.word()),
        points: route
            .children()
            .map(|point| ["x", "y"].map(|name| point.number(name).unwrap_or_default()))
            .collect(),
    };
    tactic.children().map(route).collect()
}

/// The routes that there is room for, and the points of each.
fn room_for(routes: &[Route]) -> (usize, usize) {
    (
        routes.len().max(LEAST_ROUTES),
        routes.iter().map(|route| route.points.len()).fold(LEAST_POINTS, usize::max),
    )
}

pub(super) fn check(tactic: &Element) -> Result<(), String> {
    let (routes, points) = room_for(&routes_of(tactic));
    match routes * (2 + 2 * points) {
        ..=MOST_NUMBERS => Ok(()),
        numbers => Err(format!(
            "{routes} routes of up to {points} points are {numbers} numbers, which is past the limit of {MOST_NUMBERS} for a search"
        )),
    }
}

pub(super) struct Routes {
    original: Element,
    /// The original's routes, and then those of the other tactics that there is room for.
    known: Vec<Vec<Route>>,
    routes: usize,
    points: usize,
}

impl Routes {
    pub fn new(original: &Element, others: &[Element]) -> Routes {
        let (routes, points) = room_for(&routes_of(original));
        let fits =
            |other: &Vec<Route>| other.len() <= routes && other.iter().all(|it| it.points.len() <= points);
        let known = [original].into_iter().chain(others).map(routes_of).filter(fits).collect();
        Routes { original: original.clone(), known, routes, points }
    }

    /// The routes that it lacks are hooks with no men, ready to be given some.
    fn numbers(&self, routes: &[Route]) -> Vec<f64> {
        let largest = routes.iter().map(|route| route.share).fold(f64::MIN_POSITIVE, f64::max);
        let mut numbers = Vec::new();
        for place in 0..self.routes {
            let spare = hook(if place % 2 == 0 { 0.7 } else { -0.7 }, 0.45, 0.9);
            let (share, route) = match routes.get(place) {
                Some(route) => ((FULL_SHARE * route.share / largest).max(LEAST_SHARE), route),
                None => (NO_SHARE, &spare),
            };
            numbers.extend([share, ROLES[usize::from(route.is_support)]]);
            numbers.extend(std::iter::repeat_n(0.0, 2 * (self.points - route.points.len())));
            numbers.extend(route.points.iter().flatten());
        }
        numbers
    }

    fn routes(&self, numbers: &[f64]) -> Vec<Route> {
        let route = |numbers: &[f64]| {
            let (all, _) = numbers[2..].as_chunks::<2>();
            let mut points: Vec<Point> = Vec::new();
            for (place, &[x, y]) in all.iter().enumerate() {
                let [last_x, last_y] = points.last().copied().unwrap_or_default();
                if place + 1 == all.len() || libm::hypot(x - last_x, y - last_y) >= SAME_POINT {
                    points.push([x, y]);
                }
            }
            Route { share: numbers[0], is_support: numbers[1] > SUPPORTING, points }
        };
        let mut routes: Vec<Route> = numbers.chunks(2 + 2 * self.points).map(route).collect();
        // Somebody has to go in.
        let main =
            (0..routes.len()).max_by(|&a, &b| routes[a].share.total_cmp(&routes[b].share)).unwrap_or(0);
        if routes.iter().all(|route| route.is_support || route.share < LEAST_SHARE) {
            (routes[main].share, routes[main].is_support) = (routes[main].share.max(LEAST_SHARE), false);
        }
        routes.retain(|route| route.share >= LEAST_SHARE);
        routes
    }
}

/// Out to one side, up to the enemy's depth, and in at him.
fn hook(side: f64, out_by: f64, depth: f64) -> Route {
    Route {
        share: 1.0,
        is_support: false,
        points: vec![[side, out_by], [side, depth], [side / 2.5, depth + 0.15]],
    }
}

fn rough_route(dice: &mut dyn FnMut() -> f64) -> Route {
    let mut between = |low: f64, high: f64| low + (high - low) * dice();
    let route = match between(0.0, 1.0) {
        ..0.3 => Route {
            share: 1.0,
            is_support: between(0.0, 1.0) < 0.4,
            points: vec![[between(-0.3, 0.3), between(0.4, 1.0)]],
        },
        side => hook(between(0.4, 1.3).copysign(side - 0.65), between(0.1, 0.6), between(0.7, 1.4)),
    };
    Route { share: between(0.3, 1.0), ..route }
}

impl Space for Routes {
    fn bounds(&self) -> (Vec<f64>, Vec<f64>) {
        let own = self.numbers(&self.known[0]);
        let bound = |end: usize, wider: fn(f64, f64) -> f64| {
            let route = [[2.0 * NO_SHARE, 1.0][end], [0.0, 1.2][end]]
                .into_iter()
                .chain([RIGHT[end], AHEAD[end]].repeat(self.points));
            route.cycle().zip(&own).map(|(bound, &own)| wider(bound, own)).collect()
        };
        (bound(0, f64::min), bound(1, f64::max))
    }

    fn starts(&self, count: usize, dice: &mut dyn FnMut() -> f64) -> Vec<Vec<f64>> {
        let mut shapes: Vec<Vec<Route>> = self.known.iter().take(count.div_ceil(2)).cloned().collect();
        while shapes.len() < count {
            shapes.push((0..1 + shapes.len() % LEAST_ROUTES).map(|_| rough_route(dice)).collect());
        }
        shapes.iter().map(|routes| self.numbers(routes)).collect()
    }

    fn candidate(&self, numbers: &[f64]) -> Element {
        let (routes, mut tactic) = (self.routes(numbers), self.original.clone());
        let least = routes.iter().map(|route| route.share).fold(f64::MAX, f64::min);
        let rounded = |value: f64, parts: f64| (value * parts).round() / parts + 0.0;
        let point =
            |&[x, y]: &Point| Element::new("point").with("x", rounded(x, 100.0)).with("y", rounded(y, 100.0));
        let element = |route: &Route| {
            let element = Element::new("route").with("share", rounded(route.share / least, 10.0));
            let element = if route.is_support { element.with("role", Role::Support) } else { element };
            Node::from(element.with_children(route.points.iter().map(point)))
        };
        // The author's comments stay.
        tactic.nodes_mut().retain(|node| node.element().is_none());
        tactic.nodes_mut().extend(routes.iter().map(element));
        tactic
    }
}

#[cfg(test)]
mod tests {
    use ares_model::Document;

    use super::*;

    fn stock() -> Vec<Element> {
        ares_maps::library().into_iter().filter(|it| it.name() == "tactic").collect()
    }

    #[test]
    fn a_tactic_comes_back_from_its_numbers_as_it_was() {
        for tactic in stock() {
            let space = Routes::new(&tactic, &[]);
            let back = space.candidate(&space.starts(1, &mut || 0.5)[0]);
            let shape =
                |it: &Element| routes_of(it).into_iter().map(|it| (it.share, it.points)).collect::<Vec<_>>();
            assert_eq!(shape(&back), shape(&tactic));
        }
    }

    #[test]
    fn the_ends_of_every_range_give_a_valid_tactic() {
        let space = Routes::new(&stock()[0], &[]);
        let (lower, upper) = space.bounds();
        for numbers in [lower, upper] {
            let tactic = space.candidate(&numbers);
            assert!(routes_of(&tactic).iter().any(|route| !route.is_support));
            Document::new([tactic]).compile().into_game().unwrap();
        }
    }
}
