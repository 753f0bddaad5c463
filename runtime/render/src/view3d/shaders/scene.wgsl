// Everything in the world. Places are measured from a render origin near the eye, and colours are sRGB.

struct Globals {
    clip_from_local: mat4x4f,
    shadow_from_local: mat4x4f,
    // The camera's axes. In w: half the width and half the height that it sees at a depth of 1,
    // and whether it is orthographic.
    right: vec4f,
    up: vec4f,
    forward: vec4f,
    // In w: the time.
    eye: vec4f,
    // In w: the size in metres of a texel of the shadow map.
    to_sun: vec4f,
    zenith: vec4f,
    // In w: its dip.
    horizon: vec4f,
    // Start, end, whether it is measured ahead, and whether there is any.
    fog: vec4f,
    // Start, end, amount, and the render origin's z.
    bend: vec4f,
    // The middles of materials' squares in the palette: the team's and the clouds', then the lamps' and the
    // tail lights', and then the kerbs', with half the side of a square in z.
    tinted_uvs: vec4f,
    shining_uvs: vec4f,
    kerb_uv: vec4f,
    // The least and greatest V of water, and the size in UV of a texel of the shadow map.
    water: vec4f,
    // The light in the open and in shadow. In w: how soon a face that turns to the sun is fully lit, and the darkness.
    sun: vec4f,
    shade: vec4f,
    // The way to the sun itself, which may have set, and in w how clearly the sky shows.
    sun_disc: vec4f,
    // Rain and snow.
    weather: vec4f,
    // The middle of the lamp map, from the eye.
    lamp_centre: vec4f,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var smooth_sampler: sampler;
@group(0) @binding(2) var decal_sampler: sampler;
@group(0) @binding(3) var road_sampler: sampler;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(2) @binding(0) var matcap: texture_2d<f32>;
@group(2) @binding(1) var shadow_map: texture_depth_2d;
@group(2) @binding(2) var shadow_sampler: sampler_comparison;

// A software renderer runs both sides of every branch, so what a mesh doesn't need is compiled out.
override WATER: bool = true;
override SHADOWS: bool = true;
override ATMOSPHERE: bool = true;

const MATCAP_GAIN = 1.3;
// Waves repeat over the grid that the render origin snaps to, so they don't jump when it moves.
const WAVE_UNIT = 6.2831853 / 256.0;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) uv: vec2f,
    // The rows of the instance's matrix.
    @location(2) row_x: vec4f,
    @location(3) row_y: vec4f,
    @location(4) row_z: vec4f,
    // In alpha: the opacity.
    @location(5) tint: vec4f,
    @location(6) glow: f32,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) from_eye: vec3f,
    @location(1) uv: vec2f,
    @location(2) ahead: f32,
    @location(3) @interpolate(flat) tint: vec4f,
    @location(4) @interpolate(flat) glow: f32,
}

fn place(vertex: Vertex) -> vec3f {
    let position = vec4f(vertex.position, 1.0);
    return vec3f(dot(vertex.row_x, position), dot(vertex.row_y, position), dot(vertex.row_z, position));
}

fn ahead_of(position: vec3f) -> f32 {
    return -position.z - globals.bend.w;
}

fn bend(position: vec3f) -> vec3f {
    let share = smoothstep(globals.bend.x, globals.bend.y, ahead_of(position));
    return position - vec3f(0.0, 1.0, 1.0) * share * globals.bend.z;
}

fn fragment_of(vertex: Vertex, clip_from_local: mat4x4f) -> Fragment {
    let unbent = place(vertex);
    let bent = bend(unbent);
    let clip = clip_from_local * vec4f(bent, 1.0);
    return Fragment(clip, bent - globals.eye.xyz, vertex.uv, ahead_of(unbent), vertex.tint, vertex.glow);
}

@vertex
fn seen(vertex: Vertex) -> Fragment {
    return fragment_of(vertex, globals.clip_from_local);
}

@vertex
fn from_sun(vertex: Vertex) -> Fragment {
    return fragment_of(vertex, globals.shadow_from_local);
}

fn sight_line(from_eye: vec3f) -> vec3f {
    return select(normalize(from_eye), globals.forward.xyz, globals.forward.w > 0.5);
}

