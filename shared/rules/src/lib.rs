//! The chance to hit, damage and morale of ARES, as pure functions.
