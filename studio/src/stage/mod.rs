//! The chosen scenario as it is drawn and picked, kept in step with the document.
//!
//! Drafting a large scenario takes longer than a frame. So the stage compares the new document with the one
//! that it last saw, which is quick because they share their elements, and patches itself where it can:
//! rows that were painted, obstacles that changed, units that moved.

mod ground;
mod marks;
mod units;

use std::{ops::Range, sync::Arc};

use ares_maps::Progress;
use ares_model::{
    Army, Document, Draft, Element, Ground, NodePath, Objective, Rules, Scenario, Side, Tile, Unit,
};
pub use marks::{Mark, MarkKind};

#[derive(Clone)]
pub struct Stage {
    seen: Document,
    path: Option<NodePath>,
    layout: u64,
    ground: Arc<Ground>,
    /// The place of each of the ground's obstacles among the scenario's nodes.
    obstacle_places: Vec<usize>,
    repainted: Option<[Tile; 2]>,
    rules: Rules,
    objectives: Vec<Objective>,
    /// As last drafted, for its names and its mission. What has only moved since is not kept up in it.
    draft: Option<Arc<Draft>>,
    armies: Vec<Army>,
    units: Vec<Unit>,
    unit_paths: Vec<NodePath>,
    marks: Vec<Mark>,
}

impl Default for Stage {
    fn default() -> Stage {
        Stage {
            seen: Document::new([]),
            path: None,
            layout: 0,
            ground: Arc::new(Ground::new(1, 1)),
            obstacle_places: Vec::new(),
            repainted: None,
            rules: Rules::default(),
            objectives: Vec::new(),
            draft: None,
            armies: Vec::new(),
            units: Vec::new(),
            unit_paths: Vec::new(),
            marks: Vec::new(),
        }
    }
}

impl Stage {
    /// A document's first scenario.
    pub fn of_first(document: &Document, progress: &Progress) -> Stage {
        let mut stage = Stage::default();
        stage.follow(document, document.scenarios().next().map(|(path, _)| path), progress);
        stage
    }

    /// Gives way to a stage that was made apart from this one.
    pub fn replace(&mut self, other: Stage) {
        *self = Stage { layout: self.layout + 1, ..other };
    }

    /// The scenario's element; none if the file has no scenario.
    pub fn path(&self) -> Option<&NodePath> {
        self.path.as_ref()
    }

    /// Changes whenever elements may have come, gone or shifted.
    pub fn layout(&self) -> u64 {
        self.layout
    }

