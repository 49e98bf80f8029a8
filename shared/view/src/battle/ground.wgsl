// The ground: grass, with road, water, forest floor, rough and rock laid over it.

@group(2) @binding(0) var cover_map: texture_2d<f32>;
@group(2) @binding(1) var grain_map: texture_2d<f32>;
@group(2) @binding(2) var own_map: texture_2d<f32>;
@group(2) @binding(3) var clamped: sampler;
@group(2) @binding(4) var repeated: sampler;

struct GroundOut {
    @builtin(position) clip: vec4<f32>,
    @location(0) world: vec3<f32>,
    @location(1) turf_and_rock: vec4<f32>,
    @location(2) normal_and_outland: vec4<f32>,
    @location(3) shadow_and_haze: vec4<f32>,
}

@vertex
fn ground(vertex: Vertex) -> GroundOut {
    let clip = frame.clip_from_world * vec4(vertex.position, 1.0);
    let turf = vec4(meadow(vertex.colour.rgb, vertex.position.xz), vertex.colour.a);
    return GroundOut(clip, vertex.position, turf, vertex.normal, shadow_and_haze(vertex.position, vertex.normal.xyz));
}

@vertex
fn ground_shadow(vertex: Vertex) -> @builtin(position) vec4<f32> {
    return frame.shadow_from_world * vec4(vertex.position, 1.0);
}

fn ramp(low: f32, high: f32, value: f32) -> f32 {
    return saturate((value - low) / (high - low));
}

// Meadows that are lusher or drier, and here and there worn bare.
fn meadow(turf: vec3<f32>, place: vec2<f32>) -> vec3<f32> {
    let patches = textureSampleLevel(grain_map, repeated, place / 171.0, 0.0);
    let lush = mix(turf, turf * vec3(0.84, 0.95, 0.82), ramp(0.52, 0.68, patches.a));
    return mix(lush, vec3(0.68, 0.66, 0.46), 0.5 * ramp(0.58, 0.74, patches.r));
}

// The country round the map: a patchwork of fields, duller than the map so that its edge shows.
fn outland(place: vec2<f32>, normal: vec3<f32>, far: f32) -> vec3<f32> {
    var plot = vec2(dot(place, vec2(0.96, 0.28)), dot(place, vec2(-0.28, 0.96))) / vec2(43.0, 29.0);
    plot.x += floor(plot.y) * 0.37;
    // No texture is read, for this may cover most of the picture on a software adapter.
    let seed = fract(floor(plot) * vec2(0.1731, 0.2917));
    let crop = fract((seed.x + 0.3) * (seed.y + 0.7) * 43.7);
    let hedge = ramp(0.47, 0.49, max(abs(fract(plot.x) - 0.5), abs(fract(plot.y) - 0.5) - 0.004));
    let field = mix(vec3(0.42, 0.5, 0.36), vec3(0.58, 0.58, 0.42), crop) * (1.0 - 0.09 * hedge);
    let colour = mix(field, vec3(0.5, 0.54, 0.39), far);
    return mix(colour, frame.blanket.rgb * 0.92, frame.blanket.a) * (ambient(normal) + sunlight(normal)) * 0.92;
}

