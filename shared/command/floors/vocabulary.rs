//! The floor `vocabulary` with nothing above it. If this does not compile, it has reached up.

#![allow(unused, reason = "its users are left out")]

#[path = "../src/vocabulary/mod.rs"]
mod vocabulary;