    pub fn ground(&self) -> &Arc<Ground> {
        &self.ground
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn objectives(&self) -> &[Objective] {
        &self.objectives
    }

    /// For its names and its mission, and for no tile but a place's.
    pub fn scenario(&self) -> Option<&Scenario> {
        self.draft.as_deref().map(Draft::scenario)
    }

    /// Such as "2 Platoon", or else the officer's own name.
    pub fn name_of_command(&self, officer: usize) -> String {
        let words = self
            .scenario()
            .filter(|it| it.is_a_mission() || self.units[officer].command.is_some())
            .map(Scenario::wording);
        words.map_or_else(
            || self.units[officer].label().to_owned(),
            |words| words.command(ares_model::UnitId::new(officer)),
        )
    }

    pub fn name_of_unit(&self, unit: usize) -> String {
        self.scenario()
            .map(|it| it.wording().unit(ares_model::UnitId::new(unit), self.units[unit].rank))
            .unwrap_or_default()
    }

    pub fn army(&self, side: Side) -> Option<&Army> {
        self.armies.iter().find(|army| army.side == side)
    }

    /// Red first, each commander before his men.
    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    pub fn unit_paths(&self) -> &[NodePath] {
        &self.unit_paths
    }

    pub fn unit_at(&self, path: &NodePath) -> Option<usize> {
        // Within one side the paths are in order, but blue may stand before red in the file.
        let reds = self.units.partition_point(|unit| unit.side == Side::Red);
        let (red, blue) = self.unit_paths.split_at(reds);
        red.binary_search(path).or_else(|_| blue.binary_search(path).map(|index| reds + index)).ok()
    }

    /// The unit at a path, or the one whose order or waypoint is there.
    pub fn owner_of(&self, path: &NodePath) -> Option<usize> {
        (1..=path.0.len()).rev().find_map(|length| self.unit_at(&NodePath(path.0[..length].to_vec())))
    }

    /// Like [`Stage::unit_at`], for one of many paths in order. Units mostly follow one another, which spares the search.
    pub fn next_unit_at(&self, path: &NodePath, next: &mut usize) -> Option<usize> {
        let unit = if self.unit_paths.get(*next) == Some(path) { *next } else { self.unit_at(path)? };
        *next = unit + 1;
        Some(unit)
    }

    /// A unit and everybody under him.
    pub fn command_of(&self, unit: usize) -> Range<usize> {
        let path = &self.unit_paths[unit].0;
        unit..unit + self.unit_paths[unit..].partition_point(|other| other.0.starts_with(path))
    }

    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// The element of one of the ground's obstacles.
    pub fn obstacle_path(&self, obstacle: usize) -> NodePath {
        self.path.clone().unwrap_or_default().child(self.obstacle_places[obstacle])
    }

    /// If `progress` is cancelled the ground is left half done, and the stage must be thrown away.
    pub fn follow(&mut self, document: &Document, path: Option<NodePath>, progress: &Progress) {
        let seen = std::mem::replace(&mut self.seen, document.clone());
        let old_path = std::mem::replace(&mut self.path, path.clone());
        let Some((path, new)) = path.and_then(|path| Some((path.clone(), document.element(&path)?))) else {
            *self = Stage { seen: document.clone(), layout: self.layout + 1, ..Stage::default() };
            return;
        };
        let old = old_path.as_ref().and_then(|path| seen.element(path));
        let same_library =
            old_path.as_ref() == Some(&path) && differs_only_at(seen.root(), document.root(), path.0[0]);
        if same_library && old.is_some_and(|old| std::ptr::eq(old, new)) {
            return;
        }
        let old = old.filter(|old| ["width", "height"].iter().all(|side| old.get(side) == new.get(side)));
        let (old_parts, new_parts) = (old.map(Parts::of), Parts::of(new));
        self.follow_ground(old_parts.as_ref(), &new_parts, new, progress);
        self.marks = marks::read(&path, &new_parts.rest);
        let patched = same_library
            && old.is_some_and(|old| ["light", "weather"].iter().all(|it| old.get(it) == new.get(it)))
            && old_parts.is_some_and(|old| self.patch_units(&path, &old, &new_parts))
            && self.patch_objectives();
        if !patched {
            self.draft_units(document, &path);
        }
        if !patched || old.is_none_or(|old| old.nodes().len() != new.nodes().len()) {
            self.layout += 1;
        }
    }

    /// False if some are faulty, for then the draft has left them out.
    fn patch_objectives(&mut self) -> bool {
        let marks = self.marks.iter().filter(|mark| mark.kind == MarkKind::Objective);
        let tiles: Vec<_> = marks.map(|mark| mark.tile).collect();
        self.objectives.iter_mut().zip(&tiles).for_each(|(objective, &tile)| objective.tile = tile);
        tiles.len() == self.objectives.len() && tiles.iter().all(|&tile| self.ground.contains(tile))
    }
}

/// A scenario's children, sorted by what they bear on. Each has its place among the nodes.
#[derive(Default)]
struct Parts<'a> {
    terrain: Option<&'a Element>,
    elevation: Option<&'a Element>,
    obstacles: Vec<(usize, &'a Element)>,
    rest: Vec<(usize, &'a Element)>,
}

impl<'a> Parts<'a> {
    fn of(scenario: &'a Element) -> Parts<'a> {
        let mut parts = Parts::default();
        for (place, child) in scenario.indexed_children() {
            match child.name() {
                "terrain" => _ = parts.terrain.get_or_insert(child),
                "elevation" => _ = parts.elevation.get_or_insert(child),
                "obstacle" => parts.obstacles.push((place, child)),
                _ => parts.rest.push((place, child)),
            }
        }
        parts
    }
}

fn differs_only_at(old: &Element, new: &Element, place: usize) -> bool {
    let mut pairs = old.nodes().iter().zip(new.nodes()).enumerate();
    old.nodes().len() == new.nodes().len() && pairs.all(|(index, (old, new))| index == place || old == new)
}
