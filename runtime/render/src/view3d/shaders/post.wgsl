// One triangle over the whole picture: scaling up, FXAA and mist.

struct Post {
    texel: vec2f,
    aspect: f32,
    time: f32,
    // In x: how thick it is.
    mist: vec4f,
}

@group(0) @binding(0) var<uniform> post: Post;
@group(0) @binding(1) var smooth_sampler: sampler;
@group(0) @binding(2) var scene: texture_2d<f32>;
@group(0) @binding(3) var trail: texture_2d<f32>;

// A software renderer runs both sides of every branch, so an effect that is off is compiled out.
override FXAA: bool = true;
override MIST: bool = true;

const LUMA = vec3f(0.299, 0.587, 0.114);
// Less contrast than this is no edge.
const EDGE_CONTRAST = 0.06;
const LONGEST_EDGE_PX = 6.0;
const MIST_COLOUR = vec3f(0.93, 0.96, 1.0);
const BLUR_TAPS = 8;
const GOLDEN_ANGLE = 2.39996;

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn whole_picture(@builtin(vertex_index) index: u32) -> Fragment {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return Fragment(vec4f(corner, 0.0, 1.0), corner * vec2f(0.5, -0.5) + 0.5);
}

fn scene_at(uv: vec2f) -> vec3f {
    return textureSampleLevel(scene, smooth_sampler, uv, 0.0).rgb;
}

// Finds the direction of an edge from the four corners of the pixel, and blurs along it.
fn fxaa(uv: vec2f, middle: vec3f) -> vec3f {
    let corners = vec4f(
        dot(scene_at(uv + post.texel * vec2f(-0.5, -0.5)), LUMA),
        dot(scene_at(uv + post.texel * vec2f(0.5, -0.5)), LUMA),
        dot(scene_at(uv + post.texel * vec2f(-0.5, 0.5)), LUMA),
        dot(scene_at(uv + post.texel * vec2f(0.5, 0.5)), LUMA),
    );
    let darkest = min(dot(middle, LUMA), min(min(corners.x, corners.y), min(corners.z, corners.w)));
    let lightest = max(dot(middle, LUMA), max(max(corners.x, corners.y), max(corners.z, corners.w)));
    if lightest - darkest < EDGE_CONTRAST {
        return middle;
    }
    let edge = vec2f(dot(corners, vec4f(-1.0, -1.0, 1.0, 1.0)), dot(corners, vec4f(1.0, -1.0, 1.0, -1.0)));
    let along_px = edge / (min(abs(edge.x), abs(edge.y)) + 0.25 * EDGE_CONTRAST);
    let along = clamp(along_px, vec2f(-LONGEST_EDGE_PX), vec2f(LONGEST_EDGE_PX)) * post.texel;
    let short = (scene_at(uv - along / 6.0) + scene_at(uv + along / 6.0)) / 2.0;
    let long = short / 2.0 + (scene_at(uv - along / 2.0) + scene_at(uv + along / 2.0)) / 4.0;
    let overshoots = dot(long, LUMA) < darkest || dot(long, LUMA) > lightest;
    return select(long, short, overshoots);
}

fn random(cell: vec2f) -> vec3f {
    let mixed = fract(cell.xyx * vec3f(0.1031, 0.103, 0.0973));
    let stirred = mixed + dot(mixed, mixed.yxz + 33.33);
    return fract((stirred.xxy + stirred.yzz) * stirred.zyx);
}

// The slope of the droplet at a place, if there is one, and in z how fully it covers the place.
fn droplet(place: vec2f) -> vec3f {
    let luck = random(floor(place));
    let radius = 0.32 * luck.z * luck.z;
    let away = (fract(place) - mix(vec2f(radius), vec2f(1.0 - radius), luck.xy)) / max(radius, 0.001);
    let cover = 1.0 - smoothstep(0.75, 1.0, length(away));
    return vec3f(away * cover, cover);
}

fn misted(fragment: Fragment, thickness: f32) -> vec3f {
    let square = vec2f(post.aspect, 1.0);
    let drops = droplet(fragment.uv * square * 13.0 - vec2f(0.0, post.time * 0.12)) + droplet(fragment.uv * square * 29.0);
    let refracted = fragment.uv - drops.xy / square * 0.025 * thickness;
    let grain = random(fragment.clip.xy).x;
    var blurred = vec3f(0.0);
    for (var tap = 0; tap < BLUR_TAPS; tap++) {
        let angle = f32(tap) * GOLDEN_ANGLE + grain * 6.283;
        let reach = sqrt((f32(tap) + 0.5) / f32(BLUR_TAPS)) * 0.028 * thickness;
        blurred += scene_at(refracted + vec2f(cos(angle), sin(angle)) * reach / square) / f32(BLUR_TAPS);
    }
    let veil = thickness * (0.68 - 0.2 * saturate(drops.z));
    return mix(blurred, MIST_COLOUR, veil) + ((grain - 0.5) * 0.035 - drops.y * 0.07) * thickness;
}

@fragment
fn finish(fragment: Fragment) -> @location(0) vec4f {
    var colour = scene_at(fragment.uv);
    if FXAA {
        colour = fxaa(fragment.uv, colour);
    }
    if MIST {
        let thickness = post.mist.x * (1.0 - textureSampleLevel(trail, smooth_sampler, fragment.uv, 0.0).r);
        colour = mix(colour, misted(fragment, thickness), saturate(thickness * 8.0));
    }
    return vec4f(colour, 1.0);
}
