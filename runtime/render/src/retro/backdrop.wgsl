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

@fragment
fn fragment(backdrop: Backdrop) -> @location(0) vec4f {
    var colour = mix(backdrop.sky.rgb, backdrop.fog.rgb, saturate(backdrop.sky_uv.y));
    colour = over(colour, textureSample(sky_layer, layer_sampler, backdrop.sky_uv));
    if HAS_SCENERY {
        colour = over(colour, textureSample(far_layer, layer_sampler, backdrop.far_uv));
        colour = over(colour, textureSample(near_layer, layer_sampler, backdrop.near_uv));
    }
    // The layers' feet stand in haze, so the far end of the road has no edge against them.
    colour = mix(colour, backdrop.fog.rgb, smoothstep(0.9, 1.0, backdrop.near_uv.y));
    return vec4f(colour, 1.0) * backdrop.sky.a;
}
