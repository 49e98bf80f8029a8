//! Decides which symbols stand where. Painting and picking both go by this, so they cannot disagree.

use std::collections::BTreeMap;

use ares_model::{KindLook, Rank, Side, UnitId};
use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, vec2};
use glam::Vec2;

use super::{
    figures::{LEAST_SCRAPE, kind_symbol, limbs, own_hole, pinned},
    stamp::Stamp,
    symbols::{cross, frame, group_symbol, outline},
};
use crate::{
    Figure, Flat, Scene,
    theme::{INK, SELECTION, side_colour},
};

/// Points to a tile, below which men merge into squads, squads into brigades, and those into armies.
const SQUADS_BELOW: f32 = 3.5;
const BRIGADES_BELOW: f32 = 1.2;
const ARMIES_BELOW: f32 = 0.25;
/// Points to a tile, from which a man's weapon, facing and health are shown.
const DETAIL_FROM: f32 = 9.0;
/// Points to a tile, from which a man's hole is shown, and whether he is pinned.
const PLIGHT_FROM: f32 = 4.0;
/// Any other kind is drawn so much larger than a rifleman, to make room for its sign.
const SPECIALIST: f32 = 1.2;
/// With more marks than this in view, small ones are drawn as plain specks and nothing is lettered.
const CROWD: usize = 1200;

struct Mark<'a> {
    figure: &'a Figure,
    centre: Pos2,
    /// How many it stands for, if it is merged.
    men: Option<u32>,
}

pub(super) struct Marks<'a> {
    flat: &'a Flat,
    scene: &'a Scene,
    /// The rank of the officers into whom their men merge; Grunt if none do.
    echelon: Rank,
    marks: Vec<Mark<'a>>,
}