fn sky_colour(sight: vec3f) -> vec3f {
    let below_zenith = 1.0 - saturate((sight.y + globals.horizon.w) * 1.7);
    let gradient = mix(globals.zenith.rgb, globals.horizon.rgb, below_zenith * below_zenith);
    if ATMOSPHERE {
        return gradient + sun_glow(sight);
    }
    return gradient;
}

fn fogged(colour: vec3f, fragment: Fragment) -> vec3f {
    let distance = select(length(fragment.from_eye), fragment.ahead, globals.fog.z > 0.5);
    let depth = saturate((distance - globals.fog.x) / (globals.fog.y - globals.fog.x));
    let share = mix(0.55 * depth, smoothstep(0.0, 1.0, depth), depth) * globals.fog.w;
    return mix(saturate(colour), sky_colour(sight_line(fragment.from_eye)), share);
}

// From 0 in shadow to 1 in the open.
fn open_to_sun(position: vec3f, normal: vec3f) -> f32 {
    let clip = globals.shadow_from_local * vec4f(position + normal * globals.to_sun.w * 2.2, 1.0);
    let inside = 1.0 - smoothstep(0.75, 1.0, max(abs(clip.x), abs(clip.y)));
    if inside == 0.0 || clip.z < 0.0 {
        return 1.0;
    }
    let uv = clip.xy * vec2f(0.5, -0.5) + 0.5;
    let step = globals.water.z * 0.6;
    let open = textureSampleCompareLevel(shadow_map, shadow_sampler, uv + vec2f(step, step * 0.4), clip.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv + vec2f(-step * 0.4, step), clip.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv - vec2f(step, step * 0.4), clip.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv - vec2f(-step * 0.4, step), clip.z);
    return mix(1.0, open / 4.0, inside);
}

// From -1 in a trough to 1 on a crest.
fn ripple(map: vec2f) -> f32 {
    let at = map * WAVE_UNIT;
    let time = globals.eye.w;
    let sway = sin(dot(at, vec2f(7.0, -11.0)) + time * 0.5) + sin(dot(at, vec2f(-17.0, -5.0)) - time * 0.7);
    let swell = sin(dot(at, vec2f(19.0, 47.0)) + sway * 1.6 + time * 1.3);
    let chop = sin(dot(at, vec2f(-53.0, 31.0)) - sway * 1.2 + time * 0.9);
    return swell * 0.6 + chop * 0.4;
}

fn water_colour(fragment: Fragment, pixel_m: f32) -> vec3f {
    // Ripples that are finer than a pixel would only sparkle.
    let wave = ripple((fragment.from_eye + globals.eye.xyz).xz) * (1.0 - smoothstep(1.0, 5.0, pixel_m));
    let span = globals.water.y - globals.water.x;
    let v = clamp(fragment.uv.y + wave * span * 0.09, globals.water.x + span * 0.07, globals.water.y - span * 0.07);
    let body = textureSampleLevel(picture, smooth_sampler, vec2f(fragment.uv.x, v), 0.0).rgb;
    let grazing = 1.0 - abs(sight_line(fragment.from_eye).y);
    let sheen = mix(body, globals.horizon.rgb, 0.25 * grazing * grazing * grazing * grazing);
    return mix(sheen, vec3f(1.0), 0.4 * smoothstep(0.8, 0.9, wave));
}

// Whether `uv` lies in one of two squares of the palette.
fn is_either(uv: vec2f, middles: vec4f) -> bool {
    let within = abs(uv.xyxy - middles) < vec4f(globals.kerb_uv.z);
    return all(within.xy) || all(within.zw);
}

fn light_on(fragment: Fragment, normal: vec3f) -> vec3f {
    let facing = vec2f(dot(normal, globals.right.xyz), -dot(normal, globals.up.xyz));
    let light = textureSampleLevel(matcap, smooth_sampler, facing * 0.49 + 0.5, 0.0).rgb * MATCAP_GAIN;
    // A face that turns from the sun passes into its own shadow.
    var sunlit = saturate(dot(normal, globals.to_sun.xyz) * globals.sun.w + 0.12);
    if SHADOWS {
        sunlit *= open_to_sun(fragment.from_eye + globals.eye.xyz, normal);
    }
    var tint = mix(globals.shade.rgb, globals.sun.rgb, sunlit);
    if ATMOSPHERE {
        // Lamps shine down or ahead, so a roof gets only what the road throws back.
        tint += lamplight(fragment.from_eye) * clamp(1.0 + 2.0 * normal.y, 0.15, 1.0);
    }
    return light * tint;
}

