//! Studio as its user meets it: through its widgets, and as a real program on a real display.

mod arms;
mod bench;
mod defence;
#[cfg(target_os = "linux")]
mod desktop;
mod driver;
mod editors;
mod files;
mod map;
mod mission;
mod monkey;
