// What the retro view's shaders share. Colours are sRGB throughout. Depth is 1 at NEAR_M, and 0 at the sky.

const NEAR_M = 0.05;
// The land counts as a little farther away than it is, so that it never hides what lies on it.
const LAND_SETBACK = 0.92;
// Stripes thinner than this are blended together, or they would flicker.
const THINNEST_STRIPE_PX = 3.0;

struct Screen {
    size_px: vec2f,
    time_s: f32,
    stripe_length: f32,
    // What the hour and the weather multiply colours by, and in w how brightly lamps show.
    ambient: vec4f,
    // In w: how much of the theme's sky is replaced.
    zenith: vec4f,
    // In w: the haze for each metre.
    horizon: vec4f,
    // Rain, snow, cloud and darkness.
    weather: vec4f,
    // The sun or the moon: its pixel, its radius, and whether it is the sun.
    disc: vec4f,
    // How far ahead the car is, the pixels of a metre at a metre, the horizon's row, and the picture's usual height.
    lens: vec4f,
}

@group(0) @binding(0) var<uniform> screen: Screen;

fn clip_from_pixels(position_px: vec2f, depth: f32) -> vec4f {
    return vec4f((position_px / screen.size_px * 2.0 - 1.0) * vec2f(1.0, -1.0), depth, 1.0);
}

// A pixel and its distance ahead, for a triangle that is painted in perspective.
fn clip_from_spot(spot: vec3f, nearness: f32) -> vec4f {
    return clip_from_pixels(spot.xy, min(NEAR_M * nearness / spot.z, 0.999)) * spot.z;
}

// 0 at whole numbers, and 1 half-way between.
fn zigzag(phase: f32) -> f32 {
    return abs(fract(phase + 0.5) * 2.0 - 1.0);
}

// How much of a pixel is inside an edge, given how far inside its middle is, in the same units as its size.
fn cover(inside: f32, pixel: f32) -> f32 {
    return saturate(inside / pixel + 0.5);
}

// 0 on a light stripe, and 1 on a dark one.
fn darkness(segments: f32, segments_per_px: f32) -> f32 {
    let stripe_px = screen.stripe_length / max(segments_per_px, 1e-5);
    let into_dark = zigzag(segments / (2.0 * screen.stripe_length) - 0.25) - 0.5;
    return 0.5 + clamp(into_dark * stripe_px, -0.5, 0.5) * saturate(stripe_px / THINNEST_STRIPE_PX);
}

const HEADLIGHT = vec3f(1.0, 0.94, 0.76);
const BEAM_M = 70.0;

// A colour at a pixel and `z_m` ahead, in the hour's light and the car's headlights, through the weather's haze.
fn lit(colour: vec3f, position_px: vec2f, z_m: f32) -> vec3f {
    if !ATMOSPHERE {
        return colour;
    }
    let ahead_m = z_m - screen.lens.x;
    let across = (position_px.x - screen.size_px.x * 0.5) * z_m / screen.lens.y / (0.8 + 0.55 * max(ahead_m, 0.0));
    let beam = smoothstep(1.0, 5.0, ahead_m) * saturate(1.0 - ahead_m / BEAM_M) * (1.0 - smoothstep(0.1, 1.0, across * across));
    let near = 0.3 * saturate(1.0 - ahead_m / 14.0);
    let light = screen.ambient.rgb + HEADLIGHT * (beam + near) * screen.ambient.w;
    return mix(screen.horizon.rgb, colour * light, exp(-max(ahead_m, 0.0) * screen.horizon.w));
}