impl<'a> Marks<'a> {
    pub fn new(flat: &'a Flat, scene: &'a Scene, merge: bool) -> Marks<'a> {
        let echelon = match flat.zoom() {
            zoom if merge && zoom < ARMIES_BELOW => Rank::General,
            zoom if merge && zoom < BRIGADES_BELOW => Rank::Colonel,
            zoom if merge && zoom < SQUADS_BELOW => Rank::Captain,
            _ => Rank::Grunt,
        };
        let view = flat.viewport().expand(flat.zoom() + 20.0);
        let is_in_view = |mark: &Mark| view.contains(mark.centre);
        let marks = if echelon == Rank::Grunt {
            let single =
                |figure: &'a Figure| Mark { figure, centre: flat.to_screen(figure.position), men: None };
            scene.living().map(single).filter(is_in_view).collect()
        } else {
            merged(flat, scene, echelon).into_iter().filter(is_in_view).collect()
        };
        Marks { flat, scene, echelon, marks }
    }

    /// The lowest rank that has symbols of its own.
    pub fn lowest_rank(&self) -> Rank {
        self.echelon
    }

    fn radius(&self, rank: Rank, merged: bool) -> f32 {
        let zoom = self.flat.zoom();
        // Merged symbols shrink when there are more than the view has room for.
        let room = || ((self.flat.viewport().area() / self.marks.len() as f32).sqrt() / 55.0).clamp(0.4, 1.0);
        match (rank, merged) {
            (Rank::Captain, true) => 7.0 * room(),
            (_, true) => 8.5 * room(),
            (Rank::Grunt, _) => (zoom * 0.32).max((zoom * 0.55).clamp(1.2, 3.2)),
            (Rank::Captain, _) => (zoom * 0.38).max((zoom * 1.5).clamp(2.0, 5.0)),
            (Rank::Colonel, _) => (zoom * 0.42).max((zoom * 2.4).clamp(2.8, 6.2)),
            (Rank::General, _) => (zoom * 0.46).max(7.5),
        }
    }

    fn radius_of(&self, mark: &Mark) -> f32 {
        let is_specialist = mark.figure.rank == Rank::Grunt && mark.figure.kind != KindLook::Rifleman;
        self.radius(mark.figure.rank, mark.men.is_some()) * if is_specialist { SPECIALIST } else { 1.0 }
    }

    pub fn at(&self, point: Pos2) -> Option<UnitId> {
        let reach = |mark: &Mark| (self.radius_of(mark) * 1.3).max(self.flat.zoom() / 2.0).max(4.0);
        self.marks
            .iter()
            .filter(|mark| (mark.centre - point).abs().max_elem() <= reach(mark))
            .min_by(|a, b| a.centre.distance_sq(point).total_cmp(&b.centre.distance_sq(point)))
            .map(|mark| mark.figure.id)
    }

    pub fn paint(&self, painter: &Painter, selected: &[UnitId]) {
        let crowded = self.marks.len() > CROWD;
        self.paint_the_unmarked(painter);
        if self.flat.zoom() >= PLIGHT_FROM && !crowded {
            self.paint_plight(painter);
        }
        self.paint_selection(painter, selected);
        let detailed = self.flat.zoom() >= DETAIL_FROM && !crowded;
        if detailed {
            for mark in self.marks.iter().filter(|mark| mark.figure.fade == 0.0) {
                painter.extend(limbs(mark.figure, mark.centre, self.radius_of(mark)));
            }
        }
        let mut mesh = Mesh::default();
        for &rank in Rank::ALL {
            // By kind, by whether it is merged, and by side.
            let mut stamps: Vec<[[Option<Stamp>; 2]; 2]> =
                KindLook::ALL.iter().map(|_| Default::default()).collect();
            for mark in self.marks.iter().filter(|mark| mark.figure.rank == rank) {
                let figure = mark.figure;
                stamps[figure.kind as usize][usize::from(mark.men.is_some())][figure.side.index()]
                    .get_or_insert_with(|| self.stamp(painter, mark, crowded))
                    .put(&mut mesh, mark.centre, figure.fade);
            }
        }
        painter.add(mesh);
        for mark in &self.marks {
            match mark.men {
                Some(men) if self.marks.len() < CROWD / 8 => {
                    self.paint_strength(painter, mark, men, selected.contains(&mark.figure.id))
                }
                None if detailed && mark.figure.health < 1.0 => self.paint_health(painter, mark),
                _ => {}
            }
        }
    }

    fn stamp(&self, painter: &Painter, mark: &Mark, crowded: bool) -> Stamp {
        let (&Figure { side, rank, kind, .. }, radius) = (mark.figure, self.radius_of(mark));
        match (mark.men.is_some(), crowded) {
            (true, false) => Stamp::new(painter, group_symbol(side, rank, Pos2::ZERO, radius)),
            (true, true) => Stamp::speck(painter, frame(side, radius / 3.0), side_colour(side)),
            _ if radius < 2.0 || crowded && self.radius(rank, false) <= 3.2 => {
                Stamp::speck(painter, frame(side, radius), side_colour(side))
            }
            _ => Stamp::new(painter, kind_symbol(side, rank, kind, Pos2::ZERO, radius)),
        }
    }

    /// The dead, and a speck for each man of a merged squad, which shows how it is spread.
    fn paint_the_unmarked(&self, painter: &Painter) {
        if self.echelon > Rank::Captain || self.echelon == Rank::Captain && self.marks.len() > CROWD {
            return;
        }
        let arm = (self.flat.zoom() * 0.2).max(1.6);
        let stamps = [Side::Red, Side::Blue].map(|side| {
            let faded = Stroke::new((arm / 2.5).max(1.0), side_colour(side).gamma_multiply(0.5));
            let dead = Stamp::new(painter, cross(Pos2::ZERO, arm, faded).to_vec());
            [dead, Stamp::speck(painter, frame(side, 1.2), side_colour(side))]
        });
        let mut mesh = Mesh::default();
        for figure in self.scene.figures.iter().filter(|f| !f.is_alive() || self.echelon == Rank::Captain) {
            let centre = self.flat.to_screen(figure.position);
            if self.flat.viewport().expand(arm).contains(centre) {
                stamps[figure.side.index()][usize::from(figure.is_alive())].put(
                    &mut mesh,
                    centre,
                    figure.fade,
                );
            }
        }
        painter.add(mesh);
    }

    fn paint_selection(&self, painter: &Painter, selected: &[UnitId]) {
        let mut specks = Mesh::default();
        for figure in selected.iter().filter_map(|&id| self.scene.figure(id)) {
            let mark =
                self.marks.binary_search_by_key(&figure.id, |mark| mark.figure.id).map(|at| &self.marks[at]);
            let (centre, radius) = match mark {
                Ok(mark) => (mark.centre, self.radius_of(mark) + if mark.men.is_some() { 2.0 } else { 0.0 }),
                Err(_) => (self.flat.to_screen(figure.position), self.radius(Rank::Grunt, false)),
            };
            if selected.len() > CROWD {
                specks.add_colored_rect(
                    Rect::from_center_size(centre, vec2(2.6, 2.6) * (radius + 1.0)),
                    SELECTION,
                );
            } else {
                let halo = outline(figure.side, centre, radius * 1.1 + 3.0);
                painter.add(Shape::convex_polygon(halo, SELECTION, Stroke::new(1.0, INK)));
            }
        }
        painter.add(specks);
    }

    /// The holes that men are in, and a flash round those who are pinned.
    fn paint_plight(&self, painter: &Painter) {
        let radius = self.radius(Rank::Grunt, false);
        let hole = Stamp::new(painter, own_hole(Pos2::ZERO, radius));
        let flash = Stamp::new(painter, pinned(Pos2::ZERO, radius * SPECIALIST));
        let mut mesh = Mesh::default();
        for mark in self.marks.iter().filter(|mark| mark.figure.dug_in > LEAST_SCRAPE) {
            hole.put(&mut mesh, mark.centre, mark.figure.fade);
        }
        for mark in self.marks.iter().filter(|mark| mark.figure.is_pinned) {
            flash.put(&mut mesh, mark.centre, mark.figure.fade);
        }
        painter.add(mesh);
    }

    fn paint_strength(&self, painter: &Painter, mark: &Mark, men: u32, has_halo: bool) {
        let gap = if has_halo { 10.0 } else { 2.0 };
        let beside = mark.centre + vec2(self.radius_of(mark) * 1.3 + gap, 0.0);
        painter.text(beside, Align2::LEFT_CENTER, men, FontId::proportional(10.5), INK);
    }

    fn paint_health(&self, painter: &Painter, mark: &Mark) {
        let radius = self.radius_of(mark);
        let bar =
            Rect::from_center_size(mark.centre + vec2(0.0, radius * 1.3 + 3.0), vec2(radius * 2.2, 2.0));
        painter.rect_filled(bar.expand(0.7), 0.0, INK);
        let left = bar.with_max_x(bar.min.x + bar.width() * mark.figure.health);
        painter.rect_filled(left, 0.0, Color32::from_rgb(120, 220, 100));
    }
}

