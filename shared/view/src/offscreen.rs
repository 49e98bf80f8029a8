//! Pictures with no display: egui and the views, drawn into a texture and read back.

use eframe::egui_wgpu::{RenderState, RendererOptions, ScreenDescriptor};
use egui::{Context, Pos2, RawInput, Rect, Ui};
use image::RgbaImage;

use crate::{GpuError, gpu, graphics, theme};

/// A screen that nobody sees.
pub struct Offscreen {
    graphics: RenderState,
    context: Context,
    target: wgpu::TextureView,
}

impl Offscreen {
    /// Pixels along a side that most adapters can draw.
    pub const LARGEST: u32 = 8192;

    /// Each side is brought within 1 and [`Offscreen::LARGEST`] pixels.
    pub fn new(size: [u32; 2]) -> Result<Offscreen, GpuError> {
        let size = size.map(|side| side.clamp(1, Offscreen::LARGEST));
        let configuration = graphics::configuration(size[0].max(size[1]));
        let graphics = pollster::block_on(async {
            let instance = configuration.wgpu_setup.new_instance().await;
            let options = RendererOptions { dithering: false, ..Default::default() };
            RenderState::create(&configuration, &instance, None, options).await
        })
        .map_err(|error| GpuError::NoAdapter(error.into()))?;
        let target = gpu::target(&graphics.device, size, graphics.target_format, 1);
        let context = Context::default();
        theme::install(&context);
        Ok(Offscreen { graphics, context, target })
    }

    /// What a [`BattleView`](crate::BattleView) needs.
    pub fn graphics(&self) -> &RenderState {
        &self.graphics
    }

    pub fn context(&self) -> &Context {
        &self.context
    }

    /// Draws one frame at so many pixels to a point, and waits until it is done.
    pub fn draw(&mut self, pixels_per_point: f32, paint: impl FnMut(&mut Ui)) -> Result<(), GpuError> {
        let size_in_pixels = [self.target.texture().width(), self.target.texture().height()];
        let size = egui::Vec2::from(size_in_pixels.map(|side| side as f32)) / pixels_per_point;
        let mut input =
            RawInput { screen_rect: Some(Rect::from_min_size(Pos2::ZERO, size)), ..Default::default() };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(pixels_per_point);
        let mut output = self.context.run_ui(input, paint);
        let triangles = self.context.tessellate(std::mem::take(&mut output.shapes), pixels_per_point);

        let RenderState { device, queue, renderer, .. } = &self.graphics;
        let mut renderer = renderer.write();
        for (id, changes) in output.textures_delta.set.drain() {
            for change in changes {
                renderer.update_texture(device, queue, id, &change);
            }
        }
        let screen = ScreenDescriptor { size_in_pixels, pixels_per_point };
        let mut encoder = device.create_command_encoder(&Default::default());
        let prepared = renderer.update_buffers(device, queue, &mut encoder, &triangles, &screen);
        let attachment = wgpu::RenderPassColorAttachment {
            view: &self.target,
            resolve_target: None,
            ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), ..Default::default() },
            depth_slice: None,
        };
        let pass =
            wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
        renderer.render(&mut encoder.begin_render_pass(&pass).forget_lifetime(), &triangles, &screen);
        queue.submit(prepared.into_iter().chain([encoder.finish()]));
        for id in output.textures_delta.free.drain() {
            renderer.free_texture(&id);
        }
        gpu::wait(device)
    }

    /// The frame drawn last.
    pub fn picture(&self) -> Result<RgbaImage, GpuError> {
        let RenderState { device, queue, .. } = &self.graphics;
        let texture = self.target.texture();
        let row_bytes = texture.width() * 4;
        let pitch = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);

        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(pitch), ..Default::default() };
        let padded: Vec<u8> =
            gpu::read_back(device, queue, u64::from(pitch * texture.height()), |encoder, buffer| {
                encoder.copy_texture_to_buffer(
                    texture.as_image_copy(),
                    wgpu::TexelCopyBufferInfo { buffer, layout },
                    texture.size(),
                );
            })?;
        let rows: Vec<&[u8]> = padded.chunks(pitch as usize).map(|row| &row[..row_bytes as usize]).collect();
        RgbaImage::from_raw(texture.width(), texture.height(), rows.concat()).ok_or(GpuError::Lost)
    }
}
