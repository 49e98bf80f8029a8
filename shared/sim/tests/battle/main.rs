//! Whole battles, most of them tiny.

mod arms;
mod bystanders;
mod deciding;
mod dumps;
mod extremes;
mod fairness;
mod generalship;
mod knowing;
mod marching;
mod mending;
mod missions;
mod moving;
mod oddities;
mod orders;
mod outcomes;
mod reckoning;
mod scaling;
mod scenes;
mod scoring;
mod sensible;
mod siting;
mod sky;
mod vehicles;
mod waking;
mod watch;
mod works;
