//! What the windows of the Player and of Studio have in common.

#[cfg(not(target_family = "wasm"))]
pub mod frame;
#[cfg_attr(target_family = "wasm", path = "host/browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "host/desktop.rs")]
pub mod host;
pub mod job;
#[cfg_attr(target_family = "wasm", path = "picker/browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "picker/desktop.rs")]
pub mod picker;
pub mod picture;
pub mod wanted;
pub mod widgets;
