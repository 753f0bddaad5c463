// What scene.wgsl adds for an hour or a weather.

@group(2) @binding(3) var lamp_map: texture_2d<f32>;

// As in lamp_map.rs.
const LAMP_NEAR_M = 55.0;
const LAMP_BRIGHTEST = 2.0;
const LAMP_HEIGHTS_M = 255.0;
const SNOW = vec3f(0.94, 0.96, 1.0);
const STARS_ACROSS = 170.0;

fn lamplight(from_eye: vec3f) -> vec3f {
    let place = from_eye - globals.lamp_centre.xyz;
    let texel = textureSampleLevel(lamp_map, smooth_sampler, place.xz / (abs(place.xz) + LAMP_NEAR_M) * 0.5 + 0.5, 0.0);
    return texel.rgb * LAMP_BRIGHTEST * saturate(((texel.a - 0.5) * LAMP_HEIGHTS_M - place.y) * 0.5 + 1.0);
}

// Paving is told from land by having little colour. Rain darkens it and lets it mirror the sky, and snow lies thinly on it.
fn weathered(colour: vec3f, light: vec3f, normal: vec3f, fragment: Fragment) -> vec3f {
    let level = saturate(normal.y * 3.0 - 1.5) * f32(!is_either(fragment.uv, globals.tinted_uvs));
    let brightest = max(colour.r, max(colour.g, colour.b));
    let paved = saturate(2.2 - (brightest - min(colour.r, min(colour.g, colour.b))) * 11.0);
    let snowy = mix(colour, SNOW, globals.weather.y * level * mix(0.85, 0.25, paved));
    let grazing = 1.0 - abs(sight_line(fragment.from_eye).y);
    // Puddles, in a pattern that repeats over the grid of the render origin.
    let map = (fragment.from_eye + globals.eye.xyz).xz / 256.0;
    let waves = abs(fract(vec3f(dot(map, vec2f(19.0, 7.0)), dot(map, vec2f(-11.0, 23.0)), dot(map, vec2f(41.0, -37.0)))) - 0.5);
    let puddle = saturate((waves.x + waves.y + 0.5 * waves.z - 0.55) * 4.0);
    let mirror = globals.weather.x * level * paved * grazing * grazing * grazing * (0.75 + 0.55 * puddle);
    let wet = snowy * (1.0 - globals.weather.x * mix(0.12, 0.35, paved));
    return mix(wet * light, globals.horizon.rgb * 0.95 + light * light * 0.3, mirror * 0.5);
}

fn sun_glow(sight: vec3f) -> vec3f {
    let near = saturate(dot(sight, globals.sun_disc.xyz));
    let tight = near * near * near * near;
    let lowness = saturate(1.0 - abs(globals.sun_disc.y) * 3.5);
    return vec3f(0.5, 0.3, 0.1) * tight * tight * tight * lowness * globals.sun_disc.w;
}

// The sun, and opposite it the moon among the stars.
fn heavens(sight: vec3f) -> vec3f {
    let near = dot(sight, globals.sun_disc.xyz);
    let sun = vec3f(1.0, 0.85, 0.55) * (smoothstep(0.9988, 0.9991, near) + 0.25 * smoothstep(0.992, 1.0, near));
    let place = sight.xz / (1.0 + abs(sight.y)) * STARS_ACROSS;
    let mixed = fract(floor(place).xyx * vec3f(0.1031, 0.103, 0.0973));
    let stirred = mixed + dot(mixed, mixed.yxz + 33.33);
    let luck = fract((stirred.x + stirred.y) * stirred.z);
    let star = saturate(luck * 60.0 - 59.0) * saturate(1.5 - length(fract(place) - 0.5) * 4.0) * saturate(sight.y * 6.0);
    let night = vec3f(0.85, 0.9, 1.0) * (star + smoothstep(0.9994, 0.99955, -near)) * smoothstep(0.6, 1.0, globals.shade.w);
    return (sun + night) * globals.sun_disc.w * saturate((sight.y + globals.horizon.w) * 60.0);
}
