// Paints a road's surface with its markings, or a kerb. Both have soft edges.
// The renderer sets IS_KERB, and IS_PLAIN where all is one-way asphalt with no chequered line.

const ASPHALT = 0;
const DIRT = 1;
const ICE = 2;
const BOOST = 3;
const DASH_M = 0.28;
const DIVIDER = vec3f(1.0, 0.8, 0.2);
const CHEQUER_M = 1.0;
const KERB_SHADOW = 0.1;

struct Paving {
    @builtin(position) position: vec4f,
    // Metres from the left edge, the road's width, segments along, and metres past a chequered line.
    @location(0) place: vec4f,
    @location(1) fog_and_opacity: vec2f,
    @location(2) @interpolate(flat) style: vec3f,
    @location(3) @interpolate(flat) light: vec3f,
    @location(4) @interpolate(flat) dark: vec3f,
    @location(5) @interpolate(flat) lane: vec3f,
    @location(6) @interpolate(flat) fog: vec3f,
}

@vertex
fn vertex(
    @location(0) spot: vec3f,
    @location(1) place: vec4f,
    @location(2) style: vec3f,
    @location(3) light: vec4f,
    @location(4) dark: vec4f,
    @location(5) lane: vec4f,
    @location(6) fog: vec4f,
) -> Paving {
    return Paving(clip_from_spot(spot, 1.0), place, vec2f(fog.a, light.a), style, light.rgb, dark.rgb, lane.rgb, fog.rgb);
}

fn textured(plain: vec3f, surface: i32, lateral_m: f32, along_m: f32, detail: f32) -> vec3f {
    if surface == DIRT {
        let ruts = smoothstep(0.55, 0.9, zigzag(lateral_m * 0.42 + zigzag(along_m / 24.0) * 0.2));
        return plain * (1.0 - 0.1 * ruts * detail);
    } else if surface == ICE {
        return plain + 0.13 * smoothstep(0.75, 0.85, zigzag(lateral_m * 0.16 + along_m / 12.0)) * detail;
    } else if surface == BOOST {
        let arrow = zigzag(along_m / 8.0 + abs(lateral_m) * 0.07 - screen.time_s * 1.5);
        return mix(plain, vec3f(0.25, 0.9, 1.0), mix(0.35, smoothstep(0.6, 0.68, arrow), detail));
    }
    return plain;
}

@fragment
fn fragment(road: Paving) -> @location(0) vec4f {
    let per_px = max(fwidth(road.place.xz), vec2f(1e-5));
    let across = road.place.x;
    let surface = i32(road.style.x);
    let dark = darkness(road.place.z, per_px.y);
    var colour = mix(road.light, road.dark, dark);
    var solid = cover(1.0 - across, per_px.x);
    var shadow = KERB_SHADOW * (1.0 - road.fog_and_opacity.x);
    if !IS_KERB {
        let width_m = road.place.y;
        let lateral_m = across - width_m * 0.5;
        let inside_m = width_m * 0.5 - abs(lateral_m);
        let detail = saturate(1.4 - per_px.y * 0.7);
        let lane_m = width_m / road.style.y;
        let from_mark = zigzag(across / lane_m);
        if !IS_PLAIN {
            colour = textured(colour, surface, lateral_m, road.place.z, detail);
        }
        // Tyres darken the middle of each lane.
        colour *= 1.0 - 0.05 * smoothstep(0.3, 0.8, from_mark);
        let dash = cover((DASH_M - from_mark * lane_m) * 0.5, per_px.x) * saturate(2.0 * DASH_M / per_px.x);
        let from_divider_m = abs(across - road.style.z * width_m);
        if !IS_PLAIN && road.style.z > 0.0 && from_divider_m < lane_m * 0.5 {
            // Two unbroken lines, a line's width apart.
            let line = cover(DASH_M * 0.5 - abs(from_divider_m - DASH_M), per_px.x);
            colour = mix(colour, DIVIDER, line * saturate(3.0 * DASH_M / per_px.x));
        } else if IS_PLAIN || surface == ASPHALT {
            colour = mix(colour, road.lane, dash * (1.0 - dark) * step(lane_m * 0.5, inside_m));
        }
        if !IS_PLAIN && road.place.w > 0.5 * CHEQUER_M && road.place.w < 3.5 * CHEQUER_M {
            let square = floor(lateral_m / CHEQUER_M) + floor(road.place.w / CHEQUER_M + 0.5);
            colour = mix(vec3f(0.11, 0.1, 0.19), vec3f(0.98), mix(0.5, fract(square * 0.5) * 2.0, detail));
        }
        solid = saturate(inside_m / per_px.x);
        shadow = 0.0;
    }
    let z_m = 1.0 / road.position.w;
    if ATMOSPHERE {
        // Streaks that run to the horizon: of sky in the wet, and of slush in snow.
        let streaks = smoothstep(0.35, 0.95, zigzag(across * 0.31) * zigzag(across * 0.113 + road.place.z * 0.004) * 1.6);
        colour = mix(colour, colour * 0.62 + screen.horizon.rgb * (0.3 * streaks + 0.3 * saturate(z_m / 90.0)), screen.weather.x);
        colour = mix(colour, vec3f(0.92, 0.94, 1.0), screen.weather.y * (0.2 + 0.45 * streaks));
    }
    colour = lit(mix(colour, road.fog, road.fog_and_opacity.x), road.position.xy, z_m);
    return vec4f(colour * solid, mix(shadow, 1.0, solid)) * road.fog_and_opacity.y;
}
