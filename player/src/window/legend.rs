//! What the symbols mean.

use ares_model::{KindLook, ObstacleKind, OrderKind, Rank, Side, Terrain, UnitId, WeaponLook};
use ares_view::{
    DispatchKind, Figure, Pose, Sign, area_symbol, figure_symbol, fire_symbol, group_symbol, kind_symbol,
    obstacle_symbol, order_arrow, steep_symbol, terrain_colour, theme, unit_symbol,
};
use egui::{Grid, Pos2, Rect, Sense, Shape, Ui, Vec2, vec2};

type Column = fn(&mut Ui);

const PAGES: [(&str, &[Column]); 3] = [
    ("Men and arms", &[ranks, kinds, weapons, fire]),
    ("Orders and sight", &[orders, sketch]),
    ("Ground", &[terrain, works, mines]),
];

pub fn show(ui: &mut Ui) {
    let id = ui.scope_id().with("page");
    let mut page: usize = ui.data(|data| data.get_temp(id)).unwrap_or(0);
    ui.horizontal(|ui| {
        for (number, (title, _)) in PAGES.iter().enumerate() {
            ui.selectable_value(&mut page, number, *title);
        }
    });
    ui.data_mut(|data| data.insert_temp(id, page));
    ui.horizontal_top(|ui| {
        for (number, column) in PAGES[page].1.iter().enumerate() {
            Grid::new((page, number)).spacing([8.0, 2.0]).show(ui, column);
        }
    });
}

fn entry(ui: &mut Ui, meaning: &str, shapes: impl Fn(Rect) -> Vec<Shape>) {
    let (rect, _) = ui.allocate_exact_size(vec2(52.0, 26.0), Sense::hover());
    ui.painter().rect_filled(rect, 3.0, terrain_colour(Terrain::Open));
    ui.painter_at(rect).extend(shapes(rect));
    ui.label(meaning);
    ui.end_row();
}

fn both(rect: Rect, symbol: impl Fn(Side, Pos2) -> Vec<Shape>) -> Vec<Shape> {
    [(Side::Red, -12.0), (Side::Blue, 12.0)]
        .into_iter()
        .flat_map(|(side, x)| symbol(side, rect.center() + vec2(x, 0.0)))
        .collect()
}

/// A blue Grunt who faces east, with something changed.
fn man(ui: &mut Ui, meaning: &str, change: impl Fn(&mut Figure)) {
    let mut figure = Figure::new(UnitId::new(0), Side::Blue, Rank::Grunt, glam::Vec2::ZERO);
    figure.facing = 90.0;
    change(&mut figure);
    entry(ui, meaning, |rect| figure_symbol(&figure, rect.center() - vec2(3.0, 0.0), 5.5));
}

fn ranks(ui: &mut Ui) {
    for &rank in Rank::ALL {
        let radius = 4.5 + f32::from(rank as u8);
        entry(ui, rank.title(), |rect| both(rect, |side, at| unit_symbol(side, rank, at, radius)));
    }
    for (rank, meaning) in [(Rank::Captain, "Squad"), (Rank::Colonel, "Brigade"), (Rank::General, "Army")] {
        entry(ui, meaning, |rect| both(rect, |side, at| group_symbol(side, rank, at + vec2(0.0, 3.5), 6.5)));
    }
    man(ui, "dug in", |man| man.dug_in = 1.0);
}

fn kinds(ui: &mut Ui) {
    for &kind in KindLook::ALL {
        entry(ui, kind.word(), |rect| both(rect, |side, at| kind_symbol(side, Rank::Grunt, kind, at, 7.5)));
    }
    man(ui, "lying flat", |man| man.pose = Pose::Prone);
}

fn weapons(ui: &mut Ui) {
    for &weapon in WeaponLook::ALL {
        man(ui, weapon.word(), |man| man.weapon = Some(weapon));
    }
    man(ui, "pinned", |man| man.is_pinned = true);
}

