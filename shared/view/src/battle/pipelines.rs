//! The render pipelines, which are made anew when the look changes.

use wgpu::{
    BindingType, CompareFunction, Face, RenderPipeline, SamplerBindingType, TextureSampleType,
    vertex_attr_array,
};

use super::{Look, Quality, effects::Wisp, instance::Instance, models::Vertex};
use crate::gpu::{self, COLOUR, DEPTH, input};

pub(super) struct Pipelines {
    pub frame_layout: wgpu::BindGroupLayout,
    pub shadow_layout: wgpu::BindGroupLayout,
    pub ground_layout: wgpu::BindGroupLayout,
    pub veil_layout: wgpu::BindGroupLayout,
    /// As it is, and veiled outside a field of view.
    pub ground: [RenderPipeline; 2],
    pub props: [RenderPipeline; 2],
    /// The sky and the country round the map, wherever nothing else is drawn.
    pub surroundings: [RenderPipeline; 2],
    pub soldiers: RenderPipeline,
    pub silhouettes: RenderPipeline,
    /// The first finds a ghost's nearest surface, so that the second does not show his insides.
    pub ghosts: [RenderPipeline; 2],
    pub ghost_silhouettes: RenderPipeline,
    pub wisps: RenderPipeline,
    pub ground_shadow: RenderPipeline,
    pub prop_shadows: RenderPipeline,
    pub soldier_shadows: RenderPipeline,
}

type Input = Option<wgpu::VertexBufferLayout<'static>>;
const VERTEX: Input = input::<Vertex>(
    wgpu::VertexStepMode::Vertex,
    &vertex_attr_array![0 => Float32x3, 1 => Snorm8x4, 2 => Unorm8x4],
);
const INSTANCE: Input = input::<Instance>(
    wgpu::VertexStepMode::Instance,
    &vertex_attr_array![3 => Float32x4, 4 => Float32x4, 5 => Float32x4, 6 => Float32x4],
);
const WISP: Input = input::<Wisp>(
    wgpu::VertexStepMode::Vertex,
    &vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Unorm8x4],
);

