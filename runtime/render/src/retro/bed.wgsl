// The land under a road. It hides what is behind it, but is never seen, so it is not painted.

@vertex
fn vertex(@location(0) spot: vec3f) -> @builtin(position) vec4f {
    return clip_from_spot(spot, LAND_SETBACK);
}

@fragment
fn fragment() -> @location(0) vec4f {
    return vec4f(0.0);
}
