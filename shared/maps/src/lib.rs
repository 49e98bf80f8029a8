//! Generated and imported maps for ARES, and armies to put on them.
//!
//! ```
//! use ares_maps::{Generation, game_file, generate};
//!
//! let scenario = generate(&Generation::new(96, 60, 7))?;
//! let game = game_file(scenario).compile().into_game()?;
//! assert_eq!(game.scenario(None)?.units().len(), 60);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(clippy::disallowed_methods, clippy::disallowed_types, clippy::iter_over_hash_type)]

mod army;
mod country;
mod dice;
mod duration;
mod forces;
mod import;
mod library;
mod progress;

pub use army::{ArmyError, armies};
pub use country::{GenerateError, Generation, generate, generate_sliced, generate_watched};
pub use forces::Forces;
pub use import::{
    Crop, Encoding, ImportError, ImportOptions, Imported, MapKind, Mapping, Meaning, import, import_sliced,
    import_watched,
};
pub use library::{game_file, library};
pub use progress::{Cancelled, Progress};