#[derive(Clone, Copy)]
struct Recipe {
    vertex: &'static str,
    /// None draws into the shadow map.
    fragment: Option<&'static str>,
    inputs: &'static [Input],
    cull: Option<Face>,
    /// Depth is reversed, so what is nearer is greater.
    depth: CompareFunction,
    writes_depth: bool,
    see_through: bool,
    is_veiled: bool,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, look: &Look, own_ground: bool) -> Pipelines {
        let source = format!(
            "const SOFT_SHADOWS = {};\nconst OWN_GROUND = {own_ground};\nconst WIREFRAME = {};\n{}",
            look.quality != Quality::Low,
            look.wireframe,
            concat!(include_str!("light.wgsl"), include_str!("figure.wgsl"), include_str!("ground.wgsl")),
        );
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let module =
            &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("battle"), source });
        let [frame_layout, shadow_layout, ground_layout, veil_layout] = layouts(device);
        let groups = [Some(&frame_layout), Some(&shadow_layout), Some(&ground_layout), Some(&veil_layout)];

        let make = |recipe: Recipe| {
            let on_screen = recipe.fragment.is_some();
            let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &groups[..if on_screen { 3 + usize::from(recipe.is_veiled) } else { 1 }],
                ..Default::default()
            });
            let blend = recipe.see_through.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            let targets = [Some(wgpu::ColorTargetState { blend, ..COLOUR.into() })];
            let as_lines = look.wireframe && !matches!(recipe.vertex, "wisp" | "backdrop");
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(recipe.vertex),
                layout: Some(&layout),
                vertex: gpu::vertex_stage(module, recipe.vertex, recipe.inputs),
                primitive: wgpu::PrimitiveState {
                    topology: if as_lines { wgpu::PrimitiveTopology::LineList } else { Default::default() },
                    cull_mode: recipe.cull,
                    ..Default::default()
                },
                depth_stencil: Some(wgpu::DepthStencilState {
                    format: DEPTH,
                    depth_write_enabled: Some(recipe.writes_depth),
                    depth_compare: Some(recipe.depth),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: wgpu::MultisampleState {
                    count: if on_screen { look.quality.samples() } else { 1 },
                    ..Default::default()
                },
                fragment: recipe.fragment.map(|name| gpu::fragment_stage(module, name, &targets)),
                multiview_mask: None,
                cache: None,
            })
        };

        let prop = Recipe {
            vertex: "prop",
            fragment: Some("solid"),
            inputs: &[VERTEX, INSTANCE],
            cull: Some(Face::Back),
            depth: CompareFunction::Greater,
            writes_depth: true,
            see_through: false,
            is_veiled: false,
        };
        let soldier = Recipe { vertex: "soldier", ..prop };
        let shadow = Recipe { fragment: None, depth: CompareFunction::Less, ..prop };
        let glass = Recipe { see_through: true, writes_depth: false, ..soldier };
        let ghost = Recipe { vertex: "ghost", ..glass };
        let ground = Recipe { vertex: "ground", fragment: Some("terrain"), inputs: &[VERTEX], ..prop };
        let backdrop = Recipe {
            vertex: "backdrop",
            fragment: Some("surroundings"),
            inputs: &[],
            cull: None,
            depth: CompareFunction::GreaterEqual,
            writes_depth: false,
            ..prop
        };
        Pipelines {
            surroundings: [backdrop, Recipe { fragment: Some("veiled_surroundings"), ..backdrop }].map(make),
            ground: [ground, Recipe { fragment: Some("veiled_terrain"), is_veiled: true, ..ground }]
                .map(make),
            props: [prop, Recipe { vertex: "veiled_prop", is_veiled: true, ..prop }].map(make),
            ghosts: [
                Recipe { fragment: Some("depth_only"), writes_depth: true, ..ghost },
                Recipe { fragment: Some("see_through"), depth: CompareFunction::GreaterEqual, ..ghost },
            ]
            .map(make),
            ghost_silhouettes: make(Recipe {
                fragment: Some("ghost_silhouette"),
                depth: CompareFunction::Less,
                ..ghost
            }),
            soldiers: make(soldier),
            silhouettes: make(Recipe {
                vertex: "outline",
                fragment: Some("silhouette"),
                depth: CompareFunction::Less,
                ..glass
            }),
            wisps: make(Recipe {
                vertex: "wisp",
                fragment: Some("fade"),
                inputs: &[WISP],
                cull: None,
                ..glass
            }),
            // Only slopes that face away from the sun cast shadows, so lit ground cannot shade itself.
            ground_shadow: make(Recipe {
                vertex: "ground_shadow",
                inputs: &[VERTEX],
                cull: Some(Face::Front),
                ..shadow
            }),
            prop_shadows: make(Recipe { vertex: "prop_shadow", ..shadow }),
            soldier_shadows: make(Recipe { vertex: "soldier_shadow", ..shadow }),
            frame_layout,
            shadow_layout,
            ground_layout,
            veil_layout,
        }
    }
}

fn layouts(device: &wgpu::Device) -> [wgpu::BindGroupLayout; 4] {
    let texture = |sample_type| BindingType::Texture {
        sample_type,
        view_dimension: Default::default(),
        multisampled: false,
    };
    let colours = texture(TextureSampleType::Float { filterable: true });
    let sampler = BindingType::Sampler(SamplerBindingType::Filtering);
    let layout = |types: &[BindingType]| gpu::layout(device, wgpu::ShaderStages::VERTEX_FRAGMENT, types);
    [
        layout(&[gpu::buffer_binding(wgpu::BufferBindingType::Uniform)]),
        layout(&[texture(TextureSampleType::Depth), BindingType::Sampler(SamplerBindingType::Comparison)]),
        layout(&[colours, colours, colours, sampler, sampler]),
        layout(&[colours, sampler]),
    ]
}
