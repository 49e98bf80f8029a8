//! The editor for ARES maps, tactics, formations and soldiers.
