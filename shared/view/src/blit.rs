//! Draws opaque pictures and untextured shapes into egui's pass with the plainest of shaders.
//!
//! egui can do this itself, but a software adapter runs every branch of its shader for every pixel, which for a
//! view that fills the window takes longer than a whole frame should.

use std::{ops::Range, sync::OnceLock};

use eframe::egui_wgpu::{Callback, CallbackResources, CallbackTrait, RenderState, ScreenDescriptor};
use egui::{
    Color32, ColorImage, Mesh, PaintCallbackInfo, Painter, Rect, Shape,
    epaint::{TessellationOptions, Tessellator, Vertex},
    layers::ShapeIdx,
};
use wgpu::BindingResource::{Sampler, TextureView};

use crate::gpu;

/// A picture, where it goes, and which part of it.
pub(crate) type Placement = (wgpu::BindGroup, Rect, Rect);

/// Fits egui's pass as eframe sets it up by default: one sample and no depth buffer.
pub(crate) struct Blitter {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pictures: wgpu::RenderPipeline,
    shapes: wgpu::RenderPipeline,
}

/// A tessellator whose triangles need no texture.
pub(crate) fn plain_tessellator(pixels_per_point: f32) -> Tessellator {
    let options = TessellationOptions { prerasterized_discs: false, ..Default::default() };
    Tessellator::new(pixels_per_point, options, [1, 1], Vec::new())
}

impl Blitter {
    pub fn new(graphics: &RenderState) -> Blitter {
        let RenderState { device, queue, target_format, .. } = graphics;
        let module = &device.create_shader_module(wgpu::include_wgsl!("blit.wgsl"));
        let attributes = wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4];
        let pipeline = |vertex: &str, fragment: &str, blend| {
            let fragment = format!("{fragment}{}", if target_format.is_srgb() { "_to_linear" } else { "" });
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(&fragment),
                layout: None,
                vertex: gpu::vertex_stage(
                    module,
                    vertex,
                    &[gpu::input::<Vertex>(wgpu::VertexStepMode::Vertex, &attributes)],
                ),
                fragment: Some(gpu::fragment_stage(
                    module,
                    &fragment,
                    &[Some(wgpu::ColorTargetState { blend, ..(*target_format).into() })],
                )),
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        };
        Blitter {
            device: device.clone(),
            queue: queue.clone(),
            pictures: pipeline("corner", "copy", None),
            shapes: pipeline("tinted", "tint", Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING)),
        }
    }

    pub fn adopt(&self, texture: &wgpu::TextureView, filter: wgpu::FilterMode) -> wgpu::BindGroup {
        let sampler =
            wgpu::SamplerDescriptor { mag_filter: filter, min_filter: filter, ..Default::default() };
        let resources = [TextureView(texture), Sampler(&self.device.create_sampler(&sampler))];
        gpu::bind(&self.device, &self.pictures.get_bind_group_layout(0), &resources)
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
        let (mut mesh, mut draws) = (Mesh::default(), Vec::new());
        for (picture, rect, part) in placements {
            let first = mesh.indices.len() as u32;
            mesh.add_rect_with_uv(rect, part, Color32::WHITE);
            draws.push((Some(picture), first..mesh.indices.len() as u32));
        }
        painter.add(Blit::shape(painter, &self.pictures, mesh, draws));
    }

    /// Takes over the shapes that `paint` adds. They may have no texture, other than text, which stays on top.
    pub fn take_over(blitter: Option<&Blitter>, painter: &Painter, paint: impl FnOnce()) {
        let Some(blitter) = blitter else { return paint() };
        let first = painter.add(Shape::Noop);
        paint();
        let end = painter.add(Shape::Noop);
        let (mut tessellator, mut mesh) = (plain_tessellator(painter.pixels_per_point()), Mesh::default());
        tessellator.set_clip_rect(painter.clip_rect());
        painter.ctx().graphics_mut(|layers| {
            for index in first.0..end.0 {
                layers.entry(painter.layer_id()).mutate_shape(ShapeIdx(index), |added| {
                    if !matches!(added.shape, Shape::Text(_)) {
                        tessellator
                            .tessellate_shape(std::mem::replace(&mut added.shape, Shape::Noop), &mut mesh);
                    }
                });
            }
        });
        let all = 0..mesh.indices.len() as u32;
        painter.set(first, Blit::shape(painter, &blitter.shapes, mesh, vec![(None, all)]));
    }
}

type Draw = (Option<wgpu::BindGroup>, Range<u32>);

struct Blit {
    pipeline: wgpu::RenderPipeline,
    mesh: Mesh,
    draws: Vec<Draw>,
    /// Vertices and indices.
    buffers: OnceLock<[wgpu::Buffer; 2]>,
}

impl Blit {
    fn shape(painter: &Painter, pipeline: &wgpu::RenderPipeline, mesh: Mesh, draws: Vec<Draw>) -> Shape {
        if mesh.indices.is_empty() {
            return Shape::Noop;
        }
        let blit = Blit { pipeline: pipeline.clone(), mesh, draws, buffers: OnceLock::new() };
        Callback::new_paint_callback(painter.clip_rect(), blit).into()
    }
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
        let [x, y] = screen.size_in_pixels.map(|side| 2.0 * screen.pixels_per_point / side as f32);
        let to_clip = |vertex: &Vertex| Vertex {
            pos: egui::pos2(vertex.pos.x * x - 1.0, 1.0 - vertex.pos.y * y),
            ..*vertex
        };
        let vertices: Vec<Vertex> = self.mesh.vertices.iter().map(to_clip).collect();
        self.buffers.get_or_init(|| {
            [gpu::vertex_buffer(device, &vertices), gpu::index_buffer(device, &self.mesh.indices)]
        });
        Vec::new()
    }

    fn paint(&self, info: PaintCallbackInfo, pass: &mut wgpu::RenderPass<'static>, _: &CallbackResources) {
        let Some([vertices, indices]) = self.buffers.get() else { return };
        let [width, height] = info.screen_size_px.map(|side| side as f32);
        pass.set_viewport(0.0, 0.0, width, height, 0.0, 1.0);
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        for (picture, range) in &self.draws {
            pass.set_bind_group(0, picture.as_ref(), &[]);
            pass.draw_indexed(range.clone(), 0, 0..1);
        }
    }
}
