// Paints the land, road, kerbs and markings of one band, with smooth edges and no overdraw.

const DIRT = 1;
const ICE = 2;
const BOOST = 3;
const KERB_M = 1.4;
const DASH_M = 0.28;
const CHEQUER_M = 1.0;
const BEACH_M = 12.0;
const SURF_M = 1.6;
const SHALLOWS_M = 26.0;
const SAND = vec3f(1.0, 0.87, 0.62);
const SHALLOWS = vec3f(0.3, 0.82, 0.88);
const DEEPS = vec3f(0.1, 0.55, 0.83);
// One over the distance of a bank that is out of sight.
const NO_BANK = 1e-6;

struct Band {
    @builtin(position) position: vec4f,
    @location(0) across: vec4f,
    @location(1) along: vec2f,
    @location(2) @interpolate(flat) ground: vec4f,
    @location(3) @interpolate(flat) road: vec4f,
    @location(4) @interpolate(flat) kerb: vec4f,
    @location(5) @interpolate(flat) lane: vec4f,
    @location(6) @interpolate(flat) fog: vec4f,
    @location(7) @interpolate(flat) lanes: f32,
    @location(8) banks: vec4f,
}

@vertex
fn vertex(
    @location(0) position_px: vec2f,
    @location(1) across: vec4f,
    @location(2) along: vec2f,
    @location(3) ground: vec4f,
    @location(4) road: vec4f,
    @location(5) kerb: vec4f,
    @location(6) lane: vec4f,
    @location(7) fog: vec4f,
    @location(8) lanes: f32,
    @location(9) banks: vec4f,
) -> Band {
    return Band(clip_from_pixels(position_px), across, along, ground, road, kerb, lane, fog, lanes, banks);
}

// 0 at whole numbers, and 1 half-way between.
fn zigzag(phase: f32) -> f32 {
    return abs(fract(phase + 0.5) * 2.0 - 1.0);
}

// How much of a pixel is inside an edge, given how far inside its middle is.
fn cover(inside_px: f32, softness_px: f32) -> f32 {
    return saturate(inside_px / softness_px + 0.5);
}

fn surface_colour(band: Band, lateral_m: f32, along_m: f32, detail: f32) -> vec3f {
    let surface = i32(band.road.a * 255.0 + 0.5);
    var colour = band.road.rgb;
    if surface == DIRT {
        let ruts = smoothstep(0.55, 0.9, zigzag(lateral_m * 0.42 + zigzag(along_m / 24.0) * 0.2));
        colour *= 1.0 - 0.1 * ruts * detail;
    } else if surface == ICE {
        colour += 0.13 * smoothstep(0.75, 0.85, zigzag(lateral_m * 0.16 + along_m / 12.0)) * detail;
    } else if surface == BOOST {
        let arrow = zigzag(along_m / 8.0 + abs(lateral_m) * 0.07 - screen.time_s * 1.5);
        colour = mix(colour, vec3f(0.25, 0.9, 1.0), mix(0.35, smoothstep(0.6, 0.68, arrow), detail));
    }
    return colour;
}

fn glint(lateral_m: f32, along_m: f32) -> f32 {
    let swell = zigzag(along_m / 16.0 + zigzag(lateral_m / 23.0) * 0.3 + screen.time_s * 0.2);
    return 0.1 * smoothstep(0.7, 0.9, swell);
}

fn land_colour(band: Band, lateral_m: f32, along_m: f32, detail: f32, softness_px: f32) -> vec3f {
    let banks = select(band.banks.zw, band.banks.xy, lateral_m < 0.0);
    if banks.x < NO_BANK {
        return band.ground.rgb + band.ground.a * glint(lateral_m, along_m) * detail;
    }
    let banks_m = 1.0 / max(banks, vec2f(NO_BANK));
    let tide_m = zigzag(along_m / 24.0 + screen.time_s * 0.25) * SURF_M * detail;
    let offshore_m = min(abs(lateral_m) - banks_m.x, banks_m.y - abs(lateral_m)) + tide_m;
    let softness_m = softness_px / band.across.w;
    // A little of the ground shows through, which carries its bands and the theme's light onto the beach.
    var colour = mix(band.ground.rgb, SAND, 0.92 * cover(offshore_m - tide_m + BEACH_M, softness_m));
    colour = mix(colour, vec3f(1.0), cover(offshore_m, softness_m));
    let water = mix(SHALLOWS, DEEPS, saturate(offshore_m / SHALLOWS_M)) + glint(lateral_m, along_m) * detail;
    return mix(colour, water, cover(offshore_m - SURF_M, softness_m));
}

@fragment
fn fragment(band: Band) -> @location(0) vec4f {
    let m_per_px = 1.0 / band.across.w;
    let lateral_px = band.position.x - band.across.x;
    let lateral_m = lateral_px * m_per_px;
    let along_m = band.along * m_per_px;
    let width_px = band.across.y + band.across.z;
    let from_left_px = lateral_px + band.across.y;
    let inside_px = min(from_left_px, width_px - from_left_px);
    // Lines that run to the horizon are more slanted the farther they are from the middle, and need a wider blend.
    let softness_px = 1.0 + abs(band.position.x - screen.size_px.x * 0.5) * m_per_px * 0.2;
    let detail = saturate(band.across.w / screen.size_px.y * 90.0 - 0.4);

    var land = land_colour(band, lateral_m, along_m.x, detail, softness_px);
    let kerb_px = min(KERB_M * band.across.w, width_px * 0.09) * band.kerb.a;
    land *= 1.0 - 0.1 * cover(inside_px + kerb_px * 1.2, softness_px);
    var colour = mix(land, band.kerb.rgb, cover(inside_px + kerb_px, softness_px) * band.kerb.a);

    let lane_px = width_px / band.lanes;
    let lane_phase = from_left_px / lane_px;
    var road = surface_colour(band, lateral_m, along_m.x, detail);
    // Tyres darken the middle of each lane.
    road *= 1.0 - 0.05 * smoothstep(0.3, 0.8, zigzag(lane_phase));
    let dash_px = DASH_M * band.across.w;
    let dash = cover(dash_px * 0.5 - zigzag(lane_phase) * 0.5 * lane_px, softness_px) * saturate(dash_px);
    road = mix(road, band.lane.rgb, dash * band.lane.a * step(lane_px * 0.5, inside_px));
    if along_m.y > 0.5 * CHEQUER_M && along_m.y < 3.5 * CHEQUER_M {
        let square = floor(lateral_m / CHEQUER_M) + floor(along_m.y / CHEQUER_M + 0.5);
        road = mix(vec3f(0.11, 0.1, 0.19), vec3f(0.98), mix(0.5, fract(square * 0.5) * 2.0, detail));
    }
    colour = mix(colour, road, cover(inside_px, softness_px));
    return vec4f(mix(colour, band.fog.rgb, band.fog.a), 1.0);
}
