// What all passes share. Colours stay in gamma space, as egui's do.

struct Frame {
    clip_from_world: mat4x4<f32>,
    shadow_from_world: mat4x4<f32>,
    eye: vec3<f32>,
    seconds: f32,
    to_sun: vec3<f32>,
    // The side of one texel of the shadow map, in tiles.
    shadow_texel: f32,
    haze: vec3<f32>,
    haze_from: f32,
    map_size: vec2<f32>,
    // The height of the country round the map.
    floor: f32,
    // The north-west corner of the field of view's picture, and the tiles along its side.
    field_of_view: vec3<f32>,
    world_from_clip: mat4x4<f32>,
    // From here to `blanket` as in `Atmosphere`.
    sun: vec3<f32>,
    murk: f32,
    ambient: vec3<f32>,
    thickening: f32,
    zenith: vec3<f32>,
    flare_count: u32,
    blanket: vec4<f32>,
    // Each with its place, its radius and its brightness.
    flares: array<vec4<f32>, 6>,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(1) @binding(0) var shadow_map: texture_depth_2d;
@group(1) @binding(1) var shadow_sampler: sampler_comparison;
@group(3) @binding(0) var view_map: texture_2d<f32>;
@group(3) @binding(1) var view_sampler: sampler;

// How much of a place is in the field of view: of the ground, and of what stands on it.
fn in_view(place: vec2<f32>) -> vec2<f32> {
    let at = (place - frame.field_of_view.xy) / frame.field_of_view.z;
    return textureSampleLevel(view_map, view_sampler, at, 0.0).rg;
}

// What is out of view has the colours of dusk.
fn veiled(colour: vec3<f32>, clear: f32) -> vec3<f32> {
    let dusk = dot(colour, vec3(0.3, 0.55, 0.15)) * vec3(0.74, 0.8, 0.93);
    return mix(dusk, colour, 0.16 + 0.84 * clear);
}

struct Vertex {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec4<f32>,
    @location(2) colour: vec4<f32>,
}

const SUN = vec3(0.55, 0.48, 0.36);

fn sunlight(normal: vec3<f32>) -> vec3<f32> {
    return SUN * frame.sun * max(dot(normal, frame.to_sun), 0.0);
}

// A cool sky above and warm ground below.
fn ambient(normal: vec3<f32>) -> vec3<f32> {
    return frame.ambient * mix(vec3(0.66, 0.63, 0.60), vec3(0.62, 0.66, 0.75), normal.y * 0.5 + 0.5);
}

fn flarelight(place: vec2<f32>) -> vec3<f32> {
    var light = 0.0;
    for (var number = 0u; number < frame.flare_count; number++) {
        let flare = frame.flares[number];
        light = max(light, flare.w * (1.0 - smoothstep(0.5, 1.25, distance(place, flare.xy) / flare.z)));
    }
    return light * vec3(1.3, 1.1, 0.7);
}

// How much haze lies before a point.
fn haze_before(world: vec3<f32>) -> f32 {
    let depth = distance(world, frame.eye) / frame.haze_from;
    let beyond = max(depth - 1.0, 0.0) * frame.thickening;
    return mix(frame.murk * min(depth * 1.5, 1.0), 1.0, beyond / (beyond + 4.0));
}

// Where a point is in the shadow map, and in `w` how much haze lies before it.
fn shadow_and_haze(world: vec3<f32>, normal: vec3<f32>) -> vec4<f32> {
    let lifted = world + (normal * 1.6 + frame.to_sun) * frame.shadow_texel;
    let at = (frame.shadow_from_world * vec4(lifted, 1.0)).xyz;
    return vec4(at.xy * vec2(0.5, -0.5) + 0.5, at.z, haze_before(world));
}

fn shadow_tap(at: vec3<f32>, offset: vec2<f32>) -> f32 {
    return textureSampleCompareLevel(shadow_map, shadow_sampler, at.xy + offset, at.z);
}

// The share of the sun that reaches a point. Shadows fade out toward the rim of their map.
fn unshadowed(at: vec3<f32>) -> f32 {
    var lit: f32;
    if SOFT_SHADOWS {
        let step = 1.1 / f32(textureDimensions(shadow_map).x);
        lit = (shadow_tap(at, vec2(1.0, 0.4) * step) + shadow_tap(at, vec2(-0.4, 1.0) * step)
            + shadow_tap(at, vec2(-1.0, -0.4) * step) + shadow_tap(at, vec2(0.4, -1.0) * step)) / 4.0;
    } else {
        lit = shadow_tap(at, vec2(0.0));
    }
    let rim = abs(at.xy - 0.5);
    return max(lit, saturate((max(rim.x, rim.y) - 0.45) * 20.0));
}

struct WispOut {
    @builtin(position) clip: vec4<f32>,
    @location(0) offset: vec2<f32>,
    @location(1) colour: vec4<f32>,
}

@vertex
fn wisp(@location(0) position: vec3<f32>, @location(1) offset: vec2<f32>, @location(2) colour: vec4<f32>) -> WispOut {
    return WispOut(frame.clip_from_world * vec4(position, 1.0), offset, colour);
}

@fragment
fn fade(in: WispOut) -> @location(0) vec4<f32> {
    return in.colour * (1.0 - smoothstep(0.15, 1.0, dot(in.offset, in.offset)));
}
