//! Generated and imported maps for ARES.
