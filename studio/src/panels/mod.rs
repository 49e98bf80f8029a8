//! The panels that stand beside more than one editor.

pub mod inspector;
pub mod order_of_battle;
pub mod problems;
