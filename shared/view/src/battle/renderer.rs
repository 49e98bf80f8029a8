//! Draws a scene into a texture: shadows first, then scenery, ground, soldiers and effects.

use std::{
    collections::BTreeMap,
    ops::Range,
    sync::{Arc, Weak},
};

use ares_model::{Ground, UnitId};
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec3Swizzles};
use image::RgbaImage;
use wgpu::{BindingResource::*, IndexFormat, RenderPass};

use super::{
    Lens, Look, Quality,
    atmosphere::Atmosphere,
    cover::cover,
    effects, fieldworks,
    instance::{Batches, Crowd, Instance},
    land::{Land, Node, Patch},
    models::{Library, Model},
    noise,
    pipelines::Pipelines,
    soldiers,
    sun::{ShadowBox, TO_SUN},
    surface::on_ground,
};
use crate::{
    FieldOfView, Scene,
    gpu::{self, COLOUR, DEPTH},
    place_of,
};

/// The flares nearest to the eye light up the ground, up to so many.
const FLARES: usize = 6;

/// `Frame` in `light.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Frame {
    clip_from_world: Mat4,
    shadow_from_world: Mat4,
    eye: Vec3,
    seconds: f32,
    to_sun: Vec3,
    shadow_texel: f32,
    haze: Vec3,
    haze_from: f32,
    map_size: [f32; 4],
    field_of_view: [f32; 4],
    world_from_clip: Mat4,
    sun: Vec3,
    murk: f32,
    ambient: Vec3,
    thickening: f32,
    zenith: Vec3,
    flare_count: u32,
    blanket: [f32; 4],
    flares: [[f32; 4]; FLARES],
}

/// All that is kept for one ground.
struct Site {
    ground: Weak<Ground>,
    land: Land,
    textures: wgpu::BindGroup,
    /// What the shadow map holds, while no soldiers are in it.
    shadowed: Option<(ShadowBox, Vec<Node>)>,
}

/// The textures that a picture is drawn into.
pub(super) struct Canvas {
    pub size: [u32; 2],
    pub picture: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
}

impl Canvas {
    pub fn new(device: &wgpu::Device, size: [u32; 2], quality: Quality) -> Canvas {
        let samples = quality.samples();
        Canvas {
            size,
            picture: gpu::target(device, size, COLOUR, 1),
            multisampled: (samples > 1).then(|| gpu::target(device, size, COLOUR, samples)),
            depth: gpu::target(device, size, DEPTH, samples),
        }
    }
}

pub(super) struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pub look: Look,
    pipelines: Pipelines,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    models: BTreeMap<Model, Range<u32>>,
    frame: wgpu::Buffer,
    frame_group: wgpu::BindGroup,
    shadow_map: wgpu::TextureView,
    shadow_group: wgpu::BindGroup,
    grain: wgpu::TextureView,
    own_ground: Option<wgpu::TextureView>,
    site: Option<Site>,
}

