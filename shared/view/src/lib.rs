//! Draws an ARES battle, and knows nothing of how it is fought.
//!
//! A [`Scene`] is plain data that says what stands where. A [`Camera`] says where the user looks, and is shared
//! by both views. Places are [`glam::Vec2`]s in tiles, whole numbers being the centres of tiles.

mod battle;
mod blit;
mod camera;
mod gpu;
pub mod graphics;
mod minimap;
mod offscreen;
mod scene;
mod sketch;
mod symbolic;
pub mod theme;
mod thinning;
mod tracer;
mod vision;

pub use battle::{BattleView, Lens, Look, Quality};
pub use camera::{Camera, Flat};
pub use gpu::GpuError;
pub use minimap::Minimap;
pub use offscreen::Offscreen;
pub use scene::{
    Banner, Burst, Bystander, Fieldworks, Figure, Flare, Hole, Minefield, OrderArrow, Ordnance, Overlays,
    Pose, Route, Scene, Shell, Shot, Smoke, place_of,
};
pub use sketch::{Dispatch, DispatchKind, Drawing, FieldOfView, Force, Sample, Sketch, Tie};
pub use symbolic::{
    AreaChart, Sign, SymbolicView, area_symbol, figure_symbol, fire_symbol, group_symbol, kind_symbol,
    obstacle_symbol, order_arrow, scale_bar, steep_symbol, terrain_colour, unit_symbol,
};
pub use vision::{Glimpse, GpuVision, Watcher};
