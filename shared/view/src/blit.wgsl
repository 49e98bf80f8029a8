@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;

struct Corner {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
}

@vertex
fn corner(@location(0) place_and_uv: vec4<f32>) -> Corner {
    return Corner(vec4(place_and_uv.xy, 0.0, 1.0), place_and_uv.zw);
}

@fragment
fn copy(in: Corner) -> @location(0) vec4<f32> {
    return textureSample(picture, picture_sampler, in.uv);
}

// For the rare window that offers only an sRGB format.
@fragment
fn to_linear(in: Corner) -> @location(0) vec4<f32> {
    return pow(textureSample(picture, picture_sampler, in.uv), vec4(2.2));
}