fn lit_ground(in: GroundOut) -> vec3<f32> {
    let place = in.world.xz;
    let on_map = (place + 0.5) / frame.map_size;
    let grain = textureSample(grain_map, repeated, place / 13.0) - 0.5;
    let cover = textureSampleLevel(cover_map, clamped, on_map, 0.0);
    let ragged = cover + grain.a * 0.26;

    var colour = in.turf_and_rock.rgb * (1.0 + grain.r * vec3(0.22, 0.16, 0.1) + grain.g * 0.11);
    colour = mix(colour, vec3(0.37, 0.45, 0.26) + grain.r * 0.1 + grain.g * 0.05, ramp(0.25, 0.7, ragged.b));
    colour = mix(colour, vec3(0.64, 0.59, 0.43) + grain.r * 0.22 + grain.g * 0.13, ramp(0.35, 0.62, ragged.a));
    if OWN_GROUND {
        colour = textureSample(own_map, clamped, on_map).rgb;
    }
    let road = mix(vec3(0.66, 0.59, 0.44), vec3(0.78, 0.71, 0.56), ramp(0.45, 0.8, ragged.r));
    colour = mix(colour, road + grain.g * 0.07 + grain.r * 0.06, ramp(0.34, 0.42, ragged.r));
    colour = mix(colour, vec3(0.72, 0.68, 0.52) + grain.g * 0.08, ramp(0.12, 0.3, ragged.g));
    let trodden = 0.45 * ramp(0.34, 0.42, ragged.r) + 0.25 * ramp(0.25, 0.7, ragged.b) + 0.15 * ramp(0.35, 0.62, ragged.a);
    colour = mix(colour, frame.blanket.rgb + grain.r * 0.05, frame.blanket.a * (1.0 - trodden));

    let ripple = sin(grain.b * 26.0 + frame.seconds * 1.8);
    var water = mix(vec3(0.49, 0.66, 0.64), vec3(0.31, 0.51, 0.58), ramp(0.5, 1.0, cover.g));
    water += ripple * 0.012 + ramp(0.9, 1.0, ripple) * ramp(0.0, 0.2, grain.r) * 0.1 + ramp(0.54, 0.44, ragged.g) * 0.1;
    water = mix(water, colour, cover.a * 0.4);
    let wet = ramp(0.41, 0.46, ragged.g);
    colour = mix(colour, water, wet);

    // Rock is lit facet by facet, and water as if it were level.
    let rock = ramp(0.12, 0.24, in.turf_and_rock.a + grain.a * 0.2);
    let facet = normalize(cross(dpdy(in.world), dpdx(in.world)));
    let normal = mix(mix(in.normal_and_outland.xyz, vec3(0.0, 1.0, 0.0), wet), facet * sign(facet.y), rock);
    colour = mix(colour, vec3(0.60, 0.58, 0.55) + grain.r * 0.14 + grain.g * 0.04, rock);
    colour *= ambient(normal) + sunlight(normal) * unshadowed(in.shadow_and_haze.xyz) + flarelight(place);

    if in.normal_and_outland.w > 0.5 {
        colour = outland(place, in.normal_and_outland.xyz, in.shadow_and_haze.w);
    }
    if WIREFRAME {
        colour = in.turf_and_rock.rgb * 0.45;
    }
    return colour;
}

@fragment
fn terrain(in: GroundOut) -> @location(0) vec4<f32> {
    return vec4(mix(lit_ground(in), frame.haze, in.shadow_and_haze.w), 1.0);
}

@fragment
fn veiled_terrain(in: GroundOut) -> @location(0) vec4<f32> {
    let level = in_view(in.world.xz).x;
    let rim = ramp(0.22, 0.0, abs(level - 0.5)) * vec3(0.1, 0.09, 0.05);
    let colour = veiled(lit_ground(in), smoothstep(0.3, 0.55, level)) + rim;
    return vec4(mix(colour, frame.haze, in.shadow_and_haze.w), 1.0);
}

struct BackdropOut {
    @builtin(position) clip: vec4<f32>,
    @location(0) ray: vec3<f32>,
}

// One triangle that covers the picture, as far off as can be.
@vertex
fn backdrop(@builtin(vertex_index) corner: u32) -> BackdropOut {
    let at = vec2(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0;
    let behind = frame.world_from_clip * vec4(at, 0.001, 1.0);
    return BackdropOut(vec4(at, 0.0, 1.0), behind.xyz / behind.w - frame.eye);
}

fn sky_or_outland(ray: vec3<f32>, clear: f32) -> vec4<f32> {
    // Under the horizon the ray meets the ground, and over it the clouds.
    let way = max(frame.eye.y - frame.floor, 0.1) / max(-ray.y, 0.0005);
    let world = frame.eye + ray * way;
    if ray.y < 0.0 {
        let haze = haze_before(world);
        return vec4(mix(veiled(outland(world.xz, vec3(0.0, 1.0, 0.0), haze), clear), frame.haze, haze), 1.0);
    }
    let cloud = textureSampleLevel(grain_map, repeated, ray.xz / (ray.y + 0.12) * 0.11 + frame.seconds * 0.0006, 0.0).r;
    let sky = mix(frame.haze, frame.zenith, sqrt(saturate(ray.y * 1.8)));
    return vec4(mix(sky, frame.haze * 1.15, ramp(0.5, 0.7, cloud) * ramp(0.0, 0.12, ray.y) * 0.8), 1.0);
}

@fragment
fn surroundings(in: BackdropOut) -> @location(0) vec4<f32> {
    return sky_or_outland(normalize(in.ray), 1.0);
}

@fragment
fn veiled_surroundings(in: BackdropOut) -> @location(0) vec4<f32> {
    return sky_or_outland(normalize(in.ray), 0.0);
}
