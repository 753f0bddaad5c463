// Paints the land in stripes, with its beaches and water. The renderer sets HAS_SHORE.

const BEACH_M = 12.0;
const SURF_M = 1.6;
const SHALLOWS_M = 26.0;
const SAND = vec3f(1.0, 0.87, 0.62);
const SHALLOWS = vec3f(0.3, 0.82, 0.88);
const DEEPS = vec3f(0.1, 0.55, 0.83);

struct Land {
    @builtin(position) position: vec4f,
    // Metres to the right, segments along, and metres offshore.
    @location(0) place: vec3f,
    // Fogged already.
    @location(1) light: vec3f,
    @location(2) dark: vec3f,
    @location(3) fog: vec4f,
}

@vertex
fn vertex(
    @location(0) spot: vec3f,
    @location(1) place: vec3f,
    @location(2) light: vec4f,
    @location(3) dark: vec4f,
    @location(4) fog: vec4f,
) -> Land {
    let position = clip_from_spot(spot, LAND_SETBACK);
    return Land(position, place, mix(light.rgb, fog.rgb, fog.a), mix(dark.rgb, fog.rgb, fog.a), fog);
}

fn glint(lateral_m: f32, along_m: f32) -> f32 {
    let swell = zigzag(along_m / 16.0 + zigzag(lateral_m / 23.0) * 0.3 + screen.time_s * 0.2);
    return 0.1 * smoothstep(0.7, 0.9, swell);
}

@fragment
fn fragment(land: Land) -> @location(0) vec4f {
    let per_px = fwidth(land.place.yz);
    var colour = mix(land.light, land.dark, darkness(land.place.y, per_px.x));
    if HAS_SHORE && land.place.z > -BEACH_M - per_px.y {
        let detail = saturate(1.4 - per_px.x * 0.7);
        let softness_m = max(per_px.y, 0.01);
        let offshore_m = land.place.z + zigzag(land.place.y / 24.0 + screen.time_s * 0.25) * SURF_M * detail;
        let water = mix(SHALLOWS, DEEPS, saturate(offshore_m / SHALLOWS_M)) + glint(land.place.x, land.place.y) * detail;
        var shore = mix(SAND, vec3f(1.0), cover(offshore_m, softness_m));
        let wet = cover(offshore_m - SURF_M, softness_m);
        shore = mix(mix(shore, water, wet), land.fog.rgb, land.fog.a);
        // A little of the ground shows through, which carries its stripes and the theme's light onto the beach.
        colour = mix(colour, shore, mix(0.92, 1.0, wet) * cover(land.place.z + BEACH_M, softness_m));
    }
    if ATMOSPHERE {
        let snow = vec3f(0.84, 0.87, 0.93) + 0.16 * colour.g;
        colour = mix(colour, snow, screen.weather.y * 0.9 * saturate(-land.place.z));
    }
    return vec4f(lit(colour, land.position.xy, 1.0 / land.position.w), 1.0);
}
