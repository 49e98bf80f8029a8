//! The areas and crossings of the map that is shown.

use std::sync::{Arc, OnceLock};

use ares_model::Scenario;
use ares_terrain::Map;
use ares_view::AreaChart;

/// For men on foot.
pub fn chart_areas(map: &Map) -> AreaChart {
    let areas = map.areas();
    let crossings = areas.crossings().map(|crossing| crossing.tile).collect();
    AreaChart::new(
        map.ground(),
        areas.tiles(),
        crossings,
        areas.defiles().iter().map(|defile| defile.ends()).collect(),
    )
}

#[derive(Default)]
pub struct AreaLayer {
    pub is_on: bool,
    /// What it was last asked for.
    scenario: Option<Arc<Scenario>>,
    chart: Arc<OnceLock<AreaChart>>,
}

impl AreaLayer {
    pub fn of(map: &Map) -> AreaLayer {
        AreaLayer { is_on: true, scenario: None, chart: Arc::new(chart_areas(map).into()) }
    }

    /// Has the chart made beside the window if one is wanted, since a large map takes seconds.
    pub fn keep_up_with(&mut self, scenario: &Arc<Scenario>, context: &egui::Context) {
        if self.is_on && !self.scenario.as_ref().is_some_and(|known| Arc::ptr_eq(known, scenario)) {
            self.scenario = Some(scenario.clone());
            self.chart = Arc::default();
            let (scenario, chart, context) = (scenario.clone(), self.chart.clone(), context.clone());
            crate::shell::host::spawn(move || {
                chart.get_or_init(|| chart_areas(&Map::of(&scenario)));
                context.request_repaint();
            });
        }
    }

    pub fn chart(&self) -> Option<&AreaChart> {
        self.chart.get().filter(|_| self.is_on)
    }
}
