// Sprites, plain faces and soft discs, cut off at a hill's clip line and faded into the fog.

const PLAIN = -1.0;
const DISC = -2.0;

@group(1) @binding(0) var atlas: texture_2d<f32>;
@group(1) @binding(1) var atlas_sampler: sampler;

struct Face {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    // The atlas's mip level, or PLAIN or DISC; and the clip line.
    @location(1) @interpolate(flat) fill: vec2f,
    @location(2) @interpolate(flat) colour: vec4f,
    @location(3) @interpolate(flat) fog: vec4f,
}

@vertex
fn vertex(
    @location(0) position_px: vec2f,
    @location(1) uv: vec2f,
    @location(2) fill: vec2f,
    @location(3) colour: vec4f,
    @location(4) fog: vec4f,
) -> Face {
    return Face(clip_from_pixels(position_px), uv, fill, colour, fog);
}

@fragment
fn fragment(face: Face) -> @location(0) vec4f {
    var paint = vec4f(1.0);
    if face.fill.x == DISC {
        paint *= saturate((1.0 - dot(face.uv, face.uv)) * 2.5);
    } else if face.fill.x != PLAIN {
        paint = textureSampleLevel(atlas, atlas_sampler, face.uv, face.fill.x);
    }
    let colour = mix(paint.rgb * face.colour.rgb, face.fog.rgb * paint.a, face.fog.a);
    return vec4f(colour, paint.a) * face.colour.a * step(face.position.y, face.fill.y);
}