@fragment
fn solid(fragment: Fragment) -> @location(0) vec4f {
    let across = dpdx(fragment.from_eye);
    let down = dpdy(fragment.from_eye);
    let normal = normalize(cross(down, across));

    var colour = textureSampleLevel(picture, smooth_sampler, fragment.uv, 0.0).rgb;
    if WATER {
        let is_water = fragment.uv.y > globals.water.x && fragment.uv.y < globals.water.y;
        colour = select(colour, water_colour(fragment, length(down)), is_water);
    }
    colour *= select(vec3f(1.0), fragment.tint.rgb, is_either(fragment.uv, globals.tinted_uvs));
    let is_themed_kerb = is_either(fragment.uv, globals.kerb_uv.xyxy) && any(fragment.tint.rgb != vec3f(1.0));
    colour = select(colour, fragment.tint.rgb, is_themed_kerb);
    let glow = select(fragment.glow, 1.0, is_either(fragment.uv, globals.shining_uvs));

    let light = light_on(fragment, normal);
    var seen = colour * mix(light, vec3f(1.0), glow);
    if ATMOSPHERE {
        seen = mix(weathered(colour, light, normal, fragment), colour, glow);
    }
    return vec4f(fogged(seen, fragment), fragment.tint.a);
}

// Paint that is lit as the surface under it is. Its alpha is premultiplied, and so is the result's.
fn laid(fragment: Fragment, texel: vec4f) -> vec4f {
    let normal = normalize(cross(dpdy(fragment.from_eye), dpdx(fragment.from_eye)));
    let colour = fogged(texel.rgb / max(texel.a, 0.004) * light_on(fragment, normal), fragment);
    return vec4f(colour, 1.0) * texel.a * fragment.tint.a;
}

@fragment
fn road_picture(fragment: Fragment) -> @location(0) vec4f {
    return laid(fragment, textureSample(picture, road_sampler, fragment.uv));
}

@fragment
fn decal(fragment: Fragment) -> @location(0) vec4f {
    return laid(fragment, textureSample(picture, decal_sampler, fragment.uv));
}

@fragment
fn sprite(fragment: Fragment) -> @location(0) vec4f {
    let texel = textureSample(picture, smooth_sampler, fragment.uv);
    if texel.a < 0.5 {
        discard;
    }
    // The middle of the matcap is the light on whatever faces the camera.
    var light = textureSampleLevel(matcap, smooth_sampler, vec2f(0.5), 0.0).rgb * MATCAP_GAIN;
    if ATMOSPHERE {
        light *= (globals.sun.rgb + globals.shade.rgb) * 0.62 + lamplight(fragment.from_eye);
    }
    return vec4f(fogged(texel.rgb / texel.a * min(light, vec3f(1.0)), fragment), fragment.tint.a);
}

@fragment
fn sprite_shadow(fragment: Fragment) {
    if textureSample(picture, smooth_sampler, fragment.uv).a < 0.5 {
        discard;
    }
}

@fragment
fn speck(fragment: Fragment) -> @location(0) vec4f {
    let cover = 1.0 - smoothstep(0.55, 1.0, length(fragment.uv * 2.0 - 1.0));
    return vec4f(fogged(fragment.tint.rgb, fragment), fragment.tint.a * cover);
}

struct SkyFragment {
    @builtin(position) clip: vec4f,
    @location(0) from_eye: vec3f,
}

@vertex
fn sky_triangle(@builtin(vertex_index) index: u32) -> SkyFragment {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    let aside = globals.right.xyz * globals.right.w * corner.x + globals.up.xyz * globals.up.w * corner.y;
    return SkyFragment(vec4f(corner, 0.0, 1.0), globals.forward.xyz + aside);
}

@fragment
fn sky(fragment: SkyFragment) -> @location(0) vec4f {
    let sight = sight_line(fragment.from_eye);
    var colour = sky_colour(sight);
    if ATMOSPHERE {
        colour += heavens(sight);
    }
    return vec4f(colour, 1.0);
}
