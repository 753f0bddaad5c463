// What the retro view's shaders share. Colours are sRGB throughout.

struct Screen {
    size_px: vec2f,
    time_s: f32,
    unused: f32,
}

@group(0) @binding(0) var<uniform> screen: Screen;

fn clip_from_pixels(position_px: vec2f) -> vec4f {
    return vec4f((position_px / screen.size_px * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}
