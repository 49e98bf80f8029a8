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
    @location(2) normal_and_earth: vec4<f32>,
    @location(3) shadow_and_haze: vec4<f32>,
}

@vertex
fn ground(vertex: Vertex) -> GroundOut {
    let clip = frame.clip_from_world * vec4(vertex.position, 1.0);
    return GroundOut(clip, vertex.position, vertex.colour, vertex.normal, shadow_and_haze(vertex.position, vertex.normal.xyz));
}

@vertex
fn ground_shadow(vertex: Vertex) -> @builtin(position) vec4<f32> {
    return frame.shadow_from_world * vec4(vertex.position, 1.0);
}

fn ramp(low: f32, high: f32, value: f32) -> f32 {
    return saturate((value - low) / (high - low));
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

    let ripple = sin(grain.b * 26.0 + frame.seconds * 1.8);
    var water = mix(vec3(0.49, 0.66, 0.64), vec3(0.31, 0.51, 0.58), ramp(0.5, 1.0, cover.g));
    water += ripple * 0.012 + ramp(0.9, 1.0, ripple) * ramp(0.0, 0.2, grain.r) * 0.1 + ramp(0.54, 0.44, ragged.g) * 0.1;
    water = mix(water, colour, cover.a * 0.4);
    let wet = ramp(0.41, 0.46, ragged.g);
    colour = mix(colour, water, wet);

    // Rock is lit facet by facet, and water as if it were level.
    let rock = ramp(0.12, 0.24, in.turf_and_rock.a + grain.a * 0.2);
    let facet = normalize(cross(dpdy(in.world), dpdx(in.world)));
    let normal = mix(mix(in.normal_and_earth.xyz, vec3(0.0, 1.0, 0.0), wet), facet * sign(facet.y), rock);
    colour = mix(colour, vec3(0.60, 0.58, 0.55) + grain.r * 0.14 + grain.g * 0.04, rock);
    colour *= ambient(normal) + sunlight(normal) * unshadowed(in.shadow_and_haze.xyz);

    let earth = in.turf_and_rock.rgb * (ambient(in.normal_and_earth.xyz) + sunlight(in.normal_and_earth.xyz) + 0.15);
    colour = select(colour, earth, in.normal_and_earth.w > 0.5);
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
