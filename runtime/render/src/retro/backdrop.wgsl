// One theme's sky and its three scrolling layers. The renderer sets HAS_SCENERY, which is off above the skyline.

@group(1) @binding(0) var layer_sampler: sampler;
@group(1) @binding(1) var sky_layer: texture_2d<f32>;
@group(1) @binding(2) var far_layer: texture_2d<f32>;
@group(1) @binding(3) var near_layer: texture_2d<f32>;

struct Backdrop {
    @builtin(position) position: vec4f,
    @location(0) sky_uv: vec2f,
    @location(1) far_uv: vec2f,
    @location(2) near_uv: vec2f,
    // Its alpha is the whole backdrop's opacity.
    @location(3) @interpolate(flat) sky: vec4f,
    @location(4) @interpolate(flat) fog: vec4f,
}

@vertex
fn vertex(
    @location(0) position_px: vec2f,
    @location(1) sky_uv: vec2f,
    @location(2) far_uv: vec2f,
    @location(3) near_uv: vec2f,
    @location(4) sky: vec4f,
    @location(5) fog: vec4f,
) -> Backdrop {
    return Backdrop(clip_from_pixels(position_px, 0.0), sky_uv, far_uv, near_uv, sky, fog);
}

fn over(under: vec3f, layer: vec4f) -> vec3f {
    return under * (1.0 - layer.a) + layer.rgb;
}

// The hour's own gradient, with the stars and the sun or the moon.
fn open_sky(position_px: vec2f, across: f32) -> vec3f {
    let height = saturate((screen.lens.z - position_px.y) / screen.lens.w * 2.2);
    var colour = mix(screen.zenith.rgb, screen.horizon.rgb, (1.0 - height) * (1.0 - height));
    let place = vec2f(fract(across) * 220.0, position_px.y / screen.lens.w * 130.0);
    let mixed = fract(floor(place).xyx * vec3f(0.1031, 0.103, 0.0973));
    let stirred = mixed + dot(mixed, mixed.yxz + 33.33);
    let star = saturate(fract((stirred.x + stirred.y) * stirred.z) * 50.0 - 49.0) * saturate(1.6 - length(fract(place) - 0.5) * 4.0);
    let clear = 1.0 - screen.weather.z;
    colour += star * height * smoothstep(0.6, 1.0, screen.weather.w) * clear;
    let radii = distance(position_px, screen.disc.xy) / screen.disc.z;
    let disc = cover(1.0 - radii, 1.0 / screen.disc.z) + 0.16 * step(radii, 1.35) + 0.1 * step(radii, 1.8);
    return mix(colour, mix(vec3f(0.9, 0.93, 1.0), vec3f(1.0, 0.9, 0.6), screen.disc.w), saturate(disc) * clear);
}

// A layer of scenery `z_m` away.
fn distant(layer: vec4f, z_m: f32) -> vec4f {
    if !ATMOSPHERE {
        return layer;
    }
    return vec4f(mix(screen.horizon.rgb * layer.a, layer.rgb * screen.ambient.rgb, exp(-z_m * screen.horizon.w)), layer.a);
}

@fragment
fn fragment(backdrop: Backdrop) -> @location(0) vec4f {
    var colour = mix(backdrop.sky.rgb, backdrop.fog.rgb, saturate(backdrop.sky_uv.y));
    colour = over(colour, textureSample(sky_layer, layer_sampler, backdrop.sky_uv));
    if ATMOSPHERE {
        colour = mix(colour, open_sky(backdrop.position.xy, backdrop.sky_uv.x), smoothstep(0.3, 0.45, screen.zenith.w));
    }
    if HAS_SCENERY {
        colour = over(colour, distant(textureSample(far_layer, layer_sampler, backdrop.far_uv), 600.0));
        colour = over(colour, distant(textureSample(near_layer, layer_sampler, backdrop.near_uv), 340.0));
    }
    // The layers' feet stand in haze, so the far end of the road has no edge against them.
    colour = mix(colour, distant(vec4f(backdrop.fog.rgb, 1.0), 300.0).rgb, smoothstep(0.9, 1.0, backdrop.near_uv.y));
    return vec4f(colour, 1.0) * backdrop.sky.a;
}
