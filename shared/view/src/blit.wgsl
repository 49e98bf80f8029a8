@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;

struct Corner {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
}

@vertex
fn corner(@location(0) place: vec2<f32>, @location(1) uv: vec2<f32>) -> Corner {
    return Corner(vec4(place, 0.0, 1.0), uv);
}

@fragment
fn copy(in: Corner) -> @location(0) vec4<f32> {
    return textureSample(picture, picture_sampler, in.uv);
}

// For the rare window that offers only an sRGB format.
@fragment
fn copy_to_linear(in: Corner) -> @location(0) vec4<f32> {
    return pow(textureSample(picture, picture_sampler, in.uv), vec4(2.2));
}

struct Tinted {
    @builtin(position) clip: vec4<f32>,
    @location(0) colour: vec4<f32>,
}

@vertex
fn tinted(@location(0) place: vec2<f32>, @location(2) colour: vec4<f32>) -> Tinted {
    return Tinted(vec4(place, 0.0, 1.0), colour);
}

@fragment
fn tint(in: Tinted) -> @location(0) vec4<f32> {
    return in.colour;
}

@fragment
fn tint_to_linear(in: Tinted) -> @location(0) vec4<f32> {
    return vec4(pow(in.colour.rgb, vec3(2.2)), in.colour.a);
}
