//! The formations, tactics, doctrines and arms that every scenario of a file may use.

use std::{
    cell::Cell,
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use smol_str::SmolStr;

use super::{Armoury, Cursor};
use crate::{
    Doctrine, Drill, Formation, Node, Problem, Role, Slot, Tactic, TacticPoint, TacticRoute,
    problem::{brief, suggestion},
    schema,
};

/// Comparisons of an unknown id with a known one in a whole file. Past them, a mistake gets no suggestion.
const COMPARISONS: usize = 500_000;

#[derive(Default)]
pub(super) struct Library {
    pub formations: BTreeMap<SmolStr, Arc<Formation>>,
    tactics: BTreeMap<SmolStr, Arc<Tactic>>,
    doctrines: BTreeMap<SmolStr, Doctrine>,
    pub armoury: Arc<Armoury>,
    /// What an officer goes by when neither he nor his army says otherwise.
    pub default_drill: Arc<Drill>,
    /// Their elements, for a scenario to take along.
    pub nodes: Arc<Vec<Node>>,
    compared: Cell<usize>,
}

impl Library {
    pub fn read(root: &Cursor, problems: &mut Vec<Problem>) -> Library {
        let mut library = Library { armoury: Arc::new(Armoury::read(root, problems)), ..Library::default() };
        let mut ids = BTreeSet::new();
        for item in root.children() {
            let id = item.id();
            if schema::is_id(&id) && !ids.insert((item.spec.name, id.clone())) {
                problems.push(item.error_in(
                    "id",
                    format!("there is already a {}", item.title()),
                    "give one of them another id",
                ));
            }
            match item.spec.name {
                "formation" => _ = library.formations.insert(id, Arc::new(formation(&item, problems))),
                "tactic" => _ = library.tactics.insert(id, Arc::new(tactic(&item, problems))),
                "doctrine" => {
                    _ = library.doctrines.insert(id, Doctrine::default().overridden_by(item.element))
                }
                "weapon" | "kind" => {}
                _ => continue,
            }
            Arc::make_mut(&mut library.nodes).push(item.element.clone().into());
        }
        Arc::make_mut(&mut library.default_drill).tactics = library.tactics.values().cloned().collect();
        for kind in root.children_named("kind") {
            library.drill(&kind, &library.default_drill, problems);
        }
        library
    }

    /// The kind that a unit or an army names, if there is such a one.
    pub fn kind<'a>(&self, holder: &Cursor<'a>, problems: &mut Vec<Problem>) -> Option<&'a str> {
        holder.element.get("kind")?;
        let id = holder.value("kind")?;
        if self.armoury.kinds.contains_key(id) {
            return Some(id);
        }
        Lookup { holder, attribute: "kind", problems, compared: &self.compared }
            .all("kind", &self.armoury.kinds);
        None
    }

    /// The inherited drill, overridden by what a unit or an army states.
    pub fn drill(&self, holder: &Cursor, inherited: &Arc<Drill>, problems: &mut Vec<Problem>) -> Arc<Drill> {
        let mut drill = inherited.clone();
        for (attribute, _) in holder.element.attributes() {
            let mut lookup = Lookup { holder, attribute, problems, compared: &self.compared };
            match attribute {
                "doctrine" => {
                    Arc::make_mut(&mut drill).doctrine =
                        lookup.all("doctrine", &self.doctrines).pop().unwrap_or_default();
                }
                "tactics" => Arc::make_mut(&mut drill).tactics = lookup.all("tactic", &self.tactics).into(),
                "move-formation" => {
                    Arc::make_mut(&mut drill).move_formation =
                        lookup.all("formation", &self.formations).pop();
                }
                "defend-formation" => {
                    Arc::make_mut(&mut drill).defend_formation =
                        lookup.all("formation", &self.formations).pop();
                }
                _ => {}
            }
        }
        drill
    }
}

struct Lookup<'a> {
    holder: &'a Cursor<'a>,
    attribute: &'a str,
    problems: &'a mut Vec<Problem>,
    compared: &'a Cell<usize>,
}

impl Lookup<'_> {
    /// What the attribute names, each once and in the order of their ids.
    fn all<T: Clone>(&mut self, kind: &str, known: &BTreeMap<SmolStr, T>) -> Vec<T> {
        let ids: BTreeSet<&str> =
            self.holder.value(self.attribute).unwrap_or_default().split_ascii_whitespace().collect();
        for id in ids.iter().filter(|&&id| !known.contains_key(id)) {
            let message =
                format!("{} names the {kind} `{}`, which is not in the file", self.holder.title(), brief(id));
            let compared = self.compared.replace(self.compared.get().saturating_add(known.len()));
            let help = (compared < COMPARISONS)
                .then(|| suggestion(id, &known.keys().map(SmolStr::as_str).collect::<Vec<_>>()))
                .flatten()
                .unwrap_or_else(|| format!("add a <{kind}> with that id, or remove `{}`", self.attribute));
            self.problems.push(self.holder.error_in(self.attribute, message, help));
        }
        ids.into_iter().filter_map(|id| known.get(id).cloned()).collect()
    }
}

fn formation(formation: &Cursor, problems: &mut Vec<Problem>) -> Formation {
    let (mut places, mut taken) = (Vec::new(), BTreeSet::new());
    for (slot, place) in formation.children().filter_map(|slot| Some((slot, slot.tile()?))) {
        if taken.insert(place) {
            places.push(place);
        } else {
            let message = format!("{} has two slots at {place}", formation.title());
            problems.push(slot.error(message, "move this slot to a free tile, or remove it"));
        }
    }
    let slots =
        places.iter().map(|place| Slot { right: place.x - places[0].x, ahead: place.y - places[0].y });
    Formation { id: formation.id(), slots: slots.collect() }
}

fn tactic(tactic: &Cursor, problems: &mut Vec<Problem>) -> Tactic {
    let point = |point: Cursor| {
        Some(TacticPoint { right: point.number("x")? as f32, ahead: point.number("y")? as f32 })
    };
    let mut routes = Vec::new();
    for route in tactic.children() {
        let points: Vec<TacticPoint> = route.children().filter_map(point).collect();
        if points.last().is_some_and(|end| libm::hypotf(end.right, end.ahead - 1.0) > 2.0) {
            let message = format!("a route of {} ends far from the enemy", tactic.title());
            problems.push(
                route.warning(
                    message,
                    "points are not in tiles: the squad is at (0, 0) and the enemy at (0, 1)",
                ),
            );
        }
        let role = route.value("role").and_then(Role::from_word).unwrap_or(Role::Assault);
        routes.push(TacticRoute { share: route.number("share").unwrap_or(1.0) as f32, points, role });
    }
    Tactic { id: tactic.id(), routes }
}
