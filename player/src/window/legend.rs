//! What the symbols mean, and how to move about.

use ares_model::{OrderKind, Rank, Side, Terrain};
use ares_view::{
    DispatchKind, area_symbol, group_symbol, order_arrow, steep_symbol, terrain_colour, theme, unit_symbol,
};
use egui::{Grid, Rect, Sense, Shape, Ui, vec2};

pub fn show(ui: &mut Ui) {
    let entry = |ui: &mut Ui, meaning: &str, shapes: &dyn Fn(Rect) -> Vec<Shape>| {
        let (rect, _) = ui.allocate_exact_size(vec2(52.0, 26.0), Sense::hover());
        ui.painter().rect_filled(rect, 3.0, terrain_colour(Terrain::Open));
        ui.painter().extend(shapes(rect));
        ui.label(meaning);
        ui.end_row();
    };
    let both = |rect: Rect, symbol: &dyn Fn(Side, egui::Pos2) -> Vec<Shape>| {
        [(Side::Red, -12.0), (Side::Blue, 12.0)]
            .into_iter()
            .flat_map(|(side, x)| symbol(side, rect.center() + vec2(x, 0.0)))
            .collect()
    };
    ui.horizontal_top(|ui| {
        Grid::new("units").spacing([8.0, 2.0]).show(ui, |ui| {
            for &rank in Rank::ALL {
                entry(ui, rank.title(), &|rect| {
                    both(rect, &|side, at| unit_symbol(side, rank, at, 4.5 + f32::from(rank as u8)))
                });
            }
            for (rank, meaning) in
                [(Rank::Captain, "Squad"), (Rank::Colonel, "Brigade"), (Rank::General, "Army")]
            {
                entry(ui, meaning, &|rect| {
                    both(rect, &|side, at| group_symbol(side, rank, at + vec2(0.0, 3.5), 6.5))
                });
            }
        });
        Grid::new("orders").spacing([8.0, 2.0]).show(ui, |ui| {
            for &kind in OrderKind::ALL {
                let ends = |rect: Rect| vec![rect.shrink(5.0).left_center(), rect.shrink(5.0).right_center()];
                entry(ui, kind.word(), &|rect| order_arrow(kind, ends(rect), theme::side_colour(Side::Blue)));
            }
            entry(ui, "objective", &|rect| {
                vec![Shape::circle_stroke(rect.center(), 9.0, (1.5, theme::OBJECTIVE))]
            });
            entry(ui, "crossing between areas", &|rect| area_symbol(rect, false));
            entry(ui, "defile", &|rect| area_symbol(rect, true));
        });
        Grid::new("sketch").spacing([8.0, 2.0]).show(ui, |ui| {
            use DispatchKind::*;
            for (kind, meaning) in [(Order, "order"), (Report, "report"), (Routine, "routine word")] {
                entry(ui, meaning, &|rect| kind.symbol(Side::Blue, rect.center(), vec2(1.0, 0.0)));
            }
            for (colour, meaning) in [(theme::FRIEND, "sees a friend"), (theme::FOE, "sees a foe")] {
                entry(ui, meaning, &|rect| {
                    vec![Shape::hline(rect.shrink(5.0).x_range(), rect.center().y, (1.5, colour))]
                });
            }
        });
        Grid::new("terrain").spacing([8.0, 2.0]).show(ui, |ui| {
            for &terrain in Terrain::ALL {
                entry(ui, terrain.name(), &|rect| {
                    vec![Shape::rect_filled(rect, 3.0, terrain_colour(terrain))]
                });
            }
            entry(ui, "too steep to walk", &|rect| steep_symbol(rect.shrink(1.0)));
        });
    });
}
