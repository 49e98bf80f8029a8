// Draws what each watcher sees, and reduces it to a table. `mod.rs` explains the method.

struct Watcher {
    tile: vec2<i32>,
    // Heights are in metres, ranges in tiles, and a slope is the one over the other.
    eye: f32,
    reach: f32,
    first_bearing: f32,
    column_angle: f32,
    lowest_slope: f32,
    row_slope: f32,
    first_opponent: u32,
    opponents: u32,
}

struct Opponent {
    tile: vec2<i32>,
    mark: f32,
    // What the reduction finds: his column above and his depth below, or 0.
    found: u32,
}

struct Map {
    size: vec2<i32>,
    forest_depth: f32,
}

@group(0) @binding(0) var<uniform> map: Map;
// For each tile, the top of what is solid and the top of the forest.
@group(0) @binding(1) var<storage> tops: array<vec2<f32>>;
@group(0) @binding(2) var<storage> watchers: array<Watcher>;
@group(0) @binding(3) var<storage, read_write> opponents: array<Opponent>;
// A pixel has an opponent's index plus one above, and its depth as a share of the reach below.
@group(0) @binding(4) var<storage, read_write> pictures: array<u32>;

const SKY = 0xffffu;
const TAU = 6.2831853;

fn pixel(watcher: u32, column: u32, row: u32) -> u32 {
    return (watcher * ROWS + row) * COLUMNS + column;
}

fn depth_of(watcher: Watcher, range: f32) -> u32 {
    return u32(saturate(range / watcher.reach) * f32(SKY - 1u));
}

// One column of a picture as it is drawn from near to far, and so from the bottom up.
struct Column {
    watcher: Watcher,
    first_pixel: u32,
    direction: vec2<f32>,
    // All rows below this one are covered.
    row: u32,
    forest: f32,
    // The slope under which a line has gone through all of that forest.
    canopy: f32,
}

fn draw_tile(column: ptr<function, Column>, offset: vec2<i32>, share: f32) {
    let watcher = (*column).watcher;
    let tile = watcher.tile + offset;
    if any(tile < vec2(0)) || any(tile >= map.size) {
        return;
    }
    let direction = (*column).direction;
    let range = max(dot(vec2<f32>(offset), direction), 0.01);
    let top = tops[tile.y * map.size.x + tile.x];
    let slopes = (top - watcher.eye) / range;
    var slope = slopes.x;
    if top.y > top.x {
        (*column).forest += share / (abs(direction.x) + abs(direction.y));
        (*column).canopy = min((*column).canopy, slopes.y);
        if (*column).forest > map.forest_depth {
            slope = max(slope, (*column).canopy);
        }
    }
    // A row that is covered at all counts as covered, so that nobody is seen through anything.
    let covered = u32(clamp(ceil((slope - watcher.lowest_slope) / watcher.row_slope), 0.0, f32(ROWS)));
    let depth = depth_of(watcher, range);
    for (; (*column).row < covered; (*column).row++) {
        pictures[(*column).first_pixel + (*column).row * COLUMNS] = depth;
    }
}

@compute @workgroup_size(64)
fn draw_scenery(@builtin(global_invocation_id) id: vec3<u32>) {
    let watcher = watchers[id.y];
    let bearing = watcher.first_bearing + (f32(id.x) + 0.5) * watcher.column_angle;
    let direction = vec2(sin(bearing), -cos(bearing));
    var column = Column(watcher, pixel(id.y, id.x, 0u), direction, 0u, 0.0, 1e30);
    let step = vec2<i32>(sign(direction));
    let pace = max(abs(direction), vec2(1e-7));
    var offset = vec2(0);
    while column.row < ROWS {
        // The corner of this tile that lies ahead, and how far the ray passes to one side of it.
        let corner = vec2<f32>(abs(offset)) + 0.5;
        let aside = corner.x * pace.y - corner.y * pace.x;
        let range = length(corner);
        if range > watcher.reach {
            break;
        }
        // A column is a wedge. If the corner is within it, the tiles on both sides of the corner show.
        if abs(aside) <= range * watcher.column_angle * 0.51 {
            draw_tile(&column, offset + vec2(step.x, 0), 0.5);
            draw_tile(&column, offset + vec2(0, step.y), 0.5);
            offset += step;
        } else {
            offset += select(vec2(0, step.y), vec2(step.x, 0), aside < 0.0);
        }
        draw_tile(&column, offset, 1.0);
    }
    for (var row = column.row; row < ROWS; row++) {
        pictures[pixel(id.y, id.x, row)] = SKY;
    }
}

// Farthest first, each as one pixel. Men do not hide each other, so one who finds his pixel taken goes above it.
@compute @workgroup_size(1)
fn draw_opponents(@builtin(global_invocation_id) id: vec3<u32>) {
    let watcher = watchers[id.y];
    for (var index = watcher.opponents; index > 0u; index--) {
        let opponent = opponents[watcher.first_opponent + index - 1u];
        let offset = vec2<f32>(opponent.tile - watcher.tile);
        let range = length(offset);
        // Some drivers' atan2 is undefined on an axis.
        let turn = fract((atan2(offset.x + 1e-6, 1e-6 - offset.y) - watcher.first_bearing) / TAU);
        let column = min(u32(turn * TAU / watcher.column_angle), COLUMNS - 1u);
        let slope = (opponent.mark - watcher.eye) / range;
        var row = min(u32((slope - watcher.lowest_slope) / watcher.row_slope), ROWS - 1u);
        // The tile that he stands on does not hide him, and the one before it is further off than this.
        if (pictures[pixel(id.y, column, row)] & SKY) >= depth_of(watcher, range - 0.35) {
            while row < ROWS - 1u && pictures[pixel(id.y, column, row)] > SKY {
                row++;
            }
            pictures[pixel(id.y, column, row)] = (index << 16u) | depth_of(watcher, range);
        }
    }
}

@compute @workgroup_size(64)
fn reduce(@builtin(global_invocation_id) id: vec3<u32>) {
    let first = watchers[id.y].first_opponent;
    for (var row = 0u; row < ROWS; row++) {
        let colour = pictures[pixel(id.y, id.x, row)];
        if colour > SKY {
            opponents[first + (colour >> 16u) - 1u].found = (id.x << 16u) | (colour & SKY);
        }
    }
}
