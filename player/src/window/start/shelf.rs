//! The scenarios of one file, each on a card with its map. The map has no men, mines or orders on it, so that it gives nothing away.

use std::sync::Arc;

use ares_model::{Scenario, Tile};
use ares_view::{BattleView, Camera, Overlays, Scene, SymbolicView, place_of, theme};
use egui::{Align2, Rect, Role, Sense, StrokeKind, TextStyle, Ui, WidgetInfo, vec2};

/// The least width of a card, and the height of the words under its picture.
const CARD: f32 = 260.0;
const WORDS: f32 = 78.0;
/// The chosen one is shown in 3D below them if so many points are left, unless it is over so many tiles across.
const LEAST_VISTA: f32 = 160.0;
const LARGEST_VISTA: i32 = 512;

pub struct Shelf {
    pub name: String,
    pub chosen: usize,
    /// At least one.
    cards: Vec<Card>,
}

struct Card {
    scenario: Arc<Scenario>,
    /// Made when it first comes into view.
    picture: Option<(Scene, SymbolicView)>,
}

impl Shelf {
    pub fn new(name: &str, scenarios: &[Arc<Scenario>]) -> Shelf {
        let cards =
            scenarios.iter().map(|scenario| Card { scenario: scenario.clone(), picture: None }).collect();
        Shelf { name: name.to_owned(), chosen: 0, cards }
    }

    pub fn is_of(&self, scenarios: &[Arc<Scenario>]) -> bool {
        self.cards.len() == scenarios.len()
            && self.cards.iter().zip(scenarios).all(|(card, it)| {
                card.scenario.id() == it.id() && card.scenario.source().to_xml() == it.source().to_xml()
            })
    }

    pub fn name_of(&self, id: &str) -> Option<&str> {
        self.cards.iter().find(|card| card.scenario.id() == id).map(|card| card.scenario.label())
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.cards[self.chosen].scenario
    }

    pub fn scenarios(&self) -> Vec<Arc<Scenario>> {
        self.cards.iter().map(|card| card.scenario.clone()).collect()
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut BattleView) {
        ui.spacing_mut().item_spacing = vec2(12.0, 12.0);
        let room = ui.available_width() + 10.0;
        let columns = (room / (CARD + 12.0)).floor().max(1.0);
        let width = room / columns - 12.0;
        ui.horizontal_wrapped(|ui| {
            for (place, card) in self.cards.iter_mut().enumerate() {
                if card.show(ui, width, place == self.chosen) {
                    self.chosen = place;
                }
            }
        });
        let (scene, room) =
            (self.cards[self.chosen].picture.as_ref().map(|it| &it.0), ui.available_rect_before_wrap());
        if let Some(scene) = scene.filter(|it| {
            room.height() > LEAST_VISTA && it.ground.width().max(it.ground.height()) <= LARGEST_VISTA
        }) {
            let middle = Tile::new(scene.ground.width() / 2, scene.ground.height() / 2);
            let mut camera = Camera::default();
            camera.focus = place_of(scene.objectives.first().map_or(middle, |objective| objective.tile));
            (camera.zoom, camera.pitch) = (15.0, 0.42);
            view.paint(&ui.painter_at(room), &camera.lens(&scene.ground, room), scene, &Overlays::default());
        }
    }
}

impl Card {
    /// Says whether it was clicked.
    fn show(&mut self, ui: &mut Ui, width: f32, is_chosen: bool) -> bool {
        let (rect, response) = ui.allocate_exact_size(vec2(width, 0.62 * width + WORDS), Sense::click());
        response.widget_info(|| {
            WidgetInfo::selected(Role::Button, true, is_chosen, format!("Choose {}", self.scenario.label()))
        });
        if !ui.is_rect_visible(rect) {
            return response.clicked();
        }
        let (painter, visuals) = (ui.painter_at(rect), ui.visuals());
        painter.rect_filled(rect, 6.0, ui.style().interact(&response).weak_bg_fill);
        let map = Rect::from_min_max(rect.min, rect.max - vec2(0.0, WORDS)).shrink(6.0);
        let (scene, view) = self.picture.get_or_insert_with(|| {
            let mut scene = Scene::of_scenario(&self.scenario);
            (scene.figures, scene.fieldworks, scene.orders) = Default::default();
            (scene, SymbolicView::default())
        });
        let mut camera = Camera::default();
        camera.fit(&scene.ground, map);
        camera.zoom =
            (map.size() / vec2(scene.ground.width() as f32, scene.ground.height() as f32)).max_elem();
        view.paint_ground(&painter, &camera.flat(map), scene, &Overlays::default());
        let title = painter.text(
            map.left_bottom() + vec2(2.0, 5.0),
            Align2::LEFT_TOP,
            self.scenario.label(),
            TextStyle::Heading.resolve(ui.style()),
            visuals.strong_text_color(),
        );
        let mut words = egui::text::LayoutJob::simple(
            self.scenario.description().to_owned(),
            TextStyle::Small.resolve(ui.style()),
            visuals.text_color(),
            map.width() - 4.0,
        );
        words.wrap.max_rows = 3;
        painter.galley(title.left_bottom() + vec2(0.0, 2.0), painter.layout_job(words), visuals.text_color());
        if is_chosen {
            painter.rect_stroke(rect, 6.0, (2.5, theme::SELECTION), StrokeKind::Inside);
        }
        response.clicked()
    }
}
