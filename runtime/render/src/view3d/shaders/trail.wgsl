// Draws wipes into the small target that says where the mist is cleared.

struct Wipe {
    // Both ends, as places in the picture.
    @location(0) ends: vec4f,
    // Radius, strength, and the picture's aspect.
    @location(1) shape: vec3f,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    // Both are measured from the wipe's start, in radii.
    @location(0) place: vec2f,
    @location(1) @interpolate(flat) way: vec2f,
    @location(2) @interpolate(flat) strength: f32,
}

@vertex
fn cover(@builtin(vertex_index) index: u32, wipe: Wipe) -> Fragment {
    let radius = vec2f(wipe.shape.x / wipe.shape.z, wipe.shape.x);
    let corner = vec2f(f32(index & 1u), f32(index >> 1u));
    let uv = mix(min(wipe.ends.xy, wipe.ends.zw) - radius, max(wipe.ends.xy, wipe.ends.zw) + radius, corner);
    let clip = vec4f((uv - 0.5) * vec2f(2.0, -2.0), 0.0, 1.0);
    return Fragment(clip, (uv - wipe.ends.xy) / radius, (wipe.ends.zw - wipe.ends.xy) / radius, wipe.shape.y);
}

@fragment
fn clear(fragment: Fragment) -> @location(0) vec4f {
    let along = saturate(dot(fragment.place, fragment.way) / max(dot(fragment.way, fragment.way), 1e-6));
    return vec4f(fragment.strength * (1.0 - smoothstep(0.65, 1.0, distance(fragment.place, fragment.way * along))));
}
