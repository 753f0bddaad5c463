// Sprites, plain faces and soft discs, faded into the fog.

const PLAIN = -1.0;
const DISC = -2.0;
const HEADLAMPS = -3.0;
const GLOW = -4.0;
const TAIL_LAMP = vec3f(1.0, 0.19, 0.25);
const HEADLAMP = vec4f(1.0, 0.98, 0.82, 1.0);

@group(1) @binding(0) var atlas: texture_2d<f32>;
@group(1) @binding(1) var atlas_sampler: sampler;

struct Face {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    // The atlas's mip level, or PLAIN, DISC, HEADLAMPS or GLOW.
    @location(1) @interpolate(flat) fill: f32,
    @location(2) @interpolate(flat) colour: vec4f,
    @location(3) @interpolate(flat) fog: vec4f,
}

@vertex
fn vertex(
    @location(0) position_px: vec2f,
    @location(1) uv: vec2f,
    @location(2) fill_and_depth: vec2f,
    @location(3) colour: vec4f,
    @location(4) fog: vec4f,
) -> Face {
    return Face(clip_from_pixels(position_px, fill_and_depth.y), uv, fill_and_depth.x, colour, fog);
}

@fragment
fn fragment(face: Face) -> @location(0) vec4f {
    var paint = vec4f(1.0);
    if face.fill == DISC {
        paint *= saturate((1.0 - dot(face.uv, face.uv)) * 2.5);
    } else if ATMOSPHERE && face.fill == GLOW {
        let inside = saturate(1.0 - dot(face.uv, face.uv));
        return vec4f(face.colour.rgb, 0.6) * inside * inside * face.colour.a * (1.0 - face.fog.a);
    } else if face.fill != PLAIN {
        paint = textureSampleLevel(atlas, atlas_sampler, face.uv, max(face.fill, 0.0));
    }
    if face.fill == HEADLAMPS {
        let difference = paint.rgb - TAIL_LAMP;
        paint = HEADLAMP * step(dot(difference, difference), 0.005);
    }
    var colour = mix(paint.rgb * face.colour.rgb, face.fog.rgb * paint.a, face.fog.a);
    if ATMOSPHERE {
        colour = select(lit(colour / max(paint.a, 0.004), face.position.xy, NEAR_M / face.position.z) * paint.a, colour, face.fill == HEADLAMPS);
    }
    return vec4f(colour, paint.a) * face.colour.a;
}
