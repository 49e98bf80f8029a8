//! Copies of models, grouped so that each model is one draw call.

use std::{collections::BTreeMap, ops::Range};

use ares_model::{Ground, METRES_PER_TILE};
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use super::{
    models::Model,
    surface::{height_at, on_ground},
};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Instance {
    position: [f32; 3],
    /// A compass bearing in radians.
    yaw: f32,
    pub scale: [f32; 3],
    /// For a ghost, his opacity.
    pub brightness: f32,
    /// A soldier's left hip and knee, then his right, in radians forward. For scenery, the first two are how it
    /// rises to the east and to the south.
    pub legs: [f32; 4],
    /// How a soldier raises his arms, leans back, sinks (in metres) and topples.
    pub body: [f32; 4],
}

impl Instance {
    pub fn new(position: Vec3, yaw: f32, size: f32) -> Instance {
        let scale = [size / METRES_PER_TILE; 3];
        Instance { position: position.into(), yaw, scale, brightness: 1.0, legs: [0.0; 4], body: [0.0; 4] }
    }

    /// Scenery that is flat, and so must tilt with the ground.
    pub fn lying_on(ground: &Ground, place: Vec2, yaw: f32) -> Instance {
        let rise = |way: Vec2| height_at(ground, place + way / 2.0) - height_at(ground, place - way / 2.0);
        let legs = [rise(Vec2::X), rise(Vec2::Y), 0.0, 0.0];
        Instance { legs, ..Instance::new(on_ground(ground, place), yaw, 1.0) }
    }
}

#[derive(Default)]
pub(super) struct Crowd(BTreeMap<Model, Vec<Instance>>);

/// A [`Crowd`] on the graphics adapter.
pub(super) struct Batches {
    pub instances: wgpu::Buffer,
    pub ranges: Vec<(Model, Range<u32>)>,
}

impl Crowd {
    pub fn add(&mut self, model: Model, instance: Instance) {
        self.0.entry(model).or_default().push(instance);
    }

    /// None if there is nobody in it.
    pub fn upload(self, device: &wgpu::Device) -> Option<Batches> {
        let (mut all, mut ranges) = (Vec::new(), Vec::new());
        for (model, instances) in self.0 {
            ranges.push((model, all.len() as u32..(all.len() + instances.len()) as u32));
            all.extend(instances);
        }
        (!all.is_empty()).then(|| Batches { instances: crate::gpu::vertex_buffer(device, &all), ranges })
    }
}
