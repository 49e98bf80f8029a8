//! Both views, drawn off screen and checked against their pixels.

mod arms;
mod camera;
mod easel;
mod picking;
mod pictures;
mod sketches;