impl Renderer {
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        look: Look,
        own_ground: Option<&RgbaImage>,
    ) -> Renderer {
        let pipelines = Pipelines::new(device, &look, own_ground.is_some());
        let Library { vertices, mut indices, ranges: mut models } = Library::new();
        if look.wireframe {
            indices = gpu::edges(&indices);
            models.values_mut().for_each(|range| *range = range.start * 2..range.end * 2);
        }
        let frame = gpu::buffer(
            device,
            &[Frame::zeroed()],
            wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
        );
        let shadow_map = gpu::target(device, [look.quality.shadow_texels(); 2], DEPTH, 1);
        let compare = device.create_sampler(&wgpu::SamplerDescriptor {
            compare: Some(wgpu::CompareFunction::LessEqual),
            ..smooth(wgpu::AddressMode::ClampToEdge, Quality::Low)
        });
        Renderer {
            vertices: gpu::vertex_buffer(device, &vertices),
            indices: gpu::index_buffer(device, &indices),
            frame_group: gpu::bind(device, &pipelines.frame_layout, &[frame.as_entire_binding()]),
            shadow_group: gpu::bind(
                device,
                &pipelines.shadow_layout,
                &[TextureView(&shadow_map), Sampler(&compare)],
            ),
            grain: gpu::texture(device, queue, &noise::grain(), true),
            own_ground: own_ground.map(|image| gpu::texture(device, queue, image, true)),
            device: device.clone(),
            queue: queue.clone(),
            site: None,
            look,
            pipelines,
            models,
            frame,
            shadow_map,
        }
    }

    fn survey(&self, ground: &Arc<Ground>) -> Site {
        let cover = gpu::texture(&self.device, &self.queue, &cover(ground), false);
        let [clamped, repeated] = [wgpu::AddressMode::ClampToEdge, wgpu::AddressMode::Repeat]
            .map(|mode| self.device.create_sampler(&smooth(mode, self.look.quality)));
        let own = self.own_ground.as_ref().unwrap_or(&self.grain);
        let resources = [
            TextureView(&cover),
            TextureView(&self.grain),
            TextureView(own),
            Sampler(&clamped),
            Sampler(&repeated),
        ];
        Site {
            ground: Arc::downgrade(ground),
            land: Land::new(ground, self.look.wireframe),
            textures: gpu::bind(&self.device, &self.pipelines.ground_layout, &resources),
            shadowed: None,
        }
    }

    fn veil(&self, field: &FieldOfView, ground: &Ground) -> wgpu::BindGroup {
        let picture = gpu::texture(&self.device, &self.queue, &field.picture(ground), false);
        let sampler = self.device.create_sampler(&smooth(wgpu::AddressMode::ClampToEdge, Quality::Low));
        gpu::bind(&self.device, &self.pipelines.veil_layout, &[TextureView(&picture), Sampler(&sampler)])
    }

    pub fn draw(&mut self, canvas: &Canvas, lens: &Lens, scene: &Scene, selected: &[UnitId]) {
        let (ground, quality) = (&scene.ground, self.look.quality);
        let known = self.site.take().filter(|site| site.ground.as_ptr() == Arc::as_ptr(ground));
        let mut site = known.unwrap_or_else(|| self.survey(ground));
        if site.land.follow(scene) {
            site.shadowed = None;
        }
        let nodes = site.land.select(&self.device, ground, lens, 22.0 / quality.detail());
        let shadow_box = ShadowBox::around(lens, ground, quality.shadow_texels());
        let field_of_view = scene.sketch.field_of_view.as_ref();
        let (corner, side) = field_of_view.map(FieldOfView::bounds).unwrap_or_default();
        let air = Atmosphere::of(scene.sky);
        let mut burning = scene.ordnance.flares.clone();
        burning.sort_by_key(|flare| flare.centre.distance(lens.eye.xz()) as u32);
        let mut flares = [[0.0; 4]; FLARES];
        for (light, flare) in flares.iter_mut().zip(&burning) {
            *light = [
                flare.centre.x,
                flare.centre.y,
                flare.radius,
                flare.brightness() * (1.0 - air.ambient.y).max(0.0),
            ];
        }
        let frame = Frame {
            clip_from_world: lens.clip_from_world(),
            shadow_from_world: shadow_box.shadow_from_world,
            eye: lens.eye,
            seconds: scene.seconds,
            to_sun: TO_SUN,
            shadow_texel: shadow_box.texel,
            haze: air.haze,
            world_from_clip: lens.clip_from_world().inverse(),
            sun: air.sun,
            murk: air.murk,
            ambient: air.ambient,
            thickening: air.thickening,
            zenith: air.zenith,
            flare_count: burning.len().min(FLARES) as u32,
            blanket: air.blanket.0.extend(air.blanket.1).into(),
            flares,
            haze_from: lens.distance + 25.0,
            map_size: [ground.width() as f32, ground.height() as f32, site.land.floor(), 0.0],
            field_of_view: [corner.x, corner.y, side, 0.0],
        };
        self.queue.write_buffer(&self.frame, 0, bytemuck::bytes_of(&frame));

        let patches: Vec<&Patch> = nodes.iter().map(|node| site.land.patch(node)).collect();
        let flags = flags(scene).upload(&self.device);
        let scenery: Vec<&Batches> =
            patches.iter().filter_map(|patch| patch.scenery.as_ref()).chain(&flags).collect();
        let [living, dead, ghosts] = soldiers::muster(lens, scene, &site.land, quality.detail())
            .map(|crowd| crowd.upload(&self.device));
        let everyone: Vec<&Batches> = living.iter().chain(&dead).collect();
        let works = fieldworks::gather(lens, scene, &site.land).upload(&self.device);
        let wisps = effects::gather(lens, scene, &site.land, selected, &self.look);

        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut casters = nodes.clone();
        casters.sort();
        let shadowed = Some((shadow_box, casters));
        if site.shadowed != shadowed {
            let mut pass = self.begin(&mut encoder, None, &self.shadow_map, 1.0);
            draw_ground(&mut pass, &self.pipelines.ground_shadow, &patches);
            self.draw_models(&mut pass, &self.pipelines.prop_shadows, &scenery);
            if quality != Quality::Low {
                self.draw_models(&mut pass, &self.pipelines.soldier_shadows, &everyone);
            }
        }
        let mut pass = self.begin(&mut encoder, Some(canvas), &canvas.depth, 0.0);
        pass.set_bind_group(1, &self.shadow_group, &[]);
        pass.set_bind_group(2, &site.textures, &[]);
        if let Some(field) = field_of_view {
            pass.set_bind_group(3, &self.veil(field, ground), &[]);
        }
        let veiled = usize::from(field_of_view.is_some());
        self.draw_models(&mut pass, &self.pipelines.props[veiled], &scenery);
        // With only scenery drawn so far, a silhouette shows through that and never through a hill.
        for (crowd, pipeline) in
            [(&living, &self.pipelines.silhouettes), (&ghosts, &self.pipelines.ghost_silhouettes)]
        {
            if let Some(crowd) = crowd.as_ref().filter(|_| lens.wearer.is_none()) {
                self.draw_models(&mut pass, pipeline, &[crowd]);
            }
        }
        self.draw_models(&mut pass, &self.pipelines.soldiers, &everyone);
        if let Some(works) = &works {
            self.draw_models(&mut pass, &self.pipelines.props[veiled], &[works]);
        }
        draw_ground(&mut pass, &self.pipelines.ground[veiled], &patches);
        pass.set_pipeline(&self.pipelines.surroundings[veiled]);
        pass.draw(0..3, 0..1);
        if let Some(ghosts) = &ghosts {
            self.pipelines
                .ghosts
                .iter()
                .for_each(|pipeline| self.draw_models(&mut pass, pipeline, &[ghosts]));
        }
        if !wisps.is_empty() {
            pass.set_pipeline(&self.pipelines.wisps);
            pass.set_vertex_buffer(0, gpu::vertex_buffer(&self.device, &wisps).slice(..));
            pass.draw(0..wisps.len() as u32, 0..1);
        }
        drop(pass);
        self.queue.submit([encoder.finish()]);
        site.shadowed = shadowed.filter(|_| quality == Quality::Low);
        self.site = Some(site);
    }

    fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        canvas: Option<&Canvas>,
        depth: &wgpu::TextureView,
        farthest: f32,
    ) -> RenderPass<'a> {
        let colour = canvas.map(|canvas| wgpu::RenderPassColorAttachment {
            view: canvas.multisampled.as_ref().unwrap_or(&canvas.picture),
            resolve_target: canvas.multisampled.as_ref().map(|_| &canvas.picture),
            ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), ..Default::default() },
            depth_slice: None,
        });
        let colours = [colour];
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: if canvas.is_some() { &colours } else { &[] },
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(farthest),
                    ..Default::default()
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.frame_group, &[]);
        pass
    }

    fn draw_models(&self, pass: &mut RenderPass, pipeline: &wgpu::RenderPipeline, all: &[&Batches]) {
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), IndexFormat::Uint32);
        for batches in all {
            pass.set_vertex_buffer(1, batches.instances.slice(..));
            for (model, instances) in &batches.ranges {
                pass.draw_indexed(self.models[model].clone(), 0, instances.clone());
            }
        }
    }
}

fn draw_ground(pass: &mut RenderPass, pipeline: &wgpu::RenderPipeline, patches: &[&Patch]) {
    pass.set_pipeline(pipeline);
    for patch in patches {
        pass.set_vertex_buffer(0, patch.vertices.slice(..));
        pass.set_index_buffer(patch.indices.slice(..), IndexFormat::Uint32);
        pass.draw_indexed(0..(patch.indices.size() / size_of::<u32>() as u64) as u32, 0, 0..1);
    }
}

fn flags(scene: &Scene) -> Crowd {
    let mut flags = Crowd::default();
    for (place, objective) in scene.objectives.iter().enumerate() {
        flags.add(
            Model::Flag(scene.banners.get(place).and_then(|banner| banner.holder)),
            Instance::new(on_ground(&scene.ground, place_of(objective.tile) + 0.45), -0.4, 1.0),
        );
    }
    flags
}

fn smooth(address: wgpu::AddressMode, quality: Quality) -> wgpu::SamplerDescriptor<'static> {
    use wgpu::MipmapFilterMode::{Linear, Nearest};
    wgpu::SamplerDescriptor {
        address_mode_u: address,
        address_mode_v: address,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: if quality == Quality::Low { Nearest } else { Linear },
        ..Default::default()
    }
}