fn fire(ui: &mut Ui) {
    for &weapon in WeaponLook::ALL {
        let meaning = match weapon {
            WeaponLook::Launcher => "its rocket",
            WeaponLook::Grenade => "in flight",
            WeaponLook::Mortar => "its bomb",
            WeaponLook::Aircraft => "its mark",
            _ => "its fire",
        };
        let ends = |rect: Rect| rect.shrink(5.0).translate(vec2(0.0, 2.0));
        entry(ui, meaning, |rect| fire_symbol(weapon, ends(rect).left_center(), ends(rect).right_center()));
    }
    entry(ui, "burst", |rect| Sign::Burst.symbol(rect.center(), 22.0));
}

fn orders(ui: &mut Ui) {
    for &kind in OrderKind::ALL.iter().filter(|&&kind| kind != OrderKind::Flare) {
        entry(ui, kind.word(), |rect| {
            let head = match kind {
                OrderKind::Hold => rect.center(),
                _ if kind.is_fire_order() => rect.shrink(13.0).right_center(),
                _ => rect.shrink(5.0).right_center(),
            };
            order_arrow(kind, vec![rect.shrink(5.0).left_center(), head], theme::side_colour(Side::Blue))
        });
    }
    entry(ui, "a brigade's post, by its General's plan", |rect| {
        let stroke = (2.0, theme::side_colour(Side::Blue));
        vec![Shape::rect_stroke(rect.shrink2(vec2(5.0, 6.0)), 0.0, stroke, egui::StrokeKind::Middle)]
    });
}

fn sketch(ui: &mut Ui) {
    use DispatchKind::*;
    for (kind, meaning) in [(Order, "order"), (Report, "report"), (Routine, "routine word")] {
        entry(ui, meaning, |rect| kind.symbol(Side::Blue, rect.center(), vec2(1.0, 0.0)));
    }
    for (colour, meaning) in [(theme::FRIEND, "sees a friend"), (theme::FOE, "sees a foe")] {
        entry(ui, meaning, |rect| {
            vec![Shape::hline(rect.shrink(5.0).x_range(), rect.center().y, (1.5, colour))]
        });
    }
    entry(ui, "objective", |rect| vec![Shape::circle_stroke(rect.center(), 9.0, (1.5, theme::OBJECTIVE))]);
    entry(ui, "crossing between areas", |rect| area_symbol(rect, false));
    entry(ui, "defile", |rect| area_symbol(rect, true));
}

fn terrain(ui: &mut Ui) {
    for &terrain in Terrain::ALL {
        entry(ui, terrain.name(), |rect| vec![Shape::rect_filled(rect, 3.0, terrain_colour(terrain))]);
    }
    entry(ui, "too steep to walk", |rect| steep_symbol(rect.shrink(1.0)));
}

fn obstacle(ui: &mut Ui, kind: ObstacleKind) {
    entry(ui, kind.word(), |rect| {
        obstacle_symbol(kind, 0, Rect::from_center_size(rect.center(), Vec2::splat(20.0)))
    });
}

fn signs(ui: &mut Ui, signs: &[(Sign, &str)]) {
    for (sign, meaning) in signs {
        entry(ui, meaning, |rect| sign.symbol(rect.center(), 20.0));
    }
}

fn works(ui: &mut Ui) {
    obstacle(ui, ObstacleKind::Trench);
    obstacle(ui, ObstacleKind::Pillbox);
    signs(
        ui,
        &[
            (Sign::Garrison, "garrison"),
            (Sign::Foxhole, "foxhole"),
            (Sign::Crater, "crater"),
            (Sign::Smoke, "smoke"),
        ],
    );
}

fn mines(ui: &mut Ui) {
    obstacle(ui, ObstacleKind::Wire);
    signs(
        ui,
        &[
            (Sign::CutWire, "cut wire"),
            (Sign::Minefield(Side::Blue), "minefield"),
            (Sign::Mine(Side::Blue), "mine"),
            (Sign::Lane, "clear of mines"),
        ],
    );
}
