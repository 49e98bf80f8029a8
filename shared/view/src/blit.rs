//! Copies opaque pictures into egui's pass with the plainest of shaders.
//!
//! egui can do this itself, but a software adapter runs every branch of its shader for every pixel, which for a
//! picture that fills the window takes longer than a whole frame should.

use std::sync::OnceLock;

use eframe::egui_wgpu::{Callback, CallbackResources, CallbackTrait, RenderState, ScreenDescriptor};
use egui::{ColorImage, PaintCallbackInfo, Painter, Rect};
use wgpu::BindingResource::{Sampler, TextureView};

use crate::gpu;

/// A picture, where it goes, and which part of it.
pub(crate) type Placement = (wgpu::BindGroup, Rect, Rect);

/// Fits egui's pass as eframe sets it up by default: one sample and no depth buffer.
pub(crate) struct Blitter {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipeline: wgpu::RenderPipeline,
}

impl Blitter {
    pub fn new(graphics: &RenderState) -> Blitter {
        let RenderState { device, queue, target_format, .. } = graphics;
        let module = &device.create_shader_module(wgpu::include_wgsl!("blit.wgsl"));
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("blit"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[gpu::input::<[f32; 4]>(
                    wgpu::VertexStepMode::Vertex,
                    &wgpu::vertex_attr_array![0 => Float32x4],
                )],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(if target_format.is_srgb() { "to_linear" } else { "copy" }),
                compilation_options: Default::default(),
                targets: &[Some((*target_format).into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        Blitter { device: device.clone(), queue: queue.clone(), pipeline }
    }

    pub fn adopt(&self, texture: &wgpu::TextureView, filter: wgpu::FilterMode) -> wgpu::BindGroup {
        let sampler =
            wgpu::SamplerDescriptor { mag_filter: filter, min_filter: filter, ..Default::default() };
        let resources = [TextureView(texture), Sampler(&self.device.create_sampler(&sampler))];
        gpu::bind(&self.device, &self.pipeline.get_bind_group_layout(0), &resources)
    }

    pub fn upload(&self, picture: &ColorImage) -> wgpu::BindGroup {
        let size = picture.resolution().map(|side| side as u32);
        let texture = gpu::texture_of_levels(&self.device, &self.queue, size, 1, picture.as_raw());
        self.adopt(
            &texture,
            if size == [1, 1] { wgpu::FilterMode::Nearest } else { wgpu::FilterMode::Linear },
        )
    }

    pub fn paint(&self, painter: &Painter, placements: Vec<Placement>) {
        if !placements.is_empty() {
            let blit = Blit { pipeline: self.pipeline.clone(), placements, corners: OnceLock::new() };
            painter.add(Callback::new_paint_callback(painter.clip_rect(), blit));
        }
    }
}

struct Blit {
    pipeline: wgpu::RenderPipeline,
    placements: Vec<Placement>,
    corners: OnceLock<wgpu::Buffer>,
}

impl CallbackTrait for Blit {
    fn prepare(
        &self,
        device: &wgpu::Device,
        _: &wgpu::Queue,
        screen: &ScreenDescriptor,
        _: &mut wgpu::CommandEncoder,
        _: &mut CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        let [width, height] = screen.size_in_pixels.map(|side| side as f32 / screen.pixels_per_point);
        let two_triangles = |it: &Rect| {
            [
                it.left_top(),
                it.right_top(),
                it.left_bottom(),
                it.left_bottom(),
                it.right_top(),
                it.right_bottom(),
            ]
        };
        let corners: Vec<[f32; 4]> = (self.placements.iter())
            .flat_map(|(_, rect, part)| two_triangles(rect).into_iter().zip(two_triangles(part)))
            .map(|(at, uv)| [2.0 * at.x / width - 1.0, 1.0 - 2.0 * at.y / height, uv.x, uv.y])
            .collect();
        self.corners.get_or_init(|| gpu::vertex_buffer(device, &corners));
        Vec::new()
    }

    fn paint(&self, info: PaintCallbackInfo, pass: &mut wgpu::RenderPass<'static>, _: &CallbackResources) {
        let Some(corners) = self.corners.get() else { return };
        let [width, height] = info.screen_size_px.map(|side| side as f32);
        pass.set_viewport(0.0, 0.0, width, height, 0.0, 1.0);
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, corners.slice(..));
        for (first, (picture, ..)) in (0..).step_by(6).zip(&self.placements) {
            pass.set_bind_group(0, picture, &[]);
            pass.draw(first..first + 6, 0..1);
        }
    }
}