/// A mark for each officer up to `echelon` at the centre of his men, and one for everybody else.
fn merged<'a>(flat: &Flat, scene: &'a Scene, echelon: Rank) -> Vec<Mark<'a>> {
    let leader_of = |mut leader: usize| {
        // Ranks rise at each step, so this ends whatever the scene says.
        while let Some(above) = scene.figures[leader].commander.and_then(|id| scene.index_of(id))
            && scene.figures[above].rank > scene.figures[leader].rank
            && scene.figures[above].rank <= echelon
        {
            leader = above;
        }
        leader
    };
    let mut groups: BTreeMap<usize, (Vec2, u32)> = BTreeMap::new();
    let mut add = |leader: usize, men: &[Figure]| {
        let group = groups.entry(leader).or_default();
        for man in men.iter().filter(|man| man.is_alive()) {
            *group = (group.0 + man.position, group.1 + 1);
        }
    };
    // A squad's men follow each other, so their leader is looked for once.
    let mut first = 0;
    for run in scene.figures.chunk_by(|a, b| (a.commander, a.rank) == (b.commander, b.rank)) {
        match leader_of(first) {
            leader if leader != first => add(leader, run),
            _ => (first..).zip(run.chunks(1)).for_each(|(index, man)| add(index, man)),
        }
        first += run.len();
    }
    let mark = |(leader, (sum, men)): (usize, (Vec2, u32))| {
        let (figure, centre) = (&scene.figures[leader], flat.to_screen(sum / men as f32));
        Mark { figure, centre, men: Some(men).filter(|&men| men > 1 || !figure.is_alive()) }
    };
    groups.into_iter().filter(|(_, (_, men))| *men > 0).map(mark).collect()
}
