//! Short ways to make wgpu's buffers, textures and bind groups.

use bytemuck::Pod;
use image::RgbaImage;
use wgpu::util::DeviceExt;

pub(crate) const COLOUR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub(crate) const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// The graphics adapter let us down.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GpuError {
    #[error("there is no graphics adapter")]
    NoAdapter(#[source] Box<dyn std::error::Error + Send + Sync>),
    #[error("the graphics adapter stopped answering")]
    Lost,
    #[error(transparent)]
    Trouble(#[from] crate::graphics::Trouble),
}

pub(crate) fn buffer<T: Pod>(device: &wgpu::Device, items: &[T], usage: wgpu::BufferUsages) -> wgpu::Buffer {
    let contents = bytemuck::cast_slice(items);
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
}

pub(crate) fn blank_buffer(device: &wgpu::Device, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}

/// Waits until the adapter has done all that it was given.
pub(crate) fn wait(device: &wgpu::Device) -> Result<(), GpuError> {
    device.poll(wgpu::PollType::wait_indefinitely()).map(drop).map_err(|_| GpuError::Lost)
}

/// Brings back what `copy` puts into a buffer of so many bytes.
pub(crate) fn read_back<T: Pod>(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    bytes: u64,
    copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
) -> Result<Vec<T>, GpuError> {
    let buffer = blank_buffer(device, bytes, wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST);
    let mut encoder = device.create_command_encoder(&Default::default());
    copy(&mut encoder, &buffer);
    queue.submit([encoder.finish()]);
    // A failure to map shows below, as a range that cannot be had.
    buffer.map_async(wgpu::MapMode::Read, .., drop);
    wait(device)?;
    let mapped = buffer.get_mapped_range(..).map_err(|_| GpuError::Lost)?;
    Ok(bytemuck::cast_slice(&mapped).to_vec())
}

pub(crate) fn buffer_binding(ty: wgpu::BufferBindingType) -> wgpu::BindingType {
    wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }
}

pub(crate) fn vertex_buffer<T: Pod>(device: &wgpu::Device, items: &[T]) -> wgpu::Buffer {
    buffer(device, items, wgpu::BufferUsages::VERTEX)
}

pub(crate) fn index_buffer(device: &wgpu::Device, indices: &[u32]) -> wgpu::Buffer {
    buffer(device, indices, wgpu::BufferUsages::INDEX)
}

/// The three edges of each triangle, as a list of lines.
pub(crate) fn edges(triangles: &[u32]) -> Vec<u32> {
    triangles.chunks_exact(3).flat_map(|corners| [0, 1, 1, 2, 2, 0].map(|at| corners[at])).collect()
}

fn describe([width, height]: [u32; 2], format: wgpu::TextureFormat) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    }
}

/// A texture to draw into. With one sample it can also be read.
pub(crate) fn target(
    device: &wgpu::Device,
    size: [u32; 2],
    format: wgpu::TextureFormat,
    samples: u32,
) -> wgpu::TextureView {
    use wgpu::TextureUsages as Usage;
    let readable = match (samples, format) {
        (1, DEPTH) => Usage::TEXTURE_BINDING,
        (1, _) => Usage::TEXTURE_BINDING | Usage::COPY_SRC,
        _ => Usage::empty(),
    };
    let usage = Usage::RENDER_ATTACHMENT | readable;
    let descriptor = wgpu::TextureDescriptor { sample_count: samples, usage, ..describe(size, format) };
    device.create_texture(&descriptor).create_view(&Default::default())
}

pub(crate) fn texture(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    image: &RgbaImage,
    mipmaps: bool,
) -> wgpu::TextureView {
    let (width, height) = image.dimensions();
    let mip_level_count = if mipmaps { width.max(height).ilog2() + 1 } else { 1 };
    let mut texels = image.to_vec();
    for level in 1..mip_level_count {
        texels.extend(
            image::imageops::thumbnail(image, (width >> level).max(1), (height >> level).max(1)).iter(),
        );
    }
    texture_of_levels(device, queue, [width, height], mip_level_count, &texels)
}

/// `texels` holds each level after the larger one.
pub(crate) fn texture_of_levels(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    size: [u32; 2],
    levels: u32,
    texels: &[u8],
) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor { mip_level_count: levels, ..describe(size, COLOUR) };
    device
        .create_texture_with_data(queue, &descriptor, Default::default(), texels)
        .create_view(&Default::default())
}

pub(crate) const fn input<T>(
    step_mode: wgpu::VertexStepMode,
    attributes: &[wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

pub(crate) fn vertex_stage<'a>(
    module: &'a wgpu::ShaderModule,
    name: &'a str,
    buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
) -> wgpu::VertexState<'a> {
    wgpu::VertexState { module, entry_point: Some(name), compilation_options: Default::default(), buffers }
}

pub(crate) fn fragment_stage<'a>(
    module: &'a wgpu::ShaderModule,
    name: &'a str,
    targets: &'a [Option<wgpu::ColorTargetState>],
) -> wgpu::FragmentState<'a> {
    wgpu::FragmentState { module, entry_point: Some(name), compilation_options: Default::default(), targets }
}

pub(crate) fn layout(
    device: &wgpu::Device,
    visibility: wgpu::ShaderStages,
    types: &[wgpu::BindingType],
) -> wgpu::BindGroupLayout {
    let entries = (0..).zip(types).map(|(binding, &ty)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility,
        ty,
        count: None,
    });
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries.collect::<Vec<_>>(),
    })
}

pub(crate) fn bind(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: &[wgpu::BindingResource],
) -> wgpu::BindGroup {
    let entries = (0..)
        .zip(resources.iter().cloned())
        .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries.collect::<Vec<_>>(),
    })
}
