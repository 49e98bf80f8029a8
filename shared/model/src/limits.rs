//! How large a game file may be. Input past a limit is refused before it costs time or memory.

/// The version of the game file that this release reads and writes.
pub const FORMAT_VERSION: u32 = 1;
/// Tiles along one side of a map.
pub const MAP_SIDE: i32 = 4096;
/// Tiles in all the maps of one file: sixteen of the largest.
pub const TILES: usize = 16 * 4096 * 4096;
/// Units in one file.
pub const UNITS: usize = 1_000_000;
/// Elements, comments and instructions in one file.
pub const NODES: usize = 3_000_000;
/// Attributes on one element.
pub const ATTRIBUTES: usize = 200;
/// Bytes in one game file.
pub const FILE_BYTES: u64 = 256 * 1024 * 1024;
/// Elements inside one another.
pub const NESTING: usize = 32;
/// A General's own moves of look-ahead.
pub const SEARCH_DEPTH: u32 = 8;
/// Kinds in one file, and weapons likewise.
pub const KINDS: usize = 1024;
/// Weapons that one man carries.
pub const WEAPONS: usize = 4;
/// Tiles from a burst that its blast or its smoke reaches.
pub const BLAST: f32 = 32.0;
/// Minefields of one army.
pub const MINEFIELDS: usize = 1024;
/// Turns in one battle, and in any delay.
pub const TURNS: u32 = 100_000_000;
/// Metres above or below zero.
pub const ELEVATION: f32 = 10_000.0;
/// Triggers in one scenario, and likewise places, expectations, and objectives that have an id.
pub const TRIGGERS: usize = 1000;
/// Conditions of one trigger, and its effects likewise.
pub const CLAUSES: usize = 32;
/// Points for one objective or one effect.
pub const POINTS: i64 = 1_000_000;

/// Civilians in a scenario, and animals likewise.
pub const BYSTANDERS: usize = 10_000;
/// The walls and buildings that shells bring down in one battle. The map is worked out afresh for each.
pub const RAZED: usize = 64;
