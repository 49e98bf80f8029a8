// Instanced models: scenery as it is, and soldiers bent at their joints.

struct Instance {
    @location(3) place: vec4<f32>,
    @location(4) scale_and_brightness: vec4<f32>,
    @location(5) legs: vec4<f32>,
    @location(6) body: vec4<f32>,
}

struct Point {
    position: vec3<f32>,
    normal: vec3<f32>,
}

struct ModelOut {
    @builtin(position) @invariant clip: vec4<f32>,
    @location(0) @interpolate(flat) in_shade: vec3<f32>,
    @location(1) @interpolate(flat) from_sun: vec3<f32>,
    @location(2) shadow_and_haze: vec4<f32>,
}

fn turn(v: vec2<f32>, by: vec2<f32>) -> vec2<f32> {
    return vec2(v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x);
}

// Swings a point about a level axis, so that what hangs from the axis goes forward.
fn hinge(point: Point, height: f32, angle: f32) -> Point {
    let by = vec2(cos(angle), sin(angle));
    let axis = vec2(height, 0.0);
    return Point(
        vec3(point.position.x, turn(point.position.yz - axis, by) + axis),
        vec3(point.normal.x, turn(point.normal.yz, by)),
    );
}

const KNEE = 0.47;
const HIP = 0.9;
const SHOULDER = 1.4;
// The height of the spoil round a hole, and the sinking beyond which a man is in one.
const BANK = 0.3;
const SUNK = 0.45;

// Every bone hangs from the hips by at most one other joint.
fn posed(vertex: Vertex, instance: Instance) -> Point {
    let bone = u32(vertex.colour.a * 255.0 + 0.5);
    let leg = select(instance.legs.xy, instance.legs.zw, bone >= 4u);
    let is_leg = bone >= 2u;
    let outer = select(0.0, select(instance.body.x, leg.y, is_leg), (bone & 1u) == 1u);
    var point = hinge(Point(vertex.position, vertex.normal.xyz), select(SHOULDER, KNEE, is_leg), outer);
    point = hinge(point, HIP, select(instance.body.y, leg.x, is_leg));
    point.position.y -= instance.body.z;
    return hinge(point, 0.16, instance.body.w);
}

fn placed(point: Point, instance: Instance) -> Point {
    let by = vec2(cos(instance.place.w), sin(instance.place.w));
    let scaled = point.position * instance.scale_and_brightness.xyz;
    let level = turn(scaled.xz, by);
    let normal = turn(point.normal.xz, by);
    return Point(vec3(level.x, scaled.y, level.y) + instance.place.xyz, vec3(normal.x, point.normal.y, normal.y));
}

// Scenery has no legs, and keeps the slope of its ground in their place.
fn tilted(vertex: Vertex, instance: Instance) -> Point {
    var point = placed(Point(vertex.position, vertex.normal.xyz), instance);
    point.position.y += dot(point.position.xz - instance.place.xz, instance.legs.xy);
    return point;
}

fn lit(point: Point, colour: vec3<f32>) -> ModelOut {
    return ModelOut(
        frame.clip_from_world * vec4(point.position, 1.0),
        colour * (ambient(point.normal) + flarelight(point.position.xz) * (0.75 + 0.25 * point.normal.y)),
        colour * sunlight(point.normal),
        shadow_and_haze(point.position, point.normal),
    );
}

// Snow and sand lie on what faces up.
fn blanketed(colour: vec3<f32>, normal: vec3<f32>) -> vec3<f32> {
    return mix(colour, frame.blanket.rgb, frame.blanket.a * smoothstep(0.35, 0.8, normal.y) * 0.85);
}

@vertex
fn prop(vertex: Vertex, instance: Instance) -> ModelOut {
    let point = tilted(vertex, instance);
    return lit(point, blanketed(vertex.colour.rgb * instance.scale_and_brightness.w, point.normal));
}

@vertex
fn veiled_prop(vertex: Vertex, instance: Instance) -> ModelOut {
    let point = tilted(vertex, instance);
    let clear = smoothstep(0.2, 0.6, in_view(instance.place.xz).y);
    return lit(point, veiled(blanketed(vertex.colour.rgb * instance.scale_and_brightness.w, point.normal), clear));
}

// A man who is only remembered. His opacity takes the place of the haze.
@vertex
fn ghost(vertex: Vertex, instance: Instance) -> ModelOut {
    let opacity = instance.scale_and_brightness.w;
    var out = lit(placed(posed(vertex, instance), instance), vertex.colour.rgb * 1.12 + 0.3 * (1.0 - opacity));
    out.shadow_and_haze.w = opacity;
    return out;
}

@vertex
fn soldier(vertex: Vertex, instance: Instance) -> ModelOut {
    // He is lit better than the ground, so that the sides can be told apart in the dark.
    let lift = 1.12 / sqrt(min(frame.ambient.y, 1.0));
    return lit(placed(posed(vertex, instance), instance), vertex.colour.rgb * instance.scale_and_brightness.w * lift);
}

// What is down in a trench must not show through its banks. His height above them takes the place of the haze.
@vertex
fn outline(vertex: Vertex, instance: Instance) -> ModelOut {
    let point = posed(vertex, instance);
    var out = lit(placed(point, instance), vertex.colour.rgb * instance.scale_and_brightness.w * 1.12);
    out.shadow_and_haze.w = select(1.0, point.position.y - BANK, instance.body.z > SUNK);
    return out;
}

@vertex
fn prop_shadow(vertex: Vertex, instance: Instance) -> @builtin(position) vec4<f32> {
    return frame.shadow_from_world * vec4(tilted(vertex, instance).position, 1.0);
}

@vertex
fn soldier_shadow(vertex: Vertex, instance: Instance) -> @builtin(position) vec4<f32> {
    return frame.shadow_from_world * vec4(placed(posed(vertex, instance), instance).position, 1.0);
}

@fragment
fn solid(in: ModelOut) -> @location(0) vec4<f32> {
    let colour = in.in_shade + in.from_sun * unshadowed(in.shadow_and_haze.xyz);
    return vec4(mix(colour, frame.haze, in.shadow_and_haze.w), 1.0);
}

@fragment
fn see_through(in: ModelOut) -> @location(0) vec4<f32> {
    return vec4(in.in_shade + in.from_sun, 1.0) * in.shadow_and_haze.w;
}

@fragment
fn ghost_silhouette(in: ModelOut) -> @location(0) vec4<f32> {
    return vec4(in.in_shade + 0.14, 1.0) * 0.4 * in.shadow_and_haze.w;
}

@fragment
fn depth_only() -> @location(0) vec4<f32> {
    return vec4(0.0);
}

// A man behind a tree or a house.
@fragment
fn silhouette(in: ModelOut) -> @location(0) vec4<f32> {
    return vec4(in.in_shade + 0.14, 1.0) * 0.6 * step(0.0, in.shadow_and_haze.w);
}
